"""The planner as the node uses it: alone, or with MoveIt checking or joining its motions."""

import time
from collections.abc import Callable
from threading import Event, local
from typing import Any

from tamp_sampler_ros.model.plan import Failure, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.moveit.link import MoveItLink, MoveItSilent

TRIES = 5  # plans that MoveIt may refuse before the request fails


class NodePlanner:
    """`on_plan` is told of each answer."""

    def __init__(self, cell: Cell, moveit: MoveItLink | None, joins: bool) -> None:
        self._moveit, self._request = moveit, local()
        self._planner = Planner(cell, self._join if joins else None)
        self.on_plan: Callable[[Problem, Plan], None] = lambda problem, plan: None

    def _join(self, scene: Scene, start: Array, goal: Array, seconds: float) -> Array | None:
        assert self._moveit
        return self._moveit.join(scene, start, goal, seconds, self._request.cancel)

    def refresh(self) -> None:
        """Before a scene is put together: fetch the user's collision objects."""
        if self._moveit:
            self._moveit.refresh()

    def objection(self, problem: Problem, plan: Plan, cancel: Event) -> str | None:
        """Why MoveIt refuses the plan now. A MoveIt that does not answer refuses it."""
        try:
            return self._moveit.objection(problem, plan, cancel) if self._moveit else None
        except MoveItSilent as error:
            return str(error)

    def plan(
        self, problem: Problem, *, seed: int, timeout: float, cancel: Event, **options: Any
    ) -> Plan:
        if self._moveit:
            plan = self._with_moveit(self._moveit, problem, seed, timeout, cancel, options)
        else:
            plan = self._planner.plan(problem, seed, timeout, cancel=cancel, **options)
        self.on_plan(problem, plan)
        return plan

    def _with_moveit(
        self,
        moveit: MoveItLink,
        problem: Problem,
        seed: int,
        timeout: float,
        cancel: Event,
        options: dict[str, Any],
    ) -> Plan:
        deadline, objection = time.monotonic() + timeout, None
        self._request.cancel = cancel
        try:
            for attempt in range(TRIES):
                if (left := deadline - time.monotonic()) <= 0 and objection:
                    break
                # Far-apart seeds, since callers count theirs up one by one.
                own = seed + attempt * 1_000_003
                plan = self._planner.plan(problem, own, max(left, 1e-3), cancel=cancel, **options)
                if not plan.steps or not (objection := moveit.objection(problem, plan, cancel)):
                    return plan
            moveit.refresh()  # the cause may be new, and then the next scene will have it
        except MoveItSilent as error:
            objection = str(error)
        return Plan(solved=False, reason=objection, failure=Failure(step="MoveIt's check"))
