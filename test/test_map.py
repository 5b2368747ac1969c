"""The occupancy map: what it knows after some frames, and that plans keep out of the rest."""

from dataclasses import replace

import numpy as np
import pytest
from simulated import TABLE, load_cell

from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.collision.compiled import load_robot
from tamp_sampler_ros.collision.distance import body_gap, pair_gap
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import (
    OCCUPIED_SPACE,
    UNKNOWN_SPACE,
    Scene,
    SceneObject,
    encode_voxels,
)
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.perception.mapping import occupancy
from tamp_sampler_ros.perception.mapping.free_zone import draft_free_space, examine_free_space
from tamp_sampler_ros.perception.mapping.lattice import packed, take_boxes
from tamp_sampler_ros.perception.mapping.unknown import frontier, is_unknown
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.planning.state import initial_state
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.scenarios.layout import Viewpoint
from tamp_sampler_ros.simulation.world import World

FRONT, SIDE = Viewpoint().camera(), Camera.looking((0.5, -0.45, 0.7), (0.4, 0.55, 0.0))
AWAY = from_xyz_rpy((0.3, 3.0, 0.0))
CUBE = SceneObject(id="cube", shape="box", size=(0.05,) * 3, xyz=(0.4, 0.2, 0.025))
PIPE = SceneObject(
    id="pipe",
    shape="cylinder",
    radius=0.025,
    height=0.7,
    xyz=(0.6, 0.0, 0.4),
    rpy=(np.pi / 2, 0, 0),
)
"""Too long for an object, and in the declared zone."""


class Stage:
    def __init__(self, *things, cell=None, **settings):
        self.cell = cell or load_cell()
        self.world = World(self.cell, Scene(objects=(TABLE, *things)))
        self.perceiver, self.stamp = Perceiver(self.cell, Settings(**settings)), 0.0

    def look(self, camera=FRONT, name="", blank=None, after=0.1):
        frame = self.world.frame(camera, Noise())
        if blank:
            frame.depth[blank] = 0
        self.stamp += after
        frame = replace(frame, stamp=self.stamp, camera=name)
        percept = self.perceiver.update(frame, self.world.q)
        assert percept.trusted, percept.reason
        assert not percept.left_out
        self.scene = percept.scene
        return self

    def unknown(self, *points):
        return is_unknown(self.scene.objects, np.array(points, float)).tolist()

    def occupied(self, point):
        parts = (o for o in self.scene.objects if o.id == OCCUPIED_SPACE or o.points)
        near = ((shape_of(o), point - np.array(o.xyz)) for o in parts)
        gaps = (np.maximum(s.cells[0] - at, at - s.cells[1]).max(axis=1).min() for s, at in near)
        return min(gaps, default=1) < 0.02


def around(point, pixels, camera=FRONT):
    x, y, z = (np.linalg.inv(camera.world_T_camera) @ (*point, 1))[:3]
    v, u = int(525 * y / z + 240), int(525 * x / z + 320)
    return np.s_[max(v - pixels, 0) : v + pixels, max(u - pixels, 0) : u + pixels]


def voxels(grid, step=0.02, **more):
    text = encode_voxels(take_boxes(packed(grid)))
    fields = {"shape": "voxels", "voxels": text, "resolution": step, "fixed": True}
    return SceneObject(id="map", **{"xyz": (0, 0, 0)} | fields | more)


def test_space_is_known_only_where_it_was_seen_or_declared():
    stage = Stage(CUBE).look()
    in_view, over_table, declared = (0.4, 0.0, 0.15), (0.5, -0.2, 0.005), (0.0, 0.0, 0.9)
    assert stage.unknown(in_view, over_table, declared, CUBE.xyz) == [False] * 4
    beside, under_table, behind_robot = (0.6, 0.75, 0.1), (0.4, 0.0, -0.2), (-0.2, 0.7, 0.03)
    assert stage.unknown(beside, under_table, behind_robot, (9, 0, 0)) == [True] * 4
    assert is_unknown(stage.scene.objects, frontier(stage.scene.objects)).all()


def test_pixels_without_depth_prove_nothing_but_a_later_frame_does():
    point = 0.45, -0.15, 0.1
    stage = Stage().look(blank=around(point, 14)).look(blank=around(point, 14))
    assert stage.unknown(point) == [True]
    assert stage.look().unknown(point) == [False]
    assert stage.look(blank=around(point, 14)).unknown(point) == [False]


