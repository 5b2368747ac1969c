"""From the pixels above the table to one segment for each object."""

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.perception.colors import split_by_paint
from tamp_sampler_ros.perception.containers import find_containers
from tamp_sampler_ros.perception.facets import Facets, find_facets
from tamp_sampler_ros.perception.grouping import Groups, convex_groups, describe, find_borders
from tamp_sampler_ros.perception.regions import Segment, quantile, thin
from tamp_sampler_ros.perception.support import FLAT
from tamp_sampler_ros.perception.view import View, clearances

LEAST_PIXELS = 50
SLIVER = 0.014  # metres; a narrower piece of surface is no object of its own
NEAR = 0.025  # metres between a handle and its body


def _is_attachment(view: View, groups: Groups, group: int, level: float) -> bool:
    """Whether it is too slight to be an object, or hangs in the air as a handle does."""
    if groups.area[group] < LEAST_PIXELS:
        return True
    points = thin(groups.points[group], 100)
    spread = points - points.mean(0)
    if 12 * np.linalg.eigvalsh(spread.T @ spread)[1] < len(points) * SLIVER**2:
        return True
    under = thin(points, 16).copy()
    under[:, 2] = quantile(points[:, 2], 0.0) - 0.008
    return bool(under[0, 2] > level and (clearances(view, under) > 0).mean() > 0.3)


def _attach(view: View, groups: Groups, owner: NDArray[np.int64], level: float) -> None:
    """Give handles, rims and crumbs to the much larger body that they border on."""
    border = 4 * groups.touch + groups.front + groups.front.T
    for group in np.argsort(-groups.area):
        area = np.bincount(owner, groups.area, len(owner))
        if area[owner[group]] > groups.area[group]:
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


def segment(
    view: View, color: NDArray[np.uint8], zone: NDArray[np.uint8], level: float
) -> tuple[list[Segment], Facets]:
    """The segments of a table at the height `level`, and the facets that they name."""
    facets = find_facets(view, zone, level)
    if len(facets.area) == 1:
        return [], facets
    borders = find_borders(view, facets.labels, len(facets.area))
    groups = describe(view, facets, borders, convex_groups(view, facets, borders))
    owner, floors = np.arange(len(groups.area)), {}
    for members, floor in find_containers(view, groups, (zone == FLAT) & (facets.labels == 0)):
        owner[members], floors[members[0]] = members[0], floor
    _attach(view, groups, owner, level)
    segments = []
    for body in np.unique(owner):
        members = np.flatnonzero(owner == body)
        rows = np.concatenate([groups.facets[i] for i in members])
        pixels = np.concatenate([groups.pixels[i] for i in members])
        if body in floors:
            segments.append(Segment(np.append(pixels, floors[body]), rows, hollow=True))
        elif len(pixels) >= LEAST_PIXELS:
            for piece in split_by_paint(view, color, pixels):
                if len(piece) < len(pixels):
                    counts = np.bincount(facets.labels.ravel()[piece], minlength=len(facets.area))
                    segments.append(Segment(piece, rows[counts[rows] > 0.1 * len(piece)]))
                else:
                    segments.append(Segment(piece, rows))
    return segments, facets
