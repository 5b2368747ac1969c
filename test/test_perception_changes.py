"""Frames between key frames leave out what is unchanged, and miss no change."""

import numpy as np
import pytest
from perceived import box, cell, found, look, world_of

from benchmarks.perception_scenes import error
from tamp_sampler_ros.perception import perceiver as module
from tamp_sampler_ros.perception.perceiver import Perceiver

TRAY = box("tray", 0.35, -0.15, "white", (0.2, 0.16, 0.03), shape="container", wall=0.005)
CUBE, OTHER = box("cube", 0.3, 0.2), box("other", 0.45, 0.05, "green")


@pytest.fixture
def fitted(monkeypatch):
    """How many objects were fitted in each frame."""
    counts, find = [], module.find_objects

    def counted(*given):
        counts.append(len(sightings := find(*given)))
        return sightings

    monkeypatch.setattr(module, "find_objects", counted)
    return counts


def test_objects_that_stand_still_are_fitted_in_key_frames_only(fitted):
    world, perceiver = world_of(TRAY, CUBE, OTHER), Perceiver(cell())
    percepts = [look(world, perceiver) for _ in range(6)]
    assert fitted == [3, 3, 0, 0, 0, 3]
    assert found(percepts[4].scene) == found(percepts[1].scene)
    assert np.array_equal(percepts[4].labels, percepts[1].labels)


@pytest.mark.parametrize(
    "after",
    [
        (TRAY, box("cube", 0.3, 0.205), OTHER),
        (TRAY, box("cube", 0.305, 0.2), OTHER),
        (TRAY, box("cube", 0.3, 0.2, yaw=0.3), OTHER),
        (TRAY, OTHER),
        (TRAY, CUBE, OTHER, box("beside", 0.3, 0.245, "blue", (0.03, 0.03, 0.03))),
        (TRAY, CUBE, OTHER, box("inside", 0.33, -0.15, "blue", (0.025, 0.025, 0.02), on=0.005)),
    ],
    ids=["left", "forward", "turned", "gone", "beside", "inside"],
)
def test_a_change_shows_in_the_very_next_frame(after, fitted):
    perceiver = Perceiver(cell())
    before = world_of(TRAY, CUBE, OTHER)
    for _ in range(2):
        look(before, perceiver)
    scene = look(world_of(*after), perceiver).scene
    assert fitted[2] < len(after)
    assert len(found(scene)) == len(after)
    assert all(max(error(scene, o).position, error(scene, o).turn) < 0.0035 for o in after)
