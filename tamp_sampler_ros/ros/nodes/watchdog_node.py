"""The watchdog node: it brakes the arms if the planner node falls silent during a motion."""

import threading
import time
from contextlib import suppress
from functools import partial
from itertools import count

from pydantic import Field
from rclpy.node import Node
from std_srvs.srv import Trigger

from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.control.transport import RobotSettings, RosTransport
from tamp_sampler_ros.ros.control.watchdog_link import ALIVE, CHECK_IN, STOPPED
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
    """Silence is counted in real time, since a simulated clock can stop with the planner.

    It follows each move's measured progress as the planner does, so that it can stop it alike.
    """

    def __init__(self) -> None:
        super().__init__("watchdog")
        settings = self._settings = declare(self, WatchdogSettings)
        cell = Cell.load(settings.cell)
        self._transport = RosTransport(self, cell, settings)
        self._supervisor = Supervisor(cell, self._transport, settings)
        self._motion: tuple[str, Move, float] | None = None
        self._silence, self._stopped = 0.0, ""
        self._lock, self._braking = threading.Lock(), False
        self.create_subscription(msg.Heartbeat, "heartbeat", self._take_heartbeat, SENSOR)
        self.create_subscription(msg.Motion, "motion", self._take_motion, LATEST)
        self.create_service(Trigger, CHECK_IN, self._check_in)
        self._stops = self.create_publisher(msg.Heartbeat, STOPPED, LATEST)
        beats = self.create_publisher(msg.Heartbeat, ALIVE, 1)
        self._beat = partial(beats.publish, msg.Heartbeat(sender=self.get_name()))
        threading.Thread(target=self._watch, daemon=True).start()

    def wind_down(self) -> bool:
        """Stay until a motion under way has ended: the same Ctrl-C may be ending the planner."""
        return self._motion is None and not self._braking

    def _take_heartbeat(self, message: msg.Heartbeat) -> None:
        with self._lock:
            if self._motion and self._motion[0] == message.sender:
                self._silence = 0.0

    def _check_in(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        """Name the run that was stopped last. Any other may command for `patience` from now."""
        with self._lock:
            self._silence, response.success, response.message = 0.0, True, self._stopped
        return response

    def _take_motion(self, message: msg.Motion) -> None:
        try:
            move = parse(Move, step_fields(message.move), "motion")
            if set(move.joints) != set(self._transport.joints):
                raise InputError("motion: it has other joints than this node's controllers")
        except ValueError as error:
            self.get_logger().error(f"{error}; give the planner and the watchdog the same settings")
            return
        start = to_seconds(message.start)
        is_stop = move.times[0] > 0 or move.velocities[0].any() or not move.velocities.any()
        is_over = start + move.times[-1] < self._transport.now()  # as when this node is restarted
        with self._lock:
            self._silence = 0.0
            self._motion = None if is_stop or is_over else (message.sender, move, start)

    def _is_orphan(self, motion: tuple[str, Move, float], seconds: float) -> bool:
        """Add to the silence, and take over an unfinished motion that nobody supervises."""
        with self._lock:
            self._silence += seconds
            if self._motion is not motion or self._silence <= self._settings.patience:
                return False
            leg = self._supervisor.driver.leg
            self._braking, self._motion = bool(leg and leg.unfinished), None
            if self._braking:
                self._stopped = motion[0]
            return self._braking

    def _stop(self, sender: str, move: Move, start: float) -> None:
        self._stops.publish(msg.Heartbeat(sender=sender))
        if start - self._transport.now() > self._settings.start_delay + CLOCK_SLACK:
            self._transport.last_move = move
            self._transport.halt()  # the clock is off, so where the arms are on the move is unknown
        else:
            self._supervisor.intervene(move, start)
        self.get_logger().error(
            f"the planner node has been silent for {self._settings.patience:g} s during a motion; "
            "stopping the arms"
        )

    def _watch(self) -> None:
        """A stall of this node adds little to the silence, since heartbeats may be waiting."""
        driver, followed, before = self._supervisor.driver, None, time.monotonic()
        for tick in count():
            time.sleep(PERIOD)
            if tick % BEAT == 0 and self.context.ok():
                self._transport.post(self._beat)  # by the executor, so both threads are alive
            seconds, before = min(time.monotonic() - before, 3 * PERIOD), time.monotonic()
            if (motion := self._motion) is None:
                driver.monitor.restart()
                continue
            if motion is not followed:
                driver.adopt(*motion[1:])
                followed = motion
            with suppress(Fault):
                driver.read()
                driver.observe()
            if self._is_orphan(motion, seconds):
                self._stop(*motion)
                self._braking = False


def main() -> None:
    run(WatchdogNode)
