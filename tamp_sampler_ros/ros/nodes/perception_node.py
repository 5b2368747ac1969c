"""The perception node: camera topics and joint states in, an object list out."""

import time
from collections.abc import Sequence
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from sensor_msgs.msg import Image
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.frame import CameraPose, Frame
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.perception.camera.frame_folder import write_frame
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.perception.perceiver import Perceiver, warm_up
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.camera_feed import CameraFeed
from tamp_sampler_ros.ros.convert_camera import detections_from_msg, frame_from_msgs, image_to_msg
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE, split_tools
from tamp_sampler_ros.ros.node import LATEST, SENSOR, now, run, to_seconds, to_stamp
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.ros.parameters import CellSettings, declare
from tamp_sampler_ros.ros.rviz.object_markers import object_markers

JOINT_GAP = 0.15  # seconds between a frame and the nearest joint state, at most
FOLLOW = 0.05  # seconds between the joint states by which carried objects are followed


class Parameters(CellSettings, Settings):
    tf: bool = Field(True, description="Look frames up with tf2.")
    camera_pose: str = Field("", description="A file with the camera's pose, in place of tf.")
    rectified: bool = Field(False, description="The images are already free of distortion.")
    max_skew: float = Field(0.02, ge=0, le=1, description="Seconds between colour and depth.")
    max_age: float = Field(2.0, ge=0.05, le=60, description="Seconds until a scene is stale.")
    detector: bool = Field(False, description="Take vision_msgs/Detection3DArray on `detections`.")
    frames_folder: str = Field("frames", description="Where `save_frame` writes.")


