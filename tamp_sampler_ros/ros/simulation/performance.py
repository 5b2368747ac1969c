"""One task, asked of the running nodes and scored by their simulator's true state."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from std_msgs.msg import String

from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.apps.cli.demo import Commentary
from tamp_sampler_ros.execution.checks import check_speed
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.convert_goals import goal_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.node import LATEST, to_seconds
from tamp_sampler_ros.ros.processes import Process
from tamp_sampler_ros.simulation.gazebo.sdf import choose_layout
from tamp_sampler_ros.simulation.scenarios.exercises import BY_GOALS, assignment, point_out
from tamp_sampler_ros.srv import GetTrueState

LONGEST_RUN = 1800.0  # seconds
TOPPLE = 1.0  # simulated seconds that things get to fall over before they are scored


def _wait(processes: Sequence[Process], condition: Callable[[], Any], what: str) -> None:
    def alive_and_done() -> Any:
        for process in processes:
            if process.popen.poll() is not None:
                raise RuntimeError(f"{process.log.stem} has ended:\n{process.output}")
        return condition()

    wait_until(alive_and_done, what, LONGEST_RUN, period=0.05)


def await_nodes(client: Client, processes: Sequence[Process] = (), watched: float = 0.0) -> Scene:
    """Wait until all nodes are up and have had a trusted scene for `watched` seconds."""
    for service in ("plan", "reproduce"):
        _wait(processes, partial(client.offered, service), f"the service {service}")
    _wait(processes, lambda: client.node.count_subscribers("heartbeat"), "the watchdog")
    lists = client.collect(ObjectList, "objects", LATEST)

    def long_enough() -> bool:
        stamps = [to_seconds(each.header.stamp) for each in lists if each.trusted]
        return bool(stamps) and lists[-1].trusted and stamps[-1] - stamps[0] >= watched

    _wait(processes, long_enough, "a scene that perception trusts")
    return scene_from_msg(lists[-1])


class Performance:
    """`learned` is a task file to run in place of `task`'s. The layout's goals score it."""

    def __init__(
        self,
        task: str,
        seed: int,
        speed: float,
        learned: Path | None = None,
        world: Path | None = None,
    ) -> None:
        check_speed(speed)
        self._layout = choose_layout(task, seed, world)
        self._goal = RunTask.Goal(speed=speed, seed=seed)
        if learned or task not in BY_GOALS:
            self._goal.task = str((learned or config_path("tasks", f"{task}.yaml")).resolve())
        title = load(Task, learned).description if learned else assignment(task, self._layout)[1]
        self.commentary = Commentary(f"{title or learned} ({world or f'layout {seed}'})")
        self.truth, self.failure = GetTrueState.Response(), ""

    def _ask(self, client: Client, processes: Sequence[Process]) -> None:
        captions = client.node.create_publisher(String, "simulator/caption", 10)

        def report(feedback: RunTask.Feedback) -> None:
            caption = self.commentary.report(feedback.activity, feedback.progress)
            captions.publish(String(data=caption))

        seen = await_nodes(client, processes)
        if not self._goal.task:
            goals = point_out(self._layout, seen)
            self._goal.goals = [goal_to_msg(goal) for goal in goals]
        future = client.send(RunTask, "run_task", self._goal, report).get_result_async()
        _wait(processes, future.done, "the task")
        if not (result := future.result().result).success:
            self.failure = f"stopped: {result.message}\nlog: {result.log}"
        elif result.message != "done":
            self.commentary.report(result.message, 1.0)

    def run(self, client: Client, processes: Sequence[Process] = (), draw: bool = False) -> None:
        """It ends early if one of `processes` does. With `draw`, the animation is saved."""

        def truth(save: bool = False) -> Any:
            request = GetTrueState.Request(save_animation=save)
            return client.call(GetTrueState, "simulator/true_state", request, LONGEST_RUN)

        try:
            self._ask(client, processes)
        except Fault as fault:
            self.failure = f"stopped: {fault}"
        end = to_seconds(truth().scene.header.stamp) + TOPPLE
        _wait(processes, lambda: to_seconds(truth().scene.header.stamp) >= end, "things to settle")
        self.commentary.waiting("drawing the animation")
        self.truth = truth(draw)

    def conclude(self, animation: Path | None = None) -> int:
        """Print the score, and return the exit status."""
        truth = self.truth
        troubles = [*truth.hits, *filter(None, [truth.message, self.failure])]
        self.commentary.conclude(troubles, animation, truth.reached, truth.goals)
        return 0 if truth.reached == truth.goals and not troubles else 1
