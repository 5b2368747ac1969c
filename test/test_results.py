"""Commands replace and remove only their own results, and a damaged cache is made again."""

import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from crane import crane_file
from test_files import CLEAN, STORED, run, written

from tamp_sampler_ros.geometry.triangles import prism
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.simulation.mesh_files import write_mesh


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a line in a folder that has the problems v.yaml and v.2.yaml."""
    monkeypatch.chdir(tmp_path)
    written(tmp_path, CLEAN, "v.yaml")
    written(tmp_path, CLEAN.replace("cube", "die"), "v.2.yaml")
    return lambda line: run(monkeypatch, *line.split())


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("name", ["v.json", "v.2.json"])
def test_a_file_that_is_no_plan_is_neither_replaced_nor_removed(cli, tmp_path, name):
    written(tmp_path, json.dumps({"objects": [], "goals": [{"joints": {}}]}), name)
    before = contents(tmp_path)
    assert cli("plan v.yaml --out . --solutions 2") == 2
    assert contents(tmp_path) == before


def test_further_plans_and_the_plans_of_other_problems_keep_apart(cli, tmp_path):
    assert cli("plan v.yaml v.2.yaml --out out --solutions 2") == 2
    theirs = contents(tmp_path / "out")
    assert (sorted(theirs), b'"die"' in theirs["v.2.json"]) == (["v.2.2.json", "v.2.json"], True)
    assert cli("plan v.yaml --out out --solutions 2") == 2
    assert cli("plan v.yaml --out out") == 0
    assert theirs.items() < contents(tmp_path / "out").items()


def test_the_plan_of_a_problem_with_the_number_1_is_no_further_plan(cli, tmp_path):
    written(tmp_path, CLEAN, "v.1.yaml")
    assert (cli("plan v.1.yaml --out out"), cli("plan v.yaml --out out")) == (0, 0)
    assert sorted(contents(tmp_path / "out")) == ["v.1.json", "v.json"]


def test_no_plan_outlives_a_later_run(cli, tmp_path, monkeypatch):
    def left():
        return sorted(contents(tmp_path / "out"))

    assert (cli("plan v.yaml --out out --solutions 3"), len(left())) == (0, 3)
    assert (cli("plan v.yaml --out out --solutions 2"), left()) == (0, ["v.2.json", "v.json"])
    written(tmp_path, CLEAN.replace("box", "bx"), "v.yaml")
    assert (cli("plan v.yaml --out out"), left()) == (2, [])
    assert (cli("plan v.2.yaml --out out"), left()) == (0, ["v.2.json"])
    assert (cli("plan out/v.2.json --out out"), left()) == (2, ["v.2.json"])
    for crash in (lambda *_: 1 / 0, lambda *_: np.load(io.BytesIO())):  # the second is an EOFError
        monkeypatch.setattr(Planner, "plans", crash)
        assert (cli("plan v.2.yaml --out out"), left()) == (3, [])


def test_no_reproduction_outlives_a_bad_task(cli, tmp_path):
    shutil.copy(config_path("tasks", "cubes_on_stands.yaml"), "task.yaml")
    shutil.copy(config_path("worlds", "one_cube.yaml"), "scene.yaml")
    assert cli("reproduce task.yaml scene.yaml --out out") == 0
    assert cli("plan scene.yaml --out out") == 2
    assert list(contents(tmp_path / "out")) == ["scene.json"]
    written(tmp_path, "slots: 3", "task.yaml")
    assert (cli("reproduce task.yaml scene.yaml --out out"), contents(tmp_path / "out")) == (2, {})


def test_perceive_leaves_no_stale_scene_and_spares_the_user_s_own(cli, tmp_path):
    frame = shutil.copytree(STORED / "frame_v1", tmp_path / "frames" / "a")
    assert cli("perceive frames/a --out out") == 0
    for name in ("scene.yaml", "labels.png"):
        written(frame, "mine", name)
        before = contents(frame)
        assert (cli("perceive frames/a --out frames"), contents(frame)) == (2, before)
        (frame / name).unlink()
    (frame / "depth.png").unlink()
    assert (cli("perceive frames/a --out out"), contents(tmp_path / "out")) == (2, {})


@pytest.mark.parametrize(
    "line",
    [
        "init --urdf crane.urdf --out crane.urdf --force",
        f"calibrate frame --cell {config_path('cells', 'dual_panda.yaml')} --out frame",
        "sdf .",
    ],
    ids=lambda line: line.split()[0],
)
def test_other_commands_spare_what_is_not_theirs(cli, tmp_path, line):
    crane_file(tmp_path)
    shutil.copytree(STORED / "frame_v1", "frame")
    written(tmp_path, "<sdf/>", "world.sdf")
    before = contents(tmp_path)
    assert (cli(line), contents(tmp_path)) == (2, before)


def test_training_spares_the_weights_of_another_cell(cli, tmp_path):
    pytest.importorskip("torch")
    out = shutil.copytree(next(config_path("weights").glob("mobile_pandas-*")), tmp_path / "out")
    before, cell = contents(out), config_path("cells", "dual_panda.yaml")
    assert cli(f"train {cell} v.yaml --out out --problems 20 --steps 1") == 2
    assert contents(out) == before


KERNEL = """from tamp_sampler_ros.jit import inner

@inner
def double(x):
    return 2 * x
"""
SPOILER = """import importlib, pathlib, kernel

def flipped(content):
    return content[:900] + bytes(byte ^ 1 for byte in content[900:1200]) + content[1200:]

def compiles():
    double = importlib.reload(kernel).double
    assert double(21) == 42
    return len(double.stats.cache_misses)

assert [compiles(), compiles()] == [1, 0]
for kind, spoil in ("nbi", lambda c: c[:30]), ("nbc", lambda c: bytes(len(c))), ("nbc", flipped):
    (file,) = pathlib.Path("cache").rglob(f"*.{kind}")
    file.write_bytes(spoil(file.read_bytes()))
    assert [compiles(), compiles()] == [1, 0], kind
"""


def test_damaged_kernels_are_compiled_again(tmp_path, monkeypatch):
    written(tmp_path, KERNEL, "kernel.py")
    monkeypatch.setenv("TAMP_SAMPLER_CACHE", str(tmp_path / "cache"))
    done = subprocess.run([sys.executable, "-c", SPOILER], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_a_damaged_mesh_in_the_cache_is_written_again(tmp_path):
    mesh = prism(False, np.ones(3))
    content = (file := write_mesh(mesh, tmp_path)).read_bytes()
    file.write_bytes(content[:-50])
    assert write_mesh(mesh, tmp_path).read_bytes() == content
