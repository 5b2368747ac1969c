"""Which points of the map are in, or next to, the bodies of a collision model."""

from math import ceil, floor

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, SPHERE, Hulls, Piece, piece_gap
from tamp_sampler_ros.geometry.spatial import (
    IDENTITY,
    Frame,
    Vec,
    compose,
    norm,
    read,
    unapply,
    vec,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.mapping.lattice import (
    HEIGHT,
    Bits,
    Lattice,
    narrowed,
    position,
    whole,
)

PASS = -1.0  # the reach of a body that does not count
ROUNDING = 1e-6  # metres; a point on a face is in the body


@small
def _is_near(hulls: Hulls, piece: Piece, at: Frame, cube: Piece, point: Vec, reach: float) -> bool:
    """Whether a cube about a point that is near a piece's box is within `reach` of the piece."""
    if piece.kind == BOX:
        return True
    if piece.kind == CYLINDER or piece.kind == SPHERE:
        x, y, z = unapply(at, point)
        outside = norm((x, y, z if piece.kind == SPHERE else 0.0)) - piece.half[0]
        if outside < reach or outside > reach + cube.radius:
            return outside < reach
    return piece_gap(hulls, piece, at, cube, (*IDENTITY[:3], point), reach, reach)[0] < reach


@small
def _span(
    lattice: Lattice, piece: Piece, at: Frame, axis: int, more: float, count: int
) -> tuple[int, int]:
    """The range of indices along an axis of the points within `more` of a piece's bounds."""
    for k in range(3):
        more += abs(at[k][axis]) * piece.half[k]
    middle = at[3][axis] - lattice.origin[axis]
    first, last = ceil((middle - more) / lattice.step), floor((middle + more) / lattice.step)
    return max(first, 0), min(last + 1, count)


@inner
def _take_out(
    lattice: Lattice, bits: Bits, hulls: Hulls, piece: Piece, at: Frame, cube: Piece, reach: float
) -> None:
    half, step = cube.half[0], lattice.step
    x0, x1 = _span(lattice, piece, at, 0, half + reach, bits.shape[1])
    y0, y1 = _span(lattice, piece, at, 1, half + reach, bits.shape[2])
    z0, z1 = _span(lattice, piece, at, 2, half + reach, HEIGHT * len(bits) + 1)
    for layer in range(len(bits)):
        low, high = max(z0 - HEIGHT * layer, 0), min(z1 - HEIGHT * layer, HEIGHT + 1)
        for x in range(x0, x1 if low < high else x0):
            for y in range(y0, y1):
                word = bits[layer, x, y]
                if word & (1 << high) - (1 << low) == 0:
                    continue
                local = unapply(at, position(lattice, layer, x, y, 0))
                span = float(low), float(high - 1)
                for k in range(3):
                    n = at[k]
                    room = piece.half[k] + reach + half * (abs(n[0]) + abs(n[1]) + abs(n[2]))
                    span = narrowed(span, room + local[k], step * n[2])
                    span = narrowed(span, room - local[k], -step * n[2])
                first, end = whole(span)
                for z in range(first, end):
                    point = position(lattice, layer, x, y, z)
                    if word >> z & 1 and _is_near(hulls, piece, at, cube, point, reach):
                        word ^= 1 << z
                bits[layer, x, y] = word


@inner
def take_out(
    lattice: Lattice, bits: Bits, world: CollisionModel, reaches: Array, cube: Piece
) -> None:
    """Remove the points about which `cube` is within `reaches[i]` metres of any body i."""
    for index in range(len(world.bodies)):
        body = world.bodies[index]
        for number in range(body.first, body.end if reaches[index] >= 0.0 else body.first):
            piece = world.pieces[number]
            at = compose(read(body.world), read(piece.offset))
            _take_out(lattice, bits, world.hulls, piece, at, cube, reaches[index] + ROUNDING)


@small
def _is_in_box(at: Frame, half: Array, point: Vec, reach: float) -> bool:
    x, y, z = unapply(at, point)
    return max(abs(x) - half[0], abs(y) - half[1], abs(z) - half[2]) < reach


@kernel
def next_to(points: Array, world: CollisionModel, reaches: Array, dot: Piece) -> Flags:
    """Which points (n, 3) `take_out` would remove. `dot` is a cube without size."""
    found = np.zeros(len(points), np.bool_)
    for index in range(len(world.bodies)):
        body, reach = world.bodies[index], reaches[index]
        pose = read(body.world)
        for i in range(len(points) if reach >= 0.0 else 0):
            point = vec(points[i])
            if found[i] or not _is_in_box(pose, body.half, point, reach):
                continue
            for number in range(body.first, body.end):
                piece = world.pieces[number]
                at = compose(pose, read(piece.offset))
                if not found[i] and _is_in_box(at, piece.half, point, reach):
                    found[i] = _is_near(world.hulls, piece, at, dot, point, reach)
    return found
