"""Cameras in the cell file."""

import numpy as np
import pytest
import yaml
from simulated import load_cell

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, transform
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.scenarios.shelves import shelf_layout

BOX = {"id": "case", "shape": "box", "size": [0.02] * 3, "xyz": [0, 0, 0]}
POSED = {"xyz": [0, 0, 1], "rpy": [0, 0, 0]}


def with_cameras(folder, cameras):
    data = yaml.safe_load(config_path("cells", "dual_panda.yaml").read_text())
    (path := folder / "cell.yaml").write_text(yaml.safe_dump(data | {"cameras": cameras}))
    return Cell.load(path)


def test_a_wrist_camera_goes_with_its_hand_and_a_fixed_one_stays():
    cell = load_cell("dual_panda_cameras")
    fixed, wrist = cell.cameras.values()
    assert (fixed.moves, fixed.arm, fixed.triggered) == (False, None, False)
    assert (wrist.moves, wrist.arm, wrist.triggered) == (True, "left", True)
    q = cell.home + 0.2
    assert cell.camera_pose("overhead", q) == pytest.approx(fixed.entry.mount)
    hand = cell.link_pose("left_panda_hand", q)
    assert cell.camera_pose("wrist", q) == pytest.approx(hand @ wrist.entry.mount)
    assert wrist.body in {part.link for part in Meshes(cell).parts}


def test_cameras_without_a_body_leave_the_robots_as_they_were(tmp_path):
    cell = with_cameras(tmp_path, {"a": POSED, "b": {"parent": "right_panda_hand"}})
    assert cell.description.text == load_cell().description.text


def test_a_pose_from_tf_is_unknown_until_it_is_given(tmp_path):
    cell = with_cameras(tmp_path, {"camera": {}})
    with pytest.raises(InputError, match=r"cameras\.camera: .* tf has not given"):
        cell.camera_pose("camera", cell.home)
    cell.mounts["camera"] = pose = from_xyz_rpy((1, 2, 3))
    assert np.allclose(cell.camera_pose("camera", cell.home), pose)


@pytest.mark.parametrize(
    ("cameras", "cause"),
    [
        ({"a": {"parent": "left_panda_hnd"}}, r"cameras\.a\.parent: .*left_panda_hand"),
        ({"a": {"xyz": [0, 0, 1]}}, r"cameras\.a: give both xyz and rpy"),
        ({"a": POSED | {"xyz": [0, 0, 900]}}, r"cameras\.a\.xyz.*millimetres"),
        ({"a": {"points": "cloud", "depth": "depth"}}, "either points"),
        ({"a": {"depth": "my depth"}}, r"cameras\.a\.depth: .*no ROS name"),
        ({"a": {"optics": {"fov": 70}}}, "radians"),
        ({"a": {"range": [2, 1]}}, "least depth first"),
        ({"a": {"body": [BOX]}}, "needs a parent"),
        ({"../a": {}}, "only letters"),
        ({"a": {}, "b": {"depth": "a/depth/image_raw"}}, "used twice"),
    ],
)
def test_a_faulty_camera_is_named(tmp_path, cameras, cause):
    with pytest.raises(InputError, match=rf"cell\.yaml: .*{cause}"):
        with_cameras(tmp_path, cameras)


def test_nothing_of_a_shelf_s_layout_stands_in_the_cell_s_free_zone():
    zones = load_cell("panda_wrist_camera").file.free_space
    turn = np.linspace(0, 2 * np.pi, 200)
    walls = [
        np.c_[zone.radius * np.cos(turn), zone.radius * np.sin(turn), np.full(len(turn), z)]
        for zone in zones
        for z in zone.xyz[2] + zone.height * np.linspace(-0.5, 0.5, 30)
    ]
    for thing in (thing for seed in range(4) for thing in shelf_layout(seed).objects):
        if thing.solid:
            inside = transform(invert(thing.pose), np.vstack(walls))
            assert shape_of(thing).signed_distance(inside).min() > 0, thing.id
