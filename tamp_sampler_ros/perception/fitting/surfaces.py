"""An object's own surface, closed on its hidden side, as a grid of columns.

The seen points, and their mirror images behind the object, bound each column from above. Space
carving then takes away all that the camera saw to be free, which puts the outline and the top where
the depth is in the mean. Each upright slice along the line of sight has its own mirror, half-way
between its front and its silhouette. That is exact for a ball, a bottle or a bowl, and for a lying
rod at any angle. A slice whose image would be in free space is not mirrored.
"""

from math import ceil, radians, sqrt
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import Grid, SceneObject
from tamp_sampler_ros.perception.camera.view import (
    STEPS,
    View,
    point_at,
    project,
    seen_through,
    tolerance,
)
from tamp_sampler_ros.perception.fitting.solids import make
from tamp_sampler_ros.perception.segmentation.regions import Pixels, thin

# Lengths are in metres.
FINEST, USUAL = 0.002, 0.003  # cells of small objects, and of others
CELLS_ALONG = 30  # of a small object
MOST_CELLS = 2500
SLICE = 0.003
LEAST_HEIGHT = 0.002  # of a column
FLOOR = 0.004  # the height that is taken for the unseen inside of a vessel
GAP_UNDER = 0.006  # a lower gap under an overhang counts as filled
ASYMMETRIC = 0.15  # the share of a slice's image that may lie in free space
SKIRT = 0.3  # the share of a slice's height under which a point is not its silhouette
LEAST_CELLS = 6  # that are filled within three of a cell, unless that is a speck


class _Mirrors(NamedTuple):
    """Slices are SLICE wide, from `first` on, to the left of the level unit vector (`x`, `y`).

    Along that vector, each has its mirror at `middles`, or NaN, and its last seen point at `ends`.
    """

    x: float
    y: float
    first: float
    middles: Array
    ends: Array


@kernel
def _measured(view: View, pixels: Pixels, wall: float) -> Array:
    """The pixels' points, and more that make each steep face `wall` thick."""
    points, count, eye = np.empty((2 * len(pixels), 3)), 0, view.world_T_camera[:3, 3]
    for pixel in pixels:
        v, u = divmod(pixel, view.lens.width)
        x, y, z = point_at(view, v, u)
        points[count, 0], points[count, 1], points[count, 2] = x, y, z
        count += 1
        if (u + v) % 2 or view.depth[v + 2, u] == 0:
            continue
        a, b, c = point_at(view, v + 2, u)
        if (z - c) ** 2 > 3 * ((x - a) ** 2 + (y - b) ** 2):
            share = wall / (np.hypot(x - eye[0], y - eye[1]) + 1e-6)
            points[count, 0], points[count, 1] = x + share * (x - eye[0]), y + share * (y - eye[1])
            points[count, 2], count = z, count + 1
    return points[:count]


@small
def _slice(mirrors: _Mirrors, x: float, y: float) -> tuple[int, float]:
    """The slice of a place, and how far along it that is."""
    number = int((mirrors.x * y - mirrors.y * x - mirrors.first) / SLICE)
    return min(max(number, 0), len(mirrors.ends) - 1), mirrors.x * x + mirrors.y * y


@small
def _mirrored(mirrors: _Mirrors, x: float, y: float, short: float) -> tuple[float, float, float]:
    """A place's image, `short` of its true one, and how far that is beyond what was seen."""
    number, along = _slice(mirrors, x, y)
    way = 2 * (mirrors.middles[number] - along) - short
    return x + way * mirrors.x, y + way * mirrors.y, along + way - mirrors.ends[number]


