"""The hypotheses that best explain why the teacher chose those objects and no others.

A rule's score is the log-likelihood of the teacher's choices, each taken as a draw from the rows
that the rule allows, less the cost of its hypotheses. One that holds by luck rules out few rows,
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
HABIT = 2.0  # nats more for a loose hypothesis where the choice is free, since teachers have habits
LEAST_GAIN = 1.0  # nats; a range or a direction that rules out one row may well be luck
SETTLED = (0.5, 3.0)  # nats for leaving no other choice: in one example, and in all of them


@dataclass(frozen=True)
class Rule:
    """`negatives` counts the other rows that it allows in each example."""

    hypotheses: tuple[Hypothesis, ...]
    negatives: tuple[float, ...]

    @property
    def cost(self) -> float:
        return sum(h.cost for h in self.hypotheses)

    @property
    def complete(self) -> bool:
        return not any(self.negatives)

    def score(self, deliberate: bool) -> float:
        """With `deliberate`, the teacher is expected to have had only one right choice."""
        settled = SETTLED[0] * self.negatives.count(0) + SETTLED[1] * self.complete
        paying = sum(h.cost > SURE and not h.firm for h in self.hypotheses)
        return (
            (settled if deliberate else -HABIT * paying)
            - sum(map(log1p, self.negatives))
            - self.cost
        )


class RuleLearner:
    """`rule` is the best rule, and `runner_up` another that explains the examples about as well.

    `best` are its hypotheses as the search left them, and `needed` those that had to pay their way.
    `unneeded` are the hypotheses that held, and were left out because they may be luck.
    """

    def __init__(self, evidence: Evidence, deliberate: bool) -> None:
        self.evidence, self.deliberate = evidence, deliberate
        bindings = evidence.bindings
        hypotheses = [
            *attribute_hypotheses.equalities(evidence, bindings),
            *relation_hypotheses.relations(evidence),
        ]
        for slot, binding in bindings.items():
            hypotheses += attribute_hypotheses.values(evidence, slot, binding)
            hypotheses += attribute_hypotheses.ranges(evidence, slot, binding)
        fitted = sorted(lines(evidence, bindings), key=lambda h: h.cost)
        ordered = list(orders(evidence, fitted))
        series: list[Hypothesis] = []
        for line in fitted:
            if line.plain and line.chance < 0.1 and not generalisation.is_linked(line, series):
                series.append(line)
        cues = list(relation_hypotheses.cues(evidence))
        self._sure = self._rule([h for h in hypotheses if h.cost == SURE])
        self._open = [*(h for h in hypotheses if h.cost > SURE), *ordered, *fitted, *cues]
        best, *others = self._search([series, ordered])
        self.best = best.hypotheses
        self.needed = [h for h in best.hypotheses if h.cost > SURE]
        kept = generalisation.with_cues(
            evidence, generalisation.widened(evidence, best.hypotheses), cues
        )
        kept = generalisation.with_size_classes(
            evidence, generalisation.with_series(evidence, kept, fitted)
        )
        self.rule = self._rule(kept)

        def is_new(hypothesis: Hypothesis) -> bool:
            if isinstance(hypothesis, LinearHypothesis):
                return not generalisation.is_linked(hypothesis, kept)
            return hypothesis not in best.hypotheses

        alike = (r for r in others if r.negatives == best.negatives and r.cost < best.cost + 1)
        self.runner_up = next(
            (
                r
                for r in alike
                if any(map(is_new, r.hypotheses)) and set(self.needed) - set(r.hypotheses)
            ),
            None,
        )
        unneeded = [h for h in reversed(self._open) if h.firm and not h.cue and is_new(h)]
        self.unneeded = list({h.slots: h for h in unneeded}.values())[::-1]

    def _rule(self, hypotheses: Sequence[Hypothesis]) -> Rule:
        return Rule(tuple(hypotheses), self.evidence.counts(hypotheses))

    def _search(self, starts: list[list[Hypothesis]]) -> list[Rule]:
        """A beam search that adds one hypothesis at a time. The best rule comes first.

        It also starts from each of `starts`: a whole series pays although no one link of it does.
        """

        def ranked(rules: list[Rule]) -> list[Rule]:
            distinct = {frozenset(rule.hypotheses): rule for rule in rules}
            return sorted(distinct.values(), key=lambda rule: -rule.score(self.deliberate))

        beam = [
            self._sure,
            *(self._pruned(self._rule([*self._sure.hypotheses, *s])) for s in starts),
        ]
        seen = list(beam)
        for _ in range(2 * len(self.evidence.bindings) + 2):
            longer = ranked([more for rule in beam for more in self._extended(rule)])
            by_effect = {rule.negatives: rule for rule in reversed(longer)}  # for variety
            beam = [self._rule(r.hypotheses) for r in ranked(list(by_effect.values()))[:BEAM]]
            settled = [rule for rule in longer[: 4 * BEAM] if rule.complete]
            seen += [self._rule(r.hypotheses) for r in settled]  # exactly, if rows were sampled
            seen += beam
        seen = ranked(seen)
        return ranked([self._pruned(rule) for rule in seen[:BEAM]] + seen)

    def _extended(self, rule: Rule) -> list[Rule]:
        if rule.complete:
            return []
        least = LEAST_GAIN * (len(rule.negatives) > 2)
        negatives, longer = self.evidence.negatives(rule.hypotheses), []
        for hypothesis in self._open:
            if compatible(hypothesis, rule.hypotheses):
                left = tuple(
                    each.weight * int(self.evidence.passes(each.rows, hypothesis, n).sum())
                    if each.count
                    else 0.0
                    for n, each in enumerate(negatives)
                )
                gain = sum(map(log1p, rule.negatives)) - sum(map(log1p, left))
                exempt = hypothesis.firm or isinstance(hypothesis, LinearHypothesis)
                if gain > (0 if exempt else least):
                    longer.append(Rule((*rule.hypotheses, hypothesis), left))
        return longer

    def _pruned(self, rule: Rule) -> Rule:
        for hypothesis in sorted(rule.hypotheses, key=lambda h: -h.cost):
            if hypothesis.cost > SURE:
                shorter = self._rule(
                    [other for other in rule.hypotheses if other is not hypothesis]
                )
                rule = max(shorter, rule, key=lambda each: each.score(self.deliberate))
        return rule
