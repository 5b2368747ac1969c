"""Project a seed onto a graph's constraints, by the Levenberg-Marquardt method.

There are fewer rows than columns, so a step is Δ = -W·Jᵀ·(J·W·Jᵀ + λI)⁻¹·r: the least change,
weighted by the columns' freedom W, that cancels the residuals r. The damping λ shrinks with |r|².
Joint limits are kept by clamping, and a joint at its limit leaves the step to the others.
"""

from math import sqrt

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import compose, read, turned, vec, write
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.factors import (
    EVERY,
    System,
    collision_rows,
    new_system,
    pose_rows,
)
from tamp_sampler_ros.planning.constraints.graph import (
    COLLISION,
    CONSTANT,
    GRASP,
    SATISFIED,
    Graph,
    Verdict,
)
from tamp_sampler_ros.robot.records import Dof

TOLERANCE = 2e-5  # metres
LONGEST_STEP = 0.7  # radians
ROOM = 0.04  # radians that keyframes keep from joint limits, for approach and retreat
NEARLY = 0.003  # metres of error, below which the solver is more patient
COLLISIONS_FROM = 0.03  # metres of error, below which collisions are looked at
ITERATIONS = 40


@small
def _range(dof: Dof, room: float) -> tuple[float, float]:
    inset = room * min(1.0, 0.25 * (dof.upper - dof.lower))
    return dof.lower + inset, dof.upper - inset


@inner
def _damped_step(system: System, rows: int, damping: float) -> None:
    jacobian, freedom, step = system.jacobian, system.freedom, system.step
    factor, y = system.scratch, system.scratch[-1]
    for i in range(rows):  # Cholesky factorisation, with the forward substitution
        for j in range(i + 1):
            total = damping if i == j else 0.0
            for k in range(len(step)):
                total += jacobian[i, k] * freedom[k] * jacobian[j, k]
            for k in range(j):
                total -= factor[i, k] * factor[j, k]
            factor[i, j] = 1.0 / sqrt(max(total, damping)) if i == j else total * factor[j, j]
        total = system.residuals[i]
        for k in range(i):
            total -= factor[i, k] * y[k]
        y[i] = total * factor[i, i]
    for k in range(len(step)):
        step[k] = 0.0
    for i in range(rows - 1, -1, -1):
        value = y[i] * factor[i, i]
        for k in range(i):
            y[k] -= factor[i, k] * value
        for k in range(len(step)):
            step[k] -= freedom[k] * jacobian[i, k] * value


@inner
def _pin_at_limits(
    world: CollisionModel, graph: Graph, system: System, rows: int, room: float
) -> bool:
    """Take out the joints that the step pushes past a limit. Returns whether there were any."""
    pinned = False
    for keyframe in range(len(graph.q)):
        for dof in range(len(world.dofs)):
            k, value = keyframe * len(world.dofs) + dof, graph.q[keyframe, dof]
            lower, upper = _range(world.dofs[dof], room)
            if (system.step[k] < 0.0 and value <= lower) or (
                system.step[k] > 0.0 and value >= upper
            ):
                pinned = True
                for row in range(rows):
                    system.jacobian[row, k] = 0.0
    return pinned


@inner
def _take_step(world: CollisionModel, graph: Graph, step: Array, room: float) -> None:
    longest = LONGEST_STEP
    for k in range(len(step)):
        longest = max(longest, abs(step[k]))
    for k in range(len(step)):
        step[k] *= LONGEST_STEP / longest
    for keyframe in range(len(graph.q)):
        for dof in range(len(world.dofs)):
            change = step[keyframe * len(world.dofs) + dof]
            if change != 0.0:
                lower, upper = _range(world.dofs[dof], room)
                graph.q[keyframe, dof] = min(max(graph.q[keyframe, dof] + change, lower), upper)
    for index in range(len(graph.variables)):
        k, value = graph.q.size + 6 * index, graph.variables[index].value
        if step[k] != 0.0 or step[k + 5] != 0.0:
            write(value, compose(read(value), turned(vec(step[k + 3 :]), vec(step[k:]))))


@inner
def _verdict(system: System, rows: int, cost: float) -> Verdict:
    """Blame the deepest collision, or without one the largest residual."""
    worst, most = 0, 0.0
    for row in range(rows):
        size = abs(system.residuals[row]) + (100.0 if system.tags[row, 0] == COLLISION else 0.0)
        if size > most:
            worst, most = row, size
    tag = system.tags[worst]
    return tag[0], tag[1], tag[2], tag[3], sqrt(cost)


@inner
def descend(
    world: CollisionModel,
    graph: Graph,
    system: System,
    keyframe: int,
    tolerance: float,
    room: float,
) -> Verdict:
    """Move the columns that have freedom, until the factors hold or the error stops falling.

    For EVERY keyframe these are all factors; for one keyframe, all but collision.
    """
    best, previous, stalled, damping_gain, near = np.inf, np.inf, 0, 0.05, False
    for iteration in range(ITERATIONS + 1):
        rows, cost = pose_rows(world, graph, keyframe, system), 0.0
        for row in range(rows):
            cost += system.residuals[row] ** 2
        if keyframe == EVERY and not near and cost < COLLISIONS_FROM**2:
            near, best, previous = True, np.inf, np.inf
        smooth = rows
        for each in range(len(graph.q) if near else 0):
            rows = collision_rows(world, graph, each, system, rows)
        if rows == smooth and cost < tolerance**2:
            return SATISFIED, keyframe, -1, -1, 0.0
        for row in range(smooth, rows):
            cost += system.residuals[row] ** 2
        stalled = 0 if cost < 0.7 * best else stalled + 1
        best = min(best, cost)
        if stalled > (4 if best > NEARLY**2 else 9) or iteration == ITERATIONS:
            break
        damping_gain = max(0.5 * damping_gain, 0.02) if cost < previous else 4.0 * damping_gain
        previous, damping = cost, damping_gain * cost + 1e-7
        _damped_step(system, rows, damping)
        if _pin_at_limits(world, graph, system, rows, room):
            _damped_step(system, rows, damping)
        _take_step(world, graph, system.step, room)
    return _verdict(system, rows, cost)


@inner
def free_columns(world: CollisionModel, graph: Graph, system: System) -> None:
    """Give freedom to the arms' joints and to each pose that is no constant; to grasps least."""
    for k in range(graph.q.size):
        dof = world.dofs[k % len(world.dofs)]
        system.freedom[k] = min(1.0, 0.5 * dof.velocity) ** 2 if dof.arms else 0.0
    for index in range(len(graph.variables)):
        factor = graph.variables[index].factor
        share = 0.0 if factor == CONSTANT else 0.2 if factor == GRASP else 1.0
        for axis in range(6):
            system.freedom[graph.q.size + 6 * index + axis] = share * (0.05 if axis < 3 else 1.0)


@kernel
def solve(world: CollisionModel, graph: Graph) -> Verdict:
    """One run of the solver on all variables and factors. It leaves its result in the graph."""
    system = new_system(graph)
    free_columns(world, graph, system)
    return descend(world, graph, system, EVERY, TOLERANCE, ROOM)
