"""Ids and obstacles over time, and trust in the camera's pose."""

from dataclasses import replace

import numpy as np
import pytest
from perceived import CAMERA, box, cell, cylinder, found, look, occupied, reach, world_of

from benchmarks.perception_scenes import error, nearest
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.sighting import find_objects
from tamp_sampler_ros.perception.tracking.tracker import _blend
from tamp_sampler_ros.simulation.camera import Camera, Noise


def ids(scene, things):
    return [nearest(scene, thing).id for thing in things]


def test_what_an_arm_hides_keeps_its_id_shape_and_place():
    things = box("cube", 0.25, 0.3), cylinder("stand", 0.33, 0.3, "blue", radius=0.04)
    world, perceiver = world_of(*things), Perceiver(cell())
    before, least = ids(look(world, perceiver).scene, things), np.inf
    for y in np.linspace(0.15, 0.45, 9):
        world.set_joints(reach((0.38, y, 0.1)))
        least = min(least, (world.labels(CAMERA) == 1).sum())
        scene = look(world, perceiver).scene
        assert [thing.id for thing in found(scene)] == sorted(before)
        assert ids(scene, things) == before
        assert max(max(error(scene, t).position, error(scene, t).size) for t in things) < 0.003
    assert least < 50


def test_an_obstacle_is_remembered_while_hidden_and_forgotten_when_gone():
    rod = box("rod", 0.25, 0.3, size=(0.005, 0.005, 0.06))
    world, perceiver, tip = world_of(rod), Perceiver(cell()), np.array([(0.25, 0.3, 0.05)])
    assert occupied(look(world, perceiver).scene, tip, 0.003)
    world.set_joints(reach((0.38, 0.3, 0.1)))
    assert not (world.labels(CAMERA) == 1).any()
    assert occupied(look(world, perceiver).scene, tip, 0.003)
    world.set_joints(cell().home)
    world.put("rod", from_xyz_rpy((0.5, -0.3, 0.03)))
    assert not occupied(look(world, perceiver).scene, tip, 0.02)


def test_a_carried_cube_keeps_its_id_beside_its_twin():
    things = box("ours", 0.3, 0.35), box("twin", 0.3, 0.0)
    world, perceiver = world_of(*things), Perceiver(cell())
    ours, twin = ids(look(world, perceiver).scene, things)
    way = [((0.3, 0.35, 0.025), 0.04), ((0.3, 0.35, 0.025), 0.025), ((0.3, 0.2, 0.2), 0.025)]
    for xyz, finger in (*way, ((0.2, 0.1, 0.025), 0.025), ((0.2, 0.1, 0.025), 0.04)):
        world.set_joints(reach(xyz, finger))
        world.put("ours", from_xyz_rpy(xyz))
        scene = look(world, perceiver).scene
        assert {thing.id for thing in found(scene)} == {ours, twin}
        assert scene.find(ours).xyz == pytest.approx(xyz, abs=0.003)
        assert scene.find(ours).held_by == ("left" if finger < 0.04 else None)
        assert "clutter" not in [thing.id for thing in scene.objects]


def test_a_cube_that_falls_from_the_hand_is_found_where_it_lies():
    world, perceiver = world_of(box("cube", 0.3, 0.35)), Perceiver(cell())
    look(world, perceiver)
    perceiver.follow(reach((0.3, 0.35, 0.025), 0.025))
    world.set_joints(reach((0.3, 0.3, 0.25), 0.025))
    world.put("cube", from_xyz_rpy((0.45, 0.1, 0.025)))
    (cube,) = found(look(world, perceiver).scene)
    assert (cube.id, cube.held_by) == ("object_1", None)
    assert cube.xyz == pytest.approx((0.45, 0.1, 0.025), abs=0.003)


def test_what_the_fingers_close_through_is_not_left_floating_in_the_hand():
    world, perceiver = world_of(box("cube", 0.3, 0.35)), Perceiver(cell())
    look(world, perceiver)
    for z, finger in ((0.025, 0.025), (0.2, 0.025), (0.2, 0.0)):
        perceiver.follow(reach((0.3, 0.35, z), finger))
    world.set_joints(reach((0.3, 0.35, 0.2), 0.0))
    frame = world.frame(CAMERA, Noise())
    frame.depth[world.labels(CAMERA) == 1] = 0  # so that nothing says where it has landed
    (cube,) = found(perceiver.update(frame, world.q).scene)
    assert cube.xyz == pytest.approx((0.3, 0.35, 0.025), abs=0.003)


def test_a_wall_that_one_frame_makes_too_thin_is_averaged_away():
    thin, true = (solid(np.eye(4), (0.2, 0.1, 0.04), False, wall) for wall in (0.003, 0.008))
    assert _blend(thin, true, 0.5).wall == pytest.approx(0.0055)


