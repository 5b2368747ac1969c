"""Prove a path free of collision at every point, by conservative advancement.

Take two bodies with a gap g along a direction, which now closes at the rate v, and whose points
accelerate by at most a. They keep a distance d for the time τ at which v·τ + a·τ²/2 = g - d.
So each pair is looked at again only when its proof runs out. Across the corners of a path, where
v changes, the proof rests on a bound on the points' speed.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import finger_floor, margin
from tamp_sampler_ros.collision.broad_phase import (
    ALL,
    STRETCHES,
    enclose_motion,
    next_open,
    open_stretches,
)
from tamp_sampler_ros.collision.distance import allowed_gap, body_gap, box_gap, sphere_bound
from tamp_sampler_ros.collision.margins import (
    CONTACT_MARGIN,
    EXEMPT,
    FINAL,
    KEYFRAME_PADDING,
    PLANNING,
    PROOF_TOLERANCE,
    TILT_PADDING,
)
from tamp_sampler_ros.collision.model import MATING_CONTACT, BodyRecord, CollisionModel, place
from tamp_sampler_ros.collision.tilt import TILT_LIMIT, TiltLimit, level_until
from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Vec,
    add,
    column,
    cross,
    dot,
    norm,
    scale,
    sub,
    vec,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Flags, Indices, Records, Singles, Struct, dtype_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.records import Joint

FAR = 0.05  # a gap that exceeds what is required by this much is not refined
BOXES_FROM = 0.01  # a gap between boxes that exceeds it by this much stands for their bodies'
LONG = (
    0.6  # a segment on which a point may move farther than this goes through the broad phase first
)
FREE = -1
"""In place of a pair that blocks a path. Tilt limit i blocks it as FREE - 1 - i."""


class Pair(Struct):
    a: int
    b: int
    common: int  # the last joint that moves both,
    depth: int  # and its depth
    margin: float
    floor: float  # as `finger_floor` gives it
    nearest: float  # its gap at the ends of the move, where that may be under the margin
    required: float
    tolerance: float  # how much closer it may come between two measurements
    speed: float  # a bound on their approach over the current segment
    open: int  # the stretches of that segment in which they may meet
    due: float  # the share of that segment that is proven free
    slack: float  # how much approach is proven safe, from the segment's start


PAIR = dtype_of(Pair)


class Checks(NamedTuple):
    """The pairs of bodies to check in one move, and room to work in."""

    pairs: Records[Pair]
    travel: Array
    twists: Array
    spheres: Singles
    watched: Indices
    q: Array
    tilts: Records[TiltLimit]


@small
def _common_joint(joints: Records[Joint], a: int, b: int) -> int:
    while a != b:
        if a > b:
            a = joints[a].parent
        else:
            b = joints[b].parent
    return a


@inner
def _list_pairs(world: CollisionModel, moving: Flags, counts: Indices, pairs: Records[Pair]) -> int:
    joints, bodies, count = world.joints, world.bodies, 0
    for row in range(1, len(joints)):
        counts[row] = counts[joints[row].parent] + moving[joints[row].dof]
    for i in range(len(bodies)):
        mine = counts[bodies[i].joint]
        for j in range(len(bodies) if mine else 0):
            theirs = counts[bodies[j].joint]
            if theirs and j <= i:
                continue
            common = (
                _common_joint(joints, bodies[i].joint, bodies[j].joint) if bodies[j].joint else 0
            )
            wanted = margin(world, min(i, j), max(i, j))
            if mine + theirs > 2 * counts[common] and wanted != EXEMPT:
                pair = pairs[count]
                pair.a, pair.b, pair.depth = min(i, j), max(i, j), joints[common].depth
                pair.common, pair.margin, pair.nearest = common, wanted, np.inf
                pair.floor = finger_floor(world, bodies[pair.a], bodies[pair.b])
                count += 1
    return count


@small
def _meant_to_touch(a: BodyRecord, b: BodyRecord) -> bool:
    if a.owner < 0 or not (a.touched or b.touched):
        return False
    return not (a.moves and b.moves) or (
        a.contact == MATING_CONTACT and b.contact == MATING_CONTACT
    )


@inner
def allow_closeness(world: CollisionModel, checks: Checks, q: Array, all_pairs: bool) -> None:
    """Let pairs come as close as they are at `q`: all of them, or else those that keep their
    margin, and an object that is put down or joined and what it meets there."""
    place(world, q)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        a, b, enough = world.bodies[pair.a], world.bodies[pair.b], pair.margin + KEYFRAME_PADDING
        if sphere_bound(a, b) < enough:
            gap = allowed_gap(world, a, b, pair.floor, enough, enough)[0]
            least = (
                CONTACT_MARGIN + KEYFRAME_PADDING - PROOF_TOLERANCE
                if _meant_to_touch(a, b)
                else pair.margin + PROOF_TOLERANCE
            )
            if gap < enough and (all_pairs or gap > least):
                pair.nearest = min(pair.nearest, gap)


@kernel
def select_pairs(world: CollisionModel, moving: Flags) -> Checks:
    """The pairs whose gap can change while only the dofs flagged in `moving` do."""
    carried = 0
    for index in range(len(world.bodies)):
        carried += world.bodies[index].joint > 0
    pairs = np.empty(carried * len(world.bodies), PAIR)
    count = _list_pairs(world, moving, np.zeros(len(world.joints), np.int64), pairs)
    travel = np.zeros((len(world.bodies), len(world.joints), 2))
    twists = np.zeros((len(world.joints), 6))
    spheres = np.empty((len(world.bodies), 4, STRETCHES + 1), np.float32)
    return Checks(
        pairs[:count],
        travel,
        twists,
        spheres,
        np.empty(count, np.int64),
        np.empty(len(moving)),
        np.empty(0, TILT_LIMIT),
    )


@inner
def require(world: CollisionModel, checks: Checks, final: bool) -> None:
    """Set what each pair must keep: in the `final` check, or else while paths are planned."""
    extra, give, share = FINAL if final else PLANNING
    for index in range(len(checks.tilts)):
        checks.tilts[index].required = checks.tilts[index].most - (0.0 if final else TILT_PADDING)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        pair.required, pair.tolerance = (
            min(pair.margin + extra, pair.nearest - give),
            PROOF_TOLERANCE,
        )
        if pair.nearest > pair.margin + PROOF_TOLERANCE:
            pair.required = max(pair.required, pair.margin + PROOF_TOLERANCE)
        if (
            world.bodies[pair.a].owner < 0
            and min(pair.margin + PROOF_TOLERANCE, pair.nearest) > 0.0
        ):
            pair.required = max(pair.required, min(share * pair.nearest, PROOF_TOLERANCE))
            pair.tolerance = max(min(PROOF_TOLERANCE, 0.5 * pair.required), 1e-5)


@inner
def _bound_travel(world: CollisionModel, start: Array, end: Array, travel: Array) -> float:
    """travel[body, d] bounds the speed and acceleration that joints deeper than d give the body's
    points, for a segment run in unit time. Returns the greatest speed."""
    fastest = 0.0
    for index in range(len(world.bodies)):
        body = world.bodies[index]
        if body.joint > 0:
            row, lever = body.joint, norm(column(body.offset, 3)) + body.radius
            speed, acceleration = 0.0, 0.0
            while row > 0:
                joint = world.joints[row]
                rate = abs(joint.multiplier * (end[joint.dof] - start[joint.dof]))
                if not joint.slides:
                    acceleration += rate * (rate * lever + 2.0 * speed)
                speed += rate if joint.slides else rate * lever
                travel[index, joint.depth - 1, 0] = speed
                travel[index, joint.depth - 1, 1] = acceleration
                row, lever = joint.parent, lever + joint.length
            fastest = max(fastest, speed)
    return fastest


@inner
def _spread_twists(joints: Records[Joint], start: Array, end: Array, twists: Array) -> None:
    """Each joint's angular velocity, and the velocity that it gives to the world's origin."""
    for row in range(1, len(joints)):
        joint = joints[row]
        rate, axis = joint.multiplier * (end[joint.dof] - start[joint.dof]), column(joint.world, 2)
        spin, drift = vec(twists[joint.parent]), vec(twists[joint.parent, 3:])
        if joint.slides:
            drift = add(drift, axis, rate)
        else:
            spin, drift = (
                add(spin, axis, rate),
                add(drift, cross(column(joint.world, 3), axis), rate),
            )
        for k in range(3):
            twists[row, k], twists[row, 3 + k] = spin[k], drift[k]


@small
def _closing(twists: Array, body: BodyRecord, common: int, towards: Vec, directed: bool) -> float:
    """How fast any point of a body now moves `towards` something, or unless `directed`, at all."""
    if body.joint == common:
        return 0.0
    spin = sub(vec(twists[body.joint]), vec(twists[common]))
    drift = sub(vec(twists[body.joint, 3:]), vec(twists[common, 3:]))
    velocity = add(drift, cross(spin, column(body.world, 3)), 1.0)
    if directed:
        return dot(velocity, towards) + norm(cross(spin, towards)) * body.radius
    return norm(velocity) + norm(spin) * body.radius


@small
def _renew(world: CollisionModel, checks: Checks, pair: Pair, t: float, left: int) -> bool:
    """Measure a pair's gap at `t`, and extend its proof. Returns whether it keeps what it must."""
    a, b = world.bodies[pair.a], world.bodies[pair.b]
    enough = pair.required + min(pair.speed * (left - t), FAR)
    gap, normal, whole = sphere_bound(a, b), NULL, a.end - a.first + b.end - b.first == 2
    if gap < enough and not whole:  # many pieces: their boxes are far quicker, if far enough apart
        gap, normal = box_gap(a, b)
        whole = gap > pair.required + BOXES_FROM
        if not whole:
            gap, normal, _ = allowed_gap(world, a, b, pair.floor, enough, pair.required)
    elif gap < enough:
        gap, normal, _ = allowed_gap(world, a, b, pair.floor, enough, pair.required)
    spare = gap - pair.required + pair.tolerance
    pair.slack = max(pair.slack, spare + pair.speed * t)
    pair.due = pair.slack / pair.speed
    if pair.due <= 1.0:
        directed = dot(normal, normal) > 0.5 and whole
        rate = _closing(checks.twists, a, pair.common, scale(normal, -1.0), directed)
        rate += _closing(checks.twists, b, pair.common, normal, directed)
        bend = checks.travel[pair.a, pair.depth, 1] + checks.travel[pair.b, pair.depth, 1] + 1e-9
        pair.due = max(pair.due, t + (sqrt(rate * rate + 2.0 * bend * spare) - rate) / bend)
    pair.due = next_open(pair.open, pair.due)
    return gap >= pair.required


