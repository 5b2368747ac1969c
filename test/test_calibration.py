"""`calibrate` on the cameras of a cell file."""

from dataclasses import replace

import numpy as np
import pytest
from perceived import box
from scenes import TABLE
from simulated import load_cell
from typer.testing import CliRunner

from benchmarks.cameras import around
from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import save
from tamp_sampler_ros.model.pose import from_xyz_rpy, separation, to_xyz_rpy
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.calibration.hand_eye import calibrate_mount
from tamp_sampler_ros.perception.calibration.refinement import NoMatch
from tamp_sampler_ros.perception.camera.frame_folder import read_shot, write_frame
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.world import World

CELL = load_cell("dual_panda_cameras")
THINGS = Scene(objects=(TABLE, box("a", 0.05, 0.3), box("b", -0.1, 0.45), box("c", 0.15, 0.42)))
ROUGH = from_xyz_rpy((0.02, -0.025, 0.015), (0.04, -0.05, 0.04))


def posed(entry, pose):
    return entry.model_copy(update=dict(zip(("xyz", "rpy"), to_xyz_rpy(pose), strict=True)))


def shots(cell, name, postures):
    world = World(cell, THINGS)
    cameras = SimulatedCameras(cell, Camera(np.eye(4)))
    for q in postures:
        world.set_joints(q)
        yield cameras.frame(world, name), q


def test_fixed_cameras_a_wrist_camera_and_a_base_go_into_one_cell(tmp_path):
    """The side camera sees only the second robot, whose base the front one must find first."""
    views = {"side": ((0.9, -0.7, 0.7), (0, -0.6, 0.35)), "front": ((1.5, 0, 1), (0, 0, 0.3))}
    true = {n: posed(CameraEntry(), Camera.looking(*v).world_T_camera) for n, v in views.items()}
    true["wrist"] = CELL.file.cameras["wrist"]
    first, second = CELL.file.robots
    second = second.moved(second.pose @ from_xyz_rpy((0.015, -0.01, 0.004), (0, 0, 0.03)))
    real = Cell(CELL.file.model_copy(update={"robots": (first, second), "cameras": true}))
    for name in true:
        postures = around(real, name, 6, 0.5) if name == "wrist" else [real.home]
        for number, (frame, q) in enumerate(shots(real, name, postures)):
            write_frame(frame, tmp_path / f"frame_{number}_{name}", real.named(q))
    rough = {name: posed(entry, entry.mount @ ROUGH) for name, entry in true.items()}
    save(CELL.file.model_copy(update={"cameras": rough}), tmp_path / "cell.yaml")
    words = [*sorted(tmp_path.glob("frame_*"), reverse=True), "--cell", tmp_path / "cell.yaml"]
    words += ["--out", tmp_path / "o", "--meshes", "collision"]
    result = CliRunner().invoke(app, ["calibrate", *map(str, words)])
    assert result.exit_code == 0, result.output
    found = Cell.load(tmp_path / "o/calibrated_cell.yaml")
    assert separation(found.file.robots[1].pose, second.pose)[0] < 0.01
    for name, within in (("front", 0.015), ("side", 0.015), ("wrist", 0.004)):
        metres, radians = separation(found.mounts[name], real.mounts[name])
        assert (metres < within, radians < 0.012) == (True, True), (name, metres, radians)
    assert found.file.cameras["wrist"].trigger == "wrist/capture"


def test_a_wrist_camera_gets_no_pose_from_frames_that_do_not_fix_one():
    def refusal(frames):
        with pytest.raises(NoMatch) as error:
            calibrate_mount(
                RobotBody(CELL), frames, "left_panda_hand", CELL.mounts["wrist"] @ ROUGH
            )
        return str(error.value)

    frames = list(shots(CELL, "wrist", around(CELL, "wrist", 6, 0.5)))
    assert "give 3 to" in refusal(frames[:2])
    assert "too alike" in refusal(list(shots(CELL, "wrist", around(CELL, "wrist", 4, 0.05))))
    late = [(frame, frames[number - 1][1]) for number, (frame, _) in enumerate(frames)]
    assert "check" in refusal(late)
    assert "check" in refusal([(replace(f, depth=f.depth * 1.25), q) for f, q in frames])


def test_a_frame_of_no_camera_of_the_cell_is_refused(tmp_path):
    ((frame, q),) = shots(CELL, "wrist", [CELL.home])
    write_frame(replace(frame, camera="wirst"), tmp_path, CELL.named(q))
    with pytest.raises(InputError, match=r"camera\.yaml: camera_name: .*did you mean 'wrist'"):
        read_shot(tmp_path, CELL)
