"""The planner node's side of the watchdog: each of the two stops the arms if the other dies."""

import time
import uuid

from rclpy.node import Node

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.ros.control.transport import RosTransport
from tamp_sampler_ros.ros.convert_plan import step_to_msg
from tamp_sampler_ros.ros.node import LATEST, SENSOR, to_stamp

ALIVE = "watchdog_heartbeat"
SILENCE = 2.0  # seconds after which the watchdog is taken for dead


class WatchdogLink:
    """Announces the transport's motions, and sends a heartbeat with each of its waits.

    DDS lists a killed node for many seconds, so only the watchdog's own heartbeat counts.
    """

    def __init__(self, node: Node, transport: RosTransport) -> None:
        self._sender = uuid.uuid4().hex
        self._heard, self._unanswered = -float("inf"), 0
        self._motions = node.create_publisher(msg.Motion, "motion", LATEST)
        self._beats = node.create_publisher(msg.Heartbeat, "heartbeat", 1)
        node.create_subscription(msg.Heartbeat, ALIVE, self._hear, SENSOR)
        transport.on_wait, transport.on_follow = self._beat, self._announce

    def _hear(self, _: msg.Heartbeat) -> None:
        self._heard, self._unanswered = time.monotonic(), 0

    def _beat(self) -> None:
        self._unanswered += 1
        self._beats.publish(msg.Heartbeat(sender=self._sender))

    def _announce(self, move: Move, start: float) -> None:
        motion = msg.Motion(sender=self._sender, start=to_stamp(start), move=step_to_msg(move))
        self._motions.publish(motion)

    @property
    def listening(self) -> bool:
        matched = self._motions.get_subscription_count() and self._beats.get_subscription_count()
        return bool(matched) and time.monotonic() - self._heard < SILENCE

    def require(self) -> None:
        """A supervisor's interlock. It counts in own beats, which a stall of this node holds up."""
        if self._unanswered * PERIOD > SILENCE:
            raise Fault("no_watchdog", f"the watchdog node has been silent for {SILENCE:g} s")
