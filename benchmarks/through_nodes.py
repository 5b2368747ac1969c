"""An object comes off a shelf with a wrist camera alone, through the nodes."""

import argparse
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.srv import LoadWorld

from benchmarks.report import planner_for, show
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.outcome import Outcome
from tamp_sampler_ros.model.goals import Goal
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import session
from tamp_sampler_ros.ros.convert_goals import goal_to_msg
from tamp_sampler_ros.ros.processes import IMAGES, Process, private_domain, start_node
from tamp_sampler_ros.ros.simulation.bringup import node_parameters
from tamp_sampler_ros.ros.simulation.task_client import TaskClient
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.shelves import FETCH, shelf_layout

SPEED = 0.7
WRIST_CELL = config_path("cells", "panda_wrist_camera.yaml")


class Case(NamedTuple):
    """The robot is asked for `goals`, and the layout's own goals score the run."""

    seed: int
    layout: Layout
    goals: Sequence[Goal]


class Trial(NamedTuple):
    """`truth` is the simulator's scene at the end, and `seconds` are of the wall clock."""

    case: Case
    outcome: Outcome
    truth: Scene
    reached: int
    goals: int
    hits: list[str]
    seconds: float

    def __str__(self) -> str:
        outcome = self.outcome
        story = f"{self.reached} of {self.goals}, {outcome.cause or 'success'}: {outcome.message}"
        return "; ".join((f"{self.case.seed}: {story}", *self.hits, f"{self.seconds:.0f} s"))


def in_process(cell: Path, cases: Iterable[Case], logs: Path | None = None) -> Iterator[Trial]:
    """The same chain without ROS, which is quicker, and the same each time."""
    planner = planner_for(str(cell))
    for case in cases:
        began = time.monotonic()
        rig = Rig(planner.cell, case.layout, planner, logs=logs, seed=case.seed)
        outcome = rig.loop.run(GoalsJob(case.goals), Request(SPEED, seed=case.seed))
        score, world = rig.score(), rig.world
        seconds = time.monotonic() - began
        yield Trial(case, outcome, world.true_scene(), *score, world.collisions(), seconds)


def through_nodes(cell: Path, cases: Iterable[Case], logs: Path | None = None) -> Iterator[Trial]:
    """Perception starts anew for each case, so that it knows nothing of the last world. After a
    failure the planner does too, since it may believe that a hand holds something."""
    running: dict[str, Process] = {}
    with tempfile.TemporaryDirectory() as scratch, private_domain(), session("runs") as client:
        folder, nodes = Path(scratch), TaskClient(client, running.values())
        try:
            for case in cases:
                more = {"planner": {"logs": logs or folder}, "simulator": {"seed": case.seed}}
                parameters = node_parameters(case.layout, folder, cell, False, more)
                if running:
                    request = LoadWorld.Request(file=str(parameters["simulator"]["world"]))
                    if not (
                        loaded := client.call(LoadWorld, "simulator/load_world", request)
                    ).success:
                        raise RuntimeError(loaded.message)
                new = parameters.keys() - running.keys() - {"reproduction"}
                for name in new:
                    images = IMAGES if name == "simulator" else {}
                    running[name] = start_node(name, parameters[name], folder, **images)
                for name in new:
                    running[name].wait_for(timeout=900)
                nodes.await_nodes(services=("plan", "look"))
                goals, began = list(map(goal_to_msg, case.goals)), time.monotonic()
                asked = RunTask.Goal(goals=goals, speed=SPEED, seed=case.seed)
                outcome, seconds = nodes.perform(asked, Request()), time.monotonic() - began
                for name in ("perception",) if outcome.success else ("perception", "planner"):
                    running.pop(name).stop()
                reached, count, hits, _ = nodes.score(None)
                yield Trial(case, outcome, nodes.true_scene(), reached, count, hits, seconds)
        finally:
            for process in running.values():
                process.stop()


def main(count: int = 4, seed: int = 1000, ros: bool = True, logs: Path | None = None) -> None:
    cases = (Case(each, shelf_layout(each), (FETCH,)) for each in range(seed, seed + count))
    rows = {False: [0, 0, 0, 0], True: [0, 0, 0, 0]}
    for trial in (through_nodes if ros else in_process)(WRIST_CELL, cases, logs):
        print(trial, flush=True)
        hidden = any(thing.id == "hidden_obstacle" for thing in trial.truth.objects)
        told, done = trial.outcome.success, trial.reached == trial.goals
        for column, value in enumerate((True, told and done, told and not done, bool(trial.hits))):
            rows[hidden][column] += value
    columns = ("Hidden obstacle", "Runs", "Succeeded", "False successes", "Runs with a hit")
    show("Off a shelf", columns, (("yes" if key else "no", *row) for key, row in rows.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--no-ros", dest="ros", action="store_false", help="run in this process")
    parser.add_argument("--logs", type=Path, help="keep each run's log in this folder")
    main(**vars(parser.parse_args()))
