"""Hypotheses about where objects stand, and about the situational objects that point one out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product, repeat
from math import comb, log, prod

import numpy as np

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import DIRECTIONS, NEXT_TO, Relation, Spatial
from tamp_sampler_ros.teaching.constraints import satisfying
from tamp_sampler_ros.teaching.layout import Mask
from tamp_sampler_ros.teaching.learning import attribute_hypotheses
from tamp_sampler_ros.teaching.learning.alignment import SlotBinding
from tamp_sampler_ros.teaching.learning.attribute_hypotheses import SURE
from tamp_sampler_ros.teaching.learning.evidence import ANCHOR, CUE, Evidence, Hypothesis
from tamp_sampler_ros.teaching.learning.linear_hypotheses import lines

CONTACTS: tuple[Relation, ...] = ("inside", "on", "under", "next_to")
NEAR = 0.25  # metres; the widest gap that is learned
IN_LINE = np.radians(25)  # a direction that was always this exact is meant to be straight


def _holds(evidence: Evidence, spatial: Spatial, a: SlotBinding, b: SlotBinding) -> bool:
    tables = (
        each.related(spatial.relation, spatial.gap, spatial.straight) for each in evidence.layouts
    )
    return all(table[i, j] for table, i, j in zip(tables, a, b, strict=True))


def _relations(
    evidence: Evidence, slot: str, a: SlotBinding, to: str, b: SlotBinding
) -> Iterator[Hypothesis]:
    """The relations that one binding has to another in every example."""
    for relation in CONTACTS:
        if _holds(evidence, spatial := Spatial(slot=slot, relation=relation, to=to), a, b):
            yield Hypothesis(SURE if len(a) > 2 else 1.0, constraints=(spatial,))
            break
    triples = list(zip(evidence.layouts, a, b, strict=True))
    gap = max(layout.gaps(NEAR)[i, j] for layout, i, j in triples)
    near = None
    if gap < NEAR:
        wider = round(max(1.3 * gap + 0.01, NEXT_TO), 2)
        near = Spatial(slot=slot, relation="next_to", to=to, gap=wider)
        if gap >= NEXT_TO:
            yield Hypothesis(1.0 + 12 * gap, constraints=(near,), firm=False)
    shifts = np.array([layout.offsets[i, j] for layout, i, j in triples])
    for direction, towards in DIRECTIONS.items():
        exact = np.abs(np.angle(shifts / complex(*towards))).max() < IN_LINE and len(a) > 2
        for straight, cost in (
            (False, 2.4),
            (True, max(2.4 - 0.4 * len(a), 0.3) if exact else 3.0),
        ):
            fields = {"slot": slot, "relation": direction, "to": to, "straight": straight}
            if _holds(evidence, spatial := Spatial.model_validate(fields), a, b):
                yield Hypothesis(cost, constraints=(spatial,), firm=False)
                if near:
                    yield Hypothesis(cost + 4 * gap, constraints=(spatial, near), firm=False)


def relations(evidence: Evidence) -> Iterator[Hypothesis]:
    """Between reference slots. Of a relation and its converse, only one is proposed."""
    for (slot, a), (to, b) in permutations(evidence.bindings.items(), 2):
        for hypothesis in _relations(evidence, slot, a, to, b):
            first = hypothesis.constraints[0]
            assert isinstance(first, Spatial)
            forwards = evidence.column[slot] < evidence.column[to]
            if first.relation in ("on", "inside") or (first.relation != "under" and forwards):
                lucky = 0 if hypothesis.firm else 0.7 + log(comb(len(evidence.bindings), 2))
                yield replace(hypothesis, cost=hypothesis.cost + lucky)


def _kinds(
    evidence: Evidence, bystanders: list[Mask]
) -> Iterator[tuple[dict[str, Attribute], list[Mask]]]:
    """Each value that some bystander has in every example, with the bystanders that have it."""
    yield {}, bystanders
    first = evidence.layouts[0]
    for name in first.names:
        values = {first.values(name)[n]: None for n in np.flatnonzero(bystanders[0])}
        for value in values if name not in attribute_hypotheses.CIRCUMSTANCES else ():
            if isinstance(value, str | int):
                pairs = zip(evidence.layouts, bystanders, strict=True)
                masks = [satisfying(layout, name, value) & mask for layout, mask in pairs]
                if all(mask.any() for mask in masks):
                    yield {name: value}, masks


def _touching(evidence: Evidence, binding: SlotBinding) -> Iterator[list[Mask]]:
    """For each way to touch the objects of a binding, the objects of each example that do."""
    pairs = list(zip(evidence.layouts, binding, strict=True))
    yield [layout.related("inside")[n] for layout, n in pairs]
    for relation in CONTACTS:
        yield [layout.related(relation)[:, n] for layout, n in pairs]


def _pointing(evidence: Evidence, binding: SlotBinding) -> Iterator[list[Mask]]:
    """Likewise for every way to point at them: from anywhere, by touch, or from one side."""
    pairs = list(zip(evidence.layouts, binding, strict=True))
    yield [np.ones(len(layout), dtype=bool) for layout, _ in pairs]
    yield from _touching(evidence, binding)
    for direction in DIRECTIONS:
        for straight in (False, True):
            yield [layout.related(direction, None, straight)[:, n] for layout, n in pairs]


def _cue_bindings(
    evidence: Evidence, pointers: list[tuple[SlotBinding, list[Mask]]]
) -> dict[SlotBinding, dict[str, Attribute]]:
    """The bindings of bystanders that are worth a look, each with the kind that led to it."""
    pointers = [(b, masks) for b, masks in pointers if all(mask.any() for mask in masks)]
    if not pointers:
        return {}
    bystanders = []
    for example, chosen in zip(evidence.examples, evidence.chosen, strict=True):
        mask = np.ones(len(example.layout), dtype=bool)
        mask[[*chosen, *example.episode.ground]] = False
        bystanders.append(mask)
    alike: list[list[Mask]] = [bystanders]
    for binding in evidence.bindings.values():
        for name, seen in attribute_hypotheses.labels(evidence, binding).items():
            if len(set(seen)) > 1:
                pairs = zip(evidence.layouts, seen, strict=True)
                alike.append([satisfying(layout, name, value) for layout, value in pairs])
    found: dict[SlotBinding, dict[str, Attribute]] = {}
    kinds = list(_kinds(evidence, bystanders))
    for binding, pointing in pointers:
        distances = [
            abs(each.offsets[n]) for each, n in zip(evidence.layouts, binding, strict=True)
        ]
        for (kind, of_kind), matching in product(kinds, alike):
            masks = [a & b & c for a, b, c in zip(pointing, of_kind, matching, strict=True)]
            if all(mask.any() for mask in masks):
                apart = map(np.where, masks, distances, repeat(np.inf))
                found.setdefault(tuple(int(each.argmin()) for each in apart), {}).update(kind)
    return found


def _of_kind(
    evidence: Evidence, slot: str, binding: SlotBinding, kind: dict[str, Attribute]
) -> Hypothesis:
    """What it takes to name a situational object."""
    sure = [h for h in attribute_hypotheses.values(evidence, slot, binding) if h.cost == SURE]
    conditions = {term: value for h in sure for term, value in h.conditions.items()}
    conditions |= {(slot, name): value for name, value in kind.items()}
    return Hypothesis(1.5 if conditions else 3.0, conditions)


def _placements(
    evidence: Evidence, slot: str, binding: SlotBinding, to: str, other: SlotBinding
) -> Iterator[Hypothesis]:
    yield from _relations(evidence, slot, binding, to, other)
    if _holds(evidence, holding := Spatial(slot=to, relation="inside", to=slot), other, binding):
        yield Hypothesis(SURE, constraints=(holding,))


def _anchored(evidence: Evidence, cue: Hypothesis, binding: SlotBinding) -> Iterator[Hypothesis]:
    """A cue that touches no slot, and is itself pointed out by a kind of object that it touches."""
    around = Evidence(evidence.examples, {**evidence.bindings, CUE: binding})
    pointers = [(binding, masks) for masks in _touching(around, binding)]
    for anchor, kind in _cue_bindings(around, pointers).items():
        named = _of_kind(evidence, ANCHOR, anchor, kind)
        for hypothesis in _placements(evidence, ANCHOR, anchor, CUE, binding):
            if named.conditions and hypothesis.firm:
                yield replace(_join(_join(cue, named), hypothesis, -0.7), anchor=anchor)


def cues(evidence: Evidence) -> Iterator[Hypothesis]:
    """Situational objects: a kind, tied to the slots by a relation, an attribute, or both."""
    pointers = [(c, masks) for c in evidence.bindings.values() for masks in _pointing(evidence, c)]
    for binding, kind in _cue_bindings(evidence, pointers).items():
        bare = replace(_of_kind(evidence, CUE, binding, kind), cue=binding)
        conditions, bindings = bare.conditions, {**evidence.bindings, CUE: binding}
        equal = [
            _join(bare, Hypothesis(h.cost + 0.5, constraints=({slot: name, CUE: each[CUE]},)))
            for h in attribute_hypotheses.equalities(evidence, bindings)
            if isinstance(each := h.constraints[0], dict) and CUE in each
            for slot, name in list(each.items())[:1]
        ]
        placed = [
            h for to in evidence.bindings.items() for h in _placements(evidence, CUE, binding, *to)
        ]
        sized = [replace(h, firm=False) for h in lines(evidence, bindings)]
        yield from equal
        yield from (h for start in equal for h in _anchored(evidence, start, binding))
        yield from (_join(bare, h) for h in sized if conditions)
        for hypothesis in placed:
            yield from (_join(start, hypothesis, -0.7) for start in equal)
            if conditions or hypothesis.firm:
                yield (cue := _join(bare, hypothesis))
            if hypothesis.firm:
                details = [*attribute_hypotheses.ranges(evidence, CUE, binding), *sized]
                yield from (_join(cue, detail) for detail in details)


def _join(a: Hypothesis, b: Hypothesis, bonus: float = 0.0) -> Hypothesis:
    return replace(
        a,
        cost=a.cost + b.cost + bonus,
        conditions={**a.conditions, **b.conditions},
        constraints=a.constraints + b.constraints,
        firm=a.firm and b.firm,
    )


def chance_of_contact(evidence: Evidence, cue: Hypothesis) -> float:
    """How likely objects taken at random would all have had this situational object."""
    spatial = cue.constraints[0]
    if len(cue.constraints) > 1 or not cue.firm or not isinstance(spatial, Spatial):
        return 1.0
    shares = []
    for layout in evidence.layouts:
        table = layout.related(spatial.relation)
        kind = np.ones(len(layout), dtype=bool)
        for (_, name), condition in cue.conditions.items():
            kind &= satisfying(layout, name, condition)
        touched = (table if spatial.slot == CUE else table.T)[kind].any(axis=0)
        shares.append(touched.sum() / max(len(layout) - 1, 1))
    return prod(shares)
