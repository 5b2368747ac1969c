"""Parts of an object, where perception does not list it whole.

A plant's leaves or a tool's blade come and go from frame to frame although the object stands still.
"""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.execution.monitors.scene_changes import same_size
from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

SPREAD = 0.06  # metres, seen from above, between an object and a piece of it
AFLOAT = 0.02  # metres of air under a piece that rests on nothing
ON = 0.008  # metres from a surface within which a point of another view lies on it
IN_HAND = 0.025  # metres, the same for an object that may have turned in the fingers
PART_ON, PART_SHOWN = 0.9, 0.5  # the shares of a part that lie on the whole, and the reverse
UPWARD = 0.7  # the least z of the normal on a top
POINTS = 300  # of a shape that are compared


def surface_points(thing: SceneObject) -> Array:
    """Samples (n, 3) of it, in the world."""
    return transform(thing.pose, shape_of(thing).samples.points.T.astype(float))


def thinned(points: Array) -> Array:
    return points[:: len(points) // POINTS + 1]


def _share_on(points: Array, thing: SceneObject, reach: float) -> float:
    gaps = KDTree(surface_points(thing)).query(thinned(points), distance_upper_bound=reach)[0]
    return float(np.isfinite(gaps).mean())


def same_color(a: SceneObject, b: SceneObject) -> bool:
    return a.attributes.get("color") == b.attributes.get("color")


def is_regridded(known: SceneObject, seen: SceneObject) -> bool:
    """Whether a pose of one means something else for the other."""
    return "surface" in (known.shape, seen.shape) and known.heights != seen.heights


def is_part(seen: SceneObject, whole: SceneObject) -> bool:
    """Whether `seen` shows the surface `whole` in its place, or at least a good part of it."""
    return (
        whole.shape == "surface"
        and seen.movable
        and same_color(seen, whole)
        and _share_on(surface_points(seen), whole, ON) > PART_ON
        and _share_on(surface_points(whole), seen, ON) > PART_SHOWN
    )


def is_extruded(seen: SceneObject, held: SceneObject) -> bool:
    """Whether `seen` is a view of something in a hand, closed down to the table."""
    shape, size = shape_of(seen), max(shape_of(held).extent)
    if seen.shape != "surface" or shape.extent[2] < size or not same_color(seen, held):
        return False
    points = surface_points(seen)
    tops = points[shape.samples.normals[2] > UPWARD]
    return len(tops) > 0 and _share_on(tops, held, IN_HAND) > PART_SHOWN


def _radius(thing: SceneObject) -> float:
    return hypot(*shape_of(thing).extent[:2]) / 2


def is_afloat(thing: SceneObject, scene: Scene) -> bool:
    """Whether no solid is under it. A surface's bounds are mostly air, so those do not count."""
    under = thing.pose[:3, 3]
    under[2] = shape_of(thing).bottom(thing.pose)
    solids = (other for other in scene.objects if other is not thing and other.solid)
    return not any(covers(other, other.pose, under, AFLOAT) for other in solids)


def _is_fragment(thing: SceneObject, scene: Scene, wholes: list[SceneObject]) -> bool:
    beside = [
        other
        for other in wholes
        if "color" in thing.attributes and other.id != thing.id and same_color(thing, other)
        if dist(other.xyz[:2], thing.xyz[:2]) < _radius(other) + _radius(thing) + SPREAD
    ]
    irregular = not all(shape_of(each).regular for each in (thing, *beside))
    return bool(beside) and (irregular or is_afloat(thing, scene))


def without_fragments(
    before: Scene, now: Scene, needed: Sequence[SceneObject], tolerance: float
) -> tuple[Scene, Scene]:
    """Both scenes, without the pieces in which they differ by over `tolerance` metres.

    A piece lies beside an object of its colour that stands still or is `needed` by the plan. One of
    the two is irregular, or the piece rests on nothing. What is needed is no piece, and neither is
    what has moved as a whole from one resting place. A surface of which more or less is seen than
    before, in the same place, is given as it was before.
    """
    old, new = ({o.id: o for o in scene.objects if o.movable} for scene in (before, now))
    both = [(o, new[name]) for name, o in old.items() if name in new]
    partial = {a.id for a, b in both if is_regridded(a, b) and (is_part(a, b) or is_part(b, a))}
    still = [a for a, b in both if a.id in partial or dist(a.xyz, b.xyz) <= tolerance]
    rigid = [a for a, b in both if same_size(a, b, tolerance)]
    kept = {o.id for o in needed} | {o.id for o in rigid if o in still or not is_afloat(o, before)}
    pieces = {
        name
        for scene, things in ((before, old), (now, new))
        for name, thing in things.items()
        if name not in kept | partial and _is_fragment(thing, scene, [*still, *needed])
    }

    def rest(scene: Scene) -> Scene:
        things = (old[o.id] if o.id in partial else o for o in scene.objects if o.id not in pieces)
        return Scene.trusted(objects=tuple(things))

    return rest(before), rest(now)
