"""Which controller drives which joints: by default names, or from a controllers file."""

from dataclasses import dataclass
from fnmatch import fnmatch
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import read_yaml
from tamp_sampler_ros.model.schema import Name, Record, parse, require_unique
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS

Interface = Literal["topics", "actions"]
Kind = Literal[
    "FollowJointTrajectory", "JointTrajectory", "GripperCommand", "ParallelGripperCommand"
]
MANAGER = "moveit_simple_controller_manager"
PLUGINS = (
    ("*JointTrajectoryController", "FollowJointTrajectory", "follow_joint_trajectory"),
    ("parallel_gripper*", "ParallelGripperCommand", "gripper_cmd"),
    ("*/GripperActionController", "GripperCommand", "gripper_cmd"),
)


class ControllerSettings(Record):
    controllers: str = Field(
        default="",
        description="A moveit_controllers.yaml, a ros2_controllers.yaml, or the folder of a MoveIt "
        "configuration with one; empty for default names.",
    )
    interface: Interface = Field(
        default="topics", description="How the default controllers are reached."
    )
    squeeze: float = Field(
        default=0.25,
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


def _mapping(data: Any, *keys: str) -> dict[Any, Any]:
    """What lies under `keys`, or nothing."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _ros2_control(data: dict[Any, Any]) -> dict[str, Any]:
    """The controllers of ros2_control's file, in the form of MoveIt's."""
    found: dict[str, Any] = {}
    for name, entry in _mapping(data, "controller_manager", "ros__parameters").items():
        own, plugin = _mapping(data, name, "ros__parameters"), str(_mapping(entry).get("type"))
        for pattern, kind, action in PLUGINS:
            if fnmatch(plugin, pattern):
                joints = [own["joint"]] if "joint" in own else own.get("joints")
                found.setdefault(name, {"type": kind, "action_ns": action, "joints": joints})
    return found | {"controller_names": list(found)}


def _entries(uri: str) -> dict[str, _Entry]:
    """Of a package's two files, MoveIt's counts if it lists controllers."""
    path = resolve(uri)
    if path.is_dir():
        moveit = path / "config" / "moveit_controllers.yaml"
        listed = moveit.is_file() and _mapping(read_yaml(moveit), MANAGER)
        path = moveit if listed else moveit.with_name("ros2_controllers.yaml")
    data = read_yaml(path)
    data = _mapping(data, "/**") or data
    data = (
        _ros2_control(data)
        if _mapping(data, "controller_manager")
        else _mapping(data, MANAGER) or data
    )
    names = parse(_Manager, data, str(path)).controller_names
    return {name: parse(_Entry, data.get(name), f"{path}: {name}") for name in names}


def read_controllers(cell: Cell, uri: str) -> Controllers:
    """The file's controllers for the cell's arms. Of two for one joint, the default one counts.

    A gripper that the file leaves out is looked for under its default name.
    """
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
    if not trajectories:
        raise InputError(f"{uri}: no trajectory controller has a joint of the arms")
    return Controllers(
        tuple(trajectories), default_controllers(cell, "actions").grippers | grippers
    )


def choose_controllers(cell: Cell, settings: ControllerSettings) -> Controllers:
    if settings.controllers:
        return read_controllers(cell, settings.controllers)
    return default_controllers(cell, settings.interface)
