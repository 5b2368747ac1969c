"""What the benchmarks share: planners, statistics and tables."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

CELL = str(config_path("cells", "dual_panda.yaml"))
TIMEOUT = 10.0  # seconds; a failure counts as this long
WARM_UP = 10**6  # the seed of the problem that is solved before the clock starts


@cache
def planner_for(cell: str) -> Planner:
    return Planner(Cell.load(cell))


def seeds(first: int, count: int, label: str) -> Iterable[int]:
    """Seeds, with a progress bar that draws only between them, and only on a terminal."""
    console = Console(stderr=True)
    return track(
        range(first, first + count),
        label,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    )


def milliseconds(seconds: Sequence[float]) -> list[str]:
    """The median and the 90th percentile."""
    return [f"{1000 * value:.2f}" for value in np.percentile(seconds, (50, 90))]


def ratios(theirs: Sequence[float], ours: Sequence[float]) -> list[str]:
    """How many times longer theirs took, in the median and at the 90th percentile."""
    return [f"{r:.1f}×" for r in np.percentile(theirs, (50, 90)) / np.percentile(ours, (50, 90))]


def show(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table as Markdown."""
    table = Table(*columns, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*(Text(str(value)) for value in row))
    Console(width=200).print(Text(f"\n{title}"), table)
