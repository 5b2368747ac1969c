"""Cut facets where their colour changes, so that no patch lies on two objects.

Small areas of one colour that lie flat on the table beside them are patches too. Such a one may be
a thin part or the floor of a bowl, or else a shadow or a mark.
"""

from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, Colors, View
from tamp_sampler_ros.perception.segmentation.colors import LIFT, SAME_PAINT
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.foreground import FLAT, Zones
from tamp_sampler_ros.perception.segmentation.regions import Pixels

MOST_CUTS, MOST_FLAT = 300, 100
LEAST_CELLS = 14  # of 2×2 pixels, in one paint
FLAT_CELLS = 1600  # in a flat paint, at most; a larger one is the table
FLAT_HEIGHT = 0.03  # metres
SCRAP, VAST = -1, -2  # mark cells whose paint is too small for a patch, or too large
LIGHT = 0.16  # the weight of a relative change of brightness, against one of chromaticity
COMPACT = 1.3  # links for each cell of a paint; the blur between two paints is a line, which has 1


class Patches(NamedTuple):
    """Patch i is marked in `labels` and lies on `facet[i]`, which is 0 if it is flat on the table.

    Patch 0 is unused.
    """

    labels: Labels
    facet: Indices


@small
def _unlikeness(color: Colors, v: int, u: int, red: float, green: float, blue: float) -> float:
    """The squared difference between a pixel and a colour that is already lifted."""
    r, g, b = color[v, u, 0] + LIFT, color[v, u, 1] + LIFT, color[v, u, 2] + LIFT
    ours, theirs = r + g + b, red + green + blue
    x, y, z = r * theirs - red * ours, g * theirs - green * ours, b * theirs - blue * ours
    return (x * x + y * y + z * z + (LIGHT * (ours - theirs)) ** 2 * ours * theirs) / (
        ours * theirs
    ) ** 2


@inner
def _flood(
    half: Colors, areas: Labels, cells: Labels, queue: Pixels, mean: Array
) -> tuple[int, int]:
    """Spread the label of `queue[0]` over its area's cells of like colour, whose `mean` it notes.

    Returns their number, and the label that they deserve: that one, SCRAP, or else VAST if they
    fill the queue or run into other such cells.
    """
    columns, head, tail, links = cells.shape[1], 0, 1, 0
    label, area = cells[divmod(queue[0], columns)], areas[divmod(queue[0], columns)]
    red = green = blue = 0.0
    while head < tail:
        v, u = divmod(queue[head], columns)
        head += 1
        red, green, blue = red + half[v, u, 0], green + half[v, u, 1], blue + half[v, u, 2]
        r, g, b = red / head + LIFT, green / head + LIFT, blue / head + LIFT
        mean[0], mean[1], mean[2] = r, g, b
        for row, column in ((v, u + 1), (v + 1, u), (v, u - 1), (v - 1, u)):
            if not (0 <= row < len(cells) and 0 <= column < columns and areas[row, column] == area):
                continue
            found = cells[row, column]
            if found in (0, VAST) and _unlikeness(half, row, column, r, g, b) < SAME_PAINT**2:
                if found == VAST or tail == len(queue):
                    return tail, VAST
                cells[row, column], queue[tail] = label, row * columns + column
                tail += 1
            links += cells[row, column] == label
    return tail, label if tail >= LEAST_CELLS and links >= 2 * COMPACT * tail else SCRAP


