"""Cartesian paths: straight motions of a hand."""

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import IDENTITY, Vec, add, read, scale, unit, vec, write
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.factors import EVERY, new_system
from tamp_sampler_ros.planning.constraints.graph import HOLD, REGION, SATISFIED, VARIABLE, Graph
from tamp_sampler_ros.planning.constraints.solver import TOLERANCE, descend
from tamp_sampler_ros.robot.kinematics import carried, forward

JUMP = 0.5  # a joint that turns more than this between waypoints is near a singularity


@kernel
def trace(
    world: CollisionModel, arm: int, joints: Flags, q: Array, steps: Array, give: float, avoid: bool
) -> Array:
    """`q`, then the configurations in which `joints` (flags) move the hand by each of `steps` in
    turn. It ends early where they cannot.

    To `avoid` collisions of the bodies that move, each step may be off by `give` metres, and turn
    the hand by as much as that is at 10 cm.
    """
    graph = Graph(
        np.empty((1, len(q))), np.zeros(2, VARIABLE), np.zeros(1, REGION), np.zeros(1, HOLD), q
    )
    hold, target, region = graph.holds[0], graph.variables[1], graph.regions[0]
    hold.arm, hold.body, hold.pose = arm, -1, 1
    write(graph.variables[0].value, IDENTITY)
    write(region.offset, IDENTITY)
    system, path = new_system(graph), np.empty((len(steps) + 1, len(q)))
    for k in range(len(system.freedom)):
        system.freedom[k] = 1.0 if k < len(q) and joints[k] else 0.0
    for axis in range(6 if give else 0):
        region.bounds[axis] = give if axis < 3 else 10.0 * give
        system.freedom[len(q) + 6 + axis] = 0.002 if axis < 3 else 0.1
    for dof in range(len(q)):
        graph.q[0, dof] = path[0, dof] = q[dof]
    for row in range(len(steps)):
        forward(world.joints, path[row])
        x, y, z, origin = carried(world.joints, world.arms[arm])
        write(region.origin, (x, y, z, add(origin, vec(steps[row]), 1.0)))
        write(target.value, read(region.origin))
        tolerance = 20.0 * TOLERANCE if give else TOLERANCE
        verdict = descend(world, graph, system, EVERY if avoid else 0, tolerance, 0.001)
        reached = verdict[0] == SATISFIED
        for dof in range(len(q)):
            path[row + 1, dof] = graph.q[0, dof]
            reached &= abs(path[row + 1, dof] - path[row, dof]) < JUMP
        if not reached:
            return path[: row + 1]
    return path


@inner
def way_out(world: CollisionModel, arm: int, q: Array) -> Vec:
    """Level and backwards for a hand that does not point down, as out of a shelf; else up."""
    forward(world.joints, q)
    x, y, _ = carried(world.joints, world.arms[arm])[0]
    return unit((-x, -y, 0.0)) if x * x + y * y > 0.1 else (0.0, 0.0, 1.0)


@kernel
def back_off(world: CollisionModel, moving: Flags, q: Array) -> Array:
    """`q` with each hand that moves drawn some way out, heedless of collisions."""
    joints = np.empty(len(q), np.bool_)
    for arm in range(len(world.arms)):
        way = way_out(world, arm, q)
        steps = np.empty((2 if way[2] else 4, 3))
        for row in range(len(steps)):
            steps[row, 0], steps[row, 1], steps[row, 2] = scale(way, 0.06)
        for dof in range(len(q)):
            joints[dof] = moving[dof] and world.dofs[dof].arms == 1 << arm
        q = trace(world, arm, joints, q, steps, 0.0, False)[-1]
    return q
