"""Add a scene's objects to a World, as convex pieces."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.model import BODY, CollisionModel, blank_bodies
from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, PIECE, SPHERE, radius_around
from tamp_sampler_ros.geometry.pieces import HullStore, primitives
from tamp_sampler_ros.geometry.spatial import IDENTITY, read, write
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import ZERO, Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import BULKIEST, SceneObject
from tamp_sampler_ros.model.schema import LONGEST
from tamp_sampler_ros.robot.description import resolve
from tamp_sampler_ros.robot.meshes import read_mesh, triangles

SIMPLE = {"box": BOX, "cylinder": CYLINDER, "sphere": SPHERE}
FACETS = 24  # of a round container's wall
MESH_HULLS = 64
EYE = np.eye(4)
_BLANK = blank_bodies(1)


def _boxes(lower: Array, upper: Array) -> Any:
    offsets = np.tile(EYE, (len(lower), 1, 1))
    offsets[:, :3, 3] = (lower + upper) / 2
    return primitives(BOX, offsets, np.ascontiguousarray(upper - lower) / 2)


def _merged(lower: Array, upper: Array) -> tuple[Array, Array]:
    """Join boxes of a grid that continue each other."""
    for axis in range(3 if len(lower) else 0):
        across = np.delete(np.c_[lower, upper], (axis, axis + 3), axis=1)
        order = np.lexsort((lower[:, axis], *across.T))
        lower, upper, across = lower[order], upper[order], across[order]
        breaks = (across[1:] != across[:-1]).any(axis=1) | (lower[1:, axis] != upper[:-1, axis])
        lower, upper = lower[np.r_[True, breaks]], upper[np.r_[breaks, True]]
    return lower, upper


def _container(thing: SceneObject, wall: float) -> Any:
    half = np.array(thing.extent) / 2
    if not thing.round:
        lower, upper = np.tile(-half, (5, 1)), np.tile(half, (5, 1))
        upper[range(3), range(3)] = wall - half
        lower[(3, 4), (0, 1)] = half[:2] - wall
        return _boxes(lower, upper)
    floor = from_xyz_rpy((0, 0, wall / 2 - half[2]))
    turns = [from_xyz_rpy(rpy=(0, 0, 2 * np.pi * k / FACETS)) for k in range(FACETS)]
    inner = (half[0] - wall) * np.cos(np.pi / FACETS)
    staves = np.array(turns) @ from_xyz_rpy(((half[0] + inner) / 2, 0, 0))
    stave = (half[0] - inner) / 2, half[0] * np.tan(np.pi / FACETS), half[2]
    return np.r_[
        primitives(CYLINDER, floor[None], np.array([(half[0], half[0], wall / 2)])),
        primitives(BOX, staves, np.tile(stave, (FACETS, 1))),
    ]


@lru_cache(maxsize=16)
def _mesh_hulls(path: Path, scale: float, modified: int) -> list[Any]:
    from tamp_sampler_ros.geometry.decomposition import cover

    vertices, faces = triangles(read_mesh(path, scale))
    if (size := np.ptp(vertices, axis=0)).min() > BULKIEST or size.max() > LONGEST:
        raise InputError(f"{path}: it is {size.max():g} m long; for millimetres, give scale: 0.001")
    return cover(vertices, faces, MESH_HULLS)


def _obstacle(thing: SceneObject, store: HullStore) -> Any:
    if thing.mesh is not None:
        if not (path := resolve(thing.mesh)).is_file():
            raise InputError(f"objects: mesh of {thing.id!r}: there is no file {path}")
        hulls = _mesh_hulls(path, thing.scale or 1.0, path.stat().st_mtime_ns)
        return np.concatenate([store.add_hull(hull) for hull in hulls])
    assert thing.resolution is not None
    if thing.heights is None:
        cells = np.floor(np.reshape(thing.points or (), (-1, 3)) / thing.resolution)
        cells = np.unique(cells, axis=0)
        return _boxes(*(thing.resolution * end for end in _merged(cells, cells + 1)))
    heights = np.array(thing.heights)
    rows, columns = np.nonzero(heights)
    x, y = columns - heights.shape[1] / 2, rows - heights.shape[0] / 2
    ends = _merged(np.c_[x, y, 0 * x], np.c_[x + 1, y + 1, heights[rows, columns]])
    return _boxes(*(end * (thing.resolution, thing.resolution, 1) for end in ends))


def _clusters(pieces: Any) -> tuple[Any, Any]:
    """Group an obstacle's pieces, along a Z-order curve, into bodies in the obstacle's frame."""
    centres = pieces["offset"][:, :3, 3]
    cells = (255 * (centres - centres.min(axis=0)) / (np.ptp(centres) + 1e-9)).astype(np.uint8)
    bits = np.unpackbits(cells[:, None, :], axis=1).reshape(len(cells), -1)
    pieces = pieces[np.lexsort(bits.T[::-1])]
    centres, size = pieces["offset"][:, :3, 3], max(6, int(np.sqrt(len(pieces)) / 2))
    reach = (np.abs(pieces["offset"][:, :3, :3]) @ pieces["half"][:, :, None])[:, :, 0]
    firsts = np.arange(0, len(pieces), size)
    lower = np.minimum.reduceat(centres - reach, firsts)
    upper = np.maximum.reduceat(centres + reach, firsts)
    bodies, around = blank_bodies(len(firsts)), _boxes(lower, upper)
    for field in ("offset", "half", "radius"):
        bodies[field] = around[field]
    bodies["first"], bodies["end"] = firsts, np.minimum(firsts + size, len(pieces))
    centres -= around["offset"][np.arange(len(pieces)) // size, :3, 3]
    return bodies, pieces


def compound_pieces(thing: SceneObject, store: HullStore) -> Any:
    """The pieces of a container, mesh, height map or point cloud, in its own frame."""
    return _container(thing, thing.wall) if thing.wall else _obstacle(thing, store)


@kernel
def _with_solids(robot: CollisionModel, poses: Any, shapes: Any, blank: Any) -> tuple[Any, Any]:
    """The robot's bodies and pieces, and one of each for every row (kind, size) of `shapes`."""
    links, known = len(robot.bodies), len(robot.pieces)
    bodies, pieces = np.empty(links + len(poses), BODY), np.empty(known + len(poses), PIECE)
    for index in range(len(bodies)):
        bodies[index] = robot.bodies[index] if index < links else blank[0]
    for index in range(known):
        pieces[index] = robot.pieces[index]
    for number in range(len(poses)):
        body, piece = bodies[links + number], pieces[known + number]
        piece.kind = int(shapes[number, 0])
        for axis in range(3):
            body.half[axis] = piece.half[axis] = 0.5 * shapes[number, 1 + axis]
        body.radius = piece.radius = radius_around(piece.kind, piece.half)
        body.owner, body.first, body.end = number, known + number, known + number + 1
        write(piece.offset, IDENTITY)
        write(body.offset, read(poses[number]))
        write(body.world, read(poses[number]))
    return bodies, pieces


