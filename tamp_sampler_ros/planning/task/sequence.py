"""Search for an order of actions, with the clearing that they need, whose keyframes all exist.

The search is greedy, and learns from geometry. An object that is blamed for a failure is set
aside. If an earlier action put it there, the two actions swap places instead. If something would
tip over, it starts again with an order in which nothing does.
"""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple, NoReturn

from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.actions.place import SetAside
from tamp_sampler_ros.planning.actions.routes import arms_in_reach
from tamp_sampler_ros.planning.constraints.holding import overload
from tamp_sampler_ros.planning.failure import (
    Budget,
    Infeasible,
    PlanningFailure,
    Unstable,
    failure,
    infeasible,
)
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.state import NOTHING, Event, State
from tamp_sampler_ros.planning.task.keyframes import KeyframeSearch
from tamp_sampler_ros.planning.task.optional import TRIES, Optionals
from tamp_sampler_ros.planning.task.order import buried, next_action, taken_places
from tamp_sampler_ros.planning.task.stable_order import stable_order
from tamp_sampler_ros.planning.task.statics import check_taking

PATIENCE = 5  # setbacks of an action before it may undo another
DEEPEST = 12  # objects that wait to be cleared, each for the one before


class _Mark(NamedTuple):
    """The search as it stood before `action`."""

    action: Action
    state: State
    pending: list[Action]
    events: int
    last_arm: int


class _Reordered(Exception):
    """The search has gone back, to try another order."""


def _must_follow(action: Action, earlier: Action) -> bool:
    return any(other is earlier or _must_follow(other, earlier) for other in action.after)


