"""The perception node: cameras' topics and joint states in, an object list out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from sensor_msgs.msg import Image
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.perception.camera.frame_folder import write_frame
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.perception.mapping import occupancy
from tamp_sampler_ros.perception.perceiver import Perceiver, Percept, warm_up
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.cameras.camera_set import CameraSet, CameraSettings
from tamp_sampler_ros.ros.convert_camera import detections_from_msg, image_to_msg
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE, split_tools
from tamp_sampler_ros.ros.node import LATEST, SENSOR, now, run, to_seconds, to_stamp
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.ros.parameters import CellSettings, declare
from tamp_sampler_ros.ros.rviz.map_display import MapDisplay
from tamp_sampler_ros.ros.rviz.object_markers import object_markers
from tamp_sampler_ros.srv import Look

FOLLOW = 0.05  # seconds between the joint states by which carried objects are followed
FOLLOW_LAG = 0.3  # seconds behind the present, to which they are followed while no camera streams
TICK = 1e-5  # seconds by which a list is stamped after the last, if a lagging camera changed it
RESTING = "no camera streams; call the service `look` for a new scene"


class Parameters(CellSettings, Settings, CameraSettings):
    detector: bool = Field(False, description="Take vision_msgs/Detection3DArray on `detections`.")
    frames_folder: str = Field("frames", description="Where `save_frame` writes.")


def _in_words(complaints: dict[str, str]) -> str:
    return "; ".join(f"camera {name}: {why}" if name else why for name, why in complaints.items())


class PerceptionNode(Node):
    def __init__(self) -> None:
        super().__init__("perception")
        self._settings = settings = declare(self, Parameters)
        self._cell = Cell.load(settings.cell)
        self._perceiver = Perceiver(self._cell, settings, background=True)
        self._joints = JointStates(self, self._cell)
        sources = Frames(self, settings.world_frame, settings.tf), self._joints
        self._detected: tuple[float, Sequence[Detection]] = (-np.inf, ())
        if settings.detector:
            kind = require("vision_msgs.msg", "vision_msgs", "detector:=true").Detection3DArray
            self.create_subscription(kind, "detections", self._detect, SENSOR)
        warm_up()
        occupancy.warm_up(self._cell)
        self._cameras = CameraSet(self, self._cell, settings, sources, self._perceive, self._report)
        self._objects = self.create_publisher(ObjectList, "objects", LATEST)
        self._status = self.create_publisher(String, "perception_status", LATEST)
        self._markers = self.create_publisher(MarkerArray, "object_markers", 1)
        self._map = MapDisplay(self, self._cell, settings.world_frame)
        self._depth = self.create_publisher(Image, "scene_image/depth", LATEST)
        self._labels = self.create_publisher(Image, "scene_image/labels", LATEST)
        self._percept: Percept | None = None
        self._stamp = self._followed = self._perceived = 0.0
        self._trusted, self._is_new, self._said = False, False, ""
        self.create_subscription(ObjectList, USER_SCENE, self._take_tools, LATEST)
        group = ReentrantCallbackGroup()
        self.create_service(Look, "look", self._look, callback_group=group)
        self.create_service(Trigger, "save_frame", self._save, callback_group=group)
        self.create_timer(0.1, self._check, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _take_tools(self, message: ObjectList) -> None:
        """Tools that are attached in MoveIt are masked like links. What was seen is forgotten,
        since a tool was an obstacle until now."""
        try:
            if (tools := split_tools(message)[1]) != self._cell.tools:
                cell = Cell(self._cell.file, tools)
                self._cell, self._perceiver = cell, Perceiver(cell, self._settings, background=True)
        except InputError as error:
            self.get_logger().warning(f"{USER_SCENE}: {error}")

    def _detect(self, message: Any) -> None:
        try:
            found = detections_from_msg(message, self._cameras.locate(message.header))
            self._detected = to_seconds(message.header.stamp), found
        except InputError as error:
            self.get_logger().warning(f"detections: {error}", throttle_duration_sec=5.0)

    def _follow(self, until: float) -> None:
        """Give the perceiver the joint states since those that it last had."""
        elapsed = until - self._followed
        steps = min(ceil(elapsed / FOLLOW), 40) if self._followed else 0
        for step in range(1, steps):
            if (then := self._joints.at(self._followed + elapsed * step / steps)) is not None:
                self._perceiver.follow(then)
        if not -self._settings.max_age < elapsed < 0:
            self._followed = until

    def _perceive(self, frame: Frame, q: Array) -> Percept:
        max_age, (stamp, detections) = self._settings.max_age, self._detected
        self._follow(frame.stamp)
        fresh = abs(frame.stamp - stamp) <= max_age
        percept = self._perceiver.update(frame, q, detections if fresh else ())
        if not (percept.trusted and frame.camera in percept.left_out):
            lags = 0 <= self._stamp - frame.stamp < max_age + self._settings.trigger_timeout
            self._stamp = self._stamp + TICK if lags and frame.camera else frame.stamp
            self._percept, self._is_new = percept, True
        return percept

    def _report(self) -> None:
        """Publish what has changed. A scene is trusted while it is new and some camera works."""
        percept, complaints = self._percept, self._cameras.complaints()
        for name in complaints.keys() - self._perceiver.left_out.keys():
            self._perceiver.lose(name, complaints[name])
        working = len(complaints) < len(self._cameras.states)
        if percept and (percept.scene.naming or self._is_new):  # a look waits for the categories
            self._perceived = now(self)
        fresh = abs(now(self) - self._perceived) <= self._settings.max_age
        trusted = bool(percept and percept.trusted and working and fresh)
        status = _in_words(complaints) or ("ok" if trusted else self._said)
        if not (complaints or trusted or self._cameras.streaming):
            status = RESTING
        if self._is_new or trusted != self._trusted or (status != self._said and not trusted):
            self._publish(trusted)
        if status != self._said:
            self._said = status
            self._status.publish(String(data=status))
            if complaints:
                text = status if trusted else f"untrusted: {status}"
                self.get_logger().warning(text, throttle_duration_sec=1.0)
            elif trusted:
                self.get_logger().info("the scene is trusted")

    def _publish(self, trusted: bool) -> None:
        """The last scene, with its own stamp."""
        percept, self._trusted, self._is_new = self._percept, trusted, False
        header = Header(stamp=to_stamp(self._stamp), frame_id=self._settings.world_frame)
        scene = percept.scene if percept else Scene(objects=())
        message = scene_to_msg(scene, header, trusted)
        if percept:
            message.unseen = sorted(percept.unseen)
            message.camera = [pose_to_msg(percept.world_T_camera)]
        self._objects.publish(message)
        if trusted:
            image = render(self._cell.file.scene_camera, scene.objects)
            self._depth.publish(image_to_msg(image.depth, header))
            self._labels.publish(image_to_msg(image.labels, header))
            if self._markers.get_subscription_count():
                self._markers.publish(object_markers(scene.objects, header))

    def _check(self) -> None:
        """Withdraw the scene when it has grown stale, and say why no new one comes."""
        self._cameras.check()
        if not self._cameras.streaming and (until := now(self) - FOLLOW_LAG) > self._followed:
            self._follow(until)
        percept, recogniser = self._percept, self._perceiver.recogniser
        if percept and recogniser and percept.scene.naming:  # no frame may come to carry the names
            scene = recogniser.named(percept.scene)
            self._percept, self._is_new = replace(percept, scene=scene), not scene.naming
        self._report()
        if self._percept:
            self._map.show(self._percept.scene.objects)

    async def _look(self, _: Look.Request, response: Look.Response) -> Look.Response:
        taken, states = await self._cameras.look(), self._cameras.states
        response.stamp, response.streaming = to_stamp(self._stamp), self._cameras.streaming
        response.cameras, response.mounts = taken, [pose_to_msg(states[n].mount) for n in taken]
        response.message = _in_words(self._cameras.complaints())
        return response

    async def _save(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        """Write each camera's newest frame and its joint values, for `perceive` and `calibrate`."""
        oldest, states = now(self) - self._settings.max_age, self._cameras.states
        if self._cell.cameras:
            oldest = now(self)
            await self._cameras.look()
        shots = [s.newest for s in states.values() if s.newest and s.newest[0].stamp >= oldest]
        root, folders = Path(self._settings.frames_folder).expanduser().resolve(), []
        try:
            if not shots:
                raise InputError(f"there is no current frame: {self._said or 'none has come'}")
            stem = next(s for n in count(1) if not any(root.glob(f"{(s := f'frame_{n:03}')}*")))
            for frame, q in shots:
                folders.append(root / (f"{stem}_{frame.camera}" if frame.camera else stem))
                write_frame(frame, folders[-1], self._cell.named(q))
            lines = list(map(str, folders))
            if lacking := states.keys() - {frame.camera for frame, _ in shots}:
                lines.append(f"no frame of {', '.join(sorted(lacking))}: {self._said}")
            response.success, response.message = not lacking, "\n".join(lines)
        except InputError as error:
            response.message = str(error)
        return response


def main() -> None:
    run(PerceptionNode)
