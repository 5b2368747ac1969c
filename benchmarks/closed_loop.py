"""The closed loop under MuJoCo: from noisy camera frames to goals that hold in the true state.

python -m benchmarks.closed_loop calm|camera|mishap [--runs N] [--first SEED] [--task NAME]...
python -m benchmarks.closed_loop endurance [--runs N]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.exercises import arrange, job_for
from tamp_sampler_ros.simulation.prankster import Prankster
from tamp_sampler_ros.simulation.rig import Rig

TASKS = ("stacking", "sorting", "serving", "handover", "assembly")


def misplaced(pose, random):
    """The pose 3 mm and 0.5° off, in random directions."""
    shift, axis = (v / np.linalg.norm(v) for v in random.normal(size=(2, 3)))
    error = np.eye(4)
    error[:3, :3], error[:3, 3] = Rotation.from_rotvec(0.5 * axis, True).as_matrix(), 0.003 * shift
    return pose @ error


def trial(cell, planner, condition, task, seed, speed, logs=None):
    """One run in a new layout. Returns what to count, and a line on what went wrong."""
    rig, random = (
        Rig(cell, arrange(task, seed), planner, logs=logs, seed=seed),
        np.random.default_rng(seed),
    )
    prankster = Prankster(rig.robot, random)
    if condition == "camera":
        rig.eyes.believed = misplaced(rig.eyes.believed, random)
    if condition == "mishap":
        prankster.plot(("shove", "drop")[random.integers(2)], rig.layout.goals)
    outcome = rig.loop.run(job_for(task, rig), Request(speed, seed=seed))
    reached, goals = rig.score()
    counts = {
        "runs": 1,
        "succeeded": outcome.success and reached == goals,
        "false successes": outcome.success and reached < goals,
        "with hits": bool(rig.world.hits),
        "retries": outcome.retries,
        "mishaps": len(prankster.done),
    }
    story = (
        f"{reached} of {goals}; {outcome.message}; {prankster.done}; hits {rig.world.hits or ''}"
    )
    return counts, f"{story}; retries {outcome.retries} {outcome.log}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("condition", choices=("calm", "camera", "mishap", "endurance"))
    parser.add_argument("--runs", type=int, default=100, help="shared out among the tasks")
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--task", action="append")
    parser.add_argument("--speed", type=float, default=0.7)
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    args = parser.parse_args()
    cell = Cell.load(config_path("cells", "dual_panda.yaml"))
    planner, tasks = Planner(cell), args.task or TASKS
    totals = {task: Counter() for task in (*tasks, "all")}
    for number in range(args.runs):
        task, seed = tasks[number % len(tasks)], args.first + number
        counts, story = trial(cell, planner, args.condition, task, seed, args.speed, args.logs)
        for row in (task, "all"):
            totals[row].update({key: int(value) for key, value in counts.items()})
        if not counts["succeeded"] or counts["with hits"] or counts["retries"] > counts["mishaps"]:
            print(f"{task} {seed}: {story}", flush=True)
    for task, counts in totals.items():
        print(f"{task:16}", ", ".join(f"{value} {key}" for key, value in counts.items()))
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
