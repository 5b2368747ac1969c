"""Cut what stands above the table into small flat pieces of surface."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import (
    BORDER,
    STEPS,
    View,
    point_at,
    tolerance,
    touching,
)
from tamp_sampler_ros.perception.segmentation.foreground import ABOVE, FLAT, Zones
from tamp_sampler_ros.perception.segmentation.regions import Pixels

MAX_FACETS = 600
MOST_THIN, THIN_AREA = 100, 150  # facets without a normal, and the pixels of each
SAMPLES = 24
SMALLEST = 12  # pixels
ALIGNED = 0.88  # the cosine between a pixel's normal and its facet's
GRADES = 16
UNIT = 127  # the length of a pixel's normal, which is kept in bytes
Normals = NDArray[np.int8]


class Facets(NamedTuple):
    """Row i describes label i of `labels`; row 0 is unused. Normals face the camera.

    `width` is a facet's extent across its narrow way, and `samples` are points spread over it.
    """

    labels: Labels
    area: Array
    centre: Array
    normal: Array
    width: Array
    samples: Array


@kernel
def _normals(view: View, zone: Zones) -> tuple[Normals, Pixels]:
    """Normals, or 0 near an edge, and the pixels that have one, flattest first."""
    rows, columns = zone.shape
    normals, depth = np.zeros((rows, columns, 3), np.int8), view.depth
    pixels, grades = np.empty(zone.size, np.int32), np.empty(zone.size, np.uint8)
    starts, n = np.zeros(GRADES + 1, np.int64), 0
    for v in range(BORDER + 1, rows - BORDER - 1):
        for u in range(BORDER + 1, columns - BORDER - 1):
            if zone[v, u] != ABOVE:
                continue
            du = 2 if depth[v, u - 2] * depth[v, u + 2] > 0 else 3
            dv = 2 if depth[v - 2, u] * depth[v + 2, u] > 0 else 3
            z = depth[v, u]
            bend = abs(depth[v, u - du] + depth[v, u + du] - 2 * z)
            bend = max(bend, abs(depth[v - dv, u] + depth[v + dv, u] - 2 * z))
            bend /= 2 * tolerance(view, z)
            if bend >= 1:
                continue
            left, right = point_at(view, v, u - du), point_at(view, v, u + du)
            upper, lower = point_at(view, v - dv, u), point_at(view, v + dv, u)
            ax, ay, az = lower[0] - upper[0], lower[1] - upper[1], lower[2] - upper[2]
            bx, by, bz = right[0] - left[0], right[1] - left[1], right[2] - left[2]
            nx, ny, nz = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            scale = UNIT / np.sqrt(nx * nx + ny * ny + nz * nz)
            normals[v, u, 0], normals[v, u, 1], normals[v, u, 2] = (
                nx * scale,
                ny * scale,
                nz * scale,
            )
            pixels[n], grades[n] = v * columns + u, int(bend * GRADES)
            starts[grades[n] + 1] += 1
            n += 1
    for grade in range(GRADES):
        starts[grade + 1] += starts[grade]
    seeds = np.empty(n, np.int32)
    for i in range(n):
        seeds[starts[grades[i]]] = pixels[i]
        starts[grades[i]] += 1
    return normals, seeds


@small
def _offset(view: View, v: int, u: int, plane: Array) -> float:
    x, y, z = point_at(view, v, u)
    return abs(plane[0] * x + plane[1] * y + plane[2] * z - plane[3])


@inner
def _grow(
    view: View, normals: Normals, labels: Labels, queue: Pixels, label: int, plane: Array
) -> int:
    """Flood from `queue[0]` over pixels on one plane, which follows their mean point and normal."""
    columns, head, tail = labels.shape[1], 0, 1
    nx = ny = nz = sx = sy = sz = 0.0
    while head < tail:
        v, u = divmod(queue[head], columns)
        head += 1
        x, y, z = point_at(view, v, u)
        nx, ny, nz = nx + normals[v, u, 0], ny + normals[v, u, 1], nz + normals[v, u, 2]
        sx, sy, sz = sx + x, sy + y, sz + z
        if head < 16 or head % 16 == 0 or head == tail:
            scale = 1 / np.sqrt(nx * nx + ny * ny + nz * nz)
            plane[0], plane[1], plane[2] = nx * scale, ny * scale, nz * scale
            plane[3] = (plane[0] * sx + plane[1] * sy + plane[2] * sz) / head
        limit = tolerance(view, view.depth[v, u])
        for dv, du in STEPS:
            row, column = v + dv, u + du
            if labels[row, column] != 0:
                continue
            cosine = normals[row, column, 0] * plane[0] + normals[row, column, 1] * plane[1]
            cosine += normals[row, column, 2] * plane[2]
            if cosine > ALIGNED * UNIT and _offset(view, row, column, plane) < limit:
                labels[row, column], queue[tail] = label, row * columns + column
                tail += 1
    return tail


@kernel
def _cores(view: View, normals: Normals, seeds: Pixels) -> tuple[Labels, Array, Pixels, Indices]:
    """Labels, planes, the labelled pixels facet by facet, and where each facet's pixels end."""
    labels = np.zeros(view.depth.shape, np.int32)
    flat, planes = labels.reshape(-1), np.zeros((MAX_FACETS + 1, 4))
    members, ends = np.empty(len(seeds) + 1, np.int32), np.zeros(MAX_FACETS + 1, np.int64)
    tried, count = np.zeros(len(flat), np.bool_), 0
    smallest = max(SMALLEST, len(seeds) // 3000)
    for seed in seeds:
        if flat[seed] != 0 or tried[seed] or count == MAX_FACETS:
            continue
        queue = members[ends[count] :]
        queue[0], flat[seed] = seed, count + 1
        size = _grow(view, normals, labels, queue, count + 1, planes[count + 1])
        if size >= smallest:
            ends[count + 1] = ends[count] + size
            count += 1
        else:
            for pixel in queue[:size]:
                flat[pixel], tried[pixel] = 0, True
    return labels, planes[: count + 1], members[: ends[count]], ends[: count + 1]


@kernel
def _spread(view: View, zone: Zones, labels: Labels, planes: Array, level: float) -> None:
    """Give edge pixels to the neighbouring facet whose plane they fit, the best fits first.

    Last, any touching facet will do. Pixels at the table's level go to a facet only if it fits
    them better than the table does.
    """
    rows, columns = labels.shape
    waiting, choice, n = np.empty(labels.size, np.int32), np.empty(labels.size, np.int32), 0
    for v in range(BORDER, rows - BORDER):
        here, higher, taken = zone[v], zone[v - 2], labels[v]
        for u in range(columns - 2 * BORDER):
            beside = (higher[u + 2] == ABOVE) | (here[u] == ABOVE) | (here[u + 4] == ABOVE)
            kind = here[u + 2]
            if ((kind == ABOVE) | ((kind == FLAT) & beside)) & (taken[u + 2] == 0):
                waiting[n] = v * columns + u + 2
                n += 1
    flat, kinds = labels.reshape(-1), zone.reshape(-1)
    for sweep in range(13):
        slack, step = (0.5, 1.0, 2.0, 100.0)[min((sweep + 1) // 3, 3)], 2 if sweep >= 11 else 1
        for i in range(n):
            pixel, choice[i] = waiting[i], 0
            around = flat[pixel - step] | flat[pixel + step]
            if not around | flat[pixel - step * columns] | flat[pixel + step * columns]:
                continue
            v, u = divmod(pixel, columns)
            best = slack * tolerance(view, view.depth[v, u])
            if zone[v, u] == FLAT:
                best = min(best, view.points[2, v, u] - level)
            for dv, du in STEPS:
                row, column = v + step * dv, u + step * du
                label = labels[row, column]
                if label > 0 and (zone[v, u] == ABOVE or abs(planes[label, 2]) < 0.8):
                    offset = _offset(view, v, u, planes[label])
                    if offset < best and (slack <= 1 or touching(view, v, u, row, column)):
                        best, choice[i] = offset, label
        left = 0
        for i in range(n):
            if choice[i] > 0:
                flat[waiting[i]] = choice[i]
            elif sweep < 5 or kinds[waiting[i]] == ABOVE:
                waiting[left] = waiting[i]
                left += 1
        n = left


@kernel
def _gather_rest(
    view: View, zone: Zones, labels: Labels, planes: Array, members: Pixels, ends: Indices
) -> tuple[Array, Pixels, Indices]:
    """Make facets of what is too thin to have a normal, such as a handle. They face the camera."""
    rows, columns = labels.shape
    count, size = len(ends), len(members)
    planes = np.concatenate((planes, np.zeros((MOST_THIN, 4))))
    members = np.concatenate((members, np.empty((MOST_THIN + 1) * THIN_AREA, np.int32)))
    ends = np.concatenate((ends, np.empty(MOST_THIN, np.int64)))
    for v in range(BORDER, rows - BORDER, 2):
        for u in range(BORDER, columns - BORDER, 2):
            if zone[v, u] != ABOVE or labels[v, u] or count == len(ends):
                continue
            members[size], labels[v, u], head, tail = v * columns + u, count, size, size + 1
            while head < tail < size + THIN_AREA - len(STEPS):
                row, column = divmod(members[head], columns)
                head += 1
                for dv, du in STEPS:
                    r, c = row + dv, column + du
                    inside = BORDER <= r < rows - BORDER and BORDER <= c < columns - BORDER
                    free = inside and zone[r, c] == ABOVE and labels[r, c] == 0
                    if free and touching(view, row, column, r, c):
                        members[tail], labels[r, c], tail = r * columns + c, count, tail + 1
            if tail - size < SMALLEST:
                for pixel in members[size:tail]:
                    labels[pixel // columns, pixel % columns] = 0
                continue
            for axis in range(3):
                planes[count, axis] = -view.world_T_camera[axis, 2]
            ends[count], size, count = tail, tail, count + 1
    return planes[:count], members[:size], ends[:count]


def find_facets(view: View, zone: Zones, level: float) -> Facets:
    labels, planes, members, ends = _cores(view, *_normals(view, zone))
    _spread(view, zone, labels, planes, level)
    planes, members, ends = _gather_rest(view, zone, labels, planes, members, ends)
    sizes = np.diff(ends, prepend=0)
    spots = (ends - sizes)[:, None] + (np.arange(SAMPLES) + 0.5) / SAMPLES * sizes[:, None]
    pixels = np.append(members, 0)[spots.astype(int)]
    samples = np.ascontiguousarray(view.points.reshape(3, -1)[:, pixels].transpose(1, 2, 0), float)
    centre = samples.mean(1)
    spread = samples - centre[:, None]
    variance = np.linalg.eigvalsh(spread.transpose(0, 2, 1) @ spread / SAMPLES)
    width = np.sqrt(12 * np.abs(variance[:, 1]))
    return Facets(labels, sizes.astype(float), centre, planes[:, :3].copy(), width, samples)
