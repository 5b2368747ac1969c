"""The space that an object hides from the camera."""

from math import ceil

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, project
from tamp_sampler_ros.perception.fitting.solids import Solids, distance, make
from tamp_sampler_ros.perception.mapping.obstacles import CELL
from tamp_sampler_ros.perception.segmentation.regions import HOLE


@kernel
def _grid(points: Array, eye: Array, level: float) -> tuple[float, float, float, float, float]:
    """The middle, yaw, width and length of a rectangle round the points and their shadow."""
    yaw = np.arctan2(points[:, 1].mean() - eye[1], points[:, 0].mean() - eye[0]) - np.pi / 2
    c, s, rise = np.cos(yaw), np.sin(yaw), eye[2] - level
    left, right, near, far = np.inf, -np.inf, np.inf, -np.inf
    for i in range(len(points)):
        x, y = points[i, 0] - eye[0], points[i, 1] - eye[1]
        for stretch in (1.0, rise / max(eye[2] - points[i, 2], rise / 3)):
            a, b = stretch * (c * x + s * y), stretch * (c * y - s * x)
            left, right, near, far = min(left, a), max(right, a), min(near, b), max(far, b)
    a, b = (left + right) / 2, (near + far) / 2
    return eye[0] + c * a - s * b, eye[1] + s * a + c * b, yaw, right - left, far - near


@small
def _is_behind(view: View, labels: Labels, label: int, x: float, y: float, z: float) -> bool:
    """Whether that label hides a world point. A hole in the depth is like its two sides."""
    v, u, depth = project(view, x, y, z)
    if v < 0:
        return False
    left = right = u
    while view.depth[v, left] == 0 and left > max(u - HOLE, 0):
        left -= 1
    while view.depth[v, right] == 0 and right < min(u + HOLE, view.lens.width - 1):
        right += 1
    return labels[v, left] == labels[v, right] == label and view.depth[v, left] < depth


@kernel
def _hidden_heights(
    view: View,
    labels: Labels,
    label: int,
    solids: Solids,
    grid: Array,
    step: float,
    heights: Array,
    top: float,
) -> None:
    """For each cell of the grid at the pose `grid`, the highest level that `label` hides."""
    rows, columns = heights.shape
    for row in range(rows):
        for column in range(columns):
            a, b = (column - (columns - 1) / 2) * step, (row - (rows - 1) / 2) * step
            x = grid[0, 0] * a + grid[0, 1] * b + grid[0, 3]
            y = grid[1, 0] * a + grid[1, 1] * b + grid[1, 3]
            for layer in range(int(np.ceil(top / step)), 0, -1):
                height = min(layer * step, top)
                z = grid[2, 3] + (height + (layer - 1) * step) / 2
                if _is_behind(view, labels, label, x, y, z):
                    for i in range(len(solids.rows)):
                        if distance(solids, i, x, y, z, True) < 0.71 * step:
                            break
                    else:
                        heights[row, column] = np.rint(height * 1e4) / 1e4
                    break


def occluded_volume(
    view: View, labels: Labels, label: int, points: Array, solids: Solids, level: float
) -> SceneObject | None:
    """The unseen space behind the `points` of one label, as columns that stand on the table.

    The grid's rows run across the line of sight, so that neighbours in a row are mostly equal.
    Columns whose top would be in one of the packed `solids` are left out.
    """
    x, y, yaw, width, length = _grid(points, view.world_T_camera[:3, 3], level)
    step = max(CELL, round(max(width, length) / 20, 3))
    heights = np.zeros((ceil(length / step) + 1, ceil(width / step) + 1))
    grid, top = from_xyz_rpy((x, y, level), (0, 0, yaw)), points[:, 2].max() - level
    _hidden_heights(view, labels, label, solids, grid, step, heights, top)
    if not heights.any():
        return None
    return make(
        shape="heightmap",
        xyz=(x, y, level),
        rpy=(0.0, 0.0, yaw),
        heights=tuple(map(tuple, heights.tolist())),
        resolution=step,
        fixed=True,
        support=False,
        clearable=False,
    )
