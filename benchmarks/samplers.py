"""The samplers beside each other, with one solver: success by trials and by time, and `auto`."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.families import FAMILIES, draw
from benchmarks.report import TIMEOUT, WARM_UP, milliseconds, planner_for, seeds, show
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import SATISFIED, Graph
from tamp_sampler_ros.planning.samplers.choice import Draw, Sampler, choose_sampler
from tamp_sampler_ros.training.data import main_graph
from tamp_sampler_ros.training.evaluation import seed_error, trials_needed

NAMES = ("learned", "nearest", "analytic", "rand-data", "rand")
COMPARED = ("mobile_handover", "mobile_assembly", "cubby")
REPEATS, MOST_TRIALS, RANKED = 10, 10, 4
PICTURE = Path("out", "solved_by_trials.png")


def graphs_for(family: str, first: int, count: int) -> list[Builder]:
    """The graphs of `count` new problems."""
    graphs: list[Builder] = []
    while len(graphs) < count:
        problem, first = draw(family, first), first + 1
        if found := main_graph(planner_for(problem.cell), problem, 0):
            graphs.append(found[1])
    return graphs


def ranked(sampler: Sampler) -> Sampler:
    """Of RANKED seeds, the one with the least error."""

    def start(builder: Builder, graph: Graph) -> Draw:
        one = sampler(builder, graph)

        def error(draw: tuple[int, int]) -> float:
            return seed_error(builder, graph) if one(*draw)[0] == SATISFIED else np.inf

        return lambda trial, seed: one(
            *min(((RANKED * trial + k, (seed + k) % 2**31) for k in range(RANKED)), key=error)
        )

    return start


def plot(curves: dict[str, dict[str, Any]]) -> None:
    from matplotlib.figure import Figure

    figure, counts = Figure(figsize=(10, 3.2), layout="constrained"), range(1, MOST_TRIALS + 1)
    panels = figure.subplots(1, len(curves), sharey=True)
    for axes, (family, by_name) in zip(panels, curves.items(), strict=True):
        for name, trials in by_name.items():
            axes.plot(counts, [np.mean(trials <= n) for n in counts], "o-", ms=3, label=name)
        axes.set(title=family, xlabel="trials", ylim=(0, 1.02))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("share solved")
    panels[0].legend(loc="lower right")
    PICTURE.parent.mkdir(exist_ok=True)
    figure.savefig(PICTURE, dpi=90)


def by_trials(count: int, first: int) -> None:
    rows, curves = [], {}
    for family in COMPARED:
        graphs, models = graphs_for(family, first, count), planner_for(draw(family, 0).cell).models
        for name in NAMES:
            sampler = choose_sampler(name, models)
            trials_needed(graphs[:1], ranked(sampler), 1, 1)  # loads the kernels
            trials, seconds = trials_needed(graphs, sampler, REPEATS, MOST_TRIALS)
            best_of = trials_needed(graphs, ranked(sampler), 2, 1)[0]
            shares = [
                trials <= 1,
                trials <= 3,
                trials <= 10,
                best_of <= 1,
                seconds <= 1e-3,
                seconds <= 3e-3,
            ]
            rows.append([family, name, *(f"{share.mean():.4f}" for share in shares)])
            curves.setdefault(family, {})[name] = trials
    columns = ["Family", "Sampler", "1 trial", "3", "10", f"1, best of {RANKED}", "1 ms", "3 ms"]
    show("Share solved", columns, rows)
    plot(curves)


def keyframe_seconds(problem: Any, seed: int, sampler: str) -> float:
    planner, started = planner_for(problem.cell), time.process_time()
    solved = planner.plan(problem, seed, TIMEOUT, sampler, keyframes_only=True).solved
    return time.process_time() - started if solved else TIMEOUT


def auto_beside_analytic(count: int, first: int, families: tuple[str, ...]) -> None:
    rows = []
    for family in families:
        keyframe_seconds(draw(family, WARM_UP), 0, "auto")
        runs = []
        for seed in seeds(first, count, family):
            order = ["analytic", "auto"][:: 1 if seed % 2 else -1]  # the second finds warm caches
            seconds = {name: keyframe_seconds(draw(family, seed), seed, name) for name in order}
            runs.append((seconds["analytic"], seconds["auto"]))
        plain, auto = np.transpose(runs)
        ratios = np.percentile(auto, (50, 90)) / np.percentile(plain, (50, 90))
        rows.append(
            [family, *milliseconds(plain), *milliseconds(auto), *(f"{r:.2f}" for r in ratios)]
        )
    columns = [
        "Family",
        "analytic, median ms",
        "p90",
        "auto, median ms",
        "p90",
        "Ratio, median",
        "p90",
    ]
    show("Time to keyframes", columns, rows)


def main(count: int = 200, seed: int = 0, families: tuple[str, ...] = tuple(FAMILIES)) -> None:
    by_trials(count, seed)
    auto_beside_analytic(count, seed, families)