class PerceptionNode(Node):
    def __init__(self) -> None:
        super().__init__("perception")
        self._settings = settings = declare(self, Parameters)
        if not (settings.tf or settings.camera_pose):
            raise InputError("parameters: with `tf` off, give the camera's pose in `camera_pose`")
        self._pose = load(CameraPose, settings.camera_pose).pose if settings.camera_pose else None
        self._cell = Cell.load(settings.cell)
        self._perceiver = Perceiver(self._cell, settings)
        self._frames = Frames(self, settings.world_frame, settings.tf)
        self._detected: tuple[float, Sequence[Detection]] = (-np.inf, ())
        if settings.detector:
            kind = require("vision_msgs.msg", "vision_msgs", "detector:=true").Detection3DArray
            self.create_subscription(kind, "detections", self._detect, SENSOR)
        warm_up()
        self._objects = self.create_publisher(ObjectList, "objects", LATEST)
        self._status = self.create_publisher(String, "perception_status", LATEST)
        self._markers = self.create_publisher(MarkerArray, "object_markers", 1)
        self._depth = self.create_publisher(Image, "scene_image/depth", LATEST)
        self._labels = self.create_publisher(Image, "scene_image/labels", LATEST)
        self._joints = JointStates(self, self._cell)
        self._feed = CameraFeed(self, settings.max_skew, self._look)
        self._scene, self._stamp, self._trusted = Scene(objects=()), 0.0, False
        self._newest: tuple[Frame, Array] | None = None
        self._camera_frame, self._unseen, self._camera = "", list[str](), list[Any]()
        self._fault, self._said, self._heard = "", "", time.monotonic()
        self.create_subscription(ObjectList, USER_SCENE, self._take_tools, LATEST)
        self.create_service(Trigger, "save_frame", self._save)
        self.create_timer(0.1, self._check, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _take_tools(self, message: ObjectList) -> None:
        """Tools that are attached in MoveIt are masked like links. What was seen is forgotten,
        since a tool was an obstacle until now."""
        try:
            if (tools := split_tools(message)[1]) != self._cell.tools:
                cell = Cell(self._cell.file, tools)
                self._cell, self._perceiver = cell, Perceiver(cell, self._settings)
        except InputError as error:
            self.get_logger().warning(f"{USER_SCENE}: {error}")

    def _detect(self, message: Any) -> None:
        header = Header(frame_id=message.header.frame_id)  # the newest transform
        try:
            pose = self._pose
            if pose is None or header.frame_id != self._camera_frame:
                pose = self._frames.locate(header)
            self._detected = to_seconds(message.header.stamp), detections_from_msg(message, pose)
        except InputError as error:
            self.get_logger().warning(f"detections: {error}", throttle_duration_sec=5.0)

    def _look(self) -> None:
        """Take the newest frame for which tf and the joint states have arrived."""
        refused = np.inf
        for color, depth, info in self._feed.pairs():
            stamp, self._camera_frame = to_seconds(depth.header.stamp), depth.header.frame_id
            if abs(stamp - refused) < JOINT_GAP:
                continue
            try:
                pose = self._frames.locate(depth.header) if self._pose is None else self._pose
                if (q := self._joints.at(stamp, JOINT_GAP)) is None:
                    refused = stamp
                    self._joints.current()
                    raise InputError(
                        "joint_states has no stamp near the image's; are the clocks one?"
                    )
            except InputError as error:
                self._fault = str(error)
                continue
            self._feed.done(depth)
            try:
                self._perceive(
                    frame_from_msgs(color, depth, info, pose, self._settings.rectified), q
                )
            except InputError as error:
                self._fault = str(error)
                self._publish(self._fault)
            return

    def _perceive(self, frame: Frame, q: Array) -> None:
        max_age, elapsed = self._settings.max_age, frame.stamp - self._stamp
        self._newest = frame, q
        if abs(age := now(self) - frame.stamp) > max_age:
            raise InputError(f"the images are stamped {age:.0f} s before now; check use_sim_time")
        if -max_age < elapsed < 0:
            return  # overtaken by a newer frame
        steps = min(ceil(elapsed / FOLLOW), 40) if self._stamp else 0
        for step in range(1, steps):
            if (then := self._joints.at(self._stamp + elapsed * step / steps)) is not None:
                self._perceiver.follow(then)
        stamp, detections = self._detected
        fresh = abs(frame.stamp - stamp) <= max_age
        percept = self._perceiver.update(frame, q, detections if fresh else ())
        self._scene, self._stamp, self._fault = percept.scene, percept.stamp, ""
        self._heard, self._unseen = time.monotonic(), sorted(percept.unseen)
        self._camera = [pose_to_msg(percept.world_T_camera)]
        header = self._publish(percept.reason)
        if percept.trusted:
            image = render(self._cell.file.scene_camera, percept.scene.objects)
            self._depth.publish(image_to_msg(image.depth, header))
            self._labels.publish(image_to_msg(image.labels, header))
            if self._markers.get_subscription_count():
                self._markers.publish(object_markers(percept.scene.objects, header))

    def _publish(self, complaint: str) -> Header:
        """The last scene with its own stamp, trusted only if there is no complaint."""
        header = Header(stamp=to_stamp(self._stamp), frame_id=self._settings.world_frame)
        self._trusted = not complaint
        message = scene_to_msg(self._scene, header, self._trusted)
        message.unseen, message.camera = self._unseen, self._camera
        self._objects.publish(message)
        if (status := complaint or "ok") != self._said:
            self._said = status
            self._status.publish(String(data=status))
            if complaint:
                self.get_logger().warning(f"untrusted: {complaint}", throttle_duration_sec=1.0)
            else:
                self.get_logger().info("the scene is trusted")
        return header

    def _check(self) -> None:
        """Withdraw the scene when it has grown stale, and say why no new one comes."""
        self._feed.match_publishers()
        self._look()
        max_age = self._settings.max_age
        waited = abs(now(self) - self._stamp) if self._stamp else time.monotonic() - self._heard
        if waited > max_age:
            cause = self._feed.complaint(max_age) or self._fault or "no new frame has come"
            if self._trusted or cause != self._said:
                self._publish(cause)

    def _save(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        """Write the newest frame and its joint values, for `perceive` and `calibrate`."""
        try:
            if self._newest is None or now(self) - self._newest[0].stamp > self._settings.max_age:
                raise InputError(f"there is no current frame: {self._said or 'none has come'}")
            frame, q = self._newest
            root = Path(self._settings.frames_folder).expanduser().resolve()
            folder = next(f for n in count(1) if not (f := root / f"frame_{n:03}").exists())
            write_frame(frame, folder, self._cell.named(q))
            response.success, response.message = True, str(folder)
        except InputError as error:
            response.message = str(error)
        return response


def main() -> None:
    run(PerceptionNode)
