"""How far the arms are from their path. Running a little behind on it does not count."""

from collections.abc import Callable

import numpy as np

from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Arm

LAGS = np.linspace(-0.25, 1, 6)[:, None]  # shares of the allowed lag; a joint may lead a little too
NEGLIGIBLE = 1e-4  # radians or metres; joints that are this near their path need no kinematics


def recent_path(
    monitor: JointStateMonitor, joints: list[int], curve: Callable[[Array], Array], lag: float
) -> Array:
    """Where `joints` should have been (states, joints) in the `lag` before each was measured.

    `curve` gives their positions at times of the robot's clock.
    """
    return np.diagonal(curve(monitor.stamps[joints] - LAGS * lag), axis1=1, axis2=2)


def joints_off_path(monitor: JointStateMonitor, path: Array) -> Array:
    """How far each joint is outside the range of its values on `path`."""
    errors = monitor.difference(monitor.q, path)
    return np.maximum(errors.min(axis=0), -errors.max(axis=0)).clip(0)


def hand_off_path(monitor: JointStateMonitor, path: Array, arm: Arm) -> tuple[float, str]:
    """The metres from a TCP to where it is at the path's nearest point, and the worst joint.

    With e = q - path, the error on the line between two states is e0 + s (e1 - e0), 0 <= s <= 1.
    """
    cell, joints = monitor.cell, list(arm.joints)
    errors = monitor.difference(monitor.q, path)[:, joints]
    first, step = errors[:-1], np.diff(errors, axis=0)
    s = -(first * step).sum(axis=1) / np.maximum((step * step).sum(axis=1), 1e-18)
    errors = first + s.clip(0, 1)[:, None] * step
    error = errors[(errors * errors).sum(axis=1).argmin()]
    worst = cell.joints[joints[int(abs(error).argmax())]]
    if abs(error).max() < NEGLIGIBLE:
        return 0.0, worst
    nearest = monitor.q.copy()
    nearest[joints] -= error
    there, here = (cell.tcp_pose(arm.name, q)[:3, 3] for q in (nearest, monitor.q))
    return float(np.linalg.norm(here - there)), worst
