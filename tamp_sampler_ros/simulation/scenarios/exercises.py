"""Random layouts for the shipped tasks, each with the goals that score it. No simulator is used."""

from collections.abc import Callable
from contextlib import suppress
from math import pi

from tamp_sampler_ros.execution.jobs import GoalsJob, Job, TaskJob, renamed
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import Goal, Join, Place, Target
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.lessons import LESSONS
from tamp_sampler_ros.simulation.scenarios.tabletop import Crowded, Tabletop


def _cubes_on_stands(top: Tabletop) -> list[Goal]:
    """Three cubes and their stands. No arm reaches both the first cube and its stand."""
    goals, side = list[Goal](), top.side()
    for number, (start, end) in enumerate(((side, -side), (side, side), (-side, -side))):
        color, size = top.colors[number], (top.between(0.042, 0.05), top.between(0.025, 0.04))
        cube = top.cube(color, start, alone=start != end)
        stand = top.cylinder("stand", color, end, *size, alone=start != end)
        goals.append(Place(place=cube.id, onto=stand.id))
    return goals


def _bar(top: Tabletop, color: str, side: int, alone: bool = False) -> SceneObject:
    size = top.between(0.12, 0.15), 0.04, 0.04
    return top.add("bar", color, side, alone, shape="box", size=size)


def _handover(top: Tabletop) -> list[Goal]:
    """Pass the bar from one end of the table to the pad at the other."""
    side = top.side()
    bar = _bar(top, top.colors[0], side, alone=True)
    pad = top.add("pad", top.colors[1], -side, alone=True, shape="box", size=(0.14, 0.14, 0.02))
    top.cylinder("can", top.colors[2], top.side(), 0.028, top.between(0.07, 0.11))
    return [Place(place=bar.id, onto=pad.id)]


def _assembly(top: Tabletop) -> list[Goal]:
    """Hold two bars together in the air, in the shape of a T."""
    side = top.side()
    stem, cross = _bar(top, top.colors[0], side), _bar(top, top.colors[1], -side)
    top.cylinder("can", top.colors[2], top.side(), 0.028, top.between(0.07, 0.11))
    apart = (stem.extent[0] + cross.extent[1]) / 2 + 0.002
    at, *or_at = (
        Target(xyz=(0, y, 0), rpy=(0, 0, yaw)) for y in (apart, -apart) for yaw in (pi / 2, -pi / 2)
    )
    return [Join(join=stem.id, to=cross.id, at=at, or_at=tuple(or_at))]


EXERCISES: dict[str, Callable[[Tabletop], list[Goal]]] = {
    "cubes_on_stands": _cubes_on_stands,
    **LESSONS,
    "handover": _handover,
    "assembly": _assembly,
}
BY_GOALS = ("handover", "assembly")
"""These are asked for as goals. The others are task files in config/tasks."""


def arrange(task: str, seed: int) -> Layout:
    """A layout for that task and the cell dual_panda."""
    if task not in EXERCISES:
        raise InputError(unknown("task", task, EXERCISES))
    top = Tabletop(seed)
    while True:
        with suppress(Crowded):
            goals = EXERCISES[task](top)
            return Layout(objects=tuple(top.objects), goals=tuple(goals))
        del top.objects[1:]


class PointedGoals(GoalsJob):
    """A layout's goals, for the objects that perception first sees in their colours and shapes."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout.goals)
        self._layout: Layout | None = layout

    def next(self, scene: Scene) -> Problem | None:
        if self._layout:
            self.problem = GoalsJob(point_out(self._layout, scene)).problem
            self._layout = None
        return super().next(scene)


def point_out(layout: Layout, seen: Scene) -> list[Goal]:
    """The layout's goals with the ids of `seen`. Each object must have a look of its own."""
    looks = {called(thing): thing for thing in seen.objects}

    def found(name: str) -> SceneObject:
        if (look := called(layout.find(name))) not in looks:
            raise Fault("no_match", f"{look} is not in sight")
        return looks[look]

    return [renamed(goal, lambda name: found(name).id) for goal in layout.goals]


def assignment(task: str, layout: Layout) -> tuple[Job, str]:
    """What to give the closed loop for a layout of that task, and the same in words."""
    if task in BY_GOALS:
        return PointedGoals(layout), EXERCISES[task].__doc__ or ""
    lesson = load(Task, config_path("tasks", f"{task}.yaml"))
    return TaskJob(lesson), lesson.description
