"""A cell's kinematic tree as the records of a collision model."""

import numpy as np
import pinocchio as pin

from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array, invert, with_z
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import ENDLESS
from tamp_sampler_ros.robot.records import DOF, JOINT, Dof, Joint


def joint_records(cell: Cell) -> tuple[Records[Joint], list[Array]]:
    """The joints in Pinocchio's order, and for each the pose of Pinocchio's frame in ours."""
    model, joints = cell.model, np.zeros(cell.model.njoints, JOINT)
    joints["world"], joints["value"] = np.eye(4), np.nan
    data, ours_T_pin = model.createData(), [np.eye(4)]
    for row in range(1, model.njoints):
        joint, parent = joints[row], model.parents[row]
        twist = pin.computeJointJacobian(model, data, cell.expand(cell.home), row)
        linear, angular = np.split(twist.reshape(6, -1)[:, row - 1], 2)
        turn = with_z((linear + angular) / np.linalg.norm(linear + angular))
        ours_T_pin.append(invert(turn))
        joint["parent"], joint["depth"] = parent, joints["depth"][parent] + 1
        joint["slides"], joint["dof"] = not angular.any(), cell.leader[row - 1]
        joint["multiplier"], joint["shift"] = cell.multiplier[row - 1], cell.offset[row - 1]
        joint["offset"] = ours_T_pin[parent] @ model.jointPlacements[row].homogeneous @ turn
        ends = [cell.expand(end)[row - 1] for end in (cell.limits.lower, cell.limits.upper)]
        stroke = np.abs(ends).max() if joint["slides"] else 0.0
        joint["length"] = np.linalg.norm(joint["offset"][:3, 3]) + stroke
    return joints, ours_T_pin


def dof_records(cell: Cell) -> Records[Dof]:
    dofs = np.zeros(len(cell.joints), DOF)
    for field in ("lower", "upper", "velocity", "acceleration"):
        dofs[field] = getattr(cell.limits, field)
    dofs["endless"] = cell.limits.upper >= ENDLESS
    for number, arm in enumerate(cell.arms.values()):
        dofs["arms"][list(arm.joints)] |= 1 << number
    return dofs


def ancestors(cell: Cell, joint: int) -> list[int]:
    """The Pinocchio joints from the world's child down to `joint`."""
    return list(cell.model.supports[joint])[1:]


def moving_dofs(cell: Cell, joint: int) -> set[int]:
    """The dofs that move what Pinocchio's `joint` carries."""
    return {int(cell.leader[row - 1]) for row in ancestors(cell, joint)}
