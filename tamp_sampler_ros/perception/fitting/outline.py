"""The outline of a prism seen along its axis, and the rectangle or circle that fits it.

Visible sides give points of the outline directly. Hidden sides show as the silhouette of the top
face: the ray half-way between a pixel of that face and one that passes it meets the face's plane
on the outline, whatever the noise in their depths.
"""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import STEPS, View, point_at
from tamp_sampler_ros.perception.segmentation.regions import Pixels

SHADOW = 10  # pixels without depth that may lie beside an edge
TURNS = 30


@small
def _height(view: View, prism_T_world: Array, v: int, u: int) -> float:
    x, y, z = point_at(view, v, u)
    row = prism_T_world[2]
    return row[0] * x + row[1] * y + row[2] * z + row[3]


@small
def _on_face(
    view: View, prism_T_world: Array, top: float, v: float, u: float
) -> tuple[float, float]:
    """Where the ray of a pixel meets the prism's plane z = `top`."""
    a, b = (u - view.lens.cx) / view.lens.fx, (v - view.lens.cy) / view.lens.fy
    x, y, z = prism_T_world[0, 3], prism_T_world[1, 3], prism_T_world[2, 3]
    dx = dy = dz = 0.0
    for k in range(3):
        row, axis = view.world_T_camera[k], prism_T_world[:, k]
        ray = row[0] * a + row[1] * b + row[2]
        x, y, z = x + axis[0] * row[3], y + axis[1] * row[3], z + axis[2] * row[3]
        dx, dy, dz = dx + axis[0] * ray, dy + axis[1] * ray, dz + axis[2] * ray
    return x + dx * (top - z) / dz, y + dy * (top - z) / dz


@kernel
def silhouette(
    view: View, labels: Labels, pixels: Pixels, prism_T_world: Array, top: float, band: float
) -> Array:
    """The prism's x and y where the face within `band` of `top` ends in front of a drop."""
    rows, columns = labels.shape
    found, n = np.empty((4 * len(pixels), 2)), 0
    flat = labels.reshape(-1)
    own = flat[pixels[0]]
    for pixel in pixels:
        if (
            flat[pixel - 1]
            == flat[pixel + 1]
            == flat[pixel - columns]
            == flat[pixel + columns]
            == own
        ):
            continue
        v, u = divmod(pixel, columns)
        if abs(_height(view, prism_T_world, v, u) - top) > band:
            continue
        for dv, du in STEPS:
            last = 0
            for step in range(1, SHADOW):
                row, column = v + step * dv, u + step * du
                if not (0 <= row < rows and 0 <= column < columns) or labels[row, column] == own:
                    break
                if view.depth[row, column] == 0:
                    continue
                drop = top - _height(view, prism_T_world, row, column)
                if abs(drop) <= band and labels[row, column] == 0 and step < 3:
                    last = step
                    continue
                if drop > 1.5 * band:
                    reach = last + ((step - last) / 2 if step - last <= 3 else 0.5)
                    found[n, 0], found[n, 1] = _on_face(
                        view, prism_T_world, top, v + reach * dv, u + reach * du
                    )
                    n += 1
                break
    return found[:n]


@inner
def _bounds(points: Array, angle: float, sides: Array) -> None:
    """The least and greatest x, then y, in axes turned by `angle`. Each spares two outliers."""
    c, s = np.cos(angle), np.sin(angle)
    for side in range(4):
        sign = 2.0 * (side % 2) - 1
        a, b = (sign * c, sign * s) if side < 2 else (-sign * s, sign * c)
        first = second = third = -np.inf
        for i in range(len(points)):
            along = a * points[i, 0] + b * points[i, 1]
            third = max(third, min(second, along))
            second = max(second, min(first, along))
            first = max(first, along)
        sides[side] = sign * third


@small
def _nearest_side(x: float, y: float, sides: Array) -> tuple[int, float]:
    """The side that a point is nearest to, and its coordinate's excess over that side's."""
    across = 0 if x < (sides[0] + sides[1]) / 2 else 1
    down = 2 if y < (sides[2] + sides[3]) / 2 else 3
    dx, dy = x - sides[across], y - sides[down]
    return (across, dx) if dx * (2 * across - 1) > dy * (2 * down - 5) else (down, dy)


