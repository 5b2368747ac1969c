"""A cell: its robots as one kinematic model, with named joints, arms and cameras."""

import xml.etree.ElementTree as ET
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pinocchio as pin

from tamp_sampler_ros.model.cell_file import ArmEntry, CameraEntry, CellFile, Gripper
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.description import ROOT, Tool, add_tool, compose
from tamp_sampler_ros.robot.description.urdf import numbers, pose_of
from tamp_sampler_ros.robot.limits import read_limits

OVERSHOOT = 0.01  # a measured joint may be this far past its limit, in radians or metres
MARKER_SIZE, MARKER_REACH = 0.01, 0.04
"""Metres. A link with only one drawn solid just marks a frame if that is no larger than the first,
or if all of it lies within the second of a TCP."""


def _direction(axis: str) -> Array:
    return np.eye(3)["xyz".index(axis[-1])] * (-1.0 if axis[0] == "-" else 1.0)


@dataclass(frozen=True)
class Arm:
    """`joints` run from the world to the TCP, a base or shared torso included.

    They and `finger` index `Cell.joints`. `approach` and `closing` are unit vectors of the TCP.
    """

    name: str
    tcp: str
    approach: Array
    closing: Array
    gripper: Gripper
    joints: tuple[int, ...]
    finger: int


@dataclass(frozen=True)
class CellCamera:
    """It is fixed to `link`, and moved by `joints`, which index `Cell.joints`.

    `arm` is the arm that carries it, if only one does. `body` is the link of its housing.
    """

    name: str
    entry: CameraEntry
    link: str
    joints: tuple[int, ...]
    arm: str | None
    body: str | None

    @property
    def moves(self) -> bool:
        return bool(self.joints)

    @property
    def triggered(self) -> bool:
        return self.entry.trigger is not None


