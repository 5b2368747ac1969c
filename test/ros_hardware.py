"""MoveIt's own two-Panda configuration on ros2_control's mock hardware."""

import shutil
from pathlib import Path

import xacro
import yaml
from ament_index_python import get_package_prefix, get_package_share_directory

STOCK = "dual_arm_panda_moveit_config"
GRIPPERS = {
    "left": "position_controllers/GripperActionController",
    "right": "parallel_gripper_action_controller/GripperActionController",
}


def facing_pandas(folder):
    """A copy of the stock package with the arms in reach of each other, and gripper controllers."""
    package = Path(shutil.copytree(get_package_share_directory(STOCK), folder / "facing pandas"))
    urdf = package / "config" / "panda.urdf.xacro"
    text = urdf.read_text()
    text = text.replace('xyz="0 -1.5 0" rpy="0 0 0"', 'xyz="0 0.6 0" rpy="0 0 -1.5708"')
    urdf.write_text(text.replace('xyz="0 1.5 0" rpy="0 0 0"', 'xyz="0 -0.6 0" rpy="0 0 1.5708"'))
    file = package / "config" / "ros2_controllers.yaml"
    controllers = yaml.safe_load(file.read_text())
    for side, plugin in GRIPPERS.items():
        name = f"{side}_hand_controller"
        controllers["controller_manager"]["ros__parameters"][name] = {"type": plugin}
        own = {"joint": f"{side}_panda_finger_joint1", "goal_tolerance": 0.001}
        controllers[name] = {"ros__parameters": own}
        # The stock file lets a trajectory end at speed. Ours must pass without that.
        del controllers[f"{side}_arm_controller"]["ros__parameters"][
            "allow_nonzero_velocity_at_trajectory_end"
        ]
    file.write_text(yaml.safe_dump({"/**": controllers}))
    return package


def start_hardware(graph, package):
    """The controller manager with all of the package's controllers active."""

    def run(owner, program, *words):
        path = Path(get_package_prefix(owner), "lib", owner, program)
        return graph.run(path, *words, "-r", f"__ns:={graph.namespace}")

    description = xacro.process_file(str(package / "config" / "panda.urdf.xacro")).toxml()
    file = graph.folder / "description.yaml"
    file.write_text(
        yaml.safe_dump({"/**": {"ros__parameters": {"robot_description": description}}})
    )
    run("robot_state_publisher", "robot_state_publisher", "--ros-args", "--params-file", file)
    controllers = package / "config" / "ros2_controllers.yaml"
    manager = run(
        "controller_manager", "ros2_control_node", "--ros-args", "--params-file", controllers
    )
    names = [f"{side}_{part}_controller" for side in GRIPPERS for part in ("arm", "hand")]
    spawner = run("controller_manager", "spawner", "joint_state_broadcaster", *names, "--ros-args")
    manager.wait_for("Received robot description", 60)
    assert spawner.popen.wait(120) == 0, spawner.output + manager.output
