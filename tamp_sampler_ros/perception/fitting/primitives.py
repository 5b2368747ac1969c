"""The box, cylinder or container that explains a segment."""

from collections.abc import Iterator
from math import cos, hypot, sin
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.geometry.shapes.base import LEVEL
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, seen_through
from tamp_sampler_ros.perception.fitting.outline import fit_circle, fit_rectangle, silhouette
from tamp_sampler_ros.perception.fitting.solids import (
    THINNEST,
    Prism,
    Solids,
    distance,
    distances,
    solid,
)
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.regions import Segment, points_of, quantile, thin

UP = np.array((0.0, 0.0, 1.0))
CLEAR_FIT, FIT, HOLLOW_FIT = 0.08, 0.15, 0.24  # misfits; noise alone gives about 0.05
ASKEW = 0.35  # the sine by which a facet may be off the sides of a prism
ROUNDED = 0.014  # metres; a narrower facet may be an edge that the camera has rounded
NEARLY_LYING = 0.04, 0.26  # sines; a cylinder at that slope is more likely a cone that lies
LEANING = 1.3  # the factor on the misfit of a solid that is not upright
NEARLY_LEVEL, HARDLY_LEANING = cos(0.1), 2.5  # the same for one that noise may have tilted
FOOT = 0.002  # metres of an object's foot that are not told from its support
LEAST_BALL = 0.022  # metres of radius; a camera rounds a smaller cube into a ball
BALL_FIT = 1.2  # the factor on a solid's error, under which a sphere fits as well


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
        if face > top - 4 * look.band:
            faces = transform(prism_T_world, facets.centre[lids])[:, 2]
            weights = facets.area[lids] * (abs(faces - face) < look.band)
            return float(weights @ faces / weights.sum())
    return quantile(heights, 0.998)


def _section(
    outline: Array, slides: Array, body: Array, band: float
) -> tuple[Array, tuple[float, float], bool]:
    """The pose and the size of the better of a rectangle, longest along x, and a circle."""
    angle, sides, angular = fit_rectangle(
        outline, slides, np.vstack((outline, thin(body, 80))), band
    )
    x0, x1, y0, y1 = sides.tolist()
    x, y, radius, circular = fit_circle(outline, band)
    if circular < angular and 0 < radius < 0.65 * hypot(x1 - x0, y1 - y0):
        return from_xyz_rpy((x, y, 0)), (2 * radius, 2 * radius), True
    if y1 - y0 > x1 - x0:
        angle, x0, x1, y0, y1 = angle - np.pi / 2, -y1, -y0, x0, x1
    x, y, c, s = (x0 + x1) / 2, (y0 + y1) / 2, cos(angle), sin(angle)
    return from_xyz_rpy((c * x - s * y, s * x + c * y, 0), (0, 0, angle)), (x1 - x0, y1 - y0), False


def _prism(look: _Look, axis: Array, share: float) -> Prism | None:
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
    face = 0.0 if look.part.hollow else top - low  # a rim has no face below it, to be taken for it
    slides = (edge - eye[:2]) * (face / 2 / max(eye[2] - top, 0.05))
    at, size, is_round = _section(outline, slides, body, band)
    if look.part.hollow and len(rim := plan[heights > top - band]) >= 12:
        by_rim = _section(np.vstack((rim, edge)), slides, rim, 2 * band)
        if by_rim[2] != is_round or max(by_rim[1]) > max(size) + band:  # walls that flare
            at, size, is_round = by_rim
    if min(size) < THINNEST:
        return None
    at[2, 3], wall = top - height / 2, None
    if look.part.hollow:
        inside = np.c_[inner, np.full(len(inner), at[2, 3])]
        depths = -distances(Prism(at, (*size, 1), is_round).packed(), inside, True)[0]
        wall = max(0.003, quantile(depths, 0.3) if len(depths) else 0)
        middle = abs((plan - at[:2, 3]) @ at[:2, :2]) < np.multiply(size, 0.3)
        if len(floor := heights[middle.all(axis=1) & (heights < top - height / 2)]) >= 12:
            wall = max(wall, quantile(floor, 0.5) - low + FOOT)  # a floor is as thick as a wall
        wall = min(wall, 0.015, min(*size, height) / 3)
    return Prism(world_T_prism @ at, (*size, height), is_round, wall)


