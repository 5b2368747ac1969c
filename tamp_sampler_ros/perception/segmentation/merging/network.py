"""A graph network that says which regions are of one object, and what each is a part of.

Each pair is judged twice. In between, each region hears from all the pairs that it is in.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.segmentation.merging.features import (
    PAIR_FEATURES,
    REGION_FEATURES,
)

WEIGHTS = config_path("weights", "segmentation.safetensors")
WIDTH = 64
OBJECT, VESSEL = 0, 1  # a vessel is open at its top
LAYERS = {
    "region": (REGION_FEATURES, WIDTH),
    "pair": (PAIR_FEATURES, WIDTH),
    "smaller": (WIDTH, WIDTH),
    "larger": (WIDTH, WIDTH),
    "message": (WIDTH, WIDTH),
    "own": (WIDTH, WIDTH),
    "heard": (2 * WIDTH, WIDTH),
    "pair_again": (WIDTH, WIDTH),
    "smaller_again": (WIDTH, WIDTH),
    "larger_again": (WIDTH, WIDTH),
    "verdict": (WIDTH, WIDTH // 2),
    "same": (WIDTH // 2, 1),
    "kind": (WIDTH, 2),
}
"""The inputs and outputs of each. Its weights have one more row, which is the bias."""


class Question(NamedTuple):
    """The features of `regions` and of `pairs`, whose `ends` (2, n) are the smaller and the larger.

    A pair counts with its `weight` among those that a region hears from.
    """

    regions: Any
    pairs: Any
    ends: Any
    weight: Any


@kernel
def _pool(messages: Image, ends: Indices, weight: Image, count: int) -> Image:
    """Each region's mean message, from the pairs in which it is the smaller and then the larger."""
    heard, total = np.zeros((count, 2, WIDTH), np.float32), np.zeros(count, np.float32)
    for pair in range(len(messages)):
        for end in range(2):
            total[ends[end, pair]] += weight[pair]
    for pair in range(len(messages)):
        for end in range(2):
            region = ends[end, pair]
            share, out, message = weight[pair] / total[region], heard[region, end], messages[pair]
            for k in range(WIDTH):
                out[k] += share * message[k]
    return heard.reshape(count, 2 * WIDTH)


def _relu(values: Image) -> Image:
    return np.maximum(values, np.float32(0), out=values)


def answer(
    weights: Mapping[str, Any], asked: Question, relu: Callable = _relu, pool: Callable = _pool
) -> tuple[Any, Any]:
    """The log odds that each pair is of one object, and that each region is of an OBJECT, a VESSEL.

    The arrays are NumPy's, or PyTorch's with that library's `relu` and `pool`.
    """

    def layer(name: str, inputs: Any) -> Any:
        return inputs @ weights[name][:-1] + weights[name][-1]

    def of_ends(regions: Any, suffix: str) -> Any:
        smaller, larger = layer(f"smaller{suffix}", regions), layer(f"larger{suffix}", regions)
        return smaller[asked.ends[0]] + larger[asked.ends[1]]

    regions = relu(layer("region", asked.regions))
    pairs = relu(layer("message", relu(layer("pair", asked.pairs) + of_ends(regions, ""))))
    heard = pool(pairs, asked.ends, asked.weight, len(regions))
    regions = relu(layer("own", regions) + layer("heard", heard))
    pairs = relu(layer("verdict", relu(layer("pair_again", pairs) + of_ends(regions, "_again"))))
    return layer("same", pairs)[:, 0], layer("kind", regions)


@cache
def shipped_weights() -> dict[str, Image]:
    try:
        weights = load_file(WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{WEIGHTS}: not a file of weights ({error}); install again") from None
    for name, (inputs, outputs) in LAYERS.items():
        if np.shape(weights.get(name, ())) != (inputs + 1, outputs):
            raise InputError(f"{WEIGHTS}: {name}: expected {inputs + 1}×{outputs} weights")
    return {name: weights[name].astype(np.float32) for name in LAYERS}
