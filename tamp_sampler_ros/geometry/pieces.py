"""Collect convex pieces into the arrays of a World."""

from typing import Any

import coal
import numpy as np

from tamp_sampler_ros.geometry.gjk import (
    BOX,
    CYLINDER,
    HULL,
    PIECE,
    SPHERE,
    VERTEX,
    Hulls,
    radius_around,
)
from tamp_sampler_ros.geometry.spatial import read, write
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.meshes import triangles

CORNERS = 2.0 * np.indices((2, 2, 2)).reshape(3, -1).T - 1
_COMPASS = np.indices((5, 5, 5)).reshape(3, -1).T - 2.0
NO_HULLS = Hulls(np.zeros(0, VERTEX), np.zeros(0, np.uint32))


@kernel
def primitives(kind: int, offsets: Array, halves: Array) -> Any:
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


def enclose(pieces: Any) -> tuple[Array, Array, float]:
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


class HullStore:
    """Hulls that grow as meshes are added."""

    def __init__(self, hulls: Hulls = NO_HULLS) -> None:
        self.hulls = hulls

    def add_shape(self, shape: Any, most: int) -> Any:
        """The pieces of a Coal shape, in its frame. A mesh gets up to `most` of them."""
        if isinstance(shape, coal.Box):
            kind, half = BOX, shape.halfSide
        elif isinstance(shape, coal.Cylinder):
            kind, half = CYLINDER, (shape.radius, shape.radius, shape.halfLength)
        elif isinstance(shape, coal.Sphere):
            kind, half = SPHERE, (shape.radius,) * 3
        else:
            from tamp_sampler_ros.geometry.decomposition import cover

            return np.concatenate([self.add_hull(hull) for hull in cover(*triangles(shape), most)])
        return primitives(kind, np.eye(4)[None], np.array([half]))

    def add_hull(self, hull: Any) -> Any:
        """The one piece of a SciPy convex hull."""
        used, faces = np.unique(hull.simplices, return_inverse=True)
        faces = faces.reshape(-1, 3)
        pose, half = bounding_box(hull.points[used])
        points = transform(invert(pose), hull.points[used])
        edges = np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2)
        edges = np.unique(np.vstack([edges, edges[:, ::-1]]), axis=0)
        known, links = self.hulls
        vertices = np.zeros(len(points), VERTEX)
        bounds = len(links) + len(_COMPASS) + np.searchsorted(edges[:, 0], range(len(points) + 1))
        vertices["at"], vertices["first"], vertices["end"] = points, bounds[:-1], bounds[1:]
        added = len(known) + np.r_[(_COMPASS @ points.T).argmax(axis=1), edges[:, 1]]
        self.hulls = Hulls(np.r_[known, vertices], np.r_[links, added.astype(np.uint32)])
        piece = primitives(HULL, np.array([pose]), np.array([half]))
        piece["radius"], piece["compass"] = np.linalg.norm(points, axis=1).max(), len(links)
        return piece
