"""All that passes between Gazebo and ROS. Both ros_gz_bridge and our own relay are set up by it."""

from collections.abc import Iterable
from typing import NamedTuple

STEP = 0.001  # seconds of one physics step
WORLD = "cell"
CONTROL = f"/world/{WORLD}/control"
"""The service by which the paused world is told to take some steps."""
OPTIONS = ("--force-version", "8", "--initial-sim-time", "10")
"""For `gz sim`. Begun late, the camera is overdue, and so draws while the world is still paused."""


class Topic(NamedTuple):
    """The fields are those of an entry in ros_gz_bridge's `config_file`."""

    ros_topic_name: str
    ros_type_name: str
    gz_topic_name: str
    gz_type_name: str
    direction: str = "GZ_TO_ROS"
    lazy: bool = True  # Gazebo is not listened to until something in ROS listens


POSES = Topic(
    "gazebo/poses",
    "geometry_msgs/msg/PoseArray",
    f"/world/{WORLD}/dynamic_pose/info",
    "gz.msgs.Pose_V",
)
SET_POINTS = Topic(
    "gazebo/set_points",
    "trajectory_msgs/msg/JointTrajectory",
    "/set_points",
    "gz.msgs.JointTrajectory",
    "ROS_TO_GZ",
    lazy=False,
)


def sensor_topic(camera: str) -> str:
    """What a camera's topics in Gazebo begin with. An unnamed camera's name is empty."""
    return f"/camera/{camera}".rstrip("/")


def image_topics(camera: str) -> tuple[Topic, ...]:
    """Colour and depth."""
    ours, theirs = f"gazebo/{camera}".rstrip("/"), sensor_topic(camera)
    return tuple(
        Topic(f"{ours}/{own}", "sensor_msgs/msg/Image", f"{theirs}/{other}", "gz.msgs.Image")
        for own, other in (("color", "image"), ("depth", "depth_image"))
    )


def bridged(cameras: Iterable[str]) -> tuple[Topic, ...]:
    return POSES, *(topic for camera in cameras for topic in image_topics(camera)), SET_POINTS
