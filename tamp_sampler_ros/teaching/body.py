"""An object as a task sees it: its frame has z up, whichever of its faces it lies on."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import atan2, cos, dist, pi, radians

import numpy as np

from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import LOOSE, Attribute, SceneObject
from tamp_sampler_ros.model.task import Axes
from tamp_sampler_ros.teaching.footprint import OBLONG, footprint

LEVEL = cos(radians(6))  # a smaller tilt is taken for noise
STANDING = 0.7  # the cosine of the tilt up to which a cylinder stands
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
    """Whether it can fill a slot. Unseen space cannot, nor can a mesh or cloud that is scenery."""
    is_object = thing.shape in (*LOOSE, "sphere") or thing.mass or thing.grasps or thing.held_by
    return bool(is_object) and thing.hidden_by is None


@dataclass(frozen=True, eq=False)
class UprightFrame:
    """A pose in the world, with the half sizes of an object along its axes.

    It carries things `floor` below its top. If it is `hollow`, walls surround that place.
    """

    pose: Array
    half: Array
    floor: float = 0.0
    hollow: bool = False

    def turned(self, quarters: int) -> "UprightFrame":
        half = self.half[[1, 0, 2]] if quarters % 2 else self.half
        return UprightFrame(self.pose @ turn(quarters * pi / 2), half, self.floor, self.hollow)

    def lengthwise(self) -> "UprightFrame":
        return self.turned(1) if self.half[1] > OBLONG * self.half[0] else self


WORLD = UprightFrame(np.eye(4), np.zeros(3))


def _on_a_face(thing: SceneObject, shape: Shape) -> tuple[UprightFrame, bool]:
    """The upright frame of a regular shape, and whether it is round about that z."""
    pose, half = thing.pose, np.array(shape.extent) / 2
    rise = pose[2, :3].tolist()
    up = max((2, 0, 1), key=lambda axis: abs(rise[axis]))
    if shape.symmetry == "spherical":
        pose[:3, :3], up = np.eye(3), 2
    elif shape.round and (thing.held_by or abs(rise[2]) > STANDING):
        up = 2
    elif shape.round:  # it lies on its side, where no spin about its axis is special
        pose, up = pose @ turn(atan2(rise[1], rise[0]) - pi / 2), 1
    if up != 2:
        order = [(up + 1) % 3, (up + 2) % 3, up]
        pose, half = pose[:, [*order, 3]], half[order]
    if pose[2, 2] < 0:
        pose[:, 1:3] *= -1
    hollow = bool(shape.wall) and rise[2] > LEVEL
    floor = 2 * half[2] - shape.wall if hollow else 0.0
    return UprightFrame(pose, half, floor, hollow), shape.round and up == 2


class Body:
    """`upright` is fixed to the object, and `level` is that frame without a slight tilt.

    `size` is the object's along their axes. It is `round` about their z, or if `lopsided` has two
    ends that can be told apart.
    """

    def __init__(self, thing: SceneObject) -> None:
        self.thing, self.shape = thing, (shape := shape_of(thing))
        if shape.regular:
            self.upright, self.round = _on_a_face(thing, shape)
            self.size, self.lopsided = 2 * self.upright.half, False
        else:
            found = footprint(shape, tuple(shape.stable_poses(thing.pose)[0].frame[:3, 2]))
            self.size, self.round, self.lopsided = found.size, found.round, found.lopsided
            self.upright = UprightFrame(
                thing.pose @ found.frame, found.half, found.floor, found.hollow
            )
        self.level, pose = self.upright, self.upright.pose
        if LEVEL < pose[2, 2] < 1:
            self.level = replace(self.level, pose=from_xyz_rpy(pose[:3, 3], (0, 0, yaw_of(pose))))
        self.centre: Array = pose[:3, 3]

    @property
    def imbalance(self) -> float:
        """The metres from its centre to its centre of mass, seen from above."""
        if self.shape.regular:
            return 0.0
        return dist(transform(self.thing.pose, self.shape.centre_of_mass)[:2], self.centre[:2])

    @cached_property
    def grip(self) -> UprightFrame:
        """The frame in which it is grasped and carried."""
        return self.upright.lengthwise()

    @cached_property
    def quarters(self) -> tuple[int, ...]:
        """The quarter turns about z that leave its outline as it is."""
        short, long = sorted(self.level.half[:2])
        return (0,) if self.lopsided else (0, 2) if long > OBLONG * short else (0, 2, 1, 3)

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        """Its shape and its sizes as it stands, under the user's own attributes.

        An unknown category is left out, so that it is never learned and never matches.
        """
        x, y, height = self.size.tolist()
        built_in: dict[str, Attribute] = {
            "shape": self.thing.shape,
            "height": height,
            "length": max(x, y),
            "width": min(x, y),
            "fixed": self.thing.fixed,
        }
        if self.shape.round:
            built_in["radius"] = self.shape.extent[0] / 2
        elif self.round:
            built_in["radius"] = x / 2
        given = {name: folded(value) for name, value in self.thing.attributes.items()}
        if self.thing.category is None:
            given.pop("category", None)
        return built_in | given

    def frame(self, axes: Axes) -> UprightFrame:
        """The frame of a motion that has this object as its reference."""
        if axes == "world":
            half = self.reach(self.level.pose[:3, :3], self.level.half)
            return replace(self.level, pose=from_xyz_rpy(self.centre), half=half)
        return self.level.lengthwise() if axes == "long" else self.level

    def reach(self, rotation: Array, half: Array | None = None) -> Array:
        """Its half sizes along three axes, in which its `grip` frame has this rotation."""
        parts = np.abs(rotation) * (self.grip.half if half is None else half)
        across = np.hypot(parts[:, 0], parts[:, 1]) if self.round else parts[:, 0] + parts[:, 1]
        return across + parts[:, 2]

    def moved(self, world_T_grip: Array) -> "Body":
        pose = world_T_grip @ invert(self.grip.pose) @ self.thing.pose
        return Body(self.thing.moved(pose, held_by=None))
