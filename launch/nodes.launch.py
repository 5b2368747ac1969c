"""Perception, reproduction, planner, watchdog and MoveIt. The other launch files include this."""

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.substitutions import PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.substitutions import FindPackageShare

from launch import LaunchContext, LaunchDescription

PACKAGE = "tamp_sampler_ros"
BOOLEAN = ["true", "false"]
TOPICS = {
    "joint_states": "joint_states",
    "color": "camera/color/image_raw",
    "depth": "camera/depth/image_raw",
    "camera_info": "camera/color/camera_info",
}
# Name, default, choices, description. An empty value leaves a parameter to `params_file`.
ARGUMENTS = (
    ("cell", None, None, "The cell file."),
    ("controllers", "", None, "A controllers file or MoveIt folder; empty for default names."),
    ("interface", "", ["", "topics", "actions"], "How the default controllers are reached."),
    ("moveit", "validate", ["validate", "plan", "none"], "MoveIt checks our paths, or makes them."),
    ("speed", "", None, "The share of full speed; 0.2 if empty."),
    ("squeeze", "", None, "How far grippers are sent past an object; 0 for mock hardware."),
    ("world_frame", "world", None, "The tf frame of the cell's origin."),
    ("namespace", "", None, "The namespace of all nodes, topics and controllers."),
    ("use_sim_time", "false", BOOLEAN, "Take the time from /clock."),
    ("perception", "true", BOOLEAN, "Off, if something else publishes `objects`."),
    ("camera_pose", "", None, "The pose file of a camera that the cell gives none; empty for tf."),
    ("categories", "", None, "A folder of categories, by which objects are named."),
    ("rviz", "false", BOOLEAN, "Start RViz."),
    ("params_file", "", None, "Further parameters for any of the nodes."),
    *((name, topic, None, f"The topic that stands for {topic}.") for name, topic in TOPICS.items()),
)


def nodes(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    sim_time = {"use_sim_time": given["use_sim_time"] == "true"}
    shared = {"cell": given["cell"], "world_frame": given["world_frame"]} | sim_time
    robot = {name: given[name] for name in ("controllers", "interface") if given[name]}
    robot |= {name: float(given[name]) for name in ("speed", "squeeze") if given[name]}
    own = {"reproduction": {}, "watchdog": robot, "planner": robot | {"moveit": given["moveit"]}}
    if given["perception"] == "true":
        own["perception"] = {key: given[key] for key in ("camera_pose", "categories") if given[key]}
    if given["moveit"] != "none":
        own["moveit"] = {}
    started = [
        Node(
            package=PACKAGE,
            executable=name,
            namespace=given["namespace"],
            parameters=[*filter(None, [given["params_file"]]), shared | parameters],
            remappings=[(topic, given[argument]) for argument, topic in TOPICS.items()],
            output="screen",
            sigterm_timeout="10",  # the planner brakes first
        )
        for name, parameters in own.items()
    ]
    if given["rviz"] == "true":
        view = PathJoinSubstitution([FindPackageShare(PACKAGE), "config", "view.rviz"])
        started.append(
            Node(
                package="rviz2",
                executable="rviz2",
                namespace=given["namespace"],
                arguments=["-d", view, "-f", given["world_frame"]],
                parameters=[sim_time],
            )
        )
    return started


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(name, default_value=default, choices=choices, description=text)
        for name, default, choices, text in ARGUMENTS
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])
