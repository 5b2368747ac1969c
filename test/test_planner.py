"""What the planner can do. Every plan is replayed on the real meshes."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scenes import box, cell_with, grips, pad, planner, problem, solved

from benchmarks.families import FAMILIES, draw, rearrange
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import from_xyz_rpy, to_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

BAR = (0.2, 0.03, 0.03)
SIMPLE = problem([box("a", 0.3, 0.3), pad("p", -0.3, 0.3)], {"place": "a", "onto": "p"})
FAR = problem([box("a", 0.3, 0.95, BAR), pad("p", 0.3, -0.95, 0.2)], {"place": "a", "onto": "p"})


def at(name, x, y, z=0.02, rpy=(0, 0, 0)):
    return {"place": name, "at": {"xyz": (x, y, z), "rpy": rpy}}


def planner_of(task):
    return planner(task.cell.rpartition("/")[2].removesuffix(".yaml"))


@pytest.mark.parametrize("family", FAMILIES)
def test_fresh_problems_of_every_family(family):
    for seed in (1000, 1001):
        task = draw(family, seed)
        assert solved(task, planner_of(task))[1].clearance >= 0.003


def test_twelve_objects_are_rearranged():
    plan, _ = solved(rearrange(12, 1000))
    assert len({name for _, _, name in grips(plan)}) == 12


def test_the_clearance_is_kept_and_is_the_cells_to_choose(tmp_path):
    posts = [box(f"post_{y}", 0, y, (0.03, 0.03, 0.25), fixed=True) for y in (0.1, 0.3)]
    task = problem([box("a", 0.3, 0.2, (0.04, 0.04, 0.08)), *posts], at("a", -0.3, 0.2, 0.04))
    wide = Planner(Cell.load(cell_with(tmp_path, clearance=0.02)))
    for seed in range(3):
        assert solved(task, seed=seed)[1].clearance >= 0.005
        assert solved(task, wide, seed=seed)[1].clearance >= 0.02


def test_one_arm_is_enough_where_it_reaches_and_holds_near_the_centre():
    task = problem([box("a", 0.3, 0.3, BAR)], at("a", -0.3, 0.4, 0.015))
    assert grips(solved(task)[0]) == [("grasp", "left", "a"), ("release", "left", "a")]
    for seed in range(10):
        pick = planner().plan(task, seed, keyframes_only=True).keyframes[0]
        tcp = planner().cell.tcp_pose("left", planner().cell.configuration(pick.joints))
        assert np.linalg.norm(tcp[:3, 3] - (0.3, 0.3, 0.015)) < 0.03


def test_a_handover_is_added_unasked_and_the_taker_closes_first():
    steps = [grip[:2] for grip in grips(solved(FAR)[0])]
    assert steps == [
        ("grasp", "left"),
        ("grasp", "right"),
        ("release", "left"),
        ("release", "right"),
    ]


def test_a_cup_that_cannot_change_hands_upright_is_passed_by_way_of_the_table():
    cup = {
        "id": "a",
        "shape": "cylinder",
        "radius": 0.02,
        "height": 0.025,
        "xyz": (0.3, 0.95, 0.0125),
    }
    plan, end = solved(problem([cup, pad("p", 0.3, -0.95)], {"place": "a", "onto": "p"}))
    assert [grip[0] for grip in grips(plan)] == ["grasp", "release"] * 2
    assert end.objects["a"].pose[2, 2] > 0.99


def test_independent_work_is_done_by_both_arms_at_once():
    objects = [box("a", 0.4, 0.5), box("b", -0.4, -0.5)]
    goals = at("a", -0.4, 0.5), at("b", 0.4, -0.5)
    both, one = solved(problem(objects, *goals))[0], solved(problem(objects, goals[0]))[0]
    assert both.duration < 1.4 * one.duration


def test_two_objects_swap_places():
    objects = [box("a", 0.3, 0.2), box("b", -0.3, 0.2)]
    solved(problem(objects, at("a", -0.3, 0.2), at("b", 0.3, 0.2)))


def test_a_stack_is_turned_over():
    objects = [box(name, 0.3, 0.1, level=0.04 * n) for n, name in enumerate("abc")]
    solved(problem(objects, {"place": "a", "onto": "b"}, {"place": "b", "onto": "c"}))


def test_a_beam_bridges_two_piers_that_are_placed_first():
    objects = [box("beam", 0.4, 0.3, BAR), box("a", -0.4, 0.3), box("b", 0.4, -0.3)]
    plan, _ = solved(problem(objects, at("beam", 0, 0, 0.055), at("a", -0.08, 0), at("b", 0.08, 0)))
    assert grips(plan)[-1][::2] == ("release", "beam")


def test_goals_that_hold_already_need_no_motion():
    plan, _ = solved(problem([box("a", 0.3, 0.3)], {"place": "a", "onto": "table"}))
    assert plan.steps == ()


def test_the_gripper_opens_less_between_close_neighbours():
    row = [
        box(f"n{k}", 0.3 + x, 0.3 + y, fixed=True)
        for k, (x, y) in enumerate([(0.073, 0), (-0.073, 0), (0, 0.05), (0, -0.05)])
    ]
    plan, _ = solved(problem([box("a", 0.3, 0.3), *row], at("a", -0.3, 0.3)))
    moves = [step for step in plan.steps if isinstance(step, Move)]
    assert any(move.joints == ("left_panda_finger_joint1",) for move in moves)


@pytest.mark.parametrize("goal", [{"place": "a", "onto": "p"}, {"place": "b", "onto": "p"}])
def test_a_problem_may_start_with_an_object_in_a_hand(goal):
    xyz, rpy = to_xyz_rpy(planner().cell.tcp_pose("left", planner().cell.home))
    held = box("a", 0, 0, held_by="left") | {"xyz": xyz, "rpy": rpy}
    objects = [held, box("b", 0.3, 0.95), pad("p", -0.3, 0.95)]
    plan, _ = solved(problem(objects, goal, start={"left_panda_finger_joint1": 0.02}))
    assert grips(plan)[0] == ("release", "left", "a")


@pytest.mark.parametrize("more", [{}, {"tolerance": {"xyz": (0.05, 0, 0)}}])
def test_a_join_takes_the_form_that_is_free(more):
    """The first form puts the parts inside each other."""
    forms = [{"xyz": (0, y, 0), "rpy": (0, 0, np.pi / 2)} for y in (0.05, -0.115)]
    goal = {"join": "b", "to": "a", "at": forms[0], "or_at": forms[1:], **more}
    end = solved(problem([box("a", 0.4, 0.5, BAR), box("b", -0.4, -0.5, BAR)], goal))[1].objects
    assert (np.linalg.inv(end["a"].pose) @ end["b"].pose)[1, 3] == pytest.approx(-0.115, abs=1e-3)


def test_parts_that_only_one_arm_reaches_are_joined_too():
    goal = {"join": "b", "to": "a", "at": {"xyz": (0, 0.115, 0), "rpy": (0, 0, np.pi / 2)}}
    solved(problem([box("a", 0.4, 0.9, BAR), box("b", -0.4, 0.9, BAR)], goal))


def test_hidden_space_stops_all_but_the_hand_that_takes_its_object():
    shadow = box("shadow", 0.3, 0.3, (0.2, 0.2, 0.04), fixed=True, support=False)
    objects = [box("a", 0.3, 0.3), pad("p", -0.3, 0.3)]
    goal = {"place": "a", "onto": "p"}
    assert planner().plan(problem([*objects, shadow | {"hidden_by": "a"}], goal)).solved
    assert (
        not planner()
        .plan(problem([*objects, shadow | {"hidden_by": "p"}], goal), trials=300)
        .solved
    )


def test_going_home_moves_arms_and_fingers_apart():
    cell = planner().cell
    start = {"left_panda_joint1": 1.0, "left_panda_finger_joint1": 0.01}
    plan, end = solved(problem([], {"joints": cell.named(cell.home)}, start=start))
    assert [len(step.joints) for step in plan.steps] == [7, 1]
    assert cell.configuration(end.joints) == pytest.approx(cell.home)


def test_an_endless_joint_takes_the_short_way():
    task = problem([], {"joints": {"left_base_yaw": 0.3}}, start={"left_base_yaw": 7.0})
    plan = planner("mobile_pandas").plan(task)
    yaw = plan.steps[0].positions[:, plan.steps[0].joints.index("left_base_yaw")]
    assert yaw[-1] == pytest.approx(0.3 + 2 * np.pi)


def test_the_same_seed_gives_the_same_plan_also_on_other_threads():
    def steps(seed):
        return planner().plan(FAR, seed).model_dump_json(exclude={"seconds"})

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(steps, [1, 2, 1, 2, 1, 2]))
    assert found == [steps(1), steps(2)] * 3
    assert found[0] != found[1]


def test_several_plans_differ():
    plans = planner().plans(SIMPLE, 4, keyframes_only=True)
    joints = np.array([[list(k.joints.values()) for k in plan.keyframes] for plan in plans])
    assert len(plans) == 4
    assert all(np.abs(joints[i] - joints[j]).max() > 0.29 for i in range(4) for j in range(i))


def test_the_blind_sampler_needs_more_trials():
    trials = {
        name: sum(solved(SIMPLE, sampler=name, seed=seed)[0].trials for seed in range(4))
        for name in ("analytic", "rand")
    }
    assert trials["analytic"] < trials["rand"]


def test_another_planners_paths_are_checked_like_our_own():
    cell, asked = planner().cell, []

    def straight(scene, start, goal, seconds):
        asked.append(scene)
        return np.array([start, goal])

    solved(SIMPLE, Planner(cell, straight))
    assert asked[-1].find("a").held_by == "left"
    wall = box("wall", 0.25, 0.35, (0.02, 0.02, 0.7), fixed=True)
    plan = Planner(cell, straight).plan(
        problem([wall], {"joints": {"left_panda_joint1": 1.6}}), timeout=0.1
    )
    assert "wall" in plan.failure.pair


def test_cancelling_ends_the_search():
    cancel = threading.Event()
    cancel.set()
    assert planner().plan(FAR, cancel=cancel).reason == "cancelled"


def test_a_stack_is_reversed_where_it_stands():
    objects = [box("a", 0.3, 0.1), box("b", 0.3, 0.1, level=0.04)]
    solved(problem(objects, at("b", 0.3, 0.1), {"place": "a", "onto": "b"}))


@pytest.mark.parametrize("slope", [0.01, 0.03])
def test_things_are_put_down_flat_on_a_table_that_slopes(slope):
    tilt = from_xyz_rpy(rpy=(slope, 0, 0))
    level = problem(
        [box("a", 0.3, 0.5), box("lid", 0.3, 0.5, level=0.04), box("b", -0.3, 0.6)], at("a", 0, 0)
    )
    objects = [thing.moved(tilt @ thing.pose) for thing in level.objects]
    xyz, rpy = to_xyz_rpy(tilt @ from_xyz_rpy((-0.3, -0.6, 0.02)))
    task = Problem(objects=objects, goals=[at("a", *xyz, rpy), {"place": "b", "onto": "a"}])
    for thing in solved(task)[1].objects.values():
        height = {"table": -0.025, "b": 0.06}.get(thing.id, 0.02)
        assert thing.xyz @ tilt[:3, 2] == pytest.approx(height, abs=1e-3)
        assert abs(thing.pose[:3, :3].T @ tilt[:3, 2]).max() > 0.99999


def test_nothing_is_put_on_tape_that_bars_it():
    tape = box("tape", 0.3, 0.3, (0.5, 0.5, 0.0005), fixed=True, support=False)
    objects = [box("stand", 0.3, 0.3, fixed=True), box("a", 0.3, 0.3, level=0.04), tape]
    x, y, _ = solved(problem(objects, {"place": "a", "onto": "table"}))[1].objects["a"].xyz
    assert max(abs(x - 0.3), abs(y - 0.3)) > 0.27
    assert not planner().plan(problem(objects, at("a", 0.15, 0.3)), trials=100).solved


def test_a_balanced_plank_is_loaded_over_its_post():
    objects = [
        box("post", 0.3, 0.2, (0.1, 0.1, 0.04), fixed=True),
        box("plank", 0.3, 0.2, (0.4, 0.12, 0.01), 0.04),
    ]
    cubes = [box(name, -0.3, y, (0.02, 0.02, 0.04)) for name, y in (("a", 0.2), ("b", 0.5))]
    goals = [{"place": name, "onto": "plank"} for name in "ab"]
    end = solved(problem([*objects, *cubes], *goals))[1].objects
    assert all(abs(end[name].xyz[0] - 0.3) < 0.05 for name in "ab")


def test_a_join_is_not_undone_to_put_back_what_was_cleared():
    guards = [box(f"g{y}", 0.4, y, (0.2, 0.04, 0.07)) for y in (0.45, 0.55)]
    goals = [{"place": guard["id"], "onto": "table"} for guard in guards]
    join = {"join": "b", "to": "a", "at": {"xyz": (0, 0.115, 0), "rpy": (0, 0, np.pi / 2)}}
    solved(problem([box("a", 0.4, 0.5, BAR), box("b", -0.4, -0.5, BAR), *guards], join, *goals))


def test_a_joint_goal_a_hair_past_its_limit_ends_at_the_limit():
    plan = planner().plan(problem([], {"joints": {"left_panda_joint1": 2.9063}}))
    assert plan.steps[0].positions[:, 0].max() == 2.8973


def test_an_arm_may_use_its_other_joints_on_the_way_to_a_joint_goal():
    post = box("post", 0.2, 0.36, (0.02, 0.02, 0.55), fixed=True)
    end = solved(problem([post], {"joints": {"left_panda_joint1": 1.6}}))[1]
    assert end.joints["left_panda_joint2"] == pytest.approx(-0.785)
