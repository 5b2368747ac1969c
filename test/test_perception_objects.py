"""Objects from single frames: shapes, poses, and what must stay an obstacle."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from perceived import CAMERA, SHARP, STEREO, box, cell, cylinder, found, look, occupied, world_of

from benchmarks.perception_scenes import (
    TABLE,
    camera_at,
    cluttered,
    error,
    nearest,
    overlap,
    spread_out,
)
from tamp_sampler_ros.geometry.resting import rests_on
from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.world import World


def assert_all_found(scene, things, within=0.003):
    """A size may be 1 mm further off, as two faces' errors add up in it."""
    assert len(found(scene)) == len(things)
    for thing in things:
        off = error(scene, thing)
        assert max(off.position, off.turn, off.size - 0.001) < within, (thing.id, off)
        assert nearest(scene, thing).attributes["color"] == thing.attributes["color"]


@pytest.mark.parametrize("seed", range(3))
def test_each_shape_is_measured_within_3_mm_and_nothing_else_is_seen(seed):
    truth = spread_out(seed, ("cube", "stand", "box", "can", "cup", "tray"))
    scene = look(World(cell(), truth, seed=seed)).scene
    assert_all_found(scene, truth.objects[:-1])
    assert not [thing.id for thing in scene.objects if thing.points]
    assert not any(thing.clearable for thing in scene.objects)
    assert Scene.model_validate(scene.model_dump()) == scene


@pytest.mark.parametrize("seed", range(3))
def test_sizes_are_within_3_mm_where_edges_are_sharp(seed):
    truth = spread_out(seed, ("cube", "stand", "box", "can", "cup", "tray"))
    scene = look(World(cell(), truth, seed=seed), noise=SHARP).scene
    assert max(error(scene, thing).size for thing in truth.objects[:-1]) < 0.003


def test_stacked_things_rest_exactly_on_each_other():
    things = (
        cylinder("stand", 0.3, 0.2),
        box("cube", 0.3, 0.2, on=0.02, yaw=0.4),
        box("low", 0.35, -0.2, "blue"),
        box("flush", 0.35, -0.2, "yellow", on=0.05),
    )
    scene = look(world_of(*things)).scene
    assert_all_found(scene, things, 0.004)
    stand, cube, low, flush = (nearest(scene, thing) for thing in things)
    table = scene.find("table")
    for top, base in ((stand, table), (cube, stand), (low, table), (flush, low)):
        assert rests_on(top, top.pose, base, base.pose, gap=1e-9)


def test_touching_cubes_and_the_contents_of_a_tray_are_told_apart():
    things = (
        box("left", 0.3, 0.25, "green"),
        box("right", 0.3, 0.2, "purple"),
        box("tray", 0.35, -0.15, "white", (0.2, 0.16, 0.03), shape="container", wall=0.005),
        box("inside", 0.34, -0.15, "white", on=0.005),
    )
    assert_all_found(look(world_of(*things)).scene, things, 0.004)


def test_a_box_that_another_divides_is_one_object():
    things = (
        box("far", 0.3, 0, size=(0.05, 0.25, 0.05)),
        box("near", 0.38, 0, size=(0.04, 0.06, 0.2)),
    )
    assert_all_found(look(world_of(*things)).scene, things)


def test_holes_in_the_depth_change_neither_an_object_nor_its_hidden_space():
    world = world_of(carton := box("carton", 0.3, 0, size=(0.1, 0.16, 0.12), yaw=0.3))
    frame = world.frame(CAMERA, Noise())
    row, column = np.argwhere(world.labels(CAMERA) == 1).mean(0).astype(int)
    frame.depth[row - 25 : row + 15, column - 15 : column + 15] = 0
    scene = Perceiver(cell()).update(frame, world.q).scene
    assert_all_found(scene, [carton])
    assert occupied(scene, np.array([(0.2, 0, 0.05), (0.18, 0, 0.02)]), 0).all()


def test_leaning_boxes_and_lying_cylinders_keep_their_tilt():
    leaning = box("leaning", 0.3, 0.2, size=(0.1, 0.07, 0.04), on=0.03, rpy=(0.1, 0.4, 0.5))
    lying = cylinder("lying", 0.35, -0.2, radius=0.03, height=0.14, on=-0.04, rpy=(0, np.pi / 2, 1))
    assert_all_found(look(world_of(leaning, lying)).scene, (leaning, lying), 0.006)


def test_sixteen_mixed_objects_are_segmented_and_nothing_measured_is_dropped():
    scores, camera = [], camera_at(0.95)
    for seed in range(100, 104):
        world = World(cell(), cluttered(seed), seed=seed)
        frame, truth = world.frame(camera, Noise()), world.labels(camera)
        percept = Perceiver(cell()).update(frame, world.q)
        truth[(truth < 0) | (truth > 16)] = 0
        scores.append(overlap(percept.labels, truth))
        depth = world.frame(camera).depth
        points = (camera.world_T_camera[:3, 3] + camera.rays * depth[..., None])[truth > 0][::23]
        points = points[frame.depth[truth > 0][::23] > 0]
        assert occupied(percept.scene, points, 0.007).mean() > 0.999
    assert (np.mean(scores, axis=0) > 0.9).all()


