"""Join facets into convex bodies.

Two facets can belong to one convex body only if neither sticks out in front of the other's plane,
and the camera sees through no straight line between them. A group must pass that as a whole, so
that one doubtful edge cannot fuse two objects.
"""

from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import (
    Colors,
    View,
    project,
    seen_through,
    tolerance,
    touching,
)
from tamp_sampler_ros.perception.segmentation.colors import SAME_PAINT, contrast
from tamp_sampler_ros.perception.segmentation.facets import SAMPLES, SMALLEST, Facets
from tamp_sampler_ros.perception.segmentation.regions import (
    Pixels,
    pixels_by_label,
    points_of,
    thin,
)

GAP = 32  # pixels without depth that a border may span, as in the shadow of a projector
CONTACT = 0.016  # metres
INWARD = 3  # pixels
SHADED = 0.5  # the least brightness of one face of an object, of that of the next
HIDDEN = 0.3  # metres between the middles of two parts of a face, at most
STRICT, LENIENT = 0.03, 0.12  # shares of a group's pairs of points that may break convexity


class Borders(NamedTuple):
    """Pixels of border between labels: where i and j touch, and where i passes in front of j.

    Along their `seam` they come within CONTACT of each other, and on some of that they are `alike`.
    """

    touch: Array
    front: Array
    seam: Array
    alike: Array


@small
def _inward(labels: Labels, v: int, u: int, dv: int, du: int) -> tuple[int, int]:
    """A pixel of the same label, clear of the blur at its edge."""
    own = labels[v, u]
    for _ in range(INWARD):
        if labels[v + dv, u + du] == own:
            v, u = v + dv, u + du
    return v, u


@kernel
def find_borders(view: View, color: Colors, labels: Labels, count: int) -> Borders:
    touch, front, seam, alike = np.zeros((4, count, count))
    rows, columns = labels.shape
    for v in range(rows - 1):
        for u in range(columns - 1):
            i = labels[v, u]
            if i == 0 or i == labels[v, u + 1] == labels[v + 1, u]:
                continue
            for dv, du in ((0, 1), (1, 0)):
                step, most, bare = 1, min(GAP, rows - 1 - v if dv else columns - 1 - u), 0
                while step < most and labels[v + step * dv, u + step * du] == 0:
                    measured = view.depth[v + step * dv, u + step * du] > 0
                    if step > 4 and measured:
                        break
                    step, bare = step + 1, bare + measured
                row, column = v + step * dv, u + step * du
                j = labels[row, column]
                if j == 0 or j == i:
                    continue
                if touching(view, v, u, row, column):
                    touch[i, j] += step <= 3
                    touch[j, i] += step <= 3
                elif view.depth[v, u] < view.depth[row, column]:
                    front[i, j] += 1
                else:
                    front[j, i] += 1
                a, b = _inward(labels, v, u, -dv, -du), _inward(labels, row, column, dv, du)
                pitch, apart = view.depth[a] / view.lens.fx, b[0] - a[0] + b[1] - a[1]
                jump = abs(view.depth[a] - view.depth[b]) - (apart - step) * pitch
                if bare < 3 and np.hypot(max(jump, 0.0), step * pitch) < CONTACT:
                    tint, light = contrast(color[a], color[b])
                    same = tint < SAME_PAINT and SHADED < light < 1 / SHADED
                    for pair in ((np.int64(i), np.int64(j)), (np.int64(j), np.int64(i))):
                        seam[pair] += 1
                        alike[pair] += same
    return Borders(touch, front, seam, alike)


@inner
def _sticks_out(facets: Facets, i: int, j: int, limit: float) -> float:
    """The share of facet j in front of facet i's plane, whose tilt is less sure if it is narrow."""
    slope = 0.03 + 0.6 * limit / (facets.width[i] + 1e-3)
    count = 0
    for k in range(SAMPLES):
        ahead = distance = 0.0
        for axis in range(3):
            part = facets.samples[j, k, axis] - facets.centre[i, axis]
            ahead += part * facets.normal[i, axis]
            distance += part * part
        count += ahead > limit + slope * np.sqrt(distance)
    return count / SAMPLES


@inner
def _conflict(view: View, facets: Facets, i: int, j: int) -> float:
    """From 0 to 1, how clearly the two facets cannot be on one convex body."""
    centre = facets.centre[i]
    limit = tolerance(view, project(view, centre[0], centre[1], centre[2])[2])
    worst = max(_sticks_out(facets, i, j, limit), _sticks_out(facets, j, i, limit))
    if worst > 0.5:
        return worst
    count = 0
    for k in range(0, SAMPLES, 2):
        a, b = facets.samples[i, k], facets.samples[j, (7 * k + 11) % SAMPLES]
        for t in (0.5, 0.33, 0.67, 0.17, 0.83):
            x, y, z = a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]), a[2] + t * (b[2] - a[2])
            if seen_through(view, x, y, z):
                count += 2
                break
    return max(worst, count / SAMPLES)


