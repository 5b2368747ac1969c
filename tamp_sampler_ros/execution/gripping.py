"""Working the grippers. Each command is over only when the measured fingers confirm it."""

from collections.abc import Callable
from math import inf, isclose

from tamp_sampler_ros.execution.hands import Hands, joint_value, openness, stroke
from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor, Until
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.transport import Transport
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.plan import Grip
from tamp_sampler_ros.model.scene import SceneObject

REST_SPEED, REST_TIME = 0.03, 0.15  # strokes a second, over seconds, of fingers that are at rest
PROBE = 0.03  # the share of its stroke by which a gripper is sent on, to see whether it can go
PROBE_TIME = 0.5  # seconds in which fingers that are free make half of that way
SHORT = 0.0025  # metres by which each finger may rest short of where the object should be
TAKER_SHORT = 0.0015  # the same on a regular shape that the other hand is about to let go of
RELEASE_ROOM = 0.1  # the share of its stroke by which a gripper opens at least, off an estimate


class Gripping:
    def __init__(
        self,
        transport: Transport,
        monitor: JointStateMonitor,
        hands: Hands,
        settings: ExecutionSettings,
        until: Until,
    ) -> None:
        self.monitor, self.hands, self.settings, self._until = monitor, hands, settings, until
        self.cell, self.transport = monitor.cell, transport
        self._planned: dict[tuple[str, str], float] = {}

    def finger(self, arm: str) -> float:
        return float(self.monitor.q[self.cell.arms[arm].finger])

    def _at_rest(self, arm: str) -> bool:
        hand = self.cell.arms[arm]
        return self.monitor.resting([hand.finger], REST_SPEED * stroke(hand.gripper), REST_TIME)

    def _drive(
        self, arm: str, position: float, force: float | None, there: Callable[[float], bool]
    ) -> bool:
        """Whether the fingers come to rest at a joint value that is `there`."""
        self.transport.grip(arm, position, force)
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
        self.hands.set(arm, in_transit=position)
        if not self._drive(arm, position, None, lambda now: abs(now - position) <= tolerance):
            raise self._stalled(arm, position)
        self.hands.set(arm)

    def release(self, arm: str, position: float) -> None:
        """Let go. What is wider than the plan's estimate gets room all the same."""
        gripper, now = self.cell.arms[arm].gripper, self.finger(arm)
        if not shape_of(self.hands.held[arm].thing).regular:
            least = min(openness(gripper, now) + RELEASE_ROOM, 1.0)
            position = joint_value(gripper, max(openness(gripper, position), least))
        self.open(arm, position, clear_of=now)

    def _most_excess(self, step: Grip, exact: bool) -> float:
        """The metres by which each finger may rest short of the plan's position.

        A giver has felt the object, which tells by how much the plan misjudges its width.
        """
        holds = self.hands.held.items()
        giver = next((arm for arm, hold in holds if hold.thing.id == step.object), None)
        if giver is None:
            return SHORT if exact else inf
        width = self.hands.held[giver].width
        planned = self._planned.get((giver, step.object), width)
        misjudged = self.hands.excess(giver, planned, width)
        if not exact:
            return SHORT + max(misjudged, 0.0)
        return TAKER_SHORT + misjudged * isclose(planned, step.position, rel_tol=0.02)

    def _complaint(self, arm: str) -> str | None:
        """Why the gripper's driver may not be pressing, if it says so."""
        failure, joint = self.transport.failure(), self.cell.arms[arm].gripper.joint
        return failure.message if failure and joint in failure.joints else None

    def grasp(self, step: Grip, thing: SceneObject) -> None:
        """A grasp is confirmed once the fingers have closed in, and press on the object.

        On a regular shape they must rest at the step's position. For any other that is an estimate.
        """
        arm, position, exact = step.arm, step.position, shape_of(thing).regular
        gripper, opening = self.cell.arms[arm].gripper, self.finger(arm)
        before, wanted = openness(gripper, opening), openness(gripper, position)
        widest, most = before - (before - wanted) / 4, self._most_excess(step, exact)
        if exact:
            widest = min(widest, wanted + self.settings.grip_tolerance)

        def closed_in(now: float) -> bool:
            near = self.hands.excess(arm, step.position, now) <= most
            return near and openness(gripper, now) <= widest

        self.hands.set(arm, in_transit=opening)
        force = self.settings.force_for(thing, step.force)
        if not self._drive(arm, position, force, closed_in):
            fault = self._stalled(arm, position)
            if self._at_rest(arm) and openness(gripper, self.finger(arm)) <= widest:
                # The object may be wider than it looked, which another look can mend.
                raise Fault("empty_grasp", f"{fault}, and so may not be on {thing.id}")
            raise fault
        if not exact:
            while not self.hands.shut(arm, self.finger(arm)) and self._gives_way(arm, force):
                pass
            position = self.finger(arm)
        if self.hands.slipped(arm, thing, position, self.finger(arm)):
            raise Fault("empty_grasp", f"the {arm} gripper closed without finding {thing.id}")
        if self._complaint(arm):
            self._until(lambda: not self._complaint(arm), self.settings.grip_timeout)
        if complaint := self._complaint(arm):
            raise Fault("empty_grasp", f"the {arm} gripper does not hold {thing.id}: {complaint}")
        self._planned[arm, thing.id] = step.position
        self.hands.take(arm, thing, self.monitor.q, opening)

    def _gives_way(self, arm: str, force: float) -> bool:
        """Send the fingers a little beyond where they rest. False if something keeps them there.

        Many controllers go only so far past their goal, and some press only at the width given.
        """
        gripper = self.cell.arms[arm].gripper
        start = openness(gripper, self.finger(arm))
        goal = joint_value(gripper, max(start - PROBE, 0.0))

        def moved() -> bool:
            return openness(gripper, self.finger(arm)) < start - PROBE / 2

        self.transport.grip(arm, goal, force)
        self._until(moved, PROBE_TIME)
        if not self._until(lambda: self._at_rest(arm), self.settings.grip_timeout):
            raise self._stalled(arm, goal)
        return moved()

    def prove_empty(self, arm: str) -> None:
        """Close an uncertain hand. Closing lets nothing fall, and only an empty one shuts."""
        thing, closed = self.hands.uncertain[arm].thing, self.cell.arms[arm].gripper.closed
        force = self.settings.force_for(thing)
        if not self._drive(arm, closed, force, lambda now: self.hands.proves_empty(arm, now)):
            raise Fault(
                "hand_not_empty",
                f"the {arm} gripper does not shut, so {thing.id} may still be in it; take it out",
            )
        self.hands.set(arm)

    def free(self) -> None:
        """Open the hands that were left half-way, and the giver of a handover."""
        for arm in list(self.hands.uncertain):
            self.prove_empty(arm)
        for arm, hold in list(self.hands.held.items()):
            if len(self.hands.attachments.holders(hold.thing.id)) > 1:
                self.open(arm, hold.opening)
        for arm, opening in list(self.hands.in_transit.items()):
            self.open(arm, opening)
