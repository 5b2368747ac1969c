"""Antipodal grasps of any shape, found among its surface's samples and ranked by how they hold.

A candidate starts at a sample: the fingers close along its normal. The best are improved by hill
climbing.
"""

from math import cos, pi, sin
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Frame,
    Vec,
    add,
    column,
    cross,
    dot,
    norm,
    read,
    scale,
    sub,
    unit,
    vec,
    write,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.robot.end_effectors.base import GraspRequest
from tamp_sampler_ros.robot.end_effectors.pinch import (
    FRICTION_CONE,
    HOPELESS,
    NO_GRASP,
    Jaws,
    Sampled,
    close_fingers,
    prepared,
    sample_of,
    to_local,
    try_pinch,
)

MOST_SAMPLES = 3000
CANDIDATES, THOROUGH_CANDIDATES = 64, 640
KEPT, THOROUGH_KEPT = 16, 64  # grasps that differ
WORSE, THOROUGH_WORSE = 1.0, 2.0  # the most by which their costs may exceed the least
ROUGHNESS = 1.2  # the cost that a real camera's noise adds to a good grasp
TILTS = (0.0, 0.0, 0.45, 0.0, -0.45, 0.0, 0.9, -0.9, 0.0, 1.45, -1.45)  # radians, from above
CROWDED_TRIES = 3000
CROWDED_ROOMS = (0.012, 0.008, 0.0055, 0.004)  # metres beside each open finger
CROWDED_TILT, CROWDED_SWIVEL, CROWDED_ROLL = 0.3, 0.25, 0.8  # tangents, by which a hand is varied


class Pinch(NamedTuple):
    """The hand at `pose` (4, 4) closes to `width`, from `room` further out on each side."""

    pose: Array
    width: float
    room: float
    cost: float


@small
def _square(approach: Vec, closing: Vec, origin: Vec) -> Frame:
    closing = unit(add(closing, approach, -dot(closing, approach)))
    return approach, cross(closing, approach), closing, origin


@inner
def _candidate(sampled: Sampled, sample: int, number: int) -> tuple[bool, Frame]:
    """The hand at a sample. On a surface it mostly closes level, and comes from above."""
    points, normals, above = sampled.samples.points, sampled.samples.normals, NULL
    point = sample_of(points, sample)
    closing = sample_of(normals, sample)
    tilt, level = 2.0 * pi * (0.618 * number % 1.0), True
    for floor in sampled.floors:
        above = add(above, vec(floor), 1.0)
        level &= abs(dot(closing, vec(floor))) < FRICTION_CONE
    if norm(above) > 0.5:
        above, tilt = unit(above), TILTS[number % len(TILTS)]
        if number % 5 != 4 or abs(dot(closing, above)) < 0.3:
            closing = unit(add(closing, above, -dot(closing, above)))
    else:
        above = sampled.up
    down = unit(add(scale(above, -1.0), closing, dot(closing, above)))
    approach = add(scale(down, cos(tilt)), cross(closing, down), sin(tilt))
    return level or number % 16 == 15, _square(approach, closing, point)


@inner
def _improve(sampled: Sampled, pose: Array, found: Array) -> None:
    """Climb from a grasp: square the fingers, and shift them along the object and onto it."""
    for step in range(5):
        x, y, z, origin = read(pose)
        origin = add(origin, x, sampled.jaws.tip - 0.5 * sampled.jaws.pad)
        towards = dot(sub(sampled.centre_of_mass, origin), y)
        if step in (0, 4):
            z = vec(found[4:])
            x = unit(add(x, z, -dot(x, z)))
        elif step == 2:
            origin = add(origin, x, 0.4 * sampled.jaws.pad)
        else:
            origin = add(origin, y, min(max(towards, -0.03 / step), 0.03 / step))
        cost, hand, width, room, better = try_pinch(
            sampled, _square(x, z, origin), found[3] > 0.0, np.inf
        )
        if cost < found[0]:
            write(pose, hand)
            found[0], found[1], found[2] = cost, width, room
            found[4], found[5], found[6] = better


@inner
def _alike(a: Array, b: Array) -> bool:
    near = norm(sub(column(a, 3), column(b, 3))) < 0.012
    return (
        near
        and dot(column(a, 0), column(b, 0)) > 0.95
        and abs(dot(column(a, 2), column(b, 2))) > 0.95
    )


