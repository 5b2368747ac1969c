"""Prove a path free of collision at every point, not only at samples.

Two bodies that are a gap g apart, and of which no points approach faster than v, keep a distance
d for the time (g - d)/v. So each pair is looked at again only when its proof runs out.
"""

from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.robot.collision import CONTACT, EXEMPT, KEPT, body_gap, margin, sphere_bound
from tamp_sampler_ros.robot.kinematics import place
from tamp_sampler_ros.robot.spatial import column, norm
from tamp_sampler_ros.robot.world import MATED, World

BAND = 0.0005  # samples keep `required`; between them a pair may come this much closer
FAR = 0.03  # a gap that exceeds what is required by this much is not refined
FREE = -1

PAIR = np.dtype(
    [
        ("a", "i8"),
        ("b", "i8"),
        ("depth", "i8"),  # of the last joint that moves both
        ("margin", "f8"),
        ("nearest", "f8"),  # its gap at the ends of the move, where that may be under the margin
        ("required", "f8"),
        ("band", "f8"),
        ("speed", "f8"),  # a bound on their approach over the current segment
        ("slack", "f8"),  # how much approach is proven safe, from the segment's start
    ],
    align=True,
)


class Checks(NamedTuple):
    """The pairs of bodies to check in one move, and room to work in."""

    pairs: Any
    travel: Any
    watched: Any
    q: Any


@small
def _common_joint(joints: Any, a: int, b: int) -> int:
    while a != b:
        if a > b:
            a = joints[a].parent
        else:
            b = joints[b].parent
    return a


@inner
def _list_pairs(world: World, moving: Any, counts: Any, pairs: Any) -> int:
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
                pair.margin, pair.nearest = wanted, np.inf
                count += 1
    return count


@small
def _meant_to_touch(a: Any, b: Any) -> bool:
    if a.owner < 0 or not (a.touched or b.touched):
        return False
    return not (a.moves and b.moves) or (a.snug == MATED and b.snug == MATED)


@inner
def allow_closeness(world: World, checks: Checks, q: Any, all_pairs: bool) -> None:
    """Let pairs come as close as they are at `q`: all of them, or just an object that is put down
    or joined and what it meets there."""
    place(world, q)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        a, b, enough = world.bodies[pair.a], world.bodies[pair.b], pair.margin + KEPT
        if (all_pairs or _meant_to_touch(a, b)) and sphere_bound(a, b) < enough:
            gap = body_gap(world.pieces, world.hulls, a, b, enough, enough)[0]
            if gap < enough and (all_pairs or gap > CONTACT + KEPT - BAND):
                pair.nearest = min(pair.nearest, gap)


@kernel
def select_pairs(world: World, moving: Any) -> Checks:
    """The pairs whose gap can change while only the dofs flagged in `moving` do."""
    carried = 0
    for index in range(len(world.bodies)):
        carried += world.bodies[index].joint > 0
    pairs = np.empty(carried * len(world.bodies), PAIR)
    count = _list_pairs(world, moving, np.zeros(len(world.joints), np.int64), pairs)
    travel = np.zeros((len(world.bodies), len(world.joints)))
    return Checks(pairs[:count], travel, np.empty(count, np.int64), np.empty(len(moving)))


@inner
def require(world: World, checks: Checks, final: bool) -> None:
    """Set what each pair must keep. Paths are planned with more than the `final` check asks for,
    so that timing them does not spoil them."""
    extra, give, share = (BAND, 0.0009, 0.4) if final else (0.0013, 0.0003, 0.8)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        pair.required, pair.band = min(pair.margin + extra, pair.nearest - give), BAND
        if world.bodies[pair.a].owner < 0 and min(pair.margin + BAND, pair.nearest) > 0.0:
            pair.required = max(pair.required, min(share * pair.nearest, BAND))
            pair.band = max(min(BAND, 0.5 * pair.required), 1e-5)


@inner
def _bound_travel(world: World, start: Any, end: Any, travel: Any) -> None:
    """travel[body, d] bounds how far the joints deeper than d move any point of the body."""
    for index in range(len(world.bodies)):
        body = world.bodies[index]
        if body.joint > 0:
            row, lever, total = body.joint, norm(column(body.offset, 3)) + body.radius, 0.0
            while row > 0:
                joint = world.joints[row]
                change = abs(joint.multiplier * (end[joint.dof] - start[joint.dof]))
                total += change if joint.slides else change * lever
                travel[index, joint.depth - 1] = total
                row, lever = joint.parent, lever + joint.length


@inner
def _sweep_segment(
    world: World, checks: Checks, start: Any, end: Any, left: int
) -> tuple[float, int]:
    pairs, watched, count = checks.pairs, checks.watched, 0
    tail = 1.0 if left == 1 else 0.0  # the path's end must keep all that is required
    _bound_travel(world, start, end, checks.travel)
    t, step = 1.0, 0.0
    for index in range(len(pairs)):
        pair = pairs[index]
        pair.speed = checks.travel[pair.a, pair.depth] + checks.travel[pair.b, pair.depth] + 1e-12
        if pair.slack > pair.speed + tail * pair.band:
            pair.slack -= pair.speed
        else:
            watched[count], count, t = index, count + 1, min(t, pair.slack / pair.speed)
    while count:
        for dof in range(len(start)):
            checks.q[dof] = start[dof] + t * (end[dof] - start[dof])
        place(world, checks.q)
        kept, following = 0, 1.0
        for k in range(count):
            pair = pairs[watched[k]]
            if t == 1.0 or pair.slack <= pair.speed * (t + 1.5 * step) + 1e-12:
                a, b = world.bodies[pair.a], world.bodies[pair.b]
                enough = pair.required + min(pair.speed * (left - t), FAR)
                gap = sphere_bound(a, b)
                if gap < enough:
                    gap = body_gap(world.pieces, world.hulls, a, b, enough, pair.required)[0]
                if gap < pair.required:
                    return t, watched[k]
                pair.slack = max(pair.slack, gap - pair.required + pair.band + pair.speed * t)
            if t == 1.0 or pair.slack > pair.speed + tail * pair.band:
                pair.slack -= pair.speed
            else:
                watched[kept], kept = watched[k], kept + 1
                following = min(following, pair.slack / pair.speed)
        count, step, t = kept, following - t, following
    return 1.0, FREE


@inner
def sweep(world: World, checks: Checks, path: Any) -> tuple[float, int]:
    """Follow straight lines between the rows of `path`.

    Returns how many segments are free, with a fraction, and the pair that is not, or FREE.
    """
    for index in range(len(checks.pairs)):
        checks.pairs[index].slack = 0.0
    segments = len(path) - 1
    for k in range(segments):
        t, pair = _sweep_segment(world, checks, path[k], path[k + 1], segments - k)
        if pair != FREE:
            return k + t, pair
    return float(segments), FREE


@inner
def crowded(world: World, checks: Checks, arm: int, q: Any) -> int:
    """A pair of the arm's hand or load that lacks the full margin at `q`, or FREE."""
    place(world, q)
    for index in range(len(checks.pairs)):
        pair = checks.pairs[index]
        a, b = world.bodies[pair.a], world.bodies[pair.b]
        if b.owner >= 0 and (
            a.hand == arm or (a.owner >= 0 and (a.gripped | b.gripped) >> arm & 1)
        ):
            enough = world.clearance + KEPT - BAND
            close = sphere_bound(a, b) < enough and (pair.nearest < enough or pair.margin <= 0.0)
            if close and body_gap(world.pieces, world.hulls, a, b, enough, enough)[0] < enough:
                return index
    return FREE
