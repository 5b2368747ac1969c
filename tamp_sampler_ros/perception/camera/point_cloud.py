"""A cloud of points in a camera's optical frame, as the depth image that it was made from.

The lens is found from the points: an organised cloud has one for each pixel, and most drivers'
unorganised clouds still lie on their pixels' rays. Any other cloud is projected into a pinhole
camera whose pixels are as far apart as its points.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.spatial import KDTree

from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import MAX_SIDE, Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array

SAMPLE = 4000  # points by which a lens is found and checked
LEAST_POINTS = 100
WIDEST_RAY = 3.0  # the tangent of the greatest angle off the axis at which a camera sees
ON_RAY = 0.25  # pixels within which a point is on its pixel's ray
MOST = 0.95  # the share of points that a lens must suit
SAME_RAY = 2e-5  # tangents that differ by less are one, but for rounding
GRAY = 128  # what has no colour
Points = NDArray[np.float32]


def _bent(rays: Array, lens: Array) -> Array:
    """The pixels of rays (x / z, y / z), for fx, fy, cx, cy and OpenCV's five coefficients."""
    (x, y), (fx, fy, cx, cy, k1, k2, p1, p2, k3) = rays.T, lens
    r2 = x * x + y * y
    radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
    u = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)
    v = y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y)
    return np.c_[fx * u + cx, fy * v + cy]


def _pixels(rays: Array, lens: Intrinsics) -> Array:
    bend = lens.distortion or (0.0,) * 5
    return _bent(rays, np.array((lens.fx, lens.fy, lens.cx, lens.cy, *bend)))


def _suits(lens: Intrinsics, rays: Array, pixels: Array) -> bool:
    return bool(np.mean(abs(_pixels(rays, lens) - pixels).max(axis=1) < ON_RAY) > MOST)


def _organised_lens(rays: Array, pixels: Array, width: int, height: int) -> Intrinsics | None:
    """The lens that puts `rays` on `pixels`, with distortion only if it needs that."""
    if np.ptp(rays, axis=0).min() < SAME_RAY:
        return None
    (fx, cx), (fy, cy) = (np.polyfit(rays[:, i], pixels[:, i], 1).tolist() for i in (0, 1))
    lens = Intrinsics(width, height, fx, fy, cx, cy)
    if not _suits(lens, rays, pixels):
        start = (fx, fy, cx, cy, 0, 0, 0, 0, 0)
        fit = least_squares(lambda p: (_bent(rays, p) - pixels).ravel(), start, max_nfev=30).x
        lens = replace(
            Intrinsics(width, height, *fit[:4].tolist()), distortion=(*fit[4:].tolist(),)
        )
    upright = min(lens.fx, lens.fy) > 0 and 0 < lens.cx < width and 0 < lens.cy < height
    return lens if upright and _suits(lens, rays, pixels) else None


def _lattice(tangents: Array) -> tuple[float, float] | None:
    """The focal length and a centre that put all of one axis's tangents on whole pixels."""
    ordered = np.sort(tangents)
    steps = np.diff(ordered)
    if np.count_nonzero(steps > SAME_RAY) < 16:
        return None
    counts = np.r_[0, np.cumsum(np.rint(steps / np.quantile(steps[steps > SAME_RAY], 0.25)))]
    focal, centre = np.polyfit(ordered, counts, 1).tolist()
    return (focal, centre) if abs(focal * ordered + centre - counts).max() < ON_RAY else None


def _unorganised_lens(rays: Array) -> tuple[Intrinsics, bool]:
    """A pinhole lens that shows all `rays` about its axis, and whether they are on its pixels."""
    across, down = _lattice(rays[:, 0]), _lattice(rays[:, 1])
    exact, reach = bool(across and down), abs(rays).max(axis=0)
    if not (across and down) or max(across[0] * reach[0], down[0] * reach[1]) > MAX_SIDE / 2 - 2:
        spacing = np.quantile(KDTree(rays).query(_thinned(rays), [5])[0], 0.9)
        across = down = 1 / max(float(spacing), 2 * reach.max() / (MAX_SIDE - 4), SAME_RAY), 0.0
        exact = False
    focal, phase = np.transpose((across, down))
    half = np.maximum(reach * focal, 8)
    centre = np.ceil(half - phase - ON_RAY) + phase
    width, height = (np.rint(centre + half).astype(int) + 1).tolist()
    return Intrinsics(width, height, *np.r_[focal, centre].tolist()), exact


