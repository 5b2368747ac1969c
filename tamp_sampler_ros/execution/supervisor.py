"""The one supervisor. It runs a plan step by step, and believes only what the joints report."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tamp_sampler_ros.execution.checks import check_plan, check_start
from tamp_sampler_ros.execution.gripping import Gripping
from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD, JointStateMonitor
from tamp_sampler_ros.execution.motion.driver import Driver
from tamp_sampler_ros.execution.narration import Report, describe, quiet
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.trajectory import slowed
from tamp_sampler_ros.execution.transport import Transport
from tamp_sampler_ros.model.plan import Grip, Move, Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.cell import Cell

STEADY = 0.3  # seconds for which the fingers must agree before what a hand holds is revised


class Progress(NamedTuple):
    """How far a plan has come."""

    step: int
    time: float
    """Seconds into that step, in the plan's own times, as measured on the arm that is last."""
    speed: float
    """Seconds of the plan that pass in one second, or fewer if the robot slows itself down."""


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
        self.driver = Driver(transport, self.monitor, settings)
        self.hands = Hands(cell, self.settings.grip_tolerance, memory)
        self.interlock: Callable[[], None] = quiet
        self._gripping = Gripping(transport, self.monitor, self.hands, self.settings, self._until)
        self._objects: dict[str, SceneObject] = {}
        self._cancel = Event()
        self._guard: Callable[[], None] = quiet
        self._slipping: dict[str, float] = {}
        self._step, self._speed = 0, settings.speed

    @property
    def scene(self) -> Scene:
        objects = self._objects | self.hands.carried(self.monitor.q)
        return Scene(objects=tuple(objects.values()))

    @property
    def progress(self) -> Progress:
        elapsed = self.driver.leg.time if self.driver.leg else 0.0
        return Progress(self._step, elapsed * self._speed, self._speed)

    def _await_steady_fingers(self) -> None:
        """A glitch that shows them shut must not make a full hand count as empty."""
        for _ in range(round(STEADY / PERIOD)):
            self.transport.wait(PERIOD)
            self.monitor.read()
            if not self.hands.lost(self.monitor.q) and not self.hands.uncertain:
                break
        self.monitor.require_fresh()

    def measure(self) -> dict[str, float]:
        """Fresh joint values to plan from. Holds that the fingers contradict end here."""
        self.monitor.restart()
        for _ in range(round(self.settings.arrival_timeout / PERIOD)):
            self.monitor.read()
            if self.monitor.fresh[self.monitor.needed].all():
                break
            self.transport.wait(PERIOD)
        self.monitor.require_fresh()
        if self.hands.lost(self.monitor.q) or self.hands.uncertain:
            self._await_steady_fingers()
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
        self.driver.rest_at(self.cell.configuration(problem.start, "start"))
        check_start(self.monitor, self.hands, self.settings, problem, self.driver.goal)
        self._objects = {thing.id: thing for thing in problem.objects}
        for thing in problem.objects:
            if (arm := thing.held_by) and arm not in self.hands.held:
                self.hands.take(arm, thing, self.monitor.q, self.cell.arms[arm].gripper.open)
        self._cancel, self._guard = cancel or Event(), guard
        try:
            for number, step in enumerate(plan.steps):
                self._step, self._speed = number, speed
                report(describe(plan.steps[number:], self.scene), number / len(plan.steps))
                if not self._check():
                    self._until(lambda: True, inf)
                if isinstance(step, Grip):
                    self._grip(step)
                elif not self._shape_hands(step):
                    self.driver.move(slowed(step, speed), self._until)
        except BaseException:
            self.driver.stop()
            raise
        finally:
            self._guard, self._slipping = quiet, {}

    def free_hands(self, cancel: Event | None = None) -> None:
        """After a fault, open the hands that hold nothing, or only what the other one holds."""
        self.driver.rest_at(self.cell.configuration(self.measure()))
        self._cancel = cancel or Event()
        self._gripping.free()

    def intervene(self, move: Move, start: float) -> None:
        """Brake a move that someone else has sent. It is best to have had `driver` follow it."""
        if self.driver.leg is None:
            self.driver.adopt(move, start)
        self.driver.stop()

    def _check_hands(self) -> None:
        """One reading of the fingers may be an outlier, so a loss must show in two."""
        monitor, earlier = self.monitor, self._slipping
        lost = self.hands.lost(monitor.q)
        self._slipping = {arm: monitor.stamps[self.cell.arms[arm].finger] for arm in lost}
        for arm, stamp in self._slipping.items():
            if earlier.get(arm, stamp) != stamp:
                name = self.hands.held[arm].thing.id
                self._let_go(name)
                raise Fault("dropped", f"the {arm} hand has lost its hold on {name}")

    def _check(self) -> bool:
        """Measure, and raise the Fault that forbids going on. False if the reading is in doubt."""
        self.driver.read()
        self.interlock()
        if self._cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        if self.driver.leg and (failure := self.transport.failure()):
            raise Fault("controller_failed", failure.message)
        if not self.driver.observe():
            return False
        self._check_hands()
        self._guard()
        return not self._slipping

    def _until(self, done: Callable[[], bool], seconds: float) -> bool:
        """Keep checking until `done`. False if that much time passes first."""
        deadline = self.monitor.now + seconds
        while self.monitor.now <= deadline:
            self.transport.wait(PERIOD)
            if self._check() and done():
                return True
        return False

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
            self._gripping.grasp(step, self.scene.find(step.object))
        else:
            self._let_go(step.object)
            self._gripping.release(step.arm, step.position)
