"""Rigid transforms as (4, 4) arrays. `a_T_b` is the pose of frame b in frame a."""

from collections.abc import Sequence
from math import atan2, cos, hypot, sin

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Triple = tuple[float, float, float]
ZERO: Triple = (0.0, 0.0, 0.0)
EYE = np.eye(4)
"""The identity. It is shared, so copy it before changing it."""


def from_xyz_rpy(xyz: Sequence[float] | Array = ZERO, rpy: Sequence[float] | Array = ZERO) -> Array:
    """The pose with rotation Rz(yaw) Ry(pitch) Rx(roll), as in URDF."""
    roll, pitch, yaw = rpy
    cr, sr, cp, sp, cy, sy = cos(roll), sin(roll), cos(pitch), sin(pitch), cos(yaw), sin(yaw)
    top = cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, xyz[0]
    middle = sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, xyz[1]
    rest = -sp, cp * sr, cp * cr, xyz[2], 0.0, 0.0, 0.0, 1.0
    return np.array(top + middle + rest, float).reshape(4, 4)


def to_xyz_rpy(pose: Array) -> tuple[Triple, Triple]:
    """The inverse of `from_xyz_rpy`, exact also at a pitch of 90°."""
    (xx, yx, zx, x), (xy, yy, zy, y), (xz, _, _, z) = pose[:3].tolist()
    yaw = atan2(xy, xx) if hypot(xx, xy) > 1e-12 else 0.0
    c, s = cos(yaw), sin(yaw)
    return (x, y, z), (atan2(s * zx - c * zy, c * yy - s * yx), atan2(-xz, c * xx + s * xy), yaw)


def invert(a_T_b: Array) -> Array:
    """`b_T_a`."""
    b_T_a = np.eye(4)
    b_T_a[:3, :3] = a_T_b[:3, :3].T
    b_T_a[:3, 3] = -a_T_b[:3, 3] @ a_T_b[:3, :3]
    return b_T_a


def transform(a_T_b: Array, points: Array) -> Array:
    """Points (..., 3) of frame b, in frame a."""
    return points @ a_T_b[:3, :3].T + a_T_b[:3, 3]


def with_z(axis: Array) -> Array:
    """A rotation whose z is the unit vector `axis`."""
    side = np.cross(np.eye(3)[(np.abs(axis).argmax() + 2) % 3], axis)
    side /= np.linalg.norm(side)
    turn = np.eye(4)
    turn[:3, :3] = np.c_[side, np.cross(axis, side), axis]
    return turn


def separation(a: Array, b: Array) -> tuple[float, float]:
    """The metres and the radians between two poses."""
    cosine = ((a[:3, :3] * b[:3, :3]).sum() - 1) / 2
    return float(np.linalg.norm(a[:3, 3] - b[:3, 3])), float(np.arccos(np.clip(cosine, -1, 1)))
