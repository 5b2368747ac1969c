"""What lies in a container or on a surface, be it directly or on top of other things there."""

from collections.abc import Iterable
from itertools import chain
from math import dist, hypot

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.base import SupportSurface
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject

UNDER = 0.02  # metres by which a camera may misjudge the gap under an object, either way


def centre_of(thing: SceneObject) -> Array:
    """Of its bounds, in the world."""
    return thing.pose[:3] @ (*shape_of(thing).centre, 1.0)


def surface_of(thing: SceneObject) -> SupportSurface | None:
    return shape_of(thing).support_surface(thing.pose)


def is_hollow(thing: SceneObject) -> bool:
    """Whether things can be put into it as it stands."""
    surface = surface_of(thing)
    return bool(surface and surface.walled)


def heap(base: SceneObject, things: Iterable[SceneObject]) -> list[SceneObject]:
    """Those of `things` whose centres are over `base` and that it bears, the lowest first."""
    if (surface := surface_of(base)) is None:
        return []
    shape, over = shape_of(base), list[tuple[float, int, Array, SceneObject]]()
    for thing in things:
        centre = centre_of(thing)
        if thing.id != base.id and not thing.held_by and surface.room(centre) >= -shape.wall:
            over.append((shape_of(thing).bottom(thing.pose), len(over), centre, thing))
    rim, found, tops = shape.top(base.pose), [], list[tuple[Array, float, float]]()
    for bottom, _, centre, thing in sorted(over):
        own, floor = shape_of(thing), surface.level(centre)
        radius = hypot(*own.extent) / 2
        bearers = (top for there, r, top in tops if dist(there[:2], centre[:2]) < r + radius)
        borne = any(
            bottom <= level + UNDER for level in chain([rim if surface.walled else floor], bearers)
        )
        if centre[2] > floor and bottom >= floor - shape.wall - UNDER and borne:
            found.append(thing)
            tops.append((centre, radius, own.top(thing.pose)))
    return found
