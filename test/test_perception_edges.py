"""Objects that the edge of the image cuts."""

from dataclasses import replace

import numpy as np
import pytest
from perceived import STEREO, box, cell, found, look, occupied, world_of

from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.simulation.camera import Camera

CAMERA = Camera.looking((0.35, 0, 0.7), (0.3, 0, 0))
SIZE = (0.05, 0.14, 0.04)


def bar_at(column, inside):
    """A bar that reaches `inside` metres from that column of the image towards its middle."""
    ray, eye = CAMERA.rays[240, column], CAMERA.world_T_camera[:3, 3]
    x, y, _ = eye + ray * (SIZE[2] - eye[2]) / ray[2]
    return box("bar", x, y + np.sign(y) * (SIZE[1] / 2 - inside), size=SIZE)


def top_of(bar):
    return np.add(bar.xyz, [(0, y, 0.018) for y in np.linspace(-0.06, 0.06, 7)])


@pytest.mark.parametrize("column", [0, -1])
@pytest.mark.parametrize("inside", [0.08, 0.12])
def test_a_cut_object_is_not_moved_and_its_unseen_part_is_occupied(column, inside):
    bar = bar_at(column, inside)
    scene = look(world_of(bar), camera=CAMERA).scene
    (thing,) = found(scene)
    assert not thing.movable
    assert thing.attributes["partly_out_of_view"]
    assert occupied(scene, top_of(bar), 0.005).all()


def test_a_band_without_depth_along_the_side_is_an_edge_too():
    bar, world = bar_at(40, 0.09), world_of(bar_at(40, 0.09))
    frame = world.frame(CAMERA, STEREO)
    blind = replace(frame, depth=frame.depth * (np.arange(frame.depth.shape[1]) >= 40))
    scene = Perceiver(cell()).update(blind, world.q).scene
    assert not any(thing.movable for thing in found(scene))
    assert occupied(scene, top_of(bar), 0.005).all()


def test_an_object_that_comes_wholly_into_view_can_be_moved():
    perceiver = Perceiver(cell())
    look(world_of(bar_at(0, 0.1)), perceiver, CAMERA)
    scene = look(world_of(bar_at(0, 0.17)), perceiver, CAMERA).scene
    assert [thing.movable for thing in found(scene)] == [True]
    assert not [thing for thing in scene.objects if thing.id.startswith("beyond")]
