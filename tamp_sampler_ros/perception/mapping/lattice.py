"""Sets of points on a cubic lattice, as bits, so that one instruction handles a whole column.

`bits[layer, x, y]` holds the points z = HEIGHT·layer ... HEIGHT·(layer + 1). The top of one layer
is the bottom of the next, so each layer has all corners of its own voxels.
"""

from math import ceil, floor, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.box_tree import Boxes
from tamp_sampler_ros.geometry.spatial import Vec
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.pose import Array

HEIGHT = 61  # voxels in a layer, so that no sum reaches a word's sign
COLUMN = (1 << HEIGHT + 1) - 1
Bits = NDArray[np.int64]


class Lattice(NamedTuple):
    """Point (0, 0, 0) is at `origin` in the world, and the others are `step` metres apart.

    A voxel has the index of its lowest corner.
    """

    origin: Vec
    step: float


def packed(grid: Flags) -> Bits:
    """The set of the points whose flags (x, y, z) are set."""
    x, y, z = grid.shape
    flags = np.zeros((-(-z // HEIGHT), x, y, 64), bool)
    for layer, first in enumerate(range(0, z, HEIGHT)):
        flags[layer, ..., : min(HEIGHT, z - first)] = grid[..., first : first + HEIGHT]
    return np.packbits(flags, bitorder="little").view("<i8").reshape(flags.shape[:3])


def positions(lattice: Lattice, bits: Bits) -> Array:
    """Where the points (n, 3) of a set are."""
    layer, x, y = np.nonzero(bits)
    row, z = np.nonzero(bits[layer, x, y][:, None] >> np.arange(HEIGHT) & 1)
    return np.asarray(
        lattice.origin + lattice.step * np.c_[x[row], y[row], HEIGHT * layer[row] + z]
    )


@small
def position(lattice: Lattice, layer: int, x: int, y: int, z: int) -> Vec:
    (a, b, c), step = lattice
    return a + step * x, b + step * y, c + step * (HEIGHT * layer + z)


@small
def voxel_at(lattice: Lattice, bits: Bits, point: Vec) -> tuple[int, int, int, int]:
    """The layer, x, y and bit of the voxel around a point. The layer is -1 if there is none."""
    (a, b, c), step = lattice
    x, y, z = (
        floor((point[0] - a) / step),
        floor((point[1] - b) / step),
        floor((point[2] - c) / step),
    )
    if 0 <= x < bits.shape[1] - 1 and 0 <= y < bits.shape[2] - 1 and 0 <= z < HEIGHT * len(bits):
        return z // HEIGHT, x, y, z % HEIGHT
    return -1, 0, 0, 0


@small
def narrowed(span: tuple[float, float], start: float, rate: float) -> tuple[float, float]:
    """The part of a span of z in which start + rate·z is not negative."""
    if rate > 1e-12:
        return max(span[0], -start / rate), span[1]
    if rate < -1e-12:
        return span[0], min(span[1], -start / rate)
    return span if start >= 0.0 else (1.0, 0.0)


@small
def whole(span: tuple[float, float]) -> tuple[int, int]:
    """The first whole number in a span of a column, and the one past the last."""
    return (ceil(span[0]), floor(span[1]) + 1) if span[0] <= span[1] else (0, 0)


@kernel
def surrounded(lattice: Lattice, bits: Bits, points: Array) -> Flags:
    """Which points (n, 3) are in a voxel whose eight corners are all in the set."""
    result = np.zeros(len(points), np.bool_)
    for i in range(len(points)):
        layer, x, y, z = voxel_at(lattice, bits, (points[i, 0], points[i, 1], points[i, 2]))
        if layer >= 0:
            plane = bits[layer]
            corners = plane[x, y] & plane[x + 1, y] & plane[x, y + 1] & plane[x + 1, y + 1]
            result[i] = corners >> z & 3 == 3
    return result


@kernel
def add_voxels(lattice: Lattice, voxels: Bits, points: Array) -> Flags:
    """Add the voxel around each point (n, 3). Returns which points have added one."""
    added = np.zeros(len(points), np.bool_)
    for i in range(len(points)):
        layer, x, y, z = voxel_at(lattice, voxels, (points[i, 0], points[i, 1], points[i, 2]))
        if layer >= 0 and not voxels[layer, x, y] >> z & 1:
            voxels[layer, x, y] |= 1 << z
            added[i] = True
    return added


@kernel
def voxel_numbers(lattice: Lattice, voxels: Bits, points: Array) -> Indices:
    """For each point (n, 3), a number that only points in the same voxel share."""
    numbers = np.empty(len(points), np.int64)
    for i in range(len(points)):
        layer, x, y, z = voxel_at(lattice, voxels, (points[i, 0], points[i, 1], points[i, 2]))
        numbers[i] = layer << 48 | x << 32 | y << 16 | z
    return numbers


@inner
def to_voxels(bits: Bits) -> None:
    """Turn a set of points into the set of voxels that have any corner in it."""
    for layer in range(len(bits)):
        for x in range(bits.shape[1] - 1):
            row, following = bits[layer, x], bits[layer, x + 1]
            for y in range(len(row) - 1):
                corners = row[y] | row[y + 1] | following[y] | following[y + 1]
                row[y] = (corners | corners >> 1) & COLUMN >> 1
            row[-1] = 0
        for y in range(bits.shape[2]):
            bits[layer, -1, y] = 0


@small
def _has_run(word: int, run: int) -> bool:
    """Whether a word has that run of bits, and it ends there on both sides."""
    return word & (run | run << 1 | run >> 1) == run


@small
def _row_has_run(row: Bits, first: int, end: int, run: int) -> bool:
    while first < end and _has_run(row[first], run):
        first += 1
    return first == end


@kernel
def take_boxes(voxels: Bits) -> Boxes:
    """Empty a set of voxels into boxes: upright runs, joined along y and then along x."""
    boxes, count = np.empty((1024, 6), np.uint16), 0
    for layer in range(len(voxels)):
        plane = voxels[layer]
        for x in range(len(plane)):
            for y in range(plane.shape[1]):
                while plane[x, y]:
                    word = plane[x, y]
                    lowest = word & -word
                    run, x1, y1 = word & ~(word + lowest), x + 1, y + 1
                    while y1 < plane.shape[1] and _has_run(plane[x, y1], run):
                        y1 += 1
                    while x1 < len(plane) and _row_has_run(plane[x1], y, y1, run):
                        x1 += 1
                    for i in range(x, x1):
                        for j in range(y, y1):
                            plane[i, j] ^= run
                    if count == len(boxes):
                        boxes = np.concatenate((boxes, boxes))
                    box, count, base = boxes[count], count + 1, HEIGHT * layer
                    box[0], box[1], box[2] = x, y, base + round(log2(lowest))
                    box[3], box[4], box[5] = x1, y1, base + round(log2(run + lowest))
    return boxes[:count]
