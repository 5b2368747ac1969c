"""Goals that describe objects, name sets, or are optional, as far as the planner goes."""

import pytest
from replay import replay
from simulated import TABLE

from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.planning.task.references import as_planned, resolve


def cube(name, x, y, z=0.0, edge=0.04, **attributes):
    xyz = x, y, z + edge / 2
    return SceneObject(id=name, shape="box", size=(edge,) * 3, xyz=xyz, attributes=attributes)


def container(name, x, y, size, **attributes):
    form = {"shape": "container", "size": size, "wall": 0.005, "fixed": True}
    return SceneObject(id=name, xyz=(x, y, size[2] / 2), attributes=attributes, **form)


PLATE = SceneObject(
    id="p",
    shape="cylinder",
    radius=0.08,
    height=0.01,
    xyz=(0.45, 0.5, 0.005),
    attributes={"category": "plate", "color": "white"},
)
BIN = container("bin", 0.35, 0.2, (0.36, 0.3, 0.05), category="bin")
TRAY = container("tray", -0.35, 0.4, (0.3, 0.3, 0.03), color="blue")
THINGS = (
    *(TABLE, PLATE, BIN, TRAY),
    cube("a", 0.28, 0.2, 0.005, color="Red", category="block", weight=2),
    cube("b", 0.28, 0.2, 0.045, color="green", category="block", weight=5),
    cube("c", 0.42, 0.2, 0.005, color="green", category="unknown"),
    cube("d", 0.0, 0.15, color="yellow", category="block"),
)
EMPTY_THE_BIN = {"place": {"in": {"category": "bin"}}, "every": True, "into": "tray"}


def problem(*goals, things=THINGS):
    return parse(Problem, {"objects": things, "goals": goals}, "problem")


def solve(task, **options):
    """The plan, checked by a replay, and the objects in the order in which they are let go."""
    planner = planner_for(CELL)
    plan = planner.plan(task, timeout=60, **options)
    assert plan.solved, plan.reason
    replay(planner.cell, as_planned(task, (), plan.left), plan)
    grips = (step for step in plan.steps if isinstance(step, Grip))
    return plan, [grip.object for grip in grips if grip.action == "release"]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"color": "red"}, "a"),
        ({"color": ["red", "yellow"]}, "ad"),
        ({"weight": {"min": 3}}, "b"),
        ({"weight": 2.0}, "a"),
        ({"in": "bin"}, "abc"),
        ({"in": {"category": "bin"}, "category": "block"}, "ab"),
        ({"on": "table", "shape": "box"}, "d"),
        ({"near": [0.42, 0.2, 0.0]}, "c"),
        ({}, "abcdp"),
    ],
)
def test_what_a_description_fits(wanted, expected):
    goals = problem({"place": wanted, "every": True, "into": {"color": "blue"}}).goals
    found = resolve(goals, THINGS).goals
    assert "".join(sorted(goal.place for goal in found)) == expected
    assert {goal.into for goal in found} == {"tray"}


def test_a_file_with_descriptions_is_planned_and_saved_as_written(tmp_path):
    save(problem({"place": "a", "onto": "p"}), path := tmp_path / "problem.yaml")
    goal = "{place: {color: yellow}, onto: {category: plate}}"
    path.write_text(path.read_text().replace("{place: a, onto: p}", goal))
    task = load(Problem, path)
    assert solve(task)[1] == ["d"]
    save(task, path)
    assert load(Problem, path) == task


@pytest.mark.parametrize(
    ("goal", "limit", "words"),
    [
        ({"place": {"color": "green"}}, "ambiguous", ["2 loose objects", "[0.42, 0.20, 0.03] (c)"]),
        ({"place": {"color": "pink"}}, "no_match", ["{color: pink}", "the yellow block at"]),
        ({"place": {"category": "blok"}, "every": True}, "no_match", ["the white plate"]),
        ({"place": {"in": {"shape": "container"}}}, "ambiguous", ["place.in: 2 containers"]),
    ],
)
def test_nothing_is_guessed(goal, limit, words):
    plan = planner_for(CELL).plan(problem(goal | {"into": "tray"}))
    assert (plan.solved, plan.failure.limit) == (False, limit)
    assert all(word in plan.reason for word in words), plan.reason


