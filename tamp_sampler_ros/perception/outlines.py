"""An object's pixels in the colour image, in which its low and thin parts show.

The depth rounds those away. Only the labels take them in; shapes are made from what rises.
"""

from collections.abc import Container, Sequence

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.perception.camera.view import STEPS, Colors
from tamp_sampler_ros.perception.segmentation.colors import SAME_PAINT, contrast
from tamp_sampler_ros.perception.segmentation.foreground import (
    ABOVE,
    FLAT,
    Unlike,
    Zones,
)
from tamp_sampler_ros.perception.segmentation.regions import Pixels
from tamp_sampler_ros.perception.supports.layers import Zoning
from tamp_sampler_ros.perception.tracking.track import Track

REACH = 1 / 64  # of the image's width, by which an outline may grow
TINT, SHADE = 1.6 * SAME_PAINT, 0.45  # within which a pixel has the colour of the outline


@kernel
def _fringe(color: Colors, zone: Zones, unlike: Unlike, labels: Labels, pixels: Pixels) -> Pixels:
    """Spread one of `labels` over pixels of its border's colour, which is not the support's."""
    (rows, columns), flat = labels.shape, labels.reshape(-1)
    label, queue = flat[pixels[0]], np.empty((2 * len(pixels) + 500, 3), np.int32)
    head = tail = 0
    for pixel in pixels:
        if columns <= pixel < len(flat) - columns and not (
            flat[pixel - 1] and flat[pixel + 1] and flat[pixel - columns] and flat[pixel + columns]
        ):
            queue[tail, 0] = queue[tail, 1] = pixel
            queue[tail, 2], tail = 0, tail + 1
    first = tail
    while head < tail < len(queue) - 4 and queue[head, 2] < REACH * columns:
        (row, column), start = divmod(queue[head, 0], columns), queue[head, 1]
        steps, head = queue[head, 2], head + 1
        for dv, du in STEPS:
            v, u = row + dv, column + du
            if not (0 <= v < rows and 0 <= u < columns) or labels[v, u]:
                continue
            if unlike[v >> 1, u >> 1] and zone[v, u] in (FLAT, ABOVE):
                tint, light = contrast(color[v, u], color[start // columns, start % columns])
                if tint < TINT and SHADE < light < 1 / SHADE:
                    labels[v, u], queue[tail, 0], queue[tail, 1] = label, v * columns + u, start
                    queue[tail, 2], tail = steps + 1, tail + 1
    return queue[first:tail, 0].copy()


def outlined(
    color: Colors,
    zoning: Zoning,
    labels: Labels,
    tracks: Sequence[Track],
    unchanged: Container[Track],
) -> Labels:
    """Add the fringes to `labels`, in which i marks `tracks[i - 1]`."""
    changed = [track for track in tracks if track.pixels and track not in unchanged]
    for label, track in enumerate(tracks, 1):
        if track in unchanged:
            labels.ravel()[track.aspect.fringe] = label
    if changed:
        zone = zoning.zone if zoning.walls is None else zoning.zone * ~zoning.walls
        unlike = zoning.unlike
        for track in changed:
            track.aspect.fringe = _fringe(color, zone, unlike, labels, np.concatenate(track.pixels))
    return labels
