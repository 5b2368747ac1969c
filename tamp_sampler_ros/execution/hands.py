"""What each hand holds. It is kept on disk, so that a restarted program drops nothing."""

from collections.abc import Set
from functools import cached_property
from pathlib import Path

import numpy as np
from pydantic import Field

from tamp_sampler_ros.execution.monitors.fragments import is_extruded
from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import Attachment, Attachments
from tamp_sampler_ros.model.cell_file import Gripper
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import Document, Name, Posed, Record
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors import EndEffector, end_effectors

SHUT = 0.01  # the share of its stroke below which a gripper has nothing in it
GRASPED = 0.02  # metres by which a TCP may be outside an object that its fingers are on
LARGER = 1.5  # times a held object's length, beyond which what is seen around it is another one
ON_SURFACE = 0.005  # metres from a perceived surface within which a point may be in the object


class Hold(Record):
    """`thing` is the object where it was picked up, and `in_hand` its pose in the TCP's frame.

    `width` is the gripper joint's measured value on it, and `opening` its value before.
    """

    thing: SceneObject
    in_hand: Posed
    width: float
    opening: float


class HandsFile(Document):
    """`held` is in the order of grasping. `ajar` has the opening of each hand in transit, and
    `doubted` the hold that went wrong for each uncertain one."""

    held: dict[Name, Hold] = Field(default_factory=dict)
    ajar: dict[Name, float] = Field(default_factory=dict)
    doubted: dict[Name, Hold] = Field(default_factory=dict)


def stroke(gripper: Gripper) -> float:
    return abs(gripper.open - gripper.closed)


def openness(gripper: Gripper, position: float) -> float:
    """0 when shut and 1 when open, whichever way the joint counts."""
    return (position - gripper.closed) / (gripper.open - gripper.closed)


def joint_value(gripper: Gripper, share: float) -> float:
    """The inverse of `openness`."""
    return gripper.closed + share * (gripper.open - gripper.closed)


def _is_on(thing: SceneObject, point: Array) -> bool:
    local = transform(invert(thing.pose), point[None])
    return bool(shape_of(thing).signed_distance(local)[0] < ON_SURFACE)


def _is_double(seen: SceneObject, held: SceneObject) -> bool:
    """The bounds of a shape without faces are mostly air, in which other objects may lie."""
    if max(shape_of(seen).extent[:2]) > LARGER * max(shape_of(held).extent):
        return False
    centre, middle = (transform(o.pose, np.array(shape_of(o).centre)) for o in (seen, held))
    if not covers(held, held.pose, centre):
        return is_extruded(seen, held)
    return shape_of(held).regular or covers(seen, seen.pose, middle) or _is_on(held, centre)


