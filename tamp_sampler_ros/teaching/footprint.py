"""Axes for a shape without faces. They follow its outline, so any view or file gives the same."""

from functools import lru_cache
from math import pi
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.model.pose import Array, Triple, from_xyz_rpy, invert, transform, with_z

OBLONG = 1.15  # a smaller ratio of two sides is taken for a square
ROUNDNESS = 0.02  # of its mean width, the most by which a disc's widths deviate
GRAIN = 0.0005  # metres by which a grid adds to that
LOPSIDED = 0.008  # metres from the middle, at which the centre of mass tells one end from the other
MOST_SHIFT = 0.015  # metres by which the origin goes from the middle towards the centre of mass
_YAWS = np.linspace(0, pi, 180, endpoint=False)


class Footprint(NamedTuple):
    """`frame` is in the shape's own, with z up, and x along the shape towards its lighter end.

    The shape measures `size` along those axes, and stays within `half` of that origin. That is as
    near to its centre of mass as MOST_SHIFT allows, so that a mug's handle hardly counts.
    """

    frame: Array
    size: Array
    half: Array
    round: bool
    lopsided: bool
    floor: float
    """How far its support surface lies below its top."""
    hollow: bool


def _long_axis(corners: Array, widths: Array) -> float:
    """The yaw of a convex polygon's principal axis or, if it has none, of its narrowest side."""
    a = corners - corners.mean(axis=0)
    b = np.roll(a, -1, axis=0)
    areas = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]  # of a fan of triangles
    shares = areas / areas.sum()
    centre = shares @ (a + b) / 3
    moments = sum((v.T * shares) @ v for v in (a, b, a + b)) / 12 - np.outer(centre, centre)
    (short, long), axes = np.linalg.eigh(moments)
    if long < OBLONG**2 * short:
        return float(_YAWS[widths.argmin()])
    return float(np.arctan2(axes[1, 1], axes[0, 1]))


@lru_cache(maxsize=256)
def footprint(shape: Shape, up: Triple) -> Footprint:
    """Of the shape as it lies with the unit vector `up` of its own frame upwards."""
    level = with_z(np.array(up))
    points = shape.mesh[0] @ level[:3, :3]
    corners = points[ConvexHull(points[:, :2], qhull_options="QJ").vertices, :2]
    widths = np.ptp(corners @ (np.cos(_YAWS), np.sin(_YAWS)), axis=0)
    is_round = bool(widths.std() < ROUNDNESS * widths.mean() + GRAIN)
    frame = level @ from_xyz_rpy(rpy=(0, 0, 0 if is_round else _long_axis(corners, widths)))
    local = transform(invert(frame), shape.mesh[0])
    middle, size = (local.max(axis=0) + local.min(axis=0)) / 2, np.ptp(local, axis=0)
    heavy = (shape.centre_of_mass @ frame[:3, :3] - middle) * (1, 1, 0) * (not is_round)
    shift = heavy * MOST_SHIFT / max(float(np.linalg.norm(heavy)), MOST_SHIFT)
    if is_round:
        size[:2] = widths.mean()
    frame = frame @ from_xyz_rpy(middle + shift, (0, 0, pi * (heavy[0] > 0)))
    surface = shape.support_surface(invert(frame))
    floor, hollow = (size[2] / 2 - surface.level(), surface.walled) if surface else (0.0, False)
    lopsided = bool(abs(heavy[0]) > LOPSIDED)
    return Footprint(frame, size, size / 2 + abs(shift), is_round, lopsided, floor, hollow)
