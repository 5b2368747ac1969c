"""A move under way, or what is left of it after a pause: where its arms are, and its stop."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.monitors.joint_states import PERIOD, JointStateMonitor
from tamp_sampler_ros.execution.motion.braking import (
    GENTLE,
    LATENCY,
    TICK,
    Approach,
    Ramp,
    blended_stop,
    ramp,
    spliced_stop,
)
from tamp_sampler_ros.execution.motion.progress import RESOLUTION, SAME_RATE, ArmProgress, Habits
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.trajectory import Curve
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell

HORIZON = 0.3  # seconds of a move within which an arm that waits is about to move
RATE_DOUBT = 0.15  # by which a rate may have changed since it was measured
PUSHED = 0.1  # radians or metres; a reading further off the path than this is not believed
Drives = Sequence[tuple[NDArray[np.int64], Habits]]


def drives(cell: Cell) -> Drives:
    """The joints that keep one time: each arm's own, and all others with the first arm's."""
    owners = np.zeros(len(cell.joints), dtype=np.int64)
    for number, arm in reversed(list(enumerate(cell.arms.values()))):
        owners[list(arm.joints)] = number
    return [(np.flatnonzero(owners == number), Habits()) for number in np.unique(owners)]


def _move(joints: tuple[str, ...], times: Array, states: Array) -> Move:
    positions, velocities, accelerations = states
    return Move(
        joints=joints,
        times=times,
        positions=positions,
        velocities=velocities,
        accelerations=accelerations,
    )


class Leg:
    """`move` names all of the cell's joints. `marks` has the whole move's time at its points."""

    def __init__(
        self,
        monitor: JointStateMonitor,
        settings: ExecutionSettings,
        owners: Drives,
        move: Move,
        marks: Array,
    ) -> None:
        self.cell, self.monitor, self.settings = monitor.cell, monitor, settings
        self.curve, self.marks, self._owned = Curve(move), marks, [own for own, _ in owners]
        self.arms = [
            ArmProgress(self.curve, own[monitor.watched[own]], habits, settings)
            for own, habits in owners
        ]
        self.offset = np.zeros(len(self.cell.joints))
        scales = np.array([arm.habits.scale for arm in self.arms])
        slowest = scales.min(where=[arm.moves for arm in self.arms], initial=1.0)
        self.paces = np.where(slowest < (1 - SAME_RATE / 3) * scales, slowest / scales, 1.0)
        self.paces[[not arm.moves for arm in self.arms]] = 1.0

    def paced(self) -> Move:
        """The move, with each arm slowed to the one whose controller scales time the most."""
        move, paces = self.curve.move, self.paces
        if paces.min() == 1:
            return move
        waits = self.settings.start_delay * (1 / paces - 1)
        times = np.unique(move.times / paces[:, None] + waits[:, None])
        times = np.r_[0.0, times[np.diff(times, append=np.inf) > TICK / 2]]
        times = times[np.diff(times, prepend=-np.inf) > TICK / 2]
        states = np.zeros((3, len(times), len(move.joints)))
        for own, pace, wait in zip(self._owned, paces, waits, strict=True):
            for order in range(3):
                values = self.curve((times - wait) * pace, order)
                states[order][:, own] = values[:, own] * pace**order
        states[1:, -1] = 0.0
        return _move(move.joints, times, states)

    def begin(self, start: float) -> None:
        for arm, pace in zip(self.arms, self.paces.tolist(), strict=True):
            arm.begin(start, pace)

    def _clock(self, arm: ArmProgress) -> float:
        """The time on the clock that stamps this arm's readings, if that one is ahead."""
        return self.monitor.clock() + max(self.monitor.lead(arm.joints), 0.0)

    def _place(self, arm: ArmProgress) -> float:
        age = min(self._clock(arm) - arm.latest.stamp, self.settings.stale_after)
        return arm.latest.place + (0.0 if arm.standing else arm.rate * max(age, 0.0))

    @property
    def time(self) -> float:
        """How far into the whole move the last arm is that has a way to go."""
        places = (arm.latest.place for arm in self.arms if arm.left() > RESOLUTION)
        return float(np.interp(min(places, default=np.inf), self.curve.move.times, self.marks))

    @property
    def over(self) -> bool:
        """Whether the controllers have had the time to get to the end."""
        return all(arm.expected(arm.latest.stamp) >= arm.end for arm in self.arms if arm.moves)

    @property
    def unfinished(self) -> bool:
        """Whether an arm has a way to go, by its readings or, without any, by the clock."""
        return any(
            arm.left() > self.settings.arrival_tolerance
            and (arm.standing or arm.expected(self._clock(arm)) < arm.end)
            for arm in self.arms
        )

    def stalled(self) -> list[ArmProgress]:
        """The arms that have shown no progress for too long, and are not almost at the end."""
        lag, tolerance = self.settings.tracking_lag, self.settings.tracking_tolerance
        far = (arm for arm in self.arms if arm.left() > tolerance * len(arm.joints) ** 0.5)
        return [arm for arm in far if arm.overdue(lag + arm.interval, tolerance)]

    def out_of_step(self) -> bool:
        """Whether one arm is too far behind another, since only their joint path was checked."""
        if sum(arm.moves for arm in self.arms) < 2:
            return False
        lag, tolerance = self.settings.tracking_lag, self.settings.tracking_tolerance
        places = [(arm, self._place(arm)) for arm in self.arms]
        for (last, behind), (first, ahead) in permutations(places, 2):
            # An arm that waits does not show its own lag, and its place is only presumed.
            allowed = lag * (1 if first.latest.sharp else 2) + last.interval - PERIOD
            if (
                ahead - behind > allowed
                and last.length(ahead) - last.length(behind) > tolerance / 2
                and first.length(ahead + HORIZON) - first.length(behind) > tolerance
            ):
                return True
        return False

    def _guesses(self, arm: ArmProgress, holds: bool, work: float) -> Array:
        """The states that its controller may be in when a stop arrives; see `Approach`.

        A controller blends from its measured state or from its set point, which is not scaled.
        """
        clock, last, pace = self._clock(arm), arm.last, arm.pace
        late = max(-self.monitor.lead(arm.joints), 0.0)  # slow messages, or a clock that is behind
        seen = [last if arm.standing or last.sharp else arm.latest]
        if arm.before.sharp and last.stamp - arm.before.stamp <= self.settings.stale_after:
            seen.append(arm.before)
        slow, fast = max(arm.rate - RATE_DOUBT, 0.0), min(arm.rate + RATE_DOUBT, pace)
        slow = arm.rate if arm.rate == pace and not arm.standing else slow
        first = min(
            fix.place + slow * max(clock - fix.stamp - late + work / 2, 0.0) for fix in seen
        )
        final = max(fix.place + fast * (clock - fix.stamp + work + LATENCY) for fix in seen)
        if not np.isfinite(final):  # it has not been heard of
            first = final = arm.expected(clock)
        first, final = np.clip((first, final), 0, self.curve.duration).tolist()
        if holds:
            return np.array([(arm.shown, 0.0, 1.0), (final, 0.0, 1.0)])
        scale = min(fast / pace + RATE_DOUBT, 1.0)
        guesses = [(at, *way) for at in (first, final) for way in ((pace, 1.0), (arm.rate, scale))]
        if arm.standing:
            guesses += [(arm.shown, 0.0, 1.0), (arm.latest.place, pace, 1.0)]
        return np.array(guesses)

    def stop(self, work: float, holding: Sequence[str], together: bool) -> tuple[Move, list[float]]:
        """A stop that is to start now, and the place at which it ends for each arm.

        Args:
            work: Seconds until it is sent.
            holding: Joints whose controllers have given up, and stay where they are.
            together: False if the move was sent at the arms' own paces, so that places differ.
        """
        curve, limits, arms = self.curve, self.cell.limits, self.arms
        if not holding and all(arm.on_clock for arm in arms if arm.moves):
            lead = max(0.0, *(-arm.delay for arm in arms)) + max(work - LATENCY / 3, 0.0)
            elapsed = max(map(self._clock, arms)) - arms[0].start
            stop, end = spliced_stop(curve, elapsed, lead, limits.acceleration)
            return stop, [end] * len(arms)
        held = np.isin(self.cell.joints, holding)
        holds = [bool(held[arm.joints].any()) for arm in arms]
        guesses = [self._guesses(arm, hold, work) for arm, hold in zip(arms, holds, strict=True)]
        places = [arm.earliest(own[:, 0].max()) for arm, own in zip(arms, guesses, strict=True)]
        if together:
            places = [max(places)] * len(arms)
        ramps = {at: ramp(curve, at, limits.acceleration, GENTLE) for at in set(places)}
        offset = self.offset * (abs(self.offset).max() <= PUSHED)
        approaches = [
            Approach(
                own,
                Ramp(np.array([arm.latest.place]), np.zeros(1)) if hold else ramps[place],
                arm.pace,
                guess,
                offset[own],
            )
            for arm, own, hold, place, guess in zip(
                arms, self._owned, holds, places, guesses, strict=True
            )
        ]
        ends = [float(approach.braking.places[-1]) for approach in approaches]
        return blended_stop(curve, approaches, limits), ends

    def rest(self, place: float) -> tuple[Move, Array]:
        """The move from rest at `place` to its end, and its marks."""
        move = self.curve.move
        start = ramp(self.curve, place, self.cell.limits.acceleration, GENTLE, goal=1.0)
        ticks, joined = start.ticks, start.places[-1]
        later = move.times > joined + TICK / 2
        times = np.r_[ticks, move.times[later] - joined + start.duration]
        tail = np.array([move.positions, move.velocities, move.accelerations])[:, later]
        states = np.concatenate([start.states(self.curve, ticks), tail], axis=1)
        states[:, -1] = move.positions[-1], 0 * move.positions[-1], 0 * move.positions[-1]
        marks = np.interp(np.append(start.places, move.times[later]), move.times, self.marks)
        return _move(move.joints, times, states), marks
