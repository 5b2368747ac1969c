"""Tell a shelf's boards and walls from the faces of objects, by their size and how they meet."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation.regions import quantile, thin
from tamp_sampler_ros.perception.supports.planes import Plane, has_gaps, same_paint
from tamp_sampler_ros.perception.supports.table import BOARD, EDGE, MOST_SAMPLES, fixed_box
from tamp_sampler_ros.perception.tracking.other_views import contradiction

# Lengths are in metres.
LEVEL, UPRIGHT = 0.985, 0.2  # the upward part of the normal of a board, and of a wall
LEAST_LENGTH, LEAST_WIDTH = 0.15, 0.05  # of what is seen of a board or a wall
THICKEST = 0.05  # of a board, whose front edge may be all that is seen
JOINT, LEAST_JOINT = 0.035, 0.05  # within which two planes meet, and for how long they must
WIDE = 0.35  # a plane so long that spans the image, or has room under it, is no object's
ROOM = 0.9  # a longer wall needs no shelf to belong to
HEADROOM = 0.08  # under a board
DEPTHS = (0.3, 0.2, 0.1, 0.03)  # that are tried for a board of which only the edge is seen


class Panel:
    """A wall, or the underside of a board: a slab behind the rectangle that has been seen of it.

    `frame` has z along its normal. One without a `name` is a fixture.
    """

    def __init__(self, plane: Plane, name: str) -> None:
        self.name, self.rgb, self.samples = name, plane.rgb, plane.points[:0]
        x, y, z = plane.normal
        if z < -LEVEL:
            degrees = cv2.minAreaRect(plane.points[:, :2].astype(np.float32))[2]
            self.frame = from_xyz_rpy(plane.centre, (np.pi, 0, np.radians(degrees)))
        else:
            lean = np.arccos(z) if abs(z) > UPRIGHT / 4 else np.pi / 2
            self.frame = from_xyz_rpy(plane.centre, (0, lean, np.arctan2(y, x)))
        self._low, self._high = np.full(2, np.inf), np.full(2, -np.inf)
        self.extend(plane.points)

    def has(self, plane: Plane) -> bool:
        """Whether that is in its plane, and at or near the rectangle."""
        local = transform(invert(self.frame), thin(plane.points, 100))
        near = np.maximum(self._low - local[:, :2], local[:, :2] - self._high).max(1).min() < 0.1
        aligned = plane.normal @ self.frame[:3, 2] > 0.95
        return bool(near and aligned and quantile(abs(local[:, 2]), 0.5) < EDGE)

    def is_flush(self, points: Array, slack: float) -> bool:
        """Whether nearly all of the points are within `slack` of its slab, were that wider."""
        local = transform(invert(self.frame), points)
        near = np.maximum(self._low - local[:, :2], local[:, :2] - self._high).max(1) < WIDE
        return bool((near & (abs(local[:, 2] + BOARD / 2) < BOARD / 2 + slack)).mean() > 0.9)

    def extend(self, points: Array) -> None:
        plan = transform(invert(self.frame), points)[:, :2]
        low, high = plan.min(0) - EDGE, plan.max(0) + EDGE
        lower, higher = low < self._low - EDGE, high > self._high + EDGE
        if lower.any() or higher.any():
            both = np.vstack((self.samples, thin(points, MOST_SAMPLES)))
            self.samples = thin(both, MOST_SAMPLES)
        self._low, self._high = np.where(lower, low, self._low), np.where(higher, high, self._high)

    @property
    def solid(self) -> SceneObject:
        pose = self.frame @ from_xyz_rpy((*(self._low + self._high) / 2, -BOARD / 2))
        size = np.append(self._high - self._low, BOARD)
        return fixed_box(pose, size, id=self.name, support=False)


class Board(NamedTuple):
    """Points on a board's top, or where that must be, and its `front` edge if that is seen."""

    points: Array
    rgb: Colors
    pitch: float
    thickness: float = 0.0
    front: Plane | None = None


def _span(plane: Plane, other: Plane, along: Array) -> tuple[float, float]:
    """From where to where a plane is next to another."""
    points = thin(plane.points, 1500)
    near = points[abs((points - other.centre) @ other.normal) < JOINT] @ along
    return (near.min(), near.max()) if len(near) else (np.inf, -np.inf)


def _meet(one: Plane, other: Plane, least: float = LEAST_JOINT) -> bool:
    along = np.cross(one.normal, other.normal)
    if (sine := np.linalg.norm(along)) < 0.7:
        return False
    (a, b), (c, d) = _span(one, other, along / sine), _span(other, one, along / sine)
    return min(b, d) - max(a, c) > least


def _is_corner(one: Plane, other: Plane) -> bool:
    """Whether they meet, and each lies in front of the other."""
    way = other.centre - one.centre
    return bool(way @ one.normal > 0 > way @ other.normal) and _meet(one, other)


