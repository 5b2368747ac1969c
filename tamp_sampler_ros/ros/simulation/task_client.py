"""Ask the running nodes for a task, and their simulator for the score."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from std_msgs.msg import String

from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Fault, Outcome
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.ros.client import Client, session, wait_until
from tamp_sampler_ros.ros.convert_goals import goal_to_msg
from tamp_sampler_ros.ros.convert_plan import left_from_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.node import LATEST, to_seconds
from tamp_sampler_ros.ros.processes import Process
from tamp_sampler_ros.ros.simulation.bringup import simulated_cell
from tamp_sampler_ros.simulation.scenarios.exercises import point_out
from tamp_sampler_ros.simulation.scenarios.layout import TOPPLE, Layout, Score
from tamp_sampler_ros.srv import GetTrueState

LONGEST_RUN = 1800.0  # seconds
SERVICES = ("plan", "reproduce")


class TaskClient:
    """Every wait raises ChildProcessError if one of `processes` ends."""

    def __init__(self, client: Client, processes: Collection[Process] = ()) -> None:
        self.client, self.processes = client, processes
        self._captions = client.node.create_publisher(String, "simulator/caption", 10)

    def _wait(self, condition: Callable[[], Any], what: str) -> None:
        def alive_and_done() -> Any:
            for process in self.processes:
                if process.popen.poll() is not None:
                    raise ChildProcessError(f"{process.log.stem} has ended:\n{process.output}")
            return condition()

        wait_until(alive_and_done, what, LONGEST_RUN, period=0.05)

    def await_nodes(self, watched: float = 0.0, services: Sequence[str] = SERVICES) -> Scene:
        """Wait until all nodes are up and have had a trusted scene for `watched` seconds."""
        for service in services:
            self._wait(partial(self.client.offered, service), f"the service {service}")
        self._wait(lambda: self.client.node.count_subscribers("heartbeat"), "the watchdog")
        lists = self.client.collect(ObjectList, "objects", LATEST)

        def long_enough() -> bool:
            stamps = [to_seconds(each.header.stamp) for each in lists if each.trusted]
            return bool(stamps) and lists[-1].trusted and stamps[-1] - stamps[0] >= watched

        self._wait(long_enough, "a scene that perception trusts")
        self.client.forget(lists)
        return scene_from_msg(lists[-1])

    def caption(self, text: str) -> None:
        self._captions.publish(String(data=text))

    def run(self, layout: Layout, task: Path | None, request: Request) -> Outcome:
        goal, seen = RunTask.Goal(speed=request.speed, seed=request.seed), self.await_nodes()
        try:
            goal.goals = [] if task else [goal_to_msg(each) for each in point_out(layout, seen)]
        except Fault as fault:
            return Outcome(success=False, cause=fault.cause, message=str(fault))
        goal.task = str(task.resolve()) if task else ""
        return self.perform(goal, request)

    def perform(self, goal: RunTask.Goal, request: Request) -> Outcome:
        future = self.client.send(
            RunTask, "run_task", goal, lambda said: request.report(said.activity, said.progress)
        ).get_result_async()
        self._wait(future.done, "the task")
        end = future.result().result
        told = {field: getattr(end, field) for field in ("success", "message", "log", "moved")}
        return Outcome(**told, cause=end.cause or None, left=tuple(map(left_from_msg, end.left)))

    def true_scene(self) -> Scene:
        return scene_from_msg(self._truth().scene)

    def _truth(self, save: bool = False) -> Any:
        request = GetTrueState.Request(save_animation=save)
        return self.client.call(GetTrueState, "simulator/true_state", request, LONGEST_RUN)

    def score(self, animation: Path | None) -> Score:
        """The simulator node must have been started with that `animation`."""
        end = to_seconds(self._truth().scene.header.stamp) + TOPPLE
        self._wait(lambda: to_seconds(self._truth().scene.header.stamp) >= end, "things to settle")
        truth = self._truth(bool(animation))
        return Score(truth.reached, truth.goals, list(truth.hits), truth.message)


@contextmanager
def simulated_session(layout: Layout, **options: Any) -> Iterator[TaskClient]:
    """A `simulated_cell` with these options, and a client of it. It starts and ends rclpy."""
    with simulated_cell(layout, **options) as processes, session("demo") as client:
        yield TaskClient(client, processes)