def _is_prism(normals: Array, area: Array, axis: Array) -> bool:
    """Whether most of the facets lie along an axis or across it."""
    cosines = abs(normals @ axis)
    return bool(area @ ((cosines < ASKEW) | (cosines > 1 - ASKEW / 3)) >= 0.8 * area.sum())


def _leaning_axes(view: View, normals: Array, area: Array, points: Array) -> Iterator[Array]:
    """A box's axis is the normal of a face. A cylinder's is square to the normals of its side."""
    if len(area):
        yield normals[area.argmax()]
    if len(area) > 1:
        upward = area * np.where(normals[:, 2] > 0.3, 1, 0.05)  # spares a lying cylinder's end
        axis = np.linalg.eigh(normals.T * upward @ normals)[1][:, 0]
        if abs(axis[2]) < 0.15:
            turn = np.radians(cv2.minAreaRect(points[:, :2].astype(np.float32))[2])
            turn += np.pi / 2 * round((np.arctan2(axis[1], axis[0]) - turn) / (np.pi / 2))
            axis = np.array((cos(turn), sin(turn), 0.0))  # its outline is surer than its normals
        yield axis if axis @ (view.world_T_camera[:3, 3] - points[0]) > 0 else -axis


@kernel
def _misfit(view: View, solids: Solids, inside: Array, points: Array, band: float) -> float:
    """How far the points are off a solid, and how much of its `inside` is seen to be empty."""
    total = empty = 0.0
    for i in range(len(points)):
        gap = abs(distance(solids, 0, points[i, 0], points[i, 1], points[i, 2], False)) / band
        total += min((gap / 1.5) ** 2, 1.0) + 2 * (gap > 2) + 5 * (gap > 3.5)
    for i in range(len(inside)):
        empty += seen_through(view, inside[i, 0], inside[i, 1], inside[i, 2])
    return total / len(points) + 0.6 * empty / len(inside)


def _is_ball(prism: Prism, points: Array) -> bool:
    """Whether a sphere fits about as well. A prism inside a fruit would be too narrow to grasp."""
    local = np.c_[points - points.mean(axis=0), np.ones(len(points))]
    *twice, rest = np.linalg.lstsq(local, (local[:, :3] ** 2).sum(axis=1), rcond=None)[0].tolist()
    if not LEAST_BALL**2 < rest + hypot(*twice) ** 2 / 4 < max(prism.extent) ** 2:
        return False
    scatter = np.linalg.norm(local[:, :3] - np.divide(twice, 2), axis=1).var()
    return bool(scatter < BALL_FIT**2 * (distances(prism.packed(), points, False) ** 2).mean())


def fit(
    view: View, labels: Labels, part: Segment, facets: Facets, points: Array, band: float
) -> SceneObject | None:
    """The solid that `points` of the segment lie on within `band`, if there is one.

    It is upright if that fits well.
    """
    look = _Look(view, labels, part, facets, points, band)
    normals, area = facets.normal[part.facets], facets.area[part.facets]
    area = area * np.where(facets.width[part.facets] < ROUNDED, 0.3, 1.0)
    best, least = None, HOLLOW_FIT if part.hollow else FIT

    def attempt(axis: Array, share: float = 1.0) -> float:
        nonlocal best, least
        if (prism := _prism(look, axis, share)) is None:
            return np.inf
        misfit = _misfit(view, prism.packed(), prism.probes(), points, band)
        tapers = prism.round and NEARLY_LYING[0] < abs(axis[2]) < NEARLY_LYING[1]
        slightly = (axis[2] if prism.round else abs(prism.pose[2, :3]).max()) > NEARLY_LEVEL
        misfit *= 1 if axis is UP else HARDLY_LEANING if slightly else LEANING
        if misfit < (min(least, CLEAR_FIT) if tapers else least):
            best, least = prism, misfit
        return misfit

    if part.hollow:
        attempt(UP, 0.25)
    elif not (part.convex or (normals[:, 2] > 0.9).any()):
        return None
    elif _is_prism(normals, area, UP) and CLEAR_FIT < attempt(UP) < 2 * FIT:
        attempt(UP, 0.4)  # its foot may have taken in the side of what it stands on
    if part.convex and not part.hollow and least > CLEAR_FIT:
        for axis in _leaning_axes(view, normals, area, points):
            if axis[2] < LEVEL and _is_prism(normals, area, axis):
                attempt(axis)
    return None if best is None or _is_ball(best, points) else solid(*best)
