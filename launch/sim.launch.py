"""All nodes, with the embedded simulator in place of a robot and a camera."""

from pathlib import Path

from ament_index_python import get_package_share_directory
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription

PACKAGE = "tamp_sampler_ros"
SHARE = Path(get_package_share_directory(PACKAGE))
ARGUMENTS = (
    ("cell", str(SHARE / "config" / "cells" / "dual_panda.yaml"), None, "The cell file."),
    ("world", "", None, "A world, scene or problem file; empty for a random layout."),
    ("task", "cubes_on_stands", None, "The shipped task that the random layout is for."),
    ("seed", "0", None, "Chooses the layout and the camera's noise."),
    ("interface", "actions", ["topics", "actions"], "How the simulated controllers are reached."),
    ("moveit", "none", ["validate", "plan", "none"], "MoveIt checks our paths, or makes them."),
    ("use_sim_time", "true", ["true", "false"], "The simulator keeps the time."),
)


def simulator(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    sim_time = {"use_sim_time": given["use_sim_time"] == "true"}
    texts = ("cell", "world", "task", "interface", "controllers", "world_frame")
    own = {name: given[name] for name in texts if given[name]}
    own |= {"seed": int(given["seed"]), "camera": given["perception"] == "true"}
    return [
        Node(
            package=PACKAGE,
            executable="simulator",
            namespace=given["namespace"],
            parameters=[*filter(None, [given["params_file"]]), own | sim_time],
            output="screen",
        ),
    ]


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(name, default_value=default, choices=choices, description=text)
        for name, default, choices, text in ARGUMENTS
    ]
    nodes = IncludeLaunchDescription(
        str(SHARE / "launch" / "simulated.launch.py"),
        launch_arguments=[("cell", LaunchConfiguration("cell"))],
    )
    return LaunchDescription([*declared, nodes, OpaqueFunction(function=simulator)])
