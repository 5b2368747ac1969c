"""`learn` and `reproduce`, and the stored formats."""

import json
import sys
from pathlib import Path

import pytest

from benchmarks.lessons import lay, lesson
from tamp_sampler_ros.apps.cli.main import main
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.scenarios.lessons import LESSONS
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command among demonstrations and scenes, and gives its status and all it printed."""
    monkeypatch.chdir(tmp_path)
    for name, demonstration in lesson("same_hue", 0, count=3).items():
        save(demonstration, f"{name}.yaml")
    for name, solvable in (("good", True), ("none", False)):
        save(lay("same_hue", [1], solvable=solvable)[0].scene(), f"{name}.yaml")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["tamp-sampler", *line.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, "".join(capsys.readouterr())

    return run


def test_learn_and_reproduce(cli):
    status, text = cli("learn demo_0.yaml demo_1.yaml demo_2.yaml --out task.yaml")
    assert (status, "brick and plinth have the same hue" in text) == (0, True)
    assert len(Path("task.yaml").read_text().splitlines()) < 25
    status, text = cli("reproduce task.yaml good.yaml --out out --stages")
    assert (status, "discrete" in text) == (0, True)
    result = json.loads(Path("out/good.json").read_text())
    assert [keyframe["gripper"] for keyframe in result["keyframes"]] == ["closed", "open"]
    assert {"xyz", "rpy", "reference", "carried", "arm", "tolerance"} <= result["keyframes"][
        0
    ].keys()
    assert cli("reproduce task.yaml none.yaml good.yaml --out out")[0] == 1
    assert load(Reproduction, "out/none.json").status == "no_match"
    status, text = cli("reproduce task.yaml missing.yaml good.yaml --out other")
    assert (status, "missing.yaml" in text, Path("other/good.json").exists()) == (2, True, True)


def test_learn_loses_no_demonstration(cli):
    before = Path("demo_0.yaml").read_bytes()
    status, text = cli("learn --out demo_0.yaml demo_1.yaml demo_2.yaml")
    assert (status, "no task file" in text, Path("demo_0.yaml").read_bytes()) == (2, True, before)
    assert cli("learn demo_0.yaml ./demo_0.yaml --out task.yaml")[0] == 2
    status, text = cli("learn good.yaml --out task.yaml")
    assert (status, "good.yaml" in text, Path("task.yaml").exists()) == (2, True, False)


def test_stored_files_still_open():
    assert learn({"stored": load(Demonstration, STORED / "demonstration_v1.yaml")}).task.releases
    assert len(load(Task, STORED / "task_v1.yaml").constraints) == 3
    assert load(Reproduction, STORED / "reproduction_v1.json").keyframes[-1].gripper == "open"


@pytest.mark.parametrize("name", [*LESSONS, "tidying"])
def test_a_shipped_example_is_what_its_demonstrations_teach(name):
    task = load(Task, config_path("tasks", f"{name}.yaml"))
    files = sorted(config_path("tasks", name).glob("*.yaml"))
    learned = learn({file.name: load(Demonstration, file) for file in files}, task.several)
    assert learned.task == task.model_copy(update={"description": ""})
    for seed in range(20):
        layout = arrange(name, seed)
        done = [(k.carried, k.reference) for k in reproduce(task, layout).keyframes[1::2]]
        wanted = [(goal.place, goal.base) for goal in layout.goals]
        assert sorted(done) == sorted(wanted) if task.several != "ask" else done == wanted
