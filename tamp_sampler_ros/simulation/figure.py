"""The robots as coloured triangles, which are far quicker to draw than to cast rays at."""

import numpy as np

from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.appearance import FINGER, ROBOT, rgba


class Figure:
    """`colors` has the RGB from 0 to 255 of each face of the parts of `meshes`, in their order."""

    def __init__(self, meshes: Meshes) -> None:
        self.meshes, cell = meshes, meshes.cell
        source = join([part.mesh for part in meshes.parts])[2]
        fingers = [arm.finger for arm in cell.arms.values()]
        colors = [
            rgba(FINGER if part.joint and cell.leader[part.joint - 1] in fingers else ROBOT)
            for part in meshes.parts
        ]
        self.colors = 255 * np.array(colors)[source, :3]
