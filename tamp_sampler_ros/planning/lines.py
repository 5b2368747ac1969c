"""Straight motions of a hand, and of its fingers."""

from typing import Any

import numpy as np

from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.planning.factors import new_system
from tamp_sampler_ros.planning.graph import HOLD, REGION, SATISFIED, VARIABLE, Graph
from tamp_sampler_ros.planning.solver import TOLERANCE, descend
from tamp_sampler_ros.robot.collision import body_gap
from tamp_sampler_ros.robot.kinematics import carried, forward, place
from tamp_sampler_ros.robot.spatial import IDENTITY, add, vec, write
from tamp_sampler_ros.robot.world import World

JUMP = 0.35  # a joint that turns more than this between waypoints is near a singularity


@kernel
def trace(world: World, arm: int, joints: Any, q: Any, shifts: Any) -> Any:
    """`q`, then the configurations in which `joints` (flags) move the hand by each of `shifts`
    without turning it. It ends early where they cannot."""
    graph = Graph(
        np.empty((1, len(q))), np.zeros(2, VARIABLE), np.zeros(0, REGION), np.zeros(1, HOLD), q
    )
    graph.holds[0].arm, graph.holds[0].pose = arm, 1
    write(graph.variables[0].value, IDENTITY)
    system, path = new_system(graph), np.empty((len(shifts) + 1, len(q)))
    for k in range(len(system.freedom)):
        system.freedom[k] = 1.0 if k < len(q) and joints[k] else 0.0
    for dof in range(len(q)):
        graph.q[0, dof] = path[0, dof] = q[dof]
    forward(world.joints, q)
    x, y, z, origin = carried(world.joints, world.arms[arm])
    for row in range(len(shifts)):
        write(graph.variables[1].value, (x, y, z, add(origin, vec(shifts[row]), 1.0)))
        reached = descend(world, graph, system, 0, TOLERANCE, 0.001)[0] == SATISFIED
        for dof in range(len(q)):
            path[row + 1, dof] = graph.q[0, dof]
            reached &= abs(path[row + 1, dof] - path[row, dof]) < JUMP
        if not reached:
            return path[: row + 1]
    return path


@inner
def finger_gap(world: World, arm: int, index: int, q: Any) -> float:
    """The least gap between an arm's fingers and body `index`."""
    place(world, q)
    least = np.inf
    for link in range(len(world.link_margins)):
        finger = world.bodies[link]
        if finger.finger and finger.hand == arm:
            gap = body_gap(world.pieces, world.hulls, finger, world.bodies[index], least, least)[0]
            least = min(least, gap)
    return least


@inner
def parting(world: World, first: int, second: int, q: Any) -> tuple[float, float, float]:
    """The direction in which body `first` gets away from body `second` soonest."""
    place(world, q)
    a, b = world.bodies[first], world.bodies[second]
    return body_gap(world.pieces, world.hulls, a, b, np.inf, np.inf)[1]
