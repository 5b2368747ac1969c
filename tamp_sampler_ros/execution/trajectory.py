"""What is done to a move on its way to a controller: slowing, splitting, shifting, sampling."""

from collections.abc import Collection

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array


class Curve:
    """A move as a function of the time since its start. Outside the move it stands still."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.duration = float(move.times[-1])
        self._spline = CubicHermiteSpline(move.times, move.positions, move.velocities)

    def __call__(self, times: float | Array, order: int = 0) -> Array:
        """Positions, or their derivative of that order, with the joints along the last axis."""
        inside = np.minimum(np.maximum(times, self.move.times[0]), self.duration)
        values = self._spline(inside, order)
        return values * np.asarray(inside == times)[..., None] if order else values


def slowed(move: Move, speed: float) -> Move:
    """The same path at a fraction of the speed."""
    return move.model_copy(
        update={
            "times": move.times / speed,
            "velocities": move.velocities * speed,
            "accelerations": move.accelerations * speed**2,
        }
    )


def part(move: Move, joints: Collection[str]) -> Move:
    """The columns of those of `joints` that the move names, such as one controller's."""
    names = tuple(name for name in move.joints if name in joints)
    return widened(move, names, np.zeros(len(names)))


def widened(move: Move, joints: tuple[str, ...], rest: Array) -> Move:
    """The move for exactly `joints`. Those that it does not name stay at their value in `rest`."""
    states = np.zeros((3, len(move.times), len(joints)))
    states[0] = rest
    for column, name in enumerate(joints):
        if name in move.joints:
            source = move.joints.index(name)
            for order, values in enumerate((move.positions, move.velocities, move.accelerations)):
                states[order, :, column] = values[:, source]
    positions, velocities, accelerations = states
    return Move(
        joints=joints,
        times=move.times,
        positions=positions,
        velocities=velocities,
        accelerations=accelerations,
    )


def shifted(move: Move, at_start: Array, at_end: Array, within: float = 0.5) -> Move:
    """The move plus an offset that goes smoothly from `at_start` to `at_end` in its first seconds.

    The blend is 10s³ - 15s⁴ + 6s⁵, which has neither speed nor acceleration at its ends.
    """
    span = min(max(within, move.times[1]), move.times[-1])
    s = np.minimum(move.times / span, 1.0)[:, None]
    change = at_end - at_start
    return move.model_copy(
        update={
            "positions": move.positions + at_start + change * s**3 * (10 - 15 * s + 6 * s**2),
            "velocities": move.velocities + change * 30 * (s * (1 - s)) ** 2 / span,
            "accelerations": move.accelerations + change * 60 * s * (1 - s) * (1 - 2 * s) / span**2,
        }
    )


def straight(joints: tuple[str, ...], start: Array, end: Array, seconds: float) -> Move:
    """A straight line in joint space, from rest to rest."""
    times = np.linspace(0, seconds, int(seconds / 0.02) + 3)
    still = np.zeros((len(times), len(joints)))
    rest = Move(joints=joints, times=times, positions=still, velocities=still, accelerations=still)
    return shifted(rest, start, end, seconds)
