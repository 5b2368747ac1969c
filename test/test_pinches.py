"""Grasps of a perceived surface leave room for what the camera has got wrong."""

import numpy as np
import pytest
from scenes import planner

from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.robot.end_effectors.antipodal import find_pinches
from tamp_sampler_ros.robot.end_effectors.base import GraspRequest

STEP, UP = 0.002, (0.0, 0.0, 1.0)


def pinches(heights):
    """The grasps of columns, with heights above their base, and the gripper's sizes."""
    shape, jaws = Columns.of_surface(heights, None, STEP), planner().robot.hands[0].jaws
    found = find_pinches(shape, jaws, GraspRequest(UP, (UP,), 0.002, 0.007, thorough=True))
    for pinch in found:
        pinch.pose[2, 3] += heights.max() / 2
    return found, jaws


def grid(length, width):
    halves = (np.arange(-side / 2, side / 2, STEP) + STEP / 2 for side in (length, width))
    return np.meshgrid(*halves)


@pytest.mark.parametrize("neck", [0.012, 0.02, 0.03])
def test_fingertips_stay_well_above_a_ledge(neck):
    """A bottle that is too wide for the gripper, but for its neck."""
    radius = np.hypot(*grid(0.1, 0.1))
    found, jaws = pinches(np.select([radius < 0.016, radius < 0.05], [0.1 + neck, 0.1]))
    from_above = [pinch.pose for pinch in found if pinch.pose[2, 0] < -0.99]
    assert from_above or neck < 0.02
    assert all((pose @ (jaws.tip, 0, 0, 1))[2] > 0.11 for pose in from_above)


@pytest.mark.parametrize(("radius", "lacking"), [(0.035, 0.012), (0.036, 0.008), (0.045, 0.025)])
def test_the_fingers_clear_a_roller_whose_far_side_was_cut_short(radius, lacking):
    _, y = grid(0.12, 2 * radius)
    tops = radius + np.sqrt(radius**2 - y**2)
    found, _ = pinches(np.where(y < radius - lacking, tops, 0.0))
    assert found or radius > 0.04
    assert all(abs(p.pose[1, 3]) + radius < p.width / 2 + p.room for p in found)


def test_no_grasp_is_offered_at_which_a_large_object_would_swing():
    """A slab that is too wide for the gripper, but for a fin at one end."""
    x, y = grid(0.4, 0.12)
    assert not pinches(np.where((x > 0.16) & (abs(y) < 0.01), 0.1, 0.05) * (abs(y) < 0.058))[0]


def test_a_heavy_thing_is_not_held_where_only_friction_keeps_it_from_turning():
    """A dumb-bell with unequal ends, both too wide for the gripper."""
    x, y = grid(0.26, 0.1)
    tops = np.where((x < -0.02) | (x > 0.09), 0.07, 0.05 * (abs(y) < 0.02))
    centre = (x * tops).sum() / tops.sum()
    assert all(abs(pinch.pose[0, 3] - centre) < 0.025 for pinch in pinches(tops)[0])


def test_the_fingers_are_squared_to_a_flaring_wall():
    """Else they would turn the bowl, and press it onto its support when it is put down."""
    radius, slope = np.hypot(*grid(0.16, 0.16)), 0.4
    tops = np.clip((radius - 0.05) / slope, 0.005, 0.06) * (radius < 0.08)
    bottoms = np.clip((radius - 0.056) / slope, 0.0, tops)
    shape, jaws = Columns.of_surface(tops, bottoms.tolist(), STEP), planner().robot.hands[0].jaws
    found = find_pinches(shape, jaws, GraspRequest(UP, (UP,), 0.002, 0.007))
    best = min(found, key=lambda pinch: pinch.cost)
    assert abs(best.pose[2, 2]) == pytest.approx(0.37, abs=0.1)
    assert all(pinch.cost > best.cost + 0.5 for pinch in found if abs(pinch.pose[2, 2]) < 0.15)
