"""The generative paper's ablation on our pick-and-place problems, and a picture of samples."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from benchmarks import samplers
from benchmarks.families import draw
from benchmarks.report import planner_for, show
from tamp_sampler_ros.collision.model import place
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import SATISFIED
from tamp_sampler_ros.planning.constraints.solver import solve
from tamp_sampler_ros.planning.samplers.choice import learned
from tamp_sampler_ros.planning.samplers.image import draw as draw_image
from tamp_sampler_ros.planning.samplers.learned import Model
from tamp_sampler_ros.training.data import Data, solved
from tamp_sampler_ros.training.evaluation import seed_error
from tamp_sampler_ros.training.pipeline import Training
from tamp_sampler_ros.training.trainer import Recipe

STEPS = 1500  # the same for each variant
SAMPLES = 20
IMAGES = Path("docs", "images")


def scores(model: Model, builder: Builder, references: Any) -> list[float]:
    """Error, precision, coverage and success of a model's seeds. Distances are between joints."""
    graph, seeds, errors, successes = builder.build(), [], [], []
    sample = learned(model, builder, graph)
    for seed in range(SAMPLES):
        sample(0, seed)
        seeds.append(graph.q.copy())
        errors.append(seed_error(builder, graph))
        successes.append(solve(builder.state.world, graph)[0] == SATISFIED)
    apart = np.sqrt(((np.array(seeds)[:, None] - references) ** 2).sum(axis=(2, 3)))
    return [np.mean(errors), apart.min(axis=1).mean(), apart.min(axis=0).mean(), np.mean(successes)]


def ablation(training: Training, data: Data) -> None:
    graphs = [g for family in ("pick_place", "shelf") for g in samplers.graphs_for(family, 0, 100)]
    cases = [
        (g, row["q"]) for g in graphs if len(g.keyframes) == 2 and (row := solved(g, SAMPLES, 0))
    ]
    rows = []
    for method, factored, beta in product(("gan", "flow"), (False, True), (0.0, 1.0)):
        model = Model(training.fit("pick_place", data, Recipe(method, STEPS, factored, beta)))
        means = np.mean([scores(model, *case) for case in cases], axis=0)
        variant = method, "factored" if factored else "one", "yes" if beta else "no"
        rows.append([*variant, *(f"{value:.3f}" for value in means)])
    columns = ["Method", "Networks", "Constraint term", "Error", "Precision", "Coverage", "Success"]
    show(f"Ablation on {len(cases)} problems", columns, rows)


def _arms(axes: Any, builder: Builder, q: Any, arms: Any, colour: Any) -> None:
    world = builder.state.world
    place(world, q)
    for arm in arms:
        rows = [world.arms["joint"][arm]]
        while (parent := world.joints["parent"][rows[-1]]) > world.arms["root"][arm]:
            rows.append(parent)
        points = np.vstack([builder.state.hand(arm, q)[:3, 3], world.joints["world"][rows, :3, 3]])
        axes.plot(points[:, 1], points[:, 0], color=colour, lw=1.2)
        axes.plot(
            points[0, 1], points[0, 0], "o", points[-1, 1], points[-1, 0], "s", color=colour, ms=4
        )


def picture_of_samples(path: Path) -> None:
    """Ten learned seeds of one mobile handover from above, before and after the solver."""
    (builder,) = samplers.graphs_for("mobile_handover", 0, 1)
    planner, graph = planner_for(draw("mobile_handover", 0).cell), builder.build()
    sample, figure = (
        learned(planner.models["handover"], builder, graph),
        Figure((11, 5), layout="constrained"),
    )
    panels, (across, down) = (
        figure.subplots(2, 3, sharex=True, sharey=True),
        planner.cell.file.scene_camera.span,
    )
    for (row, stage), (column, step) in product(
        enumerate(("seeds", "solved")), enumerate(("pick", "handover", "place"))
    ):
        extent = (-across / 2, across / 2, down / 2, -down / 2)
        panels[row, column].imshow(
            draw_image(builder)[0].astype(float), "Greys", extent=extent, vmin=0, vmax=1
        )
        panels[row, column].set_title(f"{step}, {stage}", fontsize=10)
    for seed in range(10):
        sample(0, seed)
        for row in range(2):
            if row == 0 or solve(builder.state.world, graph)[0] == SATISFIED:
                for axes, q, uses in zip(panels[row], graph.q, builder.keyframes, strict=True):
                    _arms(axes, builder, q, [use.arm for use in uses], f"C{seed}")
    figure.savefig(path, dpi=90)


def run_study(training: Training, data: Data) -> None:
    ablation(training, data)
    picture_of_samples(IMAGES / "samples.png")
    samplers.by_trials(200, 0)
    samplers.PICTURE.replace(IMAGES / samplers.PICTURE.name)
