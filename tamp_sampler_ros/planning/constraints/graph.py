"""The factored constraint graph of a few keyframes, as arrays of records.

Its variables are the joint values of each keyframe (mobile bases among them) and poses: of an
object in the world (p), or of a hand on an object (t). Its factors are

    Grasp(t), Position(p)   the pose lies in a region
    RelPose(p1, p2)         p1⁻¹·p2 lies in a region
    Kin(p, t, q)            the arm's hand is at p·t
    collision, limits       at each keyframe

Each pose variable carries its own Grasp, Position or RelPose factor. A sampler picks one of that
factor's regions, and the solver stays within it. Poses stand in the order in which they are drawn.
"""

from typing import NamedTuple

from tamp_sampler_ros.model.arrays import Pose, Records, Struct, Vector6, dtype_of
from tamp_sampler_ros.model.pose import Array

CONSTANT, GRASP, POSITION, RELPOSE, KIN, COLLISION = range(6)
SATISFIED = CONSTANT


class Region(Struct):
    """A TaskSpaceRegion. Stored data sets have these records, field by field."""

    origin: Pose
    offset: Pose
    bounds: Vector6
    spread: Vector6
    cost: float
    engaged: float
    released: float


REGION = dtype_of(Region)


class Variable(Struct):
    value: Pose
    factor: int
    parent: int  # the variable that its regions are relative to; 0 is the identity
    first: int  # it lies in one of regions[first:end],
    end: int
    region: int  # namely this one
    rests: bool  # the object stands on something
    contact: int  # as in a BODY
    partner: int  # an earlier grasp that holds the object at the same time, or 0
    # Samplers prefer an origin `apart` from that of `nominal`, and its rotation, this much.
    nominal: Pose
    apart: float
    per_metre: float
    per_turn: float


VARIABLE = dtype_of(Variable)


class HoldRecord(Struct):
    """A Kin factor. Holds stand in the order of their keyframes."""

    keyframe: int
    arm: int
    body: int  # -1 for an empty hand
    pose: int
    grasp: int
    closed: bool  # the fingers stay closed at this keyframe
    low: bool  # the fingers must come close to what the object rests on


HOLD = dtype_of(HoldRecord)


class Graph(NamedTuple):
    """`q` is (keyframes, dofs). `idle` is where joints stay that no factor moves."""

    q: Array
    variables: Records[Variable]
    regions: Records[Region]
    holds: Records[HoldRecord]
    idle: Array


Verdict = tuple[int, int, int, int, float]
"""The kind of factor that fails (or SATISFIED), its keyframe, what it concerns, and the error left.

It concerns two bodies for COLLISION, the arm for KIN, and else the variable.
"""
