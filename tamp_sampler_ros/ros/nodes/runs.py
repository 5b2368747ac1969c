"""The actions that move the robot: `execute` and `run_task`. One runs at a time."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Fault, Outcome
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.node import describe_error, in_thread

Work = Callable[[Any, Request], Outcome]
"""Carries out an action's goal message, on a thread of its own."""


class Runs:
    """A second request is not queued but answered with the cause `busy`."""

    def __init__(self, node: Node) -> None:
        self._node, self._group = node, ReentrantCallbackGroup()
        self._running: tuple[Any, Event] | None = None
        self._closed = False

    def serve(self, kind: Any, name: str, work: Work) -> None:
        ActionServer(
            self._node,
            kind,
            name,
            partial(self._run, kind, work),
            cancel_callback=self._cancel,
            callback_group=self._group,
            result_timeout=60,
        )

    def close(self) -> bool:
        """Cancel what runs and refuse more. True once nothing runs."""
        self._closed = True
        if self._running:
            self._running[1].set()
        return self._running is None

    def _cancel(self, handle: Any) -> CancelResponse:
        if self._running and self._running[0] is handle:
            self._running[1].set()
        return CancelResponse.ACCEPT

    def _attempt(self, work: Work, goal: Any, request: Request) -> Outcome:
        try:
            return work(goal, request)
        except Fault as fault:
            return Outcome(success=False, cause=fault.cause, message=str(fault))
        except InputError as error:
            return Outcome(success=False, cause="bad_request", message=str(error))
        except Exception as error:
            return Outcome(success=False, cause="error", message=describe_error(self._node, error))

    async def _run(self, kind: Any, work: Work, handle: Any) -> Any:
        def report(activity: str, progress: float) -> None:
            handle.publish_feedback(kind.Feedback(activity=activity, progress=float(progress)))

        goal, cancel = handle.request, Event()
        if self._running or self._closed:
            why = "another request is running" if self._running else "the node is shutting down"
            outcome = Outcome(success=False, cause="busy", message=why)
        else:
            self._running = handle, cancel
            if handle.is_cancel_requested:
                cancel.set()
            request = Request(goal.speed or None, cancel, report, getattr(goal, "seed", 0))
            outcome = await in_thread(self._node, partial(self._attempt, work, goal, request))
            self._running = None
        if outcome.success:
            handle.succeed()
        else:
            self._node.get_logger().error(f"{outcome.cause}: {outcome.message}")
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        return kind.Result(
            success=outcome.success,
            cause=outcome.cause or "",
            message=outcome.message,
            log=outcome.log,
        )
