"""Several cameras between the simulator node and the perception node."""

from pathlib import Path

import pytest
import yaml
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
from tamp_sampler_ros.ros.convert_geometry import pose_from_msg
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
def ros(started):
    inject(started, "mend")
    wait_until(lambda: not look(started).message, "all cameras to work")
    return started


def test_a_look_takes_every_camera_and_triggers_each_once(ros):
    clouds, cell = ros.collect(PointCloud2, "wrist/points"), Cell.load(cell_file(ros.folder))
    wait_until(lambda: look(ros) and clouds, "a cloud")
    count, lists = len(clouds), len(ros.lists)
    wait_until(lambda: len(ros.lists) > lists + 1, "the streaming camera")
    assert len(clouds) == count
    answer = look(ros)
    assert (sorted(answer.cameras), answer.streaming) == (["overhead", "side", "wrist"], True)
    for name, mount in zip(answer.cameras, answer.mounts, strict=True):
        assert max(separation(pose_from_msg(mount), cell.mounts[name])) < 1e-6
    assert ros.lists[-1].trusted
    assert sum(thing.id.startswith("object") for thing in ros.lists[-1].objects) == 2
    saved = ros.call(Trigger, "save_frame", Trigger.Request())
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
def test_a_faulty_camera_is_named_and_the_others_go_on(ros, fault, camera, cause):
    inject(ros, fault, camera, (0.0, 0.05, 0.0))
    answer = wait_until(lambda: (said := look(ros)).message and said, "the fault")
    assert answer.message.startswith(f"camera {camera}: ")
    assert cause in answer.message
    assert answer.message.count("camera ") == 1 + answer.message.count("the camera ")
    assert answer.streaming == (camera != "overhead")
    assert ros.lists[-1].trusted
    wait_until(lambda: cause in ros.status[-1].data, "the status")


def test_doctor_names_each_faulty_camera(ros):
    inject(ros, "millimetres", "wrist")
    inject(ros, "bump", "side", (0.0, 0.05, 0.0))
    options = "--namespace", ros.namespace, "--no-tf", "--use-sim-time"
    done = command("doctor", "--cell", cell_file(ros.folder), *options)
    assert done.returncode == 1, done.stderr
    for line in (
        "ok  camera overhead is trusted",
        "FIX camera side is not trusted",
        "FIX camera wrist is not trusted: its depth is about",
    ):
        assert line in done.stdout
