"""The tests' independent checker, applied alike to every planner's answers."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import TIMEOUT, planner_for
from tamp_sampler_ros.geometry.shapes import forget_shapes
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.robot.cell import Cell

sys.path.append(str(Path(__file__).parents[1] / "test"))
from replay import replay
from replay_world import World, robots_of

__all__ = ["is_free", "robots_of", "solve"]


class Run(NamedTuple):
    """`fault` says why the plan does not solve its problem. `seconds` is then the timeout."""

    plan: Plan
    seconds: float
    fault: str | None


def solve(problem: Problem, seed: int) -> Run:
    """Plan with the default settings, timing the whole call, and replay the plan."""
    planner = planner_for(problem.cell)
    forget_shapes()
    started = time.process_time()
    plan = planner.plan(problem, seed=seed, timeout=TIMEOUT)
    seconds = time.process_time() - started
    try:
        replay(planner.cell, problem, plan)
    except AssertionError as fault:
        return Run(plan, TIMEOUT, str(fault))
    return Run(plan, seconds, None)


def is_free(
    cell: Cell,
    problem: Problem,
    path: Array,
    poses: dict[str, Array] | None = None,
    held: dict[str, str] | None = None,
    clearance: float = 0.0,
) -> bool:
    """Whether the real meshes stay `clearance` from everything along `path` (n, joints).

    `poses` moves objects, and `held` gives the object in each arm's hand at the path's start.
    """
    world = World(cell, problem, {})
    world.q = np.array(path[0])
    world.poses |= poses or {}
    for arm, name in (held or {}).items():
        world.attach(arm, name)
    try:
        world.follow(path)
    except AssertionError:
        return False
    return not clearance or all(near.gap >= clearance for near in world.approaches)
