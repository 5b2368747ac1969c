"""The `plan` service. It remembers its last plans, and only those can be executed."""

import uuid
from collections import OrderedDict
from threading import Event
from typing import NamedTuple

from pydantic import Field

from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import Record, parse
from tamp_sampler_ros.ros.convert_geometry import Locate
from tamp_sampler_ros.ros.convert_goals import goals_from_msg, joints_from_msg, keyframes_from_msg
from tamp_sampler_ros.ros.convert_plan import plan_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.moveit.checked_planner import CheckedPlanner
from tamp_sampler_ros.ros.nodes.scene_feed import SceneFeed
from tamp_sampler_ros.srv import GetPlan

KEPT = 32  # plans


class Planned(NamedTuple):
    """`seen` says that the scene came from perception. `obstacles` are part of it."""

    problem: Problem
    plan: Plan
    seen: bool
    obstacles: tuple[SceneObject, ...]


class _Options(Record):
    seed: int
    timeout: float = Field(gt=0, le=3600)
    sampler: str
    trials: int | None
    keyframes_only: bool


class PlanService:
    """Setting `cancel` ends the search under way, and all later ones."""

    def __init__(
        self,
        planner: CheckedPlanner,
        supervisor: Supervisor,
        feed: SceneFeed,
        locate: Locate,
    ) -> None:
        self._planner, self._supervisor = planner, supervisor
        self._monitor = JointStateMonitor(
            supervisor.cell, supervisor.transport, supervisor.settings.stale_after
        )
        self._feed, self._locate = feed, locate
        self.plans: OrderedDict[str, Planned] = OrderedDict()
        self.cancel = Event()

    def _measured(self) -> dict[str, float]:
        self._monitor.restart()
        try:
            self._monitor.read()
            self._monitor.require_fresh()
        except Fault as fault:
            raise InputError(f"start: the request has no joints, and {fault}") from None
        return self._monitor.start()

    def _problem(self, request: GetPlan.Request) -> Problem:
        hands = self._supervisor.hands
        goals = goals_from_msg(request.goals, self._locate)
        keyframes = keyframes_from_msg(request.keyframes, self._locate)
        if request.scene.objects:
            scene = self._feed.with_obstacles(scene_from_msg(request.scene, self._locate))
        else:
            scene = self._feed.recent(self._supervisor.settings.look_timeout)
        start = joints_from_msg(request.start, "request: start")
        if not start:
            start = self._measured()
            if not hands.lost(self._monitor.q):
                scene = hands.into(scene, self._monitor.q)
        fields = {"objects": scene.objects, "start": start, "goals": goals, "keyframes": keyframes}
        return parse(Problem, fields, "request")

    def answer(self, request: GetPlan.Request) -> GetPlan.Response:
        try:
            given = {field: getattr(request, field) for field in _Options.model_fields}
            options = parse(_Options, given | {"trials": request.trials or None}, "request")
            self._planner.refresh()
            obstacles, problem = self._feed.obstacles(), self._problem(request)
            plan = self._planner.plan(problem, cancel=self.cancel, **dict(options))
        except InputError as error:
            return GetPlan.Response(status=GetPlan.Response.BAD_REQUEST, message=str(error))
        response = GetPlan.Response(plan=plan_to_msg(plan), message=plan.reason or "")
        response.status = GetPlan.Response.SOLVED if plan.solved else GetPlan.Response.UNSOLVED
        if plan.solved and not request.keyframes_only:
            response.plan_id = uuid.uuid4().hex[:8]
            seen = not request.scene.objects
            self.plans[response.plan_id] = Planned(problem, plan, seen, obstacles)
            while len(self.plans) > KEPT:
                self.plans.popitem(last=False)
        return response