def test_an_object_has_one_role():
    things = (*THINGS, cube("e", 0.1, 0.0, color="white"))
    (goal,) = resolve(problem({"place": {"color": "white"}, "onto": "p"}).goals, things).goals
    assert goal.place == "e"
    goals = problem(EMPTY_THE_BIN, {"place": {"color": "red"}, "onto": "p"}).goals
    assert {g.place: g.base for g in resolve(goals, THINGS).goals} == {
        "a": "p",
        "b": "tray",
        "c": "tray",
    }


def test_a_bin_is_emptied_from_the_top_and_an_empty_one_needs_nothing():
    plan, order = solve(problem(EMPTY_THE_BIN))
    assert sorted(order) == ["a", "b", "c"]
    assert order.index("b") < order.index("a")
    assert not plan.left
    assert not solve(problem(EMPTY_THE_BIN, things=THINGS[:4]))[0].steps


def test_what_is_optional_is_left_with_its_reason(tmp_path):
    more = cube("wide", 0.0, -0.15, edge=0.12), cube("far", 1.5, 0.0)
    cage = container("cage", 0.3, -0.3, (0.07, 0.07, 0.2))
    things = TABLE, TRAY, cage, THINGS[-1], *more, cube("caged", 0.3, -0.3, 0.005)
    every = {"place": {}, "every": True, "into": "tray"}
    pink = {"place": {"color": "pink"}, "onto": "table", "optional": True}
    plan, order = solve(problem(every | {"optional": True}, pink, things=things))
    causes = {each.object: (each.goal, each.cause) for each in plan.left}
    assert order == ["d"]
    assert causes == {
        "wide": (0, "no_grasp"),
        "far": (0, "out_of_reach"),
        "caged": (0, "blocked"),
        None: (1, "no_match"),
    }
    save(plan, tmp_path / "plan.json")
    assert load(Plan, tmp_path / "plan.json").left == plan.left
    assert not planner_for(CELL).plan(problem(every, things=things)).solved


def test_a_destination_fills_up():
    pad = SceneObject(
        id="pad", shape="box", size=(0.05, 0.05, 0.03), xyz=(0.4, 0.4, 0.015), fixed=True
    )
    things = TABLE, pad, cube("a", 0.3, 0.1), cube("b", 0.1, 0.15)
    goal = {"place": {}, "every": True, "optional": True, "onto": "pad"}
    plan, order = solve(problem(goal, things=things))
    assert (len(order), [each.cause for each in plan.left]) == (1, ["no_room"])
    things = *things[:3], cube("there", 0.4, 0.4, 0.03)
    plan, order = solve(problem(goal, things=things))
    assert (order, [each.object for each in plan.left]) == ([], ["a"])


def test_what_is_not_recognised_is_named():
    goal = {"place": {"category": "block", "in": "bin"}, "every": True, "into": "tray"}
    (left,) = resolve(problem(goal).goals, THINGS).left
    assert (left.object, left.cause, left.called) == ("c", "unrecognised", "the green box")


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"place": {}}, "at least one attribute"),
        ({"place": "a", "every": True}, "every: give a description"),
        ({"place": {"color": None}}, "goals[0].place: color: give a word"),
        ({"place": {"in": {"weight": {"least": 1}}}}, "in.weight: a range has the keys"),
        ({"place": {"weight": {"min": 2, "max": 1}}}, "min is above max"),
        ({"place": {"near": [300, 200, 0]}}, "not millimetres"),
        ({"place": {"in": {"in": {"in": {"in": {"a": 1}}}}}}, "4 levels"),
        ({"place": {"in": "bim"}}, "place.in: unknown object 'bim'; did you mean 'bin'"),
    ],
)
def test_a_bad_description_is_refused(goal, words):
    with pytest.raises(InputError) as error:
        resolve(problem(goal | {"into": "tray"}).goals, THINGS)
    assert words in str(error.value)
