"""Random scenes in which every object keeps room for a hand around it."""

from dataclasses import dataclass, field
from math import hypot, pi
from typing import Any

import numpy as np

from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.paths import config_path

Span = tuple[float, float]
Point = tuple[float, float]
HAND = 0.115  # metres; the radius that a Panda's hand sweeps, pointing down
PAD = 0.002  # the thickness of a pad that marks a goal
REACH = (0.3, 0.68)  # from a Panda's base to where it can grasp from above


def base(side: int) -> Point:
    """Where the left (+1) or right (-1) Panda stands."""
    return 0.0, 0.6 * side


@dataclass(frozen=True)
class Region:
    """A rectangle, cut down to the ring `reach` around `centre` if there is one."""

    x: Span
    y: Span
    centre: Point | None = None
    reach: Span = REACH


@dataclass
class Layout:
    """A scene under construction. `taken` holds the discs (x, y, radius) that are in use."""

    rng: np.random.Generator
    cell: str = "dual_panda"
    objects: list[dict[str, Any]] = field(default_factory=list)
    taken: list[tuple[float, float, float]] = field(default_factory=list)

    def between(self, low: float, high: float) -> float:
        return round(float(self.rng.uniform(min(low, high), max(low, high))), 4)

    def side(self) -> int:
        return int(self.rng.choice((-1, 1)))

    def spot(self, region: Region, radius: float) -> Point:
        """Take a free disc with its centre in `region`. Raises Crowded if there is none."""
        for _ in range(500):
            x, y = self.between(*region.x), self.between(*region.y)
            if region.centre:
                away = hypot(x - region.centre[0], y - region.centre[1])
                if not region.reach[0] <= away <= region.reach[1]:
                    continue
            if all(hypot(x - u, y - v) >= radius + r for u, v, r in self.taken):
                self.taken.append((x, y, radius))
                return x, y
        raise Crowded

    def box(
        self, name: str, size: tuple[float, ...], at: Point, level: float = 0.0, **more: Any
    ) -> None:
        """Stand a box on `level`. It has a random yaw unless `rpy` is given."""
        more.setdefault("rpy", (0, 0, self.between(-pi, pi)))
        xyz = (*at, round(level + size[2] / 2, 6))
        self.objects.append({"id": name, "shape": "box", "size": size, "xyz": xyz, **more})

    def slab(
        self, name: str, size: tuple[float, ...], at: Point, level: float, **more: Any
    ) -> None:
        """Stand a fixed box on `level`, along the world's axes."""
        self.box(name, size, at, level, rpy=(0, 0, 0), fixed=True, **more)

    def scatter(
        self, name: str, size: tuple[float, ...], region: Region, level: float = 0.0, **more: Any
    ) -> Point:
        """Stand a box at a free spot, with room for a hand over it."""
        at = self.spot(region, max(hypot(*size[:2]) / 2, HAND))
        self.box(name, size, at, level, **more)
        return at

    def bar(self, thickness: Span = (0.03, 0.05)) -> tuple[float, float, float]:
        across = self.between(*thickness)
        return self.between(0.15, 0.22), across, across

    def obstacles(
        self,
        count: tuple[int, int],
        tallest: float,
        regions: list[Region],
        level: float = 0.0,
        width: Span = (0.05, 0.14),
        **more: Any,
    ) -> None:
        """Stand `count` (least, most) fixed boxes at free spots of `regions`."""
        for number in range(self.rng.integers(*count, endpoint=True)):
            size = self.between(*width), self.between(*width), self.between(0.08, tallest)
            at = self.spot(regions[self.rng.integers(len(regions))], hypot(*size[:2]) / 2)
            self.box(f"obstacle_{number}", size, at, level, fixed=True, **more)

    def compartment(self, name: str, at: Point, inside: tuple[float, ...], level: float) -> None:
        """A shelf that opens towards x = 0, with its board's top at `level`."""
        (x, y), (depth, width, height), thick = at, inside, 0.02
        top = level + height + thick
        self.slab(f"{name}_board", (depth, width, thick), at, level - thick)
        self.slab(f"{name}_roof", (depth, width, thick), at, level + height)
        back = x + float(np.sign(x)) * (depth + thick) / 2
        self.slab(f"{name}_back", (thick, width + 2 * thick, top), (back, y), 0)
        for label, side in (("left", 1), ("right", -1)):
            self.slab(
                f"{name}_{label}", (depth, thick, top), (x, y + side * (width + thick) / 2), 0
            )

    def problem(self, *goals: dict[str, Any]) -> Problem:
        cell = str(config_path("cells", f"{self.cell}.yaml"))
        return Problem.model_validate({"cell": cell, "objects": self.objects, "goals": goals})


class Crowded(Exception):
    """A region has no room left."""
