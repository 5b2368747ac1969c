"""Codes, the constraint term, training, weights and the samplers that use them."""

import shutil

import numpy as np
import pytest
import torch
from scenes import cell_with, planner, solved
from test_files import run

from benchmarks.families import draw
from tamp_sampler_ros.geometry.resting import rests_on
from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.planning.samplers.choice import choose_sampler
from tamp_sampler_ros.planning.samplers.image import GOAL, OBJECT, OBSTACLE
from tamp_sampler_ros.planning.samplers.learned import Model, generate
from tamp_sampler_ros.planning.samplers.surroundings import (
    PROBES,
    RADII,
    RAYS,
    Floor,
    floor_to_pixel,
    probe,
)
from tamp_sampler_ros.planning.samplers.weights import GIVEN
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.training.data import collect, crowding, graphs_of, load_shards, main_graph
from tamp_sampler_ros.training.data import solved as solutions
from tamp_sampler_ros.training.evaluation import trials_needed
from tamp_sampler_ros.training.export import export, load_checkpoint, save_checkpoint
from tamp_sampler_ros.training.penalty import decode_all, penalty
from tamp_sampler_ros.training.trainer import Recipe, Trainer
from tamp_sampler_ros.training.variation import vary

torch.set_num_threads(1)


def trainer_for(family, **recipe):
    using = planner("mobile_pandas" if "mobile" in family else "dual_panda")
    (data,) = collect(using, [draw(family, seed) for seed in range(6)], 0).values()
    return Trainer(using.robot, data, Recipe(**{"steps": 20, "width": 16} | recipe), "cpu")


@pytest.mark.parametrize("family", ["pick_place", "mobile_handover", "mobile_assembly"])
def test_solutions_survive_their_codes_and_cost_nothing(family):
    trainer = trainer_for(family)
    true, blank = (graphs_of(trainer.data, np.arange(4)) for _ in range(2))
    codes = trainer.describe(true, np.arange(4))[0]
    blank.variables["value"][blank.variables["factor"] > 0] = np.eye(4)
    decode_all(trainer.world, blank, trainer.nodes, codes)
    assert blank.variables["value"] == pytest.approx(true.variables["value"], abs=2e-4)
    assert blank.q == pytest.approx(true.q, abs=2e-4)
    assert penalty(trainer.world, blank, trainer.nodes, codes, True)[0].max() < 1e-4
    assert {OBJECT, OBSTACLE} | (set() if "assembly" in family else {GOAL}) <= set(
        trainer.data["roles"].flat
    )


@pytest.mark.parametrize("family", ["mobile_handover", "mobile_assembly"])
def test_the_constraint_terms_gradient(family):
    trainer, rng = trainer_for(family), np.random.default_rng(0)

    def term(codes):
        return penalty(trainer.world, graphs_of(trainer.data, [0, 1]), trainer.nodes, codes, False)

    codes = trainer.describe(graphs_of(trainer.data, [0, 1]), [0, 1])[0]
    codes += rng.normal(0, 0.05, codes.shape)
    for step in rng.normal(0, 1e-6, (5, *codes.shape)):
        change = (term(codes + step)[0] - term(codes - step)[0]) / 2
        assert change == pytest.approx((term(codes)[1] * step).sum(axis=1), abs=1e-9)


@pytest.mark.parametrize(("method", "factored"), [("flow", True), ("gan", True), ("flow", False)])
def test_exported_generators_compute_what_pytorch_does(method, factored):
    trainer = trainer_for("mobile_handover", method=method, factored=factored)
    for number in (0, 1, 19):
        assert np.isfinite(trainer.step(number))
    model, sizes = Model(export(trainer, "cell", "id", "handover")), trainer.used.sum(1).tolist()
    given = torch.randn(len(sizes), 1, GIVEN)
    noise = torch.randn(len(sizes), 1, max(sizes)) * trainer.used[:, None]
    expected = trainer.generate(given, noise, model.steps, 0.0).detach().numpy()
    for net, size in enumerate(sizes):
        x = np.append(noise[net, 0, :size], 0).astype(np.float32)
        generate(model.nets, net, given[net, 0].numpy(), x, model.steps, 0.0)
        assert x[:size] == pytest.approx(expected[net, 0, :size], abs=0.01)


@pytest.mark.parametrize("method", ["flow", "gan"])
def test_training_goes_on_from_a_checkpoint_as_if_never_stopped(method, tmp_path):
    whole, resumed = (trainer_for("pick_place", method=method) for _ in range(2))
    for number in range(6):
        if number == 3:
            save_checkpoint(whole, number, tmp_path / "checkpoint")
        whole.step(number)
    for number in range(load_checkpoint(resumed, tmp_path / "checkpoint"), 6):
        resumed.step(number)
    assert all(
        torch.equal(*pair) for pair in zip(whole.parameters(), resumed.parameters(), strict=True)
    )


