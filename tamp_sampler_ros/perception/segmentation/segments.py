"""From the pixels above the table to one segment for each object."""

import numpy as np

from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation import containers
from tamp_sampler_ros.perception.segmentation.colors import split_by_paint
from tamp_sampler_ros.perception.segmentation.coplanar_split import split_coplanar
from tamp_sampler_ros.perception.segmentation.facets import Facets, find_facets
from tamp_sampler_ros.perception.segmentation.foreground import Unlike, Zones, painted_share, ripple
from tamp_sampler_ros.perception.segmentation.grouping import (
    convex_groups,
    describe,
    find_borders,
)
from tamp_sampler_ros.perception.segmentation.merging import LEAST_PIXELS, merge_parts
from tamp_sampler_ros.perception.segmentation.regions import (
    Pixels,
    Segment,
    quantile,
    reliable,
    thin,
)
from tamp_sampler_ros.perception.segmentation.rims import find_rims

LOWEST = 0.002  # metres; lower pixels of an object say nothing of its shape
SHALLOW = 0.04  # metres; a higher rim is a vessel's, whatever the colour of its floor
CLEAR = 1.3  # ripples by which the top of an object rises above the table; twice that in its colour
SMALLEST = 1.5e-4  # square metres of an object, in the image


def _stands_out(view: View, unlike: Unlike, pixels: Pixels, level: float) -> bool:
    """Whether noise could not have made this much, this high."""
    if len(pixels) < LEAST_PIXELS:
        return False
    depth = float(view.depth.ravel()[pixels[len(pixels) // 2]])
    top = quantile(view.points[2].ravel()[thin(pixels, 100)], 0.9)
    area = len(pixels) * (depth / view.lens.fx) ** 2
    clear = CLEAR if painted_share(view, unlike, pixels) > 0.3 else 2 * CLEAR
    return area > SMALLEST and top - level > clear * ripple(view, depth, level)


def segment(
    view: View,
    color: Colors,
    zone: Zones,
    unlike: Unlike,
    level: float,
) -> tuple[list[Segment], Facets]:
    """The segments of a table at the height `level`, and the facets that they name."""
    facets = find_facets(view, zone, level)
    if len(facets.area) == 1:
        return [], facets
    borders = find_borders(view, color, facets.labels, len(facets.area))
    facets, borders = split_coplanar(view, color, facets, borders)
    groups = describe(view, facets, borders, convex_groups(view, facets, borders))
    owner, floors = np.arange(len(groups.area)), {}
    of_facet = np.full(len(facets.area), len(owner))
    for group, rows in enumerate(groups.facets):
        of_facet[rows] = group
    taken = np.zeros(len(owner), bool)
    for rim in find_rims(view, zone, level):
        on_rim = np.bincount(of_facet[facets.labels.ravel()[rim.pixels]], minlength=len(owner) + 1)
        if (chosen := containers.members(view, groups, rim, on_rim[:-1]) & ~taken).any():
            floor = containers.spare_pixels(view, zone, facets.labels, rim)
            walls = np.concatenate([groups.pixels[i] for i in np.flatnonzero(chosen)])
            if rim.top < level + SHALLOW and containers.is_bare(view, zone, unlike, floor, walls):
                continue
            taken |= chosen
            owner[chosen] = first = int(chosen.argmax())
            floors[first] = floor
    part = np.append(owner, -1)[of_facet]
    area = np.bincount(owner, groups.area, len(owner)).astype(float)
    owner = merge_parts(view, color, facets, borders, part, area, taken, level)[owner]
    segments = []
    for name in np.unique(owner).tolist():
        members = np.flatnonzero(owner == name).tolist()
        rows = np.concatenate([groups.facets[i] for i in members])
        spare = [floors[i] for i in members if i in floors]
        pixels = np.concatenate([groups.pixels[i] for i in members] + spare)
        if len(pixels) < LEAST_PIXELS:
            continue
        convex = bool(groups.area[members].max() > 0.85 * len(pixels))
        for piece in (
            pieces := split_by_paint(view, color, pixels)
            if convex and not spare and groups.closed[members].any()
            else [pixels]
        ):
            own = rows
            if len(pieces) > 1:
                counts = np.bincount(facets.labels.ravel()[piece], minlength=len(facets.area))
                own = rows[counts[rows] > 0.1 * len(piece)]
            if _stands_out(view, unlike, body := reliable(view, piece, level + LOWEST), level):
                segments.append(Segment(piece, body, own, bool(spare), convex))
    return segments, facets
