"""What the image says about each patch and each border between two, as sums over their pixels.

Sums add up when patches are joined, so the image is read only once. Their columns are named here.
"""

from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image, Labels, Lens
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import (
    BORDER,
    STEPS,
    Colors,
    View,
    point_at,
    seen_through,
    tolerance,
    touching,
)
from tamp_sampler_ros.perception.segmentation.colors import LIFT, SAME_PAINT, SHADED, contrast
from tamp_sampler_ros.perception.segmentation.facets import Facets
from tamp_sampler_ros.perception.segmentation.foreground import (
    DARK,
    FLAT,
    OFF,
    PAINTED,
    Unlike,
    Zones,
    ripple,
)
from tamp_sampler_ros.perception.segmentation.merging.patches import LIGHT, Patches
from tamp_sampler_ros.perception.segmentation.regions import Pixels, sort_by_label

GAP = 32  # pixels without depth that a border may span, as in the shadow of a projector
CONTACT = 0.016  # metres
UNDER = 0.012  # metres below a point at which free space is looked for
MOST_PIXELS = 48  # of a patch that are read
SAMPLES = 24  # of those that are kept
COARSE = 3  # pixels to a side of one of `PatchEvidence.nearest`

# A patch: its pixels, their coordinates and normals with the products of those, and their colour.
PIXELS, POINT, POINT_SQUARED, NORMAL, NORMAL_SQUARED, OUTWARD = 0, 1, 4, 13, 16, 25
PAINT, PAINT_SQUARED, PITCH, TOLERANCE = 26, 29, 32, 33
TRAITS = 34  # the first of the sums that are only used as means
OUTLINE = 45  # pixels of outline, and then of those: what lies beyond them
BY_TABLE, OVER_TABLE, LIKE_TABLE, BY_VOID, BY_ROBOT, BY_EDGE, BEHIND, AHEAD, FLUSH = range(46, 55)
PATCH_SUMS = 55
# A sample: a point, its normal and its colour.
SAMPLE_NORMAL, SAMPLE_PAINT, SAMPLE_SIZE = 3, 6, 9
# A border: its pixels, their place, sums that are used as means, and those of each of its sides.
PLACE, PLACE_SQUARED, SEAM, SIDES, SIDE_SUMS = 1, 4, 13, 34, 3
BORDER_SUMS = SIDES + 2 * SIDE_SUMS


class RegionGraph(NamedTuple):
    """Regions with their `sums` and `samples`, and the `borders` between the `pairs` of them."""

    sums: Array
    samples: Image
    pairs: Indices
    borders: Array


class PatchEvidence(NamedTuple):
    """The `graph` of a frame's patches. Heights are over the support.

    `nearest` is a coarse image of the least depth about each pixel, which is infinite if none is
    measured, and `pixel_T_world` (3, 4) projects a point into that.
    """

    graph: RegionGraph
    nearest: Image
    pixel_T_world: Array


@small
def _clip(value: float, limit: float) -> float:
    """As a share of the limit, from -1 to 1."""
    return min(max(value / limit, -1.0), 1.0)


@small
def _brightness(color: Colors, v: int, u: int) -> float:
    return 3 * LIFT + color[v, u, 0] + color[v, u, 1] + color[v, u, 2]


