"""Run the whole chain in the embedded simulator."""

from pathlib import Path
from typing import Annotated, Self

import typer

from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()

TaskOption = Annotated[str, typer.Option(help="The shipped task to do.")]
SeedOption = Annotated[int, typer.Option(min=0, help="Chooses the layout and the noise.")]
OutOption = Annotated[Path, typer.Option(dir_okay=False, help="The animation.")]
SpeedOption = Annotated[float, typer.Option(help="The share of full speed.")]
TASK, OUT, SPEED = "cubes_on_stands", Path("demo.gif"), 0.7


def check_options(out: Path, speed: float) -> None:
    from tamp_sampler_ros.execution.checks import check_speed

    check_speed(speed)
    if out.suffix.lower() != ".gif":
        raise InputError(f"--out: the animation is a GIF, so name it {out.stem}.gif")


class Commentary:
    """A line for each thing that a run does, above a spinner that lasts for the `with` block."""

    def __init__(self, title: str) -> None:
        from rich.console import Console

        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._console.print(title, style="bold")
        self._status = self._console.status("starting; a first run compiles for a few minutes")
        self._last = ""

    def __enter__(self) -> Self:
        self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._status.stop()

    def waiting(self, why: str) -> None:
        self._status.update(why)

    def report(self, activity: str, progress: float) -> str:
        """Returns the last activity that was worth a line."""
        self.waiting(f"{progress:.0%} of this plan")
        if activity not in ("moving", self._last):
            self._console.print(f"  {activity}")
            self._last = activity
        return self._last

    def conclude(
        self, troubles: list[str], animation: Path | None, reached: int, goals: int
    ) -> None:
        for trouble in troubles:
            self._console.print(trouble, style="red")
        if animation:
            self._console.print(f"animation: {animation}")
        self._console.print(f"{reached} of {goals} goals reached", style="bold")


@app.command()
def demo(
    task: TaskOption = TASK, seed: SeedOption = 0, out: OutOption = OUT, speed: SpeedOption = SPEED
) -> None:
    """Watch two simulated Pandas see, plan and do a task. It needs no ROS, GPU or display."""
    from tamp_sampler_ros.execution.closed_loop import Request
    from tamp_sampler_ros.execution.run_log import default_logs
    from tamp_sampler_ros.paths import config_path
    from tamp_sampler_ros.planning.planner import Planner
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.simulation.animation import AnimationRecorder
    from tamp_sampler_ros.simulation.rig import Rig
    from tamp_sampler_ros.simulation.scenarios.exercises import arrange, assignment

    check_options(out, speed)
    layout = arrange(task, seed)
    job, description = assignment(task, layout)
    with Commentary(f"{description} (layout {seed})") as commentary:
        cell = Cell.load(config_path("cells", "dual_panda.yaml"))
        rig = Rig(cell, layout, Planner(cell), logs=default_logs(), seed=seed)
        world, recorder = rig.world, AnimationRecorder(cell)
        rig.robot.observers.append(lambda: recorder.offer(world.time, world.q, world.true_scene))

        def report(activity: str, progress: float) -> None:
            recorder.caption = commentary.report(activity, progress)

        outcome = rig.loop.run(job, Request(speed, report=report, seed=seed))
        reached, goals = rig.score()
        commentary.waiting("drawing the animation")
        recorder.finish(world.q, world.true_scene(), reached, goals)
        recorder.save(out)
    troubles = [f"{link} hit {other}" for link, other in sorted(world.hits)]
    if not outcome.success:
        troubles.append(f"stopped: {outcome.message}\nlog: {outcome.log}")
    elif job.caveat:
        commentary.report(job.caveat, 1.0)
    commentary.conclude(troubles, out, reached, goals)
    raise typer.Exit(0 if reached == goals and not troubles else 1)
