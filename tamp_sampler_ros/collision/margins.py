"""Every margin of planning, in metres unless it says otherwise.

All follow from the cell's `clearance`.

    a keyframe keeps       margin + KEYFRAME_PADDING
    a path keeps           margin + PLANNING.padding
    a trajectory keeps     margin + FINAL.padding where it is measured, the margin in between

A pair's *margin* is the clearance, or less where contact is allowed; see `allowed_contacts`.
"""

from math import radians
from typing import NamedTuple

EXEMPT = float("-inf")
"""The margin of a pair that is not checked."""

KEYFRAME_PADDING = 0.002
"""What a keyframe keeps beyond each margin, so that motions have room to reach it."""

CONTACT_MARGIN = -0.001 - KEYFRAME_PADDING
"""Of objects that are meant to touch: at a keyframe they may overlap by 1 mm."""

PROOF_TOLERANCE = 0.0005
"""How much closer a pair may come between two measurements than at them."""

SEED_TOLERANCE = 0.002
"""What a floating gripper may lack of its margin, since the solver mends that."""

GRASP_PLAY = 0.0008
"""The same at a grasp that was found among the samples of a surface, and can hardly shift."""

DROP_HEIGHT = 0.001
"""An object is let go this far above what it will rest on."""

IRREGULAR_DROP_HEIGHT = 0.0025
"""The same for a mesh, which may turn a little in the hand, and be pressed into its support."""

ESTIMATED_DROP_HEIGHTS, ESTIMATED_TURN = (0.005, 0.011), 0.2
"""The least and the most for a perceived surface: enough for it to turn by this many radians."""

SAG, MOST_SAG = 0.6, 0.08
"""An irregular object is lifted and lowered straight for this share of its length more, up to
this far, since it may sag in the hand and catch on a rim."""

SUPPORT_TOLERANCE = 0.9 * DROP_HEIGHT
"""What ends less than this above an object's underside is under it, and not beside it."""

FINGER_FLOOR = 0.003
"""The same for fingers that hold a low object."""

KEEP_OUT_DEPTH = 0.003
"""What nothing may be put on must lie this much deeper, to count as under an object."""

GLIDE_TOLERANCE = 0.001
"""A link whose height never changes passes over what ends less than this above its underside."""

LOAD_STEP = 0.0005
"""A neighbour whose underside is higher by this much may lie on an object, not beside it."""

START_OVERLAP = 0.004
"""A held object may start this deep in what it stands on, as perception has it."""

MESH_STRIDE = 0.0005
"""Between checks on two links' own meshes, 10 cm from their joints."""

LIFT = 0.005
"""Beyond the clearance, to which an object is lifted before it is drawn out level."""

CARRY_TILT, UPRIGHT_TILT = radians(14), radians(4.5)
"""Radians by which a carried object, and an `upright` one, may tilt more than its move needs."""

TILT_TOLERANCE, TILT_PADDING = radians(0.3), radians(1.2)
"""Radians by which it may tilt further between two measurements, and less on a planned path."""


class Strictness(NamedTuple):
    """What a check asks of a pair beyond its margin, and of one that starts or ends closer."""

    padding: float
    give: float
    """Such a pair may come this much closer still,"""
    share: float
    """but links keep this share of their gap."""


FINAL = Strictness(PROOF_TOLERANCE, 0.0009, 0.4)
"""For a timed trajectory."""

PLANNING = Strictness(0.0013, 0.0003, 0.8)
"""For paths. It asks for more, so that timing them does not spoil them."""
