"""The sampling network of a constraint graph, and its variables as vectors for the generators.

There is one node for each pose variable, then for each hold one for its mobile base and one for
its joints. A node's *features* are what it is conditioned on: the earlier variables that share a
factor with it. So the joints of two arms are independent given the poses, and so are their bases,
but a grasp depends on the grasp before it. A *code* is a node's value, in a frame in which its
distribution is simple; that of a pose is an origin and the x and z axes.
"""

from math import atan2

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import (
    IDENTITY,
    NULL,
    Frame,
    add,
    column,
    compose,
    cross,
    dot,
    read,
    relative,
    rotation_vector,
    sub,
    turned,
    unapply,
    unit,
    unrotate,
    vec,
    write,
)
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Records, Singles, Struct, dtype_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.factors import METRES_PER_RADIAN
from tamp_sampler_ros.planning.constraints.graph import CONSTANT, GRASP, POSITION, Graph
from tamp_sampler_ros.planning.samplers.poses import UP, hand_target, set_fingers
from tamp_sampler_ros.planning.samplers.surroundings import PROBES, Floor, probe
from tamp_sampler_ros.robot.records import ArmRecord

POSE, BASE, JOINTS = range(3)
FRAMES = 27  # three poses begin the features; for a base, the probes of the floor follow
FEATURES, CONTEXT = FRAMES + PROBES, 36


class Node(Struct):
    """`index` is a variable or a hold, and its code is code[first : first + size]."""

    role: int
    index: int
    first: int
    size: int


NODE = dtype_of(Node)


def sampling_network(robot: Robot, graph: Graph) -> Records[Node]:
    """The nodes in the order in which they are drawn."""
    nodes = [(POSE, int(index), 9) for index in np.flatnonzero(graph.variables["factor"])]
    for index, arm in enumerate(graph.holds["arm"]):
        mobile = bool(robot.world.arms["base"][arm] >= 0)
        nodes += [(BASE, index, 3)] * mobile
        nodes.append((JOINTS, index, robot.moved_by[arm].sum() - 3 * mobile))
    firsts = np.cumsum([0, *(size for *_, size in nodes)])
    return np.array(
        [(*node[:2], at, node[2]) for node, at in zip(nodes, firsts, strict=False)], NODE
    )


@inner
def _put(vector: Array | Singles, first: int, frame: Frame) -> None:
    for k in range(3):
        vector[first + k], vector[first + 3 + k] = frame[3][k], frame[0][k]
        vector[first + 6 + k] = frame[2][k]


@inner
def describe(world: CollisionModel, graph: Graph, context: Array) -> None:
    """What is given: the first arm, the objects' sizes and poses, and the first target region."""
    for k in range(CONTEXT):
        context[k] = 0.0
    context[0], slot, aimed = graph.holds[0].arm, 7, False
    for k in range(3):
        context[1 + k] = world.bodies[graph.holds[0].body].half[k]
        context[4 + k] = world.bodies[graph.holds[-1].body].half[k]
    for index in range(1, len(graph.variables)):
        variable = graph.variables[index]
        if variable.factor == CONSTANT and slot < 25:
            _put(context, slot, read(variable.value))
            slot += 9
        elif variable.factor == POSITION and not aimed:
            region, aimed = graph.regions[variable.first], True
            _put(context, 25, read(region.origin))
            context[34], context[35] = region.spread[0], region.spread[1]


@inner
def _earlier_grasp(graph: Graph, index: int, skip: int) -> int:
    """The first grasp variable before `index`, after `skip` others; 0, the identity, for none."""
    for earlier in range(index):
        if graph.variables[earlier].factor == GRASP:
            skip -= 1
            if skip < 0:
                return earlier
    return 0


@inner
def _frames(graph: Graph, index: int) -> tuple[Frame, Frame]:
    """The frames with value·right = left·code: a grasp's own, for an object in the air that of the
    first hand on it, and else its region's."""
    variable = graph.variables[index]
    region = graph.regions[variable.first]
    if variable.factor == GRASP:
        return IDENTITY, IDENTITY
    if variable.factor == POSITION and not variable.rests:
        grasp = graph.variables[_earlier_grasp(graph, index, 0)]
        return (*IDENTITY[:3], column(region.origin, 3)), read(grasp.value)
    parent = read(graph.variables[variable.parent].value)
    return compose(parent, read(region.origin)), read(region.offset)


@inner
def _shoulder(arm: ArmRecord, q: Array) -> Frame:
    """At the arm's shoulder, with x ahead and z up."""
    at = vec(arm.shoulder)
    x, y, _ = sub(column(arm.home, 3), at)
    if arm.base < 0:
        return turned((0.0, 0.0, atan2(y, x)), at)
    at = add(at, (q[arm.base], q[arm.base + 1], 0.0), 1.0)
    return turned((0.0, 0.0, atan2(y, x) + q[arm.base + 2]), at)