def _thinned(rows: NDArray) -> NDArray:
    """Unevenly, so that the sample does not keep to a few of an image's columns."""
    return rows[np.random.default_rng(0).integers(len(rows), size=min(len(rows), SAMPLE))]


@kernel
def _project(
    points: Points, colors: NDArray[np.uint8], lens: Array, depth: Points, color: NDArray[np.uint8]
) -> None:
    """Each pixel gets the nearest of its points. `lens` is fx, fy, cx and cy."""
    for i in range(len(points)):
        z = points[i, 2]
        u, v = (
            lens[0] * points[i, 0] / z + lens[2] + 0.5,
            lens[1] * points[i, 1] / z + lens[3] + 0.5,
        )
        if 0 <= u < depth.shape[1] and 0 <= v < depth.shape[0]:
            row, column = int(v), int(u)
            if depth[row, column] == 0 or z < depth[row, column]:
                depth[row, column] = z
                for channel in range(3):
                    color[row, column, channel] = colors[i, channel]


class CloudCamera:
    """Makes frames of one camera's clouds. It keeps its lens for as long as that suits them."""

    def __init__(self) -> None:
        self._lens: Intrinsics | None = None
        self._shape: tuple[int, ...] = ()  # of the organised clouds that the lens was tried on
        self._organised = self._exact = False

    def frame(self, points: Points, colors: NDArray[np.uint8] | None = None) -> Frame:
        """`points` are (rows, columns, 3) in metres, or (n, 3). RGB `colors` have that shape too.

        Points that are 0 or not finite are no measurement.
        """
        colors = np.full(points.shape, GRAY, np.uint8) if colors is None else colors
        x, y, z = points.reshape(-1, 3).T
        with np.errstate(all="ignore"):
            measured = np.isfinite(x + y + z) & ((x != 0) | (y != 0) | (z != 0))
            ahead = measured & (np.maximum(abs(x), abs(y)) < WIDEST_RAY * z)
        if (count := np.count_nonzero(measured)) < LEAST_POINTS:
            raise InputError(f"it has only {count} valid points")
        if np.count_nonzero(ahead) < MOST * count:
            raise InputError("it is not in the camera's optical frame, which has z forward")
        kept = np.flatnonzero(ahead)
        some = _thinned(kept)
        rays = np.c_[x[some], y[some]].astype(float) / z[some, None]
        if lens := self._lens_of_grid(points.shape[:-1], some, rays):
            return Frame(colors, np.where(ahead, z, np.float32(0)).reshape(points.shape[:2]), lens)
        points = points.reshape(-1, 3).take(kept, axis=0)
        if not (lens := self._lens) or self._organised or not self._shows(lens, rays):
            lens, self._exact = _unorganised_lens(points[:, :2] / points[:, 2:].astype(float))
            self._lens, self._organised = lens, False
        depth = np.zeros((lens.height, lens.width), np.float32)
        color = np.full((*depth.shape, 3), GRAY, np.uint8)
        pinhole = np.array((lens.fx, lens.fy, lens.cx, lens.cy))
        _project(points, colors.reshape(-1, 3).take(kept, axis=0), pinhole, depth, color)
        return Frame(color, depth, lens)

    def _lens_of_grid(
        self, shape: tuple[int, ...], some: NDArray, rays: Array
    ) -> Intrinsics | None:
        if len(shape) != 2 or min(shape) < 16 or max(shape) > MAX_SIDE:
            return None
        pixels, known = np.c_[some % shape[1], some // shape[1]], shape == self._shape
        if known and not self._organised:
            return None
        if not (known and self._lens and _suits(self._lens, rays, pixels)):
            self._lens = _organised_lens(rays, pixels, shape[1], shape[0])
            self._shape, self._organised = shape, self._lens is not None
        return self._lens

    def _shows(self, lens: Intrinsics, rays: Array) -> bool:
        pixels = _pixels(rays, lens)
        inside = ((pixels > -0.5) & (pixels < (lens.width - 0.5, lens.height - 0.5))).all()
        return bool(inside) and (not self._exact or _suits(lens, rays, np.rint(pixels)))


def cloud_of(frame: Frame) -> Points:
    """The organised cloud of a frame without distortion, with NaN where it has no depth."""
    lens, z = frame.intrinsics, np.where(frame.depth > 0, frame.depth, np.float32(np.nan))
    x = (np.arange(lens.width, dtype=np.float32) - lens.cx) / lens.fx
    y = (np.arange(lens.height, dtype=np.float32) - lens.cy) / lens.fy
    return np.dstack((x * z, y[:, None] * z, z))
