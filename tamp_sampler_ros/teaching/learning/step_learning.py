"""The required keyframes of aligned examples, and the reference slots that they need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist, pi
from typing import Any

import numpy as np

from tamp_sampler_ros.model.goals import Tolerance
from tamp_sampler_ros.model.pose import ZERO, from_xyz_rpy, invert, separation
from tamp_sampler_ros.model.task import Step
from tamp_sampler_ros.teaching.body import turn
from tamp_sampler_ros.teaching.episode import Moment, ObjectMove, carried_pose
from tamp_sampler_ros.teaching.footprint import OBLONG
from tamp_sampler_ros.teaching.layout import CONTACT
from tamp_sampler_ros.teaching.learning.alignment import (
    Contradiction,
    Example,
    SlotBinding,
    clashes,
    differing,
)
from tamp_sampler_ros.teaching.learning.pose_fitting import (
    ANY_TURN,
    FREE,
    STEADY,
    AxisFit,
    Sample,
    angles,
    fit_position,
    fit_rotation,
    mean_rotation,
    yaw_towards,
)
from tamp_sampler_ros.teaching.learning.referencing import Options, ReferenceFit, ReferenceSearch
from tamp_sampler_ros.teaching.placing import FROM_ABOVE, ruler

APPROACH = 0.015  # metres either way within which a pose near the part or its place is shared
DETOUR = 0.04  # the same for a pose elsewhere, which is less likely to be shared by chance
LEAST_NOISE = 0.0007  # metres that the deviation of a position is taken to be at least
TILTED = 0.5  # radians; a via-pose that tilts the part so far is meant, as for pouring


def _height_above(sample: Sample) -> float:
    """From the reference's top, or a container's floor, up to the carried object's underside."""
    reach = sample.carried.reach(sample.pose[:3, :3])[2] if sample.carried else 0.0
    return sample.pose[2, 3] - ruler("on", sample.frame, 2, reach)[0]


def _taken_either_way(fitted: ReferenceFit) -> bool:
    """Whether the parts, alike in outline at their places, pointed different ways."""
    return mean_rotation([sample.pose[:3, :3] for sample in fitted.samples])[1] > 4 * STEADY


