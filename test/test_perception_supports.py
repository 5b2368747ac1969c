"""Bins, shelves and other things that objects stand on and in."""

from dataclasses import replace

import numpy as np
import pytest
from perceived import box, cell, cylinder, found, world_of

from benchmarks.perception_scenes import TABLE, error, nearest
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, pack, probes
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.world import World

LENS = Intrinsics(400, 300, 360.0, 360.0, 199.5, 149.5)
BIN = box("bin", 0.45, 0, "blue", (0.32, 0.42, 0.14), shape="container", wall=0.008, fixed=True)
INSIDE = box("cube", 0.42, 0.05, on=0.008), cylinder("can", 0.4, -0.08, "green", 0.03, 0.06, 0.008)
PAINTS = ("red", "green", "blue", "yellow")
ABOVE = Camera.looking((0.75, 0.1, 0.75), (0.45, 0, 0), LENS)
CLOSE = Camera.looking((0.47, 0.02, 0.36), (0.42, 0, 0), LENS)


def see(world, camera, perceiver=None, stamp=0.0, name=""):
    frame = replace(world.frame(camera, Noise()), stamp=stamp, camera=name)
    percept = (perceiver or Perceiver()).update(frame, world.q)
    assert not percept.left_out
    return percept.scene


def loose(scene):
    return [thing for thing in found(scene) if thing.id.startswith("object")]


def assert_has(scene, things, slack=0.004):
    assert len(loose(scene)) == len(things)
    for thing in things:
        assert nearest(scene, thing).movable
        assert max(error(scene, thing).position, error(scene, thing).size) < slack


def test_a_bin_is_one_fixed_container_with_its_hidden_walls_and_carries_its_contents():
    scene = see(world_of(BIN, *INSIDE), ABOVE)
    seen = scene.find("bin_1")
    assert (seen.shape, seen.fixed, seen.attributes["category"]) == ("container", True, "bin")
    assert distances(pack([seen]), probes(BIN), False).max() < 0.002
    assert sorted(seen.size) == pytest.approx(sorted(BIN.size), abs=0.012)
    assert_has(scene, INSIDE)
    assert bottom(nearest(scene, INSIDE[0])) == pytest.approx(bottom(seen) + seen.wall)


def test_a_bin_that_fills_the_image_is_one_container_and_is_completed_by_a_wider_view():
    world, perceiver = world_of(BIN, *INSIDE), Perceiver()
    scene = see(world, CLOSE, perceiver, name="close")
    assert [thing.id for thing in found(scene) if thing.fixed] == ["bin_1"]
    assert_has(scene, INSIDE)
    whole = see(world, ABOVE, perceiver, 1.0, "above").find("bin_1")
    assert distances(pack([whole]), probes(BIN), False).max() < 0.003
    scene = see(world, CLOSE, perceiver, 5.0, "close")
    assert scene.find("bin_1") == whole
    assert_has(scene, INSIDE)


def test_a_full_bin_is_no_heap_of_boxes():
    colors = ("red", "green", "yellow", "white", "purple", "orange")
    places = [(x, y) for x in (0.375, 0.525) for y in (-0.133, 0, 0.133)]
    cartons = [
        box(color, x, y, color, (0.14, 0.125, 0.085 + 0.012 * n), 0.008)
        for n, (color, (x, y)) in enumerate(zip(colors, places, strict=True))
    ]
    scene = see(world_of(BIN, *cartons), ABOVE)
    assert distances(pack([scene.find("bin_1")]), probes(BIN), False).max() < 0.003
    assert "blue" not in {thing.attributes["color"] for thing in loose(scene)}
    assert len(loose(scene)) >= 4


def test_walls_that_slope_are_within_the_container():
    walls = [box("floor", 0.45, 0, "blue", (0.26, 0.36, 0.008), fixed=True)]
    for turn, (out, length) in enumerate(((0.15, 0.44), (0.2, 0.34)) * 2):
        pose = from_xyz_rpy((0.45, 0, 0), (0, 0, turn * np.pi / 2))
        wall = box(f"wall_{turn}", 0, 0, "blue", (0.005, length, 0.15), fixed=True)
        walls.append(wall.moved(pose @ from_xyz_rpy((out, 0, 0.074), (0, 0.25, 0))))
    scene = see(world_of(*walls, *INSIDE), ABOVE)
    assert_has(scene, INSIDE)
    middles = np.array([wall.pose[:3] @ (0, 0, z, 1) for wall in walls[1:] for z in (-0.06, 0.06)])
    assert distances(pack([scene.find("bin_1")]), middles, False).max() < 0.003


@pytest.mark.parametrize("slope", [0.12, 0.3])
def test_things_rest_on_the_sloping_floor_of_a_tote(slope):
    tilt = from_xyz_rpy((0.45, 0, 0.08), (0, slope, 0)) @ from_xyz_rpy((-0.45, 0, 0))
    tote, *things = (thing.moved(tilt @ thing.pose) for thing in (BIN, *INSIDE))
    scene = see(world_of(tote, *things), ABOVE)
    assert scene.find("bin_1").pose[:3, 2] == pytest.approx(tilt[:3, 2], abs=0.01)
    assert_has(scene, things)


