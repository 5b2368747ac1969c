"""Postures from which a wrist camera is calibrated."""

import numpy as np

from tamp_sampler_ros.model.pose import from_xyz_rpy, invert
from tamp_sampler_ros.simulation.guiding import lead


def around(cell, camera, count, tilt, distance=0.35):
    """Configurations that keep aiming at a point about `distance` metres before the camera at home,
    tilted by `tilt` radians to `count` sides in turn, and turned to and fro about its axis."""
    arm, home = cell.arm(cell.camera(camera).arm or ""), cell.camera_pose(camera, cell.home)
    camera_T_tcp, postures = invert(home) @ cell.tcp_pose(arm.name, cell.home), []
    for number, side in enumerate(np.linspace(0, 2 * np.pi, count, endpoint=False)):
        turn = tilt * np.array((np.cos(side), np.sin(side), 1.5 * (-1) ** number))
        pose = (
            home @ from_xyz_rpy((0, -0.15, distance), turn) @ from_xyz_rpy((0, 0, -0.85 * distance))
        )
        postures.append(q := cell.home.copy())
        q[list(arm.joints)] = lead(cell, arm.name, cell.home, pose @ camera_T_tcp).positions[-1]
    return postures
