"""Faults injected into the simulator node over DDS, by topics and by the controllers' actions."""

import copy
import signal
from array import array
from pathlib import Path

import numpy as np
import pytest
from action_msgs.msg import GoalStatus
from ros_graph import Graph
from ros_robot import HANDOVER, SWING, Robot
from sensor_msgs.msg import JointState

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros import client
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_goals import joints_to_msg

pytestmark = pytest.mark.faults
ACTIONS = pytest.param("actions", marks=pytest.mark.full_ros("control_msgs"))


@pytest.fixture(scope="module", params=["topics", ACTIONS])
def started(request, ros_domain, tmp_path_factory):
    graph = Graph(f"/{request.param}", tmp_path_factory.mktemp("nodes"))
    request.addfinalizer(graph.close)  # noqa: PT021 (also if the nodes fail to start)
    return Robot(graph, request.param)


@pytest.fixture
def robot(started):
    started.reset()
    return started


def swinging(robot):
    """Both arms in the middle of a slow move."""
    run = robot.execute(robot.plan(SWING), speed=0.1)
    robot.until_moving()
    return run


def carrying(robot):
    """The left arm on its way with the bar."""
    run = robot.execute(robot.plan(HANDOVER), speed=0.5)
    run.reaches("carrying")
    robot.until_moving(["left"])
    return run


def assert_cut_short(robot):
    joints = robot.truth().joints
    assert joints.position[joints.name.index("right_panda_joint1")] < 0.9


def test_odd_joint_states_do_no_harm_to_a_handover(robot):
    for quirk in ("shuffled", "split", "nan_velocity", "past_limit", "extra_turn"):
        robot.inject(quirk)
    robot.pause(0.1)
    result = robot.run_task(goals=HANDOVER).result()
    assert result.success, result.message
    truth = robot.truth()
    assert (truth.reached, truth.goals, truth.hits) == (1, 1, [])


def test_both_arms_share_a_start_and_move_at_a_fifth_of_full_speed(robot):
    run = robot.execute(robot.plan(SWING), speed=0.0)
    robot.until_moving()
    move = robot.motions[-1].move
    assert {"left_panda_joint1", "right_panda_joint1"} <= set(move.joints)
    assert 0.2 < max(map(abs, move.velocities)) <= 0.2 * 2.175 * 1.02
    assert run.result().success


@pytest.mark.parametrize(
    ("fault", "by_topics", "by_actions"),
    [
        ("abort", "tracking_error", "controller_failed"),
        ("silent", "stale_joint_states", "stale_joint_states"),
        ("clock_back", "clock", "clock"),
    ],
)
def test_a_fault_during_a_move_stops_both_arms(robot, fault, by_topics, by_actions):
    run = swinging(robot)
    robot.inject(fault, "left")
    robot.assert_stopped(run.result(), by_topics if robot.grips else by_actions)
    assert_cut_short(robot)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("deaf", "tracking_error"), ("short", "not_arrived")],
)
def test_a_controller_that_does_not_do_as_told_is_found_out(robot, fault, cause):
    robot.inject(fault, "left")
    result = robot.execute(robot.plan(SWING), speed=0.3).result()
    robot.assert_stopped(result, cause)
    assert "left_panda_joint1" in result.message


def test_an_arm_at_half_speed_is_waited_for(robot):
    robot.inject("lag", "left")
    result = robot.execute(robot.plan(SWING), speed=0.3).result()
    assert result.success, result.message


def test_a_second_publisher_of_joint_states_stops_a_run_on_its_path_and_refuses_the_next(robot):
    plan, run = robot.plan(SWING), swinging(robot)
    node, zeros = robot.graph.node, JointState(name=robot.cell.joints, position=[0.0] * 16)
    publisher = node.create_publisher(JointState, "joint_states", 10)
    timer = node.create_timer(0.02, lambda: publisher.publish(zeros))
    try:
        robot.assert_stopped(run.result(), "tracking_error stale_joint_states")
        assert "two nodes" in robot.execute(plan).result().message
    finally:
        timer.cancel()
    assert_cut_short(robot)
    assert robot.truth().joints.position[1:7] == pytest.approx(robot.cell.home[1:7], abs=0.005)
    robot.pause(2.0)


