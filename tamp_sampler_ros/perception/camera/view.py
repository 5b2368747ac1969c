"""One frame as the later stages need it: pinhole, free of speckle, smoothed, and in the world."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image, Labels, Lens
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array

BORDER = 2  # pixels at the image's edge that filters leave alone
LEAST_TOLERANCE = 0.0015  # metres
GRAZING = 3.5  # the tangent of the steepest slant at which a surface is measured
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
Colors = NDArray[np.uint8]
"""RGB along the last axis."""


class View(NamedTuple):
    """`points` are (3, rows, columns) in the world, made from the smoothed `depth`.

    `depth` is 0 where nothing was measured. Before smoothing, its standard deviation was `noise`
    times the square of the depth, as in a stereo camera.
    """

    depth: Image
    points: Image
    lens: Lens
    world_T_camera: Array
    noise: float


@lru_cache(maxsize=4)
def _rectification(camera: Intrinsics) -> tuple[Lens, NDArray, NDArray]:
    """A pinhole lens that sees all that `camera` does, and pixel maps to it and back from it."""
    size, bend = (camera.width, camera.height), np.array(camera.distortion)
    matrix = np.array(((camera.fx, 0, camera.cx), (0, camera.fy, camera.cy), (0, 0, 1.0)))
    ideal, _ = cv2.getOptimalNewCameraMatrix(matrix, bend, size, 1.0)
    there = cv2.initUndistortRectifyMap(matrix, bend, np.eye(3), ideal, size, cv2.CV_32FC2)[0]
    pixels = np.indices(size, np.float32).T.reshape(-1, 1, 2)
    back = cv2.undistortPoints(pixels, matrix, bend, P=ideal).reshape(there.shape)
    lens = Lens(*size, *(float(ideal[at]) for at in ((0, 0), (1, 1), (0, 2), (1, 2))))
    return lens, np.rint(there).astype(np.int16), np.rint(back).astype(np.int16)


def _remap(image: NDArray, source: NDArray) -> NDArray:
    return cv2.remap(image, source, np.empty(0), cv2.INTER_NEAREST)


def rectify(frame: Frame, max_range: float) -> tuple[NDArray[np.uint8], Image, Lens]:
    """Colour and depth without lens distortion. Depth that is no measurement becomes 0."""
    camera = frame.intrinsics
    shape = (camera.height, camera.width)
    if frame.depth.shape != shape or frame.color.shape != (*shape, 3):
        depth_size, color_size = (
            "×".join(map(str, i.shape[1::-1])) for i in (frame.depth, frame.color)
        )
        raise InputError(
            f"depth is not aligned to colour: depth is {depth_size}, colour is {color_size}, "
            f"and the calibration is for {camera.width}×{camera.height}"
        )
    color = np.require(frame.color, np.uint8, ("C", "W"))  # a read-only one compiles kernels anew
    depth = np.where((frame.depth > 0) & (frame.depth <= max_range), frame.depth, 0)
    depth = np.ascontiguousarray(depth, np.float32)
    if not any(camera.distortion):
        pinhole = map(float, (camera.fx, camera.fy, camera.cx, camera.cy))
        return color, depth, Lens(int(camera.width), int(camera.height), *pinhole)
    lens, there, _ = _rectification(camera)
    return _remap(color, there), _remap(depth, there), lens


def distort(labels: Labels, camera: Intrinsics) -> Labels:
    """Labels of the rectified image, in the camera's own pixels."""
    if not any(camera.distortion):
        return labels
    return _remap(labels.astype(np.float32), _rectification(camera)[2]).astype(np.int32)


def back_project(rows: NDArray, columns: NDArray, z: NDArray, lens: Lens) -> Array:
    """The points (n, 3) at those pixels and depths, in the camera's frame."""
    return np.stack(((columns - lens.cx) / lens.fx * z, (rows - lens.cy) / lens.fy * z, z), -1)


@small
def _unblurred(line: Image, at: int, least: float) -> tuple[float, float]:
    """The step in a line of depths that blurs the one `at`, and the depth on its side of that."""
    z = line[at]
    way = 1 if abs(line[at - 2] - z) < abs(line[at + 2] - z) else -1
    own, beside, other = line[at - 2 * way], line[at - way], line[at + 2 * way]
    step = abs(other - own)
    flat = max(abs(beside - own), abs(line[at + 3 * way] - other)) < 0.2 * step
    if flat and step > least and own * other > 0 and (z - beside) * (other - own) > 0:
        return step, beside
    return 0.0, z


