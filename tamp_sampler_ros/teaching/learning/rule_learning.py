"""The guesses that best explain why the teacher chose those objects and no others.

A rule's score is the log-likelihood of the teacher's choices, each taken as a draw from the rows
that the rule allows, less the cost of its guesses. A guess that holds by luck rules out few rows,
and so does not pay for itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p

from tamp_sampler_ros.teaching.learning import (
    attribute_hypotheses,
    generalisation,
    relation_hypotheses,
)
from tamp_sampler_ros.teaching.learning.attribute_hypotheses import SURE
from tamp_sampler_ros.teaching.learning.evidence import Evidence, Hypothesis, compatible
from tamp_sampler_ros.teaching.learning.linear_hypotheses import LinearHypothesis, lines, orders

BEAM = 5
HABIT = 2.0  # nats more for a loose guess where the choice is free, since teachers have habits
LEAST_GAIN = 1.0  # nats; a range or a direction that rules out one rival may well be luck
SETTLED = (0.5, 3.0)  # nats for leaving no other choice: in one example, and in all of them


@dataclass(frozen=True)
class Rule:
    """`rivals` counts the other rows that it allows in each example."""

    guesses: tuple[Hypothesis, ...]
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
        paying = sum(guess.cost > SURE and not guess.firm for guess in self.guesses)
        return (
            (settled if deliberate else -HABIT * paying) - sum(map(log1p, self.rivals)) - self.cost
        )


class RuleLearner:
    """`rule` is the best rule, and `runner_up` another that explains the examples about as well.

    `best` are its guesses as the search left them, and `needed` those that had to pay their way.
    `unneeded` are the guesses that held, and were left out because they may be luck.
    """

    def __init__(self, evidence: Evidence, deliberate: bool) -> None:
        self.evidence, self.deliberate = evidence, deliberate
        casts = evidence.casts
        guesses = [
            *attribute_hypotheses.equalities(evidence, casts),
            *relation_hypotheses.relations(evidence),
        ]
        for slot, cast in casts.items():
            guesses += attribute_hypotheses.values(evidence, slot, cast)
            guesses += attribute_hypotheses.ranges(evidence, slot, cast)
        fitted = sorted(lines(evidence, casts), key=lambda guess: guess.cost)
        ordered = list(orders(evidence, fitted))
        series: list[Hypothesis] = []
        for line in fitted:
            if line.plain and line.chance < 0.1 and not generalisation.is_linked(line, series):
                series.append(line)
        cues = list(relation_hypotheses.cues(evidence))
        self._sure = self._rule([guess for guess in guesses if guess.cost == SURE])
        self._open = [*(guess for guess in guesses if guess.cost > SURE), *ordered, *fitted, *cues]
        best, *others = self._search([series, ordered])
        self.best = best.guesses
        self.needed = [guess for guess in best.guesses if guess.cost > SURE]
        kept = generalisation.with_cues(
            evidence, generalisation.widened(evidence, best.guesses), cues
        )
        kept = generalisation.with_size_classes(
            evidence, generalisation.with_series(evidence, kept, fitted)
        )
        self.rule = self._rule(kept)

        def is_new(guess: Hypothesis) -> bool:
            if isinstance(guess, LinearHypothesis):
                return not generalisation.is_linked(guess, kept)
            return guess not in best.guesses

        alike = (r for r in others if r.rivals == best.rivals and r.cost < best.cost + 1)
        self.runner_up = next(
            (r for r in alike if any(map(is_new, r.guesses)) and set(self.needed) - set(r.guesses)),
            None,
        )
        unneeded = [g for g in reversed(self._open) if g.firm and not g.cue and is_new(g)]
        self.unneeded = list({guess.slots: guess for guess in unneeded}.values())[::-1]

    def _rule(self, guesses: Sequence[Hypothesis]) -> Rule:
        return Rule(tuple(guesses), self.evidence.counts(guesses))

    def _search(self, starts: list[list[Hypothesis]]) -> list[Rule]:
        """A beam search that adds one guess at a time. The best rule comes first.

        It also starts from each of `starts`: a whole series pays although no one link of it does.
        """

        def ranked(rules: list[Rule]) -> list[Rule]:
            distinct = {frozenset(rule.guesses): rule for rule in rules}
            return sorted(distinct.values(), key=lambda rule: -rule.score(self.deliberate))

        beam = [self._sure, *(self._pruned(self._rule([*self._sure.guesses, *s])) for s in starts)]
        seen = list(beam)
        for _ in range(2 * len(self.evidence.casts) + 2):
            longer = ranked([more for rule in beam for more in self._extended(rule)])
            by_effect = {rule.rivals: rule for rule in reversed(longer)}  # for variety
            beam = [self._rule(r.guesses) for r in ranked(list(by_effect.values()))[:BEAM]]
            settled = [rule for rule in longer[: 4 * BEAM] if rule.complete]
            seen += [self._rule(rule.guesses) for rule in settled]  # exactly, if rows were sampled
            seen += beam
        seen = ranked(seen)
        return ranked([self._pruned(rule) for rule in seen[:BEAM]] + seen)

    def _extended(self, rule: Rule) -> list[Rule]:
        if rule.complete:
            return []
        least = LEAST_GAIN * (len(rule.rivals) > 2)
        rivals, longer = self.evidence.rivals(rule.guesses), []
        for guess in self._open:
            if compatible(guess, rule.guesses):
                left = tuple(
                    each.weight * int(self.evidence.passes(each.rows, guess, n).sum())
                    if each.count
                    else 0.0
                    for n, each in enumerate(rivals)
                )
                gain = sum(map(log1p, rule.rivals)) - sum(map(log1p, left))
                if gain > (0 if guess.firm or isinstance(guess, LinearHypothesis) else least):
                    longer.append(Rule((*rule.guesses, guess), left))
        return longer

    def _pruned(self, rule: Rule) -> Rule:
        for guess in sorted(rule.guesses, key=lambda guess: -guess.cost):
            if guess.cost > SURE:
                shorter = self._rule([other for other in rule.guesses if other is not guess])
                rule = max(shorter, rule, key=lambda each: each.score(self.deliberate))
        return rule
