"""Hypotheses about attributes: values, ranges, and equal values in different slots."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import log, prod

import numpy as np

from tamp_sampler_ros.model.scene import Attribute
from tamp_sampler_ros.model.task import Allowed
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.constraints import satisfying
from tamp_sampler_ros.teaching.learning.alignment import SlotBinding
from tamp_sampler_ros.teaching.learning.evidence import Evidence, Hypothesis, Term

SURE = 0.0  # the cost of a hypothesis that is kept even if the demonstrations do not need it
CIRCUMSTANCES = ("fixed", "clear")  # true of most objects, so kept only where they decide
LOOKS = {"shape", "color", "colour"}  # these do not say what kind of thing an object is
CLASS_GAP = 1.4  # sizes with no such ratio between neighbours are of one class


def significant(value: float, digits: int = 4) -> float:
    return float(f"{value:.{digits}g}")


def labels(evidence: Evidence, binding: SlotBinding) -> dict[str, list[Attribute]]:
    """The attributes that every object of a binding has, and that are not measurements."""
    found = {}
    for attribute in evidence.attributes:
        values: list[Attribute] = [
            v for v in evidence.values(binding, attribute) if isinstance(v, str | int)
        ]
        if len(values) == len(binding):
            found[attribute] = values
    return found


def measures(evidence: Evidence, binding: SlotBinding) -> dict[str, np.ndarray]:
    """The numbers that every object of a binding has: the user's first, and no size twice."""
    names = sorted(evidence.attributes, key=lambda n: SIZES.index(n) + 1 if n in SIZES else 0)
    found = {name: evidence.numbers(binding, name) for name in names}
    found = {name: values for name, values in found.items() if np.isfinite(values).all()}
    if "radius" in found:
        found = {n: values for n, values in found.items() if n not in ("length", "width")}
    return found


def _share(
    evidence: Evidence, among: Mapping[str, Attribute], name: str, value: Attribute
) -> float:
    """Of all the objects that have the values `among`, the part that has this one too."""
    peers = evidence.having(name, None)
    for attribute, wanted in among.items():
        peers = peers & evidence.having(attribute, wanted)
    return float((peers & evidence.having(name, value)).sum() / max(int(peers.sum()), 1))


def constants(evidence: Evidence, binding: SlotBinding) -> dict[str, Attribute]:
    """The values that a binding shares. The first is its kind: the one that most others lack."""
    shared = {
        name: values[0]
        for name, values in labels(evidence, binding).items()
        if len(set(values)) == 1 and name not in CIRCUMSTANCES
    }

    def rarity(name: str) -> tuple[float, bool]:
        return _share(evidence, {}, name, shared[name]), name == "shape"

    return {name: shared[name] for name in sorted(shared, key=rarity)}


def values(evidence: Evidence, slot: str, binding: SlotBinding) -> Iterator[Hypothesis]:
    """A shared value is sure, unless others of the same kind lack it and luck explains it."""
    shared, count = constants(evidence, binding), len(binding)
    kind = dict(list(shared.items())[:1])
    for name, value in shared.items():
        share = _share(evidence, kind, name, value)
        lucky = share < 1 and count > 1 and share ** (count - 1) > 0.05
        yield Hypothesis(0.7 if lucky else SURE, {(slot, name): value})
    for name, seen in labels(evidence, binding).items():
        distinct = tuple(dict.fromkeys(seen))
        if name in CIRCUMSTANCES and len(distinct) == 1:
            yield Hypothesis(0.2 if name == "fixed" else 2.0, {(slot, name): seen[0]}, firm=False)
        elif 1 < len(distinct) <= count - 2 and not isinstance(seen[0], bool):
            cost = 1.5 + 2.0 * (len(distinct) - 1)
            yield Hypothesis(cost, {(slot, name): Allowed(one_of=distinct)}, firm=False)


