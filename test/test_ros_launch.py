"""`ros2 launch`, `ros2 service call` and tf2, from a workspace in which this package is built."""

import re
import subprocess
from pathlib import Path

import pytest
from geometry_msgs.msg import PoseStamped, TransformStamped
from rcl_interfaces.srv import DescribeParameters
from replay import replay
from sensor_msgs.msg import JointState
from simulated import load_cell
from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.srv import GetPlan, GetTrueState

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_goals import problem_to_request
from tamp_sampler_ros.ros.convert_plan import plan_from_msg

pytestmark = pytest.mark.full_ros("launch_ros", "ros2cli", "tf2_ros", "control_msgs")


def test_the_simulation_launches_in_a_namespace_and_does_its_task(ros):
    slack = ros.folder / "slack.yaml"
    slack.write_text("/**: {ros__parameters: {look_timeout: 60, start_delay: 0.3, patience: 5}}")
    launch = ros.launch("sim", f"params_file:={slack}", "seed:=1")
    for node in ("simulator", "perception", "reproduction", "planner", "watchdog"):
        launch.wait_for(f"{node}]: ready")
    task = str(config_path("tasks", "cubes_on_stands.yaml"))
    result = ros.result(ros.send(RunTask, "run_task", RunTask.Goal(task=task, speed=0.8)), 600)
    assert result.success, result.message
    truth = ros.call(GetTrueState, "simulator/true_state", GetTrueState.Request())
    assert (truth.reached, truth.hits) == (truth.goals, [])
    assert launch.stop() == 0
    assert "process has died" not in launch.output


@pytest.mark.full_ros("moveit")
@pytest.mark.ros_packages("dual_arm_panda_moveit_config")
def test_a_stock_moveit_configuration_launches_and_answers_ros2_service_call(ros):
    launch = ros.launch(
        "robot", "moveit_config:=dual_arm_panda_moveit_config", "joint_states:=robot/joints"
    )
    for node in ("moveit", "perception", "planner", "watchdog"):
        launch.wait_for(f"{node}]: ready")
    cell, joints = load_cell(), ros.node.create_publisher(JointState, "robot/joints", 1)
    state = JointState(name=cell.joints, position=cell.home.tolist())
    ros.node.create_timer(0.05, lambda: joints.publish(state))
    request = """{goals: [{place: cube, onto: mat}], timeout: 60, scene: {objects: [
      {id: top, shape: box, size: [2, 2, 0.1], pose: {position: {y: -1.5, z: -0.05}}, fixed: true},
      {id: mat, shape: box, size: [0.1, 0.1, 0.01], pose: {position: {x: 0.5, y: -1.3, z: 0.005}}},
      {id: cube, shape: box, size: [0.04, 0.04, 0.04], pose: {position: {x: 0.5, y: -1.7, z: 0.02}}}
    ]}}"""
    call = ["ros2", "service", "call", f"{ros.namespace}/plan", "tamp_sampler_ros/srv/GetPlan"]
    answer = subprocess.check_output([*call, request], text=True, timeout=120)
    assert "GetPlan_Response(status=0" in answer, answer[:3000]
    assert "action='grasp'" in answer
    request = DescribeParameters.Request(names=["speed"])
    (speed,) = ros.call(DescribeParameters, "planner/describe_parameters", request).descriptors
    assert (bool(speed.description), speed.floating_point_range[0].to_value) == (True, 1.0)
    assert launch.stop() == 0
    assert "process has died" not in launch.output


def test_a_goal_may_be_in_any_tf_frame(ros):
    from tf2_ros import StaticTransformBroadcaster

    tray = TransformStamped(child_frame_id="tray")
    tray.header.frame_id = "world"
    tray.transform.translation.x, tray.transform.translation.y = -0.3, 0.9
    tray.transform.rotation.z, tray.transform.rotation.w = 0.6, 0.8
    broadcaster = StaticTransformBroadcaster(ros.node)
    broadcaster.sendTransform(tray)
    ros.start("planner", moveit="none", logs=ros.folder)
    cell, problem = load_cell(), load(Problem, config_path("problems", "handover.yaml"))
    request = problem_to_request(problem.model_copy(update={"start": cell.named(cell.home)}))
    target = PoseStamped()
    target.header.frame_id, target.pose.position.x, target.pose.position.z = "tray", 0.1, 0.02
    request.goals = [msg.Goal(place="bar", at=[target])]
    wait_until(lambda: ros.call(GetPlan, "plan", request).plan_id, "tf to arrive")
    plan = plan_from_msg(ros.call(GetPlan, "plan", request).plan)
    in_world = Place(place="bar", at={"xyz": (-0.272, 0.996, 0.02), "rpy": (0, 0, 1.287)})
    replay(cell, problem.model_copy(update={"goals": (in_world,)}), plan)
    target.header.frame_id = "nowhere"
    assert "'nowhere' is not tied to 'world'" in ros.call(GetPlan, "plan", request).message


def test_a_launched_simulation_is_not_on_the_users_domain(ros):
    launch = ros.run("ros2", "launch", "-n", "tamp_sampler_ros", "sim.launch.py")
    launch.wait_for("planner]: ready")
    started = re.findall(r"process started with pid \[(\d+)\]", launch.output)
    assert len(started) >= 5
    for pid in started:
        environment = set(Path(f"/proc/{pid}/environ").read_text().split("\0"))
        assert {"ROS_DOMAIN_ID=231", "ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST"} <= environment
    assert "planner" not in ros.node.get_node_names()


def test_a_cell_with_a_triggered_wrist_camera_launches_and_answers_a_look(ros):
    launch = ros.launch("sim", f"cell:={config_path('cells', 'dual_panda_cameras.yaml')}")
    for node in ("simulator", "perception"):
        launch.wait_for(f"{node}]: ready")
    call = ["ros2", "service", "call", f"{ros.namespace}/look", "tamp_sampler_ros/srv/Look", "{}"]

    def both():
        answer = subprocess.check_output(call, text=True, timeout=120)
        return all(word in answer for word in ("'wrist'", "'overhead'", "message=''"))

    wait_until(both, "both cameras", 60)
