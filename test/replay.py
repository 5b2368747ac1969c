"""Replay a plan on the robots' real meshes, with no code of the planner's.

`replay(cell, problem, plan)` raises AssertionError at the first rule that the plan breaks.
"""

from typing import NamedTuple

import numpy as np
import replay_resting as resting
from replay_bodies import SKIN
from replay_goals import bottom, check_goals, is_stable, supports
from replay_world import World

from tamp_sampler_ros.model.goals import Join, Place
from tamp_sampler_ros.model.plan import Grip, Move

LONGEST_GAP = 0.05  # seconds between the points of a move
PAD = 0.002  # a finger stops within this distance of the surface that it grips
TOUCHING = resting.TOUCH + SKIN / 2
LANDING = 0.05  # this near to where it is gripped or let go, an object may near what it touches


class Replayed(NamedTuple):
    """The end of a valid plan. `objects` maps ids to objects at their last poses.

    `clearance` is the least distance seen where no contact is meant, between the `nearest` pair.
    It is reported up to twice the cell's clearance, and `nearest` is None from there on.
    """

    objects: dict
    joints: dict
    clearance: float
    nearest: tuple | None


def _check_limits(cell, columns, move):
    """Limits hold for the stated derivatives, and for those that the positions imply."""
    limits, gaps = cell.limits, np.diff(move.times)[:, None]
    assert gaps.max() <= LONGEST_GAP + 1e-6, f"points are over {LONGEST_GAP} s apart"
    assert np.abs(move.velocities[[0, -1]]).max() < 1e-6, "it does not start and end at rest"

    def require(within, fault):
        for joint in np.flatnonzero(~within.all(axis=0)):
            raise AssertionError(f"{move.joints[joint]} {fault}")

    low = np.minimum(limits.lower[columns], move.positions[0]) - 1e-6
    high = np.maximum(limits.upper[columns], move.positions[0]) + 1e-6
    require((move.positions >= low) & (move.positions <= high), "leaves its position limits")
    times = np.r_[move.times[0] - gaps[0], move.times, move.times[-1] + gaps[-1]]
    implied = np.pad(move.positions, ((1, 1), (0, 0)), mode="edge")
    stated = move.velocities, move.accelerations, np.diff(move.accelerations, axis=0) / gaps
    for order, kind in enumerate(("velocity", "acceleration", "jerk"), 1):
        implied = order * np.diff(implied, axis=0) / (times[order:] - times[:-order])[:, None]
        most = getattr(limits, kind)[columns] * 1.02
        require(np.abs(np.r_[implied, stated[order - 1]]) <= most, f"breaks its {kind} limit")
    mean = (move.velocities[1:] + move.velocities[:-1]) / 2
    error = np.abs(np.diff(move.positions, axis=0) / gaps - mean)
    most = 1.02 * limits.acceleration[columns] * gaps / 4 + 1e-6
    require(error <= most, "has velocities that do not fit its positions")


def follow_move(world, move):
    cell = world.cell
    assert len(set(move.joints) & set(cell.joints)) == len(move.joints), "bad joint names"
    columns = [cell.index[joint] for joint in move.joints]
    assert np.abs(move.positions[0] - world.q[columns]).max() < 1e-5, (
        "it starts away from the robot"
    )
    fingers = {arm.finger for arm in cell.arms.values()}
    assert set(columns) <= fingers or not set(columns) & fingers, "it mixes arms and fingers"
    for arm, (name, _) in world.held.items():
        assert cell.arms[arm].finger not in columns, f"the fingers move while they hold {name}"
    _check_limits(cell, columns, move)
    path = np.tile(world.q, (len(move.times), 1))
    path[:, columns] = move.positions
    world.follow(path)


def _drive_fingers(world, grip):
    arm, after = world.cell.arms[grip.arm], world.q.copy()
    low, high = sorted((arm.gripper.open, arm.gripper.closed))
    assert low - 1e-6 <= grip.position <= high + 1e-6, "the gripper leaves its range"
    after[arm.finger] = grip.position
    world.follow([world.q, after], pinched=(grip.arm, grip.object))


def _check_pinch(world, arm, name):
    thing, pose = world.things[name], world.poses[name]
    tcp = world.cell.tcp_pose(arm, world.q)
    closing = tcp[:3, :3] @ world.cell.arms[arm].closing
    assert resting.covers(thing, pose, tcp[:3, 3], 1e-6), f"the TCP is outside {name}"
    x, y, z = np.abs(closing @ pose[:3, :3])
    square = max(np.hypot(x, y), z) if thing.round else max(x, y, z)
    assert square > np.cos(np.radians(5)), f"the fingers are askew on {name}"
    if thing.round and z < 0.5:
        off_axis = np.cross(closing, pose[:3, 2]) @ (tcp[:3, 3] - pose[:3, 3])
        assert abs(off_axis) <= 0.003, f"the fingers miss the axis of {name}"
    fingers = list(world.finger_gaps(arm, name, skin=PAD))
    assert all(gap > 0 for _, gap in fingers), f"the fingers crush {name}"
    sides = {(at - tcp[:3, 3]) @ closing > 0 for at, gap in fingers if gap <= 2 * PAD}
    assert len(sides) == 2, f"the fingers do not touch {name} on both sides"


