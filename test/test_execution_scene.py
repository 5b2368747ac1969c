"""What the scene monitor makes of single frames, during a handover that is written by hand."""

from functools import cache

import numpy as np
import pytest
from simulated import BAR, TABLE, handover, load_cell
from surfaces import as_surface

from tamp_sampler_ros.collision.compiled import load_robot
from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.monitors.scene import SceneMonitor
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.mapping.obstacles import cells
from tamp_sampler_ros.simulation.scenarios.household import household

GREEN = {"color": "green"}
LEAVING = 10  # the step that lets go of the bar
OVER_BAR = (0.3, 0.17, 0.12)  # where the left hand goes first


@cache
def robot():
    return load_robot(load_cell())


@cache
def surface(kind, x=0.6, y=0.45):
    return as_surface(household(kind, 0, x, y), attributes=GREEN)


def box(name, *xyz, size=(0.03,) * 3, **fields):
    return SceneObject(id=name, shape="box", size=size, xyz=xyz, attributes=GREEN, **fields)


def shifted(thing, *xyz, **changes):
    return thing.moved(from_xyz_rpy(xyz) @ thing.pose, **changes)


def cloud(*centre, radius=0.04, name="clutter"):
    """The upper half of a ball, as perception lists what fits no object."""
    points = np.random.default_rng(0).normal(size=(2000, 3))
    points[:, 2] = abs(points[:, 2])
    points *= radius / np.linalg.norm(points, axis=1, keepdims=True)
    return cells(points + centre, 0.01, 0.0).model_copy(update={"id": name})


def change(before, *frames, step=0, time=0.0, bar=BAR, posture=None):
    """What the frames, a quarter of a second apart, come to. All of them have the table too."""
    problem, plan = handover()
    problem = problem.model_copy(update={"objects": (TABLE, bar, *before)})
    monitor = SceneMonitor(robot(), problem, plan, ExecutionSettings().scene_tolerance)
    postures = [load_cell().home if posture is None else monitor.path.start(posture)]
    for number, things in enumerate(frames):
        scene = Scene(objects=(TABLE, *things))
        if found := monitor.seen(scene, number / 4, postures, problem, step, time, (0.7, 0.7)):
            return f"{found[0].id} {found[1]}"
    return None


@pytest.mark.parametrize(
    "thing",
    [
        cloud(*OVER_BAR),
        cloud(*OVER_BAR, name="surroundings"),
        box("cube", 0.3, 0.17, 0.055),
        box("post", 0.3, -0.2, 0.2, size=(0.002, 0.002, 0.4), fixed=True),
        SceneObject(id="ball", shape="sphere", radius=0.02, xyz=OVER_BAR),
    ],
    ids=lambda thing: thing.id,
)
def test_whatever_is_seen_on_the_rest_of_the_path_stops_it_and_nothing_far_from_it(thing):
    assert change([], [BAR, thing]) == f"{thing.id} is in the way"
    assert not change([], [BAR, shifted(thing, 0.35, 0, 0)])


def test_the_part_of_the_path_that_lies_behind_is_not_checked():
    bag = cloud(0.3, 0.17, 0.0, radius=0.02)
    assert change([], [BAR, shifted(bag, 0.06, 0, 0.06)]) == "clutter is in the way"
    assert not change([], [shifted(bag, 0.06, 0, 0.06)], step=LEAVING)


def test_what_only_the_carried_object_would_hit_is_in_the_way():
    problem, plan = handover()
    monitor = SceneMonitor(robot(), problem, plan, 0.004)
    peg = box("peg", 0.3, 0.0, 0.005, size=(0.01,) * 3)
    assert monitor.told([peg], 0, 0.0) == (peg, "is in the way")
    assert not monitor.told([shifted(peg, 0.04, 0, 0)], 0, 0.0)


def test_a_limb_that_passes_by_may_go_on_out_of_view():
    def frames(radius):
        return ([BAR, cloud(0.6 + radius, y, 0.2, radius=radius)] for y in (0.02, 0.1))

    assert change([], *frames(0.1), time=0.5) == "clutter is moving into the way"
    assert not change([], *frames(0.04), time=0.5)


def test_what_heads_for_the_path_stops_it_before_it_is_there():
    def frames(speed):
        return ([BAR, cloud(0.62 + speed * number / 4, 0.17, 0.2)] for number in (-1, 0))

    assert change([], *frames(-0.5), time=0.5) == "clutter is moving into the way"
    assert not change([], *frames(0.0), time=0.5)
    assert not change([], *frames(0.3), time=0.5)


@pytest.mark.parametrize(("off", "found"), [(0.003, None), (0.005, "bar has moved")])
def test_what_is_to_be_grasped_may_move_only_within_the_clearance(off, found):
    assert load_cell().file.clearance == 0.005
    assert change([], *[[shifted(BAR, off, 0, 0)]] * 2) == found
    assert not change([], [shifted(BAR, off, 0, 0)], [BAR], [shifted(BAR, 0, off, 0)])
    assert change([], [shifted(BAR, 0.009, 0, 0)]) == "bar has moved"
    assert change([], *[[BAR.moved(BAR.pose @ from_xyz_rpy(rpy=(0, 0, off / 0.11)))]] * 2) == found
    assert not change([], [shifted(BAR, 0.003, 0, 0, id="another id")])
    assert change([], []) == "bar is gone from its place"


