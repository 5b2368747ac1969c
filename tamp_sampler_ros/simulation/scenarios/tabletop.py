"""Seeded scattering of painted objects over the table between the two Pandas."""

from math import dist, hypot, pi
from typing import Any

import numpy as np

from tamp_sampler_ros.model.scene import SceneObject

TABLE = SceneObject(
    id="table", shape="box", size=(1.3, 1.8, 0.05), xyz=(0.2, 0, -0.025), fixed=True
)
COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
BASE_Y = 0.6  # the arms stand at y = ±BASE_Y on the line x = 0
NEAR, FAR = 0.33, 0.62  # an arm works between these distances from its base
BEYOND = 0.95  # and cannot reach this far
ROOM = 0.075  # between the outlines of two objects: enough for a finger


class Tabletop:
    """A `side` is +1 for the left arm's part of the table, and -1 for the right arm's."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.objects: list[SceneObject] = [TABLE]
        self.colors: list[str] = self.random.permutation(COLORS).tolist()

    def side(self) -> int:
        return int(self.random.choice((-1, 1)))

    def between(self, low: float, high: float) -> float:
        return round(float(self.random.uniform(low, high)), 4)

    def add(
        self, kind: str, color: str, side: int, alone: bool = False, **form: Any
    ) -> SceneObject:
        """Stand an object where that side's arm reaches it, and, if `alone`, the other does not.

        Raises Crowded if there is no room.
        """
        name = f"{color}_{kind}"
        if twins := sum(thing.id.startswith(name) for thing in self.objects):
            name += f"_{twins + 1}"
        thing = SceneObject(id=name, xyz=(0, 0, 0), attributes={"color": color}, **form)
        for _ in range(300):
            x, y = self.between(0.18, 0.58), side * self.between(0.0, 0.52)
            own, other = (dist((x, y), (0, way * side * BASE_Y)) for way in (1, -1))
            if NEAR < own < FAR and (other > BEYOND or not alone) and self._free(thing, x, y):
                yaw = 0.0 if thing.round else self.between(-pi / 2, pi / 2)
                pose = {"xyz": (x, y, thing.extent[2] / 2), "rpy": (0.0, 0.0, yaw)}
                self.objects.append(thing.model_copy(update=pose))
                return self.objects[-1]
        raise Crowded

    def _free(self, thing: SceneObject, x: float, y: float) -> bool:
        return all(
            dist((x, y), other.xyz[:2]) > outline(thing) + outline(other) + ROOM
            for other in self.objects[1:]
        )

    def cube(self, color: str, side: int, alone: bool = False, edge: float = 0.0) -> SceneObject:
        size = (edge or self.between(0.045, 0.05),) * 3
        return self.add("cube", color, side, alone, shape="box", size=size)

    def cylinder(
        self, kind: str, color: str, side: int, radius: float, height: float, alone: bool = False
    ) -> SceneObject:
        return self.add(kind, color, side, alone, shape="cylinder", radius=radius, height=height)


class Crowded(Exception):
    """The objects that stand leave no room for the next, so the layout must be begun again."""


def outline(thing: SceneObject) -> float:
    """The radius of the circle around an upright object."""
    return thing.radius or hypot(*thing.extent[:2]) / 2
