"""Keep whatever is launched after this on one computer and its own domain, away from any robot."""

from launch.actions import (
    DeclareLaunchArgument,
    LogInfo,
    SetEnvironmentVariable,
    UnsetEnvironmentVariable,
)
from launch.substitutions import LaunchConfiguration

from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    domain, meaning = LaunchConfiguration("domain"), "The ROS_DOMAIN_ID. No robot may use it."
    return LaunchDescription(
        [
            DeclareLaunchArgument("domain", default_value="231", description=meaning),
            SetEnvironmentVariable("ROS_DOMAIN_ID", domain),
            SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
            UnsetEnvironmentVariable("ROS_STATIC_PEERS"),
            UnsetEnvironmentVariable("ROS_DISCOVERY_SERVER"),
            LogInfo(msg=["To reach the simulation from a terminal: export ROS_DOMAIN_ID=", domain]),
        ]
    )