@inner
def _misfit(outline: Array, angle: float, sides: Array, scale: float) -> float:
    c, s, total = np.cos(angle), np.sin(angle), 0.0
    for i in range(len(outline)):
        x, y = outline[i, 0], outline[i, 1]
        total += min((_nearest_side(c * x + s * y, c * y - s * x, sides)[1] / scale) ** 2, 1.0)
    return total / len(outline)


@kernel
def fit_rectangle(
    outline: Array, slides: Array, body: Array, scale: float
) -> tuple[float, Array, float]:
    """The angle, the four `_bounds` and the misfit (0 to 1) of a rectangle through `outline`.

    A side with no outline points, being hidden, stays at the last of the `body` points. The others
    come from reweighted least squares, with Tukey's weights of a width that falls to `scale`.

    The last points are of a silhouette. Beside a face that is seen at a grazing angle, that lies
    half-way down the face and not on its top, which moves each by its row of `slides`.
    """
    sides, best, angle = np.empty(4), np.inf, 0.0
    for turn in range(TURNS):
        _bounds(body, turn * np.pi / 2 / TURNS, sides)
        cost = _misfit(outline, turn * np.pi / 2 / TURNS, sides, 3 * scale)
        if cost < best:
            best, angle = cost, turn * np.pi / 2 / TURNS
    _bounds(body, angle, sides)
    sums, limits = np.empty((4, 5)), np.empty(4)
    for sweep in range(10):
        c, s, width = np.cos(angle), np.sin(angle), scale * max(1.2, 3 - 0.4 * sweep)
        sums[:] = 0
        for i in range(len(outline)):
            x, y = c * outline[i, 0] + s * outline[i, 1], c * outline[i, 1] - s * outline[i, 0]
            side, excess = _nearest_side(x, y, sides)
            if i >= len(outline) - len(slides):
                a, b = slides[i - len(outline), 0], slides[i - len(outline), 1]
                across = c * a + s * b if side < 2 else c * b - s * a
                excess += across * ((across > 0) != (side % 2))
            weight, lever = max(0.0, 1 - (excess / width) ** 2) ** 2, y if side < 2 else -x
            for k, term in enumerate((1.0, excess, lever, excess * lever, lever * lever)):
                sums[side, k] += weight * term
        pull, stiffness = 0.0, 1e-6
        for side in range(4):
            weight, excess, lever, product, square = sums[side]
            pull += product - excess * lever / (weight + 1e-9)
            stiffness += square - lever * lever / (weight + 1e-9)
        step = max(-0.1, min(0.1, -pull / stiffness))
        angle += step
        _bounds(body, angle, limits)
        for side in range(4):
            if sums[side, 0] < 3:
                sides[side] = limits[side]
            else:
                sides[side] += (sums[side, 1] + step * sums[side, 2]) / sums[side, 0]
    return angle, sides, _misfit(outline, angle, sides, scale)


@kernel
def fit_circle(outline: Array, scale: float) -> tuple[float, float, float, float]:
    """The centre, the radius and the misfit (0 to 1) of a circle through `outline`.

    It solves x² + y² = 2 a x + 2 b y + c, by least squares that are reweighted as for rectangles.
    """
    a = b = radius = cost = 0.0
    sums = np.empty(9)
    for sweep in range(9):
        width, cost = scale * max(1.2, 6.0 - sweep), 0.0
        sums[:] = 0
        for i in range(len(outline)):
            x, y = outline[i, 0], outline[i, 1]
            excess = np.sqrt((x - a) ** 2 + (y - b) ** 2) - radius
            weight = max(0.0, 1 - (excess / width) ** 2) ** 2 if sweep else 1.0
            cost += min((excess / scale) ** 2, 1.0)
            r = x * x + y * y
            for k, term in enumerate((1.0, x, y, r, x * x, x * y, y * y, x * r, y * r)):
                sums[k] += weight * term
        n, x, y, r, xx, xy, yy, xr, yr = sums
        x, y, r = x / n, y / n, r / n
        xx, xy, yy = xx / n - x * x, xy / n - x * y, yy / n - y * y
        xr, yr, twice = xr / n - x * r, yr / n - y * r, 2 * (xx * yy - xy * xy)
        if not twice > 1e-16:
            return 0.0, 0.0, 0.0, 1.0
        a, b = (xr * yy - yr * xy) / twice, (yr * xx - xr * xy) / twice
        radius = np.sqrt(r - 2 * a * x - 2 * b * y + a * a + b * b)
    return a, b, radius, cost / len(outline)