@pytest.mark.parametrize(("noise", "thickness"), [(SHARP, 0.006), (STEREO, 0.01)])
def test_a_ball_and_a_rod_take_up_space_and_a_wall_is_no_object(noise, thickness):
    ball = SceneObject(id="ball", shape="sphere", radius=0.07, xyz=(0.3, 0.25, 0.07), fixed=True)
    rod = box("rod", 0.3, -0.2, size=(thickness, thickness, 0.25), fixed=True)
    wall = box("wall", -0.3, 0, size=(0.05, 0.7, 0.3), fixed=True)
    scene = look(world_of(ball, rod, wall), noise=noise).scene
    assert nearest(scene, ball).shape == "surface"
    assert max(thing.attributes["length"] for thing in found(scene)) < 0.15
    points = np.array(
        [
            (0.3, 0.25, 0.14),
            (0.37, 0.25, 0.07),
            (0.3, -0.2, 0.2),
            (-0.275, 0.1, 0.2),
            (-0.5, 0, 0.05),
        ]
    )
    assert occupied(scene, points, 0.003).all()
    assert not occupied(scene, np.array([(0.5, 0, 0.05)]), 0.05).any()


def test_hidden_space_is_occupied_up_to_the_height_of_what_hides_it():
    screen = box("screen", 0.4, 0, size=(0.04, 0.2, 0.2))
    scene = look(world_of(screen, box("unseen", 0.32, 0, size=(0.04,) * 3))).scene
    (seen,) = found(scene)
    assert [thing.hidden_by for thing in scene.objects if thing.hidden_by] == [seen.id]
    behind = np.array([(0.32, 0, 0.04), (0.36, 0.05, 0.16), (0.22, -0.05, 0.02)])
    assert occupied(scene, behind, 0).all()
    in_view = np.array([(0.32, 0, 0.21), (0.45, 0, 0.05), (0.32, 0.15, 0.03), (0.1, 0, 0.03)])
    assert not occupied(scene, in_view, 0).any()


def test_the_support_is_neither_the_floor_nor_the_top_of_a_large_box():
    floor = box("floor", 0, 0, size=(8, 8, 0.1), on=-0.85, fixed=True)
    small = box("small", 0.3, 0, size=(0.6, 0.6, 0.04), on=-0.04, fixed=True)
    crate = box("crate", 0.3, 0, size=(0.4, 0.5, 0.1))
    for things, distance in (((floor, small), 1.1), ((crate, TABLE), 0.6)):
        scene = look(World(cell(), Scene(objects=things)), camera=camera_at(distance, 70)).scene
        assert scene.find("table").xyz[2] == pytest.approx(-0.02, abs=0.001)
    assert len(found(scene)) == 1


def test_robots_are_masked_in_any_pose():
    world, random = world_of(), np.random.default_rng(0)
    for _ in range(4):
        q = cell().home.copy()
        for arm in cell().arms.values():
            q[list(arm.joints)] += random.uniform(-0.4, 0.4, 7) + np.array(
                (0, 0.7, 0, 0.3, 0, 0, 0)
            )
        world.set_joints(q)
        assert (world.labels(CAMERA) < 0).sum() > 3000
        assert {thing.id for thing in look(world).scene.objects} <= {
            "table",
            "table_unseen",
            "unknown_space",
        }


def test_fixtures_are_no_objects_but_carry_them():
    shelf = box("shelf", 0.3, 0.2, size=(0.2, 0.2, 0.08))
    fitted = Cell(
        cell().file.model_copy(update={"fixtures": (shelf.moved(shelf.pose, fixed=True), TABLE)})
    )
    cube = box("cube", 0.3, 0.2, "blue", on=0.08)
    scene = look(World(fitted, Scene(objects=(cube,))), Perceiver(fitted)).scene
    assert_all_found(scene, [cube])
    assert rests_on(found(scene)[0], found(scene)[0].pose, shelf, shelf.pose, gap=1e-9)
    assert not {"table", "shelf", "clutter"} & {thing.id for thing in scene.objects}


def test_objects_may_be_cleared_away_only_if_allowed():
    scene = look(world_of(box("cube", 0.3, 0)), Perceiver(cell(), Settings(clearable=True))).scene
    assert [thing.id for thing in scene.objects if thing.clearable] == ["object_1"]


