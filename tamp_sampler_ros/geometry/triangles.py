"""Triangle meshes: making, reading and measuring them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import coal
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array

Triangles = tuple[Array, NDArray[np.int64]]
"""Vertices (n, 3), and faces (m, 3) that index them."""

SIDES = 32  # of a circle, which they keep within 0.5% of its radius


class MassProperties(NamedTuple):
    """Of a body of even density. `inertia` (3, 3) is about `centre`, for a mass of 1 kg."""

    volume: float
    centre: Array
    inertia: Array


def join(pieces: Sequence[Triangles]) -> tuple[Array, NDArray[np.int64], NDArray[np.int64]]:
    """All vertices, all faces, and the piece that each face came from."""
    starts = np.cumsum([0] + [len(vertices) for vertices, _ in pieces])
    source = np.repeat(np.arange(len(pieces)), [len(faces) for _, faces in pieces])
    vertices = np.concatenate([np.empty((0, 3)), *(vertices for vertices, _ in pieces)])
    faces = np.concatenate([np.empty((0, 3), np.int64), *(faces for _, faces in pieces)])
    return vertices, faces + starts[source, None], source


@cache
def _tube(is_round: bool, rings: int) -> Triangles:
    """Outlines of extent 1, each joined to the next, with a cap on the first and on the last."""
    turn = np.linspace(0, 2 * np.pi, SIDES if is_round else 4, endpoint=False) + np.pi / 4
    outline = np.c_[np.cos(turn), np.sin(turn)] * (0.5 if is_round else np.sqrt(0.5))
    n, last = len(outline), len(outline) * (rings - 1)
    caps = [(0, i + 1, i) for i in range(1, n - 1)]
    caps += [(last, last + i, last + i + 1) for i in range(1, n - 1)]
    edges = [(s + i, s + (i + 1) % n) for s in range(0, last, n) for i in range(n)]
    walls = [face for a, b in edges for face in ((a, b, b + n), (a, b + n, a + n))]
    return np.c_[outline, np.ones(n)], np.array(caps + walls)


def loft(is_round: bool, rings: Sequence[Sequence[float]] | Array) -> Triangles:
    """The closed surface through outlines that are given as (length, width, z), from below."""
    outline, faces = _tube(is_round, len(rings))
    return (np.array(rings)[:, None] * outline).reshape(-1, 3), faces


def prism(is_round: bool, extent: Sequence[float] | Array) -> Triangles:
    """A box or a cylinder about the origin."""
    x, y, z = extent
    return loft(is_round, ((x, y, -z / 2), (x, y, z / 2)))


def ball(radius: float) -> Triangles:
    rise = np.linspace(-np.pi / 2, np.pi / 2, 17)
    return loft(True, radius * np.c_[2 * np.cos(rise), 2 * np.cos(rise), np.sin(rise)])


def boxes(lower: Array, upper: Array) -> Triangles:
    """Boxes along the axes, from their corners (n, 3)."""
    corners, faces = prism(False, (1, 1, 1))
    vertices = (lower + upper)[:, None] / 2 + (upper - lower)[:, None] * corners
    faces = faces + len(corners) * np.arange(len(lower))[:, None, None]
    return vertices.reshape(-1, 3), faces.reshape(-1, 3)


def triangles(shape: Any) -> Triangles:
    """A Coal shape's surface in its own frame."""
    if isinstance(shape, coal.BVHModelBase):
        faces = map(shape.tri_indices, range(shape.num_tris))
        return np.array(shape.vertices()), np.array([(f[0], f[1], f[2]) for f in faces])
    if isinstance(shape, coal.Box):
        return prism(False, 2 * shape.halfSide)
    if isinstance(shape, coal.Sphere):
        return ball(shape.radius)
    return prism(True, 2 * np.array((shape.radius, shape.radius, shape.halfLength)))


def mass_properties(vertices: Array, faces: NDArray[np.int64]) -> MassProperties:
    """By the divergence theorem: of the tetrahedra between each triangle and the mesh's middle."""
    middle = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    corners = (vertices - middle)[faces]
    volumes = (np.cross(corners[:, 0], corners[:, 1]) * corners[:, 2]).sum(axis=1) / 6
    volume, sums = volumes.sum() or 1e-18, corners.sum(axis=1)
    centre = volumes @ sums / (4 * volume)
    spokes = np.concatenate([corners, sums[:, None]], axis=1).reshape(-1, 3)
    spread = (spokes.T * volumes.repeat(4)) @ spokes / (20 * volume) - np.outer(centre, centre)
    return MassProperties(float(volume), middle + centre, spread.trace() * np.eye(3) - spread)
