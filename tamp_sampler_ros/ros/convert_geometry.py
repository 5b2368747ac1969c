"""Poses and number arrays to and from messages. Every number goes out as a Python float."""

from array import array
from collections.abc import Callable
from math import hypot
from typing import Any

import numpy as np
import pinocchio as pin
from geometry_msgs.msg import Pose
from numpy.typing import ArrayLike

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, to_xyz_rpy

Locate = Callable[[Any], Array]
"""Gives `world_T_frame` for a Header message, or raises InputError."""


def floats(values: ArrayLike) -> array:
    """For a `float64[]` field, row after row."""
    return array("d", np.ascontiguousarray(values, dtype=np.float64).tobytes())


def pose_to_msg(pose: Array) -> Pose:
    message = Pose()
    point, turn = message.position, message.orientation
    numbers = pin.SE3ToXYZQUAT(pin.SE3(np.array(pose, dtype=float))).tolist()
    point.x, point.y, point.z, turn.x, turn.y, turn.z, turn.w = numbers
    return message


def _matrix(point: Any, turn: Any, field: str) -> Array:
    norm = hypot(turn.x, turn.y, turn.z, turn.w)
    if not abs(norm - 1) < 0.02:
        raise InputError(f"{field}: the quaternion has length {norm:.3g}, not 1")
    if not np.isfinite(hypot(point.x, point.y, point.z)):
        raise InputError(f"{field}: the position is not finite")
    quaternion = turn.x / norm, turn.y / norm, turn.z / norm, turn.w / norm
    return pin.XYZQUATToSE3(np.array((point.x, point.y, point.z, *quaternion))).homogeneous


def pose_from_msg(message: Any, field: str = "pose") -> Array:
    return _matrix(message.position, message.orientation, field)


def transform_from_msg(message: Any, field: str = "transform") -> Array:
    return _matrix(message.translation, message.rotation, field)


def posed(pose: Array) -> dict[str, Any]:
    """The `xyz` and `rpy` fields of a record."""
    return dict(zip(("xyz", "rpy"), to_xyz_rpy(pose), strict=True))
