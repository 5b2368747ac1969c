"""Keyframes for one action in one state: try its graphs in turn, with growing relaxation."""

from collections import Counter

from tamp_sampler_ros.planning.actions.base import Action, Context
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS, Relaxation
from tamp_sampler_ros.planning.failure import (
    BudgetExhausted,
    Infeasible,
    Overloaded,
    PlanningFailure,
    Unstable,
    failure,
)
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.state import Event
from tamp_sampler_ros.planning.task.trials import Trials

TRIALS = 16  # for a graph in which no two hands meet, before any setback
BLAME = 0.08  # the share of all failures from which an object counts as in the way
LAST_RESORT = 2  # setbacks, after which an object may be put down less well
CONVINCING = 100  # objections in a row, after which keyframes that hold are no longer looked for


class KeyframeSearch:
    def __init__(self, action: Action, context: Context, sampler: Sampler) -> None:
        self.action, self.context, self.sampler = action, context, sampler
        self._tried: list[Trials] = []

    def _round(self, relaxed: Relaxation) -> list[Event] | None:
        """Try each graph once. An arm that cannot take the object at all starts no further one."""
        budget, setbacks, unable = self.context.budget, self.context.setbacks, set[int]()
        for graph in self.action.graphs(self.context, relaxed, unable):
            trials = Trials(graph, self.sampler, budget, budget.variety + 3 * setbacks)
            self._tried.append(trials)
            two_hands = any(len(uses) > 1 for uses in graph.keyframes)
            count = TRIALS * (3 if two_hands else 1) * (1 + min(setbacks, 7))
            if (events := trials.run(count)) is not None:
                return events
            if trials.occupied() or trials.unstable():  # no other route would change that
                break
            if (first := graph.keyframes[0][0]).action == "grasp" and trials.never_began():
                unable.add(first.arm)
        return None

    def _failure(self, blockers: tuple[int, ...]) -> PlanningFailure:
        objections = [each for trials in self._tried for each in trials.objections]
        if objections and not blockers:
            least = min(objections, key=lambda o: o.share if isinstance(o, Overloaded) else 0.0)
            if len(objections) < CONVINCING or isinstance(least, Unstable):
                return least
            return Infeasible(least.cause, least.failure)
        if tried := [trials for trials in self._tried if trials.faults]:
            return tried[0].explain(blockers)
        cause = "there is no free place within reach, on a fixed surface, to put it"
        return PlanningFailure(
            cause, failure(self.context.state, self.action.label, thing=self.action.thing)
        )

    def run(self) -> list[Event]:
        """Raises PlanningFailure, early if objects that could be moved are to blame."""
        tried, blockers = self._tried, tuple[int, ...]()
        try:
            for level, relaxed in enumerate(RELAXATIONS):
                if relaxed.tight and self.context.setbacks >= LAST_RESORT:
                    relaxed = relaxed._replace(last_resort=True)
                if (events := self._round(relaxed)) is not None:
                    return events
                blame = sum((trials.blockers() for trials in tried), Counter[int]())
                total = sum(trials.faults.total() for trials in tried)
                blockers = tuple(thing for thing, n in blame.most_common() if n > BLAME * total)
                if blockers and (tried[-1].occupied() or level > self.context.setbacks):
                    break
        except BudgetExhausted as exhausted:
            if any(trials.faults or trials.objections for trials in tried):
                raise exhausted from self._failure(())
            raise
        raise self._failure(blockers)
