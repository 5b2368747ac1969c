"""What collides in Bullet in place of a shape that it handles badly."""

from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.geometry.pieces import bounding_box
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.simulation.mesh_files import write_mesh

Geometry = tuple[str, dict[str, Any]]
"""The tag of an SDF geometry, and its children."""
Pieces = list[tuple[Geometry, Array]]
"""Shapes, each with its pose in the frame of the whole."""

HAIR, ROD, GRASPED = 0.001, 0.006, 0.04  # metres; the last two are radii
HULL = {"max_convex_hulls": 1, "voxel_resolution": 400_000}
SWELL = 1.01  # by which a hull of that many voxels is larger than what it is made from
MARGIN = 0.001  # metres by which Bullet grows a hull
MOST_CORNERS, SPECK = 60, 0.005  # of a hull, and the size of a corner as a share of the hull's
_DIRECTIONS = np.random.default_rng(0).normal(size=(500, 3))
_DIRECTIONS /= np.linalg.norm(_DIRECTIONS, axis=1, keepdims=True)
PAD = {"surface": {"friction": {"bullet": {"rolling_friction": 0.03}}}}
"""Metres, so that a fingertip's ball resists rolling as a flat pad does. With the pad's own half
length, 0.008, a mug that is carried by its rim still tilts in Bullet until its foot hits things."""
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


def _corners(points: Array) -> Array:
    """Few of `points`, whose hull has the bounds of theirs and is nowhere much smaller."""
    reach, kept = points @ _DIRECTIONS.T, list({*points.argmin(axis=0), *points.argmax(axis=0)})
    while len(kept) < MOST_CORNERS:
        if (short := reach.max(axis=0) - reach[kept].max(axis=0)).max() < HAIR / 10:
            break
        kept.append(reach[:, short.argmax()].argmax())
    return points[kept]


def hull(points: Array, folder: Path) -> Pieces:
    """A plain mesh collides 1 cm too early, and Gazebo makes a hull only by way of voxels.

    It gets a speck at each corner, since a closed surface takes it seconds. They are stretched to
    fill a cube, so that a thin piece has as many voxels across it as along it.
    """
    pose, half = bounding_box(points)
    corners = _corners(transform(invert(pose), points)) / half.clip(min=1e-6)
    specks = ((1 - SPECK) * corners[:, None] + SPECK * (2 * np.eye(3) - 1)).reshape(-1, 3)
    file = write_mesh((specks, np.arange(len(specks)).reshape(-1, 3)), folder)
    scale = np.maximum(half - MARGIN, HAIR / 10) / SWELL
    return [(("mesh", {"uri": str(file), "scale": scale, "convex_decomposition": HULL}), pose)]


def solid(shape: Geometry) -> Pieces:
    """For a primitive."""
    kind, form = shape
    return _cylinder(form["radius"], form["length"]) if kind == "cylinder" else [(shape, CENTRE)]


def fingertip(shape: Geometry) -> Pieces:
    """A box becomes the largest ball inside it, so what a turning hand holds does not stick to it.

    Bullet keeps a contact's normal, in the world's frame, until it finds that contact anew. Between
    boxes it finds none across the least gap, and on small balls it finds false ones.
    """
    if shape[0] != "box":
        return solid(shape)
    return [(("sphere", {"radius": shape[1]["size"].min() / 2}), CENTRE)]