class Cell:
    """A configuration `q` has one value for each of `joints`; mimic joints follow and have none.

    `model` is the Pinocchio model, whose configurations `expand` makes from ours.
    Each of `tools` is a further link. `mounts` has each camera's optical frame in its link; a pose
    that tf gives is put there once it is known.
    """

    def __init__(self, file: CellFile, tools: tuple[Tool, ...] = ()) -> None:
        self.file, self.tools = file, tools
        self.description = compose(file.robots, tools)
        bodies = {name: self._add_body(name, entry) for name, entry in file.cameras.items()}
        try:
            self.model = pin.buildModelFromXML(self.description.text)
        except ValueError as error:
            raise InputError(f"robots: not a valid URDF: {error}") from None
        every = list(self.model.names)[1:]
        mimics = {
            joint.attrib["name"]: mimic
            for joint in self.description.urdf.findall("joint")
            for mimic in joint.findall("mimic")
        }
        self.joints: tuple[str, ...] = tuple(name for name in every if name not in mimics)
        self.index = {name: number for number, name in enumerate(self.joints)}
        self.leader = np.zeros(len(every), dtype=np.int64)
        self.multiplier, self.offset = np.ones(len(every)), np.zeros(len(every))
        for row, name in enumerate(every):
            for _ in mimics:
                if (mimic := mimics.get(name)) is not None:
                    self.offset[row] += self.multiplier[row] * float(mimic.get("offset", 0))
                    self.multiplier[row] *= float(mimic.get("multiplier", 1))
                    name = mimic.get("joint", "")
            self.leader[row] = self._joint(name, f"robots: mimic of {every[row]}")
        self.limits = read_limits(file, self.model, self.joints, self.description.rates)
        self.arms = {name: self._arm(name, entry) for name, entry in file.arms.items()}
        self.cameras = {name: self._camera(name, body) for name, body in bodies.items()}
        self.mounts = {name: c.mount for name, c in file.cameras.items() if c.mount is not None}
        self.home = np.zeros(len(self.joints))
        for arm in self.arms.values():
            self.home[arm.finger] = arm.gripper.open
        self.home = self.configuration(file.home, "home")
        links = self.description.links
        for name in self.description.drawn_only:
            if len(drawn := links[name].findall("collision")) == 1 and self._marks(name, drawn[0]):
                links[name].remove(drawn[0])

    @classmethod
    def load(cls, path: str | Path) -> "Cell":
        file = load(CellFile, path)
        try:
            return cls(file)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _marks(self, link: str, drawn: ET.Element) -> bool:
        """Whether a link's visual is no real part, and only shows where a frame is."""
        (shape,) = drawn.findall("geometry/*")
        if shape.tag == "mesh":
            return False
        if shape.tag == "box":
            size = max(numbers(shape, "size", 3))
        else:
            size = max(2 * numbers(shape, "radius")[0], *numbers(shape, "length", 1, "0"))
        frames = [self.model.frames[self.model.getBodyId(arm.tcp)] for arm in self.arms.values()]
        own = self.model.frames[self.model.getBodyId(link)]
        centre = own.placement.act(pose_of(drawn)[:3, 3])
        return size <= MARKER_SIZE or any(
            np.linalg.norm(tcp.placement.translation - centre) + size / 2 <= MARKER_REACH
            for tcp in frames
            if tcp.parentJoint == own.parentJoint
        )

    def _joint(self, name: str, field: str) -> int:
        if name not in self.index:
            raise InputError(f"{field}: {unknown('joint', name, self.joints)}")
        return self.index[name]

    def _moved_by(self, link: str) -> tuple[int, ...]:
        frame = self.model.frames[self.model.getBodyId(link)]
        chain = list(self.model.supports[frame.parentJoint])[1:]
        return tuple(dict.fromkeys(int(self.leader[joint - 1]) for joint in chain))

    def _add_body(self, name: str, entry: CameraEntry) -> str | None:
        """Check a camera's link, and fix its housing to that."""
        if entry.parent and entry.parent not in (links := self.description.links):
            raise InputError(f"cameras.{name}.parent: {unknown('link', entry.parent, links)}")
        if not (entry.parent and entry.body):
            return None
        if (body := f"{name}_camera_body") in links:
            raise InputError(f"cameras.{name}.body: the robots already have a link {body!r}")
        add_tool(self.description, Tool(body, entry.parent, entry.body))
        return body

    def _camera(self, name: str, body: str | None) -> CellCamera:
        entry = self.file.cameras[name]
        link = entry.parent or ROOT
        joints = self._moved_by(link) if entry.parent else ()
        arms = [arm.name for arm in self.arms.values() if joints and joints[-1] in arm.joints]
        return CellCamera(name, entry, link, joints, arms[0] if len(arms) == 1 else None, body)

    def _arm(self, name: str, entry: ArmEntry) -> Arm:
        links = [frame.name for frame in self.model.frames if frame.type == pin.FrameType.BODY]
        if entry.tcp not in links:
            raise InputError(f"arms.{name}.tcp: {unknown('link', entry.tcp, links)}")
        joints = self._moved_by(entry.tcp)
        finger = self._joint(entry.gripper.joint, f"arms.{name}.gripper.joint")
        if not joints or finger in joints:
            raise InputError(f"arms.{name}.tcp: it must move with the arm, and not with a finger")
        for joint in (*joints, finger):
            if np.isinf(self.limits.velocity[joint]):
                raise InputError(
                    f"arms.{name}: {self.joints[joint]} has no velocity limit; "
                    "give one in the URDF or in joint_limits"
                )
        for state in ("open", "closed"):
            self._check_limit(finger, getattr(entry.gripper, state), f"arms.{name}.gripper.{state}")
        axes = _direction(entry.approach), _direction(entry.closing)
        return Arm(name, entry.tcp, *axes, entry.gripper, joints, finger)

    def _check_limit(self, joint: int, value: float, field: str) -> None:
        lower, upper = self.limits.lower[joint], self.limits.upper[joint]
        if not lower - OVERSHOOT <= value <= upper + OVERSHOOT:
            raise InputError(f"{field}: {value:g} is outside the limits, {lower:g} to {upper:g}")

    def arm(self, name: str) -> Arm:
        if name not in self.arms:
            raise InputError(unknown("arm", name, self.arms))
        return self.arms[name]

    def camera(self, name: str) -> CellCamera:
        if name not in self.cameras:
            raise InputError(unknown("camera", name, self.cameras))
        return self.cameras[name]

    def configuration(self, values: Mapping[str, float], field: str = "joints") -> Array:
        """`home` with `values` in place. Mimic joints are passed over; errors name `field`."""
        q = self.home.copy()
        for name, value in values.items():
            if name in self.index or not self.model.existJointName(name):
                joint = self._joint(name, field)
                self._check_limit(joint, value, f"{field}.{name}")
                q[joint] = value
        return q

    def named(self, q: Array) -> dict[str, float]:
        return dict(zip(self.joints, q.tolist(), strict=True))

    def expand(self, q: Array) -> Array:
        """The configuration of `model`, which has the mimic joints too."""
        return q[self.leader] * self.multiplier + self.offset

    def link_pose(self, link: str, q: Array) -> Array:
        """`world_T_link`."""
        data = self.model.createData()
        pin.forwardKinematics(self.model, data, self.expand(q))
        return pin.updateFramePlacement(self.model, data, self.model.getBodyId(link)).homogeneous

    def tcp_pose(self, arm: str, q: Array) -> Array:
        """`world_T_tcp`."""
        return self.link_pose(self.arm(arm).tcp, q)

    def camera_pose(self, name: str, q: Array) -> Array:
        """`world_T_camera`, of its optical frame."""
        camera = self.camera(name)
        if name not in self.mounts:
            raise InputError(
                f"cameras.{name}: it has no xyz and rpy, and tf has not given its pose"
            )
        return self.link_pose(camera.link, q) @ self.mounts[name]
