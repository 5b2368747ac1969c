"""Time to keyframes that are valid on the real meshes: this planner beside KOMO."""

import time
from math import dist
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from benchmarks.checks import is_free, solve
from benchmarks.families import draw
from benchmarks.peer import Ask, peer
from benchmarks.report import TIMEOUT, WARM_UP, milliseconds, planner_for, ratios, seeds, show
from tamp_sampler_ros.geometry.shapes import forget_shapes
from tamp_sampler_ros.model.goals import Join
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.schema import Posed
from tamp_sampler_ros.robot.cell import Cell

COMPARED = ("handover", "pick_place", "assembly")
HINT = "On Debian and Ubuntu it needs liblapack3, libglu1-mesa, libopengl0 and libxrandr2."


def _pose(posed: Posed) -> list[float]:
    """As KOMO takes it: x, y, z, and a quaternion with w first."""
    return [*posed.xyz, *np.roll(Rotation.from_euler("xyz", posed.rpy).as_quat(), 1)]


def _setup(cell: Cell) -> dict[str, Any]:
    joints = [joint for arm in cell.arms.values() for joint in arm.joints]
    return {
        "mounts": {robot.prefix.rstrip("_"): _pose(robot) for robot in cell.file.robots},
        "limits": {cell.joints[j]: [cell.limits.lower[j], cell.limits.upper[j]] for j in joints},
        "home": cell.named(cell.home),
    }


def _request(cell: Cell, family: str, problem: Problem) -> dict[str, Any]:
    """KOMO is told the action sequence: `grips` are (keyframe, arm, object)."""
    mounts = {robot.prefix.rstrip("_"): robot.xyz for robot in cell.file.robots}

    def nearest(*names: str) -> str:
        places = [problem.find(name).xyz for name in names]
        return min(mounts, key=lambda arm: max(dist(mounts[arm], place) for place in places))

    objects = [
        {"id": thing.id, "size": thing.size, "pose": _pose(thing), "fixed": thing.fixed}
        for thing in problem.objects
    ]
    goal = problem.goals[0]
    if isinstance(goal, Join):
        pair = [goal.join, goal.to]
        grips = [(1, nearest(name), name) for name in pair]
        task = {"keyframes": 2, "grips": grips, "join": pair, "at": _pose(goal.at)}
    elif family == "handover":
        grips = [(1, nearest(goal.place), goal.place), (2, nearest(goal.onto), goal.place)]
        task = {"keyframes": 3, "grips": grips, "onto": goal.onto}
    else:
        grips = [(1, nearest(goal.place, goal.onto), goal.place)]
        task = {"keyframes": 2, "grips": grips, "onto": goal.onto}
    return task | {"objects": objects, "timeout": TIMEOUT}


def _is_valid(cell: Cell, problem: Problem, grips: list[Any], keyframes: list[Any]) -> bool:
    for number, keyframe in enumerate(keyframes, 1):
        last = {name: at for at, _, name in grips if at < number}
        held = {arm: name for at, arm, name in grips if at in (number, last.get(name))}
        poses = {name: np.array(pose) for name, pose in keyframe["objects"].items()}
        q = np.array([keyframe["joints"].get(j, home) for j, home in cell.named(cell.home).items()])
        if not is_free(cell, problem, q[None], poses, held):
            return False
    return True


def komo(ask: Ask, cell: Cell, family: str, seed: int) -> tuple[float, int]:
    """KOMO's seconds and trials up to keyframes that are free. That check costs it no time."""
    problem = draw(family, seed)
    request = _request(cell, family, problem)
    answer = ask(request | {"seed": seed})
    while "keyframes" in answer:
        if _is_valid(cell, problem, request["grips"], answer["keyframes"]):
            return answer["seconds"], answer["trials"]
        answer = ask({})
    return TIMEOUT, answer["trials"]


def ours(problem: Problem, seed: int) -> tuple[float, int]:
    """Our seconds and trials up to keyframes, around the whole call."""
    planner = planner_for(problem.cell)
    forget_shapes()
    started = time.process_time()
    plan = planner.plan(problem, seed=seed, timeout=TIMEOUT, keyframes_only=True)
    seconds = time.process_time() - started
    valid = plan.solved and all(
        is_free(
            planner.cell,
            problem,
            planner.cell.configuration(keyframe.joints)[None],
            {name: posed.pose for name, posed in keyframe.objects.items()},
            {grip.arm: grip.object for grip in keyframe.grips},
        )
        for keyframe in plan.keyframes
    )
    return seconds if valid else TIMEOUT, plan.trials


def main(count: int = 100, seed: int = 0, families: tuple[str, ...] = COMPARED) -> None:
    cell, rows = Cell.load(draw("handover", 0).cell), []
    with peer("komo", _setup(cell), HINT) as ask:

        def race(family: str, seed: int) -> list[tuple[float, int]]:
            problem = draw(family, seed)
            results = [komo(ask, cell, family, seed), ours(problem, seed)]
            whole = solve(problem, seed)
            return [*results, (whole.seconds, whole.plan.trials)]

        for family in (name for name in families if name in COMPARED):
            race(family, WARM_UP)
            runs = np.array([race(family, each) for each in seeds(seed, count, family)])
            for column, name in enumerate(
                ("KOMO, keyframes", "ours, keyframes", "ours, whole plan")
            ):
                seconds, trials = runs[:, column].T
                solved = f"{(seconds < TIMEOUT).sum()}/{count}"
                faster = ratios(runs[:, 0, 0], seconds) if column else ["", ""]
                rows.append(
                    [family, name, solved, f"{trials.mean():.1f}", *milliseconds(seconds), *faster]
                )
    columns = ["Family", "Planner", "Solved", "Mean trials", "Median ms", "p90 ms"]
    show("Beside KOMO", [*columns, "Faster, median", "Faster, p90"], rows)
