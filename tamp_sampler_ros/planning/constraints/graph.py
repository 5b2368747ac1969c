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

from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.model import POSE

CONSTANT, GRASP, POSITION, RELPOSE, KIN, COLLISION = range(6)
SATISFIED = CONSTANT

REGION = np.dtype(
    [  # The poses anchor·e·tip⁻¹, where e is a shift and a rotation vector within ±slack.
        ("anchor", *POSE),
        ("tip", *POSE),
        ("slack", "f8", 6),
        ("spread", "f8", 6),  # the part of the slack that samplers draw from
        ("cost", "f8"),  # how much less it is liked than others
        ("closed", "f8"),  # of a grasp: the gripper's joint on the object,
        ("opened", "f8"),  # and around it
    ],
    align=True,
)
VARIABLE = np.dtype(
    [
        ("value", *POSE),
        ("factor", "i8"),
        ("parent", "i8"),  # the variable that its regions are relative to; 0 is the identity
        ("first", "i8"),  # it lies in one of regions[first:end],
        ("end", "i8"),
        ("region", "i8"),  # namely this one
        ("rests", "?"),  # the object stands on something
        ("snug", "i8"),  # as in a BODY
        ("partner", "i8"),  # an earlier grasp that holds the object at the same time, or 0
        # Samplers like an origin `apart` from that of `liked`, and its rotation, by these weights.
        ("liked", *POSE),
        ("apart", "f8"),
        ("per_metre", "f8"),
        ("per_turn", "f8"),
    ],
    align=True,
)
HOLD = np.dtype(
    [  # A Kin factor. Holds stand in the order of their keyframes.
        ("keyframe", "i8"),
        ("arm", "i8"),
        ("body", "i8"),  # -1 for an empty hand
        ("pose", "i8"),
        ("grasp", "i8"),
        ("closed", "?"),  # the fingers stay closed at this keyframe
        ("thin", "?"),  # the fingers must come close to what the object rests on
    ],
    align=True,
)


class Graph(NamedTuple):
    """`q` is (keyframes, dofs). `idle` is where joints stay that no factor moves."""

    q: Any
    variables: Any
    regions: Any
    holds: Any
    idle: Any


Verdict = tuple[int, int, int, int, float]
"""The kind of factor that fails (or SATISFIED), its keyframe, what it concerns, and the error left.

It concerns two bodies for COLLISION, the arm for KIN, and else the variable.
"""
