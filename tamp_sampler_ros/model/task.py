"""A task: which objects to use, and what to do with them."""

from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, field_validator, model_validator

from tamp_sampler_ros.model.errors import unknown
from tamp_sampler_ros.model.goals import Slack, Tolerance
from tamp_sampler_ros.model.pose import ZERO
from tamp_sampler_ros.model.scene import Attribute, AttributeValue
from tamp_sampler_ros.model.schema import Angles, Document, Length, Name, Position, Record

MAX_SLOTS = 48
MAX_CONSTRAINTS = 200
NEXT_TO = 0.05  # metres

Several = Literal["ask", "any", "repeat"]
Relation = Literal["on", "under", "inside", "next_to", "left", "right", "front", "behind"]
Axes = Literal["own", "long", "world"]
Align = Literal[
    "centre", "scaled", "on", "high", "low", "outside_high", "outside_low", "inside_high",
    "inside_low",
]  # fmt: skip
DIRECTIONS: dict[Relation, tuple[int, int]] = {
    "front": (1, 0),
    "behind": (-1, 0),
    "left": (0, 1),
    "right": (0, -1),
}


class Allowed(Record):
    """A range of numbers, which may be open at one end, or a choice of values."""

    min: float | None = None
    max: float | None = None
    one_of: tuple[AttributeValue, ...] = ()

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if bool(self.one_of) == (self.min is not None or self.max is not None):
            raise ValueError("give min, max or both, or else one_of")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        return self


def _condition_form(value: Any) -> str | None:
    if isinstance(value, dict | Allowed):
        return "<allowed>"
    return "<value>" if isinstance(value, Attribute) else None


Condition = Annotated[
    Annotated[Allowed, Tag("<allowed>")] | Annotated[AttributeValue, Tag("<value>")],
    Discriminator(
        _condition_form,
        custom_error_type="condition",
        custom_error_message="give a value, {min: ..., max: ...} or {one_of: [...]}",
    ),
]
Equal = Annotated[dict[Name, Name], Field(min_length=2)]
"""An attribute for each of some slots. All must have the same value."""


class Spatial(Record):
    """`slot` is in `relation` to the slot `to`, before anything moves."""

    slot: Name
    relation: Relation
    to: Name
    gap: Length | None = None
    """For `next_to`: the widest gap, if it is not 5 cm."""
    straight: bool = False
    """For a direction: within 45° of it, instead of anywhere on that side."""

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        if self.gap is not None and self.relation != "next_to":
            raise ValueError("gap goes only with next_to")
        if self.straight and self.relation not in DIRECTIONS:
            raise ValueError("straight goes only with left, right, front and behind")
        return self


class Linear(Record):
    """y = slope · x + offset, within `tolerance`. Each of x and y is a slot and its attribute."""

    y: tuple[Name, Name]
    x: tuple[Name, Name]
    slope: float = 1.0
    offset: float = 0.0
    tolerance: Slack
    or_more: bool = False
    """Whether y may be any amount above the line."""


Constraint = Spatial | dict[str, str] | Linear


def slots_of(constraint: Constraint) -> tuple[str, ...]:
    if isinstance(constraint, Spatial):
        return constraint.slot, constraint.to
    if isinstance(constraint, Linear):
        return constraint.y[0], constraint.x[0]
    return tuple(constraint)


class Step(Record):
    """One required keyframe: `grasp`, `carry` or `release` a slot, or pass with an empty `hand`.

    The pose is the object's for `carry` and `release`, and the TCP's otherwise. It is given along
    the `axes` of `reference`, or in the world without one; a grasp's reference is what it grasps.
    `align` says, axis by axis, between which sides of the two objects `xyz` is measured.
    """

    grasp: Name | None = None
    carry: Name | None = None
    release: Name | None = None
    hand: Literal["open", "closed"] | None = None
    arm: Name | None = None
    reference: Name | None = None
    axes: Axes = "own"
    align: tuple[Align, Align, Align] | None = None
    xyz: Position = ZERO
    rpy: Angles | None = None
    symmetric: bool = False
    """Whether the object may be any way round that leaves its outline as it is."""
    tolerance: Tolerance = Tolerance()

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        if sum(key is not None for key in (self.grasp, self.carry, self.release, self.hand)) != 1:
            raise ValueError("give one of grasp, carry, release and hand")
        if self.grasp and self.reference:
            raise ValueError("reference: a grasp is always relative to what it grasps")
        if not (self.grasp or self.reference or "xyz" in self.model_fields_set or self.align):
            raise ValueError("give a reference, or xyz in the world")
        if self.align and "on" in self.align[:2]:
            raise ValueError("align: on goes only with z, the third axis")
        return self

    @property
    def carried(self) -> str | None:
        return self.grasp or self.carry or self.release

    @property
    def alignment(self) -> tuple[Align, Align, Align]:
        return self.align or ("centre", "centre", "on" if self.release else "centre")


class Task(Document):
    """Each slot stands for one object, and two slots never for the same one.

    `several` says what to do when more than one choice of objects obeys the constraints.
    """

    description: str = Field(default="", max_length=10_000)
    several: Several = "ask"
    slots: dict[Name, dict[Name, Condition]] = Field(max_length=MAX_SLOTS)
    spatial: tuple[Spatial, ...] = Field(default=(), max_length=MAX_CONSTRAINTS)
    equal: tuple[Equal, ...] = Field(default=(), max_length=MAX_CONSTRAINTS)
    linear: tuple[Linear, ...] = Field(default=(), max_length=MAX_CONSTRAINTS)
    steps: tuple[Step, ...] = Field(min_length=1, max_length=500)

    @field_validator("slots", mode="before")
    @classmethod
    def _blank_is_anything(cls, slots: Any) -> Any:
        if not isinstance(slots, dict):
            return slots
        return {name: {} if given is None else given for name, given in slots.items()}

    @model_validator(mode="after")
    def _names_slots(self) -> Self:
        for group in ("spatial", "equal", "linear"):
            for number, constraint in enumerate(getattr(self, group)):
                names = slots_of(constraint)
                self._require_slots(f"{group}[{number}]", *names)
                if len(set(names)) < len(names):
                    raise ValueError(f"{group}[{number}]: it needs two different slots")
        return self

    @model_validator(mode="after")
    def _steps_pair_up(self) -> Self:
        held: set[str] = set()
        for number, step in enumerate(self.steps):
            self._require_slots(f"steps[{number}]", step.carried, step.reference)
            if step.grasp in held or (step.grasp and len(held) == 2):
                raise ValueError(f"steps[{number}]: release {min(held)!r} before this grasp")
            if step.grasp:
                held.add(step.grasp)
            elif step.carried and step.carried not in held:
                raise ValueError(f"steps[{number}]: {step.carried!r} has not been grasped")
            held.discard(step.release or "")
        if self.several == "repeat" and (held or not self.releases):
            raise ValueError("several: a task that repeats must grasp and release something")
        return self

    def _require_slots(self, field: str, *names: str | None) -> None:
        for name in names:
            if name is not None and name not in self.slots:
                raise ValueError(f"{field}: {unknown('slot', name, self.slots)}")

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return (*self.spatial, *self.equal, *self.linear)

    @property
    def releases(self) -> list[Step]:
        return [step for step in self.steps if step.release]

    @property
    def references(self) -> list[str]:
        """The slots that steps name. The others are situational: they only help to choose."""
        named = {name for step in self.steps for name in (step.carried, step.reference)}
        return [slot for slot in self.slots if slot in named]
