"""All that passes between Gazebo and ROS. Both ros_gz_bridge and our own relay are set up by it."""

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
COLOR = Topic("gazebo/color", "sensor_msgs/msg/Image", "/camera/image", "gz.msgs.Image")
DEPTH = Topic("gazebo/depth", "sensor_msgs/msg/Image", "/camera/depth_image", "gz.msgs.Image")
SET_POINTS = Topic(
    "gazebo/set_points",
    "trajectory_msgs/msg/JointTrajectory",
    "/set_points",
    "gz.msgs.JointTrajectory",
    "ROS_TO_GZ",
    lazy=False,
)
TOPICS = (POSES, COLOR, DEPTH, SET_POINTS)
