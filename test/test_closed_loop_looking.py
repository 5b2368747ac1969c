"""Going to look with a wrist camera, and getting a hand and its load out of a heap."""

import numpy as np
from simulated import TABLE, handover, load_cell
from test_goal_references import container, cube

from benchmarks.report import planner_for
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.loop.backing_out import StoppedPlan
from tamp_sampler_ros.execution.loop.loads import CELL, grown
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.stacking.heaps import heap
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.shelves import room


def test_what_only_the_wrist_camera_can_see_is_taken_from_a_bin_and_its_floor_is_looked_at():
    bin_ = container("bin", 0.42, 0.3, (0.42, 0.34, 0.14), color="green")
    tray = container("tray", 0.3, -0.08, (0.3, 0.26, 0.05), color="blue")
    behind_the_wall = cube("cube", 0.555, 0.3, 0.005, color="red")
    planner = planner_for(str(config_path("cells", "dual_panda_cameras.yaml")))
    rig = Rig(planner.cell, Layout(objects=(TABLE, bin_, tray, behind_the_wall, *room())), planner)
    rig.perception.period, said = 1.0, []
    goal = Place(place={"in": {"color": "green"}}, every=True, into={"color": "blue"})
    outcome = rig.loop.run(GoalsJob([goal]), Request(1.0, report=lambda text, _: said.append(text)))
    assert (outcome.success, outcome.moved, rig.world.hits) == (True, 1, set()), outcome.message
    assert [thing.id for thing in heap(tray, rig.world.true_scene().objects)] == ["cube"]
    assert "going to look into the green bin" in said[said.index("going home") :]
    assert np.allclose(rig.world.q, planner.cell.home, atol=0.02)


def test_a_hand_backs_out_the_way_it_came_but_goes_on_with_a_load():
    cell, (problem, plan) = load_cell(), handover()
    for step, row in ((1, -1), (2, -1), (3, 0)):  # arriving, grasping and lifting
        move = plan.steps[step if step != 2 else 1]
        q = cell.configuration(dict(zip(move.joints, move.positions[row], strict=True)))
        goal = StoppedPlan(problem, plan, step).ways_out(cell, q)[0]
        _, y, z = cell.tcp_pose("left", cell.configuration(goal.joints))[:3, 3]
        assert z > 0.1
        assert (y < 0.15) == (step == 3)


def test_what_comes_up_with_a_load_is_a_part_of_it_but_no_neighbour_or_long_arm_is():
    def bar(name, x, z, length=0.1, **more):
        return cube(name, x, 0, z).model_copy(update={"size": (length, 0.04, 0.04), **more})

    before = bar("handle", 0.3, 0), bar("head", 0.4, 0), bar("other", 0.2, 0)
    load, risen = bar("handle", 0.3, 0.2, held_by="left"), bar("head", 0.41, 0.2)
    whole, parts = grown(load, [load, risen, before[2]], before)
    assert (parts, whole.id, whole.held_by) == ({"head"}, "handle", "left")
    assert np.allclose(shape_of(whole).extent, (0.21 + 2 * CELL, 0.04 + 2 * CELL, 0.04), atol=CELL)
    assert np.allclose(whole.xyz, (0.355, 0, 0.22), atol=0.01)
    assert grown(load, [load, bar("arm", 0.6, 0.2, 0.5)], before) is None
    assert grown(bar("handle", 0.3, 0.01, held_by="left"), before[1:], before) is None
