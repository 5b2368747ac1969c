"""Leading an arm by its hand, as a teacher does. Like a teacher's hand, it avoids nothing."""

import numpy as np
import pinocchio as pin
from scipy.interpolate import CubicSpline

from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array, invert, separation
from tamp_sampler_ros.robot.cell import Cell

SPEED, TURN = 0.3, 1.0  # mean metres and radians a second


def _follow_hand(cell: Cell, arm: str, q: Array, target: Array) -> Array:
    """Damped least squares from `q`, within the joint limits."""
    model, data, q = cell.model, cell.model.createData(), q.copy()
    frame, joints = model.getBodyId(cell.arms[arm].tcp), list(cell.arms[arm].joints)
    by_leader = (cell.leader[:, None] == joints) * cell.multiplier[:, None]
    for _ in range(50):
        jacobian = pin.computeFrameJacobian(model, data, cell.expand(q), frame) @ by_leader
        error = pin.log6(invert(cell.tcp_pose(arm, q)) @ target).vector
        if abs(error).max() < 1e-6:
            return q
        step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + 1e-4 * np.eye(6), error)
        q[joints] += step.clip(-0.1, 0.1)
        q = q.clip(cell.limits.lower, cell.limits.upper)
    where = ", ".join(f"{value:.2f}" for value in target[:3, 3])
    raise InputError(f"tcp: on a straight way there, the {arm} arm is at its limits at ({where})")


def lead(cell: Cell, arm: str, q: Array, target: Array) -> Move:
    """The move from `q` that takes the TCP to the pose `target` in a straight line."""
    start, joints = cell.tcp_pose(arm, q), list(cell.arms[arm].joints)
    metres, radians = separation(start, target)
    pace = straight(("share",), np.zeros(1), np.ones(1), 0.3 + max(metres / SPEED, radians / TURN))
    turn, path = pin.log3(start[:3, :3].T @ target[:3, :3]), []
    for share in pace.positions[:, 0]:
        pose = start + share * (target - start)
        pose[:3, :3] = start[:3, :3] @ pin.exp3(share * turn)
        q = _follow_hand(cell, arm, q, pose)
        path.append(q[joints])
    curve = CubicSpline(pace.times, path, bc_type="clamped")
    return Move(
        joints=tuple(cell.joints[joint] for joint in joints),
        times=pace.times,
        positions=curve(pace.times),
        velocities=curve(pace.times, 1),
        accelerations=curve(pace.times, 2),
    )


def lead_home(cell: Cell, arm: str, q: Array) -> Move:
    joints = list(cell.arm(arm).joints)
    names, seconds = tuple(cell.joints[j] for j in joints), 0.3 + abs(cell.home - q)[joints].max()
    return straight(names, q[joints], cell.home[joints], seconds / TURN)
