"""Path queries for both arms at once: this planner beside RoboPlan."""

import time
from itertools import combinations
from math import pi
from typing import Any, NamedTuple

import numpy as np
import pinocchio as pin

from benchmarks.checks import is_free, robots_of, solve
from benchmarks.families import draw
from benchmarks.peer import Ask, peer
from benchmarks.report import TIMEOUT, WARM_UP, milliseconds, planner_for, ratios, seeds, show
from tamp_sampler_ros.model.goals import MoveJoints
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.robot.cell import Cell

SCENES = {"open": "pick_place", "shelf": "shelf", "cubbies": "cubby"}
STEPS = {"open": 0.5, "shelf": 2.0, "cubbies": 0.5}  # RoboPlan's fastest, of 0.1 to 8 radians
ROWS = (  # a name, and the row of RoboPlan's that it is compared with
    ("RoboPlan, search", None),
    ("RoboPlan, whole query", None),
    ("ours, search", 0),
    ("ours, whole query", 1),
    ("ours, timed plan", 1),
)


class Result(NamedTuple):
    seconds: float
    free: bool
    length: float


FAILED = Result(TIMEOUT, False, np.inf)


class Query(NamedTuple):
    """`problem` has the scene, and the same start and goal by joint names."""

    problem: Problem
    start: Array
    goal: Array


def _reach(cell: Cell, q: Array, arm: str, target: Array, rng: np.random.Generator) -> bool:
    """Move an arm of `q` to `target` by damped least squares from a random seed."""
    model, joints = cell.model, list(cell.arms[arm].joints)
    data, frame = model.createData(), model.getBodyId(cell.arms[arm].tcp)
    columns = [model.getJointId(cell.joints[joint]) - 1 for joint in joints]
    low, high = cell.limits.lower[joints] + 0.05, cell.limits.upper[joints] - 0.05
    q[joints] = np.clip(rng.normal(cell.home[joints], 1.0), low, high)
    for _ in range(40):
        pin.computeJointJacobians(model, data, cell.expand(q))
        jacobian = pin.getFrameJacobian(model, data, frame, pin.LOCAL)[:, columns]
        error = pin.log6(
            pin.updateFramePlacement(model, data, frame).actInv(pin.SE3(target))
        ).vector
        if np.abs(error).max() < 1e-3:
            return True
        step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + 1e-3 * np.eye(6), error)
        q[joints] = np.clip(q[joints] + step / max(1, 2 * np.abs(step).max()), low, high)
    return False


def _target(problem: Problem, side: int, inside: bool, rng: np.random.Generator) -> Array:
    """A hand pose on one side of the cell: in its compartment, or pointing down at its table."""
    boards = [o for o in problem.objects if o.id.endswith("board") and o.xyz[1] * side > 0]
    if inside and boards:
        board = boards[0]
        turn = from_xyz_rpy(rpy=(0, 0, pi * rng.integers(2)))
        inward = np.sign(board.xyz[0])
        xyz = np.add(board.xyz, (-inward * rng.uniform(0, 0.08), 0, rng.uniform(0.07, 0.14)))
        return from_xyz_rpy(xyz, (0, inward * (pi / 2 + rng.uniform(0, 0.4)), 0)) @ turn
    xyz = rng.uniform((-0.6, 0.0, 0.05), (0.6, 0.8, 0.15)) * (1, side, 1)
    return from_xyz_rpy(xyz, (pi, 0, rng.uniform(-pi, pi)))


def draw_query(cell: Cell, scene: str, seed: int) -> Query:
    """Both hands start low over the table, and end there or in a compartment on their side."""
    drawn, rng, ends = draw(SCENES[scene], seed), np.random.default_rng(seed), []
    problem = drawn.model_copy(update={"objects": tuple(o for o in drawn.objects if o.fixed)})
    for inside in (False, True):
        q = cell.home.copy()
        for arm, side in (("left", 1), ("right", -1)):
            while not (
                _reach(cell, q, arm, _target(problem, side, inside, rng), rng)
                and is_free(cell, problem, q[None], clearance=1.2 * cell.file.clearance)
            ):
                pass
        ends.append(q)
    goal = MoveJoints(joints={name: ends[1][cell.index[name]] for name in _arm_joints(cell)})
    changes = {"start": cell.named(ends[0]), "goals": (goal,)}
    return Query(problem.model_copy(update=changes), *ends)


