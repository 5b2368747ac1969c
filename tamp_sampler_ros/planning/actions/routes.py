"""Which arms can take part in an action, and the order in which to try them."""

from collections.abc import Iterable
from math import hypot, inf
from typing import NamedTuple

from tamp_sampler_ros.planning.constraints.grasps import refusal
from tamp_sampler_ros.planning.constraints.placements import Placement
from tamp_sampler_ros.planning.constraints.spots import stretch
from tamp_sampler_ros.planning.failure import Infeasible, PlanningFailure, failure, infeasible
from tamp_sampler_ros.planning.state import NOTHING, Refusal, State

COMFORT = 0.85  # beyond this share of its reach an arm has few ways to point its hand


class Route(NamedTuple):
    """The arms that hold an object in turn. It passes `by_air` or by way of a surface."""

    arms: tuple[int, ...]
    by_air: bool = False


def can_hold(state: State, arm: int, thing: int) -> bool:
    return state.holder(thing) == arm or refusal(state, thing, arm) is None


def misfit(state: State, label: str, thing: int, arms: Iterable[int]) -> Infeasible:
    """For an object that none of these arms' end effectors can take."""
    payloads = [arm.payload or inf for arm in state.robot.cell.file.arms.values()]
    strongest_first = sorted(arms, key=lambda arm: -payloads[arm])
    whys = filter(None, (refusal(state, thing, arm) for arm in strongest_first))
    why, limit = next(whys, Refusal("cannot be passed from hand to hand"))
    return infeasible(state, label, thing, f"{state.things[thing].id} {why}", limit)


def busy(state: State, label: str, thing: int, arms: set[int]) -> PlanningFailure:
    """For when these arms hold other objects."""
    held = state.held[arm := min(arms)]
    cause = f"the {state.arm_name(arm)} arm holds {state.things[held].id}"
    return PlanningFailure(cause, failure(state, label, arm, thing), (held,))


def _within_reach(
    state: State,
    label: str,
    thing: int,
    what: str,
    arms: list[int],
    point: list[float],
    slack: float,
) -> dict[int, float]:
    shares = {arm: stretch(state, arm, point) for arm in arms}
    needs = {arm: share - slack / state.robot.shoulders[arm][2] for arm, share in shares.items()}
    if min(needs.values()) > 1:
        arm = min(needs, key=needs.__getitem__)
        lack = (needs[arm] - 1) * state.robot.shoulders[arm][2]
        cause = f"{what} is out of reach, by {lack:.2f} m for the {state.arm_name(arm)} arm"
        raise Infeasible(cause, failure(state, label, arm, thing, limit="reach"))
    return {arm: share for arm, share in shares.items() if needs[arm] <= 1}


def arms_in_reach(state: State, label: str, thing: int) -> dict[int, float]:
    """The arms that can take an object where it is, with the share of their reach that it needs."""
    name, arms = state.things[thing].id, range(len(state.robot.hands))
    if (holder := state.holder(thing)) != NOTHING:
        return {holder: 0.0}
    if thing not in state.movable:
        item, why = state.things[thing], "it is fixed"
        if item.attributes.get("partly_out_of_view"):
            why = "it is partly out of view, and so of unknown size"
        elif item.hidden_by:
            why = "it stands for space that is not seen"
        raise infeasible(state, label, thing, f"{name} cannot be moved, since {why}")
    if not (fitting := [arm for arm in arms if can_hold(state, arm, thing)]):
        raise misfit(state, label, thing, arms)
    point, radius = state.poses[thing][:3, 3].tolist(), hypot(*state.shapes[thing].extent) / 2
    return _within_reach(state, label, thing, name, fitting, point, radius)


def arms_at_goal(
    state: State, label: str, thing: int, arms: list[int], placement: Placement
) -> dict[int, float]:
    """As `arms_in_reach`, for those of `arms` that can bring an object to `placement`."""
    region, fitting = placement.regions[0], arms
    slack = hypot(*region.bounds[:3])
    if thing != NOTHING:
        slack += hypot(*state.shapes[thing].extent) / 2
        if not (fitting := [arm for arm in arms if can_hold(state, arm, thing)]):
            raise misfit(state, label, thing, arms)
    point = region.origin[:3, 3].tolist()
    needs = _within_reach(state, label, thing, "the goal", fitting, point, slack)
    return {arm: need - max(slack - 0.2, 0.0) for arm, need in needs.items()}


def strain(need: float) -> float:
    """The cost of using this share of an arm's reach."""
    return need + 12 * max(need - COMFORT, 0.0)


def in_turn(routes: list[tuple[float, Route]], setbacks: int) -> list[Route]:
    """By cost, but after every third setback another one comes first."""
    ranked = [route for _, route in sorted(routes)]
    shift = setbacks // 3 % len(ranked) if setbacks % 3 == 2 and ranked else 0
    return ranked[shift:] + ranked[:shift]
