"""Depth in another unit, and calibrations of another camera or of a part of the sensor."""

import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from perceived import box, cell, found, world_of
from test_perception_commands import STORED

from benchmarks.perception_scenes import TABLE
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.perception.camera.frame_folder import read_frame
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise

LENS = Intrinsics(320, 240, 330.0, 330.0, 159.5, 119.5)
VIEWS = {
    "table": Camera(Camera.looking((0.75, 0, 0.4), (0.45, 0, 0)).world_T_camera, LENS),
    "robots": Camera(Camera.looking((1.3, 0, 0.9), (0, 0, 0.25)).world_T_camera, LENS),
}


@cache
def frame_of(view):
    return world_of(box("cube", 0.45, 0.05)).frame(VIEWS[view], Noise(warp=0))


def percept(view, scale, *fixtures):
    known = Cell(cell().file.model_copy(update={"fixtures": fixtures}))
    frame = replace(frame_of(view), depth=frame_of(view).depth * np.float32(scale))
    return Perceiver(known).update(frame, known.home)


@pytest.mark.parametrize(
    ("view", "scale", "fixtures"),
    [
        *(("table", scale, (TABLE,)) for scale in (4, 2, 1.15, 0.85, 0.5)),
        ("table", 4.5, ()),
        ("robots", 0.5, ()),
        ("robots", 1.2, ()),
    ],
)
def test_depth_in_another_unit_gives_no_scene(view, scale, fixtures):
    seen = percept(view, scale, *fixtures)
    assert (seen.trusted, "unit of depth" in seen.reason) == (False, True)


@pytest.mark.parametrize("drop", [0, 0.015, 0.7])
def test_a_table_that_is_nearly_a_fixture_or_hides_the_floor_is_trusted(drop):
    fixture = TABLE.model_copy(update={"xyz": (*TABLE.xyz[:2], TABLE.xyz[2] - drop)})
    seen = percept("table", 1, fixture)
    assert (seen.reason, len(found(seen.scene))) == ("", 1)


def test_binning_and_a_region_of_interest_are_applied(tmp_path):
    own = read_frame(STORED).intrinsics
    k = [2 * own.fx, 0, 2 * own.cx + 40, 0, 2 * own.fy, 2 * own.cy + 16, 0, 0, 1]
    roi = {"x_offset": 40, "y_offset": 16, "width": 2 * own.width, "height": 2 * own.height}
    sensor = {"image_width": 1500, "image_height": 1000, "camera_matrix": {"data": k}}
    folder = shutil.copytree(STORED, tmp_path / "frame")
    (folder / "camera.yaml").write_text(str(sensor | {"binning_x": 2, "binning_y": 2, "roi": roi}))
    assert read_frame(folder).intrinsics == replace(own, distortion=())
