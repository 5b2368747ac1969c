"""The base of every value that has a file, and errors that name the field at fault."""

import os
from collections.abc import Iterable
from functools import cache
from math import pi
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import ZERO, Array, Triple, from_xyz_rpy, to_xyz_rpy

LONGEST = 50.0  # metres; a larger length is almost surely in millimetres
WIDEST = 4 * pi  # radians; a larger angle is almost surely in degrees


def _metres(value: float) -> float:
    if abs(value) > LONGEST:
        raise ValueError(f"{value:g} is over {LONGEST:g} m; lengths are in metres, not millimetres")
    return value


def _radians(rpy: Triple) -> Triple:
    if abs(widest := max(rpy, key=abs)) > WIDEST:
        raise ValueError(f"{widest:g} is over two turns; angles are in radians, not degrees")
    return rpy


def _beside_file(uri: str, info: ValidationInfo) -> str:
    if "://" in uri or not info.context:
        return uri
    return str((info.context["folder"] / os.path.expanduser(uri)).resolve())


Name = Annotated[str, Field(min_length=1, max_length=200)]
Coordinate = Annotated[float, AfterValidator(_metres)]
Length = Annotated[float, Field(gt=0), AfterValidator(_metres)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Angles = Annotated[Triple, AfterValidator(_radians)]
Uri = Annotated[str, Field(min_length=1), AfterValidator(_beside_file)]
"""A `package://` address, or a path, which is taken relative to the file that names it."""


class Record(BaseModel):
    """An immutable value that refuses unknown keys, NaN and infinity."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.keys() <= (valid := _defaults(cls)).keys():
            wrong = next(key for key in data if key not in valid)
            raise ValueError(unknown("key", str(wrong), valid))
        return data

    @classmethod
    def trusted(cls, **fields: Any) -> Self:
        """A value of fields that need no check, several times quicker than `model_construct`."""
        value = cls.__new__(cls)
        value.__setstate__(
            {"__dict__": _defaults(cls) | fields, "__pydantic_fields_set__": set(fields)}
            | {"__pydantic_extra__": None, "__pydantic_private__": None}
        )
        return value


@cache
def _defaults(kind: type[Record]) -> dict[str, Any]:
    """Fields with a factory have none here, so they must be given."""
    return {name: field.default for name, field in kind.model_fields.items()}


class Document(Record):
    """The top of a stored file. A file without `version` is of version 1."""

    version: Literal[1] = 1

    @model_validator(mode="before")
    @classmethod
    def _known_version(cls, data: Any) -> Any:
        """Before the keys are looked at, since a later version may have new ones."""
        if isinstance(data, dict) and isinstance(given := data.get("version"), int) and given > 1:
            raise ValueError(f"version: {given} is newer than this release can read; upgrade it")
        return data


class Posed(Record):
    """Something with a position in metres and URDF roll, pitch and yaw in radians."""

    xyz: Position = ZERO
    rpy: Angles = ZERO

    @property
    def pose(self) -> Array:
        return from_xyz_rpy(self.xyz, self.rpy)

    def moved(self, pose: Array, **changes: Any) -> Self:
        """A copy at another pose."""
        xyz, rpy = to_xyz_rpy(pose)
        return self.model_copy(update={"xyz": xyz, "rpy": rpy, **changes})


Model = TypeVar("Model", bound=BaseModel)
_CAUSES = {
    "model_type": "expected keys with values",
    "dict_type": "expected keys with values",
    "tuple_type": "expected a list",
    "too_long": "more entries than the limit of {max_length}",
    "too_short": "give at least {min_length}",
}
"""In place of pydantic's words, which speak of Python's types."""


def parse(kind: type[Model], data: Any, source: str, folder: Path | None = None) -> Model:
    """Validate `data`. The InputError names `source` and each faulty field, up to five."""
    try:
        return kind.model_validate(data, context={"folder": folder} if folder else None)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        # A list whose items are all faulty also counts as too short.
        faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
        raise InputError("\n".join(f"{source}: {_describe(f)}" for f in faults[:5])) from None


def _describe(fault: Any) -> str:
    parts = [part for part in fault["loc"] if not str(part).startswith("<")]  # tags of unions
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] in _CAUSES:
        cause = _CAUSES[fault["type"]].format_map(fault.get("ctx", {}))
    if fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
        cause += f" (got {str(fault['input'])[:60]!r})"
    return f"{field.lstrip('.')}: {cause}" if field else cause


def require_unique(field: str, names: Iterable[str]) -> None:
    """For validators: refuse a name that stands twice."""
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"{field}: {name!r} is used twice")
        seen.add(name)
