"""A load that turns out larger than it looked, since the heap hid a part of it or split it."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import grey_dilation, grey_erosion
from scipy.spatial import KDTree

from tamp_sampler_ros.execution.monitors.fragments import surface_points
from tamp_sampler_ros.execution.monitors.scene import FRINGE
from tamp_sampler_ros.execution.monitors.scene_changes import beyond, surface_cover
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.task.references import is_loose

CELL = 0.008  # metres, of the grid of a grown load
THICK = 0.05  # metres under a part's top that it is taken to fill, whatever is guessed below that
JOINED = 0.04  # metres of gap between the parts of one load, at most
LONGEST = 0.4  # metres across a load. What goes on further may be a person's arm


def _surface(points: Array, like: SceneObject) -> SceneObject:
    """Columns from the lowest to the highest of the points in each cell, and a cell around."""
    low = points.min(axis=0) - (CELL, CELL, 0.0)
    columns, rows = ((points - low)[:, :2] / CELL).astype(int).T
    shape, z = (rows.max() + 2, columns.max() + 2), points[:, 2] - low[2]
    tops, undersides = np.zeros(shape), np.full(shape, np.inf)
    np.maximum.at(tops, (rows, columns), z + CELL / 8)
    np.minimum.at(undersides, (rows, columns), z)
    empty = tops == 0
    tops[empty] = grey_dilation(tops, size=2)[empty]
    undersides[empty] = grey_erosion(undersides, size=2)[empty]
    xyz = low + np.array([shape[1] * CELL, shape[0] * CELL, tops.max()]) / 2
    grids = {"heights": tops, "undersides": np.minimum(undersides, tops)}
    kept = like.model_dump(include={"id", "held_by", "attributes", "clearable"})
    form = {"shape": "surface", "resolution": CELL, "xyz": xyz.tolist()}
    return SceneObject.model_validate(
        kept | form | {k: v.round(4).tolist() for k, v in grids.items()}
    )


def _risen(thing: SceneObject, before: Sequence[SceneObject]) -> Array:
    """Its points that are where nothing was, without what perception has closed down under them."""
    if thing.points is not None:
        points = surface_cover(thing)[0]
    else:
        points = surface_points(thing)
        cells = np.unique((points[:, :2] // FRINGE), axis=0, return_inverse=True)[1].ravel()
        np.maximum.at(tops := np.full(cells.max() + 1, -np.inf), cells, points[:, 2])
        points = points[points[:, 2] > tops[cells] - THICK]
    return points[beyond(points, before, FRINGE)]


def grown(
    load: SceneObject, objects: Sequence[SceneObject], before: Sequence[SceneObject]
) -> tuple[SceneObject, set[str]] | None:
    """The load with the parts that have come up with it, and the ids of those parts.

    `before` are the objects that there were when it was taken. None if there is no such part.
    """
    known = [thing for thing in before if not thing.unseen and not thing.voxels]
    points, names = surface_points(load), set[str]()
    candidates = (o for o in objects if not o.held_by and (is_loose(o) or o.id == "clutter"))
    parts = {thing.id: _risen(thing, known) for thing in candidates}
    for _ in range(len(parts)):
        tree = KDTree(points[:: len(points) // 2000 + 1])
        near = [n for n, own in parts.items() if len(own) and tree.query(own)[0].min() < JOINED]
        if not near:
            break
        points = np.vstack([points, *(parts.pop(name) for name in near)])
        names.update(near)
    if not names or np.linalg.norm(np.ptp(points, axis=0)) > LONGEST:
        return None
    return _surface(points, load), names
