"""The forward pass of a pre-norm transformer encoder, in single precision.

PyTorch takes as long for one crop, but seconds to import, and from PyPI it comes with CUDA.
The tests compare this with Hugging Face's `transformers`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Affine = tuple[Floats, Floats]
"""A weight and a bias, as PyTorch stores those of a linear layer or of a layer norm."""
Weights = Callable[[str], Floats]
"""Gives a tensor by its name."""
EPSILON = 1e-6  # of a layer norm, in all the supported models


def affine(weights: Weights, *names: str) -> Affine:
    """The layer of that name, or several side by side."""
    weight, bias = ([weights(f"{name}.{part}") for name in names] for part in ("weight", "bias"))
    return (weight[0] if len(names) == 1 else np.concatenate(weight)), np.concatenate(bias)


def linear(x: Floats, layer: Affine) -> Floats:
    y = x @ layer[0].T
    y += layer[1]
    return y


def layer_norm(x: Floats, layer: Affine) -> Floats:
    y = x - x.mean(-1, keepdims=True)
    y /= np.sqrt(np.einsum("ij,ij->i", y, y)[:, None] / x.shape[-1] + EPSILON)
    y *= layer[0]
    y += layer[1]
    return y


def attend(query: Floats, key: Floats, value: Floats, heads: int) -> Floats:
    """Scaled dot-product attention. Each argument has a row for each token."""
    q, k, v = (x.reshape(len(x), heads, -1).swapaxes(0, 1) for x in (query, key, value))
    scores = (q * q.shape[-1] ** -0.5) @ k.swapaxes(1, 2)
    scores -= scores.max(-1, keepdims=True)
    np.exp(scores, out=scores)
    return (scores @ v / scores.sum(-1, keepdims=True)).swapaxes(0, 1).reshape(len(query), -1)


@dataclass(frozen=True)
class FeedForward:
    """A layer norm and two linear layers, with the tanh form of GELU between them."""

    norm: Affine
    up: Affine
    down: Affine

    def __call__(self, x: Floats) -> Floats:
        hidden = linear(layer_norm(x, self.norm), self.up)
        gate = hidden * hidden
        gate *= 0.044715 * (2 / np.pi) ** 0.5
        gate += (2 / np.pi) ** 0.5
        gate *= hidden
        np.tanh(gate, out=gate)
        gate += 1
        gate *= hidden
        gate *= 0.5
        return linear(gate, self.down)


@dataclass(frozen=True)
class EncoderBlock:
    """Self-attention and a feed-forward network, each scaled by its gain and added to its input."""

    heads: int
    norm: Affine
    query_key_value: Affine
    out: Affine
    feed_forward: FeedForward
    gains: tuple[Floats, Floats] | tuple[float, float] = (1.0, 1.0)

    def __call__(self, x: Floats) -> Floats:
        query, key, value = np.split(linear(layer_norm(x, self.norm), self.query_key_value), 3, 1)
        x = x + self.gains[0] * linear(attend(query, key, value, self.heads), self.out)
        return x + self.gains[1] * self.feed_forward(x)
