"""The planner: a problem in, a checked plan or a reason out."""

import time
from collections.abc import Sequence as Items
from importlib import import_module
from random import Random
from threading import Event as Flag

import numpy as np

from tamp_sampler_ros.collision.compiled import load_robot
from tamp_sampler_ros.geometry.shapes.mesh import check_mesh_sizes
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.goals import Join, MoveJoints
from tamp_sampler_ros.model.plan import Failure, Grip, Left, Move, Plan, Seconds, Snapshot
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.actions.base import Action
from tamp_sampler_ros.planning.actions.from_goals import from_goals
from tamp_sampler_ros.planning.actions.from_keyframes import from_keyframes
from tamp_sampler_ros.planning.failure import (
    Budget,
    BudgetExhausted,
    MotionPlanner,
    PathNotFound,
    PlanningFailure,
    snapshot,
)
from tamp_sampler_ros.planning.motion.free_space import FreeSpace
from tamp_sampler_ros.planning.motion.schedule import Blocked, Schedule
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.naming import left_behind
from tamp_sampler_ros.planning.samplers.choice import Sampler, choose_sampler
from tamp_sampler_ros.planning.samplers.learned import Model
from tamp_sampler_ros.planning.samplers.weights import find_weights
from tamp_sampler_ros.planning.state import Event, State, initial_state, surroundings
from tamp_sampler_ros.planning.task.references import (
    Resolved,
    Unresolved,
    is_optional,
    is_set,
    resolve,
    staying,
)
from tamp_sampler_ros.planning.task.sequence import Sequence
from tamp_sampler_ros.planning.warm_up import warm_up
from tamp_sampler_ros.robot.cell import Cell

DIFFERENT = 0.3  # radians or metres, in some joint of some keyframe, between diverse plans


def _snapshot(state: State, event: Event) -> Snapshot:
    grips = tuple(
        Grip.trusted(
            action=contact.action,
            arm=state.arm_name(contact.arm),
            object=state.things[contact.thing].id,
            position=contact.engaged if contact.action == "grasp" else contact.released,
        )
        for contact in event.contacts
        if contact.action != "hold"
    )
    return snapshot(state, event.q, event.poses, grips)


def _left(sequence: Sequence, numbers: dict[Action, int]) -> tuple[Left, ...]:
    things, left = sequence.state.things, sequence.optional.left
    return tuple(left_behind(numbers[a], things[a.thing], *why) for a, why in left.items())


def _alike(a: list[Event], b: list[Event]) -> bool:
    return len(a) == len(b) and all(
        np.abs(one.q - other.q).max() < DIFFERENT for one, other in zip(a, b, strict=True)
    )