def _grasp(world, grip, named):
    name, thing = grip.object, world.things[grip.object]
    assert thing.movable, f"{name} is fixed"
    assert thing.clearable or thing.held_by or name in named, f"{name} may not be moved"
    assert grip.arm not in world.held, f"{grip.arm} already holds something"
    for other in world.things.values():
        if other.movable and other is not thing and not world.holders(other.id):
            level = resting.surface_level(thing, world.poses[name])
            if level is not None and abs(bottom(world, other.id) - level) <= resting.TOUCH:
                assert name not in supports(world, other.id), f"{other.id} rests on {name}"
    _drive_fingers(world, grip)
    _check_pinch(world, grip.arm, name)
    world.attach(grip.arm, name)


def _release(world, grip):
    name = grip.object
    assert grip.arm in world.holders(name), f"{grip.arm} does not hold {name}"
    del world.held[grip.arm]
    _drive_fingers(world, grip)
    if not world.holders(name):
        bases = supports(world, name)
        assert is_stable(world, name, bases), f"{name} falls"
        level = max(bases.values())
        for base in bases:
            touches = bases[base] > level - SKIN
            assert world.things[base].support or not touches, f"nothing may be put on {base}"
        world.poses[name] = world.poses[name].copy()
        world.poses[name][2, 3] += level - bottom(world, name)
    gaps = [gap for _, gap in world.finger_gaps(grip.arm, name, skin=0.0)]
    assert min(gaps) > 0.0005, f"the fingers still touch {name}"


def _least_clearance(world, at_start, landings):
    """The nearest approach that is not meant.

    Meant are: a hand and what it grips; an object and what it touches where it is gripped, let go
    or joined, while it is near that place; and a pair that gets no nearer than it was at the start.
    """
    start = {}
    for near in sorted(at_start, key=lambda near: -near.gap):
        start[near.mover, near.other] = near.gap
    for near in sorted(world.approaches, key=lambda near: near.gap):
        if near.gap >= 2 * world.cell.file.clearance:
            break
        arms = world.takers.get(near.other, ())
        if not (
            any(near.mover in world.robots.hands[arm] for arm in arms)
            or near.gap > start.get((near.mover, near.other), np.inf) - 1e-4
            or any(
                (near.mover, near.other) == (landing.mover, landing.other)
                and np.linalg.norm(near.where - landing.where) < LANDING
                for landing in landings
            )
        ):
            return near.gap, (near.mover, near.other)
    return 2 * world.cell.file.clearance, None


def _landings(world):
    """What the held objects touch now."""
    before = len(world.approaches)
    world.follow([world.q])
    return [n for n in world.approaches[before:] if n.mover in world.things and n.gap <= TOUCHING]


def replay(cell, problem, plan):
    """Check a whole plan, and return how it ends."""
    assert plan.solved, f"not solved: {plan.reason}"
    takers = {thing.id: {thing.held_by} for thing in problem.objects if thing.held_by}
    for step in plan.steps:
        if isinstance(step, Grip):
            takers.setdefault(step.object, set()).add(step.arm)
    named = {keyframe.carried for keyframe in problem.keyframes}
    named |= {goal.place for goal in problem.goals if isinstance(goal, Place)}
    named |= {n for goal in problem.goals if isinstance(goal, Join) for n in (goal.join, goal.to)}
    world = World(cell, problem, takers)
    landings = _landings(world)
    at_start = list(world.approaches)
    for number, step in enumerate(plan.steps):
        try:
            if isinstance(step, Move):
                follow_move(world, step)
                continue
            assert step.arm in cell.arms, "unknown arm"
            assert step.object in world.things, "unknown object"
            if step.action == "grasp":
                _grasp(world, step, named)
            landings += _landings(world)
            if step.action == "release":
                _release(world, step)
        except AssertionError as broken:
            raise AssertionError(f"step {number} ({step.action}): {broken}") from None
    landings += _landings(world)
    check_goals(world, problem)
    objects = {
        thing.id: thing.moved(
            world.poses[thing.id], held_by=next(iter(world.holders(thing.id)), None)
        )
        for thing in problem.objects
    }
    return Replayed(objects, cell.named(world.q), *_least_clearance(world, at_start, landings))
