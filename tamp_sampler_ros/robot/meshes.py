"""The robots' real collision geometry, as Coal shapes and as triangles."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import coal
import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell

Triangles = tuple[Array, NDArray[np.int64]]
"""Vertices (n, 3), and faces (m, 3) that index them."""


@dataclass(frozen=True)
class Part:
    """One collision element of a link. `joint` is the Pinocchio joint that carries it."""

    link: str
    joint: int
    joint_T_part: Array
    shape: Any


class Meshes:
    """All collision elements of a cell."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        try:
            geometry = pin.buildGeomFromUrdfString(
                cell.model, cell.description.text, pin.GeometryType.COLLISION, package_dirs=[]
            )
        except (ValueError, RuntimeError) as error:
            raise InputError(f"robots: a collision mesh cannot be read: {error}") from None
        self.parts = [
            Part(
                cell.model.frames[part.parentFrame].name,
                part.parentJoint,
                part.placement.homogeneous,
                part.geometry,
            )
            for part in geometry.geometryObjects
        ]

    def poses(self, q: Array) -> list[Array]:
        """`world_T_part` for each of `parts`."""
        data = self.cell.model.createData()
        pin.forwardKinematics(self.cell.model, data, self.cell.expand(q))
        return [data.oMi[part.joint].homogeneous @ part.joint_T_part for part in self.parts]


def read_mesh(path: Path, scale: float) -> Any:
    """A mesh file as a Coal shape."""
    try:
        return coal.MeshLoader().load(str(path), np.full(3, scale))
    except (ValueError, RuntimeError):
        raise InputError(f"{path}: not a triangle mesh in STL, OBJ, PLY or DAE form") from None


def collide(a: Any, world_T_a: Array, b: Any, world_T_b: Array) -> bool:
    """Whether two Coal shapes touch."""
    at_a, at_b = (coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (world_T_a, world_T_b))
    return bool(coal.collide(a, at_a, b, at_b, coal.CollisionRequest(), coal.CollisionResult()))


def triangles(shape: Any) -> Triangles:
    """A Coal shape's surface in its own frame. Round shapes are within 1% of their radius."""
    if isinstance(shape, coal.BVHModelBase):
        faces = [shape.tri_indices(i) for i in range(shape.num_tris)]
        return np.array(shape.vertices()), np.array([(f[0], f[1], f[2]) for f in faces])
    from scipy.spatial import ConvexHull

    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    if isinstance(shape, coal.Box):
        points = (2.0 * np.indices((2, 2, 2)).reshape(3, -1).T - 1) * shape.halfSide
    else:
        if isinstance(shape, coal.Sphere):
            rise = np.linspace(-np.pi / 2, np.pi / 2, 13)
            rings = shape.radius * np.c_[np.cos(rise), np.sin(rise)]
        else:
            rings = np.array([(shape.radius, side * shape.halfLength) for side in (-1, 1)])
        points = np.array([(r * np.cos(a), r * np.sin(a), z) for r, z in rings for a in turn])
    return points, ConvexHull(points).simplices.astype(np.int64)