def _has_room_under(view: View, plane: Plane, gap: float) -> bool:
    points = thin(plane.points, 100).copy()
    points[:, 2] = plane.points[:, 2].min() - gap
    return contradiction(view, points, 0.0)[0] > 0.3


def _top(plane: Plane) -> float:
    return quantile(plane.points[:, 2], 0.99)


def _split(view: View, plane: Plane) -> list[Plane]:
    """An upright plane as it is, or the level bars of it if it is a frame around openings."""
    if not has_gaps(view, plane, plane):
        return [plane]
    along = plane.points[:, :2] @ (plane.normal[1], -plane.normal[0])
    rows, columns = (((x - x.min()) / EDGE).astype(int) for x in (plane.points[:, 2], along))
    grid = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    grid[rows, columns] = True
    long = EDGE * grid.sum(1) > LEAST_LENGTH / 1.5
    bars = np.where(long, np.cumsum(~long) + 1, 0)[rows]
    parts = (plane.points[bars == bar] for bar in np.unique(bars[bars > 0]))
    return [Plane(part, plane.normal, plane.rgb, plane.cut, plane.pitch) for part in parts]


def _behind(view: View, edge: Plane) -> Board:
    """The board behind a front edge, as deep as it can be without being seen through."""
    low, top = np.sort(edge.points[:, 2])[[0, -1]] + np.array((-1, 1)) * EDGE / 4
    front, back = thin(edge.points, 40).copy(), -np.append(edge.normal[:2], 0.0)
    front[:, 2] = top
    for depth in DEPTHS:
        points = np.concatenate([front + back * d for d in np.linspace(EDGE, depth, 5)])
        if contradiction(view, points - (0, 0, (top - low) / 2), 0.0)[0] < 0.1:
            break
    return Board(points, edge.rgb, edge.pitch, top - low + edge.pitch, edge)


def find_shelving(
    view: View, planes: Sequence[Plane], known: Sequence[Plane], largest: float
) -> tuple[list[Board], list[Plane]]:
    """The boards, and the walls and ceilings, among some planes.

    Those that are `known` are of a support or a wall. No object is longer than `largest`.
    """
    planes = [q for p in planes for q in (_split(view, p) if abs(p.normal[2]) < UPRIGHT else [p])]
    planes = [p for p in planes if p.size[0] > LEAST_LENGTH]
    upright = [p for p in planes if abs(p.normal[2]) < UPRIGHT]
    edges = [p for p in upright if np.ptp(p.points[:, 2]) < THICKEST]
    edges = [p for p in edges if _has_room_under(view, p, THICKEST / 2)]
    planes = [p for p in planes if p.size[1] > LEAST_WIDTH]
    walls = [p for p in upright if p in planes and np.ptp(p.points[:, 2]) > HEADROOM]
    tops = [p for p in planes if p.normal[2] > LEVEL]
    ceilings = [p for p in planes if p.normal[2] < -LEVEL]

    def is_too_long(plane: Plane) -> bool:
        return plane.size[0] > (WIDE if plane.spans_image and plane not in tops else largest)

    found = {*(p for p in known if p not in tops), *filter(is_too_long, edges), *ceilings}
    # Objects of one height that stand close together make a long plane too.
    found |= {p for p in tops if is_too_long(p) and p.plain and not has_gaps(view, p, p)}
    found |= {p for p in edges if p.size[0] > WIDE and _has_room_under(view, p, HEADROOM)}
    found |= {p for p in walls if p.size[0] > max(ROOM, largest) and (p.cut.any() or p.plain)}
    for one, other in combinations(walls + tops, 2):
        if same_paint(one.rgb, other.rgb) and _is_corner(one, other):
            if other in tops:
                ends_unseen = is_too_long(one) or one.spans_image
                found |= {one, other} if ends_unseen and other in (*found, *known) else set()
            elif any(p.cut.any() or is_too_long(p) for p in (one, other)):
                found |= {one, other}

    def joins(plane: Plane, member: Plane) -> bool:
        """An object may stand against a shelf, but seldom has its paint and ends where it does."""
        if plane in tops:
            fits = plane.size[0] > WIDE or plane.cut.any() or member in edges
        else:
            fits = plane in edges or abs(_top(plane) - _top(member)) < THICKEST
            fits |= plane.cut.any() and member in walls
        least = LEAST_JOINT if plane in tops else -EDGE
        return fits and same_paint(plane.rgb, member.rgb) and _meet(plane, member, least)

    waiting = [plane for plane in planes + edges if plane in found]
    while waiting:
        member = waiting.pop()
        waiting += (new := [p for p in walls + tops + edges if p not in found and joins(p, member)])
        found.update(new)
    boards = [Board(p.points, p.rgb, p.pitch) for p in tops if p in found or p in known]
    boards += [_behind(view, p) for p in edges if p in found]
    return boards, [p for p in walls + ceilings if p in found]
