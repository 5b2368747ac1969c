"""Grasps whose width is only an estimate, against MuJoCo."""

from functools import cache

import numpy as np
import pytest
from simulated import BAR, GOAL, TABLE, handover, load_cell
from surfaces import as_surface

from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.execution.transport import ControllerFailure
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, shove
from tamp_sampler_ros.simulation.scenarios.household import household
from tamp_sampler_ros.simulation.world import World

LIFTED = 4  # steps of the handover


class ShortOfShut(SimulatedRobot):
    """Its fingers go only a quarter of their stroke past their goal, as under ros2_control."""

    def grip(self, arm, position, force):
        self.drive(arm, max(position - 0.01, 0.0) if force else position, force)


@cache
def believed(regular):
    return BAR if regular else as_surface(BAR)


def bench(robot, true_width, estimate, regular=False, steps=None, opened=0.08):
    """A supervisor, and its run of the handover for a bar that is not as wide as it looks."""
    problem, plan = handover()
    truth = BAR.model_copy(update={"size": (true_width, *BAR.size[1:]), "mass": 0.02})
    robot = robot(World(load_cell(), Scene(objects=(TABLE, truth))))
    supervisor = Supervisor(load_cell(), robot, ExecutionSettings(speed=1.0))
    widths = {"grasp": estimate, "release": opened}
    edited = [
        step.model_copy(update={"position": widths[step.action] / 2})
        if isinstance(step, Grip)
        else step
        for step in plan.steps[:steps]
    ]
    problem = problem.model_copy(update={"objects": (TABLE, believed(regular))})
    return robot, supervisor, lambda: supervisor.run(problem, Plan(solved=True, steps=edited))


@pytest.mark.parametrize("robot", [SimulatedRobot, ShortOfShut])
@pytest.mark.parametrize(("width", "estimate"), [(0.0025, 0.015), (0.01, 0.06), (0.04, 0.02)])
def test_the_fingers_close_until_they_hold(robot, width, estimate):
    robot, supervisor, run = bench(robot, width, estimate, steps=LIFTED)
    run()
    assert robot.world.holders() == {"bar": {"left"}}
    assert robot.world.true_scene().find("bar").xyz[2] > 0.15
    assert -robot.world.data.actuator_force[7] / 2 > 12  # the servo cannot aim past shut
    assert 2 * supervisor.hands.held["left"].width == pytest.approx(width, abs=0.0007)
    assert supervisor.hands.into(Scene(objects=()), robot.world.q).find("bar").held_by == "left"


@pytest.mark.parametrize("robot", [SimulatedRobot, ShortOfShut])
def test_fingers_that_shut_have_missed(robot):
    robot, supervisor, run = bench(robot, 0.04, 0.04)
    shove(robot.world, "bar", (0.2, 0, 0))
    with pytest.raises(Fault) as raised:
        run()
    assert raised.value.cause == "empty_grasp"
    assert not supervisor.hands.held


def test_a_regular_shape_must_be_as_wide_as_planned():
    *_, run = bench(SimulatedRobot, 0.02, 0.04, regular=True)
    with pytest.raises(Fault, match="without finding"):
        run()


class Stalling(SimulatedRobot):
    """The fingers of `arm` stop 3 mm a side short of the bar."""

    arm = "right"

    def grip(self, arm, position, force):
        if arm == self.arm and force:
            self.drive(arm, 0.023, force)
        else:
            super().grip(arm, position, force)


@pytest.mark.parametrize(("estimate", "regular"), [(0.04, True), (0.043, True), (0.04, False)])
def test_the_giver_keeps_hold_if_the_taker_stalls_short_of_the_object(estimate, regular):
    robot, supervisor, run = bench(Stalling, 0.04, estimate, regular)
    with pytest.raises(Fault, match="right gripper stalled"):
        run()
    assert robot.world.holders() == {"bar": {"left"}}
    assert list(supervisor.hands.held) == ["left"]


def test_a_pick_that_stalls_short_of_the_object_is_not_lifted():
    robot, supervisor, run = bench(Stalling, 0.04, 0.04, regular=True)
    robot.arm = "left"
    with pytest.raises(Fault, match="left gripper stalled") as raised:
        run()
    assert raised.value.cause == "empty_grasp"
    assert not supervisor.hands.held


