"""Hypotheses that a number of one slot is a linear function of a number of another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product
from math import comb, exp, hypot, log, log1p, sqrt

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.task import Linear
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.learning.alignment import SlotBinding
from tamp_sampler_ros.teaching.learning.attribute_hypotheses import measures, significant
from tamp_sampler_ros.teaching.learning.evidence import CUE, Evidence, Hypothesis, Term

SIZE_NOISE = (0.0006, 0.002)  # metres: the least assumed, and what is excused if none is measured
CORRELATION = 0.8  # the least of numbers that are on a line
BANDS = ((3.3, 0.0), (2.4, 0.7))  # half widths in deviations, each with its cost
UNKNOWN_BAND = (6.0, -0.05)  # tried first where only these few points tell the noise


@dataclass(frozen=True, eq=False)
class LinearHypothesis(Hypothesis):
    """`chance` is roughly how often unrelated numbers would lie this close to such a line."""

    chance: float = 1.0

    @property
    def line(self) -> Linear:
        assert isinstance(self.constraints[0], Linear)
        return self.constraints[0]

    @property
    def ends(self) -> set[Term]:
        return {self.line.x, self.line.y}

    @property
    def plain(self) -> bool:
        """Whether it only keeps a difference in one attribute."""
        return self.line.x[1] == self.line.y[1] and self.line.slope == 1


def lines(evidence: Evidence, bindings: Mapping[str, SlotBinding]) -> Iterator[LinearHypothesis]:
    """Between any two slots or, if one is situational, between that one and the others."""
    numbers = [(slot, measures(evidence, b)) for slot, b in bindings.items()]
    for (i, (a, of_a)), (j, (b, of_b)) in combinations(enumerate(numbers), 2):
        if CUE in bindings and CUE not in (a, b):
            continue
        for (m, x_name), (n, y_name) in product(enumerate(of_a), enumerate(of_b)):
            order = 0.1 * (j - i) + 0.01 * (m + n)  # only to settle ties
            x, y = (a, x_name), (b, y_name)
            yield from _fit(evidence, x, y, of_a[x_name], of_b[y_name], order)


def _levels(values: Array, noise: float) -> int:
    """How many different values there are, noise aside."""
    count, last = 0, -np.inf
    for value in np.sort(values):
        if value > last + 2 * noise + 1e-9:
            count, last = count + 1, value
    return count


def _fit(
    evidence: Evidence, x: Term, y: Term, xs: Array, ys: Array, order: float
) -> Iterator[LinearHypothesis]:
    """The two most plausible forms of line.

    Two points fit any line, so a slope takes three. Keeping a difference takes two, shown thrice.
    """
    across, along = xs - xs.mean(), ys - ys.mean()
    if (across @ along) ** 2 <= CORRELATION**2 * (across @ across) * (along @ along):
        return
    levels = min(_levels(xs, evidence.noise(x[1])), _levels(ys, evidence.noise(y[1])))
    if len(xs) < 3 or levels < (2 if x[1] == y[1] else 3):
        return
    free = significant(float(across @ along / (across @ across)))
    ratio = significant(float(xs @ ys / (xs @ xs)))
    forms = [  # the slope, whether there is an offset, the number of unknowns, and the cost
        (1.0, True, 1, 0.0),
        (ratio, False, 1, 1.0),
        (float(round(free)) or free, True, 2, 1.6),
        (free, True, 2, 1.8),
    ]
    fitted = []
    for slope, shifted, unknowns, cost in forms if levels > 2 else forms[:1]:
        offset = float((ys - slope * xs).mean()) * shifted
        line = Linear(y=y, x=x, slope=slope, offset=significant(offset), tolerance=0)
        cost += order + 2.5 + 1.5 * (x[1] != y[1])
        fitted.append(list(_banded(evidence, line, ys - slope * xs - offset, ys, unknowns, cost)))
    ranked = sorted(filter(None, fitted), key=lambda hypotheses: hypotheses[0].cost)
    for hypotheses in ranked[:2]:
        if hypotheses[0].cost < ranked[0][0].cost + 1.5:
            yield from (replace(h, cost=log1p(exp(h.cost))) for h in hypotheses)  # above 0


def _banded(
    evidence: Evidence, line: Linear, misses: Array, ys: Array, unknowns: int, cost: float
) -> Iterator[LinearHypothesis]:
    """The line with wider and narrower tolerances, if noise can explain how far it `misses`."""

    def noise(least: float) -> float:
        x, y = (max(evidence.noise(name), least * (name in SIZES)) for _, name in (line.x, line.y))
        return hypot(y, line.slope * x)

    count, spread = len(ys), float(ys.std(ddof=1))
    freedom = count - unknowns
    scatter = sqrt(misses @ misses / freedom)
    if scatter > max(2 * noise(SIZE_NOISE[1]), 0.12 * spread) or scatter > 0.6 * spread:
        return
    exact = scatter < 0.1 * noise(0.0) and freedom > 2  # only the positions are noisy
    known = noise(SIZE_NOISE[0]) * (0.7 if exact else 1)
    sigma = max(known, scatter * (0.9 if scatter < 2 * known else 1.5), 0.007 * spread)
    chance = min(max(scatter, 0.8 * sigma) / spread, 1.0) ** freedom
    excess = min(max((scatter / known) ** 2 - 1.5, 0), 3) if known else 0
    cost += 0.45 * log(chance) + 0.15 * freedom * excess
    offset = 0.0 if abs(line.offset) < sigma / sqrt(count) else line.offset
    worst = float(np.abs(misses + line.offset - offset).max())
    for deviations, more in BANDS if known else (UNKNOWN_BAND, *BANDS):
        band = max(deviations * sigma * sqrt(1 + unknowns / count), 1.2 * worst)
        banded = line.model_copy(update={"offset": offset, "tolerance": significant(band, 2)})
        yield LinearHypothesis(
            cost + more, constraints=(banded,), firm=chance < 0.003, chance=chance
        )


def orders(evidence: Evidence, fitted: Sequence[LinearHypothesis]) -> Iterator[Hypothesis]:
    """A number that is always larger in one slot than in another, by no set amount."""
    steps = [h.ends for h in fitted if h.plain and h.chance < 0.1]
    numbers = [(slot, measures(evidence, b)) for slot, b in evidence.bindings.items()]
    for (i, (a, of_a)), (j, (b, of_b)) in permutations(enumerate(numbers), 2):
        for rank, name in enumerate(name for name in of_a if name in of_b):
            least = float((of_b[name] - of_a[name]).min())
            if (
                len(of_a[name]) > 2
                and {(a, name), (b, name)} not in steps
                and least > 2 * evidence.noise(name) + 1e-6
            ):
                margin = significant(min(least / 2, 2 * evidence.noise(name)) or least / 100, 1)
                line = Linear(y=(b, name), x=(a, name), offset=margin, or_more=True, tolerance=0)
                cost = 1.9 + log(comb(len(numbers), 2)) + 0.1 * abs(i - j) + 0.01 * rank
                yield Hypothesis(cost, constraints=(line,), firm=False)
