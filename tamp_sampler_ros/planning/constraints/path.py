"""The constraints that hold all along a move."""

import numpy as np

from tamp_sampler_ros.collision.margins import CARRY_TILT, UPRIGHT_TILT
from tamp_sampler_ros.collision.tilt import TILT_LIMIT, TiltLimit, tilt
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.holding import swings
from tamp_sampler_ros.planning.state import State


def tilt_limits(state: State, start: Array, goal: Array, level: bool) -> Records[TiltLimit] | None:
    """Each carried object tilts little more than it has at `goal`: an `upright` one always, and
    the others if they are to be `level`. What would swing in the fingers is kept as if upright."""
    held = [(arm, n) for arm, n in state.held.items() if level or state.things[n].stays_upright]
    if not held:
        return None
    limits: Records[TiltLimit] = np.zeros(len(held), TILT_LIMIT)
    world = state.world
    for limit, (arm, thing) in zip(limits, held, strict=True):
        record = world.arms[arm]
        limit["thing"], limit["joint"] = thing, record["joint"]
        limit["up"] = record["offset"][:3, :3] @ state.hand(arm, start)[2, :3]
        steady = state.things[thing].stays_upright or swings(state, arm, CARRY_TILT)
        allowed = UPRIGHT_TILT if steady else CARRY_TILT
        limit["most"] = tilt(world, limit, goal)[0] + allowed
    return limits
