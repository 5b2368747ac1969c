"""Frames in, scenes out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels, Lens
from tamp_sampler_ros.geometry.scene_image import draw_objects
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.calibration.monitor import CalibrationMonitor, table_complaint
from tamp_sampler_ros.perception.camera.view import (
    View,
    despeckle,
    distort,
    rectify,
    sharpen,
    smooth,
    world_points,
)
from tamp_sampler_ros.perception.composer import Composer
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.segmentation import support
from tamp_sampler_ros.perception.segmentation.foreground import unlike_table, zones
from tamp_sampler_ros.perception.self_filter import robot_body
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.sighting import find_objects
from tamp_sampler_ros.perception.tracking.change_detection import KeyFrame
from tamp_sampler_ros.perception.tracking.table import THICKNESS, Table
from tamp_sampler_ros.perception.tracking.tracker import Tracker
from tamp_sampler_ros.perception.tracking.witness import Witness
from tamp_sampler_ros.robot.cell import Cell

RESERVE = 30 << 20
"""Bytes. Once it has freed so large a block, glibc keeps a frame's images for the next frame, and
does not fault them in again, which costs 3 ms."""


@dataclass(frozen=True)
class Percept:
    """The scene at the time `stamp`. Label i marks the pixels of `scene.objects[i - 1]`.

    Nothing may be executed on a scene that is not `trusted`; `reason` says why it is not.
    `world_T_camera` is the pose that the scene was measured from. The objects whose ids are
    `unseen` are listed from memory, or placed by the joints.
    """

    scene: Scene
    labels: Labels
    stamp: float
    trusted: bool
    reason: str
    world_T_camera: Array
    unseen: frozenset[str] = frozenset()


class Perceiver:
    """Keeps the objects of one camera's frames, so that their ids last.

    With a cell, frames need the camera's pose and the joint values, and the robots are masked out.
    Frames without a pose get a world on the table, with z up and x away from the camera.
    """

    def __init__(self, cell: Cell | None = None, settings: Settings | None = None) -> None:
        self.cell, self.settings = cell, settings or Settings()
        self._fixtures = [f for f in cell.file.fixtures if f.solid] if cell else []
        self._body = robot_body.RobotBody(cell) if cell else None
        self._tracker, self._composer = Tracker(cell), Composer(cell, self.settings)
        self._witness = Witness(cell)
        self._monitor = CalibrationMonitor(self._body, self.settings) if self._body else None
        self._table: Table | None = None
        self._key: KeyFrame | None = None
        self._own_pose: Array | None = None
        self._last = Scene(objects=())
        self._points = np.empty((3, 0, 0), np.float32)
        np.empty(RESERVE, np.uint8)

    def follow(self, q: Array) -> None:
        """Take joint values between frames, so that what the hands carry keeps its id and place."""
        if self._table is not None:
            self._tracker.carry(q, self._table.level)

    def update(
        self, frame: Frame, q: Array | None = None, detections: Sequence[Detection] = ()
    ) -> Percept:
        """`q` holds the values of `cell.joints` at the time of the frame."""
        color, depth, lens = rectify(frame, self.settings.max_range)
        given, robot, doubt = frame.world_T_camera, np.zeros(depth.shape, bool), ""
        drawn = None
        if self.cell is not None and self._monitor is not None:
            if given is None or q is None:
                raise InputError("with a cell, a frame needs the camera's pose and joint values")
            if np.shape(q) != self.cell.home.shape or not np.isfinite(q).all():
                raise InputError(f"q: give {len(self.cell.home)} finite joint values")
            self.follow(q)
            earlier = self._monitor.correction
            drawing, doubt = self._monitor.check(given, depth, lens, q, frame.stamp)
            robot = robot_body.mask(drawing, depth, lens, self.settings.robot_margin)
            given, drawn = given @ self._monitor.correction, drawing.near
            # Nothing is where a robot is now. Such cells were the robot, seen with late joints.
            camera_T_world, margin = invert(given), self.settings.robot_margin
            self._composer.memory.forget(
                lambda points: robot_body.inside(
                    drawing, lens, transform(camera_T_world, points), margin
                )
            )
            if self._monitor.correction is not earlier:
                self._table = None  # its height was measured from the wrong pose
        pose = given if given is not None else self._own_pose
        plane = support.find_support(depth, robot, lens, None if pose is None else pose[2, :3])
        if plane is None:
            return self._refuse(frame, pose, support.why_none(depth, lens, pose))
        if pose is None:
            pose = self._own_pose = support.pose_over(plane)
        points = transform(pose, plane.points)
        table = self._table or self._new_table(points)
        if doubt := doubt or table_complaint(points, table.level, self.settings):
            return self._refuse(frame, pose, doubt)
        self._table, pose = table, support.levelled(pose, plane, table.level)
        table.extend(transform(pose, plane.points), transform(pose, plane.at_border))
        depth = sharpen(support.unwarped(depth, plane), lens)
        depth = smooth(despeckle(depth, plane.noise), plane.noise)
        if self._points.shape[1:] != depth.shape:
            self._points = np.empty((3, *depth.shape), np.float32)
        world_points(depth, lens, pose, self._points)
        view = View(depth, self._points, lens, pose, plane.noise)
        unlike = unlike_table(color, plane)
        zone = zones(view, color, robot, unlike, *table.space(self.settings.max_object_size))
        self._tracker.confirm(view)
        same, rest = (
            self._key.unchanged(view, color, zone, frame.stamp) if self._key else ([], zone)
        )
        sightings = find_objects(
            view, color, rest, unlike, table, self._fixtures, self._tracker.tracks, self.settings
        )
        self._tracker.update(view, sightings, same)
        self._last, labels = self._composer.compose(
            view, zone, table, self._tracker.tracks, detections, same
        )
        if not same:
            self._key = KeyFrame(view, color, zone, labels, self._tracker.tracks, frame.stamp)
        scene, unseen = self._witness.review(view, drawn, q, self._tracker.tracks, self._last)
        return Percept(
            scene, distort(labels, frame.intrinsics), frame.stamp, True, "", pose, unseen
        )

    def _refuse(self, frame: Frame, pose: Array | None, reason: str) -> Percept:
        """The last scene, untrusted. A frame that cannot be placed changes nothing."""
        labels = np.zeros(frame.depth.shape, np.int32)
        return Percept(
            self._last, labels, frame.stamp, False, reason, np.eye(4) if pose is None else pose
        )

    def _new_table(self, points: Array) -> Table:
        """At the measured height, or exactly on the fixture that is there."""
        centre = points.mean(0)
        level = round(float(centre[2]), 4) + 0.0
        for fixture in self._fixtures:
            top = shape_of(fixture).support_surface(fixture.pose)
            if top and abs(top.level() - level) < THICKNESS and top.room(centre) >= 0:
                level = top.level()
        taken = self.cell is not None and any(f.id == "table" for f in self.cell.file.fixtures)
        return Table(points, level, "seen_table" if taken else "table")


def warm_up() -> None:
    """Compile all of perception's kernels, by watching a few things shift on a table."""
    things = [
        solid(from_xyz_rpy((0, 0, -0.02)), (2, 2, 0.04), False),
        solid(from_xyz_rpy((0, 0.1, 0.04)), (0.08, 0.08, 0.08), False),
        solid(from_xyz_rpy((0, -0.1, 0.04)), (0.12, 0.12, 0.08), True, 0.008),
        solid(from_xyz_rpy((0.1, 0, 0.03)), (0.004, 0.2, 0.004), False),
        solid(from_xyz_rpy((0, 0.26, 0.02)), (0.1, 0.1, 0.04), False),
        SceneObject(id="ball", shape="sphere", xyz=(-0.12, 0, 0.04), radius=0.04),
    ]
    pose = from_xyz_rpy((-0.4, 0, 0.5), (-2.47, 0, -np.pi / 2))
    lens = Lens(240, 180, 300.0, 300.0, 119.5, 89.5)
    depth = draw_objects(things, pose, lens, pinhole=True).depth
    frame = Frame(np.zeros((*depth.shape, 3), np.uint8), depth, Intrinsics(*lens), pose)
    perceiver = Perceiver()
    for stamp, shift in ((0.0, 0.0), (0.0, 0.0), (1.0, 0.005)):
        shifted = from_xyz_rpy((0, shift, 0)) @ pose
        perceiver.update(replace(frame, world_T_camera=shifted, stamp=stamp))
