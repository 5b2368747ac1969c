"""What collides in Bullet in place of a shape that it handles badly. The outline stays the same."""

from itertools import product
from typing import Any

import numpy as np

from tamp_sampler_ros.model.pose import Array

Shape = tuple[str, dict[str, Any]]
"""The tag of an SDF geometry, and its children."""
Pieces = list[tuple[Shape, Array]]
"""Shapes, each with its centre in the frame of the whole."""

HAIR, STUD = 0.0005, 0.002  # metres
HULL = {"max_convex_hulls": 1, "voxel_resolution": 4000}
SWELL = 0.06  # of a mesh's length, by which that hull stands out on each side
CENTRE = np.zeros(3)


def solid(shape: Shape, half: Array) -> Pieces:
    """`half` is half of the extent of a box or a mesh.

    A plain mesh collides 1 cm too early. Its hull is made from voxels, and scaled back by them.

    Bullet finds one contact a step on a cylinder's end, on which things rock until they fall. So
    the ends are those of the largest box inside it, and the cylinder is a little shorter.
    """
    kind, form = shape
    if kind == "mesh":
        scale = half / (half + 2 * SWELL * half.max())
        return [((kind, form | {"scale": scale, "convex_decomposition": HULL}), CENTRE)]
    if kind == "cylinder":
        radius, length = form["radius"], form["length"]
        side = max(np.sqrt(2) * (radius - 2 * HAIR), radius)
        barrel = form | {"length": max(length - 4 * HAIR, length / 2)}
        return [((kind, barrel), CENTRE), (("box", {"size": (side, side, length)}), CENTRE)]
    return [(shape, CENTRE)]


def fingertip(shape: Shape, half: Array) -> Pieces:
    """A box gets a ball in each corner, and its faces go back by a hair.

    Contacts between two boxes keep their old normals while a hand turns, so what it holds creeps.
    A ball's contact is found anew in each step.
    """
    if shape[0] != "box" or half.min() <= STUD:
        return solid(shape, half)
    ball: Shape = "sphere", {"radius": STUD}
    corners = [(ball, (half - STUD) * signs) for signs in product((-1, 1), repeat=3)]
    return [(("box", {"size": 2 * (half - HAIR)}), CENTRE), *corners]
