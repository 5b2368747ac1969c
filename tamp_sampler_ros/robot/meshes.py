"""The robots' real collision geometry, as Coal shapes and as triangles."""

from dataclasses import dataclass
from typing import Any

import coal
import pinocchio as pin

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


def collide(a: Any, world_T_a: Array, b: Any, world_T_b: Array) -> bool:
    """Whether two Coal shapes touch."""
    at_a, at_b = (coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (world_T_a, world_T_b))
    return bool(coal.collide(a, at_a, b, at_b, coal.CollisionRequest(), coal.CollisionResult()))
