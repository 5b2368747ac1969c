"""How far the search departs from the usual way of doing an action."""

from typing import NamedTuple


class Relaxation(NamedTuple):
    tight: bool = False
    """An object may lie at an edge, touch others at a taught pose, or be regrasped twice."""
    thorough: bool = False
    """Grasps that hold less well are tried too."""
    narrow: bool = False
    """A gripper opens only as far as it must, and its palm may come near what fills it."""
    askew: bool = False
    """A grasp may be a little askew."""
    freedom: int = 0
    """In how an object may lie at the end, as `Shape.stable_poses` takes it."""
    meeting_spread: float = 0.1
    """Metres from their usual place within which two hands meet."""
    last_resort: bool = False
    """An object may overhang a base on which it would fit, and be let go higher in a bowl."""


RELAXATIONS = (
    Relaxation(),
    Relaxation(tight=True, thorough=True, narrow=True, freedom=1, meeting_spread=0.2),
    Relaxation(tight=True, thorough=True, askew=True, freedom=1, meeting_spread=0.3),
    Relaxation(tight=True, thorough=True, freedom=2, meeting_spread=0.4),
)
"""In the order in which they are tried."""