def test_damaged_checkpoints_and_data_sets_are_named(tmp_path):
    trainer, path = trainer_for("pick_place"), tmp_path / "file"
    save_checkpoint(trainer_for("pick_place", width=8), 0, path)
    for content in (path.read_bytes(), b"", b"PK\3\4 cut short"):
        path.write_bytes(content)
        with pytest.raises(InputError, match="file: not a checkpoint"):
            load_checkpoint(trainer, path)
        with pytest.raises(InputError, match="file: not a data set"):
            load_shards([path])


@pytest.mark.parametrize("seed", range(5))
def test_a_probe_finds_the_post_that_stands_at_it(seed):
    rng, shares = np.random.default_rng(seed), np.empty(PROBES)
    camera = SceneCamera(xyz=(*rng.uniform(-0.2, 0.2, 2), 2), rpy=(np.pi, 0, rng.uniform(-3, 3)))
    hand, k = rng.uniform(-0.1, 0.1, 2), rng.integers(PROBES)
    angle = 2 * np.pi * k / RAYS
    at = hand + RADII[k // RAYS] * np.array((np.cos(angle), np.sin(angle)))
    post = SceneObject(id="post", shape="cylinder", radius=0.12, height=0.4, xyz=(*at, 0.2))
    depth, labels = render(camera, [post])
    probe(Floor(np.where(labels, 2 - depth, 0), floor_to_pixel(camera)), *hand, shares)
    assert shares[k] == 1
    assert np.count_nonzero(shares) < PROBES / 4


def test_the_data_has_the_solutions_with_the_most_room():
    builder = main_graph(planner("mobile_pandas"), draw("mobile_assembly", 0), 0)[1]
    graph, crowdings = builder.build(), {}
    for count in (6, 24):
        row = solutions(builder, count, 0)
        for graph.variables["value"], graph.q[:] in zip(row["values"], row["q"], strict=True):
            crowdings.setdefault(count, []).append(crowding(builder.state.world, graph))
    assert sorted(crowdings[6]) == pytest.approx(sorted(crowdings[24])[:6])
    assert max(crowdings[6]) < np.median(crowdings[24])


def test_variations_keep_everything_on_what_carried_it():
    example, rng = load(Problem, config_path("problems", "blocked.yaml")), np.random.default_rng(0)

    def carried(problem):
        things = problem.objects
        return {
            (a.id, b.id) for a in things for b in things if rests_on(a, a.pose, b, b.pose, 1e-4)
        }

    for _ in range(20):
        varied = vary(example, rng)
        assert varied != example
        assert carried(varied) >= carried(example) != set()


def test_the_train_command_makes_weights_for_its_cell_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("tamp_sampler_ros.apps.cli.training.HELD_OUT", 10)
    cell, example = cell_with(tmp_path, weights="trained"), config_path("problems", "handover.yaml")
    arguments = (
        "train",
        cell,
        example,
        "--out",
        tmp_path / "trained",
        "--problems",
        40,
        "--steps",
        60,
    )
    assert run(monkeypatch, *arguments) == 0
    assert "learned" in capsys.readouterr().out
    trained = Planner(Cell.load(cell))
    assert list(trained.models) == ["handover"]
    solved(load(Problem, example), trained, sampler="learned")

    before = (tmp_path / "trained" / "handover.safetensors").stat().st_size
    monkeypatch.setattr(Trainer, "step", None)  # all is done already
    assert run(monkeypatch, *arguments) == 0
    assert (tmp_path / "trained" / "handover.safetensors").stat().st_size == before

    shutil.copy(config_path("cells", "mobile_pandas.yaml"), tmp_path / "other.yaml")
    with (tmp_path / "other.yaml").open("a") as file:
        file.write("weights: trained\n")
    with pytest.raises(InputError, match="these weights are for the cell 'cell'"):
        Planner(Cell.load(tmp_path / "other.yaml"))
    (tmp_path / "trained" / "handover.safetensors").write_text("not weights")
    with pytest.raises(InputError, match="not a file of weights"):
        Planner(Cell.load(cell))


@pytest.mark.parametrize("family", ["mobile_handover", "mobile_assembly"])
def test_shipped_weights_solve_most_new_problems_at_once(family):
    using = planner("mobile_pandas")
    graphs = [main_graph(using, draw(family, seed), 0)[1] for seed in range(1000, 1030)]
    shares = {
        name: np.mean(trials_needed(graphs, choose_sampler(name, using.models), 4, 1)[0] == 1)
        for name in ("learned", "nearest", "rand-data", "rand")
    }
    assert shares["learned"] > 0.85
    assert shares["learned"] > shares["rand-data"] > shares["rand"]
    for name in shares:
        solved(draw(family, 1000), using, sampler=name)


def test_shipped_weights_are_small():
    assert 0 < sum(p.stat().st_size for p in config_path("weights").rglob("*.safetensors")) < 15e6


def test_a_cell_without_weights_is_told_how_to_get_them():
    task = load(Problem, config_path("problems", "ur5.yaml"))
    with pytest.raises(InputError, match="tamp-sampler train"):
        planner("ur5").plan(task, sampler="learned")
