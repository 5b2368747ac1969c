"""Telling touching and piled objects apart, and training the network that does it."""

import numpy as np
import pytest
import torch
from perceived import box, cell, found, look, world_of
from safetensors.numpy import save_file

from benchmarks.perception_scenes import camera_at, count_extras, overlap
from benchmarks.segmentation import measure
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.segmentation.merging import network
from tamp_sampler_ros.perception.segmentation.merging.agglomeration import agglomerate
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.scenarios.household import household
from tamp_sampler_ros.training.segmentation import trainer
from tamp_sampler_ros.training.segmentation.examples import examples, lessons

NEAR = camera_at(0.8, 55)


@pytest.fixture(scope="module")
def frames():
    return [frame for seed in range(10**6, 10**6 + 4) for frame in examples(seed)]


def painted(thing, name, color="red"):
    return thing.model_copy(update={"id": name, "attributes": {"color": color}})


def assert_told_apart(world, count, frame=None):
    labels = Perceiver(cell()).update(frame or world.frame(NEAR, Noise()), world.q).labels
    truth = world.labels(NEAR)
    truth[(truth < 0) | (truth > count)] = 0
    assert overlap(labels, truth)[1] == 1
    assert count_extras(labels, truth) == 0


def test_things_of_one_colour_that_touch_are_told_apart():
    things = [
        painted(household("apple", 0, 0.3, 0.0), "apple"),
        painted(household("apple", 1, 0.31, 0.066), "twin"),
        painted(household("bottle", 0, 0.3, -0.066), "bottle"),
    ]
    assert_told_apart(world_of(*things), 3)


def test_a_printed_box_is_one_object_beside_a_plain_one():
    world = world_of(
        box("carton", 0.3, 0, "white", (0.06, 0.14, 0.18)),
        box("brick", 0.3, 0.1, "blue", (0.08, 0.06, 0.05)),
    )
    frame, carton = world.frame(NEAR, Noise()), world.labels(NEAR) == 1
    (row, column), (rows, columns) = np.argwhere(carton).mean(0), np.indices(carton.shape)
    frame.color[carton & (abs(rows - row - 20) < 14) & (abs(columns - column) < 35)] = (200, 30, 30)
    frame.color[carton & (np.hypot(rows - row + 20, columns - column - 25) < 20)] = (30, 60, 200)
    assert_told_apart(world, 2, frame)


def test_a_banana_far_away_is_one_object():
    for seed in range(6):
        world = world_of(household("banana", seed, 0.1, -0.09, seed))
        assert len(found(look(world, camera=camera_at(1.25, 45)).scene)) == 1


@pytest.mark.parametrize("layout", ["packed", "pile"])
def test_most_objects_of_a_generated_heap_are_found(layout):
    scores = np.mean([row for seed in range(8) if (row := measure(layout, seed))], axis=0)
    assert scores[0] > 0.75
    assert scores[1] > 0.6


def test_extras_are_fragments_and_phantoms():
    truth = np.array([1, 1, 1, 2, 2, 0, 0, 3])
    assert count_extras(np.array([5, 5, 5, 2, 2, 0, 0, 0]), truth) == 0
    assert count_extras(np.array([5, 5, 1, 2, 2, 0, 7, 0]), truth) == 2


def test_a_judge_that_knows_the_truth_joins_no_two_objects(frames):
    for frame in frames:
        owner = frame.truth.argmax(1)

        def judge(asked, region, owner=owner):
            owners = np.zeros(len(asked.regions) + 1, int)
            owners[region] = owner
            same = owners[asked.ends[0]] == owners[asked.ends[1]]
            return np.where(same, 9, -9).astype(np.float32), asked.regions[:, :2]

        region, kinds = agglomerate(frame.evidence, judge)
        kept = region >= 0
        assert len(set(zip(region[kept], owner[kept], strict=True))) == len(kinds)
        assert len(kinds) < kept.sum() / 2


def test_training_lowers_the_loss_and_numpy_computes_what_pytorch_does(frames):
    random, losses = np.random.default_rng(0), []
    taught = [lesson for frame in frames for lesson in lessons(frame, None, random)]
    weights = trainer.fit(trainer.first_weights(random), taught, 12, random, losses.append)
    assert losses[-1] < 0.6 * losses[0]
    asked = taught[0].asked
    tensors = {name: torch.from_numpy(array) for name, array in weights.items()}
    same = network.Question(*map(torch.from_numpy, asked))
    theirs = network.answer(tensors, same, torch.relu, trainer.pool)
    for a, b in zip(network.answer(weights, asked), theirs, strict=True):
        assert a == pytest.approx(b.numpy(), abs=1e-3)


@pytest.mark.parametrize("content", [None, b"", b"not weights", "pair"])
def test_weights_that_are_missing_or_of_another_network_are_named(content, tmp_path, monkeypatch):
    path = tmp_path / "segmentation.safetensors"
    if isinstance(content, str):
        save_file(network.shipped_weights() | {content: np.zeros((3, 3), np.float32)}, path)
    elif content is not None:
        path.write_bytes(content)
    monkeypatch.setattr(network, "WEIGHTS", path)
    with pytest.raises(InputError, match=r"segmentation.safetensors: (not a file|pair: expected)"):
        network.shipped_weights.__wrapped__()
