"""Boxes, cylinders and spheres, each about its centre."""

from functools import cached_property
from math import hypot, inf, pi

import numpy as np

from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, SPHERE
from tamp_sampler_ros.geometry.pieces import ConvexPieces, primitive
from tamp_sampler_ros.geometry.shapes.base import (
    LEVEL,
    OppositeFaces,
    Shape,
    StablePose,
    SupportSurface,
)
from tamp_sampler_ros.geometry.triangles import Triangles, ball, prism
from tamp_sampler_ros.model.pose import EYE, Array, Triple, from_xyz_rpy, with_z

SAME_HEIGHT = 0.004  # metres by which two sides of a box may differ and still look the same


def _face(axis: int, sign: int) -> Array:
    turn = EYE.copy()
    turn[:3, :3] = np.roll(np.eye(3), axis + 1, axis=0) * (1, sign, sign)
    return turn


FACES = {(axis, sign): _face(axis, sign) for axis in range(3) for sign in (1, -1)}
"""Frames whose z is ± an axis of a shape, and whose x is the next axis."""

DIAMETERS = [from_xyz_rpy(rpy=(0, -pi / 2, k * pi / 12)) for k in range(24)]
"""Frames whose z lies across a shape's own, which is their x."""


def _from_outside(beyond: Array) -> Array:
    """The signed distance of points that are so far `beyond` each of some perpendicular faces."""
    return np.linalg.norm(beyond.clip(min=0), axis=1) + beyond.max(axis=1).clip(max=0)


class Primitive(Shape):
    """One convex piece."""

    regular = True
    primitive: int

    @cached_property
    def mesh(self) -> Triangles:
        return prism(self.round, self.extent)

    @cached_property
    def pieces(self) -> ConvexPieces:
        return primitive(self.primitive, np.divide(self.extent, 2))

    @property
    def centre_of_mass(self) -> Array:
        return EYE[:3, 3]

    def on_face(self, axis: int, sign: int) -> StablePose:
        """With that end of an axis up."""
        extent = self.extent
        halves = extent[(axis + 1) % 3] / 2, extent[(axis + 2) % 3] / 2
        return StablePose(FACES[axis, sign], extent[axis] / 2, halves, self.round)

    def support_surface(self, pose: Array) -> SupportSurface | None:
        rest = self.stable_poses(pose)[0]
        if rest.rolls or (frame := pose @ rest.frame)[2, 2] <= LEVEL:
            return None
        frame[:3, 3] += rest.height * frame[:3, 2]
        return SupportSurface(frame, rest.halves, rest.round)


class Box(Primitive):
    symmetry, primitive = "box", BOX

    def __init__(self, size: Triple) -> None:
        self.extent = size

    def reach(self, direction: Array) -> float:
        (x, y, z), (length, width, height) = direction.tolist(), self.extent
        return (abs(x) * length + abs(y) * width + abs(z) * height) / 2

    def signed_distance(self, points: Array) -> Array:
        return _from_outside(abs(points) - np.divide(self.extent, 2))

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        rises = pose[2, :3].tolist()
        sizes = list(map(abs, rises))
        axis = sizes.index(max(sizes))
        faces = [(axis, 1 if rises[axis] > 0 else -1)]
        if freedom:
            height, slack = self.extent[axis], SAME_HEIGHT if freedom == 1 else inf
            faces += [
                f for f in FACES if f != faces[0] and abs(self.extent[f[0]] - height) <= slack
            ]
        return [self.on_face(*face) for face in faces]

    def opposite_faces(self) -> list[OppositeFaces]:
        x, y, z = self.extent
        return [
            OppositeFaces([FACES[axis, 1], FACES[axis, -1]], width, (a / 2, b / 2))
            for axis, (width, a, b) in enumerate(((x, y, z), (y, z, x), (z, x, y)))
        ]


class Cylinder(Primitive):
    symmetry, primitive = "axial", CYLINDER

    def __init__(self, radius: float, height: float) -> None:
        self.radius, self.height, self.extent = radius, height, (2 * radius, 2 * radius, height)

    def reach(self, direction: Array) -> float:
        x, y, z = direction.tolist()
        return hypot(x, y) * self.radius + abs(z) * self.height / 2

    def signed_distance(self, points: Array) -> Array:
        x, y, z = points.T
        return _from_outside(np.c_[np.hypot(x, y) - self.radius, abs(z) - self.height / 2])

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        """One that stands keeps its end up. One that lies may, with `freedom`, be stood up."""
        x, y, z = pose[2, :3].tolist()
        standing = self.on_face(2, -1 if z < -0.5 else 1)
        if abs(z) > 0.5:
            return [standing]
        frame, across = EYE.copy(), hypot(x, y)
        frame[:3, :3] = (0, y / across, x / across), (0, -x / across, y / across), (1, 0, 0)
        lying = StablePose(frame, self.radius, (self.height / 2, self.radius), rolls=True)
        return [lying, standing] if freedom else [lying]

    def opposite_faces(self) -> list[OppositeFaces]:
        ends = [FACES[2, 1], FACES[2, -1]]
        return [
            OppositeFaces(DIAMETERS, 2 * self.radius, (self.height / 2, 0.0)),
            OppositeFaces(ends, self.height, (self.radius, self.radius), round=True),
        ]


class Sphere(Primitive):
    symmetry, primitive = "spherical", SPHERE

    def __init__(self, radius: float) -> None:
        self.radius, self.extent = radius, (2 * radius,) * 3

    @cached_property
    def mesh(self) -> Triangles:
        return ball(self.radius)

    def reach(self, direction: Array) -> float:
        return self.radius

    def signed_distance(self, points: Array) -> Array:
        return np.linalg.norm(points, axis=1) - self.radius

    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        return [StablePose(with_z(pose[2, :3]), self.radius, (self.radius,) * 2, True, True)]

    def opposite_faces(self) -> list[OppositeFaces]:
        return [OppositeFaces(DIAMETERS, 2 * self.radius, (0.0, 0.0), spherical=True)]
