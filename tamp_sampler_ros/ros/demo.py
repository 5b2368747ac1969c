"""`make demo`: the whole chain as ROS 2 nodes, each in its own process, on a private domain."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import typer
from std_msgs.msg import String

from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.cli.demo import (
    OUT,
    SPEED,
    TASK,
    Commentary,
    OutOption,
    SeedOption,
    SpeedOption,
    TaskOption,
    check_options,
)
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.frame import CameraPose
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import Client, session, wait_until
from tamp_sampler_ros.ros.geometry import posed
from tamp_sampler_ros.ros.processes import Process, private_domain, start_node
from tamp_sampler_ros.simulation.exercises import BY_GOALS, arrange
from tamp_sampler_ros.srv import GetTrueState

LONGEST_RUN = 900.0  # seconds


def node_parameters(task: str, seed: int, out: Path, folder: Path) -> dict[str, dict[str, Any]]:
    """They run on simulated time, so a slow computer makes the demo slow and not wrong."""
    camera = CameraPose(**posed(arrange(task, seed).camera.camera().world_T_camera))
    save(camera, folder / "camera.yaml")
    nodes: dict[str, dict[str, Any]] = {
        "simulator": {"task": task, "seed": seed, "animation": out.resolve(), "camera_rate": 2.0},
        "perception": {"camera_pose": folder / "camera.yaml", "max_age": 5.0},
        "reproduction": {},
        "planner": {"moveit": "none", "look_timeout": 30.0, "start_delay": 0.2, "remember": False},
        "watchdog": {"patience": 3.0},
    }
    return {name: own | {"use_sim_time": True, "tf": False} for name, own in nodes.items()}


def _watch(client: Client, goal: RunTask.Goal, nodes: list[Process], commentary: Commentary) -> Any:
    """The result of the task, whose feedback goes to the terminal and into the animation."""
    captions = client.node.create_publisher(String, "simulator/caption", 10)

    def report(feedback: RunTask.Feedback) -> None:
        captions.publish(String(data=commentary.report(feedback.activity, feedback.progress)))

    def finished() -> bool:
        for node in nodes:
            if node.popen.poll() is not None:
                raise RuntimeError(f"the {node.log.stem} node has ended:\n{node.output}")
        return bool(future.done())

    future = client.send(RunTask, "run_task", goal, report).get_result_async()
    wait_until(finished, "the task", LONGEST_RUN)
    return future.result().result


def demo(
    task: TaskOption = TASK, seed: SeedOption = 0, out: OutOption = OUT, speed: SpeedOption = SPEED
) -> None:
    """Watch the simulator, perception, reproduction and planner nodes do a task."""
    check_options(out, speed)
    if task in BY_GOALS:
        raise InputError(f"--task: {task} has no task file; `tamp-sampler demo` runs it")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        parameters = node_parameters(task, seed, out, folder)
        file = config_path("tasks", f"{task}.yaml")
        commentary = Commentary(f"{load(Task, file).description} (layout {seed})")
        stack.enter_context(commentary)
        stack.enter_context(private_domain())
        nodes = []
        for name, own in parameters.items():
            nodes.append(start_node(name, own, folder))
            stack.callback(nodes[-1].stop)
        for node in nodes:
            node.wait_for(timeout=600)
        client = stack.enter_context(session("demo"))
        goal = RunTask.Goal(task=str(file), speed=speed, seed=seed)
        result = _watch(client, goal, nodes, commentary)
        commentary.waiting("drawing the animation")
        request = GetTrueState.Request(save_animation=True)
        truth = client.call(GetTrueState, "simulator/true_state", request, LONGEST_RUN)
    troubles = [*truth.hits, *filter(None, [truth.message])]
    if not result.success:
        troubles.append(f"stopped: {result.message}\nlog: {result.log}")
    commentary.conclude(troubles, out, truth.reached, truth.goals)
    raise typer.Exit(0 if truth.reached == truth.goals and not troubles else 1)


def main() -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(demo)
    try:
        app()
    except (InputError, RuntimeError, TimeoutError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


if __name__ == "__main__":
    main()
