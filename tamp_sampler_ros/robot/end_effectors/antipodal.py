"""Antipodal grasps of any shape, found among its surface's samples and ranked by how they hold.

A candidate starts at a sample: the fingers close along its normal. The samples that lie in the way
of the pads say where the fingers stop, what they touch, and how much room there is for them.
"""

from math import cos, pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.decomposition import Samples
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
from tamp_sampler_ros.model.arrays import Flags, Singles
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.robot.end_effectors.base import GraspRequest

# Lengths are in metres.
MOST_SAMPLES = 3000
CANDIDATES, THOROUGH_CANDIDATES = 64, 640
KEPT, THOROUGH_KEPT = 16, 64  # grasps that differ
WORSE, THOROUGH_WORSE = 1.0, 2.0  # the most by which their costs may exceed the least
SLICE = 0.002  # of the closing axis, for which it is noted whether anything is there
SLICES = 160
GIVE = 0.003  # of pads and samples: what is this near to where a finger stops is touched
HULL_ERROR = 0.002  # by which convex pieces may stand out from the surface
WIDEST_ROOM = 0.012  # more than this on each side of an object is of no use
FRICTION_CONE = 0.72  # the least cosine between a contact's normal and the closing axis
SURE_OVERLAP = 0.014  # of a fingertip past its contact, which an error in depth does not undo
SURE_CONTACT = 0.005  # from a fingertip to the middle of its contact, likewise
SHOULDER = 0.007  # beyond the fingertips, where they might land by such an error
SURE_ROOM = 0.008  # beside an open finger, likewise
TILTS = (0.0, 0.0, 0.45, 0.0, -0.45, 0.0, 0.9, -0.9, 0.0, 1.45, -1.45)  # radians, from above
HOPELESS = 3.3  # the cost from which a grasp is more likely to fail than to hold
MICRONS = 1e6  # to a metre; the least of whole numbers is found in the vector units
NO_GRASP = 1e9


class Jaws(NamedTuple):
    """A gripper's sizes in metres, in its hand frame: open fingers, each a box, before a palm."""

    gap: float
    tip: float
    pad: float  # its length
    half_width: float  # of a finger, along y
    thickness: float  # of a finger, along z
    palm: float  # x of its face
    palm_half_width: float
    palm_half_length: float


class Pinch(NamedTuple):
    """The hand at `pose` (4, 4) closes to `width`, from `room` further out on each side."""

    pose: Array
    width: float
    room: float
    cost: float


class _Search(NamedTuple):
    samples: Samples
    jaws: Jaws
    centre_of_mass: Vec
    up: Vec
    floors: Array  # rows of a unit vector up, and the least height along it
    padding: float
    clearance: float
    lever_weight: float
    local: Singles  # the samples in a candidate's frame
    members: NDArray[np.uint32]  # those in the way of the pads
    filled: Flags  # for each slice


@small
def _column(rows: Singles, k: int) -> Vec:
    return rows[0, k] + 0.0, rows[1, k] + 0.0, rows[2, k] + 0.0


@inner
def _to_local(search: _Search, hand: Frame) -> None:
    points, local = search.samples.points, search.local
    for axis in range(3):
        a, b, c = np.float32(hand[axis][0]), np.float32(hand[axis][1]), np.float32(hand[axis][2])
        shift, xs, ys, zs, row = (
            np.float32(dot(hand[axis], hand[3])),
            points[0],
            points[1],
            points[2],
            local[axis],
        )
        for k in range(len(row)):
            row[k] = a * xs[k] + b * ys[k] + c * zs[k] - shift


@inner
def _deepest(search: _Search, hand: Frame, half_gap: float) -> float:
    """How far along the approach the fingertips can go, before the palm or a finger is too near."""
    jaws, x, y, z = search.jaws, search.local[0], search.local[1], search.local[2]
    beside = np.float32(jaws.palm_half_width + search.clearance)
    front, along = np.int32(MICRONS), np.float32(jaws.palm_half_length + search.clearance)
    for k in range(len(x)):
        ahead = x[k] if (abs(y[k]) < beside) & (abs(z[k]) < along) else np.float32(1.0)
        front = min(front, np.int32(ahead * np.float32(MICRONS)))
    deepest = int(front) / MICRONS + jaws.tip - jaws.palm - search.clearance - HULL_ERROR
    for floor in search.floors:
        up = vec(floor)
        sinks, height = -dot(hand[0], up), dot(hand[3], up) - floor[3]
        rolls, leans = abs(dot(hand[1], up)), abs(dot(hand[2], up))
        tips = height - rolls * jaws.half_width - leans * (half_gap + jaws.thickness)
        palm = height - rolls * jaws.palm_half_width - leans * jaws.palm_half_length
        spare = min(
            tips - 1.1 * search.padding, palm + sinks * (jaws.tip - jaws.palm) - search.clearance
        )
        if sinks > 0.05:
            deepest = min(deepest, spare / sinks)
        elif spare < 0.0 or sinks < -0.05:
            return -1.0
    return deepest


