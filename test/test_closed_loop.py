"""The whole chain in one process: noisy frames, perception, reproduction, planner and physics."""

import shutil
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image
from simulated import BAR, TABLE, load_cell
from typer.testing import CliRunner

from benchmarks.closed_loop import into_tray
from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.execution import run_log
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.run_log import RunFile, RunLog
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.goals import Join, MoveJoints, Place, Target
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, shove
from tamp_sampler_ros.simulation.scenarios.exercises import (
    EXERCISES,
    PointedGoals,
    arrange,
    assignment,
    point_out,
)
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def planner():
    return Planner(load_cell())


@pytest.fixture
def rig(planner, tmp_path):
    """One red cube and its stand, both in the left arm's reach."""
    layout = load(Layout, config_path("worlds", "one_cube.yaml"))
    return Rig(planner.cell, layout, planner, ExecutionSettings(speed=1.0, retries=2), tmp_path)


def work(rig, request=None):
    return rig.loop.run(assignment("cubes_on_stands", rig.layout)[0], request)


def once(rig, condition, event):
    def observe():
        if condition():
            rig.robot.observers.remove(observe)
            event()

    rig.robot.observers.append(observe)


def lifted(rig):
    return lambda: rig.world.true_scene().find("red_cube").xyz[2] > 0.075


