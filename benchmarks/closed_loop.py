"""The closed loop under MuJoCo: from noisy camera frames to goals that hold in the true state."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.perception_scenes import nudged
from benchmarks.report import CELL, planner_for, seeds, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.disturbance_injector import DisturbanceInjector
from tamp_sampler_ros.simulation.scenarios.exercises import PointedGoals, arrange, assignment
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, scatter
from tamp_sampler_ros.simulation.scenarios.layout import Layout

TASKS = ("stacking", "sorting", "serving", "handover", "assembly")
CONDITIONS = {
    "calm": "Undisturbed",
    "camera": "With the camera 3 mm and 0.5° off",
    "mishap": "With an object moved by 5 cm, or knocked from the gripper",
    "household": "A household object into a tray, while a bottle and a plant stand in view",
}
COLUMNS = (
    "runs",
    "succeeded",
    "false successes",
    "with collisions",
    "mishaps",
    "retries",
    "false alarms",
)
OBJECTS = tuple(kind for kind in HOUSEHOLD if kind != "plant")
SPEED = 0.7


def into_tray(kind: str, seed: int) -> Layout:
    layout = scatter(seed, (kind, "bottle", "plant"), gap=0.05, tray=True)
    return layout.model_copy(update={"goals": layout.goals[:1]})


def trial(condition: str, task: str, seed: int, logs: Path | None = None) -> Counter[str]:
    """One run in a new layout. It succeeds if the loop says so and all goals truly hold.

    A good run in which the mishap found no moment to happen does not count, and is made again.
    A false alarm is a run with a `scene_changed` although nobody disturbed anything.
    """
    planner, household = planner_for(CELL), condition == "household"
    layout = into_tray(task, seed) if household else arrange(task, seed)
    random = np.random.default_rng([seed, 1])
    while True:
        rig = Rig(planner.cell, layout, planner, logs=logs, seed=seed)
        injector = DisturbanceInjector(rig.robot, random)
        if condition == "camera":
            rig.perception.believed = nudged(rig.perception.believed, 0.003, 0.5, random)
        if condition == "mishap":
            injector.schedule(("shove", "drop")[random.integers(2)], layout.goals)
        job = PointedGoals(layout) if household else assignment(task, layout)[0]
        outcome = rig.loop.run(job, Request(SPEED, seed=seed))
        if condition != "mishap" or injector.done or not outcome.success:
            break
    (reached, goals), hits = rig.score(), sorted(rig.world.hits)
    good = outcome.success and reached == goals
    if hits or not good or (logs and outcome.retries > len(injector.done)):
        story = f"{reached} of {goals}, {outcome.message}, {outcome.retries} retries"
        print(f"{task} {seed}: {story}", *injector.done, *hits, outcome.log, sep="; ", flush=True)
    values = 1, good, outcome.success and not good, bool(hits), len(injector.done), outcome.retries
    alarm = not injector.done and "scene_changed" in (*rig.loop.mishaps, outcome.cause)
    return Counter(dict(zip(COLUMNS, map(int, (*values, alarm)), strict=True)))


def measure(
    condition: str, tasks: Sequence[str], count: int, seed: int, logs: Path | None = None
) -> None:
    """`count` runs, shared out among the tasks, or among the kinds of household object."""
    tasks = tasks or (OBJECTS if condition == "household" else TASKS)
    totals = {task: Counter[str]() for task in tasks}
    for each in seeds(seed, count, condition):
        task = tasks[each % len(tasks)]
        totals[task] += trial(condition, task, each, logs)
    totals["all"] = sum(totals.values(), Counter[str]())
    rows = [[task, *(counts[name] for name in COLUMNS)] for task, counts in totals.items()]
    show(CONDITIONS[condition], ["Task", *COLUMNS], rows)


def main(count: int = 10, seed: int = 1000) -> None:
    measure("calm", ["cubes_on_stands"], max(1, count // 5), seed)
    for condition in CONDITIONS:
        measure(condition, (), count, seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="One table of this benchmark.")
    parser.add_argument("condition", choices=CONDITIONS)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    measure(**vars(parser.parse_args()))
