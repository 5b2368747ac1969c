"""Train samplers for a cell."""

from contextlib import suppress
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.apps.cli.results import not_ours
from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()
HELD_OUT = 200  # further variations, on which the result is evaluated


class Method(StrEnum):
    flow = "flow"
    gan = "gan"


def _identity(path: Path) -> str | None:
    """Of the cell that a file of weights is for."""
    from safetensors import SafetensorError, safe_open

    with suppress(OSError, SafetensorError), safe_open(path, "numpy") as file:
        return (file.metadata() or {}).get("identity")
    return None


@app.command()
def train(
    cell: Annotated[Path, typer.Argument(help="The cell file.")],
    examples: Annotated[list[Path], typer.Argument(help="Problem files to vary.")],
    out: Annotated[Path, typer.Option(help="Folder for the weights, data and checkpoints.")],
    problems: Annotated[int, typer.Option(min=20, max=100_000, help="Problems to solve.")] = 8000,
    steps: Annotated[int, typer.Option(min=1, help="Updates for each kind of problem.")] = 8000,
    method: Annotated[Method, typer.Option(help="Flow matching, or a WGAN.")] = Method.flow,
) -> None:
    """Make data, train and evaluate. If it is stopped, the same command goes on from there."""
    if find_spec("torch") is None:
        raise InputError("training needs PyTorch: `pip install '.[train]'` in the project's folder")
    from rich.console import Console
    from rich.progress import Progress

    from tamp_sampler_ros.model.cell_file import CellFile
    from tamp_sampler_ros.model.files import load
    from tamp_sampler_ros.model.problem import Problem
    from tamp_sampler_ros.planning.samplers.weights import cell_identity
    from tamp_sampler_ros.training.pipeline import Training
    from tamp_sampler_ros.training.trainer import Recipe

    training = Training(load(CellFile, cell), cell.stem, [load(Problem, p) for p in examples], out)
    for path in out.glob("*.safetensors"):
        if _identity(path) != cell_identity(training.planner.robot):
            raise not_ours(path, f"file of weights for the arms of {cell}")
    for path, example in zip(examples, training.examples, strict=True):
        try:
            training.planner.plan(example, trials=1, keyframes_only=True)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting")
        training.progress = lambda what, done, total: bar.update(
            task, description=what, completed=done, total=total
        )
        for kind, data in training.data(problems).items():
            weights = training.fit(kind, data, Recipe(method.value, steps))
            weights.save(out / f"{kind}.safetensors")
            print(
                f"{kind}: trained on {len(data['q'])} problems; solved in one trial, and in three:"
            )
            for name, (one, three) in training.evaluate(weights, problems, HELD_OUT).items():
                print(f"  {name:10} {one:.2f} {three:.2f}")
    print(f"To use them, add to the cell file: weights: {out.resolve()}")
