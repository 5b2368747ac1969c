"""Problems given as end-effector keyframes."""

from math import pi

import numpy as np
import pytest
from scenes import box, grips, planner, problem, solved

from tamp_sampler_ros.apps.viewer.playback import Playback
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import separation

DOWN = (pi, 0, 0)


def keyframe(gripper, x, y, z, **more):
    return {"gripper": gripper, "xyz": (x, y, z), "rpy": DOWN, "arm": "left", **more}


def carry(name, start, end, **more):
    return [keyframe("closed", *start, carried=name), keyframe("open", *end, carried=name, **more)]


def test_the_objects_pose_binds_but_not_the_arm():
    frames = carry("a", (0.4, -0.8, 0.02), (-0.4, -0.8, 0.026))
    plan, end = solved(problem([box("a", 0.4, -0.8)], keyframes=frames))
    assert {arm for _, arm, _ in grips(plan)} == {"right"}
    assert end.objects["a"].pose == pytest.approx(
        problem([box("a", -0.4, -0.8)], keyframes=frames).find("a").pose, abs=1e-3
    )


def test_a_cube_changes_hands_when_any_face_may_be_up():
    frames = carry("a", (0.4, 0.9, 0.025), (0.4, -0.9, 0.025), tolerance={"rpy": (pi, pi, pi)})
    plan, end = solved(problem([box("a", 0.4, 0.9, (0.05,) * 3)], keyframes=frames))
    assert [action for action, *_ in grips(plan)] == ["grasp", "grasp", "release", "release"]
    assert end.objects["a"].xyz == pytest.approx((0.4, -0.9, 0.025), abs=1e-3)


def test_a_tolerance_gets_round_an_obstacle_and_later_keyframes_follow_their_reference():
    slack = {"xyz": (0.08, 0, 0)}
    post = box("post", -0.3, 0.3, (0.01, 0.01, 0.01), fixed=True, support=False)
    frames = carry("a", (0.3, 0.3, 0.02), (-0.3, 0.3, 0.02), tolerance=slack)
    frames += carry("b", (0.3, 0.5, 0.02), (-0.3, 0.3, 0.06), reference="a", tolerance=slack)
    end = solved(problem([box("a", 0.3, 0.3), box("b", 0.3, 0.5), post], keyframes=frames))[
        1
    ].objects
    assert 0.02 < abs(end["a"].xyz[0] + 0.3) <= 0.0801
    assert end["a"].xyz[1] == pytest.approx(0.3, abs=1e-3)
    assert np.subtract(end["b"].xyz, end["a"].xyz) == pytest.approx((0, 0, 0.04), abs=1e-3)


def test_a_carried_object_passes_its_via_pose():
    frames = carry("a", (0.3, 0.3, 0.02), (-0.3, 0.3, 0.02))
    frames.insert(1, keyframe("closed", 0, 0.1, 0.4, carried="a"))
    task = problem([box("a", 0.3, 0.3)], keyframes=frames)
    solved(task)
    via = planner().plan(task, keyframes_only=True).keyframes[1].objects["a"]
    assert via.xyz == pytest.approx((0, 0.1, 0.4), abs=1e-3)


@pytest.mark.parametrize("cell", ["dual_panda", "mobile_pandas"])
def test_an_empty_hand_goes_to_a_pose(cell):
    task = problem([], keyframes=[keyframe("open", 0.3, -0.3, 0.3, arm="right")])
    robots = planner(cell).cell
    end = robots.configuration(solved(task, planner(cell))[1].joints)
    assert max(separation(robots.tcp_pose("right", end), task.keyframes[0].pose)) < 1e-3


def test_the_named_arm_binds_an_empty_hand():
    plan = planner().plan(problem([], keyframes=[keyframe("open", 0.3, -0.9, 0.3)]))
    assert (plan.failure.arm, plan.failure.limit) == ("left", "reach")


def test_two_objects_in_hands_without_names_are_told_apart():
    a, b = (
        carry("a", (0.3, 0.5, 0.02), (-0.3, 0.5, 0.02)),
        carry("b", (0.3, -0.5, 0.02), (-0.3, -0.5, 0.02)),
    )
    frames = [frame | {"arm": None} for frame in (a[0], b[0], a[1], b[1])]
    end = solved(problem([box("a", 0.3, 0.5), box("b", 0.3, -0.5)], keyframes=frames))[1].objects
    assert [end[name].xyz[1] for name in "ab"] == pytest.approx([0.5, -0.5], abs=1e-3)
    with pytest.raises(InputError, match=r"keyframes\[0\].carried"):
        planner().plan(problem([box("a", 0.3, 0.5)], keyframes=a[1:]))


def test_what_a_keyframe_has_placed_is_not_taken_off_again():
    frames = carry("a", (0.3, 0.5, 0.02), (-0.3, 0.5, 0.06)) + carry(
        "b", (-0.3, 0.5, 0.02), (0, 0.2, 0.02)
    )
    plan = planner().plan(problem([box("a", 0.3, 0.5), box("b", -0.3, 0.5)], keyframes=frames))
    assert "a rests on b" in plan.reason


def by_the_right_arm(frames):
    return [frame | {"arm": "right"} for frame in frames]


def test_the_idle_arm_does_not_take_away_what_a_via_pose_is_relative_to():
    frames = carry("a", (0.3, 0.4, 0.02), (-0.3, 0.4, 0.02))
    frames.insert(1, keyframe("closed", 0.3, -0.1, 0.3, carried="a", reference="b"))
    frames += by_the_right_arm(carry("b", (0.3, -0.1, 0.02), (-0.3, -0.5, 0.02)))
    task = problem([box("a", 0.3, 0.4), box("b", 0.3, -0.1)], keyframes=frames)
    playback = Playback(planner().cell, task, solved(task)[0])
    moments = (playback.at(t).poses for t in np.arange(0, playback.duration, 0.05))
    offsets = np.array([(poses["a"] - poses["b"])[:3, 3] for poses in moments])
    assert np.linalg.norm(offsets - (0, 0, 0.28), axis=1).min() < 0.005


def test_the_idle_arm_does_not_take_away_what_is_about_to_carry_something():
    frames = carry("a", (0.3, 0.4, 0.02), (0.3, -0.1, 0.06), reference="b")
    frames += carry("a", (0.3, -0.1, 0.06), (-0.3, 0.4, 0.02))
    frames += by_the_right_arm(carry("b", (0.3, -0.1, 0.02), (-0.3, -0.5, 0.02)))
    plan, _ = solved(problem([box("a", 0.3, 0.4), box("b", 0.3, -0.1)], keyframes=frames))
    assert [name for *_, name in grips(plan)[:3]] == ["a", "a", "a"]
