"""Join convex parts into whole objects.

Parts that touch are one object unless something speaks for two: each is a block, a can or a
container in its own right, or each could stand where it is and the paint changes between them.
"""

from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import Colors, View, project, seen_through
from tamp_sampler_ros.perception.segmentation.colors import share_in
from tamp_sampler_ros.perception.segmentation.facets import SAMPLES, Facets
from tamp_sampler_ros.perception.segmentation.grouping import Borders

LEAST_PIXELS = 50
LEAST_SEAM = 4  # pixels
SLIVER = 0.014  # metres; a narrower piece of surface is no object of its own
BLOCK = 0.022  # metres; nor is a narrower part a block
SLAB = 0.04  # metres; one face that is this wide makes a block
ADRIFT = 0.02  # metres between a scrap that cannot stand alone and the object that it is of
UNDER = 0.008  # metres below a part at which its support is looked for
PARALLEL, SQUARE = 0.95, 0.3  # cosines between the faces of a block
SMOOTH = 0.8  # the cosine between neighbouring facets of a curved surface
GRAZED = 0.25  # the cosine between a normal and the line of sight, on the blur behind an edge
APPENDAGE = 0.0012  # square metres in the image, of a handle or a cap at most
MINOR = 6.0  # a part is an appendage of one that has this many times its pixels
PALETTE = 20  # colours that stand for a body
_TURNS = np.arange(12) * np.pi / 6
_WAYS = np.r_[np.c_[np.cos(_TURNS), np.sin(_TURNS), 0 * _TURNS], [(0, 0, 1), (0, 0, -1)]]
UP, DOWN = 12, 13


class _Bodies(NamedTuple):
    """The parts that are joined so far, each under the number of one of them.

    `owner` gives each facet's body. Along each of _WAYS a body has its `middle`, and `reaches` so
    far. Of the `seam` between two, `smooth` has no crease. Along their `overlap` one hides the
    other. `kinship` is the share of their `palettes` that both have, or -1 until that is needed.
    """

    level: float
    owner: Indices
    area: Array
    small: Flags
    slight: Flags
    blurred: Flags
    hanging: Flags
    lidless: Flags
    regular: Flags
    middle: Array
    reaches: Array
    palettes: Colors
    kinship: Array
    overlap: Array
    seam: Array
    alike: Array
    smooth: Array


@inner
def _cosine(facets: Facets, i: int, j: int) -> float:
    a, b = facets.normal[i], facets.normal[j]
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inner
def _is_block(facets: Facets, rows: Indices, width: float, convex: bool) -> bool:
    """Whether the facets are those of an upright prism with a lid, or of a box at any tilt.

    A part that is known to be `convex` need not show its lid.
    """
    main, top = rows[0], -np.inf
    for i in rows:
        main, top = i if facets.area[i] > facets.area[main] else main, max(top, facets.centre[i, 2])
    total = broadest = edges = lid = side = along = across = 0.0
    for i in rows:
        area, rise, cosine = facets.area[i], abs(facets.normal[i, 2]), abs(_cosine(facets, i, main))
        total, broadest = total + area, max(broadest, facets.width[i] * (rise > PARALLEL))
        edges += area * (facets.width[i] < BLOCK and SQUARE <= rise <= PARALLEL)  # rounded by blur
        lid += area * (rise > PARALLEL and facets.centre[i, 2] > top - UNDER)
        side += area * (rise < SQUARE)
        along, across = along + area * (cosine > PARALLEL), across + area * (cosine < SQUARE)
    side += edges * (lid > 0.3 * total and broadest > 1.5 * BLOCK)
    prism = min(lid, side) > 0.04 * total or (convex and side > 0.7 * total and width > SLAB)
    box = along + across > 0.9 * total and across > 0.04 * total and facets.width[main] > SLAB
    slab = lid > 0.85 * total and facets.width[main] > 2 * SLAB
    return width > BLOCK and ((prism and lid + side > 0.85 * total) or box or slab)


