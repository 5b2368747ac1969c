"""What gazebo.launch.py runs before Gazebo starts, and once all nodes are up."""

from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.apps.cli.demo import SPEED, SeedOption, SpeedOption, TaskOption

app = typer.Typer()

TASK = "stacking"
WorldOption = Annotated[
    Path | None, typer.Option(help="A world, scene or problem file, in place of a random layout.")
]
LearnedOption = Annotated[
    Path | None,
    typer.Option(help="A task file to run in that layout, in place of the shipped one."),
]


@app.command()
def sdf(
    out: Annotated[Path, typer.Argument(file_okay=False, help="The folder to write.")],
    task: TaskOption = TASK,
    seed: SeedOption = 0,
    world: WorldOption = None,
) -> None:
    """Write the Gazebo world of two Pandas and a layout, and ros_gz_bridge's settings for it."""
    from tamp_sampler_ros.simulation.gazebo.sdf import choose_layout, write_world

    print(write_world(choose_layout(task, seed, world), out))


@app.command()
def perform(
    task: TaskOption = TASK,
    seed: SeedOption = 0,
    learned: LearnedOption = None,
    world: WorldOption = None,
    speed: SpeedOption = SPEED,
    namespace: Annotated[str, typer.Option(help="The nodes' namespace.")] = "/",
) -> None:
    """Have the running nodes do a task in their simulator, and score it. It needs ROS 2."""
    from tamp_sampler_ros.ros.optional import require

    require("rclpy", "rclpy", "perform")
    from tamp_sampler_ros.ros.client import session
    from tamp_sampler_ros.ros.simulation.performance import Performance

    performance = Performance(task, seed, speed, learned, world)
    with performance.commentary, session("performer", namespace) as client:
        performance.run(client)
    raise typer.Exit(performance.conclude())
