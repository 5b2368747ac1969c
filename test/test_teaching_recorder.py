"""Recording from joint values and object lists."""

import numpy as np
import pytest

from benchmarks.tabletop import TABLE
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.teaching.recorder import Recorder

CELL = Cell.load(config_path("cells", "dual_panda.yaml"))
CUBE = SceneObject(
    id="cube", shape="box", size=(0.05,) * 3, xyz=CELL.tcp_pose("left", CELL.home)[:3, 3]
)
CLOSED = CELL.configuration({"left_panda_finger_joint1": 0.025})
TURNED = CELL.configuration({"left_panda_finger_joint1": 0.025, "left_panda_joint1": 0.5})


def hand(name, x):
    return SceneObject(id=name, shape="box", size=(0.1, 0.06, 0.04), xyz=(x, 0, 0.1))


@pytest.fixture
def recorder(tmp_path):
    """The teacher's hand waves while it starts."""
    recorder = Recorder(CELL)
    for step in range(5):
        recorder.see(Scene(objects=[TABLE, CUBE, hand("waving", 0.03 * step)]), 0.3 * step)
    recorder.start(tmp_path / "demo.yaml", CELL.home)
    return recorder


def on_disk(tmp_path):
    return load(Demonstration, tmp_path / "demo.yaml").keyframes


def test_each_keyframe_is_on_disk_at_once_and_undo_takes_it_back(recorder, tmp_path):
    assert recorder.record(CLOSED) == "left holds cube"
    assert [(k.arm, k.gripper) for k in on_disk(tmp_path)] == [("left", "closed")]
    recorder.record(TURNED)
    second = on_disk(tmp_path)[1]
    assert second.pose == pytest.approx(CELL.tcp_pose("left", TURNED), abs=2e-4)
    assert second.objects[1].xyz == pytest.approx(second.xyz, abs=2e-4)  # although the camera lags
    recorder.undo()
    recorder.undo()
    assert on_disk(tmp_path) == ()
    assert recorder.record(CLOSED) == "left holds cube"
    assert "1 keyframes" in recorder.finish()


def test_the_teacher_is_left_out(recorder, tmp_path):
    merged = CUBE.model_copy(
        update={"size": (0.15, 0.07, 0.05), "xyz": np.add(CUBE.xyz, 0.04).tolist()}
    )
    for stamp in (2.0, 3.0, 4.0):
        recorder.see(Scene(objects=[TABLE, merged, hand("waving", 0), hand("still", 0.3)]), stamp)
    recorder.record(CLOSED)
    things = on_disk(tmp_path)[0].objects
    assert [thing.id for thing in things] == ["table", "cube"]
    assert things[1].size == pytest.approx(CUBE.size)


def test_each_arm_that_has_moved_is_recorded(recorder, tmp_path):
    with pytest.raises(InputError, match="no arm has moved"):
        recorder.record(CELL.home)
    recorder.record(CELL.configuration({"left_panda_joint1": 0.2, "right_panda_joint1": 0.2}))
    recorder.record(CELL.home, "right", "closed")
    shown = [(k.arm, k.gripper) for k in on_disk(tmp_path)]
    assert shown == [("left", "open"), ("right", "open"), ("right", "closed")]


def test_a_refused_request_changes_nothing(recorder, tmp_path):
    recorder.record(CLOSED)
    before = on_disk(tmp_path)
    for request, message in (
        (lambda: recorder.start(tmp_path / "demo.yaml", CLOSED), "exists"),
        (lambda: recorder.record(TURNED, "lefft"), "did you mean 'left'"),
        (lambda: recorder.record(TURNED, "left", "ajar"), "gripper"),
        (lambda: Recorder(CELL).undo(), "no recording"),
        (lambda: Recorder(CELL).start(tmp_path / "new.yaml", CLOSED), "not been in view"),
    ):
        with pytest.raises(InputError, match=message):
            request()
    assert on_disk(tmp_path) == before
    assert recorder.record(TURNED) == "left holds cube"
