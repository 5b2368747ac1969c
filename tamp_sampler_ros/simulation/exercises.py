"""Random layouts for the shipped tasks, each with the goals that score it. No simulator is used."""

from collections.abc import Callable
from contextlib import suppress

from tamp_sampler_ros.execution.jobs import Job, TaskJob
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import Goal, Place
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.layout import Layout
from tamp_sampler_ros.simulation.tabletop import Crowded, Tabletop


def _cubes_on_stands(top: Tabletop) -> list[Goal]:
    """Three cubes and their stands. No arm reaches both the first cube and its stand."""
    goals, side = list[Goal](), top.side()
    for number, (start, end) in enumerate(((side, -side), (side, side), (-side, -side))):
        color, size = top.colors[number], (top.between(0.042, 0.05), top.between(0.025, 0.04))
        cube = top.cube(color, start, alone=start != end)
        stand = top.cylinder("stand", color, end, *size, alone=start != end)
        goals.append(Place(place=cube.id, onto=stand.id))
    return goals


EXERCISES: dict[str, Callable[[Tabletop], list[Goal]]] = {"cubes_on_stands": _cubes_on_stands}


def arrange(task: str, seed: int) -> Layout:
    """A layout for config/tasks/<task>.yaml and the cell dual_panda."""
    if task not in EXERCISES:
        raise InputError(unknown("task", task, EXERCISES))
    top = Tabletop(seed)
    while True:
        with suppress(Crowded):
            goals = EXERCISES[task](top)
            return Layout(objects=tuple(top.objects), goals=tuple(goals))
        del top.objects[1:]


def job_for(task: str, rig: object = None) -> Job:
    return TaskJob(load(Task, config_path("tasks", f"{task}.yaml")))
