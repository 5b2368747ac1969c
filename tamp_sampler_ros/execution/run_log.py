"""A folder for each run, with all that is needed to plan its problems again."""

import re
import shutil
import uuid
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_state_path

from tamp_sampler_ros.execution.outcome import Outcome
from tamp_sampler_ros.model.files import save
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.schema import Document, Record
from tamp_sampler_ros.robot.cell import Cell

KEEP = 1000  # runs; older ones are deleted, unless they have been renamed
RUN_NAME = re.compile(r"run-\d{8}T\d{6}\.\d{6}Z-[0-9a-f]{4}")


def default_logs() -> Path:
    return user_state_path("tamp_sampler_ros") / "runs"


class Entry(Record):
    """`time` is on the robot's clock."""

    time: float
    text: str


class RunFile(Document):
    """`run.yaml`. It has no outcome while the run lasts, or if the program was killed."""

    events: tuple[Entry, ...] = ()
    outcome: Outcome | None = None


class RunLog:
    """Without `logs` it keeps only the events, in memory."""

    def __init__(self, cell: Cell, logs: Path | None) -> None:
        self.events: list[Entry] = []
        self.problems = 0
        self.folder = None
        if logs:
            self.folder = logs / f"run-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z-{uuid.uuid4().hex[:4]}"
            self._save(cell.file, "cell.yaml")
            runs = sorted(path for path in logs.iterdir() if RUN_NAME.fullmatch(path.name))
            for old in runs[:-KEEP]:
                if old != self.folder:
                    shutil.rmtree(old, ignore_errors=True)

    def _save(self, document: Document, name: str) -> None:
        if self.folder:
            save(document, self.folder / name)

    def note(self, time: float, text: str) -> None:
        self.events.append(Entry(time=round(time, 3), text=text))

    def problem(self, problem: Problem, seed: int | None = None) -> None:
        self.problems += 1
        if seed is not None:
            self.note(
                self.events[-1].time if self.events else 0.0,
                f"problem {self.problems:03} has the seed {seed}",
            )
        self._save(
            problem.model_copy(update={"cell": "cell.yaml"}), f"{self.problems:03}-problem.yaml"
        )

    def plan(self, plan: Plan) -> None:
        """The plan for the last problem."""
        self._save(plan, f"{self.problems:03}-plan.json")
        self.write()

    def write(self, outcome: Outcome | None = None) -> None:
        self._save(RunFile(events=tuple(self.events), outcome=outcome), "run.yaml")
