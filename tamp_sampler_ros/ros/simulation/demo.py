"""`make demo`: the whole chain as ROS 2 nodes, each in its own process, on a private domain."""

import signal
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import typer

from tamp_sampler_ros.apps.cli.demo import (
    OUT,
    SPEED,
    TASK,
    OutOption,
    SeedOption,
    SpeedOption,
    TaskOption,
    check_options,
)
from tamp_sampler_ros.apps.cli.running import run_command
from tamp_sampler_ros.model.files import save
from tamp_sampler_ros.model.frame import CameraPose
from tamp_sampler_ros.ros.client import session
from tamp_sampler_ros.ros.convert_geometry import posed
from tamp_sampler_ros.ros.processes import IMAGES, Process, exit_on, private_domain, start_node
from tamp_sampler_ros.ros.simulation.performance import Performance
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.scenarios.layout import Layout

NODES: dict[str, dict[str, Any]] = {
    "simulator": {"camera_rate": 2.0},
    "perception": {"max_age": 5.0},
    "reproduction": {},
    "planner": {"look_timeout": 30.0, "start_delay": 0.2, "remember": False},
    "watchdog": {"patience": 3.0},
}
"""The nodes around the embedded simulator, with waits that suit a slow computer."""


def start_nodes(
    stack: ExitStack, folder: Path, layout: Layout, nodes: dict[str, dict[str, Any]]
) -> list[Process]:
    """They run on simulated time, so a slow computer makes the demo slow and not wrong."""
    save(CameraPose(**posed(layout.camera.camera().world_T_camera)), folder / "camera.yaml")
    needs: dict[str, dict[str, Any]] = {"planner": {"moveit": "none"}}
    needs["perception"] = {"camera_pose": folder / "camera.yaml"}
    started = []
    for name, own in nodes.items():
        parameters = {"use_sim_time": True, "tf": False} | needs.get(name, {}) | own
        images = IMAGES if name in ("simulator", "gazebo") else {}
        started.append(start_node(name, parameters, folder, "/", None, **images))
        stack.callback(started[-1].stop)
    return started


def demo(
    task: TaskOption = TASK, seed: SeedOption = 0, out: OutOption = OUT, speed: SpeedOption = SPEED
) -> None:
    """Watch the simulator, perception, reproduction and planner nodes do a task."""
    check_options(out, speed)
    performance = Performance(task, seed, speed)
    simulator = NODES["simulator"] | {"task": task, "seed": seed, "animation": out.resolve()}
    with performance.commentary, private_domain(), ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        nodes = start_nodes(stack, folder, arrange(task, seed), NODES | {"simulator": simulator})
        performance.run(stack.enter_context(session("demo")), nodes, draw=True)
    raise typer.Exit(performance.conclude(out))


if __name__ == "__main__":
    exit_on(signal.SIGTERM, signal.SIGHUP)
    run_command(demo, (RuntimeError, TimeoutError))
