"""The matches that are still to do: without parts that are done and places that are taken."""

from collections.abc import Iterator
from math import hypot, pi

import numpy as np

from tamp_sampler_ros.model.reproduction import Match
from tamp_sampler_ros.model.task import Step
from tamp_sampler_ros.teaching.body import WORLD, Body, turn
from tamp_sampler_ros.teaching.placing import BY_THE_WALL, IN_PLACE, is_in_place
from tamp_sampler_ros.teaching.reproduction.filtering import Filter
from tamp_sampler_ros.teaching.reproduction.matching import Domains, Row, members, pack
from tamp_sampler_ros.teaching.reproduction.rollout import Misfit, Rollout

NOWHERE = -1  # in place of the reference object of a step that has none
SIMILAR = 0.005  # metres; a part that is no smaller than this will not fit where another did not


class PendingMatches:
    """Walks through the rows of a filter, acting each out and learning from those that fail.

    `placed[slot]` has the pairs of a part and its reference object that need no more work.
    Free spots keep `room` metres apart where they can. It is `crowded` once a part has had none.
    """

    def __init__(self, found: Filter, repeat: bool, room: float) -> None:
        self.found, self.repeat = found, repeat
        self.scene = Rollout(found.task, found.layout, vacant=True, pack=repeat, room=room)
        self.crowded = False
        self.last = {step.release or "": step for step in found.task.releases}
        self.placed: dict[str, set[tuple[int, int]]] = {slot: set() for slot in self.last}
        self.reason = "every part that fits the task is in its place"
        self._settled = 0  # parts that are done, and what they rest on
        for base in {b for step in self.last.values() for b in self._bases(step)}:
            self._note_done(base)
        parts = {part for pairs in self.placed.values() for part, _ in pairs}
        self.done = tuple(found.layout.ids[part] for part in sorted(parts))

    def _part_slot(self, step: Step) -> int:
        return self.found.number[step.release or ""]

    def _bases(self, step: Step) -> list[int]:
        if step.reference == step.release:
            return []
        if step.reference is None:
            return [NOWHERE]
        return list(members(self.found.columns[self.found.number[step.reference]]))

    def _note_done(self, base: int) -> None:
        """Perception cannot tell a tray's ends apart, so take it the way round that fits best."""
        body = None if base == NOWHERE else self.scene.bodies[base]
        steps = [step for step in self.last.values() if self._may_be(step.reference, base)]
        nearby = [(step, part) for step in steps for part in self._nearby(step, body, base)]
        turned = [body]
        if nearby and body and not body.round and any(step.axes != "world" for step in steps):
            turned += [body.moved(body.grip.pose @ turn(n * pi / 2)) for n in body.quarters[1:]]
        options = [(way, self._in_place(nearby, way, base)) for way in turned]
        way, done = max(options, key=lambda option: len(option[1]))
        for step, part in done:
            self._settle(step, part, base)
        if way is not None:
            self.scene.bodies[base] = way

    def _may_be(self, slot: str | None, member: int) -> bool:
        if slot is None or member == NOWHERE:
            return slot is None and member == NOWHERE
        return bool(self.found.columns[self.found.number[slot]] >> member & 1)

    def _nearby(self, step: Step, body: Body | None, base: int) -> list[int]:
        """The step's candidates that are as far from the reference as their place could be."""
        shapes = self.found.layout.outlines
        apart = np.abs(
            self.found.layout.offsets[base] if body else shapes[:, 0] + 1j * shapes[:, 1]
        )
        reach = hypot(*step.xyz[:2]) + hypot(*step.tolerance.xyz[:2]) + 2 * IN_PLACE[0]
        reach += 2 * BY_THE_WALL * all(step.tolerance.xyz[:2])
        if step.alignment[:2] != ("centre", "centre"):
            sizes = shapes[:, 3:6].sum(axis=1)
            scale = max(1, *map(abs, step.xyz[:2]))
            reach = reach + sizes + (scale * sizes[base] if body else 0)
        near = np.flatnonzero(apart <= reach).tolist()
        return [part for part in near if part != base and self._may_be(step.release, part)]

    def _in_place(
        self, nearby: list[tuple[Step, int]], body: Body | None, base: int
    ) -> list[tuple[Step, int]]:
        return [
            (step, part)
            for step, part in nearby
            if not self.scene.bodies[part].thing.held_by
            and is_in_place(step, body.frame(step.axes) if body else WORLD, self.scene.bodies[part])
            and self.found.matcher.find(self._with(self.found.columns, step, 1 << part, base))
        ]

    def _with(self, domains: Domains, step: Step, parts: int, base: int) -> Domains:
        """The rows in which a step puts one of `parts` at `base`."""
        domains = list(domains)
        domains[self._part_slot(step)] &= parts
        if step.reference and base != NOWHERE:
            domains[self.found.number[step.reference]] &= 1 << base
        return domains

    def _settle(self, step: Step, part: int, base: int) -> None:
        self.placed[step.release or ""].add((part, base))
        self._settled |= 1 << part | (0 if base == NOWHERE else 1 << base)

    def _pair(self, step: Step, row: Row) -> tuple[int, int]:
        part = row[self._part_slot(step)]
        has_base = step.reference not in (None, step.release)
        return part, row[self.found.number[step.reference or ""]] if has_base else NOWHERE

    def _without(self, domains: Domains, step: Step, parts: int, base: int) -> list[Domains]:
        """The rows in which a step puts none of `parts` at `base`, as disjoint sets."""
        here = self._with(domains, step, ~parts, base)
        if base == NOWHERE or not step.reference:
            return [here]
        elsewhere = list(domains)
        elsewhere[self.found.number[step.reference]] &= ~(1 << base)
        return [elsewhere, here]

    def _unsettled(self, domains: Domains) -> Domains:
        """A settled part stays only in the slots in which it may be done."""
        domains = list(domains)
        for slot, pairs in self.placed.items():
            own = sum({1 << part for part, _ in pairs}) if len(self.placed) > 1 else 0
            domains[self.found.number[slot]] &= ~self._settled | own
        return domains

    def matches(self) -> Iterator[Match]:
        """Rounds that follow one another if it repeats, and otherwise alternatives."""
        pending = [self.found.columns]
        while pending:
            domains = self._unsettled(pending.pop())
            if not all(domains) or (row := self.found.matcher.find(domains)) is None:
                continue
            pairs = {slot: self._pair(step, row) for slot, step in self.last.items()}
            done = [slot for slot, pair in pairs.items() if pair in self.placed[slot]]
            misplaced = [s for s in pairs if s not in done and self._settled >> pairs[s][0] & 1]
            if misplaced:
                step, (part, base) = self.last[misplaced[0]], pairs[misplaced[0]]
                pending += self._without(domains, step, self._settled & ~self._at(step, base), base)
                continue
            if done and len(done) == len(pairs):
                pending += self.found.matcher.others(domains, row, self.found.telling)
                continue
            outcome = self.scene.after(dict(zip(self.found.number, row, strict=True)), done)
            if isinstance(outcome, Misfit):
                self.reason, self.crowded = outcome.reason, True
                part, base = self._pair(outcome.step, row)
                parts = self._no_smaller(part) & ~self._at(outcome.step, base) | 1 << part
                pending += self._without(domains, outcome.step, parts, base)
                continue
            yield Match(objects=self.found.named(row), keyframes=tuple(outcome[0]))
            if self.repeat:
                self.scene = outcome[1]
                for slot, pair in pairs.items():
                    self._settle(self.last[slot], *pair)
                pending.append(self._after_round(domains, pairs))
            else:
                pending[:0] = self.found.matcher.others(domains, row, self.found.telling)

    def _after_round(self, domains: Domains, pairs: dict[str, tuple[int, int]]) -> Domains:
        """A completed round's parts are in no later one, and neither are its exact places."""
        domains, number = list(domains), self.found.number
        for slot, (part, base) in pairs.items():
            made = self.last[slot]
            for step in self.last.values():
                domains[self._part_slot(step)] &= ~(1 << part)
                exact = base != NOWHERE and not any(step.tolerance.xyz)
                same = (step.axes, step.align, step.xyz) == (made.axes, made.align, made.xyz)
                if exact and same and step.reference not in (None, step.release):
                    domains[number[step.reference or ""]] &= ~(1 << base)
        return domains

    def _at(self, step: Step, base: int) -> int:
        return sum({1 << part for part, at in self.placed[step.release or ""] if at == base})

    def _no_smaller(self, part: int) -> int:
        sides = self.found.layout.outlines[:, 3:6]
        larger = (sides >= sides[part] - SIMILAR).all(axis=1)
        return pack(larger[None])[0]
