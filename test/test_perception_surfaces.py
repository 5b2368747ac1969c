"""Everyday objects: each is one object with its own surface, which stays as it is."""

import numpy as np
import pytest
from perceived import box, cell, found, look, occupied, reach, world_of

from benchmarks.perception_scenes import TABLE, camera_at, household_table, overlap, surface_error
from tamp_sampler_ros.execution.monitors.scene_changes import difference
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.scenarios.household import household
from tamp_sampler_ros.simulation.world import World

NEAR = camera_at(0.8, 50)


@pytest.mark.parametrize("kind", ["mug", "bowl", "bottle", "apple", "banana", "hammer"])
def test_an_object_with_printed_patches_is_one_surface_that_fits(kind):
    world = world_of(thing := household(kind, 1, 0.3, 0.05, 1.2))
    frame, (rows, columns) = world.frame(NEAR, Noise()), np.indices((480, 640))
    patches = np.sin(rows / 5) + np.sin(columns / 7) > 0.8
    frame.color[(world.labels(NEAR) == 1) & patches] = (30, 200, 220)
    scene = Perceiver(cell()).update(frame, world.q).scene
    (seen,) = found(scene)
    assert (seen.shape, seen.movable) == ("surface", True)
    assert surface_error(seen, thing) < 0.003
    assert np.size(seen.heights) < 3000
    assert "clutter" not in [other.id for other in scene.objects]


def test_the_back_of_a_ball_is_completed_but_not_its_shadow():
    ball = SceneObject(id="ball", shape="sphere", radius=0.035, xyz=(0.3, 0, 0.035), fixed=True)
    (seen,) = found(look(world_of(ball), camera=camera_at(0.8, 40)).scene)
    assert shape_of(seen).extent == pytest.approx((0.07,) * 3, abs=0.006)
    assert seen.xyz == pytest.approx(ball.xyz, abs=0.003)


def test_a_mug_is_hollow_and_its_handle_hangs_free(tmp_path):
    mug = household("mug", 0, 0.3, 0, np.pi / 2)
    save(look(world_of(mug), camera=NEAR).scene, tmp_path / "scene.yaml")
    alone = Scene(objects=found(load(Scene, tmp_path / "scene.yaml")))
    (x, y, _), (_, width, height) = mug.xyz, shape_of(mug).extent
    turns = np.linspace(0, 2 * np.pi, 16)
    rim = np.c_[x + width / 2 * np.cos(turns), y + width / 2 * np.sin(turns), 0 * turns + height]
    assert occupied(alone, rim - (0, 0, 0.006), 0.005).all()
    assert occupied(alone, np.array([(x, y + width / 2 + 0.02, height / 2)]), 0.002).all()
    free = np.array([(x, y, height / 3), (x, y + width / 2 + 0.02, 0.008)])
    assert not occupied(alone, free, 0.002).any()


def test_a_part_5_mm_thin_is_found_and_ripples_are_not():
    plate = box("plate", 0.3, 0, size=(0.03, 0.12, 0.005), yaw=0.4)
    for seed in range(3):
        world = World(cell(), Scene(objects=(plate, TABLE)), seed=seed)
        (seen,) = found(look(world, camera=NEAR).scene)
        assert surface_error(seen, plate) < 0.003
    world, rough = world_of(), Noise(depth=0.004, warp=0.003)
    for _ in range(3):
        scene = Perceiver(cell()).update(world.frame(NEAR, rough), world.q).scene
        assert not found(scene)


def test_a_surface_stands_on_what_is_under_it_and_is_listed_before_that():
    crate = box("crate", 0.3, 0, "white", (0.16, 0.16, 0.06))
    apple = household("apple", 0, 0.3, 0)
    world = world_of(crate, apple.moved(from_xyz_rpy((0, 0, 0.06)) @ apple.pose))
    top, base = found(look(world, camera=NEAR).scene)
    assert (top.shape, base.shape) == ("surface", "box")
    assert shape_of(top).bottom(top.pose) == pytest.approx(0.06, abs=0.002)


