"""Task Space Regions (Berenson, Srinivasa and Kuffner, 2011): boxes of shifts and turns."""

from math import inf, pi
from typing import NamedTuple

from tamp_sampler_ros.model.goals import Tolerance
from tamp_sampler_ros.model.pose import EYE, Array

Bounds = tuple[float, float, float, float, float, float]
"""Metres along x, y and z, then radians about them, each either way."""

RIGID: Bounds = (0.0,) * 6


class TaskSpaceRegion(NamedTuple):
    """The poses origin·e·offset⁻¹, where e is a shift and a rotation vector within `bounds`.

    Samplers draw within `spread`, and prefer regions of low `cost`. A grasp also has the end
    effector's commands: `engaged` on the object, and `released` on its way there and back.
    """

    origin: Array
    offset: Array = EYE
    bounds: Bounds = RIGID
    spread: Bounds = RIGID
    cost: float = 0.0
    engaged: float = 0.0
    released: float = 0.0


def bounds_of(tolerance: Tolerance) -> Bounds:
    """A turn of π or more is any turn."""
    x, y, z = (inf if turn >= pi else turn for turn in tolerance.rpy)
    return (*tolerance.xyz, x, y, z)
