"""All nodes for a robot whose controllers run already, from its MoveIt configuration."""

import subprocess
from pathlib import Path

from ament_index_python import get_package_prefix, get_package_share_directory
from launch.actions import (
    DeclareLaunchArgument,
    IncludeLaunchDescription,
    OpaqueFunction,
    SetLaunchConfiguration,
)
from launch.logging import launch_config
from launch.substitutions import LaunchConfiguration

from launch import LaunchContext, LaunchDescription

PACKAGE = "tamp_sampler_ros"


def from_moveit_config(context: LaunchContext) -> list[SetLaunchConfiguration]:
    """The package supplies the cell and the controllers, unless those are given."""
    given = context.launch_configurations
    if not (package := given["moveit_config"]):
        if not given["cell"]:
            raise RuntimeError("give moveit_config:=PACKAGE or cell:=FILE")
        return []
    folder = package if Path(package).is_dir() else get_package_share_directory(package)
    settings = {"controllers": given.get("controllers") or folder}
    if not given["cell"]:
        # In a process of its own, since `ros2 launch` need not have the planner's dependencies.
        settings["cell"] = str(Path(launch_config.log_dir, "cell.yaml"))
        program = Path(get_package_prefix(PACKAGE), "lib", PACKAGE, "tamp-sampler")
        command = [program, "init", "--moveit-config", folder, "--out", settings["cell"]]
        if subprocess.run(command, check=False).returncode:
            raise RuntimeError(f"no cell file could be made from {package}")
    return [SetLaunchConfiguration(name, value) for name, value in settings.items()]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            DeclareLaunchArgument(
                "moveit_config",
                default_value="",
                description="A MoveIt configuration package, by name or folder.",
            ),
            DeclareLaunchArgument(
                "cell", default_value="", description="A cell file; empty to make one from it."
            ),
            OpaqueFunction(function=from_moveit_config),
            IncludeLaunchDescription(
                str(Path(get_package_share_directory(PACKAGE), "launch", "nodes.launch.py")),
                launch_arguments=[("cell", LaunchConfiguration("cell"))],
            ),
        ]
    )
