"""The virtual camera that draws scene images, as the cell file fixes it."""

from math import pi
from typing import Annotated

from pydantic import Field

from tamp_sampler_ros.model.schema import Angles, Length, Posed, Position

Pixels = Annotated[int, Field(ge=8, le=2048)]


class SceneCamera(Posed):
    """An orthographic camera with optical axes. By default it looks down, columns along +y."""

    xyz: Position = (0.0, 0.0, 2.0)
    rpy: Angles = (pi, 0.0, pi / 2)
    span: tuple[Length, Length] = (3.84, 2.56)
    pixels: tuple[Pixels, Pixels] = (128, 64)