def test_the_demo_has_both_arms_reach_all_goals(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    result = CliRunner().invoke(app, ["demo", "--out", str(tmp_path / "run.gif"), "--speed", "1"])
    assert result.output.splitlines()[-1] == "4 of 4 goals reached"
    assert all(f"the {arm} arm releases" in result.output for arm in ("left", "right"))
    assert result.exit_code == 0
    assert Image.open(tmp_path / "run.gif").n_frames > 100


@pytest.mark.parametrize("task", [task for task in EXERCISES if "tidying" not in task])
def test_each_task_is_done_in_truth(planner, task):
    layout = arrange(task, 1)
    rig = Rig(planner.cell, layout, planner)
    assert layout.score(rig.world.true_scene())[0] == 0
    outcome = rig.loop.run(assignment(task, layout)[0], Request(speed=1.0))
    assert outcome.success, outcome.message
    assert rig.score() == (len(layout.goals),) * 2
    assert not rig.world.hits


@pytest.mark.parametrize(("kind", "seed"), [("bowl", 1), ("banana", 5)])
def test_a_household_object_goes_into_a_tray_beside_a_bottle_and_a_plant(planner, kind, seed):
    layout = into_tray(kind, seed)
    rig = Rig(planner.cell, layout, planner, seed=seed)
    outcome = rig.loop.run(PointedGoals(layout), Request(speed=0.7))
    assert outcome.success, outcome.message
    assert "scene_changed" not in rig.loop.mishaps
    assert rig.score() == (1, 1)
    assert not rig.world.hits


@pytest.mark.parametrize("task", EXERCISES)
def test_layouts_are_seeded_and_stand_still(task):
    assert arrange(task, 5) == arrange(task, 5) != arrange(task, 6)
    for seed in range(3):
        world = World(load_cell(), arrange(task, seed))
        world.step(0.3)
        now, before = ([o.xyz for o in s.objects] for s in (world.true_scene(), world.scene))
        assert np.allclose(now, before, atol=2e-4)
        assert not world.hits


@pytest.mark.parametrize("mishap", ["cube moved", "stand moved", "dropped", "missed"])
def test_a_mishap_is_mended_by_another_plan(rig, mishap):
    world = rig.world
    if mishap == "cube moved":
        once(rig, lambda: world.time > 0.3, lambda: shove(world, "red_cube", (0.05, 0, 0)))
    elif mishap == "stand moved":
        once(rig, world.holders, lambda: shove(world, "red_stand", (0.05, 0, 0)))
    elif mishap == "dropped":
        once(rig, lifted(rig), lambda: knock(world, "left"))
    else:
        rig.robot.spoil("left", "miss")
    outcome = work(rig)
    assert outcome.success, outcome.message
    assert outcome.retries >= 1
    assert rig.score() == (1, 1)
    assert not world.hits


@pytest.mark.parametrize("change", [0.007, -0.007])
def test_a_hand_whose_object_has_turned_is_not_opened_by_this_run_or_the_next(rig, change):
    measure, wider = rig.robot.measure, np.zeros(len(rig.world.q))
    rig.robot.measure = lambda: replace(measure(), q=measure().q + wider)
    rig.perception.period = 1.0
    once(rig, lifted(rig), lambda: wider.put(rig.world.cell.arms["left"].finger, change))
    assert work(rig).cause == rig.loop.recover().cause == "hand_not_empty"
    assert rig.world.holders() == {"red_cube": {"left"}}
    wider[:] = 0
    rig.world.put("red_cube", rig.layout.find("red_cube").pose)
    assert rig.loop.recover().success


def test_the_way_home_is_planned_in_a_fresh_scene(rig, planner):
    homeward = []

    def plan(problem, **options):
        if problem.goals:
            homeward.append([o.xyz[0] for o in problem.objects if called(o) == "the red box"])
        return planner.plan(problem, **options)

    def carried_out(expected):
        rig.world.put("red_cube", from_xyz_rpy((0.6, 0, 0.025)))
        rig.robot.wait(0.02)

    rig.loop.planner = SimpleNamespace(plan=plan)
    job = assignment("cubes_on_stands", rig.layout)[0]
    job.carried_out = carried_out
    request = Request()
    once(rig, lambda: homeward, request.cancel.set)
    rig.loop.run(job, request)
    assert homeward == [[pytest.approx(0.6, abs=0.003)]]


def test_an_object_that_vanishes_stops_the_arm_that_reaches_for_it(rig):
    said = []
    once(rig, lambda: rig.world.time > 0.3, lambda: shove(rig.world, "red_cube", (5, 0, 0)))
    outcome = work(rig, Request(report=lambda activity, _: said.append(activity)))
    assert "the red box is gone from its place; trying again" in said
    assert not any("grasps" in activity for activity in said)
    assert (outcome.success, outcome.cause, outcome.retries) == (False, "goal_missed", 2)
    assert "0 of 1" in outcome.message


def test_after_a_fault_it_recovers_and_goes_on_and_the_log_plans_again(rig):
    start = rig.layout.find("red_cube").xyz
    once(rig, lifted(rig), lambda: rig.robot.spoil("left", "abort"))
    outcome = work(rig)
    assert (outcome.cause, outcome.retries) == ("controller_failed", 0)
    assert rig.world.holders() == {"red_cube": {"left"}}
    folder = Path(outcome.log)
    assert load(RunFile, folder / "run.yaml").outcome == outcome
    problem = load(Problem, folder / "001-problem.yaml")
    again = Planner(Cell.load(problem.cell)).plan(problem)
    assert again.duration == pytest.approx(load(Plan, folder / "001-plan.json").duration)

    assert rig.loop.recover().success
    assert np.allclose(rig.world.true_scene().find("red_cube").xyz, start, atol=0.003)
    assert np.allclose(rig.world.q[:7], rig.world.cell.home[:7], atol=0.01)
    assert work(rig).success
    assert rig.score() == (1, 1)


def test_a_plan_runs_only_in_the_scene_that_it_was_made_for(rig, planner):
    scene = rig.perception.latest().scene
    goals = point_out(rig.layout, scene)
    problem = Problem(objects=scene.objects, goals=goals, start=rig.loop.supervisor.measure())
    plan = planner.plan(problem)
    shove(rig.world, "red_stand", (0.03, 0, 0))
    rig.robot.wait(0.02)
    assert rig.loop.execute(problem, plan).cause == "scene_changed"
    assert np.allclose(rig.world.q, rig.world.cell.home, atol=1e-4)
    shove(rig.world, "red_stand", (-0.03, 0, 0))
    rig.robot.wait(0.02)
    assert rig.loop.execute(problem, plan).success
    assert rig.score() == (1, 1)


def test_a_second_request_is_turned_away_and_a_cancel_is_not_retried(rig):
    request, answers = Request(), []
    once(rig, lambda: rig.world.time > 0.2, lambda: answers.append(rig.loop.recover()))
    once(rig, lambda: rig.world.time > 0.4, request.cancel.set)
    outcome = work(rig, request)
    assert (outcome.cause, outcome.retries) == ("cancelled", 0)
    assert [answer.cause for answer in answers] == ["busy"]


def test_nothing_moves_without_a_good_scene_or_request(rig):
    assert rig.loop.run(GoalsJob([Place(place="cup", onto="table")])).cause == "bad_request"
    assert work(rig, Request(speed=1.5)).cause == "bad_request"
    assert rig.loop.run(assignment("serving", rig.layout)[0]).cause == "no_match"
    rig.perception.period, rig.perception.believed = (
        2.0,
        rig.perception.believed @ from_xyz_rpy((0, 0.05, 0)),
    )
    rig.robot.wait(0.02)
    assert work(rig).cause == "untrusted_scene"
    old = replace(rig.perception.latest(), trusted=True, stamp=0.0)
    rig.perception.latest = lambda: old
    assert work(rig).cause == "no_scene"
    assert np.allclose(rig.world.q, rig.world.cell.home, atol=1e-4)


def test_only_the_oldest_logs_with_their_own_names_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(run_log, "KEEP", 2)
    kept = RunLog(load_cell(), tmp_path).folder.rename(tmp_path / "run-that-crashed")
    folders = [RunLog(load_cell(), tmp_path).folder for _ in range(4)]
    assert set(tmp_path.iterdir()) == {kept, *folders[2:]}


def test_stored_files_still_open(tmp_path):
    assert load(RunFile, STORED / "run_log_v1.yaml").outcome.cause == "controller_failed"
    assert load(Layout, STORED / "world_v1.yaml").camera.eye == (1.15, 0, 0.95)
    memory = Path(shutil.copy(STORED / "run_log_hands_v1.yaml", tmp_path))
    assert Hands(load_cell(), 0.1, memory).held["left"].width == pytest.approx(0.024, abs=1e-3)
    memory = Path(shutil.copy(STORED / "run_log_hands_doubted_v1.yaml", tmp_path))
    assert Hands(load_cell(), 0.1, memory).uncertain["left"].thing.id == "object_2"


def test_what_moves_during_planning_is_seen_before_an_arm_moves(rig, planner):
    problems = []

    def plan(problem, **options):
        if not problems:
            shove(rig.world, "red_stand", (0.05, 0, 0))
            rig.robot.wait(0.02)
        problems.append(problem)
        return planner.plan(problem, **options)

    rig.loop.planner = SimpleNamespace(plan=plan)
    rig.robot.follow = Mock(wraps=rig.robot.follow)
    plans_made = []
    once(rig, lambda: rig.robot.follow.called, lambda: plans_made.append(len(problems)))
    outcome = work(rig)
    assert (outcome.success, outcome.retries, plans_made) == (True, 1, [2])
    assert rig.score() == (1, 1)


@pytest.mark.parametrize("missed", ["off its place", "out of sight"])
def test_a_joint_goal_is_planned_again_after_a_recovery_has_gone_home(missed):
    job = GoalsJob([Place(place="bar", onto="table"), MoveJoints(joints={"left_panda_joint1": 1})])
    placed, aloft = (
        Scene(objects=(TABLE, BAR.moved(from_xyz_rpy((0.3, 0, z))))) for z in (0.02, 0.2)
    )
    assert job.next(aloft)
    job.carried_out(placed)
    with pytest.raises(Fault):
        job.next(aloft if missed == "off its place" else Scene(objects=(TABLE,)))
    assert job.next(placed)
    job.carried_out(placed)
    assert job.next(placed) is None


@pytest.mark.parametrize(("error", "done"), [(0.001, True), (0.004, False)])
def test_a_join_is_judged_from_the_joints_and_gets_no_slack(error, done):
    job = GoalsJob([Join(join="other", to="bar", at=Target(xyz=(0.05, 0, 0)))])
    there = BAR.pose @ from_xyz_rpy((0.05 + error, 0, 0))
    other = BAR.moved(there, id="other", held_by="right")
    scene = Scene(objects=(BAR.moved(BAR.pose, held_by="left"), other))
    job.carried_out(scene)
    with nullcontext() if done else pytest.raises(Fault, match="does not hold"):
        assert job.next(scene) is None
