"""Guesses about attributes: values, ranges, and equal values in different slots."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import prod

import numpy as np

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed
from tamp_sampler_ros.teaching.alignment import Cast
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.evidence import Evidence, Guess, Term
from tamp_sampler_ros.teaching.filtering import satisfying

SURE = 0.0  # the cost of a guess that is kept even if the demonstrations do not need it
CIRCUMSTANCES = ("fixed", "clear")  # true of most objects, so kept only where they decide


def labels(evidence: Evidence, cast: Cast) -> dict[str, list[Attribute]]:
    """The attributes that every object of a cast has, and that are not measurements."""
    found = {}
    for attribute in evidence.attributes:
        values = [v for v in evidence.values(cast, attribute) if isinstance(v, str | int)]
        if len(values) == len(cast):
            found[attribute] = values
    return found


def measures(evidence: Evidence, cast: Cast) -> dict[str, np.ndarray]:
    """The numbers that every object of a cast has: the user's first, and no size twice."""
    names = sorted(evidence.attributes, key=lambda n: SIZES.index(n) + 1 if n in SIZES else 0)
    found = {name: evidence.numbers(cast, name) for name in names}
    found = {name: values for name, values in found.items() if np.isfinite(values).all()}
    if "radius" in found:
        found = {n: values for n, values in found.items() if n not in ("length", "width")}
    return found


def _share(
    evidence: Evidence, among: Mapping[str, Attribute], name: str, value: Attribute
) -> float:
    """Of all the objects that have the values `among`, the part that has this one too."""
    having = total = 0
    for layout in evidence.layouts:
        peers = np.array([each is not None for each in layout.values(name)])
        for attribute, wanted in among.items():
            peers &= satisfying(layout, attribute, wanted)
        having, total = (
            having + (peers & satisfying(layout, name, value)).sum(),
            total + peers.sum(),
        )
    return having / max(total, 1)


def constants(evidence: Evidence, cast: Cast) -> dict[str, Attribute]:
    """The values that a cast shares. The first is its kind: the one that most others lack."""
    shared = {
        name: values[0]
        for name, values in labels(evidence, cast).items()
        if len(set(values)) == 1 and name not in CIRCUMSTANCES
    }

    def rarity(name: str) -> tuple[float, bool]:
        return _share(evidence, {}, name, shared[name]), name == "shape"

    return {name: shared[name] for name in sorted(shared, key=rarity)}


def values(evidence: Evidence, slot: str, cast: Cast) -> Iterator[Guess]:
    """A shared value is sure, unless others of the same kind lack it and luck explains it."""
    shared, count = constants(evidence, cast), len(cast)
    kind = dict(list(shared.items())[:1])
    for name, value in shared.items():
        share = _share(evidence, kind, name, value)
        lucky = share < 1 and count > 1 and share ** (count - 1) > 0.05
        yield Guess(0.7 if lucky else SURE, {(slot, name): value})
    for name, seen in labels(evidence, cast).items():
        distinct = tuple(dict.fromkeys(seen))
        if name in CIRCUMSTANCES and len(distinct) == 1:
            yield Guess(1.0 if name == "fixed" else 2.0, {(slot, name): seen[0]}, firm=False)
        elif 1 < len(distinct) <= count - 2 and not isinstance(seen[0], bool):
            cost = 1.5 + 2.0 * (len(distinct) - 1)
            yield Guess(cost, {(slot, name): Allowed(one_of=distinct)}, firm=False)


def ranges(evidence: Evidence, slot: str, cast: Cast) -> Iterator[Guess]:
    """Each number's range, and each end of it alone, just wide enough for the sensor's noise."""
    for rank, (name, seen) in enumerate(measures(evidence, cast).items()):
        margin, cost = 2 * evidence.noise(name) + 1e-6, 2.5 + 0.02 * rank
        low, high = float(seen.min() - margin), float(seen.max() + margin)
        steady = len(seen) > 2 and np.ptp(seen) <= 2 * margin
        both = Allowed(min=low, max=high)
        yield Guess(cost + (-1.0 if steady else 0.8), {(slot, name): both}, firm=False)
        for end in () if steady else (Allowed(min=low), Allowed(max=high)):
            yield Guess(cost, {(slot, name): end}, firm=False)


def equalities(evidence: Evidence, casts: Mapping[str, Cast]) -> Iterator[Guess]:
    """Attributes that change from example to example, but together."""
    groups: dict[tuple[Attribute, ...], list[Term]] = {}
    for slot, cast in casts.items():
        for name, seen in labels(evidence, cast).items():
            if len(set(seen)) > 1 and name not in CIRCUMSTANCES:
                groups.setdefault(tuple(seen), []).append((slot, name))
    terms = [term for group in groups.values() for term in group]
    tried = sum(a[0] != b[0] and a[1] == b[1] for a, b in combinations(terms, 2))
    for seen, group in groups.items():
        names = [name for _, name in group]
        equal = dict(sorted(group, key=lambda term: names.count(term[1])))  # the usual name wins
        equal = {slot: equal[slot] for slot in casts if slot in equal}
        if len(equal) < 2:
            continue
        chance = prod(
            _share(evidence, constants(evidence, casts[slot]), name, value)
            for slot, name in list(equal.items())[1:]
            for value in seen
        )
        one_name = len(set(equal.values())) == 1
        sure = chance * tried < 0.1 if one_name else chance < 0.02
        yield Guess(SURE if sure else 1.0 if one_name else 2.0, constraints=(equal,))
