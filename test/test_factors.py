"""Each factor's Jacobian against finite differences, and the solver's results."""

from random import Random

import numpy as np
import pytest
from scenes import box, pad, planner, problem
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.planning.actions.base import Context
from tamp_sampler_ros.planning.actions.from_goals import from_goals
from tamp_sampler_ros.planning.constraints.factors import (
    EVERY,
    collision_rows,
    new_system,
    pose_rows,
)
from tamp_sampler_ros.planning.constraints.graph import (
    COLLISION,
    GRASP,
    KIN,
    POSITION,
    RELPOSE,
    SATISFIED,
)
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS
from tamp_sampler_ros.planning.constraints.solver import solve
from tamp_sampler_ros.planning.failure import Budget
from tamp_sampler_ros.planning.samplers.analytic import sample
from tamp_sampler_ros.planning.state import initial_state

BAR = (0.2, 0.03, 0.03)
OBJECTS = [box("a", 0.4, 0.5, BAR), box("b", -0.4, -0.5, BAR), pad("goal", 0.3, -0.6, 0.2)]
GOALS = {
    "handover": {"place": "a", "onto": "goal"},
    "join": {"join": "b", "to": "a", "at": {"xyz": (0, 0.115, 0), "rpy": (0, 0, np.pi / 2)}},
}


def solved_graph(kind, cell, seed):
    robot, task = planner(cell).robot, problem(OBJECTS, GOALS[kind])
    state = initial_state(robot, task, ())
    (action,) = from_goals(state, task.goals, [0])
    graphs = action.graphs(Context(state, Budget(Random(0), np.inf)), RELAXATIONS[0], set())
    builder = next(graph for graph in graphs if max(map(len, graph.keyframes)) == 2)
    world, graph, random = builder.state.world, builder.build(), Random(seed)
    for trial in range(200):
        verdict = sample(world, graph, robot.postures, trial, random.getrandbits(31))
        if verdict[0] == SATISFIED and solve(world, graph)[0] == SATISFIED:
            return builder, graph
    raise AssertionError("no solution")


def moved(graph, step):
    result = graph._replace(q=graph.q + step[: graph.q.size].reshape(graph.q.shape))
    result = result._replace(variables=graph.variables.copy())
    for value, change in zip(
        result.variables["value"], step[graph.q.size :].reshape(-1, 6), strict=True
    ):
        value[:3, 3] += value[:3, :3] @ change[:3]
        value[:3, :3] = value[:3, :3] @ Rotation.from_rotvec(change[3:]).as_matrix()
    return result


def linearised(world, graph, collisions):
    system = new_system(graph)
    system.freedom[:] = 1
    system.freedom[graph.q.size :] = np.repeat(graph.variables["factor"] > 0, 6)
    rows = 0 if collisions else pose_rows(world, graph, EVERY, system)
    for keyframe in range(len(graph.q) if collisions else 0):
        rows = collision_rows(world, graph, keyframe, system, rows)
    return system.residuals[:rows], system.jacobian[:rows] * system.freedom, system.tags[:rows]


@pytest.mark.parametrize("cell", ["dual_panda", "mobile_pandas"])
@pytest.mark.parametrize(("kind", "factors"), [("handover", {POSITION}), ("join", {RELPOSE})])
def test_pose_factors_have_the_right_jacobians(cell, kind, factors):
    rng, (builder, graph) = np.random.default_rng(0), solved_graph(kind, cell, 0)
    free = np.r_[np.ones(graph.q.size), np.repeat(graph.variables["factor"] > 0, 6)]
    for size in (0.01, 0.3, 1.0):
        start = moved(graph, size * free * rng.normal(size=len(free)))
        _, jacobian, tags = linearised(builder.state.world, start, False)
        assert set(tags[:, 0]) >= factors | {GRASP, KIN}
        for step in 1e-6 * free * rng.normal(size=(5, len(free))):
            ahead, behind = (
                linearised(builder.state.world, moved(start, s), False)[0] for s in (step, -step)
            )
            assert np.allclose((ahead - behind) / 2, jacobian @ step, atol=1e-11)


def test_the_collision_factor_has_the_right_jacobian():
    """With a wide clearance, many pairs are too close without touching."""
    rng, (builder, graph) = np.random.default_rng(1), solved_graph("handover", "dual_panda", 2)
    world = builder.state.world._replace(clearance=0.06)
    free = np.r_[np.ones(graph.q.size), np.repeat(graph.variables["factor"] > 0, 6)]
    start = moved(graph, 0.003 * free * rng.normal(size=len(free)))
    _, jacobian, tags = linearised(world, start, True)
    assert len(tags) > 5
    assert set(tags[:, 0]) == {COLLISION}
    for step in 1e-4 * free * rng.normal(size=(5, len(free))):
        ahead, behind = (linearised(world, moved(start, s), True)[0] for s in (step, -step))
        assert np.allclose((ahead - behind) / 2, jacobian @ step, atol=2e-5)


@pytest.mark.parametrize("kind", GOALS)
def test_solutions_put_each_hand_on_its_grasp_within_the_limits(kind):
    for seed in range(5):
        builder, graph = solved_graph(kind, "dual_panda", seed)
        robot, values = builder.state.robot, graph.variables["value"]
        assert ((graph.q >= robot.cell.limits.lower) & (graph.q <= robot.cell.limits.upper)).all()
        for hold in graph.holds:
            tcp = robot.cell.tcp_pose(
                builder.state.arm_name(hold["arm"]), graph.q[hold["keyframe"]]
            )
            hand = tcp @ robot.hands[hold["arm"]].tcp_T_hand
            assert np.allclose(hand, values[hold["pose"]] @ values[hold["grasp"]], atol=1e-4)
