"""The cell file: which robots stand where, their arms, grippers and cameras, and what is fixed."""

import re
from math import tan
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import MAX_OBJECTS, SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.model.schema import (
    Angles,
    Coordinate,
    Document,
    Length,
    Name,
    Posed,
    Position,
    Record,
    Uri,
    require_unique,
)

Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
Positive = Annotated[float, Field(gt=0)]
MAX_CAMERAS = 32
_WORD = "[A-Za-z_][A-Za-z0-9_]*"


def _word(name: str) -> str:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise ValueError("a camera's name has only letters, digits and _, and begins with a letter")
    return name


def _ros_name(name: str) -> str:
    if not re.fullmatch(f"/?{_WORD}(/{_WORD})*", name):
        raise ValueError(
            f"{name!r} is no ROS name: words of letters, digits and _, between slashes"
        )
    return name


CameraName = Annotated[Name, AfterValidator(_word)]
RosName = Annotated[Name, AfterValidator(_ros_name)]


class Optics(Record):
    """Roughly what a camera sees: its image's size, and the radians across its width.

    Perception measures with the driver's calibration. This is for choosing where to look from, and
    for the simulators.
    """

    width: Annotated[int, Field(ge=16, le=4096)] = 640
    height: Annotated[int, Field(ge=16, le=4096)] = 480
    fov: float = 1.0948

    @model_validator(mode="after")
    def _in_radians(self) -> Self:
        if not 0.1 <= self.fov <= 2.6:
            raise ValueError(f"fov: give radians from 0.1 to 2.6, not {self.fov:g}")
        return self

    @property
    def pinhole(self) -> tuple[int, int, float, float, float, float]:
        """Width, height, fx, fy, cx and cy, as `Intrinsics` and `Lens` take them."""
        focal = round(self.width / 2 / tan(self.fov / 2), 1)
        return self.width, self.height, focal, focal, (self.width - 1) / 2, (self.height - 1) / 2


class CameraEntry(Record):
    """`xyz` and `rpy` are the optical frame's pose in the link `parent`, or else in the world.
    Without them, tf gives the pose.

    It sends either images or a cloud of `points`. An image topic that ends in `/compressed` or
    `/compressedDepth` is compressed, as image_transport names them.
    """

    parent: Name | None = None
    xyz: Position | None = None
    rpy: Angles | None = None
    color: RosName | Literal[False] | None = None
    """False for a camera without colour."""
    depth: RosName | None = None
    camera_info: RosName | None = None
    points: RosName | None = None
    rectified: bool = False
    depth_unit: Annotated[float, Field(ge=1e-6, le=1)] | None = None
    """Metres. By default whole numbers are millimetres, and floats are metres."""
    trigger: RosName | None = None
    """The `std_srvs/Trigger` service that takes one frame. Without it, the camera streams."""
    optics: Optics = Optics()
    range: tuple[Length, Length] = (0.2, 3.0)
    """The least and the greatest depth that it measures, for the same uses as `optics`."""
    body: tuple[SceneObject, ...] = Field(default=(), max_length=16)
    """Its housing and bracket, with poses in `parent`. They become part of the robot."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.xyz is None) != (self.rpy is None):
            raise ValueError("give both xyz and rpy, or neither to take the pose from tf")
        if self.points and (self.color or self.depth or self.camera_info):
            raise ValueError("give either points, or color, depth and camera_info")
        if self.range[0] >= self.range[1]:
            raise ValueError("range: give the least depth first")
        if self.body and not self.parent:
            raise ValueError("body: it needs a parent; a fixed camera's housing is a fixture")
        for part in self.body:
            if part.shape not in ("box", "cylinder", "sphere", "mesh"):
                raise ValueError(f"body: {part.id!r} must be a box, cylinder, sphere or mesh")
        return self

    @property
    def mount(self) -> Array | None:
        """`parent_T_camera`, or None if tf gives it."""
        return None if self.xyz is None or self.rpy is None else from_xyz_rpy(self.xyz, self.rpy)

    def topics(self, name: str) -> dict[str, str]:
        """By their keys, those that the camera of this name sends. The defaults begin with it."""
        if self.points:
            return {"points": self.points}
        topics = {"depth": self.depth or f"{name}/depth/image_raw"}
        if self.color is not False:
            topics["color"] = self.color or f"{name}/color/image_raw"
        source = "depth" if self.color is False else "color"
        return topics | {"camera_info": self.camera_info or f"{name}/{source}/camera_info"}


class Mobile(Record):
    """How far a planar base may go from its mounting pose, along the world's axes."""

    x: tuple[Coordinate, Coordinate]
    y: tuple[Coordinate, Coordinate]

    @field_validator("x", "y")
    @classmethod
    def _rising(cls, span: tuple[float, float]) -> tuple[float, float]:
        if span[0] > span[1]:
            raise ValueError("give the lower end first")
        return span


