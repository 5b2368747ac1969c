"""Boxes, cylinders and containers: making them, and measuring points against them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.pose import Array, invert, to_xyz_rpy, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, clearances

THINNEST = 0.004  # metres; no solid is thinner
# The columns of a packed solid, after the 12 numbers of solid_T_world.
HALF_X, HALF_Y, HALF_Z, ROUND, WALL = range(12, 17)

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
    """The height of its lowest point."""
    return shape_of(thing).bottom(thing.pose)


def pack(things: Sequence[SceneObject]) -> Array:
    """Solids as the rows that `distance` reads."""
    rows = np.empty((len(things), WALL + 1))
    for row, thing in zip(rows, things, strict=True):
        row[:HALF_X] = invert(thing.pose)[:3].ravel()
        row[HALF_X:] = *(side / 2 for side in thing.extent), thing.round, thing.wall or 0
    return rows


@small
def distance(row: Array, x: float, y: float, z: float, filled: bool) -> float:
    """From a packed solid to a point, in the maximum norm: negative inside.

    `filled` takes a container's cavity as part of it.
    """
    a = abs(row[0] * x + row[1] * y + row[2] * z + row[3])
    b = abs(row[4] * x + row[5] * y + row[6] * z + row[7])
    c = row[8] * x + row[9] * y + row[10] * z + row[11]
    if row[ROUND]:
        sideways = np.sqrt(a * a + b * b) - row[HALF_X]
    else:
        sideways = max(a - row[HALF_X], b - row[HALF_Y])
    outer = max(sideways, abs(c) - row[HALF_Z])
    if filled or row[WALL] == 0:
        return outer
    return max(outer, min(-sideways, c + row[HALF_Z]) - row[WALL])


@kernel
def distances(rows: Array, points: Array, filled: bool) -> Array:
    """`distance` for each packed solid and each point."""
    result = np.empty((len(rows), len(points)))
    for i in range(len(rows)):
        for k in range(len(points)):
            result[i, k] = distance(rows[i], points[k, 0], points[k, 1], points[k, 2], filled)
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
        [np.c_[ring, np.full(len(ring), z)] for z in ((1, 0.6) if hollow else (1, 0, -1))]
    )


def probes(thing: SceneObject) -> Array:
    """World points spread through a solid, just under its surface, or those of a `points`."""
    if thing.points is not None:
        return transform(thing.pose, np.array(thing.points))
    half = np.maximum(np.array(thing.extent) / 2 - 0.002, 0)
    return transform(thing.pose, _lattice(thing.round, thing.wall is not None) * half)


def emptiness(view: View, thing: SceneObject) -> float:
    """The share of the object's place that the camera sees through."""
    return np.count_nonzero((free := clearances(view, probes(thing))) > 0) / len(free)
