"""Whether the camera is where its pose says, judged by the robots and the table.

A small error that is there from the start, or that creeps in, is measured and corrected. A jump
is a bump.
"""

from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.perception.calibration.depth_scale import scale_complaint
from tamp_sampler_ros.perception.calibration.matching import jacobian, match, motion_of
from tamp_sampler_ros.perception.segmentation.regions import quantile
from tamp_sampler_ros.perception.self_filter.robot_body import CLOSE, Drawing, RobotBody
from tamp_sampler_ros.perception.settings import Settings

LEAST_MATCHES = 60
ADVICE = "the camera may have been bumped; run `tamp-sampler calibrate`"
MOVING = 0.2  # radians a second
SAME_POSTURE = 0.05  # radians
PATIENCE = 0.5  # seconds for which a mismatch of moving robots may be due to late joint values
REACH = 0.04  # metres between a mesh and the depth that is matched to it
BETTER = 0.75  # a correction must shrink the residual to this share, or the meshes are at fault


class _Fit(NamedTuple):
    """The `motion` of the drawn `points` towards the depth, and the median gap before and after."""

    motion: Array
    points: Array
    before: float
    after: float

    def length(self, motion: Array) -> float:
        """How far a motion takes the points, as a root mean square."""
        return float(np.sqrt(((transform(motion, self.points) - self.points) ** 2).sum(1).mean()))


def _fit(body: RobotBody, drawing: Drawing, depth: Image, lens: Lens, most: int) -> _Fit | str:
    """Or else a complaint, which is empty if too little of the robots is in view to judge."""
    found = match(body, drawing, depth, lens, most)
    # The camera's own hand says little of its turn, and what that handles lies right before it.
    own = found.points[:, 2] < CLOSE
    if np.count_nonzero(found.excess[own] > REACH) > max(LEAST_MATCHES, 0.6 * own.sum()):
        return f"the robots are not seen where their joints put them: {ADVICE}"
    found = found.only(~own)
    in_view = np.count_nonzero(found.excess > -REACH)  # the others are behind something
    if in_view < LEAST_MATCHES:
        return ""
    found = found.only(abs(found.excess) < REACH)
    if len(found.points) < 0.6 * in_view:
        return f"the robots are not seen where their joints put them: {ADVICE}"
    # Meshes that are too fat or too thin all round are no sign of a bump, so an even offset along
    # the normals is fitted beside the motion.
    centre, gaps = found.points.mean(0), found.excess * found.slant
    rows = np.c_[jacobian(found.points - centre, found.normals), -np.sign(found.slant)]
    weights = np.ones(len(gaps))
    for width in (0.006, 0.003, 0.003):
        normal = rows.T * weights @ rows + np.diag([1, 1, 1, 0.1, 0.1, 0.1, 1])
        change = np.linalg.solve(normal, rows.T @ (weights * gaps))
        weights = 1 / (1 + ((gaps - rows @ change) / width) ** 2)
    motion = from_xyz_rpy(centre) @ motion_of(change[:6]) @ from_xyz_rpy(-centre)
    after = gaps - rows[:, :6] @ change[:6]
    return _Fit(motion, found.points, quantile(abs(gaps), 0.5), quantile(abs(after), 0.5))


def table_complaint(points: Array, level: float, settings: Settings) -> str:
    """`points` of the table in the world should be level, and at the height that they had."""
    if (off := float(np.abs(points[:, 2] - level).max())) <= 2 * settings.bump_tolerance:
        return ""
    return f"the table is seen up to {off * 1000:.0f} mm from its level: {ADVICE}"


class CalibrationMonitor:
    """`correction` is the camera's measured pose in the frame of its given one.

    It `agrees` if the last frame has shown the robots in their place.
    """

    def __init__(self, body: RobotBody, settings: Settings) -> None:
        self._body, self._settings = body, settings
        self.correction = np.eye(4)
        self._confirmed: Array | None = None
        """The joint values at which the robots were first seen in their place."""
        self.agrees = False
        self._q: Array | None = None
        self._complaint, self._in_metres = "", False
        self._stamp = self._agreed = -np.inf

    def check(
        self,
        given: Array,
        depth: Image,
        lens: Lens,
        q: Array,
        stamp: float,
        moves: bool,
        passing: bool,
    ) -> tuple[Drawing, str]:
        """The robots as seen from the corrected pose, and a complaint or an empty text.

        A camera that `moves` is not judged in a frame that it takes in `passing`.
        """
        moving = self._q is not None and abs(q - self._q).max() > MOVING * (stamp - self._stamp)
        self._q, self._stamp = q.copy(), stamp
        body, settings, poses = self._body, self._settings, self._body.poses(q)
        drawing = body.draw(poses, given @ self.correction, lens)
        if passing:
            return drawing, self._complaint
        if not self._in_metres:  # once it is, a change of unit moves the table, which is noticed
            doubt = scale_complaint(body.cell, q, drawing, given, depth, lens)
            if doubt and not (moves and "is hidden by" in doubt):
                return drawing, doubt
            self._in_metres = doubt is not None
        fit = _fit(body, drawing, depth, lens, 800)
        if isinstance(fit, str):
            # Robots out of sight clear no doubt, unless it is the camera that has turned away.
            complaint = fit or ("" if moves else self._complaint)
        else:
            off = fit.length(fit.motion)
            jumped = off > settings.bump_tolerance
            # Meshes that are off look like another error of the camera in each posture.
            posture = self._confirmed
            creeps = posture is None or (not jumped and abs(q - posture).max() < SAME_POSTURE)
            if fit.after < BETTER * fit.before and not moving and creeps:
                correction = self._refine(fit, given, poses, depth, lens)
                off = fit.length(invert(correction))
                if off <= settings.max_correction:
                    self.correction, jumped = correction, False
                    drawing = body.draw(poses, given @ correction, lens)
                else:
                    jumped = off > settings.bump_tolerance
            if posture is None and not (jumped or moving):
                self._confirmed = q.copy()
            where = f"the robots are seen {off * 1000:.0f} mm from where their joints put them"
            complaint = f"{where}: {ADVICE}" if jumped else ""
        self.agrees = not (complaint or isinstance(fit, str))
        if not complaint:
            self._agreed = stamp
        self._complaint = "" if moving and 0 <= stamp - self._agreed < PATIENCE else complaint
        return drawing, self._complaint

    def _refine(
        self, fit: _Fit, given: Array, poses: list[Array], depth: Image, lens: Lens
    ) -> Array:
        correction = self.correction @ invert(fit.motion)
        for _ in range(3):
            drawing = self._body.draw(poses, given @ correction, lens)
            if isinstance(again := _fit(self._body, drawing, depth, lens, 6000), _Fit):
                correction = correction @ invert(again.motion)
        return correction
