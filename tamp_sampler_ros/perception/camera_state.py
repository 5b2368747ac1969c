"""What perception keeps for each camera: where it is, whether it moves, and whether to trust it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import NEAREST, Image, Lens
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.perception.calibration.monitor import CalibrationMonitor
from tamp_sampler_ros.perception.camera.view import (
    Colors,
    View,
    despeckle,
    rectify,
    sharpen,
    smooth,
    world_points,
)
from tamp_sampler_ros.perception.segmentation.regions import quantile
from tamp_sampler_ros.perception.segmentation.support import LEAST_NOISE
from tamp_sampler_ros.perception.self_filter import robot_body
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.tracking.change_detection import KeyFrame
from tamp_sampler_ros.perception.tracking.track import STILL, Vantage
from tamp_sampler_ros.robot.cell import Cell

SKEW = 0.03  # seconds by which a frame and the pose at its stamp may be apart
STREAM = 0.3  # seconds between frames, beyond which they tell nothing of the camera's speed
FARTHEST = 50.0  # metres; depth that is mostly greater, or under NEAREST, is in another unit
CLOSE_UP, HALO_STEP = 0.25, 0.012  # metres: from the camera, and behind an edge that is so close
HALO = 9  # pixels across such an edge
UNIT_ADVICE = "check the unit of depth (16 bits are millimetres), or give the camera's `depth_unit`"
AT_REST = 0.002  # radians or metres by which a joint that stands still may seem to move
JOINT_PERIOD, JUMP = 0.02, 0.15  # seconds between joint values, and the most radians in that time
RANGE = 0.5  # metres at which a turning camera's error is judged


class Exposure(NamedTuple):
    """A frame without distortion. `robot` flags the robots' pixels, and `drawn` is their depth.

    `pose` is the camera's, corrected. It may be off by `blur` metres because the camera moves.
    """

    color: Colors
    depth: Image
    lens: Lens
    pose: Array | None
    robot: Flags
    drawn: Image | None
    blur: float
    complaint: str
    stamp: float
    corrected: bool = False
    """Whether this frame has changed the correction of the camera's pose."""


def _unit_complaint(depth: Image) -> str:
    some = depth[::16, ::16]
    if not len(some := some[(some > 0) & (some < np.inf)]):
        return ""
    if NEAREST < (usual := quantile(some, 0.5)) < FARTHEST:
        return ""
    return f"its depth is about {usual:.3g} m: {UNIT_ADVICE}"


def _without_halos(depth: Image) -> Image:
    """Beside a close-up thing, such as a load, depth is a mix of it and what is behind it."""
    nearest = cv2.erode(
        np.where(depth > 0, depth, np.float32(FARTHEST)), np.ones((HALO,) * 2, np.uint8)
    )
    return depth * ((nearest > CLOSE_UP) | (depth < nearest + HALO_STEP))


class CameraState:
    """`moves` says that the cell has it on a moving link, or that its pose has been seen to change.

    `complaint` is why its last frame was left out.
    """

    def __init__(self, name: str, cell: Cell | None, settings: Settings) -> None:
        self.name, self._settings = name, settings
        known = cell.cameras.get(name) if cell else None
        self.moves = bool(known and known.moves)
        self._joints = list(known.joints) if known else slice(None)
        self.monitor = None
        if cell is not None:
            body = robot_body.RobotBody(cell, without=known.body if known else None)
            self.monitor = CalibrationMonitor(body, settings)
        self.complaint = ""
        self.viewpoint = Vantage(name, np.full((4, 4), np.nan))
        self.key: KeyFrame | None = None
        self.noise, self.knows_noise = LEAST_NOISE, False
        """Whether that has been measured on a plane."""
        self.saw_table = False
        """Whether it has seen the table in its place from this viewpoint."""
        self.surveyed = -np.inf
        """The stamp of the last frame from this viewpoint that was searched for furniture."""
        self.q: Array | None = None
        """The joint values of its last frame."""
        self._settled = -np.inf
        self._lens: Lens | None = None
        self._pose: Array | None = None
        self._stamp = -np.inf
        self._points = np.empty((3, 0, 0), np.float32)

    def _blur(self, pose: Array, stamp: float, speed: float | None) -> float:
        """Follow the camera to a pose. Returns the metres by which its motion may put it off."""
        before, seconds, self._pose, self._stamp = self._pose, stamp - self._stamp, pose, stamp
        if before is None or not self.viewpoint.is_at(pose):
            self.moves |= before is not None
            self.viewpoint, self.key, self.saw_table = Vantage(self.name, pose), None, False
            self.surveyed = -np.inf
        if speed == 0 or (before is None and speed is None):
            return 0.0
        blur = SKEW * (speed or 0.0)
        if before is not None and 0 < seconds < STREAM:
            metres, radians = separation(before, pose)
            blur = (metres + RANGE * radians) * SKEW / seconds
        # Each pose costs a whole segmentation, so a camera that creeps gets one only now and then.
        creeps = self.surveyed == -np.inf and 0 < stamp - self._settled < STREAM
        if blur > STILL or (creeps and blur > STILL / 4):
            return blur
        self._settled = stamp
        return 0.0

    def _speed(self, q: Array | None, followed: Sequence[Array]) -> float | None:
        """Roughly how fast its view moves, in metres a second, if the joints' last values tell."""
        if q is None or len(followed) < 2 or not self.moves or not self._joints:
            return None
        change = max(abs(other - q)[self._joints].max(initial=0.0) for other in followed)
        if change < AT_REST:
            return 0.0
        step = abs(followed[0] - followed[1])[self._joints].max()
        return RANGE * float(step) / JOINT_PERIOD if AT_REST < step < JUMP else None

    def expose(self, frame: Frame, q: Array | None, followed: Sequence[Array]) -> Exposure:
        """`followed` are the last two joint values that came between frames, if any did."""
        settings, pose, monitor = self._settings, frame.world_T_camera, self.monitor
        color, depth, lens = rectify(frame, settings.max_range)
        depth = _without_halos(depth) if self.moves else depth
        if pose is not None and (np.shape(pose) != (4, 4) or not np.isfinite(pose).all()):
            raise InputError("world_T_camera: give a finite 4×4 transform")
        speed = self._speed(q, followed)
        blur = 0.0 if pose is None else self._blur(np.array(pose, float), frame.stamp, speed)
        if lens != self._lens:
            self._lens, self.key = lens, None
        wrong_unit = _unit_complaint(frame.depth)
        if monitor is None or pose is None or q is None or wrong_unit:
            nothing = np.zeros(depth.shape, bool)
            return Exposure(color, depth, lens, pose, nothing, None, blur, wrong_unit, frame.stamp)
        earlier = monitor.correction
        drawing, doubt = monitor.check(pose, depth, lens, q, frame.stamp, self.moves, blur > 0)
        robot = robot_body.mask(drawing, depth, lens, settings.robot_margin)
        pose, corrected = pose @ monitor.correction, monitor.correction is not earlier
        return Exposure(
            color, depth, lens, pose, robot, drawing.near, blur, doubt, frame.stamp, corrected
        )

    def view(self, depth: Image, lens: Lens, pose: Array) -> View:
        """The cleaned depth. Its points last until this camera's next frame."""
        depth = smooth(despeckle(sharpen(depth, lens), self.noise), self.noise)
        if self._points.shape[1:] != depth.shape:
            self._points = np.empty((3, *depth.shape), np.float32)
        world_points(depth, lens, pose, self._points)
        return View(depth, self._points, lens, pose, self.noise)
