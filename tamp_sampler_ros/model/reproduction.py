"""What a task comes to in one scene."""

from typing import Literal

from pydantic import Field

from tamp_sampler_ros.model.goals import Keyframe
from tamp_sampler_ros.model.schema import Document, Name, Record

Stage = Literal["unary", "distinct", "spatial", "discrete", "continuous"]


class Match(Record):
    """An object for each slot, and the keyframes for them. An ambiguous match has no keyframes."""

    objects: dict[Name, Name]
    keyframes: tuple[Keyframe, ...] = ()


class Reproduction(Document):
    """`keyframes` is what to do, and is empty unless the status is `ok`.

    `matches` lists the choices if the status is `ambiguous`; the alternatives, of which
    `keyframes` is the first, if any will do; and the rounds, which `keyframes` joins, if the task
    repeats. `more` says that the list was cut short. `done` has the parts already in their places.
    `candidates[stage][slot]` has the objects that are in some row after that stage of the filter.
    """

    status: Literal["ok", "no_match", "ambiguous"]
    reason: str | None = None
    keyframes: tuple[Keyframe, ...] = ()
    matches: tuple[Match, ...] = ()
    more: bool = False
    done: tuple[Name, ...] = ()
    candidates: dict[Stage, dict[Name, tuple[str, ...]]] = Field(default_factory=dict)
