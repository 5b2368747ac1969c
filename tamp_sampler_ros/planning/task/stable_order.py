"""An order of actions in which nothing tips over, by best-first search on the objects alone.

Each object goes from where it starts to its goal, at once or after it was set aside. The order
that sets the fewest aside is taken.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import dist, hypot
from typing import NamedTuple

from tamp_sampler_ros.model.pose import from_xyz_rpy, invert
from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.actions.place import PlaceAt, PlaceOn, SetAside
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS
from tamp_sampler_ros.planning.failure import Budget, PlanningFailure
from tamp_sampler_ros.planning.state import State

AWAY = 1e3  # metres, between the places of objects that are set aside


class _Stand(NamedTuple):
    """Where things stand after the actions in `order`."""

    state: State
    taken: frozenset[int]
    placed: frozenset[int]
    order: tuple[Action, ...]


def _concerned(state: State, goals: dict[int, PlaceOn], seeds: set[int]) -> set[int]:
    """The loose objects that are near `seeds`, or near those, at the start or at their goals."""

    def places(thing: int) -> Iterator[list[float]]:
        yield state.poses[thing][:2, 3].tolist()
        if thing in goals and (spot := goals[thing].spot(state)) is not None:
            yield spot[:2].tolist()

    def meet(a: int, b: int) -> bool:
        reach = (hypot(*state.shapes[a].extent) + hypot(*state.shapes[b].extent)) / 2
        stacked = any(one in goals and goals[one].base == other for one, other in ((a, b), (b, a)))
        return stacked or any(dist(p, q) < reach for p in places(a) for q in places(b))

    poses = state.resting()
    loose = state.stability.loose
    loose = {
        n for n in loose if n in goals or poses[n] is None or state.stability.patches(poses, n)
    }
    fresh = list(found := set(seeds))
    while fresh:
        thing = fresh.pop()
        more = {other for other in loose - found if meet(thing, other)}
        found |= more
        fresh += more
    return found


def _without(state: State, thing: int) -> State | None:
    """With an object taken away, unless something lies on it or would fall."""
    if state.load_of(thing):
        return None
    if state.stability.toppled_by_taking(state.resting(), thing) is not None:
        return None
    state = state.copy()
    state.put(thing, from_xyz_rpy((AWAY * (1 + thing), 0.0, 0.0)) @ state.poses[thing])
    return state


def _with(state: State, goal: PlaceOn, others: list[Action], budget: Budget) -> State | None:
    """With an object at its goal, unless that is taken or nothing would carry it there."""
    if isinstance(goal, PlaceAt) and goal.spot_is_taken(state, others):
        return None
    try:
        placement = goal.goal(Context(state, budget), RELAXATIONS[0])
    except PlanningFailure:
        return None
    region, thing = placement.regions[0], goal.thing
    shift = (invert(region.origin) @ placement.near)[:2, 3]
    x, y = shift.clip(tuple(-bound for bound in region.bounds[:2]), region.bounds[:2])
    state = state.copy()
    pose = region.origin @ from_xyz_rpy((x, y, 0.0)) @ invert(region.offset)
    state.put(thing, state.settled(thing, pose))
    return state if state.stability.toppled_by_putting(state.resting(), thing) is None else None


def stable_order(
    state: State,
    actions: list[Action],
    needed: set[int],
    may_move: Callable[[int], bool],
    budget: Budget,
) -> tuple[Action, ...] | None:
    """Those of `actions` that bear on the objects in `needed`, which must all be taken, and among
    them others that set objects aside. None if there is no such order."""
    goals = {action.thing: action for action in actions if isinstance(action, PlaceOn)}
    things = _concerned(state, goals, needed)
    goals = {thing: goal for thing, goal in goals.items() if thing in things}
    needed = needed | {thing for thing, goal in goals.items() if not goal.satisfied(state)}
    needed |= {thing for action in actions if action.final for thing in action.things} & things
    movable = [thing for thing in sorted(things) if may_move(thing)]
    others: list[Action] = [*goals.values()]

    def moves(stand: _Stand) -> Iterator[tuple[int, _Stand]]:
        for thing in (thing for thing in movable if thing not in stand.placed):
            new, taken = thing not in stand.taken, stand.taken | {thing}
            if (lifted := _without(stand.state, thing) if new else stand.state) is None:
                continue
            if thing in goals and (put := _with(lifted, goals[thing], others, budget)):
                yield 0, _Stand(put, taken, stand.placed | {thing}, (*stand.order, goals[thing]))
            if new:
                aside = SetAside(f"set {state.things[thing].id} aside", thing)
                yield 1, _Stand(lifted, taken, stand.placed, (*stand.order, aside))

    numbers, seen = count(), set[tuple[frozenset[int], frozenset[int]]]()
    queue = [(0, 0, next(numbers), _Stand(state, frozenset(), frozenset(), ()))]
    while queue:
        budget.check()
        cost, _, _, stand = heappop(queue)
        if needed <= stand.taken and stand.taken & goals.keys() <= stand.placed:
            return stand.order
        if stand[1:3] not in seen:
            seen.add(stand[1:3])
            for more, after in moves(stand):
                heappush(queue, (cost + more, -len(after.order), next(numbers), after))
    return None
