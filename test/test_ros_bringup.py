"""`init`, the controllers file, and `doctor`."""

import subprocess
import sys
import xml.etree.ElementTree as ET

import numpy as np
import pytest
import yaml
from camera_messages import frame_to_msgs
from rclpy.qos import qos_profile_sensor_data
from replay import replay
from sensor_msgs.msg import Image, JointState
from simulated import load_cell
from std_msgs.msg import Header

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.cell_file import RobotEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.drafting import draft_cell
from tamp_sampler_ros.robot.end_effectors import end_effectors
from tamp_sampler_ros.ros.cameras.feed import COLOR, DEPTH, INFO
from tamp_sampler_ros.ros.control.controllers import default_controllers, read_controllers
from tamp_sampler_ros.ros.moveit import model
from tamp_sampler_ros.ros.node import LATEST

CELL = load_cell()
LEFT, RIGHT = list(CELL.joints[:7]), list(CELL.joints[8:15])


def command(*words):
    program = [sys.executable, "-c", "from tamp_sampler_ros.apps.cli.main import main; main()"]
    return subprocess.run([*program, *map(str, words)], capture_output=True, text=True, timeout=120)


@pytest.fixture
def package(tmp_path):
    """A MoveIt configuration of the shipped two Pandas, laid out as the Setup Assistant does."""
    config = tmp_path / "my robot" / "config"
    config.mkdir(parents=True)
    (config / "pair.urdf.xacro").write_text(model.urdf(CELL, "world"))
    srdf = ET.fromstring(model.MoveItModel(CELL).srdf())
    for name, values in (("folded", CELL.limits.lower), ("Ready", CELL.home)):
        state = ET.SubElement(srdf, "group_state", name=name, group="all_arms")
        for joint, value in CELL.named(values).items():
            ET.SubElement(state, "joint", name=joint, value=str(value))
    (config / "pair.srdf").write_bytes(ET.tostring(srdf))
    limits = {joint: {"max_acceleration": 3.0} for joint in LEFT + RIGHT}
    (config / "joint_limits.yaml").write_text(yaml.safe_dump({"joint_limits": limits}))
    return config.parent


def test_init_writes_a_cell_that_can_hand_over_and_never_overwrites(package, tmp_path):
    out = tmp_path / "cell.yaml"
    done = command("init", "--moveit-config", package, "--out", out)
    assert done.returncode == 0, done.stderr
    cell = Cell.load(out)
    assert (list(cell.arms), cell.file.max_acceleration) == (["left", "right"], 3.0)
    assert cell.home == pytest.approx(CELL.home)
    assert "left_overhead" in [zone.id for zone in cell.file.free_space]
    assert "It is a draft: check" in out.read_text()
    for arm in cell.arms:
        assert cell.tcp_pose(arm, cell.home) == pytest.approx(
            CELL.tcp_pose(arm, CELL.home), abs=2e-3
        )
    problem = load(Problem, config_path("problems", "handover.yaml"))
    replay(cell, problem, Planner(cell).plan(problem, timeout=60))
    out.write_text("mine")
    again = command("init", "--moveit-config", package, "--out", out)
    assert (again.returncode, out.read_text()) == (2, "mine")
    assert "--force" in again.stderr


@pytest.mark.parametrize("name", ["baxter", "ur5", "pr2"])
def test_init_finds_the_grippers_that_the_shipped_cells_name(name):
    known = load_cell(name)
    entry = known.file.robots[0].model_copy(update={"prefix": "", "mobile": None, "frames": {}})
    cell, prefix = Cell(draft_cell(entry)), known.file.robots[0].prefix
    theirs = {arm.gripper.joint: arm for arm in known.arms.values()}
    for arm in cell.arms.values():
        other = theirs[prefix + arm.gripper.joint]
        assert np.sign(arm.gripper.open - arm.gripper.closed) == np.sign(
            other.gripper.open - other.gripper.closed
        )
        ours, right = end_effectors(cell)[arm.name], end_effectors(known)[other.name]
        assert ours.gaps[-1] >= right.gaps[-1] - 0.002
        assert ours.tip == pytest.approx(0.01, abs=0.001)


def test_init_says_when_a_robot_has_no_gripper():
    urdf = "package://example-robot-data/robots/ur_description/urdf/ur5_robot.urdf"
    with pytest.raises(InputError, match="no gripper was found"):
        draft_cell(RobotEntry(urdf=urdf))


def controllers_from(tmp_path, data):
    (tmp_path / "controllers.yaml").write_text(yaml.safe_dump(data))
    return read_controllers(CELL, str(tmp_path / "controllers.yaml"))


def moveit_file(**entries):
    return {"moveit_simple_controller_manager": {"controller_names": list(entries), **entries}}


