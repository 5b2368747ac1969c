"""The robots as they look: their visual meshes in their own colours, with fewer triangles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from tamp_sampler_ros.geometry.decomposition import used_vertices
from tamp_sampler_ros.geometry.triangles import Triangles, join
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import transform
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description.urdf import numbers
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.appearance import ROBOT, rgba

GRID = 0.006  # metres; about two pixels of an animation
PLAIN = rgba(ROBOT)[:3]
Rgb = tuple[float, ...]


@dataclass(frozen=True)
class Visual:
    """What has one colour on one link, in the frame of the Pinocchio `joint` that carries it."""

    joint: int
    mesh: Triangles
    color: Rgb


def decimated(mesh: Triangles) -> Triangles:
    """Vertex clustering: those in one cell of the GRID become their mean."""
    vertices, faces = mesh
    cells = (vertices // GRID).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    _, cluster, sizes = np.unique(cells, return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(cluster, axis) for axis in vertices.T], 1) / sizes[:, None]
    faces = cluster[faces]
    return used_vertices(means, faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)])


@lru_cache(maxsize=64)
def _materials(path: Path) -> dict[Rgb, Triangles]:
    """A COLLADA file's triangles in metres, by their colour. Empty if it cannot be read."""
    import collada

    pieces = dict[Rgb, list[Triangles]]()
    try:
        file = collada.Collada(str(path))
        for geometry in file.scene.objects("geometry"):
            for each in geometry.primitives():
                diffuse = each.material and each.material.effect.diffuse  # or a texture
                color = tuple(map(float, diffuse[:3])) if isinstance(diffuse, tuple) else PLAIN
                each = each.triangleset() if hasattr(each, "triangleset") else each
                if len(each) and each.vertex_index.shape[1] == 3:
                    metres = each.vertex * float(file.assetInfo.unitmeter or 1)
                    pieces.setdefault(color, []).append(used_vertices(metres, each.vertex_index))
    except Exception:  # it lets the errors of its parsing through; the plain mesh then serves
        return {}
    return {color: decimated(join(meshes)[:2]) for color, meshes in pieces.items()}


def _of_parts(meshes: Meshes, drawn: bool) -> Iterator[Visual]:
    description = meshes.cell.description
    for link, parts in groupby(meshes.parts, lambda part: part.link):
        nodes = iter(description.visuals.get(link, list)() if drawn else ())
        for part in parts:
            node, painted = next(nodes, None), {}
            file = None if node is None else node.find("geometry/mesh")
            if (
                file is not None
                and (path := Path(file.attrib["filename"])).suffix.lower() == ".dae"
            ):
                scale = np.array(numbers(file, "scale", 3))
                painted = {c: (v * scale, f) for c, (v, f) in _materials(path).items()}
            for color, (vertices, faces) in (painted or {PLAIN: decimated(part.mesh)}).items():
                if len(faces):
                    yield Visual(part.joint, (transform(part.joint_T_part, vertices), faces), color)


def visuals(cell: Cell) -> list[Visual]:
    """A link without a visual element looks as it collides, and so do all if one is unreadable."""
    try:
        return list(_of_parts(Meshes(cell, visual=True), True))
    except InputError:
        return list(_of_parts(Meshes(cell), False))
