"""Convex pieces, as the arrays that the distance kernels read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import coal
import numpy as np

from tamp_sampler_ros.geometry.decomposition import cover, used_vertices
from tamp_sampler_ros.geometry.gjk import (
    BOX,
    CLOUD,
    CYLINDER,
    HULL,
    PIECE,
    SPHERE,
    VERTEX,
    Hulls,
    Piece,
    radius_around,
)
from tamp_sampler_ros.geometry.spatial import read, write
from tamp_sampler_ros.geometry.triangles import ball, prism, triangles
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array, invert, transform

CORNERS = 2.0 * np.indices((2, 2, 2)).reshape(3, -1).T - 1
_COMPASS = np.indices((5, 5, 5)).reshape(3, -1).T - 2.0
NO_HULLS = Hulls(np.zeros(0, VERTEX), np.zeros(0, np.uint32))


class ConvexPieces(NamedTuple):
    """PIECE records, and the vertices of those that are no primitives."""

    pieces: Records[Piece]
    hulls: Hulls = NO_HULLS


@kernel
def primitives(kind: int, offsets: Array, halves: Array) -> Records[Piece]:
    """Pieces of one kind, from poses (n, 4, 4) and the half sizes (n, 3) of their boxes."""
    pieces = np.zeros(len(offsets), PIECE)
    for index in range(len(pieces)):
        piece = pieces[index]
        piece.kind, piece.radius = kind, radius_around(kind, halves[index])
        write(piece.offset, read(offsets[index]))
        for axis in range(3):
            piece.half[axis] = halves[index, axis]
    return pieces


def bounding_box(points: Array) -> tuple[Array, Array]:
    """The pose and half size of the smaller of the boxes along the given and principal axes."""
    principal = np.linalg.eigh(np.cov(points.T))[1]
    principal[:, 0] *= np.sign(np.linalg.det(principal))
    axes = min(np.eye(3), principal, key=lambda turn: np.ptp(points @ turn, axis=0).prod())
    local, pose = points @ axes, np.eye(4)
    pose[:3, :3], pose[:3, 3] = axes, axes @ (local.min(axis=0) + local.max(axis=0)) / 2
    return pose, np.ptp(local, axis=0) / 2


def enclose(pieces: Records[Piece]) -> tuple[Array, Array, float]:
    """Give pieces a frame of their own. Returns its pose, and the box and sphere around them."""
    if len(pieces) == 1:
        pose = pieces["offset"][0].copy()
        pieces["offset"] = np.eye(4)
        return pose, pieces["half"][0], pieces["radius"][0]
    offsets = pieces["offset"]
    corners = (CORNERS * pieces["half"][:, None]) @ offsets[:, :3, :3].swapaxes(1, 2)
    corners += offsets[:, None, :3, 3]
    pose, half = bounding_box(corners.reshape(-1, 3))
    by_corners = np.linalg.norm(corners - pose[:3, 3], axis=2).max(axis=1)
    by_spheres = np.linalg.norm(offsets[:, :3, 3] - pose[:3, 3], axis=1) + pieces["radius"]
    pieces["offset"] = invert(pose) @ offsets
    return pose, half, float(np.minimum(by_corners, by_spheres).max())


def primitive(kind: int, half: Sequence[float] | Array) -> ConvexPieces:
    """A box, cylinder or sphere about the origin."""
    return ConvexPieces(primitives(kind, np.eye(4)[None], np.array([half], float)))


def box_pieces(lower: Array, upper: Array) -> Records[Piece]:
    """Boxes along the axes, from their corners (n, 3)."""
    offsets = np.tile(np.eye(4), (len(lower), 1, 1))
    offsets[:, :3, 3] = (lower + upper) / 2
    return primitives(BOX, offsets, np.ascontiguousarray(upper - lower) / 2)


def hull_piece(hull: Any) -> ConvexPieces:
    """The one piece of a SciPy convex hull."""
    points, faces = used_vertices(hull.points, hull.simplices)
    pose, half = bounding_box(points)
    points, ends = (
        transform(invert(pose), points),
        (faces.ravel(), np.roll(faces, 1, axis=1).ravel()),
    )
    keys = np.sort(np.r_[ends[0] * len(points) + ends[1], ends[1] * len(points) + ends[0]])
    tails, heads = np.divmod(keys[np.r_[True, keys[1:] != keys[:-1]]], len(points))
    vertices = np.zeros(len(points), VERTEX)
    bounds = len(_COMPASS) + np.searchsorted(tails, range(len(points) + 1))
    vertices["at"], vertices["first"], vertices["end"] = points, bounds[:-1], bounds[1:]
    links = np.r_[(_COMPASS @ points.T).argmax(axis=1), heads].astype(np.uint32)
    piece = primitives(HULL, np.array([pose]), np.array([half]))
    piece["radius"] = np.linalg.norm(points, axis=1).max()
    return ConvexPieces(piece, Hulls(vertices, links))


@kernel
def _append(
    whole: ConvexPieces, part: ConvexPieces, pieces: int, vertices: int, links: int
) -> None:
    """Copy `part` into `whole`, behind that many of its pieces, vertices and links."""
    for index in range(len(part.pieces)):
        whole.pieces[pieces + index] = part.pieces[index]
        piece = whole.pieces[pieces + index]
        piece.compass += links
        piece.first += vertices
        piece.end += vertices
    for index in range(len(part.hulls.vertices)):
        whole.hulls.vertices[vertices + index] = part.hulls.vertices[index]
        vertex = whole.hulls.vertices[vertices + index]
        vertex.first += links
        vertex.end += links
    for index in range(len(part.hulls.links)):
        whole.hulls.links[links + index] = part.hulls.links[index] + vertices


def concatenate(parts: Sequence[ConvexPieces]) -> ConvexPieces:
    """The pieces of all `parts` in order, in new arrays."""
    sizes = [(0, 0, 0), *((len(p), len(h.vertices), len(h.links)) for p, h in parts)]
    *starts, (pieces, vertices, links) = np.cumsum(sizes, axis=0).tolist()
    hulls = Hulls(np.empty(vertices, VERTEX), np.empty(links, np.uint32))
    whole = ConvexPieces(np.empty(pieces, PIECE), hulls)
    for part, start in zip(parts, starts, strict=True):
        _append(whole, part, *start)
    return whole


def coal_pieces(shape: Any, most: int) -> ConvexPieces:
    """The pieces of a Coal shape, in its frame. A mesh gets up to `most` of them."""
    if isinstance(shape, coal.Box):
        return primitive(BOX, shape.halfSide)
    if isinstance(shape, coal.Cylinder):
        return primitive(CYLINDER, (shape.radius, shape.radius, shape.halfLength))
    if isinstance(shape, coal.Sphere):
        return primitive(SPHERE, (shape.radius,) * 3)
    return concatenate([hull_piece(hull) for hull in cover(*triangles(shape), most)])


def piece_vertices(piece: Piece, hulls: Hulls) -> Array:
    """Points in the frame of a piece's body whose convex hull is that piece."""
    if piece["kind"] == HULL:
        found = set(hulls.links[piece["compass"] : piece["compass"] + len(_COMPASS)].tolist())
        fresh = list(found)
        while fresh:
            _, first, end = hulls.vertices[fresh.pop()]
            neighbours = set(hulls.links[first:end].tolist()) - found
            found |= neighbours
            fresh += neighbours
        points = hulls.vertices["at"][sorted(found)]
    elif piece["kind"] == CLOUD:
        disc = piece["padding"] * np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
        points = (hulls.vertices["at"][piece["first"] : piece["end"], None] + disc).reshape(-1, 3)
    elif piece["kind"] == SPHERE:
        points = ball(piece["radius"])[0]
    else:
        points = prism(piece["kind"] == CYLINDER, 2 * piece["half"])[0]
    return transform(piece["offset"], points)
