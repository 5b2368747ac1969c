"""The actions that move the robot: `execute` and `run_task`. One runs at a time, until `stop`."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future
from std_srvs.srv import Trigger

from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.outcome import Fault, Outcome
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.ros.convert_plan import left_to_msg
from tamp_sampler_ros.ros.node import describe_error, in_thread

Work = Callable[[Any, Request], Outcome]
"""Carries out an action's goal message, on a thread of its own."""


class Runs:
    """A second request is not queued but answered with the cause `busy`."""

    def __init__(self, node: Node) -> None:
        self._node, self._group = node, ReentrantCallbackGroup()
        self._running: Event | None = None
        self._closed = False
        self._cancels: dict[bytes, Event] = {}
        self._waiting: list[Future] = []
        node.create_service(Trigger, "stop", self._stop, callback_group=self._group)

    def serve(self, kind: Any, name: str, work: Work) -> None:
        ActionServer(
            self._node,
            kind,
            name,
            partial(self._run, kind, work),
            handle_accepted_callback=self._accept,
            cancel_callback=self._cancel,
            callback_group=self._group,
            result_timeout=60,
        )

    def close(self) -> bool:
        """Cancel what runs and refuse more. True once nothing runs."""
        self._closed = True
        if self._running:
            self._running.set()
        return self._running is None

    def _accept(self, handle: Any) -> None:
        """From here on a goal can be stopped, although its callback has yet to run."""
        self._cancels[bytes(handle.goal_id.uuid)] = Event()
        handle.execute()

    def _cancel(self, handle: Any) -> CancelResponse:
        if cancel := self._cancels.get(bytes(handle.goal_id.uuid)):
            cancel.set()
        return CancelResponse.ACCEPT

    async def _stop(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        """Cancel whatever runs, whoever asked for it, and answer when it has ended."""
        response.success, response.message = True, "nothing was running"
        for cancel in self._cancels.values():
            cancel.set()
        if self._cancels:
            self._waiting.append(ended := Future())
            await ended
            response.message = "the run was stopped"
        return response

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

        goal, cancel = handle.request, self._cancels[key := bytes(handle.goal_id.uuid)]
        if self._running or self._closed:
            why = "another request is running" if self._running else "the node is shutting down"
            outcome = Outcome(success=False, cause="busy", message=why)
        else:
            self._running = cancel
            request = Request(goal.speed or None, cancel, report, getattr(goal, "seed", 0))
            outcome = await in_thread(self._node, partial(self._attempt, work, goal, request))
            self._running = None
        del self._cancels[key]
        while self._waiting and not self._running:
            self._waiting.pop().set_result(None)
        if outcome.success:
            handle.succeed()
        else:
            self._node.get_logger().error(f"{outcome.cause}: {outcome.message}")
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        result = kind.Result(
            success=outcome.success,
            cause=outcome.cause or "",
            message=outcome.message,
            log=outcome.log,
        )
        if hasattr(result, "left"):  # an executed plan has said that already
            result.moved, result.left = outcome.moved, [left_to_msg(each) for each in outcome.left]
        return result
