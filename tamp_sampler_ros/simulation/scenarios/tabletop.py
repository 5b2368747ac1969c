"""Seeded scattering of painted objects over the table between the two Pandas."""

from math import dist, pi
from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject

TABLE = SceneObject(
    id="table", shape="box", size=(1.3, 1.8, 0.05), xyz=(0.2, 0, -0.025), fixed=True
)
COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
BASE_Y = 0.6  # the arms stand at y = ±BASE_Y on the line x = 0
NEAR, FAR = 0.33, 0.62  # an arm works between these distances from its base
BEYOND = 0.95  # and cannot reach this far
ROOM = 0.075  # between the outlines of two objects: enough for a finger


class Area(NamedTuple):
    """Ranges of x, and of y towards an arm's side, as far as `far` from that arm's base."""

    x: tuple[float, float]
    y: tuple[float, float]
    far: float


OWN_SIDE = Area((0.18, 0.58), (0.0, 0.52), FAR)


class Tabletop:
    """A `side` is +1 for the left arm's part of the table, and -1 for the right arm's."""

    def __init__(self, seed: int, room: float = ROOM) -> None:
        self.random, self.room = np.random.default_rng(seed), room
        self.objects: list[SceneObject] = [TABLE]
        self.colors: list[str] = self.random.permutation(COLORS).tolist()

    def side(self) -> int:
        return int(self.random.choice((-1, 1)))

    def between(self, low: float, high: float) -> float:
        return round(float(self.random.uniform(low, high)), 4)

    def add(
        self,
        kind: str,
        color: str,
        side: int,
        alone: bool = False,
        area: Area = OWN_SIDE,
        **form: Any,
    ) -> SceneObject:
        """Stand an object where that side's arm reaches it, and, if `alone`, the other does not.

        Raises Crowded if there is no room.
        """
        name = f"{color}_{kind}"
        if twins := sum(thing.id.startswith(name) for thing in self.objects):
            name += f"_{twins + 1}"
        thing = SceneObject(id=name, xyz=(0, 0, 0), attributes={"color": color}, **form)
        taken = [(middle(o)[:2], outline(thing) + outline(o) + self.room) for o in self.objects[1:]]
        for _ in range(300):
            x, y = self.between(*area.x), side * self.between(*area.y)
            own, other = (dist((x, y), (0, way * side * BASE_Y)) for way in (1, -1))
            free = all(dist((x, y), there) > apart for there, apart in taken)
            if NEAR < own < area.far and (other > BEYOND or not alone) and free:
                yaw = 0.0 if shape_of(thing).round else self.between(-pi / 2, pi / 2)
                self.objects.append(laid(thing, x, y, yaw))
                return self.objects[-1]
        raise Crowded

    def cube(self, color: str, side: int, alone: bool = False, edge: float = 0.0) -> SceneObject:
        size = (edge or self.between(0.045, 0.05),) * 3
        return self.add("cube", color, side, alone, shape="box", size=size)

    def cylinder(
        self, kind: str, color: str, side: int, radius: float, height: float, alone: bool = False
    ) -> SceneObject:
        return self.add(kind, color, side, alone, shape="cylinder", radius=radius, height=height)


class Crowded(Exception):
    """The objects that stand leave no room for the next, so the layout must be begun again."""


def middle(thing: SceneObject) -> Array:
    """The centre of its bounds, in the world."""
    return transform(thing.pose, np.array(shape_of(thing).centre))


def outline(thing: SceneObject) -> float:
    """The radius of the circle around an upright object's `middle`."""
    shape = shape_of(thing)
    return float(np.hypot(*(shape.mesh[0] - shape.centre)[:, :2].T).max())


def laid(thing: SceneObject, x: float, y: float, yaw: float = 0.0) -> SceneObject:
    """It at rest on the plane z = 0, as upright as it can be, with its `middle` over (x, y)."""
    shape = shape_of(thing)
    pose = from_xyz_rpy(rpy=(0, 0, yaw)) @ invert(shape.stable_poses(EYE)[0].frame)
    pose[:2, 3] = (x, y) - pose[:2, :3] @ shape.centre
    pose[2, 3] = shape.reach(-pose[2, :3])
    return thing.moved(pose)
