"""The samplers by name, behind one interface."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import Graph, Verdict
from tamp_sampler_ros.planning.samplers.analytic import sample, sample_blindly
from tamp_sampler_ros.planning.samplers.learned import Model, sample_learned
from tamp_sampler_ros.planning.samplers.weights import kind_of

Draw = Callable[[int, int], Verdict]
"""Writes a seed into its graph, given the trial's number and a random seed.

Its verdict is SATISFIED if that is worth solving, and else names the factor that it could not meet.
"""
Sampler = Callable[[Builder, Graph], Draw]

RECALLED = 3


def analytic(builder: Builder, graph: Graph) -> Draw:
    world, postures = builder.state.world, builder.state.robot.postures
    return lambda trial, seed: sample(world, graph, postures, trial, seed)


def rand(builder: Builder, graph: Graph) -> Draw:
    return lambda trial, seed: sample_blindly(builder.state.world, graph, seed)


def learned(model: Model, builder: Builder, graph: Graph) -> Draw:
    world, scene = builder.state.world, model.scene(builder, graph)
    return lambda trial, seed: sample_learned(world, graph, model.nets, *scene, model.steps, seed)


def nearest(model: Model, builder: Builder, graph: Graph) -> Draw:
    """The solutions of the stored problems, the most similar first."""
    rows = model.same_arms(graph)
    rows = rows[np.argsort(model.distances(builder, graph)[rows])]
    return lambda trial, seed: model.recall(builder.state.world, graph, rows[trial % len(rows)])


def rand_data(model: Model, builder: Builder, graph: Graph) -> Draw:
    rows = model.same_arms(graph)
    return lambda trial, seed: model.recall(builder.state.world, graph, rows[seed % len(rows)])


class Mixed:
    """Analytic seeds. If the first fails on a problem that looks hard, the nearest stored
    solutions come next, and then learned and analytic seeds by turns."""

    def __init__(self, model: Model, builder: Builder, graph: Graph) -> None:
        self._problem, self._plain = (model, builder, graph), analytic(builder, graph)

    @cached_property
    def _hard(self) -> bool:
        return Model.looks_hard(*self._problem)

    @cached_property
    def _nearest(self) -> Draw:
        return nearest(*self._problem)

    @cached_property
    def _learned(self) -> Draw:
        return learned(*self._problem)

    def __call__(self, trial: int, seed: int) -> Verdict:
        if trial == 0 or not self._hard:
            return self._plain(trial, seed)
        if trial <= RECALLED:
            return self._nearest(trial - 1, seed)
        return self._plain(trial // 2, seed) if trial % 2 else self._learned(trial, seed)


_PLAIN: dict[str, Sampler] = {"analytic": analytic, "rand": rand}
_TRAINED: dict[str, Callable[[Model, Builder, Graph], Draw]] = {
    "auto": Mixed,
    "learned": learned,
    "nearest": nearest,
    "rand-data": rand_data,
}


def choose_sampler(name: str, models: dict[str, Model]) -> Sampler:
    """Graphs of a kind that has no model get analytic seeds."""
    if name in _PLAIN:
        return _PLAIN[name]
    if name not in _TRAINED:
        raise InputError(f"sampler: {unknown('sampler', name, [*_TRAINED, *_PLAIN])}")
    if not models and name != "auto":
        raise InputError(
            f"sampler: {name!r} needs weights, and this cell has none; "
            "make them with `tamp-sampler train`, and name them as `weights` in the cell file"
        )

    def start(builder: Builder, graph: Graph) -> Draw:
        model = models.get(kind_of(builder, graph) or "")
        return _TRAINED[name](model, builder, graph) if model else analytic(builder, graph)

    return start
