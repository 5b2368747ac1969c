"""The robots as the camera should see them."""

from typing import NamedTuple

import cv2
import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import NEAREST, Image, Labels, Lens, draw
from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes

BLUR = 2  # pixels beside a link whose depth may be a mix of it and what is behind it
CLIP = 1.05 * NEAREST  # metres; a link is cut off there, as the hand is that carries the camera
CLOSE = 0.3  # metres within which a link is taken to be on the arm that carries the camera
WIDEST = 12  # pixels of margin, beyond which it is worked out on a thinned image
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
    A tool's pieces are not `exact`, since users give them as rough bounds, and neither are a
    camera's. The link `without` is left out: a camera cannot see its own housing.
    """

    def __init__(self, cell: Cell, visual: bool = False, without: str | None = None) -> None:
        self.cell, self._data = cell, cell.model.createData()
        parts = [part for part in Meshes(cell, visual).parts if part.link != without]
        tools = {tool.name for tool in cell.tools} | {c.body for c in cell.cameras.values()}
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
        if not len(vertices) or vertices[:, 2].min() > CLIP:
            return Drawing(*draw(vertices, self.faces, lens, True), vertices)
        corners, whole = _clipped(vertices, self.faces)
        triangles = np.arange(len(corners), dtype=self.faces.dtype).reshape(-1, 3)
        near, far, face = draw(corners, triangles, lens, True)
        return Drawing(near, far, whole[face], vertices)


@kernel
def _clipped(vertices: Array, faces: NDArray) -> tuple[Array, Labels]:
    """The corners of the triangles' parts that lie beyond CLIP, and the face of each, then -1."""
    corners, whole = np.empty((6 * len(faces), 3)), np.empty(2 * len(faces) + 1, np.int32)
    ring, count = np.empty((4, 3)), 0
    for face in range(len(faces)):
        n = 0
        for k in range(3):
            a, b = faces[face, k], faces[face, (k + 1) % 3]
            if vertices[a, 2] >= CLIP:
                for axis in range(3):
                    ring[n, axis] = vertices[a, axis]
                n += 1
            if (vertices[a, 2] >= CLIP) != (vertices[b, 2] >= CLIP):
                share = (CLIP - vertices[a, 2]) / (vertices[b, 2] - vertices[a, 2])
                for axis in range(3):
                    ring[n, axis] = (1 - share) * vertices[a, axis] + share * vertices[b, axis]
                n += 1
        for last in range(2, n):
            for k, corner in enumerate((0, last - 1, last)):
                for axis in range(3):
                    corners[3 * count + k, axis] = ring[corner, axis]
            whole[count], count = face, count + 1
    whole[count] = -1
    return corners[: 3 * count], whole[: count + 1]


def warm_up() -> None:
    _clipped(np.eye(3), join([(np.eye(3), np.array([(0, 1, 2)]))])[1])


def _grown(near: Image, far: Image, reach: int) -> tuple[Image, Image]:
    """The nearest and the farthest depth within `reach` pixels."""
    step, size = -(-reach // WIDEST), near.shape[::-1]
    window = np.ones((2 * -(-reach // step) + 1,) * 2, np.uint8)
    both = cv2.erode(near[::step, ::step], window), cv2.dilate(far[::step, ::step], window)
    a, b = (cv2.resize(i, size, interpolation=cv2.INTER_NEAREST) if step > 1 else i for i in both)
    return np.asarray(a, np.float32), np.asarray(b, np.float32)


def _mask(near: Image, far: Image, drawn: Flags, depth: Image, lens: Lens, margin: float) -> Flags:
    result = np.zeros(depth.shape, bool)
    left, top, width, height = cv2.boundingRect(drawn.view(np.uint8))
    if not width:
        return result
    typical = float(near[drawn][::16].mean())
    reach = int(np.ceil(margin * lens.fx / typical))
    box = np.s_[
        max(top - reach, 0) : top + height + reach, max(left - reach, 0) : left + width + reach
    ]
    near, far = _grown(near[box], far[box], reach)
    result[box] = (depth[box] > near - margin) & (depth[box] < far + margin)
    edge = cv2.dilate(result[box].view(np.uint8), np.ones((2 * BLUR + 1,) * 2, np.uint8))
    steep = cv2.morphologyEx(depth[box], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > margin
    result[box] |= edge.view(bool) & steep
    return result


def mask(drawing: Drawing, depth: Image, lens: Lens, margin: float) -> Flags:
    """The pixels whose depth is within `margin` of the drawn robots, sideways or along the ray.

    Those on their blurred outline count too. The margin of close links is many more pixels wide
    than that of the others, so they are masked by themselves.
    """
    near, far, drawn = drawing.near, drawing.far, drawing.face >= 0
    if not (close := near < CLOSE).any():
        return _mask(near, far, drawn, depth, lens, margin)
    result = np.zeros(depth.shape, bool)
    # A link that is drawn behind a close one may show beside it, as meshes are not exact.
    behind = close & (far > CLOSE + THICKEST)
    fronts = np.where(close, np.maximum(far - 2 * THICKEST, CLOSE), near)
    layers = (
        (close, near, np.minimum(far, near + THICKEST)),
        (behind | (drawn & ~close), fronts, far),
    )
    for part, starts, ends in layers:
        if part.any():
            own = np.where(part, starts, np.float32(np.inf)), np.where(part, ends, np.float32(0))
            result |= _mask(*own, part, depth, lens, margin)
    return result