@kernel
def join_convex(
    view: View,
    facets: Facets,
    borders: Borders,
    group: Indices,
    pairs: Indices,
    known: Array,
    limit: float,
) -> None:
    """Join the groups of each pair of facets, in order, where their mean conflict is in `limit`.

    `group` names one facet of each facet's group. `known` remembers conflicts, and is -1 at first.
    """
    count = len(group)
    ours, theirs = np.empty(count, np.int64), np.empty(count, np.int64)
    refused = np.zeros((count, count), np.bool_)
    for pair in range(len(pairs)):
        a, b = group[pairs[pair, 0]], group[pairs[pair, 1]]
        if a == b or refused[a, b]:
            continue
        m = n = 0
        our_area = their_area = 0.0
        for i in range(count):
            if group[i] == a:
                ours[m], m, our_area = i, m + 1, our_area + facets.area[i]
            elif group[i] == b:
                theirs[n], n, their_area = i, n + 1, their_area + facets.area[i]
        budget = limit * our_area * their_area
        steps = 0.0  # a convex body hides no part of itself
        for i in ours[:m]:
            for j in theirs[:n]:
                steps += borders.front[i, j] + borders.front[j, i] - 4 * borders.touch[i, j]
        if steps > 8:
            continue
        for i in ours[:m]:
            for j in theirs[:n]:
                if budget >= 0:
                    if known[i, j] < 0:
                        known[i, j] = known[j, i] = _conflict(view, facets, i, j)
                    budget -= known[i, j] * facets.area[i] * facets.area[j]
        if budget < 0:
            refused[a, b] = refused[b, a] = True
        else:
            for j in theirs[:n]:
                group[j] = a


def _ranked(score: Array) -> Indices:
    """The pairs (i < j) with a positive score, best first."""
    pairs = np.argwhere(score > 0)
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    return pairs[np.argsort(-score[pairs[:, 0], pairs[:, 1]], kind="stable")]


def convex_groups(view: View, facets: Facets, borders: Borders) -> Indices:
    """For each facet, one facet of its group. Parts that an object in front divides are joined."""
    count = len(facets.area)
    group, known = np.arange(count), np.full((count, count), -1.0)
    pairs = _ranked(np.where(borders.touch >= 3, borders.touch, 0))
    for limit in (STRICT, LENIENT):
        join_convex(view, facets, borders, group, pairs, known, limit)
    large = np.flatnonzero(facets.area >= 4 * SMALLEST)
    member = (group[:, None] == np.unique(group)).astype(float)
    covered = member.T @ (borders.front + borders.touch)[:, large] >= 3
    covered = (covered & (member[large].T == 0)).astype(float)
    normal, centre = facets.normal[large], facets.centre[large]
    between = centre[:, None] - centre
    apart = np.linalg.norm(between, axis=2)
    step = abs((between * (normal[:, None] + normal)).sum(2)) / 2
    in_line = (normal @ normal.T > 0.92) & (step < 0.003 + 0.04 * apart) & (apart < HIDDEN)
    score = np.where(in_line & (covered.T @ covered > 0), HIDDEN - apart, 0)
    join_convex(view, facets, borders, group, large[_ranked(score)], known, 2 * STRICT)
    return group


class Groups(NamedTuple):
    """One row for each group: its facets and pixels, some of its points, and its borders.

    A group is `closed` if it has a level face at its top, and a side.
    """

    facets: list[Indices]
    pixels: list[Pixels]
    points: list[Array]
    area: Array
    centre: Array
    top: Array
    closed: Flags
    borders: Borders


def describe(view: View, facets: Facets, borders: Borders, group: Indices) -> Groups:
    of_facet = pixels_by_label(facets.labels, len(group))
    member = np.unique(group[1:])[:, None] == group
    rows = [np.flatnonzero(row) for row in member]
    pixels = [np.concatenate([of_facet[i] for i in row]) for row in rows]
    points = [points_of(view, thin(some, 500)) for some in pixels]
    top = np.where(member, facets.samples[..., 2].max(1), -np.inf).max(1)
    broad = member & (facets.width > 0.008)
    lid = (facets.normal[:, 2] > 0.9) & (facets.centre[:, 2] > top[:, None] - 0.008)
    closed = (broad & lid).any(1) & (broad & (facets.normal[:, 2] < 0.5)).any(1)
    weights = member * facets.area
    centre = weights @ facets.centre / weights.sum(1, keepdims=True)
    others, sums = 1 - np.eye(len(rows)), member.astype(float)
    shared = Borders(*(sums @ border @ sums.T * others for border in borders))
    area = np.array([len(some) for some in pixels], float)
    return Groups(rows, pixels, points, area, centre, top, closed, shared)
