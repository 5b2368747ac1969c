"""The demo's layouts: things between the two arms, each to go into the tray of its colour."""

from collections.abc import Sequence
from typing import Any

from tamp_sampler_ros.model.goals import Goal, Place
from tamp_sampler_ros.simulation.scenarios.household import form
from tamp_sampler_ros.simulation.scenarios.tabletop import Area, Tabletop, laid

KINDS = ("mug", "bottle", "apple")
BETWEEN_ARMS = Area(x=(0.05, 0.5), y=(-0.1, 0.2), far=0.68)
Thing = tuple[str, dict[str, Any]]
"""Its kind, and the fields of its shape."""


def _laid_out(top: Tabletop, things: Sequence[Thing]) -> list[Goal]:
    """Each arm has a tray, and reaches the things of that tray's colour."""
    trays, goals, first = {}, list[Goal](), top.side()
    for side, color in zip((first, -first), top.colors, strict=False):
        size = top.between(0.3, 0.34), top.between(0.22, 0.24), 0.035
        tray = top.add("tray", color, side, shape="container", size=size, wall=0.01)
        place = top.between(0.4, 0.44), side * top.between(0.42, 0.45)
        trays[side] = top.objects[-1] = laid(tray, *place, top.between(-0.15, 0.15))
    for number, (kind, shape) in enumerate(things):
        tray = trays[side := first * (-1) ** number]
        thing = top.add(kind, str(tray.attributes["color"]), side, area=BETWEEN_ARMS, **shape)
        goals.append(Place(place=thing.id, into=tray.id))
    return goals


def _can(top: Tabletop) -> Thing:
    size = {"radius": top.between(0.024, 0.03), "height": top.between(0.05, 0.1)}
    return "can", {"shape": "cylinder", **size}


def tidying(top: Tabletop) -> list[Goal]:
    """A can, and household objects of kinds that were not in the lesson."""
    things = [*((kind, form(kind, top.random)) for kind in KINDS), _can(top)]
    return _laid_out(top, [things[number] for number in top.random.permutation(len(things))])


def tidying_two(top: Tabletop) -> list[Goal]:
    """One household object for each arm."""
    kinds = top.random.permutation(KINDS)[:2].tolist()
    return _laid_out(top, [(kind, form(kind, top.random)) for kind in kinds])


def tidying_lesson(top: Tabletop) -> list[Goal]:
    """What it is taught with: a bar, and a cube, can or beaker or two. One more has no tray."""
    can = _can(top)
    beaker = {"radius": top.between(0.033, 0.036), "height": top.between(0.06, 0.1), "wall": 0.006}
    things: list[Thing] = [
        ("cube", {"shape": "box", "size": (top.between(0.04, 0.05),) * 3}),
        can,
        ("beaker", {"shape": "container", **beaker}),
    ]
    chosen = [things[number] for number in top.random.permutation(3)[: top.random.integers(1, 3)]]
    chosen.insert(1, ("bar", {"shape": "box", "size": (top.between(0.1, 0.17), 0.04, 0.045)}))
    goals = _laid_out(top, chosen)
    top.add("cube", top.colors[2], top.side(), area=BETWEEN_ARMS, shape="box", size=(0.045,) * 3)
    return goals
