"""Task Space Regions in which an object may be put down, or be held in the air."""

from collections.abc import Sequence
from math import acos, atan2, cos, dist, inf, pi, radians, tan
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.margins import DROP_HEIGHT
from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.geometry.shapes.base import LEVEL, StablePose, SupportSurface
from tamp_sampler_ros.geometry.tsr import Bounds, TaskSpaceRegion, bounds_of
from tamp_sampler_ros.model.goals import Tolerance
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy, invert
from tamp_sampler_ros.planning.constraints.outlines import Fit, any_heading, fits
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.failure import Infeasible, Unstable, infeasible
from tamp_sampler_ros.planning.state import NOTHING, State

SNAP = 0.015  # metres from which a taught release is snapped onto the surface below
SNAP_TILT, TILT = 0.25, 0.036  # radians by which a taught pose, and a goal, may be off level
ASKEW = 0.019  # radians by which a goal may be off the surface under it
ROOM_TO_ROLL = 0.1  # metres; on a base with less than this to each side, what can is stood up
ROOMY = 0.15  # metres of play on a base, beyond which the nearest part of it is preferred
UNEVEN_FLOOR = 0.012  # metres higher that an object may be let go, into a bowl of any shape
COPLANAR = 0.001  # metres by which the piers of a bridge may differ in height
LEAST_TIPPING, SURE_TIPPING = radians(1.5), radians(5)
"""The tilt that an object must come back from: as it is asked to stand, and if it is stood up."""
WALL_ROOM = 0.03  # metres from a container's walls, for a perceived surface, which may sag
OTHER_WAY_COST, OVERHANG_COST = 0.3, 1.0  # of lying otherwise than now, and of sticking out


class Aim(NamedTuple):
    """A pose in the world, meant for when `reference` is at `reference_pose`."""

    pose: Array
    tolerance: Tolerance
    reference: int = NOTHING
    reference_pose: Array | None = None


class Placement(NamedTuple):
    """Regions on `base`, of which the part `near` a point is preferred, at a cost `per_metre`."""

    regions: list[TaskSpaceRegion]
    base: int
    near: Array
    per_metre: float


def lying(state: State, thing: int, pose: Array | None = None) -> StablePose:
    """How an object lies at `pose`, or now."""
    return state.shapes[thing].stable_poses(state.poses[thing] if pose is None else pose)[0]


def _stands(way: StablePose, tilt: float) -> bool:
    """Whether it comes back from a tilt of so many radians."""
    return way.rolls or min(way.halves) >= way.height * tan(tilt)


def ways_to_lie(state: State, thing: int, pose: Array, freedom: int) -> list[StablePose]:
    """As `Shape.stable_poses`, but an `upright` object has only the first, and none is stood up
    on a face from which it falls easily."""
    first, *others = state.shapes[thing].stable_poses(
        pose, 0 if state.things[thing].stays_upright else freedom
    )
    return [first, *(way for way in others if _stands(way, SURE_TIPPING))]


def _too_tall(way: StablePose, surface: SupportSurface) -> bool:
    return not _stands(way, LEAST_TIPPING + acos(min(surface.frame.item(10), 1.0)))


def _falls_over(state: State, label: str, thing: int) -> Infeasible:
    cause = f"{state.things[thing].id} would fall over there: it is too tall for its footprint"
    return infeasible(state, label, thing, cause, "stability")


def _above(frame: Array, height: float) -> Array:
    raised = frame.copy()
    raised[:, 3] += height * frame[:, 2]
    return raised


def standing(
    ways: Sequence[StablePose], spot: Array, bounds: Bounds, drop: float
) -> list[TaskSpaceRegion]:
    """Regions about a frame on a surface, over which the object's centre of mass is let go."""
    regions = []
    for number, way in enumerate(ways):
        origin = _above(spot, way.height + drop)
        regions.append(
            TaskSpaceRegion(origin, way.frame, bounds, bounds, OTHER_WAY_COST * (number > 0))
        )
    return regions


def _footing(state: State, base: int, middle: Array) -> tuple[Array, float]:
    """Where a base takes a load best, and how far from its `middle` it surely does not tip."""
    loose = base in state.stability.tippable
    if not (patches := state.stability.patches(state.resting(), base) if loose else {}):
        return middle, inf
    surfaces = filter(None, map(state.support_surface, patches))
    if (room := max((surface.room(middle[:3, 3]) for surface in surfaces), default=0.0)) > 0:
        return middle, 0.6 * room
    centroid = middle.copy()
    centroid[:2, 3] = np.mean([np.mean(patch, axis=0) for patch in patches.values()], axis=0)
    return centroid, inf