@inner
def _sweep_segment(
    world: CollisionModel, checks: Checks, start: Array, end: Array, left: int
) -> tuple[float, int]:
    pairs, travel, watched, count = checks.pairs, checks.travel, checks.watched, 0
    long = _bound_travel(world, start, end, travel) > LONG
    if long:
        enclose_motion(world, start, end, travel, checks.q, checks.spheres)
    t, step = 1.0, 0.1
    for index in range(len(pairs)):
        pair, bits = pairs[index], 0
        pair.speed = travel[pair.a, pair.depth, 0] + travel[pair.b, pair.depth, 0] + 1e-12
        if pair.slack <= pair.speed + pair.tolerance:
            bits = ALL
            if long:
                bits = open_stretches(world.bodies, checks.spheres, pair.a, pair.b, pair.required)
        if bits:
            pair.open, pair.due = bits, next_open(bits, max(pair.slack, 0.0) / pair.speed)
            watched[count], count, t = index, count + 1, min(t, pair.due)
        else:
            pair.slack -= pair.speed
    while count:
        for dof in range(len(start)):
            checks.q[dof] = start[dof] + t * (end[dof] - start[dof])
        place(world, checks.q)
        _spread_twists(world.joints, start, end, checks.twists)
        kept, following = 0, 1.0
        for k in range(count):
            pair = pairs[watched[k]]
            renew = t == 1.0 or pair.due <= t + step
            if renew and not _renew(world, checks, pair, t, left):
                return t, watched[k]
            # The path's end must keep all that is required, so that another can start there.
            unsure = (
                left == 1 and pair.open > ALL // 2 and pair.slack <= pair.speed + pair.tolerance
            )
            if t == 1.0 or (pair.due > 1.0 and not unsure):
                pair.slack -= pair.speed
            else:
                watched[kept], kept, following = watched[k], kept + 1, min(following, pair.due)
        count, step, t = kept, 1.5 * (following - t), following
    return 1.0, FREE


