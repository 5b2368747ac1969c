"""The robots' real geometry, as triangles and as Coal shapes. Nothing else loads it."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import coal
import numpy as np
import pinocchio as pin

from tamp_sampler_ros.geometry.decomposition import convex_hull, used_vertices
from tamp_sampler_ros.geometry.mesh_files import SMALLEST, lost_a_material, read_triangles
from tamp_sampler_ros.geometry.triangles import Triangles, triangles
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import BULKIEST
from tamp_sampler_ros.model.schema import LONGEST
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description.urdf import numbers, pose_of


@dataclass(frozen=True, eq=False)
class Part:
    """One collision element of a link. `joint` is the Pinocchio joint that carries it.

    `mesh` is its surface in its own frame, and `primitive` the Coal shape of one that is no mesh.
    """

    link: str
    joint: int
    joint_T_part: Array
    mesh: Triangles
    primitive: Any

    @cached_property
    def shape(self) -> Any:
        """As Coal has it."""
        model = self.primitive
        if model is None:
            (vertices, faces), model = self.mesh, coal.BVHModelOBBRSS()
            model.beginModel(len(faces), len(vertices))
            model.addVertices(vertices)
            model.addTriangles(faces)
            model.endModel()
        model.computeLocalAABB()
        return model


def _hull(points: Array) -> Triangles:
    hull = convex_hull(points)
    vertices, faces = used_vertices(hull.points, hull.simplices.astype(np.int64))
    a, b, c = vertices[faces].swapaxes(0, 1)
    inward = (np.cross(b - a, c - a) * hull.equations[:, :3]).sum(axis=1) < 0
    faces[inward] = faces[inward, ::-1]
    return vertices, faces


@lru_cache(maxsize=256)
def _read(path: Path, whole: bool, modified: int) -> Triangles:
    """If it must be `whole` and Coal has lost some of its faces, the hull of all its vertices."""
    vertices, faces = read_triangles(path)
    if whole and lost_a_material(path, vertices, faces):
        return _hull(vertices)
    proper = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
    return used_vertices(vertices, faces[proper] if proper.any() else faces)


def _check_size(vertices: Array, path: Path, moves: bool) -> None:
    thinnest, middle, longest = np.sort(np.ptp(vertices, axis=0)).tolist()
    unwieldy = middle > BULKIEST or (longest > BULKIEST and thinnest >= 1)
    if abs(vertices).max() > LONGEST or thinnest > BULKIEST or (moves and unwieldy):
        raise InputError(
            f"{path} is {longest:.3g} m long; for millimetres, give "
            'scale="0.001 0.001 0.001" in the URDF'
        )
    if longest < SMALLEST:
        raise InputError(
            f"{path} is only {1000 * longest:.2g} mm long; check its scale in the URDF, "
            "which applies on top of a COLLADA file's own unit"
        )


def mesh_of(geometry: ET.Element, whole: bool = True) -> Triangles:
    """The triangles of a description's `<mesh>`, scaled."""
    path, scale = Path(geometry.attrib["filename"]), np.array(numbers(geometry, "scale", 3))
    vertices, faces = _read(path, whole, path.stat().st_mtime_ns)
    return vertices * scale, faces if scale.prod() > 0 else faces[:, ::-1].copy()


def _primitive(geometry: ET.Element) -> Any:
    if geometry.tag == "box":
        return coal.Box(*numbers(geometry, "size", 3))
    if geometry.tag == "sphere":
        return coal.Sphere(*numbers(geometry, "radius"))
    return coal.Cylinder(*numbers(geometry, "radius"), *numbers(geometry, "length"))


def _part(frame: Any, node: ET.Element, visual: bool) -> Part:
    (geometry,), primitive = node.findall("geometry/*"), None
    if geometry.tag == "mesh":
        mesh = mesh_of(geometry, not visual)
        if not visual:
            _check_size(mesh[0], Path(geometry.attrib["filename"]), frame.parentJoint > 0)
    else:
        mesh = triangles(primitive := _primitive(geometry))
    pose = frame.placement.homogeneous @ pose_of(node)
    return Part(frame.name, frame.parentJoint, pose, mesh, primitive)


class Meshes:
    """The collision elements of a cell's links, or the `visual` ones of those that have any.

    The description's `envelopes` are no real parts, and are left out unless they are asked for.
    """

    def __init__(self, cell: Cell, visual: bool = False, envelopes: bool = False) -> None:
        self.cell, self.parts, description = cell, list[Part](), cell.description
        links = description.links
        for frame in cell.model.frames:
            name = frame.name
            if frame.type != pin.FrameType.BODY or (
                name in description.envelopes and not envelopes
            ):
                continue
            drawn = description.visuals.get(name, list)() if visual else []
            try:
                for node in drawn or links[name].findall("collision"):
                    self.parts.append(_part(frame, node, bool(drawn)))
            except InputError as error:
                raise InputError(f"robots: link {name!r}: {error}") from None

    def poses(self, q: Array) -> list[Array]:
        """`world_T_part` for each of `parts`."""
        data = self.cell.model.createData()
        pin.forwardKinematics(self.cell.model, data, self.cell.expand(q))
        joints = [placement.homogeneous for placement in data.oMi]
        return [joints[part.joint] @ part.joint_T_part for part in self.parts]


def collide(a: Any, world_T_a: Array, b: Any, world_T_b: Array) -> bool:
    """Whether two Coal shapes touch."""
    at_a, at_b = (coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (world_T_a, world_T_b))
    return bool(coal.collide(a, at_a, b, at_b, coal.CollisionRequest(), coal.CollisionResult()))
