"""The planner node: the `plan` service, and the `execute` and `run_task` actions, and `stop`."""

import time
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, Literal

from pydantic import Field
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.node import Node

from tamp_sampler_ros.action import Execute, RunTask
from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Request
from tamp_sampler_ros.execution.jobs import GoalsJob, TaskJob
from tamp_sampler_ros.execution.outcome import Fault, Outcome
from tamp_sampler_ros.execution.run_log import default_logs
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import call
from tamp_sampler_ros.ros.control.transport import RobotSettings, RosTransport
from tamp_sampler_ros.ros.control.watchdog_link import WatchdogLink
from tamp_sampler_ros.ros.convert_goals import goals_from_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.convert_teaching import reproduction_from_msg
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.moveit.checked_planner import CheckedPlanner
from tamp_sampler_ros.ros.moveit.link import MoveItLink, MoveItSilent, PlanRefused
from tamp_sampler_ros.ros.node import describe_error, in_thread, run
from tamp_sampler_ros.ros.nodes.plan_service import PlanService
from tamp_sampler_ros.ros.nodes.plan_worker import PlanWorker
from tamp_sampler_ros.ros.nodes.runs import Runs, Work
from tamp_sampler_ros.ros.nodes.scene_feed import SceneFeed
from tamp_sampler_ros.ros.parameters import declare
from tamp_sampler_ros.ros.rviz.plan_display import PlanDisplay
from tamp_sampler_ros.srv import GetPlan, Reproduce

TF_WAIT = 0.5  # seconds for the transform of a request's pose
DISCOVERY = 7.0  # seconds for other nodes to be found; Fast DDS announces itself every 3


class PlannerSettings(RobotSettings):
    moveit: Literal["validate", "plan", "none"] = Field(
        "validate",
        description="MoveIt checks our paths (validate), also makes them (plan), or is not used.",
    )
    tf: bool = Field(True, description="Accept poses in any tf frame.")
    watchdog: bool = Field(True, description="Move only while a watchdog listens.")
    logs: str = Field("", description="The folder for runs' logs; empty for the user's own.")
    remember: bool = Field(True, description="Keep what the hands hold on disk, for a restart.")


class PlannerNode(Node):
    def __init__(self) -> None:
        super().__init__("planner")
        settings = self._settings = declare(self, PlannerSettings)
        cell = Cell.load(settings.cell)
        self._locate = partial(Frames(self, settings.world_frame, settings.tf).locate, wait=TF_WAIT)
        self._transport = RosTransport(self, cell, settings)
        self._feed = SceneFeed(self, partial(self._locate, wait=0.0), cell)
        logs = Path(settings.logs).expanduser() if settings.logs else default_logs()
        # Robots in other domains and namespaces must not learn what these hands hold.
        owner = f"{self.context.get_domain_id()}{self.get_fully_qualified_name()}".replace("/", "-")
        owner += "-simulated" if self.get_parameter("use_sim_time").value else ""
        memory = logs / f"hands-{owner}.yaml" if settings.remember else None
        supervisor = Supervisor(cell, self._transport, settings, memory)
        moveit = None
        if settings.moveit != "none":
            moveit = MoveItLink(self, cell, partial(self._feed.take_obstacles, "moveit"))
        self.get_logger().info(
            "loading the planner; without `tamp-sampler compile` it takes minutes"
        )
        self._planner = CheckedPlanner(cell, moveit, settings.moveit == "plan")
        display = PlanDisplay(self, supervisor, self._transport.states, self._feed, settings)
        self._planner.on_plan = display.show
        self._loop = ClosedLoop(supervisor, self._planner, self._feed, logs)
        worker = PlanWorker(settings.cell, settings.moveit)
        self._service = PlanService(self._planner, supervisor, self._feed, self._locate, worker)
        self._reproducer = self.create_client(Reproduce, "reproduce")

        self._watchdog = WatchdogLink(self, self._transport, settings.watchdog)
        supervisor.interlock = self._watchdog.require

        group = MutuallyExclusiveCallbackGroup()
        self.create_service(GetPlan, "plan", self._plan, callback_group=group)
        self._runs = Runs(self)
        self._runs.serve(Execute, "execute", partial(self._alone, self._execute))
        self._runs.serve(RunTask, "run_task", partial(self._alone, self._run_task))

    def wind_down(self) -> bool:
        self._service.cancel.set()
        return self._runs.close()

    async def _plan(self, request: GetPlan.Request, response: GetPlan.Response) -> Any:
        try:
            return await in_thread(self, partial(self._service.answer, request))
        except Exception as error:
            response.status, response.message = response.UNSOLVED, describe_error(self, error)
            return response

    def _alone(self, work: Work, goal: Any, request: Request) -> Outcome:
        """Run with no planning beside it in this process."""
        with self._service.reserved(request.cancel):
            self._watchdog.begin()
            return work(goal, request)

    def _missing(self) -> list[str]:
        missing = [f"no controller at {address}" for address in self._transport.unreachable()]
        if self._settings.watchdog and not self._watchdog.listening:
            missing.append("no watchdog node")
        return missing

    def _prepare(self, cancel: Event) -> None:
        """Refuse to begin what could not be finished, or not be stopped."""
        deadline = time.monotonic() + DISCOVERY
        while missing := self._missing():
            if cancel.wait(0.05):
                raise Fault("cancelled", "the run was cancelled")
            if time.monotonic() > deadline:
                raise Fault("refused", f"there is {', and '.join(missing)}")
        self._planner.refresh()

    def _execute(self, goal: Execute.Goal, request: Request) -> Outcome:
        if (planned := self._service.plans.get(goal.plan_id)) is None:
            raise InputError(f"plan_id: {goal.plan_id!r} is unknown, too old, or has run already")
        self._prepare(request.cancel)
        problem = planned.whole_problem()
        try:
            self._planner.check(problem, planned.plan, request.cancel)
        except PlanRefused as error:  # it was accepted when it was made
            raise Fault("scene_changed", str(error)) from None
        except MoveItSilent as error:
            raise Fault("cancelled" if request.cancel.is_set() else "refused", str(error)) from None
        outcome = self._loop.execute(problem, planned.plan, request, planned.seen)
        if outcome.cause != "bad_request":
            self._service.plans.pop(goal.plan_id, None)
        return outcome

    def _reproduce(self, task: str, cancel: Event, scene: Scene) -> Reproduction:
        if not self._reproducer.wait_for_service(DISCOVERY):
            raise Fault("refused", "there is no reproduction node")
        request = Reproduce.Request(task=task, scene=scene_to_msg(scene))
        try:
            return reproduction_from_msg(call(self._reproducer, request, 30.0, cancel))
        except TimeoutError as error:
            raise Fault("cancelled" if cancel.is_set() else "refused", str(error)) from None

    def _run_task(self, goal: RunTask.Goal, request: Request) -> Outcome:
        if bool(goal.task) + bool(goal.goals) + goal.recover != 1:
            raise InputError("request: give one of task, goals and recover")
        if goal.task:
            job = TaskJob(
                load(Task, Path(goal.task).expanduser()),
                partial(self._reproduce, goal.task, request.cancel),
            )
            work = partial(self._loop.run, job)
        elif goal.goals:
            work = partial(self._loop.run, GoalsJob(goals_from_msg(goal.goals, self._locate)))
        else:
            work = partial(self._loop.recover)
        self._prepare(request.cancel)
        return work(request)


def main() -> None:
    run(PlannerNode)
