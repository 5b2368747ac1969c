"""What a depth camera gives. Optical frames have z forward, x right and y down."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.schema import Angles, Document, Posed, Position, Record

MAX_SIDE = 4096  # pixels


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
    """Aligned images: `color` is (rows, columns, 3) RGB; `depth` is metres along z, 0 if none.

    `camera` names the camera that took them, where there are several.
    """

    color: NDArray[np.uint8]
    depth: NDArray[np.float32]
    intrinsics: Intrinsics
    world_T_camera: Array | None = None
    stamp: float = 0.0
    camera: str = ""


class CameraPose(Document, Posed):
    """A file with the pose of a camera's optical frame in the world."""

    xyz: Position
    rpy: Angles


class Matrix(Record):
    rows: int | None = None
    cols: int | None = None
    data: tuple[float, ...]


class Calibration(Record):
    """A camera's file, as ROS camera calibration writes it."""

    image_width: Annotated[int, Field(ge=16, le=MAX_SIDE)]
    image_height: Annotated[int, Field(ge=16, le=MAX_SIDE)]
    camera_name: str | None = None
    camera_matrix: Matrix
    distortion_model: Literal["plumb_bob", "rational_polynomial", ""] | None = None
    distortion_coefficients: Matrix = Matrix(data=())
    rectification_matrix: Matrix | None = None
    projection_matrix: Matrix | None = None

    @model_validator(mode="after")
    def _is_a_camera(self) -> Self:
        k = self.camera_matrix.data
        if len(k) != 9 or min(k[0], k[4]) <= 0:
            raise ValueError(
                "camera_matrix: give 9 numbers with focal lengths over 0; calibrate it"
            )
        if not (0 < k[2] < self.image_width and 0 < k[5] < self.image_height):
            raise ValueError("camera_matrix: the optical centre is outside the image")
        if len(self.distortion_coefficients.data) not in (0, 4, 5, 8, 12, 14):
            raise ValueError(
                "distortion_coefficients: give 5 numbers, or 8 for rational_polynomial"
            )
        return self

    @property
    def intrinsics(self) -> Intrinsics:
        k, bend = self.camera_matrix.data, self.distortion_coefficients.data
        return Intrinsics(self.image_width, self.image_height, k[0], k[4], k[2], k[5], bend)

    @classmethod
    def of(cls, camera: Intrinsics) -> Self:
        k = (camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1)
        bend = camera.distortion or (0.0,) * 5
        return cls(
            image_width=camera.width,
            image_height=camera.height,
            camera_matrix=Matrix(rows=3, cols=3, data=k),
            distortion_model="rational_polynomial" if len(bend) > 5 else "plumb_bob",
            distortion_coefficients=Matrix(rows=1, cols=len(bend), data=bend),
        )
