"""The check of a trajectory beside Pinocchio with Coal, which the kernels take the place of."""

import time

import coal
import numpy as np
import pinocchio as pin

from benchmarks.families import draw
from benchmarks.report import milliseconds, planner_for, ratios, seeds, show
from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import initial_state


def ours(robot: Robot, problem: Problem, points: Array) -> float:
    state = initial_state(robot, problem, ())
    guard = MotionValidator(state, "", robot.world.dofs["arms"] > 0, points[0])
    started = time.process_time()
    assert guard.final_check(points) is None
    return time.process_time() - started


def library(robot: Robot, problem: Problem, points: Array) -> float:
    """With its broad phase, on the same pairs; at the points only, and with no clearance."""
    cell, world = robot.cell, robot.world
    kind = pin.GeometryType.COLLISION
    bodies = pin.buildGeomFromUrdfString(cell.model, cell.description.text, kind, package_dirs=[])
    links = robot.body_of
    pairs = np.argwhere(np.triu(np.isfinite(world.link_margins[np.ix_(links, links)]), 1)).tolist()
    for thing in problem.objects:
        added = pin.GeometryObject(thing.id, 0, pin.SE3(thing.pose), coal.Box(*thing.extent))
        slot = bodies.addGeometryObject(added)
        pairs += [(part, slot) for part in np.flatnonzero(world.bodies["moves"][links]).tolist()]
    for pair in pairs:
        bodies.addCollisionPair(pin.CollisionPair(*pair))
    data, placed = cell.model.createData(), bodies.createData()
    broad = pin.BroadPhaseManager_DynamicAABBTreeCollisionManager(cell.model, bodies, placed)
    configurations, started = [cell.expand(q) for q in points], time.process_time()
    assert not any(pin.computeCollisions(cell.model, data, broad, q, True) for q in configurations)
    return time.process_time() - started


def main(count: int = 30, seed: int = 0) -> None:
    rows = []
    for family in ("pick_place", "cubby"):
        runs = []
        for each in seeds(seed, count, family):
            problem = draw(family, each)
            planner = planner_for(problem.cell)
            move = planner.plan(problem, each).steps[0]
            points = np.tile(planner.cell.home, (len(move.times), 1))
            points[:, [planner.cell.index[name] for name in move.joints]] = move.positions
            runs.append([check(planner.robot, problem, points) for check in (library, ours)])
        theirs, mine = np.transpose(runs)
        rows.append([family, *milliseconds(theirs), *milliseconds(mine), *ratios(theirs, mine)])
    columns = [
        "Family",
        "Coal, median ms",
        "p90",
        "Ours, median ms",
        "p90",
        "Faster, median",
        "p90",
    ]
    show("Checking a plan's first move", columns, rows)
