"""Exact borders between plainly painted blocks that touch without a step.

To the network, two such blocks look like one printed box. And the rounded edge along both is one
facet that is too narrow to be cut by colour.
"""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, STEPS, Colors, View, touching
from tamp_sampler_ros.perception.segmentation.colors import (
    SAME_PAINT,
    chromaticity,
    contrast,
    same_paints,
)
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of, thin

NARROW = 0.009  # metres across a facet that is only an edge
PLAIN = 0.9  # the share of pixels that a few paints must cover
THINNEST = 0.018  # metres; a thinner band of paint is a lid or a label
_TURNS = np.radians(np.arange(0, 360, 5))
_NORMALS = np.r_[np.c_[np.cos(_TURNS), np.sin(_TURNS), 0 * _TURNS], [(0, 0, 1), (0, 0, -1)]]


@kernel
def mend_edges(view: View, color: Colors, facets: Facets, labels: Labels) -> None:
    """Give each pixel of a narrow facet to the label whose face of that paint it touches."""
    narrow = facets.width < NARROW
    narrow[0] = False
    for v in range(BORDER, len(labels) - BORDER):
        for u in range(BORDER, labels.shape[1] - BORDER):
            if not (narrow[facets.labels[v, u]] and labels[v, u]):
                continue
            chosen = own = labels[v, u]
            for dv, du in STEPS:
                row, column = v + BORDER * dv, u + BORDER * du
                face, label = facets.labels[row, column], labels[row, column]
                if face and label and not narrow[face] and touching(view, v, u, row, column):
                    if contrast(color[v, u], color[row, column])[0] < SAME_PAINT:
                        chosen = label
                    if chosen == label == own:
                        break
            labels[v, u] = chosen


@kernel
def is_upright_block(facets: Facets, rows: Indices) -> bool:
    """Whether the facets are those of a prism with a level top and upright sides."""
    lid = side = total = 0.0
    for i in rows:
        area, rise = facets.area[i] * (facets.width[i] > NARROW), abs(facets.normal[i, 2])
        lid, side, total = lid + area * (rise > 0.95), side + area * (rise < 0.3), total + area
    return lid + side > 0.85 * total


def split_by_paint(view: View, color: Colors, pixels: Pixels) -> list[Pixels]:
    """Cut a body in a few plain paints wherever one plane parts a paint from the others."""
    some = thin(pixels, 64)
    colors = color.reshape(-1, 3)[some]
    same, left, tints = same_paints(colors), np.ones(len(some), bool), list[Array]()
    if np.count_nonzero(same) > 0.85 * same.size:
        return [pixels]
    while len(tints) < 6 and (votes := same[:, left].sum(1)).max() >= 6:
        paint = same[votes.argmax()] & left
        tints.append(chromaticity(colors[paint]).mean(0))
        left &= ~paint
    if len(tints) < 2 or left.mean() > 1 - PLAIN:
        return [pixels]
    palette = np.array(tints)
    gaps = np.linalg.norm(palette[:, None] - palette, axis=2) + np.eye(len(palette))
    if gaps.min() < 2 * SAME_PAINT:
        return [pixels]
    some = thin(pixels, 400)
    gaps = np.linalg.norm(chromaticity(color.reshape(-1, 3)[some])[:, None] - palette, axis=2)
    pure = gaps.min(1) < SAME_PAINT
    points, paints = points_of(view, some[pure]), gaps[pure].argmin(1)
    for paint in range(len(palette)):
        if (plane := _parting_plane(points, paints == paint)) is not None:
            ours = points_of(view, pixels) @ plane[0] > plane[1]
            return [pixels[ours], *split_by_paint(view, color, pixels[~ours])]
    return [pixels]


def _parting_plane(points: Array, ours: Flags) -> tuple[Array, float] | None:
    """A level or upright plane n·p = d, with a thick piece of ours in front and the rest behind."""
    if min(ours.sum(), (~ours).sum()) < 8:
        return None
    a, b = (np.sort(points[side] @ _NORMALS.T, axis=0) for side in (ours, ~ours))
    (a_low, a_high), (b_low, b_high) = (x[[len(x) // 25, -1 - len(x) // 25]] for x in (a, b))
    gap = np.where(np.minimum(a_high - a_low, b_high - b_low) > THINNEST, a_low - b_high, -1)
    best = gap.argmax()
    return (_NORMALS[best], (a_low[best] + b_high[best]) / 2) if gap[best] > -0.002 else None
