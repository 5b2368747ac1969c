"""Regions in which an object may be put down, or be held in the air."""

from collections.abc import Sequence
from math import atan2, cos, dist, hypot, inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.resting import FLAT, half_height, is_over, rests_on, surface_level
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.actions.jobs import Aim, Job
from tamp_sampler_ros.planning.constraints.tsr import EYE, FACES, Six, TaskSpaceRegion, slack_of
from tamp_sampler_ros.planning.state import DROP, NOTHING, State

Face = tuple[int, int]
"""The axis of an object that points up, and its sign."""


class Placement(NamedTuple):
    """Regions on `base`, of which the part `near` a point is liked, at a cost `per_metre`."""

    regions: list[TaskSpaceRegion]
    base: int
    near: Array
    per_metre: float


def upper_face(thing: SceneObject, pose: Array) -> Face:
    rises = pose[2, :3].tolist()
    if thing.round or thing.wall:
        return 2, -1 if rises[2] < -0.5 else 1
    axis = max(range(3), key=lambda k: abs(rises[k]))
    return axis, 1 if rises[axis] > 0 else -1


def faces(thing: SceneObject, pose: Array, freedom: int) -> list[Face]:
    """The face that is up at `pose`; for a box, with `freedom` 1 also those that give the same
    height, and with 2 all."""
    first = upper_face(thing, pose)
    if thing.shape != "box" or not freedom:
        return [first]
    height, slack = thing.extent[first[0]], 0.004 if freedom == 1 else inf
    return [first, *(f for f in FACES if f != first and abs(thing.extent[f[0]] - height) <= slack)]


def yaw_of(thing: SceneObject, pose: Array) -> float:
    axis = (upper_face(thing, pose)[0] + 1) % 3
    return atan2(pose[1, axis], pose[0, axis])


def footprint(thing: SceneObject, face: Face) -> float:
    """The radius of what it covers, standing with that face up."""
    sides = thing.extent[(face[0] + 1) % 3], thing.extent[(face[0] + 2) % 3]
    return sides[0] / 2 if thing.round else hypot(*sides) / 2


def top_halves(base: SceneObject, pose: Array) -> tuple[float, float]:
    """Half the size of the surface that it offers, along `yaw_of` and across."""
    axis, rim = upper_face(base, pose)[0], base.wall or 0.0
    return base.extent[(axis + 1) % 3] / 2 - rim, base.extent[(axis + 2) % 3] / 2 - rim


def surface_frame(base: SceneObject, pose: Array) -> Array | None:
    """In the middle of the surface that it offers, with z out of it and x along `yaw_of`."""
    if (level := surface_level(base, pose)) is None:
        return None
    frame = pose @ FACES[upper_face(base, pose)]
    frame[:3, 3] += frame[:3, 2] * (level - pose[2, 3]) * frame[2, 2]
    return frame


def room_on(base: SceneObject, pose: Array, point: Array) -> float:
    """From a point over a base to the nearest edge of its surface."""
    local = (point - pose[:3, 3]) @ (pose @ FACES[upper_face(base, pose)])[:3, :2]
    halves = top_halves(base, pose)
    return halves[0] - hypot(*local) if base.round else float(min(halves - np.abs(local)))


def standing(
    thing: SceneObject, up: Sequence[Face], spot: Array, slack: Six
) -> list[TaskSpaceRegion]:
    """Regions about a frame on a surface, over which the object's centre is let go."""
    regions = []
    for face in up:
        anchor = spot.copy()
        anchor[:3, 3] += spot[:3, 2] * (thing.extent[face[0]] / 2 + DROP)
        regions.append(TaskSpaceRegion(anchor, FACES[face], slack, slack, 0.3 * (face != up[0])))
    return regions


def _balanced(state: State, base: int) -> float:
    """How far from its middle a loose base can take a load without tipping."""
    item, pose = state.things[base], state.poses[base]
    carriers = zip(state.things, state.poses, strict=True) if not item.fixed else ()
    rooms = [room_on(*other, pose[:3, 3]) for other in carriers if rests_on(item, pose, *other)]
    return 0.6 * max(rooms, default=inf)


