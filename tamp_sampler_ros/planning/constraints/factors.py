"""The residuals of a graph's factors, and their Jacobians.

The columns are the joint values of each keyframe, then six for each pose variable: a shift and
a rotation vector in the pose's own frame. An inequality that holds has no row.
"""

from math import copysign, tan
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import clear_contacts, mark_contact, shortfall
from tamp_sampler_ros.collision.distance import sphere_bound
from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING, SUPPORT_TOLERANCE
from tamp_sampler_ros.collision.model import BodyRecord, CollisionModel, place
from tamp_sampler_ros.geometry.spatial import (
    IDENTITY,
    NULL,
    Frame,
    Vec,
    add,
    compose,
    cross,
    norm,
    read,
    relative,
    rotate,
    rotation_vector,
    scale,
    sub,
    unrotate,
    write,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.graph import COLLISION, CONSTANT, KIN, Graph, HoldRecord
from tamp_sampler_ros.robot.kinematics import carried, forward, pull_joints

MAX_ROWS = 160
METRES_PER_RADIAN = 0.3
INSIDE = 0.001  # a broken inequality aims this far past its bound, so that one step settles it
EVERY = -1


class System(NamedTuple):
    """Linearised factors. A row's `tags` are as in a Verdict; `freedom` weighs each column."""

    jacobian: Array
    residuals: Array
    tags: Indices
    freedom: Array
    scratch: Array
    step: Array


@kernel
def new_system(graph: Graph) -> System:
    columns = graph.q.size + 6 * len(graph.variables)
    return System(
        np.empty((MAX_ROWS, columns)),
        np.empty(MAX_ROWS),
        np.empty((MAX_ROWS, 4), np.int64),
        np.empty(columns),
        np.empty((MAX_ROWS + 1, MAX_ROWS)),
        np.empty(columns),
    )


@inner
def _open_row(system: System, row: int, residual: float, tag: tuple[int, int, int, int]) -> None:
    system.residuals[row] = residual
    for k in range(4):
        system.tags[row, k] = tag[k]
    for k in range(system.jacobian.shape[1]):
        system.jacobian[row, k] = 0.0


@inner
def _pull_pose(row: Array, first: int, frame: Frame, point: Vec, force: Vec, torque: Vec) -> None:
    """As `pull_joints`, for the pose variable whose columns begin at `first`, now at `frame`."""
    shift = unrotate(frame, force)
    turn = unrotate(frame, add(torque, cross(sub(point, frame[3]), force), 1.0))
    for k in range(3):
        row[first + k] += shift[k]
        row[first + 3 + k] += turn[k]


@inner
def _pose_error(a: Frame, b: Frame) -> tuple[tuple[float, ...], tuple[Vec, Vec, Vec]]:
    """The shift and rotation vector φ of b in a, and how a turn ω of b in the world changes φ:

    dφ = (I - [φ]/2 + c·[φ]²)·Rᵀω, with c = 1/θ² - 1/(2θ·tan(θ/2)) and θ = |φ|.
    """
    error = relative(a, b)
    phi = rotation_vector(error)
    angle = norm(phi)
    c = 1.0 / angle**2 - 0.5 / (angle * tan(0.5 * angle)) if angle > 1e-3 else 1.0 / 12.0
    x, y, z = cross(phi, IDENTITY[0]), cross(phi, IDENTITY[1]), cross(phi, IDENTITY[2])
    return error[3] + phi, (
        rotate(a, add(add(IDENTITY[0], x, 0.5), cross(phi, x), c)),
        rotate(a, add(add(IDENTITY[1], y, 0.5), cross(phi, y), c)),
        rotate(a, add(add(IDENTITY[2], z, 0.5), cross(phi, z), c)),
    )


@small
def _wrench(a: Frame, turns: tuple[Vec, Vec, Vec], axis: int, sign: float) -> tuple[Vec, Vec]:
    if axis < 3:
        return scale(a[axis], sign), NULL
    return NULL, scale(turns[axis - 3], sign * METRES_PER_RADIAN)


@inner
def region_rows(graph: Graph, index: int, system: System, rows: int) -> int:
    """Grasp, Position and RelPose: by how much (parent·origin)⁻¹·value·offset is out of bounds."""
    variable = graph.variables[index]
    region = graph.regions[variable.region]
    parent, value = read(graph.variables[variable.parent].value), read(variable.value)
    a, b = compose(parent, read(region.origin)), compose(value, read(region.offset))
    error, turns = _pose_error(a, b)
    for axis in range(6):
        slack = region.bounds[axis]
        if slack > 0.0 and abs(error[axis]) <= slack:
            continue
        excess = error[axis] - copysign(slack - min(INSIDE, 0.5 * slack), error[axis])
        weight = 1.0 if axis < 3 else METRES_PER_RADIAN
        _open_row(system, rows, weight * excess, (variable.factor, EVERY, index, -1))
        row = system.jacobian[rows]
        force, torque = _wrench(a, turns, axis, 1.0)
        _pull_pose(row, graph.q.size + 6 * index, value, b[3], force, torque)
        force, torque = _wrench(a, turns, axis, -1.0)
        _pull_pose(row, graph.q.size + 6 * variable.parent, parent, b[3], force, torque)
        rows += 1
    return rows


@inner
def kin_rows(
    world: CollisionModel, graph: Graph, hold: HoldRecord, system: System, rows: int
) -> int:
    """Kin: the shift and rotation vector of (p·t)⁻¹·hand(q)."""
    forward(world.joints, graph.q[hold.keyframe])
    arm, thing = world.arms[hold.arm], read(graph.variables[hold.pose].value)
    a, b = compose(thing, read(graph.variables[hold.grasp].value)), carried(world.joints, arm)
    error, turns = _pose_error(a, b)
    for axis in range(6):
        weight = 1.0 if axis < 3 else METRES_PER_RADIAN
        _open_row(system, rows + axis, weight * error[axis], (KIN, hold.keyframe, hold.arm, -1))
        row = system.jacobian[rows + axis]
        force, torque = _wrench(a, turns, axis, 1.0)
        first = hold.keyframe * graph.q.shape[1]
        pull_joints(world.joints, arm.joint, b[3], force, torque, row[first:])
        force, torque = _wrench(a, turns, axis, -1.0)
        _pull_pose(row, graph.q.size + 6 * hold.pose, thing, b[3], force, torque)
        _pull_pose(row, graph.q.size + 6 * hold.grasp, a, b[3], force, torque)
    return rows + 6


@inner
def pose_rows(world: CollisionModel, graph: Graph, keyframe: int, system: System) -> int:
    """Write the rows of the free pose variables, and of Kin at one keyframe or EVERY one."""
    rows = 0
    for index in range(len(graph.variables)):
        if system.freedom[graph.q.size + 6 * index] > 0.0:
            rows = region_rows(graph, index, system, rows)
    for index in range(len(graph.holds)):
        if keyframe == EVERY or graph.holds[index].keyframe == keyframe:
            rows = kin_rows(world, graph, graph.holds[index], system, rows)
    return rows


@inner
def set_scene(world: CollisionModel, graph: Graph, keyframe: int) -> None:
    """Put the graph's objects where a keyframe has them, and mark the contact that is meant."""
    clear_contacts(world.bodies)
    for index in range(len(graph.holds)):
        if graph.holds[index].body >= 0:
            body = world.bodies[graph.holds[index].body]
            body.moves, body.gripped, body.variable = False, 0, -1
            write(body.world, read(body.offset))
    for index in range(len(graph.holds)):
        hold = graph.holds[index]
        if hold.keyframe == keyframe and hold.body >= 0:
            body, pose = world.bodies[hold.body], graph.variables[hold.pose]
            write(body.world, read(pose.value))
            body.moves, body.variable, body.contact = (
                pose.factor != CONSTANT,
                hold.pose,
                pose.contact,
            )
            if hold.closed or graph.variables[hold.grasp].factor == CONSTANT:
                body.gripped |= 1 << hold.arm
            underside = mark_contact(world, hold.arm, hold.body, pose.value, hold.low)
            if pose.rests:
                body.floor = underside + SUPPORT_TOLERANCE


@inner
def _pull_body(
    world: CollisionModel,
    graph: Graph,
    first: int,
    body: BodyRecord,
    at: Vec,
    force: Vec,
    row: Array,
) -> None:
    if body.variable >= 0:
        _pull_pose(row, graph.q.size + 6 * body.variable, read(body.world), at, force, NULL)
    else:
        pull_joints(world.joints, body.joint, at, force, NULL, row[first:])


@inner
def collision_rows(
    world: CollisionModel, graph: Graph, keyframe: int, system: System, rows: int
) -> int:
    """Add a row for each pair of bodies that is too close: what their gap lacks of the margin."""
    set_scene(world, graph, keyframe)
    place(world, graph.q[keyframe])
    bodies, first = world.bodies, keyframe * graph.q.shape[1]
    for i in range(len(bodies)):
        for j in range(len(bodies) if bodies[i].moves else 0):
            if (j <= i and bodies[j].moves) or rows == MAX_ROWS:
                continue
            if sphere_bound(bodies[i], bodies[j]) > world.clearance + KEYFRAME_PADDING:
                continue
            a, b = min(i, j), max(i, j)
            lack, normal, point = shortfall(world, a, b, KEYFRAME_PADDING)
            if lack > 0.0:
                _open_row(system, rows, lack + INSIDE, (COLLISION, keyframe, a, b))
                row = system.jacobian[rows]
                _pull_body(world, graph, first, bodies[a], point, scale(normal, -1.0), row)
                _pull_body(world, graph, first, bodies[b], point, normal, row)
                rows += 1
    return rows
