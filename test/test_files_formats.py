"""What holds for every format that people write: spellings, mistakes, limits and safe writes."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tamp_sampler_ros.model import files
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.demonstration import MAX_KEYFRAMES, MAX_SHOWN_OBJECTS, Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, read_yaml, save, write_atomically
from tamp_sampler_ros.model.frame import MAX_SIDE
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import MAX_GOALS, Problem
from tamp_sampler_ros.model.scene import MAX_OBJECTS, Scene, SceneObject
from tamp_sampler_ros.model.task import MAX_SLOTS, Task
from tamp_sampler_ros.perception.camera.frame_folder import read_frame
from tamp_sampler_ros.simulation.scenarios.layout import Layout

STORED = Path(__file__).parent / "stored"
THING = "{id: NAME, shape: box, size: [0.04, 0.05, 0.06], xyz: [0.001, 0.3, 0.02]}"
OBJECTS = f"""
  - {THING}
  - {THING.replace("NAME", "other")}
"""
TEXTS = {
    CellFile: f"""robots: [{{urdf: robot.urdf}}]
max_acceleration: 5
arms:
  left: {{tcp: a, approach: z, closing: y, gripper: {{joint: b, open: 0.04, closed: 0}}}}
fixtures:{OBJECTS}""",
    Scene: f"objects:{OBJECTS}",
    Problem: f"goals: [{{place: NAME, onto: other}}]\nobjects:{OBJECTS}",
    Layout: f"goals: [{{place: NAME, onto: other}}]\nobjects:{OBJECTS}",
    Demonstration: f"""keyframes:
- arm: left
  gripper: open
  xyz: [0.3, 0.3, 0.3]
  objects:{OBJECTS}""",
    Task: """slots:
  NAME: {color: red}
  other: {}
spatial: [{slot: NAME, relation: next_to, to: other, gap: 0.04}]
steps:
  - {grasp: NAME, xyz: [0.001, 0.3, 0.02]}
