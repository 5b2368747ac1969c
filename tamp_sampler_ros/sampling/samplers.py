"""The samplers by name, behind one interface."""

from collections.abc import Callable

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.planning.graph import Graph, Verdict
from tamp_sampler_ros.robot.compiled import Robot
from tamp_sampler_ros.robot.world import World
from tamp_sampler_ros.sampling.analytic import sample, sample_blindly

Sampler = Callable[[World, Graph, int, int], Verdict]
"""Writes a seed into the graph, given the trial's number and a random seed.

Its verdict is SATISFIED if that is worth solving, and else names the factor that it could not meet.
"""


def choose_sampler(name: str, robot: Robot) -> Sampler:
    def analytic(world: World, graph: Graph, trial: int, seed: int) -> Verdict:
        return sample(world, graph, robot.postures, trial, seed)

    def rand(world: World, graph: Graph, trial: int, seed: int) -> Verdict:
        return sample_blindly(world, graph, seed)

    samplers = {"auto": analytic, "analytic": analytic, "rand": rand}
    if name not in samplers:
        raise InputError(f"sampler: {unknown('sampler', name, samplers)}")
    return samplers[name]
