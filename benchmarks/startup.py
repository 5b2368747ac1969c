"""Seconds from typing a command to its end, once the kernels are compiled."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import show
from tamp_sampler_ros.paths import config_path


def _seconds(*arguments: str | Path) -> float:
    started = time.perf_counter()
    command = Path(sys.executable).with_name("tamp-sampler")
    subprocess.run([command, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main(count: int = 5) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as out:
        plan = "plan", config_path("problems", "handover.yaml"), "--out", out
        for name, arguments in (("--help", ["--help"]), ("plan handover.yaml", plan)):
            seconds = [_seconds(*arguments) for _ in range(count + 1)][1:]
            rows.append(
                [f"tamp-sampler {name}", f"{np.median(seconds):.2f}", f"{max(seconds):.2f}"]
            )
    show("Command line, by the wall clock", ["Command", "Median s", "Longest s"], rows)
