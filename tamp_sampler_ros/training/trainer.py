"""Train the generators of one kind of graph, by flow matching or as a WGAN with gradient penalty.

Both add β times the constraint term, with β = min(β_max, β_0 + β_r·progress). Features get noise,
and at the end the chain is tuned on its own samples, so that it copes with its own errors.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor, nn

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.planning.constraints.graph import Graph
from tamp_sampler_ros.planning.samplers.codes import sampling_network
from tamp_sampler_ros.planning.samplers.image import channels
from tamp_sampler_ros.planning.samplers.learned import SPREAD
from tamp_sampler_ros.planning.samplers.surroundings import Floor, floor_to_pixel
from tamp_sampler_ros.training.data import Data, graphs_of
from tamp_sampler_ros.training.networks import ConstraintTerm, Encoder, Stack
from tamp_sampler_ros.training.penalty import Graphs, codes_and_features, decode_all

PROBLEMS = 40  # in a batch, each with all its solutions
FLOW_STEPS = 16
TUNING_STEPS = 8  # of a flow whose gradient is taken
FEATURE_NOISE = 0.02
GRADIENT_PENALTY = 10.0
CRITIC_STEPS = 2
TUNING = 0.95  # the progress from which the chain is tuned


@dataclass(frozen=True)
class Recipe:
    method: Literal["flow", "gan"] = "flow"
    steps: int = 8000
    factored: bool = True
    beta: float = 1.0
    """β_max; 0 leaves the constraint term out."""
    width: int = 128


class Trainer(nn.Module):
    """Codes of all networks are padded to one size: (networks, batch, size), in standard units."""

    def __init__(self, robot: Robot, data: Data, recipe: Recipe, device: str) -> None:
        super().__init__()
        self.data, self.recipe, self.device = data, recipe, device
        self.world = robot.world._replace(joints=robot.world.joints.copy())
        self.to_pixel = floor_to_pixel(robot.cell.file.scene_camera)
        rows = np.arange(min(len(data["q"]), 2000))
        every = graphs_of(data, rows)
        first = Graph(every.q[0], every.variables[0], every.regions, every.holds[0], every.idle[0])
        self.nodes = sampling_network(robot, first)
        codes = self.describe(every, rows)[0]
        spread = codes.std(axis=0)
        for at, size in self.nodes[["first", "size"]].tolist():  # noise is not worth magnifying
            least = (0.02,) * 3 + (0.5,) * 6 if size == 9 else 0.3
            spread[at : at + size] = np.maximum(spread[at : at + size], least)
        self.mean, self.scale = self._tensor(codes.mean(axis=0)), self._tensor(spread)
        self.centre = data["context"].mean(axis=0)
        self.precision = 1 / np.maximum(data["context"].std(axis=0), 0.02)
        spans = self.nodes[["first", "size"]].tolist() if recipe.factored else [(0, len(spread))]
        size = max(size for _, size in spans)
        self.used = torch.tensor([[k < n for k in range(size)] for _, n in spans], device=device)

        torch.manual_seed(0)
        width = recipe.width * (1 if recipe.factored else 2)
        self.encoder = Encoder(*data["roles"].shape[1:])
        self.generators = Stack(len(spans), size + 1, size, width, critic=False)
        self.critics = Stack(len(spans), size, 1, width, critic=True)
        self.to(device)
        betas = (0.9, 0.99) if recipe.method == "flow" else (0.5, 0.9)
        groups = (
            [*self.encoder.parameters(), *self.generators.parameters()],
            self.critics.parameters(),
        )
        self.optimisers = [torch.optim.Adam(group, betas=betas, fused=True) for group in groups]

    def _tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.device)

    def describe(self, graphs: Graphs, rows: Any) -> tuple[Any, Any]:
        """The codes and features of graphs that stand for the problems `rows`."""
        floors = Floor(self.data["heights"][rows].astype(np.float32), self.to_pixel)
        return codes_and_features(self.world, graphs, floors, self.nodes)

    def _padded(self, codes: Any) -> Tensor:
        padded = torch.zeros(len(codes), *self.used.shape, device=self.device)
        padded[:, self.used] = (self._tensor(codes) - self.mean) / self.scale
        return padded.transpose(0, 1).contiguous()

    def codes(self, x: Tensor) -> Tensor:
        return self.mean + self.scale * x.transpose(0, 1)[:, self.used]

    def _scenes(self, rows: Any) -> Tensor:
        data = self.data
        images = self.encoder(self._tensor(channels(data["heights"][rows], data["roles"][rows])))
        context = self._tensor((data["context"][rows] - self.centre) * self.precision)
        return torch.cat([images, context], 1).repeat_interleave(data["q"].shape[1], 0)

    def _given(self, scenes: Tensor, features: Any, noise: float) -> Tensor:
        own = self._tensor(features).transpose(0, 1)
        own = own + noise * torch.randn_like(own[0]) if self.recipe.factored else 0 * own[:1]
        return torch.cat([scenes.expand(len(own), -1, -1), own], 2)

    def _noise(self, like: Tensor) -> Tensor:
        return torch.randn_like(like) * self.used[:, None]

    def _net(self, given: Tensor, x: Tensor, time: Tensor) -> Tensor:
        return self.generators(given, torch.cat([x, time], 2)) * self.used[:, None]

    def generate(self, given: Tensor, x: Tensor, steps: int, spread: float) -> Tensor:
        """Codes from the noise `x`, as `sampling.learned.generate` makes them."""
        time = torch.zeros_like(x[:, :, :1])
        if self.recipe.method == "gan":
            return self._net(given, x, time)
        for step in range(steps):
            end, then = x + (1 - time) * self._net(given, x, time), (step + 1) / steps
            x, time = torch.lerp(spread * self._noise(x), end, then), torch.full_like(time, then)
        return x

    def _term(self, x: Tensor, graphs: Graphs, chained: bool) -> Tensor:
        return ConstraintTerm.apply(self.codes(x), self.world, graphs, self.nodes, chained)

    def _flow_loss(self, given: Tensor, true: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The loss, the codes that the flow is heading for, and how far each can be trusted."""
        noise, time = self._noise(true), torch.rand_like(true[:1, :, :1]).expand(len(true), -1, -1)
        x = torch.lerp(noise, true, time)
        velocity = self._net(given, x, time)
        loss = (velocity - (true - noise)).square().sum((0, 2)).mean()
        return loss, x + (1 - time) * velocity, time[0, :, 0]

    def _gan_loss(self, given: Tensor, true: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fake, fixed = self.generate(given, self._noise(true), 0, 1.0), given.detach()
        for _ in range(CRITIC_STEPS):
            between = torch.lerp(
                fake.detach(), true, torch.rand_like(true[:, :, :1])
            ).requires_grad_()
            slope = torch.autograd.grad(
                self.critics(fixed, between).sum(), between, create_graph=True
            )
            steepness = (slope[0] * self.used[:, None]).norm(dim=2)
            gap = self.critics(fixed, fake.detach()) - self.critics(fixed, true)
            self._descend(1, (gap[:, :, 0] + GRADIENT_PENALTY * (steepness - 1) ** 2).sum(0).mean())
        return -self.critics(fixed, fake).sum(0).mean(), fake, torch.ones_like(true[0, :, 0])

    def _chain_term(self, scenes: Tensor, graphs: Graphs, rows: Any, like: Tensor) -> Tensor:
        """The constraint term of nodes that are conditioned on generated values, not on the data's.

        Each pass takes the values of the one before as its features, one node further each time.
        """

        def generated() -> Tensor:
            given = self._given(scenes, self.describe(graphs, rows)[1], 0)
            with torch.random.fork_rng():  # each pass draws the same noise
                return self.generate(given, self._noise(like), TUNING_STEPS, SPREAD)

        for _ in range(3):
            with torch.no_grad():
                codes = self.codes(generated())
            decode_all(self.world, graphs, self.nodes, codes.cpu().double().contiguous().numpy())
        return self._term(generated(), graphs, False)

    def _descend(self, side: int, loss: Tensor) -> None:
        self.optimisers[side].zero_grad()
        loss.backward()
        self.optimisers[side].step()

    def step(self, number: int) -> float:
        """One update, which depends only on the weights so far and on `number`."""
        recipe, progress = self.recipe, number / self.recipe.steps
        torch.manual_seed(number)
        rate = (3e-3 if recipe.method == "flow" else 1e-3) * min(
            50 * progress + 0.01, 1.3 * (1 - progress), 1
        )
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
        rows = np.random.default_rng(number).integers(len(self.data["q"]), size=PROBLEMS)
        graphs, scenes = graphs_of(self.data, rows), self._scenes(rows)
        codes, features = self.describe(graphs, rows)
        given, true = self._given(scenes, features, FEATURE_NOISE), self._padded(codes)
        loss, made, trust = (self._flow_loss if recipe.method == "flow" else self._gan_loss)(
            given, true
        )
        if beta := recipe.beta * min(1.0, 0.1 + 2 * progress):
            loss = loss + beta * (trust * self._term(made, graphs, not recipe.factored)).mean()
            if recipe.factored and progress > TUNING:
                few = Graphs(*(a if a is graphs.regions else a[::6].copy() for a in graphs))
                loss = loss + beta * self._chain_term(scenes[::6], few, rows, true[:, ::6]).mean()
        self._descend(0, loss)
        return loss.item()
