"""The one supervisor. It runs a plan step by step, and believes only what the joints report."""

from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.execution.braking import brake
from tamp_sampler_ros.execution.checks import check_plan, check_start
from tamp_sampler_ros.execution.gripping import Gripping
from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD, JointStateMonitor
from tamp_sampler_ros.execution.monitors.tracking_error import (
    hand_off_path,
    joints_off_path,
    recent_path,
)
from tamp_sampler_ros.execution.narration import Report, describe, quiet
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.trajectory import Curve, shifted, slowed, widened
from tamp_sampler_ros.execution.transport import Transport
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.plan import Grip, Move, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.cell import Cell


class Progress(NamedTuple):
    """How far a plan has come."""

    step: int
    time: float
    """Seconds into that step, in the plan's own times."""
    speed: float
    """Seconds of the plan that pass in one second."""


class Supervisor:
    """Runs one plan at a time.

    `scene` is the last problem's scene with the objects where the hands have taken them.
    `interlock` is called with each check of the robot, and stops it by raising Fault.

    Args:
        cell: The robots.
        transport: Their controllers and joint states.
        settings: Speed, forces and tolerances; each field states its unit.
        memory: The file that says what the hands hold, for a program that is restarted.
    """

    def __init__(
        self,
        cell: Cell,
        transport: Transport,
        settings: ExecutionSettings | None = None,
        memory: Path | None = None,
    ) -> None:
        self.cell, self.transport = cell, transport
        self.settings = settings = settings or ExecutionSettings()
        self.monitor = JointStateMonitor(
            cell, transport, settings.stale_after, settings.clock_patience
        )
        self.hands = Hands(cell, self.settings.grip_tolerance, memory)
        self.interlock: Callable[[], None] = quiet
        self._gripping = Gripping(transport, self.monitor, self.hands, self.settings, self._until)
        self._objects: dict[str, SceneObject] = {}
        self._closing_on: set[str] = set()
        self._cancel = Event()
        self._guard: Callable[[], None] = quiet
        self._motion: tuple[Curve, float] | None = None
        self._step, self._speed = 0, settings.speed
        self._goal = cell.home.copy()
        self._watched = self.monitor.needed.copy()
        self._watched[[arm.finger for arm in cell.arms.values()]] = False

    @property
    def scene(self) -> Scene:
        objects = self._objects | self.hands.carried(self.monitor.q)
        return Scene(objects=tuple(objects.values()))

    @property
    def progress(self) -> Progress:
        elapsed = max(self.monitor.now - self._motion[1], 0.0) if self._motion else 0.0
        return Progress(self._step, elapsed * self._speed, self._speed)

    @property
    def handling(self) -> set[str]:
        """What is held, and a shape without faces that fingers close on, and so may shift."""
        return {hold.thing.id for hold in self.hands.held.values()} | self._closing_on

    def measure(self) -> dict[str, float]:
        """Fresh joint values to plan from. Holds that the fingers contradict end here."""
        self.monitor.restart()
        for _ in range(round(self.settings.arrival_timeout / PERIOD)):
            self.monitor.read()
            if self.monitor.fresh[self.monitor.needed].all():
                break
            self.transport.wait(PERIOD)
        self.monitor.require_fresh()
        self.hands.review(self.monitor.q)
        return self.monitor.start()

    def run(
        self,
        problem: Problem,
        plan: Plan,
        speed: float | None = None,
        cancel: Event | None = None,
        report: Report = quiet,
        guard: Callable[[], None] = quiet,
    ) -> None:
        """Carry out the `plan` that was made for `problem`.

        Whatever is raised, by a check, the guard or Ctrl-C, the arms brake first and the grippers
        get no further command. A failed check raises Fault, and a bad request InputError.

        Args:
            speed: A share of the planned speed, up to 1. By default that of the settings.
            cancel: Stops the run when it is set.
            report: Told of each step as it begins.
            guard: Called every 20 ms, and stops the run by raising Fault.
        """
        speed = self.settings.speed if speed is None else speed
        check_plan(self.cell, self.transport.joints, self.settings, problem, plan, speed)
        self.measure()
        self._goal = self.cell.configuration(problem.start, "start")
        check_start(self.monitor, self.hands, self.settings, problem, self._goal)
        self._objects = {thing.id: thing for thing in problem.objects}
        for thing in problem.objects:
            if (arm := thing.held_by) and arm not in self.hands.held:
                self.hands.take(arm, thing, self.monitor.q, self.cell.arms[arm].gripper.open)
        self._cancel, self._guard = cancel or Event(), guard
        try:
            for number, step in enumerate(plan.steps):
                self._step, self._speed = number, speed
                report(describe(plan.steps[number:], self.scene), number / len(plan.steps))
                self._check()
                if isinstance(step, Grip):
                    self._grip(step)
                elif not self._shape_hands(step):
                    self._move(slowed(step, speed))
        except BaseException:
            self._brake()
            raise
        finally:
            self._motion, self._guard, self._closing_on = None, quiet, set()

    def free_hands(self, cancel: Event | None = None) -> None:
        """After a fault, open the hands that hold nothing, or only what the other one holds."""
        self._goal = self.cell.configuration(self.measure())
        self._cancel = cancel or Event()
        self._gripping.free()

    def intervene(self, move: Move, start: float) -> None:
        """Brake a move that someone else has sent. Keep `monitor` reading until then."""
        self._goal, self._motion = self.monitor.q.copy(), (Curve(move), start)
        self._brake()
        self._motion = None

    def _path(self) -> Array:
        """The recent states of the move under way. Joints that it does not name rest."""
        if self._motion is None:
            return self._goal[None]
        (curve, start), lag = self._motion, self.settings.tracking_lag
        joints = [self.cell.index[name] for name in curve.move.joints]
        recent = recent_path(self.monitor, joints, lambda times: curve(times - start), lag)
        path = np.tile(self._goal, (len(recent), 1))
        path[:, joints] = recent
        return path

    def _check_path(self) -> None:
        path = self._path()
        errors = joints_off_path(self.monitor, path) * self._watched
        if errors.max() > self.settings.tracking_tolerance:
            joint = self.cell.joints[int(errors.argmax())]
            raise Fault("tracking_error", f"{joint} is {errors.max():.3f} off its path")
        for arm in self.cell.arms.values() if self._motion else ():
            metres, joint = hand_off_path(self.monitor, path, arm)
            if metres > self.settings.hand_tolerance:
                where = f"the {arm.name} hand is {1000 * metres:.0f} mm off its path"
                raise Fault("tracking_error", f"{where}; {joint} is the farthest off")

    def _check(self) -> None:
        """Measure, and raise the Fault that forbids going on, if there is one."""
        self.monitor.read()
        if self._cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        if self._motion and (failure := self.transport.failure()):
            raise Fault("controller_failed", failure.message)
        self.monitor.require_fresh()
        for arm in self.hands.lost(self.monitor.q):
            name = self.hands.held[arm].thing.id
            self._let_go(name)
            raise Fault("dropped", f"the {arm} hand has lost its hold on {name}")
        self._check_path()
        self.interlock()
        self._guard()

    def _until(self, done: Callable[[], bool], seconds: float) -> bool:
        """Keep checking until `done`. False if that much time passes first."""
        deadline = self.monitor.now + seconds
        while self.monitor.now <= deadline:
            self.transport.wait(PERIOD)
            self._check()
            if done():
                return True
        return False

    def _move(self, move: Move) -> None:
        cell, monitor, settings = self.cell, self.monitor, self.settings
        names = tuple(name for name in cell.joints if name in self.transport.joints)
        joints = [cell.index[name] for name in names]
        move = widened(move, names, self._goal[joints])
        measured = np.clip(monitor.q, cell.limits.lower, cell.limits.upper)
        offset = measured - self._goal
        turns = offset - monitor.difference(measured, self._goal)
        curve = Curve(shifted(move, offset[joints], turns[joints]))
        start = self.transport.now() + settings.start_delay
        self._motion, self._goal[joints] = (curve, start), move.positions[-1]
        self.transport.follow(curve.move, start)
        end, watched = start + curve.duration, np.flatnonzero(self._watched).tolist()

        def errors() -> Array:
            return abs(monitor.difference(monitor.q, self._goal)) * self._watched

        def arrived() -> bool:
            return (
                monitor.stamps[watched].min() >= end
                and errors().max() <= settings.arrival_tolerance
                and monitor.resting(watched)
            )

        if not self._until(arrived, end - monitor.now + settings.arrival_timeout):
            joint, error = cell.joints[int(errors().argmax())], errors().max()
            if error <= settings.arrival_tolerance:
                raise Fault("not_arrived", "the arms do not come to rest at their goal")
            raise Fault("not_arrived", f"{joint} stays {error:.3f} short of its goal")
        self._motion = None

    def _shape_hands(self, move: Move) -> bool:
        """If this is a move of empty grippers, make it."""
        arms = [arm for arm in self.cell.arms.values() if arm.gripper.joint in move.joints]
        for arm in arms:
            position = move.positions[-1, move.joints.index(arm.gripper.joint)]
            self._gripping.open(arm.name, float(position))
        return bool(arms)

    def _let_go(self, name: str) -> None:
        self._objects[name] = self.scene.find(name).model_copy(update={"held_by": None})

    def _grip(self, step: Grip) -> None:
        if step.action == "grasp":
            thing = self.scene.find(step.object)
            self._closing_on = set() if shape_of(thing).regular else {thing.id}
            self._gripping.grasp(step, thing)
        else:
            self._let_go(step.object)
            self._gripping.release(step.arm, step.position)

    def _brake(self) -> None:
        """Send the stop at once, then see that it works."""
        if self._motion is None:
            return
        monitor, (curve, start) = self.monitor, self._motion
        failure, now = self.transport.failure(), self.transport.now()
        errors = joints_off_path(monitor, self._path()) * self._watched
        off_path = (errors > self.settings.tracking_tolerance / 2) & monitor.fresh
        off_path |= np.isin(self.cell.joints, failure.joints if failure else ())
        for arm in self.cell.arms.values():
            off_path[list(arm.joints)] = off_path[list(arm.joints)].any()
        velocity = np.nan_to_num(monitor.velocity())
        if failure:  # such a controller holds still, whatever its joints did just before
            velocity[np.isin(self.cell.joints, failure.joints)] = 0.0
        elapsed = max(now, monitor.latest) - start
        stop = brake(self.cell, curve, elapsed, off_path, monitor.q, velocity)
        self.transport.follow(stop, now)
        timeout = self.settings.arrival_timeout
        if not monitor.settles(np.flatnonzero(self._watched), stop.times[-2], timeout):
            self.transport.halt()
