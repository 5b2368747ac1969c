"""The planner node's side of MoveIt, which runs in another process and is asked by service."""

from collections.abc import Callable
from threading import Event
from typing import Any

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import JointState

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import Tool
from tamp_sampler_ros.ros.client import call
from tamp_sampler_ros.ros.convert_goals import joints_to_msg
from tamp_sampler_ros.ros.convert_plan import step_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE, split_tools
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.srv import CheckPlan, FindPath, GetObstacles

PATIENCE = 30.0  # seconds for an answer, beyond the time that MoveIt was given to plan
PATH_TIME = 2.0  # seconds for one path; other keyframes are a better use of more


class MoveItSilent(InputError):
    """MoveIt's node gave no answer."""


class PlanRefused(InputError):
    """MoveIt finds a collision in a plan, or cannot check it."""


class MoveItLink:
    """For threads beside the node's executor.

    `take_obstacles` gets the user's objects whenever they change, and `tools` has those that are
    attached to the robots.
    """

    def __init__(
        self, node: Node, cell: Cell, take_obstacles: Callable[[ObjectList], None]
    ) -> None:
        self._cell, self._take_obstacles = cell, take_obstacles
        self._check = node.create_client(CheckPlan, "moveit/check_plan")
        self._find = node.create_client(FindPath, "moveit/find_path")
        self._obstacles = node.create_client(GetObstacles, "moveit/get_obstacles")
        self.tools: tuple[Tool, ...] = ()
        node.create_subscription(ObjectList, USER_SCENE, self._take, LATEST)

    def _take(self, message: ObjectList) -> None:
        obstacles, self.tools = split_tools(message)
        self._take_obstacles(obstacles)

    def _call(self, client: Any, request: Any, cancel: Event | None = None) -> Any:
        try:
            if not client.wait_for_service(2.0):
                raise TimeoutError(f"nothing serves {client.srv_name}")
            return call(client, request, PATIENCE + PATH_TIME, cancel)
        except TimeoutError as error:
            raise MoveItSilent(f"MoveIt does not answer: {error}") from None

    def refresh(self) -> None:
        response = self._call(self._obstacles, GetObstacles.Request())
        if response.message:
            raise InputError(f"MoveIt's scene: {response.message}")
        self._take(response.obstacles)

    def _joints(self, q: Array) -> JointState:
        return joints_to_msg(self._cell.named(q))

    def check(self, problem: Problem, plan: Plan, cancel: Event) -> None:
        request = CheckPlan.Request(
            scene=scene_to_msg(problem),
            start=self._joints(self._cell.configuration(problem.start)),
            steps=[step_to_msg(step) for step in plan.steps],
        )
        if not (response := self._call(self._check, request, cancel)).valid:
            raise PlanRefused(f"MoveIt refuses the plan: {response.message}")

    def path(
        self, scene: Scene, start: Array, goal: Array, seconds: float, cancel: Event
    ) -> Array | None:
        """Waypoints from MoveIt's planner, or None."""
        request = FindPath.Request(
            scene=scene_to_msg(scene),
            start=self._joints(start),
            goal=self._joints(goal),
            timeout=float(min(seconds, PATH_TIME)),
        )
        waypoints = self._call(self._find, request, cancel).waypoints
        return np.reshape(waypoints, (-1, len(start))) if waypoints else None
