"""Where on a move's path an arm is, found by projecting its joint states onto that path.

A controller may scale time or pause, so the clock only says where to look. A *place* is a time of
the move as it was planned, and a *rate* the seconds of it that pass in one second.
"""

from collections import deque
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.trajectory import Curve
from tamp_sampler_ros.model.pose import Array

SPACING = 0.01  # seconds of a move between the points that stand for its path
NOISE = 0.0005  # radians or metres along the path that count as no progress
RESOLUTION = 0.002  # the same, within which two places fit a reading equally well
SHARP = 0.1  # seconds; a reading that fits no longer a stretch than this tells the time
JITTER = 0.01  # seconds by which a stamp may be off
LEAP = 0.05  # seconds by which an arm may seem to outrun the clock from one reading to the next
RECENT = 0.2  # seconds over which the present rate is measured
SLOWEST = 0.02  # the lowest rate that is told from standing still
SAME_RATE = 0.03  # rates that differ by less are taken for the same


def project(points: Array, line: Array) -> tuple[Array, Array]:
    """For each point and each segment of a polyline, the squared distance and the nearest share."""
    points, corners, edges = points - line[0], line[:-1] - line[0], np.diff(line, axis=0)
    along = points @ edges.T - (corners * edges).sum(axis=1)
    squares = (edges * edges).sum(axis=1)
    shares = (along / np.maximum(squares, 1e-18)).clip(0, 1)
    to_corners = (points * points).sum(axis=1)[:, None] - 2 * points @ corners.T
    to_corners += (corners * corners).sum(axis=1)
    return (to_corners - shares * (2 * along - shares * squares)).clip(0), shares


@dataclass
class Habits:
    """What an arm has shown of its driver, and is expected to show in its next move."""

    scale: float = 1.0
    """The controller's speed scaling."""
    gaps: deque[float] = field(default_factory=lambda: deque(maxlen=5))
    """Seconds between the last readings that differed, since some drivers repeat old ones."""


class Fix(NamedTuple):
    """One reading on the path. `length` is the way along it so far, in joint space."""

    stamp: float
    place: float
    length: float
    sharp: bool = False


