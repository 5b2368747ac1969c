"""One request of the closed loop, and the steps that it is made of: looks, plans and moves."""

from dataclasses import dataclass, field
from math import ceil
from threading import Event
from typing import Protocol

import numpy as np
from scipy.spatial.distance import cdist

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.execution.checks import check_plan
from tamp_sampler_ros.execution.loop.backing_out import StoppedPlan
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.monitors.scene import SceneMonitor
from tamp_sampler_ros.execution.monitors.scene_changes import counterpart, difference, landmarks
from tamp_sampler_ros.execution.narration import Report, quiet
from tamp_sampler_ros.execution.outcome import Cause, Fault
from tamp_sampler_ros.execution.run_log import RunLog
from tamp_sampler_ros.execution.sight import Eyes, Look, Watch, look, told
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.goals import MoveJoints, Place, Target
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.planning.naming import called
from tamp_sampler_ros.planning.task.references import as_planned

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
SAME_PLACE = 0.02  # metres within which a listed object is taken for one that should be there
FIRST_TRY = 0.2  # the share of `plan_timeout` for a search that has other things to fall back on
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


@dataclass
class Run:
    """Each step raises Fault if it fails. `mishaps` has the causes that the run has got over."""

    supervisor: Supervisor
    planner: Plans
    eyes: Eyes
    own_robot: Robot
    request: Request
    log: RunLog
    mishaps: list[Cause]
    stop: StoppedPlan | None = None
    """The last plan, if it did not come to its end."""

    @property
    def robot(self) -> Robot:
        """The planner's, which has the attached tools."""
        return getattr(self.planner, "robot", self.own_robot)

    def whole(self, scene: Scene) -> Scene:
        """With the cell's fixtures, which goals may name too."""
        return Scene(objects=scene.objects + self.supervisor.cell.file.fixtures)

    def say(self, activity: str, progress: float = 0.0) -> None:
        self.log.note(self.supervisor.transport.now(), activity)
        self.request.report(activity, progress)

    def look(self, aloud: bool = True) -> Look:
        if aloud:
            self.say("looking")
        return look(self.eyes, self.supervisor, self.request.cancel)

    def has_camera(self) -> bool:
        sight, supervisor = self.eyes.latest(), self.supervisor
        age = supervisor.transport.now() - sight.stamp if sight and sight.trusted else np.inf
        return age < supervisor.settings.look_timeout

    def search(
        self, problem: Problem, share: float = 1.0, aloud: bool = True
    ) -> tuple[Problem, Plan]:
        """The problem from where the joints are, and the answer within a share of the timeout."""
        problem = problem.model_copy(update={"start": self.supervisor.measure()})
        seed, cancel = self.request.seed + len(self.mishaps), self.request.cancel
        if aloud:
            self.say("planning")
        self.log.problem(problem, seed)
        timeout = share * self.supervisor.settings.plan_timeout
        plan = self.planner.plan(problem, seed=seed, timeout=timeout, cancel=cancel)
        self.log.plan(plan)
        if cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        return problem, plan

    def settled(self, problem: Problem, plan: Plan) -> tuple[Problem, Plan]:
        """A solved plan, and its problem with only the goals that it reaches."""
        if not plan.solved:
            raise Fault("no_plan", plan.reason or "the planner found no plan")
        return as_planned(problem, self.supervisor.cell.file.fixtures, plan.left), plan

    def plan(self, problem: Problem, aloud: bool = True) -> tuple[Problem, Plan]:
        return self.settled(*self.search(problem, aloud=aloud))

    def carry_out(
        self, problem: Problem, plan: Plan, seen: bool = True, activity: str | None = None
    ) -> None:
        """See that nothing has got in the plan's way since it was made, and watch it run."""
        supervisor, request, settings = self.supervisor, self.request, self.supervisor.settings
        speed = request.speed or settings.speed
        check_plan(supervisor.cell, supervisor.transport.joints, settings, problem, plan, speed)
        monitor = SceneMonitor(self.robot, problem, plan, settings.scene_tolerance, seen)
        watch = Watch(self.eyes, supervisor, monitor, seen)
        watch.before(problem, self.look(aloud=False) if seen or self.has_camera() else None)
        if activity:
            self.say(activity)
        try:
            supervisor.run(problem, plan, request.speed, request.cancel, self.say, watch)
        except Fault as fault:
            if fault.cause != "start_changed":
                self.stop = StoppedPlan(problem, plan, supervisor.progress.step)
            raise
        self.stop = None

    def attempt(self, problem: Problem, activity: str | None = None, seen: bool = True) -> None:
        self.carry_out(*self.plan(problem, aloud=activity is None), seen, activity)

    def way_out(self, scene: Scene) -> tuple[SceneObject, ...]:
        """The objects without the unseen space that a hand has stopped in, and must now leave."""
        cell, q = self.supervisor.cell, self.supervisor.monitor.q
        hands = np.array([cell.tcp_pose(arm, q)[:3, 3] for arm in cell.arms])
        return tuple(
            thing
            for thing in scene.objects
            if not thing.hidden_by or not (cdist(landmarks(thing), hands) < FINGERS).any()
        )

    def around(self, expected: Scene, seen: bool) -> tuple[SceneObject, ...]:
        """What to plan among: all that is seen now, and what should be there but is not in sight.

        A scene that was given has what no camera sees, so it stays, with the newest obstacles.
        """
        if not seen:
            things = self.supervisor.hands.into(expected, self.supervisor.monitor.q).objects
            return tuple({thing.id: thing for thing in (*things, *told(self.eyes))}.values())
        scene = self.look(aloud=False).scene
        names = {thing.id for thing in scene.objects}
        return self.way_out(scene) + tuple(
            thing
            for thing in expected.objects
            if thing.movable and thing.id not in names and not counterpart(thing, scene, SAME_PLACE)
        )

    def go_to(self, goals: list[MoveJoints], expected: Scene, seen: bool, activity: str) -> None:
        start, tolerance = self.supervisor.measure(), self.supervisor.settings.start_tolerance
        wanted = (item for goal in goals for item in goal.joints.items())
        if any(abs(start.get(joint, value) - value) > tolerance for joint, value in wanted):
            problem = Problem(objects=self.around(expected, seen), goals=tuple(goals))
            self.attempt(problem, activity, seen)

    def go_home(self, expected: Scene, seen: bool = True) -> None:
        cell = self.supervisor.cell
        joints = {cell.joints[j]: float(cell.home[j]) for a in cell.arms.values() for j in a.joints}
        self.go_to([MoveJoints(joints=joints)], expected, seen, "going home")

    def free_hands(self) -> None:
        """Open those that are empty, and take them out of a heap that they seem to be stuck in."""
        self.supervisor.free_hands(self.request.cancel)
        if self.stop:
            self._back_out(self.stop)

    def _back_out(self, stop: StoppedPlan) -> None:
        supervisor, given = self.supervisor, {thing.id for thing in told(self.eyes)}
        if not (goals := stop.ways_out(supervisor.cell, supervisor.monitor.q)):
            return
        objects = rest = self.way_out(self.look(aloud=False).scene)
        start = supervisor.measure()
        stay = MoveJoints(joints={joint: start[joint] for joint in goals[0].joints})
        while failure := self.search(Problem(objects=rest, goals=(stay,)), aloud=False)[1].failure:
            touching = (o for o in rest if o.id in (failure.pair or ()) and o.id not in given)
            if not (culprit := next((o for o in touching if not o.held_by and stop.knew(o)), None)):
                return
            rest = tuple(thing for thing in rest if thing is not culprit)
        for goal in goals if rest is not objects else ():
            problem, plan = self.search(Problem(objects=rest, goals=(goal,)), FIRST_TRY, False)
            if plan.solved:
                among = problem.model_copy(update={"objects": objects})
                try:
                    return self.carry_out(among, plan, activity="backing out")
                finally:
                    self.stop = self.stop and stop

    def recover(self) -> None:
        """Put what is held back where it came from, and go home."""
        supervisor, expected = self.supervisor, Scene(objects=())
        self.free_hands()
        if things := [hold.thing for hold in supervisor.hands.held.values()]:
            scene = self.look().scene
            goals = tuple(Place(place=o.id, at=Target(xyz=o.xyz, rpy=o.rpy)) for o in things)
            activity = f"putting down {' and '.join(map(called, things))}"
            self.attempt(Problem(objects=self.way_out(scene), goals=goals), activity)
            expected = supervisor.scene
        self.go_home(expected)

    def pause(self, seconds: float = SETTLE) -> None:
        for _ in range(round(seconds / PERIOD)):
            self.supervisor.transport.wait(PERIOD)
            self.eyes.latest()
            if self.request.cancel.is_set():
                raise Fault("cancelled", "the run was cancelled")

    def get_over(self, fault: Fault) -> None:
        """Note a mishap, and let things settle."""
        self.mishaps.append(fault.cause)
        self.say(f"{fault}; trying again")
        if fault.cause != "scene_changed":
            return self.pause()
        # Plan around no arm that is still moving, unless it goes on for `look_timeout`.
        for _ in range(ceil(self.supervisor.settings.look_timeout / SETTLE)):
            before = self.eyes.latest()
            self.pause()
            after = self.eyes.latest()
            if not (before and after and difference(before.scene, after.scene, SAME_PLACE)):
                return
