"""Which pixels stand above the table.

Height alone cannot tell a thin object from a ripple in the depth, so colour has a say: what has the
table's colour must rise higher, and a patch of another colour may be lower.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image, Labels
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, LEAST_TOLERANCE, STEPS, Colors, View
from tamp_sampler_ros.perception.segmentation.colors import LIFT, SAME_PAINT, chromaticity, contrast
from tamp_sampler_ros.perception.segmentation.regions import Pixels, quantile
from tamp_sampler_ros.perception.segmentation.support import Support, spread

Zones = NDArray[np.uint8]
Unlike = NDArray[np.uint8]
"""For every other row and column: 0 for the table's colour, or else DARK or PAINTED."""
OFF, FLAT, ABOVE, AROUND, BELOW = range(5)
DARK, PAINTED = 1, 2  # ways to differ from the table; the first may be a shadow
CAMOUFLAGED = 1.8  # ripples by which something of the table's colour must rise
THIN = 0.12  # ripples by which a patch of another colour must rise, in the mean
ENCLOSED = 0.35  # the share of its border along which a level patch must meet objects
SKIRT_HEIGHT, SKIRT_WIDTH = 0.03, 10  # metres, and pixels of the half-size image
CRISP = 0.0016  # the noise up to which a camera draws outlines true
BLEED = 10_000  # pixels by which it widens them, for each metre of further noise
SHADE, GLEAM = 0.4, 1.5  # the least and the most light on the table, of what is usual there
PAINT_REACH = 4.0  # samples over which the table's colour is averaged


@small
def ripple(view: View, depth: float, level: float) -> float:
    """The height in metres up to which noise lifts the table, where it is seen at that depth."""
    return LEAST_TOLERANCE + 2.5 * view.noise * depth * abs(view.world_T_camera[2, 3] - level)


