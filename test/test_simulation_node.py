"""The simulator node over DDS: a robot's and a camera's topics, and its own services."""

import numpy as np
import pytest
from camera_messages import frame_from_msgs
from PIL import Image as Picture
from sensor_msgs.msg import CameraInfo, Image, JointState
from simulated import BAR, TABLE, load_cell
from trajectory_msgs.msg import JointTrajectory

from tamp_sampler_ros import srv
from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.convert_trajectory import trajectory_to_msg


@pytest.fixture(scope="module")
def started(shared_ros):
    settings = {"tf": False, "use_sim_time": True, "real_time_factor": 5, "camera_rate": 0.5}
    shared_ros.start("simulator", animation=shared_ros.folder / "run.gif", **settings)
    return shared_ros


@pytest.fixture
def sim(started):
    scene = scene_to_msg(Scene(objects=(TABLE, BAR)))
    assert ask(started, srv.LoadWorld, "load_world", scene=scene).success
    assert ask(started, srv.InjectFault, "inject_fault", fault="mend").success
    return started


def ask(sim, kind, name, **fields):
    return sim.call(kind, f"simulator/{name}", kind.Request(**fields))


def truth(sim, **fields):
    return ask(sim, srv.GetTrueState, "true_state", **fields)


def test_the_camera_publishes_aligned_frames(sim):
    topics = [
        sim.collect(Image, "camera/color/image_raw"),
        sim.collect(Image, "camera/depth/image_raw"),
        sim.collect(CameraInfo, "camera/color/camera_info"),
    ]
    wait_until(lambda: all(topics), "a frame")
    frame = frame_from_msgs(*(messages[-1] for messages in topics))
    assert np.median(frame.depth[235:245, 330:350]) == pytest.approx(1.275, abs=0.04)
    assert frame.color.shape == (480, 640, 3)


def test_an_arm_follows_its_topic_and_survives_a_bad_trajectory(sim):
    cell = load_cell()
    topic = sim.node.create_publisher(JointTrajectory, "left_arm_controller/joint_trajectory", 10)
    wait_until(topic.get_subscription_count, "the controller")
    move = straight(cell.joints[:7], cell.home[:7], cell.home[:7] + 0.1, 0.5)
    topic.publish(JointTrajectory(joint_names=["nonsense"]))

    def arrived():
        topic.publish(trajectory_to_msg(move, 1.0))  # long past, so only its end counts
        return np.allclose(truth(sim).joints.position[:7], move.positions[-1], atol=1e-3)

    assert wait_until(arrived, "the arm to arrive")


def test_a_guided_hand_picks_up_and_loses_an_object(sim):
    for height, gripper in ((0.15, ""), (0.02, "closed"), (0.2, "")):
        tcp = pose_to_msg(from_xyz_rpy((0.3, 0.1, height), (np.pi, 0, -np.pi / 2)))
        answer = ask(sim, srv.Guide, "guide", arm="left", tcp=[tcp], gripper=gripper)
        assert answer.success, answer.message
    state = truth(sim, save_animation=True)
    bar = scene_from_msg(state.scene).find("bar")
    assert (bar.held_by, state.hits) == ("left", [])
    assert bar.xyz[2] == pytest.approx(0.2, abs=0.002)
    assert Picture.open(sim.folder / "run.gif").n_frames > 10
    assert ask(sim, srv.InjectFault, "inject_fault", fault="drop", arm="left").success
    wait_until(lambda: scene_from_msg(truth(sim).scene).find("bar").xyz[2] < 0.03, "it to fall")


def test_joint_states_can_have_the_quirks_of_real_drivers(sim):
    for fault in ("split", "nan_velocity", "past_limit", "silent"):
        assert ask(sim, srv.InjectFault, "inject_fault", fault=fault, arm="right").success
    states = sim.collect(JointState, "joint_states")
    wait_until(lambda: len(states) > 5, "joint states")
    assert tuple(states[-1].name) == load_cell().joints[:8]
    assert np.isnan(states[-1].velocity).all()
    assert states[-1].position[7] > 0.04


@pytest.mark.parametrize(
    ("kind", "name", "fields", "words"),
    [
        (srv.InjectFault, "inject_fault", {"fault": "abrot"}, "did you mean 'abort'"),
        (srv.InjectFault, "inject_fault", {"fault": "drop", "arm": "left"}, "holds nothing"),
        (srv.InjectFault, "inject_fault", {"fault": "shove", "object": "table"}, "fixed"),
        (
            srv.Guide,
            "guide",
            {"arm": "left", "tcp": [pose_to_msg(from_xyz_rpy((3, 0, 0)))]},
            "limits",
        ),
        (srv.LoadWorld, "load_world", {"file": "missing.yaml"}, "missing.yaml"),
    ],
)
def test_a_bad_request_gets_its_cause(sim, kind, name, fields, words):
    answer = ask(sim, kind, name, **fields)
    assert not answer.success
    assert words in answer.message
