"""Look, plan, move, and look again, until the job is done or there is a reason to stop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from threading import Event, Lock
from typing import Protocol

import numpy as np
from scipy.spatial.distance import cdist

from tamp_sampler_ros.collision.compiled import load_robot
from tamp_sampler_ros.execution import confirmation
from tamp_sampler_ros.execution.checks import check_plan, check_speed
from tamp_sampler_ros.execution.jobs import Job
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.monitors.path import warm_up
from tamp_sampler_ros.execution.monitors.scene import SceneMonitor
from tamp_sampler_ros.execution.monitors.scene_changes import counterpart, difference, landmarks
from tamp_sampler_ros.execution.narration import Report, called, quiet
from tamp_sampler_ros.execution.outcome import Cause, Fault, Outcome
from tamp_sampler_ros.execution.run_log import RunLog
from tamp_sampler_ros.execution.sight import Eyes, Look, Watch, look, told
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.goals import Join, MoveJoints, Place, Target
from tamp_sampler_ros.model.plan import Plan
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
AVERAGING = 1.5  # seconds over which perception averages its fits of parts that are to be joined
SAME_PLACE = 0.02  # metres within which a listed object is taken for one that should be there
GLANCES = 3  # frames in which held parts may be measured, of which the first shows them arriving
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
        self._put: dict[str, SceneObject] = {}
        self._robot = load_robot(supervisor.cell)
        warm_up(self._robot)

    def run(self, job: Job, request: Request | None = None) -> Outcome:
        """Work until a look at the scene shows that `job` is done."""
        return self._session(lambda: self._work(job), request)

    def execute(
        self, problem: Problem, plan: Plan, request: Request | None = None, seen: bool = True
    ) -> Outcome:
        """Carry out one plan, unless its start has changed or its way is blocked, and look.

        The arms go beyond the plan only if the camera cannot confirm it from where that ends.
        `seen` is False for a scene that did not come from perception. Such a plan runs without
        a camera too, but what it does to objects is then `unconfirmed`.
        """

        def once() -> None:
            self._log.problem(problem)
            self._log.plan(plan)
            self._carry_out(problem, plan, seen)
            self._confirm(problem, plan, seen)

        return self._session(once, request)

    def recover(self, request: Request | None = None) -> Outcome:
        """Put what is held back where it came from, and go home."""
        return self._session(lambda: self._work(None), request)

    def _session(self, work: Callable[[], None], request: Request | None) -> Outcome:
        if not self._busy.acquire(blocking=False):
            return Outcome(success=False, cause="busy", message="another request is running")
        try:
            self._request, self.mishaps, self._put = request or Request(), [], {}
            self._log = RunLog(self.supervisor.cell, None)
            try:
                if self._request.speed is not None:
                    check_speed(self._request.speed)
                self._log = RunLog(self.supervisor.cell, self.logs)
                work()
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
            return self._finish(None)
        finally:
            self._busy.release()

    def _finish(self, fault: Fault | None) -> Outcome:
        outcome = Outcome(
            success=fault is None,
            cause=fault.cause if fault else None,
            message=str(fault or "done"),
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

    def _look(self, aloud: bool = True) -> Look:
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

    def _carry_out(
        self, problem: Problem, plan: Plan, seen: bool = True, activity: str | None = None
    ) -> None:
        """See that nothing has got in the plan's way since it was made, and watch it run."""
        supervisor, request, settings = self.supervisor, self._request, self.supervisor.settings
        speed = request.speed or settings.speed
        check_plan(supervisor.cell, supervisor.transport.joints, settings, problem, plan, speed)
        robot = getattr(self.planner, "robot", self._robot)  # which has the attached tools
        monitor = SceneMonitor(robot, problem, plan, settings.scene_tolerance, seen)
        watch = Watch(self.eyes, supervisor, monitor, seen)
        watch.before(problem, self._look(aloud=False) if seen or self._has_camera() else None)
        if activity:
            self._say(activity)
        supervisor.run(problem, plan, request.speed, request.cancel, self._say, watch)

    def _has_camera(self) -> bool:
        sight, supervisor = self.eyes.latest(), self.supervisor
        age = supervisor.transport.now() - sight.stamp if sight and sight.trusted else np.inf
        return age < supervisor.settings.look_timeout

    def _way_out(self, scene: Scene) -> tuple[SceneObject, ...]:
        """The objects without the unseen space that a hand has stopped in, and must now leave."""
        cell, q = self.supervisor.cell, self.supervisor.monitor.q
        hands = np.array([cell.tcp_pose(arm, q)[:3, 3] for arm in cell.arms])
        return tuple(
            thing
            for thing in scene.objects
            if not thing.hidden_by or not (cdist(landmarks(thing), hands) < FINGERS).any()
        )

    def _attempt(self, problem: Problem, activity: str | None = None, seen: bool = True) -> Plan:
        problem, plan = self._plan(problem, aloud=activity is None)
        self._carry_out(problem, plan, seen, activity)
        return plan

    def _around(self, expected: Scene, seen: bool) -> tuple[SceneObject, ...]:
        """What to plan among: all that is seen now, and what should be there but is not in sight.

        A scene that was given has what no camera sees, so it stays, with the newest obstacles.
        """
        if not seen:
            things = self.supervisor.hands.into(expected, self.supervisor.monitor.q).objects
            return tuple({thing.id: thing for thing in (*things, *told(self.eyes))}.values())
        scene = self._look(aloud=False).scene
        names = {thing.id for thing in scene.objects}
        return self._way_out(scene) + tuple(
            thing
            for thing in expected.objects
            if thing.movable and thing.id not in names and not counterpart(thing, scene, SAME_PLACE)
        )

    def _go_to(self, goals: list[MoveJoints], expected: Scene, seen: bool, activity: str) -> None:
        start, tolerance = self.supervisor.measure(), self.supervisor.settings.start_tolerance
        wanted = (item for goal in goals for item in goal.joints.items())
        if any(abs(start.get(joint, value) - value) > tolerance for joint, value in wanted):
            problem = Problem(objects=self._around(expected, seen), goals=tuple(goals))
            self._attempt(problem, activity, seen)

    def _go_home(self, expected: Scene, seen: bool = True) -> None:
        cell = self.supervisor.cell
        joints = {cell.joints[j]: float(cell.home[j]) for a in cell.arms.values() for j in a.joints}
        self._go_to([MoveJoints(joints=joints)], expected, seen, "going home")

    def _confirm(self, problem: Problem, plan: Plan, seen: bool) -> None:
        """Raise Fault unless the camera shows what a plan has just done to objects."""
        expected = self.supervisor.scene
        join = confirmation.join_of(problem, expected)
        placed = confirmation.put_down(plan, expected)
        if (join or placed) and not (seen or self._has_camera()):
            raise Fault("unconfirmed", "the plan has run, but no camera has checked its result")
        whole = Scene.trusted(objects=expected.objects + self.supervisor.cell.file.fixtures)
        try:
            if placed:
                confirmation.confirm_places(problem, plan, whole, self._look(), seen)
        except Fault as fault:
            if fault.cause not in ("unconfirmed", "goal_missed") or self.supervisor.hands.held:
                raise
            try:
                self._go_home(expected, seen)  # out of the camera's way
            except Fault as other:
                raise fault if other.cause == "no_plan" else other from None
            confirmation.confirm_places(problem, plan, whole, self._look(), seen)
            ends = [goal for goal in problem.goals if isinstance(goal, MoveJoints)]
            self._go_to(ends, expected, seen, "going back")
        if join:
            self._confirm_join(join, seen)

    def _confirm_join(self, join: Join, seen: bool = True) -> None:
        """Measure the parts in the hands. If they are hidden, join them again in better view."""
        supervisor, places = self.supervisor, None
        hands = supervisor.hands
        parts = {hold.thing.id: hold.thing for hold in hands.held.values()}
        while True:
            self._say("looking")
            for _ in range(GLANCES):
                supervisor.transport.wait(PERIOD)
                now = self._look(aloud=False)
                if confirmation.confirm_join(join, hands, now, supervisor.monitor.q):
                    return
            if places is None:
                lay = [parts[join.to], parts[join.join]]
                places = list(confirmation.viewpoints(supervisor.cell, lay, now.camera))
                places = [place for place in places if place != join.near]
            if not places:
                raise Fault("unconfirmed", "the camera does not see enough of the joined parts")
            goal = join.model_copy(update={"near": places.pop(0)})
            again = Problem(objects=self._around(supervisor.scene, seen), goals=(goal,))
            try:
                self._attempt(again, "showing the join to the camera", seen)
            except Fault as fault:
                if fault.cause != "no_plan":
                    raise

    def _recover(self) -> None:
        supervisor, expected = self.supervisor, Scene(objects=())
        supervisor.free_hands(self._request.cancel)
        if things := [hold.thing for hold in supervisor.hands.held.values()]:
            scene = self._look().scene
            goals = tuple(Place(place=o.id, at=Target(xyz=o.xyz, rpy=o.rpy)) for o in things)
            activity = f"putting down {' and '.join(map(called, things))}"
            self._attempt(Problem(objects=self._way_out(scene), goals=goals), activity)
            expected = supervisor.scene
        self._go_home(expected)

    def _pause(self, seconds: float = SETTLE) -> None:
        for _ in range(round(seconds / PERIOD)):
            self.supervisor.transport.wait(PERIOD)
            self.eyes.latest()
            if self._request.cancel.is_set():
                raise Fault("cancelled", "the run was cancelled")

    def _await_stillness(self) -> None:
        """Plan around no arm that is still moving, unless it goes on for `look_timeout`."""
        for _ in range(ceil(self.supervisor.settings.look_timeout / SETTLE)):
            before = self.eyes.latest()
            self._pause()
            after = self.eyes.latest()
            if not (before and after and difference(before.scene, after.scene, SAME_PLACE)):
                return

    def _ask(self, job: Job) -> tuple[Problem | None, Look]:
        """Look, and have the job say what is left. What it has placed must be in sight."""
        supervisor, tries = self.supervisor, 0
        while True:
            now = self._look()
            wanted = job.next(Scene(objects=now.scene.objects + supervisor.cell.file.fixtures))
            unseen = [o for o in now.scene.objects if o.id in job.placed and o.id in now.unseen]
            if wanted or not (thing := next((o for o in unseen if not o.held_by), None)):
                if wanted is None:
                    confirmation.require_seated(self._put.values(), now.scene)
                return wanted, now
            if (tries := tries + 1) > supervisor.settings.retries:
                raise confirmation.hidden(thing)
            self._pause()  # whatever hides it may be passing

    def _advance(self, job: Job) -> bool:
        """Look, and carry out one plan. False if there is nothing left to do."""
        supervisor, (wanted, now) = self.supervisor, self._ask(job)
        if wanted and any(isinstance(goal, Join) for goal in wanted.goals):
            self._pause(AVERAGING)
            wanted, now = self._ask(job)
        if wanted is None:
            return False
        goals = tuple(confirmation.in_view(goal, supervisor.cell, now) for goal in wanted.goals)
        wanted = wanted.model_copy(update={"objects": now.scene.objects, "goals": goals})
        plan = self._attempt(wanted)
        if wanted.keyframes:  # a goal's own check does this
            names = confirmation.put_down(plan, supervisor.scene)
            self._put |= {name: supervisor.scene.find(name) for name in names}
        if join := confirmation.join_of(wanted, supervisor.scene):
            self._confirm_join(join)
        job.carried_out(supervisor.scene)
        if not supervisor.hands.held and not any(isinstance(g, MoveJoints) for g in wanted.goals):
            self._go_home(supervisor.scene)  # out of the camera's way
        return True

    def _work(self, job: Job | None) -> None:
        """Do the job, or without one only recover.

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
                    return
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
                if fault.cause == "scene_changed":
                    self._await_stillness()
                else:
                    self._pause()
