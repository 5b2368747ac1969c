"""The `plan` service, called from another process."""

import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped
from replay import replay
from sensor_msgs.msg import JointState
from simulated import load_cell, mug_and_loaf
from tamp_sampler_ros.action import Execute, RunTask
from tamp_sampler_ros.srv import GetPlan
from test_goal_references import THINGS
from trajectory_msgs.msg import JointTrajectory
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.plan import Grip
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_goals import problem_to_request
from tamp_sampler_ros.ros.convert_plan import plan_from_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.layout import Layout

PROBLEM = load(Problem, config_path("problems", "handover.yaml"))
CELL = Cell.load(PROBLEM.cell)
PROBLEM = PROBLEM.model_copy(update={"start": CELL.named(CELL.home)})
Status = GetPlan.Response


@pytest.fixture(scope="module")
def planner(shared_ros):
    return shared_ros.start("planner", tf=False, moveit="none", logs=shared_ros.folder)


@pytest.fixture
def ask(shared_ros, planner):
    def call(**changes):
        request = problem_to_request(PROBLEM, timeout=60.0)
        for field, value in changes.items():
            setattr(request, field, value)
        return shared_ros.call(GetPlan, "plan", request, 90)

    return call


def test_a_handover_comes_back_valid_and_nothing_is_moved(shared_ros, ask):
    commands = shared_ros.collect(JointTrajectory, "left_arm_controller/joint_trajectory")
    markers = shared_ros.collect(MarkerArray, "plan_markers", LATEST)
    response = ask()
    assert response.status == Status.SOLVED, response.message
    plan = plan_from_msg(response.plan)
    replay(CELL, PROBLEM, plan)
    assert {step.arm for step in plan.steps if isinstance(step, Grip)} == {"left", "right"}
    shown = wait_until(lambda: markers, "the plan's markers")[-1].markers
    assert {"plan", "keyframes"} <= {marker.ns for marker in shown}
    assert not commands


def test_a_mesh_and_a_surface_get_a_plan_that_works_under_physics(shared_ros, planner):
    problem = mug_and_loaf()
    response = shared_ros.call(GetPlan, "plan", problem_to_request(problem, timeout=60.0), 90)
    assert response.status == Status.SOLVED, response.message
    layout = Layout(objects=problem.objects, goals=problem.goals)
    rig = Rig(load_cell(), layout, Planner(load_cell()))  # which takes the arms out of the view
    outcome = rig.loop.execute(problem, plan_from_msg(response.plan), Request(1.0), seen=False)
    assert outcome.success, outcome.message
    assert (rig.score(), rig.world.hits) == ((2, 2), set())


def test_keyframes_alone_cannot_be_executed(ask):
    response = ask(keyframes_only=True)
    assert (response.status, response.plan_id) == (Status.SOLVED, "")
    assert response.plan.keyframes
    assert not response.plan.steps


def elsewhere():
    target = PoseStamped()
    target.header.frame_id = "moon"
    return target


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"goals": []}, "give either goals or keyframes"),
        ({"goals": [msg.Goal(place="baar", onto="mat")]}, "goals[0].place: unknown object 'baar'"),
        ({"goals": [msg.Goal(place="bar", at=[elsewhere()])]}, "goals[0].at: frame_id: 'moon'"),
        ({"timeout": float("nan")}, "timeout"),
        ({"sampler": "best"}, "unknown sampler"),
        ({"start": JointState(name=["elbow"], position=[0.0])}, "start: unknown joint 'elbow'"),
        ({"start": JointState(name=["left_panda_joint1"])}, "one position for each name"),
        ({"start": JointState()}, "left_panda_joint1 has never arrived"),
        ({"scene": msg.ObjectList()}, "nothing came on `objects`"),
    ],
)
def test_a_bad_request_names_its_field(ask, changes, complaint):
    response = ask(**changes)
    assert response.status == Status.BAD_REQUEST
    assert complaint in response.message


def test_an_impossible_goal_gets_a_reason(ask):
    far = PoseStamped()
    far.pose.position.x = 5.0
    response = ask(goals=[msg.Goal(place="bar", at=[far])], timeout=2.0)
    assert (response.status, response.plan_id) == (Status.UNSOLVED, "")
    assert response.message == response.plan.reason != ""
    assert ask().status == Status.SOLVED


def test_obstacles_are_added_to_every_scene(shared_ros, ask):
    topic = shared_ros.node.create_publisher(msg.ObjectList, "obstacles", LATEST)
    lid = SceneObject(id="lid", shape="box", size=(0.5, 0.3, 0.02), xyz=(0.42, 0.8, 0.055))
    topic.publish(scene_to_msg(Scene(objects=(lid,))))
    wait_until(lambda: "lid" in ask(timeout=0.3).message, "the lid to be in the way")
    topic.publish(msg.ObjectList())
    wait_until(lambda: ask(timeout=1.0).plan_id, "the lid to be gone")


@pytest.mark.parametrize(
    ("kind", "name", "fields", "cause", "complaint"),
    [
        (Execute, "execute", {"plan_id": "x"}, "bad_request", "plan_id: 'x' is unknown"),
        (RunTask, "run_task", {}, "bad_request", "give one of task, goals and recover"),
        (RunTask, "run_task", {"task": "/none.yaml"}, "bad_request", "/none.yaml"),
        (RunTask, "run_task", {"recover": True}, "refused", "and no watchdog node"),
    ],
)
def test_a_run_that_cannot_begin_says_why(
    shared_ros, planner, kind, name, fields, cause, complaint
):
    result = shared_ros.result(shared_ros.send(kind, name, kind.Goal(**fields)))
    assert (result.success, result.cause) == (False, cause)
    assert complaint in result.message


def resident_megabytes(process):
    with open(f"/proc/{process.popen.pid}/statm") as file:
        return int(file.read().split()[1]) * 4096 / 2**20


def test_memory_is_flat_over_many_calls(ask, planner):
    sizes = []
    for seed in range(300):
        bad = {"goals": [msg.Goal(place="bar")]} if seed % 5 == 0 else {}
        assert ask(seed=seed, **bad).status == (Status.BAD_REQUEST if bad else Status.SOLVED)
        sizes.append(resident_megabytes(planner))
    # The allocator still settles by a few megabytes; keeping each plan would add about 9.
    assert np.median(sizes[-50:]) - np.median(sizes[100:150]) < 5


def test_a_bad_parameter_ends_the_node_with_its_name(ros):
    process = ros.start("watchdog", wait=False, speed=2.0)
    assert process.popen.wait(60) == 2
    assert "parameters: speed" in process.output


def test_objects_are_described_as_the_ros2_command_would_and_the_answer_names_what_is_left(ask):
    goals = [
        msg.Goal(place=str({"color": "yellow"}), onto="{category: plate}"),
        msg.Goal(place="{color: pink}", into="tray", every=True, optional=True),
    ]
    response = ask(goals=goals, scene=scene_to_msg(Scene(objects=THINGS)))
    plan = plan_from_msg(response.plan)
    assert {step.object for step in plan.steps if isinstance(step, Grip)} == {"d"}
    assert [(each.goal, each.cause) for each in plan.left] == [(1, "no_match")]
    response = ask(goals=[msg.Goal(place="{color: [red}", onto="goal")])
    assert response.status == Status.BAD_REQUEST
    assert "goals[0].place, line 1" in response.message
