"""`make gazebo`: what gazebo.launch.py starts, with conda-forge's Gazebo and no ROS installed."""

import os
import signal
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml

from tamp_sampler_ros.apps.cli.demo import (
    SPEED,
    OutOption,
    SeedOption,
    SpeedOption,
    TaskOption,
    check_options,
)
from tamp_sampler_ros.apps.cli.gazebo import TASK, LearnedOption, WorldOption
from tamp_sampler_ros.apps.cli.running import run_command
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import read_text
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import session
from tamp_sampler_ros.ros.control.transport import RobotSettings
from tamp_sampler_ros.ros.nodes.teach_terminal import teach_with
from tamp_sampler_ros.ros.processes import IMAGES, Process, exit_on, private_domain
from tamp_sampler_ros.ros.simulation.demo import start_nodes
from tamp_sampler_ros.ros.simulation.performance import Performance, await_nodes
from tamp_sampler_ros.simulation.gazebo.sdf import choose_layout, write_world
from tamp_sampler_ros.simulation.gazebo.topics import OPTIONS
from tamp_sampler_ros.teaching.recorder import WATCH

OUT = Path("gazebo.gif")
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
# What `conda activate` would do. The programs of the environment are for Gazebo alone.
ACTIVATE = 'for s in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$s"; done; exec "$@"'


def installation() -> Path:
    """The conda environment with Gazebo: $GAZEBO_ENV, or else `gazebo` in this virtual one."""
    prefix = Path(os.environ.get("GAZEBO_ENV") or Path(sys.prefix, "gazebo")).resolve()
    if not (prefix / "lib" / PYTHON / "site-packages" / "gz" / "transport14").is_dir():
        raise InputError(f"{prefix} has no Gazebo for {PYTHON}; `make gazebo-env` installs it")
    return prefix


@contextmanager
def running(
    task: str,
    seed: int,
    window: bool = False,
    world: Path | None = None,
    **parameters: dict[str, Any],
) -> Iterator[list[Process]]:
    """Gazebo, the relay and the nodes, with these further `parameters`, all hidden from others."""
    prefix, layout = installation(), choose_layout(task, seed, world)
    if window and not os.environ.get("DISPLAY"):
        raise InputError("--window: there is no display")
    shipped = yaml.safe_load(read_text(config_path("gazebo.yaml")))
    nodes = {name.removeprefix("/**/"): own["ros__parameters"] for name, own in shipped.items()}
    nodes["gazebo"] = {"task": task, "seed": seed, "bridge": "relay", "world": world or ""}
    nodes |= {name: nodes.get(name, {}) | own for name, own in parameters.items()}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        private = {"GZ_IP": "127.0.0.1", "GZ_PARTITION": uuid.uuid4().hex, "GZ_RELAY": ""}
        conda = {"CONDA_PREFIX": str(prefix), "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}"}
        conda |= {"LD_LIBRARY_PATH": "", "GZ_CONFIG_PATH": str(prefix / "share" / "gz")}
        gazebo = [
            "bash",
            "-c",
            ACTIVATE,
            "bash",
            "gz",
            "sim",
            *OPTIONS,
            str(write_world(layout, folder)),
        ]
        gazebo += [] if window else ["-s", "--headless-rendering"]
        bindings = prefix / "lib" / PYTHON / "site-packages"
        relay = [sys.executable, "-m", "tamp_sampler_ros.ros.gazebo_relay", str(bindings)]
        started = []
        for name, command, more in (("gz-sim", gazebo, conda), ("relay", relay, IMAGES)):
            started.append(Process(command, folder / f"{name}.log", **private, **more))
            stack.callback(started[-1].stop)
        started += start_nodes(stack, folder, layout, nodes)
        for process in started[1:]:  # all at once; Gazebo takes a second signal badly
            stack.callback(process.popen.send_signal, signal.SIGINT)
        yield started


def demo(
    task: TaskOption = TASK,
    seed: SeedOption = 0,
    out: OutOption = OUT,
    speed: SpeedOption = SPEED,
    window: Annotated[bool, typer.Option("--window", help="Show Gazebo's window.")] = False,
    teach: Annotated[
        Path | None, typer.Option(help="Do no task, but record this demonstration.")
    ] = None,
    learned: LearnedOption = None,
    world: WorldOption = None,
) -> None:
    """Watch two Pandas do a task in Gazebo, or teach them one."""
    check_options(out, speed)
    if teach:
        if learned or teach.exists():
            raise InputError("--teach: name a new file, and give no --learned")
        with (
            private_domain(),
            running(task, seed, window, world) as processes,
            session("teach") as client,
        ):
            print("starting Gazebo", flush=True)
            await_nodes(client, processes, watched=2 * WATCH)
            teach_with(client, teach, parse(RobotSettings, {}, "defaults"), None)
        return
    performance = Performance(task, seed, speed, learned, world)
    with (
        performance.commentary,
        private_domain(),
        running(task, seed, window, world, gazebo={"animation": out.resolve()}) as processes,
        session("demo") as client,
    ):
        performance.run(client, processes, draw=True)
    raise typer.Exit(performance.conclude(out))


if __name__ == "__main__":
    exit_on(signal.SIGTERM, signal.SIGHUP)
    run_command(demo, (RuntimeError, TimeoutError))
