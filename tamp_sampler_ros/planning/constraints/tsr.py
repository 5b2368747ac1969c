"""Regions of poses: how they are written, and those in which a hand can hold an object."""

from math import inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.distance import KEPT
from tamp_sampler_ros.model.goals import Tolerance
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.end_effectors.parallel_gripper import Hand

EYE = np.eye(4)
Six = tuple[float, float, float, float, float, float]
SKEWS = (-0.075, -0.04, 0.04, 0.075)  # radians
RIGID: Six = (0.0,) * 6


class TaskSpaceRegion(NamedTuple):
    """A REGION of the graph, before it is packed."""

    anchor: Array
    tip: Array = EYE
    slack: Six = RIGID
    spread: Six = RIGID
    cost: float = 0.0
    closed: float = 0.0
    opened: float = 0.0


def slack_of(tolerance: Tolerance) -> Six:
    """A turn of π or more is any turn."""
    x, y, z = (inf if turn >= pi else turn for turn in tolerance.rpy)
    return (*tolerance.xyz, x, y, z)


def _face(axis: int, sign: int) -> Array:
    turn = EYE.copy()
    turn[:3, :3] = np.roll(np.eye(3), axis + 1, axis=0) * (1, sign, sign)
    return turn


FACES = {(axis, sign): _face(axis, sign) for axis in range(3) for sign in (1, -1)}
"""Frames whose z is ± an axis of an object, and whose x is the next axis."""

_DIAMETERS = [from_xyz_rpy(rpy=(0, -pi / 2, k * pi / 12)) for k in range(24)]  # x is the axis


def _room(half: float, hand: Hand) -> float:
    """How far the TCP may be from an object's middle, so that the pads are well on it."""
    inset = max(min(0.01, 0.6 * half - 0.003), 0.0015) + max(0.006 - hand.tip, 0.0)
    return max(half - inset, 0.0)


def is_thin(height: float, hand: Hand, clearance: float) -> bool:
    """Whether fingers that hold so low an object cannot keep the clearance from what it lies on."""
    return height / 2 + _room(height / 2, hand) - hand.tip < clearance + 2 * KEPT


def askew(regions: list[TaskSpaceRegion], up: Array) -> list[TaskSpaceRegion]:
    """Level grasps turned a little about the vertical `up`, for tight places.

    They stay near the middle across it, since the fingers must be centred on the object.
    """
    skewed = []
    for region in regions:
        upright = np.abs(up @ region.anchor[:3, :2]) > 0.9
        x, y = np.where(upright, region.slack[:2], np.minimum(region.slack[:2], 0.01)).tolist()
        slack = (x, y, 0.0, 0.0, 0.0, inf)
        for angle in SKEWS if upright.any() else ():
            anchor = region.anchor @ from_xyz_rpy(rpy=(*(angle * upright), 0.0))
            skewed.append(region._replace(anchor=anchor, slack=slack, spread=slack, cost=0.2))
    return skewed


def grasp_regions(thing: SceneObject, hand: Hand, narrow: bool) -> list[TaskSpaceRegion]:
    """Where the hand may be in the object's frame: across each width that fits, turned freely
    about the closing axis. With `narrow` the gripper opens no further than it must."""
    extent, regions = thing.extent, []
    rooms = [_room(side / 2, hand) for side in extent]
    for axis in (0, 2) if thing.round else (0, 1, 2):
        if not hand.grips[0] <= (width := extent[axis]) <= hand.grips[1]:
            continue
        anchors = [FACES[axis, 1], FACES[axis, -1]]
        x, y = rooms[(axis + 1) % 3], rooms[(axis + 2) % 3]
        if thing.round and axis == 0:
            anchors, x, y = _DIAMETERS, rooms[2], 0.0
        elif thing.round:
            x = y = x / sqrt(2)
        slack = (x, y, 0.0, 0.0, 0.0, inf)
        closed, opened = hand.value_for(width), hand.opening(width, narrow)
        regions += [
            TaskSpaceRegion(anchor, EYE, slack, slack, width, closed, opened) for anchor in anchors
        ]
    return regions
