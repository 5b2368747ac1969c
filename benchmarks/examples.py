"""The shipped example problems, on every shipped robot, each under several seeds."""

import numpy as np

from benchmarks.checks import solve
from benchmarks.report import WARM_UP, milliseconds, seeds, show
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path


def main(count: int = 10, seed: int = 0) -> None:
    rows = []
    for path in sorted(config_path("problems").glob("*.yaml")):
        problem = load(Problem, path)
        solve(problem, WARM_UP)
        runs = {each: solve(problem, each) for each in seeds(seed, count, path.stem)}
        for each, run in runs.items():
            if run.fault:
                print(f"{path.name} --seed {each}: {run.fault}", flush=True)
        motion = [run.plan.duration for run in runs.values() if not run.fault]
        times = milliseconds([run.seconds for run in runs.values()])
        rows.append(
            [
                path.stem,
                f"{len(motion)}/{count}",
                *times,
                f"{np.median(motion):.1f}" if motion else "",
            ]
        )
    show("Example problems", ["Problem", "Solved", "Median ms", "p90 ms", "Motion s"], rows)
