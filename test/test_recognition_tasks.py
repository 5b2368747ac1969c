"""Categories in tasks: the real model on simulated household objects, and `unknown` in lessons."""

from math import dist, pi

import pytest
from simulated import load_cell
from typer.testing import CliRunner

from tamp_sampler_ros.apps.cli.main import app
from tamp_sampler_ros.model.demonstration import Demonstration, Shown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.camera.frame_folder import write_frame
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.recognition.category_folder import add_example
from tamp_sampler_ros.perception.recognition.classifier import load_classifier
from tamp_sampler_ros.perception.recognition.cutouts import cut_out
from tamp_sampler_ros.perception.recognition.model_files import ModelUnavailable
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.scenarios.household import scatter
from tamp_sampler_ros.simulation.scenarios.tabletop import TABLE, middle
from tamp_sampler_ros.simulation.world import World
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.reproduction import reproduce

KINDS = ("mug", "apple", "hammer")
TAUGHT = {2: "mug", 3: "apple", 5: "tray"}  # by their true labels


def shown(scene, part, place):
    """The teacher puts one object onto or into another."""
    x, y, _ = place.xyz
    put = part.model_copy(update={"xyz": (x, y, part.xyz[2] + (place.wall or place.extent[2]))})
    after = tuple(put if thing is part else thing for thing in scene.objects)
    hand = {"arm": "left", "rpy": (pi, 0, 0)}
    return Demonstration(
        keyframes=(
            Shown(gripper="closed", xyz=part.xyz, objects=scene.objects, **hand),
            Shown(gripper="open", xyz=put.xyz, objects=after, **hand),
        )
    )


def at(scene, truth):
    return min(scene.objects[:5], key=lambda thing: dist(thing.xyz[:2], middle(truth)[:2]))


def test_a_task_taught_with_three_mugs_takes_a_fourth_and_nothing_else(tmp_path):
    cell, kinds, frames = load_cell(), tmp_path / "kinds", []
    for seed in range(4):
        layout = scatter(seed, KINDS, gap=0.06, tray=True)
        world, camera = World(cell, layout), layout.camera.camera()
        frames.append((layout, frame := world.frame(camera, Noise())))
        for label, kind in TAUGHT.items() if seed < 3 else ():
            add_example(kinds, kind, cut_out(frame.color, world.labels(camera) == label))
    try:
        load_classifier(kinds)
    except ModelUnavailable as error:
        pytest.skip(str(error))
    lessons = {}
    for number, (layout, frame) in enumerate(frames[:3]):
        scene = Perceiver(cell, Settings(categories=str(kinds))).update(frame, cell.home).scene
        lessons[str(number)] = shown(scene, *(at(scene, layout.objects[n]) for n in (1, -1)))
    task = learn(lessons).task
    assert [slot["category"] for slot in task.slots.values()] == ["mug", "tray"]

    layout, frame = frames[3]
    write_frame(frame, tmp_path / "new", cell.named(cell.home))
    options = [
        "--cell",
        config_path("cells", "dual_panda.yaml"),
        "--categories",
        kinds,
        "--out",
        tmp_path,
    ]
    assert (
        not CliRunner().invoke(app, ["perceive", *map(str, (tmp_path / "new", *options))]).exit_code
    )
    scene = load(Scene, tmp_path / "new" / "scene.yaml")
    mug, apple, hammer, _ = (at(scene, thing) for thing in layout.objects[1:])
    assert [t.attributes["category"] for t in (mug, apple, hammer)] == ["mug", "apple", "unknown"]
    assert reproduce(task, scene).keyframes[0].carried == mug.id
    rest = Scene(objects=tuple(thing for thing in scene.objects if thing is not mug))
    assert reproduce(task, rest).status == "no_match"


def blocks(*categories, shift=0.0):
    """A pad, which has the first category, and a cube for each of the others."""
    sizes = [(0.15, 0.15, 0.02)] + [(0.04,) * 3] * (len(categories) - 1)
    things = (
        SceneObject(
            id=f"thing_{n}",
            shape="box",
            size=size,
            xyz=(0.3 + shift * (n + 1), 0.2 * n, size[2] / 2),
            attributes={"category": category},
        )
        for n, (size, category) in enumerate(zip(sizes, categories, strict=True))
    )
    return Scene(objects=(*things, TABLE))


def test_unknown_is_never_learned_and_the_teacher_is_told():
    scenes = [blocks("plate", "unknown", "cup", shift=0.03 * n) for n in range(4)]
    learned = learn({str(n): shown(s, s.objects[1], s.objects[0]) for n, s in enumerate(scenes)})
    assert "unknown" not in learned.task.model_dump_json()
    assert any("category of part is unknown in 0, 1" in line for line in learned.undecided)


@pytest.mark.parametrize(
    ("rule", "category", "status"),
    [
        ({"equal": [{"a": "category", "b": "category"}]}, "cup", "ok"),
        ({"equal": [{"a": "category", "b": "category"}]}, "unknown", "no_match"),
        ({"slots": {"a": {"category": "unknown"}, "b": {}}}, "unknown", "no_match"),
        ({"equal": [{"a": "category", "b": "category"}]}, "pending", "no_match"),
    ],
)
def test_unknown_matches_nothing_not_even_itself(rule, category, status):
    steps = [{"grasp": "a"}, {"release": "a", "reference": "b"}]
    task = Task(**{"slots": {"a": {}, "b": {}}, "steps": steps, "several": "any"} | rule)
    result = reproduce(task, blocks(category, category))
    assert result.status == status
    assert ("still naming" in (result.reason or "")) == (category == "pending")