@inner
def _sample(view: View, color: Colors, facets: Facets, rows: Indices, bodies: _Bodies) -> None:
    """Note a body's palette, and where it is."""
    body, total, passed, taken = bodies.owner[rows[0]], 0.0, 0.0, 0
    bodies.reaches[body], bodies.middle[body] = -np.inf, 0.0
    bodies.kinship[body], bodies.kinship[:, body] = -1.0, -1.0
    for i in rows:
        total += facets.area[i]
    for i in rows:
        for k in range(SAMPLES):
            x, y, z = facets.samples[i, k, 0], facets.samples[i, k, 1], facets.samples[i, k, 2]
            passed += facets.area[i] / SAMPLES
            for way in range(len(_WAYS)):
                along = _WAYS[way, 0] * x + _WAYS[way, 1] * y + _WAYS[way, 2] * z
                bodies.reaches[body, way] = max(bodies.reaches[body, way], along)
                bodies.middle[body, way] += along * facets.area[i] / (SAMPLES * total)
            while taken < PALETTE and passed * PALETTE > (taken + 0.5) * total:
                v, u, _ = project(view, x, y, z)
                for channel in range(3):
                    bodies.palettes[body, taken, channel] = color[v, u, channel]
                taken += 1


@kernel
def _judge(
    view: View, color: Colors, facets: Facets, bodies: _Bodies, body: int, convex: bool
) -> bool:
    """Note whether a body is slight, and whether it hangs in the air. Returns if it is a block."""
    rows, eye = np.flatnonzero(bodies.owner == body), view.world_T_camera[:3, 3]
    _sample(view, color, facets, rows, bodies)
    mean, moments, total, facing, low = np.zeros(3), np.zeros((3, 3)), 0.0, 0.0, np.inf
    for i in rows:
        area, towards, square = facets.area[i], 0.0, 0.0
        for a in range(3):
            towards += facets.normal[i, a] * (eye[a] - facets.centre[i, a])
            square += (eye[a] - facets.centre[i, a]) ** 2
        total, facing = total + area, facing + area * (towards > GRAZED * np.sqrt(square))
        for point in facets.samples[i]:
            low = min(low, point[2])
            for a in range(3):
                mean[a] += area * point[a]
                for b in range(3):
                    moments[a, b] += area * point[a] * point[b]
    trace = squares = free = 0.0
    for a in range(3):
        for b in range(3):
            covariance = (moments[a, b] - mean[a] * mean[b] / (total * SAMPLES)) / (total * SAMPLES)
            trace, squares = trace + covariance * (a == b), squares + covariance**2
    # The lesser variance of a flat patch with these invariants; that of a strip is width² / 12.
    width = np.sqrt(6 * max(trace - np.sqrt(max(2 * squares - trace**2, 0.0)), 0.0))
    for i in rows:
        for point in facets.samples[i, :: SAMPLES // 4]:
            if low - UNDER > bodies.level and seen_through(view, point[0], point[1], low - UNDER):
                free += facets.area[i] / 4
    centre = facets.centre[rows[0]]
    pitch = project(view, centre[0], centre[1], centre[2])[2] / view.lens.fx
    bodies.small[body] = bodies.area[body] * pitch**2 < APPENDAGE
    bodies.blurred[body] = facing < total / 2
    bodies.slight[body] = bodies.area[body] < LEAST_PIXELS or width < SLIVER or facing < total / 2
    lid = 0.0
    for i in rows:
        lid += facets.area[i] * (facets.normal[i, 2] > PARALLEL)
    bodies.lidless[body] = lid < 0.25 * total
    bodies.hanging[body] = free > 0.3 * total
    bulge = 0.0
    for i in rows:
        for a in range(3):
            bulge += (
                facets.area[i]
                * facets.normal[i, a]
                * (facets.centre[i, a] - mean[a] / (total * SAMPLES))
            )
    return (
        not bodies.slight[body]
        and bulge > -0.001 * total
        and _is_block(facets, rows, width, convex)
    )


@inner
def _gap(bodies: _Bodies, a: int, b: int) -> float:
    """Between two bodies' bounds along _WAYS. It is negative where those overlap."""
    gap = -np.inf
    for way in range(len(_WAYS)):
        back = (way + UP // 2) % UP if way < UP else UP + DOWN - way
        gap = max(gap, -bodies.reaches[a, way] - bodies.reaches[b, back])
    return gap


@inner
def _is_within(bodies: _Bodies, a: int, b: int) -> bool:
    """Whether the middle of the first is within the other's bounds, as seen from above."""
    within = True
    for way in range(UP):
        within &= bodies.middle[a, way] < bodies.reaches[b, way]
    return within


@inner
def _rests_on(bodies: _Bodies, block: int, base: int) -> bool:
    """Whether the first is a block of some size that stands on top of the other, which is flat."""
    low = -bodies.reaches[block, DOWN]
    over = abs(bodies.reaches[base, UP] - low) < UNDER and low > bodies.level + 1.5 * UNDER
    flat = bodies.reaches[base, UP] - bodies.middle[base, UP] < 2 * UNDER
    large = MINOR * bodies.area[block] > bodies.area[base]
    return bodies.regular[block] and not bodies.hanging[block] and over and large and flat


@inner
def _affinity(bodies: _Bodies, a: int, b: int) -> float:
    """How much speaks for joining the body a to the larger b. They stay apart unless it is > 0."""
    seam = bodies.seam[a, b]
    seamless = min(bodies.alike[a, b], bodies.smooth[a, b]) > 0.7 * seam
    adrift = bodies.hanging[a] or (bodies.slight[a] and bodies.small[a])
    adrift = adrift and not bodies.regular[a] and _gap(bodies, a, b) < ADRIFT
    if seam + bodies.overlap[a, b] < LEAST_SEAM and not adrift:
        return 0.0
    neck = bodies.lidless[b] and 3 * bodies.area[a] < bodies.area[b] and _is_within(bodies, a, b)
    neck = neck and -bodies.reaches[a, DOWN] > bodies.middle[b, UP] and bodies.small[a]
    neck = neck and bodies.reaches[a, UP] > bodies.reaches[b, UP] + UNDER  # or a bottle's cap
    if bodies.regular[a] and bodies.regular[b] and not (seamless or neck):
        return 0.0
    if (_rests_on(bodies, a, b) or _rests_on(bodies, b, a)) and not seamless:
        return 0.0
    if bodies.kinship[a, b] < 0:
        ours, theirs = bodies.palettes[a], bodies.palettes[b]
        bodies.kinship[a, b] = min(share_in(ours, theirs, 1.0), 2 * share_in(theirs, ours, 1.0))
    kinship, within = bodies.kinship[a, b], _is_within(bodies, a, b)
    interlocked = 0.05 * (within and kinship > 0.6 and not bodies.regular[b])
    if within and not bodies.regular[a] and bodies.reaches[a, UP] < bodies.reaches[b, UP]:
        shaded = share_in(bodies.palettes[a], bodies.palettes[b], 2.0) > 0.8  # as a bowl's outside
        interlocked = max(interlocked, 0.05 * shaded)
    if adrift and kinship > 0.6:
        interlocked = max(interlocked, 0.04 - max(_gap(bodies, a, b), -ADRIFT))
    if seam < LEAST_SEAM:
        return interlocked
    alike, smooth = bodies.alike[a, b] / seam, bodies.smooth[a, b] / seam
    length = min(seam / np.sqrt(bodies.area[a]), 2.0)
    if bodies.blurred[a] or bodies.blurred[b]:
        return 0.01 * length * (0.1 + alike)
    if (alike > 0.5 and kinship > 0.3) or (smooth > 0.5 and length > 1):
        first = smooth > 0.5 or not (bodies.regular[a] or bodies.regular[b])
        return 1 + 5 * first + length * (alike + kinship + 0.3 * smooth)
    minor = MINOR * bodies.area[a] < bodies.area[b] and bodies.small[a] and not bodies.regular[a]
    hanging = (bodies.hanging[a] or bodies.hanging[b]) and kinship > 0.3
    slight = bodies.slight[a] or (bodies.slight[b] and not bodies.regular[a])
    if minor or neck or hanging or slight or (kinship > 0.6 and length > 0.4):
        return 0.1 + 0.2 * length * (0.1 + alike + kinship + 0.3 * smooth)
    return interlocked


@kernel
def merge_parts(
    view: View,
    color: Colors,
    facets: Facets,
    borders: Borders,
    part: Indices,
    area: Array,
    hollow: Flags,
    level: float,
) -> Indices:
    """For each part, the one that names its object. `part` gives that of each facet but the first.

    A part has `area` pixels, and is `hollow` if it is a container.
    """
    count, names = len(area), np.arange(len(area))
    flags = np.zeros((6, count), np.bool_)
    slight, blurred, regular = flags[1], flags[2], flags[5]
    kinship, overlap, seam, alike, smooth = np.zeros((5, count, count))
    middle, reaches = np.zeros((2, count, len(_WAYS)))
    palettes = np.zeros((count, PALETTE, 3), np.uint8)
    bodies = _Bodies(
        level,
        part.copy(),
        area.copy(),
        flags[0],
        slight,
        blurred,
        flags[3],
        flags[4],
        regular,
        middle,
        reaches,
        palettes,
        kinship,
        overlap,
        seam,
        alike,
        smooth,
    )
    for i in range(1, len(part)):
        for j in range(1, len(part)):
            hidden = borders.front[i, j] + borders.front[j, i]
            if (hidden or borders.seam[i, j]) and part[i] != part[j]:
                overlap[part[i], part[j]] += hidden
                seam[part[i], part[j]] += borders.seam[i, j]
                alike[part[i], part[j]] += borders.alike[i, j]
                if _cosine(facets, i, j) > SMOOTH:
                    smooth[part[i], part[j]] += min(borders.touch[i, j], borders.seam[i, j])
    for body in range(count):
        if area[body]:
            regular[body] = _judge(view, color, facets, bodies, body, True) or hollow[body]
            bodies.lidless[body] &= not hollow[body]
    blocks = area * regular  # the pixels of each body's largest block
    while True:
        best, small, large = 0.0, 0, 0
        for a in range(count):
            for b in range(count):
                if a != b and 0 < bodies.area[a] <= bodies.area[b]:
                    affinity = _affinity(bodies, a, b)
                    if affinity > best:
                        best, small, large = affinity, a, b
        if not best:
            return names
        if blurred[small] or (not slight[large] and 2 * alike[small, large] < seam[small, large]):
            alike[small] = smooth[small] = 0.0  # it is no bridge to the next object
        bodies.area[large], bodies.area[small] = bodies.area[large] + bodies.area[small], 0.0
        for numbers in (names, bodies.owner):
            for i in range(len(numbers)):
                numbers[i] = large if numbers[i] == small else numbers[i]
        for shared in (overlap, seam, alike, smooth):
            for other in range(count):
                both = shared[large, other] + shared[small, other] if other != large else 0.0
                shared[large, other] = shared[other, large] = both
            shared[small] = shared[:, small] = 0.0
        blocks[large], vessel = max(blocks[large], blocks[small]), hollow[large] or hollow[small]
        regular[large] = _judge(view, color, facets, bodies, large, False) or vessel
        bodies.lidless[large] &= not vessel
        regular[large] |= blocks[large] > 0.7 * bodies.area[large]
