"""Irregular things that come into the robots' space while they work: a person's arm, or a bag."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.simulation.mujoco.contacts import ROBOT
from tamp_sampler_ros.simulation.simulator import Simulator

Kind = Literal["arm", "bag"]
NAME = "intruder"
AWAY = (0.0, 0.0, -30.0)  # where it waits, out of sight
COLUMN = 0.008  # metres, the width of the columns that it is made of
PAINTS = ("#e0ac8a", "#8d5524", "#30343c", "#f0f0f0", "#c8c4bc", "red", "green", "blue", "yellow")
WAY = 1.2  # metres from which it comes
SPEEDS = 0.1, 1.6  # metres a second; the faster is that of a walking person in ISO 13855
SHY = 0.03  # metres short of a robot at rest at which it halts
AT_REST = 0.02  # radians or metres a second


def _limb(random: np.random.Generator) -> Array:
    """Balls (x, y, z, radius) along an upper arm, a forearm and a hand with five fingers."""
    size, tip, heading, balls = random.uniform(0.8, 1.15), np.zeros(3), 0.0, []

    def bone(start: Array, yaw: float, length: float, first: float, last: float) -> Array:
        end = start + size * length * np.array([np.cos(yaw), np.sin(yaw), random.normal(0, 0.15)])
        balls.append(np.linspace((*start, size * first), (*end, size * last), 12))
        return end

    for length, first, last, bend in ((0.28, 0.05, 0.042, 0.0), (0.26, 0.044, 0.028, 0.9)):
        heading += random.uniform(-bend, bend)
        tip = bone(tip, heading, length, first, last)
    spread = random.uniform(0.08, 0.25)
    for finger in range(-2, 3):
        knuckle = bone(tip, heading + 0.2 * finger, 0.09, 0.022, 0.014)
        bone(knuckle, heading + spread * finger, random.uniform(0.04, 0.09), 0.01, 0.008)
    return np.vstack(balls)


def _lump(random: np.random.Generator) -> Array:
    """Balls that are heaped into something from a fist's to a rucksack's size."""
    extent = random.uniform(0.03, 0.16, 3)
    radii = random.uniform(0.4, 0.9, 14) * extent.min() + 0.015
    return np.c_[random.uniform(-1, 1, (14, 3)) * extent * 0.7, radii]


def intruder(kind: Kind, random: np.random.Generator) -> SceneObject:
    """One of a random shape and colour, still `AWAY`. An arm points along its x."""
    balls = _limb(random) if kind == "arm" else _lump(random)
    low, high = ((balls[:, :3] + way * balls[:, 3:]) for way in (-1, 1))
    low, high = low.min(axis=0), high.max(axis=0)
    x, y = np.meshgrid(*(np.arange(low[k], high[k], COLUMN) for k in (0, 1)))
    x0, y0, z0, radius = balls.T[:, :, None, None]
    squared = radius**2 - (x - x0) ** 2 - (y - y0) ** 2
    half = np.sqrt(squared.clip(0))
    tops = np.where(squared > 0, z0 + half - low[2], 0.0).max(axis=0)
    bottoms = np.minimum(np.where(squared > 0, z0 - half - low[2], np.inf).min(axis=0), tops)
    return SceneObject(
        id=NAME,
        shape="surface",
        xyz=AWAY,
        heights=tops.tolist(),
        undersides=bottoms.clip(0).tolist(),
        resolution=COLUMN,
        mass=50.0,
        attributes={"color": str(random.choice(PAINTS))},
    )


@dataclass(frozen=True)
class Reach:
    """A straight way along `heading` to the pose `goal`, a stay there, and the same way back.

    `arrival` is the time of getting there and `stay` is in seconds.
    """

    goal: Array
    heading: Array
    speed: float
    arrival: float
    stay: float

    @classmethod
    def towards(
        cls, thing: SceneObject, point: Array, time: float, random: np.random.Generator
    ) -> "Reach":
        """From any side, to have some part of `thing` at `point` at `time`, or up to 2 s sooner."""
        yaw, dive = random.uniform(-np.pi, np.pi), random.uniform(-0.1, 0.7)
        goal = from_xyz_rpy(rpy=(random.uniform(-1.5, 1.5), dive, yaw))
        part = random.choice(shape_of(thing).some_samples(200).points.T)
        goal[:3, 3] = point - transform(goal, part)
        heading = from_xyz_rpy(rpy=(0, dive, yaw + random.normal(0, 0.3)))[:3, 0]
        stay = random.choice((random.uniform(0, 4), np.inf))
        return cls(goal, heading, random.uniform(*SPEEDS), time - random.uniform(0, 2), stay)

    def short(self, time: float) -> float:
        """The metres by which it is short of its goal."""
        return self.speed * max(self.arrival - time, time - self.arrival - self.stay, 0.0)

    def pose(self, short: float) -> Array:
        return (
            from_xyz_rpy(AWAY) if short > WAY else from_xyz_rpy(-short * self.heading) @ self.goal
        )


def touched(world: Simulator) -> list[int]:
    """The geoms that the intruder touches."""
    pairs, contacts = world.data.contact.geom, world.contacts
    own = contacts.owner[pairs] == [thing.id for thing in contacts.things].index(NAME)
    return list(pairs[own[:, ::-1]].tolist())


class Intrusion:
    """Moves a world's intruder along a `reach`, whose times count from now. Call it as time passes.

    Like a person, it halts at objects and short of robots that stand still. It makes no way for
    any that move. `hits` has the links and carried objects that have touched it.
    """

    def __init__(self, world: Simulator, reach: Reach) -> None:
        self.world, self.reach, self.start = world, reach, world.time
        self.hits: set[str] = set()
        self._halted, self._last = 0.0, WAY

    def _robot_parts(self, short: float) -> set[str]:
        """Put it so far short of its goal. Returns what it touches of the robots and their load."""
        world, contacts = self.world, self.world.contacts
        world.put(NAME, self.reach.pose(short))
        geoms = touched(world)
        held = world.holders() if geoms else {}
        ours = (g for g in geoms if contacts.owner[g] == ROBOT or contacts.names[g] in held)
        return {contacts.names[geom] for geom in ours}

    def __call__(self) -> None:
        world, time = self.world, self.world.time - self.start
        short = max(self.reach.short(time), self._halted)
        coming = not self._halted and time < self.reach.arrival
        if coming and abs(world.velocity).max() < AT_REST and self._robot_parts(short - SHY):
            self._halted = short = short + SHY
        self.hits |= (parts := self._robot_parts(short))
        if coming and not parts and touched(world):
            self._halted = self._last
            self._robot_parts(self._halted)
        self._last = short
