"""Guesses at the rule, and the other choices of objects that they would have allowed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed, Constraint, slots_of
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.layout import Indices, Mask
from tamp_sampler_ros.teaching.learning.alignment import Example, SlotBinding, clashes
from tamp_sampler_ros.teaching.reproduction.filtering import satisfying, tables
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
    that points out the first by the guess's last constraint.
    A `firm` guess is one that a slip of the teacher would break, and that luck seldom makes.
    """

    cost: float
    conditions: Mapping[Term, Allowed | Attribute] = field(default_factory=dict)
    constraints: tuple[Constraint, ...] = ()
    cue: SlotBinding | None = None
    anchor: SlotBinding | None = None
    firm: bool = True

    @property
    def situational(self) -> dict[str, SlotBinding]:
        return {slot: cast for slot, cast in ((CUE, self.cue), (ANCHOR, self.anchor)) if cast}

    @property
    def slots(self) -> frozenset[str]:
        named = [slot for each in self.constraints for slot in slots_of(each)]
        return frozenset(named + [slot for slot, _ in self.conditions])

    def __str__(self) -> str:
        parts = [
            f"the {say_condition(f'{a} of {slot}', c)}" for (slot, a), c in self.conditions.items()
        ]
        return listed(parts + [say_constraint(each) for each in self.constraints])


def compatible(guess: Hypothesis, rule: Sequence[Hypothesis]) -> bool:
    """One condition for each attribute of a slot, and no object in two situational slots."""
    for other in rule:
        if guess.cue and other.cue:
            pairs = product(guess.situational.values(), other.situational.values())
            if any(a == b or clashes(a, b) for a, b in pairs):
                return False
        elif guess is other or guess.conditions.keys() & other.conditions.keys():
            return False
    return True


@dataclass(frozen=True)
class NegativeExamples:
    """Rows (rivals, slots) that the teacher did not choose, each standing for `weight` rows."""

    rows: Indices
    weight: float = 1.0

    @property
    def count(self) -> float:
        return len(self.rows) * self.weight


class Evidence:
    """The examples, with the object that filled each reference slot in each of them."""

    def __init__(self, examples: Sequence[Example], casts: Mapping[str, SlotBinding]) -> None:
        self.examples, self.casts = examples, dict(casts)
        self.layouts = [example.layout for example in examples]
        self.column = {slot: number for number, slot in enumerate(casts)}
        self.chosen = np.array(list(casts.values()), dtype=np.int64).reshape(-1, len(examples)).T
        self.attributes = list(dict.fromkeys(n for layout in self.layouts for n in layout.names))
        self.noise, self.having = cache(self._noise), cache(self._having)
        self._checks = cache(self._compile)

    def without(self, index: int) -> "Evidence":
        casts = {slot: cast[:index] + cast[index + 1 :] for slot, cast in self.casts.items()}
        return Evidence([*self.examples[:index], *self.examples[index + 1 :]], casts)

    def values(self, cast: SlotBinding, attribute: str) -> list[Attribute | None]:
        return [layout.values(attribute)[n] for layout, n in zip(self.layouts, cast, strict=True)]

    def numbers(self, cast: SlotBinding, attribute: str) -> Array:
        pairs = zip(self.layouts, cast, strict=True)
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
        self, guess: Hypothesis, index: int
    ) -> tuple[list[tuple[str, Mask]], list[tuple[str, str, Mask]]]:
        layout = self.layouts[index]
        unary = [(s, satisfying(layout, a, c)) for (s, a), c in guess.conditions.items()]
        pairs = [table for each in guess.constraints for table in tables(layout, each)]
        if guess.anchor:
            first, _, table = pairs.pop()
            anchors = np.all([mask for slot, mask in unary if slot == ANCHOR], axis=0)
            unary.append((CUE, (table if first == ANCHOR else table.T)[anchors].sum(axis=0) > 0))
        return unary, pairs

    def _next(
        self, rows: Indices, slot: str, guesses: Iterable[Hypothesis], index: int
    ) -> tuple[Indices, Mask]:
        """The candidates for `slot`, and which of them (candidates, rows) may follow each row."""
        checks = [self._checks(guess, index) for guess in guesses]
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

    def passes(self, rows: Indices, guess: Hypothesis, index: int) -> Mask:
        """Which of the complete rows of one example obey a guess."""
        if guess.cue:
            return np.logical_or.reduce(self._next(rows, CUE, [guess], index)[1])
        unary, pairs = self._checks(guess, index)
        passes = np.ones(len(rows), dtype=bool)
        for slot, mask in unary:
            passes &= mask[rows[:, self.column[slot]]]
        for a, b, table in pairs:
            passes &= table[rows[:, self.column[a]], rows[:, self.column[b]]]
        return passes

    def rivals(self, guesses: Sequence[Hypothesis]) -> list[NegativeExamples]:
        return [self._rivals(guesses, index) for index in range(len(self.examples))]

    def counts(self, guesses: Sequence[Hypothesis]) -> tuple[float, ...]:
        return tuple(each.count for each in self.rivals(guesses))

    def _rivals(self, guesses: Sequence[Hypothesis], index: int) -> NegativeExamples:
        example, random = self.examples[index], np.random.default_rng(index)
        parts = {move.part for move in example.moves}
        movable = np.array([body.thing.movable for body in example.layout.bodies])
        rows, weight = np.zeros((1, 0), dtype=np.int64), 1.0
        for slot, cast in self.casts.items():
            members, allowed = self._next(rows, slot, guesses, index)
            pairs = np.argwhere(allowed & (movable[members, None] | (cast[index] not in parts)))
            if len(pairs) > MAX_ROWS:
                weight *= len(pairs) / MAX_ROWS
                pairs = pairs[random.choice(len(pairs), MAX_ROWS, replace=False)]
            rows = np.column_stack((rows[pairs[:, 1]], members[pairs[:, 0]]))
        for guess in guesses:
            if guess.cue:
                rows = rows[self.passes(rows, guess, index)]
        rounds = self.chosen[[other.episode is example.episode for other in self.examples]]
        shown = (rows[:, None, :] == rounds).any(axis=1).all(axis=1)
        return NegativeExamples(rows[~shown], weight)
