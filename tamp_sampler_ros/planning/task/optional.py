"""Optional goals: how long they are tried, and why they were left."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from tamp_sampler_ros.planning.actions.base import Action
from tamp_sampler_ros.planning.failure import Budget, BudgetExhausted, PlanningFailure
from tamp_sampler_ros.planning.task.trials import NoRoom

TRIES = 4  # setbacks after which an optional action is left; twice as many if others can be redone
TIME_SHARE = 0.6  # of the timeout, after which none is tried; the rest is for the motion
_CAUSES = {
    "reach": "out_of_reach",
    "gripper opening": "no_grasp",
    "payload": "too_heavy",
    "grip force": "too_heavy",
    "stability": "unstable",
}
"""By the limit that a failure names."""


class Optionals:
    """The `actions` that may be left. `left` has a cause and a reason for each that is."""

    def __init__(self, actions: Collection[Action], budget: Budget) -> None:
        self.actions, self._budget = actions, budget
        self.left: dict[Action, tuple[str, str]] = {}
        now = time.perf_counter()
        self._deadline = now + TIME_SHARE * (budget.deadline - now)

    def leave(self, action: Action, error: PlanningFailure) -> None:
        cause = (
            "blocked" if error.failure.pair else _CAUSES.get(error.failure.limit or "", "no_plan")
        )
        self.left[action] = "no_room" if isinstance(error, NoRoom) else cause, error.cause

    @contextmanager
    def in_time(self, action: Action) -> Iterator[None]:
        """Leave the action if its search is not over while there is time for the rest."""
        budget = self._budget
        deadline, budget.deadline = budget.deadline, self._deadline
        try:
            yield
        except BudgetExhausted as exhausted:
            last = exhausted.__cause__
            why = f"{exhausted}; {last.cause}" if isinstance(last, PlanningFailure) else exhausted
            self.left[action] = "timeout", str(why)
        finally:
            budget.deadline = deadline
        budget.check()
