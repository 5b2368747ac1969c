"""What rests on what, and so which job may come next."""

from math import hypot

from tamp_sampler_ros.collision.distance import load_on
from tamp_sampler_ros.geometry.resting import FLAT, TOUCH, covers, rests_on
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.planning.actions.jobs import Job
from tamp_sampler_ros.planning.constraints.placements import supports_under, top_halves
from tamp_sampler_ros.planning.constraints.spots import HAND_ROOM, Disc, stretch
from tamp_sampler_ros.planning.state import NOTHING, State

LARGE = 0.2  # half the size of a base on which one more object is no trouble


def load_of(state: State, thing: int) -> list[int]:
    """The loose objects that lie on an object or in it, lean on it from above included."""
    bodies = load_on(state.world, state.body(thing), TOUCH)
    others = (int(body) - state.body(0) for body in bodies)
    things = ((n, state.things[n]) for n in others if n < len(state.things))
    return [n for n, other in things if not other.fixed and (other.solid or other.round)]


def satisfied(state: State, job: Job) -> bool:
    """Whether a goal to put something down holds already."""
    if job.taught or not job.puts_down or state.holder(job.thing) != NOTHING:
        return False
    thing, pose = state.things[job.thing], state.poses[job.thing]
    if job.target is not None:
        metres, radians = separation(pose, job.target.pose)
        if thing.round:
            radians = float(hypot(*(pose[:3, 2] - job.target.pose[:3, 2])))
        if metres > 0.0025 or radians > 0.015:
            return False
    if job.base == NOTHING:
        return job.target is not None
    if job.inside and state.poses[job.base][2, 2] < FLAT:
        return False
    return rests_on(thing, pose, state.things[job.base], state.poses[job.base])


def _spot(state: State, job: Job) -> Array | None:
    """Where a job will put its object, if that is a small place."""
    if job.target is not None:
        return job.target.pose[:3, 3]
    if job.base == NOTHING or job.join:
        return None
    at = state.poses[job.base]
    return at[:3, 3] if max(top_halves(state.things[job.base], at)) < LARGE else None


def taken_places(state: State, jobs: list[Job]) -> list[Disc]:
    """The discs that the hands will need for `jobs`."""
    discs = []
    for job in jobs:
        if job.thing != NOTHING:
            radius = HAND_ROOM + max(state.things[job.thing].extent[:2]) / 4
            points = state.poses[job.thing][:3, 3], _spot(state, job)
            discs += [(point[0], point[1], radius) for point in points if point is not None]
    return discs


def buried(state: State, things: set[int]) -> set[int]:
    """`things`, and all that they carry."""
    found, fresh = set(things), list(things)
    while fresh:
        above = set(load_of(state, fresh.pop())) - found
        found |= above
        fresh += above
    return found


def ground(state: State, job: Job) -> set[int]:
    """The objects on which a job would now put its own."""
    if job.target is None or job.taught:
        return {job.base} - {NOTHING}
    return set(supports_under(state, job, job.target.pose, TOUCH))


def _target_is_taken(state: State, job: Job, pending: list[Job]) -> bool:
    if (spot := _spot(state, job)) is None:
        return False
    if job.target is None:
        return not state.things[job.base].wall and bool(load_of(state, job.base))
    slack = min(state.things[job.thing].extent[:2]) / 2
    x, y, _ = spot.tolist()
    for other in pending:
        pose = state.poses[other.thing]
        near = other is not job and abs(pose[0, 3] - x) + abs(pose[1, 3] - y) < 2 * LARGE
        if near and covers(state.things[other.thing], pose, spot, slack):
            return True
    return False


def next_job(state: State, pending: list[Job], tired: int) -> Job | None:
    """Of the jobs whose ground will stay where it is, the one that needs least clearing and suits
    the arm that is not `tired`."""
    waiting = set(pending)
    free = [job for job in pending if waiting.isdisjoint(job.after)]
    if len(pending) == 1 or (free and free[0].taught):
        return free[0] if free else None
    unsettled = buried(state, {job.thing for job in pending})
    ranked: list[tuple[int, int, Job]] = []
    for job in free:
        base = ground(state, job)
        if not job.join and (not base or base & unsettled):
            continue
        point = state.poses[job.thing][:3, 3].tolist()
        nearest = min(range(len(state.robot.hands)), key=lambda arm: stretch(state, arm, point))
        clearing = len(load_of(state, job.thing)) + _target_is_taken(state, job, pending)
        busy = state.holder(job.thing) == NOTHING and nearest in state.held
        ranked.append((2 * clearing + 4 * busy + (nearest == tired), len(ranked), job))
        if ranked[-1][0] == 0:
            break
    return min(ranked)[2] if ranked else None