def test_a_bin_that_is_moved_keeps_its_id_and_one_that_is_taken_away_is_gone():
    world, perceiver = world_of(BIN.model_copy(update={"fixed": False})), Perceiver()
    see(world, ABOVE, perceiver)
    world.put("bin", from_xyz_rpy((0.45, 0.04, 0.07)))
    (moved,) = found(see(world, ABOVE, perceiver, 0.1))
    assert (moved.id, moved.xyz[1]) == ("bin_1", pytest.approx(0.04, abs=0.004))
    assert not found(see(world_of(), ABOVE, perceiver, 0.2))


def test_a_tray_stays_movable_and_cartons_in_a_corner_are_no_bin():
    tray = box("tray", 0.45, 0, "blue", (0.23, 0.32, 0.03), shape="container", wall=0.008)
    assert [thing.movable for thing in found(see(world_of(tray), ABOVE))] == [True]
    sizes = (0.06, 0.3, 0.12), (0.22, 0.06, 0.12), (0.22, 0.06, 0.12)
    places = (0.3, 0), (0.45, -0.13), (0.45, 0.13)
    cartons = [box(f"c{n}", *places[n], "brown", size) for n, size in enumerate(sizes)]
    assert all(thing.movable for thing in found(see(world_of(*cartons), ABOVE)))


@pytest.mark.parametrize(
    "things",
    [
        [box(f"pad_{y}", 0.3, y, size=(0.16, 0.16, 0.02)) for y in (-0.25, 0, 0.25)],
        [box(f"block_{n}", 0.3, 0.09 * (n - 3.5), size=(0.08, 0.07, 0.05)) for n in range(8)],
        [box(c, 0.3, 0.17 * (n - 1.5), c, (0.2, 0.17, 0.06)) for n, c in enumerate(PAINTS)],
        [box("carton", 0.3, 0, size=(0.3, 0.4, 0.1))],
    ],
    ids=["apart", "close", "touching", "large"],
)
def test_objects_of_one_height_are_no_board(things):
    scene = see(
        world_of(*things), Camera.looking((0.95, 0, 0.75), (0.3, 0, 0), LENS), Perceiver(cell())
    )
    assert [thing.movable for thing in found(scene)] == [True] * len(things)


def test_what_stands_on_a_platform_rests_on_that():
    cube = box("cube", 0.35, 0.1, on=0.1)
    platform = box("platform", 0.3, 0, "white", (0.3, 0.7, 0.1), fixed=True)
    assert_has(
        see(world_of(platform, cube), Camera.looking((1, 0, 0.8), (0.4, 0, 0), LENS)), [cube]
    )


LEVELS = 0.2, 0.45, 0.7
SHELF = (
    *(box(f"at_{z}", 0.75, 0, "white", (0.28, 0.56, 0.018), z - 0.018, fixed=True) for z in LEVELS),
    *(box(f"side_{y}", 0.75, y, "white", (0.28, 0.018, 0.7), fixed=True) for y in (-0.289, 0.289)),
    box("back", 0.899, 0, "white", (0.018, 0.596, 0.7), fixed=True),
)
LOWER = box("carton", 0.69, 0.08, size=(0.05, 0.06, 0.1), on=0.2, yaw=0.3)
UPPER = cylinder("can", 0.68, -0.08, "green", 0.03, 0.1, 0.45)


@pytest.mark.parametrize("fixtures", [(), (*SHELF, TABLE)])
def test_an_object_rests_on_its_board_and_the_board_above_is_an_obstacle(fixtures):
    known = Cell(cell().file.model_copy(update={"fixtures": fixtures}))
    world = World(cell(), Scene(objects=(*SHELF, LOWER, UPPER, TABLE)))
    camera = Camera.looking((0.25, 0.03, 0.42), (0.69, 0.05, 0.33), LENS)
    scene = see(world, camera, Perceiver(known))
    carton = nearest(scene, LOWER)
    assert [thing for thing in found(scene) if thing.movable] == [carton]
    assert (bottom(carton), error(scene, LOWER).size < 0.004) == (
        pytest.approx(0.2, abs=1e-3),
        True,
    )
    assert {thing.attributes["color"] for thing in found(scene)} <= {"red", "green"}
    fixed = [thing for thing in (*scene.objects, *fixtures) if thing.solid and thing.fixed]
    over, before = distances(
        pack(fixed), np.array([(0.62, 0.08, 0.44), (0.55, 0.08, 0.19)]), False
    ).min(0)
    assert over < 0.002 < 0.03 < before


def test_two_levels_in_one_view():
    world = world_of(*SHELF, LOWER, UPPER)
    scene = see(world, Camera.looking((0.05, 0, 0.66), (0.7, 0, 0.38), LENS))
    assert_has(scene, (LOWER, UPPER), 0.005)
    tops = [shape_of(o).top(o.pose) for o in scene.objects if o.id.startswith("board")]
    assert all(min(abs(top - level) for top in tops) < 0.003 for level in LEVELS[:2])
