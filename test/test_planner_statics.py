"""Nothing tips over, sticks out unasked or slips. MuJoCo is the judge of what holds."""

from math import pi

import numpy as np
import pytest
from scenes import box, grips, pad, planner, problem, solved

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import invert, separation, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.simulation.world import World


def at(name, x, y, z, yaw=0.0):
    return {"place": name, "at": {"xyz": (x, y, z), "rpy": (0, 0, yaw)}}


def taken(plan):
    return [name for action, _, name in grips(plan) if action == "grasp"]


def refused(task):
    plan = planner().plan(task)
    assert not plan.solved
    assert "timeout" not in plan.reason
    return plan


def holds_under_physics(task, seed=0):
    """The plan. At full speed, with the forces that it asks for, all ends where it is meant to."""
    plan, end = solved(task, seed=seed)
    world = World(planner().cell, task)
    for step in plan.steps:
        if step.action == "move":
            world.follow(step)
        elif step.action == "grasp":
            world.grip(step.arm, 0.0, step.force, seconds=0.3)
        else:
            world.grip(step.arm, step.position, seconds=0.3)
        world.step(step.times[-1] if step.action == "move" else 0.4)
    world.step(0.5)
    for thing in world.true_scene().objects:
        metres, radians = separation(thing.pose, end.objects[thing.id].pose)
        assert metres < 0.004, thing.id
        assert radians < 0.04, thing.id
    return plan


# The plank's centre is 15 mm beyond the edge of the stand, and the weight keeps it there.
STAND = box("stand", 0.35, 0.4, (0.1, 0.1, 0.06), fixed=True)
PLANK = box("plank", 0.35, 0.335, (0.05, 0.22, 0.01), 0.06)
WEIGHT = box("weight", 0.35, 0.42, (0.05, 0.05, 0.05), 0.07)
# This one's centre is over the stand, and it tips under the load unless the weight is on it.
BEAM = box("beam", 0.35, 0.36, (0.05, 0.26, 0.01), 0.06)
LOAD = box("load", 0.35, 0.255, (0.04, 0.04, 0.04), 0.07)
HEAVY = box("weight", 0.35, 0.43, (0.05, 0.05, 0.05), 0.07, mass=0.2)
PAD = pad("pad", -0.3, 0.3, 0.1)


def test_a_counterweight_is_not_taken_off():
    plan = refused(problem([STAND, PLANK, WEIGHT, PAD], {"place": "weight", "onto": "pad"}))
    assert "plank would tip over without weight" in plan.reason
    assert (plan.failure.object, plan.failure.limit, plan.trials) == ("plank", "stability", 0)


def test_a_counterweight_that_seems_too_light_is_not_taken_off_either():
    small = box("weight", 0.35, 0.42, (0.015, 0.015, 0.02), 0.07)
    task = problem([STAND, PLANK, small, PAD], {"place": "weight", "onto": "pad"})
    assert refused(task).failure.object == "plank"


def test_a_counterweight_is_not_taken_off_by_keyframes_or_to_free_the_plank():
    down = {"rpy": (pi, 0, 0), "carried": "weight"}
    frames = [
        {"gripper": "closed", "xyz": WEIGHT["xyz"], **down},
        {"gripper": "open", "xyz": (-0.3, 0.3, 0.025), **down},
    ]
    assert refused(problem([STAND, PLANK, WEIGHT], keyframes=frames)).failure.object == "plank"
    task = problem([STAND, PLANK, WEIGHT], {"place": "plank", "onto": "table"})
    assert refused(task).failure.object == "plank"


@pytest.mark.parametrize(("mass", "stands"), [(None, False), (0.005, True)])
def test_an_overhanging_end_takes_only_what_is_light_enough(mass, stands):
    task = problem([STAND, BEAM, box("load", -0.3, 0.3, mass=mass)], at("load", *LOAD["xyz"]))
    if stands:
        solved(task)
    else:
        assert "beam would tip over under load" in refused(task).reason


def test_a_load_is_weighed_down_through_all_that_carries_it():
    block = LOAD | {"id": "block", "mass": 0.002, "clearable": False}
    task = problem([STAND, BEAM, block, box("a", -0.3, 0.3)], {"place": "a", "onto": "block"})
    assert "beam would tip over under a" in refused(task).reason


@pytest.mark.parametrize("step", [1, -1])
def test_the_counterweight_goes_on_first_and_comes_off_last(step):
    loose = [box("load", 0.1, 0.25), box("weight", -0.35, -0.3, (0.05,) * 3, mass=0.2)]
    goals = [at("load", *LOAD["xyz"]), at("weight", *HEAVY["xyz"])][::step]
    plan, _ = solved(problem([STAND, BEAM, *loose], *goals))
    assert [name for action, _, name in grips(plan) if action == "release"][-1] == "load"
    goals = [at("load", -0.3, 0.3, 0.02), at("weight", -0.3, 0.5, 0.025)][::step]
    assert taken(solved(problem([STAND, BEAM, LOAD, HEAVY], *goals))[0]) == ["load", "weight"]


