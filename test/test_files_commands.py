"""Files as people keep them, through the commands: spaces in paths, any ids, any capitals."""

import json
import shutil

import pytest
from test_files import CLEAN, STORED, run

from tamp_sampler_ros.model.files import load, read_yaml
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Meine Zellen (ü)").mkdir()
    return tmp_path / "Meine Zellen (ü)"


def as_on_windows(path, text):
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return path


@pytest.mark.parametrize("name", ["1.10", "Würfel 立方"])
def test_plan_with_a_cell_and_a_mesh_beside_the_problem(folder, monkeypatch, name):
    as_on_windows(folder / "my cell.yaml", (STORED / "cell_v1.yaml").read_text())
    corners = "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\n"
    (folder / "a jig.obj").write_text(corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    jig = "  - {id: 7, shape: mesh, mesh: a jig.obj, xyz: [0, -0.2, 0]}\ngoals:"
    text = CLEAN.partition("\n")[2].replace("cube", name).replace("goals:", jig)
    problem = as_on_windows(folder / "job 1.yaml", f"cell: my cell.yaml\n{text}")
    assert run(monkeypatch, "plan", problem, "--out", folder / "my plans") == 0
    steps = load(Plan, folder / "my plans" / "job 1.json").steps
    assert [step.object for step in steps if step.action != "move"] == [name, name]


def test_red_is_red_in_any_capitals(folder, monkeypatch):
    text = config_path("worlds", "one_cube.yaml").read_text()
    scene = as_on_windows(folder / "a scene.yaml", text.replace("color: red", "color: Red", 1))
    data = read_yaml(config_path("tasks", "cubes_on_stands.yaml"))
    data["slots"]["cube"]["color"], data["slots"]["stand"]["color"] = "RED", {"one_of": ["Red"]}
    task = as_on_windows(folder / "a task.yaml", json.dumps(data, indent=2))
    assert run(monkeypatch, "reproduce", task, scene, "--out", folder) == 0
    release = load(Reproduction, folder / "a scene.json").keyframes[-1]
    assert (release.carried, release.reference) == ("red_cube", "red_stand")


def test_capitals_in_demonstrations_do_not_change_what_is_learned(folder, monkeypatch):
    paths = sorted(shutil.copytree(config_path("tasks", "sorting"), folder / "shown").iterdir())
    for path in paths:
        data = read_yaml(path)
        for thing in (thing for keyframe in data["keyframes"] for thing in keyframe["objects"]):
            if thing["shape"] == "cylinder" and sum(thing["id"].encode()) % 2:
                thing["attributes"]["color"] = thing["attributes"]["color"].title()
        assert data != read_yaml(path)
        as_on_windows(path, json.dumps(data))
    assert run(monkeypatch, "learn", *paths, "--out", folder / "a task.yaml") == 0
    learned, shipped = (
        load(Task, p) for p in (folder / "a task.yaml", config_path("tasks", "sorting.yaml"))
    )
    assert (learned.slots, learned.constraints) == (shipped.slots, shipped.constraints)
