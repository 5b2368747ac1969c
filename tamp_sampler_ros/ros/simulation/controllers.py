"""The simulated robot's controllers, under the same names and types as a real one's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future
from trajectory_msgs.msg import JointTrajectory

from tamp_sampler_ros.execution.hands import stroke
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.control.controllers import Controller, Controllers
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.convert_trajectory import trajectory_from_msg
from tamp_sampler_ros.ros.optional import require
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.simulator import STROKE_SECONDS


class Waits:
    """Lets `async` callbacks wait for something in the world. `check` is called after each step."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Callable[[], bool], Future]] = []

    def until(self, condition: Callable[[], bool]) -> Future:
        self._waiting.append((condition, Future()))
        return self._waiting[-1][1]

    def check(self) -> None:
        for entry in [entry for entry in self._waiting if entry[0]()]:
            self._waiting.remove(entry)
            entry[1].set_result(None)


class _Server(ABC):
    """A topic, or an action on which a new goal aborts the last."""

    def __init__(
        self, node: Node, robot: SimulatedRobot, waits: Waits, arm: str, controller: Controller
    ) -> None:
        self.node, self.robot, self.waits = node, robot, waits
        self.arm, self.controller = arm, controller
        self._newest: Any = None
        if controller.kind == "JointTrajectory":
            listener: Any = partial(self._obey, self.on_topic)
            node.create_subscription(JointTrajectory, controller.address, listener, 10)
            return
        actions = require("control_msgs.action", "control_msgs", "interface:=actions")
        self.action = getattr(actions, controller.kind)
        self._server = ActionServer(
            node,
            self.action,
            controller.address,
            self._execute,
            callback_group=ReentrantCallbackGroup(),
            goal_callback=lambda goal: (
                GoalResponse.ACCEPT if self._obey(self.on_goal, goal) else GoalResponse.REJECT
            ),
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )

    def _obey(self, command: Callable[[Any], None], message: Any) -> bool:
        try:
            command(message)
        except InputError as error:
            self.node.get_logger().error(f"{self.controller.address}: {error}")
            return False
        return True

    async def _execute(self, handle: Any) -> Any:
        self._newest = handle
        await self.waits.until(
            lambda: self._newest is not handle or handle.is_cancel_requested or self.finished()
        )
        result = self.action.Result()
        if handle.is_cancel_requested:
            if self._newest is handle:
                self.on_cancel()
            handle.canceled()
        elif self._newest is handle and self.succeeded(result):
            handle.succeed()
        else:
            handle.abort()
        return result

    @abstractmethod
    def on_topic(self, message: JointTrajectory) -> None: ...

    @abstractmethod
    def on_goal(self, goal: Any) -> None: ...

    @abstractmethod
    def on_cancel(self) -> None: ...

    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def succeeded(self, result: Any) -> bool:
        """Fill in the result of a goal that has finished."""


class _Arm(_Server):
    """Like ros2_control's with its default tolerances, it reports success when the time is up."""

    def on_topic(self, message: JointTrajectory) -> None:
        move, start = trajectory_from_msg(message)
        if sorted(move.joints) != sorted(self.controller.joints):
            raise InputError(f"joint_names: give exactly {', '.join(self.controller.joints)}")
        if not message.points[0].velocities:  # it is approached in a line, whatever the speed now
            self.robot.hold(self.arm)
        self.robot.command(self.arm, move, self.robot.now() if start is None else start)

    def on_goal(self, goal: Any) -> None:
        self.on_topic(goal.trajectory)

    def on_cancel(self) -> None:
        self.robot.hold(self.arm)

    def finished(self) -> bool:
        return not self.robot.under_way(self.arm) and "deaf" not in self.robot.defects[self.arm]

    def succeeded(self, result: Any) -> bool:
        if self.arm in self.robot.aborted:
            result.error_code = result.PATH_TOLERANCE_VIOLATED
            result.error_string = "aborted by an injected fault"
        return self.arm not in self.robot.aborted


class _Gripper(_Server):
    """Like ros2_control's without `allow_stalling`, it aborts a goal that an object blocks."""

    _target = _due = 0.0

    def _drive(self, positions: Any, efforts: Any) -> None:
        if len(positions) != 1 or not all(map(isfinite, (*positions, *efforts))):
            raise InputError("give one finite position, and at most one finite effort")
        self._target, self._due = positions[0], self.robot.world.time + STROKE_SECONDS + 0.2
        self.robot.drive(self.arm, self._target, abs(efforts[0]) if efforts else None)

    def on_topic(self, message: JointTrajectory) -> None:
        if tuple(message.joint_names) != self.controller.joints or not message.points:
            raise InputError(f"give a point for {self.controller.joints[0]} alone")
        self._drive(message.points[-1].positions, message.points[-1].effort)

    def on_goal(self, goal: Any) -> None:
        if self.controller.kind == "GripperCommand":
            self._drive([goal.command.position], [goal.command.max_effort])
        else:
            self._drive(goal.command.position, goal.command.effort)

    def on_cancel(self) -> None:
        """It goes on as it was told."""

    def finished(self) -> bool:
        return self.robot.world.time > self._due and "hunt" not in self.robot.defects[self.arm]

    def succeeded(self, result: Any) -> bool:
        hand = self.robot.world.cell.arms[self.arm]
        position = float(self.robot.world.q[hand.finger])
        result.reached_goal = abs(position - self._target) < 0.05 * stroke(hand.gripper)
        result.stalled = not result.reached_goal
        if self.controller.kind == "GripperCommand":
            result.position = position
        else:
            result.state.name, result.state.position = [hand.gripper.joint], floats([position])
        return bool(result.reached_goal)


def serve(node: Node, robot: SimulatedRobot, waits: Waits, controllers: Controllers) -> list[Any]:
    """Offer all `controllers`. One of several arms fails with the arm of its first joint."""
    owner = {joint: arm for arm, joints in robot.controllers.items() for joint in joints}
    servers: list[Any] = [
        _Arm(node, robot, waits, next(owner[j] for j in c.joints if j in owner), c)
        for c in controllers.trajectories
    ]
    return servers + [
        _Gripper(node, robot, waits, *entry) for entry in controllers.grippers.items()
    ]