def test_a_load_that_no_goal_names_is_set_aside_before_its_counterweight():
    goal = {"place": "weight", "onto": "pad"}
    plan = holds_under_physics(problem([STAND, BEAM, LOAD, HEAVY, PAD], goal))
    assert taken(plan) == ["load", "weight"]
    refused(problem([STAND, BEAM, LOAD | {"clearable": False}, HEAVY, PAD], goal))


def test_the_idle_arm_does_not_take_a_counterweight_early():
    stand = box("stand", 0.3, -0.1, (0.1, 0.1, 0.06), fixed=True)
    beam = box("beam", 0.3, -0.07, (0.05, 0.5, 0.01), 0.06)
    load = box("load", 0.3, 0.15, level=0.07)
    weight = box("weight", 0.3, -0.2, (0.05,) * 3, 0.07)
    goals = at("weight", -0.3, -0.5, 0.025), at("load", -0.3, 0.5, 0.02)
    for seed in range(3):
        steps = solved(problem([stand, beam, load, weight], *goals), seed=seed)[0].steps
        names = [getattr(step, "object", None) for step in steps]
        assert None in names[names.index("load") : names.index("weight")]


def test_onto_finds_the_part_of_a_plank_that_bears_the_load():
    heavy = box("a", -0.3, 0.3, (0.03, 0.03, 0.06), mass=0.8)
    weight = box("weight", 0.35, 0.435, (0.02,) * 3, 0.07, mass=0.03, clearable=False)
    task = problem([STAND, PLANK, weight, heavy], {"place": "a", "onto": "plank"})
    for seed in range(3):
        assert solved(task, seed=seed)[1].objects["a"].xyz[1] > 0.348


@pytest.mark.parametrize(("shift", "stands"), [(0.02, True), (0.03, False)])
def test_a_leaning_tower_is_judged_by_all_its_weight(shift, stands):
    size, names = (0.08, 0.04, 0.03), "abc"
    blocks = [box(name, -0.3, 0.1 + 0.15 * n, size) for n, name in enumerate(names)]
    goals = [at(name, 0.3 + shift * n, 0.3, 0.015 + 0.03 * n) for n, name in enumerate(names)]
    if stands:
        solved(problem(blocks, *goals))
    else:
        assert "b would tip over under c" in refused(problem(blocks, *goals)).reason


def test_a_load_beyond_the_piers_tips_a_bridge():
    piers = [box(f"pier{x}", x, 0.3) for x in (0.25, 0.35)]
    parts = [*piers, box("beam", 0.3, 0.3, (0.4, 0.04, 0.01), 0.04), box("a", -0.3, 0.3, mass=0.1)]
    solved(problem(parts, at("a", 0.3, 0.3, 0.07)))
    assert refused(problem(parts, at("a", 0.47, 0.3, 0.07))).failure.object == "beam"


def test_nothing_is_put_on_an_edge_or_on_a_footprint_too_small_for_it():
    assert (
        "a would tip"
        in refused(problem([STAND, box("a", -0.3, 0.3)], at("a", 0.3995, 0.4, 0.08))).reason
    )
    rod = box("rod", 0.3, 0.3, (0.3, 0.02, 0.006))
    goal = {"place": "rod", "at": {"xyz": (-0.3, 0.3, 0.15), "rpy": (0, pi / 2, 0)}}
    assert "rod would fall over" in refused(problem([rod], goal)).reason


def overhang(thing, base):
    corners = transform(invert(base.pose) @ thing.pose, shape_of(thing).mesh[0])
    return (abs(corners[:, :2]) - np.divide(base.size[:2], 2)).max()


@pytest.mark.parametrize("top", [(0.22, 0.06), (0.06, 0.22), (0.18, 0.18)])
def test_an_object_is_turned_so_that_it_does_not_stick_out(top):
    board = box("board", -0.35, 0.3, (*top, 0.05), fixed=True, rpy=(0, 0, 0.5))
    task = problem([box("a", 0.3, 0.3, (0.2, 0.03, 0.06)), board], {"place": "a", "onto": "board"})
    for seed in range(4):
        assert overhang(solved(task, seed=seed)[1].objects["a"], task.find("board")) < 0.001


def test_books_go_wholly_onto_a_shelf_that_has_room():
    shelf = [
        box("board", 0.65, 0.55, (0.2, 0.3, 0.2), fixed=True),
        box("roof", 0.65, 0.55, (0.2, 0.3, 0.02), 0.47, fixed=True, support=False),
        box("post", 0.6, 0.55, (0.05, 0.05, 0.1), 0.2, fixed=True),
    ]
    books = [box("a", -0.3, 0.2, (0.15, 0.03, 0.15)), box("b", 0.2, 0.1, (0.13, 0.05, 0.2))]
    task = problem([*shelf, *books], *({"place": name, "onto": "board"} for name in "ab"))
    end = solved(task)[1].objects
    assert max(overhang(end[name], task.find("board")) for name in "ab") < 0.001


