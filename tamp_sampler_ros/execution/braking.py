"""Trajectories that bring moving joints to rest as fast as their acceleration limits allow."""

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.trajectory import Curve
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell

TICK = 0.01  # seconds
LINGER = 0.5  # seconds of rest at the end, since controllers refuse a trajectory that is over


def _along_path(curve: Curve, s: float, limit: Array) -> Array:
    """States (ticks, 3, joints) of q(s) while the rate r = ds/dt falls from 1 to 0.

    The acceleration is q'' r² + q' dr/dt, so each joint bounds how fast r may fall.
    """
    rate, states = 1.0, []
    while rate > 0 and 0 < s < curve.duration:
        tick = np.array([s, s + rate * TICK])
        slopes, bends = curve(tick, 1), curve(tick, 2) * rate**2
        slope, bend = slopes[0], bends[0]
        room = (limit + np.sign(slopes) * bends) / np.maximum(abs(slopes), 1e-9)
        fall = float(np.clip(room.min(), 0, rate / TICK))
        states.append((curve(s), slope * rate, bend - slope * fall))
        s += (rate - fall * TICK / 2) * TICK
        rate = round(rate - fall * TICK, 12)
    return np.array([*states, (curve(s), 0 * limit, 0 * limit)])


def _straight_on(q: Array, velocity: Array, limit: Array) -> Array:
    ticks = max(1, int(np.ceil((abs(velocity) / limit).max() / TICK)))
    left, seconds = np.linspace(1, 0, ticks + 1)[:, None], ticks * TICK
    positions = q + velocity * seconds * (1 - left**2) / 2
    return np.stack((positions, velocity * left, -velocity / seconds * (left > 0)), axis=1)


def brake(
    cell: Cell, curve: Curve, elapsed: float, off_path: NDArray[np.bool_], q: Array, velocity: Array
) -> Move:
    """Stop a move that has run for `elapsed` seconds.

    Joints stay on its path, which is known to be free. Those that are `off_path` slow down in a
    straight line from their measured `q` and `velocity`. These three are for all `cell.joints`.
    """
    joints = [cell.index[name] for name in curve.move.joints]
    limit, off = cell.limits.acceleration[joints], off_path[joints]
    ways = (
        _along_path(curve, elapsed, limit),
        _straight_on(q[joints], velocity[joints] * off, limit),
    )
    ticks = np.arange(max(map(len, ways)) + 1)
    on_path, straight = (way[np.minimum(ticks, len(way) - 1)] for way in ways)
    positions, velocities, accelerations = np.where(off, straight, on_path).transpose(1, 0, 2)
    allowed = np.clip(positions, cell.limits.lower[joints], cell.limits.upper[joints])
    return Move(
        joints=curve.move.joints,
        times=ticks * TICK + LINGER * (ticks == ticks[-1]),
        positions=allowed,
        velocities=velocities * (allowed == positions),
        accelerations=accelerations * (allowed == positions),
    )
