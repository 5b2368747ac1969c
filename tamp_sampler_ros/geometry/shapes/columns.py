"""An object's own surface, as a camera gives it: a grid of columns, each with its two ends."""

from functools import cached_property
from math import sqrt

import numpy as np

from tamp_sampler_ros.geometry.decomposition import CONCAVITY, Samples, partition
from tamp_sampler_ros.geometry.gjk import CLOUD, PIECE, VERTEX, Hulls, Piece, Vertex
from tamp_sampler_ros.geometry.pieces import NO_HULLS, ConvexPieces
from tamp_sampler_ros.geometry.shapes.base import MOST_SAMPLES, StablePose
from tamp_sampler_ros.geometry.shapes.irregular import Irregular
from tamp_sampler_ros.geometry.spatial import IDENTITY, add, dot, norm, sub, unit, vec, write
from tamp_sampler_ros.geometry.triangles import Triangles, boxes
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices, Records, Singles
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import Grid

MOST_COLUMNS = 250_000
MOST_PIECES, MOST_COARSE_PIECES = 28, 10
USUAL_AREA, LARGE = 0.01, 3.0  # m² from above; a larger one gets up to so many times the pieces
SAMPLES_PER_PIECE = 80
ROUNDING = 0.001  # metres that may be cut off the corners of a surface's columns
SAMPLE_RISE = 0.003  # metres between the samples of a column's side
NORMAL_RADIUS = 0.007  # metres; a normal points away from the material this near
NORMAL_NOISE = 0.1  # radians
_SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])


@small
def _ends(tops: Array, bottoms: Array, row: int, column: int) -> tuple[float, float]:
    if 0 <= row < tops.shape[0] and 0 <= column < tops.shape[1]:
        return bottoms[row, column], tops[row, column]
    return np.inf, -np.inf


@inner
def _list_exposed(tops: Array, bottoms: Array, cells: Indices, heights: Array) -> int:
    """Count the places on the columns that no neighbour covers, and list as many as fit."""
    count, columns = 0, tops.shape[1]
    for cell in range(tops.size):
        row, column = divmod(cell, columns)
        low, high = bottoms[row, column], tops[row, column]
        steps = int((high - low) / SAMPLE_RISE) + 1 if low < high else 0
        for side in range(6 if steps else 0):
            under, over = _ends(tops, bottoms, row + _SIDES[side, 1], column + _SIDES[side, 0])
            covered = under < low + 0.5 * SAMPLE_RISE and over > high - 0.5 * SAMPLE_RISE
            for step in range(1 if side > 3 else 0 if covered else steps):
                z = low + (step + 0.5) * (high - low) / steps
                if side > 3 or not under <= z <= over:
                    if count < len(cells):
                        cells[count] = 6 * cell + side
                        heights[count] = high if side == 4 else low if side == 5 else z
                    count += 1
    return count


