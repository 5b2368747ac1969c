"""The steps that begin and end the checks of a move, each as one call from Python.

A call costs about as much as any of these steps, and a plan has dozens of them.
"""

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import clear_contacts
from tamp_sampler_ros.collision.continuous import Checks, allow_closeness, require, sweep
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.jit import inner
from tamp_sampler_ros.model.pose import Array


@inner
def begin_move(
    world: CollisionModel, checks: Checks, start: Array, goal: Array, trusted: bool
) -> None:
    """Allow what is close at the ends, as `allow_closeness` does, and forget the marks of contact.

    `goal` may be empty.
    """
    for index in range(len(checks.pairs)):
        checks.pairs[index].nearest = np.inf
    allow_closeness(world, checks, start, True)
    if len(goal):
        allow_closeness(world, checks, goal, trusted)
    clear_contacts(world.bodies)
    require(world, checks, False)


@inner
def final_sweep(world: CollisionModel, checks: Checks, points: Array) -> tuple[float, int, int]:
    """As `sweep`, for a timed trajectory. Also counts the pairs of links whose hulls were allowed
    to touch, and lists them in `checks.watched`."""
    require(world, checks, True)
    progress, blocking = sweep(world, checks, points)
    count = 0
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        if pair.b < len(world.link_margins) and pair.required < pair.tolerance:
            checks.watched[count], count = index, count + 1
    require(world, checks, False)
    return progress, blocking, count