@kernel
def _find_mirrors(view: View, points: Array, base: float, band: float) -> _Mirrors:
    x = points[len(points) // 2, 0] - view.world_T_camera[0, 3]
    y = points[len(points) // 2, 1] - view.world_T_camera[1, 3]
    length = np.hypot(x, y) + 1e-9
    x, y, first, last = x / length, y / length, np.inf, -np.inf
    for i in range(len(points)):
        across = x * points[i, 1] - y * points[i, 0]
        first, last = min(first, across), max(last, across)
    count = int((last - first) / SLICE) + 1
    mirrors = _Mirrors(x, y, first, np.empty(count), np.full(count, -np.inf))
    fronts, (heights, tried, wrong) = np.full(count, np.inf), np.zeros((3, count))
    peaks = np.full(count, base)
    for i in range(len(points)):
        number, along = _slice(mirrors, points[i, 0], points[i, 1])
        peaks[number] = max(peaks[number], points[i, 2])
    for i in range(len(points)):
        number, along = _slice(mirrors, points[i, 0], points[i, 1])
        if along > mirrors.ends[number] and points[i, 2] - base > SKIRT * (peaks[number] - base):
            mirrors.ends[number], heights[number] = along, points[i, 2]
    for i in range(len(points)):
        number, along = _slice(mirrors, points[i, 0], points[i, 1])
        if points[i, 2] > heights[number] - 0.5 * band:
            fronts[number] = min(fronts[number], along)
    for number in range(count):
        before, after = max(number - 1, 0), min(number + 1, count - 1)
        a, b = fronts[before] + mirrors.ends[before], fronts[after] + mirrors.ends[after]
        own = fronts[number] + mirrors.ends[number]
        mirrors.middles[number] = 0.5 * min(max(own, min(a, b)), max(a, b))  # their median
    for i in range(0, len(points), 3):
        number = _slice(mirrors, points[i, 0], points[i, 1])[0]
        a, b, _ = _mirrored(mirrors, points[i, 0], points[i, 1], 0.0)
        tried[number] += 1
        wrong[number] += seen_through(view, a, b, points[i, 2])
    for number in range(count):
        if wrong[number] > ASYMMETRIC * tried[number] or not abs(mirrors.middles[number]) < np.inf:
            mirrors.middles[number] = np.nan
    return mirrors


@small
def _cell(grid: Array, step: float, tops: Array, x: float, y: float) -> tuple[int, int]:
    """The row and column of a place. `grid` is the pose of the first cell's outer corner."""
    x, y = x - grid[0, 3], y - grid[1, 3]
    row, column = (grid[0, 1] * x + grid[1, 1] * y) / step, (grid[0, 0] * x + grid[1, 0] * y) / step
    if 1 <= row < tops.shape[0] - 1 and 1 <= column < tops.shape[1] - 1:
        return int(row), int(column)
    return -1, -1


@small
def _place(grid: Array, step: float, row: int, column: int) -> tuple[float, float]:
    a, b = (column + 0.5) * step, (row + 0.5) * step
    return grid[0, 0] * a + grid[0, 1] * b + grid[0, 3], grid[1, 0] * a + grid[1, 1] * b + grid[
        1, 3
    ]


@kernel
def _ceilings(
    points: Array, mirrors: _Mirrors, grid: Array, step: float, band: float, tops: Array
) -> None:
    """Raise `tops` to the highest point in each cell, or if there is none to the highest image."""
    images = np.zeros_like(tops)
    for i in range(len(points)):
        x, y, height = points[i, 0], points[i, 1], points[i, 2] - grid[2, 3]
        row, column = _cell(grid, step, tops, x, y)
        if row >= 0:
            tops[row, column] = max(tops[row, column], height)
        x, y, beyond = _mirrored(mirrors, x, y, 0.5 * step + 0.25 * band)
        row, column = _cell(grid, step, tops, x, y)
        if row >= 0 and beyond < height + band:
            images[row, column] = max(images[row, column], height)
    for row in range(tops.shape[0]):
        for column in range(tops.shape[1]):
            tops[row, column] = tops[row, column] or images[row, column]


@small
def _sunk(view: View, x: float, y: float, z: float) -> float:
    """How far a point is behind what the camera sees. Infinite where it measures nothing."""
    v, u, depth = project(view, x, y, z)
    return depth - view.depth[v, u] if v >= 0 and view.depth[v, u] > 0 else np.inf


@kernel
def _carve(
    view: View, mirrors: _Mirrors, grid: Array, step: float, band: float, tops: Array
) -> Array:
    """Lower `tops` to where free space ends. Returns the height of the free space under each."""
    bottoms, base = np.zeros_like(tops), grid[2, 3]
    for row in range(tops.shape[0]):
        for column in range(tops.shape[1]):
            if not tops[row, column]:
                continue
            x, y = _place(grid, step, row, column)
            height, top, outside, deepest = tops[row, column], 0.0, 0.0, 0.0
            while height > 0 and deepest < 0.4 * band:
                sunk = _sunk(view, x, y, base + height)
                if sunk <= 0:
                    top, outside = 0.0, sunk
                elif not top:
                    top = height + (FINEST * sunk / (sunk - outside) if sunk < 1 and outside else 0)
                deepest, height = max(deepest, sunk), height - FINEST
            if top < LEAST_HEIGHT or deepest < 0.4 * band:
                tops[row, column] = 0.0
                continue
            a, b, _ = _mirrored(mirrors, x, y, 0.0)
            far = (a - x) * mirrors.x + (b - y) * mirrors.y < 0
            bottom = GAP_UNDER
            while bottom < top - 2 * step and (
                not -0.5 * band < _sunk(view, x, y, base + bottom) < np.inf
                or (far and _sunk(view, a, b, base + bottom) < -band)
            ):
                bottom += step
            tops[row, column] = top
            bottoms[row, column] = bottom if bottom > GAP_UNDER else 0.0
    return bottoms


@inner
def _enclosed(tops: Array, row: int, column: int) -> bool:
    """Whether walls rise on at least three sides of a cell."""
    sides = 0
    for dr, dc in STEPS:
        r, c = row, column
        while 0 <= r < tops.shape[0] and 0 <= c < tops.shape[1] and tops[r, c] <= 3 * FLOOR:
            r, c = r + dr, c + dc
        sides += 0 <= r < tops.shape[0] and 0 <= c < tops.shape[1]
    return sides >= 3


@kernel
def _finish(view: View, labels: Labels, label: int, grid: Array, step: float, tops: Array) -> Array:
    """The tops smoothed as the depth was, and a floor where the object hides its own inside."""
    result, (rows, columns) = tops.copy(), tops.shape
    for row in range(rows):
        for column in range(columns):
            own = total = tops[row, column]
            if not own:
                x, y = _place(grid, step, row, column)
                v, u, _ = project(view, x, y, grid[2, 3] + FLOOR)
                if v >= 0 and labels[v, u] == label and _enclosed(tops, row, column):
                    result[row, column] = FLOOR
                continue
            count = 1
            for pair in range(13, 25):
                dr, dc = pair // 5 - 2, pair % 5 - 2
                if dr <= row < rows - dr and abs(dc) <= column < columns - abs(dc):
                    a, b = tops[row + dr, column + dc], tops[row - dr, column - dc]
                    if a and b and abs(a + b - 2 * own) < 1.5 * step:
                        total, count = total + a + b, count + 2
            result[row, column] = total / count
    return result


@kernel
def _closed(tops: Array) -> Array:
    """With gaps of one or two cells bridged: a morphological closing."""
    for sign in (1.0, -1.0):
        source, tops = tops, np.zeros_like(tops)
        for row in range(1, tops.shape[0] - 1):
            for column in range(1, tops.shape[1] - 1):
                most = -np.inf
                for r in range(row - 1, row + 2):
                    for c in range(column - 1, column + 2):
                        most = max(most, sign * source[r, c])
                tops[row, column] = sign * most
    return tops


@kernel
def _cropped(tops: Array, bottoms: Array) -> tuple[Array, Array, int, int]:
    """Both grids without specks or empty margins, and their first row and column."""
    (rows, columns), kept = tops.shape, np.zeros(tops.shape, np.bool_)
    near, far, left, right = rows, 0, columns, 0
    for row in range(rows):
        for column in range(columns):
            company = 0
            for r in range(max(row - 3, 0), min(row + 4, rows) if tops[row, column] else 0):
                for c in range(
                    max(column - 3, 0), min(column + 4, columns) * (company < LEAST_CELLS)
                ):
                    company += tops[r, c] > 0
            if company >= LEAST_CELLS:
                kept[row, column] = True
                near, far = min(near, row), max(far, row + 1)
                left, right = min(left, column), max(right, column + 1)
    high, low = np.zeros((2, max(far - near, 0), max(right - left, 0)))
    for row in range(near, far):
        for column in range(left, right):
            if kept[row, column]:
                top = tops[row, column]
                bottom = max(min(bottoms[row, column], top - LEAST_HEIGHT), 0.0)
                high[row - near, column - left] = np.rint(top * 1e4) / 1e4
                low[row - near, column - left] = np.rint(bottom * 1e4) / 1e4
    return high, low, near, left


class _Grid(tuple[tuple[float, ...], ...]):
    """Rows of heights. Their hash and their array are kept, since `shape_of` asks for both."""

    _array: Array
    _hash: int

    @classmethod
    def of(cls, heights: Array) -> Grid:
        grid = cls(map(tuple, heights.tolist()))
        grid._array, grid._hash = heights, tuple.__hash__(grid)
        return grid

    def __hash__(self) -> int:
        return self._hash

    def __array__(self, dtype: type | None = None, copy: bool | None = None) -> Array:
        return self._array.astype(dtype or float)


def reconstruct(view: View, labels: Labels, pixels: Pixels, base: float) -> SceneObject | None:
    """The `surface` that a segment of `labels` shows, if it stands at the height `base`."""
    depth = float(view.depth.ravel()[pixels[len(pixels) // 2]])
    band, pitch = tolerance(view, depth), depth / view.lens.fx
    points = _measured(view, pixels, FINEST)
    some = thin(points, 600)
    middle, size, degrees = cv2.minAreaRect(some[:, :2].astype(np.float32))
    yaw = (radians(degrees + 90 * (size[1] > size[0])) + np.pi / 2) % np.pi - np.pi / 2
    step = max(min(max(size) / CELLS_ALONG, USUAL), FINEST, pitch)
    step = ceil(4000 * max(step, 1.06 * sqrt(size[0] * size[1] / MOST_CELLS)) - 1e-6) / 4000
    margin = 0.008 + step + 0.2 * min(float(some[:, 2].max()) - base, 0.12)
    rows, columns = (ceil((side + 2 * margin) / step) for side in sorted(size))
    grid = from_xyz_rpy((*middle, base), (0, 0, yaw))
    grid[:3, 3] -= grid[:3, :2] @ (columns * step / 2, rows * step / 2)
    mirrors, tops = _find_mirrors(view, points, base, band), np.zeros((rows, columns))
    _ceilings(points, mirrors, grid, step, band, tops)
    bottoms = _carve(view, mirrors, grid, step, band, tops := _closed(tops))
    tops = _finish(view, labels, labels.ravel()[pixels[0]], grid, step, tops)
    tops, bottoms, near, left = _cropped(tops, bottoms)
    if not tops.size:
        return None
    length, width = tops.shape
    centre = grid @ ((left + width / 2) * step, (near + length / 2) * step, tops.max() / 2, 1)
    return make(
        shape="surface",
        xyz=tuple(centre[:3].tolist()),
        rpy=(0.0, 0.0, yaw),
        heights=_Grid.of(tops),
        undersides=_Grid.of(bottoms) if bottoms.any() else None,
        resolution=step,
    )
