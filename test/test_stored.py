"""Each stored format has a sample of each version in `stored`. Samples are never edited."""

import ast
from pathlib import Path

import numpy as np
import pytest
from scenes import solved

from tamp_sampler_ros.execution.hands import HandsFile
from tamp_sampler_ros.execution.run_log import RunFile
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.files import load, read_yaml, save
from tamp_sampler_ros.model.frame import CameraPose
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.paths import PACKAGE
from tamp_sampler_ros.perception.camera.frame_folder import JointValues
from tamp_sampler_ros.perception.recognition.category_folder import CategoriesFile
from tamp_sampler_ros.perception.settings import SettingsFile
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.training.data import load_shards

STORED = Path(__file__).parent / "stored"
TRAINING = STORED / "training_v1"
SAMPLES = {
    "categories_v1.yaml": CategoriesFile,
    "cell_v1.yaml": CellFile,
    "demonstration_v1.yaml": Demonstration,
    "frame_v1/camera_pose.yaml": CameraPose,
    "frame_v1/joints.yaml": JointValues,
    "perception_settings_v1.yaml": SettingsFile,
    "plan_v1.json": Plan,
    "problem_v1.yaml": Problem,
    "reproduction_v1.json": Reproduction,
    "run_log_hands_v1.yaml": HandsFile,
    "run_log_v1.yaml": RunFile,
    "shapes_v1.yaml": Scene,
    "task_v1.yaml": Task,
    "world_v1.yaml": Layout,
}


def test_every_kind_of_document_has_a_sample():
    kinds = {
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
        and {"Document", "Scene"} & set(map(ast.unparse, node.bases))
    }
    assert kinds == {kind.__name__ for kind in SAMPLES.values()} | {"Header"}  # of weights


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_and_is_written_again_with_a_version(name, tmp_path):
    value, again = load(SAMPLES[name], STORED / name), tmp_path / Path(name).name
    save(value, again)
    assert read_yaml(again)["version"] >= 1
    assert load(SAMPLES[name], again).model_dump_json() == value.model_dump_json()


@pytest.fixture(scope="module")
def trained():
    """With tiny networks, from three steps on four problems."""
    changes = {"scene_camera": SceneCamera(pixels=(32, 16)), "weights": str(TRAINING)}
    return Planner(Cell(load(CellFile, STORED / "cell_v1.yaml").model_copy(update=changes)))


@pytest.mark.parametrize("sampler", ["learned", "nearest"])
def test_stored_weights_give_seeds(trained, sampler):
    assert list(trained.models) == ["pick_place"]
    solved(load(Problem, STORED / "problem_v1.yaml"), trained, sampler=sampler, timeout=120)


def test_training_goes_on_from_a_stored_data_set_and_checkpoint(trained):
    pytest.importorskip("torch")
    from tamp_sampler_ros.training.export import load_checkpoint
    from tamp_sampler_ros.training.trainer import Recipe, Trainer

    data = load_shards([TRAINING / "problems.npz"])["pick_place"]
    trainer = Trainer(trained.robot, data, Recipe(steps=20, width=4), "cpu")
    assert load_checkpoint(trainer, TRAINING / "pick_place.checkpoint") == 3
    assert np.isfinite(trainer.step(3))
