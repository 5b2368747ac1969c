"""What the closed loop is to achieve. A job says what is left to do in the scene that is seen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from tamp_sampler_ros.execution.monitors.fragments import is_part
from tamp_sampler_ros.execution.monitors.registration import Identities
from tamp_sampler_ros.execution.monitors.scene_changes import counterpart
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.verdict import SLACK, leans, reached
from tamp_sampler_ros.model.goals import (
    Goal,
    Join,
    MoveJoints,
    Place,
    handled_by,
    id_of,
    references,
)
from tamp_sampler_ros.model.plan import Left
from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.reproduction import Match, Reproduction
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.planning.naming import left_behind
from tamp_sampler_ros.planning.task.references import Unresolved, is_optional, resolve
from tamp_sampler_ros.teaching import reproduction


class Job(Protocol):
    """A job serves for one run. `progress` counts what has been achieved, and never falls.

    Once it is done, `placed` has the ids of the objects that must be in sight to confirm that.
    """

    progress: int
    placed: set[str]

    def next(self, scene: Scene) -> Problem | None:
        """The goals or keyframes to plan now, or None if all is done. Otherwise it raises Fault."""

    def carried_out(self, expected: Scene) -> None:
        """The plan for the last problem has run to its end, and should have left this scene."""

    def postpone(self) -> None:
        """The last problem has no plan, so try something else first if there is a choice."""


def renamed(goal: Goal, name: Callable[[str], str]) -> Goal:
    """The goal for other ids."""
    return goal.model_copy(update={key: name(old) for key, old in goal if isinstance(old, str)})


class GoalsJob:
    """Goals that give the ids of perceived objects, or describe them.

    A description is resolved in the first scene, and its object is followed from there. The loop
    does the `sets` first, and `next` gives the other goals.
    """

    def __init__(self, goals: Sequence[Goal]) -> None:
        self.problem = parse(Problem, {"objects": (), "goals": tuple(goals)}, "the request")
        self.progress, self._tried, self._unchecked = 0, False, False
        self._known: Identities | None = None
        self.placed: set[str] = set()
        self._goals: dict[int, Goal] = {}
        """By their numbers and with the first scene's ids, as long as they are not left."""
        self._open: set[int] = set()
        self._left: list[Left] = []

    @property
    def sets(self) -> dict[int, Place]:
        """By their numbers."""
        goals = enumerate(self.problem.goals)
        return {number: goal for number, goal in goals if isinstance(goal, Place) and goal.every}

    def next(self, scene: Scene) -> Problem | None:
        just_run, self._unchecked = self._unchecked, False
        goals = self._restated(scene)
        # A camera cannot tell a box from the same box upside down, so poses are always planned.
        # Joint goals hold only right after their plan, since a recovery takes the arms home.
        self._open = {
            number
            for number, goal in goals.items()
            if (not self._tried and getattr(goal, "at", None))
            or not (just_run if isinstance(goal, MoveJoints) else self._holds(number, goal, scene))
        }
        self.placed = handled_by(goal for goal in goals.values() if isinstance(goal, Place))
        self.progress = max(self.progress, len(goals) - len(self._open))
        if self._open and just_run:
            first = min(self._open)
            raise Fault("goal_missed", f"goals[{first}] does not hold after the plan has run")
        return self.problem.model_copy(update={"goals": (*goals.values(),)}) if self._open else None

    def lacks(self, scene: Scene) -> bool:
        """Whether a description fits nothing, so that its object may be yet to be found."""
        about_objects = (goal for goal in self.problem.goals if references(goal))
        goals = [goal.model_copy(update={"optional": True}) for goal in about_objects]
        return any(each.cause == "no_match" for each in resolve(goals, scene.objects).left)

    def moved_by_others(self, scene: Scene) -> set[str]:
        """The present ids of what the goals for single objects move, and so no set has."""
        known = self._identities(scene)
        return set(known.names(scene, handled_by(self._goals.values())).values())

    def leave(self, left: Sequence[Left]) -> None:
        """Give up the goals of the last problem that its plan leaves undone."""
        numbers = list(self._goals)
        for each in left:
            self._left.append(each.model_copy(update={"goal": numbers[each.goal]}))
            del self._goals[numbers[each.goal]]

    def leave_optional(self, fault: Fault) -> bool:
        """Give up the optional goals that do not hold. False if there are none."""
        numbers = {n for n in self._open & self._goals.keys() if is_optional(self._goals[n])}
        self._left += self._undone(numbers, fault)
        self._goals = {n: goal for n, goal in self._goals.items() if n not in numbers}
        return bool(numbers)

    def left(self, fault: Fault | None) -> list[Left]:
        """What was given up, and what did not hold when a `fault` ended the run."""
        return self._left + (self._undone(self._open & self._goals.keys(), fault) if fault else [])

    def _undone(self, numbers: set[int], fault: Fault) -> list[Left]:
        first = self._known.first if self._known else self.problem
        return [
            left_behind(number, first.find(name), fault.cause, str(fault))
            for number in sorted(numbers)
            for name in sorted(handled_by([self._goals[number]]))
        ]

    def _holds(self, number: int, goal: Place | Join, scene: Scene) -> bool:
        asked = self._goals[number]
        if isinstance(goal, Place) and goal.base and isinstance(asked, Place) and self._known:
            first = self._known.first.find(id_of(asked.place))
            if leans(scene.find(id_of(goal.place)), scene.find(goal.base), first):
                return False
        return reached(goal, scene, SLACK * isinstance(goal, Place))  # joints place held parts

    def _identities(self, scene: Scene) -> Identities:
        """The first scene says which objects are meant."""
        if self._known is None:
            self.problem.check_names({thing.id for thing in scene.objects})
            try:
                found = resolve(self.problem.goals, scene.objects, sets=False)
            except Unresolved as error:
                raise Fault(error.cause, str(error)) from None
            self._goals = dict(zip(found.numbers, found.goals, strict=True))
            self._open, self._left = set(self._goals), list(found.left)
            self._known = Identities(scene, 2 * SLACK)
        return self._known

    def _restated(self, scene: Scene) -> dict[int, Goal]:
        """The goals, for the ids and frames that their objects have in this scene."""
        if (known := self._identities(scene)).first is scene:
            return dict(self._goals)
        meant = {n: {*map(id_of, references(goal).values())} for n, goal in self._goals.items()}
        names = known.names(scene, set[str]().union(*meant.values()))
        if lost := set(names.values()) - {thing.id for thing in scene.objects}:
            asked = (name for goal in self.problem.goals for name in references(goal).values())
            if not self._tried and not any(
                name in list(lost) for name in asked
            ):  # a better view may have replaced it
                self._known = None
                return self._restated(scene)
            self._open |= {n for n, own in meant.items() if any(names[o] in lost for o in own)}
            raise Fault("goal_missed", f"{min(lost)} is no longer in sight")

        def reframed(goal: Goal) -> Goal:
            if isinstance(goal, Place) and goal.at:
                name = id_of(goal.place)
                offset = known.offset(name, scene.find(names[name]), goal.at.pose)
                return goal.model_copy(update={"at": goal.at.moved(goal.at.pose @ offset)})
            if isinstance(goal, Join):
                parts = map(id_of, (goal.join, goal.to))
                part, base = (known.offset(name, scene.find(names[name])) for name in parts)
                at, *more = (t.moved(invert(base) @ t.pose @ part) for t in (goal.at, *goal.or_at))
                return goal.model_copy(update={"at": at, "or_at": tuple(more)})
            return goal

        return {n: renamed(reframed(goal), names.__getitem__) for n, goal in self._goals.items()}

    def carried_out(self, expected: Scene) -> None:
        self._tried = self._unchecked = True
        if self._known:
            self._known.expect(expected)

    def postpone(self) -> None:
        """The planner chooses the order of goals itself."""


