"""What a camera would see from a pose, among the bodies of a collision model."""

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import ENVELOPE
from tamp_sampler_ros.collision.model import CollisionModel, place
from tamp_sampler_ros.geometry.box_tree import members
from tamp_sampler_ros.geometry.gjk import BOX, Piece, piece_gap
from tamp_sampler_ros.geometry.spatial import (
    Frame,
    Vec,
    add,
    compose,
    cross,
    dot,
    norm,
    read,
    sub,
    unapply,
    unit,
    vec,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Indices, Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.mapping.lattice import narrowed
from tamp_sampler_ros.robot.kinematics import forward

Frustum = tuple[float, float, float, float]
"""The tangents of half the angles of view, across and down, and the least and greatest depth."""

HOUSING = 0.04  # metres in front of a camera in which its own housing is passed over
SURFACE = 0.004  # metres before a point in which what it lies on is passed over
NEW_ANGLE = 0.5  # radians from an earlier line of sight to a point, from which another is all new
GOOD_DEPTH = 0.8  # metres at which a point counts half, since noise grows with depth
OPEN_ENDED = 0.3  # what a ray counts that ends on nothing known, since it may give no depth
CLEAR, OPAQUE, BACKDROP = range(3)
"""A body lets rays pass, may stop them, or is sure to be there and to give depth."""


@kernel
def camera_poses(world: CollisionModel, joint: int, mount: Array, configurations: Array) -> Array:
    """Poses (n, 4, 3) as three axes and an origin. `mount` is the camera in that joint's frame."""
    poses = np.empty((len(configurations), 4, 3))
    for row in range(len(poses)):
        forward(world.joints, configurations[row])
        pose = compose(read(world.joints[joint].world), read(mount))
        for k in range(4):
            poses[row, k, 0], poses[row, k, 1], poses[row, k, 2] = pose[k]
    return poses


@small
def _frame(pose: Array) -> Frame:
    return vec(pose[0]), vec(pose[1]), vec(pose[2]), vec(pose[3])


@small
def _in_view(pose: Frame, frustum: Frustum, point: Vec) -> bool:
    (x, y, z), (across, down, least, most) = unapply(pose, point), frustum
    return least < z < most and abs(x) < across * z and abs(y) < down * z


@small
def _novelty(frustum: Frustum, earlier: Array, point: Vec, way: Vec) -> float:
    least = 1.0
    for row in range(len(earlier)):
        pose = _frame(earlier[row])
        if _in_view(pose, frustum, point):
            angle = norm(sub(way, unit(sub(point, pose[3]))))
            least = min(least, (angle / NEW_ANGLE) ** 2)
    return least


@small
def _crosses(at: Frame, half: Array, start: Vec, end: Vec) -> bool:
    """Whether a segment meets a box."""
    a, b, span = unapply(at, start), unapply(at, end), (0.0, 1.0)
    for k in range(3):
        span = narrowed(narrowed(span, half[k] + a[k], b[k] - a[k]), half[k] - a[k], a[k] - b[k])
    return span[0] <= span[1]


@inner
def _meets(
    world: CollisionModel, kinds: Indices, least: int, ray: Piece, start: Vec, end: Vec
) -> bool:
    """Whether a segment meets a body whose kind is at `least` that."""
    x = unit(sub(end, start))
    y = unit(cross(x, (0.0, 0.0, 1.0) if abs(x[2]) < 0.9 else (1.0, 0.0, 0.0)))
    along = x, y, cross(x, y), add(start, sub(end, start), 0.5)
    ray.half[0] = ray.radius = 0.5 * norm(sub(end, start))
    for number in range(len(world.bodies)):
        body = world.bodies[number]
        pose, index = read(body.world), body.first
        if kinds[number] < least or body.underside == ENVELOPE:
            continue
        while index < body.end and (index > body.first or _crosses(pose, body.half, start, end)):
            piece, index = world.pieces[index], index + 1
            at = compose(pose, read(piece.offset))
            if not _crosses(at, piece.half, start, end):
                index += members(piece)
            elif piece.kind == BOX:
                if members(piece) == 0:
                    return True
            elif piece_gap(world.hulls, ray, along, piece, at, 1e-4, 1e-4)[0] < 1e-4:
                return True
    return False


@small
def _worth(pose: Frame, frustum: Frustum, earlier: Array, point: Vec) -> float:
    """From 0 to 1, what it is worth to have a point in view from there, were nothing in between."""
    if not _in_view(pose, frustum, point):
        return 0.0
    way = sub(point, pose[3])
    return _novelty(frustum, earlier, point, unit(way)) / (1.0 + dot(way, way) / GOOD_DEPTH**2)


@kernel
def prospects(poses: Array, frustum: Frustum, earlier: Array, points: Array) -> Array:
    """For each pose, a guess at what a look from there is worth, after those from `earlier`.

    Rays that fall are the likelier to end on something.
    """
    worth = np.zeros(len(poses))
    for row in range(len(poses)):
        pose = _frame(poses[row])
        for i in range(len(points)):
            value = _worth(pose, frustum, earlier, vec(points[i]))
            if value > 0.0:
                fall = -unit(sub(vec(points[i]), pose[3]))[2]
                worth[row] += value * min(max(0.5 + fall, OPEN_ENDED), 1.0) / len(points)
    return worth


@inner
def look_from(
    world: CollisionModel,
    kinds: Indices,
    q: Array,
    pose: Array,
    frustum: Frustum,
    earlier: Array,
    points: Array,
    rays: Records[Piece],
) -> tuple[float, float]:
    """As `prospects`, with the robots at `q` among bodies of these `kinds`.

    Also gives the share of the points that are seen anew. `rays[0]` is a box without size.
    """
    place(world, q)
    frame, worth, seen = _frame(pose), 0.0, 0
    for i in range(len(points)):
        point = vec(points[i])
        way, value = unit(sub(point, frame[3])), _worth(frame, frustum, earlier, point)
        start, end = add(frame[3], way, HOUSING), add(point, way, -SURFACE)
        if value > 0.0 and not _meets(world, kinds, OPAQUE, rays[0], start, end):
            ends = _meets(world, kinds, BACKDROP, rays[0], end, add(frame[3], way, frustum[3]))
            worth += value * (1.0 if ends else OPEN_ENDED)
            seen += _novelty(frustum, earlier, point, way) > 0.5
    return worth / len(points), seen / len(points)
