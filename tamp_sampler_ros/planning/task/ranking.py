"""Which of several objects is the safest to take first."""

from collections.abc import Collection
from math import inf

from tamp_sampler_ros.planning.actions.routes import arms_in_reach
from tamp_sampler_ros.planning.constraints.builder import Builder, Use
from tamp_sampler_ros.planning.constraints.grasps import up_of
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS
from tamp_sampler_ros.planning.failure import PlanningFailure
from tamp_sampler_ros.planning.samplers.analytic import reset
from tamp_sampler_ros.planning.samplers.poses import drop_blocked_grasps
from tamp_sampler_ros.planning.state import State

# Each is on the scale of a grasp's own cost.
CRAMPED = 1.0  # the hand is free only at a lesser grasp, or with the fingers barely open
HEMMED_IN = 5.0  # it is free at no grasp, so that something else must go first
LOADED = 10.0  # for each object that lies on it
PER_METRE_DOWN = 10.0  # from the top of the highest, since what is lower may be wedged
BY_FACES = 0.5  # for a solid, whose grasps are whole faces and are not checked one by one


def _grasp_cost(state: State, thing: int, arm: int) -> float:
    """Of the best grasp at which the hand is free."""
    for cramped, relaxed in enumerate(RELAXATIONS[:2]):
        builder = Builder(state, "", relaxed)
        grasp = builder.grasp(thing, arm, [up_of(state.poses[thing])])
        if not builder.graspable:
            continue
        if not builder.ranked:
            return BY_FACES
        builder.keyframe(Use("grasp", arm, thing, builder.lying(thing), grasp))
        graph = builder.build()
        reset(graph, 0)
        if drop_blocked_grasps(builder.state.world, graph):
            free = graph.regions["cost"][: graph.variables["end"][grasp]]
            return float(free.min()) + CRAMPED * cramped
    return HEMMED_IN


def pick_risks(state: State, names: Collection[str]) -> dict[str, float]:
    """For each of these objects a cost, which is infinite if no arm can take it."""
    numbers = {name: state.index[name] for name in names}
    tops = {n: state.shapes[n].top(state.poses[n]) for n in numbers.values()}
    highest, risks = max(tops.values(), default=0.0), {}
    for name, thing in numbers.items():
        try:
            arms = arms_in_reach(state, "", thing)
            risk = _grasp_cost(state, thing, min(arms, key=arms.__getitem__))
        except PlanningFailure:
            risks[name] = inf
            continue
        risk += LOADED * len(state.load_of(thing))
        risks[name] = risk + PER_METRE_DOWN * (highest - tops[thing])
    return risks
