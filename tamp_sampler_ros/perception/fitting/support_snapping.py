"""What a solid stands on."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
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


def snap_to_support(
    view: View, thing: SceneObject, bases: Sequence[SceneObject], level: float
) -> SceneObject:
    """An upright solid with its top kept, and its bottom exactly on the highest base under it.

    It stays as it is where the camera sees that there is nothing between the two.
    """
    pose = thing.pose
    if not thing.solid:
        return thing
    if pose[2, 2] < 1 - 1e-9:  # It leans or lies, and may touch the table.
        x, y, z = thing.xyz
        sunk = level - bottom(thing)
        return thing.model_copy(update={"xyz": (x, y, z + sunk)}) if abs(sunk) < SNAP / 3 else thing
    length, width, height = thing.extent
    top, low = thing.xyz[2] + height / 2, thing.xyz[2] - height / 2
    reach = hypot(length, width) / 2
    for base in bases:
        if not base.solid or (base.xyz[2] > low and not base.wall):
            continue
        if dist(base.xyz[:2], thing.xyz[:2]) > reach + hypot(*base.extent) / 2:
            continue
        surface = shape_of(base).support_surface(base.pose)
        if surface and level < surface.level() < min(low + SNAP, top - THINNEST):
            over = [surface.room(point) > 0 for point in _under(thing, pose, low, 0.8)]
            if over[0] or (any(over) and abs(low - surface.level()) < SNAP and not surface.walled):
                level = surface.level()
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
