"""The planner node: what the `plan` service adds, its memory, and how soon a stop goes out."""

import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.srv import GetPlan, InjectFault
from trajectory_msgs.msg import JointTrajectory

from benchmarks.families import draw
from benchmarks.nodes import Nodes
from benchmarks.report import milliseconds, planner_for, seeds, show
from tamp_sampler_ros import msg
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.convert_goals import joints_to_msg, problem_to_request
from tamp_sampler_ros.ros.processes import Process

BAD_EVERY = 5
STOPS = 10  # of each kind


def _megabytes(process: Process) -> float:
    status = Path(f"/proc/{process.popen.pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def _calls(client: Client, planner: Process, count: int, seed: int) -> None:
    """The time added is the client's wait, less the time that the library call reports."""
    problems = [draw("handover", number) for number in range(seed, seed + 20)]
    cell = planner_for(problems[0].cell).cell
    waits, added, sizes = [], [], []
    for number in seeds(0, count, "plan calls"):
        problem = problems[number // BAD_EVERY % len(problems)]
        start = cell.named(cell.configuration(problem.start))
        request = problem_to_request(problem.model_copy(update={"start": start}), seed=number)
        if number % BAD_EVERY == 0:
            request.goals[0].place = "no such object"
        began = time.perf_counter()
        response = client.call(GetPlan, "plan", request)
        if response.status == response.SOLVED:
            waits.append(time.perf_counter() - began)
            added.append(waits[-1] - response.plan.total_seconds)
        sizes.append(_megabytes(planner))
    show(
        f"{count} calls for handovers, every {BAD_EVERY}th a bad one; {len(waits)} solved",
        ("", "median ms", "90% ms"),
        [("whole call", *milliseconds(waits)), ("added by the service", *milliseconds(added))],
    )
    marks = np.linspace(0, count, 6).astype(int)[1:]
    show("The node's resident memory", ("calls", "MB"), [(n, f"{sizes[n - 1]:.1f}") for n in marks])


def _stops(client: Client) -> None:
    """From a cancel request, or from a joint state turning stale, to the stop on the topic."""
    arrivals: list[float] = []
    topic = "left_arm_controller/joint_trajectory"
    client.node.create_subscription(
        JointTrajectory, topic, lambda _: arrivals.append(time.perf_counter()), 10
    )
    wait_until(lambda: client.node.count_publishers(topic), "the planner's publisher")
    delays: dict[str, list[float]] = {"cancel": [], "stale joint states": []}
    for number in seeds(0, 2 * STOPS, "stops"):
        swing = joints_to_msg({"left_panda_joint1": (-1.0) ** number})
        arrivals.clear()
        handle = client.send(RunTask, "run_task", RunTask.Goal(goals=[msg.Goal(joints=swing)]))
        wait_until(lambda: arrivals, "a trajectory")
        time.sleep(0.5 + 0.002 * number)
        began = time.perf_counter()
        if number < STOPS:
            kind = "cancel"
            handle.cancel_goal_async()
        else:
            kind, began = "stale joint states", began + ExecutionSettings().stale_after
            client.call(
                InjectFault,
                "simulator/inject_fault",
                InjectFault.Request(fault="silent", arm="left"),
            )
        if (cause := client.result(handle).cause) not in ("cancelled", "stale_joint_states"):
            raise RuntimeError(f"the run ended with the cause {cause!r}; is the computer busy?")
        delays[kind].append(arrivals[1] - began)
        client.call(InjectFault, "simulator/inject_fault", InjectFault.Request(fault="mend"))
    rows = [
        (kind, milliseconds(each)[0], f"{1000 * max(each):.2f}") for kind, each in delays.items()
    ]
    show(
        f"Until the stop reaches a controller, {STOPS} times each",
        ("", "median ms", "most ms"),
        rows,
    )


def main(count: int = 1000, seed: int = 0) -> None:
    with ExitStack() as stack:
        nodes = Nodes(stack)
        planner = nodes.start("planner", moveit="none", watchdog=False, logs=nodes.folder)
        _calls(nodes.client, planner, count, seed)
        nodes.start("simulator", world=config_path("problems", "handover.yaml"), camera=False)
        _stops(nodes.client)
