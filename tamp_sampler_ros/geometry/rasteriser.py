"""Depth images of triangles, for pinhole and orthographic cameras."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.jit import kernel, small

Image = NDArray[np.float32]
Labels = NDArray[np.int32]
NEAREST = 0.02  # metres; a pinhole camera draws no triangle that comes closer


class Lens(NamedTuple):
    """Pixel (u, v) = (fx x / z + cx, fy y / z + cy). An orthographic camera takes z as 1."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float


@small
def _clip(low: float, high: float, v: float, a: NDArray, b: NDArray) -> tuple[float, float]:
    """Widen the span [low, high] of row v to where the edge from a to b crosses that row."""
    if a[1] != b[1] and min(a[1], b[1]) <= v <= max(a[1], b[1]):
        u = a[0] + (v - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        return min(low, u), max(high, u)
    return low, high


@kernel
def draw(
    vertices: NDArray, faces: NDArray, lens: Lens, pinhole: bool
) -> tuple[Image, Image, Labels]:
    """The nearest depth (inf if none), the farthest (0) and the nearest face (-1) of each pixel.

    `vertices` are in the camera's optical frame. Across a triangle, 1/z is linear in the pixel
    coordinates for a pinhole camera, and z for an orthographic one.
    """
    near = np.full((lens.height, lens.width), np.inf, np.float32)
    far = np.zeros((lens.height, lens.width), np.float32)
    owner = np.full((lens.height, lens.width), -1, np.int32)
    flat = np.empty((len(vertices), 3))
    for i in range(len(vertices)):
        scale = 1 / max(vertices[i, 2], NEAREST) if pinhole else 1.0
        flat[i, 0] = lens.fx * vertices[i, 0] * scale + lens.cx
        flat[i, 1] = lens.fy * vertices[i, 1] * scale + lens.cy
        flat[i, 2] = scale if pinhole else vertices[i, 2]
    for face in range(len(faces)):
        a, b, c = flat[faces[face, 0]], flat[faces[face, 1]], flat[faces[face, 2]]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
        if abs(area) < 1e-9 or (pinhole and max(a[2], b[2], c[2]) >= 1 / NEAREST):
            continue
        du = ((b[2] - a[2]) * (c[1] - a[1]) - (c[2] - a[2]) * (b[1] - a[1])) / area
        dv = ((c[2] - a[2]) * (b[0] - a[0]) - (b[2] - a[2]) * (c[0] - a[0])) / area
        first = int(np.ceil(max(min(a[1], b[1], c[1]), 0.0)))
        last = int(np.floor(min(max(a[1], b[1], c[1]), lens.height - 1.0)))
        for v in range(first, last + 1):
            low, high = _clip(1e9, -1e9, float(v), a, b)
            low, high = _clip(low, high, float(v), b, c)
            low, high = _clip(low, high, float(v), c, a)
            start = a[2] + dv * (v - a[1]) - du * a[0]
            stop = int(np.floor(min(high + 1e-9, lens.width - 1.0))) + 1
            for u in range(int(np.ceil(max(low - 1e-9, 0.0))), stop):
                z = np.float32(1 / (start + du * u) if pinhole else start + du * u)
                far[v, u] = max(far[v, u], z)
                if 0 < z < near[v, u]:
                    near[v, u], owner[v, u] = z, face
    return near, far, owner
