"""Approximate convex decomposition: split a shape until the hull of each part fits it closely.

A shape is given as elements, such as triangles or columns, and as samples of their surface. Each
element goes to one part whole, so what is clear of the parts' hulls is clear of the shape. The
samples only decide where to split.
"""

from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Indices, Singles
from tamp_sampler_ros.model.pose import Array

if TYPE_CHECKING:
    from scipy.spatial import ConvexHull

CONCAVITY = 0.003  # metres; a hull that stands out less than this is not split
PROBES = 32  # samples of a part at which its concavity is measured
SAMPLES_PER_PART = 250


class Samples(NamedTuple):
    """Points of a surface and their outward normals, each (3, n), in random order."""

    points: Singles
    normals: Singles


@inner
def _concavity(
    samples: Samples, members: Indices, slope: float, work: Singles
) -> tuple[float, float]:
    """How far a part's hull stands out from it, roughly, and a sum of that over its samples.

    Nothing of a convex part rises over the tangent plane at any sample, so this is the root mean
    square of how far it does. A rise of `slope` is put down to noise in the normals.
    """
    count = min(len(members), work.shape[1])
    probes, allowed = min(count, PROBES), np.float32(slope)
    x, y, z, nx, ny, nz, rise = work[0], work[1], work[2], work[3], work[4], work[5], work[6]
    for k in range(count):
        rise[k] = 0.0
        for axis in range(3):
            work[axis, k] = samples.points[axis, members[k]]
            work[3 + axis, k] = samples.normals[axis, members[k]]
    for other in range(count):
        ox, oy, oz = x[other], y[other], z[other]
        for k in range(probes):
            dx, dy, dz = ox - x[k], oy - y[k], oz - z[k]
            noise = allowed * max(max(abs(dx), abs(dy)), abs(dz))
            rise[k] = max(rise[k], nx[k] * dx + ny[k] * dy + nz[k] * dz - noise)
    squares, total = 0.0, 0.0
    for k in range(probes):
        squares, total = squares + rise[k] * rise[k], total + rise[k]
    return sqrt(squares / probes), total * len(members) / probes


@inner
def _divide(keys: Singles, members: Indices, level: float, into: Indices) -> int:
    """Write `members` into `into`, those with keys under `level` first. Returns their number."""
    low = 0
    for member in members:
        low += keys[member] < level
    below, above = 0, low
    for member in members:
        if keys[member] < level:
            into[below], below = member, below + 1
        else:
            into[above], above = member, above + 1
    return low


@kernel
def partition(
    centres: Singles, samples: Samples, owners: Indices, most: int, concavity: float, slope: float
) -> Indices:
    """The part, under `most`, of each element. Sample i lies on element `owners[i]`.

    The part whose hull stands out most is halved across the axis that helps most, by the elements'
    `centres` (3, n), until none stands out by over `concavity` metres. Normals may be off by
    `slope`, in radians.
    """
    count, work = len(owners), np.empty((7, 2 * PROBES), np.float32)
    keys, order, trial = np.empty((3, count), np.float32), np.arange(count), np.arange(count)
    for axis in range(3):
        for k in range(count):
            keys[axis, k] = centres[axis, owners[k]]
    spans, fits = np.zeros((most, 2), np.int64), np.zeros((most, 2))
    spans[0, 1], parts, labels = count, 1, np.zeros(centres.shape[1], np.int64)
    fits[0, 0], fits[0, 1] = _concavity(samples, order, slope, work)
    while parts < most:
        worst, largest = -1, 0.0
        for part in range(parts):
            if fits[part, 0] > concavity and fits[part, 1] > largest:
                worst, largest = part, fits[part, 1]
        if worst < 0:
            break
        members = order[spans[worst, 0] : spans[worst, 1]]
        least, chosen, cut = np.inf, -1, 0.0
        for axis in range(3):
            low, high = np.inf, -np.inf
            for member in members:
                low, high = min(low, keys[axis, member]), max(high, keys[axis, member])
            split = _divide(keys[axis], members, 0.5 * (low + high), trial)
            if 0 < split < len(members):
                one = _concavity(samples, trial[:split], slope, work)
                other = _concavity(samples, trial[split : len(members)], slope, work)
                crossed = 0  # a cut through a gap, as between a cup's floor and rim, pays later
                for member in members:
                    crossed += abs(keys[axis, member] - 0.5 * (low + high)) < (high - low) / 6
                left = (one[1] + other[1]) * min(0.5 + 3.0 * crossed / len(members), 1.0)
                if left < least:
                    least, chosen, cut = left, axis, 0.5 * (low + high)
                    fits[worst, 0], fits[worst, 1] = one
                    fits[parts, 0], fits[parts, 1] = other
        if chosen < 0:
            fits[worst, 0] = 0.0
            continue
        middle = spans[worst, 0] + _divide(keys[chosen], members, cut, trial)
        for k in range(len(members)):
            members[k] = trial[k]
        spans[parts, 0], spans[parts, 1], spans[worst, 1] = middle, spans[worst, 1], middle
        for element in range(len(labels)):
            if labels[element] == worst and centres[chosen, element] >= cut:
                labels[element] = parts
        parts += 1
    return labels


