"""One pinch of a sampled surface: where the fingers stop, what they touch, and how it holds."""

from math import copysign
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.decomposition import Samples
from tamp_sampler_ros.geometry.mass import volume_of
from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Frame,
    Vec,
    add,
    cross,
    dot,
    norm,
    scale,
    sub,
    unit,
    vec,
)
from tamp_sampler_ros.jit import inner, small
from tamp_sampler_ros.model.arrays import Flags, Singles
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.end_effectors.base import GraspRequest

# Lengths are in metres.
SLICE = 0.002  # of the closing axis, for which it is noted whether anything is there
SLICES = 160
GIVE = 0.003  # of pads and samples: what is this near to where a finger stops is touched
HULL_ERROR = 0.002  # by which convex pieces may stand out from the surface
WIDEST_ROOM = 0.012  # more than this on each side of an object is of no use
FRICTION_CONE = 0.72  # the least cosine between a contact's normal and the closing axis
SURE_CONE = 0.84  # the same on an estimated shape, where a fingertip may land on such a slope
SQUARE = 0.95  # the cosine under which a contact begins to slip
SURE_OVERLAP = 0.014  # of a fingertip past its contact, which an error in depth does not undo
SURE_CONTACT = 0.005  # from a fingertip to the middle of its contact, likewise
SHOULDER = 0.007  # beyond the fingertips, where they might land by such an error
HEADROOM, ESTIMATED_HEADROOM = 0.004, 0.012  # from the fingertips to a ledge beyond them
LEDGE_SLOPE = 0.7  # the tangent by which a side must widen, to be a ledge
SKIRT = 0.005  # over the support, up to which a camera blurs an object's foot
RIDGE = 0.008  # from the first point of a section, within which its ridge is sought
MOST_UNSEEN = 0.014  # that a far side is taken to lack
SURE_ROOM = 0.008  # beside an open finger, likewise
HOPELESS = 3.3  # the cost from which a grasp is more likely to fail than to hold
DOUBTFUL = 1.8  # the cost from which a wide place is more likely a flaw of an estimated shape
SWINGING = 7e-5  # m⁴; the volume times the lever, from which an estimated shape turns in the hand
PRYING = 5.5e-5  # m⁴; the same about any axis, from which it pries the fingers apart
TURNING = 12.0  # for each metre of lever, by which the far end drops as the pads turn a wall
HAZARD = 10.0  # the cost of a grasp that may end in a collision
LIGHT = 2e-4  # m³ past which an estimated shape's torque counts more
BULKY = 7e-4  # m³ past which it counts no more: larger things are hollow, or mostly hidden space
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


class Sampled(NamedTuple):
    """A shape and a gripper, with room for the kernels to work in."""

    samples: Samples
    jaws: Jaws
    centre_of_mass: Vec
    up: Vec
    floors: Array  # rows of a unit vector up, and the least height along it
    padding: float
    clearance: float
    lever_weight: float
    volume: float  # m³, of an estimated shape
    bottom: float  # the least height along `up`
    estimated: bool
    local: Singles  # the samples in a candidate's frame
    members: NDArray[np.uint32]  # those in the way of the pads
    filled: Flags  # for each slice


@small
def sample_of(rows: Singles, k: int) -> Vec:
    return rows[0, k] + 0.0, rows[1, k] + 0.0, rows[2, k] + 0.0


