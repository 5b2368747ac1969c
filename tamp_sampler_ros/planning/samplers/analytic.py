"""The analytic sampler: poses and grasps first, then bases, then joints by inverse kinematics."""

import random
from math import atan2, cos, pi, sin

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import shortfall
from tamp_sampler_ros.collision.distance import sphere_bound
from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.collision.model import CollisionModel, place
from tamp_sampler_ros.collision.seed_table import POSE_ROWS
from tamp_sampler_ros.geometry.spatial import Frame, add, column, norm, read, relative, sub, vec
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Singles
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.factors import System, new_system
from tamp_sampler_ros.planning.constraints.graph import CONSTANT, SATISFIED, Graph, Verdict
from tamp_sampler_ros.planning.constraints.solver import ROOM, TOLERANCE, descend, free_columns
from tamp_sampler_ros.planning.samplers.poses import (
    FINE,
    draw_in_region,
    draw_poses,
    hand_target,
    set_fingers,
)
from tamp_sampler_ros.robot.kinematics import forward
from tamp_sampler_ros.robot.records import ArmRecord

WINDOW = 1024  # postures that one look-up compares
CANDIDATE_COUNTS = (48, 32, 32, 16, 16, 8, 4, 2)  # candidates for each pose, trial by trial
SLOW = 0.2  # a joint that is slower than this, such as a torso lift, mostly stays where it is
HOPELESS = 0.04  # a seed whose hand is this far off is not worth solving


@inner
def _base_is_free(world: CollisionModel, arm: ArmRecord, q: Array) -> bool:
    place(world, q)
    for i in range(len(world.link_margins)):
        link = world.bodies[i]
        if arm.root <= link.joint <= arm.root + 2:
            for j in range(len(world.link_margins), len(world.bodies)):
                near = sphere_bound(link, world.bodies[j]) < world.clearance + KEYFRAME_PADDING
                if near and shortfall(world, i, j, KEYFRAME_PADDING)[0] > 0.0:
                    return False
    return True


