"""Guesses that a number of one slot is a linear function of a number of another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from math import hypot, log, sqrt

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.task import Linear
from tamp_sampler_ros.teaching.alignment import Cast
from tamp_sampler_ros.teaching.body import SIZES
from tamp_sampler_ros.teaching.evidence import Evidence, Guess, Term
from tamp_sampler_ros.teaching.guessing import measures

SIZE_NOISE = (0.0006, 0.002)  # metres: the least assumed, and what is excused if none is measured
DEVIATIONS = 3.5  # the half width of a line's band


@dataclass(frozen=True, eq=False)
class LineGuess(Guess):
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


def significant(value: float, digits: int = 4) -> float:
    return float(f"{value:.{digits}g}")


def lines(evidence: Evidence, casts: Mapping[str, Cast]) -> Iterator[LineGuess]:
    numbers = [(slot, measures(evidence, cast)) for slot, cast in casts.items()]
    for (i, (a, of_a)), (j, (b, of_b)) in combinations(enumerate(numbers), 2):
        for (m, x_name), (n, y_name) in product(enumerate(of_a), enumerate(of_b)):
            order = 0.1 * (j - i) + 0.01 * (m + n)  # only to settle ties
            x, y = (a, x_name), (b, y_name)
            if guess := _fit(evidence, x, y, of_a[x_name], of_b[y_name], order):
                yield guess


def _levels(values: Array, noise: float) -> int:
    """How many different values there are, noise aside."""
    count, last = 0, -np.inf
    for value in np.sort(values):
        if value > last + 2 * noise + 1e-9:
            count, last = count + 1, value
    return count


def _fit(
    evidence: Evidence, x: Term, y: Term, xs: Array, ys: Array, cost: float
) -> LineGuess | None:
    """The simplest line that fits. It takes three different points: two fit any line."""
    x_noise, y_noise = evidence.noise(x[1]), evidence.noise(y[1])
    if min(_levels(xs, x_noise), _levels(ys, y_noise)) < 3:
        return None
    count, spread = len(xs), float(ys.std(ddof=1))
    free = float(np.polyfit(xs, ys, 1)[0])

    def deviation(slope: float, unknowns: int) -> float:
        return float((ys - slope * xs).std() * sqrt(count / (count - unknowns)))

    def noise(slope: float, least: float) -> float:
        x_least, y_least = (least * (term[1] in SIZES) for term in (x, y))
        return hypot(max(y_noise, y_least), slope * max(x_noise, x_least))

    enough = max(1.3 * deviation(free, 2), 1.4 * noise(free, 0.0), 1e-9)
    simple = (1.0, round(free), round(2 * free) / 2, significant(free, 1))
    slope = next((s for s in simple if s and deviation(s, 1) <= enough), significant(free))
    unknowns = 1 if slope == 1 else 2
    scatter = deviation(slope, unknowns)
    if scatter > max(2 * noise(slope, SIZE_NOISE[1]), 0.12 * spread) or scatter > 0.6 * spread:
        return None
    exact = scatter < 0.1 * noise(slope, 0.0) and count - unknowns > 2  # only positions are noisy
    sigma = max(noise(slope, SIZE_NOISE[0]) * (0.7 if exact else 1), 1.3 * scatter, 0.005 * spread)
    offset = float((ys - slope * xs).mean())
    offset = 0.0 if abs(offset) < sigma / sqrt(count) else significant(offset)
    tolerance = significant(DEVIATIONS * sigma * sqrt(1 + unknowns / count), 2)
    tolerance = max(tolerance, significant(1.2 * float(np.abs(ys - slope * xs - offset).max()), 2))
    chance = min(max(scatter, sigma / 2) / spread, 1.0) ** (count - unknowns)
    cost += 2.5 + 1.5 * (x[1] != y[1]) + 1.2 * (slope != 1) + max(0.3 * log(chance), -2.0)
    line = Linear(y=y, x=x, slope=slope, offset=offset, tolerance=tolerance)
    return LineGuess(cost, constraints=(line,), firm=chance < 0.003, chance=chance)
