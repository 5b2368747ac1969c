"""One object, seen several times: what it is, where it rests, and how noisy the sensor is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.model.scene import PENDING, Attribute, SceneObject
from tamp_sampler_ros.teaching.body import Body

STILL = 0.025  # metres; sightings this close are of an object that has not moved
SAME_SIZE = 0.015  # metres
SAME_TURN = 0.2  # radians


def same_size(a: SceneObject, b: SceneObject) -> bool:
    """Whether two sightings agree in shape and size, whichever way their axes are named."""
    sides = zip(sorted(Body(a).size), sorted(Body(b).size), strict=True)
    return a.shape == b.shape and all(abs(x - y) <= SAME_SIZE + 0.1 * x for x, y in sides)


def _agreeing(rows: Array, limit: float) -> list[int]:
    """The rows within `limit` of the most central one, which comes first."""
    apart = np.linalg.norm(rows[:, None] - rows, axis=2)
    distances = apart[apart.sum(axis=1).argmin()]
    return [int(n) for n in np.argsort(distances, kind="stable") if distances[n] <= limit]


def resting(sightings: Sequence[SceneObject]) -> list[SceneObject]:
    """The sightings that agree on the object's place, the most typical first."""
    return [sightings[n] for n in _agreeing(np.array([s.xyz for s in sightings]), STILL)]


def mean_pose(sightings: Sequence[SceneObject]) -> Array:
    """Their mean pose. Rotations count only if they name the axes as the first does."""
    poses = [sighting.pose for sighting in sightings]
    pose = poses[0].copy()
    pose[:3, 3] = np.mean([each[:3, 3] for each in poses], axis=0)
    if len({sighting.rpy for sighting in sightings}) > 1:
        alike = [each[:3, :3] for each in poses if separation(each, pose)[1] < SAME_TURN]
        pose[:3, :3] = Rotation.from_matrix(alike).mean().as_matrix()
    return pose


def _usual(values: list[Attribute]) -> Attribute:
    values = [value for value in values if value != PENDING] or values
    value, count = Counter(values).most_common(1)[0]
    if 2 * count <= len(values) and all(isinstance(each, float) for each in values):
        return fmean(map(float, values))
    return value


def as_seen(thing: SceneObject, view: SceneObject) -> SceneObject:
    """The object where another sighting shows it. Each grid of a surface has a frame of its own."""
    if "surface" not in (thing.shape, view.shape):
        return thing.model_copy(update={"xyz": view.xyz, "rpy": view.rpy})
    pose = thing.pose
    pose[:3, 3] += Body(view).centre - Body(thing).centre
    return thing.moved(pose)


def extent(thing: SceneObject) -> Array:
    """Along its own axes, or along those of its footprint if it has no faces."""
    return np.array(shape.extent) if (shape := shape_of(thing)).regular else Body(thing).size


def typical(at_rest: Sequence[SceneObject], every: Sequence[SceneObject]) -> SceneObject:
    """The object at its mean pose in `at_rest`, with the sizes and attributes of `every`."""
    like = at_rest[_agreeing(np.array([extent(s) for s in at_rest]), SAME_SIZE)[0]]
    kind = like.shape, shape_of(like).round
    alike = np.array([extent(s) for s in every if (s.shape, shape_of(s).round) == kind])
    x, y, z = alike[(abs(alike - extent(like)) <= SAME_SIZE).all(axis=1)].mean(axis=0).tolist()
    sizes = {"size": (x, y, z), "radius": x / 2, "height": z}
    names = dict.fromkeys(name for s in every for name in s.attributes)
    return like.moved(
        mean_pose([like, *(as_seen(like, s) for s in at_rest if s is not like)]),
        **{name: size for name, size in sizes.items() if getattr(like, name) is not None},
        attributes={
            n: _usual([s.attributes[n] for s in every if n in s.attributes]) for n in names
        },
        held_by=None,
    )


def jitter(series: Iterable[Sequence[float]]) -> float:
    """The standard deviation of a sensor, from repeated readings of several constant values."""
    readings = [np.array(values) for values in series if len(values) > 1]
    if not readings:
        return 0.0
    variances = [values.var(ddof=1) for values in readings]
    usual = np.minimum(variances, 10 * np.median(variances))  # a few are occluded or misread
    return float(np.sqrt(usual.mean()))
