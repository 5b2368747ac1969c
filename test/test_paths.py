"""Sweeps against dense sampling, timing against the limits, and path queries."""

from itertools import pairwise

import numpy as np
import pytest
from scenes import box, planner, problem

from tamp_sampler_ros.collision.continuous import FREE, allow_closeness, sweep
from tamp_sampler_ros.collision.distance import pair_gap
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.planning.motion.moves import trajectory
from tamp_sampler_ros.planning.motion.timing import PERIOD
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import initial_state

STAY = {"joints": {"left_panda_joint1": 0}}


def wires(rng):
    """Obstacles so thin that samples along a path would step over them."""
    return [
        box(f"wire_{n}", *rng.uniform(-0.7, 0.7, 2), (0.001, 0.001, 0.3), rng.uniform(0, 0.7))
        for n in range(8)
    ]


def least_excess(state, validator, path, samples):
    """The least of all pairs' gaps beyond their margins, at many points of each segment."""
    pairs, least = validator.checks.pairs, np.inf
    for start, end in pairwise(path):
        for q in np.linspace(start, end, samples):
            pairs["nearest"] = np.inf
            allow_closeness(state.world, validator.checks, q, True)
            least = min(least, (pairs["nearest"] - pairs["margin"]).min())
    return least


@pytest.mark.parametrize("cell", ["dual_panda", "mobile_pandas"])
@pytest.mark.parametrize("segments", [1, 40])
def test_what_a_sweep_calls_free_is_free_and_what_it_blames_is_close(cell, segments):
    robot, rng, outcomes = planner(cell).robot, np.random.default_rng(segments), []
    moving, home = robot.world.dofs["arms"] > 0, robot.cell.home
    while len(outcomes) < 40:
        state = initial_state(robot, problem(wires(rng), STAY), ())
        validator = MotionValidator(state, "", moving, home)
        if np.isfinite(validator.checks.pairs["nearest"]).any():
            continue
        goal = home + moving * rng.normal(0, rng.uniform(0.1, 0.9), len(home))
        path = np.linspace(home, goal, segments + 1)
        path[1:] += moving * rng.normal(0, 0.01, path[1:].shape)
        progress, pair = sweep(state.world, validator.checks, path)
        outcomes.append(pair == FREE)
        if pair == FREE:
            assert least_excess(state, validator, path, 400 // segments) >= 0
        else:
            q = np.array([np.interp(progress, range(len(path)), column) for column in path.T])
            a, b, required = validator.checks.pairs[["a", "b", "required"]][pair].item()
            assert pair_gap(state.world, a, b, q)[0] < required + 1e-4
    assert 5 < sum(outcomes) < 35


@pytest.mark.parametrize("cell", ["dual_panda", "ur5"])
def test_timed_paths_keep_every_limit_and_waste_little(cell):
    robot, rng = planner(cell).robot, np.random.default_rng(0)
    state = initial_state(robot, problem([], STAY), ())
    limits, moving = robot.cell.limits, robot.world.dofs["arms"] > 0
    for _ in range(40):
        steps = rng.normal(size=(rng.integers(1, 6), len(moving))) * 10 ** rng.uniform(-3, 0.2)
        path = robot.cell.home + moving * np.vstack([0 * steps[0], steps.cumsum(axis=0)])
        lengths = np.linalg.norm(np.diff(path, axis=0), axis=1)
        radii = np.r_[0, np.minimum(lengths[1:], lengths[:-1]) * rng.uniform(1e-3, 0.5), 0]
        move, points = trajectory(state, path, radii, 1.0)
        assert (points[[0, -1]] == path[[0, -1]]).all()
        rate = np.pad(points, ((3, 3), (0, 0)), mode="edge")
        for limit in (limits.velocity, limits.acceleration, limits.jerk):
            rate = np.diff(rate, axis=0) / PERIOD
            assert (np.abs(rate) <= 1.005 * limit).all()
        change = np.abs(np.diff(path, axis=0))
        stopping = (change / limits.velocity).max(1) + 2 * np.sqrt(
            change / limits.acceleration
        ).max(1)
        assert move.times[-1] < stopping.sum() + 0.3


def test_a_path_query_goes_round_a_wall():
    cell = planner().cell
    wall = box("wall", 0.25, 0.35, (0.02, 0.02, 0.7), fixed=True)
    task = problem([wall], STAY)
    space, goal = planner().among(task.objects), cell.configuration({"left_panda_joint1": 1.6})
    path = space.path(cell.home, goal)
    assert len(path) > 2
    assert (path[[0, -1]] == [cell.home, goal]).all()
    state = initial_state(planner().robot, task, ())
    assert least_excess(state, MotionValidator(state, "", goal == goal, cell.home), path, 200) >= 0
    assert space.path(cell.home, cell.configuration({"left_panda_joint2": 1.7})) is None
    with pytest.raises(InputError, match="limits"):
        space.path(cell.home, goal + 9)
