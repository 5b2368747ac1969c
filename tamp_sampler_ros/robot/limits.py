"""Joint limits: the URDF's, the cell file's, and those of MoveIt's `joint_limits.yaml`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel, FiniteFloat, model_validator

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError, nearest, unknown
from tamp_sampler_ros.model.files import read_ros_yaml
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.uris import resolve

UNUSED = ("has_position_limits", "k_position", "k_velocity", "angle_wraparound")
"""The other keys that MoveIt and ros2_control know."""


@dataclass(frozen=True)
class Limits:
    """One value for each of a cell's joints. Where there is no limit, it is infinite."""

    lower: Array
    upper: Array
    velocity: Array
    acceleration: Array
    jerk: Array
    effort: Array


class _MoveItJoint(BaseModel):
    min_position: FiniteFloat | None = None
    max_position: FiniteFloat | None = None
    has_velocity_limits: bool = True
    max_velocity: FiniteFloat | None = None
    has_acceleration_limits: bool = True
    max_acceleration: FiniteFloat | None = None
    has_jerk_limits: bool = True
    max_jerk: FiniteFloat | None = None
    has_deceleration_limits: bool = True
    max_deceleration: FiniteFloat | None = None
    has_effort_limits: bool = True
    max_effort: FiniteFloat | None = None
    has_soft_limits: bool = True
    soft_lower_limit: FiniteFloat | None = None
    soft_upper_limit: FiniteFloat | None = None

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


def read_limits(
    file: CellFile, model: Any, joints: tuple[str, ...], rates: dict[str, tuple[float, float]]
) -> Limits:
    """The tightest limit that any source gives, for `joints` of a Pinocchio model.

    `rates` has the URDFs' limits of acceleration and jerk.
    """
    rows = [model.getJointId(name) - 1 for name in joints]
    velocity, effort = model.velocityLimit[rows], model.effortLimit[rows]
    given = np.reshape([rates.get(name, (np.inf, np.inf)) for name in joints], (-1, 2))
    limits = Limits(
        model.lowerPositionLimit[rows],
        model.upperPositionLimit[rows],
        np.where(velocity > 0, velocity, np.inf),
        np.minimum(given[:, 0], file.max_acceleration),
        np.minimum(given[:, 1], file.max_jerk or np.inf),
        np.where(effort > 0, effort, np.inf),
    )
    for robot in file.robots:
        if robot.joint_limits is None:
            continue
        path = resolve(robot.joint_limits)
        for name, own in parse(_MoveItLimits, read_ros_yaml(path), str(path)).joint_limits.items():
            if not model.existJointName(robot.prefix + name):
                valid = (joint.removeprefix(robot.prefix) for joint in joints)
                raise InputError(f"{path}: joint_limits: {unknown('joint', name, valid)}")
            if robot.prefix + name in joints:
                _tighten(limits, joint := joints.index(robot.prefix + name), own)
                if limits.lower[joint] > limits.upper[joint]:
                    raise InputError(f"{path}: joint_limits.{name}: no position is left to it")
    return limits


def _tighten(limits: Limits, joint: int, given: _MoveItJoint) -> None:
    spans = [(given.min_position, given.max_position)]
    if given.has_soft_limits and (given.soft_lower_limit, given.soft_upper_limit) != (0, 0):
        spans.append((given.soft_lower_limit, given.soft_upper_limit))
    for lower, upper in spans:
        if lower is not None:
            limits.lower[joint] = max(limits.lower[joint], lower)
        if upper is not None:
            limits.upper[joint] = min(limits.upper[joint], upper)
    for kind in ("velocity", "acceleration", "deceleration", "jerk", "effort"):
        value, column = getattr(given, f"max_{kind}"), getattr(limits, kind.replace("dec", "acc"))
        if getattr(given, f"has_{kind}_limits") and value:  # Pilz's deceleration is negative
            column[joint] = min(column[joint], abs(value))
