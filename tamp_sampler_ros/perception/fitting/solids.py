"""The shapes that perception gives objects: making them, and measuring points against them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.pose import Array, invert, to_xyz_rpy, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, clearances
from tamp_sampler_ros.perception.segmentation.regions import thin

THINNEST = 0.004  # metres; no solid is thinner
SKIN = 0.002  # metres between probes and the surface over them
FAR = 0.025  # metres beyond which the distance from a surface is not worked out
# The columns of a packed solid, after the 12 numbers of solid_T_world.
HALF_X, HALF_Y, HALF_Z, ROUND, WALL, FIRST, ROWS, COLUMNS, STEP = range(12, 21)

_NO_COLUMNS = np.empty((2, 0))
_BLANK = SceneObject(id="object", shape="sphere", xyz=(0, 0, 0), radius=1).model_copy(
    update={"radius": None}
)


def make(**fields: Any) -> SceneObject:
    """An object from values that are known to be valid."""
    return _BLANK.model_copy(update={"attributes": {}} | fields)


def solid(
    pose: Array, extent: Sequence[float], is_round: bool, wall: float | None = None
) -> SceneObject:
    xyz, rpy = to_xyz_rpy(pose)
    length, width, height = map(float, extent)
    shape = "container" if wall else "cylinder" if is_round else "box"
    if is_round:
        return make(shape=shape, xyz=xyz, rpy=rpy, radius=length / 2, height=height, wall=wall)
    return make(shape=shape, xyz=xyz, rpy=rpy, size=(length, width, height), wall=wall)


def bottom(thing: SceneObject) -> float:
    """The height of its lowest point, or of the base of an upright surface."""
    if any(thing.rpy[:2]):
        return shape_of(thing).bottom(thing.pose)
    return thing.xyz[2] - shape_of(thing).extent[2] / 2


class Solids(NamedTuple):
    """Objects as kernels read them: one of `rows` each, and the bottoms and tops of all columns."""

    rows: Array
    ends: Array


class Prism(NamedTuple):
    """The arguments of `solid`, for the many candidates that never become an object."""

    pose: Array
    extent: Sequence[float]
    round: bool
    wall: float | None = None

    def row(self) -> list[float]:
        halves = [side / 2 for side in self.extent]
        return [
            *invert(self.pose)[:3].ravel().tolist(),
            *halves,
            self.round,
            self.wall or 0,
            0,
            0,
            0,
            0,
        ]

    def packed(self) -> Solids:
        return Solids(np.array([self.row()], float), _NO_COLUMNS)

    def probes(self) -> Array:
        half = [max(side / 2 - SKIN, 0) for side in self.extent]
        return transform(self.pose, _lattice(self.round, bool(self.wall)) * half)


def pack(things: Sequence[SceneObject]) -> Solids:
    """Boxes, cylinders, containers and surfaces."""
    rows, ends, first = [], [_NO_COLUMNS], 0
    for thing in things:
        shape = shape_of(thing)
        rows.append(Prism(thing.pose, shape.extent, shape.round, shape.wall).row())
        if isinstance(shape, Columns):
            rows[-1][FIRST:] = first, *shape.tops.shape, shape.resolution
            ends.append(np.array((shape.bottoms.ravel(), shape.tops.ravel())))
            first += shape.tops.size
    return Solids(np.array(rows, float).reshape(-1, STEP + 1), np.concatenate(ends, 1))


@inner
def _from_columns(solids: Solids, i: int, x: float, y: float, z: float, filled: bool) -> float:
    """From a place in a surface's own frame to its nearest column, and at most FAR."""
    packed = solids.rows[i]
    first, rows, columns, step = (
        int(packed[FIRST]),
        int(packed[ROWS]),
        int(packed[COLUMNS]),
        packed[STEP],
    )
    u, v, best, ring = (x + packed[HALF_X]) / step, (y + packed[HALF_Y]) / step, FAR, 0
    row, column = int(np.floor(v)), int(np.floor(u))
    while (ring - 0.5) * step < best:
        for r in range(max(row - ring, 0), min(row + ring + 1, rows)):
            for c in range(
                column - ring, column + ring + 1, 1 if abs(r - row) == ring else 2 * ring
            ):
                cell = first + r * columns + c
                if 0 <= c < columns and solids.ends[0, cell] < np.inf:
                    top = packed[HALF_Z] if filled else solids.ends[1, cell]
                    beside = (max(abs(c + 0.5 - u), abs(r + 0.5 - v)) - 0.5) * step
                    best = min(best, max(beside, solids.ends[0, cell] - z, z - top))
        ring += 1
    return best


@small
def distance(solids: Solids, i: int, x: float, y: float, z: float, filled: bool) -> float:
    """From one of the solids to a point, in the maximum norm: negative inside.

    `filled` takes a vessel's cavity as part of it. Inside a surface it is only just negative.
    """
    row = solids.rows[i]
    a = row[0] * x + row[1] * y + row[2] * z + row[3]
    b = row[4] * x + row[5] * y + row[6] * z + row[7]
    c = row[8] * x + row[9] * y + row[10] * z + row[11]
    if row[ROUND]:
        sideways = np.sqrt(a * a + b * b) - row[HALF_X]
    else:
        sideways = max(abs(a) - row[HALF_X], abs(b) - row[HALF_Y])
    outer = max(sideways, abs(c) - row[HALF_Z])
    if row[STEP] and outer < FAR:
        return _from_columns(solids, i, a, b, c, filled)
    if filled or row[WALL] == 0:
        return outer
    return max(outer, min(-sideways, c + row[HALF_Z]) - row[WALL])


@kernel
def distances(solids: Solids, points: Array, filled: bool) -> Array:
    """`distance` for each solid and each point."""
    result = np.empty((len(solids.rows), len(points)))
    for i in range(len(result)):
        for k in range(len(points)):
            result[i, k] = distance(solids, i, points[k, 0], points[k, 1], points[k, 2], filled)
    return result


@cache
def footprint(is_round: bool) -> Array:
    """The middle of an outline that is 2 wide, and 8 points on it."""
    ring = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)], float)
    return ring / np.maximum(np.hypot(*ring.T), 1)[:, None] if is_round else ring


@cache
def _lattice(is_round: bool, hollow: bool) -> Array:
    ring = footprint(is_round)[int(hollow) :]
    return np.vstack(
        [np.c_[ring, np.full(len(ring), z)] for z in ((1, 0.3, -0.7) if hollow else (1, 0, -1))]
    )


@lru_cache(maxsize=128)
def _under_tops(shape: Columns) -> Array:
    tops = thin(np.argwhere(shape.tops > np.maximum(shape.bottoms, shape.bottoms.min() + SKIN)), 60)
    plan = (tops[:, ::-1] + 0.5) * shape.resolution - np.divide(shape.extent[:2], 2)
    return (
        np.column_stack((plan, shape.tops[tuple(tops.T)] - SKIN)) if len(tops) else np.zeros((1, 3))
    )


def probes(thing: SceneObject) -> Array:
    """World points spread through an object, just under its surface, or those of a `points`."""
    if thing.points is not None:
        return transform(thing.pose, np.array(thing.points))
    if isinstance(shape := shape_of(thing), Columns):
        return transform(thing.pose, _under_tops(shape))
    return Prism(thing.pose, shape.extent, shape.round, shape.wall).probes()


def emptiness(view: View, thing: SceneObject) -> float:
    """The share of the object's place that the camera sees through."""
    return np.count_nonzero((free := clearances(view, probes(thing))) > 0) / len(free)
