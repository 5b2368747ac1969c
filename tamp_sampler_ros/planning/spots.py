"""What the arms reach, and free places within that: to set an object aside, or to hand it over."""

from collections.abc import Sequence
from math import hypot, inf

import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.resting import surface_level
from tamp_sampler_ros.planning.placements import (
    Placement,
    faces,
    footprint,
    standing,
    top_halves,
    yaw_of,
)
from tamp_sampler_ros.planning.regions import EYE, Region
from tamp_sampler_ros.planning.state import NOTHING, State

HAND_ROOM = 0.11  # around an object that is yet to be taken, or a place that is yet to be used
SPOTS = 12
Disc = tuple[float, float, float]


def stretch(state: State, arm: int, point: Sequence[float], slack: float = 0.0) -> float:
    """The share of its reach that an arm needs to come within `slack` of `point`."""
    low, high, reach = state.robot.shoulders[arm]
    gaps = (max(a - value, value - b, 0.0) for a, b, value in zip(low, high, point, strict=True))
    return (hypot(*gaps) - slack) / reach


def free_spots(
    state: State,
    thing: int,
    arms: Sequence[int],
    near: Array,
    taken: Sequence[Disc],
    freedom: int,
    rng: np.random.Generator,
) -> Placement | None:
    """Places on fixed surfaces that `arms` reach, close to `near` and outside the `taken` discs."""
    item = state.things[thing]
    up = faces(item, state.poses[thing], freedom)
    radius = footprint(item, up[0])
    others = [
        (*state.poses[n][:2, 3], footprint(other, (2, 1)) + 0.02)
        for n, other in enumerate(state.things)
        if other.movable and n != thing
    ]
    discs = np.reshape([*taken, *others], (-1, 3))
    found = []
    for base, at in zip(state.things, state.poses, strict=True):
        if not (base.fixed and base.support) or (level := surface_level(base, at)) is None:
            continue
        room = (np.array(top_halves(base, at)) - radius) * (0.7 if base.round else 1.0)
        if room.min() < 0 or base.wall or base.hidden_by:
            continue
        yaw = yaw_of(base, at)
        turn = from_xyz_rpy(rpy=(0, 0, yaw))[:2, :2]
        scatter = rng.normal(size=(64, 2)) * rng.uniform(0.05, 0.5, (64, 1))
        local = np.clip((near[:2] + scatter - at[:2, 3]) @ turn, -room, room)
        points = local[: 8 + int(400 * room.max())] @ turn.T + at[:2, 3]
        gaps = np.linalg.norm(points[:, None] - discs[:, :2], axis=2) - discs[:, 2]
        for x, y in points[(gaps > radius).all(axis=1)].tolist():
            strain = max(stretch(state, arm, (x, y, level)) for arm in arms)
            cost = hypot(x - near[0], y - near[1], 2 * (level - near[2])) + 3 * max(
                strain - 0.7, 0.55 - strain, 0
            )
            if strain < 0.95:
                found.append((cost + rng.uniform(0, 0.15), (x, y, level), yaw))
    slack = (0.0, 0.0, 0.0, 0.0, 0.0, inf)
    regions = [
        region._replace(cost=region.cost + cost)
        for cost, point, yaw in sorted(found)[:SPOTS]
        for region in standing(item, up, point, yaw, slack, slack)
    ]
    return Placement(regions, NOTHING, EYE, 0.0) if regions else None


def meeting(state: State, thing: int, ends: tuple[Array, Array], effort: int) -> Placement:
    """Where two hands meet: between their homes, and with mobile bases on the way between `ends`.

    A container is held upright there.
    """
    arms = state.world.arms
    centre = arms["home"][:, :3, 3].mean(axis=0)
    if arms["base"].max() >= 0:
        way = (ends[0] + ends[1]) / 2
        lows, highs, _ = zip(*state.robot.shoulders, strict=True)
        low, high = np.max(lows, axis=0), np.min(highs, axis=0)
        centre[:2] = np.where(low < high, np.clip(way, low, high), (low + high) / 2)[:2]
    anchor, width = from_xyz_rpy(centre), 0.1 * (1 + min(effort, 3))
    upright = state.poses[thing].T.copy()
    upright[3, :3] = 0.0
    tilt = 0.0 if state.things[thing].wall and not effort else inf
    slack = (inf, inf, inf, tilt, tilt, inf)
    regions = [
        Region(anchor, upright, slack, (width, width, width, turn, turn, inf), cost)
        for turn, cost in ((0.0, 0.0), (tilt, 0.1))
    ]
    return Placement(regions, NOTHING, anchor, 0.5)