class ExtraFrame(Posed):
    """A link to add to a robot, such as a TCP, at a pose in the link `parent`."""

    parent: Name


class RobotEntry(Posed):
    """A URDF or xacro file, mounted at a pose, with `prefix` before each of its names."""

    urdf: Uri
    srdf: Uri | None = None
    joint_limits: Uri | None = None
    xacro_args: dict[Name, str | bool] = Field(default_factory=dict)
    frames: dict[Name, ExtraFrame] = Field(default_factory=dict)
    prefix: str = ""
    mobile: Mobile | None = None


class Gripper(Record):
    joint: Name
    open: float
    closed: float
    max_force: Positive | None = None
    """Newtons on each finger. By default it follows from the effort limit of `joint`."""

    @model_validator(mode="after")
    def _moves(self) -> Self:
        if self.open == self.closed:
            raise ValueError("open and closed must differ")
        return self


class ArmEntry(Record):
    """The TCP link, with its axes along which the hand approaches and the fingers close."""

    tcp: Name
    approach: Axis
    closing: Axis
    gripper: Gripper
    payload: Positive | None = None
    """Kilograms that it may carry, besides its hand."""

    @model_validator(mode="after")
    def _square(self) -> Self:
        if self.approach[-1] == self.closing[-1]:
            raise ValueError("approach and closing must be different axes")
        return self


class Workspace(Record):
    """A box along the world's axes that no moving link or held object may leave."""

    min: Position
    max: Position

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if any(low >= high for low, high in zip(self.min, self.max, strict=True)):
            raise ValueError("min must be below max on every axis")
        return self


class CellFile(Document):
    robots: tuple[RobotEntry, ...] = Field(min_length=1, max_length=8)
    arms: dict[Name, ArmEntry] = Field(min_length=1, max_length=2)
    max_acceleration: Positive
    max_jerk: Positive | None = None
    home: dict[Name, float] = Field(default_factory=dict)
    clearance: Annotated[float, Field(ge=0.001, le=0.1)] = 0.005
    fixtures: tuple[SceneObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    keep_out: tuple[SceneObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    free_space: tuple[SceneObject, ...] | None = Field(default=None, max_length=MAX_OBJECTS)
    """Boxes, cylinders and spheres that arms may enter although no camera has seen them free."""
    workspace: Workspace | None = None
    cameras: dict[CameraName, CameraEntry] = Field(default_factory=dict, max_length=MAX_CAMERAS)
    weights: Uri | None = None
    scene_camera: SceneCamera = SceneCamera()

    @field_validator("fixtures", "keep_out")
    @classmethod
    def _fixed(cls, things: tuple[SceneObject, ...], info: Any) -> tuple[SceneObject, ...]:
        changes = {"fixed": True} | ({"support": False} if info.field_name == "keep_out" else {})
        return tuple(thing.model_copy(update=changes) for thing in things)

    @field_validator("free_space")
    @classmethod
    def _convex(cls, zones: tuple[SceneObject, ...] | None) -> tuple[SceneObject, ...] | None:
        require_unique("id", (zone.id for zone in zones or ()))
        for zone in zones or ():
            if zone.shape not in ("box", "cylinder", "sphere"):
                raise ValueError(f"{zone.id!r} is a {zone.shape}; give a box, cylinder or sphere")
        return zones

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        require_unique("fixtures: id", (thing.id for thing in self.fixtures + self.keep_out))
        require_unique("arms: gripper joint", (arm.gripper.joint for arm in self.arms.values()))
        sent = (camera.topics(name) for name, camera in self.cameras.items())
        require_unique("cameras: topic", (of.get("points") or of["depth"] for of in sent))
        return self