class Sequence:
    """`events` are the keyframes found so far, and `obstacle` is the latest failure.

    An `optional` action is left if it keeps failing. One `of_sets` that is in another's way is done
    at once, and not set aside.
    """

    def __init__(
        self,
        state: State,
        actions: list[Action],
        sampler: Sampler,
        budget: Budget,
        optional: Collection[Action] = (),
        of_sets: Collection[Action] = (),
    ) -> None:
        self.state, self.actions, self.sampler, self.budget = state, actions, sampler, budget
        self.optional, self._of_sets = Optionals(optional, budget), of_sets
        self.pending = [action for action in actions if not action.satisfied(state)]
        if len(self.pending) < len(actions):
            unsettled = buried(state, {action.thing for action in self.pending})
            self.pending = [
                each for each in actions if each.thing in unsettled or each in self.pending
            ]
        for action in self.pending:  # refuse before any work
            try:
                for thing in action.things:
                    arms_in_reach(state, action.label, thing)
            except Infeasible as error:
                if action not in optional:
                    raise
                self.optional.leave(action, error)
        self._drop_left()
        for arm, held in state.held.items():
            if heavy := overload(state, held, arm):
                cause = f"{state.things[held].id} {heavy.why}"
                raise infeasible(state, "start", held, cause, heavy.limit)
            if load := state.load_of(held):
                loose, carrier = state.things[load[0]].id, state.things[held].id
                cause = f"{loose} lies loose on {carrier}, which is held"
                raise Infeasible(cause, failure(state, "start", state.holder(held), held))
        self.events: list[Event] = []
        self.obstacle: PlanningFailure | None = None
        self._last_arm = NOTHING
        self._marks: list[_Mark] = []
        self._setbacks: Counter[Action] = Counter()
        self._suspects: dict[Action, tuple[int, ...]] = {}
        self._toppling: set[int] = set()
        self._stable_order: tuple[Action, ...] = ()

    def complete(self) -> None:
        """Add keyframes until no action is left."""
        while self.pending:
            action = self._next()
            self._marks.append(
                _Mark(action, self.state, self.pending.copy(), len(self.events), self._last_arm)
            )
            try:
                if action in self.optional.actions:
                    self._do_in_time(action)
                else:
                    self._do(action, ())
            except _Reordered:
                continue
            except PlanningFailure as error:
                if isinstance(error, Infeasible) and (
                    not self.events or self._setbacks[action] > 1
                ):
                    if action not in self.optional.actions:
                        raise
                    self.optional.leave(action, error)
                self.set_back(len(self.events), error)

    def _next(self) -> Action:
        """An optional action that has failed waits for the others, which may clear its way."""
        pending = self.pending
        if failed := {a for a in self.optional.actions if self._setbacks[a] and a in pending}:
            others = [a for a in pending if a not in failed and failed.isdisjoint(a.after)]
            if ready := next_action(self.state, others, self._last_arm):
                return ready
        return next_action(self.state, pending, self._last_arm) or self._lowest()

    def _do_in_time(self, action: Action) -> None:
        with self.optional.in_time(action):
            self._do(action, ())
        if action in self.optional.left:
            self._rewind(len(self._marks) - 1)

    def _drop_left(self) -> None:
        if left := self.optional.left:
            self.actions = [each for each in self.actions if each not in left]
            self.pending = [each for each in self.pending if each not in left]

    def _lowest(self) -> Action:
        """For when no action is ready: one that waits for no other, but only for clearing."""
        things = {action.thing for action in self.pending}
        free = [
            action
            for action in self.pending
            if not any(each in self.pending for each in action.after)
        ]
        return min(free, key=lambda each: (each.base in things, not each.ground(self.state)))

    def set_back(self, event: int, error: PlanningFailure) -> None:
        """Forget the action of keyframe `event`; after repeated failures, earlier ones too."""
        self.obstacle = error
        if not self._marks:
            return
        number = max(n for n, mark in enumerate(self._marks) if mark.events <= event)
        action = self._marks[number].action
        self._setbacks[action] += 1
        setbacks = self._setbacks[action]
        if action in self.optional.actions and setbacks >= TRIES * (2 if number else 1):
            self.optional.leave(action, error)
        if action in self.optional.left:
            return self._rewind(number)
        if setbacks % 4 == 0:
            self._suspects[action] = error.blockers[:1]
        self._rewind(max(number - setbacks // 2 * (setbacks % 2 == 0), 0))

    def _rewind(self, number: int) -> None:
        _, self.state, self.pending, events, self._last_arm = self._marks[number]
        del self._marks[number:], self.events[events:]
        self._drop_left()

    def _do(self, action: Action, waiting: tuple[int, ...]) -> None:
        """Do an action, clearing what is in its way. `waiting` objects are not to be cleared."""
        self.budget.check()
        waiting = (*waiting, *action.things)
        self._free_ground(action, waiting)
        if action.needless(self.state):
            self.pending = [other for other in self.pending if other is not action]
            return None
        for thing in action.things:
            while load := self.state.load_of(thing):
                self._clear(load[0], action, waiting, f"rests on {self.state.things[thing].id}")
        for thing in self._suspects.get(action, ()):
            if self._may_clear(thing, action, waiting):
                self._make_way(thing, action, waiting)
        if (first := action.preparation(self.state)) is not None:
            self._do(first, waiting)
        while True:
            if action.final and len(self.pending) > 1:  # clearing has undone a goal
                return self._free_parts(action)
            try:
                check_taking(self.state, action.label, action.things)
                return self._add(action, self._search(action).run())
            except Infeasible:
                raise
            except Unstable as error:
                self._steady(error)
            except PlanningFailure as error:
                self.obstacle = error
                clearable = (t for t in error.blockers if self._may_clear(t, action, waiting))
                if (blocker := next(clearable, None)) is None:
                    raise
                self._swap_with_cause(action, blocker)
                self._clear_before_cause(action, blocker)
                placed = any(mark.action.thing == blocker for mark in self._marks[:-1])
                if placed and self._setbacks[self._marks[-1].action] < PATIENCE:
                    raise  # rather put it down elsewhere in the first place
                self._make_way(blocker, action, waiting)
                waiting = (*waiting, blocker)

    def _steady(self, error: Unstable) -> NoReturn:
        """Start again in an order that topples nothing, unless that has been of no use before."""
        if error.thing in self._toppling:
            raise error
        self.obstacle, start, order = error, self._marks[0], None
        if not any(each.taught for each in self.actions):
            needed = self._toppling | {error.thing}
            order = stable_order(start.state, self.actions, needed, self._may_move, self.budget)
        if order is None:
            raise Infeasible(error.cause, error.failure)
        self._toppling.add(error.thing)
        self._rewind(0)
        replaced = {*self._stable_order, *order}
        for each in replaced:
            each.after = [other for other in each.after if other not in replaced]
        for earlier, later in pairwise(order):
            later.after.append(earlier)
        for each in self.actions:
            each.after += order if each.final else ()
        stale = replaced - {*self.actions}
        kept = [each for each in self.pending if each not in stale and each not in order]
        self.pending, self._stable_order = [*order, *kept], order
        raise _Reordered

    def _free_parts(self, action: Action) -> None:
        """Take a join's parts out from among the objects that have to go back around them."""
        for thing in action.things:
            self._do(SetAside(action.label, thing), ())

    def _search(self, action: Action) -> KeyframeSearch:
        others = [other for other in self.pending if other is not action]
        shared = action.base != NOTHING and any(other.base == action.base for other in others)
        shared |= action in self._of_sets  # of which more may turn up
        taken = taken_places(
            self.state, [*others, action] if isinstance(action, SetAside) else others
        )
        setbacks = self._setbacks[self._marks[-1].action]
        context = Context(self.state, self.budget, self._last_arm, shared, taken, setbacks)
        return KeyframeSearch(action, context, self.sampler)

    def _free_ground(self, action: Action, waiting: tuple[int, ...]) -> None:
        """Set the action's base down, or aside if it lies on something that has yet to move."""
        if action.base not in self.state.movable:
            return
        moving = {other.thing for other in self.pending if other is not action}
        if self.state.holder(action.base) != NOTHING or action.base in buried(self.state, moving):
            self._clear(action.base, action, waiting, "lies on something that must move")

    def _actions_of(self, thing: int) -> list[Action]:
        return [each for each in self.actions if thing in each.things]

    def _may_move(self, thing: int) -> bool:
        """What keyframes have put in its last place stays there."""
        own = self._actions_of(thing)
        if own and own[0].taught:
            return any(action in self.pending for action in own)
        return bool(own) or (thing in self.state.movable and self.state.things[thing].clearable)

    def _may_clear(self, thing: int, action: Action, waiting: tuple[int, ...]) -> bool:
        taught = action.taught and self._actions_of(thing)
        needed = thing in waiting or thing in action.ground(self.state)
        reached = any(each not in self.pending for each in self._actions_of(thing))
        undoes = reached and self._marks[-1].action in self.optional.actions
        return self._may_move(thing) and not (taught or needed or undoes)

    def _swap_with_cause(self, action: Action, blocker: int) -> None:
        """If an earlier action put `blocker` there, go back and do this action before it."""
        carries_it = action.ground(self.state) & buried(self.state, {blocker})
        if action not in self.pending or action.final or carries_it:
            return
        for number, cause in enumerate(mark.action for mark in self._marks[:-1]):
            if (
                cause.thing == blocker
                and not _must_follow(action, cause)
                and action not in cause.after
            ):
                cause.after.append(action)
                self._rewind(number)
                raise _Reordered

    def _clear_before_cause(self, action: Action, blocker: int) -> None:
        """If an earlier action has hemmed a bystander in, go back and clear that before it."""
        if not isinstance(action, SetAside) or self._actions_of(action.thing):
            return
        for number, cause in enumerate(mark.action for mark in self._marks[:-1]):
            suspects = self._suspects.get(cause, ())
            if cause.thing == blocker and action.thing not in suspects:
                self._suspects[cause] = (*suspects, action.thing)
                self._rewind(number)
                raise _Reordered

    def _clear(self, thing: int, action: Action, waiting: tuple[int, ...], why: str) -> None:
        """Set an object aside. A goal that it had reached must then be reached again."""
        item, own = self.state.things[thing], self._actions_of(thing)
        if not self._may_move(thing):
            cause = f"{item.id} {why}, and the planner is not allowed to move it"
            if thing not in self.state.movable:
                cause = f"{item.id} cannot be moved unless a goal names it, and it {why}"
            raise Infeasible(cause, failure(self.state, action.label, thing=thing))
        if len(waiting) > DEEPEST + len(self.state.things):
            raise PlanningFailure(
                f"{item.id} {why}", failure(self.state, action.label, thing=thing)
            )
        for fellow in own if not self._setbacks[self._marks[-1].action] else ():
            ready = fellow in self._of_sets and fellow in self.pending and not fellow.after
            if ready and fellow.base == action.base:
                return self._do(fellow, waiting)
        self._do(SetAside(f"{action.label}: set {item.id} aside", thing), waiting)
        self.pending += [each for each in own if each not in self.pending and not each.taught]

    def _make_way(self, thing: int, action: Action, waiting: tuple[int, ...]) -> None:
        """Clear an object that is only suspected. If no arm can, the action may yet succeed."""
        try:
            self._clear(thing, action, waiting, "is in the way")
        except Infeasible as impossible:
            cause = f"{self.state.things[thing].id} is in the way"
            raise self.obstacle or PlanningFailure(cause, impossible.failure) from None

    def _add(self, action: Action, events: list[Event]) -> None:
        self.events += events
        last = self.pending == [action]
        self.pending = [other for other in self.pending if other is not action]
        if not last:
            self.state, self._last_arm = (
                action.apply(self.state, events),
                events[-1].contacts[0].arm,
            )
