"""What each kind of gripper controller must be told. None is ever cancelled: that can loosen it."""

from math import copysign

from builtin_interfaces.msg import Duration
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from tamp_sampler_ros.model.cell_file import Gripper
from tamp_sampler_ros.ros.control.channels import ActionChannel, Channel, Delivery, open_channel
from tamp_sampler_ros.ros.control.controllers import Controller
from tamp_sampler_ros.ros.node import to_stamp
from tamp_sampler_ros.ros.optional import require

TRAVEL_TIME = 0.5  # seconds, for a gripper that takes trajectories
FRANKA_ACTION = "/gripper_action"
FRANKA_SPEED = 0.1  # metres of width a second


class GripperDriver:
    """Positions are values of the gripper's joint, in metres or radians, whichever way it counts.

    Franka's driver is known by its action's name. It presses by itself, fails unless it finds the
    width that it was given, and takes any closing for a grasp; empty fingers use its `move`.
    After a failed grasp it no longer presses, so `lets_go` says that its verdict counts.
    """

    def __init__(
        self, node: Node, controller: Controller, gripper: Gripper, squeeze: float, idle: float
    ) -> None:
        """`squeeze` is a share of the stroke, and `idle` the force limit of empty fingers."""
        self._kind, self._gripper, self._idle = controller.kind, gripper, idle
        self._squeeze = squeeze
        self.channels: list[Channel] = [open_channel(node, controller)]
        self._franka = self._kind == "GripperCommand" and controller.address.endswith(FRANKA_ACTION)
        self.lets_go = self._franka
        if self._franka:
            move = require("franka_msgs.action", "franka_msgs", controller.address).Move
            address = controller.address.removesuffix(FRANKA_ACTION) + "/move"
            self.channels.append(ActionChannel(node, address, move))

    def _past(self, position: float) -> float:
        stroke, left = self._gripper.closed - self._gripper.open, self._gripper.closed - position
        return position + copysign(min(abs(left), self._squeeze * abs(stroke)), stroke)

    def grip(self, position: float, force: float | None, delivery: Delivery | None = None) -> None:
        """With a force, an object is expected at `position`."""
        channel = self.channels[-1 if force is None else 0]
        target = float(position if force is None or self._franka else self._past(position))
        effort = float(force or self._idle)
        if not isinstance(channel, ActionChannel) or self._kind == "FollowJointTrajectory":
            point = JointTrajectoryPoint(positions=[target], velocities=[0.0])
            point.time_from_start = to_stamp(TRAVEL_TIME, Duration)
            if force and self._kind == "JointTrajectory":
                point.effort = [effort]
            goal = JointTrajectory(joint_names=[self._gripper.joint], points=[point])
        else:
            goal = channel.kind.Goal()
            if self._franka and force is None:
                goal.width, goal.speed = 2 * target, FRANKA_SPEED
            elif self._kind == "GripperCommand":
                goal.command.position, goal.command.max_effort = target, effort
            else:
                goal.command.name = [self._gripper.joint]
                goal.command.position, goal.command.effort = [target], [effort]
        channel.send(goal, delivery or Delivery())
