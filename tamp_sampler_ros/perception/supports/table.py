"""A table or a shelf's board as scene objects, steady from frame to frame."""

import cv2
import numpy as np

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, point_at, tolerance
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.segmentation.regions import thin
from tamp_sampler_ros.perception.segmentation.rims import depth_inside
from tamp_sampler_ros.perception.supports.bins import STRUCTURE, Owners

THICKNESS, BOARD = 0.04, 0.018  # metres, of a table and of a board whose edge has not been seen
EDGE = 0.012  # metres from the outermost sample to the edge
OVERHANG = 0.15  # metres past the table's seen edge in which objects are looked for
BESIDE = 0.04  # metres past it at which something is no longer on the table
UNSEEN = 1.0  # metres for which a table that leaves the image is taken to go on
MOST_SAMPLES = 400


@kernel
def claim_slab(
    view: View, slab_T_world: Array, half: Array, slack: float, owners: Owners, number: int
) -> None:
    """Mark a box as STRUCTURE. Unless `number` is that too, give it the box's top and all above."""
    t = slab_T_world
    for v in range(view.lens.height):
        for u in range(view.lens.width):
            a, b, c = point_at(view, v, u)
            x = abs(t[0, 0] * a + t[0, 1] * b + t[0, 2] * c + t[0, 3]) - half[0]
            y = abs(t[1, 0] * a + t[1, 1] * b + t[1, 2] * c + t[1, 3]) - half[1]
            z = t[2, 0] * a + t[2, 1] * b + t[2, 2] * c + t[2, 3]
            beside, band = max(x, y), slack + 1.5 * tolerance(view, view.depth[v, u])
            if number != STRUCTURE and beside < BESIDE and z > half[2] - band:
                owners[v, u] = number
            elif beside < band and abs(z) < half[2] + band:
                owners[v, u] = STRUCTURE


def fixed_box(pose: Array, size: Array, **fields: object) -> SceneObject:
    box = solid(pose, size.tolist(), False)
    return box.model_copy(update={"fixed": True, "clearable": False, **fields})


class Table:
    """The rectangle around all of a level support that has been seen, at the height `level`.

    `samples` were seen on it. One without a `name` is a fixture, and is not listed again. It
    reaches `margin` metres beyond its points.
    """

    def __init__(
        self, points: Array, level: float, name: str, thickness: float, margin: float = EDGE
    ) -> None:
        self.level, self.name, self.thickness = level, name, thickness
        plan = points[:, :2].astype(np.float32)
        _, size, degrees = cv2.minAreaRect(plan)
        along_world = np.prod(np.ptp(plan, axis=0)) < 1.15 * size[0] * size[1]
        self._turn = from_xyz_rpy(rpy=(0, 0, 0 if along_world else np.radians(degrees)))
        self._low, self._high = np.full(2, np.inf), np.full(2, -np.inf)
        self._open = np.zeros((2, 2), bool)
        self._hull, self.samples = np.empty((0, 2)), points[:0]
        self._margin, self._aligned = margin, False
        self.extend(points)

    @classmethod
    def of_fixture(cls, box: SceneObject) -> "Table":
        corners = transform(box.pose, CORNERS * box.extent / 2)
        board = cls(
            corners, level := float(corners[:, 2].max()), "", float(np.ptp(corners[:, 2])), 0.0
        )
        board.samples = np.c_[corners[:, :2], np.full(len(corners), level)]
        return board

    def extend(self, points: Array, at_border: Array | None = None) -> None:
        """Take in more points of it, and those among them past which it is taken to go on."""
        plan = transform(invert(self._turn), points)[:, :2]
        outline = np.vstack((self._hull, points[:, :2])).astype(np.float32)
        self._hull = cv2.convexHull(outline)[:, 0].astype(float)
        low, high = plan.min(0) - self._margin, plan.max(0) + self._margin
        lower, higher = low < self._low - EDGE, high > self._high + EDGE
        if lower.any() or higher.any():
            both = np.vstack((self.samples, thin(points, MOST_SAMPLES)))
            self.samples = thin(both, MOST_SAMPLES)
        self._low, self._high = np.where(lower, low, self._low), np.where(higher, high, self._high)
        if at_border is not None:
            border = transform(invert(self._turn), at_border)[:, :2]
            self._open |= [(border < self._low + 0.06).any(0), (border > self._high - 0.06).any(0)]

    def align(self, yaw: float) -> None:
        """Turn its rectangle, once, to the direction of a wall or an edge of its shelf."""
        if not self._aligned:
            self._turn, self._aligned = from_xyz_rpy(rpy=(0, 0, yaw)), True
            plan = self._hull @ self._turn[:2, :2]
            self._low, self._high = plan.min(0) - self._margin, plan.max(0) + self._margin

    def close(self) -> None:
        """Take it to end where it was last seen."""
        self._open[:] = False

    def room(self, points: Array) -> Array:
        """How far inside the part of it that has been seen each point is, seen from above."""
        return depth_inside(self._hull, points)

    def is_under(self, points: Array) -> bool:
        """Whether any of the points are over the part of it that has been seen, or nearly."""
        return bool(self.room(points).max() > -BESIDE)

    def _slab(self, low: Array, high: Array, top: float, **fields: object) -> SceneObject:
        pose = self._turn @ from_xyz_rpy((*(low + high) / 2, top - self.thickness / 2))
        return fixed_box(pose, np.append(high - low, self.thickness), **fields)

    @property
    def solid(self) -> SceneObject:
        return self._slab(self._low, self._high, self.level, id=self.name)

    def claim(self, view: View, slack: float, owners: Owners, number: int) -> None:
        """Mark its edges and underside, and give `number` to its top and to what is over that."""
        slab = self.solid
        claim_slab(view, invert(slab.pose), np.divide(slab.extent, 2), slack, owners, number)

    def space(self, height: float) -> tuple[Array, Array]:
        """`table_T_world` for the middle of its top, and how far from there objects may be."""
        top = self._turn @ from_xyz_rpy((*(self._low + self._high) / 2, self.level))
        return invert(top), np.append((self._high - self._low) / 2 + OVERHANG, height)

    def objects(self) -> list[SceneObject]:
        """The table, and where it runs out of view an obstacle that continues it."""
        if not self._open.any():
            return [self.solid] if self.name else []
        low, high = self._low - UNSEEN * self._open[0], self._high + UNSEEN * self._open[1]
        name = f"{self.name}_unseen"
        return [self.solid, self._slab(low, high, self.level - 0.004, id=name, support=False)]
