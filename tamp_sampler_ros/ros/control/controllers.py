"""Which controller drives which joints: by default names, or from a controllers file."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.schema import Record, require_unique
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS
from tamp_sampler_ros.ros.control.controller_files import ENDPOINTS, Kind, controller_entries

Interface = Literal["topics", "actions"]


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


def default_controllers(cell: Cell, interface: Interface) -> Controllers:
    """`ARM_arm_controller` and `ARM_gripper_controller`. A shared torso goes to the first arm.

    A mobile base gets none: its controller has to be named in a controllers file.
    """
    path: Kind = "JointTrajectory" if interface == "topics" else "FollowJointTrajectory"
    grip: Kind = "JointTrajectory" if interface == "topics" else "GripperCommand"
    taken = {r.prefix + joint for r in cell.file.robots if r.mobile for joint in BASE_JOINTS}
    trajectories, grippers = [], {}
    for name, arm in cell.arms.items():
        own = tuple(cell.joints[joint] for joint in arm.joints if cell.joints[joint] not in taken)
        taken.update(own)
        trajectories.append(Controller(f"{name}_arm_controller/{ENDPOINTS[path]}", path, own))
        address = f"{name}_gripper_controller/{ENDPOINTS[grip]}"
        grippers[name] = Controller(address, grip, (arm.gripper.joint,))
    return Controllers(tuple(trajectories), grippers)


def read_controllers(cell: Cell, uri: str) -> Controllers:
    """The file's controllers for the cell's arms. Of two for one joint, the default one counts.

    A gripper that the file leaves out is looked for under its default name.
    """
    trajectories: list[Controller] = []
    grippers: dict[str, Controller] = {}
    fingers = {arm.gripper.joint: name for name, arm in cell.arms.items()}
    wanted = {cell.joints[joint] for arm in cell.arms.values() for joint in arm.joints}
    for name, entry in sorted(
        controller_entries(uri).items(), key=lambda item: not item[1].default
    ):
        for joint in entry.joints:
            if not cell.model.existJointName(joint):
                raise InputError(f"{uri}: {name}.joints: {unknown('joint', joint, cell.joints)}")
        try:
            require_unique("joints", entry.joints)
        except ValueError as error:
            raise InputError(f"{uri}: {name}.{error}") from None
        address = entry.address(name)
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
