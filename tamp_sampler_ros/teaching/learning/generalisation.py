"""What a rule gets after the search: room in its ranges, and regularities too striking for luck."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tamp_sampler_ros.model.task import Allowed
from tamp_sampler_ros.teaching.learning import attribute_hypotheses
from tamp_sampler_ros.teaching.learning.attribute_hypotheses import SURE, significant
from tamp_sampler_ros.teaching.learning.evidence import CUE, Evidence, Hypothesis, Term, compatible
from tamp_sampler_ros.teaching.learning.linear_hypotheses import LinearHypothesis
from tamp_sampler_ros.teaching.learning.relation_hypotheses import chance_of_contact


def widened(evidence: Evidence, rule: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Each end of a range goes halfway to the nearest object that it has to rule out."""
    hypotheses = list(rule)
    for index, hypothesis in enumerate(rule):
        for term, tight in hypothesis.conditions.items():
            if not isinstance(tight, Allowed) or tight.one_of:
                continue
            ends = {
                end: at for end, at in (("min", tight.min), ("max", tight.max)) if at is not None
            }
            room = {end: _room(evidence, hypotheses, index, term, end) for end in ends}
            spare = max((free for free in room.values() if free is not None), default=0.0)
            for end, free in room.items():
                shift = spare if free is None else free
                ends[end] = _rounded(ends[end] + (shift if end == "max" else -shift), shift)
            wide = tight.model_copy(update=ends)
            hypotheses[index] = replace(
                hypothesis, conditions={**hypothesis.conditions, term: wide}
            )
    return hypotheses


def _room(
    evidence: Evidence, hypotheses: list[Hypothesis], index: int, term: Term, end: str
) -> float | None:
    """How far one end of a range should move out, or None if nothing beyond it mattered."""
    hypothesis, sign = hypotheses[index], 1 if end == "max" else -1
    tight = hypothesis.conditions[term]
    assert isinstance(tight, Allowed)
    at, before = getattr(tight, end), sum(evidence.counts(hypotheses))
    numbers = np.concatenate([layout.numbers(term[1]) for layout in evidence.layouts])
    beyond = [
        each for each in np.unique(sign * (numbers[np.isfinite(numbers)] - at)).tolist() if each > 0
    ]

    def admits_more(distance: float) -> bool:
        wide = {**hypothesis.conditions, term: tight.model_copy(update={end: at + sign * distance})}
        trial = [
            *hypotheses[:index],
            replace(hypothesis, conditions=wide),
            *hypotheses[index + 1 :],
        ]
        return sum(evidence.counts(trial)) > before

    first = bisect_left(beyond, True, key=admits_more)
    margin = 2 * evidence.noise(term[1])  # which the tight end has already
    return max(beyond[first] - margin, 0.0) / 2 if first < len(beyond) else None


def _rounded(value: float, room: float) -> float:
    """With few digits, yet moved by less than a tenth of `room`."""
    shortened = (significant(value, digits) for digits in range(2, 12))
    return next((short for short in shortened if abs(short - value) <= max(room / 10, 1e-7)), value)


def with_cues(
    evidence: Evidence, rule: Sequence[Hypothesis], cues: Sequence[Hypothesis]
) -> list[Hypothesis]:
    """A kind of bystander that touched a slot every time is kept, even if no choice hung on it."""
    hypotheses = list(rule)
    for cue in sorted(cues, key=lambda h: h.cost):
        taken = [each for h in hypotheses if h.cue for each in h.constraints]
        new = cue.conditions and cue.constraints[0] not in taken and compatible(cue, hypotheses)
        if new and chance_of_contact(evidence, cue) < 0.002:
            hypotheses.append(cue)
    return hypotheses


def with_size_classes(evidence: Evidence, rule: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Where no attribute names a slot's kind, its class of size does."""
    hypotheses = [
        replace(
            each,
            conditions=attribute_hypotheses.size_class(evidence, CUE, each.cue)
            | dict(each.conditions),
        )
        if each.cue
        else each
        for each in rule
    ]
    for slot, binding in evidence.bindings.items():
        hypothesis = Hypothesis(SURE, attribute_hypotheses.size_class(evidence, slot, binding))
        if hypothesis.conditions and compatible(hypothesis, hypotheses):
            hypotheses.append(hypothesis)
    return hypotheses


def with_series(
    evidence: Evidence, rule: Sequence[Hypothesis], lines: Sequence[LinearHypothesis]
) -> list[Hypothesis]:
    """Add the striking lines that no choice hung on, and let a series go from slot to slot.

    Those are close lines that continue a series or keep a plain difference, or any very close one
    if the scenes offered no choice at all.
    """
    chosen = [h for h in rule if isinstance(h, LinearHypothesis)]
    no_choice = not any(evidence.counts([h for h in rule if h.cost == SURE and h.conditions]))
    for hypothesis in lines:
        if not is_linked(hypothesis, chosen):
            touching = any(terms & hypothesis.ends for terms in _series(chosen))
            limit = (0.0005 * no_choice, 0.001, 0.05)[hypothesis.plain + touching]
            if hypothesis.chance < limit:
                chosen.append(hypothesis)
    for terms in _series([h for h in chosen if h.plain]):
        steps = pairwise(sorted(terms, key=lambda term: evidence.column[term[0]]))
        links = [[h for h in (*chosen, *lines) if h.plain and h.ends == {*step}] for step in steps]
        if all(links):
            chosen = [h for h in chosen if not (h.plain and h.ends <= terms)]
            chosen += [options[0] for options in links]
    return [*(h for h in rule if not isinstance(h, LinearHypothesis)), *chosen]


def is_linked(hypothesis: Hypothesis, rule: Sequence[Hypothesis]) -> bool:
    """Whether the lines of a rule tie the slots of a hypothesis together already."""
    series = _series([each for each in rule if isinstance(each, LinearHypothesis)])
    return any(hypothesis.slots <= {slot for slot, _ in terms} for terms in series)


def _series(hypotheses: Sequence[LinearHypothesis]) -> list[set[Term]]:
    """The sets of numbers that these lines tie together."""
    series: list[set[Term]] = []
    for hypothesis in hypotheses:
        touching = [terms for terms in series if terms & hypothesis.ends]
        series = [terms for terms in series if terms not in touching]
        series.append(hypothesis.ends.union(*touching))
    return series