def test_ids_follow_things_that_a_person_swaps_removes_and_brings_back():
    red, blue = box("red", 0.3, 0.2), box("blue", 0.3, -0.2, "blue")
    world, perceiver = world_of(red, blue), Perceiver(cell())
    before = ids(look(world, perceiver).scene, (red, blue))
    world.put("red", blue.pose)
    world.put("blue", red.pose)
    assert ids(look(world, perceiver).scene, (blue, red)) == before
    world.put("red", from_xyz_rpy((5, 5, 0)))
    scene = look(world, perceiver).scene
    assert not [thing for thing in scene.objects if before[0] in (thing.id, thing.hidden_by)]
    world.put("red", from_xyz_rpy((0.5, 0, 0.025)))
    assert look(world, perceiver).scene.find(before[0]).xyz[0] == pytest.approx(0.5, abs=0.003)


@pytest.mark.parametrize("shift", [(0.005, 0, 0), (0, -0.006, 0), (0.012, 0.012, 0)])
def test_a_small_push_shows_at_once(shift):
    world, perceiver = world_of(box("cube", 0.3, 0.1)), Perceiver(cell())
    for _ in range(4):
        look(world, perceiver)
    world.put("cube", pose := from_xyz_rpy(np.add((0.3, 0.1, 0.025), shift)))
    (cube,) = found(look(world, perceiver).scene)
    assert cube.id == "object_1"
    assert cube.xyz == pytest.approx(pose[:3, 3], abs=0.002)


def test_a_cube_that_is_nudged_and_turned_leaves_no_double():
    random = np.random.default_rng(0)
    world, perceiver = world_of(box("cube", 0.3, 0.1)), Perceiver(cell())
    for _ in range(40):
        x, y, yaw = random.uniform((0.29, 0.09, 0), (0.31, 0.11, np.pi / 2))
        world.put("cube", from_xyz_rpy((x, y, 0.025), (0, 0, yaw)))
        assert [thing.id for thing in found(look(world, perceiver).scene)] == ["object_1"]


def test_twins_that_a_hand_stacks_flush_stay_two():
    world, perceiver = world_of(box("a", 0.3, 0.1), box("b", 0.3, 0.3)), Perceiver(cell())
    look(world, perceiver)
    for xyz, finger in (((0.3, 0.3, 0.025), 0.025), ((0.3, 0.1, 0.075), 0.025)):
        perceiver.follow(reach(xyz, finger))
    perceiver.follow(reach(xyz))
    world.put("b", from_xyz_rpy(xyz))
    things = world.true_scene().objects[:2]
    scene = look(world, perceiver).scene
    assert sorted(ids(scene, things)) == ["object_1", "object_2"]
    assert max(error(scene, thing).size for thing in things) < 0.003


@pytest.mark.parametrize(
    "bump",
    [
        from_xyz_rpy((0.015, 0, 0)),
        from_xyz_rpy((0, 0.015, 0)),
        from_xyz_rpy((0, 0, 0.02)),
        from_xyz_rpy(rpy=(0, 0, 0.025)),
        from_xyz_rpy((0.2, 0.1, 0)),
    ],
)
def test_a_bumped_camera_makes_the_scene_untrusted_until_it_is_back(bump):
    world, perceiver = world_of(box("cube", 0.3, 0)), Perceiver(cell())
    before = look(world, perceiver).scene
    frame = world.frame(Camera(bump @ CAMERA.world_T_camera), Noise())
    percept = perceiver.update(replace(frame, world_T_camera=CAMERA.world_T_camera), world.q)
    assert not percept.trusted
    assert "bumped" in percept.reason
    assert percept.scene == before
    assert [thing.id for thing in found(look(world, perceiver).scene)] == ["object_1"]


@pytest.mark.parametrize("yaw", [0.0, 0.25])
def test_a_bar_laid_across_a_pad_leaves_both_as_they_are(yaw):
    pad = box("pad", 0.35, 0.1, "blue", (0.14, 0.14, 0.02))
    world = world_of(pad, box("bar", 0.3, 0.4, size=(0.04, 0.14, 0.04)))
    look(world, perceiver := Perceiver(cell()))
    perceiver.follow(reach((0.3, 0.4, 0.02), 0.02, yaw=-np.pi / 2))
    for finger in (0.02, 0.04):
        perceiver.follow(reach((0.35, 0.1, 0.04), finger, yaw=yaw - np.pi / 2))
    world.put("bar", from_xyz_rpy((0.35, 0.1, 0.04), (0, 0, yaw)))
    for _ in range(3):
        scene = look(world, perceiver).scene
        assert len(found(scene)) == 2
        for thing in world.true_scene().objects[:2]:
            assert max(error(scene, thing).position, error(scene, thing).size) < 0.003


