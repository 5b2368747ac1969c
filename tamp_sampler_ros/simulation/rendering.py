"""Images by casting rays, which needs no GL. What never moves is cast once for each camera."""

from dataclasses import dataclass
from typing import Any

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.simulation.appearance import LIGHT, SKY
from tamp_sampler_ros.simulation.camera import Camera

STILL, MOVING = np.eye(6, dtype=np.uint8)[:2]  # masks of geom groups
CORNERS = 2.0 * np.indices((2, 2, 2)).reshape(3, -1).T - 1


@dataclass(frozen=True)
class View:
    """For each pixel the depth (infinite if none), the geom (-1 if none) and its shaded colour."""

    depth: NDArray[np.float32]
    geom: NDArray[np.int32]
    color: NDArray[np.uint8]


class Renderer:
    """Draws one model from one camera."""

    def __init__(self, model: Any, data: Any, camera: Camera) -> None:
        self.model, self.data, self.camera = model, data, camera
        self._still = self._cast(camera.rays, STILL)

    def _cast(self, rays: Array, group: NDArray[np.uint8]) -> View:
        shape, count = rays.shape[:-1], rays.size // 3
        geom, depth, normal = np.empty(count, np.int32), np.empty(count), np.empty(3 * count)
        eye = self.camera.world_T_camera[:3, 3]
        mujoco.mj_multiRay(
            self.model,
            self.data,
            eye,
            rays.ravel(),
            group,
            True,
            -1,
            geom,
            depth,
            normal,
            count,
            1e3,
        )
        shade = 0.68 + 0.32 * (normal.reshape(-1, 3) @ LIGHT).astype(np.float32)
        color = (self.model.geom_rgba[geom, :3] * (255 * shade[:, None])).astype(np.uint8)
        color[geom < 0], depth[geom < 0] = SKY, np.inf
        depth32 = depth.astype(np.float32)
        return View(depth32.reshape(shape), geom.reshape(shape), color.reshape(*shape, 3))

    def _may_show_moving(self) -> NDArray[np.bool_]:
        """The pixels inside the outlines of the moving geoms' bounding boxes."""
        model, data, lens = self.model, self.data, self.camera.intrinsics
        moving = np.flatnonzero(model.geom_group == 1)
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

    def view(self) -> View:
        """The scene as the data's geom poses have it."""
        pixels = np.flatnonzero(self._may_show_moving())
        moving = self._cast(self.camera.rays.reshape(-1, 3)[pixels], MOVING)
        view = View(self._still.depth.copy(), self._still.geom.copy(), self._still.color.copy())
        nearer = moving.depth < view.depth.ravel()[pixels]
        view.depth.ravel()[pixels[nearer]] = moving.depth[nearer]
        view.geom.ravel()[pixels[nearer]] = moving.geom[nearer]
        view.color.reshape(-1, 3)[pixels[nearer]] = moving.color[nearer]
        return view
