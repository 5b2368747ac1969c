"""Real moveit_py, with ros2_control's own controllers on mock hardware."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from replay import replay
from ros_graph import Graph
from sensor_msgs.msg import JointState
from shape_msgs.msg import SolidPrimitive
from simulated import load_cell
from tamp_sampler_ros.action import Execute, RunTask

from tamp_sampler_ros import msg, srv
from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.plan import Grip
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import Tool
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_goals import goal_to_msg, joints_to_msg
from tamp_sampler_ros.ros.convert_plan import plan_from_msg, step_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE, split_tools
from tamp_sampler_ros.ros.node import LATEST, SENSOR

pytestmark = [
    pytest.mark.full_ros("moveit", "launch_ros", "control_msgs"),
    pytest.mark.ros_packages(
        "dual_arm_panda_moveit_config",
        "controller_manager",
        "joint_state_broadcaster",
        "joint_trajectory_controller",
        "gripper_controllers",
        "parallel_gripper_controller",
    ),
]
PROBLEM = load(Problem, config_path("problems", "handover.yaml"))
SLACK = "start_delay: 0.3, stale_after: 1.0, patience: 2.0, tracking_lag: 0.3, plan_timeout: 120"


class Rig:
    """robot.launch.py on mock hardware. The test stands in for perception."""

    def __init__(self, graph, setting):
        from moveit_msgs.msg import CollisionObject
        from ros_hardware import facing_pandas, start_hardware

        self.graph, self.package = graph, facing_pandas(graph.folder)
        start_hardware(graph, self.package)
        slack = graph.folder / "slack.yaml"
        slack.write_text(f"/**: {{ros__parameters: {{{SLACK}, logs: {graph.folder}}}}}")
        arguments = f"moveit:={setting}", f"params_file:={slack}", "squeeze:=0", "perception:=false"
        self.launch = graph.launch("robot", f"moveit_config:={self.package}", *arguments)
        for node in ("moveit", "planner", "watchdog"):
            self.launch.wait_for(f"{node}]: ready")
        self.cell = Cell.load(self.launch.output.split("Wrote ")[1].split(". Check")[0])
        self.states = graph.collect(JointState, "joint_states", SENSOR)
        self.user = graph.node.create_publisher(CollisionObject, "collision_object", 10)
        objects, self.seen = graph.node.create_publisher(msg.ObjectList, "objects", LATEST), PROBLEM

        def publish():
            message = scene_to_msg(self.seen)
            message.header.stamp = graph.node.get_clock().now().to_msg()
            objects.publish(message)

        graph.node.create_timer(0.25, publish)
        wait_until(lambda: self.states and self.user.get_subscription_count(), "the hardware")

    def joints(self):
        return self.cell.configuration(
            dict(zip(self.states[-1].name, self.states[-1].position, strict=True))
        )

    def plan(self, goals, **fields):
        request = srv.GetPlan.Request(goals=goals, timeout=60.0, **fields)
        return self.graph.call(srv.GetPlan, "plan", request, 200)

    def execute(self, plan_id, speed=0.8, feedback=None):
        return self.graph.send(
            Execute, "execute", Execute.Goal(plan_id=plan_id, speed=speed), feedback
        )

    def obstacles(self):
        response = self.graph.call(
            srv.GetObstacles, "moveit/get_obstacles", srv.GetObstacles.Request()
        )
        return scene_from_msg(response.obstacles).objects

    def add_box(self, name, xyz, size):
        box = self.user.msg_type(id=name, pose=pose_to_msg(from_xyz_rpy(xyz)))
        box.header.frame_id = "world"
        box.primitives = [SolidPrimitive(type=SolidPrimitive.BOX, dimensions=size)]
        box.primitive_poses = [pose_to_msg(np.eye(4))]
        self.user.publish(box)
        wait_until(self.obstacles, "the user's object")

    def remove(self, name):
        self.user.publish(self.user.msg_type(id=name, operation=self.user.msg_type.REMOVE))
        wait_until(lambda: not self.obstacles(), "the user's object to go")

    def moveit_scene(self):
        from moveit_msgs.srv import GetPlanningScene

        request = GetPlanningScene.Request()
        return self.graph.call(GetPlanningScene, "moveit/get_planning_scene", request).scene


@pytest.fixture(scope="module", params=["validate", "plan"])
def rig(request, ros_domain, tmp_path_factory):
    graph = Graph(f"/{request.param}", tmp_path_factory.mktemp("nodes"))
    request.addfinalizer(graph.close)  # noqa: PT021 (also if the nodes fail to start)
    return Rig(graph, request.param)


def turn(value):
    """Both arms at home, but turned about their first joints."""
    cell = load_cell()
    joints = {name: at for name, at in cell.named(cell.home).items() if "finger" not in name}
    joints |= dict.fromkeys(("left_panda_joint1", "right_panda_joint1"), value)
    return [msg.Goal(joints=joints_to_msg(joints))]


def test_doctor_finds_the_controllers_and_frames(rig):
    command = ["tamp-sampler", "doctor", "--moveit-config", rig.package, "--seconds", "8"]
    done = subprocess.run(
        [*command, "--namespace", rig.graph.namespace], capture_output=True, text=True, timeout=120
    )
    fixes = [line for line in done.stdout.splitlines() if line.startswith("FIX")]
    assert len(fixes) == 3, done.stdout + done.stderr
    assert all("camera/" in line for line in fixes)
    assert done.stdout.count("agrees with the cell") == 2


def test_the_user_s_collision_objects_are_avoided_and_a_late_one_stops_the_plan(rig):
    start, before = rig.joints(), rig.plan(turn(1.2))
    assert before.plan_id, before.message
    halfway = rig.cell.configuration(rig.cell.named(start) | {"left_panda_joint1": 0.65})
    rig.add_box("lamp", rig.cell.tcp_pose("left", halfway)[:3, 3], [0.03, 0.03, 0.06])
    assert rig.graph.result(rig.execute(before.plan_id)).cause == "scene_changed"
    after = rig.plan(turn(1.2))
    assert after.plan_id, after.message
    with_lamp = Problem(
        objects=(*PROBLEM.objects, *rig.obstacles()),
        start=rig.cell.named(start),
        goals=[{"joints": {"left_panda_joint1": 1.2}}],
    )
    replay(rig.cell, with_lamp, plan_from_msg(after.plan))
    with pytest.raises(AssertionError, match="moveit:lamp"):
        replay(rig.cell, with_lamp, plan_from_msg(before.plan))
    rig.remove("lamp")
    assert rig.joints() == pytest.approx(start)


def test_a_tool_that_is_attached_in_moveit_is_planned_around_obstacles(rig):
    """A rod sticks out beside the hand. The hand passes over a lamp, and the rod would hit it."""
    from moveit_msgs.msg import AttachedCollisionObject

    start, hand = rig.joints(), "left_panda_hand"
    shape = SceneObject(id="rod", shape="box", size=(0.02, 0.02, 0.2), xyz=(0.06, 0, 0.14))
    halfway = rig.cell.configuration(rig.cell.named(start) | {"left_panda_joint1": 0.6})
    lamp = rig.cell.link_pose(hand, halfway) @ (0.06, 0, 0.22, 1)
    rig.add_box("lamp", lamp[:3], [0.04, 0.04, 0.04])
    problem = Problem(
        objects=(*PROBLEM.objects, *rig.obstacles()),
        start=rig.cell.named(start),
        goals=[{"joints": {"left_panda_joint1": 1.2}}],
    )
    before, told = rig.plan(turn(1.2)), rig.graph.collect(msg.ObjectList, USER_SCENE, LATEST)
    rod = AttachedCollisionObject(link_name=hand, touch_links=[hand])
    rod.object.id, rod.object.header.frame_id = "rod", hand
    rod.object.primitives = [SolidPrimitive(type=SolidPrimitive.BOX, dimensions=shape.size)]
    rod.object.primitive_poses = [pose_to_msg(shape.pose)]
    topic = rig.graph.node.create_publisher(AttachedCollisionObject, "attached_collision_object", 1)
    wait_until(lambda: topic.get_subscription_count() > 1, "MoveIt's subscriptions")
    topic.publish(rod)
    wait_until(lambda: told and split_tools(told[-1])[1], "the rod to be published, unasked")
    assert rig.graph.result(rig.execute(before.plan_id)).cause == "refused"
    assert rig.joints() == pytest.approx(start)
    after, with_rod = rig.plan(turn(1.2)), Cell(rig.cell.file, (Tool("rod", hand, (shape,)),))
    assert after.plan_id, after.message
    replay(with_rod, problem, plan_from_msg(after.plan))
    with pytest.raises(AssertionError, match="rod and moveit:lamp"):
        replay(with_rod, problem, plan_from_msg(before.plan))
    rod.object.operation = rod.object.REMOVE
    topic.publish(rod)
    wait_until(lambda: not split_tools(told[-1])[1], "the rod to be detached")
    rig.user.publish(rig.user.msg_type(id="rod", operation=rig.user.msg_type.REMOVE))
    rig.remove("lamp")


def test_the_check_is_dense_and_knows_held_objects(rig):
    """Two points, both free. Between them the hand is clear, but what it holds hits a wire."""
    cell = rig.cell
    move = straight(("left_panda_joint1",), np.array([-0.6]), np.array([0.6]), 1.0)
    ends = {
        field: getattr(move, field)[[0, -1]]
        for field in ("times", "positions", "velocities", "accelerations")
    }
    start = cell.configuration({"left_panda_joint1": -0.6})
    below = from_xyz_rpy((0, 0, 0.1))
    rod = SceneObject(id="rod", shape="box", size=(0.02, 0.02, 0.25), xyz=(0, 0, 0))
    rod = rod.moved(cell.tcp_pose("left", start) @ below, held_by="left")
    wire = SceneObject(id="wire", shape="sphere", radius=0.004, xyz=(0, 0, 0))
    wire = wire.moved(cell.tcp_pose("left", cell.home) @ below)

    def valid(*objects):
        request = srv.CheckPlan.Request(
            scene=scene_to_msg(Scene(objects=objects)),
            start=joints_to_msg(cell.named(start)),
            steps=[step_to_msg(move.model_copy(update=ends))],
        )
        return rig.graph.call(srv.CheckPlan, "moveit/check_plan", request).valid

    assert (valid(rod), valid(wire), valid(rod, wire)) == (True, True, False)


def test_a_cancel_brakes_the_real_controllers(rig):
    handle = rig.execute(rig.plan(turn(1.5)).plan_id, speed=0.1)
    wait_until(lambda: rig.joints()[0] > 0.1, "the arms to move", 60)
    handle.cancel_goal_async()
    assert rig.graph.result(handle).cause == "cancelled"
    stopped, count = rig.joints(), len(rig.states)
    wait_until(lambda: len(rig.states) > count + 100, "more joint states")
    assert rig.joints() == pytest.approx(stopped, abs=1e-4)
    assert stopped[0] < 1.0
    assert rig.graph.result(rig.graph.send(RunTask, "run_task", RunTask.Goal(recover=True))).success


def test_a_handover_is_planned_and_executed(rig):
    problem = PROBLEM.model_copy(update={"start": rig.cell.named(rig.joints())})
    response = rig.plan([goal_to_msg(goal) for goal in PROBLEM.goals])
    assert response.plan_id, response.message
    plan = plan_from_msg(response.plan)
    end = replay(rig.cell, problem, plan)
    assert {step.arm for step in plan.steps if isinstance(step, Grip)} == {"left", "right"}
    releases = [step for step in plan.steps if step.action == "release"]

    def show_it_put_down(feedback):
        """Mock hardware moves no object, so this stands in for the camera."""
        if "releases" in feedback.activity and releases.pop() and not releases:
            rig.seen = Scene(objects=tuple(end.objects[thing.id] for thing in PROBLEM.objects))

    result, holders = rig.execute(response.plan_id, 0.5, show_it_put_down).get_result_async(), set()

    def finished():
        attached = rig.moveit_scene().robot_state.attached_collision_objects
        holders.update((held.object.id, held.link_name) for held in attached)
        time.sleep(0.2)
        return result.done()

    wait_until(finished, "the handover", 200)
    assert result.result().result.success, result.result().result.message
    assert holders == {("tamp:bar", arm.tcp) for arm in rig.cell.arms.values()}
    assert "tamp:post" in {thing.id for thing in rig.moveit_scene().world.collision_objects}
    assert rig.joints() == pytest.approx(rig.cell.configuration(end.joints), abs=2e-3)
    assert ("Planner configuration" in rig.launch.output) == (rig.graph.namespace == "/plan")


def test_the_watchdog_brakes_the_real_controllers(rig):
    rig.seen = Scene(objects=PROBLEM.objects[:2])
    assert rig.graph.result(rig.graph.send(RunTask, "run_task", RunTask.Goal(recover=True))).success
    rig.execute(rig.plan(turn(1.5)).plan_id, speed=0.05)
    wait_until(lambda: rig.joints()[0] > 0.05, "the arms to move", 60)
    pid = rig.launch.output.split("[planner-")[1].split("pid [")[1].split("]")[0]
    assert "planner" in Path(f"/proc/{pid}/cmdline").read_text()
    os.kill(int(pid), signal.SIGKILL)
    rig.launch.wait_for("stopping the arms", 20)
    count = len(rig.states)
    wait_until(lambda: len(rig.states) > count + 200, "more joint states")
    assert list(rig.states[-1].position) == pytest.approx(list(rig.states[-50].position), abs=1e-4)
    assert rig.joints()[0] < 1.2
