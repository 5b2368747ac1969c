"""A triangle mesh from a file."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import cos, radians, tan
from pathlib import Path

import numpy as np

from tamp_sampler_ros.geometry.decomposition import convex_hull, used_vertices
from tamp_sampler_ros.geometry.enclosures import mesh_pieces
from tamp_sampler_ros.geometry.mesh_files import SMALLEST, read_mesh
from tamp_sampler_ros.geometry.pieces import ConvexPieces
from tamp_sampler_ros.geometry.shapes.base import LEVEL, StablePose
from tamp_sampler_ros.geometry.shapes.irregular import Irregular
from tamp_sampler_ros.geometry.triangles import MassProperties, Triangles, mass_properties
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, with_z
from tamp_sampler_ros.model.scene import BULKIEST, SceneObject
from tamp_sampler_ros.model.schema import LONGEST
from tamp_sampler_ros.model.uris import resolve

MOST_HULLS = 64
TRIANGLES_PER_SECOND = 40_000  # of a timeout; covering them takes up to half of it
LEAST_TRIANGLE_LIMIT = 100_000
BYTES_PER_TRIANGLE = 300  # the most that a format takes: STL as text
NUDGE = radians(5)  # a stable pose comes back from a tilt of this much
MOST_STABLE_POSES = 6
_AROUND = np.array([(np.cos(a), np.sin(a)) for a in np.arange(12) * np.pi / 6])


@lru_cache(maxsize=64)
def load_mesh(path: Path, scale: float, modified: int) -> "Mesh":
    """Read again only once the time at which the file was `modified` has changed."""
    vertices, faces = read_mesh(path)
    vertices = vertices * scale
    if (size := np.ptp(vertices, axis=0)).min() > BULKIEST or size.max() > LONGEST:
        raise InputError(f"{path}: it is {size.max():g} m long; for millimetres, give scale: 0.001")
    if size.max() < SMALLEST:
        raise InputError(
            f"{path}: it is only {1000 * size.max():.2g} mm long; check its scale, which applies "
            "on top of a COLLADA file's own unit"
        )
    return Mesh(vertices, faces)


def mesh_file(thing: SceneObject) -> Path:
    if not (path := resolve(thing.mesh or "")).is_file():
        raise InputError(f"objects: mesh of {thing.id!r}: there is no file {path}")
    return path


def check_mesh_sizes(things: Iterable[SceneObject], timeout: float) -> None:
    """Raise InputError if these meshes are too large to prepare within `timeout` seconds."""
    most, counted = (
        max(LEAST_TRIANGLE_LIMIT, TRIANGLES_PER_SECOND * timeout),
        dict[Mesh, SceneObject](),
    )

    def refuse(thing: SceneObject, size: str) -> InputError:
        limit = f"the limit for a timeout of {timeout:g} s is {most:,.0f} triangles in all meshes"
        cause = f"{thing.mesh} has {size}, and {limit}; simplify it, or raise the timeout"
        return InputError(f"objects: mesh of {thing.id!r}: {cause}")

    for thing in things:
        if (size := mesh_file(thing).stat().st_size) > BYTES_PER_TRIANGLE * most:
            raise refuse(thing, f"{size / 1e6:.0f} MB")
        counted[Mesh.of(thing)] = thing
        if sum(mesh.triangle_count for mesh in counted) > most:
            largest = max(counted, key=lambda mesh: mesh.triangle_count)
            raise refuse(counted[largest], f"{largest.triangle_count:,} triangles")


class Mesh(Irregular):
    """Its frame is the file's, so its `centre` may lie anywhere."""

    def __init__(self, vertices: Array, faces: np.ndarray) -> None:
        self._vertices, self._faces, self.triangle_count = vertices, faces, len(faces)
        low, high = vertices.min(axis=0), vertices.max(axis=0)
        self.extent, self.centre = tuple((high - low).tolist()), tuple(((low + high) / 2).tolist())

    @staticmethod
    def of(thing: SceneObject) -> "Mesh":
        path = mesh_file(thing)
        return load_mesh(path, thing.scale or 1.0, path.stat().st_mtime_ns)

    @cached_property
    def _given(self) -> MassProperties:
        return mass_properties(self._vertices, self._faces)

    @cached_property
    def mesh(self) -> Triangles:
        return self._vertices, self._faces if self._given.volume > 0 else self._faces[
            :, ::-1
        ].copy()

    @cached_property
    def pieces(self) -> ConvexPieces:
        return mesh_pieces((self._vertices, self._faces), MOST_HULLS)

    @cached_property
    def centred(self) -> "Mesh":
        return Mesh(self._vertices - self.centre, self._faces)

    @cached_property
    def _hull(self) -> tuple[Triangles, Array]:
        """The convex hull, wound outwards, and the normal of each of its faces."""
        hull = convex_hull(self._vertices)
        vertices, faces = used_vertices(hull.points, hull.simplices)
        normals = hull.equations[:, :3]
        a, b, c = vertices[faces].swapaxes(0, 1)
        inward = (np.cross(b - a, c - a) * normals).sum(axis=1) < 0
        faces[inward] = faces[inward, ::-1]
        return (vertices, faces), normals

    @cached_property
    def mass_properties(self) -> MassProperties:
        """Of its convex hull, if it is not closed enough to have an inside."""
        a, b, c = self._vertices[self._faces].swapaxes(0, 1)
        areas = np.cross(b - a, c - a)
        gap = np.linalg.norm(areas.sum(axis=0)) / (np.linalg.norm(areas, axis=1).sum() or 1.0)
        volume, centre, inertia = self._given
        inside = (abs(centre - self.centre) <= np.divide(self.extent, 2)).all()
        if gap < 0.01 and inside and np.linalg.eigvalsh(inertia)[0] > 0:
            return MassProperties(abs(volume), centre, inertia)
        return mass_properties(*self._hull[0])

    @cached_property
    def _balanced(self) -> Array:
        """Up (n, 3), for each face of its hull that has the centre of mass over it."""
        (vertices, faces), normals = self._hull
        corners = (vertices - self.centre_of_mass)[faces]
        sides = (np.cross(corners, np.roll(corners, -1, axis=1)) * normals[:, None]).sum(axis=2)
        return -normals[(sides >= -1e-12).all(axis=1)]

    def _is_stable(self, up: Array) -> bool:
        """Whether its centre of mass rises when it is tilted by NUDGE, in any direction."""
        spokes = self._hull[0][0] - self.centre_of_mass
        tilted = cos(NUDGE) * (up + tan(NUDGE) * _AROUND @ with_z(up)[:3, :2].T)
        return bool((spokes @ tilted.T).min(axis=0).max() <= (spokes @ up).min())

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        """As it lies, if it is at rest. Else the nearest pose that survives a nudge."""
        ups, vertices = self._balanced, self._hull[0][0]
        ups = ups[np.argsort(-ups @ pose[2, :3])]
        found = [ups[0]] if ups[0] @ pose[2, :3] > LEVEL else []
        for up in ups:
            if len(found) >= (MOST_STABLE_POSES if freedom > 1 else 1):
                break
            if all(up @ other < cos(4 * NUDGE) for other in found) and self._is_stable(up):
                found.append(up)
        return [self.resting_on(up, vertices) for up in found or ups[:1]]
