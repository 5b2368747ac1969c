"""Goals become actions. Goals that contradict each other are refused."""

from collections.abc import Sequence
from itertools import combinations
from math import dist, pi

from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.goals import Goal, Join, Place, Tolerance, id_of
from tamp_sampler_ros.planning.actions.base import Action
from tamp_sampler_ros.planning.actions.join import JoinParts
from tamp_sampler_ros.planning.actions.place import PlaceAt, PlaceOn
from tamp_sampler_ros.planning.constraints.placements import Aim
from tamp_sampler_ros.planning.failure import Infeasible, infeasible
from tamp_sampler_ros.planning.state import NOTHING, State

EXACT = Tolerance()
ANY_YAW = Tolerance(rpy=(0.0, 0.0, pi))


def _place(state: State, goal: Place, field: str) -> Action:
    thing, base = state.index[id_of(goal.place)], state.index.get(goal.base or "", NOTHING)
    if goal.base and not state.things[base].solid:
        surface = state.support_surface(base)
        if goal.onto and surface is None:
            raise InputError(f"{field}.onto: {goal.onto!r} has no flat top to put things on")
        hollow = bool(surface and surface.walled)
    else:
        hollow = bool(state.shapes[base].wall)
    if goal.into and not hollow:
        raise InputError(f"{field}.into: {goal.into!r} is no container")
    where = (
        f"onto {goal.onto}" if goal.onto else f"into {goal.into}" if goal.into else "at its goal"
    )
    label, inside = f"place {goal.place} {where}", bool(goal.into)
    if goal.at is None:
        return PlaceOn(label, thing, base=base, inside=inside)
    pose, shape = state.centre_pose(thing, goal.at.pose), state.shapes[thing]
    spins = shape.round and shape.stable_poses(pose)[0].round
    return PlaceAt(
        label, thing, base=base, inside=inside, target=Aim(pose, ANY_YAW if spins else EXACT)
    )


def _check_consistent(state: State, actions: list[Action]) -> None:
    def refuse(action: Action, cause: str) -> Infeasible:
        return infeasible(state, action.label, action.thing, cause)

    action_of: dict[int, Action] = {}
    for action in actions:
        for thing in action.things:
            if (other := action_of.setdefault(thing, action)) is not action:
                raise refuse(action, f"it conflicts with the goal '{other.label}'")
    balls = [  # the largest inside each solid object, at its goal
        (action, action.spot(state).tolist(), min(shape.extent) / 2)
        for action in actions
        if isinstance(action, PlaceAt)
        and (shape := state.shapes[action.thing]).primitive is not None
    ]
    for (other, centre, radius), (action, own_centre, own_radius) in combinations(balls, 2):
        if dist(centre, own_centre) < radius + own_radius - 2 * TOUCH:
            raise refuse(action, f"it overlaps {state.things[other.thing].id} at its own goal")
    finals = [action for action in actions if action.final]
    if sum(len(action.things) for action in finals) > len(state.robot.hands):
        raise refuse(
            finals[-1], "each join ends with two arms holding its parts; there are too few"
        )
    for action in actions:
        chain = [action.thing, action.base]
        while chain[-1] in action_of and chain[-1] not in chain[:-1]:
            if action_of[chain[-1]].final:
                raise refuse(action, f"{state.things[chain[-1]].id} must end in a hand")
            chain.append(action_of[chain[-1]].base)
        if chain[-1] == action.thing or len(set(action.things)) < len(action.things):
            names = " on ".join(state.things[thing].id for thing in chain if thing != NOTHING)
            raise refuse(action, f"the goals form a cycle: {names}")


def from_goals(state: State, goals: Sequence[Goal], numbers: Sequence[int]) -> list[Action]:
    """One for each goal about objects, in their order. `numbers` are theirs in the request."""
    actions = []
    for number, goal in zip(numbers, goals, strict=True):
        if isinstance(goal, Place):
            actions.append(_place(state, goal, f"goals[{number}]"))
        elif isinstance(goal, Join):
            part, to = state.index[id_of(goal.join)], state.index[id_of(goal.to)]
            actions.append(JoinParts(f"join {goal.join} to {goal.to}", part, to=to, goal=goal))
    _check_consistent(state, actions)
    for action in actions:
        if action.final:
            action.after = [other for other in actions if other is not action]
    return actions
