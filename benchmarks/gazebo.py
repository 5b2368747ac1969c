"""The five tasks in Gazebo, through the nodes, scored by Gazebo's true poses."""

import time
from collections import Counter

from benchmarks.report import show
from tamp_sampler_ros.apps.cli.demo import SPEED
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.client import session
from tamp_sampler_ros.ros.processes import private_domain
from tamp_sampler_ros.ros.simulation.gazebo_demo import installation, running
from tamp_sampler_ros.ros.simulation.performance import Performance

TASKS = ("stacking", "sorting", "serving", "handover", "assembly")
COLUMNS = ("Runs", "Succeeded", "False successes", "Runs with a hit")


def trial(task: str, seed: int) -> Counter[str]:
    """A success needs the planner node's word, every goal in the true state, and no hit."""
    performance, began = Performance(task, seed, SPEED), time.monotonic()
    with running(task, seed) as processes, session("benchmark") as client:
        try:
            performance.run(client, processes)
        except (RuntimeError, TimeoutError) as error:
            performance.failure = str(error)
    good, truth = performance.conclude() == 0, performance.truth
    print(f"{task} {seed}: {'ok' if good else 'FAILED'}, {time.monotonic() - began:.0f} s\n")
    false = not performance.failure and truth.reached < truth.goals
    return Counter(dict(zip(COLUMNS, map(int, (1, good, false, bool(truth.hits))), strict=True)))


def main(count: int = 1, seed: int = 1000) -> None:
    try:
        installation()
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
