"""Carried objects stay level, as Pinocchio's kinematics has it."""

import numpy as np
import pytest
from scenes import box, pad, planner, problem, solved

from benchmarks.families import draw
from benchmarks.report import planner_for


def tilts(cell, task, plan):
    """For each move of each held object, its degrees of tilt from the move's start."""
    q, holding = cell.configuration(task.start), set()
    for step in plan.steps:
        if step.action != "move":
            holding ^= {step.arm}
            continue
        path = np.tile(q, (len(step.times), 1))
        path[:, [cell.index[joint] for joint in step.joints]] = step.positions
        q = path[-1]
        for arm in holding:
            turns = np.array([cell.tcp_pose(arm, point)[:3, :3] for point in path])
            yield np.degrees(np.arccos((turns @ turns[0, 2])[:, 2].clip(-1, 1)))


@pytest.mark.parametrize("family", ["pick_place", "shelf", "handover"])
def test_a_carry_tilts_little_more_than_its_goal_needs(family):
    for seed in range(6):
        task = draw(family, seed)
        using = planner_for(task.cell)
        carries = list(tilts(using.cell, task, solved(task, using, seed=seed)[0]))
        assert carries
        assert all(angles.max() <= angles[-1] + 15 for angles in carries)


@pytest.mark.parametrize("to", [(-0.45, 0.4), (-0.4, -0.6)], ids=["one arm", "handover"])
@pytest.mark.parametrize("kind", [{"shape": "container", "wall": 0.004}, {"upright": True}])
def test_an_upright_object_stays_within_five_degrees(kind, to):
    wall = box("wall", 0, 0.2, (0.02, 0.3, 0.25), fixed=True, support=False)
    cup = box("cup", 0.45, 0.5, (0.06, 0.06, 0.13)) | kind
    task = problem([cup, wall, pad("goal", *to, 0.12)], {"place": "cup", "onto": "goal"})
    for seed in range(3):
        plan = solved(task, seed=seed)[0]
        assert max(angles.max() for angles in tilts(planner().cell, task, plan)) < 5
