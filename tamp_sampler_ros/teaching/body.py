"""An object as a task sees it: its frame has z up, whichever of its faces it lies on."""

from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, pi, radians

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert
from tamp_sampler_ros.model.scene import Attribute, SceneObject
from tamp_sampler_ros.model.task import Axes

LEVEL = cos(radians(6))  # a smaller tilt is taken for noise
STANDING = 0.7  # the cosine of the tilt up to which a cylinder stands
OBLONG = 1.15  # a smaller ratio of two sides is taken for a square
SIZES = ("height", "length", "width", "radius")


def turn(yaw: float) -> Array:
    """A pose that turns about z."""
    return from_xyz_rpy(rpy=(0.0, 0.0, yaw))


def yaw_of(pose: Array) -> float:
    return atan2(pose[1, 0], pose[0, 0])


def folded(value: Attribute) -> Attribute:
    """Letter case makes no difference to a task."""
    return value.casefold() if isinstance(value, str) else value


def has_body(thing: SceneObject) -> bool:
    """Whether it can fill a slot. Obstacles of no known size, and unseen space, cannot."""
    return (thing.solid or thing.shape == "sphere") and thing.hidden_by is None


@dataclass(frozen=True, eq=False)
class UprightFrame:
    """A pose in the world, with the half sizes of an object along its axes.

    `floor` is how far a container's inner floor lies below its rim.
    """

    pose: Array
    half: Array
    floor: float = 0.0

    def turned(self, quarters: int) -> "UprightFrame":
        half = self.half[[1, 0, 2]] if quarters % 2 else self.half
        return UprightFrame(self.pose @ turn(quarters * pi / 2), half, self.floor)

    def lengthwise(self) -> "UprightFrame":
        return self.turned(1) if self.half[1] > OBLONG * self.half[0] else self


WORLD = UprightFrame(np.eye(4), np.zeros(3))


class Body:
    """`upright` is fixed to the object, and `level` is that frame without a slight tilt."""

    def __init__(self, thing: SceneObject) -> None:
        self.thing, self.shape = thing, (shape := shape_of(thing))
        pose, half = thing.pose, np.array(shape.extent) / 2
        rise = pose[2, :3].tolist()
        up = max((2, 0, 1), key=lambda axis: abs(rise[axis]))
        if shape.symmetry == "spherical":
            pose[:3, :3], up = np.eye(3), 2
        elif shape.round and (thing.held_by or abs(rise[2]) > STANDING):
            up = 2
        elif shape.round:  # it lies on its side, where no spin about its axis is special
            spin = turn(atan2(rise[1], rise[0]) - pi / 2)
            pose, up = pose @ spin, 1
        self.round = shape.round and up == 2
        opens_up = shape.wall and rise[2] > LEVEL
        if up != 2:
            order = [(up + 1) % 3, (up + 2) % 3, up]
            pose, half = pose[:, [*order, 3]], half[order]
        if pose[2, 2] < 0:
            pose[:, 1:3] *= -1
        self.upright = UprightFrame(pose, half, 2 * half[2] - shape.wall if opens_up else 0.0)
        self.level = self.upright
        if LEVEL < pose[2, 2] < 1:
            level = from_xyz_rpy(pose[:3, 3], (0.0, 0.0, yaw_of(pose)))
            self.level = UprightFrame(level, half, self.upright.floor)
        self.centre: Array = pose[:3, 3]

    @cached_property
    def grip(self) -> UprightFrame:
        """The frame in which it is grasped and carried."""
        return self.upright.lengthwise()

    @cached_property
    def quarters(self) -> tuple[int, ...]:
        """The quarter turns about z that leave its outline as it is."""
        short, long = sorted(self.level.half[:2])
        return (0, 2) if long > OBLONG * short else (0, 2, 1, 3)

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        """Its shape and its sizes as it stands, under the user's own attributes."""
        x, y, height = (2 * self.level.half).tolist()
        built_in: dict[str, Attribute] = {
            "shape": self.thing.shape,
            "height": height,
            "length": max(x, y),
            "width": min(x, y),
            "fixed": self.thing.fixed,
        }
        if self.shape.round:
            built_in["radius"] = self.shape.extent[0] / 2
        return built_in | {name: folded(value) for name, value in self.thing.attributes.items()}

    def frame(self, axes: Axes) -> UprightFrame:
        """The frame of a motion that has this object as its reference."""
        if axes == "world":
            half = self.reach(self.level.pose[:3, :3], self.level.half)
            return UprightFrame(from_xyz_rpy(self.centre), half, self.level.floor)
        return self.level.lengthwise() if axes == "long" else self.level

    def reach(self, rotation: Array, half: Array | None = None) -> Array:
        """Its half sizes along three axes, in which its `grip` frame has this rotation."""
        parts = np.abs(rotation) * (self.grip.half if half is None else half)
        across = np.hypot(parts[:, 0], parts[:, 1]) if self.round else parts[:, 0] + parts[:, 1]
        return across + parts[:, 2]

    def moved(self, world_T_grip: Array) -> "Body":
        pose = world_T_grip @ invert(self.grip.pose) @ self.thing.pose
        return Body(self.thing.moved(pose, held_by=None))
