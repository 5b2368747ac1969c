"""Success, time, trials, seconds of motion and memory on new problems of every family."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.checks import solve
from benchmarks.families import FAMILIES, draw
from benchmarks.report import WARM_UP, milliseconds, seeds, show
from tamp_sampler_ros.model.files import save

FAILED = Path("out", "failed")


def measure(family: str, count: int, first: int) -> list[object]:
    """One row of the table. Problems that fail are saved, to be planned again or viewed."""
    solve(draw(family, WARM_UP), 0)
    seconds, keyframes, trials, motion = [], [], [], []
    for seed in seeds(first, count, family):
        problem = draw(family, seed)
        run = solve(problem, seed)
        seconds.append(run.seconds)
        trials.append(run.plan.trials)
        if run.fault:
            save(problem, path := FAILED / f"{family}_{seed}.yaml")
            print(f"{path} --seed {seed}: {run.fault}", flush=True)
        else:
            motion.append(run.plan.duration)
            keyframes.append(run.plan.seconds.keyframes)
    return [
        family,
        f"{len(motion)}/{count}",
        *milliseconds(seconds),
        milliseconds(keyframes)[0] if motion else "",
        f"{np.median(trials):g}",
        f"{np.median(motion):.1f}" if motion else "",
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    ]


def main(count: int = 100, seed: int = 0, families: tuple[str, ...] = tuple(FAMILIES)) -> None:
    rows = []
    for family in families:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # for its own peak of memory
            rows.append(fresh.submit(measure, family, count, seed).result())
    columns = ["Family", "Solved", "Median ms", "p90 ms", "Keyframes ms", "Trials", "Motion s"]
    show("Whole checked plans", [*columns, "Peak MB"], rows)
