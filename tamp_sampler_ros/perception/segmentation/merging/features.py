"""The network's inputs: numbers of about -1 to 1 for each region, and for each pair of regions.

None depends on where a region lies on its support, on which way it faces, or on its hue.
"""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.segmentation.merging.evidence import (
    BORDER_SUMS,
    NORMAL,
    NORMAL_SQUARED,
    OUTLINE,
    OUTWARD,
    PAINT,
    PAINT_SQUARED,
    PATCH_SUMS,
    PITCH,
    PIXELS,
    PLACE,
    POINT,
    SAMPLE_NORMAL,
    SAMPLE_PAINT,
    SAMPLES,
    SEAM,
    TOLERANCE,
    TRAITS,
    PatchEvidence,
    RegionGraph,
)

REGION_FEATURES, PAIR_FEATURES = 47, 86
FAR = 0.2  # metres between two parts of an object that something divides, at most
ADRIFT = 0.025  # metres; parts this near may be one object though the camera sees between them
MOST_DISTANT = 3  # regions without a common border that each is compared with
# Rows of a region's frame: its middle, its principal axes (longest first), and the spread on each.
MIDDLE, AXES, SPREAD = 0, 1, 4


@small
def _soft(value: float, scale: float) -> float:
    """From -1 to 1, and 1/2 at `scale`."""
    return value / (abs(value) + scale)


@inner
def _principal(count: float, sums: Array, frame: Array, work: Array) -> None:
    """Fill `frame` from the sums of 3 coordinates and of their 9 products (Jacobi's method)."""
    for a in range(3):
        frame[MIDDLE, a] = sums[a] / count
        for b in range(3):
            work[a, b] = sums[3 + 3 * a + b] / count - sums[a] * sums[b] / count**2
            frame[AXES + a, b] = a == b
    for turn in range(8):
        p, q = turn % 3, (turn + 1) % 3
        if abs(work[p, q]) < 1e-3 * (abs(work[p, p]) + abs(work[q, q])) + 1e-14:
            continue
        ratio = (work[q, q] - work[p, p]) / (2 * work[p, q])
        tangent = (1 if ratio >= 0 else -1) / (abs(ratio) + np.sqrt(ratio * ratio + 1))
        c = 1 / np.sqrt(tangent * tangent + 1)
        s = tangent * c
        for k in range(3):
            work[k, p], work[k, q] = (
                c * work[k, p] - s * work[k, q],
                s * work[k, p] + c * work[k, q],
            )
        for k in range(3):
            work[p, k], work[q, k] = (
                c * work[p, k] - s * work[q, k],
                s * work[p, k] + c * work[q, k],
            )
            a, b = frame[AXES + p, k], frame[AXES + q, k]
            frame[AXES + p, k], frame[AXES + q, k] = c * a - s * b, s * a + c * b
    for k in range(3):
        frame[SPREAD, k] = np.sqrt(abs(work[k, k]))
    for p in (0, 1, 0):
        if frame[SPREAD, p] < frame[SPREAD, p + 1]:
            frame[SPREAD, p], frame[SPREAD, p + 1] = frame[SPREAD, p + 1], frame[SPREAD, p]
            for k in range(3):
                upper, lower = frame[AXES + p, k], frame[AXES + p + 1, k]
                frame[AXES + p, k], frame[AXES + p + 1, k] = lower, upper


@small
def _span(samples: Image, x: float, y: float, z: float) -> tuple[float, float]:
    """The least and the greatest of the samples along a direction."""
    low, high = np.inf, -np.inf
    for k in range(SAMPLES):
        along = x * samples[0, k] + y * samples[1, k] + z * samples[2, k]
        low, high = min(low, along), max(high, along)
    return low, high