class ArmProgress:
    """Follows the `joints` of one arm along `curve`, whose columns are the cell's joints.

    The arm was sent the curve at `pace` of its speed, to begin at `start` unless its controller
    scales time. `last` is the last reading that showed progress, and `latest` the last of all.
    `head_start` is the seconds by which its controller's clock is ahead of its stamps.
    """

    def __init__(
        self,
        curve: Curve,
        joints: NDArray[np.int64],
        habits: Habits,
        settings: ExecutionSettings,
    ) -> None:
        self.curve, self.joints, self.habits, self._settings = curve, joints, habits, settings
        self._places = np.linspace(0, curve.duration, int(curve.duration / SPACING) + 2)
        self._points = curve(self._places)[:, joints]
        steps = np.linalg.norm(np.diff(self._points, axis=0), axis=1)
        self._lengths = np.r_[0.0, steps.cumsum()]
        self.moves = bool(self._lengths[-1] > NOISE)
        self.end = self.earliest(curve.duration)
        self.trail: list[Fix] = []
        self.destination = curve.duration  # it may pass that of a stop, and come back
        self._sharp: deque[Fix] = deque(maxlen=25)
        self._sums, self.head_start = np.zeros(5), 0.0
        self.begin(0.0, 1.0)

    def begin(self, start: float, pace: float) -> None:
        self.start, self.pace, self.rate = start, pace, self.habits.scale * pace
        wait = self._settings.start_delay * (1 / self.rate - 1)
        self.before = self.last = Fix(start + wait, 0.0, 0.0)
        self.latest = Fix(-np.inf, 0.0, 0.0)

    def length(self, place: float) -> float:
        return float(np.interp(place, self._places, self._lengths))

    def earliest(self, place: float) -> float:
        """The first place at which the arm is already where it is at `place`."""
        if self.length(place) - self.length(place - SPACING) > NOISE / 10:
            return place
        first = self._lengths.searchsorted(self.length(place) - NOISE / 10)
        return min(float(self._places[first]), place)

    @property
    def shown(self) -> float:
        """The place that the readings alone show, which is the earliest that fits them."""
        row = max(int(self._lengths.searchsorted(self.latest.length)), 1)
        rows = slice(row - 1, row + 1)
        return float(np.interp(self.latest.length, self._lengths[rows], self._places[rows]))

    def left(self, place: float = np.inf) -> float:
        """The length from the latest reading to `place`, by default to the end."""
        return self.length(place) - self.latest.length

    def expected(self, stamp: float) -> float:
        """Its place by then, if it has gone on as it did."""
        return self.last.place + self.rate * (stamp - self.last.stamp)

    @property
    def interval(self) -> float:
        """Seconds for which a moving arm's readings may stay the same."""
        gaps, longest = self.habits.gaps, self._settings.stale_after
        return min(max(median(gaps), PERIOD), longest) if len(gaps) > 2 else longest

    def _rows(self, first: float, last: float) -> slice:
        """The points from one place to another; at least two."""
        begin, end = self._places.searchsorted((first, last)).tolist()
        begin = min(max(begin - 1, 0), len(self._places) - 2)
        return slice(begin, max(end + 1, begin + 2))

    def locate(self, q: Array, stamps: Array) -> tuple[Fix, Array, Array]:
        """A reading's fix, the way to it from the path, and each joint's error.

        Only places that the arm can have reached are tried. A joint that is a little ahead of the
        others or behind them has no error.
        """
        stamp, lag = float(stamps.max()), self._settings.tracking_lag
        expected = self.expected(stamp)
        if stamps.min() < stamp:
            then = self.curve(np.r_[expected, expected - self.rate * (stamp - stamps)])
            q = q + then[0, self.joints] - np.diagonal(then[1:, self.joints])
        unseen = self._settings.stale_after - self.start  # the controller's clock may be ahead
        lead = max((fix.place - fix.stamp for fix in self._sharp), default=unseen)
        rows = self._rows(
            min(self.last.place, self.destination) - lag, stamp + lead + LEAP + self.interval
        )
        line, spacing = self._points[rows], self._places[1]
        squares, shares = (values[0] for values in project(q[None], line))
        places, best = self._places[rows][:-1] + shares * spacing, int(squares.argmin())
        fitting = places[squares <= squares[best] + RESOLUTION**2]
        place = nearest = float(places[best])
        sharp = fitting[-1] - fitting[0] <= SHARP
        if not sharp:
            place = float(fitting[abs(fitting - expected).argmin()])
            place = expected if abs(place - expected) <= spacing else place
            close = np.flatnonzero(abs(self._lengths[rows][:-1] - self.length(place)) <= 0.05)
            best = int(close[squares[close].argmin()]) if len(close) else best
            nearest = float(places[best])
        offset = q - line[best] - shares[best] * (line[best + 1] - line[best])
        around = q - self._points[self._rows(nearest - lag / 2, nearest + lag / 2)]
        errors = np.maximum(around.min(axis=0), -around.max(axis=0)).clip(0)
        return Fix(stamp, place, self.length(nearest), sharp), offset, errors

    def accept(self, fix: Fix) -> None:
        """Take in a reading that is on the path. Progress never falls."""
        if fix.stamp <= self.latest.stamp:
            return
        fix = fix._replace(place=max(fix.place, self.last.place))
        early = fix.stamp < self.last.stamp  # before its start, an arm may still be settling
        if fix.length > self.last.length + (2 * RESOLUTION if early else NOISE):
            if fix.sharp:
                self._time(fix)
            if self.latest.stamp > self.last.stamp:
                self.trail.append(self.last._replace(stamp=self.latest.stamp))
            self.trail.append(fix)
            self.before, self.last = self.last, fix
        self.latest = fix._replace(length=max(fix.length, self.last.length))

    def _speed(self, place: float) -> float:
        return (self.length(place + SPACING) - self.length(place - SPACING)) / (2 * SPACING)

    def _steady_rate(self) -> float | None:
        """The slope of place over time for the whole move, by weighted least squares."""
        weight, x, y, xx, xy = self._sums.tolist()
        spread = weight * xx - x * x
        return (weight * xy - x * y) / spread if spread > (weight * RECENT / 6) ** 2 else None

    def _time(self, fix: Fix) -> None:
        """Measure the rate: the steady one, unless the last readings clearly differ from it."""
        if self.last.sharp:
            self.habits.gaps.append(fix.stamp - self.last.stamp)
        speed, x, y = self._speed(fix.place), fix.stamp - self.start, fix.place
        self._sums = self._sums + speed**2 * np.array([1.0, x, y, x * x, x * y])
        older = (past for past in reversed(self._sharp) if fix.stamp - past.stamp >= RECENT)
        past = next(older, self._sharp[0] if self._sharp else fix)
        self._sharp.append(fix)
        if (steady := self._steady_rate()) is None or (span := fix.stamp - past.stamp) <= 0:
            return
        if fix.place < 4 * RECENT:  # early on, before anyone has touched a slider
            weight, x, y = self._sums[:3].tolist()
            delay = self._settings.start_delay
            lead = (y - steady * x) / weight + (1 - steady) * delay
            self.head_start = min(lead, self._settings.stale_after) if lead > LEAP else 0.0
        recent = (fix.place - past.place) / span
        doubt = (2 * JITTER + RESOLUTION / max(speed, 1e-9)) / span
        rate = steady if abs(recent - steady) <= doubt else recent
        self.rate = self.pace if rate > (1 - SAME_RATE) * self.pace else max(rate, SLOWEST)

    @property
    def timed(self) -> bool:
        """Whether `rate` has been measured in this move, and is no longer only presumed."""
        return self._steady_rate() is not None

    def note_scale(self) -> None:
        """Keep the controller's speed scaling for the next move, as far as it has shown."""
        scale = self.rate / self.pace
        if not self.timed and self.last.length:  # the start delay is scaled too
            delay = self._settings.start_delay
            scale = (self.shown + delay) / self.pace / (self.last.stamp - self.start + delay)
        self.habits.scale = 1.0 if not 0 < scale < 1 - SAME_RATE else max(scale, SLOWEST)

    def overdue(self, patience: float, least: float = 2 * NOISE) -> bool:
        """Whether it should have shown progress `patience` seconds ago, and by now of `least`."""
        rate, still = max(self.rate, 5 * SLOWEST), self.latest.stamp - self.last.stamp
        then, now = (self.length(self.last.place + rate * t) for t in (still - patience, still))
        here = self.length(self.last.place)
        return then - here > 2 * NOISE and now - here > least

    @property
    def standing(self) -> bool:
        """It has paused, or its driver repeats old positions. The readings cannot tell which."""
        return self.overdue(self.interval + JITTER)

    @property
    def delay(self) -> float:
        """The mean seconds by which it has been seen behind the clock."""
        weight, x, y = self._sums[:3].tolist()
        return (x - y) / weight if self.timed else 0.0

    @property
    def on_clock(self) -> bool:
        """Whether its set point is where the clock says: its delay is small, and has not grown."""
        seen = self.latest
        if self.last.sharp and seen.stamp - self.last.stamp <= self.interval + JITTER / 2:
            seen = self.last
        elapsed = seen.stamp - self.start
        place = elapsed - min(self.delay, self._settings.tracking_lag)
        speed, steady = self._speed(place), self._steady_rate()
        drift = 0.0 if steady is None else abs(1 - steady) * elapsed * speed
        allowed = RESOLUTION + speed * JITTER / 2
        step = abs(self.length(place) - seen.length)
        return self.rate == 1 and drift <= allowed and step <= 2 * allowed
