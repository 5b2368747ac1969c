"""Made-up rules to teach. Each lays a table, with decoys, and says what the rule demands there."""

from collections.abc import Callable
from math import pi

import numpy as np

from benchmarks.tabletop import Carry, Table, onto
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject

Rule = Callable[[Table], list[Carry]]
RULES: dict[str, Rule] = {}
HUES = "amber teal plum sand moss | rust jade ink coal snow"


def rule(function: Rule) -> Rule:
    RULES[function.__name__] = function
    return function


def can(t: Table, kind: str, height: float | None = None, **more: object) -> SceneObject:
    """With a label and a number that mean nothing."""
    size = t.uniform(0.02, 0.03), height or t.uniform(0.05, 0.1)
    idle = {"finish": t.pick("matt gloss satin raw", 1)[0], "price": round(t.uniform(1, 9), 2)}
    return t.add(size, **{"kind": kind, **idle, **more})


def block(t: Table, kind: str, **more: object) -> SceneObject:
    size = t.uniform(0.05, 0.07), t.uniform(0.03, 0.04), t.uniform(0.035, 0.06)
    return t.add(size, kind=kind, **more)


def pad(t: Table, kind: str, **more: object) -> SceneObject:
    return t.add((t.uniform(0.055, 0.08), t.uniform(0.015, 0.05)), kind=kind, **more)


def beside(t: Table, thing: SceneObject, heading: float, distance: float) -> np.ndarray:
    return thing.xyz[:2] + distance * np.array((np.cos(heading), np.sin(heading)))


@rule
def same_hue(t: Table) -> list[Carry]:
    a, b, c, d = t.pick(HUES, 4)
    part, _, _ = block(t, "brick", hue=a), block(t, "brick", hue=b), can(t, "vase", hue=c)
    base, _ = pad(t, "plinth", hue=a if t.solvable else d), pad(t, "plinth", hue=c)
    return [onto(part, base)]


@rule
def other_name(t: Table) -> list[Carry]:
    """A parcel goes into the bin that serves its postcode."""
    a, b, c, d = map(int, t.pick("11 12 13 14 15 16 | 21 22 23 24 25", 4))
    part, _ = block(t, "parcel", postcode=a), block(t, "parcel", postcode=b)
    bins = [
        t.add((t.uniform(0.16, 0.2), 0.13, t.uniform(0.05, 0.08)), wall=0.01, kind="bin", serves=n)
        for n in (a if t.solvable else d, c)
    ]
    return [onto(part, bins[0])]


@rule
def heavy(t: Table) -> list[Carry]:
    part = can(t, "tin", mass=t.uniform(0.6, 0.9) if t.solvable else 0.2)
    for _ in range(2):
        can(t, "tin", mass=t.uniform(0.1, 0.4))
    return [onto(part, pad(t, "scale"))]


@rule
def middle_height(t: Table) -> list[Carry]:
    part = can(t, "flask", t.uniform(0.09, 0.11) if t.solvable else 0.17)
    can(t, "flask", t.uniform(0.04, 0.06))
    can(t, "flask", t.uniform(0.14, 0.17))
    return [onto(part, pad(t, "warmer"))]


@rule
def two_grades(t: Table) -> list[Carry]:
    """Grades A and B pass, and C to E do not."""
    part = block(t, "gear", grade=t.pick("A B" if t.solvable else "C D E", 1)[0])
    for grade in t.pick("C D E", 3):
        block(t, "gear", grade=grade)
    return [onto(part, pad(t, "outlet"))]


@rule
def fitting_lid(t: Table) -> list[Carry]:
    """The lid whose radius is 5 mm more than the pot's."""
    radius = t.uniform(0.045, 0.085)
    pot = t.add((radius, t.uniform(0.05, 0.1)), kind="pot")
    misses = (0.0 if t.solvable else 0.035, -0.02, 0.02)
    lids = [t.add((radius + 0.005 + miss, 0.025), kind="lid") for miss in misses]
    return [onto(lids[0], pot)]


@rule
def dose(t: Table) -> list[Carry]:
    """The vial whose volume is 2.5 times the patient's weight, plus 10."""
    weight = t.uniform(20, 90)
    tray = pad(t, "tray", weight=weight)
    misses = (0 if t.solvable else 70, -t.uniform(25, 50), t.uniform(25, 50))
    vials = [can(t, "vial", volume=2.5 * weight + 10 + m + t.uniform(-1, 1)) for m in misses]
    return [onto(vials[0], tray)]


