"""The watchdog node: it brakes the arms if the planner node falls silent during a motion."""

import threading
import time
from contextlib import suppress
from functools import partial
from itertools import count

from pydantic import Field
from rclpy.node import Node

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.control.transport import RobotSettings, RosTransport
from tamp_sampler_ros.ros.control.watchdog_link import ALIVE
from tamp_sampler_ros.ros.convert_plan import step_fields
from tamp_sampler_ros.ros.node import LATEST, SENSOR, run, to_seconds
from tamp_sampler_ros.ros.parameters import declare

CLOCK_SLACK = 0.5  # seconds by which a move's start may lie further ahead than it should
BEAT = 5  # looks at the robot from one heartbeat of this node to the next


class WatchdogSettings(RobotSettings):
    patience: float = Field(
        0.3, ge=0.05, le=10, description="Seconds without a heartbeat after which the arms stop."
    )


class WatchdogNode(Node):
    """Silence is counted in real time, since a simulated clock can stop with the planner."""

    def __init__(self) -> None:
        super().__init__("watchdog")
        settings = declare(self, WatchdogSettings)
        cell = Cell.load(settings.cell)
        self._patience = settings.patience
        self._transport = RosTransport(self, cell, settings)
        self._supervisor = Supervisor(cell, self._transport, settings)
        self._motion: tuple[str, Move, float] | None = None
        self._heard = 0.0
        self._lock, self._braking = threading.Lock(), False
        self.create_subscription(msg.Heartbeat, "heartbeat", self._take_heartbeat, SENSOR)
        self.create_subscription(msg.Motion, "motion", self._take_motion, LATEST)
        beats = self.create_publisher(msg.Heartbeat, ALIVE, 1)
        self._beat = partial(beats.publish, msg.Heartbeat(sender=self.get_name()))
        threading.Thread(target=self._watch, daemon=True).start()

    def wind_down(self) -> bool:
        """Stay until a motion under way has ended: the same Ctrl-C may be ending the planner."""
        return self._motion is None and not self._braking

    def _take_heartbeat(self, message: msg.Heartbeat) -> None:
        if (motion := self._motion) and motion[0] == message.sender:
            self._heard = time.monotonic()

    def _take_motion(self, message: msg.Motion) -> None:
        try:
            move = parse(Move, step_fields(message.move), "motion")
            if set(move.joints) != set(self._transport.joints):
                raise InputError("motion: it has other joints than this node's controllers")
        except ValueError as error:
            self.get_logger().error(f"{error}; give the planner and the watchdog the same settings")
            return
        with self._lock:
            self._heard = time.monotonic()
            self._motion = message.sender, move, to_seconds(message.start)

    def _orphan(self) -> tuple[Move, float] | None:
        """The motion that nobody supervises any more."""
        with self._lock:
            if self._motion is None or time.monotonic() - self._heard <= self._patience:
                return None
            _, move, start = self._motion
            ahead = move.times >= self._transport.now() - start
            # A move whose speeds are all spent, such as the tail of a stop, needs no brake.
            self._braking, self._motion = bool(move.velocities[ahead].any()), None
            return (move, start) if self._braking else None

    def _stop(self, move: Move, start: float) -> None:
        self.get_logger().error(
            f"the planner node has been silent for {self._patience:g} s during a motion; "
            "stopping the arms"
        )
        if start - self._transport.now() > self._supervisor.settings.start_delay + CLOCK_SLACK:
            self._transport.halt()  # the clock is off, so where the arms are on the move is unknown
        else:
            self._supervisor.intervene(move, start)

    def _watch(self) -> None:
        for tick in count():
            time.sleep(PERIOD)
            if tick % BEAT == 0 and self.context.ok():
                self._transport.post(self._beat)  # by the executor, so both threads are alive
            if self._motion is None:
                self._supervisor.monitor.restart()
                continue
            with suppress(Fault):
                self._supervisor.monitor.read()
            if orphan := self._orphan():
                self._stop(*orphan)
                self._braking = False


def main() -> None:
    run(WatchdogNode)
