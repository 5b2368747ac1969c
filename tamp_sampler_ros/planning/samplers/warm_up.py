"""Load the kernels of the trained samplers, so that no request waits for them."""

import numpy as np
from numba import typeof

from tamp_sampler_ros.planning.constraints.builder import Builder
from tamp_sampler_ros.planning.constraints.graph import Graph
from tamp_sampler_ros.planning.samplers.learned import Model, recall, sample_learned


def warm_up_model(model: Model, builder: Builder, graph: Graph) -> None:
    """The graph is not of the model's kind, so the kernels are loaded without being run."""
    world, scene = builder.state.world, model.scene(builder, graph)
    for kernel, arguments in (
        (sample_learned, (world, graph, model.nets, *scene, 0, 0)),
        (recall, (world, graph, np.zeros((1, 4, 4)), graph.q)),
    ):
        kernel.compile(tuple(map(typeof, arguments)))  # type: ignore[union-attr]
