"""The large flat surfaces of a frame, by region growing on a thinned image."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.perception.camera.view import Colors, View, tolerance
from tamp_sampler_ros.perception.segmentation.colors import SAME_PAINT, contrast
from tamp_sampler_ros.perception.segmentation.regions import pixels_by_label, thin
from tamp_sampler_ros.perception.tracking.other_views import contradiction

SAMPLES = 12_000  # in the thinned image
LEAST_SAMPLES, LEAST_LENGTH = 25, 0.06  # of a piece of a plane; metres
ALIGNED = 0.8  # the cosine between a sample's normal and that of its plane
WARP = 0.002  # metres by which a moulded wall may be out of true
COPLANAR = 0.96, 0.01  # the cosine and the metres within which two pieces are of one plane
DIM = 0.3  # the least share of the light on one face of a thing that falls on another
VIVID, HUE = 40.0, 0.2  # the chroma from which a hue counts, and the tangent within which it is one
GAPS = 0.04  # the share of a plane that noise lets the camera see through
BLACK = 130  # the sum of the channels, under which the tint is only that of what is mirrored
EDGE_SHARE = 0.04  # of the image; a plane that comes this near to its edge is cut by it


class Surfels(NamedTuple):
    """The measured pixels of a thinned image: world points, normals (0 if none), and colours."""

    points: Array
    normals: Array
    colors: Colors

    def moved(self, motion: Array) -> "Surfels":
        return Surfels(transform(motion, self.points), self.normals @ motion[:3, :3].T, self.colors)


@dataclass(eq=False)
class Plane:
    """`cut` says whether the image's left, right, top and bottom edge cut it.

    Its points are `pitch` metres apart, and it may reach that much further.
    """

    points: Array
    normal: Array
    rgb: Colors
    cut: Flags
    pitch: float
    plain: bool = True
    """Whether it is of one paint."""

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.points.mean(0))

    @cached_property
    def size(self) -> tuple[float, float]:
        """The length and the width of the least rectangle around it."""
        across = np.linalg.svd(self.normal[None])[2][1:]
        sides = cv2.minAreaRect((thin(self.points, 600) @ across.T).astype(np.float32))[1]
        return max(sides), min(sides)

    @property
    def spans_image(self) -> bool:
        return bool(self.cut[:2].all() or self.cut[2:].all())

    def moved(self, motion: Array) -> "Plane":
        points = transform(motion, self.points)
        return Plane(
            points, motion[:3, :3] @ self.normal, self.rgb, self.cut, self.pitch, self.plain
        )


@small
def is_paint(color: Colors, rgb: Colors) -> bool:
    """Whether a colour may be that paint in another light, or paled by its gloss."""
    if max(1.0 * color[0] + color[1] + color[2], 1.0 * rgb[0] + rgb[1] + rgb[2]) < BLACK:
        return True
    tint, light = contrast(color, rgb)
    if not DIM < light < 1 / DIM:
        return False
    a, b = 1.0 * color[0] - color[1], (1.0 * color[0] + color[1] - 2.0 * color[2]) / 3**0.5
    c, d = 1.0 * rgb[0] - rgb[1], (1.0 * rgb[0] + rgb[1] - 2.0 * rgb[2]) / 3**0.5
    along, across = a * c + b * d, abs(a * d - b * c)
    vivid = min(a * a + b * b, c * c + d * d) > VIVID**2
    return tint < 1.5 * SAME_PAINT or (vivid and tint < 4 * SAME_PAINT and across < HUE * along)


@kernel
def painted_like(colors: Colors, rgb: Colors) -> Flags:
    """`is_paint` for each of some colours (n, 3)."""
    result = np.empty(len(colors), np.bool_)
    for i in range(len(colors)):
        result[i] = is_paint(colors[i], rgb)
    return result


def same_paint(one: Colors, other: Colors) -> bool:
    return bool(painted_like(one[None], other)[0])


@kernel
def _sample(view: View, skip: Flags, stride: int) -> tuple[Array, Array, Array]:
    """Images of points, of normals, and of tolerances, which are 0 where nothing is measured."""
    rows, columns = view.lens.height // stride, view.lens.width // stride
    points, normals = np.zeros((2, rows, columns, 3))
    bands, half = np.zeros((rows, columns)), stride // 2
    for r in range(rows):
        for c in range(columns):
            v, u = r * stride + half, c * stride + half
            if view.depth[v, u] > 0 and not skip[v, u]:
                bands[r, c] = tolerance(view, view.depth[v, u])
                for k in range(3):
                    points[r, c, k] = view.points[k, v, u]
    a, b, eye = np.empty(3), np.empty(3), view.world_T_camera[:3, 3]
    for r in range(rows):
        for c in range(columns):
            left = c - 1 if c > 0 and bands[r, c - 1] else c
            right = c + 1 if c + 1 < columns and bands[r, c + 1] else c
            upper = r - 1 if r > 0 and bands[r - 1, c] else r
            lower = r + 1 if r + 1 < rows and bands[r + 1, c] else r
            if not bands[r, c] or left == right or upper == lower:
                continue
            for k in range(3):
                a[k] = points[lower, c, k] - points[upper, c, k]
                b[k] = points[r, right, k] - points[r, left, k]
            length = facing = ray = 1e-18
            for k in range(3):
                n = normals[r, c, k] = a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2]
                way = eye[k] - points[r, c, k]
                length, facing, ray = length + n * n, facing + n * way, ray + way * way
            is_edge = facing * facing < 0.01 * length * ray  # a step in depth, and no surface
            for k in range(3):
                normals[r, c, k] *= 0.0 if is_edge else 1 / np.sqrt(length)
    return points, normals, bands


@kernel
def _grow(points: Array, normals: Array, bands: Array) -> tuple[Labels, int]:
    """Label the samples that lie on the mean plane of their neighbours so far."""
    rows, columns = bands.shape
    labels, queue = np.zeros((rows, columns), np.int32), np.empty(bands.size, np.int64)
    count, total, normal = 1, np.empty(3), np.empty(3)
    for seed in range(bands.size):
        r, c = divmod(seed * 7919 % bands.size, columns)  # scattered, so that few are at edges
        if labels[r, c] or normals[r, c, 0] == normals[r, c, 2] == 0:
            continue
        queue[0], head, tail, labels[r, c] = r * columns + c, 0, 1, count
        for k in range(3):
            total[k], normal[k] = points[r, c, k], normals[r, c, k]
        while head < tail:
            row, column = divmod(queue[head], columns)
            head += 1
            length = np.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2)
            for r in range(max(row - 1, 0), min(row + 2, rows)):
                for c in range(max(column - 1, 0), min(column + 2, columns)):
                    if labels[r, c] > 0:
                        continue
                    gap = cosine = 0.0
                    for k in range(3):
                        gap += (points[r, c, k] - total[k] / tail) * normal[k]
                        cosine += normals[r, c, k] * normal[k]
                    if cosine > ALIGNED * length and abs(gap) < (bands[r, c] + WARP) * length:
                        labels[r, c], queue[tail], tail = count, r * columns + c, tail + 1
                        for k in range(3):
                            total[k] += points[r, c, k]
                            normal[k] += normals[r, c, k]
        if tail >= LEAST_SAMPLES:
            count += 1
        else:  # they may yet join another
            for i in range(tail):
                labels[queue[i] // columns, queue[i] % columns] = -1
    return np.maximum(labels, np.int32(0)), count


def _plane(
    cells: Indices, every: Surfels, shape: tuple[int, ...], seen: Array, view: View
) -> Plane:
    """`seen` has the first and the last column and row that have any depth."""
    some = every.points[thin(cells, 500)]
    normal = np.linalg.eigh(np.cov(some.T))[1][:, 0]
    normal *= np.sign(normal @ every.normals[thin(cells, 50)].sum(0)) or 1
    rows, columns = np.divmod(cells, shape[1])
    ends = np.array((columns.min(), columns.max(), rows.min(), rows.max()))
    cut = abs(ends - seen) < EDGE_SHARE * shape[1]
    rgb = np.median(every.colors[thin(cells, 50)], axis=0).astype(np.uint8)
    away = float(np.linalg.norm(some.mean(0) - view.world_T_camera[:3, 3]))
    pitch = away * view.lens.width / shape[1] / view.lens.fx
    plain = bool(painted_like(every.colors[thin(cells, 50)], rgb).mean() > 0.85)
    return Plane(every.points[cells], normal, rgb, cut, pitch, plain)


def has_gaps(view: View, one: Plane, other: Plane) -> bool:
    """Whether the camera sees through the space between the points of two planes, or of one."""
    steps = np.arange(120)
    a, b = (p.points[steps * n % 120 * len(p.points) // 120] for p, n in ((one, 1), (other, 49)))
    return contradiction(view, a + (b - a) * (steps * 37 % 120 / 120)[:, None], 0.0)[0] > GAPS


def find_planes(view: View, color: Colors, skip: Flags) -> tuple[Surfels, list[Plane]]:
    """Samples of all pixels but those to `skip`, and their planes, largest first.

    The pieces of a wall that something in front of it parts are one plane.
    """
    stride = max(round((view.depth.size / SAMPLES) ** 0.5), 1)
    points, normals, bands = _sample(view, skip, stride)
    colors = color[stride // 2 :: stride, stride // 2 :: stride][: len(bands), : bands.shape[1]]
    every = Surfels(points.reshape(-1, 3), normals.reshape(-1, 3), colors.reshape(-1, 3).copy())
    blind = int(0.1 * bands.shape[1])  # as a stereo camera is along one side
    first = min(int((bands > 0).any(0).argmax()), blind)
    seen = np.array((first, bands.shape[1] - 1, 0, len(bands) - 1))
    groups: list[tuple[Plane, list[Indices]]] = []
    for pixels in sorted(pixels_by_label(*_grow(points, normals, bands))[1:], key=len)[::-1]:
        cells = pixels.astype(np.int64)
        if np.ptp(every.points[thin(cells, 30)], axis=0).max() < LEAST_LENGTH:
            continue
        piece = _plane(cells, every, bands.shape, seen, view)
        for plane, members in groups:
            aligned = piece.normal @ plane.normal > COPLANAR[0]
            aligned &= abs((piece.centre - plane.centre) @ plane.normal) < COPLANAR[1]
            if aligned and same_paint(piece.rgb, plane.rgb) and not has_gaps(view, piece, plane):
                members.append(cells)
                break
        else:
            groups.append((piece, [cells]))
    planes = [
        _plane(np.concatenate(members), every, bands.shape, seen, view) if members[1:] else plane
        for plane, members in groups
    ]
    measured = bands.ravel() > 0
    samples = Surfels(*(values[measured] for values in every))  # type: ignore[arg-type]
    return samples, sorted(planes, key=lambda plane: -len(plane.points))