@kernel
def _sample(tops: Array, bottoms: Array, step: float, most: int) -> tuple[Samples, Indices]:
    """Up to `most` samples of the columns' surface, and the cell of each."""
    total = _list_exposed(tops, bottoms, np.empty(0, np.int64), np.empty(0))
    cells, heights, count = np.empty(total, np.int64), np.empty(total), min(total, most)
    _list_exposed(tops, bottoms, cells, heights)
    points, normals = np.empty((3, count), np.float32), np.empty((3, count), np.float32)
    rows, columns = tops.shape
    reach, state = min(max(int(NORMAL_RADIUS / step), 1), 3), 1
    for k in range(count):
        state = (state * 48271) % 2147483647  # a shuffle that leaves the planner's seeds alone
        pick = k + state % (total - k)
        code, z = cells[pick], heights[pick]
        cells[pick], heights[pick], cells[k] = cells[k], heights[k], code // 6
        row, column = divmod(code // 6, columns)
        side = code % 6
        face = (float(_SIDES[side, 0]), float(_SIDES[side, 1]), float(_SIDES[side, 2]))
        pull, half = (0.0, 0.0, 0.0), (reach + 0.5) * step
        for r in range(max(row - reach, 0), min(row + reach + 1, rows)):
            for c in range(max(column - reach, 0), min(column + reach + 1, columns)):
                low, high = max(bottoms[r, c] - z, -half), min(tops[r, c] - z, half)
                if low < high:
                    pull = add(
                        pull,
                        ((c - column) * step, (r - row) * step, 0.5 * (low + high)),
                        low - high,
                    )
        normal = unit(add(pull, face, 2.0 * half * half))
        normal = normal if dot(normal, face) > 0.1 else face
        points[0, k] = (column + 0.5 * (face[0] + 1 - columns)) * step
        points[1, k] = (row + 0.5 * (face[1] + 1 - rows)) * step
        points[2, k] = z
        normals[0, k], normals[1, k], normals[2, k] = normal
    return Samples(points, normals), cells[:count]


@inner
def _is_corner(ends: Array, sign: float, labels: Indices, row: int, column: int) -> bool:
    """Whether a column's top (`sign` 1) or bottom lies beyond each chord between two neighbours."""
    rows, columns = ends.shape
    part = labels[row * columns + column]
    for r, c in (
        (0, 1),
        (1, 0),
        (1, 1),
        (1, -1),
        (0, 2),
        (2, 0),
        (2, 2),
        (2, -2),
        (1, 2),
        (2, 1),
        (1, -2),
        (2, -1),
    ):
        if r <= row < rows - r and abs(c) <= column < columns - abs(c):
            one, other = (row + r) * columns + column + c, (row - r) * columns + column - c
            chord = 0.5 * (ends[row + r, column + c] + ends[row - r, column - c])
            if labels[one] == labels[other] == part and sign * (ends[row, column] - chord) <= 0.0:
                return False
    return True


@kernel
def _decompose(
    tops: Array, bottoms: Array, step: float, padding: float, most: int
) -> tuple[Records[Piece], Records[Vertex]]:
    """At most `most` pieces around the columns, and their vertices."""
    rows, columns = tops.shape
    centres: Singles = np.empty((3, tops.size), np.float32)
    for cell in range(tops.size):
        row, column = divmod(cell, columns)
        centres[0, cell], centres[1, cell], centres[2, cell] = column, row, tops[row, column]
    samples, owners = _sample(tops, bottoms, step, SAMPLES_PER_PIECE * most)
    labels = partition(centres, samples, owners, most, CONCAVITY, NORMAL_NOISE)
    parts = 0
    for cell in range(tops.size):
        row, column = divmod(cell, columns)
        labels[cell] = labels[cell] if bottoms[row, column] < tops[row, column] else -1
        parts = max(parts, labels[cell] + 1)
    pieces, vertices, count = np.zeros(parts, PIECE), np.zeros(2 * tops.size, VERTEX), 0
    for part in range(parts):
        piece, low, high = pieces[part], (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
        piece.kind, piece.first, piece.padding = CLOUD, count, padding
        for cell in range(tops.size):
            if labels[cell] != part:
                continue
            row, column = divmod(cell, columns)
            x, y = (column + 0.5 * (1 - columns)) * step, (row + 0.5 * (1 - rows)) * step
            for ends, sign in ((tops, 1.0), (bottoms, -1.0)):
                if _is_corner(ends, sign, labels, row, column):
                    z, at, count = ends[row, column], vertices[count].at, count + 1
                    at[0], at[1], at[2] = x, y, z
                    low = min(low[0], x - padding), min(low[1], y - padding), min(low[2], z)
                    high = max(high[0], x + padding), max(high[1], y + padding), max(high[2], z)
        piece.end, middle = count, add(low, sub(high, low), 0.5)
        write(piece.offset, (*IDENTITY[:3], middle))
        piece.half[0], piece.half[1], piece.half[2] = sub(high, middle)
        for index in range(piece.first, count):
            at = vertices[index].at
            at[0], at[1], at[2] = sub(vec(at), middle)
            piece.radius = max(piece.radius, norm(vec(at)) + padding)
    return pieces, vertices[:count]


class Columns(Irregular):
    """Column (row, column) spans z from `bottoms` to `tops`, and is empty unless those rise.

    The grid is centred on the origin, with rows along y and columns `resolution` apart. Each
    column is round, with the radius `padding`.
    """

    def __init__(self, tops: Array, bottoms: Array, resolution: float, padding: float) -> None:
        self.tops, self.bottoms, self.resolution, self.padding = tops, bottoms, resolution, padding
        self._filled, overhang = bottoms < tops, 2 * padding - resolution
        rows, columns = tops.shape
        height = 2 * float(tops.max())
        self.extent = (columns * resolution + overhang, rows * resolution + overhang, height)

    @classmethod
    def of_surface(cls, heights: Grid, undersides: Grid | None, resolution: float) -> "Columns":
        tops = np.array(heights, float)
        bottoms = np.array(undersides, float) if undersides else np.zeros_like(tops)
        half, filled = tops.max() / 2, tops > 0
        bottoms = np.where(filled, np.minimum(bottoms, tops - 1e-4) - half, np.inf)
        padding = max(resolution / 2, resolution / sqrt(2) - ROUNDING)
        surface = cls(np.where(filled, tops - half, -np.inf), bottoms, resolution, padding)
        surface.estimated = True
        return surface

    @cached_property
    def ends(self) -> tuple[Array, Array]:
        """The middle (n, 3) of each column's bottom, and of its top."""
        rows, columns = np.nonzero(self._filled)
        ends = np.empty((2, len(rows), 3))
        ends[:, :, 0] = (columns + (1 - self.tops.shape[1]) / 2) * self.resolution
        ends[:, :, 1] = (rows + (1 - self.tops.shape[0]) / 2) * self.resolution
        ends[:, :, 2] = self.bottoms[self._filled], self.tops[self._filled]
        return ends[0], ends[1]

    @cached_property
    def mesh(self) -> Triangles:
        half = (self.resolution / 2, self.resolution / 2, 0.0)
        return boxes(self.ends[0] - half, self.ends[1] + half)

    def _pieces(self, most: int) -> ConvexPieces:
        pieces, vertices = _decompose(self.tops, self.bottoms, self.resolution, self.padding, most)
        return ConvexPieces(pieces, Hulls(vertices, NO_HULLS.links))

    @cached_property
    def pieces(self) -> ConvexPieces:
        area = np.count_nonzero(self._filled) * self.resolution**2
        return self._pieces(round(MOST_PIECES * min(max(area / USUAL_AREA, 1.0), LARGE)))

    @cached_property
    def coarse_pieces(self) -> ConvexPieces:
        return self._pieces(MOST_COARSE_PIECES)

    @cached_property
    def samples(self) -> Samples:
        return self.some_samples(MOST_SAMPLES)

    def some_samples(self, most: int) -> Samples:
        return _sample(self.tops, self.bottoms, self.resolution, most)[0]

    @cached_property
    def centre_of_mass(self) -> Array:
        bottoms, tops = self.ends
        lengths = tops[:, 2] - bottoms[:, 2]
        return lengths @ (bottoms + tops) / (2 * lengths.sum())

    def reach(self, direction: Array) -> float:
        ends = self.ends[int(direction[2] > 0)]
        return float((ends @ direction).max()) + self.padding * sqrt(max(1 - direction[2] ** 2, 0))

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        """As it was seen to lie, since its underside is a guess."""
        x, y, z = self.centre_of_mass.tolist()
        halves = self.extent[0] / 2 + abs(x), self.extent[1] / 2 + abs(y)
        return [StablePose(from_xyz_rpy((x, y, z)), z - float(self.bottoms.min()), halves)]
