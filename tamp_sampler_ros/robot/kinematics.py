"""Forward kinematics, and its derivative."""

from math import cos, sin
from typing import Any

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
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.records import Joint


@inner
def forward(joints: Records[Joint], q: Array) -> None:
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
def carried(joints: Records[Joint], part: Any) -> Frame:
    """The pose in the world of a body or a hand."""
    return compose(read(joints[part.joint].world), read(part.offset))


@inner
def pull_joints(
    joints: Records[Joint], last: int, point: Vec, force: Vec, torque: Vec, row: Array
) -> None:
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