@kernel
def _read_patches(
    view: View,
    color: Colors,
    unlike: Unlike,
    facets: Facets,
    facet: Indices,
    pixels: Pixels,
    ends: Indices,
    level: float,
) -> tuple[Array, Image]:
    sums = np.zeros((len(facet), PATCH_SUMS))
    samples = np.zeros((len(facet), SAMPLE_SIZE, SAMPLES), np.float32)
    kept, eye = np.zeros((MOST_PIXELS, SAMPLE_SIZE)), view.world_T_camera[:3, 3].copy()
    for patch in range(1, len(facet)):
        size, row, own = ends[patch] - ends[patch - 1], sums[patch], facet[patch]
        count = min(size, SAMPLES + size // 16, MOST_PIXELS)
        nx, ny, nz = facets.normal[own, 0], facets.normal[own, 1], facets.normal[own, 2]
        for k in range(count):
            pixel = pixels[ends[patch - 1] + int((k + k * 0.618 % 1) * size / count)]
            v, u = divmod(pixel, view.lens.width)
            (x, y, z), depth, light = (
                point_at(view, v, u),
                view.depth[v, u],
                _brightness(color, v, u),
            )
            for a, value in enumerate((x, y, z - level, nx, ny, nz)):
                kept[k, a] = value
            kept[k, 6] = 0.707 * (float(color[v, u, 0]) - color[v, u, 1]) / light
            kept[k, 7] = 1.225 * ((color[v, u, 2] + LIFT) / light - 1 / 3)
            kept[k, 8] = LIGHT * np.log(light / 300)
            for a in range(3):
                row[POINT + a] += kept[k, a]
                row[PAINT + a] += kept[k, SAMPLE_PAINT + a]
                row[PAINT_SQUARED + a] += kept[k, SAMPLE_PAINT + a] ** 2
                for b in range(3):
                    row[POINT_SQUARED + 3 * a + b] += kept[k, a] * kept[k, b]
            row[OUTWARD] += nx * x + ny * y + nz * (z - level)
            row[PITCH] += depth / view.lens.fx
            row[TOLERANCE] += tolerance(view, depth)
            dx, dy, dz = eye[0] - x, eye[1] - y, eye[2] - z
            reach = np.sqrt(dx * dx + dy * dy + dz * dz)
            grain = abs(_brightness(color, v + 1, u + 1) - _brightness(color, v - 1, u - 1)) / light
            row[TRAITS] += (nx * dx + ny * dy + nz * dz) / reach
            row[TRAITS + 1] += dz / reach
            row[TRAITS + 2] += _clip(grain, 0.4)
            row[TRAITS + 3] += unlike[v >> 1, u >> 1] == PAINTED
            row[TRAITS + 4] += unlike[v >> 1, u >> 1] == DARK
            row[TRAITS + 5] += _clip(z - level, 5 * ripple(view, depth, level))
            row[TRAITS + 6] += z - UNDER > level and seen_through(view, x, y, z - UNDER)
        row *= size / max(count, 1)
        row[PIXELS], ahead = size, 0.0
        for a in range(3):
            ahead -= facets.normal[own, a] * view.world_T_camera[a, 2]
            row[NORMAL + a] = size * facets.normal[own, a]
            for b in range(3):
                row[NORMAL_SQUARED + 3 * a + b] = row[NORMAL + a] * facets.normal[own, b]
        row[TRAITS + 7], row[TRAITS + 8] = size * (nz > 0.95), size * (abs(nz) < 0.3)
        row[TRAITS + 9] = size * (ahead > 1 - 1e-9)  # too thin to have a normal of its own
        row[TRAITS + 10] = size * facets.width[own] / (facets.width[own] + 0.03)
        for k in range(SAMPLES if count else 0):
            for a in range(SAMPLE_SIZE):
                samples[patch, a, k] = kept[k * count // SAMPLES, a]
    return sums, samples


@small
def _inward(view: View, v: int, u: int, dv: int, du: int, most: int) -> tuple[int, int]:
    """Up to `most` pixels further on the same surface, clear of the blur at its edge."""
    for _ in range(most):
        inside = BORDER <= v + dv < view.lens.height - BORDER
        inside &= BORDER <= u + du < view.lens.width - BORDER
        if not (inside and touching(view, v, u, v + dv, u + du)):
            break
        v, u = v + dv, u + du
    return v, u


@small
def _read_border(
    view: View,
    color: Colors,
    facets: Facets,
    a: tuple[int, int],
    b: tuple[int, int],
    level: float,
    row: Array,
    side: int,
) -> None:
    """Add to `row` the border from pixel a to pixel b, which is right of it or below it.

    `side` is 0 if a is of the pair's first patch, and else 1.
    """
    dv, du, step = int(b[0] > a[0]), int(b[1] > a[1]), b[0] - a[0] + b[1] - a[1]
    a2, b2 = _inward(view, a[0], a[1], -dv, -du, 2), _inward(view, b[0], b[1], dv, du, 2)
    a6, b6 = _inward(view, a2[0], a2[1], -dv, -du, 4), _inward(view, b2[0], b2[1], dv, du, 4)
    depth, i, j = view.depth, facets.labels[a], facets.labels[b]
    unit, joined = tolerance(view, depth[a]), touching(view, a[0], a[1], b[0], b[1])
    p, q = point_at(view, a2[0], a2[1]), point_at(view, b2[0], b2[1])
    apart = cosine = ours = theirs = 0.0
    for k in range(3):
        way = q[k] - p[k]
        apart, cosine = apart + way * way, cosine + facets.normal[i, k] * facets.normal[j, k]
        ours, theirs = ours + way * facets.normal[i, k], theirs - way * facets.normal[j, k]
    apart, middle = (
        np.sqrt(apart),
        ((p[0] + q[0]) / 2, (p[1] + q[1]) / 2, (p[2] + q[2]) / 2 - level),
    )
    row[PIXELS] += 1
    for k in range(3):
        row[PLACE + k] += middle[k]
        for m in range(3):
            row[PLACE_SQUARED + 3 * k + m] += middle[k] * middle[m]
    jump = abs(depth[a2] - depth[b2])
    near = np.hypot(jump, step * depth[a] / view.lens.fx) < CONTACT + unit
    groove = _clip(depth[a] + depth[b] - depth[a2] - depth[b2], 1.5 * unit)
    tint, light = contrast(color[a2], color[b2])
    shade, further = abs(light - 1) / (light + 1), contrast(color[a6], color[b6])
    alike = tint < SAME_PAINT and SHADED < light < 1 / SHADED
    lights = (
        _brightness(color, a2[0], a2[1]),
        _brightness(color, a[0], a[1]),
        _brightness(color, b[0], b[1]),
        _brightness(color, b2[0], b2[1]),
    )
    seam = (
        1.0 * (joined and step <= 3),
        _clip(step - 1, 10),
        _clip(jump, 8 * unit),
        _clip(apart, 0.06),
        1.0 * near,
        cosine,
        1.0 * (near and cosine > 0.8),
        _clip(ours + theirs, apart + 1e-4) * near,
        groove,
        max(groove, 0.0),
        _clip(depth[a] + depth[b] - depth[a6] - depth[b6], 5 * unit),
        _clip(tint, 0.2),
        _clip(shade, 0.5),
        1.0 * alike,
        1.0 * (alike and near),
        1.0 * (tint < SAME_PAINT / 2 and shade < 0.07),
        _clip(min(lights[1], lights[2]) / min(lights[0], lights[3]) - 1, 0.3),
        _clip(further[0], 0.2),
        _clip(abs(further[1] - 1) / (further[1] + 1), 0.5),
        1.0 * (i == j),
        1.0 * (i != j and cosine > 1 - 1e-12),  # what the coplanar split has cut
    )
    for k in range(len(seam)):
        row[SEAM + k] += seam[k]
    first, second = SIDES + side * SIDE_SUMS, SIDES + (1 - side) * SIDE_SUMS
    row[first if depth[a] < depth[b] else second] += not joined
    row[first + 1] += _clip(ours, 4 * unit)
    row[second + 1] += _clip(theirs, 4 * unit)
    row[first + 2] += _clip(depth[b2] - depth[a2], 0.02)
    row[second + 2] += _clip(depth[a2] - depth[b2], 0.02)


@small
def _read_outline(
    view: View, color: Colors, zone: Zones, v: int, u: int, dv: int, du: int, row: Array
) -> None:
    """Add to `row` what lies beyond a pixel of its outline, where that is no patch."""
    y, x = v + 3 * dv, u + 3 * du
    if not (BORDER <= y < view.lens.height - BORDER and BORDER <= x < view.lens.width - BORDER):
        row[BY_EDGE] += 1
    elif zone[y, x] == OFF:
        row[BY_ROBOT if view.depth[y, x] > 0 else BY_VOID] += 1
    else:
        near = abs(view.depth[y, x] - view.depth[v, u]) < CONTACT
        row[BY_TABLE if near and zone[y, x] == FLAT else OVER_TABLE] += 1
        tint, light = contrast(color[_inward(view, v, u, -dv, -du, 2)], color[y, x])
        row[LIKE_TABLE] += tint < SAME_PAINT / 2 and abs(light - 1) < 0.25


@kernel
def _read_borders(
    view: View,
    color: Colors,
    zone: Zones,
    facets: Facets,
    labels: Labels,
    level: float,
    sums: Array,
) -> tuple[Indices, Array]:
    """The pairs of patches that meet, and their borders, from every other row and column."""
    rows, columns = labels.shape
    index, count = np.zeros((len(sums), len(sums)), np.int16), 0
    pairs = np.empty((min(8 * len(sums), 2**15 - 1), 2), np.int64)
    borders = np.empty((len(pairs), BORDER_SUMS))
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER, 1 + v % 2):
            i = labels[v, u]
            if i == 0:
                continue
            if i == labels[v, u - 1] == labels[v, u + 1] == labels[v - 1, u] == labels[v + 1, u]:
                continue
            for dv, du in STEPS:
                if (u if dv else v) % 2 or labels[v + dv, u + du] == i:
                    continue
                y, x, step, j = v, u, 0, 0
                while j == 0 and step < GAP and (step < 5 or view.depth[y, x] == 0):
                    y, x, step = y + dv, x + du, step + 1
                    if not (BORDER <= y < rows - BORDER and BORDER <= x < columns - BORDER):
                        break
                    j = labels[y, x]
                if j == i:
                    continue
                sums[i, OUTLINE] += 1
                if j == 0:
                    _read_outline(view, color, zone, v, u, dv, du, sums[i])
                    continue
                hidden = BEHIND if view.depth[v, u] > view.depth[y, x] else AHEAD
                sums[i, FLUSH if touching(view, v, u, y, x) else hidden] += 1
                if dv + du < 0 or (index[i, j] == 0 and count == len(pairs)):
                    continue
                if index[i, j] == 0:
                    pairs[count, 0], pairs[count, 1], borders[count] = i, j, 0.0
                    index[i, j] = index[j, i] = count = count + 1
                pair = index[i, j] - 1
                side = int(pairs[pair, 0] != i)
                _read_border(view, color, facets, (v, u), (y, x), level, borders[pair], side)
    return pairs[:count].copy(), borders[:count].copy()


def is_ghost(sums: Array) -> Flags:
    """Which patches are lines, a pixel or two wide, that touch nothing: the blur behind an edge."""
    return (sums[:, OUTLINE] > 0.45 * sums[:, PIXELS]) & (sums[:, FLUSH] < 0.1 * sums[:, OUTLINE])


def _coarse_projection(lens: Lens, world_T_camera: Array, level: float) -> Array:
    camera = np.array(((lens.fx, 0, lens.cx + 0.5), (0, lens.fy, lens.cy + 0.5), (0, 0, COARSE)))
    turn, eye = world_T_camera[:3, :3].T, world_T_camera[:3, 3] - (0, 0, level)
    return camera @ np.c_[turn, -turn @ eye] / COARSE


def gather(
    view: View,
    color: Colors,
    zone: Zones,
    unlike: Unlike,
    level: float,
    facets: Facets,
    patches: Patches,
) -> PatchEvidence:
    pixels, ends = sort_by_label(patches.labels, len(patches.facet))
    sums, samples = _read_patches(view, color, unlike, facets, patches.facet, pixels, ends, level)
    pairs, borders = _read_borders(view, color, zone, facets, patches.labels, level, sums)
    some = view.depth[1::COARSE, 1::COARSE]
    nearest = cv2.erode(np.where(some > 0, some, np.float32(np.inf)), np.ones((2, 2), np.uint8))
    projection = _coarse_projection(view.lens, view.world_T_camera, level)
    return PatchEvidence(
        RegionGraph(sums, samples, pairs, borders), np.asarray(nearest), projection
    )
