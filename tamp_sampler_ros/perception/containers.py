"""Find open containers, whose concave inside falls apart into many convex groups.

From above, a solid shows a top face. Walls without one, whose upper edges form a level ring with
free space inside, are a container.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.perception.grouping import Groups, components
from tamp_sampler_ros.perception.regions import Pixels, quantile, thin
from tamp_sampler_ros.perception.view import View, clearances

RIM = 0.012  # metres by which the measured rim may be out of level, or off its outline
LEAST_RADIUS = 0.015
LEAST_RING = 0.55  # the share of a rim that must be seen


def _rim(points: Array, top: float) -> Array:
    return thin(points[points[:, 2] > top - RIM / 2, :2], 60)


def _depth_inside(hull: Array, points: Array) -> Array:
    """How far each point is inside an anticlockwise convex polygon."""
    edges = np.roll(hull, -1, 0) - hull
    inward = edges[:, ::-1] * (-1, 1) / np.hypot(*edges.T)[:, None]
    return (points @ inward.T - (hull * inward).sum(1)).min(1)


def _opening(view: View, rim: Array, top: float) -> Array | None:
    """The outline of the rim points, if they form most of a ring that the camera looks into."""
    hull = cv2.convexHull(rim.astype(np.float32))[:, 0].astype(float)
    if len(hull) < 3:
        return None
    centre = (hull.min(0) + hull.max(0)) / 2
    inside = _depth_inside(hull, np.vstack((centre, rim)))
    if inside[0] < LEAST_RADIUS or (inside[1:] > RIM).mean() > 0.15:
        return None
    sectors = np.floor(np.arctan2(*(rim - centre).T) * (8 / np.pi))
    if len(set(sectors.tolist())) < 16 * LEAST_RING:
        return None
    probes = centre + 0.5 * (thin(hull, 12) - centre)
    free = clearances(view, np.c_[probes, np.full(len(probes), top)])
    return hull if (free > 0).sum() > max(2, (free == 0).sum()) else None


def _on_one_circle(rims: list[Array]) -> NDArray[np.bool_]:
    """Which of the rims lie on the circle that has the most points (RANSAC)."""
    points = np.vstack(rims)
    a, b, c = points[np.random.default_rng(0).integers(len(points), size=(3, 80))] @ (1, 1j)
    with np.errstate(all="ignore"):
        ratio = (c - a) / (b - a)
        centre = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
        on = abs(abs((points @ (1, 1j))[:, None] - centre) - abs(a - centre)) < RIM / 2
    best = on[:, on.sum(0).argmax()]
    sizes = np.array([len(rim) for rim in rims])
    return np.add.reduceat(best.astype(int), np.cumsum(sizes) - sizes) > 0.5 * sizes


def _rings(view: View, groups: Groups, tops: Array) -> Iterator[tuple[NDArray, Array, float]]:
    """The walls, the outline and the height of each rim."""
    walls = np.flatnonzero(~groups.lidded)
    near = (groups.touch + groups.front + groups.front.T)[np.ix_(walls, walls)] > 0
    for cluster in components(near & (abs(tops[walls, None] - tops[walls]) < RIM)):
        left = walls[cluster]
        rims = {wall: _rim(groups.points[wall], tops[wall]) for wall in left}
        while len(left) > 1 or (len(left) and len(rims[left[0]]) > 30):
            chosen = left
            for attempt in range(2):
                if attempt:  # containers that touch, or a wall of something else
                    chosen = left[_on_one_circle([rims[wall] for wall in left])]
                if len(chosen):
                    top = quantile(tops[chosen], 0.5)
                    hull = _opening(view, np.vstack([rims[wall] for wall in chosen]), top)
                    if hull is not None:
                        yield chosen, hull, top
                        break
            if not len(chosen) or len(left) == 1:
                break
            left = np.setdiff1d(left, chosen)


def find_containers(
    view: View, groups: Groups, flat: NDArray[np.bool_]
) -> Iterator[tuple[NDArray[np.int64], Pixels]]:
    """Each container's groups, and the pixels of its floor that are `flat` on the table."""
    tops = np.array([quantile(points[:, 2], 0.985) for points in groups.points])
    taken = np.zeros(len(tops), bool)
    lens, eye = view.lens, view.world_T_camera[:3, 3]
    for walls, hull, top in list(_rings(view, groups, tops)):
        # Where the ray to each group crosses the plane of the rim.
        crossing = eye + (groups.centre - eye) * ((top - eye[2]) / (groups.centre[:, 2:] - eye[2]))
        seen_inside = _depth_inside(hull, crossing[:, :2]) > 0
        contents = groups.front.sum(1) > 0.7 * np.sqrt(groups.area)
        member = (_depth_inside(hull, groups.centre[:, :2]) > -RIM / 2) & (tops < top + RIM)
        member &= np.where(seen_inside, ~(contents & groups.lidded), ~groups.lidded)
        member[walls] = True
        member &= ~taken
        if not member[walls].any():
            continue
        taken |= member
        corners = transform(invert(view.world_T_camera), np.c_[hull, np.full(len(hull), top)])
        outline = corners[:, :2] / corners[:, 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
        mask = np.zeros(flat.shape, np.uint8)
        cv2.fillConvexPoly(mask, np.rint(outline).astype(np.int32), 1)
        floor = np.flatnonzero(mask.view(bool) & flat).astype(np.int32)
        below = view.points.reshape(3, -1)[:2, floor].T
        yield np.flatnonzero(member), floor[_depth_inside(hull, below) > 0]
