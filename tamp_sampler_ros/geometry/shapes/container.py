"""A box or a cylinder that is open towards its z."""

from functools import cached_property
from math import cos, pi, tan

import numpy as np

from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER
from tamp_sampler_ros.geometry.pieces import ConvexPieces, box_pieces, primitives
from tamp_sampler_ros.geometry.shapes.base import (
    LEVEL,
    OppositeFaces,
    Shape,
    StablePose,
    SupportSurface,
)
from tamp_sampler_ros.geometry.shapes.primitives import DIAMETERS, Box, Cylinder
from tamp_sampler_ros.geometry.triangles import Triangles, loft
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy

TALL = 1e3  # metres, for a hollow that has no top
STAVES = len(DIAMETERS)  # of a round wall; each faces a diameter


class Container(Shape):
    """The solid `outline`, hollowed so that its walls and floor are `wall` thick."""

    regular = True

    def __init__(self, outline: Box | Cylinder, wall: float) -> None:
        self.outline, self.wall, self.extent = outline, wall, outline.extent
        self.symmetry = "axial" if outline.round else "box"

    @cached_property
    def mesh(self) -> Triangles:
        (x, y, z), wall = self.extent, self.wall
        inside = [(x - 2 * wall, y - 2 * wall, level) for level in (z / 2, wall - z / 2)]
        return loft(self.round, [(x, y, -z / 2), (x, y, z / 2), *inside])

    @cached_property
    def pieces(self) -> ConvexPieces:
        half, wall = np.array(self.extent) / 2, self.wall
        if not self.round:
            lower, upper = np.tile(-half, (5, 1)), np.tile(half, (5, 1))
            upper[range(3), range(3)] = wall - half
            lower[(3, 4), (0, 1)] = half[:2] - wall
            return ConvexPieces(box_pieces(lower, upper))
        floor = from_xyz_rpy((0, 0, wall / 2 - half[2]))
        turns = [from_xyz_rpy(rpy=(0, 0, 2 * pi * k / STAVES)) for k in range(STAVES)]
        inner = (half[0] - wall) * cos(pi / STAVES)
        staves = np.array(turns) @ from_xyz_rpy(((half[0] + inner) / 2, 0, 0))
        stave = (half[0] - inner) / 2, half[0] * tan(pi / STAVES), half[2]
        disc = primitives(CYLINDER, floor[None], np.array([(half[0], half[0], wall / 2)]))
        return ConvexPieces(np.r_[disc, primitives(BOX, staves, np.tile(stave, (STAVES, 1)))])

    def reach(self, direction: Array) -> float:
        return self.outline.reach(direction)

    def signed_distance(self, points: Array) -> Array:
        (x, y, z), wall = self.extent, self.wall
        inside = (x - 2 * wall, y - 2 * wall, 2 * TALL)
        hollow = Cylinder(inside[0] / 2, 2 * TALL) if self.round else Box(inside)
        lowered = points - (0, 0, wall - z / 2 + TALL)
        outer, inner = self.outline.signed_distance(points), -hollow.signed_distance(lowered)
        return np.where((outer > 0) & (inner > 0), np.hypot(outer, inner), np.maximum(outer, inner))

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        """It keeps the side that is up. One that is on its side may, with `freedom`, be righted."""
        first = self.outline.stable_poses(pose)
        on_side = abs(first[0].frame[2, 2]) < 0.5
        return [*first, self.outline.on_face(2, 1)] if freedom and on_side else first

    def support_surface(self, pose: Array) -> SupportSurface | None:
        if pose[2, 2] <= LEVEL:
            return self.outline.support_surface(pose)
        (x, y, z), wall, floor = self.extent, self.wall, pose.copy()
        floor[:3, 3] += (wall - z / 2) * pose[:3, 2]
        return SupportSurface(floor, (x / 2 - wall, y / 2 - wall), self.round, walled=True)

    def opposite_faces(self) -> list[OppositeFaces]:
        """Across its outside, and then across its wall."""
        (x, y, z), wall = self.extent, self.wall
        faces = self.outline.opposite_faces()
        sides = [(DIAMETERS, x, 0.0)]
        if not self.round:
            sides = [
                (DIAMETERS[:: STAVES // 2], x, y),
                (DIAMETERS[STAVES // 4 :: STAVES // 2], y, x),
            ]
        for turns, across, along in sides:
            shifts = [from_xyz_rpy((wall / 2, 0, side * (across - wall) / 2)) for side in (1, -1)]
            frames = [turn @ shift for turn in turns for shift in shifts]
            halves = (z - wall) / 2, max(along / 2 - wall, 0.0)
            faces.append(OppositeFaces(frames, wall, halves, room=across - 2 * wall))
        return faces
