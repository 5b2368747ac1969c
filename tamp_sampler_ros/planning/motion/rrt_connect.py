"""Free paths in joint space: RRT-Connect, its samples projected, and shortening."""

import random
from math import sqrt

import numpy as np

from tamp_sampler_ros.collision.continuous import FREE, Checks, sweep
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.collision.tilt import project
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.motion.cartesian import back_off

BACK_OFF = 0.7  # a blocked edge keeps this share of its free part, to stay off the obstacle
PROJECTIONS = 8  # the most steps of one extension


@inner
def _copy(source: Array, target: Array) -> None:
    for dof in range(len(source)):
        target[dof] = source[dof]


@inner
def _distance(world: CollisionModel, a: Array, b: Array) -> float:
    """Roughly the seconds from one configuration to the other."""
    total = 0.0
    for dof in range(len(a)):
        total += ((a[dof] - b[dof]) / min(world.dofs[dof].velocity, 3.0)) ** 2
    return sqrt(total)


@inner
def _draw(
    world: CollisionModel, ends: Array, home: Array, moving: Flags, width: float, target: Array
) -> None:
    """A configuration between the two `ends`, each arm on its own: drawn in towards `home`, which
    is up and out of the way, and scattered by `width`."""
    along = (random.random(), random.random(), random.random(), random.random())
    wild = (0.0, random.random(), random.random(), random.random())
    tucked = random.random() if random.random() < 0.5 else 0.0
    for k in range(len(target)):
        dof = world.dofs[k]
        value = ends[0, k] + along[dof.arms] * (ends[1, k] - ends[0, k])
        if moving[k]:
            if random.random() < 0.75 and dof.velocity > 1.0 and not dof.endless:
                value += tucked * (home[k] - value)
            scale = min(1.0, 0.3 * (dof.upper - dof.lower))
            value += width * wild[dof.arms] * scale * random.uniform(-1.0, 1.0)
            value = min(max(value, dof.lower + 1e-3), dof.upper - 1e-3)
        target[k] = value


@inner
def _back_off_edge(world: CollisionModel, edge: Array, share: float) -> bool:
    """End an edge well within its free `share`. Returns whether that is worth having."""
    worthwhile = share * _distance(world, edge[0], edge[1]) >= 0.03
    for dof in range(edge.shape[1]):
        edge[1, dof] = edge[0, dof] + BACK_OFF * share * (edge[1, dof] - edge[0, dof])
    return worthwhile


@inner
def _grow(
    world: CollisionModel,
    checks: Checks,
    moving: Flags,
    nodes: Array,
    parents: Indices,
    count: int,
    edge: Array,
) -> tuple[int, bool]:
    """Extend a tree towards `edge[1]`. Returns its new size, and whether it got there.

    Where the way would tilt a load, it goes on in projected steps, as CBiRRT does.
    """
    nearest, least = 0, np.inf
    for node in range(count):
        distance = _distance(world, nodes[node], edge[1])
        if distance < least:
            nearest, least = node, distance
    _copy(edge[1], edge[4])
    for _ in range(PROJECTIONS):
        _copy(nodes[nearest], edge[0])
        _copy(edge[4], edge[1])
        share, pair = sweep(world, checks, edge[:2])
        tilts = pair < FREE
        if tilts:
            if not _back_off_edge(world, edge, share):
                break
            project(world, checks.tilts, moving, edge[1])
            left, least = least, _distance(world, edge[1], edge[4])
            if least > 0.97 * left:
                break
            share, pair = sweep(world, checks, edge[:2])
        if pair < FREE or (pair > FREE and not _back_off_edge(world, edge, share)):
            break
        _copy(edge[1], nodes[count])
        parents[count], nearest, count = nearest, count, count + 1
        if pair > FREE or not tilts:
            return count, pair == FREE
    return count, False


