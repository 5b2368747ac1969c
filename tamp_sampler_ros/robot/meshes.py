"""The robots' real collision geometry, as Coal shapes and as triangles."""

from dataclasses import dataclass
from typing import Any

import coal
import numpy as np
import pinocchio as pin

from tamp_sampler_ros.geometry.decomposition import convex_hull
from tamp_sampler_ros.geometry.mesh_files import lost_a_material
from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell


@dataclass(frozen=True)
class Part:
    """One collision element of a link. `joint` is the Pinocchio joint that carries it."""

    link: str
    joint: int
    joint_T_part: Array
    shape: Any


def whole(shape: Any) -> Any:
    """`shape`, or the hull of all its vertices if Coal has lost some of its faces."""
    if not isinstance(shape, coal.BVHModelBase) or not lost_a_material(*triangles(shape)):
        return shape
    hull = convex_hull(np.array(shape.vertices()))
    vertices, faces = hull.points, hull.simplices.astype(np.int64)
    a, b, c = vertices[faces].swapaxes(0, 1)
    inward = (np.cross(b - a, c - a) * hull.equations[:, :3]).sum(axis=1) < 0
    faces[inward] = faces[inward, ::-1]
    model = coal.BVHModelOBBRSS()
    model.beginModel(len(faces), len(vertices))
    model.addVertices(vertices)
    model.addTriangles(faces)
    model.endModel()
    model.computeLocalAABB()
    return model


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
                whole(part.geometry),
            )
            for part in geometry.geometryObjects
        ]

    def poses(self, q: Array) -> list[Array]:
        """`world_T_part` for each of `parts`."""
        data = self.cell.model.createData()
        pin.forwardKinematics(self.cell.model, data, self.cell.expand(q))
        return [data.oMi[part.joint].homogeneous @ part.joint_T_part for part in self.parts]


def collide(a: Any, world_T_a: Array, b: Any, world_T_b: Array) -> bool:
    """Whether two Coal shapes touch."""
    at_a, at_b = (coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (world_T_a, world_T_b))
    return bool(coal.collide(a, at_a, b, at_b, coal.CollisionRequest(), coal.CollisionResult()))
