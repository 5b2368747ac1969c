"""What the arms reach, and free places within that: to set an object aside, or to hand it over."""

from collections.abc import Sequence
from math import dist, hypot, inf

import numpy as np

from tamp_sampler_ros.collision.margins import DROP_HEIGHT
from tamp_sampler_ros.geometry.shapes.base import StablePose
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion
from tamp_sampler_ros.geometry.world_model import FURNITURE
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy
from tamp_sampler_ros.planning.constraints.placements import Placement, lying, standing, ways_to_lie
from tamp_sampler_ros.planning.state import NOTHING, State

HAND_ROOM = (
    0.11  # metres around an object that is yet to be taken, or a place that is yet to be used
)
NEIGHBOUR_ROOM = 0.02  # around any other object
SPOTS = 12
HEADROOM = 0.25  # metres above an object, for a hand that comes from there
ROOFED, BLOCKED = 0.5, 2.0  # the costs of a spot without that room, and of one that seems taken
Disc = tuple[float, float, float]


def stretch(state: State, arm: int, point: Sequence[float]) -> float:
    """The share of its reach that an arm needs to get to `point`."""
    low, high, reach = state.robot.shoulders[arm]
    return dist(point, low if low == high else [*map(min, map(max, point, low), high)]) / reach


def _hemmed_in(state: State, spots: Array, bases: Indices, way: StablePose) -> Array:
    """The cost of each of `spots` (n, 3) on `bases`, for the fixed solids beside and above it."""
    solids = [n for n, shape in enumerate(state.shapes) if shape.primitive is not None]
    if not (solids := [n for n in solids if n not in state.movable]):
        return np.zeros(len(spots))
    poses = np.array([state.poses[n] for n in solids])
    halves = np.array([state.shapes[n].extent for n in solids]) / 2
    rises = (abs(poses[:, 2, :3]) * halves).sum(axis=1)
    bottoms, tops = (poses[:, 2, 3] + side * rises - spots[:, 2:] for side in (-1, 1))
    local = np.einsum("snk,nkj->snj", spots[:, None, :2] - poses[:, :2, 3], poses[:, :2, :3])
    gaps = np.linalg.norm((abs(local) - halves).clip(min=0), axis=2)
    near = (gaps < way.radius + state.world.clearance) & (tops > DROP_HEIGHT)
    near &= (bottoms < 2 * way.height + HEADROOM) & (bases[:, None] != solids)
    return np.where(near, np.where(bottoms < 2 * way.height, BLOCKED, ROOFED), 0.0).max(axis=1)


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
    ways = ways_to_lie(state, thing, state.poses[thing], freedom)
    radius = ways[0].radius
    others = [
        (*state.poses[n][:2, 3], way.radius + NEIGHBOUR_ROOM)
        for n in sorted(state.movable - {thing})
        if min((way := lying(state, n)).halves) < FURNITURE / 2
    ]
    discs = np.reshape([*taken, *others], (-1, 3))
    found, frames = [], {}
    for number, (base, shape) in enumerate(zip(state.things, state.shapes, strict=True)):
        if not base.support or shape.wall or base.hidden_by or not shape.regular:
            continue
        if (surface := state.support_surface(number)) is None:
            continue
        frame, share = surface.frame, 0.7 if surface.round else 1.0
        if share * (min(surface.halves) - radius) < (0 if base.fixed else FURNITURE / 2):
            continue
        frames[number], room = frame, share * (np.array(surface.halves) - radius)
        scatter = rng.normal(size=(64, 2)) * rng.uniform(0.05, 0.5, (64, 1))
        local = np.clip((near[:2] + scatter - frame[:2, 3]) @ frame[:2, :2], -room, room)
        points = local[: 8 + int(400 * room.max())] @ frame[:3, :2].T + frame[:3, 3]
        gaps = np.linalg.norm(points[:, None, :2] - discs[:, :2], axis=2) - discs[:, 2]
        points, (u, v, w) = points[(gaps > radius).all(axis=1)], near.tolist()
        for (x, y, z), luck in zip(points.tolist(), rng.random(len(points)).tolist(), strict=True):
            if (strain := max(stretch(state, arm, (x, y, z)) for arm in arms)) < 0.95:
                cost = hypot(x - u, y - v, 2 * (z - w)) + 0.15 * luck
                found.append((cost + 3 * max(strain - 0.7, 0.55 - strain, 0), (x, y, z), number))
    if not found:
        return None
    costs, spots, bases = map(np.array, zip(*found, strict=True))
    costs += _hemmed_in(state, spots, bases, ways[0])
    regions = []
    for best in costs.argsort()[:SPOTS].tolist():
        spot, cost = frames[bases[best]].copy(), costs.item(best)
        spot[:3, 3] = spots[best]
        for region in standing(
            ways, spot, (0.0, 0.0, 0.0, 0.0, 0.0, inf), state.drop_height(thing)
        ):
            regions.append(region._replace(cost=region.cost + cost))
    return Placement(regions, NOTHING, EYE, 0.0)


def meeting(
    state: State, thing: int, ends: tuple[Array, Array], spread: float, level: bool = False
) -> Placement:
    """Where two hands meet: between their homes, and with mobile bases on the way between `ends`.

    An `upright` object is held `level` there in any case.
    """
    arms = state.world.arms
    first, second = arms["home"][:, :3, 3].tolist()
    centre = [(a + b) / 2 for a, b in zip(first, second, strict=True)]
    if max(arms["base"].tolist()) >= 0:
        way = (ends[0] + ends[1]) / 2
        lows, highs, _ = zip(*state.robot.shoulders, strict=True)
        low, high = np.max(lows, axis=0), np.min(highs, axis=0)
        centre[:2] = np.where(low < high, np.clip(way, low, high), (low + high) / 2)[:2].tolist()
    origin = from_xyz_rpy(centre)
    upright = state.poses[thing].T.copy()
    upright[3, :3] = 0.0
    tilt = 0.0 if level or state.things[thing].stays_upright else inf
    bounds = (inf, inf, inf, tilt, tilt, inf)
    regions = [
        TaskSpaceRegion(origin, upright, bounds, (spread, spread, spread, turn, turn, inf), cost)
        for turn, cost in ((0.0, 0.0), (tilt, 0.1))
    ]
    return Placement(regions, NOTHING, origin, 0.5)
