"""Which object a hand holds, judged from the joint values."""

from dataclasses import dataclass
from math import dist, hypot

import numpy as np

from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Arm

PLAY = 0.005  # metres by which the fingers' gap may differ from the width of what they hold


@dataclass(frozen=True)
class Hand:
    """`gaps` are the distances between the fingertips at the gripper joint's `values`."""

    arm: Arm
    values: Array
    gaps: Array

    @classmethod
    def measure(cls, body: RobotBody, arm: Arm) -> "Hand":
        cell = body.cell
        fingers = [
            piece
            for piece, joint in enumerate(body.joints)
            if any(cell.leader[j - 1] == arm.finger for j in list(cell.model.supports[joint])[1:])
        ]
        values, gaps = np.sort(np.linspace(arm.gripper.closed, arm.gripper.open, 9)), []
        for value in values:
            q = cell.home.copy()
            q[arm.finger] = value
            tcp_T_world, poses = invert(cell.tcp_pose(arm.name, q)), body.poses(q)
            pieces = [transform(tcp_T_world @ poses[i], body.vertices[i]) for i in fingers]
            tip = max(((points @ arm.approach).max() for points in pieces), default=0.0)
            inner: dict[int, list[float]] = {-1: [], 1: []}
            for points in pieces:
                across = points @ arm.closing
                side = 1 if across.mean() > 0 else -1
                inner[side] += (side * across[points @ arm.approach > tip - 0.02]).tolist()
            gaps.append(sum(min(side, default=0.0) for side in inner.values()))
        return cls(arm, values, np.array(gaps))

    def gap(self, q: Array) -> float:
        return float(np.interp(q[self.arm.finger], self.values, self.gaps))

    def pinches(self, thing: SceneObject, world_T_tcp: Array, gap: float) -> bool:
        """Whether the fingers are around the object, as far apart as it or its wall is wide."""
        tcp = world_T_tcp[:3, 3]
        if not thing.movable or dist(thing.xyz, tcp) > hypot(*thing.extent) / 2 + 2 * PLAY:
            return False
        if not covers(thing, pose := thing.pose, tcp, PLAY):
            return False
        across = abs(world_T_tcp[:3, :3] @ self.arm.closing @ pose[:3, :3])
        axis = int(across.argmax()) if not thing.round else 2 * int(across[2] > 0.7)
        on_wall = thing.wall is not None and gap > 0.001 and abs(gap - thing.wall) < PLAY
        return on_wall or abs(gap - thing.extent[axis]) < PLAY
