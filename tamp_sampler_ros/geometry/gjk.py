"""The signed distance between two convex pieces.

Every result is the gap between the pieces along some direction. That is never more than their
distance, so a positive result proves them apart however the iteration went.
"""

from math import copysign, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.spatial import (
    IDENTITY,
    NULL,
    Frame,
    Vec,
    add,
    apply,
    cross,
    dot,
    norm,
    relative,
    rotate,
    scale,
    sub,
    unit,
    unrotate,
    vec,
)
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Index32, Pose, Records, Struct, Vector3, dtype_of
from tamp_sampler_ros.model.pose import Array

BOX, CYLINDER, SPHERE, HULL, CLOUD = range(5)
"""A HULL knows its edges. A CLOUD is the hull of a few points, found by looking at each."""

PRECISION = 2e-5  # metres


class Piece(Struct):
    kind: int
    offset: Pose  # body_T_piece
    half: Vector3  # of its bounding box, which is centred on its frame
    radius: float  # of its bounding sphere
    compass: int  # of a hull: where its 5×5×5 first guesses begin in `links`
    first: Index32  # of a cloud: its points are vertices[first:end],
    end: Index32
    padding: float  # and each is a disc of this radius about z


PIECE = dtype_of(Piece)


class Vertex(Struct):
    at: Vector3
    first: Index32
    end: Index32


VERTEX = dtype_of(Vertex)


class Hulls(NamedTuple):
    """A vertex's neighbours are `links[first:end]`."""

    vertices: Records[Vertex]
    links: NDArray[np.uint32]


Gap = tuple[float, Vec, Vec]
"""A signed distance, the direction in which moving the first shape raises it, and where it acts."""


@small
def radius_around(kind: int, half: Array) -> float:
    """Of the sphere that encloses a piece of this kind, given its bounding box."""
    if kind == SPHERE:
        return half[0]
    return norm((half[0], 0.0 if kind == CYLINDER else half[1], half[2]))


@small
def _climb(hulls: Hulls, compass: int, direction: Vec) -> Vec:
    """Walk uphill along a hull's edges, from the vertex stored for a similar direction."""
    x, y, z = direction
    s = 2.0 / (max(abs(x), abs(y), abs(z)) + 1e-300)
    cell = 25 * int(x * s + 2.5) + 5 * int(y * s + 2.5) + int(z * s + 2.5)
    best = hulls.links[compass + min(max(cell, 0), 124)]
    height = dot(vec(hulls.vertices[best].at), direction)
    while True:
        here = best
        for link in range(hulls.vertices[here].first, hulls.vertices[here].end):
            other = hulls.links[link]
            rise = dot(vec(hulls.vertices[other].at), direction)
            if rise > height:
                best, height = other, rise
        if best == here:
            return vec(hulls.vertices[best].at)


@small
def _farthest(hulls: Hulls, first: int, end: int, direction: Vec) -> Vec:
    best, height = first, -np.inf
    for index in range(first, end):
        rise = dot(vec(hulls.vertices[index].at), direction)
        if rise > height:
            best, height = index, rise
    return vec(hulls.vertices[best].at)


@inner
def support(hulls: Hulls, piece: Piece, direction: Vec) -> Vec:
    """The piece's farthest point along `direction`, all in its own frame."""
    x, y, z = direction
    half = vec(piece.half)
    if piece.kind == HULL:
        return _climb(hulls, piece.compass, direction)
    if piece.kind == BOX:
        return copysign(half[0], x), copysign(half[1], y), copysign(half[2], z)
    if piece.kind == CYLINDER:
        s = half[0] / (sqrt(x * x + y * y) + 1e-300)
        return x * s, y * s, copysign(half[2], z)
    if piece.kind == CLOUD:
        s = piece.padding / (sqrt(x * x + y * y) + 1e-300)
        return add(_farthest(hulls, piece.first, piece.end, direction), (x, y, 0.0), s)
    return scale(unit(direction), half[0])


@small
def _facing(hulls: Hulls, a: Piece, b_T_a: Frame, b: Piece, n: Vec) -> tuple[Vec, Vec]:
    """The point of a - b that is least along `n`, and the point of a that gives it."""
    on_a = apply(b_T_a, support(hulls, a, unrotate(b_T_a, scale(n, -1.0))))
    return sub(on_a, support(hulls, b, n)), on_a