class StepLearner:
    """`bindings` are the reference slots, which `steps` name by their numbers, as text.

    `places` has the fit of each release.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.noise = max(LEAST_NOISE, float(np.median([e.episode.noise[""] for e in examples])))
        self.bindings: list[SlotBinding] = []
        self.places: list[ReferenceFit] = []
        self._timed: list[tuple[int, Step]] = []
        columns = list(zip(*(example.moves for example in examples), strict=True))
        for index, moves in enumerate(columns):
            self._grasp(moves)
            if moves[0].release:
                self._release(index, moves)
        self._columns = columns

    def steps(self) -> list[Step]:
        """With the via-poses, and in the order of the first example."""
        for moves in self._columns:
            self._vias([move.before for move in moves], None)
            self._vias([move.during for move in moves], moves)
        self._vias([example.after for example in self.examples], None)
        return [step for _, step in sorted(self._timed, key=lambda timed: timed[0])]

    def _slot(self, binding: SlotBinding) -> str:
        for other in self.bindings:
            if clashes(binding, other):
                same = [
                    "one object" if a == b else "two objects"
                    for a, b in zip(binding, other, strict=True)
                ]
                raise differing([e.episode for e in self.examples], same, "uses {} for two steps")
        if binding not in self.bindings:
            self.bindings.append(binding)
        return str(self.bindings.index(binding))

    def _add(self, moments: Sequence[Moment], position: list[AxisFit], **fields: Any) -> None:
        arms = Counter(moment.arm for moment in moments)
        align = tuple(fit.align for fit in position)
        x, y, z = position
        step = Step(xyz=(x.value, y.value, z.value), arm=arms.most_common(1)[0][0], **fields)
        if align != step.alignment or not (step.reference or step.grasp):
            step = step.model_copy(update={"align": align})
        self._timed.append((moments[0].number, step))

    def _grasp(self, moves: Sequence[ObjectMove]) -> None:
        samples: list[Sample] = []
        for move in moves:
            body = move.grasp.bodies[move.part]
            sample = Sample(body.grip, invert(body.grip.pose) @ move.grasp.tcp)
            like = samples[0].pose if samples else from_xyz_rpy(rpy=FROM_ABOVE)
            if body.round:
                sample = replace(sample, pose=turn(yaw_towards(like, sample.pose)) @ sample.pose)
            else:
                ways = [sample.turned(quarters) for quarters in body.quarters]
                sample = max(ways, key=lambda way: (way.pose[:3, :3] * like[:3, :3]).sum())
            samples.append(sample)
        rotation, farthest = mean_rotation([sample.pose[:3, :3] for sample in samples])
        if farthest > 2 * STEADY:  # a mean of different grasps is no grasp
            samples, rotation = samples[:1], samples[0].pose[:3, :3]
        rpy = angles(rotation)
        self._add(
            [move.grasp for move in moves],
            fit_position(samples, self.noise),
            grasp=self._slot(tuple(move.part for move in moves)),
            rpy=None if np.allclose(rpy, FROM_ABOVE, atol=1e-3) else rpy,
        )

    def _place(self, index: int, chosen: Sequence[int]) -> ReferenceFit:
        """Where the move with this index puts its part, going by the examples `chosen`."""
        examples = [self.examples[n] for n in chosen]
        options = [Options(e, [m.release], m) for e in examples if (m := e.moves[index]).release]
        bases = tuple(base for e in examples if (base := e.supports[index]) is not None)
        known = [tuple(b[n] for n in chosen) for b in self.bindings]
        return ReferenceSearch(options, self.noise).locate(
            known, bases if len(bases) == len(chosen) else None
        )

    def _release(self, index: int, moves: Sequence[ObjectMove]) -> None:
        fitted = self._place(index, range(len(moves)))
        self._check_agreement(index, fitted)
        self.places.append(fitted)
        x, y, z = fitted.position
        rests = fitted.binding == tuple(example.supports[index] for example in self.examples)
        heights = [_height_above(sample) for sample in fitted.samples]
        if rests and (z.align == "on" or max(heights) < CONTACT) and min(heights) > -CONTACT:
            z = replace(z, align="on", value=0.0)  # from whatever height it fell, it is put down
        elif (
            not rests and z.align == "on" and fitted.binding and not fitted.samples[0].frame.hollow
        ):
            z = replace(z, align="outside_high")  # the same height, without having to be over it
        rpy, turns = fit_rotation(fitted.samples)
        parts = [move.grasp.bodies[move.part] for move in moves]
        cubes = all(
            part.thing.shape == "box" and max(part.grip.half) < OBLONG * min(part.grip.half)
            for part in parts
        )
        turns = turns if turns[0] >= pi else (0.0, 0.0, turns[2])
        unturned = all(
            separation(part.grip.pose, carried_pose(move, moment))[1] < STEADY
            for part, move, moment in zip(parts, moves, fitted.moments, strict=True)
        )
        if unturned and fitted.axes == "world" and not (x.value or y.value):
            rpy, turns = ZERO, (0.0, 0.0, ANY_TURN)  # the parts happened to lie alike
        self._add(
            fitted.moments,
            [x, y, z],
            release=self._slot(tuple(move.part for move in moves)),
            **self._relative(fitted),
            rpy=None if rpy == ZERO else rpy,
            symmetric=turns[2] < pi and _taken_either_way(fitted),
            tolerance=Tolerance(
                xyz=(x.slack, y.slack, 0.0),
                rpy=(ANY_TURN,) * 3 if cubes and turns[2] >= pi and rpy == ZERO else turns,
            ),
        )

    def _check_agreement(self, index: int, fitted: ReferenceFit) -> None:
        """One example that is far from a place on which three or more agree is a mistake."""
        count, episodes = len(self.examples), [example.episode for example in self.examples]
        if count < 4 or fitted.half_range < 2 * FREE:
            return
        on = ["the table" if e.supports[index] is None else "an object" for e in self.examples]
        if sorted(Counter(on).values())[0] == 1:
            raise differing(episodes, on, f"ends move {index + 1} on {{}}")
        for odd in range(count):
            rest = self._place(index, [n for n in range(count) if n != odd])
            if rest.half_range < min(max(FREE / 2, 3 * self.noise), fitted.half_range / 5):
                raise Contradiction(
                    f"{episodes[odd].name} ends move "
                    f"{index + 1} away from the place on which all the others agree"
                )

    def _relative(self, fit: ReferenceFit) -> dict[str, Any]:
        return {"reference": self._slot(fit.binding), "axes": fit.axes} if fit.binding else {}

    def _vias(self, pools: list[list[Moment]], moves: Sequence[ObjectMove] | None) -> None:
        """Keep the keyframes of the first example for which every other one has a counterpart."""
        rest = pools[1:]
        for anchor in pools[0]:
            alike = [[anchor], *([m for m in pool if m.gripper == anchor.gripper] for pool in rest)]
            if not all(alike):
                continue
            options = [
                Options(example, moments, moves[n] if moves else None)
                for n, (example, moments) in enumerate(zip(self.examples, alike, strict=True))
            ]
            fitted = ReferenceSearch(options, self.noise).locate(self.bindings)
            rpy, turns = fit_rotation(fitted.samples)
            if not self._is_shared(fitted, tilted=bool(moves) and max(map(abs, rpy[:2])) > TILTED):
                continue
            x, y, z = fitted.position
            what = {"carry": self._slot(tuple(m.part for m in moves))} if moves else None
            self._add(
                fitted.moments,
                fitted.position,
                **(what or {"hand": anchor.gripper}),
                **self._relative(fitted),
                rpy=None if moves and rpy == ZERO else rpy,
                tolerance=Tolerance(xyz=(x.slack, y.slack, z.slack), rpy=turns),
            )
            rest = [
                [moment for moment in pool if moment.number > used.number]
                for pool, used in zip(rest, fitted.moments[1:], strict=True)
            ]

    def _is_shared(self, fitted: ReferenceFit, tilted: bool) -> bool:
        """People approach and leave in much the same way, so there it must be very much so."""
        x, y, z = (fit.half_range - 2 * self.noise for fit in fitted.position)
        in_passing = all(
            any(
                dist(moment.tcp[:2, 3], end.tcp[:2, 3]) < 2 * DETOUR
                for move in example.moves
                for end in (move.grasp, move.release)
                if end
            )
            for example, moment in zip(self.examples, fitted.moments, strict=True)
        )
        if not tilted and (in_passing or (self._columns and len(self.examples) < 3)):
            return max(x, y, z) < APPROACH
        return max(x, y, z) < DETOUR or (fitted.binding is not None and max(x, y) < APPROACH)
