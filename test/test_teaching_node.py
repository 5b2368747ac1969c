"""Teach the simulator at the terminal, learn and reproduce, all through the nodes."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.srv import Learn, LoadWorld, Record, Reproduce
from visualization_msgs.msg import MarkerArray

from benchmarks.teaching import script
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_scene import scene_to_msg
from tamp_sampler_ros.ros.convert_teaching import reproduction_from_msg
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.teaching.reproduction import reproduce

STANDS = config_path("tasks", "cubes_on_stands.yaml")


def ask(ros, **fields):
    return reproduction_from_msg(ros.call(Reproduce, "reproduce", Reproduce.Request(**fields)))


def test_the_service_gives_the_cores_answer_and_survives_bad_requests(ros, tmp_path):
    ros.start("reproduction", task=STANDS, tf=False, cell=config_path("cells", "ur5.yaml"))
    markers = ros.collect(MarkerArray, "candidate_markers", LATEST)
    scene = arrange("cubes_on_stands", 0)
    for fields, message in (
        ({}, "is perception running"),
        ({"task": "missing.yaml"}, "missing.yaml"),
        ({"several": "all"}, "several"),
    ):
        with pytest.raises(InputError, match=message):
            ask(ros, **fields)
    for request in (Record.Request(command="jump"), Record.Request(command="undo")):
        assert not ros.call(Record, "record", request).success
    request = Learn.Request(demonstrations=[str(STANDS)], task=str(tmp_path / "task.yaml"))
    assert "unknown key" in ros.call(Learn, "learn", request).message
    answer, wanted = ask(ros, scene=scene_to_msg(scene)), reproduce(load(Task, STANDS), scene)
    assert answer.candidates == wanted.candidates
    assert [match.objects for match in answer.matches] == [m.objects for m in wanted.matches]
    for got, keyframe in zip(answer.keyframes, wanted.keyframes, strict=True):
        assert got.pose == pytest.approx(keyframe.pose)
        assert (got.carried, got.tolerance) == (keyframe.carried, keyframe.tolerance)
    assert ask(ros, scene=scene_to_msg(scene), several="ask").status == "ambiguous"
    assert {marker.text for marker in wait_until(lambda: markers, "markers")[0].markers[1:]} == {
        "cube",
        "stand",
    }

    steps = [{"hand": "open", "reference": "bench", "xyz": (0, 0, 0.3)}]
    save(Task(slots={"bench": {"length": 1.4}}, steps=steps), hover := tmp_path / "hover.yaml")
    one_cube = scene_to_msg(Scene(objects=[next(o for o in scene.objects if o.movable)]))
    (keyframe,) = ask(ros, task=str(hover), scene=one_cube).keyframes
    assert keyframe.reference == "table"  # a fixture of the cell


def test_the_simulator_is_taught_and_a_kill_loses_nothing(ros, tmp_path):
    timing = {"use_sim_time": True, "tf": False}
    node = ros.start("reproduction", wait=False, **timing)
    ros.start("simulator", camera=False, real_time_factor=5.0, **timing)
    node.wait_for()
    lists = ros.collect(ObjectList, "objects", LATEST)

    def set_table(seed):
        layout = arrange("stacking", seed)
        ros.call(LoadWorld, "simulator/load_world", LoadWorld.Request(scene=scene_to_msg(layout)))
        lists.clear()
        wait_until(lambda: len(lists) > 8, "object lists")
        return layout

    files = [str(tmp_path / f"demo_{seed}.yaml") for seed in (0, 1)]
    for seed, file in enumerate(files):
        lines = [*script(set_table(seed), np.random.default_rng(seed)), "record left", "undo", "f"]
        command = [sys.executable, "-m", "tamp_sampler_ros.apps.cli.main", "teach", file]
        command += ["--namespace", ros.namespace]
        run = subprocess.run(
            command, input="\n".join(lines), capture_output=True, text=True, timeout=180
        )
        assert run.returncode == 0, run.stdout + run.stderr
    task = str(tmp_path / "task.yaml")
    learned = ros.call(Learn, "learn", Learn.Request(demonstrations=files, task=task))
    assert "have the same color" in learned.message
    (goal,) = set_table(2).goals
    assert [(k.carried, k.reference) for k in ask(ros, task=task).keyframes[-1:]] == [
        (goal.place, goal.onto)
    ]

    cut_short = tmp_path / "cut_short.yaml"
    assert ros.call(Record, "record", Record.Request(command="start", file=str(cut_short))).success
    assert ros.call(Record, "record", Record.Request(command="keyframe", arm="right")).success
    node.stop(signal.SIGKILL)
    assert [keyframe.arm for keyframe in load(Demonstration, cut_short).keyframes] == ["right"]
