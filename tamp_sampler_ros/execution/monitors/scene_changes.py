"""Whether a scene is still the one that a plan was made for. Ids may differ; places may not."""

from math import dist

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.resting import surface_level
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

STRAY_CELLS = 3  # so few new cells are a camera's noise
TABLE = 0.4  # metres; a fixed solid that is this long and wide is a table


def landmarks(thing: SceneObject) -> Array:
    """Points in the world that turning the object onto itself leaves where they are."""
    if thing.points:
        points = np.array(thing.points)
    elif thing.heights and thing.resolution:
        heights = np.array(thing.heights)
        y, x = (np.argwhere(heights) + 0.5 - np.array(heights.shape) / 2).T * thing.resolution
        points = np.c_[x, y, heights[heights > 0]]
    elif thing.round:
        points = np.outer((-0.5, 0.5), (0, 0, thing.height or 0.0))
    else:
        points = CORNERS * (thing.size or 0.1) / 2
    return transform(thing.pose, points.reshape(-1, 3))


def displacement(seen: SceneObject, known: SceneObject) -> float:
    """How far the farthest landmark of `seen` is from those of `known`, or its rim from theirs."""
    if seen.solid != known.solid:
        return np.inf
    grown = abs(seen.radius - known.radius) if seen.radius and known.radius else 0.0
    distances = KDTree(landmarks(known)).query(landmarks(seen))[0]
    return float(distances.max(initial=0.0)) + grown


def _new_cells(seen: SceneObject, planned: Scene, tolerance: float) -> int:
    """How many cells of a shapeless obstacle are away from everything that was planned around."""
    points, reach = landmarks(seen), tolerance + 2 * (seen.resolution or 0.0)
    for known in planned.objects:
        if known.solid:
            local = transform(invert(known.pose), points)
            points = points[(abs(local) > np.array(known.extent) / 2 + tolerance).any(axis=1)]
        elif not known.hidden_by:
            points = points[KDTree(landmarks(known)).query(points)[0] > reach]
    return len(points)


def counterpart(thing: SceneObject, scene: Scene, tolerance: float) -> SceneObject | None:
    """The object of `scene` that is where `thing` is."""
    near = sorted(
        scene.objects, key=lambda other: float(np.sum(np.subtract(other.xyz, thing.xyz) ** 2))
    )
    return next((o for o in near[:8] if displacement(thing, o) <= tolerance), None)


def same_size(a: SceneObject, b: SceneObject, tolerance: float) -> bool:
    return a.solid and b.solid and dist(sorted(a.extent), sorted(b.extent)) < tolerance


def new_names(before: Scene, now: Scene, tolerance: float) -> dict[str, str]:
    """For each object that perception has lost, as in a fall, the nearest new one like it."""
    old, present = ({thing.id for thing in scene.objects} for scene in (before, now))
    new = [thing for thing in now.objects if thing.movable and thing.id not in old]
    names: dict[str, str] = {}
    for lost in (thing for thing in before.objects if thing.id not in present):
        alike = [
            (dist(thing.xyz, lost.xyz), thing.id)
            for thing in new
            if thing.id not in names.values()
            and (thing.shape, thing.attributes.get("color"))
            == (lost.shape, lost.attributes.get("color"))
            and same_size(thing, lost, tolerance)
        ]
        if alike:
            names[lost.id] = min(alike)[1]
    return names


def _same_table(seen: SceneObject, known: SceneObject, tolerance: float) -> bool:
    """Whether both are one table top, of which a camera sees more or less."""
    levels = [surface_level(thing, thing.pose) for thing in (seen, known)]
    if levels[0] is None or levels[1] is None or min(known.extent[:2]) < TABLE:
        return False
    return abs(levels[0] - levels[1]) <= tolerance


def difference(planned: Scene, seen: Scene, tolerance: float) -> str | None:
    """In words, the first thing that has come, gone or moved."""
    known = {thing.id for thing in planned.objects}
    for thing in seen.objects:
        if thing.hidden_by or thing.held_by:
            continue
        if thing.resolution:
            if _new_cells(thing, planned, tolerance) > STRAY_CELLS:
                return f"{thing.id} takes up space that was free"
        elif (
            thing.fixed
            and thing.id in known
            and _same_table(thing, planned.find(thing.id), tolerance)
        ):
            continue
        elif not counterpart(thing, planned, tolerance):
            return f"{thing.id} has {'moved' if thing.id in known else 'appeared'}"
    for thing in planned.objects:
        if thing.movable and not thing.held_by and not counterpart(thing, seen, tolerance):
            return f"{thing.id} is gone"
    return None
