"""The robots and objects as the kernels see them: a few arrays of records.

The *hand frame* of an arm lies between its fingers, at the TCP. Its x axis approaches, and the
fingers close along its z axis.
"""

from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.gjk import Hulls, Piece
from tamp_sampler_ros.geometry.spatial import write
from tamp_sampler_ros.jit import inner
from tamp_sampler_ros.model.arrays import Pose, Records, Struct, Vector3, dtype_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.kinematics import carried, forward
from tamp_sampler_ros.robot.records import ArmRecord, Dof, Joint


class BodyRecord(Struct):
    """The robots' links come first, then one body for each object, then their further bodies."""

    joint: int
    offset: Pose  # joint_T_body
    world: Pose
    half: Vector3  # of its bounding box, which is centred on its frame
    radius: float  # of its bounding sphere
    first: int  # its pieces are pieces[first:end]
    end: int
    owner: int  # the object that it is, or -1 for a link
    hand: int  # the arm whose hand or finger it is, or -1
    finger: bool
    underside: float  # of a link whose height never changes: it glides over what is below
    moves: bool
    keep_out: bool  # nothing may be put down on it or against it
    hidden_by: int  # a body, or -1
    gripped: int  # a bit for each arm that is closed on it
    # The rest marks the contact that is meant at one keyframe or in one move.
    touched: int  # a bit for each arm that takes it or leaves it
    floor: float  # it is meant to come close to what lies below this height
    contact: int  # what it may touch, as below
    variable: int  # the pose variable that places it, or -1


BODY = dtype_of(BodyRecord)
NO_CONTACT, MATING_CONTACT, ANY_CONTACT = range(3)
"""An object keeps its clearance, may touch another that mates, or may touch any object."""


class CollisionModel(NamedTuple):
    """`link_margins[a, b]`, for a < b, is the distance that two links keep; -inf exempts them."""

    joints: Records[Joint]
    dofs: Records[Dof]
    arms: Records[ArmRecord]
    bodies: Records[BodyRecord]
    pieces: Records[Piece]
    hulls: Hulls
    link_margins: Array
    clearance: float


def blank_bodies(count: int) -> Records[BodyRecord]:
    """Bodies that stand still at the origin, with no marks."""
    bodies = np.zeros(count, BODY)
    for field in ("owner", "hand", "hidden_by", "variable"):
        bodies[field] = -1
    bodies["floor"] = bodies["underside"] = -np.inf
    bodies["offset"] = bodies["world"] = np.eye(4)
    return bodies


@inner
def place(world: CollisionModel, q: Array) -> None:
    """Move the links, and what they hold, to configuration `q`."""
    forward(world.joints, q)
    for index in range(len(world.bodies)):
        body = world.bodies[index]
        if body.joint > 0:
            write(body.world, carried(world.joints, body))


@inner
def hand_pose(world: CollisionModel, arm: int, q: Array, world_T_hand: Array) -> None:
    forward(world.joints, q)
    write(world_T_hand, carried(world.joints, world.arms[arm]))
