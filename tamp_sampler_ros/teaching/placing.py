"""The geometry of one step: where it puts the hand or the object, and what it leaves free."""

from math import pi

import numpy as np

from tamp_sampler_ros.model.goals import Tolerance
from tamp_sampler_ros.model.pose import ZERO, Array, from_xyz_rpy, invert, separation
from tamp_sampler_ros.model.task import Align, Step
from tamp_sampler_ros.teaching.body import Body, UprightFrame, turn, yaw_of
from tamp_sampler_ros.teaching.layout import CONTACT, near_gaps

FROM_ABOVE = (pi, 0.0, 0.0)
FINGER_ROOM = 0.025  # metres that a free spot keeps from its neighbours, where it can
OPEN_ROOM = 0.07  # the same, if that leaves a spot for each part of a task that repeats
ELBOW_ROOM = 0.01  # metres that it keeps from them and from walls in any case
BY_THE_WALL = 0.08  # metres from a container's sides, within which a free area is all of it
GRASP_DEPTH = 0.008  # metres by which the TCP stays inside what it grasps
IN_PLACE = (0.015, 0.2)  # metres and radians, beyond a step's tolerance, that still count as done
SWING = 0.008  # metres by which a free turn may shift the centre of an object
UPRIGHT = 0.99  # the cosine of the greatest tilt at which a pose has a yaw of its own
ALIGNED = 0.05  # radians by which two axes may differ and still be one

_SIDES: dict[Align, tuple[int, int]] = {
    "centre": (0, 0),
    "scaled": (0, 0),
    "high": (1, 0),
    "low": (-1, 0),
    "on": (1, 1),
    "outside_high": (1, 1),
    "outside_low": (-1, -1),
    "inside_high": (1, -1),
    "inside_low": (-1, 1),
}


def ruler(align: Align, frame: UprightFrame, axis: int, reach: float) -> tuple[float, float]:
    """Zero and unit of a step's coordinate, for a subject that extends `reach` along the axis."""
    of_reference, of_subject = _SIDES[align]
    half = float(frame.half[axis])
    zero = of_reference * half + of_subject * reach - frame.floor * (align == "on")
    return zero, half if align == "scaled" else 1.0


def local_pose(step: Step, frame: UprightFrame, carried: Body | None) -> Array:
    """The pose in `frame` of the `grip` frame of `carried`, or without one of the TCP."""
    pose = from_xyz_rpy(rpy=step.rpy or (ZERO if carried else FROM_ABOVE))
    if carried and pose[2, 2] > UPRIGHT and (carried.round or step.tolerance.rpy[2] >= pi):
        pose = turn(yaw_of(carried.grip.pose) - yaw_of(frame.pose) - yaw_of(pose)) @ pose
    elif carried and step.symmetric:
        now = invert(frame.pose) @ carried.grip.pose
        ways = [pose @ turn(quarters * pi / 2) for quarters in carried.quarters]
        pose = min(ways, key=lambda way: separation(way, now)[1])
    reach = carried.reach(pose[:3, :3]).tolist() if carried else ZERO
    for axis, align in enumerate(step.alignment):
        zero, unit = ruler(align, frame, axis, reach[axis])
        pose[axis, 3] = zero + unit * step.xyz[axis]
    return pose


def grasp_pose(step: Step, body: Body) -> Array:
    """`grip_T_tcp`, kept inside an object that is smaller than those of the lesson."""
    pose = local_pose(step, body.grip, None)
    room = (body.grip.half - GRASP_DEPTH).clip(0) * ((0.7, 0.7, 1) if body.round else 1)
    pose[:3, 3] = pose[:3, 3].clip(-room, room)
    return pose


