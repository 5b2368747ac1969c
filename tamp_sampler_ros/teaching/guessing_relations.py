"""Guesses about where objects stand, and about the situational objects that point one out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from math import prod

import numpy as np

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import DIRECTIONS, NEXT_TO, Relation, Spatial
from tamp_sampler_ros.teaching import guessing
from tamp_sampler_ros.teaching.alignment import Cast
from tamp_sampler_ros.teaching.evidence import Evidence, Guess
from tamp_sampler_ros.teaching.filtering import satisfying
from tamp_sampler_ros.teaching.guessing import SURE
from tamp_sampler_ros.teaching.guessing_lines import lines
from tamp_sampler_ros.teaching.layout import Mask

CONTACTS: tuple[Relation, ...] = ("inside", "on", "under", "next_to")
NEAR = 0.25  # metres; the widest gap that is learned
IN_LINE = np.radians(25)  # a direction that was always this exact is meant to be straight
CUE = "?"  # a situational slot's name, until the rule is settled


def _holds(evidence: Evidence, spatial: Spatial, a: Cast, b: Cast) -> bool:
    tables = (
        each.related(spatial.relation, spatial.gap, spatial.straight) for each in evidence.layouts
    )
    return all(table[i, j] for table, i, j in zip(tables, a, b, strict=True))


def _relations(evidence: Evidence, slot: str, a: Cast, to: str, b: Cast) -> Iterator[Guess]:
    """The relations that one cast has to another in every example."""
    for relation in CONTACTS:
        if _holds(evidence, spatial := Spatial(slot=slot, relation=relation, to=to), a, b):
            yield Guess(SURE if len(a) > 2 else 1.0, constraints=(spatial,))
            break
    triples = list(zip(evidence.layouts, a, b, strict=True))
    gap = max(layout.gaps(NEAR)[i, j] for layout, i, j in triples)
    near = None
    if gap < NEAR:
        wider = round(max(1.3 * gap + 0.01, NEXT_TO), 2)
        near = Spatial(slot=slot, relation="next_to", to=to, gap=wider)
        if gap >= NEXT_TO:
            yield Guess(1.0 + 12 * gap, constraints=(near,), firm=False)
    shifts = np.array([layout.offsets[i, j] for layout, i, j in triples])
    for direction, towards in DIRECTIONS.items():
        exact = np.abs(np.angle(shifts / complex(*towards))).max() < IN_LINE and len(a) > 2
        for straight, cost in (
            (False, 2.4),
            (True, max(2.4 - 0.4 * len(a), 0.3) if exact else 3.0),
        ):
            fields = {"slot": slot, "relation": direction, "to": to, "straight": straight}
            if _holds(evidence, spatial := Spatial.model_validate(fields), a, b):
                yield Guess(cost, constraints=(spatial,), firm=False)
                if near:
                    yield Guess(cost + 4 * gap, constraints=(spatial, near), firm=False)


def relations(evidence: Evidence) -> Iterator[Guess]:
    """Between reference slots. Of a relation and its converse, only one is guessed."""
    for (slot, a), (to, b) in permutations(evidence.casts.items(), 2):
        for guess in _relations(evidence, slot, a, to, b):
            first = guess.constraints[0]
            assert isinstance(first, Spatial)
            forwards = evidence.column[slot] < evidence.column[to]
            if first.relation in ("on", "inside") or (first.relation != "under" and forwards):
                yield guess


def _kinds(
    evidence: Evidence, bystanders: list[Mask]
) -> Iterator[tuple[dict[str, Attribute], list[Mask]]]:
    """Each value that some bystander has in every example, with the bystanders that have it."""
    yield {}, bystanders
    first = evidence.layouts[0]
    for name in first.names:
        values = {first.values(name)[n]: None for n in np.flatnonzero(bystanders[0])}
        for value in values if name not in guessing.CIRCUMSTANCES else ():
            if isinstance(value, str | int):
                pairs = zip(evidence.layouts, bystanders, strict=True)
                masks = [satisfying(layout, name, value) & mask for layout, mask in pairs]
                if all(mask.any() for mask in masks):
                    yield {name: value}, masks


def _pointers(evidence: Evidence, cast: Cast) -> Iterator[list[Mask]]:
    """For each way in which a bystander may point at a slot, those in each example that do."""
    pairs = list(zip(evidence.layouts, cast, strict=True))
    yield [np.ones(len(layout), dtype=bool) for layout, _ in pairs]
    yield [layout.related("inside")[n] for layout, n in pairs]
    for relation in CONTACTS:
        yield [layout.related(relation)[:, n] for layout, n in pairs]
    for direction in DIRECTIONS:
        for straight in (False, True):
            yield [layout.related(direction, None, straight)[:, n] for layout, n in pairs]


def _cue_casts(evidence: Evidence) -> dict[Cast, dict[str, Attribute]]:
    """The casts of bystanders that are worth a look, each with the kind that led to it."""
    bystanders = []
    for example, chosen in zip(evidence.examples, evidence.chosen, strict=True):
        mask = np.ones(len(example.layout), dtype=bool)
        mask[[*chosen, *example.episode.ground]] = False
        bystanders.append(mask)
    alike: list[list[Mask]] = [bystanders]
    for cast in evidence.casts.values():
        for name, seen in guessing.labels(evidence, cast).items():
            if len(set(seen)) > 1:
                pairs = zip(evidence.layouts, seen, strict=True)
                alike.append([satisfying(layout, name, value) for layout, value in pairs])
    found: dict[Cast, dict[str, Attribute]] = {}
    kinds = list(_kinds(evidence, bystanders))
    for cast in evidence.casts.values():
        distances = [abs(each.offsets[n]) for each, n in zip(evidence.layouts, cast, strict=True)]
        for pointing in _pointers(evidence, cast):
            for kind, of_kind in kinds if all(mask.any() for mask in pointing) else ():
                for matching in alike:
                    masks = [a & b & c for a, b, c in zip(pointing, of_kind, matching, strict=True)]
                    if all(mask.any() for mask in masks):
                        nearest = (
                            np.where(m, d, np.inf).argmin()
                            for m, d in zip(masks, distances, strict=True)
                        )
                        found.setdefault(tuple(map(int, nearest)), {}).update(kind)
    return found


def cues(evidence: Evidence) -> Iterator[Guess]:
    """Situational objects: a kind, tied to the slots by a relation, an attribute, or both."""
    for cast, kind in _cue_casts(evidence).items():
        conditions = {(CUE, name): value for name, value in kind.items()}
        for guess in guessing.values(evidence, CUE, cast):
            conditions |= guess.conditions if guess.cost == SURE else {}  # type: ignore[arg-type]
        bare = Guess(1.5 if conditions else 3.0, conditions, cue=(CUE, cast))
        casts = {**evidence.casts, CUE: cast}
        equal = [
            _join(bare, Guess(guess.cost + 0.5, constraints=({slot: name, CUE: each[CUE]},)))
            for guess in guessing.equalities(evidence, casts)
            if isinstance(each := guess.constraints[0], dict) and CUE in each
            for slot, name in list(each.items())[:1]
        ]
        placed = [
            guess
            for slot, other in evidence.casts.items()
            for guess in _relations(evidence, CUE, cast, slot, other)
        ] + [
            guess
            for slot, other in evidence.casts.items()
            for guess in _relations(evidence, slot, other, CUE, cast)
            if getattr(guess.constraints[0], "relation", None) == "inside"
        ]
        sized = [guess for guess in lines(evidence, casts) if CUE in guess.slots]
        yield from equal
        yield from (_join(bare, guess) for guess in sized if conditions)
        for guess in placed:
            yield from (_join(start, guess, -0.7) for start in equal)
            if conditions or guess.firm:
                yield (cue := _join(bare, guess))
            if guess.firm:
                details = [*guessing.ranges(evidence, CUE, cast), *sized]
                yield from (_join(cue, detail) for detail in details)


def _join(a: Guess, b: Guess, bonus: float = 0.0) -> Guess:
    return replace(
        a,
        cost=a.cost + b.cost + bonus,
        conditions={**a.conditions, **b.conditions},
        constraints=a.constraints + b.constraints,
        firm=a.firm and b.firm,
    )


def chance_of_contact(evidence: Evidence, cue: Guess) -> float:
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
