"""What a solid stands on."""

from collections.abc import Sequence
from math import dist, hypot
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, clearances
from tamp_sampler_ros.perception.fitting.solids import (
    THINNEST,
    bottom,
    distances,
    emptiness,
    footprint,
    pack,
    solid,
)
from tamp_sampler_ros.perception.segmentation.regions import quantile

SNAP = 0.012  # metres between the lowest point that is seen of an object and its support


def _under(thing: SceneObject, pose: Array, height: float, share: float) -> Array:
    ring = footprint(thing.round) * (np.array(thing.extent[:2]) * share / 2)
    points = ring @ pose[:3, :2].T + pose[:3, 3]
    points[:, 2] = height
    return points


def _standing(thing: SceneObject, level: float, top: float) -> SceneObject:
    length, width, _ = thing.extent
    height = top - level
    changes: dict[str, object] = (
        {"height": height} if thing.round else {"size": (length, width, height)}
    )
    if thing.wall:
        changes["wall"] = min(thing.wall, height / 2)
    return thing.model_copy(update={"xyz": (*thing.xyz[:2], level + height / 2), **changes})


class Base(NamedTuple):
    """Something that may carry objects, which reaches `radius` from its middle in x and y."""

    thing: SceneObject
    shape: Shape
    radius: float

    @classmethod
    def of(cls, thing: SceneObject) -> "Base":
        shape = shape_of(thing)
        return cls(thing, shape, hypot(*shape.extent[: 3 if any(thing.rpy[:2]) else 2]) / 2)


def _level_under(base: SceneObject, shape: Shape, ring: Array, low: float) -> float:
    """The height at which `base` carries what has its middle and outline at `ring`, or -inf."""
    pose = base.pose
    if isinstance(shape, Columns):
        cells = (
            transform(invert(pose), ring)[:, :2] + np.divide(shape.extent[:2], 2)
        ) // shape.resolution
        over = cells[((cells >= 0) & (cells < shape.tops.shape[::-1])).all(1)].astype(np.int64)
        tops = base.xyz[2] + shape.tops[over[:, 1], over[:, 0]]
        tops = tops[(tops < low + SNAP) & (tops > -np.inf)]
        return quantile(tops, 0.5) if 3 * len(tops) > len(ring) else -np.inf
    if (base.xyz[2] > low and not shape.wall) or not (surface := shape.support_surface(pose)):
        return -np.inf
    within = [surface.room(point) > 0 for point in ring]
    astride = any(within) and abs(low - surface.level()) < SNAP and not surface.walled
    return surface.level() if within[0] or astride else -np.inf


def _support_level(
    ring: Array, low: float, top: float, bases: Sequence[Base], level: float
) -> float:
    """Of the highest of the table and the `bases` under something that spans `low` to `top`."""
    middle, reach = ring[0, :2].tolist(), dist(ring[0], ring[-1]) / 2
    near = (base for base in bases if dist(base.thing.xyz[:2], middle) < base.radius + reach)
    levels = (_level_under(thing, shape, ring, low) for thing, shape, _ in near)
    return max([level, *(z for z in levels if z < min(low + SNAP, top - THINNEST))])


def base_of(points: Array, bases: Sequence[Base], level: float) -> float:
    """The height at which an object stands, of which a camera sees those points."""
    low, high = points.min(0), points.max(0)
    if low[2] < level + THINNEST:
        return level
    ring = np.tile((low + high) / 2, (len(footprint(True)), 1))
    ring[:, :2] += 0.25 * footprint(True) * (high - low)[:2]
    return _support_level(ring, low[2], high[2], bases, level)


def snap_to_support(
    view: View, thing: SceneObject, bases: Sequence[Base], level: float
) -> SceneObject:
    """An upright solid with its top kept, and its bottom exactly on the highest base under it.

    It stays as it is where the camera sees that there is nothing between the two.
    """
    pose, low = thing.pose, bottom(thing)
    if pose[2, 2] < 1 - 1e-9 or not thing.solid:  # It is only moved, onto the table.
        (x, y, z), sunk = thing.xyz, level - low
        near = (-SNAP / 3 if thing.solid else 1e-9) < sunk < SNAP / 3
        return thing.model_copy(update={"xyz": (x, y, z + sunk)}) if near else thing
    top = 2 * thing.xyz[2] - low
    level = _support_level(_under(thing, pose, low, 0.8), low, top, bases, level)
    if top - level < THINNEST or abs(low - level) < 1e-12:
        return thing
    if low - level > SNAP:
        gap = _under(thing, pose, (low + level) / 2, 0.6)
        if np.count_nonzero(clearances(view, gap) > 0) > 2:
            return thing
    return _standing(thing, level, top)


def lift_onto(thing: SceneObject, bases: Sequence[SceneObject]) -> SceneObject:
    """Shorten an upright solid that would pass through the middle of a wider and lower one."""
    if not thing.solid or any(thing.rpy[:2]):
        return thing
    length, width, height = thing.extent
    top = thing.xyz[2] + height / 2
    for base in bases:
        if base.shape not in ("box", "cylinder") or any(base.rpy[:2]):
            continue
        level = base.xyz[2] + base.extent[2] / 2
        wider = base.extent[0] * base.extent[1] > length * width
        if wider and top - height + SNAP < level < top - SNAP:
            middle = np.array([(*thing.xyz[:2], base.xyz[2])])
            if distances(pack([base]), middle, True)[0, 0] < -THINNEST:
                return _standing(thing, level, top)
    return thing


def underpin(view: View, base: SceneObject, loads: Sequence[SceneObject]) -> SceneObject:
    """Deepen a box whose top is covered, on its unseen sides, to reach under what it carries."""
    if base.shape != "box" or any(base.rpy[:2]):
        return base
    base_T_world, half = invert(base.pose), np.array(base.extent) / 2
    eye = transform(base_T_world, view.world_T_camera[:3, 3])
    for load in loads:
        if not load.solid or any(load.rpy[:2]):
            continue
        if abs(bottom(load) - base.xyz[2] - half[2]) > SNAP:
            continue
        ring = transform(base_T_world, _under(load, load.pose, base.xyz[2], 1.0))
        if (ring.min(0) > half - 0.003).any() or (ring.max(0) < 0.003 - half).any():
            continue
        for axis in (0, 1):
            away = -np.sign(eye[axis])
            more = (away * ring[:, axis]).max() - half[axis]
            step = np.eye(3)[axis] * more
            if more > 0.003:
                at = base.pose @ from_xyz_rpy(away * step / 2)
                if not emptiness(view, deeper := solid(at, base.extent + step, False)):
                    return underpin(view, deeper, loads)
    return base
