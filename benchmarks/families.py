"""Seeded generators of problems: `draw("handover", 7)`, `rearrange(12)`, `cluttered(100)`.

Objects are put within reach and with room for a hand. No planner has a say in what is drawn.
"""

from collections.abc import Callable
from functools import partial
from math import copysign, cos, hypot, pi, sin
from zlib import crc32

import numpy as np

from benchmarks.layout import HAND, PAD, REACH, Crowded, Layout, Region, base
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.problem import Problem

TABLE = Region((-0.6, 0.6), (-0.8, 0.8))
PALM_HALF_WIDTH, PALM_BEHIND_TCP = 0.104, (0.04, 0.1)  # of a Panda's hand, in metres
ROOM = 0.008  # beside that hand in a compartment: the clearance, and a little to move in


def _near(side: int, y: tuple[float, float] = (-0.1, 0.78)) -> Region:
    """The part of a table that one arm reaches from above."""
    return Region(TABLE.x, (y[0] * side, y[1] * side), base(side))


def _one_table(layout: Layout) -> None:
    layout.slab("table", (1.6, 1.8, 0.05), (0, 0), -0.05)
    layout.taken += [(*base(side), 0.19) for side in (1, -1)]


def _two_tables(layout: Layout) -> None:
    """Each is out of the other arm's reach."""
    for name, side in (("left", 1), ("right", -1)):
        layout.slab(f"{name}_table", (1.4, 0.64, 0.05), (0, 0.84 * side), -0.05)
        layout.taken.append((*base(side), 0.24))


def _pedestals(layout: Layout) -> dict[int, tuple[Region, float]]:
    """Furnish the mobile cell. Returns the middle and the level of the table on each side."""
    layout.cell, tops = "mobile_pandas", {}
    layout.slab("floor", (4, 4, 0.05), (0, 0), -0.05, support=False)
    layout.taken += [(0, y * side, r) for side in (1, -1) for y, r in ((0.6, 0.3), (0.3, 0.15))]
    for name, side in (("left", 1), ("right", -1)):
        x, y = layout.spot(Region((-1.1, 1.1), (side, 1.6 * side)), 0.33)
        level = layout.between(0.15, 0.4)
        layout.slab(f"{name}_table", (0.45, 0.45, level), (x, y), 0)
        tops[side] = Region((x - 0.1, x + 0.1), (y - 0.1, y + 0.1)), level
    layout.obstacles((3, 5), 0.6, [Region((-1, 1), (-1.2, 1.2))], support=False)
    layout.taken.clear()
    return tops


def _tee(layout: Layout, places: list[tuple[Region, float]]) -> Problem:
    """Two bars, of which one is to meet the middle of the other with its end."""
    head, stem = layout.bar(), layout.bar()
    layout.scatter("head", head, *places[0])
    layout.scatter("stem", stem, *places[1])
    at = {"xyz": (0, (head[1] + stem[0]) / 2, 0), "rpy": (0, 0, pi / 2)}
    if layout.cell == "dual_panda":
        layout.obstacles((4, 8), 0.35, [TABLE])
    return layout.problem({"join": "stem", "to": "head", "at": at})


def _box_and_pad(layout: Layout) -> None:
    _one_table(layout)
    side = layout.side()
    size = layout.between(0.04, 0.14), layout.between(0.03, 0.06), layout.between(0.04, 0.14)
    layout.scatter("box", size, _near(side))
    layout.scatter("goal", (0.14, 0.14, PAD), _near(side), fixed=True)


def pick_place(layout: Layout) -> Problem:
    _box_and_pad(layout)
    layout.obstacles((4, 8), 0.35, [TABLE])
    return layout.problem({"place": "box", "onto": "goal"})


def handover(layout: Layout) -> Problem:
    _two_tables(layout)
    side = layout.side()
    layout.scatter("bar", layout.bar(), _near(side, (0.64, 1.03)))
    layout.scatter("goal", (0.18, 0.18, PAD), _near(-side, (0.64, 1.03)), fixed=True)
    layout.obstacles((4, 8), 0.35, [Region(TABLE.x, (0.62 * s, 1.05 * s)) for s in (1, -1)])
    return layout.problem({"place": "bar", "onto": "goal"})


