"""A demonstration: the keyframes that a teacher recorded, each with the objects at that moment."""

from typing import Literal, Self

from pydantic import Field, model_validator

from tamp_sampler_ros.model.goals import Target
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import Document, Name, require_unique

MAX_KEYFRAMES = 300
MAX_SHOWN_OBJECTS = 200
GripperState = Literal["open", "closed"]


class Shown(Target):
    """The pose of an arm's TCP in the world, and its gripper's state afterwards."""

    arm: Name
    gripper: GripperState
    objects: tuple[SceneObject, ...] = Field(max_length=MAX_SHOWN_OBJECTS)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        require_unique("objects: id", (thing.id for thing in self.objects))
        return self


class Demonstration(Document):
    """An object has the same id in all keyframes, and may be missing from some."""

    keyframes: tuple[Shown, ...] = Field(max_length=MAX_KEYFRAMES)
