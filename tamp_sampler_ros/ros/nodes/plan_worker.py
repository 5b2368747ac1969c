"""A second planner in a process of its own, for `plan` requests that come while the robot moves.

Threads share Python's interpreter lock, so planning beside a run would hold up its supervisor.
"""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Event, Thread

from rclpy.serialization import deserialize_message, serialize_message

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import session
from tamp_sampler_ros.ros.convert_goals import goals_from_msg, joints_from_msg, keyframes_from_msg
from tamp_sampler_ros.ros.convert_plan import plan_from_msg, plan_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.moveit.checked_planner import CheckedPlanner
from tamp_sampler_ros.ros.moveit.link import MoveItLink
from tamp_sampler_ros.srv import GetPlan

NAME = "plan_worker"
OPTIONS = ("seed", "timeout", "sampler", "trials", "keyframes_only")
NICENESS = 10  # so that it takes only the processor time that supervision leaves


class PlanWorker:
    """The process starts with the first request, and ends with this one.

    Args:
        cell: The cell file.
        moveit: The planner node's parameter of that name.
    """

    def __init__(self, cell: str, moveit: str) -> None:
        self._arguments = [cell, moveit, *sys.argv[1:]]
        self._process: subprocess.Popen[bytes] | None = None

    def _start(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-m", __name__, str(theirs.fileno()), *self._arguments]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()], start_new_session=True
            )
        self._pipe = Connection(ours.detach())

    def plan(self, request: GetPlan.Request) -> Plan:
        """The request must be complete, and in the world frame. Raises InputError."""
        if self._process is None or self._process.poll() is not None:
            self._start()
        try:
            self._pipe.send_bytes(serialize_message(request))
            response = deserialize_message(self._pipe.recv_bytes(), GetPlan.Response)
        except (EOFError, OSError):
            return Plan(solved=False, reason="the planning process has ended; see the node's log")
        if response.status == GetPlan.Response.BAD_REQUEST:
            raise InputError(response.message)
        return plan_from_msg(response.plan)


def _answer(planner: CheckedPlanner, request: GetPlan.Request) -> GetPlan.Response:
    options = {name: getattr(request, name) for name in OPTIONS}
    options["trials"] = request.trials or None
    try:
        planner.refresh()
        fields = {
            "objects": scene_from_msg(request.scene).objects,
            "start": joints_from_msg(request.start, "request: start"),
            "goals": goals_from_msg(request.goals),
            "keyframes": keyframes_from_msg(request.keyframes),
        }
        plan = planner.plan(parse(Problem, fields, "request"), cancel=Event(), **options)
    except InputError as error:
        return GetPlan.Response(status=GetPlan.Response.BAD_REQUEST, message=str(error))
    return GetPlan.Response(status=GetPlan.Response.SOLVED, plan=plan_to_msg(plan))


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    handle, file, moveit, *inherited = sys.argv[1:]
    Thread(target=_end_with_parent, daemon=True).start()
    os.nice(NICENESS)
    pipe, cell = Connection(int(handle)), Cell.load(file)
    with session(NAME, arguments=["-r", f"__node:={NAME}", "--", *inherited]) as client:
        link = None if moveit == "none" else MoveItLink(client.node, cell, lambda *_: None)
        planner = CheckedPlanner(cell, link, moveit == "plan")
        with suppress(EOFError):
            while True:
                request = deserialize_message(pipe.recv_bytes(), GetPlan.Request)
                pipe.send_bytes(serialize_message(_answer(planner, request)))


if __name__ == "__main__":
    main()
