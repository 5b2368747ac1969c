"""A bin of ten objects is emptied with a fixed and a wrist camera, through the nodes."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.report import planner_for, show
from benchmarks.through_nodes import Case, Trial, in_process, through_nodes
from tamp_sampler_ros.geometry.stacking.heaps import heap
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.scenarios.bins import EMPTY_IT, TRAY, filled_bin

CELL = config_path("cells", "dual_panda_cameras.yaml")
COLUMNS = (
    "Runs",
    "Objects",
    "In the tray",
    "Counted as moved",
    "Successes",
    "False successes",
    "Runs with a hit",
    "... on something fixed",
)


def _scored(trial: Trial) -> Trial:
    loose = [thing for thing in trial.truth.objects if thing.movable]
    return trial._replace(reached=len(heap(TRAY, loose)), goals=len(loose))


def _figures(trial: Trial) -> Counter[str]:
    """Any touch by a link or a carried object is a hit, also on a neighbour in the heap."""
    told, done = trial.outcome.success, trial.reached == trial.goals
    fixed = tuple(f" hit {thing.id}" for thing in (*trial.truth.objects, TRAY) if thing.fixed)
    values = 1, trial.goals, trial.reached, trial.outcome.moved, told and done, told and not done
    hits = bool(trial.hits), any(hit.endswith(fixed) for hit in trial.hits)
    return Counter(dict(zip(COLUMNS, map(int, (*values, *hits)), strict=True)))


def main(
    count: int = 1,
    seed: int = 1000,
    meshes: Path | None = None,
    objects: int = 10,
    ros: bool = True,
    logs: Path | None = None,
) -> None:
    """The tray is a fixture. Odd seeds have a post that the fixed camera does not see."""
    cell, seeds = planner_for(str(CELL)).cell, range(seed, seed + count)
    layouts = ((each, filled_bin(cell, each, objects, meshes, each % 2 == 1)) for each in seeds)
    cases = (Case(each, layout, (EMPTY_IT,)) for each, layout in layouts)
    totals = {"no": Counter[str](), "yes": Counter[str]()}
    with tempfile.TemporaryDirectory() as folder:
        with_tray = load(CellFile, CELL).model_copy(update={"fixtures": (TRAY,)})
        save(with_tray, path := Path(folder, "cell.yaml"))
        for trial in map(_scored, (through_nodes if ros else in_process)(path, cases, logs)):
            print(trial, *(f"  {e.cause}: {e}" for e in trial.outcome.left), sep="\n", flush=True)
            totals["yes" if trial.case.seed % 2 else "no"] += _figures(trial)
    rows = ([name, *(counts[column] for column in COLUMNS)] for name, counts in totals.items())
    show("Out of a bin", ("Hidden obstacle", *COLUMNS), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meshes", nargs="?", type=Path, help="a folder; else generated objects")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--objects", type=int, default=10, help="in each bin")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--no-ros", dest="ros", action="store_false", help="run in this process")
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    main(**vars(parser.parse_args()))
