"""A first cell file from a robot's description: its grippers are found and measured."""

import re
import xml.etree.ElementTree as ET

import numpy as np

from tamp_sampler_ros.model.cell_file import ArmEntry, CellFile, ExtraFrame, Gripper, RobotEntry
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.cell import Arm, Cell
from tamp_sampler_ros.robot.description import compose
from tamp_sampler_ros.robot.end_effectors.fingers import PAD, measure_fingers
from tamp_sampler_ros.robot.home import find_home
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.tree import moving_dofs

CAUTIOUS_ACCELERATION = 2.0  # rad/s², where the description gives none
UNLIMITED = 1e3
SIDES = {"left": r"left|(^|_)l_", "right": r"right|(^|_)r_"}


def _link(joint: ET.Element, end: str) -> str:
    return joint.findall(end)[0].attrib["link"]


def _grippers(urdf: ET.Element) -> dict[str, ET.Element]:
    """The joints that others mimic and that carry no free joint: parallel grippers."""
    joints = {joint.attrib["name"]: joint for joint in urdf.findall("joint")}
    above = {_link(joint, "child"): joint for joint in joints.values()}
    carriers = set()
    for joint in joints.values():
        if joint.get("type") != "fixed" and joint.find("mimic") is None:
            link = _link(joint, "parent")
            while link in above:
                carriers.add(above[link].attrib["name"])
                link = _link(above[link], "parent")
    leaders = {mimic.attrib["joint"] for mimic in urdf.iter("mimic")}
    return {
        name: joint
        for name, joint in joints.items()
        if name in leaders - carriers and joint.find("mimic") is None
    }


def _arm_names(fingers: list[str]) -> list[str]:
    """`left` and `right` if the joints' names begin with a side."""
    if len(fingers) == 1:
        return ["arm"]
    names = []
    for finger in fingers:
        found = {side: re.search(pattern, finger.lower()) for side, pattern in SIDES.items()}
        places = {side: match.start() for side, match in found.items() if match}
        names.append(min(places, key=places.__getitem__, default=""))
    return names if sorted(names) == ["left", "right"] else ["first", "second"]


def _finger_points(meshes: Meshes, arm: Arm, value: float) -> list[Array]:
    """The vertices of each part that the gripper's joint moves, in the palm's frame."""
    cell, q = meshes.cell, meshes.cell.home.copy()
    q[arm.finger] = value
    palm_T_world, poses = invert(cell.tcp_pose(arm.name, q)), meshes.poses(q)
    return [
        transform(palm_T_world @ pose, part.mesh[0])
        for part, pose in zip(meshes.parts, poses, strict=True)
        if arm.finger in moving_dofs(cell, part.joint)
    ]


def _measured(meshes: Meshes, arm: Arm) -> tuple[ArmEntry, ExtraFrame]:
    """The hand's axes, and a TCP between the closed fingers' pads. `arm.tcp` is the palm."""
    values = [arm.gripper.closed, arm.gripper.open]
    parts = [_finger_points(meshes, arm, value) for value in values]
    if len(parts[0]) < 2:
        raise InputError(f"{arm.gripper.joint} must move two fingers that have collision geometry")
    spreads = np.array([np.ptp([p.mean(axis=0) for p in some], axis=0) for some in parts])
    closing = int(abs(spreads[1] - spreads[0]).argmax())
    shut = int(spreads[:, closing].argmin())
    points = np.vstack(parts[shut])
    xyz = (points.min(axis=0) + points.max(axis=0)) / 2
    approach = int(np.where(np.arange(3) == closing, -1, abs(xyz)).argmax())
    sign = np.sign(xyz[approach])
    xyz[approach] = sign * ((sign * points[:, approach]).max() - PAD / 2)
    entry = {
        "tcp": f"{arm.name}_tool_centre",
        "approach": "-" * int(sign < 0) + "xyz"[approach],
        "closing": "xyz"[closing],
        "gripper": Gripper(joint=arm.gripper.joint, open=values[1 - shut], closed=values[shut]),
    }
    frame = ExtraFrame(parent=arm.tcp, xyz=tuple((xyz.round(4) + 0.0).tolist()))
    return ArmEntry.model_validate(entry), frame


def draft_cell(entry: RobotEntry, fingers: list[str] | None = None) -> CellFile:
    """`fingers` chooses among the gripper joints. The result has been checked by loading it."""
    found = _grippers(compose((entry,)).urdf)
    for finger in fingers or ():
        if finger not in found:
            raise InputError(f"--gripper: {unknown('gripper joint', finger, found)}")
    fingers = list(dict.fromkeys(fingers or found))
    if not fingers:
        raise InputError(
            f"{entry.urdf}: no gripper was found; it needs a joint that moves one finger "
            "and that the other finger's joint mimics"
        )
    if len(fingers) > 2:
        raise InputError(f"{entry.urdf}: choose one or two with --gripper: {', '.join(fingers)}")
    arms = {}
    for name, finger in zip(_arm_names(fingers), fingers, strict=True):
        limit = found[finger].find("limit")
        lower, upper = (
            float(limit.get(e, 0)) if limit is not None else 0 for e in ("lower", "upper")
        )
        if lower >= upper:
            raise InputError(f"{entry.urdf}: the gripper joint {finger} needs position limits")
        gripper = Gripper(joint=finger, open=upper, closed=lower)
        palm = _link(found[finger], "parent")
        arms[name] = ArmEntry(tcp=palm, approach="z", closing="y", gripper=gripper)
    rough = Cell(CellFile(robots=(entry,), arms=arms, max_acceleration=UNLIMITED))
    meshes, frames = Meshes(rough), {}
    for name, arm in rough.arms.items():
        arms[name], frame = _measured(meshes, arm)
        frames[arms[name].tcp] = frame
    fastest = max(rough.limits.acceleration[j] for arm in rough.arms.values() for j in arm.joints)
    file = CellFile(
        robots=(entry.model_copy(update={"frames": frames}),),
        arms=arms,
        max_acceleration=CAUTIOUS_ACCELERATION if fastest == UNLIMITED else float(fastest),
    )
    cell = Cell(file)
    meshes = Meshes(cell)
    for arm in cell.arms.values():
        measure_fingers(meshes, arm)
    home = cell.named(find_home(cell))
    kept = {name: value for name, value in home.items() if value and name not in fingers}
    return file.model_copy(update={"home": kept})
