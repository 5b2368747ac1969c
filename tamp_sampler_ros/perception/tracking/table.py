"""The support surface as scene objects, steady from frame to frame."""

import cv2
import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.segmentation.regions import thin
from tamp_sampler_ros.perception.segmentation.rims import depth_inside

THICKNESS = 0.04  # metres
EDGE = 0.012  # metres from the outermost sample to the edge
OVERHANG = 0.15  # metres past the table's seen edge in which objects are looked for
BESIDE = 0.04  # metres past it at which something is no longer on the table
UNSEEN = 1.0  # metres for which a table that leaves the image is taken to go on


class Table:
    """The rectangle around all of the support that has been seen, at the height `level`."""

    def __init__(self, points: Array, level: float, name: str) -> None:
        self.level, self.name = level, name
        plan = points[:, :2].astype(np.float32)
        _, size, degrees = cv2.minAreaRect(plan)
        along_world = np.prod(np.ptp(plan, axis=0)) < 1.15 * size[0] * size[1]
        self._turn = from_xyz_rpy(rpy=(0, 0, 0 if along_world else np.radians(degrees)))
        self._low, self._high = np.full(2, np.inf), np.full(2, -np.inf)
        self._open = np.zeros((2, 2), bool)
        self._hull = np.empty((0, 2))
        self.samples = thin(points, 400)
        """Points that were seen on it."""

    def extend(self, points: Array, at_border: Array) -> None:
        """Take in more points of it, and those among them that are at the image's border."""
        plan, border = (transform(invert(self._turn), p)[:, :2] for p in (points, at_border))
        outline = np.vstack((self._hull, points[:, :2])).astype(np.float32)
        self._hull = cv2.convexHull(outline)[:, 0].astype(float)
        low, high = plan.min(0) - EDGE, plan.max(0) + EDGE
        if (low < self._low - EDGE).any() or (high > self._high + EDGE).any():
            self.samples = thin(np.vstack((self.samples, thin(points, 400))), 400)
        self._low = np.where(low < self._low - EDGE, low, self._low)
        self._high = np.where(high > self._high + EDGE, high, self._high)
        self._open |= [(border < self._low + 0.06).any(0), (border > self._high - 0.06).any(0)]

    def is_under(self, points: Array) -> bool:
        """Whether any of the points are over the part of it that has been seen, or nearly."""
        return bool(depth_inside(self._hull, points).max() > -BESIDE)

    def _slab(self, low: Array, high: Array, top: float, **fields: object) -> SceneObject:
        pose = self._turn @ from_xyz_rpy((*(low + high) / 2, top - THICKNESS / 2))
        slab = solid(pose, (*(high - low), THICKNESS), False)
        return slab.model_copy(update={"fixed": True, "clearable": False, **fields})

    def space(self, height: float) -> tuple[Array, Array]:
        """`table_T_world` for the middle of its top, and how far from there objects may be."""
        top = self._turn @ from_xyz_rpy((*(self._low + self._high) / 2, self.level))
        return invert(top), np.append((self._high - self._low) / 2 + OVERHANG, height)

    def objects(self) -> list[SceneObject]:
        """The table, and where it runs out of view an obstacle that continues it."""
        seen = self._slab(self._low, self._high, self.level, id=self.name)
        if not self._open.any():
            return [seen]
        low, high = self._low - UNSEEN * self._open[0], self._high + UNSEEN * self._open[1]
        name = f"{self.name}_unseen"
        return [seen, self._slab(low, high, self.level - 0.004, id=name, support=False)]