@small
def _dot(a: Array, b: Array) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def region_features(graph: RegionGraph) -> tuple[Image, Array]:
    """The features of each region, and its frame."""
    count = len(graph.sums)
    features, frames = np.empty((count, REGION_FEATURES), np.float32), np.empty((count, 5, 3))
    turning, work = np.empty((5, 3)), np.empty((3, 3))
    for i in range(count):
        sums, frame, out = graph.sums[i], frames[i], features[i]
        n = max(sums[PIXELS], 1.0)
        _principal(n, sums[POINT:], frame, work)
        _principal(n, sums[NORMAL:OUTWARD], turning, work)
        (low, high), pitch = _span(graph.samples[i], 0.0, 0.0, 1.0), sums[PITCH] / n
        tints = sums[PAINT_SQUARED] + sums[PAINT_SQUARED + 1]
        vivid = np.hypot(sums[PAINT], sums[PAINT + 1]) / n
        own = (
            np.log(n) / 5 - 1,
            _soft(np.sqrt(n) * pitch, 0.04),
            _soft(pitch, 0.002),
            _soft(sums[TOLERANCE] / n, 0.004),
            _soft(frame[SPREAD, 0], 0.03),
            _soft(frame[SPREAD, 1], 0.012),
            _soft(frame[SPREAD, 2], 0.004),
            abs(frame[AXES, 2]),
            abs(frame[AXES + 2, 2]),
            _soft(low, 0.02),
            _soft(high, 0.05),
            _soft(frame[MIDDLE, 2], 0.04),
            _soft(high - low, 0.03),
            turning[MIDDLE, 2],
            turning[SPREAD, 0],
            turning[SPREAD, 1],
            turning[SPREAD, 2],
            sums[NORMAL_SQUARED + 8] / n,
            _soft(sums[OUTWARD] / n - _dot(turning[MIDDLE], frame[MIDDLE]), 0.004),
            _soft(vivid, 0.15),
            4 * sums[PAINT + 2] / n,
            _soft(np.sqrt(abs(tints / n - vivid**2)), 0.05),
            _soft(np.sqrt(abs(sums[PAINT_SQUARED + 2] / n - (sums[PAINT + 2] / n) ** 2)), 0.05),
            _soft(sums[OUTLINE] / np.sqrt(n), 3.0),
            _soft(n * pitch**2, 12 * frame[SPREAD, 0] * frame[SPREAD, 1] + 1e-6),
            _soft(frame[SPREAD, 0], 0.12),
            _soft(frame[SPREAD, 1], 0.06),
        )
        for k in range(len(own)):
            out[k] = own[k]
        for k in range(OUTLINE - TRAITS):
            out[len(own) + k] = sums[TRAITS + k] / n
        for k in range(1, PATCH_SUMS - OUTLINE):
            out[REGION_FEATURES - k] = sums[OUTLINE + k] / (sums[OUTLINE] + 1)
    return features, frames


@small
def _sight(evidence: PatchEvidence, a: Image, k: int, b: Image, m: int, share: float) -> float:
    """How far the camera sees past the point at that share of the way between two samples."""
    x, y = a[0, k] + share * (b[0, m] - a[0, k]), a[1, k] + share * (b[1, m] - a[1, k])
    z, to = a[2, k] + share * (b[2, m] - a[2, k]), evidence.pixel_T_world
    depth = to[2, 0] * x + to[2, 1] * y + to[2, 2] * z + to[2, 3]
    u = int((to[0, 0] * x + to[0, 1] * y + to[0, 2] * z + to[0, 3]) / depth + 0.5)
    v = int((to[1, 0] * x + to[1, 1] * y + to[1, 2] * z + to[1, 3]) / depth + 0.5)
    rows, columns = evidence.nearest.shape
    seen = evidence.nearest[min(max(v, 0), rows - 1), min(max(u, 0), columns - 1)]
    return seen - depth if seen < np.inf else 0.0


@inner
def _closest(a: Image, b: Image, gaps: Image) -> tuple[float, int, int]:
    """The distance between the closest two samples, and which they are."""
    gaps[:] = np.inf
    for k in range(SAMPLES):
        x, y, z = a[0, k], a[1, k], a[2, k]
        for m in range(b.shape[1]):
            dx, dy, dz = b[0, m] - x, b[1, m] - y, b[2, m] - z
            square = dx * dx + dy * dy + dz * dz
            gaps[m] = square if square < gaps[m] else gaps[m]
    theirs = ours = 0
    for m in range(SAMPLES):
        theirs = m if gaps[m] < gaps[theirs] else theirs
    least = np.inf
    for k in range(SAMPLES):
        dx, dy, dz = b[0, theirs] - a[0, k], b[1, theirs] - a[1, k], b[2, theirs] - a[2, k]
        if dx * dx + dy * dy + dz * dz < least:
            least, ours = dx * dx + dy * dy + dz * dz, k
    return np.sqrt(least), ours, theirs


@inner
def _between(evidence: PatchEvidence, a: Image, k: int, b: Image, m: int, unit: float) -> tuple:
    """The shares of the line between two samples that are seen through, and that are hidden."""
    free = hidden = 0.0
    for step in range(1, 8):
        past = _sight(evidence, a, k, b, m, step / 8)
        free, hidden = free + (past > 1.5 * unit) / 7, hidden + (past < -3 * unit) / 7
    return free, hidden


