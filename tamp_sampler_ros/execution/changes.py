"""Whether a scene is still the one that a plan was made for. Ids may differ; places may not."""

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.pieces import CORNERS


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
    if seen.radius and known.radius:
        grown = max(0.0, seen.radius - known.radius)
    elif seen.solid != known.solid:
        return np.inf
    else:
        grown = 0.0
    distances = KDTree(landmarks(known)).query(landmarks(seen))[0]
    return float(distances.max(initial=0.0)) + grown - (seen.resolution or 0.0) * 2


def counterpart(thing: SceneObject, scene: Scene, tolerance: float) -> SceneObject | None:
    """The object of `scene` that is where `thing` is."""
    near = sorted(
        scene.objects, key=lambda other: float(np.sum(np.subtract(other.xyz, thing.xyz) ** 2))
    )
    return next((o for o in near[:8] if displacement(thing, o) <= tolerance), None)


def difference(planned: Scene, seen: Scene, tolerance: float) -> str | None:
    """In words, the first thing that has come, gone or moved."""
    known = {thing.id for thing in planned.objects}
    for thing in seen.objects:
        if thing.hidden_by or thing.held_by or (thing.fixed and thing.id in known):
            continue
        if not counterpart(thing, planned, tolerance):
            return f"{thing.id} has {'moved' if thing.id in known else 'appeared'}"
    for thing in planned.objects:
        if thing.movable and not thing.held_by and not counterpart(thing, seen, tolerance):
            return f"{thing.id} is gone"
    return None
