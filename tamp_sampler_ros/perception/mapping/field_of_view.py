"""Objects that the edge of the image cuts, and the space in which they may go on."""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import STEPS, View, project
from tamp_sampler_ros.perception.mapping.obstacles import cells
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of, thin

EDGE_PIXELS = 5  # that filters may have taken off an object at the edge
BLIND_SHARE = 0.1  # of the image, up to which a band without depth down its side is its edge
RECTIFIED_SHARE = 0.03  # the same for the ragged border that undoing a lens's distortion leaves
LEAST_CUT = 12  # pixels of an object at the edge; fewer only touch it
LEAST_REACH, MOST_REACH = 0.05, 0.15  # metres for which an object is taken to go on
CELL = 0.02  # metres


@small
def _is_blind(depth: Image, u: int) -> bool:
    """Whether a column has next to no depth, as along one side of a stereo camera's image."""
    measured = 0
    for v in range(0, len(depth), 8):
        measured += depth[v, u] > 0
    return 80 * measured < len(depth)


@small
def _is_last(depth: Image, v: int, u: int, past: int) -> bool:
    """Whether nothing is measured from `past` pixels beyond this one to the nearby side."""
    rows, columns = depth.shape
    for dv, du in STEPS:
        inside = 0.5 - dv * (v / rows - 0.5) - du * (u / columns - 0.5)
        if inside < (BLIND_SHARE if du else RECTIFIED_SHARE):
            row, column = v + past * dv, u + past * du
            if inside >= RECTIFIED_SHARE and not _is_blind(depth, column):
                continue
            while 0 <= row < rows and 0 <= column < columns and depth[row, column] == 0:
                row, column = row + dv, column + du
            if not (0 <= row < rows and 0 <= column < columns):
                return True
    return False


@kernel
def _at_edge(view: View, pixels: Pixels) -> Pixels:
    found, count = np.empty_like(pixels), 0
    for pixel in pixels:
        v, u = divmod(pixel, view.lens.width)
        if view.depth[v, u] > 0 and _is_last(view.depth, v, u, EDGE_PIXELS):
            found[count], count = pixel, count + 1
    return found[:count]


@kernel
def _unmeasured(view: View, cut: Array, reach: float, level: float, top: float) -> Array:
    """Points without depth, from `level` up to `top`, within a level `reach` of `cut`."""
    x0, y0, step = cut[:, 0].min() - reach, cut[:, 1].min() - reach, CELL / 2
    xs = np.arange(x0, cut[:, 0].max() + reach, step)
    ys = np.arange(y0, cut[:, 1].max() + reach, step)
    zs = np.arange(level + step, top + step, CELL)
    found, count = np.empty((len(xs) * len(ys) * len(zs), 3)), 0
    for x in xs:
        for y in ys:
            nearest = np.inf
            for i in range(len(cut)):
                nearest = min(nearest, (cut[i, 0] - x) ** 2 + (cut[i, 1] - y) ** 2)
            for k in range(len(zs) if nearest < reach * reach else 0):
                v, u, _ = project(view, x, y, zs[k])
                if v < 0 or _is_last(view.depth, v, u, 0):
                    found[count, 0], found[count, 1], found[count, 2] = x, y, zs[k]
                    count += 1
    return found[:count]


def unseen_part(view: View, pixels: Pixels, level: float) -> SceneObject | None:
    """Where an object may go on past the edge: as far as the cut is long. None if it is whole."""
    if len(edge := _at_edge(view, pixels)) < LEAST_CUT:
        return None
    points, cut = points_of(view, thin(pixels, 200)), points_of(view, thin(edge, 24))
    reach = min(max(float(np.ptp(cut, axis=0).max()), LEAST_REACH), MOST_REACH)
    top = max(points[:, 2].max(), min(cut[:, 2].max() + reach, 2 * cut[:, 2].max() - level))
    return cells(_unmeasured(view, cut, reach, level, float(top)), CELL, level)
