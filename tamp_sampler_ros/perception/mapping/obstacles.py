"""Measured geometry that no solid explains."""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import (
    BORDER,
    View,
    point_at,
    tolerance,
    touching,
    trails,
)
from tamp_sampler_ros.perception.fitting.solids import Solids, distance, make
from tamp_sampler_ros.perception.segmentation.foreground import ABOVE, Zones, ripple
from tamp_sampler_ros.perception.segmentation.regions import Pixels

MOST_CELLS = 1200  # in one `points` object; past that its grid is made coarser
CELL = 0.01  # metres
DIGIT = 0.0001  # metres to which points are rounded


@kernel
def unexplained(
    view: View, zone: Zones, labels: Labels, solids: Solids, slack: Array, level: float
) -> Pixels:
    """Pixels well above the table that are on none of the solids, and are not alone in that.

    Label i marks the pixels of solid i - 1, which may be twice as far from it.
    """
    rows, columns = zone.shape
    loose, found = np.zeros((rows, columns), np.bool_), np.empty(zone.size, np.int32)
    n = last = 0
    for v in range(BORDER, rows - BORDER):
        for u in range(BORDER, columns - BORDER):
            if zone[v, u] != ABOVE or (u + v) % 2:
                continue
            x, y, z = point_at(view, v, u)
            if z - level < 1.5 * ripple(view, view.depth[v, u], level) or trails(view, v, u):
                continue
            limit = 1.5 * tolerance(view, view.depth[v, u])
            if labels[v, u]:
                last, limit = labels[v, u] - 1, 2 * limit
            for _ in range(len(solids.rows)):
                if distance(solids, last, x, y, z, False) < limit + slack[last]:
                    break
                last = last + 1 if last + 1 < len(solids.rows) else 0
            else:
                loose[v, u], found[n] = True, v * columns + u
                n += 1
    kept = 0
    for i in range(n):
        v, u = divmod(found[i], columns)
        company = 0
        for row in range(max(v - 2, 0), min(v + 3, rows)):
            for column in range(max(u - 2, 0), min(u + 3, columns)):
                company += loose[row, column] and touching(view, v, u, row, column)
        if company >= 3:
            found[kept] = found[i]
            kept += 1
    return found[:kept]


def cells(points: Array, resolution: float, level: float) -> SceneObject | None:
    """A `points` object with the first of `points` in each cell. Cells start at `level`.

    A measured point tells a thing that has moved from one that noise has put into the next cell.
    """
    if not len(points):
        return None
    points = points - (0, 0, level)
    while True:
        index = np.floor(points / resolution).astype(np.int64)
        first = np.unique((index + 2**19) @ (2**40, 2**20, 1), return_index=True)[1]
        points, corners = points[first], index[first] * resolution
        if len(points) <= MOST_CELLS:
            break
        resolution *= 2
    inside = points.clip(corners + DIGIT, corners + resolution - DIGIT).round(4)
    chosen = tuple(map(tuple, inside.tolist()))
    fields = {"fixed": True, "support": False, "clearable": False, "resolution": resolution}
    return make(shape="points", xyz=(0.0, 0.0, level), points=chosen, **fields)
