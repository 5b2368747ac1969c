"""From the pixels above the table to one segment for each object."""

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.perception.camera.view import View, clearances
from tamp_sampler_ros.perception.segmentation import containers
from tamp_sampler_ros.perception.segmentation.colors import split_by_paint
from tamp_sampler_ros.perception.segmentation.coplanar_split import split_coplanar
from tamp_sampler_ros.perception.segmentation.facets import Facets, find_facets
from tamp_sampler_ros.perception.segmentation.grouping import (
    Borders,
    Groups,
    convex_groups,
    describe,
    find_borders,
)
from tamp_sampler_ros.perception.segmentation.regions import Segment, quantile, thin
from tamp_sampler_ros.perception.segmentation.rims import find_rims

LEAST_PIXELS = 50
SLIVER = 0.014  # metres; a narrower piece of surface is no object of its own
SMOOTH = 0.75  # the cosine between neighbouring facets of a curved surface
NEAR = 0.025  # metres between a handle and its body


def _is_attachment(view: View, groups: Groups, group: int, level: float) -> bool:
    """Whether it is too slight to be an object, or is a small ledge, or hangs in the air."""
    border = groups.touch[group].sum() + groups.front[group].sum() + groups.front[:, group].sum()
    if groups.area[group] < max(LEAST_PIXELS, 2.5 * border):
        return True
    points = thin(groups.points[group], 100)
    spread = points - points.mean(0)
    if 12 * np.linalg.eigvalsh(spread.T @ spread)[1] < len(points) * SLIVER**2:
        return True
    body = groups.touch[group].argmax()
    ledge = np.ptp(points[:, 2]) < 0.012 and groups.touch[group, body] >= 10
    if (
        ledge
        and groups.area[body] > 12 * groups.area[group]
        and groups.top[body] > groups.top[group]
    ):
        return True
    under = thin(points, 16).copy()
    under[:, 2] = quantile(points[:, 2], 0.0) - 0.008
    return bool(under[0, 2] > level and (clearances(view, under) > 0).mean() > 0.3)


def _attach(
    view: View, groups: Groups, owner: NDArray[np.int64], loose: NDArray[np.bool_], level: float
) -> None:
    """Give handles, rims and crumbs to the much larger body that they border on."""
    border = 4 * groups.touch + groups.front + groups.front.T
    for group in np.argsort(-groups.area):
        area = np.bincount(owner, groups.area, len(owner))
        if not loose[group] or area[group] != groups.area[group]:
            continue
        shared = np.bincount(owner, border[group], len(owner)) * (area > 4 * area[group])
        if not shared.any() or not _is_attachment(view, groups, group, level):
            continue
        ours = thin(groups.points[group], 20)
        for body in np.argsort(-shared)[: min(3, np.count_nonzero(shared))]:
            theirs = np.vstack([groups.points[i] for i in np.flatnonzero(owner == body)])
            squares = (ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T
            if squares.min() < NEAR**2:
                owner[group] = body
                break


def _join_hollows(
    facets: Facets, borders: Borders, of_facet: NDArray, free: NDArray[np.bool_], owner: NDArray
) -> None:
    """Join open groups that run smoothly into each other, as the inside of a tilted bowl does."""
    free = np.append(free, False)[of_facet]
    i, j = np.nonzero((borders.touch >= 6) & free & free[:, None])
    smooth = (facets.normal[i] * facets.normal[j]).sum(1) > SMOOTH
    for a, b in zip(of_facet[i[smooth]].tolist(), of_facet[j[smooth]].tolist(), strict=True):
        if a < b:
            owner[owner == owner[b]] = owner[a]


def segment(
    view: View, color: NDArray[np.uint8], zone: NDArray[np.uint8], level: float
) -> tuple[list[Segment], Facets]:
    """The segments of a table at the height `level`, and the facets that they name."""
    facets = find_facets(view, zone, level)
    if len(facets.area) == 1:
        return [], facets
    borders = find_borders(view, facets.labels, len(facets.area))
    facets, borders = split_coplanar(view, color, facets, borders)
    groups = describe(view, facets, borders, convex_groups(view, facets, borders))
    owner, floors = np.arange(len(groups.area)), {}
    of_facet = np.full(len(facets.area), len(owner))
    for group, rows in enumerate(groups.facets):
        of_facet[rows] = group
    taken = np.zeros(len(owner), bool)
    for rim in find_rims(view, zone):
        on_rim = np.bincount(of_facet[facets.labels.ravel()[rim.pixels]], minlength=len(owner) + 1)
        if (chosen := containers.members(view, groups, rim, on_rim[:-1]) & ~taken).any():
            taken |= chosen
            owner[chosen] = first = chosen.argmax()
            floors[first] = containers.spare_pixels(view, zone, facets.labels, rim)
    sheet = np.array([len(rows) <= 2 for rows in groups.facets])
    _join_hollows(facets, borders, of_facet, sheet & ~taken & ~groups.closed, owner)
    bodies = owner.copy()
    _attach(view, groups, owner, ~taken, level)
    segments = []
    for name in np.unique(owner):
        members = np.flatnonzero(bodies == name)
        rows = np.concatenate([groups.facets[i] for i in members])
        body = np.concatenate([groups.pixels[i] for i in members])
        extras = [groups.pixels[i] for i in np.flatnonzero((owner == name) & (bodies != name))]
        if name in floors:
            body = np.append(body, floors[name])
        elif len(body) < LEAST_PIXELS:
            continue
        elif len(pieces := split_by_paint(view, color, body)) > 1:
            for piece in pieces:
                counts = np.bincount(facets.labels.ravel()[piece], minlength=len(facets.area))
                segments.append(Segment(piece, piece, rows[counts[rows] > 0.1 * len(piece)]))
            continue
        segments.append(Segment(np.concatenate([body, *extras]), body, rows, name in floors))
    return segments, facets