@inner
def sweep(world: CollisionModel, checks: Checks, path: Array) -> tuple[float, int]:
    """Follow straight lines between the rows of `path`.

    Returns how many segments are free, with a fraction, and the pair that is not, or FREE. Where
    a tilt limit is passed, that fraction keeps it, but has not been checked for collisions.
    """
    for index in range(len(checks.pairs)):
        checks.pairs[index].slack = 0.0
    segments = len(path) - 1
    for k in range(segments):
        for index in range(len(checks.tilts)):
            t = level_until(world, checks.tilts[index], path[k], path[k + 1], checks.q)
            if t < 1.0:
                return k + t, FREE - 1 - index
        t, pair = _sweep_segment(world, checks, path[k], path[k + 1], segments - k)
        if pair != FREE:
            return k + t, pair
    return float(segments), FREE


@inner
def too_close(world: CollisionModel, checks: Checks, arm: int, q: Array) -> int:
    """A pair of the arm's hand or load that lacks the full margin at `q`, or FREE."""
    place(world, q)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        a, b = world.bodies[pair.a], world.bodies[pair.b]
        if b.owner >= 0 and (
            a.hand == arm or (a.owner >= 0 and (a.gripped | b.gripped) >> arm & 1)
        ):
            enough = world.clearance + KEYFRAME_PADDING - PROOF_TOLERANCE
            close = sphere_bound(a, b) < enough and (
                pair.nearest < enough or pair.margin <= 0.0 or pair.floor > -np.inf
            )
            if close and body_gap(world, a, b, enough, enough)[0] < enough:
                return index
    return FREE
