"""Height maps and point clouds: the occupied cells of a grid."""

from functools import cached_property
from math import sqrt

import numpy as np

from tamp_sampler_ros.geometry.pieces import ConvexPieces, box_pieces
from tamp_sampler_ros.geometry.shapes.base import StablePose
from tamp_sampler_ros.geometry.shapes.columns import MOST_COLUMNS, Columns
from tamp_sampler_ros.geometry.shapes.irregular import Irregular
from tamp_sampler_ros.geometry.triangles import Triangles, boxes
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, Triple
from tamp_sampler_ros.model.scene import Grid


@kernel
def _join_runs(ends: Array, order: Indices, axis: int) -> Array:
    """Of boxes (n, 6) in `order`, join each to the one before if it continues that along `axis`."""
    joined, count = np.empty_like(ends), 0
    for index in order:
        continues = count > 0 and ends[index, axis] <= joined[count - 1, 3 + axis]
        for k in range(6):
            continues = continues and (k % 3 == axis or ends[index, k] == joined[count - 1, k])
        count += not continues
        for k in range(6):
            if k == 3 + axis or not continues:
                joined[count - 1, k] = ends[index, k]
    return joined[:count]


class Cells(Irregular):
    """Boxes along the axes, whose corners `ends` (n, 6) are in units of `scale`."""

    def __init__(self, ends: Array, scale: Triple) -> None:
        self._ends, self._scale, self.resolution = ends, scale, scale[0]
        some = ends if len(ends) else np.zeros((1, 6))
        low, high = some[:, :3].min(axis=0) * scale, some[:, 3:].max(axis=0) * scale
        self.extent, self.centre = tuple((high - low).tolist()), tuple(((low + high) / 2).tolist())

    @classmethod
    def of_points(cls, points: tuple[Triple, ...], resolution: float) -> "Cells":
        cells = np.floor(np.array(points, float).reshape(-1, 3) / resolution)
        return cls(np.hstack([cells, cells + 1]), (resolution,) * 3)

    @classmethod
    def of_heights(cls, heights: Grid, resolution: float) -> "Cells":
        grid = np.array(heights, float)
        rows, columns = np.nonzero(grid)
        x, y = columns - grid.shape[1] / 2, rows - grid.shape[0] / 2
        ends = np.column_stack([x, y, 0 * x, x + 1, y + 1, grid[rows, columns]])
        return cls(ends, (resolution, resolution, 1.0))

    @property
    def cells(self) -> tuple[Array, Array]:
        """The lower and upper corners (n, 3) of each cell."""
        return self._ends[:, :3] * self._scale, self._ends[:, 3:] * self._scale

    @cached_property
    def _merged(self) -> tuple[Array, Array]:
        ends = self._ends
        for axis in range(3):
            keys = [axis, *(k for k in range(6) if k % 3 != axis)]
            ends = _join_runs(ends, np.lexsort(ends.T[keys]), axis)
        return ends[:, :3] * self._scale, ends[:, 3:] * self._scale

    @cached_property
    def mesh(self) -> Triangles:
        return boxes(*self._merged)

    @cached_property
    def pieces(self) -> ConvexPieces:
        return ConvexPieces(box_pieces(*self._merged))

    @cached_property
    def centred(self) -> Columns:
        """Filled from the lowest to the highest cell of each column, so that a scan is closed."""
        ends = self._ends
        if not len(ends):
            raise InputError("it has no points or heights, so it cannot be moved")
        columns, rows = np.rint(ends[:, :2] - ends[:, :2].min(axis=0)).astype(np.int64).T
        size = int(rows.max()) + 1, int(columns.max()) + 1
        if size[0] * size[1] > MOST_COLUMNS:
            raise InputError(f"its grid is over the limit of {MOST_COLUMNS} columns for what moves")
        tops, bottoms = np.full(size, -np.inf), np.full(size, np.inf)
        np.maximum.at(tops, (rows, columns), ends[:, 5] * self._scale[2] - self.centre[2])
        np.minimum.at(bottoms, (rows, columns), ends[:, 2] * self._scale[2] - self.centre[2])
        return Columns(tops, bottoms, self.resolution, self.resolution / sqrt(2))

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        shift = np.zeros((4, 4))
        shift[:3, 3] = self.centre
        return [p._replace(frame=p.frame + shift) for p in self.centred.stable_poses(pose, freedom)]
