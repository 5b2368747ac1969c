"""The robots and objects as the kernels see them: a few arrays of records.

The *hand frame* of an arm lies between its fingers, at the TCP. Its x axis approaches, and the
fingers close along its z axis.
"""

from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.gjk import Hulls

POSE = ("f8", (4, 4))

JOINT = np.dtype(
    [  # Row 0 is the world. A joint turns about, or slides along, its own z axis.
        ("parent", "i8"),
        ("depth", "i8"),
        ("slides", "?"),
        ("dof", "i8"),  # its value is multiplier·q[dof] + shift
        ("multiplier", "f8"),
        ("shift", "f8"),
        ("offset", *POSE),  # parent_T_joint at value 0
        ("length", "f8"),  # the farthest that it gets from its parent
        ("world", *POSE),  # world_T_joint at `value`
        ("value", "f8"),
        ("moved", "?"),
    ],
    align=True,
)
DOF = np.dtype(
    [  # One for each value of a configuration.
        ("lower", "f8"),
        ("upper", "f8"),
        ("velocity", "f8"),
        ("acceleration", "f8"),
        ("arms", "i8"),  # a bit for each arm whose hand it moves
        ("endless", "?"),
    ],
    align=True,
)
ARM = np.dtype(
    [
        ("joint", "i8"),
        ("offset", *POSE),  # joint_T_hand
        ("finger", "i8"),  # the gripper's dof
        ("root", "i8"),  # the joint of its mobile base that carries it, or 0
        ("base", "i8"),  # the first of the three dofs of that base, or -1
        ("shoulder", "f8", 3),  # in the world, with the base at its origin
        ("reach", "f8"),  # from the shoulder to the hand
        ("home", *POSE),  # world_T_hand at home, with the base at its origin
    ],
    align=True,
)
BODY = np.dtype(
    [  # The robots' links come first, then one body for each object, then their further bodies.
        ("joint", "i8"),
        ("offset", *POSE),  # joint_T_body
        ("world", *POSE),
        ("half", "f8", 3),  # of its bounding box, which is centred on its frame
        ("radius", "f8"),  # of its bounding sphere
        ("first", "i8"),  # its pieces are pieces[first:end]
        ("end", "i8"),
        ("owner", "i8"),  # the object that it is, or -1 for a link
        ("hand", "i8"),  # the arm whose hand or finger it is, or -1
        ("finger", "?"),
        (
            "underside",
            "f8",
        ),  # of a link whose height no joint changes: it glides over what is below
        ("moves", "?"),
        ("barred", "?"),  # nothing may be put down on it or against it
        ("hidden_by", "i8"),  # a body, or -1
        ("gripped", "i8"),  # a bit for each arm that is closed on it
        # The rest marks the contact that is meant at one keyframe or in one move.
        ("touched", "i8"),  # a bit for each arm that takes it or leaves it
        ("floor", "f8"),  # it is meant to come close to what lies below this height
        ("snug", "i8"),  # APART, MATED or WEDGED
        ("variable", "i8"),  # the pose variable that places it, or -1
    ],
    align=True,
)
APART, MATED, WEDGED = range(3)
"""An object keeps its clearance, may touch another MATED one, or may touch any object."""


class CollisionModel(NamedTuple):
    """`link_margins[a, b]`, for a < b, is the distance that two links keep; -inf exempts them."""

    joints: Any
    dofs: Any
    arms: Any
    bodies: Any
    pieces: Any
    hulls: Hulls
    link_margins: Any
    clearance: float


def blank_bodies(count: int) -> Any:
    """Bodies that stand still at the origin, with no marks."""
    bodies = np.zeros(count, BODY)
    for field in ("owner", "hand", "hidden_by", "variable"):
        bodies[field] = -1
    bodies["floor"] = bodies["underside"] = -np.inf
    bodies["offset"] = bodies["world"] = np.eye(4)
    return bodies
