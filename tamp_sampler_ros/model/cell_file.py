"""The cell file: which robots stand where, their arms, grippers and cameras, and what is fixed."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from tamp_sampler_ros.model.cameras import MAX_CAMERAS, CameraEntry, CameraName
from tamp_sampler_ros.model.scene import MAX_OBJECTS, SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.model.schema import (
    Coordinate,
    Document,
    Name,
    Posed,
    Position,
    Record,
    Uri,
    require_unique,
)

Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
Positive = Annotated[float, Field(gt=0)]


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