def test_a_frame_without_a_pose_gets_a_world_on_the_table():
    frame = world_of(box("cube", 0.35, 0.1)).frame(camera_at(0.7, 60), Noise())
    percept = Perceiver().update(replace(frame, world_T_camera=None))
    (cube,) = found(percept.scene)
    truly = transform(
        frame.world_T_camera @ np.linalg.inv(percept.world_T_camera), np.array(cube.xyz)
    )
    assert truly == pytest.approx((0.35, 0.1, 0.025), abs=0.002)
    assert cube.xyz[2] == pytest.approx(0.025, abs=0.001)


def test_lens_distortion_nan_and_infinity():
    cube = box("cube", 0.5, 0.42)
    world = world_of(cube)
    frame, lens = (
        world.frame(CAMERA, Noise()),
        replace(CAMERA.intrinsics, distortion=(0.25, -0.1, 0, 0.003, 0)),
    )
    k = np.array(((lens.fx, 0, lens.cx), (0, lens.fy, lens.cy), (0, 0, 1)))
    pixels = np.indices((640, 480), np.float32).T.reshape(-1, 1, 2)
    source = cv2.undistortPoints(pixels, k, np.array(lens.distortion), P=k).reshape(480, 640, 2)
    color, depth, truth = (
        cv2.remap(image, source, None, cv2.INTER_NEAREST)
        for image in (frame.color, frame.depth, (world.labels(CAMERA) == 1).astype(np.uint8))
    )
    depth[depth == 0] = np.resize((np.nan, np.inf, -np.inf), (depth == 0).sum())
    bent = replace(frame, color=color, depth=depth, intrinsics=lens)
    percept = Perceiver(cell()).update(bent, world.q)
    assert_all_found(percept.scene, [cube])
    assert overlap(percept.labels, truth.astype(int))[0] > 0.9


def test_a_detector_names_objects_and_adds_those_that_depth_misses():
    world, perceiver = world_of(box("cube", 0.3, 0)), Perceiver(cell())
    die = Detection(xyz=(0.305, 0, 0.03), size=(0.06, 0.06, 0.06), category="die")
    glass = Detection(xyz=(0.4, 0.3, 0.05), size=(0.06, 0.06, 0.1), category="glass", id="7")
    cube, added = found(perceiver.update(world.frame(CAMERA), world.q, [glass, die]).scene)
    assert (cube.attributes["category"], cube.extent[2]) == ("die", pytest.approx(0.05, abs=1e-3))
    assert (added.id, added.size, added.clearable) == ("detected_7", glass.size, False)
    assert [t.attributes["category"] for t in found(look(world, perceiver).scene)] == ["die"]
    replacing = Perceiver(cell(), Settings(detections="objects"))
    assert found(replacing.update(world.frame(CAMERA), world.q, [die]).scene)[0].size == die.size


def test_frames_that_cannot_be_used_name_the_cause():
    world = world_of()
    frame = world.frame(CAMERA, Noise())
    body_frame = frame.world_T_camera @ from_xyz_rpy(rpy=(-np.pi / 2, 0, -np.pi / 2)).T
    noise = np.random.default_rng(0).uniform(0.3, 3, frame.depth.shape).astype(np.float32)
    for change, cause in (
        ({"world_T_camera": body_frame}, "not optical"),
        ({"depth": frame.depth * 1000}, "almost no depth"),
        ({"depth": noise}, "no level support"),
    ):
        percept = Perceiver(cell()).update(replace(frame, **change), world.q)
        assert not percept.trusted
        assert cause in percept.reason
    with pytest.raises(InputError, match="not aligned to colour: depth is 320×240"):
        Perceiver().update(replace(frame, depth=frame.depth[::2, ::2]))
    with pytest.raises(InputError, match="joint values"):
        Perceiver(cell()).update(frame)


def test_scene_image_draws_every_shape_at_its_depth():
    camera = SceneCamera(span=(0.8, 0.4), pixels=(80, 40))
    things = [
        TABLE,
        box("box", 0, -0.3, size=(0.1, 0.04, 0.2)),
        cylinder("cup", 0, -0.15, height=0.1, shape="container", wall=0.02),
        SceneObject(id="ball", shape="sphere", radius=0.06, xyz=(0, 0, 0.06)),
        SceneObject(
            id="map", shape="heightmap", xyz=(0, 0.15, 0), heights=((0, 0.3),), resolution=0.04
        ),
        SceneObject(
            id="dots", shape="points", xyz=(0, 0, 0), points=((0.01, 0.31, 0.41),), resolution=0.04
        ),
    ]
    depth, labels = render(camera, things)
    spots = [(2, 2), (20, 10), (20, 25), (20, 29), (20, 40), (22, 55), (17, 55), (22, 70)]
    assert [labels[spot] for spot in spots] == [1, 2, 3, 3, 4, 5, 1, 6]
    heights = [2 - depth[spot] for spot in spots]
    assert heights == pytest.approx([0, 0.2, 0.02, 0.1, 0.12, 0.3, 0, 0.44], abs=0.002)
    assert (labels == 2).sum() == 40
    assert not np.any(render(camera, []))
