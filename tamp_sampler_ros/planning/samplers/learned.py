"""Seeds from trained generators, and from stored solutions. Neither needs PyTorch."""

import random
from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import read, write
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.model.arrays import Indices, Records, Singles
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import CONSTANT, Graph, Verdict
from tamp_sampler_ros.planning.samplers.analytic import reset
from tamp_sampler_ros.planning.samplers.codes import (
    CONTEXT,
    FEATURES,
    NODE,
    Node,
    choose_region,
    decode,
    describe,
    features_of,
)
from tamp_sampler_ros.planning.samplers.image import STRIDES, channels, draw, encode_images
from tamp_sampler_ros.planning.samplers.poses import FINE, set_fingers
from tamp_sampler_ros.planning.samplers.surroundings import Floor, floor_to_pixel
from tamp_sampler_ros.planning.samplers.weights import Weights

HARD = 4  # analytic trials; from here on, seeds from experience are quicker
ALIKE = 8  # stored problems, of which two must have been hard
SPREAD = 0.8  # of a flow's noise: a little under that of training, for more typical seeds


class Generators(NamedTuple):
    """One network for each node, or one for all. A layer's last row is its bias.

    `given` takes the scene's vector and the node's features, and `state` the code so far and the
    time. Their sum goes through `hidden` to `last`. Codes are in units of `scale` about `mean`.
    """

    nodes: Records[Node]
    given: Singles
    state: Singles
    hidden: Singles
    last: Singles
    mean: Singles
    scale: Singles


@inner
def _dense(layer: Singles, x: Singles, y: Singles, activate: bool) -> None:
    for j in range(len(y)):
        y[j] = layer[-1, j]
    for i in range(len(x)):
        value = np.float32(0.2) * x[i] if activate and x[i] < 0 else x[i]
        row = layer[i]
        for j in range(len(y)):
            y[j] += value * row[j]


@kernel
def generate(
    nets: Generators, net: int, given: Singles, x: Singles, steps: int, spread: float
) -> None:
    """Turn noise into a code, in place: along a flow in `steps`, or with 0 in one evaluation.

    The last entry of `x` is for the time t. Each step estimates the end, x + (1 - t)·v, and mixes
    that with new noise of `spread`. Followed without it, a flow leaves some codes between two
    modes, such as a grasp halfway between a bar's ends.
    """
    work, size = np.empty((3, nets.given.shape[2]), np.float32), len(x) - 1
    result = np.empty(size, np.float32)
    _dense(nets.given[net], given, work[2], False)
    for step in range(max(steps, 1)):
        x[size] = step / max(steps, 1)
        _dense(nets.state[net], x, work[0], False)
        for j in range(work.shape[1]):
            work[0, j] += work[2, j]
        for layer in range(nets.hidden.shape[1]):
            _dense(nets.hidden[net, layer], work[layer % 2], work[1 - layer % 2], True)
        _dense(nets.last[net], work[nets.hidden.shape[1] % 2], result, True)
        for k in range(size):
            if steps:
                end, then = x[k] + (1.0 - x[size]) * result[k], (step + 1) / steps
                x[k] = then * end + (1.0 - then) * random.gauss(0.0, spread)
            else:
                x[k] = result[k]


@kernel
def sample_learned(
    world: CollisionModel,
    graph: Graph,
    nets: Generators,
    scene: Singles,
    floor: Floor,
    steps: int,
    seed: int,
) -> Verdict:
    reset(graph, seed)
    nodes, code = nets.nodes, np.empty(len(nets.mean))
    given, factored = np.zeros(len(scene) + FEATURES, np.float32), len(nets.given) > 1
    for k in range(len(scene)):
        given[k] = scene[k]
    for number in range(len(nodes)):
        node = nodes[number]
        if factored or number == 0:
            size = node.size if factored else len(code)
            x = np.empty(size + 1, np.float32)
            for k in range(size):
                x[k] = random.gauss(0.0, SPREAD if steps else 1.0)
            if factored:
                features_of(world, graph, floor, node, given[len(scene) :])
            generate(nets, number, given, x, steps, SPREAD)
            for k in range(node.first, node.first + size):
                code[k] = nets.mean[k] + nets.scale[k] * x[k - node.first]
        decode(world, graph, node, code, True)
    return FINE


