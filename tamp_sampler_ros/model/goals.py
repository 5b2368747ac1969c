"""What the planner is asked for: goals in any order, or end-effector keyframes in order."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from tamp_sampler_ros.model.description import Description, Reference, id_of
from tamp_sampler_ros.model.errors import nearest
from tamp_sampler_ros.model.pose import ZERO
from tamp_sampler_ros.model.schema import Name, Posed, Position, Record

KINDS = ("place", "join", "joints")
Slack = Annotated[float, Field(ge=0)]


class Target(Posed):
    """A pose whose position must be given."""

    xyz: Position


class Tolerance(Record):
    """How far a pose may shift along (m) and turn about (rad) each axis of a frame, either way.

    A turn of π or more is any turn.
    """

    xyz: tuple[Slack, Slack, Slack] = ZERO
    rpy: tuple[Slack, Slack, Slack] = ZERO


class Place(Record):
    """Put an object down: `onto` a solid, `into` a container, or `at` a pose in the world.

    With `every`, `place` describes a set. What is `optional` is left if it cannot be done.
    """

    place: Reference
    onto: Reference | None = None
    into: Reference | None = None
    at: Target | None = None
    every: bool = False
    optional: bool = False

    @model_validator(mode="after")
    def _has_target(self) -> Self:
        if not (self.onto or self.into or self.at) or (self.onto and self.into):
            raise ValueError("give one of onto, into and at")
        if self.every and (self.at or isinstance(self.place, str)):
            raise ValueError("every: give a description under place, and onto or into without at")
        if {} in (self.onto, self.into) or not (self.place or self.every):
            raise ValueError("give an id or at least one attribute; {} fits everything")
        return self

    @property
    def destination(self) -> str | Description | None:
        return self.onto or self.into

    @property
    def base(self) -> str | None:
        """The id of its destination."""
        return id_of(self.destination) if self.destination else None


class Join(Record):
    """Hold two objects together, `join` being `at` a pose in the frame of `to`, or `or_at` another.

    `tolerance`, along the axes of `to`, lets the join slide or turn. If it can be, `to` is held
    `near` a pose in the world, turned any way about its z; by default between the arms' homes.
    """

    join: Reference
    to: Reference
    at: Target
    or_at: tuple[Target, ...] = Field(default=(), max_length=64)
    tolerance: Tolerance = Tolerance()
    near: Target | None = None
    optional: bool = False


class MoveJoints(Record):
    """End with these joint values, after all other goals."""

    joints: dict[Name, float] = Field(min_length=1)


def _kind(goal: Any) -> str | None:
    keys = goal if isinstance(goal, dict) else getattr(goal, "__dict__", ())
    kind = next((kind for kind in KINDS if kind in keys), None)
    # A misspelt kind is read as the nearest one, which refuses the key and names the right one.
    kind = kind or next(filter(None, (nearest(str(key), KINDS) for key in keys)), None)
    return kind and f"<{kind}>"


Goal = Annotated[
    Annotated[Place, Tag("<place>")]
    | Annotated[Join, Tag("<join>")]
    | Annotated[MoveJoints, Tag("<joints>")],
    Discriminator(
        _kind,
        custom_error_type="goal",
        custom_error_message="a goal needs one of the keys place, join and joints",
    ),
]


class Keyframe(Target):
    """A pose of the tool centre point (TCP) in the world, and the gripper's state after it.

    `carried` is the object in the hand, from the keyframe that closes on it to the one that opens.
    While there is one, only that object's pose relative to `reference` binds the planner: the arm
    and the grasp are preferences. `tolerance` is along the axes of `reference` (of the world
    without one), about the carried object's centre, or about the TCP of an empty hand.
    """

    gripper: Literal["open", "closed"]
    arm: Name | None = None
    reference: Name | None = None
    carried: Name | None = None
    tolerance: Tolerance = Tolerance()


MOVED = ("place", "join", "to", "carried")
"""The fields that name what is moved."""
_REFERRING: dict[type, tuple[str, ...]] = {
    Place: ("place", "onto", "into"),
    Join: ("join", "to"),
    Keyframe: ("reference", "carried"),
}


def references(request: Goal | Keyframe) -> dict[str, str | Description]:
    """The objects that it refers to, by field."""
    fields = ((field, getattr(request, field)) for field in _REFERRING.get(type(request), ()))
    return {field: reference for field, reference in fields if reference is not None}


def handled_by(requests: Iterable[Goal | Keyframe]) -> set[str]:
    """The objects that goals or keyframes move, as far as they give ids."""
    return {
        name
        for request in requests
        for field, name in references(request).items()
        if field in MOVED and isinstance(name, str)
    }