def convex_hull(points: Array) -> "ConvexHull":
    """Qhull's. Points in one plane are first given a little thickness."""
    from scipy.spatial import ConvexHull  # SciPy is slow to import

    spread = np.linalg.eigvalsh(np.cov(points.T))[0] if len(points) > 3 else 0.0
    if spread < 1e-10:
        points = (points[:, None] + 5e-5 * np.vstack([np.eye(3), -np.eye(3)])).reshape(-1, 3)
    return ConvexHull(points)


def _shorten(vertices: Array, faces: Indices, longest: float) -> tuple[Array, Indices]:
    """Halve triangles until no edge is over `longest`."""
    done = []
    while len(faces):
        edges = vertices[faces] - vertices[np.roll(faces, -1, axis=1)]
        squares = np.einsum("ijk,ijk->ij", edges, edges)
        long = squares.max(axis=1) > longest**2
        done.append(faces[~long])
        order = (squares[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(faces[long], order, axis=1).T
        middle = len(vertices) + np.arange(len(a))
        vertices = np.vstack([vertices, (vertices[a] + vertices[b]) / 2])
        faces = np.r_[np.c_[a, middle, c], np.c_[middle, b, c]]
    return vertices, np.concatenate(done)


def used_vertices(vertices: Array, faces: Indices) -> tuple[Array, Indices]:
    """The same triangles, without the vertices that none of them has."""
    used = np.bincount(faces.ravel(), minlength=len(vertices)) > 0
    return vertices[used], (used.cumsum() - 1)[faces]


def _singles(rows: Array) -> Singles:
    return np.ascontiguousarray(rows.T, np.float32)


def sample_triangles(corners: Array, count: int) -> tuple[Samples, Indices]:
    """Samples of triangles (n, 3, 3), even by area, and the triangle of each."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    if (normals * (corners[:, 0] - corners[:, 0].mean(axis=0))).sum() < 0:  # wound inside out
        normals = -normals
    areas, rng = np.linalg.norm(normals, axis=1) + 1e-30, np.random.default_rng(0)
    stops = rng.permutation(count) + 0.5
    owners = np.searchsorted(areas.cumsum(), stops / count * areas.sum()).clip(max=len(areas) - 1)
    points = (rng.dirichlet((1, 1, 1), count)[:, None] @ corners[owners])[:, 0]
    return Samples(_singles(points), _singles(normals[owners] / areas[owners, None])), owners


def cover(vertices: Array, faces: Indices, most: int) -> list["ConvexHull"]:
    """At most `most` hulls around a triangle mesh; one for a mesh that is convex."""
    points, short = _shorten(vertices, faces, np.ptp(vertices, axis=0).max() / 24)
    corners = points[short]
    samples, owners = sample_triangles(corners, SAMPLES_PER_PART * most)
    labels = partition(_singles(corners.mean(axis=1)), samples, owners, most, CONCAVITY, 0.0)
    if not labels.any():
        return [convex_hull(used_vertices(vertices, faces)[0])]
    parts = (short[labels == part] for part in range(labels.max() + 1))
    return [convex_hull(used_vertices(points, part)[0]) for part in parts]
