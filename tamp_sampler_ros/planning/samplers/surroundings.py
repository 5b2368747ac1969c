"""What stands around a hand, read from the scene image. A mobile base is conditioned on it."""

from math import cos, pi, sin
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.jit import inner
from tamp_sampler_ros.model.arrays import Singles
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.model.scene_camera import SceneCamera

RADII, RAYS = (0.25, 0.45, 0.65), 16  # metres from the hand, and directions
PROBES = len(RADII) * RAYS
PATCH = 0.06  # a probe is the mean of 3 × 3 points this far apart
TALL = 0.1  # what is this high counts in full


class Floor(NamedTuple):
    """The scene image's `heights`. `to_pixel` (2, 3) takes (x, y, 1) to its (column, row)."""

    heights: Singles
    to_pixel: Array


def floor_to_pixel(camera: SceneCamera) -> Array:
    pixels = np.array(camera.pixels)
    to_pixel = (pixels / camera.span)[:, None] * invert(camera.pose)[:2, [0, 1, 3]]
    to_pixel[:, 2] += pixels / 2
    return np.ascontiguousarray(to_pixel)


@inner
def _taken(floor: Floor, x: float, y: float) -> float:
    m = floor.to_pixel
    column, row = m[0, 0] * x + m[0, 1] * y + m[0, 2], m[1, 0] * x + m[1, 1] * y + m[1, 2]
    if 0 <= row < floor.heights.shape[0] and 0 <= column < floor.heights.shape[1]:
        return min(max(floor.heights[int(row), int(column)] / TALL, 0.0), 1.0)
    return 0.0


@inner
def probe(floor: Floor, x: float, y: float, shares: Array | Singles) -> None:
    """Write the share of the floor that is taken, at each of PROBES places around (x, y)."""
    for k in range(PROBES):
        radius, angle = RADII[k // RAYS], 2.0 * pi * k / RAYS
        at_x, at_y, total = x + radius * cos(angle), y + radius * sin(angle), 0.0
        for i in range(-1, 2):
            for j in range(-1, 2):
                total += _taken(floor, at_x + PATCH * i, at_y + PATCH * j)
        shares[k] = total / 9.0
