"""The closed loop and the scene monitor, among space that no camera has seen."""

import numpy as np
import pytest
import yaml
from simulated import BAR
from test_execution_scene import OVER_BAR, change, cloud, shifted
from test_map import voxels

from benchmarks.occupancy import trial, without_unknown
from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import MoveJoints
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import OCCUPIED_SPACE, UNKNOWN_SPACE, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.exercises import PointedGoals, point_out
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

ONE_CUBE = load(Layout, config_path("worlds", "one_cube.yaml"))


def test_an_obstacle_out_of_view_is_not_hit_unless_unknown_space_is_taken_for_free():
    table, cube, stand = ONE_CUBE.objects
    cube = cube.model_copy(update={"xyz": (0.38, 0.55, 0.024), "rpy": (0, 0, 0.2)})
    arm = SceneObject(id="block", shape="box", size=(0.05, 0.3, 0.05), xyz=(0.35, 0.815, 0.25))
    objects = table, cube, stand, arm.model_copy(update={"fixed": True})
    layout = ONE_CUBE.model_copy(update={"objects": objects})
    labels = World(planner_for(CELL).cell, layout).labels(layout.camera.camera())
    assert len(objects) not in labels
    assert trial(layout, 0, credulous=True)["hit"] == 1
    assert trial(layout, 0, credulous=False) == {"runs": 1, "hit": 0, "succeeded": 1}


def test_a_cell_without_free_space_does_not_move_and_is_told_what_to_add():
    planner = planner_for(CELL)
    released = planner.cell.file.model_copy(update={"free_space": None})
    rig = Rig(Cell(released), ONE_CUBE, planner)
    outcome = rig.loop.run(PointedGoals(ONE_CUBE))
    assert (outcome.cause, outcome.retries) == ("bad_request", 0)
    assert rig.world.q == pytest.approx(planner.cell.home, abs=1e-3)
    lines = yaml.safe_load(outcome.message.partition("\n")[2])
    upgraded = CellFile.model_validate(released.model_dump() | lines)
    scene = Rig(Cell(upgraded), ONE_CUBE, planner).perception.latest().scene
    assert planner.plan(Problem(objects=scene.objects, goals=point_out(ONE_CUBE, scene))).solved


@pytest.mark.parametrize(("turn", "cause"), [(2.7, "refused"), (0.3, None)])
def test_a_plan_that_was_made_without_the_map_runs_only_in_known_space(turn, cause):
    planner = planner_for(CELL)
    rig = Rig(planner.cell, ONE_CUBE, planner)
    goal = MoveJoints(joints={"left_panda_joint1": turn, "left_panda_joint2": -0.2})
    problem = without_unknown(Problem(objects=rig.perception.latest().scene.objects, goals=(goal,)))
    outcome = rig.loop.execute(problem, planner.plan(problem))
    assert (outcome.cause, "unknown space" in outcome.message) == (cause, bool(cause))
    assert np.allclose(rig.world.q, planner.cell.home, atol=1e-3) == bool(cause)


def part_of_map(name, middle, side):
    corner = tuple(np.subtract(middle, 0.01 * side))
    thing = voxels(np.ones((side,) * 3, bool), xyz=corner, unknown=name == UNKNOWN_SPACE)
    return thing.model_copy(update={"id": name})


def test_what_only_another_camera_has_seen_stops_the_arms_if_it_is_in_the_way():
    thing = part_of_map(OCCUPIED_SPACE, OVER_BAR, 3)
    assert change([], [BAR, thing]) == f"{OCCUPIED_SPACE} is in the way"
    assert not change([], [BAR, shifted(thing, 0.35, 0, 0)])


@pytest.mark.parametrize("name", [OCCUPIED_SPACE, UNKNOWN_SPACE])
def test_what_comes_into_view_where_the_plan_allowed_for_it_is_no_change(name):
    beside = 0.48, 0.17, 0.12
    seen = cloud(*beside, radius=0.055)
    assert change([], [BAR, seen])
    assert not change([part_of_map(name, beside, 6)], [BAR, seen])