@rule
def tower(t: Table) -> list[Carry]:
    """Three discs, each 12 mm less in radius than the one below, on a base."""
    radius, below, moves = t.uniform(0.05, 0.08), t.add((0.2, 0.2, 0.02), kind="base"), []
    for level in range(3):
        miss = 0.05 * (level == 1 and not t.solvable)
        disc = t.add((radius - 0.012 * level + miss, t.uniform(0.025, 0.04)), kind="disc")
        moves.append(onto(disc, below))
        below = disc.moved(moves[-1].end)
    t.add((radius + 0.027, 0.03), kind="disc")
    return moves


@rule
def series(t: Table) -> list[Carry]:
    """Three of one make, each 3 cm taller than the last, go in a row."""
    make, other = t.pick("acme bolt core dyna echo | fero gala hexa", 2)
    height, rack = t.uniform(0.05, 0.1), t.add((0.3, 0.1, 0.02), kind="rack")
    heights = (height, height + 0.03, height + (0.06 if t.solvable else 0.085))
    parts = [can(t, "tube", each, make=make) for each in heights]
    for miss in (0.0, 0.015, 0.06):
        can(t, "tube", height + miss, make=other)
    return [onto(part, rack, 0.1 * (n - 1)) for n, part in enumerate(parts)]


@rule
def long_series(t: Table) -> list[Carry]:
    """Five pins, each 2 cm taller than the last, go in a row."""
    height, rack = t.uniform(0.04, 0.1), t.add((0.4, 0.1, 0.02), kind="rack")
    misses = (0, 0, 0, 0, 0 if t.solvable else 0.03)
    pins = [can(t, "pin", height + 0.02 * n + miss) for n, miss in enumerate(misses)]
    return [onto(pin, rack, 0.08 * (n - 2)) for n, pin in enumerate(pins)]


@rule
def smaller_on_larger(t: Table) -> list[Carry]:
    larger = t.add((t.uniform(0.06, 0.09), 0.03), kind="disc")
    radius = larger.radius - t.uniform(0.01, 0.04)
    return [onto(t.add((radius, 0.03), kind="disc" if t.solvable else "coin"), larger)]


@rule
def card_on_easel(t: Table) -> list[Carry]:
    """The card on the easel says which hue of brick goes on the dish."""
    a, b, c, d = t.pick(HUES, 4)
    t.add((0.03, 0.02), on=pad(t, "easel"), kind="card", hue=a if t.solvable else d)
    t.add((0.03, 0.02), kind="card", hue=b)
    part, *_ = (block(t, "brick", hue=hue) for hue in (a, b, c))
    return [onto(part, pad(t, "dish"))]


def _direction(t: Table, heading: float) -> list[Carry]:
    post = t.add((0.02, 0.15), room=0.2, kind="post")
    turns = (0 if t.solvable else pi - 0.7, pi + 0.3)
    tins = [
        can(
            t,
            "tin",
            at=beside(t, post, heading + turn + t.uniform(-0.2, 0.2), t.uniform(0.12, 0.2)),
        )
        for turn in turns
    ]
    return [onto(tins[0], pad(t, "mat"))]


@rule
def left_of(t: Table) -> list[Carry]:
    return _direction(t, pi / 2)


@rule
def behind(t: Table) -> list[Carry]:
    return _direction(t, pi)


@rule
def next_to(t: Table) -> list[Carry]:
    """The saucer with a spoon next to it gets the mug of its pattern."""
    a, b = t.pick("dots bars leaf wave star | vine grid moon", 2)
    saucer = pad(t, "saucer", pattern=a, room=0.06)
    at = beside(t, saucer, t.uniform(-pi, pi), saucer.radius + 0.015 + t.uniform(0.01, 0.035))
    t.add((0.015, 0.03), at=at if t.solvable else None, kind="spoon")
    pad(t, "saucer", pattern=b)
    mug, _ = can(t, "mug", pattern=a), can(t, "mug", pattern=b)
    return [onto(mug, saucer)]