@small
def _slice(z: float) -> int:
    return min(max(int(z * (1.0 / SLICE) + 0.5 * SLICES), 0), SLICES - 1)


@inner
def _edge(filled: Flags, start: int, step: int, needed: int) -> tuple[int, int]:
    """The last filled slice before `needed` empty ones, and how many are empty there."""
    last, at = start, start + step
    while 0 <= at < SLICES:
        if filled[at]:
            if abs(at - last) > needed:
                return last, abs(at - last) - 1
            last = at
        at += step
    return last, SLICES


@inner
def _close(search: _Search, tip: float, whole: bool) -> tuple[int, float, float, float]:
    """Close the fingers, with their tips at x = `tip`, on the part at z = 0, or on the `whole`.

    Returns the number of `members`, the z at which each finger stops, and the room beside them.
    """
    jaws, x, y, z, count = search.jaws, search.local[0], search.local[1], search.local[2], 0
    beside, beyond = np.float32(jaws.half_width + search.padding), np.float32(tip + search.padding)
    members = search.members
    for k in range(len(x)):
        members[np.uint64(count)] = k
        count += (abs(y[k]) < beside) & (x[k] < beyond)
    for at in range(SLICES):
        search.filled[at] = False
    start, nearest = -1, 0.5 * jaws.gap
    for k in search.members[:count]:
        search.filled[_slice(z[k])] = True
        if abs(z[k]) < nearest:
            start, nearest = _slice(z[k]), abs(z[k])
    if start < 0:
        return 0, 0.0, 0.0, 0.0
    needed = (
        SLICES if whole else int((jaws.thickness + 2.0 * (search.padding + HULL_ERROR)) / SLICE)
    )
    first, before = _edge(search.filled, start, -1, needed)
    last, after = _edge(search.filled, start, 1, needed)
    low, high, outer_low, outer_high = np.inf, -np.inf, np.inf, -np.inf
    for k in search.members[:count]:
        if first <= _slice(z[k]) <= last:
            outer_low, outer_high = min(outer_low, z[k]), max(outer_high, z[k])
            if abs(y[k]) < jaws.half_width and x[k] < tip:
                low, high = min(low, z[k]), max(high, z[k])
    spare = 0.5 * (jaws.gap - (high - low)) - max(low - outer_low, outer_high - high)
    if high < low or spare < 1.1 * search.padding:
        return 0, 0.0, 0.0, 0.0
    free = 0.5 * (min(before, after) * SLICE - jaws.thickness)
    return count, low, high, min(0.5 * (jaws.gap - (high - low)), free, WIDEST_ROOM)


@inner
def _contact(
    search: _Search, hand: Frame, count: int, tip: float, stop: float, side: float
) -> tuple[Vec, float, float, float]:
    """What the finger touches that stops at z = `stop`: the mean normal in the hand's frame,
    the mean x and y, and the first x."""
    x, y, z, normals = search.local[0], search.local[1], search.local[2], search.samples.normals
    total, normal, mean_x, mean_y, first = 1e-9, NULL, 0.0, 0.0, tip
    for k in search.members[:count]:
        weight = 1.0 - abs(z[k] - stop) * (1.0 / GIVE)
        if weight > 0.0 and abs(y[k]) < search.jaws.half_width and x[k] < tip:
            own = _column(normals, k)
            facing = side * dot(own, hand[2])
            if facing > 0.3:
                weight *= facing * facing
                total, normal = total + weight, add(normal, own, weight)
                mean_x, mean_y, first = (
                    mean_x + weight * x[k],
                    mean_y + weight * y[k],
                    min(first, x[k]),
                )
    normal = scale(normal, 1.0 / (norm(normal) + 1e-12))
    local = dot(normal, hand[0]), dot(normal, hand[1]), dot(normal, hand[2])
    return local, mean_x / total, mean_y / total, first


