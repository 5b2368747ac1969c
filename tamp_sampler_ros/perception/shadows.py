"""The space that an object hides from the camera."""

import numpy as np

from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.obstacles import CELL
from tamp_sampler_ros.perception.raster import Labels
from tamp_sampler_ros.perception.solids import distance, make
from tamp_sampler_ros.perception.view import View, project


@kernel
def _hidden_heights(
    view: View,
    labels: Labels,
    label: int,
    solids: Array,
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
                v, u, depth = project(view, x, y, z)
                if v < 0:
                    continue
                if view.depth[v, u] == 0:
                    u += 1
                if labels[v, u] == label and view.depth[v, u] < depth:
                    for solid in solids:
                        if distance(solid, x, y, z, True) < 0.71 * step:
                            break
                    else:
                        heights[row, column] = height
                    break


def shadow(
    view: View, labels: Labels, label: int, points: Array, solids: Array, level: float
) -> SceneObject | None:
    """The unseen space behind the `points` of one label, as columns that stand on the table.

    The grid's rows run across the line of sight, so that neighbours in a row are mostly equal.
    Columns whose top would be in one of the packed `solids` are left out.
    """
    eye = view.world_T_camera[:3, 3]
    top = float(points[:, 2].max()) - level
    ahead = points.sum(0)[:2] / len(points) - eye[:2]
    yaw = float(np.arctan2(ahead[1], ahead[0])) - np.pi / 2
    turn = from_xyz_rpy(rpy=(0, 0, yaw))[:2, :2]
    stretch = (eye[2] - level) / np.maximum(eye[2] - points[:, 2:], (eye[2] - level) / 3)
    plan = np.vstack((points[:, :2], eye[:2] + (points[:, :2] - eye[:2]) * stretch)) @ turn
    low, high = plan.min(0), plan.max(0)
    step = max(CELL, round(float((high - low).max()) / 20, 3))
    grid = from_xyz_rpy((*(turn @ (low + high) / 2), level), (0, 0, yaw))
    heights = np.zeros(np.ceil((high - low) / step).astype(int)[::-1] + 1)
    _hidden_heights(view, labels, label, solids, grid, step, heights, top)
    if not heights.any():
        return None
    return make(
        shape="heightmap",
        xyz=tuple(grid[:3, 3].tolist()),
        rpy=(0.0, 0.0, yaw),
        heights=tuple(map(tuple, heights.round(4).tolist())),
        resolution=step,
        fixed=True,
        support=False,
        clearable=False,
    )
