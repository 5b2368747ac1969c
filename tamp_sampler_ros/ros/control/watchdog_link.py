"""The planner node's side of the watchdog: each of the two stops the arms if the other dies."""

import threading
import time
import uuid

from rclpy.node import Node
from std_srvs.srv import Trigger

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.ros.control.transport import RosTransport
from tamp_sampler_ros.ros.convert_plan import step_to_msg
from tamp_sampler_ros.ros.node import LATEST, SENSOR, to_stamp

ALIVE, STOPPED, CHECK_IN = "watchdog_heartbeat", "watchdog_stop", "watchdog/check_in"
SILENCE = 2.0  # seconds after which the watchdog is taken for dead
LAPSE = 0.1  # seconds without a heartbeat, after which the watchdog may be about to act


class WatchdogLink:
    """Announces the transport's motions, and sends a heartbeat with each of its waits.

    Once the watchdog has stopped a run, the transport sends nothing more until `begin`. DDS lists
    a killed node for many seconds, so only the watchdog's own heartbeat counts. Its silence stops
    a run if it is `required`.
    """

    def __init__(self, node: Node, transport: RosTransport, required: bool = True) -> None:
        self._transport, self._required = transport, required
        self._heard, self._unanswered = -float("inf"), 0
        self._beaten, self._lapsed, self._stopped = time.monotonic(), False, ""
        self.begin()
        self._motions = node.create_publisher(msg.Motion, "motion", LATEST)
        self._beats = node.create_publisher(msg.Heartbeat, "heartbeat", 1)
        self._check_in = node.create_client(Trigger, CHECK_IN)
        node.create_subscription(msg.Heartbeat, ALIVE, self._hear, SENSOR)
        node.create_subscription(msg.Heartbeat, STOPPED, self._hear_of_stop, LATEST)
        transport.on_wait, transport.on_follow = self._beat, self._announce
        transport.permitted = self._permitted

    def begin(self) -> None:
        """Take a new name for a new run."""
        self._sender, self._announced = uuid.uuid4().hex, False

    def _hear(self, _: msg.Heartbeat) -> None:
        self._heard, self._unanswered = time.monotonic(), 0

    def _hear_of_stop(self, message: msg.Heartbeat) -> None:
        self._stopped = message.sender

    def _beat(self) -> None:
        self._beats.publish(msg.Heartbeat(sender=self._sender))
        now = time.monotonic()
        self._unanswered += now - self._beaten > PERIOD / 2  # a backlog counts once
        self._lapsed |= now - self._beaten > LAPSE
        self._beaten = now

    def _announce(self, move: Move, start: float) -> None:
        motion = msg.Motion(sender=self._sender, start=to_stamp(start), move=step_to_msg(move))
        self._motions.publish(motion)
        self._announced = True

    @property
    def _dead(self) -> bool:
        """It counts in own beats, which a stall of this node holds up."""
        return self._unanswered * PERIOD > SILENCE

    def _permitted(self) -> bool:
        """False if the watchdog has stopped this run. After a lapse, only its answer tells."""
        lapsed, self._lapsed = self._lapsed or time.monotonic() - self._beaten > LAPSE, False
        if lapsed and self._announced and not self._dead and self._check_in.service_is_ready():
            done, future = threading.Event(), self._check_in.call_async(Trigger.Request())
            future.add_done_callback(lambda _: done.set())
            self._transport.post(self._beat)
            while not (done.wait(PERIOD) or self._dead):
                self._transport.post(self._beat)
            if done.is_set() and future.result().message == self._sender:
                self._stopped = self._sender
            self._check_in.remove_pending_request(future)
            self._lapsed = False
        return self._stopped != self._sender

    @property
    def listening(self) -> bool:
        matched = self._motions.get_subscription_count() and self._beats.get_subscription_count()
        ready = bool(matched) and self._check_in.service_is_ready()
        return ready and time.monotonic() - self._heard < SILENCE

    def require(self) -> None:
        """A supervisor's interlock."""
        if self._stopped == self._sender:
            raise Fault("interrupted", "this node stalled, and the watchdog has stopped the arms")
        if self._required and self._dead:
            raise Fault("no_watchdog", f"the watchdog node has been silent for {SILENCE:g} s")
