"""A problem without a plan gets its reason. What is plainly impossible costs no trial."""

from copy import copy
from dataclasses import replace

import pytest
from scenes import box, cell_with, grips, pad, planner, problem, solved

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

A, B, P = box("a", 0.3, 0.3), box("b", 0.3, 0.0), pad("p", -0.3, 0.3)
GOAL = {"place": "a", "onto": "p"}
BOARD = box("board", 0.3195, 0.3, (0.004, 0.04, 0.1), -0.0044, rpy=(0, -0.5, 0), clearable=False)
BALL = {"id": "ball", "shape": "sphere", "radius": 0.01, "xyz": (0.3, 0.3, 0.05)}
BIN = box("bin", -0.3, 0.3, (0.2, 0.2, 0.05), shape="container", wall=0.005, fixed=True)
UP = {"xyz": (0, 0, 0.3)}


@pytest.mark.parametrize(
    ("objects", "goals", "words"),
    [
        ([box("a", 3, 0.3), P], [GOAL], "a is out of reach"),
        ([A, pad("p", 3, 0)], [GOAL], "the goal is out of reach"),
        ([box("a", 0.3, 0.3, (0.1, 0.1, 0.1)), P], [GOAL], "too wide for the gripper"),
        ([A, B], [{"place": "a", "onto": "b"}, {"place": "b", "onto": "a"}], "cycle: a on b on a"),
        ([A], [{"place": "a", "onto": "a"}], "cycle"),
        ([A, B, P], [GOAL, {"place": "a", "onto": "b"}], "conflicts"),
        ([A | {"fixed": True}, P], [GOAL], "cannot be moved"),
        ([A, P | {"support": False}], [GOAL], "nothing may be put down on p"),
        ([A], [{"place": "a", "at": {"xyz": (0, 0, 0.3)}}], "no surface"),
        ([A], [{"place": "a", "at": {"xyz": (0, 0, 0.02), "rpy": (0.4, 0, 0)}}], "flat face"),
        ([A, P, box("post", 0, 0.29, (0.1, 0.1, 0.6))], [GOAL], "collides with post"),
        ([A, P, box("lid", 0.3, 0.3, level=0.04, clearable=False)], [GOAL], "lid rests on a"),
        ([A, P, BOARD], [GOAL], "board rests on a"),
        ([A, P, BALL], [GOAL], "ball cannot be moved"),
        ([A, BIN | {"rpy": (3.14159, 0, 0)}], [{"place": "a", "into": "bin"}], "not open upwards"),
        (
            [A, B],
            [{"place": "a", "onto": "b", "at": {"xyz": (0, 0, 0.34)}}, {"place": "b", "at": UP}],
            "no surface",
        ),
        ([A, B], [{"place": n, "at": {"xyz": (0.3, 0, 0.02)}} for n in "ab"], "overlaps a"),
    ],
)
def test_the_plainly_impossible(objects, goals, words):
    plan = planner().plan(problem(objects, *goals))
    assert not plan.solved
    assert words in plan.reason
    assert (plan.trials, plan.steps) == (0, ())


def test_a_failure_names_the_step_arm_object_and_pair():
    hood = box("hood", 0.3, 0.3, (0.5, 0.3, 0.01), 0.05, fixed=True)
    plan = planner().plan(problem([A, P, hood], GOAL), trials=200)
    assert plan.trials == 200
    assert (
        "no plan was found in 200 trials; place a onto p: the left arm cannot take a" in plan.reason
    )
    failure = plan.failure
    assert (failure.step, failure.arm, failure.object) == ("place a onto p", "left", "a")
    assert failure.pair[1] == "hood"
    tcp = planner().cell.tcp_pose("left", planner().cell.configuration(failure.state.joints))
    assert tcp[:3, 3] == pytest.approx(A["xyz"], abs=0.03)


def test_a_hopeless_search_ends_at_its_timeout():
    hood = box("hood", 0.3, 0.3, (0.5, 0.3, 0.01), 0.05, fixed=True)
    assert "timeout" in planner().plan(problem([A, P, hood], GOAL), timeout=0.05).reason


def test_a_search_that_never_gets_to_a_trial_ends_too():
    task = problem([A, P, box("lid", 0.3, 0.3, level=0.04)], GOAL)
    table = task.objects[0].model_copy(update={"support": False})
    barred = task.model_copy(update={"objects": (table, *task.objects[1:2], task.objects[3])})
    barred = barred.model_copy(update={"goals": problem([], {"place": "a", "onto": "lid"}).goals})
    assert "no free place" in planner().plan(barred, timeout=0.05).reason