def assembly(layout: Layout) -> Problem:
    _one_table(layout)
    side = layout.side()
    return _tee(layout, [(_near(s, (0.1, 0.78)), 0.0) for s in (side, -side)])


def mobile_handover(layout: Layout) -> Problem:
    tops, side = _pedestals(layout), layout.side()
    layout.scatter("bar", layout.bar(), *tops[side])
    layout.scatter("goal", (0.18, 0.18, PAD), *tops[-side], fixed=True)
    return layout.problem({"place": "bar", "onto": "goal"})


def mobile_assembly(layout: Layout) -> Problem:
    tops, side = _pedestals(layout), layout.side()
    return _tee(layout, [tops[side], tops[-side]])


def shelf(layout: Layout) -> Problem:
    _one_table(layout)
    side, end, level = layout.side(), layout.side(), layout.between(0.23, 0.41)
    x, y = end * layout.between(0.6, 0.66), side * layout.between(0.3, 0.6)
    layout.compartment("shelf", (x, y), (0.24, 0.36, layout.between(0.17, 0.21)), level)
    layout.slab("goal", (0.1, 0.2, PAD), (x, y), level)
    layout.taken += [(x, y, 0.25), (x - 0.25 * end, y, 0.1)]
    at = layout.spot(Region((-0.35, 0.35), (0, 0.5 * side), base(side)), 0.14)
    radius, height = layout.between(0.02, 0.03), layout.between(0.1, 0.13)
    can = {"id": "can", "shape": "cylinder", "radius": radius, "height": height}
    layout.objects.append(can | {"xyz": (*at, height / 2)})
    layout.obstacles((1, 3), 0.2, [TABLE])
    return layout.problem({"place": "can", "onto": "goal"})


def cubby(layout: Layout) -> Problem:
    _two_tables(layout)
    first = layout.side()
    for name, side in (("from", first), ("to", -first)):
        x, y = layout.side() * layout.between(0.68, 0.76), side * layout.between(0.66, 0.82)
        inside = 0.3, layout.between(0.24, 0.28), layout.between(0.2, 0.23)
        level = layout.between(0.23, 0.47)
        layout.compartment(name, (x, y), inside, level)
        if name == "from":
            shift, yaw = layout.between(-0.015, 0.015), layout.between(-0.2, 0.2)
            sideways = (abs(shift - copysign(back, x) * sin(yaw)) for back in PALM_BEHIND_TCP)
            if max(sideways) + PALM_HALF_WIDTH * cos(yaw) + ROOM > inside[1] / 2:
                raise Crowded
            layout.box("bar", (0.04, 0.04, 0.15), (x, y + shift), level, rpy=(0, 0, yaw))
        else:
            layout.slab("goal", (0.07, 0.07, PAD), (x, y), level)
    return layout.problem({"place": "bar", "onto": "goal"})


def tower(layout: Layout) -> Problem:
    _one_table(layout)
    layout.box(
        "goal",
        (0.06, 0.06, PAD),
        layout.spot(Region((-0.25, 0.25), (-0.08, 0.08)), 0.15),
        fixed=True,
    )
    names = [f"block_{number}" for number in range(6)]
    for number, name in enumerate(names):
        width = 0.065 - 0.005 * number
        layout.box(name, (width, width, 0.045), layout.spot(_near(layout.side(), (0.15, 0.7)), 0.1))
    layout.obstacles((3, 3), 0.2, [TABLE])
    goals = [{"place": a, "onto": b} for a, b in zip(names, ["goal", *names], strict=False)]
    return layout.problem(*(goals[i] for i in layout.rng.permutation(6)))


def blocked(layout: Layout) -> Problem:
    _one_table(layout)
    region = _near(layout.side(), (0.1, 0.6))
    at = layout.scatter("box", (0.06, 0.05, 0.05), region)
    layout.box("lid", (0.07, 0.06, 0.03), at, 0.05, rpy=layout.objects[-1]["rpy"])
    at = layout.scatter("goal", (0.06, 0.06, PAD), region, fixed=True)
    layout.box("squatter", (0.06, 0.06, 0.07), at, PAD, rpy=layout.objects[-1]["rpy"])
    layout.obstacles((2, 4), 0.2, [TABLE])
    return layout.problem({"place": "box", "onto": "goal"})