@inner
def _shoulders(search: _Search, tip: float, low: float, high: float) -> float:
    """By how much the object widens just beyond the fingertips, on the side where that is less."""
    x, y, z = search.local[0], search.local[1], search.local[2]
    beside, behind, beyond = (
        np.float32(search.jaws.half_width),
        np.float32(tip),
        np.float32(tip + SHOULDER),
    )
    first, last = np.float32(low - search.jaws.thickness), np.float32(high + search.jaws.thickness)
    least, most = np.int32(MICRONS * low), np.int32(MICRONS * high)
    for k in range(len(x)):
        there = (
            (abs(y[k]) < beside)
            & (x[k] > behind)
            & (x[k] < beyond)
            & (z[k] > first)
            & (z[k] < last)
        )
        at = np.int32((z[k] if there else np.float32(low)) * np.float32(MICRONS))
        least, most = min(least, at), max(most, at)
    return min(low - int(least) / MICRONS, int(most) / MICRONS - high)


@inner
def _try(search: _Search, hand: Frame, whole: bool) -> tuple[float, Frame, float, float, Vec]:
    """Grasp with the pads' middle near the origin of `hand`.

    Returns the cost, the hand's pose, the width, the room, and a better closing axis.
    """
    jaws = search.jaws
    count, tip, low, high, room = 0, 0.0, 0.0, 0.0, 0.0
    for _ in range(2):  # where the middle is, and so how deep the hand can go, shows on closing
        hand = (hand[0], hand[1], hand[2], add(hand[3], hand[2], 0.5 * (low + high)))
        _to_local(search, hand)
        tip = min(0.5 * jaws.pad, _deepest(search, hand, 0.5 * (high - low) + WIDEST_ROOM))
        count, low, high, room = _close(search, tip, whole) if tip > -0.5 else (0, 0.0, 0.0, 0.0)
        if count == 0:
            return NO_GRASP, hand, 0.0, 0.0, hand[2]
        if abs(dot(hand[2], search.up)) < 0.02:
            break
    a, ax, ay, a_first = _contact(search, hand, count, tip, low, -1.0)
    b, bx, by, b_first = _contact(search, hand, count, tip, high, 1.0)
    if min(-a[2], b[2]) < FRICTION_CONE:
        return NO_GRASP, hand, 0.0, 0.0, hand[2]
    middle = add(hand[3], hand[2], 0.5 * (low + high))
    touched = add(add(middle, hand[0], 0.5 * (ax + bx)), hand[1], 0.5 * (ay + by))
    lever = sub(search.centre_of_mass, touched)
    torque = cross(lever, search.up)
    # Sides that converge squeeze the object out; parallel ones that are off only turn it.
    cost = 1.5 * max(-a[0] - b[0], 0.0) + 1.5 * abs(a[1] + b[1])
    cost += 0.25 * abs(a[0] - b[0]) + 1.0 * abs(a[1] - b[1])
    cost += (0.3 * abs(ax - bx) + abs(ay - by)) / (high - low + 0.01)
    cost += 0.6 * max(abs(ay), abs(by)) ** 2 / jaws.half_width**2
    # Only friction resists a torque about the closing axis.
    cost += search.lever_weight * (
        20.0 * abs(dot(torque, hand[2])) + 6.0 * norm(torque) + 4.0 * norm(lever)
    )
    cost += 0.8 * max(1.0 - (tip - max(a_first, b_first)) / SURE_OVERLAP, 0.0)
    cost += 1.5 * max(1.0 - (tip - max(ax, bx)) / SURE_CONTACT, 0.0)
    # If the tips land on a shoulder, the object slides down, and jams when it is put down.
    cost += 200.0 * max(_shoulders(search, tip, low, high) - 0.001, 0.0)
    cost += 15.0 * max(tip - 0.5 * (ax + bx) - jaws.pad, 0.0)
    tight = max(1.0 - room / SURE_ROOM, 0.0)  # then any other fault has a finger land on the object
    cost = (cost + 0.7 * tight) * (1.0 + 2.0 * tight)
    better = add(add(scale(hand[0], b[0] - a[0]), hand[1], b[1] - a[1]), hand[2], b[2] - a[2])
    pose = (hand[0], hand[1], hand[2], add(middle, hand[0], tip - jaws.tip))
    return cost, pose, high - low, room, unit(better)


@small
def _square(approach: Vec, closing: Vec, origin: Vec) -> Frame:
    closing = unit(add(closing, approach, -dot(closing, approach)))
    return approach, cross(closing, approach), closing, origin


