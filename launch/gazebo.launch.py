"""Gazebo with a cell and its cameras, ros_gz_bridge, all nodes, and a task for them to do."""

import os
import subprocess
import uuid
from pathlib import Path

from ament_index_python import get_package_prefix, get_package_share_directory
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    IncludeLaunchDescription,
    OpaqueFunction,
    SetEnvironmentVariable,
    Shutdown,
)
from launch.logging import launch_config
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

from launch import Action, LaunchContext, LaunchDescription
from tamp_sampler_ros.simulation.gazebo.topics import CONTROL, OPTIONS

PACKAGE = "tamp_sampler_ros"
SHARE = Path(get_package_share_directory(PACKAGE))
PROGRAM = str(Path(get_package_prefix(PACKAGE), "lib", PACKAGE, "tamp-sampler"))
CELL = str(SHARE / "config" / "cells" / "dual_panda.yaml")
IMAGES = {"FASTRTPS_DEFAULT_PROFILES_FILE": str(SHARE / "config" / "fastdds_images.xml")}
BOOLEAN = ["true", "false"]
TASKS = ["stacking", "sorting", "serving", "handover", "assembly", "kitting", "cubes_on_stands"]
TASKS += ["tidying", "tidying_two"]
ARGUMENTS = (
    ("cell", CELL, None, "The cell file. Gazebo's servos are tuned for Pandas."),
    ("task", "stacking", TASKS, "The shipped task that the table is laid for."),
    ("seed", "0", None, "Chooses the layout and the camera's noise."),
    ("world", "", None, "A world, scene or problem file; empty for a random layout."),
    ("headless", "false", BOOLEAN, "Run Gazebo without its window."),
    ("run", "true", BOOLEAN, "Do the task and print the score. Off, to teach or send requests."),
    ("learned", "", None, "A task file to run in that layout, in place of the shipped one."),
    ("speed", "0.7", None, "The share of full speed."),
    ("moveit", "none", ["validate", "plan", "none"], "MoveIt checks our paths, or makes them."),
    ("interface", "topics", ["topics", "actions"], "How the simulated controllers are reached."),
    ("params_file", str(SHARE / "config" / "gazebo.yaml"), None, "The nodes' parameters."),
)


def simulator(context: LaunchContext) -> list[Action]:
    given, folder = context.launch_configurations, Path(launch_config.log_dir, "gazebo")
    layout = ["--task", given["task"], "--seed", given["seed"]]
    layout += ["--world", given["world"]] if given["world"] else []
    # In a process of its own, since `ros2 launch` need not have the planner's dependencies.
    sdf = [PROGRAM, "sdf", str(folder), "--cell", given["cell"], *layout]
    world = subprocess.check_output(sdf, encoding="utf-8")
    headless = ["-s", "--headless-rendering"] if given["headless"] == "true" else []
    gazebo = ["gz", "sim", *OPTIONS, *headless, world.strip()]
    texts = ("cell", "task", "world", "interface", "controllers", "world_frame")
    own = {name: given[name] for name in texts if given[name]}
    own |= {"seed": int(given["seed"]), "camera": given["perception"] == "true"}
    images = {name: os.environ.get(name, value) for name, value in IMAGES.items()}
    common = {"namespace": given["namespace"], "output": "screen"}
    actions = [
        # ros_gz_sim's launch file puts a shell in between, which passes on no signal.
        ExecuteProcess(cmd=gazebo, name="gz", output="screen", on_exit=Shutdown()),
        Node(
            package="ros_gz_bridge",
            executable="parameter_bridge",
            arguments=[f"{CONTROL}@ros_gz_interfaces/srv/ControlWorld"],
            parameters=[{"config_file": str(folder / "bridge.yaml")}],
            additional_env=images,
            on_exit=Shutdown(),
            **common,
        ),
        Node(
            package=PACKAGE,
            executable="gazebo",
            parameters=[*filter(None, [given["params_file"]]), own | {"use_sim_time": True}],
            additional_env=images,
            on_exit=Shutdown(),
            sigterm_timeout="15",
            **common,
        ),
    ]
    if given["run"] == "true":
        command = [PROGRAM, "perform", *layout, "--speed", given["speed"] or "0.2"]
        command += ["--namespace", "/" + given["namespace"].strip("/")]
        command += ["--learned", given["learned"]] if given["learned"] else []
        actions.append(ExecuteProcess(cmd=command, name="task", output="screen"))
    return actions


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(name, default_value=default, choices=choices, description=text)
        for name, default, choices, text in ARGUMENTS
    ]
    partition = {"GZ_IP": "127.0.0.1", "GZ_PARTITION": uuid.uuid4().hex}
    hidden = [SetEnvironmentVariable(k, os.environ.get(k, v)) for k, v in partition.items()]
    nodes = IncludeLaunchDescription(
        str(SHARE / "launch" / "simulated.launch.py"),
        launch_arguments=[("cell", LaunchConfiguration("cell")), ("use_sim_time", "true")],
    )
    return LaunchDescription([*declared, *hidden, nodes, OpaqueFunction(function=simulator)])
