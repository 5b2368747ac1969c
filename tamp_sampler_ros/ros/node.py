"""What every node runs on: QoS, time, work off the executor, start-up and shut-down."""

import gc
import os
import signal
import sys
import threading
import time
import traceback
import typing
from collections.abc import Callable
from typing import Any, TypeVar

import rclpy
from builtin_interfaces.msg import Time
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future

from tamp_sampler_ros.model.errors import InputError

Result = TypeVar("Result")
FAREWELL = 0.1  # seconds in which a node's last answers go out

LATEST = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""For state such as the object list: a late subscriber still gets the last message."""
SENSOR = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
"""For subscribing to drivers and heartbeats. It matches any publisher, and a lost message holds
up no later one."""


def to_seconds(stamp: Any) -> float:
    """Of a Time or Duration message."""
    return float(stamp.sec + stamp.nanosec * 1e-9)


def to_stamp(seconds: float, kind: Any = Time) -> Any:
    """A Time message, or with `kind` a Duration message."""
    sec, nanosec = divmod(round(seconds * 1e9), 10**9)
    return kind(sec=sec, nanosec=nanosec)


def now(node: Node) -> float:
    """The node's time in seconds, which is simulated time under `use_sim_time`."""
    return float(node.get_clock().now().nanoseconds * 1e-9)


def describe_error(node: Node, error: Exception) -> str:
    """The line for the caller. A programming error is logged in full, and the node lives on."""
    if isinstance(error, InputError):
        return str(error)
    node.get_logger().error("".join(traceback.format_exception(error)))
    return f"internal error: {error!r}"


async def in_thread(node: Node, work: Callable[[], Result]) -> Result:
    """For `async` callbacks: do slow `work` while the node's other callbacks go on.

    Give such a callback a callback group of its own, since it occupies its group until it ends.
    """
    future, executor = Future(), node.executor
    assert executor

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        executor.wake()

    threading.Thread(target=run, daemon=True).start()
    return typing.cast(Result, await future)


def run(make: Callable[[], Node]) -> None:
    """Spin a node until SIGINT or SIGTERM. Bad settings end it with their cause and status 2.

    If the node has `wind_down()`, that is called after the signal, between callbacks, until it
    returns true. The node can still talk then, so it can bring a motion to rest.
    """
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    gc.freeze()  # a full collection of all that is loaded would stop every thread for too long
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    stopping = threading.Event()
    # Python runs no signal handler while the executor waits, so a thread listens in its place.
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)

    def listen() -> None:
        os.read(reader, 1)
        executor.create_task(stopping.set)

    threading.Thread(target=listen, daemon=True).start()
    node.get_logger().info("ready")
    while not stopping.is_set():
        executor.spin_once()
    while not getattr(node, "wind_down", lambda: True)():
        executor.spin_once(timeout_sec=0.01)
    deadline = time.monotonic() + FAREWELL
    while time.monotonic() < deadline:
        executor.spin_once(timeout_sec=0.01)
    node.destroy_node()
    rclpy.shutdown()
