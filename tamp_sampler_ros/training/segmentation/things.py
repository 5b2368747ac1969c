"""Random objects to train on: packages, vessels, tools and toys, each a few meshes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.geometry.triangles import Triangles, ball, loft, prism
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD


class Thing(NamedTuple):
    """Upright `parts` about the origin, each of which may have its own paint.

    `printed` is the chance that it bears print, and `lying` that it is not stood upright.
    """

    parts: list[Triangles]
    printed: float = 0.3
    lying: float = 1.0
    hollow: bool = False


def spanning(random: Generator, low: float, high: float) -> float:
    """A number whose logarithm is drawn evenly."""
    return float(low * (high / low) ** random.random())


def _put(mesh: Triangles, xyz: Array | tuple = (0, 0, 0), turn: Array | None = None) -> Triangles:
    return (mesh[0] if turn is None else mesh[0] @ turn.T) + xyz, mesh[1]


def _about(axis: str, angle: float) -> Array:
    return Rotation.from_euler(axis, angle).as_matrix()


def _squared(mesh: Triangles, power: float) -> Triangles:
    """With its round sections pushed out towards squares. A `power` of 2 leaves them round."""
    plan = mesh[0][:, :2] + 1e-9
    scale = np.hypot(*plan.T) / (abs(plan) ** power).sum(1) ** (1 / power)
    return np.c_[plan * scale[:, None], mesh[0][:, 2]], mesh[1]


def _lathed(widths: Array | list, heights: Array | list, power: float, aspect: float) -> Triangles:
    vertices, faces = _squared(loft(True, np.c_[widths, widths, heights]), power)
    return vertices * (1, aspect, 1), faces


def _pillow(size: Array | tuple, power: float) -> Triangles:
    """A superellipsoid: an ellipsoid at a `power` of 2, and a rounded box at 8."""
    vertices, faces = ball(1.0)
    return vertices / (abs(vertices) ** power).sum(1)[:, None] ** (1 / power) * size / 2, faces


def _rod(length: float, width: float, depth: float, bend: float, taper: float = 1.0) -> Triangles:
    """From the origin along x, turning by `bend` radians about z."""
    along = np.linspace(0, 1, 3 + int(2.5 * abs(bend)))
    scale = 1 + (taper - 1) * along
    vertices, faces = loft(True, np.c_[width * scale, depth * scale, along * bend])
    radius = length / bend
    out, turn = radius - vertices[:, 0], vertices[:, 2]
    return np.c_[out * np.sin(turn), radius - out * np.cos(turn), vertices[:, 1]], faces


def _dented(mesh: Triangles, random: Generator, depth: float, wavelength: float) -> Triangles:
    waves = np.sin(mesh[0] @ random.normal(0, 4 / wavelength, (3, 6)) + random.uniform(0, 7, 6))
    return mesh[0] + waves @ random.normal(0, depth / 2, (6, 3)), mesh[1]


def block(random: Generator) -> Thing:
    """A cube, a brick, a pad or a disc, as toy blocks are."""
    edge, kind = random.uniform(0.03, 0.065), random.integers(6)
    if kind < 2:
        return Thing([prism(False, (edge, edge, edge))], 0.05, 0.0)
    if kind < 4:
        size = [spanning(random, *span) for span in ((0.03, 0.25), (0.025, 0.12), (0.01, 0.1))]
        return Thing([prism(False, size)], 0.05, 0.0)
    width = random.uniform(0.04, 0.14)
    return Thing([prism(True, (width, width, spanning(random, 0.008, 0.14)))], 0.05, 0.0)


def _carton(random: Generator) -> Thing:
    size = [spanning(random, *span) for span in ((0.015, 0.1), (0.045, 0.2), (0.07, 0.3))]
    return Thing([prism(False, size)], 0.85, 0.5)


def _can(random: Generator) -> Thing:
    width, height = random.uniform(0.03, 0.12), spanning(random, 0.035, 0.24)
    parts = [prism(True, (width, width, height))]
    if random.random() < 0.5:
        lid, thick = width + random.uniform(0.001, 0.005), random.uniform(0.003, 0.02)
        parts.append(_put(prism(True, (lid, lid, thick)), (0, 0, height / 2)))
    return Thing(parts, 0.8, 0.35)


def _flask(random: Generator) -> Thing:
    """A bottle or a tube with a cap, and sometimes a trigger."""
    width, height = random.uniform(0.03, 0.1), random.uniform(0.07, 0.22)
    neck, shoulder = width * random.uniform(0.25, 0.8), random.uniform(0.5, 0.9)
    widths = [*width * random.uniform(0.82, 1, 4), neck]
    heights = height * np.array((0, 0.05, shoulder / 2, shoulder, 1))
    aspect = random.choice((1, random.uniform(0.4, 0.8)))
    cap = random.uniform(0.01, 0.04)
    parts = [
        _lathed(widths, heights, random.choice((2, 2, 4)), aspect),
        _lathed([neck, neck * random.uniform(0.4, 1.1)], [height, height + cap], 2, 1),
    ]
    if random.random() < 0.2:
        parts.append(_put(_pillow((0.07, 0.025, 0.03), 4), (0.015, 0, height + cap)))
    return Thing(parts, 0.6, 0.35)


def vessel(random: Generator, width: float = 0.0, height: float = 0.0) -> Thing:
    """An open cup, dish, tray or tote."""
    width = width or spanning(random, 0.06, 0.32)
    height = height or spanning(random, 0.018, 0.12)
    is_round = width < 0.25 and random.random() < 0.55
    aspect, wall = 1 if is_round else random.uniform(0.6, 0.9), random.uniform(0.003, 0.009)
    flare = min(random.choice((0, random.uniform(0, 0.9))) * height, 0.5 * width * aspect)
    top = np.array((width, width * aspect))
    rings = [(*top - flare, 0), (*top, height), (*top - 2 * wall, height)]
    return Thing([loft(is_round, [*rings, (*top - flare - 2 * wall, wall)])], 0.12, 0.08, True)


def _tub(random: Generator) -> Thing:
    """A box with rounded corners and a lid that is sunk in its middle."""
    width, height = random.uniform(0.07, 0.24), random.uniform(0.03, 0.09)
    form, lip = (random.uniform(2, 8), random.uniform(0.45, 1)), random.uniform(0, 0.006)
    widths = width + np.array((0.006, 0.006, -0.012, -0.02))
    lid = _lathed(widths, height + np.array((0, 0.008, 0.008, 0.008 - lip)), *form)
    body = _lathed([width * random.uniform(0.8, 1), width], [0, height], *form)
    lug = _pillow((random.uniform(0.03, 0.06), 0.04, 0.008), 4)
    lugs = [_put(lug, (side * width / 2, 0, height)) for side in (-1, 1)]
    return Thing([body, lid, *lugs[: 2 * (random.random() < 0.3)]], 0.35, 0.25)


def _pouch(random: Generator) -> Thing:
    size = [spanning(random, *span) for span in ((0.05, 0.2), (0.04, 0.13), (0.015, 0.07))]
    body = _pillow(np.array(size), random.uniform(2, 7))
    return Thing([_dented(body, random, random.uniform(0, 0.005), 0.08)], 0.6)


def _fruit(random: Generator) -> Thing:
    size = spanning(random, 0.03, 0.11) * random.uniform(0.85, 1.2, 3)
    return Thing([_dented(_pillow(size, 2), random, spanning(random, 2e-4, 0.005), 0.03)], 0.25)


def _blister(random: Generator) -> Thing:
    """A printed card with goods on it."""
    card = np.array((random.uniform(0.08, 0.22), random.uniform(0.05, 0.13), 0.003))
    size = np.r_[card[:2] * random.uniform(0.4, 0.9, 2), random.uniform(0.01, 0.035)]
    goods = _put(_pillow(size, 6), ((card[0] - size[0]) * 0.4, 0, size[2] * 0.45))
    return Thing([prism(False, card), goods], 0.9)


def _stick(random: Generator) -> Thing:
    """A pen, a torch, a brush or a spatula: a few lengths in a row."""
    parts, x, width = [], 0.0, spanning(random, 0.01, 0.035)
    for number in range(random.integers(1, 4)):
        length = random.uniform(0.02, 0.08) if number else random.uniform(0.07, 0.16)
        wide = width * (spanning(random, 0.4, 2.8) if number else 1)
        deep = random.choice((wide, min(wide, width) * 0.6))
        parts.append(_put(_rod(length, wide, deep, 0.01, random.uniform(0.8, 1.2)), (x, 0, 0)))
        x += length
    return Thing(parts)


def _tongs(random: Generator) -> Thing:
    """Pliers, a clamp or scissors: two arms on a pivot."""
    grip, jaw = random.uniform(0.05, 0.13), random.uniform(0.03, 0.09)
    width, depth = random.uniform(0.008, 0.02), random.uniform(0.008, 0.028)
    spread, bend, bite = random.uniform((0.15, -0.7, 0.1), (0.6, 0.3, 1.0))
    parts, loops = [_pillow((2.2 * width, 2.2 * width, depth), 4)], random.random() < 0.3
    for side in (-1, 1):
        turn = _about("z", side * spread)
        if loops:
            parts.append(_put(_rod(grip / 2, width, 0.01, 0.01), turn=turn))
            ring = _put(_rod(0.13, 0.008, 0.01, 2 * np.pi), (grip / 2 + 0.02, -0.02, 0))
            parts.append(_put(ring, turn=turn))
        else:
            parts.append(_put(_rod(grip, width, depth, side * bend, 0.8), turn=turn))
        tooth = _rod(jaw, width, 0.8 * depth, -2 * side * bite, 0.5)
        parts.append(_put(tooth, turn=_about("z", np.pi + side * bite)))
    return Thing(parts, 0.1)


def _ring(random: Generator) -> Thing:
    width, band = random.uniform(0.05, 0.12), random.uniform(0.012, 0.04)
    height = random.uniform(0.01, 0.05)
    widths = [width - band, width, width, width - band, width - band]
    vertices, faces = loft(True, np.c_[widths, widths, (0, 0, height, height, 0)])
    return Thing([(vertices, faces[np.ptp(faces, axis=1) > 30])], 0.2, 0.1)  # without the caps


def _drill(random: Generator) -> Thing:
    """A body on a grip, often with a foot and a nose."""
    scale, rise = random.uniform(0.7, 1.2), random.uniform(0.09, 0.14)
    body = _pillow(random.uniform((0.1, 0.04, 0.04), (0.16, 0.06, 0.06)), random.uniform(2.5, 6))
    parts = [
        _put(body, (random.uniform(0, 0.04), 0, rise)),
        _put(_pillow((0.042, 0.032, 1.1 * rise), 4), (0, 0, rise / 2)),
        _put(_pillow(random.uniform((0.05, 0.04, 0.02), (0.1, 0.08, 0.05)), 6), (0.015, 0, 0)),
        _put(_rod(0.07, 0.035, 0.035, 0.01, 0.6), (0.06, 0, rise)),
    ]
    return Thing([(v * scale, f) for v, f in parts[: random.integers(2, 5)]], 0.5, 0.6)


def _brick(random: Generator) -> Thing:
    pitch, rows, columns = (
        random.uniform(0.016, 0.045),
        random.integers(1, 3),
        random.integers(2, 5),
    )
    height = pitch * random.uniform(0.6, 1.2)
    stud = _pillow(pitch * np.array((0.65, 0.65, random.uniform(0.5, 1))), 3)
    spots = (np.argwhere(np.ones((rows, columns))) - ((rows - 1) / 2, (columns - 1) / 2)) * pitch
    studs = [_put(stud, (x, y, height / 2)) for x, y in spots]
    return Thing([prism(False, (rows * pitch, columns * pitch, height)), *studs], 0.0, 0.2)


def _toy(random: Generator) -> Thing:
    """A body with limbs, fins and lumps."""
    size = spanning(random, 0.05, 0.19) * random.uniform((1, 0.3, 0.25), (1, 0.8, 0.6))
    parts = [body := _pillow(size, random.uniform(2, 5))]
    for _ in range(random.integers(1, 7)):
        if random.random() < 0.5:
            limb = _pillow(size[0] * random.uniform(0.15, 0.55, 3), random.uniform(2, 5))
        else:
            length, width, depth = size[0] * random.uniform((0.3, 0.1, 0.05), (0.8, 0.3, 0.2))
            limb = _rod(length, width, depth, random.uniform(0.1, 1.2), random.uniform(0.4, 1))
        root = 0.8 * random.choice(body[0])
        turn = _about("z", np.arctan2(root[1], root[0])) @ _about("y", random.normal(0, 0.4))
        parts.append(_put(limb, root, turn))
    if random.random() < 0.4:
        parts = [_dented(part, random, 0.003, 0.03) for part in parts]
    return Thing(parts, 0.35)


def _machine(random: Generator) -> Thing:
    """A vehicle, an appliance or a model: plates, wheels and struts on a body, often in pairs."""
    size = spanning(random, 0.09, 0.26) * random.uniform((1, 0.2, 0.2), (1, 0.55, 0.45))
    parts = [_pillow(size, random.uniform(2.5, 8))]
    for _ in range(random.integers(2, 7)):
        kind, at = random.integers(4), size * random.uniform(-0.55, 0.55, 3)
        if kind == 0:
            plate = size[0] * random.uniform((0.15, 0.3, 0.03), (0.4, 1.0, 0.08))
            turn = _about("x", np.pi / 2 * (random.random() < 0.25))
            parts.append(_put(_pillow(plate, 8), at * (0.8, 0, 1), turn))
            continue
        own = size[0] * random.uniform(0.08, 0.3, 3)
        piece = prism(kind == 1, own[[0, 0, 1]]) if kind < 3 else _pillow(own * (0.5, 0.5, 2.5), 4)
        turn = _about("xyz"[random.integers(3)], np.pi / 2)
        axis = random.integers(3)
        at[axis] = np.sign(at[axis]) * size[axis] / 2
        parts += [_put(piece, at * (1, side, 1), turn) for side in (1, -1)[: random.integers(1, 3)]]
    return Thing(parts, 0.45, 0.6)


def _ladle(random: Generator) -> Thing:
    """A spoon, a spatula or a pan: a long, bent handle on a blade or a dish."""
    length, width = random.uniform(0.1, 0.22), random.uniform(0.008, 0.025)
    blade = np.array((random.uniform(0.04, 0.11), random.uniform(0.03, 0.09), 0.006))
    head = _pillow(blade, random.uniform(2, 8))
    if random.random() < 0.3:
        head = _put(vessel(random, blade[0] + 0.02, 0.025).parts[0], (0, 0, -0.02))
    handle = _rod(length, width * random.uniform(0.4, 0.8), width, -random.uniform(0.1, 1))
    turn = _about("y", -random.uniform(0, 0.7)) @ _about("x", np.pi / 2)
    return Thing([head, _put(handle, (0.45 * blade[0], 0, 0), turn)], 0.2, 0.4)


def _household(random: Generator) -> Thing:
    kind = str(random.choice([*HOUSEHOLD, "mug", "mug", "bowl", "bowl", "cup"]))
    scale = random.uniform(0.75, 1.25) * np.array((1, 1, random.uniform(0.8, 1.2)))
    parts = [(v * scale, f) for v, f in HOUSEHOLD[kind].parts(random.uniform)]
    return Thing(parts, 0.25, 0.15, kind in ("mug", "bowl", "cup"))


def package(random: Generator) -> Thing:
    """A carton, a can or a tub."""
    return (_carton, _carton, _carton, _can, _can, _tub)[random.integers(6)](random)


KINDS: dict[Callable[[Generator], Thing], float] = {
    _household: 7,
    _carton: 4,
    _can: 2.5,
    _flask: 2.5,
    _stick: 2,
    _tongs: 2,
    _toy: 2.5,
    _machine: 2.5,
    _ladle: 1.2,
    _pouch: 1.5,
    _fruit: 1.5,
    block: 1,
    vessel: 1,
    _tub: 1,
    _blister: 1,
    _drill: 1.5,
    _brick: 0.7,
    _ring: 0.5,
}
"""How often each is drawn."""


def any_thing(random: Generator) -> Thing:
    weights = np.array(list(KINDS.values()))
    return list(KINDS)[random.choice(len(KINDS), p=weights / weights.sum())](random)