def add_objects(
    robot: CollisionModel, things: Sequence[SceneObject], poses: Sequence[Array]
) -> CollisionModel:
    """A new World. Object i is body `len(robot.bodies) + i`, which for a solid has its frame."""
    shapes = [
        (SIMPLE.get(t.shape, BOX), *(t.extent if t.solid or t.round else ZERO)) for t in things
    ]
    table = np.array(shapes, float).reshape(-1, 4)
    bodies, pieces = _with_solids(robot, np.array(poses).reshape(-1, 4, 4), table, _BLANK)
    links = len(robot.bodies)
    own, store, more_bodies, more_pieces = bodies[links:], HullStore(robot.hulls), [], []
    body_of, used = {thing.id: links + n for n, thing in enumerate(things)}, len(pieces)
    for number, thing in enumerate(things):
        if thing.hidden_by is not None:
            own["hidden_by"][number] = body_of.get(thing.hidden_by, -1)
        elif not thing.support:
            own["barred"][number] = True
        if thing.shape in SIMPLE:
            continue
        parts = compound_pieces(thing, store)
        own["first"][number], own["end"][number] = used, used + len(parts)
        if len(parts) and not thing.wall:
            some, parts = _clusters(parts)
            some["offset"] = some["world"] = poses[number] @ some["offset"]
            some["first"], some["end"] = some["first"] + used, some["end"] + used
            some["owner"], some["hidden_by"] = number, own["hidden_by"][number]
            some["barred"] = own["barred"][number]
            own[number] = some[0]
            more_bodies.append(some[1:])
        more_pieces.append(parts)
        used += len(parts)
    if more_pieces:
        bodies = np.concatenate([bodies, *more_bodies], dtype=BODY)
        pieces = np.concatenate([pieces, *more_pieces], dtype=PIECE)
    return robot._replace(
        joints=robot.joints.copy(), bodies=bodies, pieces=pieces, hulls=store.hulls
    )
