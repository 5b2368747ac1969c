"""Add the objects of a world model to the robots' collision model."""

from collections.abc import Container
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.model import BODY, BodyRecord, CollisionModel, blank_bodies
from tamp_sampler_ros.geometry.gjk import BOX, PIECE, Piece, radius_around
from tamp_sampler_ros.geometry.pieces import ConvexPieces, concatenate
from tamp_sampler_ros.geometry.shapes.voxels import Voxels
from tamp_sampler_ros.geometry.spatial import IDENTITY, add, compose, norm, read, sub, write
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Indices, Records
from tamp_sampler_ros.model.pose import Array

_BLANK = blank_bodies(1)


@inner
def _enclose(body: BodyRecord, pieces: Records[Piece]) -> None:
    """Shrink a body to the box around its pieces, and move its frame to that box's centre."""
    low, high = (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
    for index in range(body.first, body.end):
        x, y, z, at = read(pieces[index].offset)
        half = pieces[index].half
        reach = (
            abs(x[0]) * half[0] + abs(y[0]) * half[1] + abs(z[0]) * half[2],
            abs(x[1]) * half[0] + abs(y[1]) * half[1] + abs(z[1]) * half[2],
            abs(x[2]) * half[0] + abs(y[2]) * half[1] + abs(z[2]) * half[2],
        )
        a, b = sub(at, reach), add(at, reach, 1.0)
        low = min(low[0], a[0]), min(low[1], a[1]), min(low[2], a[2])
        high = max(high[0], b[0]), max(high[1], b[1]), max(high[2], b[2])
    middle = add(low, sub(high, low), 0.5)
    body.half[0], body.half[1], body.half[2] = sub(high, middle)
    body.radius = norm(sub(high, middle))
    for index in range(body.first, body.end):
        for axis in range(3):
            pieces[index].offset[axis, 3] -= middle[axis]
    write(body.offset, compose(read(body.offset), (*IDENTITY[:3], middle)))
    write(body.world, read(body.offset))


@kernel
def _z_order(pieces: Records[Piece]) -> Indices:
    """Each piece's place on a Z-order curve, along which neighbours mostly lie near each other."""
    low, high, codes = np.inf, -np.inf, np.zeros(len(pieces), np.int64)
    for index in range(len(pieces)):
        for axis in range(3):
            low, high = (
                min(low, pieces[index].offset[axis, 3]),
                max(high, pieces[index].offset[axis, 3]),
            )
    for index in range(len(pieces)):
        for axis in range(3):
            cell = int(1023 * (pieces[index].offset[axis, 3] - low) / (high - low + 1e-9))
            for bit in range(10):
                codes[index] |= (cell >> bit & 1) << (3 * bit + axis)
    return codes


@kernel
def _split(
    bodies: Records[BodyRecord], pieces: Records[Piece], obstacles: Indices
) -> Records[BodyRecord]:
    """`bodies`, with each of `obstacles` split into several that have a few pieces each."""
    sizes, total = np.empty(len(obstacles), np.int64), len(bodies)
    for number, index in enumerate(obstacles):
        count = bodies[index].end - bodies[index].first
        sizes[number] = max(6, int(np.sqrt(count) / 2))
        total += (count - 1) // sizes[number]
    result, used = np.empty(total, BODY), len(bodies)
    for index in range(len(bodies)):
        result[index] = bodies[index]
    for number, index in enumerate(obstacles):
        for first in range(bodies[index].first, bodies[index].end, sizes[number]):
            row = index if first == bodies[index].first else used
            result[row], used = bodies[index], used + (row == used)
            result[row].first, result[row].end = (
                first,
                min(first + sizes[number], bodies[index].end),
            )
            _enclose(result[row], pieces)
    return result


@kernel
def _with_primitives(
    robot: CollisionModel, poses: Array, shapes: Array, blank: Records[BodyRecord]
) -> tuple[Records[BodyRecord], Records[Piece]]:
    """The robot's bodies and pieces, and one of each for every row (kind, size) of `shapes`."""
    links, known = len(robot.bodies), len(robot.pieces)
    bodies, pieces = np.empty(links + len(poses), BODY), np.empty(known + len(poses), PIECE)
    for index in range(len(bodies)):
        bodies[index] = robot.bodies[index] if index < links else blank[0]
    for index in range(known):
        pieces[index] = robot.pieces[index]
    for number in range(len(poses)):
        body, piece = bodies[links + number], pieces[known + number]
        piece.kind, piece.first, piece.end = int(shapes[number, 0]), 0, 0
        for axis in range(3):
            body.half[axis] = piece.half[axis] = 0.5 * shapes[number, 1 + axis]
        body.radius = piece.radius = radius_around(piece.kind, piece.half)
        body.owner, body.first, body.end = number, known + number, known + number + 1
        write(piece.offset, IDENTITY)
        write(body.offset, read(poses[number]))
        write(body.world, read(poses[number]))
    return bodies, pieces


def add_objects(
    robot: CollisionModel, model: WorldModel[Any], movable: Container[int], named: Container[str]
) -> CollisionModel:
    """A new model, in which object i is body `len(robot.bodies) + i`.

    That body has the object's frame if it is `movable` or regular, and the shape must then be
    centred. Other objects may have further bodies. Bystanders, not `named`, may be coarse.
    """
    table = np.array([(shape.primitive or BOX, *shape.extent) for shape in model.shapes], float)
    poses = np.array(model.poses).reshape(-1, 4, 4)
    bodies, pieces = _with_primitives(robot, poses, table.reshape(-1, 4), _BLANK)
    links, used, hulls = len(robot.bodies), len(pieces), robot.hulls
    own, parts, obstacles, trees = bodies[links:], [], [], []
    for number, (thing, shape) in enumerate(zip(model.things, model.shapes, strict=True)):
        if thing.hidden_by and thing.hidden_by in model.index:
            own["hidden_by"][number] = links + model.index[thing.hidden_by]
        elif not thing.support and thing.hidden_by is None:
            own["keep_out"][number] = True
        if shape.primitive is not None:
            continue
        if isinstance(shape, Voxels):
            part = shape.tree
        else:
            part = shape.pieces if thing.clearable or thing.id in named else shape.coarse_pieces
        own["first"][number], own["end"][number] = used, (used := used + len(part.pieces))
        if isinstance(shape, Voxels):
            trees.append(links + number)
        elif len(part.pieces) and not shape.regular and number not in movable:
            part = part._replace(pieces=np.take(part.pieces, _z_order(part.pieces).argsort()))
            obstacles.append(links + number)
        parts.append(part)
    if parts:
        pieces, hulls = concatenate([ConvexPieces(pieces, hulls), *parts])
    for index in trees:
        _enclose(bodies[index], pieces)
    if obstacles:
        bodies = _split(bodies, pieces, np.array(obstacles))
    return robot._replace(joints=robot.joints.copy(), bodies=bodies, pieces=pieces, hulls=hulls)
