"""Seeded shelves before one Panda, in a room, for the cell panda_wrist_camera."""

from collections.abc import Iterator
from math import pi
from typing import Any

import numpy as np

from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.simulation.scenarios.household import household
from tamp_sampler_ros.simulation.scenarios.layout import Layout

BOARD = 0.018  # metres thick
ROOM_WIDTH, FLOOR, CEILING = 2.8, -0.75, 1.6
OTHER_COLORS = ("yellow", "blue", "purple")
FETCH = Place(place={"color": "red"}, onto={"color": "green"})
"""What the robot is asked. A layout's own goal says the same by true ids."""


def _block(name: str, frame: Array, xyz: tuple[float, ...], *size: Any) -> SceneObject:
    block = SceneObject(id=name, shape="box", size=size, xyz=(0, 0, 0), fixed=True)
    return block.moved(frame @ from_xyz_rpy(xyz))


def _painted(thing: SceneObject, color: str) -> SceneObject:
    return thing.model_copy(update={"attributes": {"color": color}})


def _at(bearing: float, distance: float, turn: float = 0.0) -> Array:
    """A frame on the table, whose x points away from the robot but for `turn`."""
    return from_xyz_rpy(rpy=(0, 0, bearing)) @ from_xyz_rpy((distance, 0, 0), (0, 0, turn))


def room(width: float = ROOM_WIDTH) -> Iterator[SceneObject]:
    """A floor, a ceiling and walls about the origin. Space is seen free only before a surface."""
    for name, z in (("floor", FLOOR - 0.05), ("ceiling", CEILING + 0.05)):
        yield _block(name, np.eye(4), (0, 0, z), width, width, 0.1)
    for side in range(4):
        middle, height = (0.05, 0, (FLOOR + CEILING) / 2), CEILING - FLOOR
        yield _block(f"wall_{side}", _at(side * pi / 2, width / 2), middle, 0.1, width, height)


def hidden_obstacle(random: np.random.Generator, x: float, y: float, lowest: float) -> SceneObject:
    """A rod or a lamp that hangs from the ceiling down to the height `lowest`."""
    radius, height = random.choice((0.012, 0.025, 0.05)), CEILING - lowest
    form: dict[str, Any] = {
        "radius": float(radius),
        "height": height,
        "xyz": (x, y, lowest + height / 2),
    }
    return _painted(SceneObject(id="hidden_obstacle", shape="cylinder", fixed=True, **form), "gray")


def _item(name: str, random: np.random.Generator, frame: Array) -> SceneObject:
    """A can, a carton, a bottle or a cup that stands on `frame`."""
    kind, height = random.integers(4), random.uniform(0.1, 0.16)
    form: dict[str, Any]
    if kind == 0:
        form = {"shape": "cylinder", "radius": random.uniform(0.022, 0.033), "height": height}
    elif kind == 1:
        size = random.uniform(0.04, 0.08), random.uniform(0.035, 0.06), height
        form = {"shape": "box", "size": size}
    else:
        thing = household(("bottle", "cup")[kind - 2], int(random.integers(1000)))
        return thing.moved(frame @ thing.pose, id=name)
    pose = from_xyz_rpy((0, 0, height / 2), (0, 0, random.uniform(-0.4, 0.4)))
    return SceneObject(id=name, xyz=(0, 0, 0), **form).moved(frame @ pose)


def shelf_layout(seed: int) -> Layout:
    """A red object stands among others between two boards, and is to go onto a green stand.

    At home the camera looks down, and sees neither. With an odd seed, an obstacle hangs beside the
    way from the one to the other, outside the cell's free zone.
    """
    random = np.random.default_rng([seed, 15])
    between, side = random.uniform, random.choice((-1, 1))
    bearing, front = between(-0.7, 0.7), between(0.58, 0.66)
    depth, width = between(0.24, 0.32), between(0.55, 0.8)
    level, opening = between(0.26, 0.42), between(0.3, 0.38)
    frame, top = _at(bearing, front, between(-0.15, 0.15)), level + opening + BOARD
    furniture = [_block("back", frame, (depth + BOARD / 2, 0, top / 2), BOARD, width, top)]
    for name, z in (("board", level), ("top_board", top)):
        furniture.append(_block(name, frame, (depth / 2, 0, z - BOARD / 2), depth, width, BOARD))
    for name, way in (("left_side", 1), ("right_side", -1)):
        middle = depth / 2, way * (width + BOARD) / 2, top / 2
        furniture.append(_block(name, frame, middle, depth, BOARD, top))
    wood = str(random.choice(("brown", "white", "#c8a878")))
    across = between(-1, 1) * (width / 2 - 0.2)
    places = [across, *(across + way * between(0.16, 0.22) for way in (-1, 1))]
    things = []
    for color, y in zip(("red", *random.permutation(OTHER_COLORS)), places, strict=False):
        if abs(y) < width / 2 - 0.06:
            spot = frame @ from_xyz_rpy((between(0.06, 0.12), y, level))
            things.append(_painted(_item(f"{color}_thing", random, spot), str(color)))
    away, height = bearing + side * between(1.1, 1.5), between(0.06, 0.12)
    spot = _at(away, between(0.56, 0.66)) @ from_xyz_rpy((0, 0, height / 2))
    stand = SceneObject(id="stand", shape="box", size=(0.16, 0.16, height), xyz=(0, 0, 0))
    things.append(_painted(stand.moved(spot), "green"))
    if seed % 2:
        x, y, _ = _at(bearing + side * between(0.55, 0.8), between(0.535, 0.56))[:3, 3]
        things.append(hidden_obstacle(random, x, y, between(0.25, 0.45)))
    table = _block("table", np.eye(4), (0.3, 0, -0.025), 1.7, 2.1, 0.05)
    objects = table, *room(), *(_painted(part, wood) for part in furniture), *things
    return Layout(objects=objects, goals=(Place(place="red_thing", onto="stand"),))
