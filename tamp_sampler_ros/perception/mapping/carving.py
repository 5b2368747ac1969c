"""What one depth image says of the map: the space that its rays pass through is free."""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import NEAREST
from tamp_sampler_ros.geometry.spatial import add, column, read, sub, unapply, unit, unrotate, vec
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, View, project, tolerance
from tamp_sampler_ros.perception.mapping.lattice import (
    HEIGHT,
    Bits,
    Lattice,
    narrowed,
    position,
    voxel_at,
    whole,
)

TOO_NEAR = 0.3  # metres within which a camera may give no depth of anything
HIDDEN, UNMEASURED, SHOWN = range(3)


@small
def _pixel(view: View, v: int, u: int) -> float:
    inside = 0 <= v < view.lens.height and 0 <= u < view.lens.width
    return np.float64(view.depth[v, u]) if inside else 0.0


@small
def _shore(view: View, v: int, u: int, dv: int, du: int, most: int) -> tuple[int, float]:
    """The steps from a pixel to the next with depth in one direction, up to `most`, and its depth.

    It is looked for only if one of two probes has depth, since most holes are wide.
    """
    half = most // 2
    if _pixel(view, v + most * dv, u + most * du) + _pixel(view, v + half * dv, u + half * du) > 0:
        for steps in range(1, most + 1):
            if _pixel(view, v + steps * dv, u + steps * du) > 0.0:
                return steps, _pixel(view, v + steps * dv, u + steps * du)
    return most, 0.0


@small
def _depth_at(view: View, v: int, u: int, width: float) -> float:
    """A pixel's depth. In a hole under `width` pixels across, that of its nearer side. Else 0."""
    if view.depth[v, u] > 0:
        return np.float64(view.depth[v, u])
    for dv in range(2):
        steps, one = _shore(view, v, u, dv, 1 - dv, int(width))
        other = _shore(view, v, u, -dv, dv - 1, int(width) + 1 - steps)[1] if one > 0.0 else 0.0
        if other > 0.0:
            return min(one, other)
    return 0.0


@inner
def carve(view: View, lattice: Lattice, free: Bits, farthest: float) -> None:
    """Add the points that the camera has seen past. No depth is beyond `farthest` metres."""
    pose, (width, height, fx, fy, cx, cy) = read(view.world_T_camera), view.lens
    dx, dy, dz = unrotate(pose, (0.0, 0.0, lattice.step))
    left, top = cx + 0.5 - BORDER, cy + 0.5 - BORDER
    right, bottom = width - 2 * BORDER - left, height - 2 * BORDER - top
    for layer in range(len(free)):
        for i in range(free.shape[1]):
            for j in range(free.shape[2]):
                x, y, z = unapply(pose, position(lattice, layer, i, j, 0))
                span = narrowed((0.0, float(HEIGHT)), fx * x + left * z, fx * dx + left * dz)
                span = narrowed(span, right * z - fx * x, right * dz - fx * dx)
                if span[0] > span[1]:
                    continue
                span = narrowed(span, fy * y + top * z, fy * dy + top * dz)
                span = narrowed(span, bottom * z - fy * y, bottom * dz - fy * dy)
                first, end = whole(narrowed(narrowed(span, z - NEAREST, dz), farthest - z, -dz))
                word = free[layer, i, j]
                for k in range(first, end):
                    if not word >> k & 1:
                        depth = z + k * dz
                        u = int((x + k * dx) / depth * fx + cx + 0.5)
                        v = int((y + k * dy) / depth * fy + cy + 0.5)
                        seen = _depth_at(view, v, u, lattice.step * fx / depth)
                        if seen > depth + 1.5 * tolerance(view, depth):
                            word |= 1 << k
                free[layer, i, j] = word


@kernel
def visibility(view: View, points: Array, step: float) -> Indices:
    """For each world point, whether its place is SHOWN, UNMEASURED, or HIDDEN or out of view."""
    result = np.full(len(points), HIDDEN)
    for i in range(len(points)):
        v, u, depth = project(view, points[i, 0], points[i, 1], points[i, 2])
        if v >= 0:
            seen = _depth_at(view, v, u, step * view.lens.fx / depth)
            if seen == 0.0 and depth > TOO_NEAR:
                result[i] = UNMEASURED
            elif seen > 0.0 and seen > depth - 0.5 * step - tolerance(view, depth):
                result[i] = SHOWN
    return result


@inner
def forget_behind(view: View, lattice: Lattice, free: Bits, points: Array, length: float) -> None:
    """Take out the voxels that lie up to `length` metres behind world points, along their rays."""
    eye = column(view.world_T_camera, 3)
    for i in range(len(points)):
        way = unit(sub(vec(points[i]), eye))
        for count in range(1, int(length / lattice.step) + 1):
            layer, x, y, z = voxel_at(lattice, free, add(vec(points[i]), way, count * lattice.step))
            for corner in range(4 if layer >= 0 else 0):
                free[layer, x + corner // 2, y + corner % 2] &= ~(3 << z)