class TaskJob:
    """A taught task. `reproduce` applies it to a scene, if that is to happen in another process.

    A task that repeats is done one round at a time, and is finished only when as many parts are
    seen in their places as there were to do. Any other keeps the objects that it first chose.
    """

    def __init__(
        self, task: Task, reproduce: Callable[[Scene], Reproduction] | None = None
    ) -> None:
        self.task, self.progress, self.placed = task, 0, set[str]()
        self._reproduce = reproduce or partial(reproduction.reproduce, task)
        self._parts = partial(reproduction.placed_by, task)
        self._match: Match | None = None
        self._chosen: tuple[Match, Identities] | None = None
        self._moved = False
        self._postponed: set[str] = set()
        self._wanted = self._placed = 0

    def next(self, scene: Scene) -> Problem | None:
        moved, self._moved = self._moved, False
        if self.task.several == "repeat":
            match = self._next_round(scene, moved)
        elif self._match and self._chosen:
            match = self._rest_of(*self._chosen, scene, moved)
        elif match := self._choose(scene, self._reproduce(scene)):
            self._chosen = match, Identities(scene, 2 * SLACK)
        if match is None:
            return None
        self._match = match
        return Problem(objects=(), keyframes=match.keyframes)

    def carried_out(self, expected: Scene) -> None:
        self._moved = True
        self._postponed.clear()
        if self._chosen:
            self._chosen[1].expect(expected)

    def postpone(self) -> None:
        committed = self.task.several == "ask" or (self.task.several == "any" and self.progress)
        if self._match and not committed:
            self._postponed |= self._parts(self._match)
            self._match = None

    def _choose(self, scene: Scene, result: Reproduction) -> Match | None:
        if result.status != "ok":
            if result.done and result.status == "no_match":
                self.placed = set(result.done)
                return None
            raise Fault(result.status, result.reason or "no objects fit the task")
        if self._postponed:
            others = tuple(thing for thing in scene.objects if thing.id not in self._postponed)
            if (second := self._reproduce(Scene(objects=others))).status == "ok":
                return second.matches[0]
            self._postponed.clear()
        return result.matches[0]

    def _next_round(self, scene: Scene, moved: bool) -> Match | None:
        result = self._reproduce(scene)
        to_do = set[str]().union(*map(self._parts, result.matches))
        self._wanted = max(self._wanted, len(to_do.union(result.done)))
        before, self._placed = self._placed, len(result.done)
        self.progress = max(self.progress, self._placed)
        if result.status != "ok" and self._placed < self._wanted:
            count = f"only {self._placed} of {self._wanted} parts are seen in their places"
            raise Fault("goal_missed", f"{count}, and no other fits the task")
        if moved and self._placed <= before and self._match:
            parts = " and ".join(sorted(self._parts(self._match)))
            raise Fault("goal_missed", f"{parts} is not where it was put")
        return self._choose(scene, result)

    def _rest_of(self, match: Match, known: Identities, scene: Scene, moved: bool) -> Match | None:
        """What is left for the chosen objects, which need no longer obey the task's constraints."""
        involved = [known.expected[match.objects[slot]] for slot in self.task.references]
        names = known.names(scene, match.objects.values())
        self.placed = {names[name] for name in self._parts(match) if name in names}
        if moved and all(
            counterpart(o, scene, 2 * SLACK) or any(is_part(seen, o) for seen in scene.objects)
            for o in involved
        ):
            return None
        if lost := {names[o.id] for o in involved} - {thing.id for thing in scene.objects}:
            raise Fault("goal_missed", f"{min(lost)} is no longer in sight")
        match = Match(objects={slot: names[old] for slot, old in match.objects.items()})
        result = reproduction.resume(self.task, scene, match.objects)
        self.progress = max(self.progress, len(result.done))
        if result.status != "ok":
            if self._parts(match) and self._parts(match) <= set(result.done):
                return None
            raise Fault("goal_missed", result.reason or "the objects no longer fit the task")
        if moved:
            raise Fault("goal_missed", "the objects are not where the plan should have left them")
        return result.matches[0]