def test_a_taken_place_prunes_the_other_routes():
    plan, _ = solved(problem([A, P, box("squatter", -0.3, 0.3, level=0.002)], GOAL))
    assert [name for action, _, name in grips(plan) if action == "grasp"] == ["squatter", "a"]
    assert plan.trials < 30


def test_what_may_not_be_cleared_stays():
    squatter = box("squatter", -0.3, 0.3, level=0.002, clearable=False)
    plan = planner().plan(problem([A, P, squatter], GOAL), trials=300)
    assert plan.failure.pair == ("a", "squatter")


def test_geometry_reorders_goals():
    """In a low, narrow shelf, the front place bars the way to the back one."""
    tall = (0.04, 0.04, 0.12)
    shelf = [
        box("board", 0.68, 0.6, (0.24, 0.3, 0.3), fixed=True),
        box("roof", 0.68, 0.6, (0.24, 0.3, 0.02), 0.48, fixed=True, support=False),
        *(box(f"side{y}", 0.68, y, (0.24, 0.02, 0.5), fixed=True) for y in (0.44, 0.76)),
    ]
    goals = [
        {"place": name, "at": {"xyz": (x, 0.6, 0.36)}}
        for name, x in (("front", 0.6), ("back", 0.68))
    ]
    objects = [box("front", 0.45, 0.1, tall), box("back", -0.45, 0.1, tall), *shelf]
    released = [grip[2] for grip in grips(solved(problem(objects, *goals))[0])]
    assert released == sorted(released)


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"keep_out": [box("zone", -0.3, 0.3, (0.2, 0.2, 0.2), 0.01)]}, "zone"),
        ({"workspace": {"min": (-0.25, -1.2, -1), "max": (1, 1.2, 2)}}, "workspace min x"),
    ],
)
def test_the_cells_bounds_hold_in_every_problem(tmp_path, changes, name):
    bounded = Planner(Cell.load(cell_with(tmp_path, **changes)))
    assert name in bounded.plan(problem([A, P], GOAL), trials=100).failure.pair


@pytest.mark.parametrize(
    ("goal", "more", "words"),
    [
        (
            {"place": "aa", "onto": "p"},
            {},
            r"goals\[0\].place: unknown object 'aa'; did you mean 'a'",
        ),
        ({"place": "a", "into": "p"}, {}, r"goals\[0\].into: 'p' is no container"),
        (GOAL, {"start": {"left_panda_joint4": 1}}, "start.left_panda_joint4: 1 is outside"),
        ({"joints": {"left_panda_finger_joint2": 0}}, {}, "it mimics left_panda_finger_joint1"),
        (GOAL, {"start": {"left_joint1": 0}}, "did you mean 'left_panda_joint1'"),
    ],
)
def test_bad_requests_name_their_field(goal, more, words):
    with pytest.raises(InputError, match=words):
        planner().plan(problem([A, P], goal, **more))


def test_an_object_cannot_be_held_from_afar():
    with pytest.raises(InputError, match=r"objects\[1\].held_by"):
        planner().plan(problem([A | {"held_by": "left"}, P], GOAL))


def test_parts_that_only_one_of_two_grippers_takes_cannot_be_joined():
    uneven = copy(planner())
    left, right = uneven.robot.hands
    small = copy(right)
    small.gaps, small.jaws = right.gaps / 4, right.jaws._replace(gap=right.jaws.gap / 4)
    uneven.robot = replace(uneven.robot, hands=(left, small))
    plan = uneven.plan(problem([A, B], {"join": "a", "to": "b", "at": {"xyz": (0, 0, 0.04)}}))
    assert "too wide for the gripper" in plan.reason


def test_a_mesh_in_millimetres_is_refused_until_it_has_a_scale(tmp_path):
    corners = "v 0 0 0\nv 40 0 0\nv 0 40 0\nv 0 0 40\n"
    (path := tmp_path / "wedge.obj").write_text(f"{corners}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    wedge = {"id": "wedge", "shape": "mesh", "mesh": str(path), "xyz": (-0.4, 0, 0)}
    with pytest.raises(InputError, match=r"wedge.obj: it is 40 m long.*scale: 0.001"):
        planner().plan(problem([A, P, wedge], GOAL))
    assert planner().plan(problem([A, P, wedge | {"scale": 0.001}], GOAL)).solved
