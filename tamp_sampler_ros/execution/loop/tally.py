"""Keeping count of a set's objects, whose ids do not last in a heap. They are followed by place.

An object is counted by the look after its release, and may be covered by later ones after that.
"""

from collections.abc import Collection, Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.execution.monitors.fragments import same_color
from tamp_sampler_ros.execution.monitors.scene_changes import ALIKE, beyond, surface_cover
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.stacking.heaps import centre_of, heap, surface_of
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.task.references import is_loose

Things = Sequence[SceneObject]
SAME_SPOT = 0.03  # metres between the centres of two views of one object
ROLLS = 0.1  # metres, beyond its own size, that an object may end from where it was let go
NEW_SHARE = 0.3  # of an object's surface, that must be where nothing was for it to be new there
SIZE_RATIO = 1.4  # between the lengths of two views of one object, at most


def _length(thing: SceneObject) -> float:
    return max(shape_of(thing).extent)


def _apart(a: SceneObject, b: SceneObject) -> float:
    return dist(centre_of(a), centre_of(b))


def is_same(a: SceneObject, b: SceneObject) -> bool:
    """Whether two views show one object in one place, be it under two ids."""
    return _apart(a, b) < (max(_length(a), SAME_SPOT) if a.id == b.id else SAME_SPOT)


def again(thing: SceneObject, things: Things) -> SceneObject | None:
    """What shows it now: under its id wherever that is, or else in its place."""
    near = (o for o in things if is_same(thing, o) and o.solid == thing.solid and not o.hidden_by)
    named = next((other for other in things if other.id == thing.id), None)
    return named or min(near, key=lambda other: _apart(thing, other), default=None)


def _likeness(a: SceneObject, b: SceneObject) -> int:
    short, long = sorted((_length(a), _length(b)))
    return 2 * same_color(a, b) + (long < SIZE_RATIO * short)


def _is_new(thing: SceneObject, before: Things) -> bool:
    return bool(beyond(surface_cover(thing)[0], before, ALIKE).mean() > NEW_SHARE)


def _is_over(thing: SceneObject, base: SceneObject | None) -> bool:
    surface = surface_of(base) if base else None
    return bool(surface and surface.room(centre_of(thing)) >= 0)


class Released(NamedTuple):
    """An object where a hand let go of it or lost it, and the loose objects before it was taken."""

    thing: SceneObject
    among: Things


class Tally:
    """`arrived` were seen at the destination, and `strays` lie elsewhere since they fell or were
    dragged along. `missing` left their places, and have not been seen since."""

    def __init__(self) -> None:
        self.arrived: list[SceneObject] = []
        self.strays: list[SceneObject] = []
        self.missing: list[SceneObject] = []
        self.released: Released | None = None
        """The last, until a look has shown where it is."""
        self._loose: Things = ()
        self._members: Things = ()

    def taking(self, things: Things, members: Things) -> None:
        """A hand is about to go among the `members`, in a scene of `things`."""
        self.give_up_on_released()
        self._loose, self._members = [o for o in things if is_loose(o)], members

    def let_go(self, thing: SceneObject) -> None:
        self.strays = [stray for stray in self.strays if stray.id != thing.id]
        self._members = [member for member in self._members if member.id != thing.id]
        self.released = Released(thing, [o for o in self._loose if o.id != thing.id])

    def give_up_on_released(self) -> None:
        if self.released:
            self.missing.append(self.released.thing)
            self.released = None

    def update(
        self, things: Things, unseen: Collection[str], source: SceneObject | None, base: SceneObject
    ) -> None:
        """Take in a look. `source` is what the set lies in or on, and `base` its destination."""
        loose = [thing for thing in things if is_loose(thing) and not thing.held_by]
        there = {thing.id for thing in heap(base, loose)}
        known = there | {thing.id for thing in (heap(source, loose) if source else ())}
        if self.released:
            self._check_arrival(self.released, [o for o in loose if o.id in there - {*unseen}])
        held = [thing for thing in things if thing.held_by]
        followed = [(stray, again(stray, [*loose, *held])) for stray in self.strays]
        self.missing += [stray for stray, now in followed if now is None]
        self.strays = list({o.id: o for _, o in followed if o and o.id not in there}.values())
        known |= {stray.id for stray in self.strays} | {*unseen, base.id}
        gone = [o for o in self._members if not any(is_same(o, now) for now in loose)]
        for thing in loose if self._loose else ():
            if thing.id not in known and _is_new(thing, self._loose):
                self._explain(thing, gone)
        fallen = self.released and self.released.thing
        if fallen and _is_over(fallen, source) and not _is_over(fallen, base):
            self.released = None  # it fell back among the others

    def _check_arrival(self, released: Released, candidates: Things) -> None:
        reach = _length(released.thing) + ROLLS
        for thing in candidates:
            near = np.hypot(*(centre_of(thing) - centre_of(released.thing))[:2]) < reach
            if near and (thing.id == released.thing.id or _is_new(thing, released.among)):
                self.arrived.append(released.thing)
                self.released = None
                return

    def _explain(self, thing: SceneObject, gone: list[SceneObject]) -> None:
        """Take something that has appeared for one of the set, if it looks like one that left."""
        last = [self.released.thing] if self.released else []
        for group, least in ((last, 1), (self.missing, 1), (gone, 1), (self.arrived, 3)):
            likeness = [_likeness(thing, other) for other in group]
            if max(likeness, default=0) >= least:
                del group[int(np.argmax(likeness))]
                self.released = None if group is last else self.released
                self.strays.append(thing)
                return
