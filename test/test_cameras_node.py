"""Several cameras between the simulator node and the perception node."""

from pathlib import Path

import pytest
import yaml
from geometry_msgs.msg import TransformStamped, Vector3
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import String
from std_srvs.srv import Trigger
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.srv import InjectFault, Look
from test_ros_bringup import command

from tamp_sampler_ros.model.pose import separation
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.camera.frame_folder import read_shot
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import pose_from_msg, pose_to_msg
from tamp_sampler_ros.ros.node import LATEST, to_seconds

SMALL = {"optics": {"width": 320, "height": 240}}
SIDE = {"xyz": [1.3, 0.1, 1.0], "rpy": [-2.3, 0, 1.5708], "trigger": "side/capture"}


def cell_file(folder, **changes):
    data = yaml.safe_load(config_path("cells", "dual_panda_cameras.yaml").read_text())
    cameras = data["cameras"]
    cameras["overhead"] |= SMALL | {"color": "top/compressed", "depth": "top/compressedDepth"}
    cameras["wrist"] |= SMALL | {"points": "wrist/points"}
    cameras["side"] = SIDE | SMALL
    for name, dropped in changes.items():
        cameras[name] = {key: value for key, value in cameras[name].items() if key not in dropped}
    (path := folder / f"cell_{len(changes)}.yaml").write_text(yaml.safe_dump(data))
    return path


@pytest.fixture(scope="module")
def started(shared_ros):
    ros = shared_ros
    common = {"cell": cell_file(ros.folder), "tf": False, "use_sim_time": True}
    world = config_path("worlds", "one_cube.yaml")
    simulator = ros.start("simulator", False, world=world, camera_rate=2.0, **common)
    ros.start("perception", trigger_timeout=2.0, frames_folder=ros.folder, **common)
    simulator.wait_for()
    ros.lists = ros.collect(ObjectList, "objects", LATEST)
    ros.status = ros.collect(String, "perception_status", LATEST)
    return ros


def inject(ros, fault, camera="", offset=(0.0, 0.0, 0.0)):
    request = InjectFault.Request(fault=fault, camera=camera, offset=offset)
    assert ros.call(InjectFault, "simulator/inject_fault", request).success


def look(ros):
    answer = ros.call(Look, "look", Look.Request())
    stamp = to_seconds(answer.stamp)
    wait_until(lambda: ros.lists and to_seconds(ros.lists[-1].header.stamp) >= stamp, "the list")
    return answer


@pytest.fixture
def sim(started):
    inject(started, "mend")
    wait_until(lambda: not look(started).message, "all cameras to work")
    return started


def test_a_look_takes_every_camera_and_triggers_each_once(sim):
    clouds, cell = sim.collect(PointCloud2, "wrist/points"), Cell.load(cell_file(sim.folder))
    wait_until(lambda: look(sim) and clouds, "a cloud")
    count, lists = len(clouds), len(sim.lists)
    wait_until(lambda: len(sim.lists) > lists + 1, "the streaming camera")
    assert len(clouds) == count
    answer = look(sim)
    assert (sorted(answer.cameras), answer.streaming) == (["overhead", "side", "wrist"], True)
    for name, mount in zip(answer.cameras, answer.mounts, strict=True):
        assert max(separation(pose_from_msg(mount), cell.mounts[name])) < 1e-6
    assert sim.lists[-1].trusted
    assert sum(thing.id.startswith("object") for thing in sim.lists[-1].objects) == 2
    saved = sim.call(Trigger, "save_frame", Trigger.Request())
    assert saved.success, saved.message
    names = [read_shot(Path(line), cell)[0].camera for line in saved.message.splitlines()]
    assert sorted(names) == ["overhead", "side", "wrist"]


@pytest.mark.parametrize(
    ("fault", "camera", "cause"),
    [
        ("dark", "overhead", "top/compressedDepth is silent"),
        ("dark", "wrist", "wrist/points is silent"),
        ("millimetres", "wrist", "unit of depth"),
        ("bump", "side", "bumped"),
    ],
)
def test_a_faulty_camera_is_named_and_the_others_go_on(sim, fault, camera, cause):
    inject(sim, fault, camera, (0.0, 0.05, 0.0))
    answer = wait_until(lambda: (said := look(sim)).message and said, "the fault")
    assert answer.message.startswith(f"camera {camera}: ")
    assert cause in answer.message
    assert answer.message.count("camera ") == 1 + answer.message.count("the camera ")
    assert answer.streaming == (camera != "overhead")
    assert sim.lists[-1].trusted
    wait_until(lambda: cause in sim.status[-1].data, "the status")


def test_doctor_names_each_faulty_camera(sim):
    inject(sim, "millimetres", "wrist")
    inject(sim, "bump", "side", (0.0, 0.05, 0.0))
    options = "--namespace", sim.namespace, "--no-tf", "--use-sim-time"
    done = command("doctor", "--cell", cell_file(sim.folder), *options)
    assert done.returncode == 1, done.stderr
    for line in (
        "ok  camera overhead is trusted",
        "FIX camera side is not trusted",
        "FIX camera wrist is not trusted: its depth is about",
    ):
        assert line in done.stdout, done.stdout


@pytest.mark.full_ros("tf2_ros")
def test_poses_come_from_tf_for_a_fixed_camera_and_a_wrist_camera(ros):
    from tf2_ros import StaticTransformBroadcaster

    cell = Cell.load(posed := cell_file(ros.folder))
    unposed = cell_file(ros.folder, overhead=("xyz", "rpy"), wrist=("xyz", "rpy"))
    world = config_path("worlds", "one_cube.yaml")
    ros.start("simulator", False, cell=posed, world=world, camera_rate=2.0, use_sim_time=True)
    ros.start("perception", cell=unposed, trigger_timeout=2.0, use_sim_time=True)

    def told(words):
        return lambda: words(answer := ros.call(Look, "look", Look.Request())) and answer

    wait_until(told(lambda a: "'wrist_color_optical_frame' is not tied" in a.message), "it", 90)
    hand = TransformStamped(child_frame_id="left_panda_hand")
    pose = pose_to_msg(cell.link_pose("left_panda_hand", cell.home))
    hand.header.frame_id, hand.transform.rotation = "world", pose.orientation
    hand.transform.translation = Vector3(x=pose.position.x, y=pose.position.y, z=pose.position.z)
    StaticTransformBroadcaster(ros.node).sendTransform(hand)
    answer = wait_until(told(lambda a: len(a.cameras) == 3 and not a.message), "all cameras")
    for name, mount in zip(answer.cameras, answer.mounts, strict=True):
        assert max(separation(pose_from_msg(mount), cell.mounts[name])) < 1e-3