def _peers(evidence: Evidence, binding: SlotBinding, name: str) -> np.ndarray:
    """A number of all objects that are of the same kind as a binding."""
    kind = list(constants(evidence, binding).items())[:1]
    found = []
    for example, member in zip(evidence.examples, binding, strict=True):
        layout = example.layout
        alike = satisfying(layout, *kind[0]) if kind else np.ones(len(layout), dtype=bool)
        alike[[each for each in example.episode.ground if each != member]] = False
        found.append(layout.numbers(name)[alike])
    numbers = np.concatenate(found)
    return numbers[np.isfinite(numbers)]


def size_class(
    evidence: Evidence, slot: str, binding: SlotBinding
) -> dict[Term, Allowed | Attribute]:
    """A range, if the objects of a shape fall into classes by size and the binding keeps to one."""
    best: tuple[float, dict[Term, Allowed | Attribute]] = 0.02, {}
    kindless = constants(evidence, binding).keys() <= LOOKS
    for name, seen in measures(evidence, binding).items() if kindless else ():
        peers = np.sort(_peers(evidence, binding, name))
        if name not in SIZES or peers[0] <= 0:
            continue
        borders = np.sqrt(peers[1:] * peers[:-1])[peers[1:] > CLASS_GAP * peers[:-1]]
        classes = np.searchsorted(borders, seen)
        chance = np.mean(np.searchsorted(borders, peers) == classes[0]) ** len(binding)
        if np.ptp(classes) == 0 and chance < best[0]:
            low, high = [None, *(significant(b, 2) for b in borders), None][classes[0] :][:2]
            best = chance, {(slot, name): Allowed(min=low, max=high)}
    return best[1]


def ranges(evidence: Evidence, slot: str, binding: SlotBinding) -> Iterator[Hypothesis]:
    """Each number's range, and each end of it alone, just wide enough for the sensor's noise.

    An end costs less if a wide gap parts it from the other objects of the same kind.
    """
    for rank, (name, seen) in enumerate(measures(evidence, binding).items()):
        peers = _peers(evidence, binding, name)
        margin = 2 * evidence.noise(name) + 1e-6
        low, high = float(seen.min() - margin), float(seen.max() + margin)
        span = np.ptp(peers) + margin
        gaps = (low - peers[peers < low], peers[peers > high] - high)
        ends = [
            1.3 - 0.65 * log(max((gap + margin).min(initial=span) / span, 0.04)) for gap in gaps
        ]
        steady = len(seen) > 2 and np.ptp(seen) <= 2 * margin
        options = [(Allowed(min=low, max=high), sum(ends) - (2.0 if steady else 0.8))]
        options += [] if steady else [(Allowed(min=low), ends[0]), (Allowed(max=high), ends[1])]
        for allowed, cost in options:
            yield Hypothesis(cost + 0.02 * rank, {(slot, name): allowed}, firm=False)


def equalities(evidence: Evidence, bindings: Mapping[str, SlotBinding]) -> Iterator[Hypothesis]:
    """Attributes that change from example to example, but together."""
    groups: dict[tuple[Attribute, ...], list[Term]] = {}
    for slot, binding in bindings.items():
        for name, seen in labels(evidence, binding).items():
            if len(set(seen)) > 1 and name not in CIRCUMSTANCES:
                groups.setdefault(tuple(seen), []).append((slot, name))
    terms = [term for group in groups.values() for term in group]
    tried = sum(a[0] != b[0] and a[1] == b[1] for a, b in combinations(terms, 2))
    for shared, group in groups.items():
        names = [name for _, name in group]
        equal = dict(sorted(group, key=lambda term: names.count(term[1])))  # the usual name wins
        equal = {slot: equal[slot] for slot in bindings if slot in equal}
        if len(equal) < 2:
            continue
        chance = prod(
            _share(evidence, constants(evidence, bindings[slot]), name, value)
            for slot, name in list(equal.items())[1:]
            for value in shared
        )
        one_name = len(set(equal.values())) == 1
        sure = chance * tried < 0.1 if one_name else chance < 0.02
        yield Hypothesis(SURE if sure else 1.0 if one_name else 2.0, constraints=(equal,))