class Planner:
    """Plans for one cell. Making one loads the kernels; after that, threads may share it.

    A `motion_planner` plans the free paths in its place. They are timed and checked like its own.
    """

    def __init__(self, cell: Cell, motion_planner: MotionPlanner | None = None) -> None:
        self._motion_planner = motion_planner
        self.cell, self.robot = cell, load_robot(cell)
        self._fixtures = surroundings(cell.file)
        self._arm_dofs = self.robot.world.dofs["arms"] > 0
        self.models = {kind: Model(w) for kind, w in find_weights(self.robot).items()}
        warm_up(self.robot, self.models)

    def plan(
        self,
        problem: Problem,
        seed: int = 0,
        timeout: float = 10.0,
        sampler: str = "auto",
        trials: int | None = None,
        keyframes_only: bool = False,
        cancel: Flag | None = None,
    ) -> Plan:
        """A checked plan, or one that is not `solved` and has a `reason`. Raises InputError.

        Args:
            problem: The scene, the start, and goals or keyframes.
            seed: The same seed gives the same plan.
            timeout: Seconds, from the call to giving up.
            sampler: Where seeds come from: auto, analytic, learned, nearest, rand-data or rand.
            trials: The most seeds to solve, or None for no limit.
            keyframes_only: Stop before the motion. The result cannot be executed.
            cancel: Setting it from another thread ends the search.
        """
        return self.plans(problem, 1, seed, timeout, sampler, trials, keyframes_only, cancel)[0]

    def plans(
        self,
        problem: Problem,
        count: int,
        seed: int = 0,
        timeout: float = 10.0,
        sampler: str = "auto",
        trials: int | None = None,
        keyframes_only: bool = False,
        cancel: Flag | None = None,
    ) -> list[Plan]:
        """Up to `count` plans that differ in their keyframes; or one unsolved, if there is none."""
        if not timeout > 0 or count < 1 or (trials is not None and trials < 1):
            raise InputError("timeout, trials and count must be above 0")
        if meshes := [thing for thing in problem.objects + self._fixtures if thing.mesh]:
            import_module("trimesh")  # like loading the kernels, this is not on the clock
        started = time.perf_counter()
        check_mesh_sizes(meshes, timeout)
        budget = Budget(Random(int(seed)), started + timeout, trials, cancel, self._motion_planner)
        plans: list[Plan] = []
        seen: list[list[Event]] = []
        for _ in range(10 * count):
            plan, events = self._plan(problem, budget, sampler, keyframes_only, started)
            if not plan.solved:
                return plans or [plan]
            budget.variety += 3
            if not any(_alike(events, other) for other in seen):
                plans.append(plan)
                seen.append(events)
            if len(plans) == count:
                break
        return plans

    def among(self, objects: Items[SceneObject]) -> FreeSpace:
        """A scene set up for path queries, such as `planner.among(objects).path(start, goal)`."""
        scene = Problem.model_construct(objects=tuple(objects))
        return FreeSpace(initial_state(self.robot, scene, self._fixtures), self._arm_dofs)

    def sequence(self, problem: Problem, sampler: Sampler, budget: Budget) -> Sequence:
        """The search for a problem's keyframes, not yet begun. Raises Infeasible."""
        return self._sequence(problem, self._resolve(problem), sampler, budget)[0]

    def _resolve(self, problem: Problem) -> Resolved:
        problem.check_names({thing.id for thing in self._fixtures})
        return resolve(problem.goals, problem.objects + self.cell.file.fixtures)

    def _sequence(
        self, asked: Problem, found: Resolved, sampler: Sampler, budget: Budget
    ) -> tuple[Sequence, dict[Action, int]]:
        """With the number of the goal that each action is for."""
        goals, taught, numbers = found.goals, asked.keyframes, dict[Action, int]()
        problem = asked
        if goals is not asked.goals:
            objects = staying(asked.objects, found.kept)
            problem = asked.model_copy(update={"goals": goals, "objects": objects})
        state = initial_state(self.robot, problem, self._fixtures)
        if taught:
            actions = from_keyframes(state, taught)
        else:
            actions = from_goals(state, goals, found.numbers)
            of_objects = (n for n in found.numbers if not isinstance(asked.goals[n], MoveJoints))
            numbers = dict(zip(actions, of_objects, strict=True))
        MotionValidator(state, "start", self._arm_dofs, state.q).refuse_collision(state.q)
        optional = {action for action, n in numbers.items() if is_optional(asked.goals[n])}
        of_sets = {action for action, n in numbers.items() if is_set(asked.goals[n])}
        return Sequence(state, actions, sampler, budget, optional, of_sets), numbers

    def _joint_values(self, named: dict[str, float], field: str) -> dict[int, float]:
        cell, limits = self.cell, self.cell.limits
        q = cell.configuration(named, field).clip(limits.lower, limits.upper)
        for name in named:
            leader = int(cell.leader[cell.model.getJointId(name) - 1])
            if cell.joints[leader] not in named:
                raise InputError(f"{field}.{name}: it mimics {cell.joints[leader]}; name that")
            if np.isinf(limits.velocity[leader]):
                raise InputError(f"{field}.{name}: it has no velocity limit, so it is not moved")
        return {cell.index[name]: float(q[cell.index[name]]) for name in named.keys() & cell.index}

    def _joint_goals(self, problem: Problem) -> dict[int, float]:
        values: dict[int, float] = {}
        for number, goal in enumerate(problem.goals):
            if isinstance(goal, MoveJoints):
                field = f"goals[{number}].joints"
                if any(isinstance(other, Join) for other in problem.goals):
                    raise InputError(f"{field}: moving on would undo the join")
                for dof, value in self._joint_values(goal.joints, field).items():
                    if values.setdefault(dof, value) != value:
                        raise InputError(f"{field}.{self.cell.joints[dof]}: another goal differs")
        return values

    def _plan(
        self, problem: Problem, budget: Budget, sampler: str, keyframes_only: bool, started: float
    ) -> tuple[Plan, list[Event]]:
        draw, joints = choose_sampler(sampler, self.models), self._joint_goals(problem)
        sequence, to_keyframes = None, 0.0

        def answer(solved: bool, **fields: object) -> Plan:
            seconds = Seconds.trusted(keyframes=to_keyframes, total=time.perf_counter() - started)
            return Plan.trusted(solved=solved, trials=budget.trials, seconds=seconds, **fields)

        try:
            found = self._resolve(problem)
            sequence, numbers = self._sequence(problem, found, draw, budget)
            state = sequence.state
            sequence.complete()
            to_keyframes = time.perf_counter() - started
            if keyframes_only:
                keyframes = tuple(_snapshot(state, event) for event in sequence.events)
                left = found.left + _left(sequence, numbers)
                return answer(True, keyframes=keyframes, left=left), sequence.events
            steps = add_motion(Schedule(state, budget), sequence, joints)
            left = found.left + _left(sequence, numbers)
            return answer(True, steps=steps, left=left), sequence.events
        except Unresolved as error:
            failure = Failure(step=error.field, limit=error.cause)
            return answer(False, reason=str(error), failure=failure), []
        except PlanningFailure as error:
            return answer(False, reason=str(error), failure=error.failure), []
        except BudgetExhausted as exhausted:
            last = (sequence and sequence.obstacle) or exhausted.__cause__
            if not isinstance(last, PlanningFailure) or (budget.cancel and budget.cancel.is_set()):
                return answer(False, reason=str(exhausted)), []
            return answer(False, reason=f"{exhausted}; {last}", failure=last.failure), []


def add_motion(
    schedule: Schedule, sequence: Sequence, joints: dict[int, float]
) -> tuple[Move | Grip, ...]:
    """The steps through a sequence's keyframes. Those that no motion reaches are sampled anew."""
    while True:
        try:
            schedule.follow(sequence.events)
            schedule.finish(joints)
            return schedule.steps
        except Blocked as blocked:
            sequence.set_back(blocked.event, blocked.error)
        except PlanningFailure as error:
            if not sequence.events and not isinstance(error, PathNotFound):
                raise
            sequence.set_back(len(sequence.events) - 1, error)
        sequence.complete()
