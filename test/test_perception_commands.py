"""`perceive` and `calibrate`, and the files that they read and write."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from perceived import CELL_FILE, SHARP, box, cell, cylinder, found, world_of
from PIL import Image
from typer.testing import CliRunner

from benchmarks.perception_scenes import TABLE, camera_at
from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.geometry.rasteriser import Lens
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.frame import CameraPose, Frame
from tamp_sampler_ros.model.pose import from_xyz_rpy, separation
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.camera.frame_folder import read_frame, read_joints, write_frame
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import VGA, Camera, Noise
from tamp_sampler_ros.simulation.world import World

STORED = Path(__file__).parent / "stored" / "frame_v1"
WIDE = Camera.looking((1.3, 0, 0.9), (0, 0, 0.25))
# No calibration can tell a lasting error in depth from one in the pose, so neither camera has warp.
CAMERAS = pytest.mark.parametrize(("noise", "within"), [(SHARP, 0.002), (Noise(warp=0), 0.003)])
ROUGH = WIDE.world_T_camera @ from_xyz_rpy((0.03, -0.03, 0.027), (0.05, -0.05, 0.05))


def run(*words):
    return CliRunner().invoke(app, [str(word) for word in words])


def test_the_stored_frame_folder_still_opens():
    percept = Perceiver(cell()).update(read_frame(STORED), read_joints(STORED, cell()))
    (cube,) = found(percept.scene)
    assert cube.xyz == pytest.approx((0.3, 0, 0.025), abs=0.002)


def test_perceive_writes_a_scene_labels_and_a_picture(tmp_path):
    world = world_of(box("cube", 0.3, 0.1), cylinder("can", 0.35, -0.1, "blue", 0.03, 0.1))
    frame = world.frame(camera := camera_at(0.7, 60), Noise())
    write_frame(replace(frame, world_T_camera=None), tmp_path / "a frame")
    result = run("perceive", tmp_path / "a frame", "--out", tmp_path / "out")
    assert (result.exit_code, result.output) == (0, "a frame: 2 objects\n")
    scene = load(Scene, tmp_path / "out/a frame/scene.yaml")
    labels = np.asarray(Image.open(tmp_path / "out/a frame/labels.png"))
    for number, shape in ((1, "box"), (2, "cylinder")):
        label = np.bincount(labels[world.labels(camera) == number]).argmax()
        assert scene.objects[label - 1].shape == shape
    assert Image.open(tmp_path / "out/a frame/picture.png").size == (1280, 960)


def edit(name, old, new):
    return lambda folder: (folder / name).write_text((folder / name).read_text().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: (f / "color.png").unlink(), "neither color.png nor color.jpg"),
        (lambda f: (f / "depth.png").unlink(), "depth.png: No such file"),
        (
            lambda f: (f / "depth.png").write_bytes((f / "depth.png").read_bytes()[:200]),
            "depth.png",
        ),
        (lambda f: shutil.copy(f / "color.png", f / "depth.png"), "16-bit"),
        (lambda f: Image.new("RGB", (64, 48)).save(f / "color.png"), "not aligned to colour"),
        (lambda f: Image.new("1", (5000, 1)).save(f / "color.png"), "limit of 4096"),
        (edit("camera.yaml", "plumb_bob", "fisheye"), "camera.yaml: distortion_model"),
        (edit("joints.yaml", "left_panda_joint1", "elbow"), "unknown joint 'elbow'"),
        (edit("joints.yaml", "left_panda_joint1: 0.0,", ""), "no value for left_panda_joint1"),
        (lambda f: (f / "camera_pose.yaml").unlink(), "needs the camera's pose"),
    ],
)
def test_a_bad_frame_is_named_and_the_others_are_still_done(tmp_path, spoil, cause):
    spoil(shutil.copytree(STORED, tmp_path / "bad"))
    result = run("perceive", tmp_path / "bad", STORED, "--cell", CELL_FILE, "--out", tmp_path / "o")
    assert result.exit_code == 2
    assert cause in result.output
    assert str(tmp_path / "bad") in result.output
    assert [path.name for path in (tmp_path / "o").iterdir()] == [STORED.name]


def test_a_frame_with_no_table_leaves_no_scene_behind(tmp_path):
    write_frame(frame := read_frame(STORED), tmp_path / "f")
    assert run("perceive", tmp_path / "f", "--out", tmp_path / "o").exit_code == 0
    write_frame(replace(frame, depth=0 * frame.depth), tmp_path / "f")
    result = run("perceive", tmp_path / "f", "--out", tmp_path / "o")
    assert (result.exit_code, "almost no depth" in result.output) == (1, True)
    assert not (tmp_path / "o/f/scene.yaml").exists()


def calibrate(tmp_path, frame, q, *options):
    write_frame(replace(frame, world_T_camera=ROUGH), tmp_path / "f", cell().named(q))
    return run("calibrate", tmp_path / "f", "--cell", CELL_FILE, "--out", tmp_path / "o", *options)


def assert_close(a, b, within=0.002):
    metres, radians = separation(a, b)
    assert metres < within
    assert radians < np.radians(0.2)


@CAMERAS
def test_calibrate_finds_the_camera_and_a_misplaced_base(tmp_path, noise, within):
    first, second = cell().file.robots
    second = second.moved(second.pose @ from_xyz_rpy((0.015, -0.01, 0.004), (0, 0.005, 0.03)))
    real = Cell(cell().file.model_copy(update={"robots": (first, second)}))
    world = World(real, Scene(objects=(box("cube", 0.2, 0.4), TABLE)))
    result = calibrate(tmp_path, world.frame(WIDE, noise), world.q, "--meshes", "collision")
    assert result.exit_code == 0, result.output
    assert_close(
        load(CameraPose, tmp_path / "o/camera_pose.yaml").pose, WIDE.world_T_camera, within
    )
    assert_close(
        Cell.load(tmp_path / "o/calibrated_cell.yaml").file.robots[1].pose, second.pose, within
    )


@CAMERAS
def test_robots_that_look_like_their_visual_meshes_calibrate_and_are_masked(
    tmp_path, noise, within
):
    """A real robot is not its collision hulls."""
    body, q = RobotBody(cell(), visual=True), cell().home
    lens = Lens(VGA.width, VGA.height, VGA.fx, VGA.fy, VGA.cx, VGA.cy)
    robots = body.draw(body.poses(q), WIDE.world_T_camera, lens).near
    table = -WIDE.world_T_camera[2, 3] / np.minimum(WIDE.rays[..., 2], -1e-3)
    depth = np.minimum(robots, table).astype(np.float32)
    images = noise.spoil(
        np.zeros((480, 640, 3), np.uint8), depth * (depth < 2.5), np.random.default_rng(0)
    )
    frame = Frame(*images, VGA, WIDE.world_T_camera)
    assert "visual meshes" in calibrate(tmp_path, frame, q).output
    assert_close(
        load(CameraPose, tmp_path / "o/camera_pose.yaml").pose, WIDE.world_T_camera, within
    )
    percept = Perceiver(cell()).update(frame, q)
    assert percept.trusted, percept.reason
    assert_close(
        percept.world_T_camera, WIDE.world_T_camera, within
    )  # the hulls must not "mend" it
    assert {thing.id for thing in percept.scene.objects} <= {
        "table",
        "table_unseen",
        "unknown_space",
    }


def test_calibrate_refuses_joint_values_that_are_not_those_of_the_frame(tmp_path):
    world = world_of()
    wrong = world.q + 0.5 * np.isin(cell().joints, ("left_panda_joint2", "left_panda_joint4"))
    result = calibrate(tmp_path, world.frame(WIDE, Noise()), wrong, "--meshes", "collision")
    assert (result.exit_code, "robots[0]" in result.output) == (1, True)
    assert not (tmp_path / "o").exists()
