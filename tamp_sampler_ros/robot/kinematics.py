"""Forward kinematics, and its derivative."""

from math import cos, sin
from typing import Any

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import (
    Frame,
    Vec,
    add,
    column,
    compose,
    cross,
    dot,
    read,
    scale,
    sub,
    write,
)
from tamp_sampler_ros.jit import inner, small


@inner
def forward(joints: Any, q: Any) -> None:
    """Set each joint's pose in the world. Only those that have moved are computed."""
    for row in range(1, len(joints)):
        joint = joints[row]
        parent, value = joints[joint.parent], joint.multiplier * q[joint.dof] + joint.shift
        joint.moved = parent.moved or value != joint.value
        if joint.moved:
            joint.value = value
            x, y, z, origin = compose(read(parent.world), read(joint.offset))
            if joint.slides:
                origin = add(origin, z, value)
            else:
                c, s = cos(value), sin(value)
                x, y = add(scale(x, c), y, s), add(scale(y, c), x, -s)
            write(joint.world, (x, y, z, origin))


@small
def carried(joints: Any, part: Any) -> Frame:
    """The pose in the world of a body or a hand."""
    return compose(read(joints[part.joint].world), read(part.offset))


@inner
def place(world: CollisionModel, q: Any) -> None:
    """Move the links, and what they hold, to configuration `q`."""
    forward(world.joints, q)
    for index in range(len(world.bodies)):
        body = world.bodies[index]
        if body.joint > 0:
            write(body.world, carried(world.joints, body))


@inner
def hand_pose(world: CollisionModel, arm: int, q: Any, world_T_hand: Any) -> None:
    forward(world.joints, q)
    write(world_T_hand, carried(world.joints, world.arms[arm]))


@inner
def pull_joints(joints: Any, last: int, point: Vec, force: Vec, torque: Vec, row: Any) -> None:
    """Add to `row` the derivative by q of force·point + torque·rotation, for a point that joint
    `last` carries. That is the torque which this wrench puts on each joint."""
    while last > 0:
        joint = joints[last]
        axis = column(joint.world, 2)
        if joint.slides:
            effort = dot(axis, force)
        else:
            effort = dot(axis, add(torque, cross(sub(point, column(joint.world, 3)), force), 1.0))
        row[joint.dof] += joint.multiplier * effort
        last = joint.parent
