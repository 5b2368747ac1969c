"""How a goal refers to an object: by its id, or by what it is like and where it is."""

from math import isfinite
from typing import Annotated, Any

from pydantic import AfterValidator, Discriminator, Tag

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.schema import LONGEST, Name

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