def test_depth_beyond_the_range_of_perception_proves_space_free():
    floor = SceneObject(id="floor", shape="box", size=(12, 12, 0.1), xyz=(0, 0, -1.5), fixed=True)
    past_the_table = -0.7, 0.0, 0.08
    assert Stage().look().unknown(past_the_table) == [True]
    assert Stage(floor, max_range=2.5).look().unknown(past_the_table) == [False]


def test_each_camera_adds_to_it_and_what_is_not_seen_again_expires():
    stage, front, side = Stage(free_lifetime=10), (0.5, -0.4, 0.1), (0.5, 0.7, 0.05)
    assert stage.look(FRONT, "front").unknown(front, side) == [False, True]
    assert stage.look(SIDE, "side").unknown(front, side) == [False, False]
    assert stage.look(SIDE, "side", after=4).unknown(front, side) == [False, False]
    assert stage.look(SIDE, "side", after=6).unknown(front, side) == [True, False]


def test_an_obstacle_in_the_declared_zone_is_remembered_until_its_place_is_seen_empty():
    stage, end = Stage(PIPE), (0.618, -0.3, 0.418)
    assert stage.look(FRONT, "front").occupied(end)
    assert stage.look(SIDE, "side").scene.find(OCCUPIED_SPACE)
    assert stage.occupied(end)
    assert stage.look(FRONT, "front", blank=around(end, 40)).occupied(end)
    stage.world.put("pipe", AWAY)
    assert not stage.look(FRONT, "front").occupied(end)


def test_what_comes_into_free_space_makes_its_far_side_unknown():
    block = PIPE.model_copy(update={"radius": 0.06, "xyz": (0.3, 3.0, 0.0)})
    stage, inside = Stage(block), (0.49, 0.0, 0.15)
    assert stage.look().unknown(inside) == [False]
    stage.world.put("pipe", from_xyz_rpy((0.5, 0.0, 0.16), PIPE.rpy))
    assert stage.look().unknown(inside) == [True]


def test_a_robot_outside_the_zone_is_not_in_collision_and_its_place_stays_free():
    stage = Stage()
    q = stage.cell.home.copy()
    q[[0, 1, 3]] = 2.7, 0.6, -2.0
    hand = stage.cell.link_pose("left_panda_hand", q)[:3, 3]
    stage.world.set_joints(q)
    scene = stage.look().scene
    assert stage.unknown(hand + np.array([-0.2, 0.0, 0.0])) == [True]
    problem = Problem.trusted(objects=scene.objects, start=stage.cell.named(q))
    state = initial_state(load_robot(stage.cell), problem, ())
    unknown = state.body(state.index[UNKNOWN_SPACE])
    gaps = [pair_gap(state.world, link, unknown, q)[0] for link in range(len(state.robot.links))]
    assert min(gaps) > 0.0049
    wrist = stage.cell.link_pose("left_panda_link6", q)[:3, 3]
    stage.world.set_joints(stage.cell.home)
    assert stage.look().unknown(wrist, wrist + np.array([0.2, 0.0, -0.15])) == [False, True]


def test_boxes_hold_exactly_the_voxels():
    grid = np.random.default_rng(0).random((9, 7, 150)) < 0.7
    grid[2:6, 1:5, 20:140] = grid[-1, -1, -1] = True
    shape = shape_of(voxels(grid))
    assert np.array_equal(shape.grid, grid)
    assert np.prod(shape.boxes[:, 3:] - shape.boxes[:, :3], axis=1).sum() == grid.sum()


