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
from zipfile import BadZipFile

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.factors import collision_rows, new_system
from tamp_sampler_ros.planning.constraints.graph import HOLD, REGION, SATISFIED, VARIABLE, Graph
from tamp_sampler_ros.planning.failure import Budget, BudgetExhausted, PlanningFailure
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.planning.samplers.choice import Draw, analytic
from tamp_sampler_ros.planning.samplers.image import draw
from tamp_sampler_ros.planning.samplers.learned import context_of
from tamp_sampler_ros.planning.samplers.weights import kind_of
from tamp_sampler_ros.planning.task.trials import Trials
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.training.penalty import Graphs

VERSION = 1
SOLUTIONS = 6  # of each problem
CANDIDATES = 24  # solutions, from which those with the most room are chosen
ROOM = 0.07  # metres beyond each margin, within which two bodies crowd each other
MOST_TRIALS = 400
_RECORDS = {"variables": VARIABLE, "regions": REGION, "holds": HOLD}

Data = dict[str, Any]
"""Arrays with a row for each problem, but for `regions`, which all share."""


def main_graph(planner: Planner, problem: Problem, seed: int) -> tuple[str, Builder] | None:
    """The graph with which the planner does a problem's last action, if of a learned kind."""
    started: list[tuple[str | None, Builder]] = []

    def watching(builder: Builder, graph: Graph) -> Draw:
        started.append((kind_of(builder, graph), builder))
        return analytic(builder, graph)

    with suppress(PlanningFailure, BudgetExhausted):
        sequence = planner.sequence(problem, watching, Budget(Random(seed), np.inf, MOST_TRIALS))
        sequence.complete()
        if started and (kind := started[-1][0]):
            return kind, started[-1][1]
    return None


def crowding(world: CollisionModel, graph: Graph) -> float:
    """The sum of the squared collision residuals, if every margin were wider by ROOM."""
    wide = world._replace(clearance=world.clearance + ROOM, link_margins=world.link_margins + ROOM)
    system, total = new_system(graph), 0.0
    for keyframe in range(len(graph.q)):
        lacks = system.residuals[: collision_rows(wide, graph, keyframe, system, 0)]
        total += float(lacks @ lacks)
    return total


def solved(builder: Builder, count: int, seed: int) -> Data | None:
    """A row with `count` solutions, and the mean number of trials that one took.

    They are the roomiest of up to CANDIDATES. A seed near a cramped solution often fails.
    """
    random = Random(seed)
    trials = Trials(builder, analytic, Budget(random, np.inf), 0)
    graph, found, trial, spent = trials.graph, list[tuple[float, Any, Any]](), 0, 0
    while len(found) < max(count, CANDIDATES) and spent < MOST_TRIALS * count // SOLUTIONS:
        verdict = trials.attempt(trial, random.getrandbits(31))[0]
        trial, spent = trial + 1, spent + 1
        if verdict[0] == SATISFIED:
            values, q, trial = graph.variables["value"].copy(), graph.q.copy(), 0
            found.append((crowding(builder.state.world, graph), values, q))
    if len(found) < count:
        return None
    crowdings, values, q = map(np.array, zip(*found, strict=True))
    chosen = np.sort(crowdings.argsort(kind="stable")[:count])  # in the order of finding
    heights, roles = draw(builder)
    row = {"heights": heights, "roles": roles, "context": context_of(builder, graph)}
    row |= {"values": values[chosen], "q": q[chosen], "trials": spent / len(found)}
    return graph._asdict() | row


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


def _read_shard(path: Path) -> dict[str, Any]:
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        version = arrays.pop("version")
    except (OSError, BadZipFile, EOFError, KeyError, ValueError):
        raise InputError(f"{path}: not a data set; delete it to have it made anew") from None
    if version > VERSION:
        raise InputError(f"{path}: version {version} is newer than this program")
    return arrays


def load_shards(paths: Iterable[Path]) -> dict[str, Data]:
    parts: dict[str, list[Data]] = {}
    for arrays in map(_read_shard, paths):
        for kind in sorted({name.partition(".")[0] for name in arrays}):
            own = {n.partition(".")[2]: a for n, a in arrays.items() if n.startswith(f"{kind}.")}
            parts.setdefault(kind, []).append(own)
    return {kind: joined(some) for kind, some in parts.items()}


def graphs_of(data: Data, rows: Any) -> Graphs:
    """Copies of the graphs of some problems, one for each of their solutions."""
    each = np.repeat(rows, data["q"].shape[1])
    variables, values, q = data["variables"][each], data["values"][rows], data["q"][rows]
    variables["value"] = values.reshape(-1, *values.shape[2:])
    q = q.reshape(-1, *q.shape[2:])
    return Graphs(q, variables, data["regions"], data["holds"][each], data["idle"][each])
