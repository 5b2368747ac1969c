"""Whether the camera is still where its pose says, judged by the robots and the table."""

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.body import Body, Drawing
from tamp_sampler_ros.perception.matching import jacobian, match
from tamp_sampler_ros.perception.raster import Image, Lens

LEAST_MATCHES = 60
ADVICE = "the camera may have been bumped; run `tamp-sampler calibrate`"
MOVING = 0.2  # radians a second
PATIENCE = 0.5  # seconds for which a mismatch of moving robots may be due to late joint values


class Watch:
    """Each check returns its complaint, or an empty text."""

    def __init__(self, tolerance: float) -> None:
        self._tolerance = tolerance
        self._q: Array | None = None
        self._stamp = self._agreed = -np.inf

    def table(self, points: Array, level: float) -> str:
        """`points` of the table in the world should be level, and at the height that they had."""
        if (off := float(np.abs(points[:, 2] - level).max())) <= 2 * self._tolerance:
            return ""
        return f"the table is seen up to {off * 1000:.0f} mm from its level: {ADVICE}"

    def robots(
        self, body: Body, drawing: Drawing, depth: Image, lens: Lens, q: Array, stamp: float
    ) -> str:
        moving = self._q is not None and abs(q - self._q).max() > MOVING * (stamp - self._stamp)
        self._q, self._stamp = q.copy(), stamp
        complaint = self._compare(body, drawing, depth, lens)
        if not complaint:
            self._agreed = stamp
        return "" if moving and 0 <= stamp - self._agreed < PATIENCE else complaint

    def _compare(self, body: Body, drawing: Drawing, depth: Image, lens: Lens) -> str:
        found = match(body, drawing, depth, lens, 800)
        reach = 5 * self._tolerance
        in_view = found.excess > -reach  # the others are behind something
        if in_view.sum() < LEAST_MATCHES:
            return ""
        near = abs(found.excess) < reach
        if near.sum() < 0.6 * in_view.sum():
            return f"the robots are not seen where their joints put them: {ADVICE}"
        # The rigid motion that best explains the depths. Meshes that are too fat or too thin all
        # round are no sign of a bump, so an even offset along the normals is fitted beside it.
        points, outward = found.points[near], -np.sign(found.slant[near])
        points = points - points.mean(0)
        rows = np.c_[jacobian(points, found.normals[near]), outward]
        gaps, weights = (found.excess * found.slant)[near], np.ones(len(points))
        for _ in range(3):
            normal = rows.T * weights @ rows + np.diag([1, 1, 1, 0.1, 0.1, 0.1, 1])
            motion = np.linalg.solve(normal, rows.T @ (weights * gaps))
            weights = 1 / (1 + ((gaps - rows @ motion) / (self._tolerance / 2)) ** 2)
        shifts = motion[:3] + np.cross(motion[3:6], points)
        if (off := float(np.sqrt((shifts**2).sum(1).mean()))) <= self._tolerance:
            return ""
        return f"the robots are seen {off * 1000:.0f} mm from where their joints put them: {ADVICE}"