class Hands:
    """The gripper state of each arm.

    A hand is `held` from its confirmed grasp to the command to open.

    It is `in_transit` from any command until that is confirmed. What is between its fingers then
    also lies on something or is in the other hand, so it is safe to open it.

    It is `uncertain` once its fingers contradict a hold. The object may have fallen, or only
    turned, so the hand must not open before its fingers have shut, or someone else has opened them.
    """

    def __init__(self, cell: Cell, tolerance: float, memory: Path | None = None) -> None:
        self.cell, self.tolerance, self.memory = cell, tolerance, memory
        known = load(HandsFile, memory) if memory and memory.exists() else HandsFile()
        self.held = {arm: hold for arm, hold in known.held.items() if arm in cell.arms}
        self.in_transit = {arm: value for arm, value in known.ajar.items() if arm in cell.arms}
        self.uncertain = {arm: hold for arm, hold in known.doubted.items() if arm in cell.arms}

    @property
    def attachments(self) -> Attachments[str, str]:
        """The ids that the arms hold, each with its pose in the TCP's frame."""
        holds = self.held.items()
        return Attachments({arm: Attachment(h.thing.id, h.in_hand.pose) for arm, h in holds})

    @cached_property
    def _end_effectors(self) -> dict[str, EndEffector]:
        return end_effectors(self.cell)

    def _encloses(self, arm: str, thing: SceneObject, q: Array, slack: float = 0.0) -> bool:
        thing_T_tcp = invert(thing.pose) @ self.cell.tcp_pose(arm, q)
        return self._end_effectors[arm].encloses(shape_of(thing), thing_T_tcp, slack)

    def excess(self, arm: str, position: float, now: float) -> float:
        """The metres by which each finger, at `now`, is short of the joint value `position`."""
        advance, step = self._end_effectors[arm].advance, 0.001
        return 2 * step * (now - position) / (advance(position, -step) - advance(position, step))

    def set(
        self,
        arm: str,
        hold: Hold | None = None,
        in_transit: float | None = None,
        uncertain: Hold | None = None,
    ) -> None:
        """Give a hand one of the three states, or none if it is known to be empty."""
        for states in (self.held, self.in_transit, self.uncertain):
            states.pop(arm, None)
        if hold:
            self.held[arm] = hold
        if in_transit is not None:
            self.in_transit[arm] = in_transit
        if uncertain:
            self.uncertain[arm] = uncertain
        if self.memory:
            save(
                HandsFile(held=self.held, ajar=self.in_transit, doubted=self.uncertain), self.memory
            )

    def take(self, arm: str, thing: SceneObject, q: Array, opening: float) -> None:
        """Note that at `q` the hand has closed on `thing`, which is where its pose says."""
        in_hand = Posed().moved(invert(self.cell.tcp_pose(arm, q)) @ thing.pose)
        origin = next((h.thing for h in self.held.values() if h.thing.id == thing.id), thing)
        width = float(q[self.cell.arms[arm].finger])
        self.set(arm, Hold(thing=origin, in_hand=in_hand, width=width, opening=opening))

    def shut(self, arm: str, now: float) -> bool:
        return openness(self.cell.arms[arm].gripper, now) < SHUT

    def slipped(self, arm: str, thing: SceneObject, width: float, now: float) -> bool:
        """Whether fingers at `now` are too far from `width` for `thing` to be there.

        A sloping rim, which straightens in the fingers, may get thinner by more than half.
        """
        gripper = self.cell.arms[arm].gripper
        wanted, measured = openness(gripper, width), openness(gripper, now)
        thinnest = wanted / 2 if shape_of(thing).regular else SHUT
        return measured < thinnest or abs(measured - wanted) > self.tolerance

    def may_pinch(self, arm: str, now: float) -> bool:
        """Whether a hand in transit is neither shut nor as open as it should be."""
        gripper = self.cell.arms[arm].gripper
        return (
            SHUT
            < openness(gripper, now)
            < openness(gripper, self.in_transit[arm]) - self.tolerance / 2
        )

    def lost(self, q: Array) -> list[str]:
        """The arms whose fingers show that they no longer hold their object."""
        return [
            arm
            for arm, hold in self.held.items()
            if self.slipped(arm, hold.thing, hold.width, q[self.cell.arms[arm].finger])
        ]

    def proves_empty(self, arm: str, now: float) -> bool:
        """Whether the fingers of an uncertain hand are too close together for its object.

        A shape without faces may hang by a part of any thinness.
        """
        gripper, hold = self.cell.arms[arm].gripper, self.uncertain[arm]
        if not shape_of(hold.thing).regular:
            return self.shut(arm, now)
        return openness(gripper, now) < min(self.tolerance, openness(gripper, hold.width)) / 2

    def review(self, q: Array) -> None:
        """End the holds that the fingers contradict, and the uncertainty that they settle.

        A hand in transit around a lost object may be all that holds it now.
        """
        for arm in self.lost(q):
            hold = self.held[arm]
            thing = self.carried(q)[hold.thing.id]
            for other in list(self.in_transit):
                if self._encloses(other, thing, q, GRASPED):
                    self.set(other, uncertain=hold)
            self.set(arm, uncertain=hold)
        for arm in list(self.uncertain):
            hand = self.cell.arms[arm]
            now = q[hand.finger]
            if self.proves_empty(arm, now) or openness(hand.gripper, now) > 1 - SHUT:
                self.set(arm)

    def carried(self, q: Array) -> dict[str, SceneObject]:
        """The held objects where they are at `q`. One that is in both hands goes to the taker."""
        return {
            hold.thing.id: hold.thing.moved(
                self.cell.tcp_pose(arm, q) @ hold.in_hand.pose, held_by=arm
            )
            for arm, hold in self.held.items()
        }

    def _fills(self, arm: str, thing: SceneObject, q: Array) -> bool:
        """Whether the object itself, and not a hollow in it, is between the fingers."""
        shape, tcp = shape_of(thing), self.cell.tcp_pose(arm, q)[:3, 3]
        if shape.wall or not self._encloses(arm, thing, q):
            return False
        return shape.regular or _is_on(thing, tcp)

    def _phantoms(self, scene: Scene, q: Array) -> Set[str]:
        """What a tracker still has between fingers that are shut, and so cannot be there."""
        arms = self.cell.arms.values()
        shut = [a.name for a in arms if a.name not in self.held and self.shut(a.name, q[a.finger])]
        return {o.id for o in scene.objects for arm in shut if o.movable and self._fills(arm, o, q)}

    def into(self, scene: Scene, q: Array) -> Scene:
        """`scene` with the held objects, in place of whatever a camera made of them."""
        carried = self.carried(q)
        doubles = set(carried) | {
            seen.id
            for seen in scene.objects
            for thing in carried.values()
            if seen.held_by == thing.held_by or (seen.movable and _is_double(seen, thing))
        }
        doubles |= self._phantoms(scene, q)
        others = [o for o in scene.objects if o.id not in doubles and o.hidden_by not in doubles]
        return Scene(objects=(*others, *carried.values()))
