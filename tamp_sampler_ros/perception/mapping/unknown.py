"""Questions to the occupancy map that a scene lists among its objects."""

from collections.abc import Iterable

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.voxels import Voxels
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject


def unknown_space(objects: Iterable[SceneObject]) -> list[tuple[SceneObject, Voxels]]:
    """The parts of a map that no camera has seen, with their shapes. None without a map."""
    parts = ((thing, shape_of(thing)) for thing in objects if thing.unknown)
    return [(thing, shape) for thing, shape in parts if isinstance(shape, Voxels)]


def is_unknown(objects: Iterable[SceneObject], points: Array) -> Flags:
    """Which world points (n, 3) are in unknown space.

    Space in a listed object, or in its hidden volume, is not: those stand for it.
    """
    found = np.zeros(len(points), bool)
    for thing, shape in unknown_space(objects):
        local = transform(invert(thing.pose), points)
        outside = (abs(local - shape.centre) > np.divide(shape.extent, 2)).any(axis=1)
        found |= outside | shape.contains(local)
    return found
