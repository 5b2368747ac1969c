"""What the planner node shows: markers of its last plan, and the scene with what is held."""

from contextlib import suppress
from typing import Any

import numpy as np
from geometry_msgs.msg import Point
from rclpy.node import Node
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from tamp_sampler_ros.execution.sight import Eyes
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.ros.parameters import CellSettings

PERIOD = 0.5  # seconds
POINTS = 30  # of each move's line
COLORS = (ColorRGBA(r=0.0, g=0.45, b=0.7, a=1.0), ColorRGBA(r=0.9, g=0.6, b=0.0, a=1.0))


def plan_markers(cell: Cell, problem: Problem, plan: Plan, frame: str) -> MarkerArray:
    """The way of each tool centre point, and an arrow along each grasp and release."""
    markers = [Marker(action=Marker.DELETEALL)]
    colors = dict(zip(cell.arms, COLORS, strict=False))

    def add(group: str, kind: int, arm: str, scale: tuple[float, ...], **fields: Any) -> None:
        marker = Marker(ns=group, id=len(markers), type=kind, color=colors[arm], **fields)
        marker.header.frame_id = frame
        marker.scale.x, marker.scale.y, marker.scale.z = scale
        markers.append(marker)

    def points(places: list[Array]) -> list[Point]:
        return [Point(x=x, y=y, z=z) for x, y, z in np.array(places).tolist()]

    def keyframe(grip: Grip, q: Array) -> None:
        tcp = cell.tcp_pose(grip.arm, q)
        tail = tcp[:3, 3] - 0.1 * tcp[:3, :3] @ cell.arms[grip.arm].approach
        arrow = points([tail, tcp[:3, 3]])
        add("keyframes", Marker.ARROW, grip.arm, (0.008, 0.016, 0.02), points=arrow)
        tcp[:3, 3] = tail
        label = {"text": f"{grip.action} {grip.object}", "pose": pose_to_msg(tcp)}
        add("keyframes", Marker.TEXT_VIEW_FACING, grip.arm, (0.0, 0.0, 0.025), **label)

    for snapshot in plan.keyframes or ():
        for grip in snapshot.grips:
            keyframe(grip, cell.configuration(snapshot.joints))
    q = cell.configuration(problem.start)
    ways = {arm: [cell.tcp_pose(arm, q)[:3, 3]] for arm in cell.arms}
    for step in plan.steps:
        if isinstance(step, Grip):
            keyframe(step, q)
            continue
        joints = [cell.index[name] for name in step.joints]
        for row in np.unique(np.linspace(0, len(step.times) - 1, POINTS).astype(int)):
            q[joints] = step.positions[row]
            for arm, way in ways.items():
                way.append(cell.tcp_pose(arm, q)[:3, 3])
    for arm, way in ways.items():
        if len(way) > 1:
            add("plan", Marker.LINE_STRIP, arm, (0.004, 0.0, 0.0), points=points(way))
    return MarkerArray(markers=markers)


class PlanDisplay:
    """Publishes `plan_markers` and `scene` on a timer, and only while someone listens."""

    def __init__(
        self,
        node: Node,
        supervisor: Supervisor,
        states: JointStates,
        feed: Eyes,
        settings: CellSettings,
    ) -> None:
        self._supervisor, self._states, self._feed = supervisor, states, feed
        self._frame = settings.world_frame
        self._unshown: tuple[Problem, Plan] | None = None
        self._markers = node.create_publisher(MarkerArray, "plan_markers", LATEST)
        self._scenes = node.create_publisher(ObjectList, "scene", LATEST)
        node.create_timer(PERIOD, self._publish)

    def show(self, problem: Problem, plan: Plan) -> None:
        self._unshown = problem, plan

    def _publish(self) -> None:
        if (unshown := self._unshown) and self._markers.get_subscription_count():
            self._unshown = None
            self._markers.publish(plan_markers(self._supervisor.cell, *unshown, self._frame))
        if self._scenes.get_subscription_count() and (sight := self._feed.latest()):
            # The supervisor's thread may change the hands meanwhile; the next tick makes up for it.
            with suppress(InputError, RuntimeError):
                scene = self._supervisor.hands.into(sight.scene, self._states.current())
                header = Header(frame_id=self._frame)
                self._scenes.publish(scene_to_msg(scene, header, sight.trusted))