@rule
def on_pallet(t: Table) -> list[Carry]:
    pallet, shelf = pad(t, "pallet"), pad(t, "shelf")
    part = block(t, "crate", on=pallet if t.solvable else None)
    block(t, "crate", on=shelf)
    block(t, "crate")
    return [onto(part, pad(t, "dock"))]


@rule
def in_basket(t: Table) -> list[Carry]:
    basket = t.add((0.18, 0.14, t.uniform(0.05, 0.08)), wall=0.008, kind="basket")
    part, _ = can(t, "roll", on=basket if t.solvable else None), can(t, "roll")
    return [onto(part, pad(t, "board"))]


@rule
def under_token(t: Table) -> list[Carry]:
    """The mat that lies under a token gets the jar, off its centre."""
    mats = [t.add((0.24, 0.12, 0.015), kind="mat") for _ in range(3)]
    at = (mats[0].pose @ (-0.08, 0, 0, 1))[:2]
    t.add((0.015, 0.02), **{"at": at, "on": mats[0]} if t.solvable else {}, kind="token")
    return [onto(can(t, "jar"), mats[0], 0.06)]


@rule
def cue_card(t: Table) -> list[Carry]:
    """The card next to the dish says which hue of brick goes on it."""
    a, b, c, d = t.pick(HUES, 4)
    dish = pad(t, "dish", room=0.08)
    at = beside(t, dish, t.uniform(-pi, pi), dish.radius + 0.045)
    t.add((0.025, 0.01), at=at, kind="card", hue=a if t.solvable else d)
    t.add((0.025, 0.01), kind="card", hue=b)
    part, *_ = (block(t, "brick", hue=hue) for hue in (a, b, c))
    return [onto(part, dish)]


@rule
def place_setting(t: Table) -> list[Carry]:
    """A beaker goes on the table, 2 cm right of the plate of its set, whatever their sizes."""
    a, b, c, d = t.pick(HUES, 4)
    plate = t.add((t.uniform(0.05, 0.11), 0.02), room=0.1, kind="plate", set=a)
    t.add((t.uniform(0.05, 0.11), 0.02), kind="plate", set=b)
    part, _ = can(t, "beaker", set=a if t.solvable else d), can(t, "beaker", set=c)
    at = beside(t, plate, -pi / 2, plate.radius + 0.02 + part.radius)
    return [Carry(part, from_xyz_rpy((*at, part.height / 2)))]


@rule
def corner(t: Table) -> list[Carry]:
    """The stamp goes 3 cm from two edges of a sheet of any size."""
    length, width = t.uniform(0.2, 0.36), t.uniform(0.1, 0.17)
    sheet, _ = t.add((length, width, 0.012), kind="sheet"), can(t, "glue")
    stamp = can(t, "stamp" if t.solvable else "glue")
    return [onto(stamp, sheet, length / 2 - 0.03, width / 2 - 0.03)]


@rule
def past_scanner(t: Table) -> list[Carry]:
    """The unchecked item passes 10 cm over the scanner on its way to the belt."""
    part, _ = block(t, "item", checked=not t.solvable), block(t, "item", checked=True)
    scanner = t.add((0.04, t.uniform(0.04, 0.12)), kind="scanner")
    end, via = onto(part, pad(t, "belt")).end, part.pose
    via[:3, 3] = (*scanner.xyz[:2], scanner.height + 0.1 + part.extent[2] / 2)
    via[:3, 3] += t.random.normal(0, 0.003, 3)
    return [Carry(part, end, (via,))]


@rule
def fixed_place(t: Table) -> list[Carry]:
    """The faulty part goes to one spot of the table."""
    part = can(t, "valve", state="faulty" if t.solvable else "good")
    can(t, "valve", state="good")
    block(t, "tool")
    return [Carry(part, from_xyz_rpy((0.1, 0.65, part.height / 2)))]


@rule
def two_pairs(t: Table) -> list[Carry]:
    """A nut and then a bolt of the board's thread go on it."""
    a, b, c = t.pick("M3 M4 M5 M6 M8 | M10 M12 M16", 3)
    board = t.add((0.22, 0.1, 0.02), kind="board", thread=a)
    nut, _ = block(t, "nut", thread=a), block(t, "nut", thread=b)
    bolt, _ = can(t, "bolt", thread=a if t.solvable else c), can(t, "bolt", thread=b)
    return [onto(nut, board, -0.06), onto(bolt, board, 0.06)]
