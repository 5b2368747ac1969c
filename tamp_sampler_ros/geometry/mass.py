"""What an object weighs: as it is stated, or else by its volume."""

from math import pi
from typing import NamedTuple

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.model.scene import SceneObject

DENSITY = 500.0  # kg/m³, a light wood
HOLLOW_DENSITY = 60.0  # kg/m³, an empty carton
HOUSEHOLD_VOLUME = 0.005  # m³; up to this size a solid may stand for something hollow


class Mass(NamedTuple):
    """The likeliest `kilograms`, and the `least`. Only the least is a reason to refuse it."""

    kilograms: float
    least: float
    stated: bool


def volume_of(shape: Shape) -> float:
    """In closed form where there is one, since every plan asks for it."""
    if isinstance(shape, Columns):
        return float((shape.tops - shape.bottoms).clip(min=0).sum()) * shape.resolution**2
    if not shape.regular:
        return shape.centred.mass_properties.volume
    (x, y, z), wall = shape.extent, shape.wall
    hollow = (x - 2 * wall) * (y - 2 * wall) * (z - wall) if wall else 0.0
    filled = pi / 6 if shape.symmetry == "spherical" else pi / 4 if shape.round else 1.0
    return filled * (x * y * z - hollow)


def positive_attribute(thing: SceneObject, name: str) -> float | None:
    """The attribute of that name, if it is a number above 0."""
    value = thing.attributes.get(name)
    return None if value is None or isinstance(value, str | bool) or value <= 0 else value


def weigh(thing: SceneObject, shape: Shape) -> Mass:
    """An attribute `mass` counts as an estimate only, since an attribute has no fixed unit."""
    if thing.mass:
        return Mass(thing.mass, thing.mass, True)
    volume = volume_of(shape)
    hollow = volume if shape.estimated else min(volume, HOUSEHOLD_VOLUME)
    least = HOLLOW_DENSITY * hollow + DENSITY * (volume - hollow)
    kilograms = positive_attribute(thing, "mass") or DENSITY * volume
    return Mass(kilograms, min(least, kilograms), False)
