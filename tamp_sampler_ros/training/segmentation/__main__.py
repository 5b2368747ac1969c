"""Train the merging network anew: `python -m tamp_sampler_ros.training.segmentation FILE`."""

from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from rich.progress import track
from safetensors.numpy import save

from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.training.segmentation.examples import examples, lessons
from tamp_sampler_ros.training.segmentation.trainer import first_weights, fit

STAGES = ((0.15, 2), (1.0, 3), (1.0, 6))  # the share of the frames, and epochs


def main(
    out: Annotated[Path, typer.Argument(help="Gets the weights, as safetensors.")],
    scenes: Annotated[int, typer.Option(min=20, max=20_000, help="Scenes to simulate.")] = 2000,
    seed: Annotated[int, typer.Option(min=0, help="The first scene's seed.")] = 0,
) -> None:
    """Simulate scenes, and train on them. Each stage learns from the merges of the one before."""
    if out.exists():
        raise typer.BadParameter(f"{out} exists; name a new file")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    frames = [one for n in track(range(seed, seed + scenes), "Scenes") for one in examples(n)]
    random, weights = np.random.default_rng(seed), None
    for share, epochs in STAGES:
        some = frames[: max(int(share * len(frames)), 40)]
        taught = [lesson for frame in some for lesson in lessons(frame, weights, random)]
        start = weights or first_weights(random)
        weights = fit(start, taught, epochs, random, lambda loss: typer.echo(f"loss {loss:.4f}"))
        write_atomically(out, save({name: w.astype(np.float16) for name, w in weights.items()}))


if __name__ == "__main__":
    typer.run(main)
