"""How far two bodies are apart, and how far they must be."""

from math import sqrt
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.model import APART, MATED, WEDGED, CollisionModel
from tamp_sampler_ros.geometry.gjk import Gap, Hulls, piece_gap
from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Frame,
    Vec,
    column,
    compose,
    norm,
    read,
    sub,
    unapply,
)
from tamp_sampler_ros.jit import inner, kernel, small

EXEMPT = -np.inf
CONTACT = -0.003  # the margin of objects that are meant to touch: with KEPT, 1 mm of overlap
LEVEL = 0.9993  # the cosine of a little over 2°
BARRED = 0.003  # what is barred must lie this much further below a floor to be passed over
KEPT = 0.002  # a keyframe keeps this beyond each margin, so that motions have room to reach it


@small
def _to_box(point: Vec, frame: Frame, half: Any) -> float:
    x, y, z = unapply(frame, point)
    x, y, z = max(abs(x) - half[0], 0.0), max(abs(y) - half[1], 0.0), max(abs(z) - half[2], 0.0)
    outside = sqrt(x * x + y * y + z * z)
    return outside if outside > 0.0 else -np.inf


@small
def _box_bound(a: Any, at_a: Frame, b: Any, at_b: Frame) -> float:
    """A lower bound on the gap of two bodies or pieces: one's sphere to the other's box."""
    return max(_to_box(at_a[3], at_b, b.half) - a.radius, _to_box(at_b[3], at_a, a.half) - b.radius)


@small
def sphere_bound(a: Any, b: Any) -> float:
    """The gap between two bodies' enclosing spheres."""
    return norm(sub(column(a.world, 3), column(b.world, 3))) - a.radius - b.radius


@small
def rise(frame: Frame, half: Any) -> float:
    """From the centre of a box to its top."""
    return abs(frame[0][2]) * half[0] + abs(frame[1][2]) * half[1] + abs(frame[2][2]) * half[2]


@small
def _top(part: Any, frame: Frame) -> float:
    return frame[3][2] + rise(frame, part.half)


@small
def _underside(body: Any) -> float:
    at = read(body.world)
    return at[3][2] - rise(at, body.half)


@small
def _stands(a: Any, b: Any, gap: Gap) -> bool:
    """Whether one of two objects is being put down, and the other is right under it."""
    up = gap[1][2]
    on_b = a.floor > -np.inf and up > LEVEL and not b.barred
    return gap[0] > 0.0 and (on_b or (b.floor > -np.inf and up < -LEVEL and not a.barred))


@inner
def body_gap(pieces: Any, hulls: Hulls, a: Any, b: Any, enough: float, near: float) -> Gap:
    """The least gap between two bodies' pieces, as `piece_gap` gives it.

    A result of `enough` or more is only a lower bound. Between two objects, pieces below the
    `floor` of either are passed over: that is what it rests on.
    """
    at_a, at_b = read(a.world), read(b.world)
    bound = _box_bound(a, at_a, b, at_b)
    if bound >= enough:
        return bound, NULL, NULL
    objects = a.owner >= 0 and b.owner >= 0
    best = (np.inf, NULL, NULL)
    for i in range(a.first, a.end):
        at_i = compose(at_a, read(pieces[i].offset))
        if objects and _top(pieces[i], at_i) <= b.floor - BARRED * a.barred:
            continue
        for j in range(b.first, b.end):
            at_j = compose(at_b, read(pieces[j].offset))
            if objects and _top(pieces[j], at_j) <= a.floor - BARRED * b.barred:
                continue
            wanted = min(enough, best[0])
            gap = (_box_bound(pieces[i], at_i, pieces[j], at_j), NULL, NULL)
            if gap[0] < wanted:
                gap = piece_gap(hulls, pieces[i], at_i, pieces[j], at_j, wanted, near)
            if gap[0] < best[0] and not (objects and _stands(a, b, gap)):
                best = gap
    return best


@small
def _link_margin(world: CollisionModel, link: Any, thing: Any) -> float:
    if link.hand >= 0:
        arm = 1 << link.hand
        if thing.gripped & arm:
            return EXEMPT
        if thing.hidden_by >= 0 and world.bodies[thing.hidden_by].touched & arm:
            return EXEMPT
        if link.finger and (thing.touched & arm or _top(thing, read(thing.world)) <= link.floor):
            return 0.0
    if not thing.moves and _top(thing, read(thing.world)) <= link.underside + 0.001:
        return EXEMPT
    return world.clearance


@inner
def margin(world: CollisionModel, first: int, second: int) -> float:
    """The distance that two bodies must keep, for first < second: the clearance, but less
    where contact is meant, and EXEMPT where they are not checked."""
    a, b = world.bodies[first], world.bodies[second]
    if not (a.moves or b.moves):
        return EXEMPT
    if b.owner < 0:
        return world.link_margins[first, second]
    if a.owner < 0:
        return _link_margin(world, a, b)
    if (a.hidden_by == second and b.touched) or (b.hidden_by == first and a.touched):
        return EXEMPT
    if (a.barred and b.snug == WEDGED) or (b.barred and a.snug == WEDGED):
        return world.clearance
    if a.snug == WEDGED or b.snug == WEDGED or (a.snug == MATED and b.snug == MATED):
        return CONTACT
    return world.clearance


@inner
def shortfall(world: CollisionModel, first: int, second: int, extra: float) -> Gap:
    """How much two bodies lack of their margin plus `extra`; not positive if they keep it."""
    a, b = world.bodies[first], world.bodies[second]
    wanted = margin(world, first, second) + extra
    if wanted == EXEMPT:
        return 0.0, NULL, NULL
    gap, normal, point = body_gap(world.pieces, world.hulls, a, b, wanted, wanted)
    return wanted - gap, normal, point


@inner
def unmark(bodies: Any) -> None:
    """Forget the contact that was meant."""
    for index in range(len(bodies)):
        body = bodies[index]
        body.touched, body.floor, body.snug = 0, -np.inf, APART


@kernel
def load_on(world: CollisionModel, index: int, touch: float) -> Any:
    """The bodies in no hand that touch body `index`, within `touch`, and lie or lean on it.

    Neighbours that stand on the same surface are not among them.
    """
    base, found = world.bodies[index], np.zeros(len(world.bodies), np.bool_)
    underside = _underside(base)
    for other in range(len(world.link_margins), len(world.bodies)):
        body = world.bodies[other]
        if other == index or body.joint > 0 or sphere_bound(body, base) > touch:
            continue
        x, y, z, _ = read(body.world)
        leans = max(abs(x[2]), abs(y[2]), abs(z[2])) < LEVEL
        if leans or _underside(body) > underside + 0.0005:
            gap, normal, _ = body_gap(world.pieces, world.hulls, body, base, touch, touch)
            found[other] = gap < touch and (leans or normal[2] > 0.2 or base.end - base.first > 1)
    return np.flatnonzero(found)
