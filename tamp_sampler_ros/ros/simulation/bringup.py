"""What sim.launch.py and gazebo.launch.py start, for machines without `ros2 launch`."""

import os
import signal
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import yaml

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, read_text, save
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.camera.frame_folder import write_pose
from tamp_sampler_ros.ros.processes import IMAGES, Process, start_node
from tamp_sampler_ros.simulation.gazebo.sdf import write_world
from tamp_sampler_ros.simulation.gazebo.topics import OPTIONS
from tamp_sampler_ros.simulation.scenarios.layout import Layout

Nodes = dict[str, dict[str, Any]]
"""The parameters of each node, by its name."""

EMBEDDED: Nodes = {
    "simulator": {"camera_rate": 2.0},
    "perception": {"max_age": 5.0},
    "reproduction": {},
    "planner": {"look_timeout": 30.0, "start_delay": 0.2, "remember": False},
    "watchdog": {"patience": 3.0},
}
"""The nodes around the embedded simulator, with waits that suit a slow computer."""
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
BINDINGS = Path("lib", PYTHON, "site-packages")
# What `conda activate` would do. The programs of the environment are for Gazebo alone.
ACTIVATE = 'for s in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$s"; done; exec "$@"'


def gazebo_prefix() -> Path:
    """The conda environment with Gazebo: $GAZEBO_ENV, or else `gazebo` in this virtual one."""
    prefix = Path(os.environ.get("GAZEBO_ENV") or Path(sys.prefix, "gazebo")).resolve()
    if not (prefix / BINDINGS / "gz" / "transport14").is_dir():
        raise InputError(f"{prefix} has no Gazebo for {PYTHON}; `make gazebo-env` installs it")
    return prefix


def _start_gazebo(
    layout: Layout, folder: Path, window: bool, cell: Path | None
) -> Iterator[Process]:
    """Gazebo and then the relay, hidden from all others."""
    prefix = gazebo_prefix()
    if window and not os.environ.get("DISPLAY"):
        raise InputError("--window: there is no display")
    private = {"GZ_IP": "127.0.0.1", "GZ_PARTITION": uuid.uuid4().hex, "GZ_RELAY": ""}
    conda = {"CONDA_PREFIX": str(prefix), "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}"}
    conda |= {"LD_LIBRARY_PATH": "", "GZ_CONFIG_PATH": str(prefix / "share" / "gz")}
    gazebo = ["gz", "sim", *OPTIONS, str(write_world(layout, folder, cell))]
    gazebo += [] if window else ["-s", "--headless-rendering"]
    yield Process(
        ["bash", "-c", ACTIVATE, "bash", *gazebo], folder / "gz-sim.log", **private, **conda
    )
    relay = [sys.executable, "-m", f"{__package__}.gazebo_relay", str(prefix / BINDINGS)]
    relay += load(CellFile, cell).cameras if cell else ()
    yield Process(relay, folder / "relay.log", **private, **IMAGES)


def node_parameters(
    layout: Layout, folder: Path, cell: Path | None, gazebo: bool, parameters: Nodes
) -> Nodes:
    """Those of each node that `simulated_cell` starts. The files that they name go to `folder`."""
    nodes = EMBEDDED
    if gazebo:
        shipped = yaml.safe_load(read_text(config_path("gazebo.yaml")))
        nodes = {name.removeprefix("/**/"): own["ros__parameters"] for name, own in shipped.items()}
        nodes["simulator"] = {"bridge": "relay"}
    save(layout, world := folder / "world.yaml")
    needs: Nodes = {"simulator": {"world": world}, "planner": {"moveit": "none"}}
    cameras = load(CellFile, cell).cameras if cell else {}
    if not cameras or any(camera.mount is None for camera in cameras.values()):
        write_pose(layout.camera.camera().world_T_camera, eye := folder / "camera.yaml")
        needs["perception"] = {"camera_pose": eye}
    common: dict[str, Any] = {"use_sim_time": True, "tf": False} | ({"cell": cell} if cell else {})
    return {
        name: common | needs.get(name, {}) | nodes.get(name, {}) | parameters.get(name, {})
        for name in nodes | parameters
        if name != "perception" or parameters.get("simulator", {}).get("camera", True)
    }


@contextmanager
def simulated_cell(
    layout: Layout,
    gazebo: bool = False,
    window: bool = False,
    cell: Path | None = None,
    **parameters: dict[str, Any],
) -> Iterator[list[Process]]:
    """A simulator on `layout` and all nodes, each with the further `parameters` under its name.

    `cell` is the cell file of them all, by default that of the two Pandas. The parameters under
    `simulator` go to either simulator's node. Without its `camera`, there is no perception. All run
    on simulated time, so a slow computer makes a run slow and not wrong.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = []
        for process in _start_gazebo(layout, folder, window, cell) if gazebo else ():
            started.append(process)
            stack.callback(process.stop)
        for name, own in node_parameters(layout, folder, cell, gazebo, parameters).items():
            images = IMAGES if name == "simulator" else {}
            program = "gazebo" if gazebo and name == "simulator" else name
            started.append(start_node(program, own, folder, "/", None, **images))
            stack.callback(started[-1].stop)
        for process in started[gazebo:]:  # all at once; Gazebo takes a second signal badly
            stack.callback(process.popen.send_signal, signal.SIGINT)
        yield started
