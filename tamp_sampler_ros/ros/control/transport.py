"""The supervisor's way to a robot over ROS: joint states in, trajectories and grips out."""

import time
from collections import deque
from collections.abc import Callable

from builtin_interfaces.msg import Duration
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import USUAL_FORCE, ExecutionSettings
from tamp_sampler_ros.execution.trajectory import part, straight
from tamp_sampler_ros.execution.transport import ControllerFailure, Measurement, Overdue
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.control.channels import ActionChannel, Channel, Delivery, open_channel
from tamp_sampler_ros.ros.control.controllers import ControllerSettings, choose_controllers
from tamp_sampler_ros.ros.control.grippers import GripperDriver
from tamp_sampler_ros.ros.convert_geometry import floats
from tamp_sampler_ros.ros.convert_trajectory import trajectory_to_msg
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import now, to_stamp
from tamp_sampler_ros.ros.parameters import CellSettings

NEVER = 1e6  # seconds to a point that is not meant to be reached


class RobotSettings(CellSettings, ControllerSettings, ExecutionSettings):
    """The parameters of a node that commands the robot."""


class RosTransport:
    """A `Transport` for a thread beside the node's executor. Commands are never queued.

    `on_follow` is told of each move before the controllers are, and of each stop after them.
    `on_wait` is told of each wait, on the executor, so a heartbeat from it shows that both threads
    are alive. Nothing is sent unless it is `permitted`.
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
        self.permitted: Callable[[], bool] = lambda: True
        self.last_move: Move | None = None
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
        if joint := self.states.contested():
            cause = "do two nodes publish it on joint_states?"
            raise Fault("stale_joint_states", f"the state of {joint} jumps to and fro; {cause}")
        return Measurement(*self.states.read())

    def follow(self, move: Move, start: float) -> None:
        """A move that controllers blend into has no stamp, so that no clock can make it late.

        It is a stop, and so is not for a controller that has given up and holds its joints.
        """
        called, blends = self.now(), move.times[0] > 0
        messages = {
            joints: trajectory_to_msg(part(move, joints), 0.0 if blends else start)
            for joints in self._arms
            if not (blends and joints in self._deliveries and self._deliveries[joints].trouble)
        }
        if not self.permitted():
            return
        if self.now() - called > self._settings.start_delay / 2:
            raise Overdue
        self._grasp, self.last_move = None, move
        stops = blends or move.velocities[0].any()
        if not stops:
            self.on_follow(move, start)
        for joints, message in messages.items():
            self._deliveries[joints] = Delivery(called)
            self._arms[joints].send(message, self._deliveries[joints])
        if stops:
            self.on_follow(move, start)

    def grip(self, arm: str, position: float, force: float | None) -> None:
        driver, delivery = self._grippers[arm], Delivery(self.now())
        self._grasp = (arm, delivery) if force and driver.lets_go else None
        if self.permitted():
            driver.grip(position, force, delivery)

    def failure(self) -> ControllerFailure | None:
        if self._grasp and not self._grasp[1].succeeded:
            arm, delivery = self._grasp
            verdict = delivery.failure(self.now()) or "has not confirmed the grasp"
            address = self._grippers[arm].channels[0].address
            return ControllerFailure((self._cell.arms[arm].gripper.joint,), f"{address} {verdict}")
        for joints, delivery in self._deliveries.items():
            if failure := delivery.failure(self.now()):
                message = f"{self._arms[joints].address} {failure}"
                return ControllerFailure(joints, message, holding=bool(delivery.trouble))
        return None

    def halt(self) -> None:
        """A topic has no cancel. It is sent a point without velocities, to which a controller goes
        in a straight line from where it is, and so slowly that the joints stand still."""
        if not self.permitted():
            return
        for joints, channel in self._arms.items():
            if isinstance(channel, ActionChannel):
                channel.cancel_all()
            elif self.last_move:
                point = JointTrajectoryPoint(time_from_start=to_stamp(NEVER, Duration))
                point.positions = floats(part(self.last_move, joints).positions[-1])
                order = [name for name in self.last_move.joints if name in joints]
                channel.send(JointTrajectory(joint_names=order, points=[point]), Delivery())
        if move := self.last_move:
            self.on_follow(straight(move.joints, move.positions[-1], move.positions[-1], 0.1), 0.0)
