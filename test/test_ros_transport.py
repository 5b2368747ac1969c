"""What goes out to each kind of controller, and what is made of the joint states that come in."""

import os
from unittest.mock import patch

import numpy as np
import pytest
import yaml
from rclpy.action import ActionServer, GoalResponse
from sensor_msgs.msg import JointState
from simulated import load_cell
from trajectory_msgs.msg import JointTrajectory

from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.cell_file import Gripper
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.control.controllers import Controller
from tamp_sampler_ros.ros.control.grippers import GripperDriver
from tamp_sampler_ros.ros.control.transport import RobotSettings, RosTransport
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import to_seconds, to_stamp
from tamp_sampler_ros.ros.processes import private_domain

CELL = load_cell()
PANDA = Gripper(joint="finger", open=0.04, closed=0.0)
ROBOTIQ = Gripper(joint="knuckle", open=0.0, closed=0.8)
MOVE = straight(CELL.joints, CELL.home, CELL.home + 0.1, 1.0)


def state(stamp, values):
    message = JointState(name=list(values), position=list(values.values()))
    message.header.stamp = to_stamp(stamp)
    return message


def test_joint_states_are_merged_by_name_and_interpolated(ros):
    states, first = JointStates(ros.node, CELL), CELL.joints[0]
    states.take(state(10.0, dict.fromkeys(CELL.joints[:8], 0.0) | {"another_robot": 1.0}))
    with pytest.raises(InputError, match="right_panda_joint1"):
        states.current(60)
    assert states.at(10.0) is None
    states.take(state(10.0, dict.fromkeys(CELL.joints[:7:-1], 0.02)))
    states.take(state(10.2, {first: 1.0}))
    states.take(state(10.1, {first: 9.0}))  # overtaken
    states.take(state(10.3, {first: float("nan")}))
    assert states.current(60).tolist() == [1.0] + [0.0] * 7 + [0.02] * 8
    assert states.at(10.05)[0] == pytest.approx(0.25)
    assert states.at(10.25) is None  # it is moving, and has not been heard of since
    assert states.at(10.1, max_gap=0.15) is None
    states.take(state(2.0, {first: 0.5}))  # the clock has jumped back
    assert (states.read()[0][0], states.read()[1][0]) == (0.5, 2.0)


def test_a_joint_that_wraps_is_interpolated_the_short_way(ros):
    cell = load_cell("mobile_pandas")
    states, yaw = JointStates(ros.node, cell), "left_base_yaw"
    for stamp, angle in ((10.0, 3.1), (10.1, -3.1)):
        states.take(state(stamp, cell.named(cell.home) | {yaw: angle}))
    assert states.at(10.05)[cell.index[yaw]] == pytest.approx(-np.pi)


def test_a_stop_that_blends_has_no_stamp_and_a_halt_names_no_measured_position(ros):
    sent = ros.collect(JointTrajectory, "left_arm_controller/joint_trajectory")
    transport = RosTransport(ros.node, CELL, RobotSettings(start_delay=5.0))
    wait_until(lambda: len(transport.unreachable()) == 3, "the left arm to be found")
    transport.states.take(state(transport.now(), dict.fromkeys(CELL.joints, 0.0)))
    transport.follow(MOVE.model_copy(update={"times": MOVE.times + 0.1}), transport.now())
    transport.halt()
    wait_until(lambda: len(sent) == 2, "both trajectories")
    assert [to_seconds(message.header.stamp) for message in sent] == [0, 0]
    (point,) = sent[1].points
    assert point.positions == pytest.approx(MOVE.positions[-1, :7])
    assert not point.velocities


def test_both_arms_get_one_start_with_velocities_and_accelerations(ros):
    sent = [ros.collect(JointTrajectory, f"{a}_arm_controller/joint_trajectory") for a in CELL.arms]
    transport = RosTransport(ros.node, CELL, RobotSettings())
    wait_until(lambda: len(transport.unreachable()) == 2, "all but the grippers to be found")
    transport.follow(MOVE, 1234.5)
    wait_until(lambda: all(sent), "the trajectories")
    for (message,), first in zip(sent, (0, 8), strict=True):
        columns = slice(first, first + 7)
        assert to_seconds(message.header.stamp) == 1234.5
        assert tuple(message.joint_names) == CELL.joints[columns]
        for field in ("positions", "velocities", "accelerations"):
            values = np.array([getattr(point, field) for point in message.points])
            assert values == pytest.approx(getattr(MOVE, field)[:, columns])
    assert transport.failure() is None


def driver(ros, address, kind, gripper):
    made = GripperDriver(ros.node, Controller(address, kind, (gripper.joint,)), gripper, 0.25, 15)
    wait_until(lambda: all(channel.ready for channel in made.channels), address)
    return made


