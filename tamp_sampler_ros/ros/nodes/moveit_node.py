"""The MoveIt node. It has a process of its own, since `moveit_py` holds the GIL while it plans."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import Field
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.node import Node

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import call
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.convert_goals import joints_from_msg
from tamp_sampler_ros.ros.convert_plan import step_fields
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.moveit.model import MoveItModel
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE
from tamp_sampler_ros.ros.node import LATEST, describe_error, in_thread, run
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.ros.parameters import CellSettings, declare
from tamp_sampler_ros.srv import CheckPlan, FindPath, GetObstacles

INPUTS = ("joint_states", "collision_object", "attached_collision_object", "planning_scene")
OUTPUTS = ("monitored_planning_scene", "get_planning_scene")  # a move_group has these names too
POLL = 0.1  # seconds between looks for a change in the user's objects
RECHECKS = 5  # looks after a message, which moveit_py may take in later than this node


class MoveItSettings(CellSettings):
    planner: str = Field("RRTConnect", pattern=r"^\w+$", description="The OMPL planner's name.")
    stride: float = Field(
        0.01, ge=0.001, le=0.1, description="Radians or metres between the states of a check."
    )


class MoveItNode(Node):
    """If a move_group serves `get_planning_scene`, the user's objects are taken from there.

    They are published whenever they change, for running plans and for perception.
    """

    def __init__(self) -> None:
        super().__init__("moveit")
        require("moveit.planning", "moveit_py", "the moveit node")
        from moveit_msgs.msg import (
            AttachedCollisionObject,
            CollisionObject,
            PlanningScene,
            PlanningSceneComponents,
        )
        from moveit_msgs.srv import GetPlanningScene

        from tamp_sampler_ros.ros.moveit.back_end import MoveItBackEnd

        settings = self._settings = declare(self, MoveItSettings)
        self._cell = Cell.load(settings.cell)
        model = MoveItModel(self._cell)
        sim_time = self.get_parameter("use_sim_time").value
        remappings = {topic: self.resolve_topic_name(topic) for topic in INPUTS}
        remappings |= {name: self.resolve_topic_name(f"moveit/{name}") for name in OUTPUTS}
        parameters = model.parameters(settings.world_frame, settings.planner, sim_time)
        self._back_end = MoveItBackEnd(model, parameters, self.get_namespace(), remappings)
        self._states = JointStates(self, self._cell)
        self._everything = GetPlanningScene.Request()
        self._move_group = self.create_client(GetPlanningScene, "get_planning_scene")
        self._group = MutuallyExclusiveCallbackGroup()
        self.create_subscription(
            ObjectList, "scene", self._show, LATEST, callback_group=self._group
        )
        self._user_scene = self.create_publisher(ObjectList, USER_SCENE, LATEST)
        self._published: ObjectList | None = None
        self._polled: Any = None
        self._rechecks, self._objects_only = 1, GetPlanningScene.Request()
        self._objects_only.components.components = (
            PlanningSceneComponents.WORLD_OBJECT_GEOMETRY
            | PlanningSceneComponents.ROBOT_STATE_ATTACHED_OBJECTS
        )
        kinds = CollisionObject, AttachedCollisionObject, PlanningScene
        for kind, topic in zip(kinds, INPUTS[1:], strict=True):
            self.create_subscription(kind, topic, self._heard, 10, raw=True)
        self.create_timer(POLL, self._poll, self._group, Clock(clock_type=ClockType.STEADY_TIME))
        self._serve(GetObstacles, "get_obstacles", self._get_obstacles)
        self._serve(CheckPlan, "check_plan", self._check_plan)
        self._serve(FindPath, "find_path", self._find_path)

    def _serve(self, kind: Any, name: str, work: Callable[[Any, Any], None]) -> None:
        async def answer(request: Any, response: Any) -> Any:
            try:
                await in_thread(self, partial(work, request, response))
            except (InputError, TimeoutError) as error:
                response.message = str(error)
            except Exception as error:
                response.message = describe_error(self, error)
            return response

        self.create_service(kind, f"moveit/{name}", answer, callback_group=self._group)

    def _show(self, message: ObjectList) -> None:
        with suppress(InputError):  # the planner node reports bad scenes and silent joints
            self._back_end.show(self._with_fixtures(message), self._states.current())

    def _with_fixtures(self, message: ObjectList) -> tuple[SceneObject, ...]:
        return scene_from_msg(message).objects + self._cell.file.fixtures + self._cell.file.keep_out

    def _configuration(self, message: Any, field: str) -> Array:
        return self._cell.configuration(joints_from_msg(message, field), field)

    def _follow_move_group(self) -> None:
        if self._move_group.service_is_ready():
            self._back_end.adopt(call(self._move_group, self._everything, 10.0).scene)

    def _heard(self, _: bytes) -> None:
        self._rechecks = RECHECKS

    async def _poll(self) -> None:
        if self._rechecks or self._move_group.service_is_ready():
            try:
                await in_thread(self, self._look_for_changes)
            except (InputError, TimeoutError) as error:
                self.get_logger().error(f"MoveIt's scene: {error}", throttle_duration_sec=5.0)

    def _look_for_changes(self) -> None:
        changed, self._rechecks = self._rechecks > 0, max(self._rechecks - 1, 0)
        if self._move_group.service_is_ready():
            scene = call(self._move_group, self._objects_only, 10.0).scene
            objects = scene.world.collision_objects, scene.robot_state.attached_collision_objects
            changed, self._polled = objects != self._polled, objects
        if changed:
            self._obstacles()

    def _obstacles(self) -> ObjectList:
        self._follow_move_group()
        scene = parse(Scene, {"objects": self._back_end.obstacles()}, "collision objects")
        if (message := scene_to_msg(scene)) != self._published:
            self._published = message
            self._user_scene.publish(message)
        return message

    def _get_obstacles(self, _: Any, response: GetObstacles.Response) -> None:
        response.obstacles = self._obstacles()

    def _check_plan(self, request: CheckPlan.Request, response: CheckPlan.Response) -> None:
        self._follow_move_group()
        plan = parse(Plan, {"solved": True, "steps": list(map(step_fields, request.steps))}, "plan")
        objects, start = (
            self._with_fixtures(request.scene),
            self._configuration(request.start, "start"),
        )
        self._back_end.check(objects, start, plan.steps, self._settings.stride)
        response.valid = True

    def _find_path(self, request: FindPath.Request, response: FindPath.Response) -> None:
        start, goal = (self._configuration(getattr(request, end), end) for end in ("start", "goal"))
        path = self._back_end.path(
            scene_from_msg(request.scene).objects, start, goal, request.timeout
        )
        if path is None:
            response.message = "MoveIt found no path"
        else:
            response.waypoints = floats(path)


def main() -> None:
    made: list[Node] = []  # it is kept to the end: moveit_py crashes when it is torn down

    def make() -> Node:
        made.append(MoveItNode())
        return made[0]

    run(make)
    sys.stdout.flush()
    os._exit(0)