@small
def _nearest(
    new: tuple[Vec, Vec], old: tuple[tuple[Vec, Vec], ...], count: int
) -> tuple[int, int, float, float]:
    """The edge or triangle at `new` that is nearest to the origin, as up to two of the points
    `old` (-1 for none) with their barycentric weights."""
    w = new[0]
    least, found = dot(w, w), (-1, -1, 0.0, 0.0)
    for i in range(count):
        e = sub(old[i][0], w)
        ee, ew = dot(e, e), -dot(e, w)
        if 0.0 < ew < ee:
            p = add(w, e, ew / ee)
            if dot(p, p) < least:
                least, found = dot(p, p), (i, -1, ew / ee, 0.0)
        for j in range(i):
            f = sub(old[j][0], w)
            ff, ef, fw = dot(f, f), dot(e, f), -dot(f, w)
            area, s, t = ee * ff - ef * ef, ew * ff - fw * ef, fw * ee - ew * ef
            if s > 0.0 and t > 0.0 and s + t < area:
                p = add(add(w, e, s / area), f, t / area)
                if dot(p, p) < least:
                    least, found = dot(p, p), (i, j, s / area, t / area)
    return found


@small
def _encloses_origin(w: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    ab = cross(a, b)
    whole = dot(ab, c)
    return (
        dot(ab, w) * whole < 0.0
        and dot(cross(b, c), w) * whole < 0.0
        and dot(cross(c, a), w) * whole < 0.0
    )


@inner
def _least_overlap(hulls: Hulls, a: Piece, b_T_a: Frame, b: Piece, best: Gap) -> Gap:
    """Improve on `best` with the pieces' own axes, and the line between their centres."""
    centre = b_T_a[3]
    radial = unit((centre[0], centre[1], 0.0)), unit(add(centre, b_T_a[2], -dot(centre, b_T_a[2])))
    for axis in IDENTITY[:3] + b_T_a[:3] + radial:
        n = axis if dot(axis, centre) >= 0.0 else scale(axis, -1.0)
        w, on_a = _facing(hulls, a, b_T_a, b, n)
        if dot(w, n) >= best[0]:
            best = dot(w, n), n, on_a if a.radius <= b.radius else sub(on_a, w)
    return best


@inner
def piece_gap(
    hulls: Hulls, a: Piece, at_a: Frame, b: Piece, at_b: Frame, enough: float, near: float
) -> Gap:
    """The gap by the method of Gilbert, Johnson and Keerthi; of overlapping pieces, an estimate.

    It stops once the gap is shown to be `enough`. A gap over `near` is found only roughly: at least
    70% of the excess.
    """
    b_T_a = relative(at_b, at_a)
    centre, half = b_T_a[3], vec(b.half)
    v = sub(
        centre,
        (
            min(max(centre[0], -half[0]), half[0]),
            min(max(centre[1], -half[1]), half[1]),
            min(max(centre[2], -half[2]), half[2]),
        ),
    )
    n = unit(v if dot(v, v) > 0.0 else centre)
    blank = (NULL, NULL)
    simplex, count, upper = (blank, blank, blank), 0, np.inf
    gap, normal, point = -np.inf, n, centre
    for _ in range(48):
        new = _facing(hulls, a, b_T_a, b, n)
        if dot(new[0], n) > gap:
            gap, normal = dot(new[0], n), n
        if gap >= enough or upper - gap <= PRECISION + 0.4 * max(gap - near, 0.0):
            break
        if count == 3 and _encloses_origin(new[0], simplex[0][0], simplex[1][0], simplex[2][0]):
            break
        i, j, s, t = _nearest(new, simplex, count)
        first, second = simplex[max(i, 0)], simplex[max(j, 0)]
        simplex, count = (new, first, second), 1 + (i >= 0) + (j >= 0)
        v = add(add(scale(new[0], 1.0 - s - t), first[0], s), second[0], t)
        point = add(add(scale(new[1], 1.0 - s - t), first[1], s), second[1], t)
        if not PRECISION < norm(v) < upper:
            break
        upper = norm(v)
        n = scale(v, 1.0 / upper)
    if gap < min(enough, 10 * PRECISION):
        gap, normal, point = _least_overlap(hulls, a, b_T_a, b, (gap, normal, point))
    return gap, rotate(at_b, normal), apply(at_b, point)
