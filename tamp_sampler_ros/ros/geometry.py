"""Poses and number arrays to and from messages. Every number goes out as a Python float."""

from array import array
from collections.abc import Callable
from math import hypot
from typing import Any

import numpy as np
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
    """The quaternion q is the largest row of 4 q qᵀ, whose entries are linear in the rotation."""
    (xx, xy, xz, x), (yx, yy, yz, y), (zx, zy, zz, z) = pose[:3].astype(float).tolist()
    rows = (
        (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
        (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
        (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
        (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
    )
    row = rows[max(range(4), key=lambda index: rows[index][index])]
    message, norm = Pose(), hypot(*row)
    point, turn = message.position, message.orientation
    point.x, point.y, point.z = x, y, z
    turn.x, turn.y, turn.z, turn.w = (part / norm for part in row)
    return message


def _matrix(point: Any, turn: Any, field: str) -> Array:
    norm = hypot(turn.x, turn.y, turn.z, turn.w)
    if not abs(norm - 1) < 0.02:
        raise InputError(f"{field}: the quaternion has length {norm:.3g}, not 1")
    if not np.isfinite(hypot(point.x, point.y, point.z)):
        raise InputError(f"{field}: the position is not finite")
    x, y, z, w = turn.x / norm, turn.y / norm, turn.z / norm, turn.w / norm
    return np.array(
        (
            (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), point.x),
            (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), point.y),
            (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), point.z),
            (0.0, 0.0, 0.0, 1.0),
        )
    )


def pose_from_msg(message: Any, field: str = "pose") -> Array:
    return _matrix(message.position, message.orientation, field)


def transform_from_msg(message: Any, field: str = "transform") -> Array:
    return _matrix(message.translation, message.rotation, field)


def posed(pose: Array) -> dict[str, Any]:
    """The `xyz` and `rpy` fields of a record."""
    return dict(zip(("xyz", "rpy"), to_xyz_rpy(pose), strict=True))
