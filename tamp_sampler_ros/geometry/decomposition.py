"""Cover a triangle mesh with convex hulls.

Each triangle lies inside one of the hulls, so what is clear of the hulls is clear of the mesh.
"""

import numpy as np
from scipy.spatial import ConvexHull

from tamp_sampler_ros.model.pose import Array

CONCAVITY = 0.003  # metres; a hull that stands out less than this is not split


def _hull(points: Array) -> ConvexHull:
    spread = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[1]
    if len(points) < 4 or spread[-1] < 1e-5 * np.sqrt(len(points)):
        points = (points[:, None] + 5e-5 * np.vstack([np.eye(3), -np.eye(3)])).reshape(-1, 3)
    return ConvexHull(points)


def _shorten(corners: Array, longest: float) -> Array:
    """Halve triangles (n, 3, 3) until no edge is over `longest`."""
    done = []
    while len(corners):
        edges = np.linalg.norm(corners - np.roll(corners, -1, axis=1), axis=2)
        long = edges.max(axis=1) > longest
        done.append(corners[~long])
        order = (edges[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[long], order[:, :, None], axis=1).swapaxes(0, 1)
        middle = (a + b) / 2
        corners = np.concatenate([np.stack([a, middle, c], 1), np.stack([middle, b, c], 1)])
    return np.concatenate(done)


def _excess(corners: Array) -> tuple[float, float]:
    """How far the triangles' hull stands out along their normals: the most, and the volume."""
    planes = _hull(corners.reshape(-1, 3)).equations
    planes, stride = planes[:: len(planes) // 1000 + 1], len(corners) // 500 + 1
    some = corners[::stride]
    normals = np.cross(some[:, 1] - some[:, 0], some[:, 2] - some[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    facing = normals @ planes[:, :3].T / (areas[:, None] + 1e-30)
    room = -(some.mean(axis=1) @ planes[:, :3].T + planes[:, 3])
    depth = np.where(facing > 1e-6, room / np.maximum(facing, 1e-6), np.inf).min(axis=1)
    depth[~np.isfinite(depth)] = 0.0
    return float(depth.max()), float(depth @ areas) * stride


def _halves(corners: Array) -> list[tuple[Array, float, float]]:
    """The split across a coordinate axis that leaves the least excess."""
    centres, splits = corners.mean(axis=1), []
    for along in centres.T:
        low = along < (along.min() + along.max()) / 2
        if low.any() and not low.all():
            splits.append([(part, *_excess(part)) for part in (corners[low], corners[~low])])
    return min(splits, key=lambda s: s[0][2] + s[1][2], default=[(corners, 0.0, 0.0)])


def cover(vertices: Array, faces: np.ndarray, most: int) -> list[ConvexHull]:
    """At most `most` hulls; one for a mesh that is convex."""
    corners = vertices[faces]
    if np.linalg.det(corners - vertices.mean(axis=0)).sum() < 0:
        corners = corners[:, ::-1]
    if _excess(corners)[0] < CONCAVITY:
        return [_hull(corners.reshape(-1, 3))]
    parts = [(_shorten(corners, np.ptp(vertices, axis=0).max() / 24), np.inf, np.inf)]
    while len(parts) < most:
        worst = max(range(len(parts)), key=lambda i: parts[i][2] * (parts[i][1] > CONCAVITY))
        if parts[worst][1] <= CONCAVITY:
            break
        parts += _halves(parts.pop(worst)[0])
    return [_hull(part.reshape(-1, 3)) for part, *_ in parts]
