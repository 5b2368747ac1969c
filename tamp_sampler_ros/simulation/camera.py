"""A simulated depth camera: where it hangs, and how its images fall short of the truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Lens
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.model.pose import Array

VGA = Intrinsics(640, 480, 525.0, 525.0, 319.5, 239.5)


@dataclass(frozen=True, eq=False)
class Camera:
    """A pinhole camera without distortion. `world_T_camera` is its optical frame."""

    world_T_camera: Array
    intrinsics: Intrinsics = VGA

    @classmethod
    def looking(
        cls, eye: Sequence[float], target: Sequence[float], intrinsics: Intrinsics = VGA
    ) -> "Camera":
        """A level camera at `eye` with `target` in the middle. Looking down, -x is up."""
        forward = np.subtract(target, eye) / np.linalg.norm(np.subtract(target, eye))
        right = np.cross(forward, (0, 0, 1)) if abs(forward[2]) < 1 - 1e-9 else np.eye(3)[1]
        right = right / np.linalg.norm(right)
        pose = np.eye(4)
        pose[:3] = np.c_[right, np.cross(forward, right), forward, eye]
        return cls(pose, intrinsics)

    @property
    def lens(self) -> Lens:
        own = self.intrinsics
        return Lens(own.width, own.height, *map(float, (own.fx, own.fy, own.cx, own.cy)))

    @cached_property
    def rays(self) -> Array:
        """Each pixel's direction in the world, (rows, columns, 3), scaled to a depth of 1."""
        lens = self.intrinsics
        row, column = np.indices((lens.height, lens.width))
        x, y = (column - lens.cx) / lens.fx, (row - lens.cy) / lens.fy
        return np.dstack((x, y, np.ones_like(x))) @ self.world_T_camera[:3, :3].T


@dataclass(frozen=True)
class Noise:
    """The standard deviation of `depth` (m), the most that `color` is off (of 255), and shares.

    `dropouts` of the pixels have no depth. Of those beside a jump in depth, `ragged` take the depth
    of a random neighbour, or, one time in three, none.
    """

    depth: float = 0.002
    dropouts: float = 0.03
    ragged: float = 0.5
    color: int = 5

    def spoil(
        self, color: NDArray[np.uint8], depth: NDArray[np.float32], random: np.random.Generator
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        jumps = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0.015
        edge = np.column_stack(np.divmod(np.flatnonzero(jumps), depth.shape[1]))
        edge = edge[random.random(len(edge)) < self.ragged]
        beside = np.clip(edge + random.integers(-1, 2, edge.shape), 0, np.array(depth.shape) - 1)
        depth = depth.copy()
        depth[tuple(edge.T)] = depth[tuple(beside.T)] * (random.random(len(edge)) > 1 / 3)
        images: tuple[NDArray, ...] = depth, depth, color
        normal, uniform, grain = (
            supply[random.integers(image.size) :][: image.size].reshape(image.shape)
            for supply, image in zip(_supplies(depth.size, self.color), images, strict=True)
        )
        seen = (depth > 0) & (uniform >= self.dropouts)
        depth += np.float32(self.depth) * normal
        return np.asarray(cv2.add(color, grain, dtype=cv2.CV_8U), np.uint8), depth * seen


@lru_cache(maxsize=2)
def _supplies(pixels: int, grain: int) -> tuple[NDArray, NDArray, NDArray]:
    """Random numbers for two frames. Taking a random stretch is far quicker than drawing anew."""
    random = np.random.default_rng(0)
    return (
        random.standard_normal(2 * pixels, np.float32),
        random.random(2 * pixels, np.float32),
        random.integers(-grain, grain + 1, 6 * pixels, np.int16),
    )