@kernel
def distant_pairs(evidence: PatchEvidence, graph: RegionGraph, frames: Array) -> Indices:
    """For each region the nearest larger ones that have no border with it, nor a gap in sight."""
    count, sums = len(graph.sums), graph.sums
    met, gaps = np.zeros((count, count), np.bool_), np.empty(SAMPLES, np.float32)
    for i, j in graph.pairs:
        met[i, j] = met[j, i] = True
    found, n, apart = np.empty((count * MOST_DISTANT, 2), np.int64), 0, np.empty(count)
    for i in range(count):
        apart[:] = np.inf
        for j in range(count if sums[i, PIXELS] >= SAMPLES else 0):
            if met[i, j] or (sums[i, PIXELS], i) >= (sums[j, PIXELS], j):
                continue
            square, reach = 0.0, min(FAR, ADRIFT + 8 * frames[i, SPREAD, 0])
            for k in range(3):
                square += (frames[i, MIDDLE, k] - frames[j, MIDDLE, k]) ** 2
            if np.sqrt(square) - 1.8 * (frames[i, SPREAD, 0] + frames[j, SPREAD, 0]) > reach:
                continue
            a, b = graph.samples[i], graph.samples[j]
            gap, k, m = _closest(a, b, gaps)
            free = _between(evidence, a, k, b, m, sums[i, TOLERANCE] / sums[i, PIXELS])[0]
            if gap < reach and free * gap < ADRIFT:
                apart[j] = gap
        for _ in range(MOST_DISTANT):
            j = apart.argmin()
            if apart[j] < np.inf:
                found[n, 0], found[n, 1], apart[j], n = i, j, np.inf, n + 1
    return found[:n]


@inner
def _seen_from(a: Image, b: Image, unit: float, work: Image, out: Image) -> None:
    """How b's samples lie to the tangent planes of some of a's, and how like their colours are."""
    limit, slope, one, none = np.float32(unit), np.float32(0.1), np.float32(1), np.float32(0)
    above = level = none
    work[:] = np.inf
    tints, paints = work[0], work[1]
    for k in range(0, SAMPLES, 2):
        x, y, z, nx, ny, nz = a[0, k], a[1, k], a[2, k], a[3, k], a[4, k], a[5, k]
        red, blue, light = a[SAMPLE_PAINT, k], a[SAMPLE_PAINT + 1, k], a[SAMPLE_PAINT + 2, k]
        for m in range(b.shape[1]):
            dx, dy, dz = b[0, m] - x, b[1, m] - y, b[2, m] - z
            ahead = dx * nx + dy * ny + dz * nz
            play = limit + slope * np.sqrt(dx * dx + dy * dy + dz * dz)
            above += one if ahead > play else none
            level += one if abs(ahead) < play else none
            dr, db = b[SAMPLE_PAINT, m] - red, b[SAMPLE_PAINT + 1, m] - blue
            tint, dl = dr * dr + db * db, b[SAMPLE_PAINT + 2, m] - light
            paint = tint + dl * dl
            tints[m] = tint if tint < tints[m] else tints[m]
            paints[m] = paint if paint < paints[m] else paints[m]
    out[0], out[1] = np.sqrt(2 * above / SAMPLES**2), 2 * level / SAMPLES**2
    tint = paint = none
    for m in range(len(tints)):
        tint += tints[m] / (tints[m] + np.float32(0.03**2))
        paint += paints[m] / (paints[m] + np.float32(0.05**2))
    out[2], out[3] = tint / SAMPLES, paint / SAMPLES


@inner
def _along(a: Image, b: Image, x: float, y: float, z: float, out: Image) -> None:
    """Along a direction without a sense: how far a juts past b's two ends, and their overlap."""
    (a0, a1), (b0, b1) = _span(a, x, y, z), _span(b, x, y, z)
    out[0], out[1] = _soft(max(a1 - b1, b0 - a0), 0.012), _soft(min(a1 - b1, b0 - a0), 0.012)
    out[2] = _soft(min(a1, b1) - max(a0, b0), 0.015)


