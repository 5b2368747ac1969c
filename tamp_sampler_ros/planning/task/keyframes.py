"""Keyframes for one job in one state: try its routes in turn, with growing effort."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.actions.graphs import carry_graph, join_graph
from tamp_sampler_ros.planning.actions.jobs import Job
from tamp_sampler_ros.planning.actions.routes import Route, carry_routes, join_routes, reachers
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.placements import Placement, at_target, onto, passing
from tamp_sampler_ros.planning.constraints.spots import Disc, free_spots
from tamp_sampler_ros.planning.failure import (
    Budget,
    BudgetExhausted,
    Infeasible,
    PlanningFailure,
    failure,
)
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.state import Event, State
from tamp_sampler_ros.planning.task.trials import Trials

TRIALS = 16  # for a route with one grasp, at the first effort
EFFORTS = 4
"""At effort 0 the gripper opens fully, and an object keeps its face and stays well on its base.
At 1 the gripper opens only as far as it must, at 2 a grasp may be a little askew, and at 3 a box
may end on any face."""


@dataclass
class KeyframeSearch:
    """`shared` says that others will go on the job's base, and `taken` where nothing may be left.

    `setbacks` counts the job's earlier failures, after which it is tried harder and differently.
    """

    state: State
    job: Job
    sampler: Sampler
    budget: Budget
    tired: int
    shared: bool
    taken: Sequence[Disc]
    setbacks: int

    def _spots(self, arms: tuple[int, ...], near: Array) -> Placement | None:
        target, now = self.job.target, self.state.poses[self.job.thing]
        turning = target is not None and bool(target.pose[2, :3] @ now[2, :3] < 0.9)
        rng = np.random.default_rng(self.budget.seed())
        return free_spots(self.state, self.job.thing, arms, near, self.taken, 2 * turning, rng)

    def _goal(self, effort: int) -> Placement | None:
        state, job = self.state, self.job
        if job.aside or not job.puts_down:
            return None
        goal = (
            at_target(state, job, job.target)
            if job.target
            else onto(state, job, effort, self.shared)
        )
        if isinstance(goal, str):
            raise Infeasible(goal, failure(state, job.label, thing=job.thing))
        return goal

    def _routes(self, goal: Placement | None, effort: int) -> list[Route]:
        state, job = self.state, self.job
        if job.join:
            return join_routes(state, job)
        last = goal or (passing(state, job.vias[-1]) if job.vias else None)
        routes = carry_routes(state, job, last and reachers(state, job, last), self.tired, effort)
        shift = self.setbacks // 3 % len(routes) if self.setbacks % 3 == 2 else 0
        return routes[shift:] + routes[:shift]

    def _graph(self, route: Route, goal: Placement | None, effort: int) -> Builder | None:
        state, job = self.state, self.job
        if job.join:
            return join_graph(state, job, route, effort)
        if job.aside and not (goal := self._spots(route.arms[-1:], state.poses[job.thing][:3, 3])):
            return None
        return carry_graph(state, job, route, goal, self._spots, effort)

    def _round(self, effort: int, tried: list[Trials]) -> list[Event] | None:
        """Try each route once. An arm that cannot take the object at all starts no further one."""
        goal, unable = self._goal(effort), set()
        for route in self._routes(goal, effort):
            if route.arms[0] in unable or not (graph := self._graph(route, goal, effort)):
                continue
            first = self.budget.variety + 3 * self.setbacks
            tried.append(trials := Trials(graph, self.sampler, self.budget, first))
            count = TRIALS * (3 if route.by_air else 1) * (1 + min(self.setbacks, 7))
            if (events := trials.run(count)) is not None:
                return events
            if trials.occupied():
                break
            picks = graph.keyframes[0][0].action == "grasp" and not self.job.join
            if picks and trials.never_began():
                unable.add(route.arms[0])
        return None

    def _stuck(self, tried: list[Trials], blockers: tuple[int, ...]) -> PlanningFailure:
        if tried := [trials for trials in tried if trials.faults]:
            return tried[0].explain(blockers)
        cause = "there is no free place within reach, on a fixed surface, to put it"
        return PlanningFailure(cause, failure(self.state, self.job.label, thing=self.job.thing))

    def run(self) -> list[Event]:
        """Raises Stuck, early if objects that could be moved are to blame."""
        tried: list[Trials] = []
        blockers: tuple[int, ...] = ()
        try:
            for effort in range(EFFORTS):
                if (events := self._round(effort, tried)) is not None:
                    return events
                blame = sum((trials.blockers() for trials in tried), Counter[int]())
                total = sum(trials.faults.total() for trials in tried)
                blockers = tuple(thing for thing, n in blame.most_common() if n > 0.08 * total)
                if blockers and (tried[-1].occupied() or effort > self.setbacks):
                    break
        except BudgetExhausted as spent:
            if any(trials.faults for trials in tried):
                raise spent from self._stuck(tried, ())
            raise
        raise self._stuck(tried, blockers)
