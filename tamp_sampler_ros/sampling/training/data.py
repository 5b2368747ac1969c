"""Data sets: solved graphs with their scene images, made by the analytic sampler."""

import io
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from multiprocessing import parent_process
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any

import numpy as np

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.builder import Builder
from tamp_sampler_ros.planning.failure import Budget, Spent, Stuck
from tamp_sampler_ros.planning.graph import HOLD, REGION, SATISFIED, VARIABLE, Graph
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.planning.trials import Trials
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.sampling.image import draw
from tamp_sampler_ros.sampling.learned import context_of
from tamp_sampler_ros.sampling.penalty import Graphs
from tamp_sampler_ros.sampling.samplers import Draw, analytic
from tamp_sampler_ros.sampling.weights import kind_of

VERSION = 1
SOLUTIONS = 6  # of each problem
MOST_TRIALS = 400
_RECORDS = {"variables": VARIABLE, "regions": REGION, "holds": HOLD}

Data = dict[str, Any]
"""Arrays with a row for each problem, but for `regions`, which all share."""


def main_graph(planner: Planner, problem: Problem, seed: int) -> tuple[str, Builder] | None:
    """The graph with which the planner does a problem's last job, if that is of a learned kind."""
    started: list[tuple[str | None, Builder]] = []

    def watching(builder: Builder, graph: Graph) -> Draw:
        started.append((kind_of(builder, graph), builder))
        return analytic(builder, graph)

    with suppress(Stuck, Spent):
        sequence = planner.sequence(problem, watching, Budget(Random(seed), np.inf, MOST_TRIALS))
        sequence.complete()
        if started and (kind := started[-1][0]):
            return kind, started[-1][1]
    return None


def solved(builder: Builder, count: int, seed: int) -> Data | None:
    """A row with `count` solutions, and the mean number of trials that one took."""
    random = Random(seed)
    trials = Trials(builder, analytic, Budget(random, np.inf), 0)
    graph, found, trial = trials.graph, [], 0
    for number in range(MOST_TRIALS * count // SOLUTIONS):
        verdict, trial = trials.attempt(trial, random.getrandbits(31))[0], trial + 1
        if verdict[0] == SATISFIED:
            found.append((graph.variables["value"].copy(), graph.q.copy()))
            trial = 0
        if len(found) == count:
            heights, roles = draw(builder)
            values, q = map(np.array, zip(*found, strict=True))
            row = {"heights": heights, "roles": roles, "context": context_of(builder, graph)}
            return (
                graph._asdict() | row | {"values": values, "q": q, "trials": (number + 1) / count}
            )
    return None


def joined(parts: Sequence[Data], stack: bool = False) -> Data:
    """Several data sets as one; with `stack`, of single rows."""
    join = np.stack if stack else np.concatenate
    data = {name: join([part[name] for part in parts]) for name in parts[0] if name != "regions"}
    data["regions"] = np.concatenate([part["regions"] for part in parts])
    firsts = np.cumsum([0, *(len(part["regions"]) for part in parts[:-1])])
    shifts = np.repeat(firsts, [1 if stack else len(part["q"]) for part in parts])
    data |= {name: data[name].astype(kind) for name, kind in _RECORDS.items()}
    for field in ("first", "end", "region"):
        data["variables"][field] += shifts[:, None]
    return data


def collect(planner: Planner, problems: Iterable[Problem], seed: int) -> dict[str, Data]:
    """By kind, the data of those problems that have solutions."""
    rows: dict[str, list[Data]] = {}
    for number, problem in enumerate(problems, seed):
        graph = main_graph(planner, problem, number)
        if graph and (row := solved(graph[1], SOLUTIONS, number)):
            rows.setdefault(graph[0], []).append(row)
    return {kind: joined(some, stack=True) for kind, some in rows.items()}


def end_with_parent() -> None:
    """For a worker process, which would otherwise wait for ever after its parent is killed."""

    def watch(parent: Any) -> None:
        parent.join()
        os._exit(1)

    Thread(target=watch, args=(parent_process(),), daemon=True).start()


@cache
def _planner(cell: str) -> Planner:
    return Planner(Cell(CellFile.model_validate_json(cell)))


def make_shard(cell: str, problems: Iterable[Problem], seed: int, path: Path) -> None:
    """Solve problems for a cell file, given as JSON, and write their data."""
    by_kind = collect(_planner(cell), problems, seed)
    arrays = {f"{kind}.{name}": a for kind, data in by_kind.items() for name, a in data.items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, version=VERSION, **arrays)
    write_atomically(path, buffer.getvalue())


def load_shards(paths: Iterable[Path]) -> dict[str, Data]:
    parts: dict[str, list[Data]] = {}
    for path in paths:
        with np.load(path, allow_pickle=False) as file:
            if file["version"] != VERSION:
                raise InputError(f"{path}: version {file['version']} is newer than this program")
            for kind in sorted({name.partition(".")[0] for name in file} - {"version"}):
                names = [name for name in file if name.startswith(f"{kind}.")]
                parts.setdefault(kind, []).append({n.partition(".")[2]: file[n] for n in names})
    return {kind: joined(some) for kind, some in parts.items()}


def graphs_of(data: Data, rows: Any) -> Graphs:
    """Copies of the graphs of some problems, one for each of their solutions."""
    each = np.repeat(rows, data["q"].shape[1])
    variables, values, q = data["variables"][each], data["values"][rows], data["q"][rows]
    variables["value"] = values.reshape(-1, *values.shape[2:])
    q = q.reshape(-1, *q.shape[2:])
    return Graphs(q, variables, data["regions"], data["holds"][each], data["idle"][each])
