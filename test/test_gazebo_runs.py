"""Real Gazebo with the real moveit_py, and gazebo.launch.py with the real ros_gz_bridge."""

import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext

import numpy as np
import pytest
from sensor_msgs.msg import Image, JointState
from simulated import load_cell, mug_and_tool
from tamp_sampler_ros.srv import Look

from benchmarks.teaching import script
from tamp_sampler_ros.apps.demo_runner import DemoRunner
from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.convert_camera import depth_from_msg
from tamp_sampler_ros.ros.simulation.bringup import gazebo_prefix, simulated_cell
from tamp_sampler_ros.ros.simulation.task_client import TaskClient
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.jogging import STEPS
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

PROGRAM = [sys.executable, "-c", "from tamp_sampler_ros.apps.cli.main import main; main()"]


def jogged(lines):
    """A teacher's lines, with each `move` turned into the keys that lead there."""
    cell = load_cell()
    for line in lines:
        word, *rest = line.split()
        if word == "arm":
            home = cell.tcp_pose(rest[0], cell.home)
            at = np.r_[home[:3, 3], np.degrees(np.arctan2(home[1, 0], home[0, 0]))]
        if word != "move":
            yield line
            continue
        keys, target = "", np.array(rest, float)
        for axis, pair in ((3, "qe"), (0, "sw"), (1, "da"), (2, "rf")):
            way = target[axis] - at[axis]
            way = (way + 90) % 180 - 90 if axis == 3 else way
            for size in "321":
                step = STEPS[size][axis == 3]
                count = round(way / step) if size == "1" else int(way / step)
                keys += size + pair[count < 0] * abs(count)
                way, at[axis] = way - count * step, at[axis] + count * step
        yield f"jog {keys}"


@pytest.fixture
def gazebo(ros_domain):
    """Starts Gazebo and the nodes on a layout, and gives their client."""
    try:
        gazebo_prefix()
    except InputError as error:
        pytest.skip(str(error))

    @contextmanager
    def start(layout, **parameters):
        with (
            simulated_cell(layout, True, **parameters) as nodes,
            closing(Client("tester")) as client,
        ):
            yield TaskClient(client, nodes)

    return start


@pytest.mark.realtime
def test_a_mug_and_a_hammer_are_picked_and_placed_as_meshes(gazebo, tmp_path):
    layout = mug_and_tool()
    with gazebo(layout, simulator={"camera": False}, planner={"logs": tmp_path}) as tasks:
        outcome = tasks.run(layout, None, Request(speed=0.7))
        assert (outcome.success, outcome.message) == (True, "done")
        assert tasks.score(None) == (2, 2, [], "")


@pytest.mark.full_ros("moveit")
def test_a_task_is_taught_by_jogging_and_then_run_on_paths_from_moveit(gazebo, tmp_path):
    files, task = [tmp_path / f"demo_{seed}.yaml" for seed in (0, 1)], tmp_path / "task.yaml"
    for seed, file in enumerate(files):
        lines = ["where", *jogged(script(arrange("stacking", seed), np.random.default_rng(seed)))]
        with gazebo(arrange("stacking", seed)) as tasks:
            tasks.await_nodes(watched=2.0)
            typed = "\n".join(lines)
            said = subprocess.check_output([*PROGRAM, "teach", file], input=typed, text=True)
        print(said)
        assert all(word in said for word in ("box is at", "holds", "releases"))
    rule = subprocess.check_output([*PROGRAM, "learn", *files, "--out", task], text=True)
    print(rule)
    assert "have the same color" in rule
    runner = DemoRunner("stacking", 2, 0.7, learned=task)
    planner = {"moveit": "plan", "logs": tmp_path / "logs"}
    with gazebo(runner.layout, planner=planner, moveit={}) as tasks:
        (moveit,) = (process for process in tasks.processes if process.log.stem == "moveit")
        moveit.wait_for()
        outcome, score = runner.run(nullcontext(tasks))
        print(moveit.output[-3000:])
    assert outcome.success
    assert score == (1, 1, [], "")


@pytest.mark.full_ros("launch_ros", "ros2cli", "tf2_ros", "ros_gz_interfaces")
@pytest.mark.ros_packages("ros_gz_bridge")
def test_the_launch_file_does_a_task_through_ros_gz_bridge(ros):
    launch = ros.launch("gazebo", "task:=stacking", "headless:=true", "seed:=4")
    launch.wait_for("goals reached", timeout=900)
    assert "1 of 1 goals reached" in launch.output
    launch.wait_for("process has finished cleanly")
    states = ros.collect(JointState, "joint_states")
    wait_until(lambda: len(states) > 50, "the simulation to go on after the task", 120)
    assert launch.stop(timeout=60) == 0
    assert "process has died" not in launch.output


@pytest.mark.realtime
def test_a_wrist_camera_sees_what_it_does_in_the_embedded_simulator(gazebo):
    layout = load(Layout, config_path("worlds", "one_cube.yaml"))
    cell = Cell.load(path := config_path("cells", "dual_panda_cameras.yaml"))
    with gazebo(layout, cell=path, perception={"trigger_timeout": 10.0}) as tasks:
        tasks.await_nodes()
        images = tasks.client.collect(Image, "wrist/depth/image_raw")
        wait_until(lambda: tasks.client.node.count_publishers("wrist/depth/image_raw"), "it")
        answer = tasks.client.call(Look, "look", Look.Request(), 300.0)
        assert (sorted(answer.cameras), answer.message) == (["overhead", "wrist"], "")
        depth = depth_from_msg(wait_until(lambda: images, "the wrist camera's image")[-1])
    cameras = SimulatedCameras(cell, layout.camera.camera(), noise=False)
    expected = cameras.frame(World(cell, layout), "wrist").depth
    assert np.mean(abs(depth - expected) < 0.008) > 0.85
