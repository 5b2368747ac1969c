"""A node that spins by itself, with blocking calls. Every wait names what it waited for."""

import posixpath
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import rclpy
from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.exceptions import NameValidationException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from tamp_sampler_ros.action import Execute, RunTask
from tamp_sampler_ros.model.errors import InputError

Value = TypeVar("Value")
MOVING = (Execute, RunTask)
ENDED = (GoalStatus.STATUS_SUCCEEDED, GoalStatus.STATUS_CANCELED, GoalStatus.STATUS_ABORTED)
ACKNOWLEDGE = 30.0  # seconds for an action server to accept or refuse a goal


def wait_until(
    condition: Callable[[], Value | None], what: str, timeout: float = 30.0, period: float = 0.005
) -> Value:
    """The first true value of `condition`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
        time.sleep(period)
    return value


def outcome(future: Any, what: str, timeout: float, cancel: threading.Event | None = None) -> Any:
    """The result of an rclpy future, which another thread's executor completes."""
    done, deadline = threading.Event(), time.monotonic() + timeout
    future.add_done_callback(lambda _: done.set())
    while not done.wait(0.02):
        if cancel and cancel.is_set():
            raise TimeoutError(f"cancelled while waiting for {what}")
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
    return future.result()


def call(client: Any, request: Any, timeout: float, cancel: threading.Event | None = None) -> Any:
    """A service's response, for a thread beside the executor. Raises TimeoutError."""
    future = client.call_async(request)
    try:
        return outcome(future, f"an answer from {client.srv_name}", timeout, cancel)
    finally:
        client.remove_pending_request(future)


class LockedActionClient(ActionClient):
    """rclpy notes a request only once it is sent, and would drop an answer that comes sooner."""

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self._asking = threading.RLock()
        super().__init__(node, kind, name)

    def send_goal_async(self, *arguments: Any, **options: Any) -> Any:
        with self._asking:
            return super().send_goal_async(*arguments, **options)

    def _get_result_async(self, goal_handle: Any) -> Any:
        with self._asking:
            return super()._get_result_async(goal_handle)

    def _cancel_goal_async(self, goal_handle: Any) -> Any:
        with self._asking:
            return super()._cancel_goal_async(goal_handle)

    def take_data(self) -> Any:
        with self._asking:
            return super().take_data()


class Client:
    """For scripts: the demo, `doctor` and the tests. rclpy must be initialised."""

    def __init__(self, name: str, namespace: str = "/") -> None:
        self.node = Node(name, namespace=namespace, start_parameter_services=False)
        self._clients: dict[str, Any] = {}
        self._collecting: dict[int, Any] = {}
        self._moving: tuple[str, Any] | None = None
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self.node)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._spin, daemon=True)
        self._thread.start()

    def _spin(self) -> None:
        while not self._closing.is_set():
            self._executor.spin_once()

    def close(self) -> None:
        self._executor.create_task(self._closing.set)
        self._thread.join()
        for client in self._clients.values():
            if isinstance(client, ActionClient):
                client.destroy()
        self.node.destroy_node()

    def offered(self, service: str) -> bool:
        name = self.node.resolve_service_name(service)
        return any(name == each for each, _ in self.node.get_service_names_and_types())

    def call(self, kind: Any, name: str, request: Any, timeout: float = 60.0) -> Any:
        """A service's response."""
        if name not in self._clients:
            self._clients[name] = self.node.create_client(kind, name)
        wait_until(self._clients[name].service_is_ready, f"the service {name}", timeout)
        return call(self._clients[name], request, timeout)

    def send(self, kind: Any, name: str, goal: Any, feedback: Any = None) -> Any:
        """An action's goal handle. `feedback` is called with each feedback message.

        If its acknowledgement is not seen, a goal that moves the robot is stopped.
        """
        if name not in self._clients:
            self._clients[name] = LockedActionClient(self.node, kind, name)
            self._executor.wake()
        wait_until(self._clients[name].server_is_ready, f"the action {name}")
        relay = (lambda message: feedback(message.feedback)) if feedback else None
        service = posixpath.join(posixpath.dirname(name), "stop") if kind in MOVING else None
        with self.stopping(service, BaseException):
            future = self._clients[name].send_goal_async(goal, relay)
            handle = outcome(future, f"{name} to answer", ACKNOWLEDGE)
        if service:
            self._moving = service, handle
        return handle

    def result(self, handle: Any, timeout: float = 120.0) -> Any:
        with self.stopping():
            return outcome(handle.get_result_async(), "the action's result", timeout).result

    def stop(self, service: str = "stop", timeout: float = 15.0) -> str:
        """End whatever the planner node runs, wait until the arms rest, and say what was done."""
        return str(self.call(Trigger, service, Trigger.Request(), timeout).message)

    @contextmanager
    def stopping(
        self, service: str | None = None, on: type[BaseException] = KeyboardInterrupt
    ) -> Iterator[None]:
        """On Ctrl-C, call that stop `service`, or else stop this client's goal if it still runs."""
        try:
            yield
        except on:
            if not service and self._moving and self._moving[1].status not in ENDED:
                service, self._moving = self._moving[0], None
            if service:
                try:
                    self.stop(service)
                except TimeoutError as error:
                    self.node.get_logger().error(f"the robot may still be moving: {error}")
            raise

    def collect(self, kind: Any, topic: str, qos: Any = 10) -> list[Any]:
        """A list that grows by each message on `topic`."""
        messages: list[Any] = []
        subscription = self.node.create_subscription(kind, topic, messages.append, qos)
        self._collecting[id(messages)] = subscription
        return messages

    def forget(self, messages: list[Any]) -> None:
        """Stop adding to a list that `collect` gave."""
        subscription = self._collecting.pop(id(messages))
        self._executor.create_task(self.node.destroy_subscription, subscription)


@contextmanager
def session(name: str, namespace: str = "/", arguments: Sequence[str] = ()) -> Iterator[Client]:
    """A script's whole time with rclpy. `arguments` are those after `--ros-args`."""
    try:
        rclpy.init(args=["--ros-args", *arguments], signal_handler_options=SignalHandlerOptions.NO)
        client = Client(name, namespace)
    except (RuntimeError, NameValidationException) as error:
        raise InputError(f"ROS arguments: {error}") from None
    try:
        with client.stopping():
            yield client
    finally:
        client.close()
        rclpy.shutdown()
