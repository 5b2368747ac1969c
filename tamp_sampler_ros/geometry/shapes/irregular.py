"""What shapes without exact faces share: where they carry things."""

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Lens, draw
from tamp_sampler_ros.geometry.shapes.base import Shape, StablePose, SupportSurface
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, transform, with_z

PIXELS = 128  # along the longer side of the view from above
UNEVENNESS = 0.0015  # metres by which a level place may lie under its highest point
SMALLEST_SUPPORT = 0.008  # metres, the radius of the least disc that carries anything
RIM = 0.01  # metres by which walls rise around a place that counts as inside


class Irregular(Shape):
    """A shape that is known by its mesh."""

    _support: tuple[bytes, SupportSurface | None] = (b"", None)

    def resting_on(self, up: Array, vertices: Array) -> StablePose:
        """Lying with the unit vector `up` of its own frame upwards."""
        frame = with_z(up)
        frame[:3, 3] = self.centre_of_mass
        local = (vertices - frame[:3, 3]) @ frame[:3, :3]
        x, y = abs(local[:, :2]).max(axis=0).tolist()
        return StablePose(frame, -float(local[:, 2].min()), (x, y))

    def support_surface(self, pose: Array) -> SupportSurface | None:
        """The largest level disc that is open to above."""
        key, found = self._support
        if key != pose.tobytes():
            self._support = pose.tobytes(), (found := self._largest_disc(pose))
        return found

    def _largest_disc(self, pose: Array) -> SupportSurface | None:
        import cv2  # slow to import, and few problems put anything on such a shape

        vertices = transform(pose, self.mesh[0])
        if not len(vertices):
            return None
        low, high = vertices.min(axis=0), vertices.max(axis=0)
        step = float((high - low)[:2].max()) / (PIXELS - 4) + 1e-9
        lens = Lens(PIXELS, PIXELS, 1 / step, 1 / step, 1.5, 1.5)
        below = (vertices - (low[0], low[1], high[2] + 1)) * (1, 1, -1)
        heights = high[2] + 1 - draw(below, self.mesh[1], lens, False)[0].astype(float)
        bands, counts = np.unique(
            np.rint(heights[heights > -np.inf] / UNEVENNESS), return_counts=True
        )
        discs = []
        for band in bands[np.argsort(-counts)[:4]]:
            level = abs(heights - band * UNEVENNESS) <= UNEVENNESS
            room = cv2.distanceTransform(level.astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
            rows, columns = np.nonzero(room >= room.max() - 0.5)
            middle = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
            discs.append((float(room.max()) - 1, int(rows[middle]), int(columns[middle])))
        radius, row, column = max(discs, default=(0.0, 0, 0))
        if radius * step < SMALLEST_SUPPORT:
            return None
        rows, columns = np.ogrid[:PIXELS, :PIXELS]
        top = float(heights[np.hypot(rows - row, columns - column) <= radius].max())
        around = (
            heights[row, :column],
            heights[row, column:],
            heights[:row, column],
            heights[row:, column],
        )
        frame = from_xyz_rpy((low[0] + (column - 1.5) * step, low[1] + (row - 1.5) * step, top))
        walled = all(ray.max() > top + RIM for ray in around)
        return SupportSurface(frame, (radius * step,) * 2, True, walled)
