"""The path constraint that keeps a carried object level: checking it, and projecting onto it.

It is a Task Space Region that bounds only the turn about the level axes.
"""

from math import atan2

import numpy as np

from tamp_sampler_ros.collision.margins import TILT_TOLERANCE
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import Vec, column, dot, norm, read, rotate, unit, vec
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Flags, Records, Struct, Vector3, dtype_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.kinematics import forward

STEP = 0.25  # radians between the waypoints of a straight way that is levelled
INSIDE = 0.2  # radians within its limit at which a projection leaves the tilt


class TiltLimit(Struct):
    thing: int
    joint: int  # that carries it
    up: Vector3  # in that joint's frame
    most: float  # radians from the vertical
    required: float  # what the present check asks for


TILT_LIMIT = dtype_of(TiltLimit)


@inner
def tilt(world: CollisionModel, limit: TiltLimit, q: Array) -> tuple[float, Vec]:
    """The angle at `q`, and the axis about which a turn raises it."""
    forward(world.joints, q)
    x, y, z = rotate(read(world.joints[limit.joint].world), vec(limit.up))
    return atan2(norm((x, y, 0.0)), z), unit((-y, x, 0.0))


@inner
def level_until(
    world: CollisionModel, limit: TiltLimit, start: Array, end: Array, q: Array
) -> float:
    """The share of a straight segment that keeps the limit, by conservative advancement."""
    rate, row, t = 1e-12, limit.joint, 0.0
    while row > 0:
        joint, row = world.joints[row], world.joints[row].parent
        rate += 0.0 if joint.slides else abs(joint.multiplier * (end[joint.dof] - start[joint.dof]))
    while True:
        for dof in range(len(q)):
            q[dof] = start[dof] + t * (end[dof] - start[dof])
        spare = limit.required - tilt(world, limit, q)[0]
        if spare < 0.0:
            return min(t, 0.999)
        if t == 1.0:
            return t
        t = min(t + (spare + TILT_TOLERANCE) / rate, 1.0)


@inner
def project(world: CollisionModel, limits: Records[TiltLimit], moving: Flags, q: Array) -> None:
    """Change the `moving` joints of `q` as little as keeps the limits, by Newton's method."""
    for step in range(6 * len(limits)):
        limit = limits[step % len(limits)]
        angle, axis = tilt(world, limit, q)
        excess, squares = min(angle - max(limit.required - INSIDE, 0.0), 0.8), 0.01
        for applying in range(2 if excess > 0.01 else 0):
            row = limit.joint
            while row > 0:
                joint, row = world.joints[row], world.joints[row].parent
                if moving[joint.dof] and not joint.slides:
                    slope, dof = (
                        joint.multiplier * dot(column(joint.world, 2), axis),
                        world.dofs[joint.dof],
                    )
                    weight = joint.depth**2  # the wrist moves the hand least
                    if applying:
                        value = q[joint.dof] - excess * weight * slope / squares
                        q[joint.dof] = min(max(value, dof.lower + 1e-3), dof.upper - 1e-3)
                    else:
                        squares += weight * slope * slope


@kernel
def levelled(
    world: CollisionModel, limits: Records[TiltLimit], moving: Flags, ends: Array
) -> tuple[Array, bool]:
    """Waypoints of the straight way, each projected, and whether the way through them is level.

    Each starts from the one before, so that they stay on one branch of the constraint.
    """
    longest, dofs = 0.0, ends.shape[1]
    for dof in range(dofs):
        longest = max(longest, abs(ends[1, dof] - ends[0, dof]))
    path, q = np.empty((3 + int(longest / STEP), dofs)), np.empty(dofs)
    for dof in range(dofs):
        path[0, dof], path[-1, dof] = ends[0, dof], ends[1, dof]
    level = True
    for row in range(1, len(path)):
        if row < len(path) - 1:
            for dof in range(dofs):
                path[row, dof] = path[row - 1, dof] + (ends[1, dof] - path[row - 1, dof]) / (
                    len(path) - row
                )
            project(world, limits, moving, path[row])
        for index in range(len(limits)):
            level = level and level_until(world, limits[index], path[row - 1], path[row], q) == 1.0
    return path, level
