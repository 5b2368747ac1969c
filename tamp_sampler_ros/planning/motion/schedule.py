"""Join keyframes by motion, letting both arms work at once where their keyframes are independent.

A *stage* is one move and the grasps and releases at its end, for one keyframe or one of each arm.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.plan import Grip, Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.failure import Budget, PlanningFailure
from tamp_sampler_ros.planning.motion.grips import force_at_rest, grip
from tamp_sampler_ros.planning.motion.moves import EFFORTS, Effort, Mover, shape_fingers
from tamp_sampler_ros.planning.state import Contact, Event, State

LOOKAHEAD = 4  # keyframes among which an idle arm looks for work


class Stage(NamedTuple):
    """`state` and `contacts` are those at its end, when the keyframes in `done` are behind.

    `forces` has, by arm, the newtons that its grip needs in the stage's moves.
    """

    steps: list[Move | Grip]
    state: State
    contacts: tuple[Contact, ...]
    done: frozenset[int]
    forces: dict[int, float]


class Blocked(Exception):
    """No motion was found to keyframe number `event`."""

    def __init__(self, event: int, error: PlanningFailure) -> None:
        self.event, self.error = event, error


def _resting_loads(state: State) -> tuple[Contact, ...]:
    """An object that starts in a hand and on a surface counts as just taken, and is lifted."""
    return tuple(
        Contact("grasp", arm, held, state.poses[held], 0.0, 0.0, rests=True)
        for arm, held in state.held.items()
        if state.supports(held, state.world.clearance)
    )


def _may_need_others(events: list[Event]) -> bool:
    """Whether keyframes may count on objects that they do not handle to stay where they are.

    A pose in the air may be meant relative to one, and what is put down and taken again may lie
    on one meanwhile.
    """
    released = set()
    for contact in (contact for event in events for contact in event.contacts):
        if contact.action == "hold" or contact.thing in released:
            return True
        if contact.action == "release":
            released.add(contact.thing)
    return False


def _share_a_stack(state: State, contact: Contact, events: list[Event]) -> bool:
    """Whether an object and one of those in `events` lie on the same loose ones, so that the order
    in which they are taken and put down may matter to its balance."""

    def under(each: Contact) -> list[int]:
        poses = state.resting({each.thing: each.pose})
        return state.stability.carriers(poses, each.thing) if each.rests else []

    if not (carriers := under(contact)):
        return False
    stack = state.stability.stack(state.resting(), carriers)
    return any(stack.intersection(under(other)) for event in events for other in event.contacts)


class Schedule:
    def __init__(self, state: State, budget: Budget) -> None:
        self.budget = budget
        self.stages = [Stage([], state, _resting_loads(state), frozenset(), {})]
        self._alone_until = -1 if not (state.world.dofs["arms"] == 3).any() else np.inf
        self._setbacks = 0
        self._events: list[Event] = []

    @property
    def steps(self) -> tuple[Move | Grip, ...]:
        """Each grasp has the greatest force that any move needs before its release."""
        steps, forces = list[Move | Grip](), dict[str, float]()
        for stage in reversed(self.stages):
            for step in reversed(stage.steps):
                if isinstance(step, Grip) and step.action == "grasp":
                    force = forces.pop(step.arm, None) or force_at_rest(stage.state, step.arm)
                    step = Grip.trusted(**vars(step) | {"force": force})
                steps.append(step)
            for arm, force in stage.forces.items():
                name = stage.state.arm_name(arm)
                forces[name] = max(forces.get(name, 0.0), force)
        return tuple(reversed(steps))

    def _forget_from(self, event: int) -> None:
        while any(number >= event for number in self.stages[-1].done):
            self.stages.pop()

    def _companion(self, events: list[Event], pending: list[int]) -> int | None:
        """The other arm's next keyframe, if it need not wait for those before it."""
        first, state = events[pending[0]], self.stages[-1].state
        if len(first.contacts) > 1:
            return None
        for skipped, number in enumerate(pending[1 : 1 + LOOKAHEAD], 1):
            event, before = events[number], [events[n] for n in pending[:skipped]]
            if all(contact.arm == first.contacts[0].arm for contact in event.contacts):
                continue
            contact = event.contacts[0]
            handled = {c.thing for other in before for c in other.contacts}
            if len(event.contacts) > 1 or contact.thing in handled or contact.action == "hold":
                return None
            if _may_need_others(before) or _share_a_stack(state, contact, before):
                return None
            if contact.action == "release":
                return number if skipped == 1 and event.base not in handled else None
            return None if state.load_of(contact.thing) else number
        return None

    def _stage(
        self, events: list[Event], numbers: tuple[int, ...], parked: bool, effort: Effort
    ) -> Stage:
        """The stage to some keyframes. An idle arm stays, or is `parked` as the solver had it."""
        last, chosen = self.stages[-1], [events[number] for number in numbers]
        robot, goal = last.state.robot, chosen[0].q.copy()
        driven = np.zeros(len(goal), bool) | (parked & (robot.world.dofs["arms"] > 0))
        for event in chosen:
            for contact in event.contacts:
                driven |= (flags := robot.moved_by[contact.arm])
                goal[flags] = event.q[flags]
        contacts = tuple(contact for event in chosen for contact in event.contacts)
        stage = self._move(chosen[0].label, contacts, goal, driven, effort)
        for contact in contacts:
            if contact.action != "hold":
                stage.steps.append(grip(stage.state, chosen[0].label, contact))
        return stage._replace(done=last.done | set(numbers))

    def _move(
        self, label: str, contacts: tuple[Contact, ...], goal: Array, driven: Flags, effort: Effort
    ) -> Stage:
        self.budget.check()
        last = self.stages[-1]
        state = last.state.copy()
        mover = Mover(state, label, last.contacts, contacts, goal, driven, effort, self.budget)
        moves, q = mover.run()
        state.go_to(q)
        return Stage([*moves], state, contacts, last.done, mover.forces)

    def _choices(
        self, events: list[Event], pending: list[int]
    ) -> Iterator[tuple[tuple[int, ...], bool, Effort]]:
        first, arms = pending[0], len(self.stages[0].state.robot.hands)
        if first > self._alone_until and (other := self._companion(events, pending)) is not None:
            yield (first, other), False, EFFORTS[0]
        for effort in (e for e in EFFORTS if self._setbacks % 4 == 3 or not e.patient):
            for parked in (False, True) if len(events[first].contacts) < arms else (False,):
                yield (first,), parked, effort

    def follow(self, events: list[Event]) -> None:
        """Add stages until all keyframes are done, keeping those whose keyframes have not changed
        since the last call. Raises Blocked."""
        same = (old is new for old, new in zip(self._events, events, strict=False))
        self._forget_from([*same, False].index(False))
        self._events = events.copy()
        while pending := [n for n in range(len(events)) if n not in self.stages[-1].done]:
            for choice in self._choices(events, pending):
                try:
                    self.stages.append(self._stage(events, *choice))
                    break
                except PlanningFailure as error:
                    last = error
            else:
                if (ahead := max(self.stages[-1].done, default=-1)) < pending[0]:
                    self._setbacks += 1
                    raise Blocked(pending[0], last)
                self._alone_until = ahead
                self._forget_from(pending[0])

    def finish(self, joints: dict[int, float]) -> None:
        """Retreat from the last release, and go on to some joint values. Raises PlanningFailure."""
        last = self.stages[-1]
        goal, driven = last.state.q.copy(), np.zeros(len(last.state.q), bool)
        goal[list(joints)], driven[list(joints)] = list(joints.values()), True
        fingers = last.state.world.arms["finger"]
        shaping = {arm: joints[dof] for arm, dof in enumerate(fingers.tolist()) if dof in joints}
        driven[fingers] = False
        if not (joints or any(contact.action == "release" for contact in last.contacts)):
            return
        label = "move to the given joint values" if joints else "retreat"
        for effort in EFFORTS:
            try:
                stage = self._move(label, (), goal, driven, effort)
                break
            except PlanningFailure:
                if effort is EFFORTS[-1]:
                    raise
        for arm in shaping.keys() - stage.state.held.keys():  # a hand that holds stays closed
            moves, stage.state.q = shape_fingers(
                stage.state, label, stage.state.q, arm, shaping[arm]
            )
            stage.steps.extend(moves)
        self.stages.append(stage)
