"""robot_state_publisher for a simulated cell. It takes the arguments of nodes.launch.py."""

import subprocess
from pathlib import Path

from ament_index_python import get_package_prefix
from launch.actions import OpaqueFunction
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchContext, LaunchDescription

PACKAGE = "tamp_sampler_ros"


def publisher(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    # In a process of its own, since `ros2 launch` need not have the planner's dependencies.
    program = Path(get_package_prefix(PACKAGE), "lib", PACKAGE, "tamp-sampler")
    command = [program, "urdf", given["cell"], "--world-frame", given["world_frame"]]
    urdf = ParameterValue(subprocess.check_output(command, encoding="utf-8"), value_type=str)
    own = {"robot_description": urdf, "use_sim_time": given["use_sim_time"] == "true"}
    return [
        Node(
            package="robot_state_publisher",
            executable="robot_state_publisher",
            namespace=given["namespace"],
            parameters=[own],
        )
    ]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription([OpaqueFunction(function=publisher)])