def _arm_joints(cell: Cell) -> list[str]:
    return [cell.joints[joint] for arm in cell.arms.values() for joint in arm.joints]


def _setup(cell: Cell) -> dict[str, Any]:
    robots = robots_of(cell)
    links = [body.owner for body in robots.bodies]
    checked = {frozenset((links[i], links[j])) for i, j in np.argwhere(robots.pairs)}
    pairs = combinations(dict.fromkeys(links), 2)
    return {
        "urdf": cell.description.text,
        "joints": _arm_joints(cell),
        "home": cell.named(cell.home),
        "unchecked": [pair for pair in pairs if frozenset(pair) not in checked],
        "still": [link for link, joint in zip(links, robots.joints, strict=True) if not joint],
    }


def _length(path: Array) -> float:
    return np.linalg.norm(np.diff(path, axis=0), axis=1).sum()


def _judged(cell: Cell, query: Query, seconds: float, path: Array) -> Result:
    ends_fit = np.allclose([path[0], path[-1]], [query.start, query.goal], atol=1e-5)
    return Result(seconds, ends_fit and is_free(cell, query.problem, path), _length(path))


def roboplan(ask: Ask, cell: Cell, query: Query, seed: int, step: float) -> list[Result]:
    """Its search, and its whole query. Any path, free or not, stops its clock."""
    joints = [cell.index[name] for name in _arm_joints(cell)]
    objects = [{"id": o.id, "size": o.size, "pose": o.pose.tolist()} for o in query.problem.objects]
    ends = [q[joints].tolist() for q in (query.start, query.goal)]
    answer = ask({"objects": objects, "ends": ends, "seed": seed, "timeout": TIMEOUT, "step": step})
    if "first" not in answer:
        return [FAILED] * 2
    results = []
    for kind, parts in (
        ("first", ["search"]),
        ("short", ["search", "shorten", "setup"]),
    ):
        path = np.tile(query.start, (len(answer[kind]), 1))
        path[:, joints] = answer[kind]
        results.append(_judged(cell, query, sum(answer[part] for part in parts), path))
    return results


def ours(query: Query, seed: int) -> list[Result]:
    """Our search, whole query and timed plan. A path that is not free counts as a failure."""
    planner, results = planner_for(query.problem.cell), []
    for whole in (False, True):
        started = time.process_time()
        space = planner.among(query.problem.objects)
        ready = time.process_time()
        path = space.path(query.start, query.goal, seed, TIMEOUT, short=whole)
        seconds = time.process_time() - (started if whole else ready)
        result = FAILED if path is None else _judged(planner.cell, query, seconds, path)
        results.append(result if result.free else FAILED)
    run = solve(query.problem, seed)
    if run.fault:
        print(f"seed {seed}: {run.fault}", flush=True)
        return [*results, FAILED]
    return [*results, Result(run.seconds, True, sum(_length(m.positions) for m in run.plan.steps))]


def main(count: int = 100, seed: int = 0) -> None:
    cell, rows = Cell.load(draw("cubby", 0).cell), []
    with peer("roboplan", _setup(cell)) as ask:

        def race(scene: str, seed: int) -> list[Result]:
            query = draw_query(cell, scene, seed)
            return roboplan(ask, cell, query, seed, STEPS[scene]) + ours(query, seed)

        race("shelf", WARM_UP)
        for scene in SCENES:
            runs = np.array([race(scene, each) for each in seeds(seed, count, scene)])
            for column, (name, rival) in enumerate(ROWS):
                seconds, free, length = runs[:, column].T
                shares = [f"{int(n.sum())}/{count}" for n in (seconds < TIMEOUT, free)]
                faster = ["", ""] if rival is None else ratios(runs[:, rival, 0], seconds)
                rows.append(
                    [
                        scene,
                        name,
                        *shares,
                        f"{np.median(length):.1f}",
                        *milliseconds(seconds),
                        *faster,
                    ]
                )
    columns = ["Scene", "Planner", "Found", "Free", "Length rad", "Median ms", "p90 ms"]
    show("Beside RoboPlan", [*columns, "Faster, median", "Faster, p90"], rows)