def _spread(state: State, thing: int, base: int, way: StablePose, relaxed: Relaxation) -> Fit:
    """For an object between walls, or one that sticks out."""
    surface, radius = state.support_surface(base), way.radius
    assert surface is not None
    if not relaxed.tight:
        return any_heading(surface, radius + WALL_ROOM * state.shapes[thing].estimated)
    share = inf if surface.walled else 0.5 if state.things[base].fixed else 0.8
    return any_heading(surface, min(*way.halves, share * min(surface.halves)))


def _ways_on(
    state: State, thing: int, surface: SupportSurface, freedom: int, inside: bool
) -> list[StablePose]:
    """The stable poses that suit a surface: as it lies now, unless that does not fit or stay."""
    shape, pose, room = state.shapes[thing], state.poses[thing], min(surface.halves)
    ways = ways_to_lie(state, thing, pose, freedom)
    if not surface.walled:
        flat = (
            [way for way in ways_to_lie(state, thing, pose, 1) if not way.rolls]
            if ways[0].rolls
            else []
        )
        return flat + ways if room < ROOM_TO_ROLL else ways
    if ways[0].rolls and max(ways[0].halves) > max(surface.halves):
        ways = ways_to_lie(state, thing, pose, 1)[::-1]
    needed = min(shape.extent) / 2 if inside else min(ways[0].halves)
    return ways if needed <= room else []


def onto(
    state: State, label: str, thing: int, base: int, inside: bool, relaxed: Relaxation, shared: bool
) -> Placement:
    """Wholly on the base, turned so that it fits; if it cannot, at its middle. When `relaxed`,
    further out and in other stable poses. On a `shared` base, room is left for others.

    Raises Infeasible.
    """
    below, surface = state.things[base], state.support_surface(base)
    if inside and not (surface and surface.walled):
        raise infeasible(state, label, thing, f"{below.id} is not open upwards")
    if surface is None:
        raise infeasible(state, label, thing, f"{below.id} has no level surface")
    if not below.support:
        raise infeasible(state, label, thing, f"nothing may be put down on {below.id}")
    if not (ways := _ways_on(state, thing, surface, relaxed.freedom, inside)):
        cause = f"{state.things[thing].id} does not fit into {below.id}"
        raise infeasible(state, label, thing, cause)
    if _too_tall(ways[0], surface):
        raise _falls_over(state, label, thing)
    uneven = relaxed.last_resort and surface.walled and not state.shapes[base].regular
    lift, drop = UNEVEN_FLOOR / 2 * uneven, state.drop_height(thing)
    middle = _above(surface.frame, ways[0].height + drop)
    near, most = _footing(state, base, middle)
    most, regions = inf if relaxed.freedom > 1 else most, []
    whole = [[] if surface.walled else fits(way, surface, relaxed.tight) for way in ways]
    for number, way in enumerate(ways):
        options = [(fit, 0.0) for fit in whole[number]]
        if relaxed.last_resort or not whole[0]:
            spread = _spread(state, thing, base, ways[0], relaxed)
            options.append((spread, OVERHANG_COST * bool(options)))
        origin = _above(surface.frame, way.height + drop + lift) if number or lift else middle
        for (yaw, play, x, y), cost in options:
            offset = way.frame @ from_xyz_rpy(rpy=(0, 0, -yaw)) if yaw else way.frame
            bounds = (min(x, most), min(y, most), lift, 0.0, 0.0, play)
            cost += OTHER_WAY_COST * (number > 0)
            regions.append(TaskSpaceRegion(origin, offset, bounds, bounds, cost))
    if min(regions[0].bounds[:2]) > ROOMY and near is middle:
        return Placement(regions, base, state.poses[thing], 1.0)
    return Placement(regions, base, near, -3.0 if shared and near is middle else 3.0)


def resolved(state: State, aim: Aim) -> tuple[Array, Array]:
    """The aim's pose, and the frame of its tolerance, for where its reference really is.

    A reference that was put down on another face than planned counts as only shifted and turned.
    """
    if aim.reference_pose is None:
        return aim.pose, EYE
    meant, now = aim.reference_pose, state.poses[aim.reference]
    if now is meant:
        return aim.pose, meant
    change = now @ invert(meant)
    if change[2, 2] < LEVEL and state.holder(aim.reference) == NOTHING:
        yaw, meant_yaw = (lying(state, aim.reference, pose).yaw(pose) for pose in (now, meant))
        turn = (yaw - meant_yaw + pi / 4) % (pi / 2) - pi / 4
        change = from_xyz_rpy(now[:3, 3], (0, 0, turn)) @ from_xyz_rpy(-meant[:3, 3])
    return change @ aim.pose, change @ meant


def passing(state: State, aim: Aim) -> Placement:
    """The region of a pose in the air."""
    pose, frame = resolved(state, aim)
    origin, bounds = frame.copy(), bounds_of(aim.tolerance)
    origin[:3, 3] = pose[:3, 3]
    region = TaskSpaceRegion(origin, invert(pose) @ origin, bounds, bounds)
    return Placement([region], NOTHING, pose, 3.0)


