"""The way to Gazebo over the bridged topics: set points out, some steps, poses and images back."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration
from geometry_msgs.msg import PoseArray
from numpy.typing import NDArray
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from sensor_msgs.msg import Image
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.ros.convert_camera import color_from_msg, depth_from_msg
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.node import to_seconds, to_stamp
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.simulation.gazebo.topics import (
    CONTROL,
    POSES,
    SET_POINTS,
    STEP,
    Topic,
    image_topics,
)

START, ANSWER = 300.0, 120.0  # seconds for Gazebo to load, and for one batch of steps
DRAW, CALM = 60.0, 1.5  # seconds: at most until the first image, and from it to the first step
AGAIN = 5.0  # seconds after which steps are asked for again


class GazeboLink:
    """A node of its own, which spins only while it waits for Gazebo.

    With `ros_gz`, steps are asked for by ros_gz_bridge's service. Its type has no wheel, so our
    relay asks for them itself, one for each set point.
    """

    def __init__(self, namespace: str, ros_gz: bool, cameras: Sequence[str]) -> None:
        self._node = node = Node(
            "gazebo_link",
            namespace=namespace,
            use_global_arguments=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)
        self._newest: dict[Topic, Any] = {}
        self._heard = 0.0
        self._images = [topic for camera in cameras for topic in image_topics(camera)]
        for kind, topic in ((PoseArray, POSES), *((Image, topic) for topic in self._images)):
            node.create_subscription(kind, topic.ros_topic_name, partial(self._keep, topic), 1)
        self._out = node.create_publisher(JointTrajectory, SET_POINTS.ros_topic_name, 10)
        self._control: Any = None
        if ros_gz:
            services = require("ros_gz_interfaces.srv", "ros_gz_interfaces", "bridge:=ros_gz")
            self._control = node.create_client(services.ControlWorld, CONTROL)

    def _keep(self, topic: Topic, message: Any) -> None:
        self._newest[topic], self._heard = message, time.monotonic()

    def _wait(self, condition: Any, what: str, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise InputError(f"waited {timeout:g} s for {what}; are it and the bridge running?")
            self._executor.spin_once(timeout_sec=0.1)

    def _poses(self) -> Array:
        parts = ((pose.position, pose.orientation) for pose in self._newest[POSES].poses)
        return np.array([(p.x, p.y, p.z, q.x, q.y, q.z, q.w) for p, q in parts])

    def _taken(self) -> int:
        return round(to_seconds(self._newest[POSES].header.stamp) / STEP)

    def _send(self, joints: Sequence[str], set_points: Array) -> None:
        points = [
            JointTrajectoryPoint(
                positions=floats(positions),
                velocities=floats(velocities),
                effort=floats(efforts),
                time_from_start=to_stamp(number * STEP, Duration),
            )
            for number, (positions, velocities, efforts) in enumerate(set_points)
        ]
        self._out.publish(JointTrajectory(joint_names=joints, points=points))
        if self._control:
            request = self._control.srv_type.Request()
            request.world_control.pause, request.world_control.multi_step = True, len(points)
            self._control.call_async(request)

    def _advance(self, joints: Sequence[str], set_points: Array, patience: float) -> None:
        """If Gazebo goes on reporting and stays paused, the request was lost, and is made again."""
        first, taken, since = self._taken(), self._taken(), time.monotonic()
        last = first + len(set_points)

        def done() -> bool:
            nonlocal taken, since
            if self._taken() != taken:
                taken, since = self._taken(), time.monotonic()
            elif self._heard > since + patience:
                self._node.get_logger().info(f"asking Gazebo again for step {taken + 1}")
                self._send(joints, set_points[taken - first :])
                since = time.monotonic()
            if taken < first:
                raise InputError("Gazebo has been reset; start everything again")
            return taken >= last  # more, if someone has pressed play in its window

        self._send(joints, set_points)
        self._wait(done, "Gazebo to step", ANSWER)

    def start(self, joints: Sequence[str], rest: Array) -> Array:
        """Gazebo 8 can hang if it steps while its camera is set up, so wait for an image first."""
        self._wait(lambda: POSES in self._newest, "Gazebo's world", START)
        began = self._heard
        self._wait(
            lambda: len(self._newest) >= len(self._images) or self._heard > began + DRAW,
            "an image",
            START,
        )
        drawn = self._heard
        self._wait(lambda: self._heard > drawn + CALM, "Gazebo to go on", START)
        poses = self._poses()
        self._advance(joints, rest, AGAIN / 5)  # the connections may not all stand yet
        return poses

    def step(self, joints: Sequence[str], set_points: Array) -> Array:
        self._advance(joints, set_points, AGAIN)
        return self._poses()

    def images(self, camera: str) -> tuple[NDArray[np.uint8], NDArray[np.float32], float] | None:
        color, depth = map(self._newest.get, topics := image_topics(camera))
        if color is None or depth is None or color.header.stamp != depth.header.stamp:
            return None
        del self._newest[topics[0]], self._newest[topics[1]]
        age = self._taken() * STEP - to_seconds(depth.header.stamp)
        return color_from_msg(color), depth_from_msg(depth), age
