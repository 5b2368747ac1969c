"""The box, cylinder or container that explains a segment."""

from collections.abc import Iterator

import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.resting import FLAT
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.facets import Facets
from tamp_sampler_ros.perception.outline import fit_circle, fit_rectangle, silhouette
from tamp_sampler_ros.perception.raster import Labels
from tamp_sampler_ros.perception.regions import Segment, quantile, thin
from tamp_sampler_ros.perception.solids import (
    THINNEST,
    distances,
    emptiness,
    pack,
    solid,
)
from tamp_sampler_ros.perception.view import View, back_project

CLEAR_FIT, ANY_FIT = 0.13, 0.4  # misfits, from 0 to 1


def _frame(axis: Array, origin: Array) -> Array:
    """`world_T_prism`, with z along `axis`."""
    x, y, z = axis.tolist()
    return from_xyz_rpy(origin, (0.0, np.arccos(min(z, 1.0)), np.arctan2(y, x)))


def _prism(
    view: View,
    labels: Labels,
    part: Segment,
    facets: Facets,
    points: Array,
    axis: Array,
    band: float,
) -> SceneObject | None:
    """The best solid along `axis`, as long as the points reach."""
    world_T_prism = _frame(axis, points.sum(0) / len(points))
    prism_T_world = invert(world_T_prism)
    prism_T_camera = prism_T_world @ view.world_T_camera
    local, eye = transform(prism_T_world, points), prism_T_camera[:3, 3]
    heights = local[:, 2]
    top, low = quantile(heights, 0.985), quantile(heights, 0.005)
    lids = part.facets[facets.normal[part.facets] @ axis > 0.9]
    if len(lids) and not part.hollow:
        face = transform(prism_T_world, facets.centre[lids[facets.area[lids].argmax()]])[2]
        if len(on_face := heights[abs(heights - face) < band]) and face > top - 4 * band:
            top = quantile(on_face, 0.5)
    sides, edge = local[heights < top - 1.5 * band, :2], np.empty((0, 2))
    if eye[2] > top + 0.05:
        u, v = thin(silhouette(view, labels, part.body, prism_T_world, top, band), 150).T
        rays = back_project(v, u, np.ones(len(u)), view.lens) @ prism_T_camera[:3, :3].T
        edge = eye[:2] + rays[:, :2] * ((top - eye[2]) / rays[:, 2:])
    body, inner = local[:, :2], np.empty((0, 2))
    if part.hollow:  # Far walls are seen from the inside, and the near rim has an inner edge.
        sides = local[(heights < top - band) & (heights > top - max(0.025, (top - low) / 4)), :2]
        body = local[heights > top - 3 * band, :2]
        middle = (body.min(0) + body.max(0)) / 2
        facing = (sides - middle) @ (eye[:2] - middle) > 0
        sides, inner = sides[facing], sides[~facing]
        edge = edge[(edge - middle) @ (eye[:2] - middle) < 0]
    outline = np.vstack((thin(sides, 150), edge))
    if len(outline) < 12:
        return None
    angle, (x0, x1, y0, y1), angular = fit_rectangle(
        outline, np.vstack((outline, thin(body, 100))), band
    )
    x, y, radius, circular = fit_circle(outline, band)
    widest = np.hypot(x1 - x0, y1 - y0)
    is_round = circular < angular and 0 < radius < 0.65 * widest
    height = max(top - low, THINNEST)
    if is_round:
        extent, at = (2 * radius, 2 * radius, height), from_xyz_rpy((x, y, top - height / 2))
    else:
        if y1 - y0 > x1 - x0:  # the longer side is along x
            angle, x0, x1, y0, y1 = angle - np.pi / 2, -y1, -y0, x0, x1
        extent = (x1 - x0, y1 - y0, height)
        at = from_xyz_rpy(rpy=(0, 0, angle)) @ from_xyz_rpy(
            ((x0 + x1) / 2, (y0 + y1) / 2, top - height / 2)
        )
    if min(extent) < THINNEST:
        return None
    wall = None
    if part.hollow:
        inside = np.c_[inner, np.full(len(inner), top - height / 2)]
        depths = -distances(pack([solid(at, (*extent[:2], 1), is_round)]), inside, True)[0]
        wall = max(0.003, quantile(depths, 0.3) if len(depths) else 0)
        wall = min(wall, 0.015, min(extent) / 3)
    return solid(world_T_prism @ at, extent, is_round, wall)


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
    """The solid that `points` of the segment lie on within `band`, upright if that fits well."""

    def misfit(thing: SceneObject | None) -> float:
        if thing is None:
            return np.inf
        gaps = distances(pack([thing]), points, False)[0] / (1.5 * band)
        return float(np.minimum(gaps * gaps, 1).mean()) + emptiness(view, thing) / 2

    best = _prism(view, labels, part, facets, points, np.array((0.0, 0.0, 1.0)), band)
    if part.hollow:
        return best
    if (least := misfit(best)) > CLEAR_FIT:
        least *= 0.7
        for axis in _leaning_axes(view, part, facets):
            if axis[2] < FLAT:
                other = _prism(view, labels, part, facets, points, axis, band)
                if (cost := misfit(other)) < least:
                    best, least = other, cost
    return best if least < ANY_FIT else None
