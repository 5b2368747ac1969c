"""Categories: their folder, the command that fills it, and naming each tracked object once."""

import os
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.recognition.category_folder import CategoryFolder, add_example
from tamp_sampler_ros.perception.recognition.classifier import Prototypes, load_classifier
from tamp_sampler_ros.perception.recognition.cutouts import cut_out, read_cutout
from tamp_sampler_ros.perception.recognition.recogniser import Recogniser

STORED = Path(__file__).parent / "stored"
COLOR = np.full((90, 120, 3), 200, np.uint8)


def thing(name="a", length=0.1, held_by=None, **more):
    attributes = {"length": length, "width": 0.05, "height": 0.05, **more}
    form = {"shape": "box", "size": (length, 0.05, 0.05), "xyz": (0, 0, 0)}
    return SceneObject(id=name, held_by=held_by, attributes=attributes, **form)


def show(recogniser, *things, side=30):
    """Each is a square of that many pixels a side. Returns their categories."""
    labels = np.zeros(COLOR.shape[:2], np.int32)
    for number in range(len(things)):
        labels[:side, number * side : (number + 1) * side] = number + 1
    return categories(recogniser.update(Scene(objects=things), COLOR, labels))


def categories(scene):
    return [each.attributes.get("category") for each in scene.objects]


def counting():
    """A recogniser whose n-th answer is `call n`."""
    answers = (f"call {number}" for number in range(1, 99))
    return Recogniser(lambda _: next(answers))


def test_an_object_is_named_once_and_a_detectors_word_stands():
    recogniser, table = counting(), thing("table").model_copy(update={"attributes": {}})
    for _ in range(3):
        named = show(recogniser, thing(), thing("b", category="glass"), table)
        assert named == ["call 1", "glass", None]
    assert show(recogniser, thing("c"), thing(), side=0) == ["unknown", "call 1"]


def test_a_much_better_view_or_another_object_is_named_anew():
    recogniser = counting()
    assert show(recogniser, thing(), side=9) == ["unknown"]
    assert [show(recogniser, thing(), side=n)[0][-1] for n in (30, 39, 45, 30)] == list("1122")
    assert show(recogniser, thing(length=0.2)) == ["call 3"]
    show(recogniser)
    assert show(recogniser, thing(length=0.2)) == ["call 4"]


def test_what_is_carried_keeps_its_name():
    recogniser = counting()
    show(recogniser, thing())
    assert show(recogniser, thing(held_by="left"), side=60) == ["call 1"]
    assert show(recogniser, thing(length=0.2)) == ["call 1"]


def test_in_the_background_frames_go_on_while_the_model_runs():
    go = threading.Event()
    recogniser = Recogniser(lambda _: "cup" if go.wait(30) else "late", background=True)
    assert [show(recogniser, thing()) for _ in range(3)] == [["pending"]] * 3
    go.set()
    while (scene := recogniser.named(Scene(objects=(thing(),)))).naming:
        pass
    assert categories(scene) == ["cup"]


def test_far_or_between_two_is_unknown():
    known = Prototypes({"cup": [np.eye(3)[0]], "bowl": [np.eye(3)[1]]})
    answers = [known.nearest(np.array(s), 0.5, 0.02) for s in ((0.7, 0.6), (0.4, 0), (0.7, 0.69))]
    assert answers == ["cup", "unknown", "unknown"]


def test_an_example_keeps_its_mask_and_a_photo_gets_one(tmp_path):
    color = np.random.default_rng(0).integers(90, 110, (90, 120, 3), np.uint8)
    cv2.circle(color, (60, 45), 30, (200, 30, 30), -1)
    for mask in (color[..., 0] == 200, np.ones((90, 120), bool)):
        cutout = cut_out(color, mask)
        assert (read_cutout(add_example(tmp_path, "Ball", cutout)) == cutout).all()
    Image.fromarray(color).save(tmp_path / "photo.jpg", quality=95)
    found = read_cutout(tmp_path / "photo.jpg")
    assert found.shape[:2] == pytest.approx((61, 61), abs=3)
    assert (found[..., 3] > 0).mean() == pytest.approx(np.pi / 4, abs=0.05)


def name(*arguments):
    return CliRunner().invoke(app, ["name", *map(str, arguments), "--out", "kinds"])


def test_the_command_adds_to_a_folder_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = STORED / "frame_v1"
    Image.fromarray(COLOR).save("photo.png")
    assert name("Cup", "photo.png", "photo.png").exit_code == 0
    assert name("cup", frame, "--object", "object_1", "--words", "mug").exit_code == 0
    assert name("cup", "--words", "tea: cup", "--words", "mug").exit_code == 0
    for arguments, cause in (
        (("cup",), "give an image"),
        (("../cup", "photo.png"), "is no category"),
        (("pending", "photo.png"), "is no category"),
        (("cup", "photo.png", "gone.png"), "gone.png: No such file"),
        (("cup", frame / "depth.png"), "as depth is"),
        (("cup", frame, "--object", "object_99"), "unknown object 'object_99'"),
    ):
        assert cause in str(name(*arguments).exception)
    folder = CategoryFolder.read("kinds")
    assert [path.name for path in folder.examples["cup"]] == ["1.png", "2.png", "3.png"]
    assert folder.file.words == {"cup": ("mug", "tea: cup")}
    assert Path("kinds/categories.yaml").read_text(encoding="utf-8").startswith("version: 1")


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("categories.yaml", "version: 2", "newer than this release"),
        ("categories.yaml", "word: {}", "did you mean 'words'"),
        ("categories.yaml", "words: {cup: cup, Cup: mug}", "'cup' is used twice"),
        ("categories.yaml", "examples_model: ./gone", r"gone/config\.json: no such file"),
        ("model/model.safetensors", "a pickle", r"model\.safetensors: .* cannot be read"),
        ("model/config.json", '{"model_type": "bert"}', r"config\.json: model_type"),
        ("cup/notes.txt", "", r"notes\.txt: an example is a file of"),
        ("cup/1.png", "text", r"1\.png: cannot identify"),
    ],
)
def test_a_bad_folder_is_refused_with_its_file_and_cause(tmp_path, file, text, cause):
    add_example(tmp_path, "cup", np.full((20, 20, 4), 255, np.uint8))
    os.mkdir(tmp_path / "model")
    files = {
        "categories.yaml": "examples_model: model",
        "model/config.json": '{"model_type": "dinov2"}',
        "model/model.safetensors": "",
    }
    for path, content in (files | {file: text}).items():
        (tmp_path / path).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load_classifier(tmp_path)
