"""Measured joint states over time: whether they are fresh, and how fast the joints move."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.monitors.fault import Fault
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import OVERSHOOT, Cell
from tamp_sampler_ros.robot.description import ENDLESS

PERIOD = 0.02  # seconds between two looks at the joints
ABSURD = 1e6  # radians or metres; no reading, like NaN
RESTING = 0.01  # radians or metres a second, up to which a joint is at rest
Until = Callable[[Callable[[], bool], float], bool]
"""Supervises the robot until the condition holds. False if that many seconds pass first."""


@dataclass(frozen=True)
class Measurement:
    """The newest position of each of `Cell.joints`, and the time at which it was measured.

    A joint that was never heard of has its home value and the stamp -inf. Velocities are not
    asked for, since drivers often get them wrong.
    """

    q: Array
    stamps: Array


class JointStateSource(Protocol):
    def now(self) -> float:
        """The robot's clock, in seconds. Stamps and start times are on it."""

    def wait(self, seconds: float) -> None:
        """Let about that much time pass. It must return even if the robot's clock stands still."""

    def measure(self) -> Measurement: ...


class JointStateMonitor:
    """`q`, `stamps` and `now` are those of the last `read`. `latest` is `now` before any jump.

    `watched` marks the arms' joints, and `needed` those and the grippers'.
    A clock that has not moved in `patience` seconds of waiting is taken for dead.
    """

    def __init__(
        self, cell: Cell, transport: JointStateSource, stale_after: float, patience: float = np.inf
    ) -> None:
        self.cell, self.transport = cell, transport
        self.stale_after, self._patience = stale_after, patience
        self.needed = np.zeros(len(cell.joints), dtype=bool)
        for arm in cell.arms.values():
            self.needed[[*arm.joints, arm.finger]] = True
        self.watched = self.needed.copy()
        self.watched[[arm.finger for arm in cell.arms.values()]] = False
        self.q, self.stamps = cell.home.copy(), np.full(len(cell.joints), -np.inf)
        self.now = self.latest = -np.inf
        self._history: deque[Measurement] = deque(maxlen=100)
        self._leads: deque[Array] = deque(maxlen=10)
        self._frozen = 0.0

    def restart(self) -> None:
        """Forget the past, which says nothing after a pause or a jump of the clock."""
        self._history.clear()
        self._leads.clear()
        self.now, self.latest, self._frozen = -np.inf, -np.inf, 0.0

    def read(self) -> None:
        """Measure. Raises Fault if the clock misbehaves."""
        measured, before = self.transport.measure(), self.now
        self.now = self.transport.now()
        self.latest = max(self.latest, self.now)
        if self.now < before:
            self._history.clear()
            raise Fault("clock", f"the clock jumped back by {before - self.now:.3g} s")
        valid = (abs(measured.q) < ABSURD) & ~np.isnan(measured.stamps)
        self.q = np.where(valid, measured.q, self.q)
        self.stamps = np.where(valid, measured.stamps, self.stamps)
        self._history.append(Measurement(self.q, self.stamps))
        self._leads.append(np.where(self.fresh, self.stamps - self.now, -np.inf))
        self._frozen = self._frozen + PERIOD if self.now == before else 0.0
        if self._frozen > self._patience:
            raise Fault("clock", f"the clock has stood still for {self._patience:g} s")

    def clock(self) -> float:
        """The time now, as it would be had the clock not jumped back."""
        return max(self.transport.now(), self.latest)

    def lead(self, joints: NDArray[np.int64] | NDArray[np.bool_]) -> float:
        """The seconds by which these joints' stamps are ahead of the clock; negative if behind.

        It is the second largest of the last few, so that one odd stamp does not count.
        """
        leads = np.sort(np.array(self._leads)[:, joints].max(axis=1)) if self._leads else [0.0]
        lead = float(leads[-min(2, len(leads))])
        return lead if np.isfinite(lead) else 0.0

    @property
    def fresh(self) -> NDArray[np.bool_]:
        return abs(self.now - self.stamps) <= self.stale_after

    def require_fresh(self) -> None:
        if len(stale := np.flatnonzero(self.needed & ~self.fresh)):
            age = self.now - self.stamps[stale[0]]
            when = "is from the future" if age < 0 else f"is {age:.2f} s old"
            raise Fault(
                "stale_joint_states",
                f"the state of {self.cell.joints[stale[0]]} "
                + ("has never arrived" if np.isinf(age) else when)
                + (f", as with {len(stale) - 1} more joints" if len(stale) > 1 else ""),
            )

    def start(self) -> dict[str, float]:
        """The measured joints as a problem's `start`. One a hair past its limit is put on it."""
        inside = np.clip(self.q, self.cell.limits.lower, self.cell.limits.upper)
        return self.cell.named(np.where(abs(inside - self.q) <= OVERSHOOT, inside, self.q))

    def difference(self, a: Array, b: Array) -> Array:
        """`a - b`, without whole turns of continuous joints, which drivers count as they like."""
        turns = np.round((a - b) / (2 * np.pi)) * (self.cell.limits.upper >= ENDLESS)
        return a - b - 2 * np.pi * turns

    def velocity(self, window: float = 0.03) -> Array:
        """Each joint's mean velocity over at least `window` seconds; NaN if not known yet."""
        velocity = np.full(len(self.q), np.nan)
        missing = np.isfinite(self.stamps)
        for past in reversed(self._history):
            found = missing & (past.stamps <= self.stamps - window) & np.isfinite(past.stamps)
            if found.any():
                seconds = self.stamps[found] - past.stamps[found]
                velocity[found] = self.difference(self.q, past.q)[found] / seconds
                missing &= ~found
            if not missing.any():
                break
        return velocity

    def resting(self, joints: Sequence[int], speed: float = RESTING, window: float = 0.05) -> bool:
        return bool((abs(self.velocity(window)[list(joints)]) <= speed).all())
