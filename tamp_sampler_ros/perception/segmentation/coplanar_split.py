"""Cut a facet that is the side of two objects at once, because they stand flush with each other.

It gives itself away by rising above the top face of the lower object, which it borders on.
"""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, Colors, View, touching
from tamp_sampler_ros.perception.segmentation.facets import SAMPLES, SMALLEST, Facets
from tamp_sampler_ros.perception.segmentation.regions import points_of, quantile, thin

STEP = 0.01  # metres


@kernel
def _touches(view: View, labels: Labels, sides: Flags, lids: Flags) -> Indices:
    """Along how many pixels each of the `sides` touches each of the `lids`."""
    count = np.zeros((len(sides), len(lids)), np.int64)
    for v in range(BORDER, len(labels) - BORDER):
        for u in range(BORDER, labels.shape[1] - BORDER):
            if sides[labels[v, u]]:
                for row, column in ((v - 1, u), (v + 1, u), (v, u - 1), (v, u + 1)):
                    if lids[labels[row, column]] and touching(view, v, u, row, column):
                        count[labels[v, u], labels[row, column]] += 1
    return count


def _contrast(colors: Colors, a: Flags, b: Flags) -> float:
    return float(abs(colors[a].mean(0) - colors[b].mean(0)).sum()) if a.any() and b.any() else 0.0


def _taller_part(points: Array, colors: Colors, normal: Array, lid: float) -> Flags:
    """Which points belong to the taller object. It stands on the other, or beside it.

    The sharper change of colour decides. A step on both sides of it counts for standing on top.
    """
    rise, along = points[:, 2] - lid, points[:, :2] @ (normal[1], -normal[0])
    if np.count_nonzero(high := rise > STEP / 2) < SMALLEST:
        return np.zeros(len(points), bool)
    start, end = quantile(along[high], 0.01), quantile(along[high], 0.99)
    out = np.maximum(start - along, along - end)
    low, under = rise < 0, (rise < 0) & (out < 0)
    beside = low & (out > STEP / 2)
    if np.count_nonzero(beside) < SMALLEST:
        return np.zeros(len(points), bool)
    across = _contrast(colors, high & (rise < 1.5 * STEP), under & (rise > -STEP))
    down = _contrast(colors, beside & (out < 1.5 * STEP), under & (out > -STEP))
    both_sides = along[beside].min() < start and along[beside].max() > end
    return ~low & (out < STEP / 2) if across + 10 + 40 * both_sides > down else out < 0.002


def split_coplanar(view: View, color: Colors, facets: Facets) -> Facets:
    """The facets with a new one for each taller part."""
    heights, lids = facets.samples[..., 2], facets.centre[:, 2]
    steep = (abs(facets.normal[:, 2]) < 0.25) & (facets.area > 0)
    level = (facets.normal[:, 2] > 0.95) & (facets.area > 4 * SMALLEST)
    touch = _touches(view, facets.labels, steep, level)
    spans, cut = (heights.max(1)[:, None] > lids + STEP) & (touch >= 8), set()
    for side, lid in np.argwhere(spans).tolist():
        ahead = (facets.samples[lid] - facets.centre[side]) @ facets.normal[side]
        if ahead.max() > STEP / 2 or side in cut:
            continue
        pixels = np.flatnonzero(facets.labels == side).astype(np.int32)
        points = points_of(view, pixels)
        taller = _taller_part(points, color.reshape(-1, 3)[pixels], facets.normal[side], lids[lid])
        if min(taller.sum(), (~taller).sum()) < SAMPLES:
            continue
        cut.add(side)
        facets.labels.ravel()[pixels[taller]] = new = len(facets.area)
        facets = Facets(facets.labels, *(np.concatenate((f, f[[side]])) for f in facets[1:]))
        for row, part in ((side, ~taller), (new, taller)):
            flat = points[part] - np.outer(
                (points[part] - facets.centre[row]) @ facets.normal[row], facets.normal[row]
            )
            facets.samples[row], facets.centre[row] = thin(flat, SAMPLES), flat.mean(0)
            facets.area[row] *= part.mean()
    return facets
