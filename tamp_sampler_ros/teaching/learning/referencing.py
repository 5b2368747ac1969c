"""Which object a keyframe is relative to: the one from which it looks the same in every example.

Each candidate is a choice of one object and one keyframe per example. Its cost, in nats, is what
it takes to describe the poses from there, plus what it takes to pick those objects out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import dist, hypot, log

from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.model.task import Axes
from tamp_sampler_ros.teaching.body import WORLD, Body
from tamp_sampler_ros.teaching.episode import Moment, ObjectMove, carried_pose
from tamp_sampler_ros.teaching.learning.alignment import Example, SlotBinding, clashes, unlikeness
from tamp_sampler_ros.teaching.learning.pose_fitting import (
    AxisFit,
    Sample,
    both_halves,
    fit_position,
    fit_rotation,
)

NEAREST = 12  # objects of each example that are tried as a new reference
LOOSE = 0.06  # metres; with more variation, the nearest object may be near by chance
REMOTE = 0.15  # metres from the pose, for each nat that a reference costs
UNLIKE = 0.02  # metres of a miss that count as much as one attribute that differs


@dataclass(frozen=True)
class Options:
    """The keyframes of one example that may be the step, and the move that they carry, if any."""

    example: Example
    moments: Sequence[Moment]
    move: ObjectMove | None


@dataclass(frozen=True, eq=False)
class ReferenceFit:
    """A step as seen from `binding`, or from the world without one."""

    binding: SlotBinding | None
    axes: Axes
    moments: list[Moment]
    samples: list[Sample]
    position: list[AxisFit]
    cost: float

    @property
    def half_range(self) -> float:
        return max(fit.half_range for fit in self.position)


class ReferenceSearch:
    """Looks for the reference of one step. The first keyframe of the first example anchors it."""

    def __init__(self, options: Sequence[Options], noise: float) -> None:
        self.options, self.noise = options, noise
        self._sample = cache(self._measure)

    def _body(self, index: int, moment: Moment, member: int) -> Body:
        move = self.options[index].move
        return (move.grasp if move and move.part == member else moment).bodies[member]

    def _measure(self, index: int, moment: Moment, member: int | None, axes: Axes) -> Sample:
        move = self.options[index].move
        frame = WORLD if member is None else self._body(index, moment, member).frame(axes)
        if move is None:
            return Sample(frame, invert(frame.pose) @ moment.tcp)
        pose = invert(frame.pose) @ carried_pose(move, moment)
        return Sample(frame, pose, move.grasp.bodies[move.part])

    def _views(
        self, index: int, member: int | None, axes: Axes, flips: bool
    ) -> Iterator[tuple[Moment, Sample]]:
        for moment in self.options[index].moments:
            sample = self._sample(index, moment, member, axes)
            body = None if member is None else self._body(index, moment, member)
            for quarters in body.quarters if flips and body else (0,):
                yield moment, sample.turned(quarters)

    def _fit(
        self, binding: SlotBinding | None, axes: Axes, flips: bool, prior: float
    ) -> ReferenceFit:
        members = binding or (None,) * len(self.options)
        anchor = next(self._views(0, members[0], axes, False))
        views = [anchor] + [
            min(self._views(n, members[n], axes, flips), key=lambda v: _apart(v[1], anchor[1]))
            for n in range(1, len(members))
        ]
        samples = [sample for _, sample in views]
        position = fit_position(samples, self.noise)
        cost = prior + sum(fit.cost for fit in position) + flips * 1.2 * (len(members) - 1)
        position = both_halves(position) if flips else position
        return ReferenceFit(binding, axes, [moment for moment, _ in views], samples, position, cost)

    def _ways(self, binding: SlotBinding) -> list[tuple[Axes, bool, float]]:
        """The axes to try, each with whether the reference may be turned round, and its prior."""
        bodies = [self._body(n, o.moments[0], binding[n]) for n, o in enumerate(self.options)]
        if all(body.round for body in bodies):
            return [("world", False, 0.0), ("own", False, 1.0)]
        own: Axes = "long" if all(len(body.quarters) < 4 for body in bodies) else "own"
        ways: list[tuple[Axes, bool, float]] = [
            (own, False, 0),
            (own, True, 0),
            ("world", False, 1),
        ]
        return [*ways, ("own", False, 1.0)] if own == "long" else ways

    def _nearest(self, index: int) -> list[int]:
        options = self.options[index]
        others = {*options.example.episode.ground, options.move.part if options.move else None}
        members = [m for m in range(len(options.example.layout)) if m not in others]

        def distance(member: int) -> float:
            return min(dist(m.bodies[member].centre, m.tcp[:3, 3]) for m in options.moments)

        return sorted(members, key=distance)[:NEAREST]

    def _searched(self) -> dict[SlotBinding, float]:
        """New bindings, with priors: in each example, the object most like one of the first."""
        nearest = [self._nearest(index) for index in range(len(self.options))]
        found: dict[SlotBinding, float] = {}
        ways: tuple[tuple[Axes, bool], ...] = (("world", False), ("long", True))
        for seed in nearest[0] if all(nearest) else ():
            model = self.options[0].example.layout.bodies[seed]
            unlike = [
                {m: unlikeness(model, o.example.layout.bodies[m]) for m in members}
                for o, members in zip(self.options, nearest, strict=True)
            ]
            for axes, flips in ways:
                _, anchor = next(self._views(0, seed, axes, False))
                binding = [seed]
                for n in range(1, len(nearest)):
                    misses = {
                        m: UNLIKE * difference
                        + min(_apart(view, anchor) for _, view in self._views(n, m, axes, flips))
                        for m, difference in unlike[n].items()
                    }
                    binding.append(min(misses, key=misses.__getitem__))
                ranks = [members.index(m) + 1 for members, m in zip(nearest, binding, strict=True)]
                found[tuple(binding)] = 1.5 + _remoteness(anchor) + sum(map(log, ranks))
        return found

    def locate(
        self, known: Sequence[SlotBinding], support: SlotBinding | None = None
    ) -> ReferenceFit:
        """The best fit. `known` are the slots so far, and `support` what the part ends on."""
        searched = self._searched() if len(self.options) > 1 or not support else {}
        priors = {c: p for c, p in searched.items() if not any(clashes(c, k) for k in known)}
        for binding in known:
            anchor = next(self._views(0, binding[0], "world", False))[1]
            priors[binding] = 1 + _remoteness(anchor)
        if support:
            priors[support] = -4
        fits = [self._fit(None, "own", False, 3.5)]
        for binding, prior in priors.items():
            for axes, flips, more in self._ways(binding):
                fitted = self._fit(binding, axes, flips, prior + more)
                if binding in known or binding == support or fitted.half_range < LOOSE:
                    fits.append(fitted)
        best = min(fits, key=lambda fitted: fitted.cost)
        close = [a for a in fits if a.binding == best.binding and a.cost < best.cost + 1.5]
        return min(close, key=lambda a: (sum(fit_rotation(a.samples)[1]) > 1, a.cost))


def _remoteness(sample: Sample) -> float:
    """The nats that a reference costs for being far from the pose, seen from above."""
    return min(hypot(*sample.pose[:2, 3]) / REMOTE, 3)


def _apart(a: Sample, b: Sample) -> float:
    x, y, z = (a.pose[:3, 3] - b.pose[:3, 3]).tolist()
    return (x * x + y * y + z * z / 4) ** 0.5