@pytest.mark.parametrize("estimate", [0.037, 0.043])
def test_a_box_whose_width_is_a_little_off_is_handed_over(estimate):
    robot, _, run = bench(SimulatedRobot, 0.04, estimate, regular=True, steps=9)
    run()
    assert robot.world.holders() == {"bar": {"right"}}


class Franka(SimulatedRobot):
    """A grasp fails, and the fingers go slack, unless it ends within 5 mm of the given width."""

    asked = None

    def grip(self, arm, position, force):
        self.asked = position if force else None
        super().grip(arm, position, force)

    def failure(self):
        if self.asked is not None and abs(self.world.q[7] - self.asked) > 0.0025:
            return ControllerFailure((self.world.cell.joints[7],), "its driver aborted")
        return None


def test_a_grasp_that_the_driver_reports_as_failed_holds_nothing():
    _, supervisor, run = bench(Franka, 0.033, 0.04, regular=True, steps=LIFTED)
    with pytest.raises(Fault, match="does not hold bar: its driver aborted"):
        run()
    assert not supervisor.hands.held


def test_such_a_driver_holds_an_estimated_width_once_it_is_given_the_true_one():
    robot, _, run = bench(Franka, 0.02, 0.04, steps=LIFTED)
    run()
    assert robot.world.holders() == {"bar": {"left"}}


def test_a_jammed_gripper_has_not_stopped_on_anything():
    robot, _, run = bench(SimulatedRobot, 0.04, 0.04)
    robot.spoil("left", "jam")
    with pytest.raises(Fault, match="stalled"):
        run()


def test_what_is_wider_than_it_looked_is_handed_over_and_let_go():
    robot, _, run = bench(SimulatedRobot, 0.04, 0.02, opened=0.036)
    run()
    assert not robot.world.holders()
    assert np.allclose(robot.world.true_scene().find("bar").xyz, GOAL, atol=0.004)


def test_a_thin_part_that_is_dropped_is_missed():
    robot, supervisor, run = bench(SimulatedRobot, 0.0025, 0.015, steps=LIFTED)
    run()
    knock(robot.world, "left")
    robot.wait(0.5)
    assert supervisor.hands.lost(robot.world.q) == ["left"]
    supervisor.free_hands()
    assert not supervisor.hands.held
    assert not supervisor.hands.uncertain


def test_a_hand_is_not_taken_for_empty_while_a_thin_part_may_hang_in_it():
    cell = load_cell()
    wide, thin = (cell.configuration({"left_panda_finger_joint1": v}) for v in (0.02, 0.001))
    hands = Hands(cell, 0.12)
    hands.take("left", believed(False), wide, 0.04)
    hands.review(thin)
    assert list(hands.uncertain) == ["left"]


def test_what_lies_in_the_bounds_of_a_held_object_stays_in_the_scene():
    cell, banana = load_cell(), as_surface(household("banana", 0, 0.4, 0.3))
    nut = SceneObject(id="nut", shape="box", size=(0.01,) * 3, xyz=(0.4, 0.278, 0.005))
    double = as_surface(household("banana", 0, 0.403, 0.3), 1.0, id="double")
    hands = Hands(cell, 0.12)
    hands.take("left", banana, cell.home, 0.04)
    seen = hands.into(Scene(objects=(nut, double)), cell.home)
    assert [thing.id for thing in seen.objects] == ["nut", "banana"]


def test_a_tray_stays_in_the_scene_while_a_bowl_is_lowered_into_it():
    cell, bowl = load_cell(), as_surface(household("bowl", 0, 0.4, 0.3))
    tray = SceneObject(
        id="tray", shape="container", size=(0.3, 0.3, 0.06), wall=0.006, xyz=(0.4, 0.3, 0.03)
    )
    hands = Hands(cell, 0.12)
    hands.take("left", bowl, cell.home, 0.04)
    seen = hands.into(Scene(objects=(tray,)), cell.home)
    assert [thing.id for thing in seen.objects] == ["tray", "bowl"]


def test_shut_fingers_inside_a_bowl_do_not_make_it_a_phantom():
    cell = load_cell()
    q = cell.configuration({"left_panda_finger_joint1": 0.0})
    tcp = from_xyz_rpy(cell.tcp_pose("left", q)[:3, 3])
    bowl, apple = (as_surface(household(kind)).moved(tcp) for kind in ("bowl", "apple"))
    bowl = bowl.moved(tcp @ from_xyz_rpy((0, 0, -0.015)))
    assert Hands(cell, 0.12).into(Scene(objects=(bowl, apple)), q).objects == (bowl,)
