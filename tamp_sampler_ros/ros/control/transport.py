"""The supervisor's way to a robot over ROS: joint states in, trajectories and grips out."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
from rclpy.node import Node

from tamp_sampler_ros.execution.settings import USUAL_FORCE, ExecutionSettings
from tamp_sampler_ros.execution.trajectory import part, straight
from tamp_sampler_ros.execution.transport import ControllerFailure, Measurement
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.control.channels import ActionChannel, Channel, Delivery, open_channel
from tamp_sampler_ros.ros.control.controllers import ControllerSettings, choose_controllers
from tamp_sampler_ros.ros.control.grippers import GripperDriver
from tamp_sampler_ros.ros.convert_trajectory import trajectory_to_msg
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import now
from tamp_sampler_ros.ros.parameters import CellSettings

HOLD_TIME = 0.2  # seconds of a trajectory that only keeps the joints where they are


class RobotSettings(CellSettings, ControllerSettings, ExecutionSettings):
    """The parameters of a node that commands the robot."""


class RosTransport:
    """A `Transport` for a thread beside the node's executor, which sends what is queued in order.

    `on_follow` is told of each move before the controllers are, and `on_wait` of each wait. Both
    run on the executor, so a heartbeat from `on_wait` shows that both threads are alive.
    """

    def __init__(self, node: Node, cell: Cell, settings: RobotSettings) -> None:
        self._node, self._cell, self._settings = node, cell, settings
        self.states = JointStates(node, cell)
        controllers = choose_controllers(cell, settings)
        self._arms = {c.joints: open_channel(node, c) for c in controllers.trajectories}
        idle = settings.grip_force or USUAL_FORCE
        self._grippers = {
            arm: GripperDriver(node, controller, cell.arms[arm].gripper, settings.squeeze, idle)
            for arm, controller in controllers.grippers.items()
        }
        self.joints = tuple(joint for joints in self._arms for joint in joints)
        self.on_follow: Callable[[Move, float], None] = lambda move, start: None
        self.on_wait: Callable[[], None] | None = None
        self._deliveries: dict[tuple[str, ...], Delivery] = {}
        self._grasp: tuple[str, Delivery] | None = None
        self._queue: deque[Callable[[], None]] = deque()
        self._bell = node.create_guard_condition(self._drain)

    def _drain(self) -> None:
        while self._queue:
            self._queue.popleft()()

    def post(self, *jobs: Callable[[], None]) -> None:
        """Have the executor's thread call these."""
        self._queue.extend(jobs)
        self._bell.trigger()

    def unreachable(self) -> list[str]:
        """The addresses at which no controller listens."""
        channels: list[Channel] = list(self._arms.values())
        channels += [channel for driver in self._grippers.values() for channel in driver.channels]
        return [channel.address for channel in channels if not channel.ready]

    def now(self) -> float:
        return now(self._node)

    def wait(self, seconds: float) -> None:
        if self.on_wait:
            self.post(self.on_wait)
        time.sleep(seconds)

    def measure(self) -> Measurement:
        return Measurement(*self.states.read())

    def follow(self, move: Move, start: float) -> None:
        messages = {joints: trajectory_to_msg(part(move, joints), start) for joints in self._arms}
        self._deliveries = {joints: Delivery(self.now()) for joints in self._arms}
        self._grasp = None
        self.post(
            partial(self.on_follow, move, start),
            *(partial(c.send, messages[j], self._deliveries[j]) for j, c in self._arms.items()),
        )

    def grip(self, arm: str, position: float, force: float | None) -> None:
        driver, delivery = self._grippers[arm], Delivery(self.now())
        self._grasp = (arm, delivery) if force and driver.lets_go else None
        self.post(partial(driver.grip, position, force, delivery))

    def failure(self) -> ControllerFailure | None:
        if self._grasp and not self._grasp[1].succeeded:
            arm, delivery = self._grasp
            verdict = delivery.failure(self.now()) or "has not confirmed the grasp"
            address = self._grippers[arm].channels[0].address
            return ControllerFailure((self._cell.arms[arm].gripper.joint,), f"{address} {verdict}")
        for joints, delivery in self._deliveries.items():
            if failure := delivery.failure(self.now()):
                return ControllerFailure(joints, f"{self._arms[joints].address} {failure}")
        return None

    def halt(self) -> None:
        """A topic has no cancel. Its joints are held where they are, if that is known."""
        q, stamps = self.states.read()
        for joints, channel in self._arms.items():
            columns = [self._cell.index[joint] for joint in joints]
            if isinstance(channel, ActionChannel):
                self.post(channel.cancel_all)
            elif (np.abs(self.now() - stamps[columns]) <= self._settings.stale_after).all():
                hold = trajectory_to_msg(straight(joints, q[columns], q[columns], HOLD_TIME), 0.0)
                self.post(partial(channel.send, hold, Delivery()))
