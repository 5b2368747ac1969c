"""Whether a scene is still the one that a plan was made for. Ids may differ; places may not."""

from functools import lru_cache
from math import dist
from operator import itemgetter

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.base import SAMPLE_SPACING
from tamp_sampler_ros.geometry.shapes.cells import Cells
from tamp_sampler_ros.geometry.world_model import is_furniture
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

STRAY_CELLS = 3  # so few new cells are a camera's noise
LANDMARKS = 300  # of an irregular shape
GUESSED = 0.2  # the share of a perceived surface that another view may show to be wrong


@lru_cache(maxsize=64)
def _samples(shape: Shape) -> KDTree:
    return KDTree(shape.samples.points.T)


@lru_cache(maxsize=64)
def _spread(shape: Shape) -> Array:
    points = _samples(shape).data
    return points[np.random.default_rng(0).permutation(len(points))[:LANDMARKS]]


def _is_primitive(shape: Shape) -> bool:
    return shape.symmetry != "none"


def landmarks(thing: SceneObject) -> Array:
    """Points of it in the world. Turning a solid onto itself leaves them where they are."""
    shape = shape_of(thing)
    if isinstance(shape, Cells):
        lower, upper = shape.cells
        points = (lower + upper) / 2
        points[:, 2] = (upper if thing.heights else points)[:, 2]
    elif not _is_primitive(shape):
        points = _spread(shape)
    elif shape.round:
        points = np.outer((-0.5, 0.5), (0, 0, shape.extent[2] * (shape.symmetry == "axial")))
    else:
        points = CORNERS * shape.extent / 2
    return transform(thing.pose, points)


def _off(points: Array, thing: SceneObject) -> Array:
    """From points of the world to an object's surface."""
    return np.asarray(_samples(shape_of(thing)).query(transform(invert(thing.pose), points))[0])


def _middle(thing: SceneObject) -> Array:
    """Of its bounds along the world's axes."""
    shape, pose = shape_of(thing), thing.pose
    return pose[:3, 3] + [(shape.reach(way) - shape.reach(-way)) / 2 for way in pose[:3, :3]]


def displacement(seen: SceneObject, known: SceneObject) -> float:
    """Metres by which two objects differ in the space that they take up.

    For solids that is the farthest corner or rim. Otherwise it is the shift of their middles, or if
    more, how far their surfaces lie apart, which for two views leaves out what was GUESSED.
    """
    ours, theirs = shape_of(seen), shape_of(known)
    if _is_primitive(ours) and _is_primitive(theirs):
        grown = abs(ours.extent[0] - theirs.extent[0]) / 2 * (ours.round and theirs.round)
        return float(KDTree(landmarks(known)).query(landmarks(seen))[0].max()) + grown
    if ours is theirs:
        rigid = float(np.linalg.norm(landmarks(seen) - landmarks(known), axis=1).max(initial=0))
        if rigid < SAMPLE_SPACING:
            return rigid
    share, apart = 1 if ours is theirs else 1 - GUESSED, dist(_middle(seen), _middle(known))
    for one, other in ((seen, known), (known, seen)):
        gaps = _off(transform(one.pose, _spread(shape_of(one))), other)
        apart = max(apart, float(np.quantile(gaps, share)) - SAMPLE_SPACING / 2)
    return apart


def _new_cells(seen: SceneObject, planned: Scene, tolerance: float) -> int:
    """How many cells of a shapeless obstacle are away from everything that was planned around."""
    points, reach = landmarks(seen), tolerance + 2 * (seen.resolution or 0.0)
    for known in planned.objects:
        shape = shape_of(known)
        if not len(points) or known.hidden_by:
            continue
        if isinstance(shape, Cells):
            points = points[KDTree(landmarks(known)).query(points)[0] > reach]
        elif _is_primitive(shape):
            local = transform(invert(known.pose), points)
            points = points[(abs(local) > np.array(shape.extent) / 2 + tolerance).any(axis=1)]
        else:
            points = points[_off(points, known) > reach]
    return len(points)


def counterpart(thing: SceneObject, scene: Scene, tolerance: float) -> SceneObject | None:
    """The object of `scene` that is where `thing` is."""
    centre = _middle(thing)
    others = (o for o in scene.objects if not isinstance(shape_of(o), Cells) or o.id == thing.id)
    near = sorted(((dist(_middle(other), centre), other) for other in others), key=itemgetter(0))
    near = [(apart, other) for apart, other in near if apart <= tolerance]
    return next((other for _, other in near if displacement(thing, other) <= tolerance), None)


def same_size(a: SceneObject, b: SceneObject, tolerance: float) -> bool:
    """Whether both are loose or solid, with bounds that are alike however they are turned."""
    sizes = (sorted(shape_of(thing).extent) for thing in (a, b))
    return all(thing.solid or thing.movable for thing in (a, b)) and dist(*sizes) < tolerance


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
    if not (seen.solid and known.solid):
        return False
    ours, theirs = (shape_of(thing).support_surface(thing.pose) for thing in (seen, known))
    return bool(
        ours and theirs and is_furniture(theirs) and abs(ours.level() - theirs.level()) <= tolerance
    )


def difference(planned: Scene, seen: Scene, tolerance: float) -> str | None:
    """In words, the first thing that has come, gone or moved."""
    known = {thing.id for thing in planned.objects}
    for thing in seen.objects:
        if thing.hidden_by or thing.held_by:
            continue
        if isinstance(shape_of(thing), Cells):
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