@kernel
def recall(world: CollisionModel, graph: Graph, values: Array, q: Array) -> Verdict:
    """Take the free poses and the working arms' joints of a stored solution as they are."""
    reset(graph, 0)
    for index in range(len(graph.variables)):
        if graph.variables[index].factor != CONSTANT:
            write(graph.variables[index].value, read(values[index]))
            choose_region(graph, index, False)
    for index in range(len(graph.holds)):
        hold = graph.holds[index]
        set_fingers(world, graph, hold)
        for dof in range(len(world.dofs)):
            if world.dofs[dof].arms >> hold.arm & 1:
                graph.q[hold.keyframe, dof] = q[hold.keyframe, dof]
    return FINE


def context_of(builder: Builder, graph: Graph) -> Array:
    context = np.empty(CONTEXT)
    describe(builder.state.world, graph, context)
    return context


class Model:
    """The weights of one kind of graph, ready to sample from."""

    def __init__(self, weights: Weights) -> None:
        arrays = {name: array.astype(np.float32) for name, array in weights.arrays.items()}
        easy = arrays["stored.trials"] < HARD
        order = np.argsort(easy, kind="stable")
        arrays |= {name: a[order] for name, a in arrays.items() if name.startswith("stored.")}
        self._hard = min(int((~easy).sum()), 400) if easy.mean() < 0.9 else 0
        self.steps, self._arrays = weights.header.steps, arrays
        nodes = weights.arrays["nodes"].copy().view(NODE).ravel()
        self.nets = Generators(nodes, *(arrays[name] for name in Generators._fields[1:]))
        layers = (arrays[f"encoder.{n}"] for n in range(len(STRIDES) + 1))
        self._encoder = [(layer[:-1], layer[-1]) for layer in layers]
        self._keys = arrays["stored.context"] * arrays["similarity"]
        self._squares = (self._keys**2).sum(axis=1)

    def scene(self, builder: Builder, graph: Graph) -> tuple[Any, Floor]:
        """The vector on which all generators are conditioned, and the floor for the bases."""
        heights, roles = draw(builder)
        image = encode_images(channels(heights, roles)[None], self._encoder)[0]
        context = (context_of(builder, graph) - self._arrays["centre"]) * self._arrays["precision"]
        to_pixel = floor_to_pixel(builder.state.robot.cell.file.scene_camera)
        floor = Floor(heights.astype(np.float32), to_pixel)
        return np.concatenate([image, context], dtype=np.float32), floor

    def distances(self, builder: Builder, graph: Graph, rows: slice = slice(None)) -> Array:
        """The squared distance to each stored problem."""
        key = (context_of(builder, graph) * self._arrays["similarity"]).astype(np.float32)
        return self._squares[rows] - 2 * (self._keys[rows] @ key) + key @ key

    def looks_hard(self, builder: Builder, graph: Graph) -> bool:
        """Whether it is like the stored problems on which the analytic sampler was slow."""
        if not self._hard:
            return False
        least = self.distances(builder, graph, slice(self._hard)).min()
        if least > 2 * self._arrays["familiar"][0]:
            return False
        distances = self.distances(builder, graph)  # an easy kind of problem has a few hard ones
        alike = distances.argpartition(min(ALIKE, len(distances)) - 1)[:ALIKE]
        return bool(np.count_nonzero(self._arrays["stored.trials"][alike] >= HARD) >= 2)

    def same_arms(self, graph: Graph) -> Indices:
        """The stored problems that begin with the same arm."""
        rows = np.flatnonzero(self._arrays["stored.context"][:, 0] == graph.holds["arm"][0])
        return rows if len(rows) else np.arange(len(self._keys))

    def recall(self, world: CollisionModel, graph: Graph, row: int) -> Verdict:
        values, q = (self._arrays[f"stored.{name}"][row].astype(float) for name in ("values", "q"))
        u, _, vt = np.linalg.svd(values[:, :3, :3])  # they are stored in half precision
        values[:, :3, :3] = u @ vt
        return recall(world, graph, values, q)