@kernel
def sharpen(depth: Image, lens: Lens) -> Image:
    """Give the pixel on each side of a rounded edge the depth of that side."""
    result, share = depth.copy(), np.float32(2 * GRAZING / lens.fx)
    words = np.zeros(lens.width // 8 + 1, np.uint64)  # so that 8 pixels are passed at a time
    steep = words.view(np.uint8)
    for v in range(3, lens.height - 3):
        row, upper, lower = depth[v], depth[v - 2, 2:], depth[v + 2, 2:]
        centre, right, out = row[2:], row[4:], steep[2:]
        for u in range(lens.width - 4):
            least = share * centre[u]
            jumps = (abs(right[u] - row[u]) > least) | (abs(lower[u] - upper[u]) > least)
            out[u] = jumps & (least > 0)
        for word in range(len(words)):
            for u in range(
                max(8 * word, 3), min(8 * word + 8, lens.width - 3) if words[word] else 0
            ):
                if not steep[u]:
                    continue
                least = share * row[u]
                across, down = _unblurred(row, u, least), _unblurred(depth[:, u], v, least)
                result[v, u] = across[1] if across[0] > down[0] else down[1]
    return result


@kernel
def despeckle(depth: Image, noise: float) -> Image:
    """Drop depth that fewer than two of its neighbours confirm, and rays that graze an edge.

    Such a ray reports a depth between those of the pixels on its two sides, far from both.
    """
    clean, n = depth.copy(), depth.shape[1] - 2
    share, none, one = np.float32(0.012 + 4 * noise), np.float32(0), np.float32(1)
    votes = np.empty(n, np.float32)
    for v in range(1, depth.shape[0] - 1):
        centre, out = depth[v, 1:], clean[v, 1:]
        votes[:] = 0
        for dv, du in ((0, 1), (1, 0), (1, 1), (1, -1)):
            these, those = depth[v + dv, 1 + du :], depth[v - dv, 1 - du :]
            veto = np.float32(0 if dv * du else -8)
            for u in range(n):
                z, a, b = centre[u], these[u], those[u]
                gap = share * z
                vote = (one if abs(a - z) < gap else none) + (one if abs(b - z) < gap else none)
                flying = (vote == none) & ((a - z) * (b - z) < none) & (a * b > none)
                votes[u] += veto if flying else vote
        for u in range(n):
            out[u] = centre[u] if votes[u] > one else none
    return clean


@kernel
def smooth(depth: Image, noise: float) -> Image:
    """The mean over 5×5 pixels, taken in opposite pairs that lie in line with the centre.

    A pair across an edge is out of line, and pairs leave a slope as it is.
    """
    rows, columns = depth.shape
    result, n = depth.copy(), columns - 2 * BORDER
    total, count = np.empty(n, np.float32), np.empty(n, np.float32)
    share, none, two = np.float32(7 * noise), np.float32(0), np.float32(2)
    for v in range(BORDER, rows - BORDER):
        centre, out = depth[v, BORDER:], result[v, BORDER:]
        for u in range(n):
            total[u], count[u] = centre[u], 1
        for pair in range(13, 25):
            dv, du = pair // 5 - 2, pair % 5 - 2
            one, other = depth[v + dv, BORDER + du :], depth[v - dv, BORDER - du :]
            for u in range(n):
                both = one[u] + other[u]
                in_line = abs(both - two * centre[u]) < share * centre[u] * centre[u]
                total[u] += both if in_line else none
                count[u] += two if in_line else none
        for u in range(n):
            out[u] = total[u] / count[u]
    return result


@kernel
def world_points(depth: Image, lens: Lens, world_T_camera: Array, points: Image) -> None:
    """Fill `points`. A fresh array for each frame would cost three times as much."""
    for axis in range(3):
        x, y, z, origin = world_T_camera[axis]
        step, shift = np.float32(x / lens.fx), np.float32(origin)
        for v in range(lens.height):
            start = np.float32(z + y * (v - lens.cy) / lens.fy - x * lens.cx / lens.fx)
            row, out = depth[v], points[axis, v]
            for u in range(lens.width):
                out[u] = shift + row[u] * (start + step * np.float32(u))


@small
def point_at(view: View, v: int, u: int) -> tuple[float, float, float]:
    points = view.points
    return np.float64(points[0, v, u]), np.float64(points[1, v, u]), np.float64(points[2, v, u])


@small
def project(view: View, x: float, y: float, z: float) -> tuple[int, int, float]:
    """The row, column and depth of a world point. The row is -1 outside the image."""
    pose, lens = view.world_T_camera, view.lens
    x, y, z = x - pose[0, 3], y - pose[1, 3], z - pose[2, 3]
    depth = pose[0, 2] * x + pose[1, 2] * y + pose[2, 2] * z
    u = (pose[0, 0] * x + pose[1, 0] * y + pose[2, 0] * z) / depth * lens.fx + lens.cx + 0.5
    v = (pose[0, 1] * x + pose[1, 1] * y + pose[2, 1] * z) / depth * lens.fy + lens.cy + 0.5
    if depth > 0 and BORDER <= u < lens.width - BORDER and BORDER <= v < lens.height - BORDER:
        return int(v), int(u), depth
    return -1, -1, depth


@small
def tolerance(view: View, depth: float) -> float:
    """How far a smoothed point at that depth may lie from the surface that it belongs to."""
    return LEAST_TOLERANCE + 1.2 * view.noise * depth * depth


@small
def touching(view: View, v: int, u: int, row: int, column: int) -> bool:
    """Whether two nearby pixels can lie on one surface, even one that is seen at a slant."""
    z = view.depth[v, u]
    apart = abs(v - row) + abs(u - column)
    return abs(view.depth[row, column] - z) < z * 2.5 * (apart / view.lens.fx + view.noise * z)


@small
def trails(view: View, v: int, u: int) -> bool:
    """Whether a pixel lies steeply behind a neighbour, as those of a blurred edge do."""
    z = view.depth[v, u]
    drop = GRAZING * z / view.lens.fx
    for dv, du in STEPS:
        if 0 < view.depth[v + dv, u + du] < z - drop:
            return True
        if 0 < view.depth[v + 2 * dv, u + 2 * du] < z - 2 * drop:
            return True
    return False


@small
def seen_through(view: View, x: float, y: float, z: float) -> bool:
    """Whether the camera saw past that world point, at its pixel and all round it."""
    v, u, depth = project(view, x, y, z)
    if v < 0:
        return False
    image, beyond = view.depth, depth + 1.5 * tolerance(view, depth)
    if image[v, u] <= beyond:
        return False
    for dv, du in ((0, 2), (0, -2), (2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
        if 0 < image[v + dv, u + du] <= beyond:
            return False
    return True


@kernel
def clearances(view: View, points: Array) -> Array:
    """For world points: 1 if seen through, -1 if hidden or unmeasured, and 0 on a seen surface."""
    result = np.zeros(len(points))
    for i in range(len(points)):
        x, y, z = points[i]
        v, u, depth = project(view, x, y, z)
        if v < 0 or view.depth[v, u] < depth - 4 * tolerance(view, depth):
            result[i] = -1
        elif seen_through(view, x, y, z):
            result[i] = 1
    return result


@kernel
def confirms(view: View, points: Array) -> bool:
    """Whether the camera sees a surface at nearly all of those world points that are in sight."""
    there = gone = covered = 0
    for i in range(len(points)):
        x, y, z = points[i, 0], points[i, 1], points[i, 2]
        v, u, depth = project(view, x, y, z)
        if v >= 0 and view.depth[v, u] > 0:
            nearer = (depth - view.depth[v, u]) / tolerance(view, depth)
            there += abs(nearer) < 2
            gone += nearer < -2 and seen_through(view, x, y, z)
            covered += 2 < nearer < 8  # as by the object itself, after a move towards the camera
    return 3 * there > len(points) and gone < 0.03 * there and covered < 0.1 * there


@kernel
def disagreement(view: View, points: Array) -> float:
    """From 0 to 1, how far those world points are off the depth, in the mean."""
    total = count = 1e-9
    for i in range(len(points)):
        v, u, depth = project(view, points[i, 0], points[i, 1], points[i, 2])
        if v >= 0 and view.depth[v, u] > 0:
            total += min(((depth - view.depth[v, u]) / (2 * tolerance(view, depth))) ** 2, 1.0)
            count += 1
    return total / count
