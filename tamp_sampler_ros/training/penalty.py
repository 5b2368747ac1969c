"""Batches of graphs for training: their features, and the constraint term with its gradient.

The term is the Huber loss of the solver's own residuals: of a pose's region, and of an arm's Kin.
"""

from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.geometry.spatial import read, relative, rotation_vector
from tamp_sampler_ros.jit import inner, kernel
from tamp_sampler_ros.planning.constraints.factors import System, kin_rows, new_system, region_rows
from tamp_sampler_ros.planning.constraints.graph import Graph
from tamp_sampler_ros.planning.samplers.codes import (
    BASE,
    FEATURES,
    POSE,
    decode,
    dof_and_origin,
    encode,
    features_of,
    pose_of,
)
from tamp_sampler_ros.planning.samplers.surroundings import Floor

HUBER = 0.02  # metres: where the loss turns from square to linear
NUDGE = 1e-6


class Graphs(NamedTuple):
    """As a Graph, with one more axis first; all share `regions`."""

    q: Any
    variables: Any
    regions: Any
    holds: Any
    idle: Any


@kernel
def _one(graphs: Graphs, row: int) -> Graph:
    q, variables, holds = graphs.q[row], graphs.variables[row], graphs.holds[row]
    return Graph(q, variables, graphs.regions, holds, graphs.idle[row])


@kernel
def codes_and_features(
    world: CollisionModel, graphs: Graphs, floors: Floor, nodes: Any
) -> tuple[Any, Any]:
    """`floors` has the heights of each problem, and each problem as many graphs."""
    codes = np.empty((len(graphs.q), nodes[-1].first + nodes[-1].size))
    features = np.empty((len(graphs.q), len(nodes), FEATURES))
    for row in range(len(codes)):
        graph = _one(graphs, row)
        floor = Floor(floors.heights[row * len(floors.heights) // len(codes)], floors.to_pixel)
        for k in range(len(nodes)):
            encode(world, graph, nodes[k], codes[row])
            features_of(world, graph, floor, nodes[k], features[row, k])
    return codes, features


@kernel
def decode_all(world: CollisionModel, graphs: Graphs, nodes: Any, codes: Any) -> None:
    for row in range(len(codes)):
        graph = _one(graphs, row)
        for k in range(len(nodes)):
            decode(world, graph, nodes[k], codes[row], True)


@inner
def _node_penalty(
    world: CollisionModel, graph: Graph, node: Any, system: System, code: Any, gradient: Any
) -> float:
    decode(world, graph, node, code, False)
    if node.role == POSE:
        rows = region_rows(graph, node.index, system, 0)
    else:
        rows = (
            0 if node.role == BASE else kin_rows(world, graph, graph.holds[node.index], system, 0)
        )
    loss, slope = 0.0, system.step
    for k in range(len(slope)):
        slope[k] = 0.0
    for row in range(rows):
        residual = system.residuals[row]
        loss += 0.5 * residual**2 / HUBER if abs(residual) < HUBER else abs(residual) - 0.5 * HUBER
        for k in range(len(slope)):
            slope[k] += min(max(residual / HUBER, -1.0), 1.0) * system.jacobian[row, k]
    for k in range(node.first, node.first + node.size):
        if node.role == POSE:  # how the pose follows its code is found by a nudge
            code[k] += NUDGE
            change = relative(read(graph.variables[node.index].value), pose_of(graph, node, code))
            code[k] -= NUDGE
            twist = change[3] + rotation_vector(change)
            for axis in range(6):
                gradient[k] += slope[graph.q.size + 6 * node.index + axis] * twist[axis] / NUDGE
        else:
            dof = dof_and_origin(world, graph, node, k - node.first)[0]
            gradient[k] = slope[graph.holds[node.index].keyframe * graph.q.shape[1] + dof]
    return loss


@kernel
def penalty(
    world: CollisionModel, graphs: Graphs, nodes: Any, codes: Any, chained: bool
) -> tuple[Any, Any]:
    """Each row's loss, and its gradient by each node's own code.

    A node is judged among the values that the graphs have, or if `chained` among the other codes'.
    """
    losses, gradients = np.zeros(len(codes)), np.zeros_like(codes)
    system, true = new_system(_one(graphs, 0)), np.empty(codes.shape[1])
    for row in range(len(codes)):
        graph = _one(graphs, row)
        for k in range(len(nodes)):
            encode(world, graph, nodes[k], true)
            losses[row] += _node_penalty(world, graph, nodes[k], system, codes[row], gradients[row])
            if not chained:
                decode(world, graph, nodes[k], true, False)
    return losses, gradients
