"""The box, cylinder or container that explains a segment."""

from collections.abc import Iterator
from math import cos, hypot, sin
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.geometry.shapes.base import LEVEL
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View
from tamp_sampler_ros.perception.fitting.outline import fit_circle, fit_rectangle, silhouette
from tamp_sampler_ros.perception.fitting.solids import THINNEST, distances, emptiness, pack, solid
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.regions import Segment, points_of, quantile, thin

UP = np.array((0.0, 0.0, 1.0))
CLEAR_FIT, FIT, HOLLOW_FIT = 0.08, 0.15, 0.24  # misfits; noise alone gives about 0.05
LEANING = 1.3  # the factor on the misfit of a solid that is not upright


def _frame(axis: Array, origin: Array) -> Array:
    """`world_T_prism`, with z along `axis`."""
    x, y, z = axis.tolist()
    return from_xyz_rpy(origin, (0.0, np.arccos(min(z, 1.0)), np.arctan2(y, x)))


class _Look(NamedTuple):
    """A segment, with some of its points and how far they may be off their surface."""

    view: View
    labels: Labels
    part: Segment
    facets: Facets
    points: Array
    band: float


def _top(look: _Look, prism_T_world: Array, heights: Array) -> float:
    """The height of the face that closes the prism, or else of its last points."""
    facets, rows = look.facets, look.part.facets
    top = quantile(heights, 0.985)
    if look.part.hollow:
        return top
    if len(lids := rows[facets.normal[rows] @ prism_T_world[2, :3] > 0.9]):
        face = transform(prism_T_world, facets.centre[lids[facets.area[lids].argmax()]])[2]
        on_face = heights[abs(heights - face) < look.band]
        if len(on_face) and face > top - 4 * look.band:
            return quantile(on_face, 0.5)
    return quantile(heights, 0.998)


def _section(outline: Array, body: Array, band: float) -> tuple[Array, tuple[float, float], bool]:
    """The pose and the size of the better of a rectangle, longest along x, and a circle."""
    angle, sides, angular = fit_rectangle(outline, np.vstack((outline, thin(body, 80))), band)
    x0, x1, y0, y1 = sides.tolist()
    x, y, radius, circular = fit_circle(outline, band)
    if circular < angular and 0 < radius < 0.65 * hypot(x1 - x0, y1 - y0):
        return from_xyz_rpy((x, y, 0)), (2 * radius, 2 * radius), True
    if y1 - y0 > x1 - x0:
        angle, x0, x1, y0, y1 = angle - np.pi / 2, -y1, -y0, x0, x1
    x, y, c, s = (x0 + x1) / 2, (y0 + y1) / 2, cos(angle), sin(angle)
    return from_xyz_rpy((c * x - s * y, s * x + c * y, 0), (0, 0, angle)), (x1 - x0, y1 - y0), False


def _prism(look: _Look, axis: Array, share: float = 1.0) -> SceneObject | None:
    """The best solid along `axis`. Its outline is that of the upper `share` of the points."""
    points, band = look.points, look.band
    world_T_prism = _frame(axis, points.sum(0) / len(points))
    prism_T_world = invert(world_T_prism)
    local = transform(prism_T_world, points)
    plan, heights = local[:, :2], local[:, 2]
    along = heights
    if axis is not UP:  # No support or top face marks its ends, so more points must.
        along = transform(prism_T_world, points_of(look.view, thin(look.part.body, 3000)))[:, 2]
    top, low = _top(look, prism_T_world, along), quantile(along, 0.003)
    height, edge = max(top - low, THINNEST), np.empty((0, 2))
    if (eye := transform(prism_T_world, look.view.world_T_camera[:3, 3]))[2] > top + 0.05:
        edge = thin(
            silhouette(look.view, look.labels, look.part.body, prism_T_world, top, band), 120
        )
    upper = heights >= top - max(share * height, 0.02)
    foot = low + min(1.5 * band, height / 4)  # blur rounds it out
    sides = plan[upper & (heights < top - 1.5 * band) & (heights > foot)]
    body, inner = plan[upper], np.empty((0, 2))
    if look.part.hollow:  # Far walls are seen from the inside, and the near rim has an inner edge.
        body = plan[heights > top - 3 * band]
        middle = (body.min(0) + body.max(0)) / 2
        towards = eye[:2] - middle
        facing = (sides - middle) @ towards > 0
        sides, inner, edge = sides[facing], sides[~facing], edge[(edge - middle) @ towards < 0]
    if (
        len(outline := np.vstack((thin(sides, max(len(edge) // 2, 120 - 2 * len(edge), 30)), edge)))
        < 12
    ):
        return None
    at, size, is_round = _section(outline, body, band)
    if look.part.hollow and len(rim := plan[heights > top - band]) >= 12:
        by_rim = _section(np.vstack((rim, edge)), rim, 2 * band)
        if by_rim[2] != is_round or max(by_rim[1]) > max(size) + band:  # walls that flare
            at, size, is_round = by_rim
    if min(size) < THINNEST:
        return None
    at[2, 3], wall = top - height / 2, None
    if look.part.hollow:
        inside = np.c_[inner, np.full(len(inner), at[2, 3])]
        depths = -distances(pack([solid(at, (*size, 1), is_round)]), inside, True)[0]
        wall = max(0.003, quantile(depths, 0.3) if len(depths) else 0)
        wall = min(wall, 0.015, min(*size, height) / 3)
    return solid(world_T_prism @ at, (*size, height), is_round, wall)


def _leaning_axes(view: View, part: Segment, facets: Facets) -> Iterator[Array]:
    """A box's axis is the normal of a face. A cylinder's is square to the normals of its side."""
    if not len(part.facets):
        return
    normals, area = facets.normal[part.facets], facets.area[part.facets]
    yield normals[area.argmax()]
    if len(area) > 1:
        upward = area * np.where(normals[:, 2] > 0.3, 1, 0.05)  # spares a lying cylinder's end
        axis = np.linalg.eigh(normals.T * upward @ normals)[1][:, 0]
        if abs(axis[2]) < 0.1:
            axis = axis * (1, 1, 0) / np.hypot(axis[0], axis[1])
        towards = view.world_T_camera[:3, 3] - facets.centre[part.facets[0]]
        yield axis if axis @ towards > 0 else -axis


def fit(
    view: View, labels: Labels, part: Segment, facets: Facets, points: Array, band: float
) -> SceneObject | None:
    """The solid that `points` of the segment lie on within `band`, if there is one.

    It is upright if that fits well.
    """

    def misfit(thing: SceneObject | None) -> float:
        if thing is None:
            return np.inf
        gaps = abs(distances(pack([thing]), points, False)[0]) / band
        stray = np.count_nonzero(gaps > 2) / len(gaps)
        mean = float(np.minimum(gaps * gaps / 2.25, 1).sum()) / len(gaps)
        return mean + 2 * stray + emptiness(view, thing) / 4

    look = _Look(view, labels, part, facets, points, band)
    if part.hollow:
        best = _prism(look, UP, 0.25)
        return best if misfit(best) < HOLLOW_FIT else None
    least = misfit(best := _prism(look, UP))
    # Its foot may have taken in the side of what it stands on.
    if CLEAR_FIT < least < 3 * FIT and (cost := misfit(other := _prism(look, UP, 0.4))) < least:
        best, least = other, cost
    if least > CLEAR_FIT:
        for axis in _leaning_axes(view, part, facets):
            if axis[2] < LEVEL and (cost := LEANING * misfit(other := _prism(look, axis))) < least:
                best, least = other, cost
    return best if least < FIT else None
