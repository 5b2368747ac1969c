"""The simulator, planner and watchdog nodes as one robot that tests can drive and damage."""

import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from tamp_sampler_ros.action import Execute, RunTask
from trajectory_msgs.msg import JointTrajectory

from tamp_sampler_ros import msg, srv
from tamp_sampler_ros.execution.run_log import RunFile
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_goals import goal_to_msg
from tamp_sampler_ros.ros.node import LATEST, to_seconds

WORLD = config_path("problems", "handover.yaml")
HANDOVER = [goal_to_msg(goal) for goal in load(Problem, WORLD).goals]
SWING = [msg.Goal()]
SWING[0].joints.name, SWING[0].joints.position = (
    ["left_panda_joint1", "right_panda_joint1"],
    [1.0] * 2,
)


def endless_wrists(folder):
    """The file of the shipped cell, with each Panda's last joint made continuous."""
    file = load(CellFile, config_path("cells", "dual_panda.yaml"))
    urdf = resolve(file.robots[0].urdf).read_text(encoding="utf-8")
    changed = urdf.replace('"panda_joint7" type="revolute"', '"panda_joint7" type="continuous"')
    assert changed != urdf
    (folder / "panda.urdf").write_text(changed, encoding="utf-8")
    robots = tuple(r.model_copy(update={"urdf": str(folder / "panda.urdf")}) for r in file.robots)
    save(file.model_copy(update={"robots": robots}), folder / "cell.yaml")
    return folder / "cell.yaml"


class Run:
    """An action's goal under way."""

    def __init__(self, graph, kind, name, goal):
        self.graph, self.activities = graph, []
        self.handle = graph.send(kind, name, goal, lambda f: self.activities.append(f.activity))

    def reaches(self, text):
        wait_until(
            lambda: any(text in said for said in self.activities), f"feedback on {text!r}", 60
        )

    def result(self):
        return self.graph.result(self.handle)


class Robot:
    def __init__(self, graph, interface, **settings):
        self.graph, cell = graph, endless_wrists(graph.folder)
        self.cell = Cell.load(cell)
        # Time limits are wide, so that a busy computer causes no faults of its own.
        self.settings = {
            "cell": cell,
            "interface": interface,
            "use_sim_time": True,
            "tf": False,
            "moveit": "none",
            "logs": graph.folder / "runs",
            "start_delay": 0.4,
            "stale_after": 1.0,
            "look_timeout": 20.0,
            "grip_timeout": 3.0,
            "pause_timeout": 3.0,
            "patience": 1.0,
        } | settings
        self.motions = graph.collect(msg.Motion, "motion", LATEST)
        self.scenes = graph.collect(msg.ObjectList, "objects", LATEST)
        self.grips = {}
        if interface == "topics":
            topics = {arm: f"{arm}_gripper_controller/joint_trajectory" for arm in self.cell.arms}
            self.grips = {arm: graph.collect(JointTrajectory, at) for arm, at in topics.items()}
        speed = {"real_time_factor": settings.get("real_time_factor", 3)}
        own = {"simulator": {"world": WORLD, "camera": False, "camera_rate": 2.0} | speed}
        self.nodes = {
            name: graph.start(name, wait=False, **self.settings | own.get(name, {}))
            for name in ("simulator", "planner", "watchdog")
        }
        for process in self.nodes.values():
            process.wait_for()

    def restart_planner(self):
        """DDS lists a killed node for a while yet, so wait until the new one answers."""
        self.nodes["planner"] = self.graph.start("planner", **self.settings)

        def answers():
            with suppress(TimeoutError):
                return self.graph.call(srv.GetPlan, "plan", srv.GetPlan.Request(), 1.0)

        wait_until(answers, "the new planner node", 60)

    def _ask(self, kind, name, **fields):
        return self.graph.call(kind, f"simulator/{name}", kind.Request(**fields))

    def inject(self, fault, arm="", **fields):
        response = self._ask(srv.InjectFault, "inject_fault", fault=fault, arm=arm, **fields)
        assert response.success, response.message

    def truth(self):
        return self._ask(srv.GetTrueState, "true_state")

    def time(self):
        return to_seconds(self.truth().scene.header.stamp)

    def pause(self, seconds):
        """Let simulated time pass, until a scene from after that has been published."""
        end = self.time() + seconds
        self.scenes.clear()
        wait_until(lambda: self.scenes and to_seconds(self.scenes[-1].header.stamp) > end, "time")

    def reset(self):
        self.inject("mend")
        assert self._ask(srv.LoadWorld, "load_world", file=str(WORLD)).success
        self.pause(0.2)
        for commands in self.grips.values():
            commands.clear()

    def plan(self, goals, **fields):
        response = self.graph.call(
            srv.GetPlan, "plan", srv.GetPlan.Request(goals=goals, timeout=60.0, **fields)
        )
        assert response.plan_id, response.message
        return response.plan_id

    def execute(self, plan_id, speed=0.8):
        return Run(self.graph, Execute, "execute", Execute.Goal(plan_id=plan_id, speed=speed))

    def run_task(self, speed=0.8, **fields):
        return Run(self.graph, RunTask, "run_task", RunTask.Goal(speed=speed, **fields))

    def speeds(self, arms=("left", "right")):
        velocity = np.abs(self.truth().joints.velocity)
        return [velocity[list(self.cell.arms[arm].joints)].max() for arm in arms]

    def until_moving(self, arms=("left", "right")):
        wait_until(lambda: min(self.speeds(arms)) > 0.08 or time.sleep(0.02), "the arms to move")

    def holder(self):
        return next(thing.held_by for thing in self.truth().scene.objects if thing.id == "bar")

    def assert_stopped(self, result, causes, arms=("left", "right")):
        """The result and the log name the cause, and the arms stand still and stay so."""
        assert not result.success
        assert result.cause in causes.split(), result.message
        outcome = load(RunFile, Path(result.log, "run.yaml")).outcome
        assert (outcome.cause, outcome.message) == (result.cause, result.message)
        self.assert_at_rest(arms)

    def assert_at_rest(self, arms=("left", "right")):
        for _ in range(2):
            assert max(self.speeds(arms)) < 0.02
            self.pause(0.1)
        assert not self.truth().hits
