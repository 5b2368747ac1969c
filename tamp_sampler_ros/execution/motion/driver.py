"""Takes the arms through one move at a time, at whatever pace their controllers keep."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.execution.monitors.fault import Fault
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD, JointStateMonitor, Until
from tamp_sampler_ros.execution.motion.braking import LATENCY
from tamp_sampler_ros.execution.motion.leg import Leg, drives
from tamp_sampler_ros.execution.motion.progress import NOISE, SLOWEST, ArmProgress
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.trajectory import part, shifted, widened
from tamp_sampler_ros.execution.transport import Overdue, Transport
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array

NEGLIGIBLE = 3e-4  # radians or metres; joints that are this near their path need no kinematics
OUTLIERS = 1.0  # seconds within which a second reading off the path is no outlier
DRIFT = 0.7  # nor is one that follows a reading with this share of the tolerance
SUSPICION = 1.0  # seconds after a stall of this program in which someone else's stop may show
CATCH_UP = 5  # periods for fresh readings to come through after such a stall
SETTLING = 0.4  # seconds without progress, after which an arm has come as near as it will
MIDDLE = 0.55  # the share of its time in which a smooth move goes from 10% to 90% of its way
SLOWED = 0.6  # the highest speed scaling that so rough a measure tells from none
TRIES = 5  # to get a command out in time
WORK = 0.01  # seconds that it usually takes to make one
LONGEST_STOP = 5.0  # seconds that a stop is given, however slow its controller


class Stop(NamedTuple):
    """A stop that was sent: when, for all of the cell's joints, and each arm's last place."""

    sent: float
    move: Move
    places: list[float]

    @property
    def duration(self) -> float:
        return float(self.move.times[-2])


class Driver:
    """`goal` is where the joints are to rest, and `leg` what is under way.

    When an arm stands still or falls behind the other, both are braked to one place on their path.
    Whether it has paused or only seems to, they then end there, and go on from there together.
    """

    def __init__(
        self, transport: Transport, monitor: JointStateMonitor, settings: ExecutionSettings
    ) -> None:
        self.cell, self.transport, self.monitor = monitor.cell, transport, monitor
        self.settings, self._drives = settings, drives(monitor.cell)
        self.rest_at(self.cell.home)

    def rest_at(self, goal: Array) -> None:
        """Begin afresh, from the monitor's last reading."""
        self.goal, self._believed, self._outlier = goal.copy(), self.monitor.q, (-np.inf, -np.inf)
        self._share = 0.0
        self._take(None)

    def _take(self, leg: Leg | None) -> None:
        self.leg, self._together = leg, True
        self._stop: Stop | None = None
        self._stall: tuple[float, list[ArmProgress]] | None = None

    def adopt(self, move: Move, start: float) -> None:
        """Follow a move that someone else has sent."""
        whole = widened(move, self.cell.joints, self.monitor.q)
        self.rest_at(whole.positions[-1])
        leg = Leg(self.monitor, self.settings, self._drives, whole, whole.times)
        leg.begin(start)
        self._take(leg)
        self._together = False

    def read(self) -> None:
        """Measure. If this program has stalled, note what the arms did before."""
        monitor, before = self.monitor, self.monitor.now
        monitor.read()
        if self.leg and self.settings.stale_after < monitor.now - before < np.inf:
            self._stall = monitor.now, [copy(arm) for arm in self.leg.arms]
            for _ in range(CATCH_UP):
                if monitor.fresh[monitor.needed].all():
                    break
                self.transport.wait(PERIOD)
                monitor.read()

    def _worst(self, offset: Array, errors: Array) -> tuple[float, int, str]:
        """The largest share of a joint's or a hand's tolerance that is used, by whom, and words."""
        cell, settings, q = self.cell, self.settings, self.monitor.q
        joint = int(errors.argmax())
        words = f"{cell.joints[joint]} is {errors[joint]:.3f} off its path"
        found = [(float(errors[joint]) / settings.tracking_tolerance, joint, words)]
        for arm in cell.arms.values() if self.leg and found[0][0] <= 1 else ():
            joint = max(arm.joints, key=lambda joint: abs(offset[joint]))
            if abs(offset[joint]) > NEGLIGIBLE:
                here, there = (cell.tcp_pose(arm.name, at)[:3, 3] for at in (q, q - offset))
                metres = float(np.linalg.norm(here - there))
                where = f"the {arm.name} hand is {1000 * metres:.0f} mm off its path"
                words = f"{where}; {cell.joints[joint]} is the farthest off"
                found.append((metres / settings.hand_tolerance, joint, words))
        return max(found)

    def observe(self) -> bool:
        """Take in the monitor's reading. False for a lone outlier; Fault if it is off the path."""
        monitor, leg, fixes = self.monitor, self.leg, []
        monitor.require_fresh()
        offset = monitor.difference(monitor.q, self.goal) * monitor.watched
        errors = abs(offset)
        if leg:
            for arm in leg.arms:
                near, joints = leg.curve(arm.latest.place), arm.joints
                q = near + monitor.difference(monitor.q, near)
                fix, offset[joints], errors[joints] = arm.locate(q[joints], monitor.stamps[joints])
                fixes.append((arm, fix))
            leg.offset = offset
        share, joint, words = self._worst(offset, errors)
        if share > 1:
            stamp, then = self._outlier
            again = monitor.stamps[joint] != stamp and monitor.now - then <= OUTLIERS
            if again or self._share > DRIFT:
                raise Fault("tracking_error", words)
            self._outlier = monitor.stamps[joint], monitor.now
            return False
        for arm, fix in fixes:
            arm.accept(fix)
        self._believed, self._share = monitor.q, share
        if self._interrupted():
            raise Fault("interrupted", "the arms were stopped while their supervisor stalled")
        return True

    def _interrupted(self) -> bool:
        """Whether the arms have fallen behind since this program stalled, as for a watchdog."""
        if not self.leg or not self._stall or self._stop:
            return False
        (woken, earlier), settings = self._stall, self.settings
        return self.monitor.now - woken <= SUSPICION and any(
            arm.left(due) > settings.tracking_tolerance
            and due - arm.latest.place > (settings.tracking_lag + arm.interval) * past.rate
            for arm, past in zip(self.leg.arms, earlier, strict=True)
            for due in [past.expected(arm.latest.stamp)]
        )

    def _send(self, prepare: Callable[[float, float], tuple[Move, float]]) -> bool:
        """Send the move and start that `prepare` gives for a time and the seconds it may take.

        If it has taken longer, the arms are elsewhere by now, and it is asked again.
        """
        work = WORK
        for _ in range(TRIES):
            now = self.transport.now()
            move, start = prepare(now + max(self.monitor.lead(self.monitor.watched), 0.0), work)
            with suppress(Overdue):
                if self.transport.now() - now <= work + LATENCY:
                    self.transport.follow(part(move, self.transport.joints), start)
                    return True
            work = min(max(self.transport.now() - now, 2 * work), 2 * self.settings.start_delay)
            with suppress(Fault):
                self.read()
                self.observe()
            if self._interrupted():
                break
        return False

    def _depart(self, move: Move, marks: Array) -> Leg:
        """Send a move from where the joints are, in their own count of turns."""
        limits, driven = self.cell.limits, np.isin(self.cell.joints, list(self.transport.joints))
        measured = np.clip(self._believed, limits.lower, limits.upper)
        offset = measured - move.positions[0]
        turns = offset - self.monitor.difference(measured, move.positions[0])
        move = shifted(move, offset * driven, turns * driven)
        leg = Leg(self.monitor, self.settings, self._drives, move, marks)
        paced = leg.paced()

        def prepare(now: float, _: float) -> tuple[Move, float]:
            leg.begin(now + self.settings.start_delay)
            return paced, now + self.settings.start_delay

        self._take(leg)
        if not self._send(prepare):
            raise Fault("controller_failed", "this computer is too busy to send a move in time")
        return leg

    def _brake(self, leg: Leg) -> Stop | None:
        failure = self.transport.failure()
        holding, stops = failure.joints if failure and failure.holding else (), []

        def prepare(now: float, work: float) -> tuple[Move, float]:
            move, places = leg.stop(work, holding, self._together)
            stops.append(Stop(now, move, places))
            ahead = max(arm.head_start for arm in leg.arms) if move.times[0] else 0.0
            return move, now + ahead

        if self._send(prepare):
            self._stop = stops[-1]
            for arm, place in zip(leg.arms, self._stop.places, strict=True):
                arm.destination = place
        return self._stop

    def _name(self, arm: ArmProgress, place: float) -> tuple[str, float]:
        """The arm's joint that is furthest from a place, and how far."""
        errors = abs(self.monitor.difference(self._believed, arm.curve(place)))[arm.joints]
        return self.cell.joints[arm.joints[errors.argmax()]], float(errors.max())

    def _gave_up(self, arm: ArmProgress) -> Fault:
        joint, error = self._name(arm, np.inf)
        if error <= self.settings.tracking_tolerance:
            return Fault("not_arrived", f"{joint} stays {error:.3f} short of its goal")
        seconds = self.settings.pause_timeout
        return Fault("tracking_error", f"{joint} has not moved on for {seconds:g} s")

    def _await(self, leg: Leg, done: Callable[[], bool], until: Until) -> bool:
        """Supervise until `done`. False once no arm has made progress for `pause_timeout`."""
        began = self.monitor.now

        def idle() -> bool:
            last = max(began, *(arm.last.stamp for arm in leg.arms))
            return self.monitor.now - last > self.settings.pause_timeout

        until(lambda: done() or idle(), np.inf)
        return not idle()

    def _learn(self, arm: ArmProgress, stop: Stop, was_steady: bool) -> None:
        """See how an arm that stood still has gone to the end of a stop.

        A controller that was paused takes its time. One that obeys at once had dropped its move.
        """
        stamps, _, lengths, _ = np.array(arm.trail or [arm.last], dtype=float).T
        way = lengths - lengths[0]
        if len(way) < 4 or way[1] > 0.3 * way[-1]:  # a leap: the readings stood, and not the arm
            return
        left, reached = np.interp((0.1, 0.9), way / way[-1], stamps).tolist()
        moving = np.flatnonzero(stop.move.velocities[:, arm.joints].any(axis=1))
        seconds = stop.move.times[max(moving, default=0)]
        scale = MIDDLE * seconds / (reached - left)
        if scale < SLOWED:
            arm.habits.scale = max(scale, SLOWEST)
        elif was_steady and left - stop.sent <= seconds / 4 + self.settings.start_delay:
            joint, _ = self._name(arm, 0.0)
            raise Fault("tracking_error", f"the controller of {joint} has dropped its trajectory")
        elif arm.habits.scale < SLOWED:
            arm.habits.scale = 1.0

    def _regroup(self, leg: Leg, until: Until) -> float:
        """Brake the arms to one place, however long one of them pauses, and return that place."""
        before = [copy(arm) for arm in leg.arms]
        for arm in leg.arms:
            arm.note_scale()
            arm.trail = []
        if (stop := self._brake(leg)) is None:
            raise Fault("controller_failed", "this computer is too busy to send a stop in time")
        place, watched = stop.places[0], np.flatnonzero(self.monitor.watched).tolist()

        def there() -> bool:
            left, now = max(arm.left(place) for arm in leg.arms), self.monitor.now
            settled = now - max(arm.last.stamp for arm in leg.arms) > SETTLING
            near = NOISE if not settled else self.settings.tracking_tolerance / 2
            return left <= near and now >= stop.sent + stop.duration

        if not self._await(leg, lambda: there() and self.monitor.resting(watched), until):
            raise self._gave_up(max(leg.arms, key=lambda arm: arm.left(place)))
        for arm, past in zip(leg.arms, before, strict=True):
            if past.overdue(past.interval + 2 * PERIOD) or not past.timed:
                self._learn(arm, stop, past.timed and past.rate == past.pace)
        return place

    def _arrive(self, leg: Leg, until: Until) -> None:
        monitor, settings = self.monitor, self.settings
        watched = np.flatnonzero(monitor.watched).tolist()

        def errors() -> Array:
            return abs(monitor.difference(self._believed, self.goal)) * monitor.watched

        def near() -> bool:
            return bool(errors().max() <= settings.arrival_tolerance)

        def at_end() -> bool:
            return near() or max(arm.left() for arm in leg.arms) <= settings.arrival_tolerance / 2

        if not at_end() and not self._await(leg, at_end, until):  # it may pause this late too
            raise self._gave_up(max(leg.arms, key=ArmProgress.left))
        if not until(lambda: near() and monitor.resting(watched), settings.arrival_timeout):
            if near():
                raise Fault("not_arrived", "the arms do not come to rest at their goal")
            joint, error = self.cell.joints[int(errors().argmax())], errors().max()
            raise Fault("not_arrived", f"{joint} stays {error:.3f} short of its goal")

    def _keeps_up(self, leg: Leg, until: Until) -> bool:
        """Supervise a leg to its end. False if the arms must regroup first."""
        apart = [False, False]

        def parted() -> bool:
            apart[:] = apart[1], leg.out_of_step()  # twice, since one late stamp looks the same
            return all(apart) or bool(leg.stalled())

        until(lambda: leg.over or parted(), np.inf)
        return leg.over and not all(apart) and not leg.stalled()

    def move(self, move: Move, until: Until) -> None:
        """Carry out a move. `until` must `read` and `observe`. After a Fault, call `stop`."""
        move = widened(part(move, self.transport.joints), self.cell.joints, self.goal)
        marks, self.goal = move.times, move.positions[-1].copy()
        while True:
            leg = self._depart(move, marks)
            if self._keeps_up(leg, until):
                break
            if (place := self._regroup(leg, until)) >= leg.curve.duration:
                break
            move, marks = leg.rest(place)
        self._arrive(leg, until)
        for arm in leg.arms:
            if arm.habits.scale < 1 and not self._stop:
                arm.note_scale()
        self._take(None)

    def _settles(self, after: float, timeout: float) -> bool:
        """Wait until the joints that still report are at rest, from `after` seconds on.

        True if all of them are known to be.
        """
        monitor, joints = self.monitor, np.flatnonzero(self.monitor.watched)
        for tick in range(round((after + timeout) / PERIOD)):
            self.transport.wait(PERIOD)
            with suppress(Fault):  # the fault that led here is the one to tell
                monitor.read()
                self.observe()
            if tick * PERIOD >= after and monitor.resting(joints[monitor.fresh[joints]].tolist()):
                return bool(monitor.fresh[joints].all())
        return False

    def stop(self) -> None:
        """Bring what is under way to rest on its path, and leave the controllers nothing to do."""
        if (leg := self.leg) is None:
            return
        with suppress(Fault):
            self.read()
            self.observe()
        stopped = self._interrupted() and self._settles(0.0, SUSPICION)
        if not stopped and (stop := self._stop or self._brake(leg)):
            scale = min(min(arm.habits.scale, arm.rate / arm.pace) for arm in leg.arms)
            seconds = min(stop.duration / scale, LONGEST_STOP)
            if self._settles(seconds, self.settings.arrival_timeout):
                errors = [self._name(*pair)[1] for pair in zip(leg.arms, stop.places, strict=True)]
                believed = np.array_equal(self._believed, self.monitor.q)
                if believed and max(errors) <= self.settings.arrival_tolerance:
                    return self._take(None)
        self.transport.halt()  # or an arm that has paused would go on later
        self._take(None)
