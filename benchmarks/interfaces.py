"""Each feature through Python, the command line and ROS, at a usual size and at ten times that."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from tamp_sampler_ros.srv import GetPlan, Learn, Reproduce

from benchmarks.families import rearrange
from benchmarks.lessons import lesson
from benchmarks.nodes import Nodes
from benchmarks.report import CELL, planner_for, show
from benchmarks.workloads import Shot, cubes_and_stands, shoot, shots
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.camera.frame_folder import write_frame
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.ros.convert_goals import joints_to_msg, problem_to_request
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce

TASK = config_path("tasks", "cubes_on_stands.yaml")
RULE = "same_hue"

Way = Callable[[], object]
"""Does the work once. A false result means that it failed."""
Row = tuple[str, Way | None, Way | None, Way | None]
"""What is done, and how by Python, by the command line and by ROS."""


def _median(way: Way | None, count: int) -> str:
    """Wall-clock milliseconds, after one run that is not counted."""
    seconds = []
    for _ in range(count + 1) if way else ():
        began = time.perf_counter()
        if not way():
            raise RuntimeError(f"{way} failed")
        seconds.append(time.perf_counter() - began)
    return f"{1000 * np.median(seconds[1:]):.0f}" if way else ""


def _program(*arguments: str | Path) -> Way:
    return partial(subprocess.run, arguments, check=True, stdout=subprocess.DEVNULL)


def _command(*arguments: str | Path) -> Way:
    return _program(Path(sys.executable).with_name("tamp-sampler"), *arguments)


def _solved(nodes: Nodes, request: GetPlan.Request) -> bool:
    return nodes.client.call(GetPlan, "plan", request).status == GetPlan.Response.SOLVED


def perceiving(nodes: Nodes, seed: int) -> Iterator[Row]:
    cell, folder = planner_for(CELL).cell, nodes.folder / "frame"
    for size, shot in shots(cell, seed).items():
        write_frame(shot.frame, folder, shot.joints)
        update = partial(Perceiver(cell).update, shot.frame, cell.configuration(shot.joints))
        command = _command("perceive", folder, "--cell", CELL, "--out", nodes.folder / "seen")
        with nodes.camera(shot) as look:
            yield f"perceive {size}", lambda update=update: update().trusted, command, look


def learning(nodes: Nodes, seed: int, count: int) -> Row:
    shown, out = lesson(RULE, seed, count), nodes.folder / "task.yaml"
    files = [str(nodes.folder / f"{name}.yaml") for name in shown]
    for demonstration, file in zip(shown.values(), files, strict=True):
        save(demonstration, file)
    request = Learn.Request(demonstrations=files, task=str(out))
    return (
        f"learn from {count} demonstrations",
        partial(learn, shown),
        _command("learn", *files, "--out", out),
        lambda: nodes.client.call(Learn, "learn", request).success,
    )


def reproducing(nodes: Nodes, seed: int, pairs: int) -> Row:
    task, scene, file = load(Task, TASK), cubes_and_stands(pairs, seed), nodes.folder / "scene.yaml"
    save(scene, file)
    request = Reproduce.Request(task=str(TASK), scene=scene_to_msg(scene))
    return (
        f"reproduce among {2 * pairs} objects",
        lambda: reproduce(task, scene).status == "ok",
        _command("reproduce", TASK, file, "--out", nodes.folder),
        lambda: nodes.client.call(Reproduce, "reproduce", request).status == "ok",
    )


def planning(nodes: Nodes, seed: int, goals: int) -> Row:
    planner, file = planner_for(CELL), nodes.folder / "problem.yaml"
    home = planner.cell.named(planner.cell.home)
    problem = rearrange(goals, seed).model_copy(update={"start": home})
    save(problem, file)
    return (
        f"plan {goals} goals",
        lambda: planner.plan(problem).solved,
        _command("plan", file, "--out", nodes.folder),
        partial(_solved, nodes, problem_to_request(problem)),
    )


def frame_to_plan(nodes: Nodes, shot: Shot) -> Iterator[Row]:
    """The demo's whole task. In Python each run has a new perceiver, which knows no table yet."""
    planner, task = planner_for(CELL), load(Task, TASK)

    def in_python() -> bool:
        q = planner.cell.configuration(shot.joints)
        scene = Perceiver(planner.cell).update(shot.frame, q).scene
        keyframes = reproduce(task, scene).keyframes
        problem = Problem(objects=scene.objects, keyframes=keyframes, start=shot.joints)
        return len(keyframes) == 6 and planner.plan(problem).solved

    def by_ros() -> bool:
        request = Reproduce.Request(task=str(TASK), scene=look())
        keyframes = nodes.client.call(Reproduce, "reproduce", request).keyframes
        fields = {"scene": request.scene, "start": joints_to_msg(shot.joints)}
        return len(keyframes) == 6 and _solved(
            nodes, GetPlan.Request(keyframes=keyframes, **fields)
        )

    with nodes.camera(shot) as look:
        yield "camera frame to checked plan, for the demo", in_python, None, by_ros


def rows(nodes: Nodes, seed: int) -> Iterator[Row]:
    yield from perceiving(nodes, seed)
    for row, usual in ((learning, 5), (reproducing, 3), (planning, 3)):
        yield from (row(nodes, seed, size) for size in (usual, 10 * usual))
    layout = arrange("cubes_on_stands", seed)
    shot = shoot(planner_for(CELL).cell, layout, layout.camera.camera(), seed)
    yield from frame_to_plan(nodes, shot)
    imports = "import sys; from tamp_sampler_ros.planning.planner import Cell, Planner"
    python = _program(sys.executable, "-c", f"{imports}; Planner(Cell.load(sys.argv[1]))", CELL)
    yield "start a planner", python, None, None
    yield "--help", None, _command("--help"), None


def main(count: int = 5, seed: int = 0) -> None:
    with ExitStack() as stack:
        nodes = Nodes(stack)
        nodes.start("planner", moveit="none", watchdog=False, logs=nodes.folder)
        nodes.start("reproduction")
        table = [(name, *(_median(w, count) for w in ways)) for name, *ways in rows(nodes, seed)]
        nodes.start("watchdog")
        nodes.start("simulator")
    show(f"Wall-clock ms, median of {count}", ("", "Python", "Command line", "ROS"), table)
    seconds = [f"{value:.1f}" for value in nodes.ready_after.values()]
    show("Seconds until a node is ready", nodes.ready_after, [seconds])
