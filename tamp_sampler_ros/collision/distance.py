"""How far two bodies are apart."""

from math import sqrt

import numpy as np

from tamp_sampler_ros.collision.margins import GLIDE_TOLERANCE, KEEP_OUT_DEPTH, LOAD_STEP
from tamp_sampler_ros.collision.model import (
    BodyRecord,
    CollisionModel,
    place,
)
from tamp_sampler_ros.geometry.box_tree import beyond, members
from tamp_sampler_ros.geometry.gjk import CYLINDER, SPHERE, Gap, Piece, piece_gap, support
from tamp_sampler_ros.geometry.shapes.base import LEVEL
from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Frame,
    Vec,
    apply,
    column,
    compose,
    dot,
    norm,
    read,
    relative,
    rotate,
    scale,
    sub,
    unapply,
    unrotate,
    vec,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.pose import Array

SEARCHED = 0.6  # of a gap's excess over what is asked, the share that a search of a tree proves
DEEP = 0.01  # metres of overlap with one box of a tree, at which no deeper one is looked for


@small
def _to_box(point: Vec, frame: Frame, half: Array) -> float:
    x, y, z = unapply(frame, point)
    x, y, z = max(abs(x) - half[0], 0.0), max(abs(y) - half[1], 0.0), max(abs(z) - half[2], 0.0)
    outside = sqrt(x * x + y * y + z * z)
    return outside if outside > 0.0 else -np.inf


@small
def _box_bound(a: BodyRecord | Piece, at_a: Frame, b: BodyRecord | Piece, at_b: Frame) -> float:
    """A lower bound on the gap of two bodies or pieces: one's sphere to the other's box."""
    return max(_to_box(at_a[3], at_b, b.half) - a.radius, _to_box(at_b[3], at_a, a.half) - b.radius)


@small
def sphere_bound(a: BodyRecord, b: BodyRecord) -> float:
    """The gap between two bodies' enclosing spheres."""
    return norm(sub(column(a.world, 3), column(b.world, 3))) - a.radius - b.radius


@small
def _along_axes(a: BodyRecord, at_a: Frame, b: BodyRecord, at_b: Frame) -> tuple[float, Vec]:
    best, normal = -np.inf, NULL
    for axis in range(3):
        n = at_b[axis]
        x, y, z = unrotate(at_a, n)
        apart = dot(sub(at_a[3], at_b[3]), n)
        gap = (
            abs(apart) - b.half[axis] - abs(x) * a.half[0] - abs(y) * a.half[1] - abs(z) * a.half[2]
        )
        if gap > best:
            best, normal = gap, n if apart >= 0.0 else scale(n, -1.0)
    return best, normal


@inner
def box_gap(a: BodyRecord, b: BodyRecord) -> tuple[float, Vec]:
    """The widest gap between two bodies' boxes along an axis of theirs, and that, towards a."""
    at_a, at_b = read(a.world), read(b.world)
    one, other = _along_axes(a, at_a, b, at_b), _along_axes(b, at_b, a, at_a)
    return one if one[0] >= other[0] else (other[0], scale(other[1], -1.0))


@small
def _rise(frame: Frame, half: Array) -> float:
    """From the centre of a box to its top."""
    return abs(frame[0][2]) * half[0] + abs(frame[1][2]) * half[1] + abs(frame[2][2]) * half[2]


@small
def box_top(part: BodyRecord | Piece, frame: Frame) -> float:
    return frame[3][2] + _rise(frame, part.half)


@inner
def underside(world: CollisionModel, body: BodyRecord, at: Frame) -> float:
    """The height of a body's lowest point, were it `at` a pose."""
    lowest = np.inf
    for index in range(body.first, body.end):
        piece = world.pieces[index]
        frame = compose(at, read(piece.offset))
        point = support(world.hulls, piece, unrotate(frame, (0.0, 0.0, -1.0)))
        lowest = min(lowest, apply(frame, point)[2])
    return lowest


@small
def _stands(a: BodyRecord, b: BodyRecord, gap: Gap) -> bool:
    """Whether one of two objects is being put down, and the other is right under it."""
    up = gap[1][2]
    on_b = a.floor > -np.inf and up > LEVEL and not b.keep_out
    return gap[0] > 0.0 and (on_b or (b.floor > -np.inf and up < -LEVEL and not a.keep_out))


@small
def _is_tree(world: CollisionModel, body: BodyRecord) -> bool:
    return body.end - body.first > 1 and members(world.pieces[body.first]) > 0


@small
def _absolute(a: Vec) -> Vec:
    return abs(a[0]), abs(a[1]), abs(a[2])


