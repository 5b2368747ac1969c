"""What one arm was shown, the planner does with whichever arms it needs."""

import numpy as np
import pytest
from replay import replay

from benchmarks.lessons import lesson
from benchmarks.tabletop import TABLE, Table
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce

CELL = Cell.load(config_path("cells", "dual_panda.yaml"))


def planned(task, table):
    keyframes = reproduce(task, table.scene()).keyframes
    assert {keyframe.arm for keyframe in keyframes} == {"left"}
    problem = Problem(objects=(TABLE, *table.things), keyframes=keyframes)
    plan = Planner(CELL).plan(problem, timeout=60)
    assert plan.solved, plan.reason
    return keyframes, plan, replay(CELL, problem, plan)


@pytest.mark.parametrize(("start", "arms"), [(-0.4, ["right"]), (0.5, ["left", "right"])])
def test_the_other_arm_or_a_handover(start, arms):
    table = Table(np.random.default_rng(0))
    cube = table.add((0.05,) * 3, at=(0.45, start), color="red")
    table.add((0.05, 0.03), at=(0.4, -0.55), color="red")
    _, plan, end = planned(load(Task, config_path("tasks", "stacking.yaml")), table)
    assert [step.arm for step in plan.steps if step.action == "grasp"] == arms
    assert end.objects[cube.id].xyz == pytest.approx((0.4, -0.55, 0.055), abs=0.003)


def test_the_plan_passes_a_learned_via_pose():
    table = Table(np.random.default_rng(0))
    table.add((0.06, 0.035, 0.05), at=(0.4, 0.45), kind="item", checked=False)
    table.add((0.04, 0.08), at=(0.0, 0.1), kind="scanner")
    table.add((0.07, 0.02), at=(-0.4, 0.45), kind="belt")
    (_, via, _), plan, _ = planned(learn(lesson("past_scanner", 100)).task, table)
    tcp = [
        CELL.tcp_pose("left", CELL.configuration(dict(zip(step.joints, q, strict=True))))[:3, 3]
        for step in plan.steps
        if step.action == "move"
        for q in step.positions
    ]
    assert np.linalg.norm(np.subtract(tcp, via.xyz), axis=1).min() < 0.03
