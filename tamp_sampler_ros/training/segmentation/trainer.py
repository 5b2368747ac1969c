"""Fit the merging network to lessons, with PyTorch."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.perception.segmentation.merging.network import LAYERS, Question, answer
from tamp_sampler_ros.training.segmentation.examples import Lesson

BATCH = 16  # lessons
RATE, DECAY = 4e-3, 0.03
JITTER = (
    0.03  # noise on the features, so that the network relies on no fine detail of the simulator
)
GAIN = 3.0  # on the first layers' weights, as the features vary by much less than 1


def first_weights(random: Generator) -> dict[str, Image]:
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        weights[name][-1] = 0
    return weights


def pool(messages: Tensor, ends: Tensor, weight: Tensor, count: int) -> Tensor:
    total = torch.zeros(count).index_add_(0, ends.ravel(), weight.repeat(2))
    empty = torch.zeros(count, messages.shape[1])
    weighted = messages * weight[:, None]
    heard = torch.cat([empty.index_add(0, end, weighted) for end in ends], 1)
    return heard / total.clamp(min=1)[:, None]


def _loss(weights: dict[str, Tensor], batch: Sequence[Lesson], noise: Tensor) -> Tensor:
    def joined(arrays: Sequence[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays, dtype=np.float32))

    def jittered(features: Tensor) -> Tensor:
        start = int(torch.randint(len(noise) - features.numel(), ()))
        return features + noise[start : start + features.numel()].view_as(features)

    questions, *answers = zip(*batch, strict=True)
    regions, pairs, ends, weight = zip(*questions, strict=True)
    starts = np.cumsum([0, *map(len, regions[:-1])])
    shifted = np.hstack([own + start for own, start in zip(ends, starts, strict=True)])
    asked = Question(
        jittered(joined(regions)),
        jittered(joined(pairs)),
        torch.from_numpy(shifted),
        joined(weight),
    )
    same, kinds = answer(weights, asked, torch.relu, pool)
    is_same, stakes, true_kinds, sizes = map(joined, answers)
    total = cross_entropy(same, is_same, stakes, reduction="sum")
    return (total + 0.5 * cross_entropy(kinds, true_kinds, sizes, reduction="sum")) / (BATCH * 100)


def fit(
    weights: dict[str, Image],
    lessons: Sequence[Lesson],
    epochs: int,
    random: Generator,
    report: Callable[[float], None],
) -> dict[str, Image]:
    """The weights after more training. `report` gets the mean loss of each epoch."""
    torch.manual_seed(int(random.integers(2**31)))
    inputs = {
        "region": np.concatenate([lesson.asked.regions for lesson in lessons[::16]]),
        "pair": np.concatenate([lesson.asked.pairs for lesson in lessons[::16]]),
    }
    # The first layers are trained as if their inputs were centred and GAIN times as large.
    bases = {name: torch.eye(len(array)) for name, array in weights.items() if name in inputs}
    for name, basis in bases.items():
        basis[:-1] *= GAIN
        basis[-1, :-1] = -GAIN * torch.from_numpy(inputs[name].mean(0, np.float32))
    free = {name: torch.tensor(array) for name, array in weights.items()}
    free |= {name: torch.linalg.solve(basis, free[name]) for name, basis in bases.items()}

    def current() -> dict[str, Tensor]:
        return free | {name: basis @ free[name] for name, basis in bases.items()}

    steps, noise = len(lessons) // BATCH, JITTER * torch.randn(2**22)
    parameters = [tensor.contiguous().requires_grad_() for tensor in free.values()]
    free.update(zip(free, parameters, strict=True))
    optimiser = torch.optim.AdamW(parameters, RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, epochs * steps, pct_start=0.1)
    for _ in range(epochs):
        total = 0.0
        for batch in random.permutation(len(lessons))[: steps * BATCH].reshape(steps, BATCH):
            optimiser.zero_grad()
            (loss := _loss(current(), [lessons[i] for i in batch], noise)).backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        report(total / steps)
    return {name: tensor.detach().numpy() for name, tensor in current().items()}
