"""Hypotheses about the rule, and their negative examples: the other choices that they allow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed, Constraint, slots_of
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.constraints import satisfying, tables
from tamp_sampler_ros.teaching.layout import Indices, Mask
from tamp_sampler_ros.teaching.learning.alignment import Example, SlotBinding, clashes
from tamp_sampler_ros.teaching.wording import listed, say_condition, say_constraint

MAX_ROWS = 2000  # of each example; beyond it, a random sample stands for them
UNMEASURED = 0.0012  # metres of noise on sizes, where the keyframes repeat one reading
CUE, ANCHOR = "another object", "a third object"  # situational slots, until they get their names
Term = tuple[str, str]
"""A slot and one of its attributes."""


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """Part of a rule that holds in every example. `cost` is how far-fetched it is, in nats.

    It may bring along a situational slot, CUE, which `cue` filled, and then a second, ANCHOR,
    that points out the first by the hypothesis's last constraint.
    A `firm` hypothesis is one that a slip of the teacher would break, and that luck seldom makes.
    """

    cost: float
    conditions: Mapping[Term, Allowed | Attribute] = field(default_factory=dict)
    constraints: tuple[Constraint, ...] = ()
    cue: SlotBinding | None = None
    anchor: SlotBinding | None = None
    firm: bool = True

    @property
    def situational(self) -> dict[str, SlotBinding]:
        return {slot: b for slot, b in ((CUE, self.cue), (ANCHOR, self.anchor)) if b}

    @property
    def slots(self) -> frozenset[str]:
        named = [slot for each in self.constraints for slot in slots_of(each)]
        return frozenset(named + [slot for slot, _ in self.conditions])

    def __str__(self) -> str:
        parts = [
            f"the {say_condition(f'{a} of {slot}', c)}" for (slot, a), c in self.conditions.items()
        ]
        return listed(parts + [say_constraint(each) for each in self.constraints])


def compatible(hypothesis: Hypothesis, rule: Sequence[Hypothesis]) -> bool:
    """One condition for each attribute of a slot, and no object in two situational slots."""
    for other in rule:
        if hypothesis.cue and other.cue:
            pairs = product(hypothesis.situational.values(), other.situational.values())
            if any(a == b or clashes(a, b) for a, b in pairs):
                return False
        elif hypothesis is other or hypothesis.conditions.keys() & other.conditions.keys():
            return False
    return True


@dataclass(frozen=True)
class NegativeExamples:
    """Rows (n, slots) that the teacher did not choose, each standing for `weight` rows."""

    rows: Indices
    weight: float = 1.0

    @property
    def count(self) -> float:
        return len(self.rows) * self.weight


class Evidence:
    """The examples, with the object that filled each reference slot in each of them."""

    def __init__(self, examples: Sequence[Example], bindings: Mapping[str, SlotBinding]) -> None:
        self.examples, self.bindings = examples, dict(bindings)
        self.layouts = [example.layout for example in examples]
        self.column = {slot: number for number, slot in enumerate(bindings)}
        self.chosen = np.array(list(bindings.values()), dtype=np.int64).reshape(-1, len(examples)).T
        self.attributes = list(dict.fromkeys(n for layout in self.layouts for n in layout.names))
        self.noise, self.having = cache(self._noise), cache(self._having)
        self._checks = cache(self._compile)

    def without(self, index: int) -> "Evidence":
        bindings = {slot: b[:index] + b[index + 1 :] for slot, b in self.bindings.items()}
        return Evidence([*self.examples[:index], *self.examples[index + 1 :]], bindings)

    def values(self, binding: SlotBinding, attribute: str) -> list[Attribute | None]:
        return [
            layout.values(attribute)[n] for layout, n in zip(self.layouts, binding, strict=True)
        ]

    def numbers(self, binding: SlotBinding, attribute: str) -> Array:
        pairs = zip(self.layouts, binding, strict=True)
        return np.array([layout.numbers(attribute)[n] for layout, n in pairs])

    def _having(self, attribute: str, value: Attribute | None) -> Mask:
        """Of the objects of all examples, those with this value or, without one, with any."""
        if value is None:
            return np.array(
                [v is not None for each in self.layouts for v in each.values(attribute)]
            )
        return np.concatenate([satisfying(layout, attribute, value) for layout in self.layouts])

    def _noise(self, attribute: str) -> float:
        """The deviation of one reading. A size that never jitters is as noisy as a position."""
        for name in (attribute, "") if attribute in SIZES else (attribute,):
            measured = np.median([each.episode.noise.get(name, 0.0) for each in self.examples])
            if measured > 1e-6:
                return float(measured)
        return UNMEASURED * (attribute in SIZES)

    def _compile(
        self, hypothesis: Hypothesis, index: int
    ) -> tuple[list[tuple[str, Mask]], list[tuple[str, str, Mask]]]:
        layout = self.layouts[index]
        unary = [(s, satisfying(layout, a, c)) for (s, a), c in hypothesis.conditions.items()]
        pairs = [table for each in hypothesis.constraints for table in tables(layout, each)]
        if hypothesis.anchor:
            first, _, table = pairs.pop()
            anchors = np.all([mask for slot, mask in unary if slot == ANCHOR], axis=0)
            unary.append((CUE, (table if first == ANCHOR else table.T)[anchors].sum(axis=0) > 0))
        return unary, pairs

    def _next(
        self, rows: Indices, slot: str, hypotheses: Iterable[Hypothesis], index: int
    ) -> tuple[Indices, Mask]:
        """The candidates for `slot`, and which of them (candidates, rows) may follow each row."""
        checks = [self._checks(h, index) for h in hypotheses]
        masks = [mask for unary, _ in checks for name, mask in unary if name == slot]
        members = np.flatnonzero(np.all([np.ones(len(self.layouts[index])), *masks], axis=0))
        filled = dict(zip(self.column, rows.T, strict=False))
        allowed = np.ones((len(members), len(rows)), dtype=bool)
        for column in filled.values():
            allowed &= members[:, None] != column
        for a, b, table in (pair for _, pairs in checks for pair in pairs):
            if a == slot and b in filled:
                allowed &= table[members][:, filled[b]]
            elif b == slot and a in filled:
                allowed &= table.T[members][:, filled[a]]
        return members, allowed

    def passes(self, rows: Indices, hypothesis: Hypothesis, index: int) -> Mask:
        """Which of the complete rows of one example obey a hypothesis."""
        if hypothesis.cue:
            return np.logical_or.reduce(self._next(rows, CUE, [hypothesis], index)[1])
        unary, pairs = self._checks(hypothesis, index)
        passes = np.ones(len(rows), dtype=bool)
        for slot, mask in unary:
            passes &= mask[rows[:, self.column[slot]]]
        for a, b, table in pairs:
            passes &= table[rows[:, self.column[a]], rows[:, self.column[b]]]
        return passes

    def negatives(self, hypotheses: Sequence[Hypothesis]) -> list[NegativeExamples]:
        return [self._negatives(hypotheses, index) for index in range(len(self.examples))]

    def counts(self, hypotheses: Sequence[Hypothesis]) -> tuple[float, ...]:
        return tuple(each.count for each in self.negatives(hypotheses))

    def _negatives(self, hypotheses: Sequence[Hypothesis], index: int) -> NegativeExamples:
        example, random = self.examples[index], np.random.default_rng(index)
        parts = {move.part for move in example.moves}
        movable = np.array([body.thing.movable for body in example.layout.bodies])
        rows, weight = np.zeros((1, 0), dtype=np.int64), 1.0
        for slot, binding in self.bindings.items():
            members, allowed = self._next(rows, slot, hypotheses, index)
            pairs = np.argwhere(allowed & (movable[members, None] | (binding[index] not in parts)))
            if len(pairs) > MAX_ROWS:
                weight *= len(pairs) / MAX_ROWS
                pairs = pairs[random.choice(len(pairs), MAX_ROWS, replace=False)]
            rows = np.column_stack((rows[pairs[:, 1]], members[pairs[:, 0]]))
        for hypothesis in hypotheses:
            if hypothesis.cue:
                rows = rows[self.passes(rows, hypothesis, index)]
        rounds = self.chosen[[other.episode is example.episode for other in self.examples]]
        shown = (rows[:, None, :] == rounds).any(axis=1).all(axis=1)
        return NegativeExamples(rows[~shown], weight)
