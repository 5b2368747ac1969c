"""Whether loose objects stay where they lie: static equilibrium on level contacts.

Two objects touch in a *patch*, a convex polygon as seen from above. A *stack* is all loose objects
that such patches connect. It stands if upward forces at the patches' corners can cancel the weight
of each object and its moment, which is a linear program. Most stacks need none: they are *plumb*,
with each centre of mass over one patch after another, down to something that cannot tip.

What leans, or has nothing under it, is held by forces that are not known. It counts as fixed.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import cos, hypot, pi, sin
from typing import Any

import numpy as np

from tamp_sampler_ros.geometry.mass import Mass, weigh
from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.shapes.base import LEVEL
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.pose import Array, transform

EDGE_MARGINS = (0.002, 0.0005, 0.0)  # metres of a patch's rim that bear nothing; the first to fit
STEP = 0.0005  # metres by which an object's underside is higher than that of what carries it
LINE = 0.003  # metres to each side of a contact that is a line or a point
SLIGHT = 1e-4  # metres; a weight that lacks less than this of being balanced is balanced

Polygon = list[tuple[float, float]]
"""Its corners, anticlockwise."""
Poses = list[Array | None]
"""Of all objects. None is for one that is in a hand."""

_AROUND = [(cos(k * pi / 8), sin(k * pi / 8)) for k in range(16)]
_SQUARE = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]


def _face(frame: Array, rise: float, halves: tuple[float, float], is_round: bool) -> Polygon:
    """A rectangle or a disc across the z of a frame, `rise` along it."""
    (xx, yx, zx, x), (xy, yy, zy, y) = frame[:2].tolist()
    (a, b), x, y = halves, x + rise * zx, y + rise * zy
    corners = _AROUND if is_round else _SQUARE
    return [(x + a * u * xx + b * v * yx, y + a * u * xy + b * v * yy) for u, v in corners]


def _flat_side(shape: Shape, pose: Array, side: int) -> Polygon | None:
    """The top (1) or the bottom (-1) of a regular shape, unless it leans."""
    way = shape.stable_poses(pose)[0]
    if (frame := pose @ way.frame)[2, 2] <= LEVEL:
        return None
    halves = (LINE if way.round else way.halves[0], LINE) if way.rolls else way.halves
    return _face(frame, side * way.height, halves, way.round and not way.rolls)


def _around(points: Array) -> Polygon:
    """Nearly the convex hull of points (n, 3), grown by LINE."""
    if not len(points):
        return []
    outermost = points[(points[:, :2] @ np.transpose(_AROUND)).argmax(axis=0), :2]
    return [(x, y) for x, y in (outermost + LINE * np.array(_AROUND)).tolist()]


def _at_level(shape: Shape, pose: Array, level: float) -> Array:
    vertices = transform(pose, shape.mesh[0])
    return vertices[abs(vertices[:, 2] - level) <= TOUCH]


def _edges(polygon: Polygon) -> Iterator[tuple[float, float, float]]:
    """(a, b, c) for each edge, such that a·x + b·y + c is the distance inwards from it."""
    for (x, y), (u, v) in zip(polygon[-1:] + polygon, polygon, strict=False):
        if (length := hypot(u - x, v - y)) > 1e-9:
            yield (y - v) / length, (u - x) / length, (x * v - u * y) / length


def _overlap(one: Polygon, other: Polygon, margin: float) -> Polygon:
    """What is at least `margin` inside both, by Sutherland-Hodgman clipping."""
    corners = one
    for a, b, c in (*_edges(other), *_edges(one)):
        depths = [a * x + b * y + c - margin for x, y in corners]
        if min(depths, default=0.0) >= -1e-12:
            continue
        kept = []
        for k, (x, y) in enumerate(corners):
            if (depths[k] < 0) != (depths[k - 1] < 0):
                (u, v), share = corners[k - 1], depths[k] / (depths[k] - depths[k - 1])
                kept.append((x + share * (u - x), y + share * (v - y)))
            if depths[k] >= 0:
                kept.append((x, y))
        corners = kept
    return corners


class Stability:
    """Of the objects of a world model, at any poses. Those that are `loose` can fall."""

    def __init__(self, model: WorldModel[Any], loose: Iterable[int]) -> None:
        self._things, self._shapes, self.loose = model.things, model.shapes, set(loose)
        self.tippable = {thing for thing in self.loose if not self._shapes[thing].estimated}
        """The loose objects whose undersides are known."""
        self._masses: dict[int, Mass] = {}
        self._spans: dict[int, tuple[Array, float, float]] = {}
        self._patches: dict[tuple[int, int, bytes, bytes], Polygon] = {}
        self._solved: dict[tuple[tuple[int, bytes], ...], dict[int, float]] = {}

    def mass(self, thing: int) -> Mass:
        if thing not in self._masses:
            self._masses[thing] = weigh(self._things[thing], self._shapes[thing])
        return self._masses[thing]

    @cached_property
    def _radii(self) -> list[float]:
        return [hypot(*shape.extent) / 2 + hypot(*shape.centre) for shape in self._shapes]

    def _near(self, poses: Poses, thing: int, others: Iterable[int]) -> Iterator[int]:
        if (pose := poses[thing]) is None:
            return
        x, y, radii = pose.item(3), pose.item(7), self._radii
        for other in others:
            if other != thing and (at := poses[other]) is not None:
                near = hypot(at.item(3) - x, at.item(7) - y) < radii[thing] + radii[other]
                if near and not (self._things[other].hidden_by or self._things[other].voxels):
                    yield other

    def _centre(self, poses: Poses, thing: int) -> Array:
        pose = poses[thing]
        assert pose is not None
        return transform(pose, self._shapes[thing].centre_of_mass)

    def _touching(self, shape: Shape, pose: Array, base: Shape, base_pose: Array) -> Polygon:
        level = shape.bottom(pose)
        if shape.regular:
            underside = _flat_side(shape, pose, -1)
        else:  # a rounded one rolls until it touches under its centre of mass
            centre = transform(pose, shape.centre_of_mass[None])
            lowest = centre if shape.estimated else _at_level(shape, pose, level)
            underside = _around(np.vstack([centre, lowest]))
        if not underside:
            return []
        surface = base.support_surface(base_pose) if base.regular else None
        gap = TOUCH + (0.0 if shape.regular else TOUCH) + sin(pi / 90) * max(shape.extent) / 2
        if surface and abs(surface.level(pose[:3, 3]) - level) <= gap:
            top = _face(surface.frame, 0.0, surface.halves, surface.round)
        elif base.regular and (side := _flat_side(base, base_pose, 1)):
            top = side if base.top(base_pose) - level <= TOUCH else []
        else:
            top = _around(_at_level(base, base_pose, level))
        overlaps = (_overlap(underside, top, margin) for margin in EDGE_MARGINS if top)
        return next(filter(None, overlaps), [])

    def _span(self, thing: int, pose: Array) -> tuple[float, float]:
        """The heights of its lowest and its highest point."""
        if (known := self._spans.get(thing)) is None or known[0] is not pose:
            shape = self._shapes[thing]
            known = self._spans[thing] = pose, shape.bottom(pose), shape.top(pose)
        return known[1:]

    def _patch(self, poses: Poses, thing: int, base: int) -> Polygon:
        pose, base_pose = poses[thing], poses[base]
        assert pose is not None
        assert base_pose is not None
        low, high = self._span(base, base_pose)
        if not low + STEP < self._span(thing, pose)[0] <= high + TOUCH:
            return []
        if (key := (thing, base, pose.tobytes(), base_pose.tobytes())) not in self._patches:
            shapes = self._shapes
            self._patches[key] = self._touching(shapes[thing], pose, shapes[base], base_pose)
        return self._patches[key]

    def patches(self, poses: Poses, thing: int) -> dict[int, Polygon]:
        """Where an object lies on each of those under it."""
        near = self._near(poses, thing, range(len(poses)))
        return {base: patch for base in near if (patch := self._patch(poses, thing, base))}

    def carriers(self, poses: Poses, thing: int) -> list[int]:
        """The objects under one that could tip."""
        near = self._near(poses, thing, self.tippable)
        return [base for base in near if self._patch(poses, thing, base)]

    def stack(self, poses: Poses, things: Iterable[int]) -> set[int]:
        """`things`, and all loose objects whose balance is tied up with theirs."""
        fresh = list(found := set(things))
        while fresh:
            thing = fresh.pop()
            near = self._near(poses, thing, self.loose - found if thing in self.tippable else ())
            above = [other for other in near if self._patch(poses, other, thing)]
            more = {*above, *self.carriers(poses, thing)} - found
            found |= more
            fresh += more
        return found

    def _is_plumb(self, poses: Poses, thing: int) -> bool:
        x, y, _ = self._centre(poses, thing).tolist()
        while patches := self.patches(poses, thing):
            under = (
                base
                for base, patch in patches.items()
                if min((a * x + b * y + c for a, b, c in _edges(patch)), default=-1.0) >= 0
            )
            if (thing := next(under, -1)) not in self.tippable:
                return thing >= 0
        return True

    def _lacking_moments(self, poses: Poses, stack: list[int]) -> dict[int, float]:
        """For a stack that is listed from below, the least kg·m that would keep each one up."""
        from scipy.optimize import linprog  # slow to import

        patches = {thing: found for thing in stack if (found := self.patches(poses, thing))}
        rows = {thing: 3 * number for number, thing in enumerate(patches)}
        weights, columns = np.zeros(3 * len(rows)), []
        scale = 1e3 / sum(self.mass(thing).kilograms for thing in stack)
        for thing, row in rows.items():
            x, y, _ = self._centre(poses, thing).tolist()
            weights[row : row + 3] = scale * self.mass(thing).kilograms * np.array((1.0, x, y))
            for base, patch in patches[thing].items():
                forces = np.zeros((len(patch), len(weights)))
                forces[:, row], forces[:, row + 1 : row + 3] = 1.0, patch
                if base in rows and base in self.tippable:
                    forces[:, rows[base] : rows[base] + 3] = -forces[:, row : row + 3]
                columns.append(forces)
        # A moment costs a little more higher up, so that it falls to the object that does tip.
        moments = np.delete(np.eye(len(weights)), np.s_[::3], axis=0)
        matrix = np.vstack([*columns, moments, -moments])
        costs = np.zeros(len(matrix))
        costs[-4 * len(rows) :] = np.tile(1 + 0.01 * np.arange(len(rows)).repeat(2), 2)
        lacking = linprog(costs, A_eq=matrix.T, b_eq=weights).x[-4 * len(rows) :]
        totals = lacking.reshape(2, -1, 2).sum(axis=(0, 2)) / scale
        return dict(zip(rows, totals.tolist(), strict=True))

    def _imbalance(self, poses: Poses, things: Iterable[int]) -> dict[int, float]:
        """As `_lacking_moments`, for the stack of some objects. It may be empty if that stands."""
        placed = {n: pose for n in self.stack(poses, things) if (pose := poses[n]) is not None}
        stack = sorted(placed, key=lambda n: (self._span(n, placed[n])[0], n))
        if (key := tuple((n, placed[n].tobytes()) for n in stack)) not in self._solved:
            plumb = all(self._is_plumb(poses, thing) for thing in stack)
            self._solved[key] = {} if plumb else self._lacking_moments(poses, stack)
        return self._solved[key]

    def _worse(self, before: Poses, after: Poses, things: list[int]) -> int | None:
        """What is out of balance before, and evidently stands, may stay so but not get worse."""

        def exceeding(allowed: dict[int, float]) -> Iterator[int]:
            for thing, moment in self._imbalance(after, things).items():
                if moment > allowed.get(thing, 0.0) + SLIGHT * self.mass(thing).kilograms:
                    yield thing

        if next(exceeding({}), None) is None:
            return None
        return next(exceeding(self._imbalance(before, self.stack(after, things))), None)

    def toppled_by_taking(self, poses: Poses, thing: int) -> int | None:
        """The lowest object that would tip over without this one."""
        if not (carriers := self.carriers(poses, thing)):
            return None
        return self._worse(poses, replaced(poses, thing, None), carriers)

    def toppled_by_putting(self, poses: Poses, thing: int) -> int | None:
        """The lowest object that would tip over now that this one is at its pose, maybe itself."""
        if self._is_plumb(poses, thing):
            return None
        return self._worse(replaced(poses, thing, None), poses, [thing])


def replaced(poses: Poses, thing: int, pose: Array | None) -> Poses:
    return [*poses[:thing], pose, *poses[thing + 1 :]]