def test_the_stop_service_ends_whatever_runs(robot):
    assert robot.graph.stop() == "nothing was running"
    run = swinging(robot)
    assert robot.graph.stop() == "the run was stopped"
    robot.assert_at_rest()
    robot.assert_stopped(run.result(), "cancelled")
    assert_cut_short(robot)


def test_ctrl_c_stops_a_goal_whose_acknowledgement_was_lost(robot, monkeypatch):
    def lost(future, what, *arguments, outcome=client.outcome):
        if "execute" not in what:
            return outcome(future, what, *arguments)
        robot.until_moving()
        raise KeyboardInterrupt

    plan = robot.plan(SWING)
    monkeypatch.setattr(client, "outcome", lost)
    with pytest.raises(KeyboardInterrupt):
        robot.execute(plan, speed=0.05)
    robot.assert_at_rest()
    assert_cut_short(robot)


def test_a_plan_request_with_a_camera_s_whole_cloud_does_not_disturb_a_run(robot):
    scene = copy.deepcopy(robot.scenes[-1])
    wall = np.random.default_rng(0).uniform((3, -1, 0), (3.01, 1, 1), (640 * 480, 3))
    cloud = msg.SceneObject(id="cloud", shape="points", resolution=0.02, fixed=True)
    cloud.points = array("d", wall.tobytes())
    scene.objects.append(cloud)
    start = joints_to_msg(robot.cell.named(robot.cell.home))
    run = robot.execute(robot.plan(SWING), speed=0.002)
    run.reaches("moving")
    plan = robot.plan(SWING, scene=scene, start=start)
    children = Path(f"/proc/{robot.nodes['planner'].popen.pid}/task").glob("*/children")
    assert any(file.read_text() for file in children)
    robot.graph.stop()
    robot.assert_stopped(run.result(), "cancelled")
    assert "stopping the arms" not in robot.nodes["watchdog"].output
    robot.reset()
    assert robot.execute(plan).result().success


@pytest.mark.parametrize("fault", ["jam", "hunt"])
def test_the_giver_keeps_hold_when_the_taker_fails_to_grasp(robot, fault):
    run = carrying(robot)
    robot.inject(fault, "right")
    commands = len(robot.grips.get("left", ()))
    robot.assert_stopped(run.result(), "gripper_stalled")
    assert robot.holder() == "left"
    assert len(robot.grips.get("left", ())) == commands


def test_a_grasp_of_nothing_is_noticed(robot):
    plan = robot.plan(HANDOVER, scene=robot.scenes[-1])  # given a scene, the node does not look
    robot.inject("shove", object="bar", offset=[-0.6, 0.2, 0.0])
    robot.assert_stopped(robot.execute(plan).result(), "empty_grasp")


def test_a_dropped_object_stops_the_run(robot):
    def lifted():  # or it would be knocked into the table
        [bar] = (thing for thing in robot.truth().scene.objects if thing.id == "bar")
        return bar.pose.position.z > 0.12

    run = carrying(robot)
    wait_until(lifted, "the bar to be lifted")
    robot.inject("drop", "left")
    robot.assert_stopped(run.result(), "dropped")


def test_after_a_cancel_the_hand_holds_on_and_the_run_can_be_recovered_and_planned_again(robot):
    run = carrying(robot)
    run.handle.cancel_goal_async()
    result = run.result()
    assert run.handle.status == GoalStatus.STATUS_CANCELED
    robot.assert_stopped(result, "cancelled")
    assert robot.holder() == "left"
    problem = load(Problem, Path(result.log, "001-problem.yaml"))
    assert Planner(Cell.load(problem.cell)).plan(problem, timeout=60).solved
    recovery = robot.run_task(recover=True).result()
    assert recovery.success, recovery.message
    assert robot.holder() == ""
    assert robot.truth().joints.position[:7] == pytest.approx(robot.cell.home[:7], abs=0.01)


