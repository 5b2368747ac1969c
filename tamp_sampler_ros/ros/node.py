"""What every node shares: settings as parameters, QoS, time, work off the executor, start-up."""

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
from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.schema import Model, Record, parse
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.optional import require as require

Result = TypeVar("Result")
FAREWELL = 0.1  # seconds in which a node's last answers go out

LATEST = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""For state such as the object list: a late subscriber still gets the last message."""
SENSOR = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
"""For subscribing to drivers: it matches reliable and best-effort publishers alike."""


class CellSettings(Record):
    """The parameters of every node that knows the robot."""

    cell: str = Field(str(config_path("cells", "dual_panda.yaml")), description="The cell file.")
    world_frame: str = Field("world", description="The tf frame of the cell file's origin.")


def _descriptor(field: FieldInfo) -> ParameterDescriptor:
    # Dynamic typing lets `speed:=1` stand for 1.0. The settings model checks the type.
    descriptor = ParameterDescriptor(
        description=field.description or "", read_only=True, dynamic_typing=True
    )
    bounds = {
        key: getattr(rule, key)
        for rule in field.metadata
        for key in ("ge", "gt", "le", "lt")
        if hasattr(rule, key)
    }
    low, high = bounds.get("ge", bounds.get("gt")), bounds.get("le", bounds.get("lt"))
    if typing.get_origin(field.annotation) is typing.Literal:
        choices = ", ".join(map(str, typing.get_args(field.annotation)))
        descriptor.additional_constraints = f"one of: {choices}"
    elif low is not None and high is not None and field.annotation is int:
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
    elif low is not None and high is not None:
        span = FloatingPointRange(from_value=float(low), to_value=float(high))
        descriptor.floating_point_range = [span]
    return descriptor


def declare(node: Node, kind: type[Model], prefix: str = "") -> Model:
    """Declare a read-only parameter for each field of `kind`, and return their checked values.

    A field that is a model or a dict gives parameters named `field.inner`.
    """
    values: dict[str, Any] = {}
    for name, field in kind.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            values[name] = declare(node, field.annotation, f"{prefix}{name}.")
            continue
        if typing.get_origin(field.annotation) is dict:
            start, descriptor = f"{prefix}{name}.", _descriptor(field)
            values[name] = {
                key.removeprefix(start): node.declare_parameter(key, None, descriptor).value
                for key in node._parameter_overrides  # rclpy has no public list of them
                if key.startswith(start)
            }
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        shown = list(default) if isinstance(default, tuple) else default
        try:
            value = node.declare_parameter(prefix + name, shown, _descriptor(field)).value
        except rclpy.exceptions.ParameterException as error:
            raise InputError(f"parameters: {prefix}{name}: {error}") from None
        if value != shown:
            values[name] = value
    return parse(kind, values, f"parameters {prefix}".rstrip(" ."))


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
