"""Seconds from typing a command to its end, once the kernels are compiled."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.report import show
from tamp_sampler_ros.paths import config_path


def _seconds(*arguments: str | Path) -> tuple[float, float]:
    """By the wall clock, and of CPU time."""
    command = Path(sys.executable).with_name("tamp-sampler")
    before = os.times()
    subprocess.run([command, *arguments], check=True, stdout=subprocess.DEVNULL)
    _, _, user, system, wall = np.subtract(os.times(), before)
    return wall, user + system


def main(count: int = 5) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as out:
        plan = "plan", config_path("problems", "handover.yaml"), "--out", out
        for name, arguments in (("--help", ["--help"]), ("plan handover.yaml", plan)):
            wall, cpu = np.transpose([_seconds(*arguments) for _ in range(count + 1)][1:])
            figures = np.median(wall), wall.max(), np.median(cpu)
            rows.append([f"tamp-sampler {name}", *(f"{figure:.2f}" for figure in figures)])
    show("Command line", ["Command", "Median s", "Longest s", "Median CPU s"], rows)
