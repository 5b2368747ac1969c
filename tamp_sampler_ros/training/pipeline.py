"""From example problems to weights. Each step leaves files, so a run that is killed can go on."""

import hashlib
import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.planning.samplers.choice import choose_sampler
from tamp_sampler_ros.planning.samplers.learned import Model
from tamp_sampler_ros.planning.samplers.weights import Weights, cell_identity
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.training.data import (
    Data,
    end_with_parent,
    load_shards,
    main_graph,
    make_shard,
)
from tamp_sampler_ros.training.evaluation import trials_needed
from tamp_sampler_ros.training.export import export, load_checkpoint, save_checkpoint
from tamp_sampler_ros.training.trainer import Recipe, Trainer
from tamp_sampler_ros.training.variation import vary

SHARD = 250  # problems
CHECKPOINT = 500  # steps
FEWEST = 20  # problems of a kind that are worth training on
Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""


@dataclass
class Training:
    """Weights go to `out`; data and checkpoints to `out/work`, which may be deleted afterwards."""

    file: CellFile
    name: str
    examples: Sequence[Problem]
    out: Path
    progress: Progress = lambda what, done, total: None

    def __post_init__(self) -> None:
        self.file = self.file.model_copy(update={"weights": None})
        self.planner = Planner(Cell(self.file))
        robot = self.planner.robot
        if (
            len(
                {
                    (flags.sum(), base >= 0)
                    for flags, base in zip(robot.moved_by, robot.world.arms["base"], strict=True)
                }
            )
            > 1
        ):
            raise InputError(
                f"{self.name}: to be trained, both arms need the same number of joints"
            )
        inputs = [self.file.model_dump_json(), *(p.model_dump_json() for p in self.examples)]
        self.work = self.out / "work" / hashlib.sha256("".join(inputs).encode()).hexdigest()[:12]

    def _varied(self, first: int, count: int) -> list[Problem]:
        """The examples themselves come first, and then their variations."""
        problems = []
        for number in range(first, first + count):
            example = self.examples[number % len(self.examples)]
            fresh = number < len(self.examples)
            problems.append(example if fresh else vary(example, np.random.default_rng(number)))
        return problems

    def data(self, count: int) -> dict[str, Data]:
        """By kind, from `count` problems, solved on all cores."""
        spans = [(first, min(SHARD, count - first)) for first in range(0, count, SHARD)]
        paths = [self.work / f"problems-{first}-{size}.npz" for first, size in spans]
        workers = min(len(os.sched_getaffinity(0)), len(spans))
        with ProcessPoolExecutor(
            workers, multiprocessing.get_context("spawn"), end_with_parent
        ) as pool:
            jobs = [
                pool.submit(
                    make_shard, self.file.model_dump_json(), self._varied(*span), span[0], path
                )
                for span, path in zip(spans, paths, strict=True)
                if not path.exists()
            ]
            try:
                for done, job in enumerate(jobs, len(paths) - len(jobs) + 1):
                    job.result()
                    self.progress("solving problems", done, len(paths))
            finally:
                pool.shutdown(cancel_futures=True)
        found = {
            kind: data for kind, data in load_shards(paths).items() if len(data["q"]) >= FEWEST
        }
        if not found:
            raise InputError(
                f"fewer than {FEWEST} of {count} problems are solved by one pick-and-place, "
                "handover or assembly; see whether `tamp-sampler plan` solves the examples"
            )
        return found

    def fit(self, kind: str, data: Data, recipe: Recipe) -> Weights:
        trainer = Trainer(
            self.planner.robot, data, recipe, "cuda" if torch.cuda.is_available() else "cpu"
        )
        settings = "-".join(map(str, (kind, len(data["q"]), *vars(recipe).values())))
        checkpoint = self.work / f"{settings}.checkpoint"
        done = load_checkpoint(trainer, checkpoint) if checkpoint.exists() else 0
        for number in range(done, recipe.steps):
            trainer.step(number)
            if (number + 1) % CHECKPOINT == 0 or number + 1 == recipe.steps:
                save_checkpoint(trainer, number + 1, checkpoint)
            self.progress(f"training {kind}", number + 1, recipe.steps)
        return export(trainer, self.name, cell_identity(self.planner.robot), kind)

    def evaluate(self, weights: Weights, first: int, count: int) -> dict[str, tuple[float, float]]:
        """By sampler, the share solved in one trial and in three, of variations from `first` on."""
        kind, models = weights.header.kind, {str(weights.header.kind): Model(weights)}
        found = (
            main_graph(self.planner, p, 0)
            for p in self._varied(max(first, len(self.examples)), count)
        )
        graphs = [graph[1] for graph in found if graph and graph[0] == kind]
        shares = {}
        for name in ("learned", "analytic", "nearest", "rand-data", "rand") if graphs else ():
            trials = trials_needed(graphs, choose_sampler(name, models), 3, 3)[0]
            shares[name] = float(np.mean(trials <= 1)), float(np.mean(trials <= 3))
        return shares
