"""What a gripper can hold, measured from its fingers' meshes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tamp_sampler_ros.collision.distance import KEPT
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.cell import Arm
from tamp_sampler_ros.robot.meshes import Meshes, triangles
from tamp_sampler_ros.robot.tree import moving_dofs

PAD = 0.02  # the length of a finger's end that does the gripping
ROOM = 0.008


@dataclass(frozen=True)
class Hand:
    """With the gripper's joint at `values[i]`, the pads are `gaps[i]` apart, from closed to open.

    `tip` is how far the closed fingers reach beyond the TCP.
    """

    tcp_T_hand: Array
    values: Array
    gaps: Array
    tip: float

    @cached_property
    def grips(self) -> tuple[float, float]:
        """The least and the greatest width of an object that the open fingers get around."""
        return float(self.gaps[0]), float(self.gaps[-1]) - 2.2 * KEPT

    def value_for(self, gap: float) -> float:
        return float(np.interp(gap, self.gaps, self.values))

    def opening(self, width: float, narrow: bool) -> float:
        """The joint value around an object: fully open, or if `narrow` with a little room."""
        return self.value_for(width + 2 * ROOM) if narrow else self.values.item(-1)

    def gap_at(self, value: float) -> float:
        order = np.argsort(self.values)
        return float(np.interp(value, self.values[order], self.gaps[order]))


def _surface(vertices: Array, faces: np.ndarray) -> Array:
    share = np.linspace(0, 1, 24 if len(faces) < 500 else 3)[:, None, None, None]
    corners = vertices[faces]
    return (share * corners + (1 - share) * np.roll(corners, 1, axis=1)).reshape(-1, 3)


def measure_hand(meshes: Meshes, arm: Arm) -> Hand:
    cell, tcp_T_hand = meshes.cell, np.eye(4)
    tcp_T_hand[:3, :3] = np.c_[arm.approach, np.cross(arm.closing, arm.approach), arm.closing]
    fingers = {
        index: _surface(*triangles(part.shape))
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
    return Hand(tcp_T_hand, values, np.maximum.accumulate(gaps), tips[0])
