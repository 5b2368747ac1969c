"""Parts of an object, where perception does not list it whole.

A plant's leaves or a tool's blade come and go from frame to frame although the object stands still.
"""

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.execution.monitors.scene_changes import ALIKE
from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

AFLOAT = 0.02  # metres of air under a piece that rests on nothing
IN_HAND = 0.025  # metres by which a point may be off an object that has turned in the fingers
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
        and _share_on(surface_points(seen), whole, ALIKE) > PART_ON
        and _share_on(surface_points(whole), seen, ALIKE) > PART_SHOWN
    )


def is_extruded(seen: SceneObject, held: SceneObject) -> bool:
    """Whether `seen` is a view of something in a hand, closed down to the table."""
    shape, size = shape_of(seen), max(shape_of(held).extent)
    if seen.shape != "surface" or shape.extent[2] < size or not same_color(seen, held):
        return False
    points = surface_points(seen)
    tops = points[shape.samples.normals[2] > UPWARD]
    return len(tops) > 0 and _share_on(tops, held, IN_HAND) > PART_SHOWN


def is_afloat(thing: SceneObject, scene: Scene) -> bool:
    """Whether no solid is under it. A surface's bounds are mostly air, so those do not count."""
    under = thing.pose[:3, 3]
    under[2] = shape_of(thing).bottom(thing.pose)
    solids = (other for other in scene.objects if other is not thing and other.solid)
    return not any(covers(other, other.pose, under, AFLOAT) for other in solids)
