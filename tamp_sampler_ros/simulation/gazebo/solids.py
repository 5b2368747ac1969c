"""What collides in Bullet in place of a shape that it handles badly."""

from typing import Any

import numpy as np

from tamp_sampler_ros.model.pose import Array

Shape = tuple[str, dict[str, Any]]
"""The tag of an SDF geometry, and its children."""
Pieces = list[tuple[Shape, Array]]
"""Shapes, each with its pose in the frame of the whole."""

HAIR = 0.0005  # metres
HULL = {"max_convex_hulls": 1, "voxel_resolution": 4000}
SWELL = 0.06  # of a mesh's length, by which that hull stands out on each side
CENTRE = np.eye(4)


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
    """A box becomes the largest ball inside it, so what a turning hand holds does not stick to it.

    Bullet keeps a contact's normal, in the world's frame, until it finds that contact anew. Between
    boxes it finds none across the least gap, and on small balls it finds false ones.
    """
    if shape[0] != "box":
        return solid(shape, half)
    return [(("sphere", {"radius": half.min()}), CENTRE)]