def test_an_object_does_overhang_where_there_is_no_other_way():
    board = box("board", -0.35, 0.3, (0.1, 0.24, 0.05), fixed=True)
    rails = [box(f"rail{y}", -0.35, y, (0.1, 0.02, 0.01), 0.05, fixed=True) for y in (0.25, 0.35)]
    thing = box("a", 0.3, 0.3, (0.2, 0.03, 0.06), upright=True)
    task = problem([thing, board, *rails], {"place": "a", "onto": "board"})
    assert overhang(solved(task)[1].objects["a"], task.find("board")) > 0.01


def first_grasp(task, seed=0):
    """Where the TCP is at the first keyframe."""
    cell, first = planner().cell, planner().plan(task, seed, keyframes_only=True).keyframes[0]
    return cell.tcp_pose(first.grips[0].arm, cell.configuration(first.joints))[:3, 3]


def test_a_bar_is_not_held_by_the_end_that_alone_is_in_reach():
    task = problem([box("bar", 1.05, 0.6, (0.8, 0.03, 0.03))], at("bar", 0.4, 0.1, 0.015, pi / 2))
    plan = planner().plan(task, trials=600)
    assert "bar is held only near its centre of mass" in plan.reason


def test_a_bar_that_was_taught_with_two_hands_is_carried_by_its_middle():
    ends = [("left", 0.55), ("right", -0.05)]
    frames = [
        {
            "arm": arm,
            "xyz": (x, y, 0.02),
            "rpy": (pi, 0, pi / 2),
            "gripper": state,
            "carried": "bar",
        }
        for x, state in ((0.35, "closed"), (0.5, "open"))
        for arm, y in ends
    ]
    task = problem([box("bar", 0.35, 0.25, (0.04, 0.7, 0.04))], keyframes=frames)
    assert abs(first_grasp(task)[1] - 0.25) < 0.05
    holds_under_physics(task)


def test_a_tall_post_still_stands():
    post = box("post", 0.45, 0.2, (0.05, 0.05, 0.45), rpy=(0, 0, 1))
    holds_under_physics(problem([post], at("post", -0.4, -0.1, 0.225, 2.0)))


def test_the_force_of_a_grasp_grows_with_the_mass_and_holds_it():
    def task(mass):
        return problem([box("a", 0.3, 0.3, (0.1, 0.05, 0.06), mass=mass)], at("a", -0.3, 0.3, 0.03))

    light, heavy = (holds_under_physics(task(mass)).steps[1].force for mass in (0.1, 2.5))
    assert light < 4
    assert 2.5 * 9.81 / 2 < heavy < 60


def test_a_stated_force_is_a_limit():
    def task(force, mass):
        egg = box("a", 0.3, 0.3, mass=mass, attributes={"grip_force": force})
        return problem([egg], at("a", -0.3, 0.3, 0.02))

    assert holds_under_physics(task(3.5, 0.3)).steps[1].force <= 3.5
    assert "its grip_force is 1 N" in refused(task(1, 0.3)).reason
    assert solved(task(0.1, None))[0].steps[1].force == 0.1  # an estimate refuses nothing


def test_a_wide_cup_goes_into_a_shelf_although_it_nearly_meets_the_palm():
    cup = SceneObject(
        id="cup", shape="container", radius=0.034, height=0.12, wall=0.004, xyz=(-0.25, 0.2, 0.06)
    )
    board = box("board", 0.62, 0.55, (0.2, 0.3, 0.33), fixed=True)
    roof = box("roof", 0.62, 0.55, (0.24, 0.36, 0.02), 0.55, fixed=True, support=False)
    solved(problem([cup, board, roof], {"place": "cup", "onto": "board"}), trials=2000)


def test_a_hefty_box_is_put_down_on_the_way_and_not_squeezed_from_the_side():
    task = problem([box("a", 0.45, 0.8, (0.16, 0.05, 0.2))], at("a", -0.45, -0.8, 0.1))
    plan, _ = solved(task)
    assert [action for action, *_ in grips(plan)] == ["grasp", "release"] * 2
    assert max(step.force for step in plan.steps if step.action == "grasp") < 40


def test_a_part_for_a_join_waits_for_the_load_that_it_balances():
    other = box("other", -0.4, -0.4, (0.2, 0.03, 0.03))
    goal = {"join": "weight", "to": "other", "at": {"xyz": (0.125, 0, 0)}}
    order = taken(solved(problem([STAND, BEAM, LOAD, HEAVY, other], goal))[0])
    assert order.index("load") < order.index("weight")
