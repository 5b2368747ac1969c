"""Stops that keep to a move's path. None is made from a measured position or velocity.

A trajectory controller samples a new trajectory at its clock's time. One that has kept to the clock
is sent the same path with other timing, which continues its set point exactly: `spliced_stop`.
One that has scaled time is somewhere else, and joins a new trajectory smoothly only if the first
point lies in the future: `blended_stop`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyder, polyval
from numpy.typing import NDArray

from tamp_sampler_ros.execution.motion.progress import project
from tamp_sampler_ros.execution.trajectory import Curve
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.limits import Limits

TICK = 0.01  # seconds
LINGER = 0.5  # seconds of rest at the end, since controllers refuse a trajectory that is over
LATENCY = 0.03  # seconds in which a stop reaches the controllers
FIRM = 0.8  # the share of the spare acceleration that brakes; a controller's splines overshoot
GENTLE = 0.4  # the same where a blend needs some too
RESUME = 0.6  # seconds at least in which a move gets back to its speed
BLENDS = (0.06, 0.1, 0.15, 0.2, 0.27, 0.35, 0.45, 0.6, 0.8, 1.1)  # seconds to the first point
CORRIDOR = 0.003  # radians or metres by which a blend may leave the path

# Hermite polynomials for p0, v0 T, p1, v1 T and a1 T². Controllers blend by either kind.
_CUBIC = [[1, 0, -3, 2], [0, 1, -2, 1], [0, 0, 3, -2], [0, 0, -1, 1], [0, 0, 0, 0]]
_QUINTIC = [
    [1, 0, 0, -10, 15, -6],
    [0, 1, 0, -6, 8, -3],
    [0, 0, 0, 10, -15, 6],
    [0, 0, 0, -4, 7, -3],
    [0, 0, 0, 0.5, -1, 0.5],
]
_BASES = np.array(
    [
        np.hstack(
            [polyval(np.linspace(0, 1, 11), polyder(np.array(h).T, n)) for h in (_CUBIC, _QUINTIC)]
        ).T
        for n in range(3)
    ]
)


class Ramp(NamedTuple):
    """Places on a curve, and their rate, at each TICK. Outside, the nearest rate goes on."""

    places: Array
    rates: Array

    @property
    def duration(self) -> float:
        return (len(self.places) - 1) * TICK

    @property
    def ticks(self) -> Array:
        return np.linspace(0.0, self.duration, len(self.places))

    def states(self, curve: Curve, times: Array) -> Array:
        """Positions, velocities and accelerations, (3, times, joints)."""
        ticks, inside = self.ticks, times.clip(0, self.duration)
        rates, rows = np.interp(inside, ticks, self.rates), (inside / TICK + 1e-9).astype(int)
        places = self.places[rows] + (self.rates[rows] + rates) / 2 * (inside - ticks[rows])
        places += rates * (times - inside)
        before, after = (np.interp(times + step, ticks, self.rates) for step in (-TICK, TICK))
        slopes, changes = curve(places, 1), (after - before)[:, None] / (2 * TICK)
        bends = curve(places, 2) * rates[:, None] ** 2
        return np.array([curve(places), slopes * rates[:, None], bends + slopes * changes])


def ramp(curve: Curve, place: float, limit: Array, share: float, goal: float = 0.0) -> Ramp:
    """From `place` on, take the rate r from 1 to a `goal` of 0, or from 0 to 1.

    The acceleration is q'' r² + q' dr/dt, so each joint bounds how fast r may change.
    """
    places, rates, sign = [max(place, 0.0)], [1.0 - goal], 2 * goal - 1
    while rates[-1] != goal:
        place, rate = places[-1], rates[-1]
        tick = np.array([place, place + max(rate, 0.1) * TICK])
        slopes, bends = curve(tick, 1), curve(tick, 2) * rate**2
        room = (limit - sign * np.sign(slopes) * bends) / np.maximum(abs(slopes), 1e-9)
        change = min(max(share * float(room.min()), 0.0), 1 / RESUME if goal else np.inf) * TICK
        rates.append(min(max(rate + sign * change, 0.0), 1.0))
        places.append(place + (rate + rates[-1]) / 2 * TICK)
    return Ramp(np.array(places), np.array(rates))


def _ticks(seconds: float) -> Array:
    return np.arange(np.ceil(seconds / TICK - 1e-9) + 3, dtype=np.float64) * np.float64(TICK)


def _stop(curve: Curve, times: Array, states: Array) -> Move:
    positions, velocities, accelerations = states
    return Move(
        joints=curve.move.joints,
        times=times + LINGER * (times == times[-1]),
        positions=positions,
        velocities=velocities,
        accelerations=accelerations,
    )


def spliced_stop(curve: Curve, elapsed: float, lead: float, limit: Array) -> tuple[Move, float]:
    """A stop that starts `elapsed` seconds into a curve, and the place at which it ends.

    It brakes only once it has reached a controller whose clock is `lead` seconds ahead.
    """
    grace = TICK * np.ceil((LATENCY + lead) / TICK)
    if elapsed + grace <= 0:
        times = _ticks(0.0)
        return _stop(curve, times, Ramp(np.zeros(1), np.zeros(1)).states(curve, times)), 0.0
    braking = ramp(curve, elapsed + grace, limit, FIRM)
    times = _ticks(grace + braking.duration)
    return _stop(curve, times, braking.states(curve, times - grace)), float(braking.places[-1])


class Approach(NamedTuple):
    """How some joints are to join `braking`, which they go through at `pace` of its speed.

    Each row of `guesses` is a state that their controller may blend from: a place, its rate, and
    the speed scaling. They are seen `offset` away from the path.
    """

    joints: NDArray[np.int64]
    braking: Ramp
    pace: float
    guesses: Array
    offset: Array

    def states(self, curve: Curve, times: Array) -> Array:
        paces = self.pace ** np.arange(3)[:, None, None]
        return self.braking.states(curve, times)[:, :, self.joints] * paces

    def entry(self, curve: Curve, limits: Limits, seconds: float) -> tuple[float, float]:
        """The best time of `braking` to join after `seconds`, and that blend's worst share of a
        joint's limits or of CORRIDOR."""
        joints, (places, rates, scales) = self.joints, self.guesses.T
        ahead = (places - self.braking.places[0]).clip(max=0)
        entries = np.linspace(ahead.min(), ahead.max(), 7)
        entries += np.linspace(0.3, 1, 7) * self.pace * seconds
        powers = seconds ** np.arange(3.0)
        here = curve(places)[:, joints], curve(places, 1)[:, joints] * rates[:, None] * seconds
        there = self.states(curve, entries) * powers[:, None, None]
        ends = np.stack(np.broadcast_arrays(*here, *there[:, :, None]), axis=2)
        way = np.linspace(places.min(), max(places.max() + seconds, self.braking.places[-1]), 60)
        points = (_BASES[0] @ ends).reshape(-1, len(joints))
        squares = project(points, curve(way)[:, joints])[0].min(axis=1)
        shares = np.sqrt(squares.reshape(len(entries), -1).max(axis=1)) / CORRIDOR
        ends[:, :, 0] += self.offset
        for order, limit in ((1, limits.velocity), (2, limits.acceleration)):
            values = abs(_BASES[order] @ ends) * (scales[:, None, None] / seconds) ** order
            shares = np.maximum(shares, (values / limit[joints]).max(axis=(1, 2, 3)))
        return float(entries[shares.argmin()]), float(shares.min())


def blended_stop(curve: Curve, arms: Sequence[Approach], limits: Limits) -> Move:
    """The soonest stop that all guesses can join within the limits, or else the nearest to that."""
    tried = []
    for seconds in BLENDS:
        entries, shares = zip(*(arm.entry(curve, limits, seconds) for arm in arms), strict=True)
        tried.append((max(shares), seconds, entries))
        if max(shares) <= FIRM or max(shares) > 2 * min(tried)[0]:
            break
    _, seconds, entries = min(tried)
    pairs = list(zip(arms, entries, strict=True))
    times = _ticks(max(max(arm.braking.duration - entry, 0) / arm.pace for arm, entry in pairs))
    states = np.zeros((3, len(times), len(curve.move.joints)))
    for arm, entry in pairs:
        states[:, :, arm.joints] = arm.states(curve, entry + arm.pace * times)
    return _stop(curve, times + seconds, states)
