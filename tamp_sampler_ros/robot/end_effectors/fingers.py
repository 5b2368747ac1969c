"""Measure a two-finger gripper from its meshes."""

from typing import Any

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.cell import Arm
from tamp_sampler_ros.robot.end_effectors.antipodal import Jaws
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.tree import moving_dofs

PAD = 0.02  # metres at a finger's end that do the gripping
PALM_DEPTH = 0.04  # metres behind its face within which a palm's size is taken


def _surface(vertices: Array, faces: np.ndarray) -> Array:
    share = np.linspace(0, 1, 24 if len(faces) < 500 else 3)[:, None, None, None]
    corners = vertices[faces]
    return (share * corners + (1 - share) * np.roll(corners, 1, axis=1)).reshape(-1, 3)


def _jaws(fingers: Array, palm: Array, tip: float, gap: float) -> Jaws:
    """From points of the open fingers and of the rest of the hand, in the hand frame."""
    pads = fingers[fingers[:, 0] > fingers[:, 0].max() - PAD]
    between = np.vstack([palm, fingers])
    between = between[abs(between[:, 2]) < 0.4 * gap]
    face = between[:, 0].max(initial=fingers[:, 0].min())
    front = np.vstack([palm[palm[:, 0] > face - PALM_DEPTH], pads])
    thickness = abs(pads[:, 2]).max() - gap / 2
    return Jaws(
        gap, tip, PAD, abs(pads[:, 1]).max(), thickness, face, *abs(front[:, 1:]).max(axis=0)
    )


def measure_fingers(meshes: Meshes, arm: Arm) -> dict[str, Any]:
    """The arguments of a `ParallelGripper`."""
    cell, tcp_T_hand = meshes.cell, np.eye(4)
    tcp_T_hand[:3, :3] = np.c_[arm.approach, np.cross(arm.closing, arm.approach), arm.closing]
    fingers = {
        index: _surface(*part.mesh)
        for index, part in enumerate(meshes.parts)
        if arm.finger in moving_dofs(cell, part.joint)
    }
    hand_T_world = invert(cell.tcp_pose(arm.name, cell.home) @ tcp_T_hand)

    def points_at(value: float) -> dict[int, Array]:
        q = cell.home.copy()
        q[arm.finger] = value
        at = meshes.poses(q)
        return {i: transform(hand_T_world @ at[i], points) for i, points in fingers.items()}

    upper = {i: points[:, 2].mean() > 0 for i, points in points_at(arm.gripper.open).items()}
    if len(set(upper.values())) < 2:
        raise InputError(
            f"arms.{arm.name}: {arm.gripper.joint} must move a finger with collision geometry "
            "on each side of the TCP, along the closing axis"
        )
    values, rows = np.linspace(arm.gripper.closed, arm.gripper.open, 17), []
    for value in values:
        parts = points_at(value)
        high, low = (np.vstack([parts[i] for i in parts if upper[i] == up]) for up in (True, False))
        tip = min(high[:, 0].max(), low[:, 0].max())
        rows.append(
            (high[high[:, 0] > tip - PAD, 2].min(), low[low[:, 0] > tip - PAD, 2].max(), tip)
        )
    highs, lows, tips = np.transpose(rows)
    gaps = highs - lows
    if gaps[-1] <= gaps[0] + 0.001:
        raise InputError(
            f"arms.{arm.name}.gripper: the fingers are no further apart along the closing axis "
            "when open than when closed; check closing, open and closed"
        )
    tcp_T_hand[:3, 3] = arm.closing * (highs[-1] + lows[-1]) / 2
    rest = [
        transform(hand_T_world @ pose, _surface(*part.mesh))
        for part, pose in zip(meshes.parts, meshes.poses(cell.home), strict=True)
        if moving_dofs(cell, part.joint) == set(arm.joints)
    ]
    middle = (0.0, 0.0, (highs[-1] + lows[-1]) / 2)
    opened, palm = np.vstack([high, low]) - middle, np.vstack([np.empty((0, 3)), *rest]) - middle
    return {
        "tcp_T_hand": tcp_T_hand,
        "commands": values,
        "gaps": np.maximum.accumulate(gaps),
        "jaws": _jaws(opened, palm, tips[0], gaps[-1]),
        "links": [meshes.parts[index].link for index in fingers],
    }
