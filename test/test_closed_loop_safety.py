"""Nothing that is seen or told is hit, and nothing is success that a look does not confirm."""

from types import SimpleNamespace

import numpy as np
import pytest
from simulated import BAR, TABLE, handover, load_cell

from benchmarks.intruders import trial
from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Request
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import shove
from tamp_sampler_ros.simulation.scenarios.exercises import PointedGoals, arrange, point_out
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

ONCE = ExecutionSettings(speed=1.0, retries=0)


def on_activity(words, event):
    """A request that calls `event` when an activity with those words begins for the first time."""
    pending = [event]
    return Request(report=lambda activity, _: pending and words in activity and pending.pop()())


def one_cube(*more):
    layout = load(Layout, config_path("worlds", "one_cube.yaml"))
    layout = layout.model_copy(update={"objects": layout.objects + more})
    return Rig(planner_for(CELL).cell, layout, planner_for(CELL), ONCE)


def planned(rig):
    scene, start = rig.perception.latest().scene, rig.loop.supervisor.measure()
    problem = Problem(objects=scene.objects, goals=point_out(rig.layout, scene), start=start)
    return problem, planner_for(CELL).plan(problem)


@pytest.mark.parametrize(("x", "cause"), [(0.3, "scene_changed"), (0.7, "unconfirmed")])
def test_a_told_box_stops_a_plan_without_a_camera_only_if_it_is_in_the_way(x, cause):
    box = SceneObject(id="box", shape="box", size=(0.05,) * 3, xyz=(x, -0.17, 0.12), fixed=True)
    robot, obstacles = SimulatedRobot(World(load_cell(), Scene(objects=(TABLE, BAR, box)))), []
    eyes = SimpleNamespace(latest=lambda: None, obstacles=lambda: tuple(obstacles))
    loop = ClosedLoop(Supervisor(load_cell(), robot, ONCE), None, eyes)
    request = on_activity("carrying", lambda: obstacles.append(box))
    outcome = loop.execute(*handover(), request, seen=False)
    assert (outcome.success, outcome.cause) == (False, cause)
    assert bool(robot.world.holders()) == (cause == "scene_changed")
    assert not robot.world.hits


@pytest.mark.parametrize(("kind", "seed"), [("arm", 4), ("bag", 3)])
def test_an_intruder_is_hit_without_the_monitor_and_not_with_it(kind, seed):
    assert trial(kind, seed, control=True)["with a hit"] == 1
    watched = trial(kind, seed)
    assert (watched["stopped"], watched["with a hit"]) == (1, 0)


@pytest.mark.parametrize("name", ["red_cube", "red_stand"])
def test_a_move_of_8_mm_is_seen_by_the_camera(name):
    rig = one_cube()
    request = on_activity("reaching", lambda: shove(rig.world, name, (0.0, 0.008, 0.0)))
    outcome = rig.loop.run(PointedGoals(rig.layout), request)
    assert (outcome.cause, "has moved" in outcome.message) == ("scene_changed", True)


def test_a_bar_of_which_an_arm_leaves_only_one_end_in_view_stops_nothing():
    rig = Rig(planner_for(CELL).cell, arrange("assembly", 7019), planner_for(CELL), ONCE, seed=7019)
    outcome = rig.loop.run(PointedGoals(rig.layout), Request(0.7, seed=7019))
    assert outcome.success, outcome.message
    assert (rig.score(), rig.world.hits) == ((1, 1), set())


def test_execute_looks_before_it_says_done():
    rig = one_cube()
    problem, plan = planned(rig)

    def take_it_off():
        if rig.loop.supervisor.progress.step == len(plan.steps) - 1 and rig.robot.observers:
            rig.world.put("red_cube", from_xyz_rpy((0.45, 0.0, 0.024)))
            rig.robot.observers.clear()

    rig.robot.observers.append(take_it_off)
    outcome = rig.loop.execute(problem, plan)
    assert (outcome.success, outcome.cause) == (False, "goal_missed")


def test_what_is_hidden_at_the_last_look_is_not_confirmed():
    screen = SceneObject(id="screen", shape="box", size=(0.06, 0.2, 0.35), xyz=(0.6, -0.7, 0.175))
    rig = one_cube(screen)
    job, latest = PointedGoals(rig.layout), rig.perception.latest

    def behind_a_screen():
        home = np.allclose(rig.world.q[:7], load_cell().home[:7], atol=0.05)
        if home and rig.layout.score(rig.world.true_scene())[0]:
            rig.world.put("screen", from_xyz_rpy((0.45, 0.12, 0.175)))
        return latest()

    rig.perception.latest = behind_a_screen
    outcome = rig.loop.run(job)
    assert (outcome.success, outcome.cause) == (False, "unconfirmed")
    assert "does not see the red box" in outcome.message


@pytest.mark.parametrize(("slip", "cause"), [(0.0, None), (0.0099, "goal_missed")])
def test_a_join_is_shown_to_the_camera_and_a_part_that_has_slid_is_found_out(slip, cause):
    layout = arrange("assembly", 4)
    rig = Rig(planner_for(CELL).cell, layout, planner_for(CELL), ONCE)
    stem = layout.goals[0].join

    def slide():
        if len(rig.world.holders()) == 2 and rig.world.true_scene().find(stem).xyz[2] > 0.1:
            along = rig.world.true_scene().find(stem).pose[:3, 0]
            hand = load_cell().tcp_pose(min(rig.world.holders()[stem]), rig.world.q)[:3, 3]
            inwards = np.sign(along @ (hand - rig.world.true_scene().find(stem).xyz))
            shove(rig.world, stem, tuple(slip * inwards * along))
            rig.robot.observers.clear()

    for _ in range(6):  # perception averages its fits
        rig.perception.latest()
        rig.robot.wait(0.26)
    rig.robot.observers += [slide] if slip else []
    outcome = rig.loop.execute(*planned(rig), Request(speed=0.7))
    assert (outcome.success, outcome.cause) == (cause is None, cause)
    assert rig.score() == (cause is None, 1)


@pytest.mark.parametrize(("xyz", "hit"), [((0.3, -0.05, 0.1), True), ((0.5, -0.05, 0.1), False)])
def test_a_hit_by_a_carried_object_counts(xyz, hit):
    pin = SceneObject(id="pin", shape="box", size=(0.1, 0.02, 0.2), xyz=xyz, mass=0.2)
    robot, (problem, plan) = (
        SimulatedRobot(World(load_cell(), Scene(objects=(TABLE, BAR, pin)))),
        handover(),
    )
    Supervisor(load_cell(), robot, ONCE).run(problem, Plan(solved=True, steps=plan.steps[:4]))
    assert robot.world.hits == ({("bar", "pin")} if hit else set())
