"""What a depth camera gives. Optical frames have z forward, x right and y down."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array


@dataclass(frozen=True)
class Intrinsics:
    """A pinhole camera in pixels, with OpenCV's distortion coefficients."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()


@dataclass(frozen=True)
class Frame:
    """Aligned images: `color` is (rows, columns, 3) RGB; `depth` is metres along z, 0 if none."""

    color: NDArray[np.uint8]
    depth: NDArray[np.float32]
    intrinsics: Intrinsics
    world_T_camera: Array | None = None
    stamp: float = 0.0
