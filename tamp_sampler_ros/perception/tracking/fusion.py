"""One surface from the shapes that two viewpoints gave an object: their union, space carved."""

from collections.abc import Sequence
from math import sqrt

import cv2
import numpy as np

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, seen_through
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, make, pack

STEP, RISE = 0.003, 0.002  # metres between columns, and between the places that are tried in one
MOST_CELLS = 2500
GAP_UNDER = 0.006  # metres; a lower gap under an overhang counts as filled


def _ends(thing: SceneObject, places: Array) -> tuple[Array, Array]:
    """The heights between which a solid or an upright surface is at each place, or inf and -inf."""
    shape, z = shape_of(thing), thing.xyz[2]
    if isinstance(shape, Columns):
        plan = transform(invert(thing.pose), places)[:, 1::-1] / shape.resolution
        index = np.floor(plan + np.divide(shape.tops.shape, 2)).astype(int)
        at = tuple(index.clip(-1, shape.tops.shape).T + 1)
        low = np.pad(shape.bottoms, 1, constant_values=np.inf)[at]
        return z + low, z + np.pad(shape.tops, 1, constant_values=-np.inf)[at]
    heights = np.arange(bottom(thing) + RISE / 2, shape.top(thing.pose), RISE)
    points = np.repeat(places[:, None], len(heights), 1)
    points[..., 2] = heights
    inside = distances(pack([thing]), points.reshape(-1, 3), False).reshape(len(places), -1) <= 0
    low, high = np.where(inside, heights, np.inf).min(1), np.where(inside, heights, -np.inf).max(1)
    return low - RISE / 2, high + RISE / 2


@kernel
def _carve(view: View, places: Array, low: Array, high: Array) -> None:
    """Shorten each column from both ends, as far as the camera saw through it."""
    for i in range(len(places)):
        x, y = places[i, 0], places[i, 1]
        while low[i] < high[i] and seen_through(view, x, y, high[i]):
            high[i] -= RISE
        while low[i] < high[i] and seen_through(view, x, y, low[i] + GAP_UNDER):
            low[i] += RISE if high[i] - low[i] > GAP_UNDER + RISE else high[i] - low[i]


def fuse(old: SceneObject, new: SceneObject, views: Sequence[View]) -> SceneObject | None:
    """What is in either shape, and that none of the views saw through."""
    if any(any(thing.rpy[:2]) and not thing.solid for thing in (old, new)):
        return None
    corners = np.vstack([transform(o.pose, CORNERS * shape_of(o).extent / 2) for o in (old, new)])
    middle, size, degrees = cv2.minAreaRect(corners[:, :2].astype(np.float32))
    yaw = (np.radians(degrees + 90 * (size[1] > size[0])) + np.pi / 2) % np.pi - np.pi / 2
    step = round(max(STEP, sqrt(size[0] * size[1] / MOST_CELLS)), 4)
    rows, columns = (int(side / step) + 1 for side in sorted(size))
    base = min(bottom(old), bottom(new))
    grid = from_xyz_rpy((*middle, base), (0, 0, yaw))
    y, x = np.indices((rows, columns)).reshape(2, -1)
    places = transform(grid, np.c_[x - (columns - 1) / 2, y - (rows - 1) / 2, 0 * x] * step)
    (a, b), (c, d) = _ends(old, places), _ends(new, places)
    low, high = np.minimum(a, c), np.maximum(b, d)
    for view in views:
        _carve(view, places, low, high)
    filled = (high > low + RISE).reshape(rows, columns).view(np.uint8)
    crowded = cv2.boxFilter(filled, -1, (5, 5), normalize=False, borderType=cv2.BORDER_CONSTANT)
    kept = (filled > 0) & (crowded > 4)  # without specks
    if not kept.any():
        return None
    left, near, width, length = cv2.boundingRect(kept.view(np.uint8))
    crop = np.s_[near : near + length, left : left + width]
    tops, unders = (np.where(kept, z.reshape(kept.shape) - base, 0)[crop] for z in (high, low))
    tops, unders = tops.round(4), np.where(unders > GAP_UNDER, unders, 0).round(4)
    shift = (left + (width - columns) / 2) * step, (near + (length - rows) / 2) * step
    return make(
        shape="surface",
        xyz=tuple((grid @ (*shift, tops.max() / 2, 1))[:3].tolist()),
        rpy=(0.0, 0.0, float(yaw)),
        heights=tuple(map(tuple, tops.tolist())),
        undersides=tuple(map(tuple, unders.tolist())) if unders.any() else None,
        resolution=step,
    )
