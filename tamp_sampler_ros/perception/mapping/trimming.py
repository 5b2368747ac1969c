"""The space that an object hides from one view, less what other views have seen of it."""

from collections.abc import Callable

import numpy as np

from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.model.scene import SceneObject


def trimmed(space: SceneObject, is_known: Callable[[Array], Flags]) -> SceneObject | None:
    """A hidden volume without the world points that `is_known` selects. None if nothing is left.

    A column of a height map ends at its highest place that is not known.
    """
    if space.points is not None:
        kept = ~is_known(transform(space.pose, np.reshape(space.points, (-1, 3))))
        points = tuple(point for point, keep in zip(space.points, kept, strict=True) if keep)
        return space.model_copy(update={"points": points}) if points else None
    if space.heights is None or space.resolution is None:
        return space
    heights, step = np.array(space.heights), space.resolution
    rows, columns = np.nonzero(heights)
    drops = step * np.arange(np.ceil(heights.max() / step))
    tops = (heights[rows, columns][:, None] - drops).clip(0).round(4)
    local = np.empty((*tops.shape, 3))
    local[..., 0] = step * (columns[:, None] - (heights.shape[1] - 1) / 2)
    local[..., 1] = step * (rows[:, None] - (heights.shape[0] - 1) / 2)
    local[..., 2] = np.maximum(tops - step / 2, tops / 2)
    known = is_known(transform(space.pose, local.reshape(-1, 3))).reshape(tops.shape)
    if not known[:, :1].any():
        return space
    heights[rows, columns] = np.where(known, 0.0, tops).max(axis=1)
    grid = tuple(map(tuple, heights.tolist()))
    return space.model_copy(update={"heights": grid}) if heights.any() else None
