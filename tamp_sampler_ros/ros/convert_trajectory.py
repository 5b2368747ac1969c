"""Moves to and from the controllers' JointTrajectory message."""

import numpy as np
from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.node import to_seconds, to_stamp


def trajectory_to_msg(move: Move, start: float) -> JointTrajectory:
    """Its last speed is exactly 0, since controllers refuse even a rounding error there."""
    velocities = move.velocities.copy()
    velocities[-1] = 0.0
    message = JointTrajectory(joint_names=list(move.joints))
    message.header.stamp = to_stamp(start)
    message.points = [
        JointTrajectoryPoint(
            time_from_start=to_stamp(time, Duration),
            positions=floats(position),
            velocities=floats(velocity),
            accelerations=floats(acceleration),
        )
        for time, position, velocity, acceleration in zip(
            move.times.tolist(), move.positions, velocities, move.accelerations, strict=True
        )
    ]
    return message


def trajectory_from_msg(message: JointTrajectory) -> tuple[Move, float | None]:
    """The move and its start, which is None for now. Derivatives that are left out are 0."""
    if not message.points:
        raise InputError("trajectory: points: give at least one")
    rest = np.zeros(len(message.joint_names))
    times = [to_seconds(point.time_from_start) for point in message.points]
    points = list(message.points)
    if len(points) == 1:
        times, points = [times[0], times[0] + 0.01], points * 2
    data = {
        "joints": message.joint_names,
        "times": times,
        "positions": [point.positions for point in points],
        "velocities": [point.velocities or rest for point in points],
        "accelerations": [point.accelerations or rest for point in points],
    }
    return parse(Move, data, "trajectory"), to_seconds(message.header.stamp) or None