def test_a_camera_pose_that_is_a_little_off_is_mended_and_one_far_off_is_refused():
    world = world_of(cube := box("cube", 0.45, 0.2))
    frame = world.frame(CAMERA, Noise())

    def seen_from(scale, **settings):
        wrong = from_xyz_rpy(
            scale * np.array((0.002, 0, 0.002)), scale * np.array((0.005, 0.007, 0))
        )
        believed = replace(frame, world_T_camera=frame.world_T_camera @ wrong)
        return Perceiver(cell(), Settings(**settings)).update(believed, world.q)

    assert seen_from(1).trusted
    assert error(seen_from(1).scene, cube).position < 0.002
    assert not seen_from(1, max_correction=0).trusted
    assert not seen_from(2.5).trusted


def test_a_printed_box_keeps_its_id_when_only_its_label_shows():
    world = world_of(
        box("printed", 0.3, 0, size=(0.06, 0.2, 0.05)),
        box("screen", 3, 0, "blue", (0.03, 0.2, 0.2)),
    )
    perceiver, stripes = Perceiver(cell()), np.arange(640)
    for place in ((0.3, 0.5, 0.1), (0.39, -0.05, 0.1)):
        world.put("screen", from_xyz_rpy(place))
        frame = world.frame(CAMERA, Noise())
        frame.color[(world.labels(CAMERA) == 1) & ((stripes > 338) | (stripes % 9 == 0))] = 240
        scene = perceiver.update(frame, world.q).scene
        printed = nearest(scene, world.scene.find("printed"))
        assert (len(found(scene)), printed.attributes["color"]) == (2, "red")
        assert printed.extent == pytest.approx((0.2, 0.06, 0.05), abs=0.003)


def test_pieces_become_one_object_when_the_whole_is_seen():
    world = world_of(bar := box("bar", 0.3, 0, size=(0.04, 0.14, 0.04)))
    frame, perceiver = world.frame(CAMERA, Noise()), Perceiver(cell())
    bare = world_of().frame(CAMERA, Noise())
    frame.depth[:, 328:337], frame.color[:, 328:337] = (
        bare.depth[:, 328:337],
        bare.color[:, 328:337],
    )
    assert len(found(perceiver.update(frame, world.q).scene)) == 2
    (whole,) = found(scene := look(world, perceiver).scene)
    assert error(scene, bar).size < 0.003, whole


def test_a_cell_is_not_remembered_inside_a_robot():
    world, perceiver = (
        world_of(box("rod", 0.25, 0.3, size=(0.005, 0.005, 0.01), on=0.19)),
        Perceiver(cell()),
    )
    spot = np.array([(0.25, 0.3, 0.195)])
    world.put("rod", from_xyz_rpy((0.25, 0.3, 0.195)))
    frame = world.frame(CAMERA)
    row, column = np.argwhere(world.labels(CAMERA) == 1)[0]
    frame.depth[row - 1 : row + 3, column - 1 : column + 3] = frame.depth[row, column]
    assert occupied(perceiver.update(frame, world.q).scene, spot, 0.005)
    world.put("rod", from_xyz_rpy((5, 5, 0)))
    world.set_joints(reach((0.25, 0.3, 0.12), yaw=np.pi / 2))
    assert not occupied(look(world, perceiver).scene, spot, 0.005)


def test_a_held_cube_and_its_stand_stay_two_when_a_frame_shows_them_as_one(monkeypatch):
    def merged(*args):
        low, *rest = sorted(find_objects(*args), key=lambda part: part.points[:, 2].mean())
        whole = replace(
            low,
            thing=cylinder("both", 0.196, 0.138, radius=0.042, height=0.064),
            pixels=np.concatenate([low.pixels, *(part.pixels for part in rest)]),
            points=np.concatenate([low.points, *(part.points[::2] for part in rest)]),
        )
        return [whole]

    stand, over = cylinder("stand", 0.196, 0.138, radius=0.044, height=0.033), (0.196, 0.138, 0.059)
    world = world_of(stand, box("cube", 0.45, 0.21))
    look(world, perceiver := Perceiver(cell()))
    perceiver.follow(reach((0.45, 0.21, 0.025), 0.025))
    world.set_joints(reach(over, 0.025))
    world.put("cube", from_xyz_rpy(over))
    monkeypatch.setattr("tamp_sampler_ros.perception.perceiver.find_objects", merged)
    scene = look(world, perceiver).scene
    assert len(found(scene)) == 2
    assert error(scene, stand).size < 0.003
