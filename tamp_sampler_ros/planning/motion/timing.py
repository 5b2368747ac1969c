"""Turn waypoints into a trajectory within the velocity, acceleration and jerk limits: TOPP-RA.

Corners become parabolas. Along the path q(s), with x = ṡ² and u = s̈, the limits read
|q'|·√x ≤ v and |q'·u + q''·x| ≤ a. A backward pass finds the largest x from which the robot can
still stop, and a forward pass accelerates up to it. A moving average of the result keeps both
limits, and bounds the jerk by 2a over its width.
"""

from math import ceil, sqrt

import numpy as np

from tamp_sampler_ros.collision.continuous import FREE, Checks, sweep
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Indices, Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.records import DOF, Dof

PERIOD = 0.02  # seconds between a trajectory's points
SMOOTHING = 3  # points in the moving average, where no jerk limit asks for more
STRIDE = 0.04  # of the grid along s
BEND_STRIDES = 6
SLIGHT = 0.001  # a corner that is cut by less than this needs no check of its own


@inner
def _directions(path: Array, lengths: Array, directions: Array) -> None:
    for k in range(len(lengths)):
        total = 1e-24
        for dof in range(path.shape[1]):
            total += (path[k + 1, dof] - path[k, dof]) ** 2
        lengths[k] = sqrt(total)
        for dof in range(path.shape[1]):
            directions[k, dof] = (path[k + 1, dof] - path[k, dof]) / lengths[k]


@inner
def _sharpness(directions: Array, corner: int) -> float:
    total = 1e-12
    for dof in range(directions.shape[1] if 0 < corner < len(directions) else 0):
        total += (directions[corner, dof] - directions[corner - 1, dof]) ** 2
    return sqrt(total)


@inner
def _bend(path: Array, directions: Array, corner: int, radius: float, points: Array) -> None:
    """Points along the parabola that leaves and rejoins the path `radius` from a corner."""
    for k in range(len(points)):
        t = k / (len(points) - 1)
        for dof in range(path.shape[1]):
            into, out = directions[corner - 1, dof], directions[corner, dof]
            points[k, dof] = path[corner, dof] + radius * (t * t * out - (1.0 - t) ** 2 * into)


@kernel
def without_repeats(path: Array, first: int, last: int) -> tuple[Array, int, int]:
    """The waypoints that differ from the one before, and the new rows of `first` and `last`."""
    kept, count, rows = np.empty(path.shape), 0, (0, 0)
    for row in range(len(path)):
        step = 0.0 if row else 1.0
        for dof in range(path.shape[1] if row else 0):
            step = max(step, abs(path[row, dof] - path[row - 1, dof]))
        count += step > 1e-7
        for dof in range(path.shape[1] if step > 1e-7 or row == len(path) - 1 else 0):
            kept[count - 1, dof] = path[row, dof]
        rows = count - 1 if row == first else rows[0], count - 1 if row == last else rows[1]
    return kept[:count], rows[0], rows[1]


@kernel
def round_corners(
    world: CollisionModel, checks: Checks, path: Array, first: int, last: int
) -> Array:
    """The radius of each corner. Those from `first` to `last` are as wide as is free; the others
    belong to straight approaches, and stay slight."""
    lengths, directions = np.empty(len(path) - 1), np.empty((len(path) - 1, path.shape[1]))
    _directions(path, lengths, directions)
    radii, points = np.zeros(len(path)), np.empty((9, path.shape[1]))
    for corner in range(1, len(path) - 1):
        sharpness, radius = _sharpness(directions, corner), np.inf
        for side in (-1, 1):
            share = sharpness / (sharpness + _sharpness(directions, corner + side))
            radius = min(radius, min(max(share, 0.2), 0.8) * lengths[corner + min(side, 0)])
        slight = 4.0 * SLIGHT / sharpness
        if not first <= corner <= last:
            radius = min(radius, slight * (8.0 if sharpness > 0.5 else 1.0))
        while first <= corner <= last and radius > slight:
            _bend(path, directions, corner, radius, points)
            if sweep(world, checks, points)[1] == FREE:
                break
            radius *= 0.4
        radii[corner] = radius
    return radii


@inner
def _lay_grid(
    path: Array, radii: Array, lengths: Array, directions: Array, grid: Array, spans: Array
) -> int:
    """Fill `grid[i]` with q, q' and q'' at the start of each stretch, which is `spans[i]` long."""
    count = 0
    for k in range(len(lengths)):
        straight = lengths[k] - radii[k] - radii[k + 1]
        strides = max(ceil(straight / STRIDE), 2) if straight > 1e-9 else 0
        for stride in range(strides + (BEND_STRIDES if k + 1 < len(lengths) else 0)):
            bending = stride >= strides
            spans[count] = 2.0 * radii[k + 1] / BEND_STRIDES if bending else straight / strides
            s = spans[count] * (stride - strides if bending else stride)
            for dof in range(path.shape[1]):
                slope = directions[k, dof]
                origin = path[k, dof] + slope * (radii[k] + (straight if bending else 0.0))
                curve = (directions[k + 1, dof] - slope) / (2.0 * radii[k + 1]) if bending else 0.0
                grid[count, 0, dof] = origin + s * (slope + 0.5 * s * curve)
                grid[count, 1, dof], grid[count, 2, dof] = slope + s * curve, curve
            count += 1
    return count


