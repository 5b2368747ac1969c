"""Random layouts for the shipped tasks, each with the goals that score it. No simulator is used."""

from collections.abc import Callable
from contextlib import suppress
from math import dist, pi
from pathlib import Path

from tamp_sampler_ros.execution.jobs import GoalsJob, Job, TaskJob, renamed
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import Goal, Join, Place, Target
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.lessons import LESSONS
from tamp_sampler_ros.simulation.scenarios.tabletop import Crowded, Tabletop, middle
from tamp_sampler_ros.simulation.scenarios.tidying import tidying, tidying_lesson, tidying_two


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
    apart = (shape_of(stem).extent[0] + shape_of(cross).extent[1]) / 2 + 0.002
    at, *or_at = (
        Target(xyz=(0, y, 0), rpy=(0, 0, yaw)) for y in (apart, -apart) for yaw in (pi / 2, -pi / 2)
    )
    return [Join(join=stem.id, to=cross.id, at=at, or_at=tuple(or_at))]


EXERCISES: dict[str, Callable[[Tabletop], list[Goal]]] = {
    "tidying": tidying,
    "tidying_two": tidying_two,
    "cubes_on_stands": _cubes_on_stands,
    **LESSONS,
    "handover": _handover,
    "assembly": _assembly,
}
BY_GOALS = ("handover", "assembly")
"""These are asked for as goals. The others are task files in config/tasks."""
POINTING = 0.01  # metres by which an object's middle may lie outside what is seen of it


def arrange(task: str, seed: int, lesson: bool = False) -> Layout:
    """A layout for that task and the cell dual_panda, or one in which its `lesson` is shown."""
    if task not in EXERCISES:
        raise InputError(unknown("task", task, EXERCISES))
    top = Tabletop(seed)
    while True:
        with suppress(Crowded):
            goals = (tidying_lesson if lesson and task == "tidying" else EXERCISES[task])(top)
            return Layout(objects=tuple(top.objects), goals=tuple(goals))
        del top.objects[1:]


def choose_layout(task: str, seed: int, world: Path | str | None) -> Layout:
    random = arrange(task, seed)  # which checks the task's name
    return load(Layout, world) if world else random


class PointedGoals(GoalsJob):
    """A layout's goals, for the objects that `point_out` finds in perception's first scene."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout.goals)
        self._layout: Layout | None = layout

    def next(self, scene: Scene) -> Problem | None:
        if self._layout:
            self.problem = GoalsJob(point_out(self._layout, scene)).problem
            self._layout = None
        return super().next(scene)


def point_out(layout: Layout, seen: Scene) -> list[Goal]:
    """The layout's goals with the ids of `seen`, as a person would tell the objects apart.

    An object is known by its colour and shape, or, where those do not tell, by where it stands.
    """

    def found(name: str) -> str:
        thing = layout.find(name)
        alike = [other for other in seen.objects if called(other) == called(thing)]
        if len(alike) != 1:
            loose = (other for other in seen.objects if other.movable)
            alike = [o for o in loose if shape_of(o).covers(o.pose, middle(thing), POINTING)]
        if not alike:
            raise Fault("no_match", f"{called(thing)} is not in sight")
        return min(alike, key=lambda other: dist(middle(other), middle(thing))).id

    return [renamed(goal, found) for goal in layout.goals]


def task_file(task: str) -> Path | None:
    """The shipped file of a task that is not asked for as goals."""
    return None if task in BY_GOALS else config_path("tasks", f"{task.removesuffix('_two')}.yaml")


def assignment(task: str, layout: Layout) -> tuple[Job, str]:
    """What to give the closed loop for a layout of that task, and the same in words."""
    if not (file := task_file(task)):
        return PointedGoals(layout), EXERCISES[task].__doc__ or ""
    lesson = load(Task, file)
    return TaskJob(lesson), lesson.description
