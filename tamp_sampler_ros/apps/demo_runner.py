"""The demo runner: one task in one layout, in this process or through the nodes, and its score."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from rich.console import Console

from tamp_sampler_ros.execution.checks import check_speed
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.jobs import TaskJob
from tamp_sampler_ros.execution.outcome import Outcome
from tamp_sampler_ros.execution.run_log import default_logs
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.animation import AnimationRecorder
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.exercises import (
    PointedGoals,
    assignment,
    choose_layout,
    task_file,
)
from tamp_sampler_ros.simulation.scenarios.layout import Layout, Score


class Chain(Protocol):
    """Perception, planner and supervisor, around a simulator."""

    def run(self, layout: Layout, task: Path | None, request: Request) -> Outcome:
        """Do a task file, or without one the layout's goals."""

    def caption(self, text: str) -> None:
        """For the animation, from now on."""

    def score(self, animation: Path | None) -> Score:
        """From the simulator's true state, once things have settled. Writes the `animation`."""


class EmbeddedChain:
    """All of it in this process."""

    def __init__(self, layout: Layout, seed: int) -> None:
        cell = Cell.load(config_path("cells", "dual_panda.yaml"))
        self._rig = Rig(cell, layout, Planner(cell), logs=default_logs(), seed=seed)
        self._recorder = recorder = AnimationRecorder(cell)
        world, observers = self._rig.world, self._rig.robot.observers
        observers.append(lambda: recorder.offer(world.time, world.q, world.true_scene))

    def run(self, layout: Layout, task: Path | None, request: Request) -> Outcome:
        job = TaskJob(load(Task, task)) if task else PointedGoals(layout)
        return self._rig.loop.run(job, request)

    def caption(self, text: str) -> None:
        self._recorder.caption = text

    def score(self, animation: Path | None) -> Score:
        world, (reached, goals) = self._rig.world, self._rig.score()
        if animation:
            self._recorder.finish(world.q, world.true_scene(), reached, goals)
            self._recorder.save(animation)
        return Score(reached, goals, world.collisions())


class DemoRunner:
    """`learned` is a task file to run in place of `task`'s, and `world` a file in place of its
    random layout. The layout's goals score the run. `speed` is a share of full speed."""

    def __init__(
        self,
        task: str,
        seed: int,
        speed: float,
        animation: Path | None = None,
        learned: Path | None = None,
        world: Path | None = None,
    ) -> None:
        check_speed(speed)
        if animation and animation.suffix.lower() != ".gif":
            raise InputError(f"--out: the animation is a GIF, so name it {animation.stem}.gif")
        self.layout, self._task = choose_layout(task, seed, world), learned or task_file(task)
        self._seed, self._speed, self._animation = seed, speed, animation
        title = load(Task, learned).description if learned else assignment(task, self.layout)[1]
        self._title = f"{title or learned} ({world or f'layout {seed}'})"
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    @contextmanager
    def embedded(self) -> Iterator[Chain]:
        yield EmbeddedChain(self.layout, self._seed)

    def run(self, chain: AbstractContextManager[Chain]) -> tuple[Outcome, Score]:
        """Print a line for each thing that the arms do, and last the score."""
        console, last = self._console, ""
        console.print(self._title, style="bold")
        status = console.status("starting; a first run compiles for a few minutes")

        def report(activity: str, progress: float) -> None:
            nonlocal last
            status.update(f"{progress:.0%} of this plan")
            if activity not in ("moving", last):
                console.print(f"  {(last := activity)}")
                running.caption(activity)

        with status, chain as running:
            request = Request(self._speed, report=report, seed=self._seed)
            outcome = running.run(self.layout, self._task, request)
            status.update("drawing the animation" if self._animation else "scoring")
            score = running.score(self._animation)
        if outcome.success and outcome.message != "done":
            console.print(f"  {outcome.message}")
        stopped = f"stopped: {outcome.message}" + f"\nlog: {outcome.log}" * bool(outcome.log)
        for trouble in filter(None, [*score.hits, score.error, not outcome.success and stopped]):
            console.print(trouble, style="red")
        if self._animation:
            console.print(f"animation: {self._animation}")
        console.print(f"{score.reached} of {score.goals} goals reached", style="bold")
        return outcome, score

    def exit_status(self, chain: AbstractContextManager[Chain]) -> int:
        """Run it. 0 needs the loop's word, every goal in the true state, and no hit."""
        outcome, score = self.run(chain)
        return int(not (outcome.success and score.perfect))
