"""The robots as the camera should see them."""

from typing import NamedTuple

import cv2
import numpy as np
import pinocchio as pin

from tamp_sampler_ros.geometry.rasteriser import NEAREST, Image, Labels, Lens, draw
from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes

BLUR = 2  # pixels beside a link whose depth may be a mix of it and what is behind it
THICKEST = 0.15  # metres through one link


class Drawing(NamedTuple):
    """The images of `raster.draw`, and the vertices in the camera's frame."""

    near: Image
    far: Image
    face: Labels
    vertices: Array


def _robot_of(cell: Cell, frame: int) -> int:
    """The place in the cell file's `robots` of the one that a Pinocchio frame is on."""
    mounts = [f"{entry.prefix}mount" for entry in cell.file.robots]
    while frame and cell.model.frames[frame].name not in mounts:
        frame = cell.model.frames[frame].parentFrame
    return mounts.index(cell.model.frames[frame].name) if frame else 0


class RobotBody:
    """The triangles of a cell's robots: their collision meshes, or their `visual` ones.

    `robots` gives the robot of each piece, and `piece` gives the piece of each of `faces`.
    A tool's pieces are not `exact`, since users give them as rough bounds.
    """

    def __init__(self, cell: Cell, visual: bool = False) -> None:
        self.cell, self._data = cell, cell.model.createData()
        parts, tools = Meshes(cell, visual).parts, {tool.name for tool in cell.tools}
        self.robots = np.array([_robot_of(cell, cell.model.getBodyId(p.link)) for p in parts], int)
        self.exact = np.array([part.link not in tools for part in parts], bool)
        self.joints = [part.joint for part in parts]
        self.vertices = [transform(part.joint_T_part, part.mesh[0]) for part in parts]
        _, self.faces, self.piece = join([part.mesh for part in parts])

    def poses(self, q: Array) -> list[Array]:
        """The world pose of the frame that each piece's `vertices` are in."""
        pin.forwardKinematics(self.cell.model, self._data, self.cell.expand(q))
        placements = self._data.oMi
        return [placements[joint].homogeneous for joint in self.joints]

    def draw(self, poses: list[Array], world_T_camera: Array, lens: Lens) -> Drawing:
        camera_T_world = invert(world_T_camera)
        placed = zip(poses, self.vertices, strict=True)
        moved = [transform(camera_T_world @ pose, vertices) for pose, vertices in placed]
        vertices = np.concatenate([np.empty((0, 3)), *moved])
        return Drawing(*draw(vertices, self.faces, lens, True), vertices)


def inside(drawing: Drawing, lens: Lens, points: Array, margin: float) -> Flags:
    """Which points of the camera's frame are within the nearest drawn link."""
    z = np.maximum(points[:, 2], NEAREST)
    pixels = np.rint(points[:, :2] / z[:, None] * (lens.fx, lens.fy) + (lens.cx, lens.cy))
    u, v = (clipped := np.clip(pixels, 0, (lens.width - 1, lens.height - 1))).astype(int).T
    near, far = drawing.near[v, u], np.minimum(drawing.far[v, u], drawing.near[v, u] + THICKEST)
    return (pixels == clipped).all(1) & (z > near - margin) & (z < far + margin)


def mask(drawing: Drawing, depth: Image, lens: Lens, margin: float) -> Flags:
    """The pixels whose depth is within `margin` of the drawn robots, sideways or along the ray.

    Those on their blurred outline count too.
    """
    result = np.zeros(depth.shape, bool)
    drawn = drawing.face >= 0
    left, top, width, height = cv2.boundingRect(drawn.view(np.uint8))
    if not width:
        return result
    typical = float(drawing.near[drawn][::16].mean())
    reach = int(np.ceil(margin * lens.fx / typical))
    box = np.s_[
        max(top - reach, 0) : top + height + reach, max(left - reach, 0) : left + width + reach
    ]
    window = np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
    near, far = cv2.erode(drawing.near[box], window), cv2.dilate(drawing.far[box], window)
    result[box] = (depth[box] > near - margin) & (depth[box] < far + margin)
    edge = cv2.dilate(result[box].view(np.uint8), np.ones((2 * BLUR + 1,) * 2, np.uint8))
    steep = cv2.morphologyEx(depth[box], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > margin
    result[box] |= edge.view(bool) & steep
    return result