@inner
def to_local(sampled: Sampled, hand: Frame) -> None:
    points, local = sampled.samples.points, sampled.local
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
def _deepest(sampled: Sampled, hand: Frame, half_gap: float) -> float:
    """How far along the approach the fingertips can go, before the palm or a finger is too near."""
    jaws, x, y, z = sampled.jaws, sampled.local[0], sampled.local[1], sampled.local[2]
    beside = np.float32(jaws.palm_half_width + sampled.clearance)
    front, along = np.int32(MICRONS), np.float32(jaws.palm_half_length + sampled.clearance)
    for k in range(len(x)):
        ahead = x[k] if (abs(y[k]) < beside) & (abs(z[k]) < along) else np.float32(1.0)
        front = min(front, np.int32(ahead * np.float32(MICRONS)))
    deepest = int(front) / MICRONS + jaws.tip - jaws.palm - sampled.clearance - HULL_ERROR
    for floor in sampled.floors:
        up = vec(floor)
        sinks, height = -dot(hand[0], up), dot(hand[3], up) - floor[3]
        rolls, leans = abs(dot(hand[1], up)), abs(dot(hand[2], up))
        tips = height - rolls * jaws.half_width - leans * (half_gap + jaws.thickness)
        palm = height - rolls * jaws.palm_half_width - leans * jaws.palm_half_length
        spare = min(
            tips - 1.1 * sampled.padding, palm + sinks * (jaws.tip - jaws.palm) - sampled.clearance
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
def close_fingers(sampled: Sampled, tip: float, whole: bool) -> tuple[int, float, float, float]:
    """Close the fingers, with their tips at x = `tip`, on the part at z = 0, or on the `whole`.

    Returns the number of `members`, the z at which each finger stops, and the room beside them.
    """
    jaws, x, y, z, count = sampled.jaws, sampled.local[0], sampled.local[1], sampled.local[2], 0
    beside, beyond = (
        np.float32(jaws.half_width + sampled.padding),
        np.float32(tip + sampled.padding),
    )
    members = sampled.members
    for k in range(len(x)):
        members[np.uint64(count)] = k
        count += (abs(y[k]) < beside) & (x[k] < beyond)
    for at in range(SLICES):
        sampled.filled[at] = False
    start, nearest = -1, 0.5 * jaws.gap
    for k in sampled.members[:count]:
        sampled.filled[_slice(z[k])] = True
        if abs(z[k]) < nearest:
            start, nearest = _slice(z[k]), abs(z[k])
    if start < 0:
        return 0, 0.0, 0.0, 0.0
    needed = (
        SLICES if whole else int((jaws.thickness + 2.0 * (sampled.padding + HULL_ERROR)) / SLICE)
    )
    first, before = _edge(sampled.filled, start, -1, needed)
    last, after = _edge(sampled.filled, start, 1, needed)
    low, high, outer_low, outer_high = np.inf, -np.inf, np.inf, -np.inf
    for k in sampled.members[:count]:
        if first <= _slice(z[k]) <= last:
            outer_low, outer_high = min(outer_low, z[k]), max(outer_high, z[k])
            if abs(y[k]) < jaws.half_width and x[k] < tip:
                low, high = min(low, z[k]), max(high, z[k])
    spare = 0.5 * (jaws.gap - (high - low)) - max(low - outer_low, outer_high - high)
    if high < low or spare < 1.1 * sampled.padding:
        return 0, 0.0, 0.0, 0.0
    free = 0.5 * (min(before, after) * SLICE - jaws.thickness)
    return count, low, high, min(0.5 * (jaws.gap - (high - low)), free, WIDEST_ROOM)


@inner
def _contact(
    sampled: Sampled, hand: Frame, count: int, tip: float, stop: float, side: float
) -> tuple[Vec, float, float, float]:
    """What the finger touches that stops at z = `stop`: the mean normal in the hand's frame,
    the mean x and y, and the first x."""
    x, y, z, normals = sampled.local[0], sampled.local[1], sampled.local[2], sampled.samples.normals
    total, normal, mean_x, mean_y, first = 1e-9, NULL, 0.0, 0.0, tip
    for k in sampled.members[:count]:
        weight = 1.0 - abs(z[k] - stop) * (1.0 / GIVE)
        if weight > 0.0 and abs(y[k]) < sampled.jaws.half_width and x[k] < tip:
            own = sample_of(normals, k)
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
def _headroom(sampled: Sampled, hand: Frame, tip: float, low: float, high: float) -> float:
    """How far beyond the fingertips a ledge lies, on which they could land or wedge as they close.

    What is hardly higher than the support is no ledge.
    """
    x, y, z, up = sampled.local[0], sampled.local[1], sampled.local[2], sampled.up
    beside, behind = np.float32(sampled.jaws.half_width), np.float32(tip)
    first, last = np.float32(low - GIVE), np.float32(high + GIVE)
    farthest = np.float32(WIDEST_ROOM + sampled.jaws.thickness - GIVE)
    a, b = np.float32(dot(hand[0], up)), np.float32(dot(hand[1], up))
    c, floor = np.float32(dot(hand[2], up)), np.float32(sampled.bottom + SKIRT - dot(hand[3], up))
    nearest = np.int32(MICRONS)
    for k in range(len(x)):
        out, drop = max(first - z[k], z[k] - last), x[k] - behind
        there = (abs(y[k]) < beside) & (drop > 0) & (out > np.float32(LEDGE_SLOPE) * drop)
        there &= (out < farthest) & (a * x[k] + b * y[k] + c * z[k] > floor)
        nearest = min(nearest, np.int32((drop if there else np.float32(1.0)) * np.float32(MICRONS)))
    return int(nearest) / MICRONS


@inner
def _shoulders(sampled: Sampled, tip: float, low: float, high: float) -> float:
    """By how much the object widens just beyond the fingertips, on the side where that is less."""
    x, y, z = sampled.local[0], sampled.local[1], sampled.local[2]
    beside, behind, beyond = (
        np.float32(sampled.jaws.half_width),
        np.float32(tip),
        np.float32(tip + SHOULDER),
    )
    first, last = (
        np.float32(low - sampled.jaws.thickness),
        np.float32(high + sampled.jaws.thickness),
    )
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
def _unseen_width(sampled: Sampled, count: int, low: float, high: float) -> float:
    """How far along z a section would go on, if it were symmetric about its ridge.

    A camera does not see where the far side of a round thing ends, and may have cut it short.
    """
    x, z, ridge, total, weights = sampled.local[0], sampled.local[2], np.inf, 0.0, 1e-9
    for k in sampled.members[:count]:
        ridge = min(ridge, x[k] if low <= z[k] <= high else np.inf)
    for k in sampled.members[:count]:
        weight = max(ridge + RIDGE - x[k], 0.0) * (low <= z[k] <= high)
        total, weights = total + weight * z[k], weights + weight
    return min(max(2.0 * total / weights - low - high, -MOST_UNSEEN), MOST_UNSEEN)


@inner
def try_pinch(
    sampled: Sampled, hand: Frame, whole: bool, most_room: float
) -> tuple[float, Frame, float, float, Vec]:
    """Grasp with the pads' middle near the origin of `hand`, and at most so much room beside them.

    Returns the cost, the hand's pose, the width, the room, and a better closing axis.
    """
    jaws = sampled.jaws
    count, tip, low, high, room = 0, 0.0, 0.0, 0.0, 0.0
    for _ in range(2):  # where the middle is, and so how deep the hand can go, shows on closing
        hand = (hand[0], hand[1], hand[2], add(hand[3], hand[2], 0.5 * (low + high)))
        to_local(sampled, hand)
        tip = min(0.5 * jaws.pad, _deepest(sampled, hand, 0.5 * (high - low) + WIDEST_ROOM))
        count, low, high, room = (
            close_fingers(sampled, tip, whole) if tip > -0.5 else (0, 0.0, 0.0, 0.0)
        )
        if count == 0:
            return NO_GRASP, hand, 0.0, 0.0, hand[2]
        if abs(dot(hand[2], sampled.up)) < 0.02:
            break
    wanted = ESTIMATED_HEADROOM if sampled.estimated else HEADROOM
    for attempt in range(3):
        lacking = wanted - _headroom(sampled, hand, tip, low, high)
        if lacking < 0.001:
            break
        tip -= lacking
        count, low, high, room = close_fingers(sampled, tip, whole)
        if count == 0 or attempt == 2:
            return NO_GRASP, hand, 0.0, 0.0, hand[2]
    a, ax, ay, a_first = _contact(sampled, hand, count, tip, low, -1.0)
    b, bx, by, b_first = _contact(sampled, hand, count, tip, high, 1.0)
    if min(-a[2], b[2]) < FRICTION_CONE:
        return NO_GRASP, hand, 0.0, 0.0, hand[2]
    middle = add(hand[3], hand[2], 0.5 * (low + high))
    touched = add(add(middle, hand[0], 0.5 * (ax + bx)), hand[1], 0.5 * (ay + by))
    lever = sub(sampled.centre_of_mass, touched)
    torque = cross(lever, sampled.up)
    # Sides that converge squeeze the object out; parallel ones that are off only turn it.
    cost = 1.5 * max(-a[0] - b[0], 0.0) + 1.5 * abs(a[1] + b[1])
    cost += (0.25 + TURNING * norm(lever)) * abs(a[0] - b[0]) + 1.0 * abs(a[1] - b[1])
    cost += (0.3 * abs(ax - bx) + abs(ay - by)) / (high - low + 0.01)
    cost += 0.6 * max(abs(ay), abs(by)) ** 2 / jaws.half_width**2
    # Only friction resists a torque about the closing axis.
    twist, heaviness = abs(dot(torque, hand[2])), max(sampled.volume / LIGHT, 1.0)
    cost += sampled.lever_weight * (
        20.0 * heaviness * twist + 6.0 * norm(torque) + 4.0 * norm(lever)
    )
    # If the tips land on a shoulder, the object slides down, and jams when it is put down.
    cost += 200.0 * max(_shoulders(sampled, tip, low, high) - 0.001, 0.0)
    cost += 15.0 * max(tip - 0.5 * (ax + bx) - jaws.pad, 0.0)
    lopsided = False
    sure = room = room if sampled.estimated else min(room, most_room)
    if sampled.estimated:  # where the fingers are short of room for that, they are centred on it
        unseen, spare = _unseen_width(sampled, count, low, high), 0.5 * (jaws.gap - high + low)
        spare, lopsided = min(spare, most_room + 0.5 * abs(unseen)), abs(unseen) > GIVE
        shift = min(max(abs(unseen) + 0.5 * SURE_ROOM - spare, 0.0), 0.5 * abs(unseen))
        shift = min(shift, max(spare - 1.2 * sampled.padding, 0.0))
        middle, room = add(middle, hand[2], copysign(shift, unseen)), min(room, spare - shift)
        low, high, sure = low - shift, high + shift, min(room, spare + shift - abs(unseen))
        cost += 0.4 * (1.0 + dot(hand[0], sampled.up)) * sampled.lever_weight  # it may tip over
    tight = max(1.0 - sure / SURE_ROOM, 0.0)  # then any other fault has a finger land on the object
    wide = sampled.estimated and high - low > 0.5 * jaws.gap
    lands = sure < 0.0 or (wide and cost * (1.0 + 2.0 * tight * lopsided) > DOUBTFUL)
    lands |= sampled.estimated and min(-a[2], b[2]) < SURE_CONE
    hazardous = lands or sampled.volume * (norm(torque) + 3.0 * twist) > SWINGING
    hazardous |= sampled.volume * norm(torque) > PRYING
    # A shallow grasp can only miss, which hits nothing.
    cost += 0.8 * max(1.0 - (tip - max(a_first, b_first)) / SURE_OVERLAP, 0.0)
    cost += 1.5 * max(1.0 - (tip - max(ax, bx)) / SURE_CONTACT, 0.0)
    cost += 8.0 * max(SQUARE - min(-a[2], b[2]), 0.0)
    cost = (cost + 0.7 * tight) * (1.0 + tight + tight * lopsided) + HAZARD * hazardous
    better = add(add(scale(hand[0], b[0] - a[0]), hand[1], b[1] - a[1]), hand[2], b[2] - a[2])
    pose = (hand[0], hand[1], hand[2], add(middle, hand[0], tip - jaws.tip))
    return cost, pose, high - low, room, unit(better)


def prepared(shape: Shape, jaws: Jaws, request: GraspRequest, most: int) -> Sampled:
    samples = shape.some_samples(most) if most else shape.samples
    floors = np.array([(*up, -shape.reach(-np.array(up))) for up in request.floors]).reshape(-1, 4)
    x, y, z = shape.centre_of_mass.tolist()
    count = samples.points.shape[1]
    local, members = np.empty((3, count), np.float32), np.empty(count + 1, np.uint32)
    margins, weight = (request.padding, request.clearance), 0.3 if request.shared else 1.0
    given = samples, jaws, (x, y, z), request.up, floors, *margins, weight
    bottom = -shape.reach(-np.array(request.up)) if request.floors else -1.0
    volume = min(volume_of(shape), BULKY) if shape.estimated else 0.0
    return Sampled(
        *given, volume, bottom, shape.estimated, local, members, np.empty(SLICES, np.bool_)
    )
