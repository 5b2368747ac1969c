"""Find the rims of open containers: thin, level ridges that close into a ring round free space."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, View, point_at, project, tolerance
from tamp_sampler_ros.perception.segmentation.foreground import ABOVE, Zones
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of, quantile, thin

WIDTH = 0.018  # metres; the thickest wall
PLAY = 0.008  # metres by which a measured rim may be out of level, or off its outline
LEAST_RADIUS, GREATEST_RADIUS = 0.018, 0.3
LOWEST = 0.012  # metres over the table
LEAST_POINTS = 10
STATIONS = 32  # places round a ring at which it is checked


class Rim(NamedTuple):
    """A convex, anticlockwise `outline` at the height `top`, and the ridge's pixels."""

    outline: Array
    top: float
    pixels: Pixels


@small
def _beyond(view: View, x: float, y: float, z: float) -> float:
    """How many tolerances past a point the camera sees. NaN if it measures nothing there."""
    v, u, depth = project(view, x, y, z)
    if v < 0:
        return np.nan
    seen = view.depth[v, u] if view.depth[v, u] > 0 else view.depth[v - 1, u]
    return (seen - depth) / tolerance(view, depth) if seen > 0 else np.nan


@kernel
def _ridge(view: View, zone: Zones) -> Pixels:
    """Pixels with free space above them, and on two opposite sides."""
    rows, columns = zone.shape
    found, n = np.empty(zone.size // 2, np.int32), 0
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER + v % 2, columns - BORDER, 2):
            if zone[v, u] != ABOVE:
                continue
            near = min(view.depth[v, u - 2], view.depth[v, u + 2], view.depth[v - 2, u])
            far = max(view.depth[v, u - 2], view.depth[v, u + 2], view.depth[v - 2, u])
            if near > 0 and far - view.depth[v, u] < 3 * tolerance(view, far):
                continue
            x, y, z = point_at(view, v, u)
            if _beyond(view, x, y, z + PLAY) < 1.5:
                continue
            for a, b in ((1.0, 0.0), (0.0, 1.0), (0.7, 0.7), (0.7, -0.7)):
                one = _beyond(view, x + a * WIDTH, y + b * WIDTH, z)
                other = _beyond(view, x - a * WIDTH, y - b * WIDTH, z)
                if not (one < 2 or other < 2) and (one >= 2 or other >= 2):
                    found[n] = v * columns + u
                    n += 1
                    break
    return found[:n]


@kernel
def _chains(points: Array) -> Indices:
    """For each point, the first point of the level chain that it is in."""
    chain, queue = np.full(len(points), -1), np.empty(len(points), np.int64)
    for first in range(len(points)):
        if chain[first] >= 0:
            continue
        chain[first], queue[0], head, tail, total = first, first, 0, 1, points[first, 2]
        while head < tail:
            x, y, level = points[queue[head], 0], points[queue[head], 1], total / tail
            head += 1
            for i in range(first, len(points)):
                near = (points[i, 0] - x) ** 2 + (points[i, 1] - y) ** 2 < WIDTH**2
                if near and chain[i] < 0 and abs(points[i, 2] - level) < PLAY:
                    chain[i], queue[tail], total = first, i, total + points[i, 2]
                    tail += 1
    return chain


@kernel
def depth_inside(outline: Array, points: Array) -> Array:
    """How far each point is, in x and y, inside a convex and anticlockwise outline."""
    result = np.full(len(points), np.inf)
    for k in range(len(outline)):
        x, y = outline[k - 1, 0], outline[k - 1, 1]
        dx, dy = outline[k, 0] - x, outline[k, 1] - y
        scale = 1 / np.sqrt(dx * dx + dy * dy)
        for i in range(len(points)):
            result[i] = min(result[i], (dx * (points[i, 1] - y) - dy * (points[i, 0] - x)) * scale)
    return result


@kernel
def _is_ring(view: View, outline: Array, points: Array, top: float) -> bool:
    """Whether `points` run along half of the outline, with few gaps seen, round free space."""
    x = y = length = 0.0
    for k in range(len(outline)):
        side = np.hypot(outline[k, 0] - outline[k - 1, 0], outline[k, 1] - outline[k - 1, 1])
        x += side * (outline[k, 0] + outline[k - 1, 0]) / 2
        y += side * (outline[k, 1] + outline[k - 1, 1]) / 2
        length += side
    x, y = x / length, y / length
    met = gaps = free = filled = 0
    ahead = 0.0
    for k in range(len(outline)):
        dx, dy = outline[k, 0] - outline[k - 1, 0], outline[k, 1] - outline[k - 1, 1]
        side = np.hypot(dx, dy)
        if (dx * (y - outline[k, 1]) - dy * (x - outline[k, 0])) / side < LEAST_RADIUS:
            return False
        while ahead < side:
            a, b = outline[k - 1, 0] + dx * ahead / side, outline[k - 1, 1] + dy * ahead / side
            ahead += length / STATIONS
            nearest = np.inf
            for i in range(len(points)):
                nearest = min(nearest, (points[i, 0] - a) ** 2 + (points[i, 1] - b) ** 2)
            if nearest < (1.5 * PLAY) ** 2:
                met += 1
            else:
                least, inward = np.inf, 0.004 / np.hypot(x - a, y - b)
                for step in range(4):
                    t = step * inward
                    least = min(least, _beyond(view, a + t * (x - a), b + t * (y - b), top - PLAY))
                gaps += 2 < least < np.inf
            inside = _beyond(view, (a + x) / 2, (b + y) / 2, top)
            free, filled = free + (inside > 2), filled + (abs(inside) <= 2)
        ahead -= side
    return (
        met >= 0.45 * STATIONS
        and gaps <= max(3, met - 0.55 * STATIONS)
        and free > max(4, 2 * filled)
    )


