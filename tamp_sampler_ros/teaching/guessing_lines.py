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
from tamp_sampler_ros.teaching.guessing import measures, significant

SIZE_NOISE = (0.0006, 0.002)  # metres: the least assumed, and what is excused if none is measured
BANDS = ((3.3, 0.0), (2.4, 0.7))  # half widths in deviations, each with its cost
UNKNOWN_BAND = (6.0, -0.05)  # tried first where only these few points tell the noise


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


def lines(evidence: Evidence, casts: Mapping[str, Cast]) -> Iterator[LineGuess]:
    numbers = [(slot, measures(evidence, cast)) for slot, cast in casts.items()]
    for (i, (a, of_a)), (j, (b, of_b)) in combinations(enumerate(numbers), 2):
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
    evidence: Evidence, x: Term, y: Term, xs: Array, ys: Array, cost: float
) -> Iterator[LineGuess]:
    """The simplest line that fits. It takes three different points: two fit any line."""
    x_noise, y_noise = evidence.noise(x[1]), evidence.noise(y[1])
    if min(_levels(xs, x_noise), _levels(ys, y_noise)) < 3:
        return
    count, spread = len(xs), float(ys.std(ddof=1))
    free = float(np.polyfit(xs, ys, 1)[0])

    def deviation(slope: float, unknowns: int) -> float:
        return float((ys - slope * xs).std() * sqrt(count / (count - unknowns)))

    def noise(slope: float, least: float) -> float:
        x_least, y_least = (least * (term[1] in SIZES) for term in (x, y))
        return hypot(max(y_noise, y_least), slope * max(x_noise, x_least))

    def fits(slope: float) -> bool:
        lenient = 1.9 if slope == 1 and x[1] == y[1] else 1.4
        return deviation(slope, 1) <= max(1.3 * deviation(free, 2), lenient * noise(slope, 0), 1e-9)

    simple = (1.0, round(free), round(2 * free) / 2, significant(free, 1))
    slope = next((each for each in simple if each and fits(each)), significant(free))
    unknowns = 1 if slope == 1 else 2
    scatter = deviation(slope, unknowns)
    if scatter > max(2 * noise(slope, SIZE_NOISE[1]), 0.12 * spread) or scatter > 0.6 * spread:
        return
    exact = scatter < 0.1 * noise(slope, 0.0) and count - unknowns > 2  # only positions are noisy
    known = noise(slope, SIZE_NOISE[0]) * (0.7 if exact else 1)
    sigma = max(known, scatter * (0.9 if scatter < 2 * known else 1.5), 0.005 * spread)
    offset = float((ys - slope * xs).mean())
    offset = 0.0 if abs(offset) < sigma / sqrt(count) else significant(offset)
    worst = float(np.abs(ys - slope * xs - offset).max())
    chance = min(max(scatter, 0.8 * sigma) / spread, 1.0) ** (count - unknowns)
    if slope != 1 and 2 * sigma > spread:
        return  # its band is as wide as the numbers themselves
    cost += 2.5 + 1.5 * (x[1] != y[1]) + 1.8 * (slope != 1)
    cost = max(cost + max(0.45 * log(chance), -3.0), 0.1 * cost)
    for deviations, more in BANDS if known else (UNKNOWN_BAND, *BANDS):
        band = max(deviations * sigma * sqrt(1 + unknowns / count), 1.2 * worst)
        line = Linear(y=y, x=x, slope=slope, offset=offset, tolerance=significant(band, 2))
        yield LineGuess(cost + more, constraints=(line,), firm=chance < 0.003, chance=chance)
