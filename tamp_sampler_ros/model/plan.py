"""A plan: steps that run one after another, or the reason why there is none."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, model_serializer, model_validator

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.schema import Document, Name, Posed, Position, Record, require_unique


def _numbers(value: Any) -> Array:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("expected numbers, in rows of one length") from None
    if not np.isfinite(array).all():
        raise ValueError("expected finite numbers")
    return array


Numbers = Annotated[Array, PlainValidator(_numbers), PlainSerializer(np.ndarray.tolist)]


class Move(Record):
    """A trajectory from rest to rest: `times` is (points,), the others are (points, joints).

    It names either joints of arms and bases or the joints of empty grippers, never both.
    """

    action: Literal["move"] = "move"
    joints: tuple[Name, ...]
    times: Numbers
    positions: Numbers
    velocities: Numbers
    accelerations: Numbers

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require_unique("joints", self.joints)
        if self.times.ndim != 1 or len(self.times) < 2 or (np.diff(self.times) <= 0).any():
            raise ValueError("times: give at least two, in rising order")
        for field in ("positions", "velocities", "accelerations"):
            if getattr(self, field).shape != (len(self.times), len(self.joints)):
                raise ValueError(f"{field}: give a row for each time and a column for each joint")
        return self


class Grip(Record):
    """Close on an object or let it go. `position` is the gripper joint's value afterwards."""

    action: Literal["grasp", "release"]
    arm: Name
    object: Name
    position: float
    force: Annotated[float, Field(gt=0)] | None = None
    """Newtons on each finger that a grasp needs, until the release and at full speed."""


Step = Annotated[Move | Grip, Field(discriminator="action")]


class Snapshot(Record):
    """All joint values at one keyframe, and the poses of the objects that it handles."""

    joints: dict[Name, float]
    objects: dict[Name, Posed] = Field(default_factory=dict)
    grips: tuple[Grip, ...] = ()


class Failure(Record):
    """Where planning stopped. `state` shows the collision of `pair`, if there is one."""

    step: str
    arm: Name | None = None
    object: Name | None = None
    pair: tuple[Name, Name] | None = None
    limit: Name | None = None
    state: Snapshot | None = None


class Left(Record):
    """Something that the goal of this number asked for, and that is not done.

    `called` is what a person would call it. Without an `object`, no object is known for it.
    `cause` is one word for programs, and `reason` a sentence for people.
    """

    goal: int
    called: str
    cause: Name
    reason: str
    object: Name | None = None
    xyz: Position | None = None

    def __str__(self) -> str:
        where = " at ({:.2f}, {:.2f}, {:.2f})".format(*self.xyz) if self.xyz else ""
        return f"{self.called}{where}: {self.reason}"


class Seconds(Record):
    """From the loaded problem to the first valid keyframes, and to the checked plan."""

    keyframes: float = 0.0
    total: float = 0.0


class Plan(Document):
    """The planner's answer. Asked for keyframes only, it has `keyframes` and no `steps`."""

    solved: bool
    reason: str | None = None
    failure: Failure | None = None
    trials: int = 0
    seconds: Seconds = Seconds()
    steps: tuple[Step, ...] = ()
    keyframes: tuple[Snapshot, ...] | None = None
    left: tuple[Left, ...] = ()
    """What it leaves undone, as its goals allow."""
    solution: int | None = None
    """Its number, if it is a further plan of `--solutions`."""

    @model_serializer(mode="wrap")
    def _without_empty_left(self, serialise: Any) -> Any:
        """So that a plan which leaves nothing can be read by every release."""
        return {key: value for key, value in serialise(self).items() if key != "left" or value}

    @property
    def duration(self) -> float:
        """The seconds of motion at full speed."""
        return sum(float(step.times[-1]) for step in self.steps if isinstance(step, Move))
