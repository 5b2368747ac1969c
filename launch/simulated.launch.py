"""All that both simulators need around them: the nodes, and robot_state_publisher.

These, and whatever is launched later, stay on one computer and their own domain, away from robots.
"""

import subprocess
from pathlib import Path

from ament_index_python import get_package_prefix, get_package_share_directory
from launch.actions import (
    DeclareLaunchArgument,
    IncludeLaunchDescription,
    LogInfo,
    OpaqueFunction,
    SetEnvironmentVariable,
    UnsetEnvironmentVariable,
)
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchContext, LaunchDescription

PACKAGE = "tamp_sampler_ros"


def state_publisher(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    # In a process of its own, since `ros2 launch` need not have the planner's dependencies.
    program = Path(get_package_prefix(PACKAGE), "lib", PACKAGE, "tamp-sampler")
    command = [program, "urdf", given["cell"], "--world-frame", given["world_frame"]]
    urdf = ParameterValue(subprocess.check_output(command, encoding="utf-8"), value_type=str)
    own = {"robot_description": urdf, "use_sim_time": given["use_sim_time"] == "true"}
    settings = {"namespace": given["namespace"], "parameters": [own]}
    return [Node(package="robot_state_publisher", executable="robot_state_publisher", **settings)]


def generate_launch_description() -> LaunchDescription:
    domain, meaning = LaunchConfiguration("domain"), "The ROS_DOMAIN_ID. No robot may use it."
    nodes = str(Path(get_package_share_directory(PACKAGE), "launch", "nodes.launch.py"))
    cell = [("cell", LaunchConfiguration("cell"))]
    return LaunchDescription(
        [
            DeclareLaunchArgument("domain", default_value="231", description=meaning),
            SetEnvironmentVariable("ROS_DOMAIN_ID", domain),
            SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
            UnsetEnvironmentVariable("ROS_STATIC_PEERS"),
            UnsetEnvironmentVariable("ROS_DISCOVERY_SERVER"),
            LogInfo(msg=["To reach the simulation from a terminal: export ROS_DOMAIN_ID=", domain]),
            IncludeLaunchDescription(nodes, launch_arguments=cell),
            OpaqueFunction(function=state_publisher),
        ]
    )
