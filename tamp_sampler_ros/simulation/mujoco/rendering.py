"""Images without GL: rays are cast at objects, once at those that are fixed, and robots drawn."""

from dataclasses import dataclass
from typing import Any

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.rasteriser import draw
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.simulation.appearance import SKY, brightness
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.figure import Figure, normals
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup

NONE, ROBOT = -1, -2
STILL, MOVING = np.eye(6, dtype=np.uint8)[[GeomGroup.FIXED, GeomGroup.LOOSE]]


@dataclass(frozen=True)
class Rendering:
    """For each pixel the depth (infinite if none), the geom (or NONE, ROBOT) and its colour."""

    depth: NDArray[np.float32]
    geom: NDArray[np.int32]
    color: NDArray[np.uint8]


class Renderer:
    """Draws one model from one camera."""

    def __init__(self, model: Any, data: Any, figure: Figure, camera: Camera) -> None:
        self.model, self.data, self.figure, self.camera = model, data, figure, camera
        self._still = self._cast(camera.rays, STILL)

    def _cast(self, rays: Array, group: NDArray[np.uint8]) -> Rendering:
        shape, count = rays.shape[:-1], rays.size // 3
        geom, depth, normal = np.empty(count, np.int32), np.empty(count), np.empty(3 * count)
        eye = self.camera.world_T_camera[:3, 3]
        asked = self.model, self.data, eye, rays.ravel(), group
        mujoco.mj_multiRay(*asked, True, -1, geom, depth, normal, count, 1e3)
        shade = brightness(normal.reshape(-1, 3)).astype(np.float32)
        color = (self.model.geom_rgba[geom, :3] * (255 * shade[:, None])).astype(np.uint8)
        color[geom < 0], depth[geom < 0] = SKY, np.inf
        depth32 = depth.astype(np.float32)
        return Rendering(depth32.reshape(shape), geom.reshape(shape), color.reshape(*shape, 3))

    def _may_show_moving(self) -> NDArray[np.bool_]:
        """The pixels inside the outlines of the moving geoms' bounding boxes."""
        model, data, lens = self.model, self.data, self.camera.intrinsics
        moving = np.flatnonzero(model.geom_group == GeomGroup.LOOSE)
        local = model.geom_aabb[moving, None, :3] + model.geom_aabb[moving, None, 3:] * CORNERS
        world = local @ data.geom_xmat[moving].reshape(-1, 3, 3).transpose(0, 2, 1)
        boxes = transform(invert(self.camera.world_T_camera), world + data.geom_xpos[moving, None])
        mask = np.zeros((lens.height, lens.width), np.uint8)
        for box in boxes[boxes[:, :, 2].max(axis=1) > 0]:
            if box[:, 2].min() < 0.01:
                return np.ones_like(mask, dtype=bool)
            pixels = box[:, :2] / box[:, 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
            outline = cv2.convexHull(np.clip(pixels, -1e6, 1e6).round().astype(np.int32))
            cv2.fillConvexPoly(mask, outline, 1)
        return cv2.dilate(mask, np.ones((3, 3), np.uint8)) > 0

    def _robots(self, q: Array) -> tuple[NDArray[np.int64], Rendering]:
        """The pixels that the robots cover, and what is seen there."""
        figure, pose = self.figure, self.camera.world_T_camera
        vertices = figure.vertices(q)
        depth, _, face = draw(
            transform(invert(pose), vertices), figure.faces, self.camera.lens, True
        )
        shade = brightness(normals(vertices, figure.faces, pose[:3, 3]))
        colors = (figure.colors * shade[:, None]).astype(np.uint8)
        pixels = np.flatnonzero(face >= 0)
        geom = np.full(len(pixels), ROBOT, np.int32)
        return pixels, Rendering(
            depth.ravel()[pixels], geom, colors.take(face.ravel()[pixels], axis=0)
        )

    def view(self, q: Array) -> Rendering:
        """The objects as the data's geom poses have them, and the robots at `q`."""
        view = Rendering(
            self._still.depth.copy(), self._still.geom.copy(), self._still.color.copy()
        )
        some = np.flatnonzero(self._may_show_moving())
        objects = some, self._cast(self.camera.rays.reshape(-1, 3).take(some, axis=0), MOVING)
        for pixels, layer in (objects, self._robots(q)):
            nearer = layer.depth < view.depth.ravel()[pixels]
            shown = pixels[nearer]
            view.depth.ravel()[shown] = layer.depth[nearer]
            view.geom.ravel()[shown] = layer.geom[nearer]
            view.color.reshape(-1, 3)[shown] = layer.color.compress(nearer, axis=0)
        return view