def follower(joints, **more):
    return {"type": "FollowJointTrajectory", "action_ns": "follow", "joints": joints} | more


def test_moveit_s_controllers_file_is_read_and_its_defaults_count(tmp_path):
    fingers = ["left_panda_finger_joint1", "left_panda_finger_joint2"]
    hand = {"type": "GripperCommand", "action_ns": "gripper_action", "joints": fingers}
    found = controllers_from(
        tmp_path,
        moveit_file(spare=follower(LEFT, default=False), both=follower(LEFT + RIGHT), hand=hand),
    )
    assert [(c.address, len(c.joints)) for c in found.trajectories] == [("both/follow", 14)]
    assert found.grippers["left"].address == "hand/gripper_action"
    assert found.grippers["right"].address == "right_gripper_controller/gripper_cmd"


def test_ros2_control_s_file_is_read(tmp_path):
    types = {
        "update_rate": 100,
        "arm": {"type": "ur_controllers/ScaledJointTrajectoryController"},
        "new": {"type": "parallel_gripper_action_controller/GripperActionController"},
        "old": {"type": "position_controllers/GripperActionController"},
        "states": {"type": "joint_state_broadcaster/JointStateBroadcaster"},
    }
    own = {
        "controller_manager": types,
        "arm": {"joints": LEFT},
        "new": {"joint": "left_panda_finger_joint1"},
        "old": {"joint": "right_panda_finger_joint1"},
    }
    found = controllers_from(tmp_path, {name: {"ros__parameters": v} for name, v in own.items()})
    assert [(c.address, c.kind) for c in found.all] == [
        ("arm/follow_joint_trajectory", "FollowJointTrajectory"),
        ("new/gripper_cmd", "ParallelGripperCommand"),
        ("old/gripper_cmd", "GripperCommand"),
    ]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (moveit_file(arm=follower(["left_panda_jont1"])), "arm.joints: .*did you mean"),
        (moveit_file(arm=follower(LEFT, type="Effort")), "arm: type"),
        (moveit_file(arm=follower(LEFT * 2)), "arm.joints: .* is used twice"),
        (moveit_file(arm=follower(list(CELL.joints))), "a controller of its own"),
        (moveit_file(), "no trajectory controller"),
        ([1], "controllers.yaml: expected keys"),
    ],
)
def test_a_bad_controllers_file_names_its_fault(tmp_path, data, complaint):
    with pytest.raises(InputError, match=complaint):
        controllers_from(tmp_path, data)


def test_a_mobile_base_has_no_controller_unless_one_is_named():
    found = default_controllers(load_cell("mobile_pandas"), "actions")
    assert [len(controller.joints) for controller in found.trajectories] == [7, 7]


def doctor(ros, *words):
    cell = config_path("cells", "dual_panda.yaml")
    return command("doctor", "--cell", cell, "--namespace", ros.namespace, "--no-tf", *words)


def test_doctor_passes_a_sound_robot(ros):
    ros.start("simulator", tf=False, use_sim_time=True, noise=False, camera_rate=2.0)
    done = doctor(ros, "--use-sim-time", "--seconds", 6)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "all 16 are published" in done.stdout
    assert "ok  free_space covers" in done.stdout


def test_doctor_says_what_to_fix(ros):
    joints = ros.node.create_publisher(JointState, "states", 1)
    names = [name.replace("left_panda_joint3", "left_panda_jiont3") for name in CELL.joints]
    message = JointState(name=names, position=CELL.home.tolist())
    message.header.stamp.sec = 5
    ros.node.create_timer(0.02, lambda: joints.publish(message))
    ros.node.create_publisher(Image, "realsense/depth", 1)
    ros.node.create_publisher(msg.ObjectList, "objects", qos_profile_sensor_data)
    ros.collect(msg.ObjectList, "objects", LATEST)
    done = doctor(ros, "--remap", "joint_states:=states")
    assert done.returncode == 1, done.stderr
    for advice in (
        "did you mean 'left_panda_jiont3'?",
        "synchronise the clocks",
        f"remap it to one of: {ros.namespace}/realsense/depth",
        "objects cannot get from tester to tester: change the QoS",
        "left_arm_controller/joint_trajectory has no JointTrajectory controller",
    ):
        assert advice in done.stdout


def test_doctor_names_the_camera_info_of_another_camera(ros):
    frame = Frame(
        np.zeros((16, 16, 3), np.uint8), np.ones((16, 16)), Intrinsics(16, 16, 9, 9, 8, 8)
    )
    messages = frame_to_msgs(frame, "color")
    messages[2].header = Header(frame_id="infrared")
    for topic, message in zip((COLOR, DEPTH, INFO), messages, strict=True):
        ros.node.create_publisher(type(message), topic, LATEST).publish(message)
    assert "camera_info is of the frame 'infrared'" in doctor(ros).stdout
