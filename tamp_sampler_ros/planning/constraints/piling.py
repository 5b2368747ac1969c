"""Places on top of what already lies in a container, for when its floor is full."""

from math import atan2, cos, hypot, pi, sin

import numpy as np

from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.geometry.shapes.base import StablePose, SupportSurface
from tamp_sampler_ros.geometry.stacking.covering import height_map
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.planning.constraints.placements import lying
from tamp_sampler_ros.planning.state import NOTHING, State

PIXEL = 0.01  # metres
SPOTS, HEADINGS, KEPT = 9, 4, 24  # along each side of the floor; in half a turn; the lowest
PLAY = 0.004  # metres by which a place may shift
PILING_COST, HEIGHT_COST = 0.5, 30.0  # against a place on the floor; for each metre over that


def _contents(state: State, thing: int, container: int, floor: SupportSurface) -> list[int]:
    return [
        other
        for other in state.stability.loose - {thing, container}
        if state.holder(other) == NOTHING and floor.room(state.poses[other][:3, 3]) > 0
        if state.poses[other].item(11) > floor.level()
    ]


def _footprint(way: StablePose, yaw: float, margin: float) -> Array:
    """Points (n, 2) under all of it and a `margin`, from its centre of mass."""
    x, y = (
        np.linspace(-h - margin, h + margin, int(3 * (h + margin) / PIXEL) + 2) for h in way.halves
    )
    turn = np.array([(cos(yaw), sin(yaw)), (-sin(yaw), cos(yaw))])
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2) @ turn


def on_contents(state: State, thing: int, container: int) -> list[TaskSpaceRegion]:
    """The lowest places at which an object is let go just over the contents, and settles.

    Its centre of mass is under the rim there, so that it stays inside. Nothing that is `upright`
    is piled or piled on, and exact solids are stacked by goals that say so.
    """
    floor, shapes = state.support_surface(container), state.shapes
    assert floor is not None
    contents = _contents(state, thing, container, floor)
    if not contents or state.things[thing].stays_upright:
        return []
    if not any(shapes[each].estimated for each in (thing, *contents)):
        return []
    way, gap = lying(state, thing), state.world.clearance + 2 * KEYFRAME_PADDING
    side, middle = int(2 * hypot(*floor.halves) / PIXEL) + 2, floor.frame[:3, 3]
    heights = height_map(((shapes[n], state.poses[n]) for n in contents), middle, PIXEL, side)
    if upright := [(shapes[n], state.poses[n]) for n in contents if state.things[n].stays_upright]:
        heights[height_map(upright, middle, PIXEL, side) > -np.inf] = np.inf
    highest = shapes[container].top(state.poses[container]) - way.height
    heading, found = atan2(floor.frame[1, 0], floor.frame[0, 0]), []
    for yaw in np.arange(HEADINGS) * pi / HEADINGS:
        room = floor.halves - abs(_footprint(way, yaw, gap)).max(axis=0)
        if floor.round:
            room = np.full(2, (floor.halves[0] - way.radius - gap) / np.sqrt(2))
        if room.min() < 0:
            continue
        shares = np.mgrid[-1 : 1 : SPOTS * 1j, -1 : 1 : SPOTS * 1j].reshape(2, -1).T
        spots = (shares * room) @ floor.frame[:2, :2].T
        under = spots[:, None] + _footprint(way, heading + yaw, gap + PLAY)
        rows, columns = (under / PIXEL + side / 2).astype(int).clip(0, side - 1).T
        for level, spot in zip(heights[rows, columns].max(axis=0).tolist(), spots, strict=True):
            if floor.level() < level <= highest:
                found.append((level, heading + yaw, *(middle[:2] + spot).tolist()))
    bounds = (PLAY, PLAY, 0.0, 0.0, 0.0, 0.0)
    return [
        TaskSpaceRegion(
            from_xyz_rpy((x, y, level + gap + way.height), (0.0, 0.0, yaw + turn)),
            way.frame,
            bounds,
            bounds,
            PILING_COST + HEIGHT_COST * (level - floor.level()),
        )
        for level, yaw, x, y in sorted(found)[:KEPT]
        for turn in (0.0, pi)
    ]
