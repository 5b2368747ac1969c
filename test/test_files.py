"""Files as people write them, bad files, and the `plan` command."""

import json
from pathlib import Path

import pytest
from replay import replay
from scenes import cell_with, planner

from tamp_sampler_ros.apps.cli.main import main
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell

STORED = Path(__file__).parent / "stored"
CLEAN = f"""cell: {json.dumps(str(config_path("cells", "dual_panda.yaml")))}
objects:
  - {{id: table, shape: box, size: [1.6, 1.6, 0.05], xyz: [0, 0, -0.025], fixed: true}}
  - {{id: cube, shape: box, size: [0.04, 0.04, 0.04], xyz: [0.3, 0.3, 0.02]}}
goals:
  - {{place: cube, at: {{xyz: [-0.3, 0.3, 0.02]}}}}
"""


def written(folder, text, name="problem.yaml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("0.04", "4e-2"),
        "version: 1\n" + CLEAN,
    ],
)
def test_ordinary_variations_read_the_same(tmp_path, text):
    assert load(Problem, written(tmp_path, text, "my file.yaml")) == load(
        Problem, written(tmp_path, CLEAN)
    )


@pytest.mark.parametrize("name", ["7", "007", "no", "Würfel 立方", "1e3x", "2024-01-01"])
def test_any_id_survives_a_round_trip(tmp_path, name):
    task = load(Problem, written(tmp_path, CLEAN.replace("cube", name)))
    save(task, tmp_path / "again.yaml")
    assert task.goals[0].place == name
    assert load(Problem, tmp_path / "again.yaml") == task


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("fixed", "fixd"), r"objects\[0\]: unknown key 'fixd'; did you mean 'fixed'"),
        (CLEAN.replace("fixed: true", "id: x"), "line 3: the key 'id' is given twice"),
        (CLEAN.replace("id: cube", "id: table"), "'table' is used twice"),
        (CLEAN.replace("[0.04,", "[-0.04,"), r"objects\[1\].size\[0\]: .* greater than 0"),
        (CLEAN.replace("[0.04,", "[.nan,"), r"objects\[1\].size\[0\]: .* finite"),
        (CLEAN.replace("0.04", "40"), r"objects\[1\]: size: .* not millimetres"),
        (CLEAN.replace("[0.3,", "[300,"), r"objects\[1\].xyz\[0\]: .* not millimetres"),
        (CLEAN.replace("box, size: [0.04", "cylinder, size: [0.04"), "needs height and radius"),
        (CLEAN.replace("place:", "put:"), r"goals\[0\]: a goal needs one of the keys"),
        (CLEAN.rpartition("goals")[0], "either goals or keyframes"),
        ("version: 2\n" + CLEAN, "version: "),
        (CLEAN + "  - [", "line"),
        ("", "empty"),
        ("- 1", "expected keys"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("[" * 100 + "]" * 100, "nested deeper"),
        ("a: &a [*a]", "contains itself"),
        (
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "more values",
        ),
        ("objects: !!python/object/apply:os.getcwd []", "line 1"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_files_name_the_place_and_the_cause(tmp_path, text, words):
    with pytest.raises(InputError, match=f"problem.yaml.*{words}"):
        load(Problem, written(tmp_path, text))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"home": {"left_panda_joint9": 0}}, "home: unknown joint"),
        ({"robots": [{"urdf": "nowhere.urdf"}]}, "nowhere.urdf: No such file"),
        ({"robots": [{"urdf": "package://nowhere/a.urdf"}]}, "package 'nowhere' not found"),
        ({"max_acceleration": 0}, "max_acceleration"),
    ],
)
def test_bad_cells(tmp_path, changes, words):
    with pytest.raises(InputError, match=f"cell.yaml: .*{words}"):
        Cell.load(cell_with(tmp_path, **changes))


def test_stored_files_of_version_1_open_whole():
    task, plan = load(Problem, STORED / "problem_v1.yaml"), load(Plan, STORED / "plan_v1.json")
    assert replay(Cell.load(task.cell), task, plan).objects["cube"].xyz[0] == pytest.approx(
        0.3, abs=1e-3
    )
    assert plan.model_dump(mode="json", exclude_none=True) == json.loads(
        (STORED / "plan_v1.json").read_text()
    )
    shapes = {thing.shape for thing in load(Scene, STORED / "shapes_v1.yaml").objects}
    assert shapes == {"box", "cylinder", "container", "sphere", "mesh", "heightmap", "points"}


def run(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["tamp-sampler", *map(str, arguments)])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code


def test_the_plan_command_writes_what_it_can_and_exits_with_the_worst(
    tmp_path, monkeypatch, capsys
):
    good, out = written(tmp_path, CLEAN, "good.yaml"), tmp_path / "out"
    far = written(tmp_path, CLEAN.replace("[0.3,", "[3,"), "far.yaml")
    bad = written(tmp_path, CLEAN.replace("place: cube", "place: cub"), "bad.yaml")
    assert run(monkeypatch, "plan", good, "--out", out, "--solutions", 2) == 0
    for name in ("good.json", "good.2.json"):
        replay(planner().cell, load(Problem, good), load(Plan, out / name))
    assert run(monkeypatch, "plan", far, good, "--out", out) == 1
    assert "out of reach" in load(Plan, out / "far.json").reason
    assert run(monkeypatch, "plan", bad, good, "--out", out, "--keyframes-only") == 2
    assert "bad.yaml: goals[0].place: unknown object 'cub'" in capsys.readouterr().err
    assert len(load(Plan, out / "good.json").keyframes) == 2
    assert run(monkeypatch, "plan", good, "--out", out, "--sampler", "best") == 2


def test_a_misspelt_joint_limit_is_not_taken_for_none(tmp_path):
    def cell_limited_by(key):
        limits = f"joint_limits: {{panda_joint1: {{{key}: 0.5, max_effort: 9, note: hot}}}}"
        (tmp_path / "limits.yaml").write_text(limits)
        file = load(CellFile, config_path("cells", "dual_panda.yaml"))
        first = file.robots[0].model_copy(update={"joint_limits": str(tmp_path / "limits.yaml")})
        return Cell(file.model_copy(update={"robots": (first, *file.robots[1:])}))

    assert cell_limited_by("max_velocity").limits.velocity[0] == 0.5
    with pytest.raises(InputError, match=r"limits.yaml: .*did you mean 'max_velocity'"):
        cell_limited_by("max_velocty")
