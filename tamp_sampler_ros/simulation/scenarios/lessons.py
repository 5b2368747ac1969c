"""Layouts for the four taught examples. One arm reaches all that is needed; decoys lie anywhere."""

from collections.abc import Callable
from math import cos, dist, pi, sin

from tamp_sampler_ros.model.goals import Goal, Place
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.simulation.scenarios.tabletop import ROOM, Crowded, Tabletop, outline


def _stacking(top: Tabletop) -> list[Goal]:
    """One cube has a stand of its own colour."""
    side, (own, second, third, *_) = top.side(), top.colors
    cube = top.cube(own, side, edge=top.between(0.04, 0.052))
    stand, _ = (
        top.cylinder("stand", color, at, top.between(0.04, 0.055), top.between(0.025, 0.06))
        for color, at in ((own, side), (second, top.side()))
    )
    top.cube(third, top.side(), edge=top.between(0.04, 0.052))
    return [Place(place=cube.id, onto=stand.id)]


def _tray(top: Tabletop, side: int, wall: float | None = None) -> SceneObject:
    """It lies roughly along y, where its three places are in easy reach."""
    size = (0.28, 0.13, 0.035) if wall else (0.27, 0.09, 0.02)
    thing = top.add(
        "tray", top.colors[-1], side, shape="container" if wall else "box", size=size, wall=wall
    )
    xyz = top.between(0.44, 0.5), side * top.between(0.36, 0.44), size[2] / 2
    top.objects[-1] = thing.model_copy(update={"xyz": xyz, "rpy": (0, 0, top.between(0.9, 1.4))})
    return top.objects[-1]


def _can(top: Tabletop, color: str, side: int, height: float) -> SceneObject:
    return top.cylinder("can", color, side, top.between(0.02, 0.026), height)


def _sorting(top: Tabletop) -> list[Goal]:
    """Three cans of one colour, each 2.5 cm taller than the last, go on the tray in that order."""
    side, height = top.side(), top.between(0.045, 0.08)
    tray = _tray(top, side)
    cans = [_can(top, top.colors[0], side, height + 0.025 * step) for step in range(3)]
    for extra in (0.0, 0.012, 0.05):
        _can(top, top.colors[1], -side, height + extra)
    return [Place(place=can.id, onto=tray.id) for can in cans]


def _serving(top: Tabletop) -> list[Goal]:
    """The plate that has a tall glass next to it gets the cup of its own colour."""
    side, (own, other, third, *_) = top.side(), top.colors
    plate = top.cylinder("plate", own, side, top.between(0.055, 0.07), 0.02)
    glass = top.cylinder("glass", third, side, 0.022, top.between(0.12, 0.135))
    heading = top.between(0.7 * pi, 1.3 * pi)  # behind the plate, as the camera sees it
    away = outline(plate) + outline(glass) + top.between(0.02, 0.035)
    xyz = plate.xyz[0] + away * cos(heading), plate.xyz[1] + away * sin(heading), glass.xyz[2]
    if dist(xyz[:2], (0, 0.6 * side)) < 0.2 + ROOM:
        raise Crowded
    top.objects[-1] = glass.model_copy(update={"xyz": xyz})
    cup, _ = (
        top.cylinder("cup", color, at, top.between(0.023, 0.03), top.between(0.05, 0.07))
        for color, at in ((own, side), (other, top.side()))
    )
    top.cylinder("plate", other, -side, top.between(0.055, 0.07), 0.02)
    return [Place(place=cup.id, onto=plate.id)]


def _kitting(top: Tabletop) -> list[Goal]:
    """Three identical cubes go into the tray, and the odd one stays out."""
    side, edge = top.side(), top.between(0.042, 0.05)
    tray = _tray(top, side, wall=0.008)
    parts = [top.cube(top.colors[0], side, edge=edge) for _ in range(3)]
    top.cube(top.colors[1], -side, edge=edge)
    return [Place(place=part.id, into=tray.id) for part in parts]


LESSONS: dict[str, Callable[[Tabletop], list[Goal]]] = {
    "stacking": _stacking,
    "sorting": _sorting,
    "serving": _serving,
    "kitting": _kitting,
}