@pytest.mark.parametrize(
    ("gripper", "position", "force", "target"),
    [
        (PANDA, 0.02, 5.0, 0.01),
        (PANDA, 0.004, 5.0, 0.0),
        (PANDA, 0.02, None, 0.02),
        (ROBOTIQ, 0.3, 5.0, 0.5),
        (ROBOTIQ, 0.7, 5.0, 0.8),
    ],
)
def test_a_grasp_goes_past_the_object_whichever_way_the_joint_counts(
    ros, gripper, position, force, target
):
    sent = ros.collect(JointTrajectory, "hand")
    driver(ros, "hand", "JointTrajectory", gripper).grip(position, force)
    (point,) = wait_until(lambda: sent, "the command")[0].points
    assert (point.positions[0], list(point.effort)) == (
        pytest.approx(target),
        [force] * bool(force),
    )


def serve(ros, kind, address, answer=GoalResponse.REJECT):
    """The goals that arrive at an action."""
    goals = []
    ActionServer(ros.node, kind, address, print, goal_callback=lambda g: goals.append(g) or answer)
    return goals


@pytest.mark.full_ros("control_msgs")
def test_the_gripper_actions_get_a_joint_value_and_a_force(ros):
    from control_msgs.action import GripperCommand, ParallelGripperCommand

    old, new = serve(ros, GripperCommand, "old"), serve(ros, ParallelGripperCommand, "new")
    driver(ros, "old", "GripperCommand", ROBOTIQ).grip(0.3, 5.0)
    driver(ros, "new", "ParallelGripperCommand", ROBOTIQ).grip(0.3, 5.0)
    wait_until(lambda: old and new, "the goals")
    assert (old[0].command.position, old[0].command.max_effort) == (0.5, 5.0)
    command = new[0].command
    assert (command.name, list(command.position), list(command.effort)) == (["knuckle"], [0.5], [5])


@pytest.mark.full_ros("control_msgs", "franka_msgs")
def test_franka_s_driver_gets_the_object_s_own_width_and_moves_empty_fingers(ros):
    from control_msgs.action import GripperCommand
    from franka_msgs.action import Move

    grasps, moves = serve(ros, GripperCommand, "hand/gripper_action"), serve(ros, Move, "hand/move")
    franka = driver(ros, "hand/gripper_action", "GripperCommand", PANDA)
    franka.grip(0.03, None)
    franka.grip(0.02, 5.0)
    wait_until(lambda: grasps and moves, "the goals")
    assert (moves[0].width, grasps[0].command.position) == (0.06, 0.02)


@pytest.mark.full_ros("control_msgs", "franka_msgs")
def test_franka_s_verdict_on_a_grasp_counts(ros, tmp_path):
    from control_msgs.action import GripperCommand

    def grasp(handle):
        (handle.succeed if handle.request.command.position < 0.03 else handle.abort)()
        return GripperCommand.Result()

    finger, file = CELL.joints[7], tmp_path / "controllers.yaml"
    entries = {
        "arm": {"type": "FollowJointTrajectory", "joints": list(CELL.joints[:7])},
        "hand": {"type": "GripperCommand", "action_ns": "gripper_action", "joints": [finger]},
    }
    file.write_text(yaml.safe_dump(entries | {"controller_names": list(entries)}))
    server = ActionServer(ros.node, GripperCommand, "hand/gripper_action", grasp)
    transport = RosTransport(ros.node, CELL, RobotSettings(controllers=str(file)))
    wait_until(lambda: "hand/gripper_action" not in transport.unreachable(), "the gripper")
    transport.grip("left", 0.035, 5.0)
    wait_until(lambda: "aborted" in transport.failure().message, "the verdict")
    assert transport.failure().joints == (finger,)
    transport.grip("left", 0.02, 5.0)
    wait_until(lambda: transport.failure() is None, "the success")
    server.destroy()


@pytest.mark.full_ros("control_msgs")
@pytest.mark.parametrize(("deaf", "complaint"), [(False, "refused"), (True, "did not answer")])
def test_a_controller_that_refuses_or_never_answers_is_named(ros, deaf, complaint):
    from control_msgs.action import FollowJointTrajectory

    other = Client("controller", ros.namespace)
    address = "left_arm_controller/follow_joint_trajectory"
    serve(other, FollowJointTrajectory, address)
    transport = RosTransport(ros.node, CELL, RobotSettings(interface="actions"))
    wait_until(lambda: address not in transport.unreachable(), "the controller")
    if deaf:
        other.node.executor.remove_node(other.node)
    transport.follow(MOVE, transport.now() + 0.1)
    wait_until(lambda: complaint in getattr(transport.failure(), "message", ""), "the failure")
    assert transport.failure().joints == CELL.joints[:7]
    other.close()


def test_a_private_domain_is_never_the_users():
    for users in ("1", "215", "216"):
        with patch.dict(os.environ, ROS_DOMAIN_ID=users), private_domain():
            assert 101 < int(os.environ["ROS_DOMAIN_ID"]) != int(users)
