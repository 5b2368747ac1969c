"""The `plan` service. It remembers its last plans, and only those can be executed."""

import uuid
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import NamedTuple

from pydantic import Field

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.schema import Record, parse
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.planning.task.references import is_by_category
from tamp_sampler_ros.ros.convert_geometry import Locate, pose_from_msg, pose_to_msg
from tamp_sampler_ros.ros.convert_goals import (
    goals_from_msg,
    joints_from_msg,
    keyframes_from_msg,
    problem_to_request,
)
from tamp_sampler_ros.ros.convert_plan import plan_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.moveit.checked_planner import CheckedPlanner
from tamp_sampler_ros.ros.nodes.plan_worker import OPTIONS, PlanWorker
from tamp_sampler_ros.ros.nodes.scene_feed import SceneFeed
from tamp_sampler_ros.srv import GetPlan

KEPT = 32  # plans
NUMBERS, OBJECTS = 3000, 100  # in an object and in a scene, that are read while the robot moves
Bulk = tuple[msg.SceneObject, ...]


class Planned(NamedTuple):
    """`seen` says that the scene came from perception.

    `bulk` has objects of the scene that are still unread, and missing from `problem`.
    """

    problem: Problem
    plan: Plan
    seen: bool
    bulk: Bulk

    def whole_problem(self) -> Problem:
        objects = self.problem.objects + scene_from_msg(ObjectList(objects=list(self.bulk))).objects
        return self.problem.model_copy(update={"objects": objects})


class _Options(Record):
    seed: int
    timeout: float = Field(gt=0, le=3600)
    sampler: str
    trials: int | None
    keyframes_only: bool


class PlanService:
    """Setting `cancel` ends the search under way, and all later ones.

    While a run has `reserved` this process, requests are planned by the `worker`.
    """

    def __init__(
        self,
        planner: CheckedPlanner,
        supervisor: Supervisor,
        feed: SceneFeed,
        locate: Locate,
        worker: PlanWorker,
    ) -> None:
        self._planner, self._supervisor = planner, supervisor
        self._monitor = JointStateMonitor(
            supervisor.cell, supervisor.transport, supervisor.settings.stale_after
        )
        self._feed, self._locate, self._worker, self._here = feed, locate, worker, Lock()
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

    def _problem(self, request: GetPlan.Request, objects: ObjectList) -> Problem:
        hands = self._supervisor.hands
        goals = goals_from_msg(request.goals, self._locate)
        keyframes = keyframes_from_msg(request.keyframes, self._locate)
        if request.scene.objects:
            scene = self._feed.with_obstacles(scene_from_msg(objects, self._locate))
        else:
            scene = self._feed.recent(self._supervisor.settings.look_timeout)
            if scene.naming and is_by_category(goals):
                raise InputError("scene: perception is still naming objects; ask again in a moment")
        start = joints_from_msg(request.start, "request: start")
        if not start:
            start = self._measured()
            if not hands.lost(self._monitor.q):
                scene = hands.into(scene, self._monitor.q)
        fields = {"objects": scene.objects, "start": start, "goals": goals, "keyframes": keyframes}
        return parse(Problem, fields, "request")

    def _plan_here(self, request: GetPlan.Request, options: _Options) -> tuple[Problem, Plan]:
        problem = self._problem(request, request.scene)
        return problem, self._planner.plan(problem, cancel=self.cancel, **dict(options))

    def _plan_elsewhere(self, request: GetPlan.Request) -> tuple[Problem, Plan, Bulk]:
        """Large objects go to the worker as they came, since only to read them takes too long."""
        held = {hold.thing.id for hold in list(self._supervisor.hands.held.values())}
        small, bulk = ObjectList(header=request.scene.header), list[msg.SceneObject]()
        for thing in request.scene.objects:
            large = len(thing.points) + len(thing.heights) > NUMBERS or len(small.objects) > OBJECTS
            unread = large and thing.id not in held and not thing.held_by
            (bulk if unread else small.objects).append(thing)
        for thing in bulk:
            pose = pose_from_msg(thing.pose, f"scene: {thing.id}: pose")
            thing.pose = pose_to_msg(self._locate(small.header) @ pose)
        problem = self._problem(request, small)
        whole = problem_to_request(problem, **{name: getattr(request, name) for name in OPTIONS})
        whole.scene.objects.extend(bulk)
        plan = self._worker.plan(whole)
        self._planner.on_plan(problem, plan)
        return problem, plan, tuple(bulk)

    @contextmanager
    def reserved(self, cancel: Event) -> Iterator[None]:
        """Let the search under way end, and keep later ones out of this process."""
        while not self._here.acquire(timeout=0.02):
            if cancel.is_set():
                raise Fault("cancelled", "the run was cancelled")
        try:
            yield
        finally:
            self._here.release()

    def answer(self, request: GetPlan.Request) -> GetPlan.Response:
        bulk: Bulk = ()
        try:
            given = {field: getattr(request, field) for field in OPTIONS}
            options = parse(_Options, given | {"trials": request.trials or None}, "request")
            if self._here.acquire(blocking=False):
                try:
                    self._planner.refresh()
                    problem, plan = self._plan_here(request, options)
                finally:
                    self._here.release()
            else:
                problem, plan, bulk = self._plan_elsewhere(request)
        except InputError as error:
            return GetPlan.Response(status=GetPlan.Response.BAD_REQUEST, message=str(error))
        response = GetPlan.Response(plan=plan_to_msg(plan), message=plan.reason or "")
        response.status = GetPlan.Response.SOLVED if plan.solved else GetPlan.Response.UNSOLVED
        if plan.solved and not request.keyframes_only:
            response.plan_id = uuid.uuid4().hex[:8]
            seen = not request.scene.objects
            self.plans[response.plan_id] = Planned(problem, plan, seen, bulk)
            while len(self.plans) > KEPT:
                self.plans.popitem(last=False)
        return response