@inner
def _search(
    world: CollisionModel,
    checks: Checks,
    ends: Array,
    home: Array,
    moving: Flags,
    trees: Array,
    parents: Indices,
    edge: Array,
    iterations: int,
) -> tuple[int, int]:
    """Grow both trees until they meet. Returns their sizes then, or zeros.

    Rows 2 and 3 of `edge` are each tree's first target, and the others are for work.
    """
    counts = (1, 1)
    for iteration in range(iterations):
        side = iteration % 2 if iteration % 4 < 2 else int(counts[1] < counts[0])
        mine, theirs = counts[side], counts[1 - side]
        if iteration < 2:  # the ends, with their hands backed off
            _copy(edge[2 + side], edge[1])
        elif iteration > 8 and random.random() < 0.5:  # feel a way out of a tight place
            node = trees[side, random.randrange(mine)]
            _copy(node, edge[0])
            _copy(node, edge[1])
            _draw(world, edge, home, moving, 0.8, edge[1])
        else:
            _draw(world, ends, home, moving, min(0.5 + 0.08 * iteration, 3.0), edge[1])
        project(world, checks.tilts, moving, edge[1])
        grown, met = _grow(world, checks, moving, trees[side], parents[side], mine, edge)[0], False
        if grown > mine and iteration > 0:
            _copy(trees[side, grown - 1], edge[1])
            theirs, met = _grow(
                world, checks, moving, trees[1 - side], parents[1 - side], theirs, edge
            )
        counts = (theirs, grown) if side else (grown, theirs)
        if met:
            return counts
    return 0, 0


@inner
def _trace_back(trees: Array, parents: Indices, counts: tuple[int, int], path: Array) -> int:
    node, length = counts[0] - 1, 0
    while node >= 0:
        node, length = parents[0, node], length + 1
    node = counts[0] - 1
    for row in range(length - 1, -1, -1):
        _copy(trees[0, node], path[row])
        node = parents[0, node]
    node = parents[1, counts[1] - 1]
    while node >= 0:
        _copy(trees[1, node], path[length])
        node, length = parents[1, node], length + 1
    return length


@kernel
def connect(
    world: CollisionModel,
    checks: Checks,
    ends: Array,
    home: Array,
    moving: Flags,
    iterations: int,
    seed: int,
) -> Array:
    """Waypoints from `ends[0]` to `ends[1]`, or none if `iterations` are not enough."""
    random.seed(seed)
    dofs, room = ends.shape[1], 1 + iterations * (PROJECTIONS if len(checks.tilts) else 1)
    trees, parents = np.empty((2, room, dofs)), np.empty((2, room), np.int64)
    edge = np.empty((5, dofs))
    for side in range(2):
        _copy(back_off(world, moving, ends[side]), edge[2 + side])
        _copy(ends[side], trees[side, 0])
        parents[side, 0] = -1
    counts = _search(world, checks, ends, home, moving, trees, parents, edge, iterations)
    path = np.empty((counts[0] + counts[1], dofs))
    return path[: _trace_back(trees, parents, counts, path) if counts[0] else 0]


@inner
def _drop_corners(
    world: CollisionModel, checks: Checks, path: Array, length: int, edge: Array
) -> int:
    kept = 1
    for row in range(1, length):
        _copy(path[kept - 1], edge[0])
        _copy(path[min(row + 1, length - 1)], edge[1])
        if row == length - 1 or sweep(world, checks, edge[:2])[1] != FREE:
            _copy(path[row], path[kept])
            kept += 1
    return kept


@inner
def shorten(world: CollisionModel, checks: Checks, path: Array, rounds: int, scratch: Array) -> int:
    """Drop corners, and pull the others towards the line between their neighbours, one arm or some
    joints at a time. Works in place, with three rows of `scratch`, and returns the new length."""
    length = _drop_corners(world, checks, path, len(path), scratch)
    for turn in range(rounds * (length - 2)):
        row, kind = 1 + turn % (length - 2), turn // (length - 2)
        for k in range(3):
            _copy(path[row - 1 + k], scratch[k])
        before, after = (
            _distance(world, scratch[0], scratch[1]),
            _distance(world, scratch[1], scratch[2]),
        )
        share = before / (before + after + 1e-12)
        for dof in range(path.shape[1]):
            straight = scratch[0, dof] + share * (scratch[2, dof] - scratch[0, dof])
            if kind < 2:
                pull = 1.0 if world.dofs[dof].arms == 1 + kind else 0.0
            else:
                pull = 0.5 if kind % 2 == 0 else 1.0 if random.random() < 0.4 else 0.0
            scratch[1, dof] += pull * (straight - scratch[1, dof])
        gain = before + after - _distance(world, scratch[0], scratch[1])
        gain -= _distance(world, scratch[1], scratch[2])
        if gain > 0.01 and sweep(world, checks, scratch)[1] == FREE:
            _copy(scratch[1], path[row])
    return _drop_corners(world, checks, path, length, scratch) if length > 3 else length