def flip(layout: Layout) -> Problem:
    _one_table(layout)
    side, size = layout.side(), layout.bar()
    layout.scatter("bar", size, _near(side, (0.05, 0.5)))
    xyz = (*layout.spot(_near(-side, (0.05, 0.5)), HAND), size[2] / 2)
    layout.obstacles((2, 4), 0.25, [TABLE])
    return layout.problem(
        {"place": "bar", "at": {"xyz": xyz, "rpy": (pi, 0, layout.between(-pi, pi))}}
    )


def baxter(layout: Layout) -> Problem:
    layout.cell, side, level, x = "baxter", layout.side(), -0.15, (0.5, 0.75)
    layout.slab("table", (0.45, 1.9, 0.04), (0.625, 0), level - 0.04)
    # Pointing down at the table, a hand reaches 0.79 m from its shoulder.
    ends = [Region(x, (0.55 * s, 0.8 * s), (0.064, 0.259 * s), (0, 0.79)) for s in (side, -side)]
    layout.scatter("bar", layout.bar((0.026, 0.034)), ends[0], level)
    layout.scatter("goal", (0.18, 0.18, PAD), ends[1], level, fixed=True)
    layout.obstacles((2, 4), 0.15, [Region(x, (-0.8, 0.8))], level)
    return layout.problem({"place": "bar", "onto": "goal"})


def _rearrange(count: int, layout: Layout) -> Problem:
    _one_table(layout)
    grid = [(0.115 * i, 0.115 * (j + 0.5)) for i in range(-5, 6) for j in range(7)]
    reached = [(x, y) for x, y in grid if REACH[0] <= hypot(x, y - base(1)[1]) <= REACH[1]]
    slots = {s: [(x, s * y) for x, y in layout.rng.permutation(reached).tolist()] for s in (1, -1)}
    goals, last = [], {}
    for number in range(count):
        side = 1 if number % 2 else -1
        at = last[side] if number % 4 == 2 else slots[side].pop()
        last[side] = slots[side].pop()
        layout.box(f"cube_{number}", (0.04, 0.04, 0.04), last[side])
        pose = {"xyz": (*at, 0.02), "rpy": (0, 0, layout.between(-pi, pi))}
        goals.append({"place": f"cube_{number}", "at": pose})
    return layout.problem(*(goals[i] for i in layout.rng.permutation(count)))


def _cluttered(count: int, layout: Layout) -> Problem:
    _box_and_pad(layout)
    layout.obstacles(
        (count, count), 0.25, [Region((-0.75, 0.75), (-0.85, 0.85))], width=(0.03, 0.08)
    )
    return layout.problem({"place": "box", "onto": "goal"})


FAMILIES = {
    family.__name__: family
    for family in (
        *(pick_place, handover, assembly, mobile_handover, mobile_assembly),
        *(shelf, cubby, tower, blocked, flip, baxter),
    )
}


def _draw(build: Callable[[Layout], Problem], name: str, seed: int) -> Problem:
    rng = np.random.default_rng([crc32(name.encode()), seed])
    for _ in range(100):
        try:
            return build(Layout(rng))
        except Crowded:
            continue
    raise InputError(f"{name}: the table has no room for so many objects")


def draw(family: str, seed: int) -> Problem:
    if family not in FAMILIES:
        raise InputError(unknown("family", family, FAMILIES))
    return _draw(FAMILIES[family], family, seed)


def rearrange(count: int, seed: int = 0) -> Problem:
    """Cubes, each with a goal pose. Every fourth goal is where another cube starts."""
    if not 1 <= count <= 36:
        raise InputError(f"rearrange: the table takes 1 to 36 cubes, not {count}")
    return _draw(partial(_rearrange, count), "rearrange", seed)


def cluttered(count: int, seed: int = 0) -> Problem:
    """One pick and place among `count` posts. For one seed, a larger count only adds posts."""
    return _draw(partial(_cluttered, count), "cluttered", seed)
