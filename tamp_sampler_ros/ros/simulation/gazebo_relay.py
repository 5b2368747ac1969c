"""What ros_gz_bridge does for our topics, for machines that have Gazebo from conda-forge alone.

Its arguments are the folder with Gazebo's Python bindings, which must suit this Python's version,
and the names of the cell's cameras.
"""

import importlib
import sys
import time
from array import array
from functools import partial
from typing import Any

from tamp_sampler_ros.simulation.gazebo.topics import CONTROL, POSES, SET_POINTS, STEP, image_topics

MODULES = ("image", "joint_trajectory", "pose_v", "world_control")
REPEAT = 0.5  # seconds after which poses are passed on in any case


def _import_gazebo(folder: str) -> tuple[Any, dict[str, Any]]:
    """Ionic's bindings speak with Harmonic. They go first, for the newer C++ library they bring."""
    sys.path.insert(0, folder)
    transport = importlib.import_module("gz.transport14")
    messages = {name: importlib.import_module(f"gz.msgs11.{name}_pb2") for name in MODULES}
    sys.path.remove(folder)
    return transport, messages


def main() -> None:
    transport, gz = _import_gazebo(sys.argv[1])

    from geometry_msgs.msg import Pose, PoseArray
    from rclpy.node import Node
    from sensor_msgs.msg import Image
    from trajectory_msgs.msg import JointTrajectory

    from tamp_sampler_ros.ros.node import run

    images = [topic for camera in sys.argv[2:] or [""] for topic in image_topics(camera)]
    encodings = {gz["image"].RGB_INT8: "rgb8", gz["image"].R_FLOAT32: "32FC1"}

    class Relay(Node):
        def __init__(self) -> None:
            super().__init__("gazebo_relay")
            self._gazebo, self._poses = transport.Node(), PoseArray()
            self._due, self._sent = 0, (-1, 0.0)
            self._out = {
                topic.gz_topic_name: self.create_publisher(kind, topic.ros_topic_name, 10)
                for topic, kind in ((POSES, PoseArray), *((topic, Image) for topic in images))
            }
            self._looking = self.create_timer(0.2, self._listen_if_wanted)
            kind = gz["joint_trajectory"].JointTrajectory
            self._set_points = self._gazebo.advertise(SET_POINTS.gz_topic_name, kind)
            self.create_subscription(JointTrajectory, SET_POINTS.ros_topic_name, self._step, 10)

        def _listen_if_wanted(self) -> None:
            if all(publisher.get_subscription_count() for publisher in self._out.values()):
                self._looking.cancel()
                for topic in (POSES, *images):
                    name, options = topic.gz_topic_name, transport.SubscribeOptions()
                    take = partial(self._take_poses if topic is POSES else self._take_image, name)
                    self._gazebo.subscribe_raw(name, take, topic.gz_type_name, options)

        def wind_down(self) -> bool:
            for name in self._out:
                self._gazebo.unsubscribe(name)
            return True

        def _pass_on(self, topic: str, source: Any, message: Any) -> None:
            stamp = message.header.stamp
            stamp.sec, stamp.nanosec = source.header.stamp.sec, source.header.stamp.nsec
            self._out[topic].publish(message)

        def _take_image(self, topic: str, data: bytes, _: Any) -> None:
            image = gz["image"].Image.FromString(data)
            message = Image(width=image.width, height=image.height, step=image.step)
            message.encoding = encodings[image.pixel_format_type]
            message.data = array("B", image.data)
            self._pass_on(topic, image, message)

        def _take_poses(self, topic: str, data: bytes, _: Any) -> None:
            """Python is slow, so of the many messages only that after the last step goes on."""
            source = gz["pose_v"].Pose_V.FromString(data)
            steps = round((source.header.stamp.sec + source.header.stamp.nsec * 1e-9) / STEP)
            awaited = steps >= self._due and steps != self._sent[0]
            if not awaited and time.monotonic() < self._sent[1] + REPEAT:
                return
            self._sent = steps, time.monotonic()
            if len(self._poses.poses) != len(source.pose):
                self._poses.poses = [Pose() for _ in source.pose]
            for theirs, ours in zip(source.pose, self._poses.poses, strict=True):
                a, b = ours.position, theirs.position
                a.x, a.y, a.z = b.x, b.y, b.z
                a, b = ours.orientation, theirs.orientation
                a.x, a.y, a.z, a.w = b.x, b.y, b.z, b.w
            self._pass_on(topic, source, self._poses)

        def _step(self, message: JointTrajectory) -> None:
            trajectory = gz["joint_trajectory"].JointTrajectory(joint_names=message.joint_names)
            for point in message.points:
                when = {"sec": point.time_from_start.sec, "nsec": point.time_from_start.nanosec}
                trajectory.points.add(
                    positions=point.positions,
                    velocities=point.velocities,
                    effort=point.effort,
                    time_from_start=when,
                )
            self._set_points.publish(trajectory)
            self._due = self._sent[0] + len(message.points)
            steps = gz["world_control"].WorldControl(pause=True, multi_step=len(message.points))
            # No answer is waited for: the thread that would bring it needs this one's GIL.
            self._gazebo.request_raw(
                CONTROL, steps.SerializeToString(), "gz.msgs.WorldControl", "gz.msgs.Boolean", 0
            )

    run(Relay)


if __name__ == "__main__":
    main()
