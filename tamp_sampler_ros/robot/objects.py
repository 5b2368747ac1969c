"""Add a scene's objects to a World, as convex pieces."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot
from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.convex import BOX, CYLINDER, PIECE, SPHERE
from tamp_sampler_ros.robot.description import resolve
from tamp_sampler_ros.robot.meshes import read_mesh, triangles
from tamp_sampler_ros.robot.pieces import HullStore, primitives
from tamp_sampler_ros.robot.world import BODY, World, blank_bodies

SIMPLE = {"box": BOX, "cylinder": CYLINDER, "sphere": SPHERE}
FACETS = 24  # of a round container's wall
MESH_HULLS = 64
EYE = np.eye(4)


def _boxes(lower: Array, upper: Array) -> Any:
    offsets = np.tile(EYE, (len(lower), 1, 1))
    offsets[:, :3, 3] = (lower + upper) / 2
    return primitives(BOX, offsets, (upper - lower) / 2)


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
    from tamp_sampler_ros.robot.hulls import cover  # SciPy is slow to import

    return cover(*triangles(read_mesh(path, scale)), MESH_HULLS)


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


def add_objects(robot: World, things: Sequence[SceneObject], poses: Sequence[Array]) -> World:
    """A new World. Object i is body `len(robot.bodies) + i`, which for a solid has its frame."""
    links, known, count = len(robot.bodies), len(robot.pieces), len(things)
    bodies, pieces = blank_bodies(links + count), np.zeros(known + count, PIECE)
    bodies[:links], pieces[:known] = robot.bodies, robot.pieces
    own, simple = bodies[links:], pieces[known:]
    sizes = [(t.extent if t.solid or t.round else (0.0, 0.0, 0.0)) for t in things]
    radii = [hypot(*size[t.round :]) for t, size in zip(things, sizes, strict=True)]
    own["half"] = simple["half"] = np.reshape(sizes, (-1, 3)) / 2
    own["radius"] = simple["radius"] = np.divide(radii, 2)
    own["offset"] = own["world"] = np.reshape(poses, (-1, 4, 4))
    own["owner"] = numbers = np.arange(count)
    own["first"], own["end"] = known + numbers, known + numbers + 1
    simple["kind"], simple["offset"] = [SIMPLE.get(t.shape, BOX) for t in things], EYE

    store, more_bodies, more_pieces, used = HullStore(robot.hulls), [], [], len(pieces)
    body_of = {thing.id: links + number for number, thing in enumerate(things)}
    for number, thing in enumerate(things):
        if thing.hidden_by is not None:
            own["hidden_by"][number] = body_of.get(thing.hidden_by, -1)
        if thing.shape in SIMPLE:
            continue
        parts = _container(thing, thing.wall) if thing.wall else _obstacle(thing, store)
        own["first"][number], own["end"][number] = used, used + len(parts)
        if len(parts) and not thing.wall:
            some, parts = _clusters(parts)
            some["offset"] = some["world"] = poses[number] @ some["offset"]
            some["first"], some["end"] = some["first"] + used, some["end"] + used
            some["owner"], some["hidden_by"] = number, own["hidden_by"][number]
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
