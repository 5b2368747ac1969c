"""Start nodes in processes of their own without `ros2 launch`, for the demo and the tests."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import yaml
from domain_coordinator import domain_id

from tamp_sampler_ros.paths import config_path

READY = "]: ready"  # how the log line of a node that has started ends
DOMAINS = range(215, 231)  # valid on Linux, and far from the 0 to 101 that robots tend to use
IMAGES = {"FASTRTPS_DEFAULT_PROFILES_FILE": str(config_path("fastdds_images.xml"))}
"""The environment of a process that publishes images."""


@contextmanager
def private_domain() -> Iterator[None]:
    """Keep this process and its children to a free domain on this machine, away from any robot."""
    users = os.environ.get("ROS_DOMAIN_ID")
    with domain_id(cycle(each for each in DOMAINS if str(each) != users).__next__) as domain:
        os.environ.pop("ROS_STATIC_PEERS", None)
        os.environ.pop("ROS_DISCOVERY_SERVER", None)
        os.environ.update(ROS_DOMAIN_ID=str(domain), ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST")
        yield


def exit_on(*signals: int) -> None:
    """Have these end this process as an exception would, so that it stops what it has started."""
    for number in signals:
        signal.signal(
            number, lambda number, _: sys.exit(0 if number == signal.SIGINT else 128 + number)
        )


class Process:
    """A program whose output goes to a file. Ctrl-C reaches it only through `stop`."""

    def __init__(self, command: Sequence[str], log: Path, **environment: str) -> None:
        self.log = log
        with log.open("wb") as file:
            self.popen = subprocess.Popen(
                command,
                stdout=file,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                env=os.environ | environment,
            )

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, text: str = READY, timeout: float = 180.0) -> None:
        """Wait until it has printed `text`, by default the line of a node that has started."""
        deadline, ready = time.monotonic() + timeout, text.endswith(READY)
        while True:
            # `ros2 launch` outlives its nodes, and says when one has died.
            ended = self.popen.poll() is not None or (ready and "process has died" in self.output)
            if text in self.output:
                return
            if ended or time.monotonic() > deadline:
                raise ChildProcessError(f"{self.log.stem} did not print {text!r}:\n{self.output}")
            time.sleep(0.05)

    def stop(self, number: int = signal.SIGINT, timeout: float = 15.0) -> int:
        """Send the signal, wait, and return the exit status. If it lingers, it is killed."""
        self.popen.send_signal(number)
        try:
            return self.popen.wait(timeout)
        except subprocess.TimeoutExpired:
            os.killpg(self.popen.pid, signal.SIGKILL)
            return self.popen.wait()


def start_node(
    name: str,
    parameters: Mapping[str, Any],
    folder: Path,
    namespace: str = "/",
    remap: Mapping[str, str] | None = None,
    **environment: str,
) -> Process:
    """Run `ros/nodes/NAME_node.py`. Its parameter file and its log are put in `folder`."""
    plain = {k: str(v) if isinstance(v, Path) else v for k, v in parameters.items()}
    command = [sys.executable, "-c", f"from {__package__}.nodes.{name}_node import main; main()"]
    command += ["--ros-args", "-r", f"__ns:={namespace}"]
    for old, new in (remap or {}).items():
        command += ["-r", f"{old}:={new}"]
    if plain:
        file = folder / f"{name}.params.yaml"
        text = yaml.safe_dump({"/**": {"ros__parameters": plain}}, allow_unicode=True)
        file.write_text(text, encoding="utf-8")
        command += ["--params-file", str(file)]
    return Process(command, folder / f"{name}.log", **environment)
