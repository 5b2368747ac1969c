"""Which controller drives which joints: by default names, or from MoveIt's controllers file."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import read_yaml
from tamp_sampler_ros.model.schema import Name, Record, parse, require_unique
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS, resolve

Interface = Literal["topics", "actions"]
Kind = Literal[
    "FollowJointTrajectory", "JointTrajectory", "GripperCommand", "ParallelGripperCommand"
]
MANAGER = "moveit_simple_controller_manager"


class ControllerSettings(Record):
    controllers: str = Field("", description="A moveit_controllers.yaml; empty for default names.")
    interface: Interface = Field("topics", description="How the default controllers are reached.")
    squeeze: float = Field(
        0.25,
        ge=0,
        le=1,
        description="The share of its stroke by which a gripper is sent past an object's width. "
        "Mock hardware, whose fingers nothing stops, needs 0.",
    )


@dataclass(frozen=True)
class Controller:
    """`address` is its topic if `kind` is JointTrajectory, and else its action."""

    address: str
    kind: Kind
    joints: tuple[str, ...]


@dataclass(frozen=True)
class Controllers:
    """`grippers` are by arm."""

    trajectories: tuple[Controller, ...]
    grippers: dict[str, Controller]

    @property
    def all(self) -> tuple[Controller, ...]:
        return (*self.trajectories, *self.grippers.values())


class _Entry(BaseModel):
    type: Kind
    action_ns: str = ""
    default: bool = True
    joints: tuple[Name, ...] = Field(min_length=1)


class _Manager(BaseModel):
    model_config = ConfigDict(extra="allow")
    controller_names: tuple[Name, ...]


def default_controllers(cell: Cell, interface: Interface) -> Controllers:
    """`ARM_arm_controller` and `ARM_gripper_controller`. A shared torso goes to the first arm.

    A mobile base gets none: its controller has to be named in a controllers file.
    """
    topic: tuple[str, Kind] = "joint_trajectory", "JointTrajectory"
    path: tuple[str, Kind] = "follow_joint_trajectory", "FollowJointTrajectory"
    grip: tuple[str, Kind] = "gripper_cmd", "GripperCommand"
    if interface == "topics":
        path = grip = topic
    taken = {r.prefix + joint for r in cell.file.robots if r.mobile for joint in BASE_JOINTS}
    trajectories, grippers = [], {}
    for name, arm in cell.arms.items():
        own = tuple(cell.joints[joint] for joint in arm.joints if cell.joints[joint] not in taken)
        taken.update(own)
        trajectories.append(Controller(f"{name}_arm_controller/{path[0]}", path[1], own))
        address = f"{name}_gripper_controller/{grip[0]}"
        grippers[name] = Controller(address, grip[1], (arm.gripper.joint,))
    return Controllers(tuple(trajectories), grippers)


def _entries(uri: str) -> dict[str, _Entry]:
    path = resolve(uri)
    data: Any = read_yaml(path)
    if isinstance(data, dict):
        data = data.get(MANAGER, data)
    manager = parse(_Manager, data, str(path))
    return {
        name: parse(_Entry, data.get(name), f"{path}: {name}") for name in manager.controller_names
    }


def read_controllers(cell: Cell, uri: str) -> Controllers:
    """The file's controllers for the cell's arms. Of two for one joint, the default one counts."""
    trajectories: list[Controller] = []
    grippers: dict[str, Controller] = {}
    fingers = {arm.gripper.joint: name for name, arm in cell.arms.items()}
    wanted = {cell.joints[joint] for arm in cell.arms.values() for joint in arm.joints}
    for name, entry in sorted(_entries(uri).items(), key=lambda item: not item[1].default):
        for joint in entry.joints:
            if not cell.model.existJointName(joint):
                raise InputError(f"{uri}: {name}.joints: {unknown('joint', joint, cell.joints)}")
        try:
            require_unique("joints", entry.joints)
        except ValueError as error:
            raise InputError(f"{uri}: {name}.{error}") from None
        address = f"{name}/{entry.action_ns}".rstrip("/")
        joints = tuple(joint for joint in entry.joints if joint in cell.index)
        if own := fingers.keys() & set(joints):
            if len(own) > 1 or wanted.intersection(joints):
                raise InputError(f"{uri}: {name}: a gripper needs a controller of its own")
            grippers.setdefault(fingers[min(own)], Controller(address, entry.type, tuple(own)))
        elif wanted.intersection(joints) and entry.type.endswith("JointTrajectory"):
            taken = {joint for other in trajectories for joint in other.joints}
            if taken.isdisjoint(joints):
                trajectories.append(Controller(address, entry.type, joints))
    for joint, arm in fingers.items():
        if arm not in grippers:
            raise InputError(f"{uri}: no controller has {joint}, the {arm} arm's gripper joint")
    if not trajectories:
        raise InputError(f"{uri}: no trajectory controller has a joint of the arms")
    return Controllers(tuple(trajectories), grippers)


def choose_controllers(cell: Cell, settings: ControllerSettings) -> Controllers:
    if settings.controllers:
        return read_controllers(cell, settings.controllers)
    return default_controllers(cell, settings.interface)
