"""Mishaps at random moments of a run, to see whether the closed loop gets over them."""

from collections.abc import Sequence
from math import dist

import numpy as np

from tamp_sampler_ros.geometry.resting import half_height, rests_on
from tamp_sampler_ros.model.goals import Goal, Join, Place
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, past_fingertips, shove
from tamp_sampler_ros.simulation.scenarios.tabletop import outline

SHOVE = 0.05  # metres
ELBOW_ROOM = 0.2  # nobody reaches for an object while a robot's hand is nearer to it than this


class DisturbanceInjector:
    """Plays one prank at a time, and lists in `done` those that it has played.

    A `shove` moves an object that the goals name, and that is on its own, to a free place.
    A `drop` knocks an object from the one hand that carries it, onto whatever is below.
    """

    def __init__(self, robot: SimulatedRobot, random: np.random.Generator) -> None:
        self.world, self.random = robot.world, random
        self.done: list[str] = []
        self._prank, self._names, self._patience = "", list[str](), 0.0
        self._last = self.world.time
        robot.observers.append(self._lurk)

    def plot(self, prank: str, goals: Sequence[Goal]) -> None:
        """Shove within 4 s of the arms' first move, or drop within 1.5 s of carrying."""
        pairs = [(g.place, g.base) for g in goals if isinstance(g, Place)]
        pairs += [(g.join, g.to) for g in goals if isinstance(g, Join)]
        self._prank, self._names = prank, sorted({name for pair in pairs for name in pair if name})
        self._patience = self.random.uniform(0.3, 4.0 if prank == "shove" else 1.5)

    def _lurk(self) -> None:
        passed, self._last = self.world.time - self._last, self.world.time
        holders = self.world.holders() if self._prank == "drop" else {}
        if not (holders or self._prank == "shove"):
            return
        self._patience -= passed
        if self._patience <= 0 and (name := self._drop(holders) if holders else self._shove()):
            self.done.append(f"{self._prank} {name} at {self.world.time:.1f} s")
            self._prank = ""

    def _drop(self, holders: dict[str, set[str]]) -> str | None:
        scene = self.world.true_scene()
        for name, arms in holders.items():
            thing = scene.find(name)
            there = thing.xyz + past_fingertips(self.world, min(arms), thing)
            clear = there[2] - half_height(thing, thing.pose) > 0.005
            if len(arms) == 1 and clear and not _crowded(scene, thing, there):
                return knock(self.world, min(arms))
        return None

    def _shove(self) -> str | None:
        cell, scene = self.world.cell, self.world.true_scene()
        thing = scene.find(self.random.choice(self._names))
        heading = self.random.uniform(0, 2 * np.pi)
        offset = SHOVE * np.cos(heading), SHOVE * np.sin(heading), 0.0
        there = np.add(thing.xyz, offset)
        hands = (cell.tcp_pose(arm, self.world.q)[:3, 3] for arm in cell.arms)
        if not thing.movable or any(dist(hand, thing.xyz) < ELBOW_ROOM for hand in hands):
            return None
        if _crowded(scene, thing, there) or _stacked(scene, thing):
            return None
        shove(self.world, thing.id, offset)
        return thing.id


def _stacked(scene: Scene, thing: SceneObject) -> bool:
    pairs = (pair for o in scene.objects if o.movable for pair in ((thing, o), (o, thing)))
    return any(rests_on(a, a.pose, b, b.pose) for a, b in pairs)


def _crowded(scene: Scene, thing: SceneObject, there: np.ndarray) -> bool:
    """Whether `thing`, if it were `there`, might be inside another movable object."""
    return any(
        dist(there[:2], other.xyz[:2]) < outline(thing) + outline(other) + 0.005
        and abs(there[2] - other.xyz[2]) < sum(half_height(o, o.pose) for o in (thing, other))
        for other in scene.objects
        if other.movable and other is not thing
    )
