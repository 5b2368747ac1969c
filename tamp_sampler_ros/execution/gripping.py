"""Working the grippers. Each command is over only when the measured fingers confirm it."""

from collections.abc import Callable

from tamp_sampler_ros.execution.hands import Hands, openness, stroke
from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.model.scene import SceneObject

Until = Callable[[Callable[[], bool], float], bool]
"""Supervises the robot until the condition holds. False if that many seconds pass first."""


class Gripping:
    def __init__(
        self, monitor: JointStateMonitor, hands: Hands, settings: ExecutionSettings, until: Until
    ) -> None:
        self.monitor, self.hands, self.settings, self._until = monitor, hands, settings, until
        self.cell = monitor.cell

    def finger(self, arm: str) -> float:
        return float(self.monitor.q[self.cell.arms[arm].finger])

    def _at_rest(self, arm: str) -> bool:
        hand = self.cell.arms[arm]
        return self.monitor.resting([hand.finger], 0.03 * stroke(hand.gripper), window=0.15)

    def _drive(
        self, arm: str, position: float, force: float | None, there: Callable[[float], bool]
    ) -> bool:
        """Whether the fingers come to rest at a joint value that is `there`."""
        self.monitor.transport.grip(arm, position, force)
        return self._until(
            lambda: there(self.finger(arm)) and self._at_rest(arm), self.settings.grip_timeout
        )

    def _stalled(self, arm: str, position: float) -> Fault:
        state = "stalled" if self._at_rest(arm) else "is still moving"
        return Fault(
            "gripper_stalled",
            f"the {arm} gripper {state} at {self.finger(arm):.4f}, on its way to {position:.4f}",
        )

    def open(self, arm: str, position: float, clear_of: float | None = None) -> None:
        """Move fingers that are to hold nothing. They must get away from the width `clear_of`."""
        tolerance = self.settings.grip_tolerance * stroke(self.cell.arms[arm].gripper)
        if clear_of is not None:
            tolerance = min(tolerance, max(abs(position - clear_of) / 2, tolerance / 4))
        self.hands.set(arm, ajar=position)
        if not self._drive(arm, position, None, lambda now: abs(now - position) <= tolerance):
            raise self._stalled(arm, position)
        self.hands.set(arm)

    def grasp(self, arm: str, position: float, thing: SceneObject) -> None:
        """A grasp is confirmed once the fingers have closed in, and rest at the object's width."""
        gripper, opening = self.cell.arms[arm].gripper, self.finger(arm)
        before, wanted = openness(gripper, opening), openness(gripper, position)
        widest = min(wanted + self.settings.grip_tolerance, before - (before - wanted) / 4)
        self.hands.set(arm, ajar=opening)
        force = self.settings.force_for(thing)
        if not self._drive(arm, position, force, lambda now: openness(gripper, now) <= widest):
            raise self._stalled(arm, position)
        if self.hands.slipped(arm, position, self.finger(arm)):
            raise Fault("empty_grasp", f"the {arm} gripper closed without finding {thing.id}")
        self.hands.take(arm, thing, self.monitor.q, opening)

    def prove_empty(self, arm: str) -> None:
        """Close a hand that is in doubt. Closing lets nothing fall, and only an empty one shuts."""
        thing, closed = self.hands.doubted[arm].thing, self.cell.arms[arm].gripper.closed
        force = self.settings.force_for(thing)
        if not self._drive(arm, closed, force, lambda now: self.hands.shut(arm, now)):
            raise Fault(
                "hand_not_empty",
                f"the {arm} gripper does not shut, so {thing.id} may still be in it; take it out",
            )
        self.hands.set(arm)

    def free(self) -> None:
        """Open the hands that were left half-way, and the giver of a handover."""
        for arm in list(self.hands.doubted):
            self.prove_empty(arm)
        holds = list(self.hands.held.items())
        if len(holds) == 2 and holds[0][1].thing.id == holds[1][1].thing.id:
            self.open(holds[0][0], holds[0][1].opening)
        for arm, opening in list(self.hands.ajar.items()):
            self.open(arm, opening)
