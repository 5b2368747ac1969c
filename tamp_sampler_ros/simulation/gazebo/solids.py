"""What collides in Bullet in place of a shape that it handles badly."""

from typing import Any

import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy

Geometry = tuple[str, dict[str, Any]]
"""The tag of an SDF geometry, and its children."""
Pieces = list[tuple[Geometry, Array]]
"""Shapes, each with its pose in the frame of the whole."""

HAIR, ROD, GRASPED = 0.001, 0.006, 0.04  # metres; the last two are radii
HULL = {"max_convex_hulls": 1, "voxel_resolution": 4000}
SWELL = 0.06  # of a mesh's length, by which that hull stands out on each side
CENTRE = np.eye(4)


def _cylinder(radius: float, length: float) -> Pieces:
    """Bullet finds one contact a step on an end, where things rock until they fall, and it lets a
    finger sink into the side. So the ends are those of the largest box inside, and one that fits a
    hand has a side of rods.
    """
    side, barrel = max(np.sqrt(2) * (radius - HAIR), radius), max(length - 2 * HAIR, length / 2)
    pieces: Pieces = [(("box", {"size": (side, side, length)}), CENTRE)]
    if 2 * ROD < radius < GRASPED and barrel > 3 * ROD:
        rod: Geometry = "capsule", {"radius": ROD, "length": barrel - 2 * ROD}
        count = round(2 * np.pi * (radius - ROD) / ROD)
        for turn in np.arange(count) * 2 * np.pi / count:
            place = (radius - ROD) * np.array((np.cos(turn), np.sin(turn), 0))
            pieces.append((rod, from_xyz_rpy(place)))
        radius -= 2 * HAIR
    return [*pieces, (("cylinder", {"radius": radius, "length": barrel}), CENTRE)]


def solid(shape: Geometry, half: Array) -> Pieces:
    """`half` is half of the extent of a box or a mesh.

    A plain mesh collides 1 cm too early. Its hull is made from voxels, and scaled back by them.
    """
    kind, form = shape
    if kind == "mesh":
        scale = half / (half + 2 * SWELL * half.max())
        return [((kind, form | {"scale": scale, "convex_decomposition": HULL}), CENTRE)]
    if kind == "cylinder":
        return _cylinder(form["radius"], form["length"])
    return [(shape, CENTRE)]


def fingertip(shape: Geometry, half: Array) -> Pieces:
    """A box becomes the largest ball inside it, so what a turning hand holds does not stick to it.

    Bullet keeps a contact's normal, in the world's frame, until it finds that contact anew. Between
    boxes it finds none across the least gap, and on small balls it finds false ones.
    """
    if shape[0] != "box":
        return solid(shape, half)
    return [(("sphere", {"radius": half.min()}), CENTRE)]
