"""One state of an occupancy map: boxes of whole voxels."""

from functools import cached_property
from math import floor

import numpy as np

from tamp_sampler_ros.geometry.box_tree import Boxes, beyond, build_tree
from tamp_sampler_ros.geometry.pieces import ConvexPieces
from tamp_sampler_ros.geometry.shapes.base import StablePose, SupportSurface
from tamp_sampler_ros.geometry.shapes.cells import Cells
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import decode_voxels


@kernel
def _fill(boxes: Boxes, grid: Flags) -> None:
    for row in range(len(boxes)):
        x0, y0, z0, x1, y1, z1 = boxes[row]
        for x in range(x0, x1):
            for y in range(y0, y1):
                for z in range(z0, z1):
                    grid[x, y, z] = True


@kernel
def _near(grid: Flags, points: Array, reach: float) -> Flags:
    """All lengths are in voxels."""
    found = np.zeros(len(points), np.bool_)
    for i in range(len(points)):
        a, b, c = points[i]
        for x in range(max(floor(a - reach), 0), min(floor(a + reach) + 1, grid.shape[0])):
            for y in range(max(floor(b - reach), 0), min(floor(b + reach) + 1, grid.shape[1])):
                for z in range(max(floor(c - reach), 0), min(floor(c + reach) + 1, grid.shape[2])):
                    gaps = abs(x + 0.5 - a) - 0.5, abs(y + 0.5 - b) - 0.5, abs(z + 0.5 - c) - 0.5
                    found[i] |= grid[x, y, z] and beyond(gaps[0], gaps[1], gaps[2]) <= reach
    return found


class Voxels(Cells):
    """The grid begins at the shape's origin. It never moves, and carries nothing."""

    def __init__(self, text: str, resolution: float) -> None:
        self.boxes, self.resolution, self._scale = (
            decode_voxels(text),
            resolution,
            (resolution,) * 3,
        )
        self.tree = ConvexPieces(build_tree(self.boxes, resolution))
        """What the planner searches in place of `pieces`; see `geometry.box_tree`."""
        whole = self.tree.pieces[0]
        self.extent = tuple((2 * whole["half"]).tolist())
        self.centre = tuple(whole["offset"][:3, 3].tolist())

    @cached_property
    def _ends(self) -> Array:  # type: ignore[override]
        return self.boxes.astype(float)

    @cached_property
    def _merged(self) -> tuple[Array, Array]:
        return self.cells

    @cached_property
    def grid(self) -> Flags:
        """Which voxels belong to it, by x, y and z."""
        grid = np.zeros(self.boxes[:, 3:].max(axis=0), bool)
        _fill(self.boxes, grid)
        return grid

    def contains(self, points: Array, reach: float = 0.0) -> Flags:
        """Which points (n, 3) of its own frame lie within `reach` metres of a voxel."""
        places = np.ascontiguousarray(points / self.resolution, float)
        return _near(self.grid, places, reach / self.resolution)

    @cached_property
    def frontier(self) -> Array:
        """The middles (n, 3) of the voxels on its surface, but for the outside of its grid."""
        grid, buried = self.grid, self.grid.copy()
        for axis in range(3):
            whole, part = np.moveaxis(grid, axis, 0), np.moveaxis(buried, axis, 0)
            part[1:] &= whole[:-1]
            part[:-1] &= whole[1:]
        return self._middles(grid & ~buried)

    @cached_property
    def middles(self) -> Array:
        """Of all its voxels, (n, 3)."""
        return self._middles(self.grid)

    def _middles(self, chosen: Flags) -> Array:
        index = np.unravel_index(np.flatnonzero(chosen), chosen.shape)
        return (np.column_stack(index) + 0.5) * self.resolution

    def covers(self, pose: Array, point: Array, slack: float = 0.0) -> bool:
        local, (lower, upper) = (point - pose[:3, 3]) @ pose[:3, :3], self.cells
        return bool((np.maximum(lower - local, local - upper).max(axis=1) <= slack).any())

    def reach(self, direction: Array) -> float:
        lower, upper = self.cells
        return float((np.where(direction > 0, upper, lower) @ direction).max())

    def support_surface(self, pose: Array) -> SupportSurface | None:
        return None

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        return [StablePose(np.eye(4), self.reach(np.array([0.0, 0.0, -1.0])), self.extent[:2])]

    @cached_property
    def centred(self) -> Columns:
        raise InputError("it is a part of a map, so it cannot be moved")