def test_a_cancel_during_planning_moves_nothing(robot):
    count = len(robot.motions)
    tangle = msg.Goal()
    tangle.joints.name, tangle.joints.position = ["left_panda_joint2"], [1.7]
    run = robot.run_task(goals=[*HANDOVER, tangle])
    run.reaches("planning")
    run.handle.cancel_goal_async()
    robot.assert_stopped(run.result(), "cancelled")
    assert len(robot.motions) == count


def test_a_second_request_is_refused_and_the_first_goes_on(robot):
    first, second = robot.plan(SWING), robot.plan(HANDOVER)
    run = robot.execute(first, speed=0.3)
    assert robot.execute(second).result().cause == "busy"
    assert run.result().success
    assert robot.execute(second).result().cause == "start_changed"
    assert robot.execute(first).result().cause == "bad_request"


def test_a_plan_for_a_scene_that_has_changed_is_refused(robot):
    plan, count = robot.plan(HANDOVER), len(robot.motions)
    robot.inject("shove", object="bar", offset=[0.0, 0.05, 0.0])
    robot.assert_stopped(robot.execute(plan).result(), "scene_changed")
    assert len(robot.motions) == count


def test_ctrl_c_brakes_before_the_planner_node_ends(robot):
    run = swinging(robot)
    result = run.handle.get_result_async()
    assert robot.nodes["planner"].stop(signal.SIGINT) == 0
    robot.assert_stopped(wait_until(result.result, "the result").result, "cancelled")
    assert_cut_short(robot)
    robot.restart_planner()


def test_a_planner_that_wakes_after_the_watchdog_s_stop_sends_nothing(robot):
    run = robot.execute(robot.plan(SWING), speed=0.02)
    run.reaches("moving")
    robot.pause(4.0)
    planner, count = robot.nodes["planner"].popen, len(robot.motions)
    planner.send_signal(signal.SIGSTOP)
    try:
        robot.nodes["watchdog"].wait_for("stopping the arms", 20)
        robot.pause(1.0)
        rest = robot.truth().joints.position
        run.handle.cancel_goal_async()
    finally:
        planner.send_signal(signal.SIGCONT)
    robot.assert_stopped(run.result(), "interrupted cancelled")
    assert robot.truth().joints.position == pytest.approx(rest, abs=1e-4)
    assert len(robot.motions) == count
    assert robot.run_task(recover=True).result().success


def test_the_planner_brakes_for_a_killed_watchdog_and_does_not_move_until_it_is_back(robot):
    run = robot.execute(robot.plan(SWING), speed=0.02)
    run.reaches("moving")
    robot.nodes["watchdog"].stop(signal.SIGKILL)
    robot.assert_stopped(run.result(), "no_watchdog")
    assert_cut_short(robot)
    assert "no watchdog" in robot.run_task(recover=True).result().message
    robot.nodes["watchdog"] = robot.graph.start("watchdog", **robot.settings)
    assert robot.run_task(recover=True).result().success


def test_the_watchdog_brakes_for_a_killed_planner_whose_successor_puts_the_bar_down(robot):
    watchdog = robot.nodes["watchdog"]
    assert "stopping the arms" not in watchdog.output
    robot.execute(robot.plan(HANDOVER), speed=0.1).reaches("carrying")
    robot.until_moving(["left"])
    robot.nodes["planner"].stop(signal.SIGKILL)
    watchdog.wait_for("stopping the arms", 20)
    robot.pause(0.5)
    robot.assert_at_rest()
    move, joints = robot.motions[-1].move, robot.truth().joints
    ends = dict(zip(move.joints, move.positions[-len(move.joints) :], strict=True))
    now = dict(zip(joints.name, joints.position, strict=True))
    assert max(abs(now[name] - end) for name, end in ends.items()) > 0.1
    assert robot.holder() == "left"
    robot.restart_planner()
    recovery = robot.run_task(recover=True).result()
    assert recovery.success, recovery.message
    assert robot.holder() == ""
    assert not robot.truth().hits
