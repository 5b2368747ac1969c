"""Payloads, effort limits and whole turns. Pinocchio's inverse dynamics is the judge."""

from math import pi

import numpy as np
import pinocchio as pin
import pytest
import yaml
from scenes import box, grips, pad, planner, problem, solved

from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.dynamics import LOAD, needed_slowdown
from tamp_sampler_ros.robot.efforts import dynamics_of

SIZE = (0.08, 0.05, 0.06)
GOAL = {"place": "a", "onto": "p"}


def pandas(folder, payloads=(), **efforts):
    """A planner for two Pandas with these payloads, and with lower efforts on the left."""
    data = yaml.safe_load(config_path("cells", "dual_panda.yaml").read_text())
    for arm, payload in zip(data["arms"].values(), payloads, strict=False):
        arm["payload"] = payload
    limits = {f"panda_{joint}": {"max_effort": value} for joint, value in efforts.items()}
    (folder / "limits.yaml").write_text(yaml.safe_dump({"joint_limits": limits}))
    data["robots"][0]["joint_limits"] = "limits.yaml"
    (folder / "cell.yaml").write_text(yaml.safe_dump(data))
    return Planner(Cell.load(folder / "cell.yaml"))


@pytest.fixture(scope="module")
def weak(tmp_path_factory):
    return pandas(tmp_path_factory.mktemp("weak"), (2.0, 3.0), joint1=8, joint2=46)


def efforts(model, cell, q, v, a):
    """By dof."""
    given = cell.expand(q), v[cell.leader] * cell.multiplier, a[cell.leader] * cell.multiplier
    by_joint = pin.rnea(model, model.createData(), *given)
    return np.bincount(cell.leader, by_joint * cell.multiplier)


def greatest_efforts(cell, task, plan):
    """Of each dof, with the box `a` in the hand while it is held."""
    q, model, most = cell.configuration(task.start), cell.model, np.zeros(len(cell.joints))
    for step in plan.steps:
        if step.action != "move":
            model = cell.model.copy()
        if step.action == "grasp":
            thing, tcp = task.find("a"), cell.arms[step.arm].tcp
            frame = model.frames[model.getBodyId(tcp)]
            held = frame.placement * pin.SE3(invert(cell.link_pose(tcp, q)) @ thing.pose)
            model.appendBodyToJoint(frame.parentJoint, pin.Inertia.FromBox(thing.mass, *SIZE), held)
        if step.action == "move":
            dofs, v, a = [cell.index[joint] for joint in step.joints], 0 * q, 0 * q
            for point in zip(step.positions, step.velocities, step.accelerations, strict=True):
                q[dofs], v[dofs], a[dofs] = point
                most = np.maximum(most, abs(efforts(model, cell, q, v, a)))
    return most


@pytest.mark.parametrize("name", ["mobile_pandas", "tiago_pro"])
def test_the_slowdown_is_the_one_that_pinocchios_dynamics_asks_for(name):
    robot, rng = planner(name).robot, np.random.default_rng(0)
    cell, joints = robot.cell, robot.world.joints.copy()
    inertias, every = dynamics_of(cell).inertias, np.ones(len(cell.joints), bool)
    for dof in next(iter(cell.arms.values())).joints:
        points = cell.home + rng.normal(0, 0.3, len(every)) + rng.normal(0, 0.1, (3, len(every)))
        padded, needs, limits = points[[0, 0, 1, 2, 2]], [], np.full(len(every), np.inf)
        for before, q, after in zip(padded, padded[1:], padded[2:], strict=False):
            static = efforts(cell.model, cell, q, 0 * q, 0 * q)[dof]
            motion = (after - before) / 0.04, (after - 2 * q + before) / 0.02**2
            needs.append((static, efforts(cell.model, cell, q, *motion)[dof] - static))
        limits[dof] = limit = 1.1 * max(abs(static) for static, _ in needs) + 0.01
        wanted = max(abs(part) / (limit - np.sign(part) * static) for static, part in needs)
        found = needed_slowdown(joints, inertias, limits, every, np.zeros(0, LOAD), points, 0.02)
        assert found[0] == pytest.approx(max(np.sqrt(wanted), 1.0))


def test_a_move_is_slowed_to_the_effort_limits_and_no_further(weak):
    task = problem([box("a", 0.6, 0.7, SIZE, mass=1.8), pad("p", -0.6, 0.7, 0.12)], GOAL)
    limits = weak.cell.limits.effort
    assert (greatest_efforts(weak.cell, task, solved(task)[0]) > 1.5 * limits).any()
    for seed in range(3):
        shares = greatest_efforts(weak.cell, task, solved(task, weak, seed=seed)[0]) / limits
        assert 0.85 < shares.max() <= 1.001


def test_what_gravity_alone_makes_too_much_is_refused(weak):
    plan = weak.plan(problem([box("a", 0.82, 0.7, SIZE, mass=2), pad("p", -0.3, 0.9, 0.12)], GOAL))
    assert plan.failure.limit == "left_panda_joint2"
    assert "to hold a (2 kg) against gravity" in plan.reason
    assert "timeout" not in plan.reason


def test_an_arm_carries_no_more_than_its_payload(weak):
    def task(mass):
        return problem([box("a", 0.3, 0.05, SIZE, mass=mass), pad("p", -0.3, 0.05, 0.12)], GOAL)

    assert {arm for _, arm, _ in grips(solved(task(2.5), weak)[0])} == {"right"}
    plan = weak.plan(task(3.2))
    assert "a weighs 3.2 kg, and the right arm's payload is 3 kg" in plan.reason
    assert (plan.failure.limit, plan.trials) == ("payload", 0)


def test_an_estimate_refuses_a_beam_but_no_carton(weak):
    carton, beam = (box("a", 0.4, 0.2, size) for size in ((0.25, 0.06, 0.3), (0.9, 0.06, 0.25)))
    solved(problem([carton, pad("p", -0.4, 0.2, 0.3)], GOAL), weak)
    assert weak.plan(problem([beam, pad("p", -0.4, 0.2, 0.3)], GOAL)).failure.limit == "payload"


def test_limits_that_would_not_hold_the_empty_arm_are_passed_over_with_a_word(tmp_path, caplog):
    using = pandas(tmp_path, **{f"joint{number}": 1 for number in range(1, 8)})
    assert "arms.left: its effort limits are not kept" in caplog.text
    solved(problem([box("a", 0.3, 0.8), pad("p", -0.3, 0.8)], GOAL), using)


@pytest.mark.parametrize("wrist", [0.0, 5.0, -5.5])
def test_no_joint_takes_the_long_way_round(wrist):
    task = load(Problem, config_path("problems", "ur5.yaml"))
    task, using = task.model_copy(update={"start": {"wrist_3_joint": wrist}}), planner("ur5")
    for seed in range(20, 32):
        for move in (step for step in using.plan(task, seed).steps if step.action == "move"):
            assert np.ptp(move.positions, axis=0).max() < pi + 0.1


def test_a_goal_of_joint_values_is_reached_as_it_is_given():
    task = Problem(objects=(), goals=[{"joints": {"wrist_3_joint": 6.0}}])
    assert planner("ur5").plan(task).steps[0].positions[-1, -1] == 6.0
