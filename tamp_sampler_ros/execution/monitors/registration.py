"""One object in two views. Perception gives a surface a new grid, and so a new frame, in each."""

from collections.abc import Collection
from math import dist

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.execution.monitors.fragments import (
    is_afloat,
    is_part,
    is_regridded,
    same_color,
    surface_points,
    thinned,
)
from tamp_sampler_ros.execution.monitors.scene_changes import new_names
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject

STARTS, ROUNDS = 12, 12  # yaws from which the search begins, and its steps from each
INLIERS = 0.8  # the share of points that count, since each view guesses its hidden side
ALIKE = 0.004  # metres; with a greater mean miss, two views show different things
TIE = 0.0003  # metres of mean miss, within which a camera cannot tell two poses apart


def _slide(points: Array, onto: KDTree, motion: Array) -> tuple[Array, float]:
    """Trimmed ICP along the table, from a first `motion`. Gives the last, and its mean miss."""
    for _ in range(ROUNDS):
        moved = transform(motion, points)
        misses, nearest = onto.query(moved)
        kept = np.argsort(misses)[: int(INLIERS * len(points))]
        a, b = (each[:, 0] + 1j * each[:, 1] for each in (moved[kept], onto.data[nearest[kept]]))
        yaw = float(np.angle(np.vdot(a - a.mean(), b - b.mean())))
        shift = b.mean() - np.exp(1j * yaw) * a.mean()
        motion = from_xyz_rpy((shift.real, shift.imag, 0.0), (0.0, 0.0, yaw)) @ motion
    return motion, float(misses.mean())


def locate(known: SceneObject, seen: SceneObject) -> Array | None:
    """The pose at which `known`, the same way up, is where `seen` is. None if they are unlike.

    Of poses that look alike, it is the one that turns `known` least.
    """
    ours, theirs = surface_points(known), surface_points(seen)
    rise = shape_of(seen).top(seen.pose) - shape_of(known).top(known.pose)
    centre, there = ours.mean(axis=0), theirs.mean(axis=0)
    there[2] = centre[2] + rise
    tree, fits = KDTree(theirs), []
    for yaw in 2 * np.pi * np.arange(STARTS) / STARTS:
        start = from_xyz_rpy(there, (0.0, 0.0, yaw)) @ from_xyz_rpy(-centre)
        fits.append(_slide(thinned(ours), tree, start))
    least = min(miss for _, miss in fits)
    motion = max((m for m, miss in fits if miss <= least + TIE), key=lambda m: m[0, 0])
    back = KDTree(transform(motion, ours)).query(thinned(theirs))[0].mean()
    return motion @ known.pose if max(least, back) <= ALIKE else None


def _has_slid(seen: SceneObject, whole: SceneObject) -> bool:
    """Whether `seen` shows most of `whole`, which has come to rest a little off its place."""
    size = max(shape_of(whole).extent)
    if dist(seen.xyz, whole.xyz) > size / 2 or max(shape_of(seen).extent) < size / 2:
        return False
    start = from_xyz_rpy((0, 0, shape_of(whole).top(whole.pose) - shape_of(seen).top(seen.pose)))
    return _slide(thinned(surface_points(seen)), KDTree(surface_points(whole)), start)[1] <= ALIKE


class Identities:
    """Follows the objects of a `first` scene through later ones, whatever their ids and grids.

    The sizes of one object may differ by `tolerance` metres. `expected` has each object, by its
    first id, where it should be now.
    """

    def __init__(self, first: Scene, tolerance: float) -> None:
        self.first, self.tolerance = first, tolerance
        self.expected = {thing.id: thing for thing in first.objects}
        self._names: dict[str, str] = {}
        self._offsets: dict[str, Array] = {}
        self._expected_offsets: dict[str, Array] = {}

    def expect(self, scene: Scene) -> None:
        """A plan should have left this scene, so that is where to look for what gets lost."""
        now, self._expected_offsets = {o.id: o for o in scene.objects}, dict(self._offsets)
        for name in self.expected:
            if thing := now.get(self._names.get(name, name)):
                self.expected[name] = thing.model_copy(update={"id": name, "held_by": None})

    def _is_ghost(self, thing: SceneObject, seen: Scene) -> bool:
        """Whether a carried surface has left its id behind in mid-air."""
        was = self.expected.get(thing.id)
        return bool(was and was.shape == "surface" and not thing.held_by and is_afloat(thing, seen))

    def names(self, seen: Scene, wanted: Collection[str]) -> dict[str, str]:
        """The present id of each of the `wanted` objects. One that is lost keeps its own."""
        names = new_names(Scene(objects=tuple(self.expected.values())), seen, self.tolerance)
        present = {o.id for o in seen.objects if not self._is_ghost(o, seen)}
        for name in sorted(set(wanted) - present - names.keys()):
            lost, taken = self.expected[name], (*self.expected, *names.values())
            new = [o for o in seen.objects if o.movable and o.id not in taken]
            for thing in sorted(new, key=lambda thing: dist(thing.xyz, lost.xyz)):
                comparable = same_color(lost, thing) and is_regridded(lost, thing)
                if is_part(thing, lost) or (
                    comparable and (_has_slid(thing, lost) or locate(lost, thing) is not None)
                ):
                    names[name] = thing.id
                    break
        self._names = {name: names.get(name, name) for name in wanted}
        return self._names

    def offset(self, name: str, seen: SceneObject, goal: Array | None = None) -> Array:
        """The frame of `seen` in the one that the object had first. Raises Fault if it has changed.

        Of poses that look alike, the one nearest to `goal` is taken.
        """
        first = self.first.find(name)
        if not is_regridded(first, seen):
            self._offsets[name] = EYE
        elif not seen.held_by:  # in a hand it has the grid with which it was last on the table
            ways = [first] if goal is None else [first.moved(goal), first]
            poses = (locate(way, seen) for way in ways)
            pose, whole = next((p for p in poses if p is not None), None), self.expected[name]
            if pose is None and is_part(seen, whole):
                pose = whole.pose @ invert(self._expected_offsets.get(name, EYE))
            if pose is None:
                raise Fault("goal_missed", f"{seen.id} no longer looks as it did; has it toppled?")
            self._offsets[name] = invert(pose) @ seen.pose
        return self._offsets.get(name, EYE)