def _best_circle(points: Array) -> tuple[complex, float]:
    """The centre and the radius of the circle that most of the points lie on (RANSAC)."""
    plan = thin(points, 60)[:, :2] @ (1, 1j)
    a, b, c = plan[(_DRAWS * len(plan)).astype(int)]
    with np.errstate(all="ignore"):
        ratio = (c - a) / (b - a)
        centres = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
        radii = abs(a - centres)
        fit = np.fmax(1 - (abs(abs(plan[:, None] - centres) - radii) / PLAY) ** 2, 0).sum(0)
    best = (fit * (radii < GREATEST_RADIUS)).argmax()
    return centres[best], radii[best]


_DRAWS = np.random.default_rng(0).random((3, 48))
_TURNS = np.exp(2j * np.pi * np.arange(24) / 24)


def _round_largest_hole(points: Array) -> Indices:
    """Those of the points that border on the largest area that they enclose, seen from above."""
    index = ((points[:, :2] - points[:, :2].min(0)) / (PLAY / 2)).astype(int) + 4
    drawn = np.zeros(index.max(0) + 5, np.uint8)
    drawn[tuple(index.T)] = 1
    count, areas = cv2.connectedComponents(1 - cv2.dilate(drawn, np.ones((5, 5), np.uint8)))
    if count < 3:  # the ridge itself, and the outside
        return np.empty(0, np.int64)
    hole = (areas == 2 + np.bincount(areas.ravel())[2:].argmax()).view(np.uint8)
    return np.flatnonzero(cv2.dilate(hole, np.ones((9, 9), np.uint8))[tuple(index.T)])


def _guesses(
    points: Array, chain: Indices, free: Flags, ours: Flags, top: float
) -> Iterator[Array]:
    """Outlines through a chain: its hull, circle and largest loop, and hulls with other chains."""

    def hull(chosen: Flags | Indices) -> Array:
        return cv2.convexHull(points[chosen, :2].astype(np.float32))[:, 0].astype(float)

    yield (outline := hull(ours))
    if (width := min(cv2.minAreaRect(outline.astype(np.float32))[1])) > 1.5 * PLAY:
        centre, radius = _best_circle(points[ours])
        if LEAST_RADIUS < radius < GREATEST_RADIUS:
            yield (centre + (radius + PLAY / 4) * _TURNS).view(float).reshape(-1, 2)
    if (
        width > 3 * LEAST_RADIUS
        and len(around := _round_largest_hole(points[ours])) >= LEAST_POINTS
    ):
        yield hull(np.flatnonzero(ours)[around])
    apart = np.hypot(*(points[:, :2] - points[ours, :2].mean(0)).T)
    level = free & ~ours & (abs(points[:, 2] - top) < PLAY) & (apart < GREATEST_RADIUS)
    sizes = np.bincount(chain[level], minlength=1)
    others = [other for other in np.argsort(-sizes)[:3] if sizes[other] >= LEAST_POINTS]
    for other in others:
        yield hull(ours | (level & (chain == other)))


def find_rims(view: View, zone: Zones, level: float) -> list[Rim]:
    pixels = _ridge(view, zone)
    pixels = thin(pixels[view.points[2].ravel()[pixels] > level + LOWEST], 1200)
    points = points_of(view, pixels)
    chain, free, rims = _chains(points), np.ones(len(points), bool), []
    sizes = np.bincount(chain)
    plan = points[:, :2] @ (1, 1j)
    reach = np.zeros(len(sizes))
    np.maximum.at(reach, chain, abs(plan - plan[chain]))
    long = (sizes >= 2 * LEAST_POINTS) & (reach > 1.5 * LEAST_RADIUS)
    waiting = sorted(np.flatnonzero(long), key=lambda first: sizes[first])
    while waiting:
        ours = free & (chain == (first := waiting.pop()))
        if np.count_nonzero(ours) < LEAST_POINTS:
            continue
        top = quantile(points[ours, 2], 0.6)
        even = np.flatnonzero(free & (abs(points[:, 2] - top) < PLAY))
        for outline in _guesses(points, chain, free, ours, top):
            if len(outline) < 3:
                continue
            inside = depth_inside(outline, points[even])
            on = even[(inside > -PLAY) & (inside < WIDTH)]
            deep = np.count_nonzero(inside >= WIDTH)
            if deep < 0.15 * len(on) and _is_ring(view, outline, points[on], top):
                rims.append(Rim(outline, top, pixels[on]))
                free[on] = False
                waiting.append(first)  # the chain may run on into a container that touches this
                break
    return rims
