"""The ways in which arms can do a job, cheapest first."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product
from math import hypot
from typing import NamedTuple

from tamp_sampler_ros.planning.actions.jobs import Job
from tamp_sampler_ros.planning.constraints.placements import Placement
from tamp_sampler_ros.planning.constraints.spots import stretch
from tamp_sampler_ros.planning.failure import Infeasible, PlanningFailure, failure
from tamp_sampler_ros.planning.state import NOTHING, State

COMFORT = 0.85  # beyond this share of its reach an arm has few ways to point its hand


class Route(NamedTuple):
    """The arms that hold the object in turn. It passes `by_air` or by way of a surface.

    For a join, the arm that holds the base and the arm that holds the part; `by_air` then
    says that they take them at the same time.
    """

    arms: tuple[int, ...]
    by_air: bool = False


def _fits(state: State, arm: int, thing: int) -> bool:
    least, most = state.robot.hands[arm].grips
    return any(least <= side <= most for side in state.things[thing].extent)


def _misfit(state: State, label: str, thing: int, arms: Iterable[int]) -> Infeasible:
    """For an object that none of these arms' grippers can take."""
    item = state.things[thing]
    least, most = max((state.robot.hands[arm].grips for arm in arms), key=max)
    cause = (
        f"{item.id} is too {'wide' if max(item.extent) > most else 'thin'} for the "
        f"gripper: its narrowest side is {1000 * min(item.extent):.0f} mm, and the gripper "
        f"takes {1000 * max(least, 0):.0f} to {1000 * most:.0f} mm"
    )
    return Infeasible(cause, failure(state, label, thing=thing, limit="gripper opening"))


def takers(state: State, label: str, thing: int) -> dict[int, float]:
    """The arms that can take an object where it is, with the share of their reach that it needs."""
    item, arms = state.things[thing], range(len(state.robot.hands))
    if (holder := state.holder(thing)) != NOTHING:
        return {holder: 0.0}
    if not item.movable:
        raise Infeasible(f"{item.id} cannot be moved", failure(state, label, thing=thing))
    if not (fitting := [arm for arm in arms if _fits(state, arm, thing)]):
        raise _misfit(state, label, thing, arms)
    point, radius = state.poses[thing][:3, 3].tolist(), hypot(*item.extent) / 2
    return _within_reach(state, label, thing, item.id, dict.fromkeys(fitting, (point, radius)))


def _within_reach(
    state: State, label: str, thing: int, what: str, goals: dict[int, tuple[list[float], float]]
) -> dict[int, float]:
    needs = {arm: stretch(state, arm, *goal) for arm, goal in goals.items()}
    if min(needs.values()) > 1:
        arm = min(needs, key=needs.__getitem__)
        lack = (needs[arm] - 1) * state.robot.shoulders[arm][2]
        cause = f"{what} is out of reach, by {lack:.2f} m for the {state.arm_name(arm)} arm"
        raise Infeasible(cause, failure(state, label, arm, thing, limit="reach"))
    return {arm: stretch(state, arm, goals[arm][0]) for arm in goals if needs[arm] <= 1}


def reachers(state: State, job: Job, placement: Placement) -> dict[int, float]:
    """As `takers`, for the arms that can end a job at `placement`."""
    region, arms = placement.regions[0], [*range(len(state.robot.hands))]
    slack = hypot(*region.slack[:3])
    if job.only_arm:
        arms = [job.arm]
    if job.thing != NOTHING:
        slack += hypot(*state.things[job.thing].extent) / 2
        arms = [a for a in arms if _fits(state, a, job.thing) or state.held.get(a) == job.thing]
        if not arms:
            raise _misfit(state, job.label, job.thing, [job.arm])
    goal = region.anchor[:3, 3].tolist(), slack
    needs = _within_reach(state, job.label, job.thing, "the goal", dict.fromkeys(arms, goal))
    return {arm: need - max(slack - 0.2, 0.0) for arm, need in needs.items()}


def _strain(need: float) -> float:
    return need + 12 * max(need - COMFORT, 0.0)


def _candidates(
    first: int, last: int, arms: set[int], effort: int
) -> Iterator[tuple[float, Route]]:
    if first == last:
        yield 0.0, Route((first,))
    else:
        yield 2.0, Route((first, last), by_air=True)
    yield 4.0, Route((first, last))
    for other in arms - {first, last} if first == last else ():
        yield 6.0, Route((first, other, last), by_air=True)
    if effort:
        yield 7.0, Route((first, first, last))


def _busy(state: State, job: Job, arms: set[int]) -> PlanningFailure:
    arm = min(arms)
    cause = f"the {state.arm_name(arm)} arm holds {state.things[state.held[arm]].id}"
    return PlanningFailure(cause, failure(state, job.label, arm, job.thing), (state.held[arm],))


def carry_routes(
    state: State, job: Job, ends: dict[int, float] | None, tired: int, effort: int
) -> list[Route]:
    """`ends` are the arms that may end the job, or None for any. The `tired` arm has just worked,
    so that the other one could start meanwhile."""
    every = set(range(len(state.robot.hands)))
    busy = {arm for arm, thing in state.held.items() if thing != job.thing}
    ends = ends or dict.fromkeys([job.arm] if job.only_arm else every, 0.0)
    starts = ends if job.thing == NOTHING else takers(state, job.label, job.thing)
    helpers = {arm for arm in every - busy if job.thing != NOTHING and _fits(state, arm, job.thing)}
    ranked = []
    for first, last in product(starts.keys() - busy, ends.keys() - busy):
        bias = 0.3 * (first == tired) - 0.6 * (first == job.arm)
        for cost, route in _candidates(first, last, helpers, effort):
            simple = route.arms == (first,)
            if simple or (last in helpers and (job.puts_down or first != last)):
                ranked.append((cost + bias + _strain(starts[first]) + _strain(ends[last]), route))
    if not ranked:
        raise _busy(state, job, busy) if busy else _misfit(state, job.label, job.thing, ends)
    return [route for _, route in sorted(ranked)]


def join_routes(state: State, job: Job) -> list[Route]:
    """None, if one arm alone reaches both parts."""
    if busy := {arm for arm, thing in state.held.items() if thing not in (job.thing, job.base)}:
        raise _busy(state, job, busy)
    bases, parts = takers(state, job.label, job.base), takers(state, job.label, job.thing)
    ranked = [
        (_strain(bases[a]) + _strain(parts[b]) + 2.0 * (not together), Route((a, b), together))
        for a, b in permutations(range(2))
        for together in ((True,) if state.held else (True, False))
        if a in bases and b in parts
    ]
    return [route for _, route in sorted(ranked)]
