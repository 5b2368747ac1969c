"""The graphs of carrying and of joining. Pick-and-place, handover and regrasp are all carrying."""

from collections.abc import Callable
from itertools import pairwise

from tamp_sampler_ros.collision.model import APART, MATED, WEDGED
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.planning.actions.jobs import Job
from tamp_sampler_ros.planning.actions.routes import Route
from tamp_sampler_ros.planning.constraints.builder import Builder, Use
from tamp_sampler_ros.planning.constraints.placements import Placement, passing
from tamp_sampler_ros.planning.constraints.spots import meeting, stretch
from tamp_sampler_ros.planning.constraints.tsr import TaskSpaceRegion, slack_of
from tamp_sampler_ros.planning.state import NOTHING, State

Spots = Callable[[tuple[int, ...], Array], Placement | None]
"""Free places that some arms reach, near a point."""


def _first_grasp(graph: Builder, job: Job, thing: int, arm: int, shared: bool) -> int:
    if thing == NOTHING or graph.state.held.get(arm) == thing:
        return graph.fixed_grasp(thing, arm)
    return graph.grasp(thing, arm, shared, taught=job.thing_T_hand)


def _early_vias(state: State, route: Route, vias: list[Placement]) -> int:
    """How many of the vias fall to the first arm; the last arm passes the rest."""
    for count, via in enumerate(vias):
        first, last = (stretch(state, route.arms[k], via.near[:3, 3].tolist()) for k in (0, -1))
        if last < first:
            return count
    return len(vias)


def carry_graph(
    state: State, job: Job, route: Route, goal: Placement | None, spots: Spots, effort: int
) -> Builder | None:
    """Take the object, pass it from arm to arm along the route, and put it down at `goal`.

    Returns None if the route needs a surface on the way, and there is none.
    """
    graph, thing, arms = Builder(state, job.label, effort), job.thing, route.arms
    grasps = [_first_grasp(graph, job, thing, arms[0], route.by_air)]
    if thing != NOTHING and state.holder(thing) == NOTHING:
        graph.keyframe(Use("grasp", arms[0], thing, graph.lying(thing), grasps[0]))
    for aim in job.vias:
        if (holder := state.holder(aim.reference)) != NOTHING:
            graph.keep_still(holder)
    placements = [passing(state, aim) for aim in job.vias]
    vias = [graph.position(via, False) for via in placements]
    early = _early_vias(state, route, placements)
    start = state.poses[thing][:3, 3] if thing != NOTHING else placements[0].near[:3, 3]
    end = goal.regions[0].anchor[:3, 3] if goal else start
    stops = []
    for pair in () if route.by_air else pairwise(arms):
        if (surface := spots(pair, (start + end) / 2)) is None:
            return None
        stops.append(graph.position(surface, True))
    wedged = job.target is not None and (effort > 0 or not job.taught)
    final = goal and graph.position(goal, True, WEDGED if wedged else APART)
    for arm in arms[1:]:
        grasps.append(graph.grasp(thing, arm, route.by_air, grasps[-1] if route.by_air else 0))
    for _ in arms[1:] if route.by_air else ():
        stops.append(graph.position(meeting(state, thing, (start, end), effort), False))

    for via in vias[:early]:
        graph.keyframe(Use("hold", arms[0], thing, via, grasps[0]))
    for k, stop in enumerate(stops):
        give = Use("release", arms[k], thing, stop, grasps[k])
        take = Use("grasp", arms[k + 1], thing, stop, grasps[k + 1])
        for uses in [(take, give)] if route.by_air else [(give,), (take,)]:
            graph.keyframe(*uses)
    for via in vias[early:]:
        graph.keyframe(Use("hold", arms[-1], thing, via, grasps[-1]))
    if final:
        graph.keyframe(Use("release", arms[-1], thing, final, grasps[-1]))
    return graph


def join_graph(state: State, job: Job, route: Route, effort: int) -> Builder:
    """Take both parts, and bring them together in the air."""
    assert job.join is not None
    graph, things = Builder(state, job.label, effort), (job.base, job.thing)
    grasps = [
        _first_grasp(graph, job, thing, arm, True)
        for thing, arm in zip(things, route.arms, strict=True)
    ]
    picks = [
        Use("grasp", arm, thing, graph.lying(thing), grasp)
        for thing, arm, grasp in zip(things, route.arms, grasps, strict=True)
        if state.holder(thing) == NOTHING
    ]
    ends = state.poses[job.base][:3, 3], state.poses[job.thing][:3, 3]
    middle = meeting(state, job.base, ends, effort)
    for held in (k for k in (0, 1) if state.holder(things[k]) != NOTHING and picks):
        waiting = graph.position(_near_home(state, route.arms[held], middle), False)
        picks.append(Use("hold", route.arms[held], things[held], waiting, grasps[held]))
    if not route.by_air:
        graph.keyframe(picks[0])
        waiting = graph.position(_near_home(state, route.arms[0], middle), False)
        picks[0] = Use("hold", route.arms[0], job.base, waiting, grasps[0])
    if picks:
        graph.keyframe(*picks)
    slack = slack_of(job.join.tolerance)
    forms = [
        TaskSpaceRegion(from_xyz_rpy(at.xyz), from_xyz_rpy(rpy=at.rpy).T, slack, slack)
        for at in (job.join.at, *job.join.or_at)
    ]
    base = graph.position(middle, False, MATED)
    poses = base, graph.joined(base, forms)
    graph.keyframe(*(Use("hold", route.arms[k], things[k], poses[k], grasps[k]) for k in (0, 1)))
    return graph


def _near_home(state: State, arm: int, middle: Placement) -> Placement:
    """The regions of `middle`, moved to where an arm's hand is at home."""
    anchor = from_xyz_rpy(state.world.arms["home"][arm, :3, 3])
    return middle._replace(regions=[r._replace(anchor=anchor) for r in middle.regions], near=anchor)
