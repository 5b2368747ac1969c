"""One perceiver, and several cameras that are fixed or move."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from perceived import box, cell, cylinder, found, reach, world_of

from benchmarks.perception_scenes import TABLE, error, nearest
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.fitting.solids import distances, pack
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.world import World

LENS = Intrinsics(400, 300, 420.0, 420.0, 199.5, 149.5)
FRONT = Camera.looking((0.95, 0, 0.55), (0.45, 0, 0), LENS)
SIDE = Camera.looking((0.45, 0.5, 0.5), (0.45, 0, 0), LENS)
BACK = Camera.looking((0.05, 0, 0.4), (0.45, 0, 0), LENS)
BALL = SceneObject(id="ball", shape="sphere", radius=0.035, xyz=(0.52, 0.1, 0.035))
THINGS = box("cube", 0.4, 0), cylinder("can", 0.5, -0.1, "blue", 0.03, 0.09), BALL


def shoot(world, perceiver, camera, name, stamp, off=(0, 0, 0), scale=1):
    """A frame whose stated pose is `off` the true one."""
    frame, pose = world.frame(camera, Noise()), from_xyz_rpy(off) @ camera.world_T_camera
    depth = frame.depth * np.float32(scale)
    frame = replace(frame, depth=depth, world_T_camera=pose, stamp=stamp, camera=name)
    return perceiver.update(frame, world.q)


def test_cameras_that_disagree_a_little_share_ids_and_nothing_flickers():
    world, perceiver, scenes = world_of(*THINGS), Perceiver(), []
    for turn in range(7):
        scenes.append(shoot(world, perceiver, FRONT, "front", 0.15 * turn).scene)
        percept = shoot(world, perceiver, SIDE, "side", 0.15 * turn + 0.02, (0.004, -0.003, 0))
        assert (percept.left_out, percept.unseen) == ({}, frozenset())
        scenes.append(percept.scene)
    for scene in scenes[2:]:
        assert [thing.id for thing in found(scene)] == [thing.id for thing in found(scenes[0])]
        for now, before in zip(found(scene), found(scenes[1]), strict=True):
            assert (now.shape, now.heights) == (before.shape, before.heights)
            assert now.xyz == pytest.approx(before.xyz, abs=0.0012)
    assert len(found(scenes[-1])) == len(THINGS)


def test_a_push_shows_at_once_to_the_second_camera():
    world, perceiver = world_of(*THINGS), Perceiver()
    for camera, name in ((FRONT, "front"), (SIDE, "side")) * 2:
        before = shoot(world, perceiver, camera, name, 0.0).scene
    world.put("cube", from_xyz_rpy((0.408, 0, 0.025)))
    scene = shoot(world, perceiver, SIDE, "side", 0.1).scene
    assert scene.find(nearest(before, THINGS[0]).id).xyz[0] == pytest.approx(0.408, abs=0.002)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"scale": 1000}, "unit"),
        ({"scale": 0.001}, "unit"),
        ({"scale": 1.3}, "table"),
        ({"off": (0, 0, 0.03)}, "table"),
        ({"off": (0.04, 0, 0)}, "other cameras"),
    ],
)
def test_a_bad_camera_is_named_and_the_other_goes_on(fault, words):
    world, perceiver = world_of(*THINGS), Perceiver()
    good = shoot(world, perceiver, FRONT, "front", 0.0)
    bad = shoot(world, perceiver, SIDE, "side", 0.05, **fault)
    assert (bad.trusted, bad.stamp, bad.scene) == (True, good.stamp, good.scene)
    assert words in bad.left_out["side"]
    assert list(shoot(world, perceiver, FRONT, "front", 0.1).left_out) == ["side"]
    perceiver.lose("front", "it is silent")
    alone = shoot(world, perceiver, SIDE, "side", 0.15, **fault)
    assert not alone.trusted
    assert "camera front: it is silent" in alone.reason
    assert shoot(world, perceiver, SIDE, "side", 0.2).left_out == {"front": "it is silent"}


def test_a_second_view_adds_the_hidden_side():
    slope = (tuple(np.linspace(0.012, 0.1, 14).tolist()),) * 10
    wedge = SceneObject(
        id="wedge", shape="surface", heights=slope, resolution=0.005, xyz=(0.45, 0, 0.05)
    )
    world, perceiver, tip = world_of(wedge), Perceiver(), np.array([(0.422, 0, 0.008)])
    (first,) = found(shoot(world, perceiver, FRONT, "front", 0.0).scene)
    (whole,) = found(shoot(world, perceiver, BACK, "back", 1.0).scene)
    assert distances(pack([first]), tip, False) > 0.02
    assert (whole.id, distances(pack([whole]), tip, False) < 0.002) == (first.id, True)
    assert found(shoot(world, perceiver, FRONT, "front", 2.0).scene) == [whole]


@pytest.mark.parametrize("order", [1, -1])
def test_what_one_image_cuts_is_whole_if_another_shows_it_whole(order):
    bar = box("bar", 0.45, 0.33, size=(0.04, 0.16, 0.04))
    world, perceiver = world_of(bar), Perceiver()
    assert not found(shoot(world, Perceiver(), FRONT, "front", 0.0).scene)[0].movable
    over = Camera.looking((0.8, 0.4, 0.5), (0.45, 0.25, 0), LENS)
    for camera, name in ((FRONT, "front"), (over, "over"))[::order] * 2:
        scene = shoot(world, perceiver, camera, name, 0.0).scene
    assert [thing.movable for thing in found(scene)] == [True]
    assert error(scene, bar).size < 0.004


@cache
def wrist_cell():
    return Cell.load(config_path("cells", "dual_panda_cameras.yaml"))


def test_a_wrist_camera_sees_past_its_fingers_and_is_not_bumped_by_moving():
    cube = box("cube", 0.4, 0.3)
    world = World(wrist_cell(), Scene(objects=(cube, TABLE)))
    perceiver, wide = Perceiver(wrist_cell()), Intrinsics(400, 300, 260.0, 260.0, 199.5, 149.5)
    places = [(0.35, 0.3, 0.25), *((0.35, 0.3 + 0.02 * n, 0.25) for n in (1, 2)), (0.4, 0.3, 0.1)]
    for number, (xyz, stamp) in enumerate(zip(places, (0.0, 0.04, 0.08, 1.0), strict=True)):
        world.set_joints(reach(xyz))
        camera = Camera(wrist_cell().camera_pose("wrist", world.q), wide)
        late = (0, 0.012 * (number in (1, 2)), 0)
        percept = shoot(world, perceiver, camera, "wrist", stamp, late)
        assert (percept.reason, percept.passing) == ("", number in (1, 2))
        assert [thing.id for thing in found(percept.scene)] == ["object_1"]
        assert error(percept.scene, cube).position < 0.002
        assert "clutter" not in [thing.id for thing in percept.scene.objects] or percept.passing


def test_a_camera_that_sees_no_table_gives_obstacles():
    world = world_of(box("screen", 0.6, 0, size=(0.02, 1.0, 0.8)))
    level = Camera.looking((1.0, 0, 0.4), (0.6, 0, 0.4), LENS)
    percept = shoot(world, Perceiver(cell()), level, "level", 0.0)
    assert (percept.reason, found(percept.scene)) == ("", [])
    assert percept.scene.find("surroundings").points[0][0] == pytest.approx(0.61, abs=0.005)
