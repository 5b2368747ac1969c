"""Label images, and the pixels of each label."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import BORDER, STEPS, View, touching, trails

HOLE = 30  # pixels that a hole in an object's depth may span
Pixels = NDArray[np.int32]
"""Indices into a flattened image."""


class Segment(NamedTuple):
    """What is taken for one object: its pixels, and those of its `body`, whose depth is reliable.

    `facets` are the body's rows of `Facets`, and `hollow` says whether it is an open container.
    It is `convex` if next to nothing of it sticks out in front of the plane of one of its facets.
    """

    pixels: Pixels
    body: Pixels
    facets: Indices
    hollow: bool
    convex: bool


@kernel
def sort_by_label(labels: Labels, count: int) -> tuple[Pixels, Indices]:
    """The pixels of the labels from 1 to below `count`, and where those of each label end."""
    flat, ends = labels.reshape(-1), np.zeros(count + 1, np.int64)
    for label in flat:
        if label > 0:
            ends[label + 1] += 1
    for i in range(count):
        ends[i + 1] += ends[i]
    pixels = np.empty(ends[count], np.int32)
    for pixel in range(len(flat)):
        label = flat[pixel]
        if label > 0:
            pixels[ends[label]] = pixel
            ends[label] += 1
    return pixels, ends


def pixels_by_label(labels: Labels, count: int) -> list[Pixels]:
    """The pixels of each label below `count`. Label 0 has none."""
    pixels, ends = sort_by_label(labels, count)
    return [
        pixels[a:b] for a, b in zip([0, *ends[: count - 1].tolist()], ends.tolist(), strict=False)
    ]


@kernel
def _spots(count: int, most: int) -> Indices:
    spots = np.empty(most, np.int64)
    for i in range(most):
        spots[i] = i * count // most
    return spots


def thin(values: NDArray, most: int) -> NDArray:
    """At most that many of the rows, evenly spread."""
    if len(values) <= most:
        return values
    return values.take(_spots(len(values), most), axis=0)


@kernel
def fill_holes(view: View, labels: Labels, pixels: Pixels) -> Pixels:
    """Interpolate the view along rows, across holes within one label. Returns the new pixels."""
    filled, count, columns = np.empty_like(pixels), 0, view.lens.width
    for pixel in pixels:
        v, u = divmod(pixel, columns)
        end = u + 1
        while end < min(u + HOLE, columns - 1) and view.depth[v, end] == 0:
            end += 1
        if end == u + 1 or labels[v, end] != labels[v, u] or count + end - u > len(filled):
            continue
        for column in range(u + 1, end if touching(view, v, u, v, end) else 0):
            share = (column - u) / (end - u)
            view.depth[v, column] = view.depth[v, u] + share * (
                view.depth[v, end] - view.depth[v, u]
            )
            for image in view.points:
                image[v, column] = image[v, u] + share * (image[v, end] - image[v, u])
            labels[v, column], filled[count], count = labels[v, u], v * columns + column, count + 1
    return filled[:count]


@kernel
def covered_border(view: View, labels: Labels, pixels: Pixels) -> int:
    """Along how many of a label's pixels another one passes in front of it."""
    count, columns = 0, view.lens.width
    for pixel in pixels[::2]:
        v, u = divmod(pixel, columns)
        for dv, du in STEPS:
            row, column = v + BORDER * dv, u + BORDER * du
            if 0 < labels[row, column] != labels[v, u]:
                count += view.depth[row, column] < view.depth[v, u]
    return count


@kernel
def reliable(view: View, pixels: Pixels, lowest: float) -> Pixels:
    """Those of the pixels that are above the height `lowest`, and not on a blurred edge."""
    kept, count = np.empty_like(pixels), 0
    for pixel in pixels:
        v, u = divmod(pixel, view.lens.width)
        kept[count] = pixel
        inside = BORDER <= v < view.lens.height - BORDER and BORDER <= u < view.lens.width - BORDER
        count += (
            inside
            and view.depth[v, u] > 0
            and view.points[2, v, u] > lowest
            and not trails(view, v, u)
        )
    return kept[:count]


@kernel
def points_of(view: View, pixels: Pixels) -> Array:
    """The world points (n, 3) of those pixels."""
    flat, points = view.points.reshape(3, -1), np.empty((len(pixels), 3))
    for i in range(len(pixels)):
        for axis in range(3):
            points[i, axis] = flat[axis, pixels[i]]
    return points


def quantile(values: NDArray, share: float) -> float:
    """The value at that rank; many times quicker than NumPy's for a few hundred values."""
    rank = int(share * (len(values) - 1))
    ordered = values.copy()
    ordered.partition(rank)
    return float(ordered[rank])