@inner
def _draw_base(
    world: CollisionModel, arm: ArmRecord, hand: Frame, before: Array, q: Array, candidates: int
) -> None:
    """Stand the base behind the hand, on free floor, close to where it stood `before`."""
    k, shoulder = arm.base, vec(arm.shoulder)
    behind = add(sub(hand[3], shoulder), hand[0], -0.15 * arm.reach)
    front = sub(column(arm.home, 3), shoulder)
    for _ in range(12):
        least, at = np.inf, (0.0, 0.0)
        for _ in range(candidates):
            angle, radius = random.uniform(-pi, pi), arm.reach * random.uniform(0.3, 0.65)
            x = min(max(behind[0] + radius * cos(angle), world.dofs[k].lower), world.dofs[k].upper)
            y = behind[1] + radius * sin(angle)
            y = min(max(y, world.dofs[k + 1].lower), world.dofs[k + 1].upper)
            stretch = norm(sub(behind, (x, y, 0.0))) / arm.reach
            cost = norm((x - before[k], y - before[k + 1], 0.0))
            cost += 10.0 * max(stretch - 0.7, 0.3 - stretch, 0.0)
            if cost < least:
                least, at = cost, (x, y)
        facing = atan2(behind[1] - at[1], behind[0] - at[0]) - atan2(front[1], front[0])
        turn = (facing - before[k + 2] + pi) % (2.0 * pi) - pi
        q[k], q[k + 1], q[k + 2] = at[0], at[1], before[k + 2] + turn - min(max(turn, -1.6), 1.6)
        if _base_is_free(world, arm, q):
            return
        candidates = max(candidates // 2, 1)


@inner
def _add_squares(costs: Singles, values: Singles, target: float, weight: float) -> None:
    centre, factor = np.float32(target), np.float32(weight)
    for k in range(len(costs)):
        costs[k] += factor * (values[k] - centre) * (values[k] - centre)


@inner
def _look_up(
    world: CollisionModel,
    arm: int,
    postures: Singles,
    hand: Frame,
    before: Array,
    q: Array,
    costs: Singles,
    plain: bool,
) -> None:
    """Give the arm a stored posture with its hand near `hand`, and its joints near `before`."""
    first = random.randrange(postures.shape[1] // (2 if plain else 1) - WINDOW)
    record = world.arms[arm]
    forward(world.joints, q)
    local = relative(read(world.joints[record.root].world), hand)
    wanted, regularisation = local[3] + local[0] + local[2], 0.02 * random.random()
    for k in range(WINDOW):
        costs[k] = 0.0
    for row in range(POSE_ROWS):
        _add_squares(costs, postures[row, first:], wanted[row], 1.0 if row < 3 else 0.06)
    lowest = record.base + 3 if record.base >= 0 else 0
    for dof in range(lowest, len(q)):
        if world.dofs[dof].arms >> arm & 1:
            slow = min(max(world.dofs[dof].velocity, 0.05), 1.0)
            _add_squares(
                costs, postures[POSE_ROWS + dof, first:], before[dof], regularisation / slow**2
            )
    best, least = 0, costs[0]
    for k in range(WINDOW):
        if costs[k] < least:
            best, least = k, costs[k]
    for dof in range(lowest, len(q)):
        if world.dofs[dof].arms >> arm & 1:
            stays = world.dofs[dof].velocity < SLOW and regularisation > 0.003
            q[dof] = before[dof] if stays else postures[POSE_ROWS + dof, first + best]


@inner
def _reach(
    world: CollisionModel,
    graph: Graph,
    postures: Singles,
    keyframe: int,
    candidates: int,
    system: System,
    costs: Singles,
) -> Verdict:
    """Solve Kin at one keyframe. With any `candidates`, a pose that is new here may give way."""
    holds, poses = graph.holds, system.freedom[graph.q.size :]
    for k in range(len(poses)):
        poses[k] = 0.0
    for index in range(len(holds)):
        hold, before, new = holds[index], graph.idle, candidates > 0
        if hold.keyframe != keyframe:
            continue
        for earlier in range(index):
            if holds[earlier].keyframe < keyframe:
                new &= holds[earlier].pose != hold.pose
                if holds[earlier].arm == hold.arm:
                    before = graph.q[holds[earlier].keyframe]
        if new and graph.variables[hold.pose].factor != CONSTANT:
            sliding = 1e-5 if graph.variables[hold.pose].rests else 0.02
            for axis in range(6):
                poses[6 * hold.pose + axis] = sliding if axis < 3 else 0.5
        hand, q = hand_target(graph, hold), graph.q[keyframe]
        set_fingers(world, graph, hold)
        if world.arms[hold.arm].base >= 0:
            _draw_base(world, world.arms[hold.arm], hand, before, q, candidates // 4 + 1)
        _look_up(world, hold.arm, postures[hold.arm], hand, before, q, costs, candidates >= 32)
    return descend(world, graph, system, keyframe, 0.4 * TOLERANCE, ROOM)


@kernel
def pose_arms(
    world: CollisionModel, graph: Graph, postures: Singles, first: int, end: int, candidates: int
) -> Verdict:
    """Seed the joints of keyframes `first` to `end`, one after another, for the poses as drawn."""
    system, costs = new_system(graph), np.empty(WINDOW, np.float32)
    free_columns(world, graph, system)
    for keyframe in range(first, end):
        verdict = _reach(world, graph, postures, keyframe, candidates, system, costs)
        if verdict[4] > HOPELESS:
            return verdict[0], keyframe, verdict[2], verdict[3], verdict[4]
    return FINE


@inner
def reset(graph: Graph, seed: int) -> None:
    random.seed(seed)
    for keyframe in range(len(graph.q)):
        for dof in range(len(graph.idle)):
            graph.q[keyframe, dof] = graph.idle[dof]


@kernel
def sample(
    world: CollisionModel, graph: Graph, postures: Singles, trial: int, seed: int
) -> Verdict:
    """Write a seed into the graph. Early trials favour comfort, and later ones variety."""
    reset(graph, seed)
    candidates = CANDIDATE_COUNTS[trial % len(CANDIDATE_COUNTS)]
    verdict = draw_poses(world, graph, candidates, trial % 5 in (2, 4))
    if verdict[0] != SATISFIED:
        return verdict
    return pose_arms(world, graph, postures, 0, len(graph.q), candidates)


@kernel
def sample_blindly(world: CollisionModel, graph: Graph, seed: int) -> Verdict:
    """The baseline `rand`: any pose of each region, and noise around the idle joint values."""
    reset(graph, seed)
    for index in range(len(graph.variables)):
        if graph.variables[index].factor != CONSTANT:
            draw_in_region(graph, graph.variables[index], False)
    for index in range(len(graph.holds)):
        hold = graph.holds[index]
        set_fingers(world, graph, hold)
        for k in range(len(world.dofs)):
            dof = world.dofs[k]
            if dof.arms >> hold.arm & 1:
                value = graph.idle[k] + random.gauss(0.0, 0.8)
                graph.q[hold.keyframe, k] = min(max(value, dof.lower), dof.upper)
    return FINE
