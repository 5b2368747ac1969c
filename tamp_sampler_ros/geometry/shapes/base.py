"""The `Shape` interface, and the values that it gives."""

from abc import ABC, abstractmethod
from functools import cached_property
from math import atan2, cos, hypot, radians
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.decomposition import Samples, sample_triangles
from tamp_sampler_ros.geometry.pieces import ConvexPieces, piece_vertices
from tamp_sampler_ros.geometry.triangles import MassProperties, Triangles, mass_properties
from tamp_sampler_ros.model.pose import ZERO, Array, Triple

if TYPE_CHECKING:
    from trimesh import Trimesh

LEVEL = cos(radians(2))  # of the steepest slope that counts as level
SAMPLE_SPACING = 0.002  # metres between the samples of a surface, in the mean
MOST_SAMPLES = 30_000


class StablePose(NamedTuple):
    """A way to lie on a level surface.

    `frame` (4, 4) is in the shape's own, at its centre of mass or over it, and its z then points
    up. It is `height` above the surface. The shape stays within `halves` along its x and y, or if
    `round` within that radius. One that `rolls` touches the surface in a line or a point.
    """

    frame: Array
    height: float
    halves: tuple[float, float]
    round: bool = False
    rolls: bool = False

    @property
    def radius(self) -> float:
        """Of the disc that it covers."""
        return self.halves[0] if self.round else hypot(*self.halves)

    def tilt(self, pose: Array) -> float:
        """The cosine of the angle by which the shape at `pose` is off this way of lying."""
        return float(pose[2, :3] @ self.frame[:3, 2])

    def yaw(self, pose: Array) -> float:
        x, y = (pose[:2, :3] @ self.frame[:3, 0]).tolist()
        return atan2(y, x)


class SupportSurface(NamedTuple):
    """Where a shape carries things: about the origin of `frame` in the world, across its z.

    It is a rectangle of `halves`, or if `round` a disc. It is `walled` inside a container.
    """

    frame: Array
    halves: tuple[float, float]
    round: bool = False
    walled: bool = False

    def level(self, under: Array | None = None) -> float:
        """Its height at its middle, or, since it may slope a little, `under` a point."""
        (_, _, nx, x), (_, _, ny, y), (_, _, nz, z) = self.frame[:3].tolist()
        return z if under is None else float(z - (nx * (under[0] - x) + ny * (under[1] - y)) / nz)

    def room(self, point: Array) -> float:
        """From a point over it to its nearest edge; negative beyond that."""
        x, y = ((point - self.frame[:3, 3]) @ self.frame[:3, :2]).tolist()
        if self.round:
            return self.halves[0] - hypot(x, y)
        return min(self.halves[0] - abs(x), self.halves[1] - abs(y))


class OppositeFaces(NamedTuple):
    """Two parallel parts of a surface that are `width` apart, across the z of each of `frames`.

    They reach `halves` along its x and y, or if `round` that radius. The faces of a wall
    leave only `room` beside them for a finger. Those of a `spherical` shape lie across any axis.
    """

    frames: list[Array]
    width: float
    halves: tuple[float, float]
    round: bool = False
    spherical: bool = False
    room: float = np.inf


