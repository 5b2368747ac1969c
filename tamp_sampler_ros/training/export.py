"""A trainer's state as files: checkpoints to resume from, and weights to sample with."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.planning.samplers.weights import Header, Weights
from tamp_sampler_ros.training.data import Data
from tamp_sampler_ros.training.trainer import FLOW_STEPS, Trainer

VERSION = 1  # of checkpoints
STORED = 2000  # problems kept, each with one solution, for `nearest`, `rand-data` and `auto`


def save_checkpoint(trainer: Trainer, steps: int, path: Path) -> None:
    tensors = {"steps": torch.tensor(steps), **trainer.state_dict()}
    for side, optimiser in enumerate(trainer.optimisers):
        for index, moments in optimiser.state_dict()["state"].items():
            tensors |= {f"adam/{side}/{index}/{name}": value for name, value in moments.items()}
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, save(tensors | {"version": torch.tensor(VERSION)}))


def load_checkpoint(trainer: Trainer, path: Path) -> int:
    """Returns the number of steps that are done."""
    try:
        tensors = load_file(path)
        if (version := int(tensors.pop("version"))) > VERSION:
            raise InputError(f"{path}: version {version} is newer than this program")
        return _restore(trainer, tensors)
    except (OSError, SafetensorError, KeyError, RuntimeError) as error:
        cause = f"not a checkpoint of this training ({error!r:.80}); delete it to train anew"
        raise InputError(f"{path}: {cause}") from None


def _restore(trainer: Trainer, tensors: dict[str, torch.Tensor]) -> int:
    states = [optimiser.state_dict() for optimiser in trainer.optimisers]
    for key in [key for key in tensors if key.startswith("adam/")]:
        _, side, index, name = key.split("/")
        states[int(side)]["state"].setdefault(int(index), {})[name] = tensors.pop(key)
    for optimiser, state in zip(trainer.optimisers, states, strict=True):
        optimiser.load_state_dict(state)
    steps = int(tensors.pop("steps"))
    trainer.load_state_dict(tensors)
    return steps


def _stored(data: Data) -> dict[str, Any]:
    """Problems are similar by their arm, sizes and positions, and less by their rotations."""
    similarity = np.r_[3.0, [10.0] * 6, np.tile([1, 1, 2] + [0.12] * 6, 3), 3, 3]
    rows = np.random.default_rng(0).permutation(len(data["q"]))[:STORED]
    keys = data["context"][rows] * similarity
    squares = (keys**2).sum(axis=1)
    distances = squares[:, None] + squares - 2 * keys @ keys.T
    np.fill_diagonal(distances, distances.max())
    return {
        "similarity": similarity,
        "familiar": 1.5 * np.percentile(distances.min(axis=1), [95]),
        "stored.context": data["context"][rows],
        "stored.trials": data["trials"][rows],
        "stored.values": data["values"][rows, 0],
        "stored.q": data["q"][rows, 0],
    }


def export(trainer: Trainer, cell: str, identity: str, kind: Any) -> Weights:
    nets, recipe = trainer.generators, trainer.recipe
    state = nets.state.detach().clone()
    for net, size in enumerate(trainer.used.sum(1).tolist()):  # the time follows the code at once
        state[net, size] = nets.state[net, -2].detach()
    tensors = {f"encoder.{n}": layer for n, layer in enumerate(trainer.encoder.layers)}
    tensors |= {"given": nets.given, "state": state, "last": nets.last}
    tensors |= {
        "hidden": torch.stack([*nets.hidden], 1),
        "mean": trainer.mean,
        "scale": trainer.scale,
    }
    arrays = {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}
    arrays |= {"centre": trainer.centre, "precision": trainer.precision} | _stored(trainer.data)
    arrays = {name: array.astype(np.float16) for name, array in arrays.items()}
    arrays["nodes"] = np.asarray(trainer.nodes).view(np.int64).reshape(-1, 4)
    steps = FLOW_STEPS if recipe.method == "flow" else 0
    header = Header(cell=cell, identity=identity, kind=kind, steps=steps, factored=recipe.factored)
    return Weights(header, arrays)