def test_what_is_put_on_may_not_move_although_no_goal_names_it():
    mat = box("mat", 0.3, -0.12, 0.0, size=(0.1, 0.2, 0.002))
    assert change([mat], *[[BAR, shifted(mat, 0.006, 0, 0)]] * 2) == "mat has moved"
    assert not change([mat], [shifted(mat, 0.019, 0, 0)], step=LEAVING + 1)


def test_a_told_support_may_neither_move_nor_go():
    mat = box("mat", 0.3, -0.12, 0.0, size=(0.1, 0.2, 0.002), fixed=True)
    problem, plan = handover()
    problem = problem.model_copy(update={"objects": (*problem.objects, mat)})
    monitor = SceneMonitor(robot(), problem, plan, 0.004)
    assert not monitor.told([mat], 0, 0.0)
    assert monitor.told([shifted(mat, 0, 0, -0.019)], 0, 0.0) == (mat, "has moved")
    assert monitor.told([], 0, 0.0) == (mat, "is gone from its place")


def test_what_is_passed_may_move_away_but_not_into_the_path():
    peg = box("peg", 0.333, 0.03, 0.02, size=(0.014, 0.04, 0.04))  # 6 mm beside the bar
    assert not change([peg], [BAR, shifted(peg, -0.003, 0, 0)])
    assert not change([peg], [BAR, shifted(peg, 0.019, 0, 0)], [BAR])
    assert change([peg], [BAR, shifted(peg, -0.008, 0, 0)]) == "peg is in the way"


def test_a_fit_that_changes_on_one_side_is_no_move():
    longer = BAR.model_copy(update={"size": (0.04, 0.226, 0.04)})
    assert not change([], *[[shifted(longer, 0, 0.003, 0)]] * 2)
    assert change([], *[[shifted(longer, 0, 0.009, 0)]] * 2) == "bar has moved"


def test_an_object_beside_a_surface_of_its_colour_is_seen():
    apple = surface("apple", 0.42, 0.17)
    cube = box("cube", 0.35, 0.17, 0.03, size=(0.04, 0.04, 0.06))
    assert not change([apple], [BAR, apple])
    assert change([apple], [BAR, apple, cube]) == "cube is in the way"


def test_leaves_may_come_and_go_and_far_things_may_move():
    plant, leaf = surface("plant"), box("leaf", 0.6, 0.38, 0.15)
    assert not change([plant], [BAR, plant, leaf], [BAR, plant], [BAR, shifted(plant, 0.05, 0, 0)])
    assert not change([plant, leaf], [BAR])


@pytest.mark.parametrize(("slid", "found"), [(0.0, None), (-0.008, "bar has moved")])
def test_a_tool_whose_blade_is_not_seen_has_not_moved(slid, found):
    tool, cut = surface("screwdriver", 0.3, 0.1).model_copy(update={"id": "bar"}), 14
    grids = {key: [row[:-cut] for row in getattr(tool, key)] for key in ("heights", "undersides")}
    handle = shifted(SceneObject(**dict(tool) | grids), slid - cut * tool.resolution / 2, 0, 0)
    assert change([], [handle], [handle], bar=tool) == found


def test_specks_and_scraps_of_the_robot_stop_nothing():
    cell = load_cell()
    scrap = cloud(*(cell.tcp_pose("left", cell.home) @ (0, 0.06, -0.01, 1))[:3], radius=0.015)
    speck = cloud(*OVER_BAR).model_copy(update={"points": (OVER_BAR, (0.3, 0.18, 0.12))})
    assert not change([], [BAR, scrap], [BAR, speck])


def test_a_view_of_a_carried_bowl_is_no_new_object():
    held = shifted(surface("bowl"), 0, 0, 0.4, held_by="left")
    tall = [[height and height + 0.4 for height in row] for row in held.heights]
    view = SceneObject(**dict(surface("bowl")) | {"heights": tall, "undersides": None})
    view = shifted(view, 0, 0, 0.2, id="view")
    cell, hands = load_cell(), Hands(load_cell(), 0.12)
    hands.take("left", held, cell.home, 0.04)
    below = shifted(surface("bowl"), 0, 0, 0, id="below")
    seen = hands.into(Scene(objects=(view, below)), cell.home)
    assert [thing.id for thing in seen.objects] == ["below", "bowl"]


def test_a_neighbour_that_slumps_stops_a_hand_that_comes_but_not_one_that_is_there():
    neighbour = box("neighbour", 0.36, 0.07, 0.03, size=(0.06, 0.04, 0.06))
    slumped, stranger = shifted(neighbour, -0.014, 0, 0), cloud(0.3, 0.1, 0.14)
    assert change([neighbour], [BAR, slumped], step=1, posture=1)
    assert not change([neighbour], [BAR, slumped], step=3, posture=3)
    assert change([neighbour], [BAR, slumped, stranger], step=3, posture=3)
