"""How the time to a whole plan grows with the numbers of obstacles and of goals."""

import resource

import numpy as np

from benchmarks.checks import solve
from benchmarks.families import cluttered, rearrange
from benchmarks.report import WARM_UP, milliseconds, seeds, show

SERIES = {"Obstacles": (cluttered, (10, 25, 50, 100)), "Goals": (rearrange, (3, 6, 12, 20, 30))}


def main(count: int = 20, seed: int = 0) -> None:
    solve(rearrange(3, WARM_UP), 0)
    for name, (draw, sizes) in SERIES.items():
        seconds, solved = np.zeros((len(sizes), count)), np.zeros(len(sizes), int)
        for each in seeds(seed, count, name):
            for row, size in enumerate(sizes):  # in turn, so that a busy moment falls on all sizes
                run = solve(draw(size, each), each)
                seconds[row, each - seed] = run.seconds
                solved[row] += not run.fault
                if run.fault:
                    print(f"{draw.__name__}({size}, seed={each}): {run.fault}")
        medians = np.median(seconds, axis=1)
        power = np.polyfit(np.log(sizes), np.log(medians), 1)[0]
        rows = [
            [size, f"{done}/{count}", *milliseconds(times), f"{1000 * median / size:.2f}"]
            for size, done, times, median in zip(sizes, solved, seconds, medians, strict=True)
        ]
        title = f"{name}: the median grows as their number to the power of {power:.2f}"
        show(title, [name, "Solved", "Median ms", "p90 ms", "Median ms for each"], rows)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
