"""Collision geometry for `replay`: Coal shapes for scene objects, and distances along a motion."""

from dataclasses import dataclass
from functools import cached_property

import coal
import numpy as np

from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.uris import resolve

SKIN = 0.001  # objects are this much smaller a side, so that resting on one is no collision
STAVES = 32  # boxes that make the wall of a round container


@dataclass(eq=False)
class Body:
    """A Coal shape at `offset` in the frame of its `owner`, a link or an object."""

    owner: str
    shape: object
    offset: np.ndarray
    skin: float = 0.0

    @cached_property
    def box(self):
        """The centre and the half sides of its bounding box."""
        self.shape.computeLocalAABB()
        low, high = np.array(self.shape.aabb_local.min_), np.array(self.shape.aabb_local.max_)
        return (low + high) / 2, (high - low) / 2


def _columns(thing):
    """(size, pose) of the boxes that make a height map or a point cloud."""
    side = thing.resolution
    if thing.shape == "points":
        cells = np.unique(np.floor(np.reshape(thing.points, (-1, 3)) / side), axis=0)
        return [((side,) * 3, from_xyz_rpy((cell + 0.5) * side)) for cell in cells]
    heights = np.array(thing.heights)
    middle = (np.array(heights.shape) - 1) / 2
    return [
        ((side, side, top), from_xyz_rpy((*((at - middle) * side)[::-1], top / 2)))
        for at, top in zip(np.argwhere(heights > 0), heights[heights > 0], strict=True)
    ]


def _walls(thing):
    """(size, pose) of the boxes that make a container's wall."""
    (length, width, height), wall = thing.extent, thing.wall
    if thing.round:
        turns = np.arange(STAVES) * 2 * np.pi / STAVES
        sides = [(turn, length, length * np.sin(np.pi / STAVES) + 2 * SKIN) for turn in turns]
    else:
        sides = [(k * np.pi / 2, *(length, width)[:: (-1) ** k]) for k in range(4)]
    return [
        (
            (wall, span, height),
            from_xyz_rpy(rpy=(0, 0, turn)) @ from_xyz_rpy(((far - wall) / 2, 0, 0)),
        )
        for turn, far, span in sides
    ]


def bodies_of(thing, skin=SKIN):
    """The object's shapes, each smaller by `skin` a side. A mesh keeps its size."""

    def body(size, offset, cylinder=False):
        x, y, z = np.maximum(np.subtract(size, 2 * skin), 1e-4)
        shape = coal.Cylinder(x / 2, z) if cylinder else coal.Box(x, y, z)
        return Body(thing.id, shape, offset, skin)

    match thing.shape:
        case "mesh":
            mesh = coal.MeshLoader().load(str(resolve(thing.mesh)), np.full(3, thing.scale or 1.0))
            return [Body(thing.id, mesh, np.eye(4))]
        case "sphere":
            return [Body(thing.id, coal.Sphere(max(thing.radius - skin, 1e-4)), np.eye(4), skin)]
        case "heightmap" | "points":
            return [body(*column) for column in _columns(thing)]
        case "container":
            length, width, height = thing.extent
            under = from_xyz_rpy((0, 0, (thing.wall - height) / 2))
            floor = body((length, width, thing.wall), under, thing.round)
            return [floor, *(body(*wall) for wall in _walls(thing))]
    return [body(thing.extent, np.eye(4), thing.round)]


def distance(a, world_T_a, b, world_T_b):
    """Metres between two bodies; 0 or less where they collide."""
    at_a, at_b = (coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (world_T_a, world_T_b))
    return coal.distance(
        a.shape, at_a, b.shape, at_b, coal.DistanceRequest(), coal.DistanceResult()
    )


def separation_of(first, first_pose, second, second_pose):
    """The least distance between two lists of bodies, given the pose of each list's owner."""
    return min(
        distance(a, first_pose @ a.offset, b, second_pose @ b.offset) for a in first for b in second
    )


def swept_box(body, poses):
    """The corners (2, 3) of a box along the world's axes around the body at `poses` (n, 4, 4)."""
    centre, half = body.box
    centres, reach = poses[:, :3, :3] @ centre + poses[:, :3, 3], np.abs(poses[:, :3, :3]) @ half
    return np.array([(centres - reach).min(axis=0), (centres + reach).max(axis=0)])


def approaches(a, poses_a, b, poses_b, within):
    """Yield (state, distance) wherever two moving bodies are nearer than `within`.

    A state is passed over if the bounding boxes are apart along one of their axes, or if the bodies
    cannot have moved far enough since their last exact distance.
    """
    if a.box[1].max() < b.box[1].max():
        a, poses_a, b, poses_b = b, poses_b, a, poses_a
    (centre_a, half_a), (centre_b, half_b) = a.box, b.box
    a_T_b = np.linalg.inv(poses_a) @ poses_b
    turn = a_T_b[:, :3, :3]
    shift = turn @ centre_b + a_T_b[:, :3, 3] - centre_a
    along_a = np.abs(shift) - half_a - np.abs(turn) @ half_b
    along_b = np.abs(np.einsum("ni,nij->nj", shift, turn)) - half_b - half_a @ np.abs(turn)
    near = np.flatnonzero(np.maximum(along_a, along_b).max(axis=1) < within)
    while len(near):
        state = near[0]
        gap = distance(a, np.eye(4), b, a_T_b[state])
        if gap < within:
            yield state, gap
        moved = np.linalg.norm(shift[near] - shift[state], axis=1)
        moved += (
            np.linalg.norm(half_b) * np.linalg.norm(turn[near] - turn[state], axis=(1, 2)) / 2**0.5
        )
        near = near[moved > max(gap - within, min(gap / 2, 2e-4), 1e-9)]
