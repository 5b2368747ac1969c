"""Scene objects as triangles."""

from collections.abc import Sequence
from functools import cache, lru_cache

import coal
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.meshes import Triangles, triangles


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
    turn = np.linspace(0, 2 * np.pi, 32 if is_round else 4, endpoint=False) + np.pi / 4
    outline = np.c_[np.cos(turn), np.sin(turn)] * (0.5 if is_round else np.sqrt(0.5))
    n = len(outline)
    caps = [(s, s + i, s + i + 1) for s in (0, n * (rings - 1)) for i in range(1, n - 1)]
    edges = [(s + i, s + (i + 1) % n) for s in range(0, n * (rings - 1), n) for i in range(n)]
    walls = [face for a, b in edges for face in ((a, b, b + n), (a, b + n, a + n))]
    return np.c_[outline, np.ones(n)], np.array(caps + walls)


def _loft(is_round: bool, rings: Sequence[Sequence[float]] | Array) -> Triangles:
    """The surface through outlines that are given as (length, width, z)."""
    outline, faces = _tube(is_round, len(rings))
    return (np.array(rings)[:, None] * outline).reshape(-1, 3), faces


def _boxes(centres: Array, sizes: Array) -> Triangles:
    corners, faces = _loft(False, ((1, 1, -0.5), (1, 1, 0.5)))
    vertices = centres[:, None] + sizes[:, None] * corners
    return vertices.reshape(-1, 3), (faces + 8 * np.arange(len(sizes))[:, None, None]).reshape(
        -1, 3
    )


@lru_cache(maxsize=64)
def _mesh(path: str) -> Triangles:
    try:
        return triangles(coal.MeshLoader().load(path))
    except (ValueError, RuntimeError) as error:
        raise InputError(f"{path}: the mesh cannot be read: {error}") from None


def surface(thing: SceneObject) -> Triangles:
    """The object's surface in its own frame."""
    step = thing.resolution or 0.0
    if thing.mesh is not None:
        vertices, faces = _mesh(thing.mesh)
        return vertices * (thing.scale or 1.0), faces
    if thing.heights is not None:
        grid = np.array(thing.heights)
        rows, columns = np.nonzero(grid)
        x, y = columns - (grid.shape[1] - 1) / 2, rows - (grid.shape[0] - 1) / 2
        high = grid[rows, columns]
        return _boxes(np.c_[x * step, y * step, high / 2], np.c_[np.full((len(x), 2), step), high])
    if thing.points is not None:
        cells = np.floor(np.array(thing.points).reshape(-1, 3) / step)
        return _boxes((cells + 0.5) * step, np.full(cells.shape, step))
    x, y, z = thing.extent
    if thing.shape == "sphere":
        rise = np.linspace(-np.pi / 2, np.pi / 2, 13)
        return _loft(True, np.c_[x * np.cos(rise), x * np.cos(rise), x / 2 * np.sin(rise)])
    rings = [(x, y, -z / 2), (x, y, z / 2)]
    if wall := thing.wall:
        rings += [(x - 2 * wall, y - 2 * wall, level) for level in (z / 2, wall - z / 2)]
    return _loft(thing.round, rings)
