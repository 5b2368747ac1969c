"""The guesses that best explain why the teacher chose those objects and no others.

A rule's score is the log-likelihood of the teacher's choices, each taken as a draw from the rows
that the rule allows, less the cost of its guesses. A guess that holds by luck rules out few rows,
and so does not pay for itself.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log1p

import numpy as np

from tamp_sampler_ros.model.task import Allowed, slots_of
from tamp_sampler_ros.teaching import guessing, guessing_relations
from tamp_sampler_ros.teaching.evidence import Evidence, Guess, Term
from tamp_sampler_ros.teaching.guessing import SURE
from tamp_sampler_ros.teaching.guessing_lines import LineGuess, lines, significant
from tamp_sampler_ros.teaching.referencing import clashes

BEAM = 5
SETTLED = (0.5, 3.0)  # nats for leaving no other choice: in one example, and in all of them


@dataclass(frozen=True)
class Rule:
    """`rivals` counts the other rows that it allows in each example."""

    guesses: tuple[Guess, ...]
    rivals: tuple[float, ...]

    @property
    def cost(self) -> float:
        return sum(guess.cost for guess in self.guesses)

    @property
    def complete(self) -> bool:
        return not any(self.rivals)

    def score(self, deliberate: bool) -> float:
        """With `deliberate`, the teacher is expected to have had only one right choice."""
        settled = SETTLED[0] * self.rivals.count(0) + SETTLED[1] * self.complete
        return deliberate * settled - sum(map(log1p, self.rivals)) - self.cost


class RuleLearner:
    """`rule` is the best rule, and `runner_up` another that explains the examples about as well.

    `unneeded` are the guesses that held, and were left out because they may be luck.
    """

    def __init__(self, evidence: Evidence, deliberate: bool) -> None:
        self.evidence, self.deliberate = evidence, deliberate
        casts = evidence.casts
        guesses = [*guessing.equalities(evidence, casts), *guessing_relations.relations(evidence)]
        for slot, cast in casts.items():
            guesses += [
                *guessing.values(evidence, slot, cast),
                *guessing.ranges(evidence, slot, cast),
            ]
        self._lines = sorted(lines(evidence, casts), key=lambda guess: guess.cost)
        self._cues = list(guessing_relations.cues(evidence))
        self.sure = self._rule([guess for guess in guesses if guess.cost == SURE])
        self._open = [guess for guess in guesses if guess.cost > SURE] + self._lines + self._cues
        best, *others = self._search()
        self.needed = [guess for guess in best.guesses if guess.cost > SURE]
        kept = self._widened(best)
        kept += self._striking_cues(kept)
        kept = [guess for guess in kept if guess not in self._lines] + self._with_series(kept)
        self.rule = self._rule(kept)
        series = _linked([guess for guess in kept if isinstance(guess, LineGuess)])

        def is_new(guess: Guess) -> bool:
            if isinstance(guess, LineGuess):
                slots = set(slots_of(guess.line))
                return not any(slots <= {slot for slot, _ in terms} for terms in series)
            return guess not in best.guesses

        alike = (r for r in others if r.rivals == best.rivals and r.cost < best.cost + 1)
        self.runner_up = next(
            (r for r in alike if any(map(is_new, r.guesses)) and set(self.needed) - set(r.guesses)),
            None,
        )
        self.unneeded = [g for g in self._open if g.firm and not g.cue and is_new(g)]

    def _rule(self, guesses: Sequence[Guess]) -> Rule:
        return Rule(tuple(guesses), tuple(each.count for each in self.evidence.rivals(guesses)))

    def _search(self) -> list[Rule]:
        """A beam search that adds one guess at a time. The best rule comes first."""

        def ranked(rules: list[Rule]) -> list[Rule]:
            distinct = {frozenset(rule.guesses): rule for rule in rules}
            return sorted(distinct.values(), key=lambda rule: -rule.score(self.deliberate))

        seen, beam = [self.sure], [self.sure]
        for _ in range(2 * len(self.evidence.casts) + 2):
            longer = ranked([more for rule in beam for more in self._extended(rule)])
            by_effect = {rule.rivals: rule for rule in reversed(longer)}  # for variety
            beam = [self._rule(r.guesses) for r in ranked(list(by_effect.values()))[:BEAM]]
            seen += [
                rule
                for rule in longer[: 4 * BEAM]
                if rule.complete and rule.rivals == self._rule(rule.guesses).rivals
            ]
            seen += beam
        seen = ranked(seen)
        return ranked([self._pruned(rule) for rule in seen[:BEAM]] + seen)

    def _extended(self, rule: Rule) -> list[Rule]:
        if rule.complete:
            return []
        rivals, longer = self.evidence.rivals(rule.guesses), []
        for guess in self._open:
            if _compatible(guess, rule.guesses):
                left = tuple(
                    each.weight * int(self.evidence.passes(each.rows, guess, n).sum())
                    if each.count
                    else 0.0
                    for n, each in enumerate(rivals)
                )
                if left != rule.rivals:
                    longer.append(Rule((*rule.guesses, guess), left))
        return longer

    def _pruned(self, rule: Rule) -> Rule:
        for guess in sorted(rule.guesses, key=lambda guess: -guess.cost):
            if guess.cost > SURE:
                shorter = self._rule([other for other in rule.guesses if other is not guess])
                rule = max(shorter, rule, key=lambda each: each.score(self.deliberate))
        return rule

    def _widened(self, rule: Rule) -> list[Guess]:
        """Each end of a range goes halfway to the nearest object that it has to rule out."""
        guesses = list(rule.guesses)
        for index, guess in enumerate(rule.guesses):
            for term, tight in guess.conditions.items():
                if not isinstance(tight, Allowed) or tight.one_of:
                    continue
                ends = {"min": tight.min, "max": tight.max}
                room = {
                    end: self._room(guesses, index, term, end, at)
                    for end, at in ends.items()
                    if at is not None
                }
                spare = max((r for r in room.values() if r is not None), default=0.0)
                for end, free in room.items():
                    shift = (spare if free is None else free) * (1 if end == "max" else -1)
                    ends[end] = _rounded((ends[end] or 0.0) + shift, abs(shift))
                conditions = {**guess.conditions, term: Allowed(min=ends["min"], max=ends["max"])}
                guesses[index] = replace(guess, conditions=conditions)
        return guesses

    def _room(
        self, guesses: list[Guess], index: int, term: Term, end: str, at: float
    ) -> float | None:
        """How far one end of a range should move out, or None if nothing ever lay beyond it."""
        guess, sign = guesses[index], 1 if end == "max" else -1
        numbers = np.concatenate([layout.numbers(term[1]) for layout in self.evidence.layouts])
        beyond = np.unique(sign * (numbers[np.isfinite(numbers)] - at))
        beyond, before = beyond[beyond > 0], sum(self._rule(guesses).rivals)

        def admits_more(distance: float) -> bool:
            tight = guess.conditions[term]
            assert isinstance(tight, Allowed)
            wide = {**guess.conditions, term: tight.model_copy(update={end: at + sign * distance})}
            trial = [*guesses[:index], replace(guess, conditions=wide), *guesses[index + 1 :]]
            return sum(self._rule(trial).rivals) > before

        first = bisect_left(beyond, True, key=admits_more)
        margin = 2 * self.evidence.noise(term[1])  # which the tight end has already
        return max(float(beyond[first]) - margin, 0.0) / 2 if first < len(beyond) else None

    def _striking_cues(self, kept: Sequence[Guess]) -> list[Guess]:
        """A bystander that touched a slot every time is kept, even if no choice hung on it."""
        added: list[Guess] = []
        for guess in sorted(self._cues, key=lambda guess: guess.cost):
            taken = [c for each in (*kept, *added) if each.cue for c in each.constraints]
            if (
                guess.conditions
                and guess.constraints[0] not in taken
                and _compatible(guess, [*kept, *added])
                and guessing_relations.chance_of_contact(self.evidence, guess) < 0.002
            ):
                added.append(guess)
        return added

    def _with_series(self, kept: Sequence[Guess]) -> list[Guess]:
        """The lines of the rule, with the striking ones that no choice hung on.

        Those are close lines that continue a series or keep a plain difference, or any very close
        one if the scenes offered no choice. A series goes from each slot to the next.
        """
        chosen = [guess for guess in kept if isinstance(guess, LineGuess)]
        no_choice = self._rule([g for g in self.sure.guesses if g.conditions]).complete
        for guess in self._lines:
            series, slots = _linked(chosen), set(slots_of(guess.line))
            if not any(slots <= {slot for slot, _ in terms} for terms in series):
                touching = any(terms & guess.ends for terms in series)
                limit = (0.0005 * no_choice, 0.001, 0.05)[guess.plain + touching]
                chosen += [guess] * (guess.chance < limit)
        series, column = _linked([guess for guess in chosen if guess.plain]), self.evidence.column
        for terms in series:
            steps = pairwise(sorted(terms, key=lambda term: column[term[0]]))
            chain = [g for step in steps for g in self._lines if g.plain and g.ends == set(step)]
            if len(chain) == len(terms) - 1:
                chosen = [g for g in chosen if not (g.plain and g.ends <= terms)] + chain
        return list(chosen)


def _linked(guesses: Sequence[LineGuess]) -> list[set[Term]]:
    """The sets of numbers that these lines tie together."""
    series: list[set[Term]] = []
    for guess in guesses:
        touching = [terms for terms in series if terms & guess.ends]
        series = [terms for terms in series if terms not in touching] + [
            guess.ends.union(*touching)
        ]
    return series


def _rounded(value: float, room: float) -> float:
    """With few digits, yet moved by less than a tenth of `room`."""
    shortened = (significant(value, digits) for digits in range(2, 12))
    return next((short for short in shortened if abs(short - value) <= max(room / 10, 1e-7)), value)


def _compatible(guess: Guess, rule: Sequence[Guess]) -> bool:
    """One condition for each attribute of a slot, and no object in two situational slots."""
    for other in rule:
        if guess.cue and other.cue:
            if guess.cue[1] == other.cue[1] or clashes(guess.cue[1], other.cue[1]):
                return False
        elif guess is other or guess.conditions.keys() & other.conditions.keys():
            return False
    return True
