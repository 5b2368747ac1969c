"""Look, plan, move, and look again, until the job is done or there is a reason to stop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock
from typing import Protocol

import numpy as np
from scipy.spatial.distance import cdist

from tamp_sampler_ros.execution.checks import check_speed
from tamp_sampler_ros.execution.jobs import Job
from tamp_sampler_ros.execution.monitors.fragments import without_fragments
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.monitors.scene_changes import counterpart, difference, landmarks
from tamp_sampler_ros.execution.narration import Report, called, quiet
from tamp_sampler_ros.execution.outcome import Cause, Fault, Outcome
from tamp_sampler_ros.execution.run_log import RunLog
from tamp_sampler_ros.execution.sight import Eyes, look, watch
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.goals import MoveJoints, Place, Target
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject

MISHAPS: tuple[Cause, ...] = (
    "empty_grasp",
    "dropped",
    "scene_changed",
    "start_changed",
    "goal_missed",
    "no_plan",
)
"""The faults that another look and another plan can mend. The others need a person."""
SETTLE = 0.6  # seconds after a mishap in which things come to rest, and perception catches up
FINGERS = 0.1  # metres from a TCP within which its fingers are taken to be


class Plans(Protocol):
    """A `Planner`, or something that also has its plans checked or joined elsewhere."""

    def plan(self, problem: Problem, *, seed: int, timeout: float, cancel: Event) -> Plan: ...


@dataclass
class Request:
    """How to run.

    Args:
        speed: A share of the planned speed, up to 1. By default that of the settings.
        cancel: Stops the run when it is set.
        report: Told of each activity as it begins.
        seed: The planner's, for the first try.
    """

    speed: float | None = None
    cancel: Event = field(default_factory=Event)
    report: Report = quiet
    seed: int = 0


def _needed(problem: Problem, plan: Plan) -> list[SceneObject]:
    """The objects that a plan moves, or puts others on or beside."""
    grasped = {step.object for step in plan.steps if isinstance(step, Grip)}
    bases = {goal.base for goal in problem.goals if isinstance(goal, Place)}
    names = grasped | bases | {keyframe.reference for keyframe in problem.keyframes}
    return [thing for thing in problem.objects if thing.id in names]


class ClosedLoop:
    """The door to a robot: one request at a time, each with an `Outcome`.

    Only Ctrl-C and programming errors are raised, after braking and logging. `mishaps` has the
    causes after which the last request tried again.

    Args:
        supervisor: Moves the robot. Its settings are the loop's too.
        planner: For the supervisor's cell.
        eyes: Perception, with stamps in seconds on the robot's clock.
        logs: The folder in which each request leaves its log.
    """

    def __init__(
        self, supervisor: Supervisor, planner: Plans, eyes: Eyes, logs: Path | None = None
    ) -> None:
        self.supervisor, self.planner, self.eyes, self.logs = supervisor, planner, eyes, logs
        self._busy = Lock()
        self._request, self.mishaps = Request(), list[Cause]()
        self._log = RunLog(supervisor.cell, None)

    def run(self, job: Job, request: Request | None = None) -> Outcome:
        """Work until a look at the scene shows that `job` is done."""
        return self._session(lambda: self._work(job), request)

    def execute(
        self, problem: Problem, plan: Plan, request: Request | None = None, seen: bool = True
    ) -> Outcome:
        """Carry out one plan, unless its start or scene has changed.

        `seen` is False for a scene that did not come from perception, which is then not asked.
        """

        def once() -> None:
            self._log.problem(problem)
            self._log.plan(plan)
            if seen:
                self._require_unchanged(problem, self._look(), _needed(problem, plan))
            self._carry_out(problem, plan, seen)

        return self._session(once, request)

    def recover(self, request: Request | None = None) -> Outcome:
        """Put what is held back where it came from, and go home."""
        return self._session(lambda: self._work(None), request)

    def _require_unchanged(self, before: Scene, now: Scene, needed: list[SceneObject]) -> None:
        tolerance = self.supervisor.settings.scene_tolerance
        if change := difference(*without_fragments(before, now, needed, tolerance), tolerance):
            raise Fault("scene_changed", f"since the plan was made, {change}")

    def _session(self, work: Callable[[], str | None], request: Request | None) -> Outcome:
        if not self._busy.acquire(blocking=False):
            return Outcome(success=False, cause="busy", message="another request is running")
        try:
            self._request, self.mishaps = request or Request(), []
            self._log = RunLog(self.supervisor.cell, None)
            try:
                if self._request.speed is not None:
                    check_speed(self._request.speed)
                self._log = RunLog(self.supervisor.cell, self.logs)
                caveat = work()
            except Fault as fault:
                return self._finish(fault)
            except InputError as error:
                return self._finish(Fault("bad_request", str(error)))
            except KeyboardInterrupt:
                self._finish(Fault("cancelled", "the run was interrupted"))
                raise
            except Exception as error:
                self._finish(Fault("error", repr(error)))
                raise
            return self._finish(None, caveat)
        finally:
            self._busy.release()

    def _finish(self, fault: Fault | None, caveat: str | None = None) -> Outcome:
        outcome = Outcome(
            success=fault is None,
            cause=fault.cause if fault else None,
            message=str(fault or (f"done, but {caveat}" if caveat else "done")),
            retries=len(self.mishaps),
            log=str(self._log.folder or ""),
        )
        try:
            self._log.write(outcome)
        except InputError as error:
            return outcome.model_copy(update={"message": f"{outcome.message} ({error})"})
        return outcome

    def _say(self, activity: str, progress: float = 0.0) -> None:
        self._log.note(self.supervisor.transport.now(), activity)
        self._request.report(activity, progress)

    def _look(self, aloud: bool = True) -> Scene:
        if aloud:
            self._say("looking")
        return look(self.eyes, self.supervisor, self._request.cancel)

    def _plan(self, problem: Problem, aloud: bool = True) -> tuple[Problem, Plan]:
        problem = problem.model_copy(update={"start": self.supervisor.measure()})
        seed, cancel = self._request.seed + len(self.mishaps), self._request.cancel
        if aloud:
            self._say("planning")
        self._log.problem(problem, seed)
        timeout = self.supervisor.settings.plan_timeout
        plan = self.planner.plan(problem, seed=seed, timeout=timeout, cancel=cancel)
        self._log.plan(plan)
        if cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        if not plan.solved:
            raise Fault("no_plan", plan.reason or "the planner found no plan")
        return problem, plan

    def _carry_out(self, problem: Problem, plan: Plan, seen: bool = True) -> None:
        request = self._request
        guard = watch(self.eyes, self.supervisor, _needed(problem, plan)) if seen else quiet
        self.supervisor.run(problem, plan, request.speed, request.cancel, self._say, guard)

    def _way_out(self, scene: Scene) -> tuple[SceneObject, ...]:
        """The objects without the unseen space that a hand has stopped in, and must now leave."""
        cell, q = self.supervisor.cell, self.supervisor.monitor.q
        hands = np.array([cell.tcp_pose(arm, q)[:3, 3] for arm in cell.arms])
        return tuple(
            thing
            for thing in scene.objects
            if not thing.hidden_by or not (cdist(landmarks(thing), hands) < FINGERS).any()
        )

    def _attempt(self, problem: Problem, scene: Scene, activity: str | None = None) -> None:
        """Plan, see that `scene` has stayed as it was meanwhile, and move."""
        problem, plan = self._plan(problem, aloud=activity is None)
        self._require_unchanged(scene, self._look(aloud=False), _needed(problem, plan))
        if activity:
            self._say(activity)
        self._carry_out(problem, plan)

    def _go_home(self, expected: Scene) -> None:
        """Keep clear of what is seen now, and of what should be there but is not in sight."""
        cell, start = self.supervisor.cell, self.supervisor.measure()
        joints = {cell.joints[j]: float(cell.home[j]) for a in cell.arms.values() for j in a.joints}
        settings = self.supervisor.settings
        if all(abs(start[j] - value) <= settings.start_tolerance for j, value in joints.items()):
            return
        scene = self._look(aloud=False)
        names = {thing.id for thing in scene.objects}
        unseen = tuple(
            thing
            for thing in expected.objects
            if thing.movable
            and thing.id not in names
            and not counterpart(thing, scene, 2 * settings.scene_tolerance)
        )
        home = Problem(objects=self._way_out(scene) + unseen, goals=(MoveJoints(joints=joints),))
        self._attempt(home, scene, "going home")

    def _recover(self) -> None:
        supervisor, expected = self.supervisor, Scene(objects=())
        supervisor.free_hands(self._request.cancel)
        if things := [hold.thing for hold in supervisor.hands.held.values()]:
            scene = self._look()
            goals = tuple(Place(place=o.id, at=Target(xyz=o.xyz, rpy=o.rpy)) for o in things)
            activity = f"putting down {' and '.join(map(called, things))}"
            self._attempt(Problem(objects=self._way_out(scene), goals=goals), scene, activity)
            expected = supervisor.scene
        self._go_home(expected)

    def _pause(self) -> None:
        for _ in range(round(SETTLE / PERIOD)):
            self.supervisor.transport.wait(PERIOD)
            self.eyes.latest()

    def _advance(self, job: Job) -> bool:
        """Look, and carry out one plan. False if there is nothing left to do."""
        scene, supervisor = self._look(), self.supervisor
        wanted = job.next(Scene(objects=scene.objects + supervisor.cell.file.fixtures))
        if wanted is None:
            return False
        self._attempt(wanted.model_copy(update={"objects": scene.objects}), scene)
        job.carried_out(supervisor.scene)
        if not supervisor.hands.held and not any(isinstance(g, MoveJoints) for g in wanted.goals):
            self._go_home(supervisor.scene)  # out of the camera's way
        return True

    def _work(self, job: Job | None) -> str:
        """Do the job, or without one only recover. Returns the job's caveat.

        Retries are counted afresh after each new best, so their number stays bounded.
        """
        self.supervisor.free_hands(self._request.cancel)
        in_a_row, best, mend = 0, 0, job is None
        while True:
            try:
                if mend:
                    self._recover()
                mend = False
                if job is None or not self._advance(job):
                    return job.caveat if job else ""
            except Fault as fault:
                if fault.cause not in MISHAPS:
                    raise
                if job and job.progress > best:
                    in_a_row, best = 0, job.progress
                if in_a_row >= self.supervisor.settings.retries:
                    raise Fault(fault.cause, f"{fault} (after {in_a_row} retries)") from None
                if job and fault.cause == "no_plan" and not mend:
                    job.postpone()
                in_a_row, mend = in_a_row + 1, True
                self.mishaps.append(fault.cause)
                self._say(f"{fault}; trying again")
                self._pause()
