"""One controller each: its topic or its action. One thread at a time sends on them."""

from dataclasses import dataclass
from typing import Any

from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory

from tamp_sampler_ros.ros.client import LockedActionClient
from tamp_sampler_ros.ros.control.controllers import Controller
from tamp_sampler_ros.ros.optional import require

ANSWER_WITHIN = 0.5  # seconds in which a controller must accept or refuse a goal


@dataclass
class Delivery:
    """What has become of one command. Times are on the robot's clock."""

    sent: float = 0.0
    answered: bool = False
    succeeded: bool = False
    trouble: str | None = None

    def failure(self, now: float) -> str | None:
        if not (self.trouble or self.answered) and now - self.sent > ANSWER_WITHIN:
            return f"did not answer within {ANSWER_WITHIN:g} s"
        return self.trouble


class TopicChannel:
    """A JointTrajectory topic. It gives no answers, so only the joints show what happens."""

    def __init__(self, node: Node, address: str) -> None:
        self.address = address
        self._publisher = node.create_publisher(JointTrajectory, address, 10)

    @property
    def ready(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def send(self, trajectory: JointTrajectory, delivery: Delivery) -> None:
        self._publisher.publish(trajectory)
        delivery.answered = True
        if not self.ready:
            delivery.trouble = "has no subscriber"


class ActionChannel:
    """An action of type `kind`."""

    def __init__(self, node: Node, address: str, kind: Any) -> None:
        self.address, self.kind = address, kind
        self._client = LockedActionClient(node, kind, address)
        self._canceller = node.create_client(CancelGoal, f"{address}/_action/cancel_goal")

    @property
    def ready(self) -> bool:
        return bool(self._client.server_is_ready())

    def send(self, goal: Any, delivery: Delivery) -> None:
        """A bare trajectory is wrapped into a goal."""

        def answered(future: Any) -> None:
            delivery.answered = True
            if (handle := future.result()).accepted:
                handle.get_result_async().add_done_callback(ended)
            else:
                delivery.trouble = "refused the goal; is it active, and are its joints right?"

        def ended(future: Any) -> None:
            # A cancelled goal's error code is that of success, so the status decides.
            status, result = future.result().status, future.result().result
            code, text = getattr(result, "error_code", 0), getattr(result, "error_string", "")
            if status == GoalStatus.STATUS_CANCELED:
                delivery.trouble = "had its goal cancelled by another node"
            elif status != GoalStatus.STATUS_SUCCEEDED or code:
                delivery.trouble = f"aborted with code {code}: {text}".rstrip(": ")
            else:
                delivery.succeeded = True

        if not self.ready:
            delivery.trouble = "has no action server"
            return
        if isinstance(goal, JointTrajectory):
            goal = self.kind.Goal(trajectory=goal)
        self._client.send_goal_async(goal).add_done_callback(answered)

    def cancel_all(self) -> None:
        """Cancel every goal, also those of other nodes."""
        if self._canceller.service_is_ready():
            self._canceller.call_async(CancelGoal.Request())


Channel = TopicChannel | ActionChannel


def open_channel(node: Node, controller: Controller) -> Channel:
    if controller.kind == "JointTrajectory":
        return TopicChannel(node, controller.address)
    actions = require("control_msgs.action", "control_msgs", f"a {controller.kind} controller")
    return ActionChannel(node, controller.address, getattr(actions, controller.kind))