@kernel
def _search(sampled: Sampled, candidates: int, kept: int) -> tuple[Array, Array]:
    """The poses of up to `kept` grasps, and for each a row of cost, width, room and more."""
    poses, found, count, tried = np.empty((candidates, 4, 4)), np.empty((candidates, 7)), 0, 0
    for number in range(8 * sampled.local.shape[1]):
        if count == candidates or tried == 3 * candidates:
            break
        sample = number % sampled.local.shape[1]
        worthwhile, hand = _candidate(
            sampled, sample, tried + number // sampled.local.shape[1] + sample % 16 * 77
        )
        if worthwhile:
            tried, whole = tried + 1, tried % 3 == 2
            cost, hand, width, room, better = try_pinch(sampled, hand, whole, np.inf)
            if cost < NO_GRASP:
                write(poses[count], hand)
                row, count = found[count], count + 1
                row[0], row[1], row[2], row[3] = cost, width, room, whole
                row[4], row[5], row[6] = better
    chosen, taken = np.empty(kept, np.int64), np.zeros(count, np.bool_)
    for rank in range(kept + 1):
        best = -1
        for index in range(count):
            if not taken[index] and (best < 0 or found[index, 0] < found[best, 0]):
                best = index
        if best < 0 or rank == kept:
            break
        for index in range(count):
            taken[index] |= _alike(poses[index], poses[best])
        if 3 * rank < kept:
            _improve(sampled, poses[best], found[best])
        chosen[rank] = best
    return poses[chosen[:rank]], found[chosen[:rank]]


@kernel
def _survey(sampled: Sampled, tries: int, most: float) -> tuple[Array, Array]:
    """As `_search`, for all that cost at most so much: deep and shallow, wide open and not."""
    size = tries * len(CROWDED_ROOMS)
    poses, found, count, tried = np.empty((size, 4, 4)), np.empty((size, 3)), 0, 0
    for number in range(8 * tries):
        worthwhile, (x, y, z, origin) = _candidate(sampled, number % sampled.local.shape[1], tried)
        if not worthwhile or tried == tries:
            continue
        tried += 1
        tilt = CROWDED_TILT * (2.0 * (0.618 * tried % 1.0) - 1.0)
        swivel = CROWDED_SWIVEL * (2.0 * (0.755 * tried % 1.0) - 1.0)
        roll = CROWDED_ROLL * (2.0 * (0.57 * tried % 1.0) - 1.0) * (tried % 2)
        hand = _square(unit(add(add(x, y, tilt), z, roll)), add(z, y, swivel), origin)
        for most_room in CROWDED_ROOMS:
            cost, pose, width, room, better = try_pinch(sampled, hand, tried % 3 == 0, most_room)
            if most < cost < NO_GRASP and most_room == CROWDED_ROOMS[0]:  # square the fingers
                hand = _square(unit(add(hand[0], better, -dot(hand[0], better))), better, origin)
                cost, pose, width, room, _ = try_pinch(sampled, hand, tried % 3 == 0, most_room)
            if cost > most:
                break
            write(poses[count], pose)
            found[count, 0], found[count, 1], found[count, 2] = cost, width, room
            count += 1
    return poses[:count], found[:count]


def find_pinches(shape: Shape, jaws: Jaws, request: GraspRequest) -> list[Pinch]:
    """The best grasps that differ from each other."""
    wide = request.thorough or request.shared
    sampled = prepared(shape, jaws, request, 3 * MOST_SAMPLES if request.thorough else MOST_SAMPLES)
    poses, found = _search(
        sampled, *((THOROUGH_CANDIDATES, THOROUGH_KEPT) if wide else (CANDIDATES, KEPT))
    )
    least, worse = float(found[:, 0].min(initial=NO_GRASP)), THOROUGH_WORSE if wide else WORSE
    most = min(least + worse, HOPELESS + ROUGHNESS * shape.estimated)
    rows = zip(poses, found[:, :3].tolist(), strict=True)
    return [Pinch(pose, width, room, cost) for pose, (cost, width, room) in rows if cost <= most]


def every_pinch(shape: Shape, jaws: Jaws, request: GraspRequest) -> tuple[Array, Array]:
    """The poses of all that hold, the best first, and for each a row of cost, width and room."""
    most = HOPELESS + ROUGHNESS * shape.estimated
    poses, found = _survey(prepared(shape, jaws, request, MOST_SAMPLES), CROWDED_TRIES, most)
    order = found[:, 0].argsort()
    return poses[order], found[order]


@kernel
def _close_at(sampled: Sampled, pose: Array) -> tuple[int, float, float, float]:
    to_local(sampled, read(pose))
    return close_fingers(sampled, sampled.jaws.tip, False)


def pinch_at(shape: Shape, jaws: Jaws, pose: Array, padding: float) -> Pinch | None:
    """What the fingers close on with the hand at `pose`, if they get around anything there.

    Its pose is centred on that, since closing would else shift the object.
    """
    request = GraspRequest((0.0, 0.0, 1.0), (), padding, padding)
    count, low, high, room = _close_at(prepared(shape, jaws, request, 0), pose)
    centred = pose @ from_xyz_rpy((0.0, 0.0, (low + high) / 2))
    return Pinch(centred, high - low, room, 0.0) if count else None