@inner
def _speeds(dofs: Records[Dof], grid: Array, spans: Array, x: Array) -> None:
    """The greatest ṡ² at each point of the grid. Both ends of a stretch keep the limits."""
    x[len(spans)] = 0.0
    for i in range(len(spans) - 1, -1, -1):
        span, most = spans[i], np.inf
        for k in range(len(dofs)):
            slope, curve, limit = grid[i, 1, k], grid[i, 2, k], dofs[k].acceleration
            steepest = max(abs(slope), abs(slope + span * curve))
            most = min(most, (dofs[k].velocity / steepest) ** 2, limit / abs(curve))
            for lever in (slope, slope + 3.0 * span * curve):
                keep = abs(lever) - 2.0 * span * (curve if lever > 0.0 else -curve)
                if keep > 0.0:
                    most = min(most, (abs(lever) * x[i + 1] + 2.0 * span * limit) / keep)
        x[i] = most
    x[0] = 0.0
    for i in range(len(spans)):
        span, u = spans[i], np.inf
        for k in range(len(dofs)):
            slope, curve = grid[i, 1, k], grid[i, 2, k]
            for lever in (slope, slope + 3.0 * span * curve):
                if abs(lever) > 1e-9:
                    pull = curve * x[i] if lever > 0.0 else -curve * x[i]
                    u = min(u, (dofs[k].acceleration - pull) / abs(lever))
            if slope != 0.0:
                x[i + 1] = min(x[i + 1], (dofs[k].velocity / slope) ** 2)
        x[i + 1] = min(x[i + 1], x[i] + 2.0 * span * max(u, 0.0))


@inner
def _sample(grid: Array, x: Array, times: Array, width: int, points: Array) -> None:
    """Add up evenly spaced samples, each spread over `width` points."""
    count, i = len(points) - width, 0
    for k in range(1 - width, count + width):
        t = times[-1] * min(max(k / count, 0.0), 1.0)
        while t > times[i + 1] and i + 1 < len(grid):
            i += 1
        t, speed = t - times[i], sqrt(x[i])
        s = t * (speed + 0.5 * t * (sqrt(x[i + 1]) - speed) / (times[i + 1] - times[i]))
        for row in range(max(k, 0), min(k + width, len(points))):
            for dof in range(points.shape[1]):
                value = grid[i, 0, dof] + s * (grid[i, 1, dof] + 0.5 * s * grid[i, 2, dof])
                points[row, dof] += (value - grid[0, 0, dof]) / width


@kernel
def _time_path(dofs: Records[Dof], path: Array, radii: Array, width: int, slowdown: float) -> Array:
    """Positions, one each PERIOD, from rest to rest. The average runs over `width` of them."""
    lengths, directions = np.empty(len(path) - 1), np.empty((len(path) - 1, path.shape[1]))
    _directions(path, lengths, directions)
    most = 0
    for length in lengths:
        most += ceil(length / STRIDE) + 2 + BEND_STRIDES
    grid, spans = np.empty((most, 3, path.shape[1])), np.empty(most)
    count = _lay_grid(path, radii, lengths, directions, grid, spans)
    x, times = np.empty(count + 1), np.zeros(count + 1)
    _speeds(dofs, grid[:count], spans[:count], x)
    for i in range(count):
        times[i + 1] = times[i] + 2.0 * spans[i] / (sqrt(x[i]) + sqrt(x[i + 1]))
    points = np.zeros((ceil(slowdown * times[-1] / PERIOD) + width, path.shape[1]))
    _sample(grid[:count], x, times, width, points)
    for dof in range(path.shape[1]):
        for row in range(len(points)):
            points[row, dof] += path[0, dof]
        points[0, dof], points[-1, dof] = path[0, dof], path[-1, dof]
    return points


@kernel
def _driven(dofs: Records[Dof], owners: Indices, path: Array) -> Indices:
    """The dofs that move, and the others of their arms, since controllers want them all."""
    moves, arms = np.zeros(len(dofs), np.bool_), 0
    for dof in range(len(dofs)):
        for row in range(1, len(path)):
            moves[dof] |= path[row, dof] != path[0, dof]
        arms |= dofs[dof].arms if moves[dof] else 0
    driven, count = np.empty(len(dofs), np.int64), 0
    for dof in range(len(dofs)):
        driven[count] = dof
        count += moves[dof] or owners[dof] & arms > 0
    return driven[:count]


@kernel
def time_path(
    dofs: Records[Dof], owners: Indices, jerks: Array, path: Array, radii: Array, slowdown: float
) -> tuple[Indices, Array, Array]:
    """The dofs that a path drives; their positions, velocities and accelerations (3, points, n),
    one each PERIOD; and the points as whole configurations.

    `owners` has, for each dof, the bit of the arm whose controller it belongs to.
    """
    driven, ramp = _driven(dofs, owners, path), 0.0
    own_dofs, own_path = np.empty(len(driven), DOF), np.empty((len(path), len(driven)))
    for k, dof in enumerate(driven):
        own_dofs[k] = dofs[dof]
        ramp = max(ramp, 2.0 * dofs[dof].acceleration / jerks[dof] / slowdown**2)
        for row in range(len(path)):
            own_path[row, k] = path[row, dof]
    at = _time_path(own_dofs, own_path, radii, max(SMOOTHING, ceil(ramp / PERIOD)), slowdown)
    table, points = np.zeros((3, len(at), len(driven))), np.empty((len(at), len(dofs)))
    for row in range(len(at)):
        for dof in range(len(dofs)):
            points[row, dof] = path[0, dof]
        for k, dof in enumerate(driven):
            table[0, row, k] = points[row, dof] = at[row, k]
            if 0 < row < len(at) - 1:
                before, after = at[row - 1, k], at[row + 1, k]
                table[1, row, k] = (after - before) / (2.0 * PERIOD)
                table[2, row, k] = (after + before - 2.0 * at[row, k]) / PERIOD**2
    return driven, table, points
