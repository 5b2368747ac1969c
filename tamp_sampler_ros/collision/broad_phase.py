"""The broad phase of a long straight motion: in which of its stretches can two bodies meet at all?

In each stretch a body stays inside a sphere about the middle of its centre's chord. Stretches lie
side by side in single precision, so that one instruction tests them all.
"""

import numpy as np

from tamp_sampler_ros.collision.model import BodyRecord, CollisionModel, place
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Records, Singles
from tamp_sampler_ros.model.pose import Array

STRETCHES = 16
ALL = (1 << STRETCHES) - 1
ROUNDING = 1e-4  # covers single precision
single = np.float32


@inner
def enclose_motion(
    world: CollisionModel, start: Array, end: Array, travel: Array, q: Array, spheres: Singles
) -> None:
    """Fill spheres[body, (x, y, z, radius), stretch]. `travel[body, 0, 1]` bounds acceleration."""
    for knot in range(STRETCHES, -1, -1):
        for dof in range(len(q)):
            q[dof] = start[dof] + knot / STRETCHES * (end[dof] - start[dof])
        place(world, q)
        for index in range(len(world.bodies)):
            if world.bodies[index].joint > 0:
                for axis in range(3):
                    spheres[index, axis, knot] = world.bodies[index].world[axis, 3]
    for index in range(len(world.bodies)):
        if world.bodies[index].joint > 0:
            sag = travel[index, 0, 1] / (8 * STRETCHES**2)
            radius, own = single(world.bodies[index].radius + sag + ROUNDING), spheres[index]
            for k in range(STRETCHES):
                x, y, z = (
                    own[0, k + 1] - own[0, k],
                    own[1, k + 1] - own[1, k],
                    own[2, k + 1] - own[2, k],
                )
                own[3, k] = radius + single(0.5) * np.sqrt(x * x + y * y + z * z)
            for axis in range(3):
                for k in range(STRETCHES):
                    own[axis, k] = single(0.5) * (own[axis, k] + own[axis, k + 1])


@small
def _outside(box: BodyRecord, axis: int, x: np.float32, y: np.float32, z: np.float32) -> np.float32:
    turn = box.world
    along = single(turn[0, axis]) * x + single(turn[1, axis]) * y + single(turn[2, axis]) * z
    return max(abs(along) - single(box.half[axis]), single(0.0))


@inner
def open_stretches(
    bodies: Records[BodyRecord], spheres: Singles, a: int, b: int, required: float
) -> int:
    """A bit for each stretch in which two bodies are not shown to keep `required`."""
    if bodies[a].joint == 0:
        a, b = b, a
    mine, theirs, box = spheres[a], spheres[b], bodies[b]
    extra, bits = single(max(required, 0.0)), np.int32(0)
    if box.joint > 0:
        for k in range(STRETCHES):
            x, y, z = (
                mine[0, k] - theirs[0, k],
                mine[1, k] - theirs[1, k],
                mine[2, k] - theirs[2, k],
            )
            reach = mine[3, k] + theirs[3, k] + extra
            bits |= np.int32(1 << k) if x * x + y * y + z * z <= reach * reach else np.int32(0)
        return int(bits)
    cx, cy, cz = single(box.world[0, 3]), single(box.world[1, 3]), single(box.world[2, 3])
    for k in range(STRETCHES):
        x, y, z = mine[0, k] - cx, mine[1, k] - cy, mine[2, k] - cz
        x, y, z = _outside(box, 0, x, y, z), _outside(box, 1, x, y, z), _outside(box, 2, x, y, z)
        reach = mine[3, k] + extra
        bits |= np.int32(1 << k) if x * x + y * y + z * z <= reach * reach else np.int32(0)
    return int(bits)


@small
def next_open(bits: int, t: float) -> float:
    """The first time from `t` on that lies in an open stretch; over 1 if there is none."""
    stretch = min(int(min(t, 1.0) * STRETCHES), STRETCHES - 1)
    if t > 1.0 or bits >> stretch == 0:
        return 2.0
    while not bits >> stretch & 1:
        stretch += 1
    return max(t, stretch / STRETCHES)
