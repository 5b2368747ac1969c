"""The planner as its node uses it: alone, or with MoveIt checking or planning its motions."""

import time
from collections.abc import Callable
from threading import Event, Lock, local
from typing import Any

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Failure, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.moveit.link import MoveItLink, MoveItSilent, PlanRefused

TRIES = 5  # plans that MoveIt may refuse before the request fails


class CheckedPlanner:
    """With `moveit_paths`, free paths come from MoveIt. `on_plan` is told of each answer."""

    def __init__(self, cell: Cell, moveit: MoveItLink | None, moveit_paths: bool) -> None:
        self._moveit, self._request = moveit, local()
        self._paths = self._path if moveit_paths else None
        self._planner, self._refitting = Planner(cell, self._paths), Lock()
        self.on_plan: Callable[[Problem, Plan], None] = lambda problem, plan: None

    @property
    def robot(self) -> Robot:
        """With the tools that were attached in MoveIt at the last `refresh` or plan."""
        return self._planner.robot

    def _fit_tools(self) -> None:
        with self._refitting:
            cell = self._planner.cell
            if self._moveit and (tools := self._moveit.tools) != cell.tools:
                try:
                    self._planner = Planner(Cell(cell.file, tools), self._paths)
                except InputError as error:
                    raise InputError(f"with the tools attached in MoveIt: {error}") from None

    def _path(self, scene: Scene, start: Array, goal: Array, seconds: float) -> Array | None:
        assert self._moveit
        return self._moveit.path(scene, start, goal, seconds, self._request.cancel)

    def refresh(self) -> None:
        """Before a scene is put together: fetch the user's collision objects and tools."""
        if self._moveit:
            self._moveit.refresh()
            self._fit_tools()

    def check(self, problem: Problem, plan: Plan, cancel: Event) -> None:
        """Raises PlanRefused or MoveItSilent unless MoveIt, if it is used, accepts the plan now."""
        if self._moveit and plan.steps:
            self._moveit.check(problem, plan, cancel)

    def plan(
        self, problem: Problem, *, seed: int, timeout: float, cancel: Event, **options: Any
    ) -> Plan:
        self._request.cancel = cancel
        self._fit_tools()
        try:
            plan = self._accepted(problem, seed, timeout, cancel, options)
        except (PlanRefused, MoveItSilent) as error:
            plan = Plan(solved=False, reason=str(error), failure=Failure(step="MoveIt's check"))
        self.on_plan(problem, plan)
        return plan

    def _accepted(
        self, problem: Problem, seed: int, timeout: float, cancel: Event, options: dict[str, Any]
    ) -> Plan:
        deadline = time.monotonic() + timeout
        for attempt in range(TRIES):
            own = seed + attempt * 1_000_003  # far apart, since callers count up one by one
            plan = self._planner.plan(problem, own, timeout, cancel=cancel, **options)
            try:
                self.check(problem, plan, cancel)
                return plan
            except PlanRefused as error:
                refusal = error
            if (timeout := deadline - time.monotonic()) <= 0:
                break
        self.refresh()  # the cause may be new, and then the next scene will have it
        raise refusal
