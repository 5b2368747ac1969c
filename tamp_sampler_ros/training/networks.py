"""The networks in PyTorch. Those of all nodes are stacked, and run as one batched product."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, leaky_relu

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.planning.samplers.image import CHANNELS, ENCODING, STRIDES, encode_images
from tamp_sampler_ros.planning.samplers.weights import GIVEN
from tamp_sampler_ros.training.penalty import Graphs, penalty


def _layer(*shape: int, gain: float = 1.0) -> nn.Parameter:
    """Weights (..., inputs + 1, outputs), whose last row is the bias."""
    *stack, inputs, outputs = shape
    weights = torch.randn(*stack, inputs + 1, outputs) * gain / inputs**0.5
    weights[..., -1, :] = 0
    return nn.Parameter(weights)


def _dense(layer: Tensor, x: Tensor) -> Tensor:
    weights, bias = layer.split([layer.shape[-2] - 1, 1], dim=-2)
    return torch.baddbmm(bias, x, weights)


class Encoder(nn.Module):
    """One for all generators and critics."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        sizes = [
            (s * s * c, out) for s, c, out in zip(STRIDES, CHANNELS, CHANNELS[1:], strict=False)
        ]
        shrink = int(np.prod(STRIDES))
        sizes.append((rows // shrink * (columns // shrink) * CHANNELS[-1], ENCODING))
        self.layers = nn.ParameterList(_layer(*size, gain=0.7) for size in sizes)

    def forward(self, images: Tensor) -> Tensor:
        return encode_images(images, [(layer[:-1], layer[-1]) for layer in self.layers])


class Stack(nn.Module):
    """`count` networks, from (count, batch, GIVEN) and (count, batch, size) to `outputs`.

    A generator has four hidden layers. A critic has three, with dropout.
    """

    def __init__(self, count: int, size: int, outputs: int, width: int, critic: bool) -> None:
        super().__init__()
        self.given, self.state = _layer(count, GIVEN, width), _layer(count, size, width)
        self.hidden = nn.ParameterList(
            _layer(count, width, width, gain=1.3) for _ in range(3 - critic)
        )
        self.last = _layer(count, width, outputs, gain=0.3)
        self.dropped = 0.05 * critic

    def forward(self, given: Tensor, x: Tensor) -> Tensor:
        x = _dense(self.given, given) + _dense(self.state, x)
        for layer in (*self.hidden, self.last):
            x = _dense(layer, dropout(leaky_relu(x, 0.2), self.dropped))
        return x


class ConstraintTerm(torch.autograd.Function):
    """The solver's residuals as a loss on codes (batch, size). See `penalty`."""

    @staticmethod
    def forward(
        ctx: Any, codes: Tensor, world: CollisionModel, graphs: Graphs, nodes: Any, chained: bool
    ) -> Tensor:
        values = codes.detach().cpu().double().contiguous().numpy()
        losses, gradients = penalty(world, graphs, nodes, values, chained)
        ctx.save_for_backward(torch.from_numpy(gradients).to(codes))
        return torch.from_numpy(losses).to(codes)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor | None, ...]:
        return upstream[0][:, None] * ctx.saved_tensors[0], None, None, None, None
