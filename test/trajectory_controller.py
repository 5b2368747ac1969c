"""Two arms under controllers that keep time as ros2_control's joint_trajectory_controller does.

Such a controller samples its trajectory at a time of its own, which advances by the period times
the speed scaling, and is set to the clock by each new trajectory. Before the first point it blends
from its present state; after it, it goes straight to the sample. Everything runs on simulated time.
"""

from collections import deque
from threading import Event

import numpy as np
from simulated import load_cell

from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.execution.trajectory import part
from tamp_sampler_ros.execution.transport import Measurement
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem

CYCLE = 0.004  # seconds
# Rows of a quintic's coefficients from p0, v0 T, a0 T², p1, v1 T and a1 T².
QUINTIC = np.linalg.inv(
    [
        np.polynomial.polynomial.polyval(s, np.polynomial.polynomial.polyder(np.eye(6), order))
        for s in (0.0, 1.0)
        for order in range(3)
    ]
)
POWERS = np.arange(6)
FACTORS = np.array([POWERS**0, POWERS, POWERS * (POWERS - 1)])
EXPONENTS = (POWERS - np.arange(3)[:, None]).clip(0)


class Controller:
    """`from_set_point` is `interpolate_from_desired_state`. The joints trail by `lag` seconds."""

    def __init__(self, q, from_set_point, lag):
        self.from_set_point, self.lag, self.scaling = from_set_point, lag, 1.0
        self.q, self.velocity = q.copy(), 0 * q
        self.state = np.array([q, 0 * q, 0 * q])
        self.times = None
        self.log = []

    def take(self, move, start, clock):
        times = start + move.times
        states = np.stack([move.positions, move.velocities, move.accelerations], axis=1)
        if times[0] > clock:
            present = self.state if self.from_set_point else [self.q, self.velocity, 0 * self.q]
            times, states = np.r_[clock, times], np.r_[[present], states]
        scales = (np.diff(times)[:, None] ** np.arange(3))[:, :, None]
        self.pieces = QUINTIC @ np.concatenate([states[:-1] * scales, states[1:] * scales], axis=1)
        self.times, self.time, self.end = times, clock, states[-1]

    def hold(self):
        self.times, self.state = None, np.array([self.q, 0 * self.q, 0 * self.q])

    def update(self):
        if self.times is not None:
            self.time += CYCLE * self.scaling
            row = self.times.searchsorted(self.time, "right") - 1
            if row < len(self.pieces):
                span = self.times[row + 1] - self.times[row]
                basis = FACTORS * ((self.time - self.times[row]) / span) ** EXPONENTS
                self.state = basis @ self.pieces[row] / [[1.0], [span], [span * span]]
            else:
                self.times, self.state = None, self.end * [[1], [0], [0]]
        step = (self.state[0] - self.q) * (CYCLE / (CYCLE + self.lag))
        self.q, self.velocity = self.q + step, step / CYCLE
        self.log.append((self.state, self.scaling))


class ControlledRobot:
    """A `Transport`, and a supervisor with default settings on it.

    Args:
        ahead: Seconds by which the controllers' clock leads. It stamps the joint states too,
            unless they are `restamped` on arrival.
        interval: Seconds between joint states. Restamped ones are repeated in between.
        latency: The least and most seconds that a message takes, either way.
        jitter: The most seconds by which a wait is too long.
        overruns: How often in a second the control loop loses up to 60 ms, as on a busy computer.
        noise: The standard deviation of the joint states.
    """

    def __init__(
        self,
        cell=None,
        start=None,
        *,
        from_set_point=True,
        lag=0.0,
        ahead=0.0,
        restamped=False,
        interval=0.008,
        latency=(0.002, 0.008),
        jitter=0.004,
        noise=0.0,
        overruns=0.0,
        seed=0,
    ):
        self.cell = cell = cell or load_cell()
        self.start = cell.home if start is None else start
        self.columns = {name: list(arm.joints) for name, arm in cell.arms.items()}
        self.joints = tuple(cell.joints[j] for own in self.columns.values() for j in own)
        self.arms = {
            name: Controller(self.start[own], from_set_point, lag)
            for name, own in self.columns.items()
        }
        self.ahead, self.restamped, self.interval = ahead, restamped, interval
        self.latency, self.jitter, self.noise, self.overruns = latency, jitter, noise, overruns
        self.random = np.random.default_rng(seed)
        self.began = self.time = self.due = 100.0
        self.commands, self.states, self.events, self.sent = deque(), deque(), [], []
        self.reading = Measurement(self.start, np.full(len(self.start), self.time))
        self.spoil = lambda q: q
        self.cancel, self.supervisor = Event(), Supervisor(cell, self, ExecutionSettings())

    def at(self, seconds, event):
        self.events = sorted([*self.events, (self.began + seconds, event)], key=lambda e: e[0])

    def scale(self, scaling, *arms):
        for name in arms or self.arms:
            self.arms[name].scaling = scaling

    @property
    def q(self):
        q = self.start.copy()
        for name, own in self.columns.items():
            q[own] = self.arms[name].q
        return q

    def now(self):
        return self.time

    def _arrival(self):
        return self.time + self.random.uniform(*self.latency)

    def wait(self, seconds):
        end = self.time + seconds + self.random.uniform(0, self.jitter) - CYCLE / 2
        while self.time < end:
            while self.events and self.events[0][0] <= self.time:
                self.events.pop(0)[1]()
            while self.commands and self.commands[0][0] <= self.time:
                self.commands.popleft()[1]()
            for controller in self.arms.values():
                controller.update()
            self.time += CYCLE
            if self.overruns and self.random.random() < self.overruns * CYCLE:
                self.time += self.random.uniform(0, 0.06)
            if self.time >= self.due:
                q = self.q + self.noise * self.random.standard_normal(len(self.start))
                self.states.append((self._arrival(), self.time + self.ahead, q))
                self.due = max(self.due + self.interval, self.time)

    def measure(self):
        while self.states and self.states[0][0] <= self.time:
            _, stamp, q = self.states.popleft()
            self.reading = Measurement(q, np.full(len(q), stamp))
        q, stamps = self.reading.q, self.reading.stamps
        return Measurement(self.spoil(q.copy()), 0 * q + self.time if self.restamped else stamps)

    def follow(self, move, start):
        def take():
            for name, own in self.columns.items():
                share = part(move, [self.cell.joints[joint] for joint in own])
                self.arms[name].take(share, start, self.time + self.ahead)

        self.sent.append((self.time - self.began, move))
        self.commands.append((self._arrival(), take))

    def grip(self, arm, position, force):
        raise AssertionError("these arms have no grippers")

    def failure(self):
        return None

    def halt(self):
        self.commands.append((self._arrival(), lambda: [c.hold() for c in self.arms.values()]))

    def run(self, *moves, speed=None, guard=lambda: None):
        start = self.cell.named(self.start)
        problem = Problem(objects=(), start=start, goals=[{"joints": start}])
        self.wait(0.25)
        self.supervisor.run(
            problem, Plan(solved=True, steps=moves), speed, self.cancel, guard=guard
        )

    def set_points(self, arm):
        """The commanded positions, velocities and accelerations, in real time."""
        states, scalings = map(np.array, zip(*self.arms[arm].log, strict=True))
        return (states * (scalings[:, None] ** np.arange(3))[:, :, None]).transpose(1, 0, 2)
