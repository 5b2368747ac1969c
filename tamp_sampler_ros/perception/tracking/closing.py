"""Whether fingers have closed on something, told from their motion alone.

A perceived surface may be thicker or thinner than it looked, so its width is no test of a grasp.
"""

from math import dist, inf

from tamp_sampler_ros.model.pose import Array

TRAVEL = 0.05  # the share of its stroke that a gripper moves, to count as closing or opening
SHUT = 0.0125  # the share of its stroke under which it has nothing between its fingers
AT_REST = 0.003  # metres within which a hand stays while it closes


class Closing:
    """`gripping` lasts from closing with the hand at rest until the fingers open or shut."""

    def __init__(self) -> None:
        self.gripping = False
        self._place: list[float] = [inf] * 3
        self._last = self._widest = self._tightest = 0.0

    @property
    def wide_open(self) -> bool:
        """It then holds nothing, though an object that is nearly as wide is between the fingers."""
        return self._last > 1 - SHUT

    def update(self, tcp: Array, openness: float, loaded: bool) -> None:
        """Take in the TCP's pose, and the share of its stroke by which the gripper is open.

        A hand that moves on, and is not `loaded`, had only narrowed its fingers.
        """
        if dist(place := tcp[:3, 3].tolist(), self._place) > AT_REST:
            self._place, self._widest = place, self._last
            self.gripping &= loaded
        self._last, self._widest = openness, max(self._widest, openness)
        if self.gripping:
            self._tightest = min(self._tightest, openness)
            self.gripping = SHUT < openness < self._tightest + TRAVEL
            self._widest = openness
        elif SHUT < openness < self._widest - TRAVEL:
            self.gripping, self._tightest = True, openness