def test_the_tree_gives_the_gap_that_all_boxes_give_and_never_more():
    random, robot = np.random.default_rng(0), planner_for(CELL).robot
    grid = random.random((30, 30, 20)) < 0.012
    tree = voxels(grid, 0.05, xyz=(-0.7, -0.8, 0.0), rpy=(0.1, 0.0, 0.3))
    points = ((np.argwhere(grid) + 0.5) * 0.05).tolist()
    cloud = SceneObject(
        id="cloud", shape="points", points=points, resolution=0.05, xyz=tree.xyz, rpy=tree.rpy
    )
    world = initial_state(robot, Problem.trusted(objects=(tree, cloud), start={}), ()).world
    links, clear = len(robot.links), 0
    for _ in range(15):
        q = robot.cell.home + random.normal(0, 0.5, len(robot.cell.home))
        for link in range(links):
            true = min(pair_gap(world, link, b, q)[0] for b in range(links + 1, len(world.bodies)))
            a, b = world.bodies[link], world.bodies[links]
            if true > 0 and a["underside"] == -np.inf:
                clear += 1
                assert pair_gap(world, links, link, q)[0] == pytest.approx(true, abs=1e-4)
                rough = body_gap(world, a, b, 0.055, 0.005)[0]
                assert min(true, 0.005) - 1e-4 <= rough <= true + 1e-4
            elif a["underside"] == -np.inf:
                assert body_gap(world, a, b, 0.055, 0.005)[0] <= 1e-4
    assert clear > 100


def test_a_failure_names_unknown_space_and_a_saved_problem_replays(tmp_path):
    scene, planner = Stage(CUBE).look().scene, planner_for(CELL)
    name = scene.objects[0].id
    goal = Place(place=name, at={"xyz": (0.45, 0.8, 0.025)})
    plan = planner.plan(Problem(objects=scene.objects, goals=(goal,)), trials=20)
    assert UNKNOWN_SPACE in plan.failure.pair
    assert "would enter unknown space at (0.4" in plan.reason
    goal = Place(place=name, at={"xyz": (0.45, 0.45, 0.025)})
    save(problem := Problem(objects=scene.objects, goals=(goal,)), tmp_path / "problem.yaml")
    assert (tmp_path / "problem.yaml").stat().st_size < 30_000
    again = load(Problem, tmp_path / "problem.yaml")
    assert again.find(UNKNOWN_SPACE) == problem.find(UNKNOWN_SPACE)
    first, second = (planner.plan(each, seed=3) for each in (problem, again))
    assert np.allclose(first.steps[-1].positions, second.steps[-1].positions)


def box_text(*ends):
    return encode_voxels(np.array([ends], np.uint16))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"voxels": "not base 64"}, "not Base64"),
        ({"voxels": "ä"}, "not Base64"),
        ({"voxels": "AAAA"}, "do not make boxes"),
        ({"voxels": ""}, "do not make boxes"),
        ({"voxels": box_text(2, 0, 0, 1, 1, 1)}, "ends before it begins"),
        ({"voxels": box_text(0, 0, 0, 9000, 9000, 9000)}, "larger than the limit"),
        ({"voxels": "A" * 4_000_000}, "more boxes than the limit"),
        ({"fixed": False}, "must be fixed"),
        ({"shape": "box", "size": (1, 1, 1), "voxels": None, "resolution": None}, "only voxels"),
    ],
)
def test_a_bad_map_is_refused(change, words):
    good = voxels(np.ones((2, 2, 2), bool), unknown=True).model_dump()
    with pytest.raises(InputError, match=words):
        parse(Scene, {"objects": [good | change]}, "scene")


@pytest.mark.parametrize("name", ["dual_panda", "ur5", "pr2", "mobile_pandas"])
def test_shipped_and_drafted_zones_hold_the_arms_and_little_of_the_table(name):
    shipped = load_cell(name)
    drafted = Cell(shipped.file.model_copy(update={"free_space": draft_free_space(shipped)}))
    table = 0.65 if name == "pr2" else 0.0
    for cell in (shipped, drafted):
        assert not [fix for _, fix in examine_free_space(cell, ()) if fix]
        low = (z for z in cell.file.free_space if z.xyz[2] - z.extent[2] / 2 < table + 0.15)
        assert not any(shape_of(z).covers(z.pose, np.array([0.7, 0.0, z.xyz[2]])) for z in low)


def test_a_zone_that_misses_an_arm_is_found_out():
    file = load_cell().file
    cell = Cell(file.model_copy(update={"free_space": file.free_space[1:]}))
    occupancy.warm_up(cell)
    findings = list(examine_free_space(cell, Stage(cell=cell).look().scene.objects))
    assert [state[:31] for state, fix in findings if fix] == ["does not hold the left arm at h"]
    assert "is unknown" in findings[-1][0]
