"""Perceived objects that touch, overlap as estimates do, and lie on each other."""

import numpy as np
import pytest
from scenes import box, grips, planner, problem

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.stacking.covering import covered_areas
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject

X, Y = 0.35, 0.3
CELL = 0.003
TRAY = box("tray", -0.35, 0.3, (0.36, 0.36, 0.04), fixed=True) | {
    "shape": "container",
    "wall": 0.005,
}


def block(name, x, y, size, level=0.0, yaw=0.0):
    """As perception gives it: columns that reach down to its support."""
    heights = np.full((round(size[1] / CELL), round(size[0] / CELL)), size[2])
    fields = {"shape": "surface", "heights": heights.tolist(), "resolution": CELL}
    xyz = (x, y, level + size[2] / 2)
    return {"id": name, "xyz": xyz, "rpy": (0, 0, yaw), "clearable": False, **fields}


def plan_for(name, *things, tray=TRAY, **options):
    task = problem([*things, tray], {"place": name, "into": "tray"})
    return planner().plan(task, **options)


def tcp_path(move, arm):
    cell = planner().cell
    rows = (dict(zip(move.joints, row, strict=True)) for row in move.positions)
    return np.array([cell.tcp_pose(arm, cell.configuration(row, ""))[:3, 3] for row in rows])


@pytest.mark.parametrize("seed", range(5))
def test_of_two_bars_that_cross_the_higher_covers_the_lower(seed):
    random = np.random.default_rng(seed)
    yaw, turn = random.uniform(-3, 3), random.uniform(0.8, 2.3)
    lower = SceneObject(**block("lower", X, Y, (0.15, 0.03, 0.02), yaw=yaw))
    upper = SceneObject(**block("upper", X, Y, (0.15, 0.03, 0.05), yaw=yaw + turn))
    over, under = covered_areas(shape_of(lower), lower.pose, shape_of(upper), upper.pose)
    assert under == 0
    assert over == pytest.approx(0.03**2 / np.sin(turn), rel=0.35)
    beside = lower.pose @ from_xyz_rpy((0, 0.029, 0.015))
    assert covered_areas(shape_of(lower), lower.pose, shape_of(upper), beside)[0] < 1.5e-4


def test_the_upper_of_two_that_cross_is_lifted_straight_out_and_the_lower_is_refused():
    bars = block("lower", X, Y, (0.15, 0.03, 0.02)), block("upper", X, Y, (0.03, 0.15, 0.06))
    plan = plan_for("upper", *bars)
    assert plan.solved, plan.reason
    grasp = next(n for n, step in enumerate(plan.steps) if step.action == "grasp")
    path = tcp_path(plan.steps[grasp + 1], plan.steps[grasp].arm)
    clear = (path[:, 2] > path[0, 2] + 0.025).argmax()
    assert abs(path - path[0])[:clear, :2].max() < 0.001
    assert "upper rests on lower" in plan_for("lower", *bars).reason


def test_neighbours_whose_outlines_overlap_do_not_rest_on_each_other():
    low = block("low", X, Y, (0.09, 0.03, 0.04))
    assert plan_for("low", low, block("tall", X + 0.058, Y, (0.03, 0.03, 0.06), 0.002)).solved


def test_fingers_open_only_as_far_as_they_fit_between_neighbours():
    sides = [block(f"side {y}", X, Y + y * 0.06, (0.2, 0.03, 0.03)) for y in (-1, 1)]
    plan = plan_for("bar", block("bar", X, Y, (0.15, 0.03, 0.03)), *sides)
    assert plan.solved, plan.reason
    assert [step[0] for step in grips(plan)] == ["grasp", "release"]
    assert next(s for s in plan.steps if s.action == "release").position < 0.015 + 0.008


@pytest.mark.parametrize(("depth", "upright"), [(0.08, False), (0.035, False), (0.08, True)])
def test_an_object_goes_on_top_of_what_fills_a_container_if_it_stays_inside(depth, upright):
    tray = TRAY | {"size": (0.3, 0.3, depth), "xyz": (-0.35, 0.3, depth / 2)}
    layer = block("layer", -0.35, 0.3, (0.27, 0.27, 0.025), 0.005) | {"upright": upright}
    bar = block("bar", X, Y, (0.09, 0.03, 0.03))
    plan = plan_for("bar", bar, layer, tray=tray, trials=1500)
    assert plan.solved == (depth > 0.05 and not upright), plan.reason
    if plan.solved:
        release = next(n for n, step in enumerate(plan.steps) if step.action == "release")
        path = tcp_path(plan.steps[release - 1], plan.steps[release].arm)
        assert 0.03 + 0.005 < path[-1, 2] - path[0, 2] < 0.03 + 0.012


def test_a_long_surface_is_lowered_on_a_slant_so_that_a_hanging_end_cannot_jam():
    plan = plan_for("bar", block("bar", X, Y, (0.18, 0.03, 0.03)))
    grasp, release = (n for n, step in enumerate(plan.steps) if step.action != "move")
    path = tcp_path(plan.steps[release - 1], plan.steps[grasp].arm)
    last = path[np.linalg.norm(path - path[-1], axis=1) < 0.06][0] - path[-1]
    assert 0.3 < np.hypot(*last[:2]) / last[2] < 0.8
