"""Run the whole chain in a simulator."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tamp_sampler_ros.apps.cli.results import not_ours
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.optional import require

if TYPE_CHECKING:
    from tamp_sampler_ros.ros.simulation.task_client import TaskClient
    from tamp_sampler_ros.simulation.scenarios.layout import Layout

app = typer.Typer()

TaskOption = Annotated[str, typer.Option(help="The shipped task to do.")]
SeedOption = Annotated[int, typer.Option(min=0, help="Chooses the layout and the noise.")]
OutOption = Annotated[Path, typer.Option(dir_okay=False, help="The animation.")]
SpeedOption = Annotated[float, typer.Option(help="The share of full speed.")]
WorldOption = Annotated[
    Path | None, typer.Option(help="A world, scene or problem file, in place of a random layout.")
]
LearnedOption = Annotated[
    Path | None,
    typer.Option(help="A task file to run in that layout, in place of the shipped one."),
]
SPEED, OWN_TASKS_LAYOUT = 0.7, "stacking"


@contextmanager
def _nodes(layout: "Layout", seed: int, out: Path, **options: Any) -> Iterator["TaskClient"]:
    """A simulator and all nodes, on a private domain. They end with this process."""
    require("rclpy", "rclpy", "running the nodes")
    from tamp_sampler_ros.ros.processes import exit_on, private_domain
    from tamp_sampler_ros.ros.simulation.task_client import simulated_session

    exit_on(signal.SIGTERM, signal.SIGHUP)
    simulator = {"seed": seed, "animation": out.resolve()}
    with private_domain(), simulated_session(layout, simulator=simulator, **options) as tasks:
        yield tasks


@app.command()
def demo(
    task: TaskOption = "tidying",
    seed: SeedOption = 0,
    out: OutOption = Path("demo.gif"),
    speed: SpeedOption = SPEED,
    nodes: Annotated[
        bool, typer.Option("--nodes", help="Run it as ROS 2 nodes, on a private domain.")
    ] = False,
) -> None:
    """Watch two simulated Pandas see, plan and do a task. It needs no ROS, GPU or display."""
    from tamp_sampler_ros.apps.demo_runner import DemoRunner

    runner = DemoRunner(task, seed, speed, out)
    chain = _nodes(runner.layout, seed, out) if nodes else runner.embedded()
    raise typer.Exit(runner.exit_status(chain))


@app.command()
def gazebo(
    task: Annotated[
        str | None,
        typer.Option(help="The shipped task: tidying_two, or stacking with any file of your own."),
    ] = None,
    seed: SeedOption = 0,
    out: OutOption = Path("gazebo.gif"),
    speed: SpeedOption = SPEED,
    window: Annotated[bool, typer.Option("--window", help="Show Gazebo's window.")] = False,
    teach: Annotated[
        Path | None, typer.Option(help="Do no task, but record this demonstration.")
    ] = None,
    learned: LearnedOption = None,
    world: WorldOption = None,
) -> None:
    """Watch two Pandas do a task in Gazebo, or teach them one. It needs `make gazebo-env`."""
    from tamp_sampler_ros.apps.demo_runner import DemoRunner
    from tamp_sampler_ros.teaching.recorder import WATCH

    if teach and (learned or teach.exists()):
        raise InputError("--teach: name a new file, and give no --learned")
    task = task or (OWN_TASKS_LAYOUT if teach or learned or world else "tidying_two")
    runner = DemoRunner(task, seed, speed, out, learned, world)
    chain = _nodes(runner.layout, seed, out, gazebo=True, window=window)
    if not teach:
        raise typer.Exit(runner.exit_status(chain))
    with chain as tasks:
        from tamp_sampler_ros.ros.control.transport import RobotSettings
        from tamp_sampler_ros.ros.nodes.teach_terminal import teach_with

        print("starting Gazebo", flush=True)
        tasks.await_nodes(watched=2 * WATCH)
        teach_with(tasks.client, teach, RobotSettings.model_validate({}), None)


@app.command()
def sdf(
    out: Annotated[Path, typer.Argument(file_okay=False, help="The folder to write.")],
    task: TaskOption = OWN_TASKS_LAYOUT,
    seed: SeedOption = 0,
    world: WorldOption = None,
    cell: Annotated[Path | None, typer.Option(help="A cell file; by default two Pandas.")] = None,
) -> None:
    """Write the Gazebo world of a cell and a layout, and ros_gz_bridge's settings for it."""
    from tamp_sampler_ros.simulation.gazebo.sdf import write_world
    from tamp_sampler_ros.simulation.scenarios.exercises import choose_layout

    for name, mark in (("world.sdf", b'<model name="furniture">'), ("bridge.yaml", b"set_points")):
        if (path := out / name).is_file() and mark not in path.read_bytes():
            raise not_ours(path, "file that `sdf` wrote")
    print(write_world(choose_layout(task, seed, world), out, cell))


@app.command()
def perform(
    task: TaskOption = OWN_TASKS_LAYOUT,
    seed: SeedOption = 0,
    learned: LearnedOption = None,
    world: WorldOption = None,
    speed: SpeedOption = SPEED,
    namespace: Annotated[str, typer.Option(help="The nodes' namespace.")] = "/",
) -> None:
    """Have the running nodes do a task in their simulator, and score it. It needs ROS 2."""
    require("rclpy", "rclpy", "perform")
    from tamp_sampler_ros.apps.demo_runner import DemoRunner
    from tamp_sampler_ros.ros.client import session
    from tamp_sampler_ros.ros.simulation.task_client import TaskClient

    runner = DemoRunner(task, seed, speed, None, learned, world)
    with session("demo", namespace) as client:
        raise typer.Exit(runner.exit_status(nullcontext(TaskClient(client))))