@kernel
def pair_features(
    evidence: PatchEvidence, graph: RegionGraph, frames: Array, pairs: Indices
) -> Image:
    """For pairs of a smaller and a larger region. The graph's own pairs come first."""
    features = np.zeros((len(pairs), PAIR_FEATURES), np.float32)
    scratch, work = np.empty((2, SAMPLES), np.float32), np.empty((3, 3))
    frame, both = np.empty((5, 3)), np.empty(12)
    for pair in range(len(pairs)):
        i, j, out = pairs[pair, 0], pairs[pair, 1], features[pair]
        a, b, ours, theirs = graph.samples[i], graph.samples[j], graph.sums[i], graph.sums[j]
        fa, fb, na, nb = frames[i], frames[j], ours[PIXELS], theirs[PIXELS]
        unit = ours[TOLERANCE] / na
        _seen_from(a, b, unit, scratch, out[0:])
        _seen_from(b, a, unit, scratch, out[4:])
        for axis in range(3):
            way = fb[AXES + axis]
            _along(a, b, way[0], way[1], way[2], out[8 + 3 * axis :])
        dx, dy, dz = fa[0, 0] - fb[0, 0], fa[0, 1] - fb[0, 1], fa[0, 2] - fb[0, 2]
        aside = np.hypot(dx, dy) + 1e-9
        _along(a, b, dx / aside, dy / aside, 0.0, out[17:])
        _along(a, b, -dy / aside, dx / aside, 0.0, out[20:])
        (a0, a1), (b0, b1) = _span(a, 0.0, 0.0, 1.0), _span(b, 0.0, 0.0, 1.0)
        gap, k, m = _closest(a, b, scratch[0])
        free, hidden = _between(evidence, a, k, b, m, unit)
        through = covered = aligned = facing = tint = 0.0
        for s in range(0, SAMPLES, 2):
            t = (7 * s + 11) % SAMPLES
            past = _sight(evidence, a, s, b, t, 0.3 if s % 4 else 0.5)
            through, covered = through + (past > 1.5 * unit), covered + (past < -3 * unit)
            for c in range(SAMPLE_NORMAL, SAMPLE_PAINT):
                aligned += abs(a[c, s] - b[c, t])
        for s in range(3):
            facing += a[SAMPLE_NORMAL + s, k] * b[SAMPLE_NORMAL + s, m]
            tint += (ours[PAINT + s] / na - theirs[PAINT + s] / nb) ** 2 * (s < 2)
        for s in range(12):
            both[s] = ours[POINT + s] + theirs[POINT + s]
        _principal(na + nb, both, frame, work)
        own = (
            np.log(nb / na) / 4,
            _soft(aside, 0.04),
            _soft(dz, 0.02),
            _soft(a0 - b0, 0.012),
            _soft(a1 - b1, 0.012),
            _soft(a0 - b1, 0.012),
            _soft(b0 - a1, 0.012),
            _soft(gap, 0.015),
            free,
            hidden,
            2 * through / SAMPLES,
            2 * covered / SAMPLES,
            aligned / SAMPLES,
            facing,
            _soft(np.sqrt(tint), 0.05),
            _soft(ours[PAINT + 2] / na - theirs[PAINT + 2] / nb, 0.06),
            _dot(ours[NORMAL:], theirs[NORMAL:]) / (na * nb),
            abs(_dot(fa[AXES], fb[AXES])),
            abs(_dot(fa[AXES + 2], fb[AXES + 2])),
            abs(_dot(fa[AXES], fb[AXES + 2])),
            _soft(frame[SPREAD, 0], 0.04),
            _soft(frame[SPREAD, 1], 0.015),
            _soft(frame[SPREAD, 2], 0.005),
            _soft(frame[SPREAD, 1] - fb[SPREAD, 1], 0.003),
            _soft(frame[SPREAD, 2] - fb[SPREAD, 2], 0.002),
        )
        for s in range(len(own)):
            out[23 + s] = own[s]
        if pair >= len(graph.pairs):
            continue
        border, out = graph.borders[pair], out[23 + len(own) :]
        length = border[PIXELS]
        _principal(length, border[PLACE:], frame, work)
        seam = (
            1.0,
            _soft(length, 12.0),
            _soft(length / np.sqrt(na), 0.7),
            length / (ours[OUTLINE] + 1),
            length / (theirs[OUTLINE] + 1),
            _soft(frame[SPREAD, 0], 0.012),
            _soft(frame[SPREAD, 1], 0.003),
            _soft(frame[SPREAD, 0], fb[SPREAD, 1] + 1e-4),
            abs(frame[AXES, 2]),
            _soft(frame[MIDDLE, 2] - a0, 0.012),
            _soft(b1 - frame[MIDDLE, 2], 0.012),
        )
        for s in range(len(seam)):
            out[s] = seam[s]
        for s in range(BORDER_SUMS - SEAM):
            out[len(seam) + s] = border[SEAM + s] / length
    return features