""",
}
each_format = pytest.mark.parametrize("kind", TEXTS, ids=lambda kind: kind.__name__)


def loaded(kind, folder, text, name="given.yaml"):
    (folder / name).write_bytes(text.encode())
    return load(kind, folder / name)


@each_format
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("0.001", "1e-3").replace("0.04", "4E-2"),
        lambda text: f"---\nversion: 1  # é\n{text}...\n",
    ],
    ids=["mark", "crlf", "exponent", "version"],
)
def test_ordinary_spellings_read_the_same(tmp_path, kind, change):
    varied = loaded(kind, tmp_path, change(TEXTS[kind]), "my plans für heute.yaml")
    assert varied == loaded(kind, tmp_path, TEXTS[kind])


@each_format
@pytest.mark.parametrize("name", ["7", "007", "1.10", "1e3", "no", "Würfel 立方", "2024-01-01"])
def test_an_id_keeps_its_spelling_through_a_round_trip(tmp_path, kind, name):
    value = loaded(kind, tmp_path, TEXTS[kind].replace("NAME", name))
    assert value == loaded(kind, tmp_path, TEXTS[kind].replace("NAME", f"'{name}'"))
    for again in (tmp_path / "again.yaml", tmp_path / "again.json"):
        save(value, again)
        assert load(kind, again) == value
        assert read_yaml(again)["version"] == 1


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.text(min_size=1, max_size=8) | st.from_regex(r"[-+]?[0-9.]{1,4}(e-?[0-9])?", fullmatch=True),
    st.booleans() | st.integers(-999, 999) | st.floats(-1e20, 1e20) | st.text("01.e-anul~"),
)
def test_any_id_and_attribute_is_written_as_it_is_read(tmp_path_factory, name, value):
    thing = SceneObject(id=name, shape="sphere", radius=1, xyz=(0, 0, 0), attributes={name: value})
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    save(Scene(objects=(thing,)), path)
    (again,) = load(Scene, path).objects
    assert again == thing
    assert type(again.attributes[name]) is type(value)


@each_format
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("xyz: [0.001", "xzy: [0.001", "unknown key 'xzy'; did you mean 'xyz'"),
        ("xyz: [0.001", "XYZ: [0.001", "unknown key 'XYZ'; did you mean 'xyz'"),
        ("xyz: [0.001", "xyz: [0, 0, 0], xyz: [0.001", r"line \d+: the key 'xyz' is given twice"),
        ("other", "NAME", "'NAME' is (used|given) twice"),
        ("0.001", ".nan", r"xyz\[0\]: .*finite"),
        ("0.001", "NaN", r"xyz\[0\]: .*finite"),
        ("0.001", "1e999", r"xyz\[0\]: .*finite"),
        ("0.001", "0,001", "xyz: more entries than the limit of 3"),
        ("0.04", "-0.04", r"(size\[0\]|gap): .*greater than 0"),
        ("0.04", "400", r"(size\[0\]|gap): 400 .* not millimetres"),
        ("xyz: [0.001", "rpy: [0, 0, 90], xyz: [0.001", "rpy: 90 .* not degrees"),
        ("0.001", "!!int many", "many"),
    ],
)
def test_mistakes_are_refused_with_their_place_and_cause(tmp_path, kind, old, new, words):
    with pytest.raises(InputError, match=f"given.yaml.*{words}"):
        loaded(kind, tmp_path, TEXTS[kind].replace(old, new))


@each_format
def test_a_later_version_is_refused_as_that_and_not_for_its_new_keys(tmp_path, kind):
    with pytest.raises(InputError, match="version: 2 is newer than this release"):
        loaded(kind, tmp_path, f"version: 2\nnovelty: 1\n{TEXTS[kind]}")


@pytest.mark.parametrize(
    ("kind", "old", "new", "words"),
    [
        (Problem, "place", "palce", r"goals\[0\]: unknown key 'palce'; did you mean 'place'"),
        (Problem, "0.04, 0.05, 0.06", "40, 40, 40", "each way; .* not millimetres"),
        (Problem, "0.04, 0.05, 0.06", "40, 40, 2", "40 m long and not fixed; .* not millimetres"),
        (Scene, "shape", "attributes: {mass: .nan}, shape", "attributes.mass: .nan is not a fin"),
        (Task, "red", ".nan", "slots.NAME.color: .nan is not a finite"),
        (Task, "red", "{one_of: [red, ~]}", r"one_of\[1\]: give a number, a word"),
        (CellFile, "robot.urdf", "robot.urdf, prefx: a", r"did you mean 'prefix'\?$"),
    ],
)
def test_mistakes_of_one_format(tmp_path, kind, old, new, words):
    with pytest.raises(InputError, match=words):
        loaded(kind, tmp_path, TEXTS[kind].replace(old, new))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"solved": true,\n"steps": [}', ", line 2: not JSON"),
        ("", ", line 1: not JSON"),
        ('{"solved": true, "trials": 1, "trials": 2}', ": the key 'trials' is given twice"),
        ('{"solved": true, "seconds": {"total": NaN}}', ": seconds.total: .*finite"),
        ('{"sloved": true}', ": unknown key 'sloved'; did you mean 'solved'"),
        ("[" * 100_000, ": nested deeper"),
        ("[" + "0," * (files.MAX_VALUES + 1), ": more values"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_in_json(tmp_path, text, words):
    with pytest.raises(InputError, match=f"plan.json{words}"):
        loaded(Plan, tmp_path, text, "plan.json")


def test_json_may_have_a_mark_tabs_and_escapes(tmp_path):
    text = "\ufeff" + json.dumps({"solved": False, "reason": "ü 🤖"}, indent="\t")
    assert loaded(Plan, tmp_path, text.replace("\n", "\r\n"), "plan.json").reason == "ü 🤖"


def test_a_key_may_override_one_that_is_merged_in(tmp_path):
    text = "a: {b: {c: &base {x: 1}, d: &more {<<: *base, x: 2}}}\ne: {<<: *more, y: 3}"
    (tmp_path / "merged.yaml").write_text(text)
    assert read_yaml(tmp_path / "merged.yaml")["e"] == {"x": 2, "y": 3}


def test_a_scene_at_the_limit_opens(tmp_path):
    things = ", ".join(THING.replace("NAME", str(number)) for number in range(MAX_OBJECTS))
    assert len(loaded(Scene, tmp_path, f"objects: [{things}]").objects) == MAX_OBJECTS


@pytest.mark.parametrize(
    ("kind", "start", "entry", "limit"),
    [
        (Scene, "objects: [", THING, MAX_OBJECTS),
        (Problem, "goals: [", "{place: a, onto: b}", MAX_GOALS),
        (Problem, "keyframes: [", "{}", 4 * MAX_GOALS),
        (CellFile, "fixtures: [", THING, MAX_OBJECTS),
        (Demonstration, "keyframes: [", "{}", MAX_KEYFRAMES),
        (Task, "slots: {", "NAME: {}", MAX_SLOTS),
    ],
)
def test_a_list_is_refused_at_the_first_entry_too_many(tmp_path, kind, start, entry, limit):
    """The rest of the file is not YAML, and is never looked at."""
    entries = "".join(f"{entry.replace('NAME', str(n))},\n" for n in range(limit + 3))
    with pytest.raises(InputError, match=f"line {limit + 1}: .* the limit of {limit}$"):
        loaded(kind, tmp_path, f"{start}{entries}@")


def test_oversize_files_and_images_are_refused_without_being_decoded(tmp_path):
    (tmp_path / "huge.yaml").touch()
    os.truncate(tmp_path / "huge.yaml", 2**36)
    with pytest.raises(InputError, match="larger than the limit of 32 MiB"):
        load(Scene, tmp_path / "huge.yaml")
    frame = shutil.copytree(STORED / "frame_v1", tmp_path / "frame")
    Image.new("L", (MAX_SIDE + 1, 8)).save(frame / "color.png")
    os.truncate(frame / "color.png", 50)  # leaves the header
    with pytest.raises(InputError, match=f"color.png: larger than the limit of {MAX_SIDE}"):
        read_frame(frame)


def test_the_manual_states_the_limits():
    page = (Path(__file__).parents[1] / "docs" / "files.md").read_text(encoding="utf-8")
    table = dict(re.findall(r"^\| (.*?) \| ([\d,]+)", page.partition("## Limits")[2], re.MULTILINE))
    for subject, limit in {
        "File size": files.MAX_BYTES >> 20,
        "Nesting": files.MAX_DEPTH,
        "Values in a file, with aliases expanded": files.MAX_VALUES,
        "Objects in a scene; a cell's fixtures, and its keep-out zones": MAX_OBJECTS,
        "Goals, with each object of a set counting as one": MAX_GOALS,
        "Keyframes of a problem": 4 * MAX_GOALS,
        "Keyframes of a demonstration": MAX_KEYFRAMES,
        "Objects in each of those": MAX_SHOWN_OBJECTS,
        "Slots of a task": MAX_SLOTS,
        "Each side of an image": MAX_SIDE,
    }.items():
        assert int(table[subject].replace(",", "")) == limit, subject


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "task.yaml").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match=r"task\.yaml: cannot be written: No space left"):
        save(load(Task, STORED / "task_v1.yaml"), path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("task.yaml", "old")]


def test_a_write_keeps_links_and_permissions_and_replaces_only_files(tmp_path):
    (real := tmp_path / "real.yaml").touch(0o600)
    (link := tmp_path / "link.yaml").symlink_to(real)
    save(Scene(objects=()), link)
    assert link.is_symlink()
    assert yaml.safe_load(real.read_text()) == {"version": 1, "objects": []}
    assert real.stat().st_mode & 0o777 == 0o600
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe: cannot be written"):
        write_atomically(tmp_path / "pipe", b"")