@inner
def features_of(
    world: CollisionModel, graph: Graph, floor: Floor, node: Node, features: Array | Singles
) -> None:
    a, b, c = IDENTITY, IDENTITY, IDENTITY
    if node.role == POSE:
        b = read(graph.variables[_earlier_grasp(graph, node.index, 0)].value)
        c = read(graph.variables[_earlier_grasp(graph, node.index, 1)].value)
        left, right = _frames(graph, node.index)
        a = relative(b, c) if graph.variables[node.index].factor == POSITION else a
        if graph.variables[node.index].rests:
            a = compose(left, relative(right, b))
        for index in range(len(graph.holds)):
            hold = graph.holds[index]
            if hold.grasp == node.index and graph.variables[hold.pose].rests:
                thing = read(graph.variables[hold.pose].value)
                seen = unapply(thing, vec(world.arms[hold.arm].shoulder))
                a = (unit(seen), NULL, unrotate(thing, UP), seen)
    else:
        hold = graph.holds[node.index]
        a = hand_target(graph, hold)
        q = graph.q[hold.keyframe] if node.role == JOINTS else graph.idle
        b = relative(_shoulder(world.arms[hold.arm], q), a)
        for index in range(node.index if node.role == BASE else 0):
            if graph.holds[index].arm == hold.arm:
                c = _shoulder(world.arms[hold.arm], graph.q[graph.holds[index].keyframe])
    _put(features, 0, a)
    _put(features, 9, b)
    _put(features, 18, c)
    for k in range(FRAMES, FEATURES):
        features[k] = 0.0
    if node.role == BASE:
        probe(floor, a[3][0], a[3][1], features[FRAMES:])


@inner
def dof_and_origin(world: CollisionModel, graph: Graph, node: Node, k: int) -> tuple[int, float]:
    """For entry k of a base's or an arm's code: its dof, and that dof's value at code 0."""
    hold = graph.holds[node.index]
    arm = world.arms[hold.arm]
    if node.role == BASE:
        return arm.base + k, hand_target(graph, hold)[3][k] - arm.shoulder[k] if k < 2 else 0.0
    for dof in range(arm.base + 3 if arm.base >= 0 else 0, len(world.dofs)):
        k -= world.dofs[dof].arms >> hold.arm & 1
        if k < 0:
            return dof, 0.0
    return 0, 0.0


@inner
def encode(world: CollisionModel, graph: Graph, node: Node, code: Array) -> None:
    if node.role == POSE:
        left, right = _frames(graph, node.index)
        value = read(graph.variables[node.index].value)
        _put(code, node.first, relative(left, compose(value, right)))
    for k in range(node.size if node.role != POSE else 0):
        dof, origin = dof_and_origin(world, graph, node, k)
        code[node.first + k] = graph.q[graph.holds[node.index].keyframe, dof] - origin


@inner
def pose_of(graph: Graph, node: Node, code: Array) -> Frame:
    """The pose that a code stands for, its axes made square."""
    k = node.first
    x, z = vec(code[k + 3 :]), unit(vec(code[k + 6 :]))
    x = unit(add(x, z, -dot(x, z)))
    left, right = _frames(graph, node.index)
    return compose(compose(left, (x, cross(z, x), z, vec(code[k:]))), relative(right, IDENTITY))


@small
def _clamped(error: tuple[float, float, float], slack: Array) -> tuple[float, float, float]:
    x, y, z = error
    return (
        min(max(x, -slack[0]), slack[0]),
        min(max(y, -slack[1]), slack[1]),
        min(max(z, -slack[2]), slack[2]),
    )


@inner
def choose_region(graph: Graph, index: int, snap: bool) -> None:
    """Give a variable the region that is nearest to its value; with `snap`, move it in there."""
    variable = graph.variables[index]
    parent, value = read(graph.variables[variable.parent].value), read(variable.value)
    least, best = np.inf, value
    for number in range(variable.first, variable.end):
        region = graph.regions[number]
        origin, offset = compose(parent, read(region.origin)), read(region.offset)
        error = relative(origin, compose(value, offset))
        turn = rotation_vector(error)
        inside = turned(_clamped(turn, region.bounds[3:]), _clamped(error[3], region.bounds))
        off, twist = sub(inside[3], error[3]), rotation_vector(relative(inside, error))
        cost = dot(off, off) + METRES_PER_RADIAN**2 * dot(twist, twist)
        if cost < least:
            least, variable.region = cost, number
            best = compose(compose(origin, inside), relative(offset, IDENTITY))
    if snap:
        write(variable.value, best)


@inner
def decode(world: CollisionModel, graph: Graph, node: Node, code: Array, snap: bool) -> None:
    """Set a node's variable from its code; with `snap`, within its region or its limits."""
    if node.role == POSE:
        write(graph.variables[node.index].value, pose_of(graph, node, code))
        choose_region(graph, node.index, snap)
        return
    hold = graph.holds[node.index]
    set_fingers(world, graph, hold)
    for k in range(node.size):
        dof, value = dof_and_origin(world, graph, node, k)
        value += code[node.first + k]
        if snap:
            value = min(max(value, world.dofs[dof].lower), world.dofs[dof].upper)
        graph.q[hold.keyframe, dof] = value