def onto(state: State, job: Job, effort: int, shared: bool) -> Placement | str:
    """Wholly on the base if it is large enough, else at its middle; with `effort`, further out
    and on other faces. On a `shared` base, room is left for others. A string says why not."""
    thing, base, at = state.things[job.thing], state.things[job.base], state.poses[job.base]
    if job.inside and at[2, 2] < FLAT:
        return f"{base.id} is not open upwards"
    if (frame := surface_frame(base, at)) is None:
        return f"{base.id} has no level surface"
    if not base.support:
        return f"nothing may be put down on {base.id}"
    up = faces(thing, state.poses[job.thing], (effort + 1) // 2)
    halves, radius = top_halves(base, at), footprint(thing, up[0])
    narrowest = min(thing.extent[(up[0][0] + k) % 3] for k in (1, 2)) / 2
    if base.wall and min(halves) < (min(thing.extent) / 2 if job.inside else narrowest):
        return f"{thing.id} does not fit into {base.id}"
    if effort:  # a loose base tips if its load is far from its middle
        radius = (
            narrowest if base.wall else min(narrowest, (0.5 if base.fixed else 0.8) * min(halves))
        )
    x, y = (max(half - radius, 0.0) / (sqrt(2) if base.round else 1) for half in halves)
    if x or y:
        x, y = min(x, most := _balanced(state, job.base)), min(y, most)
    regions = standing(thing, up, frame, (x, y, 0.0, 0.0, 0.0, inf))
    if min(x, y) > 0.15:
        return Placement(regions, job.base, state.poses[job.thing], 1.0)
    return Placement(regions, job.base, regions[0].anchor, -3.0 if shared else 3.0)


def resolved(state: State, aim: Aim) -> tuple[Array, Array]:
    """The aim's pose, and the frame of its tolerance, for where its reference really is.

    A reference that was put down on another face than planned counts as only shifted and turned.
    """
    if aim.reference_pose is None:
        return aim.pose, EYE
    thing, meant, now = state.things[aim.reference], aim.reference_pose, state.poses[aim.reference]
    if now is meant:
        return aim.pose, meant
    change = now @ invert(meant)
    if change[2, 2] < FLAT and state.holder(aim.reference) == NOTHING:
        turn = (yaw_of(thing, now) - yaw_of(thing, meant) + pi / 4) % (pi / 2) - pi / 4
        change = from_xyz_rpy(now[:3, 3], (0, 0, turn)) @ from_xyz_rpy(-meant[:3, 3])
    return change @ aim.pose, change @ meant


def passing(state: State, aim: Aim) -> Placement:
    """The region of a pose in the air."""
    pose, frame = resolved(state, aim)
    anchor = frame.copy()
    anchor[:3, 3] = pose[:3, 3]
    slack = slack_of(aim.tolerance)
    return Placement(
        [TaskSpaceRegion(anchor, invert(pose) @ anchor, slack, slack)], NOTHING, pose, 3.0
    )


def _bridges(state: State, thing: int, pose: Array, piers: list[int]) -> bool:
    """Whether the parts of its underside that lie on `piers` surround its centre."""
    item = state.things[thing]
    halves = np.array(top_halves(item, pose)) * (0.65 if item.round else 0.95)
    turn = from_xyz_rpy(rpy=(0, 0, yaw_of(item, pose)))[:3, :2]
    offsets = (np.mgrid[-1:1:16j, -1:1:16j].reshape(2, -1).T * halves) @ turn.T
    borne = [
        atan2(offset[1], offset[0])
        for offset in offsets
        if any(is_over(pose[:3, 3] + offset, state.things[n], state.poses[n]) for n in piers)
    ]
    return bool(borne) and np.diff(sorted(borne), append=min(borne) + 2 * pi).max() < pi - 0.1


def supports_under(state: State, job: Job, pose: Array, gap: float) -> list[int]:
    """What would carry the job's object at `pose`: the surface under its centre that is nearest
    to its underside, within `gap`, or else the piers that it bridges."""
    item, near = state.things[job.thing], []
    underside, radius = pose[2, 3] - half_height(item, pose), max(item.extent)
    for number in range(len(state.things)) if job.base == NOTHING else (job.base,):
        level = surface_level(state.things[number], state.poses[number], pose[:3, 3])
        if level is not None and abs(level - underside) <= gap and number != job.thing:
            near.append((abs(level - underside), number))
    near = sorted(entry for entry in near if state.holder(entry[1]) == NOTHING)
    for _, number in near:
        if is_over(pose[:3, 3], state.things[number], state.poses[number]):
            return [number]
    piers = [
        number
        for off, number in near
        if off < near[0][0] + 0.001
        and dist(pose[:3, 3], state.poses[number][:3, 3])
        < radius + max(state.things[number].extent)
    ]
    return piers if len(piers) > 1 and _bridges(state, job.thing, pose, piers) else []


def at_target(state: State, job: Job, aim: Aim) -> Placement | str:
    """Flat on whatever is under the target, within its tolerance. A string says why not."""
    thing, (pose, frame) = state.things[job.thing], resolved(state, aim)
    face, yaw = upper_face(thing, pose), yaw_of(thing, pose)
    heading = yaw_of(state.things[aim.reference], frame) if aim.reference != NOTHING else 0.0
    along = np.abs(from_xyz_rpy(rpy=(0, 0, -heading))[:3, :3] @ frame[:3, :3])
    shifts, turns = along @ aim.tolerance.xyz, along @ aim.tolerance.rpy
    tilt = float(np.arccos(min(abs(pose[2, face[0]]), 1.0)))
    if tilt > (0.25 + min(turns[:2]) if job.taught else 0.036):
        return f"{thing.id} would not lie on a flat face there"
    flat = from_xyz_rpy(pose[:3, 3], (0, 0, yaw)) @ invert(FACES[face])
    bases = supports_under(state, job, flat, 0.015 + shifts[2] if job.taught else 0.0029)
    if not bases:
        return f"there is no surface to carry {thing.id} there"
    base = min(bases, key=lambda number: state.things[number].support)
    below, at = state.things[base], state.poses[base]
    if not below.support:
        return f"nothing may be put down on {below.id}"
    surface = surface_frame(below, at)
    assert surface is not None
    if not job.taught and abs(surface[:3, 2] @ pose[:3, face[0]]) < cos(0.019):
        return f"{thing.id} would not lie on a flat face there"
    x, y = np.minimum(shifts[:2], 0.5 * max(room_on(below, at, pose[:3, 3]), 0.0)).tolist()
    slack = (x, y, 0.0, 0.0, 0.0, inf if turns[2] > pi - 0.01 else float(turns[2]))
    up = faces(thing, pose, int(min(turns[:2]) > pi - 0.01))
    over = ((pose - surface)[:3, 3] @ surface[:3, :3]) * (1, 1, 0)
    spot = surface @ from_xyz_rpy(over, (0, 0, heading - yaw_of(below, at)))
    spin = from_xyz_rpy(rpy=(0, 0, heading - yaw))
    regions = [r._replace(tip=r.tip @ spin) for r in standing(thing, up, spot, slack)]
    return Placement(regions, base, pose, 3.0)