@inner
def _tree_gap(
    world: CollisionModel, a: BodyRecord, tree: BodyRecord, enough: float, near: float
) -> Gap:
    """As `allowed_gap`, to a body that is a `geometry.box_tree`, by branch and bound.

    `passed` is the least bound of all that was passed over, so the result is a lower bound too.
    """
    pieces, at_tree = world.pieces, read(tree.world)
    at_a, half = relative(at_tree, read(a.world)), vec(a.half)
    sizes = _absolute(at_a[0]), _absolute(at_a[1]), _absolute(at_a[2]), NULL
    reach, up = rotate(sizes, half), (at_tree[0][2], at_tree[1][2], at_tree[2][2])
    glides_over = a.underside + GLIDE_TOLERANCE - at_tree[3][2]
    best, passed, index = (np.inf, NULL, NULL), np.inf, tree.first
    while index < tree.end and best[0] > -DEEP:
        box, index = pieces[index], index + 1
        centre, size = column(box.offset, 3), vec(box.half)
        wanted = min(enough, best[0])
        wanted = min(near + SEARCHED * (wanted - near) if near < wanted else wanted, passed)
        apart = sub(centre, at_a[3])
        x, y, z = sub(_absolute(apart), size)
        bound = max(beyond(x, y, z) - a.radius, beyond(x - reach[0], y - reach[1], z - reach[2]))
        if bound < wanted:
            x, y, z = sub(sub(_absolute(unrotate(at_a, apart)), half), unrotate(sizes, size))
            bound = max(bound, beyond(x, y, z))
        if bound > 0.0 and bound >= wanted:
            passed, index = min(passed, bound), index + members(box)
        elif dot(up, centre) + dot(_absolute(up), size) <= glides_over:
            index += members(box)
        elif members(box) == 0:
            at_box = read(box.offset)
            for i in range(a.first, a.end):
                at_i = compose(at_a, read(pieces[i].offset))
                gap = (_box_bound(pieces[i], at_i, box, at_box), NULL, NULL)
                if gap[0] < wanted:
                    gap = piece_gap(world.hulls, pieces[i], at_i, box, at_box, wanted, near)
                if gap[0] >= wanted:
                    passed = min(passed, gap[0])
                elif gap[0] < best[0]:
                    best = gap
    if passed < best[0]:
        return passed, NULL, NULL
    return best[0], rotate(at_tree, best[1]), apply(at_tree, best[2])


@inner
def allowed_gap(
    world: CollisionModel, a: BodyRecord, b: BodyRecord, floor: float, enough: float, near: float
) -> Gap:
    """The least gap between two bodies' pieces, as `piece_gap` gives it.

    A result of `enough` or more is only a lower bound. Pieces of `b` below `floor` count as further
    away by the clearance, since `a` may come close to them. Between two objects, pieces below the
    `floor` of either are passed over: that is what it rests on.
    """
    pieces, hulls = world.pieces, world.hulls
    at_a, at_b = read(a.world), read(b.world)
    bound = _box_bound(a, at_a, b, at_b)
    if bound >= enough:
        return bound, NULL, NULL
    if _is_tree(world, b):
        return _tree_gap(world, a, b, enough, near)
    if _is_tree(world, a):
        apart, normal, point = _tree_gap(world, b, a, enough, near)
        return apart, scale(normal, -1.0), point
    objects = a.owner >= 0 and b.owner >= 0
    best = (np.inf, NULL, NULL)
    for i in range(a.first, a.end):
        at_i = compose(at_a, read(pieces[i].offset))
        if objects and box_top(pieces[i], at_i) <= b.floor - KEEP_OUT_DEPTH * a.keep_out:
            continue
        for j in range(b.first, b.end):
            at_j = compose(at_b, read(pieces[j].offset))
            if objects and box_top(pieces[j], at_j) <= a.floor - KEEP_OUT_DEPTH * b.keep_out:
                continue
            allowance = (
                world.clearance if floor > -np.inf and box_top(pieces[j], at_j) <= floor else 0.0
            )
            wanted = min(enough, best[0]) - allowance
            gap = (_box_bound(pieces[i], at_i, pieces[j], at_j), NULL, NULL)
            if gap[0] < wanted:
                gap = piece_gap(hulls, pieces[i], at_i, pieces[j], at_j, wanted, near - allowance)
            if gap[0] + allowance < best[0] and not (objects and _stands(a, b, gap)):
                best = gap[0] + allowance, gap[1], gap[2]
    return best


@small
def body_gap(
    world: CollisionModel, a: BodyRecord, b: BodyRecord, enough: float, near: float
) -> Gap:
    return allowed_gap(world, a, b, -np.inf, enough, near)


@kernel
def load_on(world: CollisionModel, index: int, touch: float, hollow: bool) -> Indices:
    """The bodies in no hand that touch body `index`, within `touch`, and lie or lean on it.

    Neighbours that stand on the same surface are not among them. Of a `hollow` body, any part
    may carry them.
    """
    base, found = world.bodies[index], np.zeros(len(world.bodies), np.bool_)
    level = underside(world, base, read(base.world))
    for other in range(len(world.link_margins), len(world.bodies)):
        body = world.bodies[other]
        if other == index or body.joint > 0 or sphere_bound(body, base) > touch:
            continue
        if _is_tree(world, body):
            continue
        x, y, z, _ = read(body.world)
        faced = body.first < body.end and world.pieces[body.first].kind < SPHERE
        round_side = faced and world.pieces[body.first].kind == CYLINDER and abs(z[2]) < 1.0 - LEVEL
        leans = faced and not round_side and max(abs(x[2]), abs(y[2]), abs(z[2])) < LEVEL
        if leans or underside(world, body, read(body.world)) > level + LOAD_STEP:
            gap, normal, _ = body_gap(world, body, base, touch, touch)
            found[other] = gap < touch and (leans or normal[2] > 0.2 or hollow)
    return np.flatnonzero(found)


@inner
def finger_gap(world: CollisionModel, arm: int, index: int, q: Array) -> float:
    """The least gap between an arm's fingers and body `index`."""
    place(world, q)
    least = np.inf
    for link in range(len(world.link_margins)):
        finger = world.bodies[link]
        if finger.finger and finger.hand == arm:
            gap = body_gap(world, finger, world.bodies[index], least, least)[0]
            least = min(least, gap)
    return least


@inner
def pair_gap(world: CollisionModel, first: int, second: int, q: Array) -> Gap:
    place(world, q)
    a, b = world.bodies[first], world.bodies[second]
    return body_gap(world, a, b, np.inf, np.inf)
