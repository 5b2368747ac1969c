"""A simulated depth camera: where it hangs, and how its images fall short of the truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.model.pose import Array

VGA = Intrinsics(640, 480, 525.0, 525.0, 319.5, 239.5)
RIPPLE_SIZE, PATCH_SIZE = 3.0, 2.0  # pixels over which errors and dropouts are alike
WARP_SIZE = 1 / 16  # likewise, as a share of the image's width
VOID = 20.0  # metres; there is no depth from so far away


@dataclass(frozen=True, eq=False)
class Camera:
    """A pinhole camera without distortion. `world_T_camera` is its optical frame.

    It gives no depth outside `range`, in metres. `name` is the one in the cell file.
    """

    world_T_camera: Array
    intrinsics: Intrinsics = VGA
    range: tuple[float, float] = (0.0, np.inf)
    name: str = ""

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
    """The faults of an active stereo camera.

    `depth` is the standard deviation of its ripples and `warp` that of its lasting, slow error, in
    metres at a range of 1 m. Both grow with the square of the range. Edges are rounded over `blur`
    pixels. There is no depth in `dropouts` of the image, in small patches, nor where a second lens
    cannot see, which is `baseline` metres to the right. `color` is the most that is off, of 255.
    """

    depth: float = 0.0015
    warp: float = 0.001
    blur: float = 0.8
    dropouts: float = 0.01
    baseline: float = 0.05
    color: int = 5

    def spoil(
        self, color: NDArray[np.uint8], depth: Image, random: np.random.Generator
    ) -> tuple[NDArray[np.uint8], Image]:
        rows, columns = depth.shape
        far, seen = _matched(depth, np.float32(self.baseline * columns * VGA.fx / VGA.width))
        if self.blur:
            seen &= cv2.dilate(far, np.ones((5, 5), np.uint8)) < VOID
            far = np.asarray(cv2.GaussianBlur(cv2.medianBlur(far, 3), (5, 5), self.blur))

        def anywhere(field: NDArray) -> NDArray:
            v, u = random.integers((rows, columns))
            return field[v : v + rows, u : u + columns]

        ripples, patches, warp, grain = _fields(rows, columns, self.color)
        error = cv2.addWeighted(anywhere(ripples), self.depth, warp, self.warp, 0.0)
        seen &= anywhere(patches) >= self.dropouts
        spoiled = np.asarray(cv2.add(color, anywhere(grain), dtype=cv2.CV_8U), np.uint8)
        return spoiled, _measured(far, error, seen)


@kernel
def _matched(depth: Image, disparity: np.float32) -> tuple[Image, Flags]:
    """The depth with VOID for none, and which pixels the second lens sees too.

    `disparity` is that of a point 1 m away, in pixels.
    """
    far, seen = np.empty_like(depth), np.empty(depth.shape, np.bool_)
    for v in range(depth.shape[0]):
        least = np.float32(1e9)
        for u in range(depth.shape[1] - 1, -1, -1):
            far[v, u] = depth[v, u] if 0 < depth[v, u] < VOID else VOID
            other = np.float32(u) - disparity / far[v, u]
            least = min(least, other)
            seen[v, u] = other <= least + 1 and far[v, u] < VOID
    return far, seen


@kernel
def _measured(far: Image, error: NDArray, seen: Flags) -> Image:
    return (far + far * far * error) * seen


@lru_cache(maxsize=4)
def _fields(rows: int, columns: int, grain: int) -> tuple[Image, Image, Image, NDArray[np.int16]]:
    """Ripples, patches (even from 0 to 1), the warp, and the grain of colour.

    All but the warp are twice the image's size, as a random window is quicker than drawing anew.
    """
    random, twice = np.random.default_rng(0), (2 * rows, 2 * columns)

    def smooth(shape: tuple[int, int], pixels: float) -> Image:
        field = cv2.GaussianBlur(random.standard_normal(shape, np.float32), (0, 0), pixels)
        return np.asarray((field - field.mean()) / field.std(), np.float32)

    coarse = smooth((rows // 8 + 2, columns // 8 + 2), WARP_SIZE * columns / 8)
    return (
        smooth(twice, RIPPLE_SIZE),
        ndtr(smooth(twice, PATCH_SIZE)),
        np.asarray(cv2.resize(coarse, (columns, rows))),
        random.integers(-grain, grain + 1, (*twice, 3), np.int16),
    )
