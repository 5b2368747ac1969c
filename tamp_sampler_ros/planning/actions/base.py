"""The `Action` interface: one thing that a plan does, such as putting an object on another."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, NamedTuple

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.relaxation import Relaxation
from tamp_sampler_ros.planning.constraints.spots import Disc
from tamp_sampler_ros.planning.failure import Budget
from tamp_sampler_ros.planning.state import NOTHING, Event, State


class Context(NamedTuple):
    """What the search knows when it asks an action for its graphs."""

    state: State
    budget: Budget
    last_arm: int = NOTHING
    """It has just worked, so that the other one could start meanwhile."""
    shared: bool = False
    """Other objects will go on the same base."""
    taken: Sequence[Disc] = ()
    """Where nothing may be left."""
    setbacks: int = 0
    """The action's earlier failures, after which it is tried differently."""


@dataclass(eq=False)
class Action(ABC):
    """`label` names it in messages, and `thing` is its object, if it has one.

    Its graphs give its keyframes, the regions that they pass, and the contact that each allows.
    """

    label: str
    thing: int
    _: KW_ONLY
    base: int = NOTHING
    """What it puts its object on, which must be in its last place first."""
    taught: bool = False
    """It comes from keyframes, and so keeps its place in the order."""
    after: list["Action"] = field(default_factory=list)

    final: ClassVar[bool] = False
    """It ends with the hands full, so it comes last."""

    @property
    def things(self) -> tuple[int, ...]:
        """All objects that it handles."""
        return () if self.thing == NOTHING else (self.thing,)

    @abstractmethod
    def graphs(self, context: Context, relaxed: Relaxation, unable: set[int]) -> Iterator[Builder]:
        """A constraint graph for each way to do it, the cheapest first. Raises PlanningFailure.

        Between two graphs, the caller adds to `unable` any arm that could not take the object.
        """

    def satisfied(self, state: State) -> bool:
        """Whether it is a goal that holds already."""
        return False

    def needless(self, state: State) -> bool:
        """Whether it would change nothing, now that its turn has come."""
        return self.satisfied(state)

    def ground(self, state: State) -> set[int]:
        """The objects on which it would now put its own."""
        return {self.base} - {NOTHING}

    def spot(self, state: State) -> Array | None:
        """Where it will put its object, if that is a small place."""
        return None

    def spot_is_taken(self, state: State, pending: list["Action"]) -> bool:
        return False

    def preparation(self, state: State) -> "Action | None":
        """What must be done first, for it to have any graph."""
        return None

    def apply(self, state: State, events: list[Event]) -> State:
        """The state after its keyframes. Empty arms then count as being at home."""
        state, robot = state.copy(), state.robot
        state.q = events[-1].q.copy()
        last = {contact.thing: contact for event in events for contact in event.contacts[::-1]}
        for thing, contact in last.items():
            if contact.action == "release":
                state.set_down(contact)
            elif thing != NOTHING:
                state.poses[thing] = contact.pose
                state.q[state.world.arms["finger"][contact.arm]] = contact.engaged
                state.attach(thing, contact.arm)
        for arm in {c.arm for event in events for c in event.contacts} - state.attachments.keys():
            state.q[robot.own[arm]] = robot.cell.home[robot.own[arm]]
        return state
