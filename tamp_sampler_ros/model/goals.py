"""What the planner is asked for: goals in any order, or end-effector keyframes in order."""

from collections.abc import Iterable
from math import isfinite
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from tamp_sampler_ros.model.errors import InputError, nearest
from tamp_sampler_ros.model.pose import ZERO
from tamp_sampler_ros.model.schema import LONGEST, Name, Posed, Position, Record

KINDS = ("place", "join", "joints")
Slack = Annotated[float, Field(ge=0)]
Description = dict[str, Any]
"""Each key must fit. An attribute takes a value, a list of values, or a range `{min, max}`.

`in` and `on` take a reference, `near` a point of the world, and `id` an id.
"""
RELATIONS = ("in", "on")
MOST_KEYS, MOST_VALUES, DEEPEST = 32, 100, 4


def _number(value: Any, field: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not isfinite(value):
        raise ValueError(f"{field}: give a finite number")
    return float(value)


def _value(value: Any, field: str) -> bool | int | float | str:
    if not isinstance(value, bool | int | float | str) or value == "":
        raise ValueError(f"{field}: give a word, a number, true or false; text with # needs quotes")
    return _number(value, field) if isinstance(value, float) else value


def _range(ends: dict[Any, Any], field: str) -> dict[str, float]:
    if not ends or not ends.keys() <= {"min", "max"}:
        raise ValueError(f"{field}: a range has the keys min and max, or one of them")
    numbers = {end: _number(value, f"{field}.{end}") for end, value in ends.items()}
    if min(numbers.values()) < numbers.get("min", min(numbers.values())):
        raise ValueError(f"{field}: min is above max")
    return numbers


def _point(point: Any, field: str) -> list[float]:
    if not isinstance(point, list | tuple) or len(point) != 3:
        raise ValueError(f"{field}: give a point as [x, y, z]")
    numbers = [_number(value, field) for value in point]
    if max(map(abs, numbers)) > LONGEST:
        raise ValueError(f"{field}: lengths are in metres, not millimetres")
    return numbers


def _condition(key: str, value: Any, field: str, depth: int) -> Any:
    if key in RELATIONS and isinstance(value, dict):
        if not value:
            raise ValueError(f"{field}: give an id, or at least one attribute")
        return _checked(value, f"{field}.", depth + 1)
    if key in (*RELATIONS, "id"):
        _value(value, field)
        return str(value)
    if key == "near":
        return _point(value, field)
    if isinstance(value, dict):
        return _range(value, field)
    if isinstance(value, list | tuple):
        if not 0 < len(value) <= MOST_VALUES:
            raise ValueError(f"{field}: list from 1 to {MOST_VALUES} values")
        return [_value(each, field) for each in value]
    return _value(value, field)


def _checked(given: dict[Any, Any], place: str = "", depth: int = 1) -> Description:
    if len(given) > MOST_KEYS or depth > DEEPEST:
        raise ValueError(f"a description has at most {MOST_KEYS} keys and {DEEPEST} levels")
    # YAML 1.1, as the `ros2` command reads it, makes the key `on` true.
    keyed = (("on" if key is True else str(key), value) for key, value in given.items())
    return {key: _condition(key, value, place + key, depth) for key, value in keyed}


def _form(reference: Any) -> str:
    return "<description>" if isinstance(reference, dict) else "<id>"


Reference = Annotated[
    Annotated[Name, Tag("<id>")]
    | Annotated[dict[Any, Any], AfterValidator(_checked), Tag("<description>")],
    Discriminator(_form),
]


def in_words(reference: Any) -> str:
    """Much as it is written in a file."""
    if isinstance(reference, dict):
        return "{" + ", ".join(f"{key}: {in_words(v)}" for key, v in reference.items()) + "}"
    if isinstance(reference, list):
        return "[" + ", ".join(map(in_words, reference)) + "]"
    return str(reference).lower() if isinstance(reference, bool) else str(reference)


def id_of(reference: str | Description) -> str:
    """For code that works on goals whose descriptions have been resolved."""
    if not isinstance(reference, str):
        raise InputError(f"{in_words(reference)}: only an id will do here")
    return reference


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
