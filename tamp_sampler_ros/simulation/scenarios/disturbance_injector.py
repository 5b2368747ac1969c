"""Disturbances at random moments of a run, to see whether the closed loop gets over them."""

from collections.abc import Sequence
from math import dist
from typing import Literal

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.goals import Goal, references
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, past_fingertips, shove
from tamp_sampler_ros.simulation.scenarios.tabletop import middle, outline

SHOVE = 0.05  # metres
ROOM = 0.005  # metres that a disturbed object keeps from the table and from the others
ELBOW_ROOM = 0.2  # nobody reaches for an object while a robot's hand is nearer to it than this


class DisturbanceInjector:
    """Causes one disturbance at a time, and lists in `done` those that it has caused.

    A `shove` moves an object that the goals name, and that is on its own, to a free place.
    A `drop` knocks an object from the one hand that carries it, onto whatever is below.
    """

    def __init__(self, robot: SimulatedRobot, random: np.random.Generator) -> None:
        self.world, self.random = robot.world, random
        self.done: list[str] = []
        self._kind, self._names, self._delay = "", list[str](), 0.0
        self._last = self.world.time
        robot.observers.append(self._observe)

    def schedule(self, kind: Literal["shove", "drop"], goals: Sequence[Goal]) -> None:
        """Shove within 4 s of the arms' first move, or drop within 1.5 s of carrying."""
        names = {n for goal in goals for n in references(goal).values() if isinstance(n, str)}
        self._kind, self._names = kind, sorted(names)
        self._delay = self.random.uniform(0.3, 4.0 if kind == "shove" else 1.5)

    def cancel(self) -> None:
        self._kind = ""

    def _observe(self) -> None:
        passed, self._last = self.world.time - self._last, self.world.time
        holders = self.world.holders() if self._kind == "drop" else {}
        if not (holders or self._kind == "shove"):
            return
        self._delay -= passed
        if self._delay <= 0 and (name := self._drop(holders) if holders else self._shove()):
            self.done.append(f"{self._kind} {name} at {self.world.time:.1f} s")
            self.cancel()

    def _drop(self, holders: dict[str, set[str]]) -> str | None:
        scene = self.world.true_scene()
        for name, arms in holders.items():
            thing = scene.find(name)
            offset = past_fingertips(self.world, min(arms), thing)
            clear = shape_of(thing).bottom(thing.pose) + offset[2] > ROOM
            if len(arms) == 1 and clear and not _crowded(scene, thing, offset):
                return knock(self.world, min(arms))
        return None

    def _shove(self) -> str | None:
        cell, scene = self.world.cell, self.world.true_scene()
        thing = scene.find(self.random.choice(self._names))
        heading = self.random.uniform(0, 2 * np.pi)
        offset = SHOVE * np.cos(heading), SHOVE * np.sin(heading), 0.0
        hands = (cell.tcp_pose(arm, self.world.q)[:3, 3] for arm in cell.arms)
        if not thing.movable or any(dist(hand, middle(thing)) < ELBOW_ROOM for hand in hands):
            return None
        if _crowded(scene, thing, np.array(offset)) or _stacked(scene, thing):
            return None
        shove(self.world, thing.id, offset)
        return thing.id


def _stacked(scene: Scene, thing: SceneObject) -> bool:
    loose = WorldModel[str](other for other in scene.objects if other.movable)
    own = loose.index[thing.id]
    return any(loose.rests_on(own, n) or loose.rests_on(n, own) for n in loose.index.values())


def _crowded(scene: Scene, thing: SceneObject, offset: Array) -> bool:
    """Whether `thing`, if it were moved by `offset`, might be inside another movable object."""
    shape, there = shape_of(thing), (middle(thing) + offset)[:2]
    return any(
        dist(there, middle(other)[:2]) < outline(thing) + outline(other) + ROOM
        and shape.bottom(thing.pose) + offset[2] < shape_of(other).top(other.pose)
        and shape.top(thing.pose) + offset[2] > shape_of(other).bottom(other.pose)
        for other in scene.objects
        if other.movable and other is not thing
    )
