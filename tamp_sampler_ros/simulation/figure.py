"""The robots as coloured triangles, which are far quicker to draw than to cast rays at."""

import numpy as np

from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.appearance import FINGER, ROBOT, rgba


class Figure:
    """`faces` index what `vertices` returns, and `colors` has each face's RGB from 0 to 255."""

    def __init__(self, meshes: Meshes) -> None:
        self.meshes, cell = meshes, meshes.cell
        self._shapes = [part.mesh for part in meshes.parts]
        _, self.faces, source = join(self._shapes)
        fingers = [arm.finger for arm in cell.arms.values()]
        colors = [
            rgba(FINGER if part.joint and cell.leader[part.joint - 1] in fingers else ROBOT)
            for part in meshes.parts
        ]
        self.colors = 255 * np.array(colors)[source, :3]

    def vertices(self, q: Array) -> Array:
        """In the world."""
        placed = zip(self.meshes.poses(q), self._shapes, strict=True)
        return np.vstack([transform(pose, points) for pose, (points, _) in placed])


def normals(vertices: Array, faces: np.ndarray, eye: Array) -> Array:
    """The unit normal of each face, on the side that `eye` sees."""
    a, b, c = vertices[faces].transpose(1, 0, 2)
    across = np.cross(b - a, c - a)
    across *= np.sign(((eye - a) * across).sum(axis=1, keepdims=True))
    return across / (np.linalg.norm(across, axis=1, keepdims=True) + 1e-30)
