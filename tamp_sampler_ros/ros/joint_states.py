"""The robot's measured state, merged by joint name from any number of publishers."""

import threading
from collections import deque
from math import inf, isfinite, nan, remainder, tau

import numpy as np
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import ENDLESS
from tamp_sampler_ros.ros.node import now, to_seconds

HISTORY = 2000  # messages; several seconds of most robots
JUMP = 0.5  # seconds; a stamp this far back is a clock that jumped, not a late message
STILL = 0.005  # radians or metres that a joint may have moved unseen
SWING = 0.01  # the same, by which it changes from one message to the next in a swing
REVERSALS, WITHIN = 6, 1.5  # of such swings, in so many seconds, which no real joint makes
QOS = QoSProfile(depth=50, reliability=ReliabilityPolicy.BEST_EFFORT)


class JointStates:
    """Subscribes to `joint_states`. It may be read from any thread.

    Unknown and mimic joints, positions that are not finite, and overtaken messages are passed
    over, and so are velocities, which drivers often get wrong. A joint that belongs to no arm
    need not be published.
    """

    def __init__(self, node: Node, cell: Cell) -> None:
        self._node, self._cell, self._lock = node, cell, threading.Lock()
        count = len(cell.joints)
        self._needed = sorted({j for arm in cell.arms.values() for j in (*arm.joints, arm.finger)})
        self._q = cell.home.copy()
        self._stamps, self._arrivals = np.full(count, -np.inf), np.full(count, -np.inf)
        self._history: deque[tuple[Array, Array]] = deque(maxlen=HISTORY)
        self._swings = [(nan, 0.0)] * count
        self._reversals = [deque[float](maxlen=REVERSALS) for _ in range(count)]
        self._contested = "", -inf
        self._endless = (cell.limits.upper >= ENDLESS).tolist()
        node.create_subscription(JointState, "joint_states", self.take, QOS)

    def take(self, message: JointState) -> None:
        if len(message.position) != len(message.name):
            return
        arrival = now(self._node)
        stamp = to_seconds(message.header.stamp) or arrival
        with self._lock:
            for column, name in enumerate(message.name):
                joint, position = self._cell.index.get(name), message.position[column]
                if joint is None or not isfinite(position):
                    continue
                self._note_swing(joint, position, arrival)
                back = self._stamps[joint] - stamp
                if 0 < back < JUMP:
                    continue
                if back > 0:
                    self._history.clear()
                self._q[joint] = position
                self._stamps[joint], self._arrivals[joint] = stamp, arrival
            self._history.append((self._stamps.copy(), self._q.copy()))

    def _note_swing(self, joint: int, position: float, arrival: float) -> None:
        last, swing = self._swings[joint]
        step = remainder(position - last, tau) if self._endless[joint] else position - last
        if abs(step) > SWING:
            if step * swing < 0:
                (times := self._reversals[joint]).append(arrival)
                if len(times) == REVERSALS and 0 <= arrival - times[0] < WITHIN:
                    self._contested = self._cell.joints[joint], arrival
            swing = step
        self._swings[joint] = position, swing

    def contested(self) -> str | None:
        """A joint on whose position two publishers have just disagreed, if there is one."""
        joint, arrival = self._contested
        return joint if 0 <= now(self._node) - arrival < WITHIN else None

    def read(self) -> tuple[Array, Array]:
        """Positions and their stamps. A joint never heard of is at home, with the stamp -inf."""
        with self._lock:
            return self._q.copy(), self._stamps.copy()

    def current(self, max_age: float = 1.0) -> Array:
        """The configuration. Raises InputError, naming the joints, if some are silent."""
        with self._lock:
            q, ages = self._q.copy(), abs(now(self._node) - self._arrivals)
        if silent := [joint for joint in self._needed if ages[joint] > max_age]:
            names = ", ".join(self._cell.joints[joint] for joint in silent)
            raise InputError(f"joint_states: nothing in the last {max_age:g} s for {names}")
        return q

    def at(self, stamp: float, max_gap: float = 0.5) -> Array | None:
        """The configuration at `stamp`, or None while that would be a guess.

        Each joint needs a value within `max_gap` of it, and a moving one a value on either side.
        """
        with self._lock:
            history = list(self._history)
        rows: list[tuple[Array, Array]] = []
        for row in reversed(history):
            rows.append(row)
            if (row[0][self._needed] < stamp - max_gap).all():
                break
        if not rows:
            return None
        stamps, values = (np.array(part).T for part in zip(*reversed(rows), strict=True))
        q = values[:, -1]
        for joint in self._needed:
            times, first = np.unique(stamps[joint], return_index=True)
            times, known = times[np.isfinite(times)], values[joint, first[np.isfinite(times)]]
            if not len(times) or abs(times - stamp).min() > max_gap:
                return None
            if self._endless[joint]:  # some drivers wrap it; the newest value keeps its count
                known = np.unwrap(known[::-1])[::-1]
            if stamp not in times and len(times) > 1:
                after = int(np.clip(times.searchsorted(stamp), 1, len(times) - 1))
                span, moved = times[after] - times[after - 1], known[after] - known[after - 1]
                outside = max(times[0] - stamp, stamp - times[-1], 0.0)
                if abs(moved) * max(outside / span, span > max_gap) > STILL:
                    return None
            q[joint] = np.interp(stamp, times, known)
        return q