@inner
def _candidate(search: _Search, sample: int, number: int) -> tuple[bool, Frame]:
    """The hand at a sample. On a surface it mostly closes level, and comes from above."""
    points, normals, above = search.samples.points, search.samples.normals, NULL
    point = _column(points, sample)
    closing = _column(normals, sample)
    tilt, level = 2.0 * pi * (0.618 * number % 1.0), True
    for floor in search.floors:
        above = add(above, vec(floor), 1.0)
        level &= abs(dot(closing, vec(floor))) < FRICTION_CONE
    if norm(above) > 0.5:
        above, tilt = unit(above), TILTS[number % len(TILTS)]
        if number % 5 != 4 or abs(dot(closing, above)) < 0.3:
            closing = unit(add(closing, above, -dot(closing, above)))
    else:
        above = search.up
    down = unit(add(scale(above, -1.0), closing, dot(closing, above)))
    approach = add(scale(down, cos(tilt)), cross(closing, down), sin(tilt))
    return level or number % 16 == 15, _square(approach, closing, point)


@inner
def _improve(search: _Search, pose: Array, found: Array) -> None:
    """Climb from a grasp: square the fingers, and shift them along the object and onto it."""
    for step in range(5):
        x, y, z, origin = read(pose)
        origin = add(origin, x, search.jaws.tip - 0.5 * search.jaws.pad)
        towards = dot(sub(search.centre_of_mass, origin), y)
        if step in (0, 4):
            z = vec(found[4:])
        elif step == 2:
            origin = add(origin, x, 0.4 * search.jaws.pad)
        else:
            origin = add(origin, y, min(max(towards, -0.03 / step), 0.03 / step))
        cost, hand, width, room, better = _try(search, _square(x, z, origin), found[3] > 0.0)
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
def _search(search: _Search, candidates: int, kept: int) -> tuple[Array, Array]:
    """The poses of up to `kept` grasps, and for each a row of cost, width, room and more."""
    poses, found, count, tried = np.empty((candidates, 4, 4)), np.empty((candidates, 7)), 0, 0
    for number in range(8 * search.local.shape[1]):
        if count == candidates or tried == 3 * candidates:
            break
        sample = number % search.local.shape[1]
        worthwhile, hand = _candidate(
            search, sample, tried + number // search.local.shape[1] + sample % 16 * 77
        )
        if worthwhile:
            tried, whole = tried + 1, tried % 3 == 2
            cost, hand, width, room, better = _try(search, hand, whole)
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
            _improve(search, poses[best], found[best])
        chosen[rank] = best
    return poses[chosen[:rank]], found[chosen[:rank]]


def _prepared(shape: Shape, jaws: Jaws, request: GraspRequest, most: int) -> _Search:
    samples = shape.some_samples(most) if most else shape.samples
    floors = np.array([(*up, -shape.reach(-np.array(up))) for up in request.floors]).reshape(-1, 4)
    x, y, z = shape.centre_of_mass.tolist()
    count = samples.points.shape[1]
    local, members = np.empty((3, count), np.float32), np.empty(count + 1, np.uint32)
    margins, weight = (request.padding, request.clearance), 0.3 if request.shared else 1.0
    given = samples, jaws, (x, y, z), request.up, floors, *margins, weight
    return _Search(*given, local, members, np.empty(SLICES, np.bool_))


def find_pinches(shape: Shape, jaws: Jaws, request: GraspRequest) -> list[Pinch]:
    """The best grasps that differ from each other."""
    wide = request.thorough or request.shared
    search = _prepared(shape, jaws, request, 3 * MOST_SAMPLES if request.thorough else MOST_SAMPLES)
    poses, found = _search(
        search, *((THOROUGH_CANDIDATES, THOROUGH_KEPT) if wide else (CANDIDATES, KEPT))
    )
    least, worse = float(found[:, 0].min(initial=NO_GRASP)), THOROUGH_WORSE if wide else WORSE
    rows = zip(poses, found[:, :3].tolist(), strict=True)
    return [
        Pinch(pose, width, room, cost)
        for pose, (cost, width, room) in rows
        if cost <= min(least + worse, HOPELESS)
    ]


@kernel
def _close_at(search: _Search, pose: Array) -> tuple[int, float, float, float]:
    _to_local(search, read(pose))
    return _close(search, search.jaws.tip, False)


def pinch_at(shape: Shape, jaws: Jaws, pose: Array, padding: float) -> Pinch | None:
    """What the fingers close on with the hand at `pose`, if they get around anything there.

    Its pose is centred on that, since closing would else shift the object.
    """
    request = GraspRequest((0.0, 0.0, 1.0), (), padding, padding)
    count, low, high, room = _close_at(_prepared(shape, jaws, request, 0), pose)
    centred = pose @ from_xyz_rpy((0.0, 0.0, (low + high) / 2))
    return Pinch(centred, high - low, room, 0.0) if count else None
