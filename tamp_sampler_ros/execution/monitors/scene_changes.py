"""How two views of a scene differ. Ids may differ; places may not."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist, sqrt
from operator import itemgetter

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.geometry.decomposition import sample_triangles
from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.geometry.shapes.base import SAMPLE_SPACING
from tamp_sampler_ros.geometry.shapes.cells import Cells
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.geometry.shapes.voxels import Voxels
from tamp_sampler_ros.geometry.world_model import is_furniture
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

STRAY_CELLS = 3  # so few new cells are a camera's noise
LANDMARKS = 300  # of an irregular shape
GUESSED = 0.2  # the share of a perceived surface that another view may show to be wrong
ENDS = 0.04  # the share of a solid's surface that is at its corners
COVER = 800  # points that stand for an object's surface
ALIKE = 0.008  # metres from a surface within which a point of another view lies on it
_HEADINGS = np.array([(np.cos(a), np.sin(a), 0.0) for a in np.arange(8) * np.pi / 8] + [(0, 0, 1)])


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


def has_moved(known: SceneObject, seen: SceneObject, tolerance: float) -> bool:
    """Whether it is over `tolerance` metres from its place, and not just seen more or less of.

    Another view moves one side of an object. A shift moves two opposite sides the same way.
    """
    if shape_of(known) is shape_of(seen):
        return displacement(seen, known) > tolerance
    (low, high), (was_low, was_high) = _spans(seen), _spans(known)
    ends = np.array([low - was_low, high - was_high])
    if (ends.min(axis=0) > tolerance).any() or (ends.max(axis=0) < -tolerance).any():
        return True
    reach, share = ALIKE, GUESSED
    if known.solid and seen.solid:  # only a turn is left, which takes their ends apart
        reach, share = min(tolerance + dist(sorted(known.extent), sorted(seen.extent)), ALIKE), ENDS
        if displacement(seen, known) <= reach:
            return False
    pairs = (seen, known), (known, seen)
    return all(beyond(surface_cover(a)[0], [b], reach).mean() > share for a, b in pairs)


def _spans(thing: SceneObject) -> tuple[Array, Array]:
    """Where it begins and ends along each of the headings."""
    shape, pose = shape_of(thing), thing.pose
    ways, origin = _HEADINGS @ pose[:3, :3], _HEADINGS @ pose[:3, 3]
    return origin - [shape.reach(-way) for way in ways], origin + [shape.reach(way) for way in ways]


def nearby(thing: SceneObject, scene: Scene) -> list[SceneObject]:
    """The loose objects whose middles are within its own size of its middle, the nearest first."""
    centre, reach = _middle(thing), max(shape_of(thing).extent)
    loose = (o for o in scene.objects if o.movable and not o.held_by)
    near = sorted(((dist(_middle(other), centre), other) for other in loose), key=itemgetter(0))
    return [other for apart, other in near if apart < reach]


def view_of(thing: SceneObject, scene: Scene, tolerance: float) -> SceneObject | None:
    """The loose object of `scene` that shows `thing` in its place, or a good part of it."""
    size = max(shape_of(thing).extent)
    alike = (o for o in nearby(thing, scene) if size / 3 < max(shape_of(o).extent) < 3 * size)
    return next((other for other in alike if not has_moved(thing, other, tolerance)), None)


def surface_cover(thing: SceneObject) -> tuple[Array, float]:
    """Points all over it in the world, and about how many metres they are apart."""
    if thing.points is not None and thing.resolution:
        return transform(thing.pose, np.reshape(thing.points, (-1, 3))), thing.resolution
    if isinstance(shape := shape_of(thing), Voxels):
        return transform(thing.pose, shape.middles), shape.resolution
    points, (x, y, z) = _cover(shape_of(thing)), shape_of(thing).extent
    return transform(thing.pose, points), sqrt(2 * (x * y + y * z + z * x) / len(points))


@lru_cache(maxsize=64)
def _cover(shape: Shape) -> Array:
    if isinstance(shape, Columns):
        return shape.some_samples(COVER).points.T.astype(float)
    vertices, faces = shape.mesh
    return sample_triangles(vertices[faces], COVER)[0].points.T.astype(float)


@lru_cache(maxsize=64)
def _cell_middles(shape: Cells, axes: int) -> KDTree:
    return KDTree(np.mean(shape.cells, axis=0)[:, :axes])


def _gaps(thing: SceneObject, local: Array) -> Array:
    """From points in its own frame to an object."""
    shape = shape_of(thing)
    if shape.regular or _is_primitive(shape):
        return shape.signed_distance(local)
    if not isinstance(shape, Cells):
        return np.asarray(_samples(shape).query(local)[0]) - SAMPLE_SPACING / 2
    (lower, upper), axes = shape.cells, 2 if thing.heights else 3
    if not len(lower):
        return np.full(len(local), np.inf)
    nearest = _cell_middles(shape, axes).query(local[:, :axes])[1]
    outside = np.maximum(lower[nearest] - local, local - upper[nearest]).clip(0)
    return np.linalg.norm(outside, axis=1)


def beyond(points: Array, things: Iterable[SceneObject], reach: float) -> Flags:
    """Which points of the world are over `reach` metres from all of `things`."""
    left = np.arange(len(points))
    for thing in things:
        if not len(left):
            break
        shape, pose = shape_of(thing), thing.pose
        local = (points[left] - pose[:3, 3]) @ pose[:3, :3]
        if isinstance(shape, Voxels):
            left = left[~shape.contains(local, reach)]
            continue
        near = (abs(local - shape.centre) - np.divide(shape.extent, 2)).max(axis=1) <= reach
        if len(near := np.flatnonzero(near)):
            left = np.delete(left, near[_gaps(thing, local[near]) <= reach])
    return np.bincount(left, minlength=len(points)) > 0


def _new_cells(seen: SceneObject, planned: Scene, tolerance: float) -> int:
    """How many cells of a shapeless obstacle are away from everything in an earlier scene."""
    known = (thing for thing in planned.objects if not thing.hidden_by)
    points = surface_cover(seen)[0] if seen.voxels else landmarks(seen)
    return int(beyond(points, known, tolerance + 1.5 * (seen.resolution or 0.0)).sum())


def counterpart(thing: SceneObject, scene: Scene, tolerance: float) -> SceneObject | None:
    """The object of `scene` that is where `thing` is."""
    centre = _middle(thing)
    things = (o for o in scene.objects if not o.voxels)
    others = (o for o in things if not isinstance(shape_of(o), Cells) or o.id == thing.id)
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


def same_table(seen: SceneObject, known: SceneObject, tolerance: float) -> bool:
    """Whether both are one table top, of which a camera sees more or less."""
    if not (seen.solid and known.solid):
        return False
    ours, theirs = (shape_of(thing).support_surface(thing.pose) for thing in (seen, known))
    if not (ours and theirs and is_furniture(ours) and is_furniture(theirs)):
        return False
    meet = ours.room(theirs.frame[:3, 3]) >= 0 or theirs.room(ours.frame[:3, 3]) >= 0
    return meet and -2 * tolerance <= ours.level() - theirs.level() <= tolerance


def difference(planned: Scene, seen: Scene, tolerance: float) -> str | None:
    """In words, the first thing that has come, gone or moved."""
    known = {thing.id for thing in planned.objects}
    for thing in seen.objects:
        if thing.unseen or thing.held_by:
            continue
        if isinstance(shape_of(thing), Cells):
            if _new_cells(thing, planned, tolerance) > STRAY_CELLS:
                return f"{thing.id} takes up space that was free"
        elif (
            thing.fixed
            and thing.id in known
            and same_table(thing, planned.find(thing.id), tolerance)
        ):
            continue
        elif not counterpart(thing, planned, tolerance):
            return f"{thing.id} has {'moved' if thing.id in known else 'appeared'}"
    for thing in planned.objects:
        if thing.movable and not thing.held_by and not counterpart(thing, seen, tolerance):
            return f"{thing.id} is gone"
    return None
