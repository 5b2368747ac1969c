"""A bounding volume hierarchy over boxes along the axes, as an array of pieces.

The pieces lie in depth-first order, so a search needs no stack. A *group* is a box around the
`end - first` pieces that follow it. All others are the boxes themselves.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.gjk import BOX, PIECE, Piece
from tamp_sampler_ros.geometry.spatial import IDENTITY, norm, write
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Records

Boxes = NDArray[np.uint16]
"""(n, 6): the lower and the upper corner of each box, in voxels."""

LEAVES = 4  # the most boxes in a group that is not split


@small
def members(piece: Piece) -> int:
    """How many pieces a group encloses; 0 for any other piece."""
    return int(np.int64(piece.end) - np.int64(piece.first)) if piece.kind == BOX else 0


@small
def _set(piece: Piece, ends: tuple[int, int, int, int, int, int], step: float) -> None:
    x0, y0, z0, x1, y1, z1 = ends
    s = 0.5 * step
    half = s * (x1 - x0), s * (y1 - y0), s * (z1 - z0)
    piece.kind, piece.radius, piece.padding = BOX, norm(half), 0.0
    piece.compass = piece.first = piece.end = 0
    piece.half[0], piece.half[1], piece.half[2] = half
    write(piece.offset, (*IDENTITY[:3], (s * (x0 + x1), s * (y0 + y1), s * (z0 + z1))))


@inner
def _partition(boxes: Boxes, first: int, end: int, key: int, pivot: int) -> int:
    """Bring the boxes whose coordinate `key` is at most `pivot` to the front. Returns their end."""
    for row in range(first, end):
        if boxes[row, key] <= pivot:
            for k in range(6):
                boxes[row, k], boxes[first, k] = boxes[first, k], boxes[row, k]
            first += 1
    return first


@kernel
def build_tree(given: Boxes, step: float) -> Records[Piece]:
    """The tree of boxes on a grid of `step` metres. Its first piece is a group of all the rest.

    Groups are split in the middle of whichever of the six coordinates is spread widest, which
    also parts large boxes from small ones.
    """
    boxes, pieces, used = given.copy(), np.empty(2 * len(given) + 1, PIECE), 0
    low, high = np.empty(6, np.int64), np.empty(6, np.int64)
    stack = [(0, len(boxes), -1)]  # boxes to group, or else a group to close
    while stack:
        first, end, group = stack.pop()
        if group >= 0:
            pieces[group].end = used - group - 1
            continue
        middle = first
        if end - first > 1 or used == 0:
            for k in range(6):
                low[k], high[k] = 1 << 16, 0
            for row in range(first, end):
                for k in range(6):
                    low[k], high[k] = min(low[k], boxes[row, k]), max(high[k], boxes[row, k])
            _set(pieces[used], (low[0], low[1], low[2], high[3], high[4], high[5]), step)
            stack.append((0, 0, used))
            used, key = used + 1, 0
            for k in range(6):
                key = k if high[k] - low[k] > high[key] - low[key] else key
            if end - first > LEAVES and high[key] > low[key]:
                middle = _partition(boxes, first, end, key, (low[key] + high[key]) // 2)
        if middle > first:
            stack.append((middle, end, -1))
            stack.append((first, middle, -1))
            continue
        for row in range(first, end):
            for k in range(6):
                low[k] = boxes[row, k]
            _set(pieces[used], (low[0], low[1], low[2], low[3], low[4], low[5]), step)
            used += 1
    return pieces[:used]


@small
def beyond(x: float, y: float, z: float) -> float:
    """The distance that gaps along three square axes prove; 0 if none is positive."""
    x, y, z = max(x, 0.0), max(y, 0.0), max(z, 0.0)
    return sqrt(x * x + y * y + z * z)