class Shape(ABC):
    """Geometry in an object's own frame, in metres. A `pose` is (4, 4), of that frame in the world.

    A new kind needs `extent`, `centre`, `mesh`, `pieces` and `stable_poses`. The rest follows from
    those, and a kind overrides what it knows in closed form.
    """

    extent: Triple
    """The size of its bounding box."""

    centre: Triple = ZERO
    """Of its bounding box."""

    symmetry: Literal["none", "box", "axial", "spherical"] = "none"
    """The turns that leave it as it is: half turns about its axes, any about z, or any at all."""

    primitive: int | None = None
    """Its kind of piece, if it is one piece about its origin."""

    regular: bool = False
    """Whether it is made of a few exact faces, so that its `pieces` are the shape itself."""

    estimated: bool = False
    """Whether a camera has measured it, and its hidden side is a guess."""

    wall: float = 0.0
    """The thickness of a container's walls and floor."""

    @property
    @abstractmethod
    def mesh(self) -> Triangles:
        """Its surface, wound so that normals point out."""

    @property
    @abstractmethod
    def pieces(self) -> ConvexPieces:
        """Convex pieces that enclose it."""

    @abstractmethod
    def stable_poses(self, pose: Array, freedom: int = 0) -> list[StablePose]:
        """How it can lie. The first is the nearest to `pose`.

        With `freedom` 1 those that look the same follow, and with 2 others too.
        """

    @property
    def coarse_pieces(self) -> ConvexPieces:
        """The same for a bystander, which may do with fewer."""
        return self.pieces

    @property
    def round(self) -> bool:
        """Whether turning it about its z axis changes nothing."""
        return self.symmetry in ("axial", "spherical")

    @property
    def centred(self) -> "Shape":
        """The same geometry, shifted so that `centre` is at the origin, as one movable body."""
        return self

    @cached_property
    def mass_properties(self) -> MassProperties:
        return mass_properties(*self.mesh)

    @property
    def centre_of_mass(self) -> Array:
        return self.mass_properties.centre

    @cached_property
    def samples(self) -> Samples:
        """Of its whole surface, about SAMPLE_SPACING apart."""
        vertices, faces = self.mesh
        a, b, c = (corners := vertices[faces]).swapaxes(0, 1)
        area = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
        count = int(np.clip(area / SAMPLE_SPACING**2, 500, MOST_SAMPLES))
        return sample_triangles(corners, count)[0]

    def some_samples(self, most: int) -> Samples:
        points, normals = self.samples
        return Samples(points[:, :most].copy(), normals[:, :most].copy())

    def opposite_faces(self) -> list[OppositeFaces] | None:
        """All that can be pinched, or None if that must be searched for among `samples`."""
        return None

    def signed_distance(self, points: Array) -> Array:
        """From points (n, 3) to its surface, negative inside. From `samples`, to within 2 mm."""
        from scipy.spatial import KDTree  # SciPy is slow to import

        on, normals = (rows.T for rows in self.samples)
        distances, nearest = KDTree(on).query(points, k=4)
        sides = ((points[:, None] - on[nearest]) * normals[nearest]).sum(axis=(1, 2))
        return np.copysign(distances[:, 0], sides)

    def covers(self, pose: Array, point: Array, slack: float = 0.0) -> bool:
        """Whether a point of the world is inside its bounds, grown by `slack` a side."""
        x, y, z = ((point - pose[:3, 3]) @ pose[:3, :3] - self.centre).tolist()
        length, width, height = (side / 2 + slack for side in self.extent)
        within = hypot(x, y) <= length if self.round else abs(x) <= length and abs(y) <= width
        return within and abs(z) <= height

    def reach(self, direction: Array) -> float:
        """How far it extends from its origin along a unit vector: its support function."""
        return float((self.mesh[0] @ direction).max())

    def bottom(self, pose: Array) -> float:
        """The height of its lowest point."""
        return float(pose[2, 3]) - self.reach(-pose[2, :3])

    def top(self, pose: Array) -> float:
        """The height of its highest point."""
        return float(pose[2, 3]) + self.reach(pose[2, :3])

    def support_surface(self, pose: Array) -> SupportSurface | None:
        """Where it carries things, if it has a level place for that."""
        return None

    def convex_hulls(self) -> list[Array]:
        """The vertices (n, 3) of each of `pieces`, for simulators and other planners."""
        pieces, hulls = self.pieces
        return [piece_vertices(piece, hulls) for piece in pieces]

    def to_trimesh(self) -> "Trimesh":
        from trimesh import Trimesh  # slow to import

        return Trimesh(*self.mesh, process=False)
