"""The five tasks in Gazebo, through the nodes, scored by Gazebo's true poses."""

import time
from collections import Counter

from benchmarks.report import show
from tamp_sampler_ros.apps.cli.demo import SPEED
from tamp_sampler_ros.apps.demo_runner import DemoRunner
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.processes import private_domain
from tamp_sampler_ros.ros.simulation.bringup import gazebo_prefix
from tamp_sampler_ros.ros.simulation.task_client import simulated_session

TASKS = ("tidying_two", "stacking", "sorting", "serving", "handover", "assembly")
COLUMNS = ("Runs", "Succeeded", "False successes", "Runs with a hit")


def trial(task: str, seed: int) -> Counter[str]:
    """A success needs the planner node's word, every goal in the true state, and no hit."""
    runner, began = DemoRunner(task, seed, SPEED), time.monotonic()
    try:
        outcome, score = runner.run(
            simulated_session(runner.layout, gazebo=True, simulator={"seed": seed})
        )
    except (ChildProcessError, TimeoutError) as error:
        print(f"{task} {seed}: FAILED: {error}\n")
        return Counter(Runs=1)
    good, false = outcome.success and score.perfect, outcome.success and score.reached < score.goals
    print(f"{task} {seed}: {'ok' if good else 'FAILED'}, {time.monotonic() - began:.0f} s\n")
    return Counter(dict(zip(COLUMNS, map(int, (1, good, false, bool(score.hits))), strict=True)))


def main(count: int = 1, seed: int = 1000) -> None:
    try:
        gazebo_prefix()
    except InputError as error:
        print(f"not run: {error}")
        return
    totals = {task: Counter[str]() for task in TASKS}
    with private_domain():
        for number in range(count * len(TASKS)):
            task = TASKS[number % len(TASKS)]
            totals[task] += trial(task, seed + number)
    rows = [[task, *(counts[name] for name in COLUMNS)] for task, counts in totals.items()]
    show(f"{count} random layouts of each task", ["Task", *COLUMNS], rows)
