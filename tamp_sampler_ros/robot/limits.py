"""Joint limits: the URDF's, the cell file's, and those of MoveIt's `joint_limits.yaml`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel, FiniteFloat, model_validator

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError, nearest, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.uris import resolve

UNUSED = (
    *("has_position_limits", "has_deceleration_limits", "max_deceleration", "has_effort_limits"),
    *("max_effort", "has_soft_limits", "soft_lower_limit", "soft_upper_limit", "k_position"),
    *("k_velocity", "angle_wraparound"),
)
"""The other keys that MoveIt and ros2_control know."""


@dataclass(frozen=True)
class Limits:
    """One value for each of a cell's joints. A jerk without a limit is infinite."""

    lower: Array
    upper: Array
    velocity: Array
    acceleration: Array
    jerk: Array


class _MoveItJoint(BaseModel):
    min_position: FiniteFloat | None = None
    max_position: FiniteFloat | None = None
    has_velocity_limits: bool = True
    max_velocity: FiniteFloat | None = None
    has_acceleration_limits: bool = True
    max_acceleration: FiniteFloat | None = None
    has_jerk_limits: bool = True
    max_jerk: FiniteFloat | None = None

    @model_validator(mode="before")
    @classmethod
    def _spelt_right(cls, data: Any) -> Any:
        """Other programs keep keys here too, so only one that is like a known key is refused."""
        known = [*cls.model_fields, *UNUSED]
        for key in data.keys() - known if isinstance(data, dict) else ():
            if nearest(str(key), known):
                raise ValueError(unknown("key", key, known))
        return data


class _MoveItLimits(BaseModel):
    joint_limits: dict[str, _MoveItJoint]


def read_limits(file: CellFile, model: Any, joints: tuple[str, ...]) -> Limits:
    """The tightest limit that any source gives, for `joints` of a Pinocchio model."""
    rows = [model.getJointId(name) - 1 for name in joints]
    velocity = model.velocityLimit[rows]
    limits = Limits(
        model.lowerPositionLimit[rows],
        model.upperPositionLimit[rows],
        np.where(velocity > 0, velocity, np.inf),
        np.full(len(rows), file.max_acceleration),
        np.full(len(rows), file.max_jerk or np.inf),
    )
    for robot in file.robots:
        if robot.joint_limits is None:
            continue
        path = resolve(robot.joint_limits)
        for name, given in load(_MoveItLimits, path).joint_limits.items():
            if not model.existJointName(robot.prefix + name):
                valid = (joint.removeprefix(robot.prefix) for joint in joints)
                raise InputError(f"{path}: joint_limits: {unknown('joint', name, valid)}")
            if robot.prefix + name in joints:
                _tighten(limits, joints.index(robot.prefix + name), given)
    return limits


def _tighten(limits: Limits, joint: int, given: _MoveItJoint) -> None:
    if given.min_position is not None:
        limits.lower[joint] = max(limits.lower[joint], given.min_position)
    if given.max_position is not None:
        limits.upper[joint] = min(limits.upper[joint], given.max_position)
    for kind in ("velocity", "acceleration", "jerk"):
        value, column = getattr(given, f"max_{kind}"), getattr(limits, kind)
        if getattr(given, f"has_{kind}_limits") and value is not None and value > 0:
            column[joint] = min(column[joint], value)