def region(
    step: Step, frame: UprightFrame, pose: Array, carried: Body, base: Body | None
) -> Array | None:
    """The lowest and highest position (2, 3) that a step allows in `frame`.

    On a reference it shrinks so that the object stays on it, and is None if it would fall off.
    """
    centre, slack = pose[:3, 3], np.array(step.tolerance.xyz)
    bounds = np.array((centre - slack, centre + slack))
    may_overhang = frame.hollow or slack.any() or centre[:2].any()
    if base is None or step.alignment[2] != "on" or not may_overhang:
        return bounds
    half = frame.half[:2] - (base.shape.wall if frame.hollow else 0)
    reach = carried.reach(pose[:3, :3])[:2]
    if frame.hollow and (reach > half).any():
        return None
    inner = (half - reach - ELBOW_ROOM * frame.hollow).clip(0)
    nearest = np.clip(0.0, bounds[0, :2], bounds[1, :2])
    ratio = np.abs(nearest) / (inner + CONTACT if frame.hollow else half)
    if (np.hypot(*ratio) if base.round else ratio.max()) > 1:
        return None
    inner = inner * 0.5**0.5 if base.round else inner
    bounds[:, :2] = np.clip((-inner, inner), bounds[0, :2], bounds[1, :2])
    return bounds


def free_spot(
    frame: UprightFrame, bounds: Array, shape: Array, others: Array, pack: bool, wanted: float
) -> Array | None:
    """A position within `bounds` at which the outline `shape` meets none of `others`.

    `shape` is at the middle of `bounds`. It stays near there, or with `pack` goes to a corner.
    It keeps `wanted` metres from the others, or as many as it can.
    """
    middle = (bounds[0] + bounds[1]) / 2
    others = others[(others[:, 6] < shape[7] - CONTACT / 2) & (others[:, 7] > shape[6] + CONTACT)]
    if (bounds[1, :2] == bounds[0, :2]).all():
        taken = len(others) and near_gaps(shape[None], others, -CONTACT / 2).min() < -CONTACT / 2
        return None if taken else middle
    xs, ys = (np.unique(np.linspace(low, high, 15)) for low, high in bounds.T[:2])
    spots = np.array([(x, y, middle[2]) for x in xs for y in ys])
    spots = spots if pack else spots[np.argsort(((spots - middle) ** 2).sum(axis=1))]
    shapes = np.tile(shape, (len(spots), 1))
    shapes[:, :2] += (spots - middle) @ frame.pose[:2, :3].T
    room = near_gaps(shapes, others, wanted).min(axis=1, initial=wanted)
    return spots[room.argmax()] if room.max() > ELBOW_ROOM else None


def is_in_place(step: Step, frame: UprightFrame, carried: Body) -> bool:
    """Whether the object already lies where a release would put it."""
    target, actual = local_pose(step, frame, carried), invert(frame.pose) @ carried.grip.pose
    slack = np.array(step.tolerance.xyz)
    if frame.hollow and slack[:2].all():  # a teacher's hand gets no nearer to the walls
        whole = frame.half[:2] - slack[:2] + np.abs(target[:2, 3]) < BY_THE_WALL
        slack[:2] = np.where(whole, np.maximum(slack[:2], frame.half[:2] - IN_PLACE[0]), slack[:2])
    if (np.abs(actual[:3, 3] - target[:3, 3]) > slack + IN_PLACE[0]).any():
        return False
    if carried.round or step.tolerance.rpy[2] >= pi or target[2, 2] < UPRIGHT:
        return True
    angle = min(separation(target, actual @ turn(n * pi / 2))[1] for n in carried.quarters)
    return angle <= max(step.tolerance.rpy) + IN_PLACE[1]


def free_turns(step: Step, carried: Body | None) -> Array:
    """The step's turns, but none that swings a lopsided object out of its place.

    The planner turns what it puts down about the centre of mass.
    """
    turns = np.array(step.tolerance.rpy)
    if step.release and carried and 2 * carried.imbalance > SWING:
        return turns.clip(max=SWING / carried.imbalance)
    return turns


def along(rotation: Array, slack: Array, turns: Array) -> Tolerance:
    """A tolerance along other axes, in which the old ones have `rotation`. It never grows."""
    mix = np.where(np.abs(rotation) > ALIGNED, np.abs(rotation), 0.0)
    if (np.count_nonzero(mix, axis=1) == 1).all():
        order = mix.argmax(axis=1)
        return Tolerance(xyz=slack[order].tolist(), rpy=turns[order].tolist())
    least = [np.where(mix > 0, values, np.inf).min(axis=1) for values in (slack, turns)]
    return Tolerance(xyz=(least[0] / mix.sum(axis=1)).tolist(), rpy=least[1].tolist())