def _bridges(way: StablePose, frame: Array, piers: list[SupportSurface]) -> bool:
    """Whether the parts of its underside that lie on `piers` surround its centre."""
    halves = np.array(way.halves) * (0.65 if way.round else 0.95)
    offsets = (np.mgrid[-1:1:16j, -1:1:16j].reshape(2, -1).T * halves) @ frame[:3, :2].T
    borne = [
        atan2(offset[1], offset[0])
        for offset in offsets
        if any(pier.room(frame[:3, 3] + offset) >= 0 for pier in piers)
    ]
    return bool(borne) and np.diff(sorted(borne), append=min(borne) + 2 * pi).max() < pi - 0.1


def supports_under(state: State, thing: int, base: int, pose: Array, gap: float) -> list[int]:
    """What would carry an object at `pose`: the surface under its centre that is nearest to its
    underside, within `gap`, or else the piers that it bridges. A given `base` is the only one."""
    shape, way, near = state.shapes[thing], lying(state, thing, pose), []
    underside, frame = shape.bottom(pose), pose @ way.frame
    centre = frame[:3, 3]
    solids = (number for number, other in enumerate(state.shapes) if other.regular)
    for number in solids if base == NOTHING else (base,):
        surface = state.support_surface(number)
        if surface is None or number == thing or state.holder(number) != NOTHING:
            continue
        if (off := abs(surface.level(centre) - underside)) <= gap:
            near.append((off, number, surface))
    near.sort()
    for _, number, surface in near:
        if surface.room(centre) >= -state.shapes[number].wall:
            return [number]
    piers = {
        number: surface
        for off, number, surface in near
        if off < near[0][0] + COPLANAR
        and dist(centre, surface.frame[:3, 3]) < max(shape.extent) + 2 * max(surface.halves)
    }
    bridged = len(piers) > 1 and shape.regular and _bridges(way, frame, [*piers.values()])
    return [*piers] if bridged else []


def at_target(state: State, label: str, thing: int, base: int, aim: Aim, taught: bool) -> Placement:
    """In a stable pose on whatever is under the target, within its tolerance. Raises Infeasible."""
    name, (pose, frame) = state.things[thing].id, resolved(state, aim)
    way = lying(state, thing, pose)
    yaw, centre = way.yaw(pose), (pose @ way.frame)[:3, 3]
    heading = lying(state, aim.reference, frame).yaw(frame) if aim.reference != NOTHING else 0.0
    along = np.abs(from_xyz_rpy(rpy=(0, 0, -heading))[:3, :3] @ frame[:3, :3])
    shifts, turns = along @ aim.tolerance.xyz, along @ aim.tolerance.rpy
    unstable = f"{name} would not lie on a flat face there"
    if acos(min(way.tilt(pose), 1.0)) > (SNAP_TILT + min(turns[:2]) if taught else TILT):
        raise infeasible(state, label, thing, unstable)
    flat = from_xyz_rpy(centre, (0, 0, yaw)) @ invert(way.frame)
    gap = SNAP + shifts[2] if taught else TOUCH - 0.1 * DROP_HEIGHT
    if not (bases := supports_under(state, thing, base, flat, gap)):
        raise infeasible(state, label, thing, f"there is no surface to carry {name} there")
    base = min(bases, key=lambda number: state.things[number].support)
    if not state.things[base].support:
        raise infeasible(state, label, thing, f"nothing may be put down on {state.things[base].id}")
    surface = state.support_surface(base)
    assert surface is not None
    top = surface.frame
    if not taught and top[:3, 2] @ pose[:3, :3] @ way.frame[:3, 2] < cos(ASKEW):
        raise infeasible(state, label, thing, unstable)
    if _too_tall(way, surface):
        raise _falls_over(state, label, thing)
    x, y = np.minimum(shifts[:2], 0.5 * max(room := surface.room(centre), 0.0)).tolist()
    bounds = (x, y, 0.0, 0.0, 0.0, inf if turns[2] > pi - 0.01 else float(turns[2]))
    ways = ways_to_lie(state, thing, pose, int(min(turns[:2]) > pi - 0.01))
    over = ((centre - top[:3, 3]) @ top[:3, :3]) * (1, 1, 0)
    spot = top @ from_xyz_rpy(over, (0, 0, heading - atan2(top[1, 0], top[0, 0])))
    spin = from_xyz_rpy(rpy=(0, 0, heading - yaw))
    regions = [
        r._replace(offset=r.offset @ spin)
        for r in standing(ways, spot, bounds, state.drop_height(thing))
    ]
    if room < TOUCH or (base in state.stability.tippable and not (x or y)):
        there = state.settled(thing, regions[0].origin @ invert(regions[0].offset))
        toppled = state.stability.toppled_by_putting(state.resting({thing: there}), thing)
        if toppled is not None:
            raise Unstable(state, label, thing, toppled, taken=False)
    return Placement(regions, base, pose, 3.0)
