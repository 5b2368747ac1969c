"""Run the whole chain in the embedded simulator."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def demo(
    task: Annotated[str, typer.Option(help="The shipped task to do.")] = "cubes_on_stands",
    seed: Annotated[int, typer.Option(min=0, help="Chooses the layout and the noise.")] = 0,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The animation.")] = Path("demo.gif"),
    speed: Annotated[float, typer.Option(help="The share of full speed.")] = 0.7,
) -> None:
    """Watch two simulated Pandas see, plan and do a task. It needs no ROS, GPU or display."""
    from rich.console import Console

    from tamp_sampler_ros.execution.checks import check_speed
    from tamp_sampler_ros.execution.closed_loop import Request
    from tamp_sampler_ros.execution.jobs import TaskJob
    from tamp_sampler_ros.execution.run_log import default_logs
    from tamp_sampler_ros.model.errors import InputError
    from tamp_sampler_ros.model.files import load
    from tamp_sampler_ros.model.task import Task
    from tamp_sampler_ros.paths import config_path
    from tamp_sampler_ros.planning.planner import Planner
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.simulation.animation import Recorder
    from tamp_sampler_ros.simulation.exercises import arrange
    from tamp_sampler_ros.simulation.rig import Rig

    check_speed(speed)
    if out.suffix.lower() != ".gif":
        raise InputError(f"--out: the animation is a GIF, so name it {out.stem}.gif")
    layout, console = arrange(task, seed), Console(markup=False, highlight=False, soft_wrap=True)
    lesson = load(Task, config_path("tasks", f"{task}.yaml"))
    console.print(f"{lesson.description} (layout {seed})", style="bold")
    with console.status("starting; the first run compiles for a few minutes") as status:
        cell = Cell.load(config_path("cells", "dual_panda.yaml"))
        rig = Rig(cell, layout, Planner(cell), logs=default_logs(), seed=seed)
        recorder = Recorder(cell)
        rig.robot.observers.append(
            lambda: recorder.offer(rig.world.time, rig.world.q, rig.world.true_scene)
        )

        def report(activity: str, progress: float) -> None:
            status.update(f"{progress:.0%} of this plan")
            if activity != "moving" and activity != recorder.caption:
                console.print(f"{rig.world.time:5.1f} s  {activity}")
                recorder.caption = activity

        outcome = rig.loop.run(TaskJob(lesson), Request(speed, report=report, seed=seed))
        reached, goals = rig.score()
        recorder.caption = verdict = f"{reached} of {goals} goals reached"
        rig.robot.wait(0.5)
        status.update("drawing")
        recorder.save(out)
    if not outcome.success:
        console.print(f"stopped: {outcome.message}\nlog: {outcome.log}", style="red")
    for link, other in sorted(rig.world.hits):
        console.print(f"{link} hit {other}", style="red")
    console.print(f"animation: {out}")
    console.print(verdict, style="bold")
    raise typer.Exit(0 if reached == goals else 1)
