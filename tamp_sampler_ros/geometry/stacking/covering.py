"""How much of one shape another covers, as seen from above.

What is lifted straight up can hit only what covers it. That holds for perceived surfaces too, whose
hulls overlap where the objects touch, since the hidden side of each is a guess.
"""

from collections.abc import Iterable
from math import hypot

import numpy as np

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.shapes.base import SAMPLE_SPACING
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.pose import Array, transform

PIXEL = 0.004  # metres, unless a shape is known only more coarsely
STEP = 0.003  # metres by which one must be higher, to cover the other
MOST_PIXELS = 200  # along a side


@kernel
def _heights(points: Array, x: float, y: float, pixel: float, side: int) -> Array:
    heights = np.full((side, side), -np.inf)
    for k in range(len(points)):
        row, column = (points[k, 0] - x) / pixel, (points[k, 1] - y) / pixel
        if 0 <= row < side and 0 <= column < side:
            heights[int(row), int(column)] = max(heights[int(row), int(column)], points[k, 2])
    return heights


@small
def _is_inner(heights: Array, row: int, column: int, least: float) -> bool:
    across = min(heights[row - 1, column], heights[row + 1, column])
    return min(across, heights[row, column - 1], heights[row, column + 1]) > least


@kernel
def _count(upper: Array, lower: Array) -> tuple[int, int]:
    over = under = 0
    for row in range(1, len(lower) - 1):
        for column in range(1, len(lower) - 1):
            high, low = upper[row, column], lower[row, column]
            if min(high, low) > -np.inf and abs(high - low) > STEP:
                top, rest = (upper, lower) if high > low else (lower, upper)
                if _is_inner(rest, row, column, -np.inf) or _is_inner(
                    top, row, column, min(high, low)
                ):
                    over, under = over + (high > low), under + (high < low)
    return over, under


def _seen_from_above(shape: Shape) -> tuple[Array, float]:
    """Points (n, 3) that include its top, and the metres between them."""
    if isinstance(shape, Columns):
        return shape.ends[1], shape.resolution
    return shape.samples.points.T.astype(float), SAMPLE_SPACING


def height_map(
    placed: Iterable[tuple[Shape, Array]], middle: Array, pixel: float, side: int
) -> Array:
    """The heights (side, side) of shapes at poses, or -inf. Rows follow x, around a `middle`."""
    points = np.vstack([transform(pose, _seen_from_above(shape)[0]) for shape, pose in placed])
    x, y = (middle[:2] - pixel * side / 2).tolist()
    return _heights(points, x, y, pixel, side)


def covered_areas(
    shape: Shape, pose: Array, other: Shape, other_pose: Array
) -> tuple[float, float]:
    """The m² of a shape that the `other` covers, and those of the other that it covers.

    Outlines that only overlap by a pixel do not count.
    """
    width, spacing = hypot(*shape.extent), max(_seen_from_above(s)[1] for s in (shape, other))
    pixel = max(PIXEL, 1.3 * spacing, width / MOST_PIXELS)
    grid = transform(pose, np.array(shape.centre)), pixel, int(width / pixel) + 3
    over, under = _count(
        height_map([(other, other_pose)], *grid), height_map([(shape, pose)], *grid)
    )
    return over * pixel**2, under * pixel**2
