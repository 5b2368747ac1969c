"""A planning problem: a scene, a start and what to achieve."""

from typing import Self

from pydantic import Field, model_validator

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Goal, Keyframe, handled_by, references
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import Name, Uri

MAX_GOALS = 500


class Problem(Scene):
    """`start` overrides the cell's home. A `Planner` already has its cell, and ignores `cell`."""

    cell: Uri | None = None
    start: dict[Name, float] = Field(default_factory=dict)
    goals: tuple[Goal, ...] = Field(default=(), max_length=MAX_GOALS)
    keyframes: tuple[Keyframe, ...] = Field(default=(), max_length=4 * MAX_GOALS)

    @model_validator(mode="after")
    def _one_request(self) -> Self:
        if bool(self.goals) == bool(self.keyframes):
            raise ValueError("give either goals or keyframes")
        return self

    @property
    def handled(self) -> set[str]:
        """The objects that its goals or keyframes move."""
        return handled_by((*self.goals, *self.keyframes))

    def check_names(self, fixtures: set[str]) -> None:
        """Raise InputError if a goal or keyframe names neither an object nor a cell's fixture."""
        known = fixtures | {thing.id for thing in self.objects}
        for group, items in (("goals", self.goals), ("keyframes", self.keyframes)):
            for number, item in enumerate(items):
                for field, name in references(item).items():
                    if isinstance(name, str) and name not in known:
                        cause = unknown("object", name, sorted(known))
                        raise InputError(f"{group}[{number}].{field}: {cause}")