@pytest.mark.parametrize("seed", range(2))
def test_ten_things_are_told_apart_and_stay_as_they_are(seed):
    world, perceiver = World(cell(), household_table(seed), seed=seed), Perceiver(cell())
    camera = camera_at(1.0)
    first, truth = look(world, perceiver, camera), world.labels(camera)
    truth[(truth < 0) | (truth > 10)] = 0
    assert min(overlap(first.labels, truth)) >= 0.9
    for _ in range(6):
        scene = look(world, perceiver, camera).scene
        assert [(t.id, t.shape) for t in found(scene)] == [
            (t.id, t.shape) for t in found(first.scene)
        ]
        assert difference(first.scene, scene, 0.01) is None


@pytest.mark.parametrize("kind", ["bottle", "banana", "mug", "plant"])
@pytest.mark.parametrize("shift", [(0.02, 0, 0), (-0.02, 0, 0), (0, 0.02, 0)])
def test_a_surface_that_is_pushed_keeps_its_id_and_changes_the_scene(kind, shift):
    world, perceiver = world_of(thing := household(kind, 0, 0.3, 0.1)), Perceiver(cell())
    before = look(world, perceiver, NEAR).scene
    world.put(kind, from_xyz_rpy(shift) @ thing.pose)
    after = look(world, perceiver, NEAR).scene
    assert difference(before, after, 0.01) == "object_1 has moved"
    assert len(found(after)) == 1


def test_a_mesh_is_compared_with_its_surface_and_a_turn_is_a_move():
    banana = household("banana", 0, 0.3, 0)
    (seen,) = found(look(world_of(banana), camera=NEAR).scene)
    turned = seen.moved(seen.pose @ from_xyz_rpy(rpy=(0, 0, 0.3)))
    assert difference(Scene(objects=(banana,)), Scene(objects=(seen,)), 0.01) is None
    assert (
        difference(Scene(objects=(seen,)), Scene(objects=(turned,)), 0.01) == "object_1 has moved"
    )


def test_a_surface_is_carried_and_known_again_when_it_is_put_down():
    world, perceiver = world_of(apple := household("apple", 0, 0.3, 0.35)), Perceiver(cell())
    (seen,) = found(look(world, perceiver).scene)
    radius, start = shape_of(apple).extent[0] / 2, np.array((0.3, 0.35, 0.035))
    for shift, finger in (((0, 0, 0), radius), ((0, -0.1, 0.15), radius), ((0.1, -0.2, 0), radius)):
        world.set_joints(reach(start + shift, finger))
        world.put("apple", from_xyz_rpy(shift) @ apple.pose)
        (held,) = found(look(world, perceiver).scene)
        assert (held.id, held.held_by, held.heights) == (seen.id, "left", seen.heights)
        assert held.xyz == pytest.approx(np.add(seen.xyz, shift), abs=0.004)
    perceiver.follow(reach(start + shift))
    world.set_joints(cell().home)
    (down,) = found(look(world, perceiver).scene)
    assert (down.id, down.held_by) == (seen.id, None)
    assert down.xyz == pytest.approx(held.xyz, abs=0.004)


def test_what_is_beside_the_table_is_an_obstacle_and_no_object():
    small = box("small", 0.3, 0, size=(0.5, 0.6, 0.04), on=-0.04, fixed=True)
    chair = box("chair", -0.1, 0, "blue", (0.1, 0.2, 0.4), on=-0.3, fixed=True)
    frame = World(cell(), Scene(objects=(small, chair))).frame(NEAR, Noise())
    scene = Perceiver(cell()).update(frame, cell().home).scene
    assert not found(scene)
    assert occupied(scene, np.array([(-0.05, 0, 0.08)]), 0.005).all()