@kernel
def _paints(half: Colors, facets: Labels, count: int) -> tuple[Labels, Indices, Array]:
    """The patch of each cell (or less than 1), and each patch's facet and colour.

    The first paint on a facet keeps the facet's number.
    """
    cells, queue = np.zeros(half.shape[:2], np.int32), np.empty(half.size // 3, np.int32)
    facet, means = np.arange(count + MOST_CUTS), np.zeros((count + MOST_CUTS, 3))
    painted, (rows, columns) = np.zeros(count, np.bool_), facets.shape
    for v in range(rows):
        for u in range(columns):
            own = facets[v, u]
            if own == 0 or cells[v, u] != 0 or (painted[own] and count == len(facet)):
                continue
            patch = count if painted[own] else own
            cells[v, u], queue[0] = patch, v * columns + u
            size, paint = _flood(half, facets, cells, queue, means[patch])
            if paint > 0:
                facet[patch], count, painted[own] = own, count + painted[own], True
            else:
                for cell in queue[:size]:
                    cells[cell // columns, cell % columns] = SCRAP
    return cells, facet[:count], means


@kernel
def _assign(
    color: Colors, facets: Labels, count: int, cells: Labels, facet: Indices, means: Array
) -> Labels:
    """Give each pixel of a cut facet the likest paint beside it, or else the nearest."""
    labels, cut = facets.copy(), np.zeros(count, np.bool_)
    cut[facet[count:]] = True
    rows, columns = facets.shape
    queue, waiting, tail, n = np.empty(facets.size, np.int32), np.empty(facets.size, np.int32), 0, 0
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER):
            own = facets[v, u]
            if not cut[own]:
                continue
            y, x = v >> 1, u >> 1
            here = cells[y, x]
            amid = here == cells[y - 1, x] == cells[y + 1, x] == cells[y, x - 1] == cells[y, x + 1]
            if amid and here > 0 and facet[here] == own:
                labels[v, u] = here
                continue
            labels[v, u], least = -1, np.inf
            for dv, du in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)):
                patch = cells[y + dv, x + du]
                if patch > 0 and facet[patch] == own and patch != labels[v, u]:
                    off = _unlikeness(
                        color, v, u, means[patch, 0], means[patch, 1], means[patch, 2]
                    )
                    if off < least:
                        labels[v, u], least = patch, off
            if labels[v, u] > 0:
                queue[tail], tail = v * columns + u, tail + 1
            else:
                waiting[n], n = v * columns + u, n + 1
    flat, whole, head = labels.reshape(-1), facets.reshape(-1), 0
    while head < tail:
        pixel, head = queue[head], head + 1
        for other in (pixel - 1, pixel + 1, pixel - columns, pixel + columns):
            if flat[other] < 0 and whole[other] == whole[pixel]:
                flat[other], queue[tail], tail = flat[pixel], other, tail + 1
    for pixel in waiting[:n]:
        if flat[pixel] < 0:
            flat[pixel] = whole[pixel]
    return labels


@kernel
def _add_flat(
    view: View, zone: Zones, level: float, half: Colors, labels: Labels, count: int
) -> int:
    """Label, from `count` on, the small flat paints beside a patch. Returns the new count."""
    rows, columns, first = len(half), half.shape[1], count
    flat, cells = np.zeros((rows, columns), np.int32), np.zeros((rows, columns), np.int32)
    queue, mean = np.empty(FLAT_CELLS, np.int32), np.empty(3)
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER):
            low = view.points[2, 2 * v, 2 * u] < level + FLAT_HEIGHT  # a bin's walls are FLAT too
            flat[v, u] = (zone[2 * v, 2 * u] == FLAT) & (labels[2 * v, 2 * u] == 0) & low
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER):
            if not flat[v, u] or flat[v - 1, u] & flat[v + 1, u] & flat[v, u - 1] & flat[v, u + 1]:
                continue
            y, x = 2 * v, 2 * u
            beside = labels[y - 3, x] | labels[y + 3, x] | labels[y, x - 3] | labels[y, x + 3]
            if not beside or cells[v, u] or count == first + MOST_FLAT:
                continue
            cells[v, u], queue[0] = count, v * columns + u
            size, paint = _flood(half, flat, cells, queue, mean)
            for cell in queue[:size]:
                y, x = divmod(cell, columns)
                cells[y, x] = paint
                for row in range(2 * y - 1, 2 * y + 2 if paint > 0 else 0):
                    for column in range(2 * x - 1, 2 * x + 2):
                        if labels[row, column] == 0 and zone[row, column] == FLAT:
                            labels[row, column] = count
            count += paint > 0
    return count


def find_patches(view: View, color: Colors, zone: Zones, level: float, facets: Facets) -> Patches:
    rows, columns = (side // 2 for side in facets.labels.shape)
    half = cv2.resize(
        color[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA
    )
    half = cv2.copyMakeBorder(half, 0, len(color) % 2, 0, color.shape[1] % 2, cv2.BORDER_REPLICATE)
    cells, facet, means = _paints(
        np.asarray(half), facets.labels[::2, ::2].copy(), len(facets.area)
    )
    labels = _assign(color, facets.labels, len(facets.area), cells, facet, means)
    count = _add_flat(view, zone, level, np.asarray(half), labels, len(facet))
    return Patches(labels, np.append(facet, np.zeros(count - len(facet), np.int64)))
