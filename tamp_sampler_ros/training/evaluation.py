"""How often a sampler's seeds lead to a solution."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.factors import (
    EVERY,
    collision_rows,
    new_system,
    pose_rows,
)
from tamp_sampler_ros.planning.constraints.graph import Graph
from tamp_sampler_ros.planning.constraints.solver import free_columns
from tamp_sampler_ros.planning.failure import Budget
from tamp_sampler_ros.planning.samplers.choice import Sampler
from tamp_sampler_ros.planning.task.trials import Trials


def seed_error(builder: Builder, graph: Graph) -> float:
    """|φ|²: the squared residuals of all factors, for the graph's values as they are."""
    world, system = builder.state.world, new_system(graph)
    free_columns(world, graph, system)
    rows = pose_rows(world, graph, EVERY, system)
    for keyframe in range(len(graph.q)):
        rows = collision_rows(world, graph, keyframe, system, rows)
    return float(system.residuals[:rows] @ system.residuals[:rows])


def trials_needed(
    graphs: Sequence[Builder], sampler: Sampler, repeats: int, most: int
) -> tuple[Any, Any]:
    """For each run, the trials and the CPU seconds to the first solution, or infinity."""
    runs = []
    for number, builder in enumerate(graphs):
        for repeat in range(repeats):
            budget, started = Budget(Random(number * repeats + repeat), np.inf), time.thread_time()
            solved = Trials(builder, sampler, budget, 0).run(most) is not None
            runs.append((budget.trials, time.thread_time() - started) if solved else (np.inf,) * 2)
    trials, seconds = np.transpose(runs)
    return trials, seconds