@kernel
def _unlike(color: Colors, table: Image, limit: float) -> NDArray[np.uint8]:
    """At every other row and column, whether the colour is not that of the coarse `table`."""
    rows, columns = (color.shape[0] + 1) // 2, (color.shape[1] + 1) // 2
    result, own = np.empty((rows, columns), np.uint8), np.empty((3, columns), np.float32)
    usual, filled = np.empty((3, columns), np.float32), -1
    lift, square = np.float32(LIFT), np.float32(limit * limit)
    for v in range(rows):
        row = v * len(table) // rows
        if row != filled:
            for u in range(columns):
                for k in range(3):
                    usual[k, u] = table[row, u * table.shape[1] // columns, k] + lift
            filled = row
        line, out = color[2 * v], result[v]
        for u in range(columns):
            own[0, u], own[1, u], own[2, u] = line[2 * u, 0], line[2 * u, 1], line[2 * u, 2]
        for u in range(columns):  # `contrast`, in a form that is vectorised
            r, g, b = own[0, u] + lift, own[1, u] + lift, own[2, u] + lift
            light = (r + g + b) / (usual[0, u] + usual[1, u] + usual[2, u])
            x, y, z = r - light * usual[0, u], g - light * usual[1, u], b - light * usual[2, u]
            tinted = x * x + y * y + z * z > square * (r + g + b) * (r + g + b)
            painted = (tinted & (light > SHADE / 2)) | (light > GLEAM)
            out[u] = PAINTED if painted else DARK if light < SHADE else 0
    return result


def unlike_table(color: Colors, support: Support | None) -> NDArray[np.uint8]:
    """An image of half the size, which is 0 where the colour is the table's, or may be."""
    if support is None:
        return np.zeros(color[::2, ::2].shape[:2], np.uint8)
    return unlike_surface(color, support.sampled, support.on)


def unlike_surface(color: Colors, sampled: tuple[slice, slice], on: Flags) -> NDArray[np.uint8]:
    """The same for any surface, which `on` marks among the pixels `sampled`."""
    samples = color[sampled]
    own = samples[on]
    table = spread(samples, on[..., None], PAINT_REACH, own.mean(0))
    grain = np.linalg.norm(chromaticity(own) - chromaticity(table[on]), axis=1)
    return _unlike(color, table, max(0.6 * SAME_PAINT, 3 * quantile(grain, 0.7)))


@kernel
def painted_share(view: View, unlike: Unlike, pixels: Pixels) -> float:
    """The share of some pixels whose colour is not the table's."""
    some, count = pixels[:: len(pixels) // 200 + 1], 0
    for pixel in some:
        v, u = divmod(pixel, view.lens.width)
        count += unlike[v >> 1, u >> 1] > 0
    return count / len(some)


@kernel
def _by_height(
    view: View, robot: Flags, unlike: Unlike, table_T_world: Array, reach: Array
) -> Zones:
    lens = view.lens
    result = np.empty((lens.height, lens.width), np.uint8)
    c, s = np.float32(table_T_world[0, 0]), np.float32(table_T_world[0, 1])
    x0, y0 = np.float32(table_T_world[0, 3]), np.float32(table_T_world[1, 3])
    level, sunk = np.float32(-table_T_world[2, 3]), np.float32(-3)
    length, width, top = np.float32(reach[0]), np.float32(reach[1]), np.float32(reach[2])
    least = np.float32(ripple(view, 0.0, -table_T_world[2, 3]))
    per_metre, factor = (
        np.float32(ripple(view, 1.0, -table_T_world[2, 3]) - least),
        np.empty(lens.width, np.float32),
    )
    for v in range(lens.height):
        xs, ys, zs = view.points[0, v], view.points[1, v], view.points[2, v]
        depth, body, out, paints = view.depth[v], robot[v], result[v], unlike[v >> 1]
        for u in range(lens.width if v % 2 == 0 else 0):
            factor[u] = 1.0 if paints[u >> 1] else CAMOUFLAGED
        for u in range(lens.width):
            height, limit = zs[u] - level, least + per_metre * depth[u]
            over = (abs(c * xs[u] + s * ys[u] + x0) < length) & (height < top)
            over &= abs(c * ys[u] - s * xs[u] + y0) < width
            high, low = height > limit * factor[u], height < sunk * limit
            zone = (ABOVE if over else AROUND) if high else FLAT if over & (not low) else BELOW
            out[u] = OFF if body[u] | (depth[u] == 0) else zone
    return result


@kernel
def _raise_thin(
    view: View, zone: Zones, unlike: Unlike, patches: Labels, count: int, level: float
) -> None:
    """Put ABOVE the half-size `patches` that rise a little beside what is, or lie within that."""
    rise, area, painted, border, joined = np.zeros((5, count))
    rows, columns = patches.shape
    for v in range(3, rows - 3):
        for u in range(3, columns - 3):
            patch, row, column = patches[v, u], 2 * v, 2 * u
            if patch:
                height = view.points[2, row, column] - level
                rise[patch] += height / ripple(view, view.depth[row, column], level)
                area[patch] += 1
                painted[patch] += unlike[v, u] == PAINTED
                for dv, du in STEPS:
                    if patches[v + dv, u + du] != patch:
                        border[patch] += 1
                        joined[patch] += zone[row + 5 * dv, column + 5 * du] == ABOVE
    within = (joined > ENCLOSED * border) & (2 * painted > area)
    raised = (area >= 8) & (joined > 0) & ((rise > THIN * area) | within)
    for v in range(3, rows - 3):
        for u in range(3, columns - 3):
            if raised[patches[v, u]]:
                for row in range(2 * v - 2, 2 * v + 3):
                    for column in range(2 * u - 2, 2 * u + 3):
                        own = unlike[(row + 1) >> 1, (column + 1) >> 1]
                        if own and zone[row, column] in (FLAT, BELOW):
                            zone[row, column] = ABOVE


@kernel
def _lower_skirts(
    view: View, color: Colors, zone: Zones, suspect: NDArray[np.uint8], level: float
) -> None:
    """Put FLAT the table that a stereo camera has draped over the outlines of objects.

    It spreads from the table over the half-size `suspect` pixels while the colour stays the same:
    up gentle slopes, and for a few pixels up any.
    """
    rows, columns = zone.shape
    heights, queue, head, tail = view.points[2], np.empty((zone.size, 3), np.int32), 0, 0
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER):
            if not suspect[v >> 1, u >> 1] or zone[v, u] != FLAT:
                continue
            if ABOVE in (zone[v - 1, u], zone[v + 1, u], zone[v, u - 1], zone[v, u + 1]):
                queue[tail, 0] = queue[tail, 1] = v * columns + u
                queue[tail, 2], tail = int(BLEED * (view.noise - CRISP)), tail + 1
    while head < tail:
        (row, column), start, steps = (
            divmod(queue[head, 0], columns),
            queue[head, 1],
            queue[head, 2],
        )
        head += 1
        for dv, du in STEPS:
            v, u = row + dv, column + du
            inside = BORDER <= v < rows - BORDER and BORDER <= u < columns - BORDER
            if not (inside and zone[v, u] == ABOVE and suspect[v >> 1, u >> 1]):
                continue
            tint, light = contrast(color[v, u], color[start // columns, start % columns])
            slope = np.hypot(
                heights[v + 1, u] - heights[v - 1, u], heights[v, u + 1] - heights[v, u - 1]
            )
            gentle = (
                slope < view.depth[v, u] / view.lens.fx and heights[v, u] < level + SKIRT_HEIGHT
            )
            if tint < SAME_PAINT / 2 and abs(light - 1) < 0.25 and (steps > 0 or gentle):
                zone[v, u], queue[tail, 0], queue[tail, 1] = FLAT, v * columns + u, start
                queue[tail, 2], tail = steps - 1, tail + 1


def zones(
    view: View,
    color: Colors,
    robot: Flags,
    unlike: Unlike,
    table_T_world: Array,
    reach: Array,
) -> Zones:
    """Sort pixels by where they are: the robot or nothing, on, above, around or below the table.

    The table's frame is at the middle of its top; `reach` is the half length, half width and
    height of the space in which objects are looked for.
    """
    zone = _by_height(view, robot, unlike, table_T_world, reach)
    half, level, plain = zone[::2, ::2], -table_T_world[2, 3], unlike == 0
    window = np.ones((2 * SKIRT_WIDTH + 1,) * 2, np.uint8)
    around = cv2.dilate(((half == ABOVE) & ~plain).view(np.uint8), window)
    _lower_skirts(view, color, zone, around & plain, level)
    beside = cv2.dilate((half == ABOVE).view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    sunken = (half == BELOW) & (view.points[2, ::2, ::2] > level - SKIRT_HEIGHT)
    count, patches = cv2.connectedComponents(
        (((half == FLAT) | sunken) & ~plain & ~beside).view(np.uint8)
    )
    _raise_thin(view, zone, unlike, np.asarray(patches, np.int32), count, level)
    return zone
