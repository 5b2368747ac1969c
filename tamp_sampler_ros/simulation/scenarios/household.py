"""Generated household objects, of a size and build that vary with a seed.

Each is a mesh file in the cache. As in most scans and CAD files, its origin is not its centre: it
lies under a vessel's foot, and at the end of a tool's handle.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.triangles import SIDES, Triangles, join, loft
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.paths import cache_path
from tamp_sampler_ros.simulation.mesh_files import write_mesh
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.tabletop import COLORS, Crowded, Tabletop, laid

Between = Callable[[float, float], float]
"""Draws a number from a range."""
TRAY = {"shape": "container", "size": (0.3, 0.22, 0.03), "wall": 0.006}
ATTEMPTS = 200  # at a layout, before the table counts as too small


def _revolved(profile: Sequence[tuple[float, float]] | Array) -> Triangles:
    """About z, from pairs (radius, z) that go up its outside and then down any inside."""
    return loft(True, np.array(profile)[:, (0, 0, 1)] * (2, 2, 1))


def _vessel(outside: Sequence[tuple[float, float]] | Array, wall: float) -> Triangles:
    inside = np.array(outside)[::-1] - (wall, 0.0)
    inside[:, 1] = inside[:, 1].clip(min=wall)
    return _revolved(np.vstack((outside, inside)))


def _swept(path: Array, across: Array | float, deep: Array | float) -> Triangles:
    """An ellipse along a `path` (n, 2) of x and z. Its radii lie `across` that plane and in it."""
    count = len(path)
    ring, faces = loft(True, [(2, 2, 0)] * count)
    along = np.gradient(path, axis=0)
    normal = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    u, v, _ = ring.reshape(count, SIDES, 3).T
    x, z = path.T[:, None] + normal.T[:, None] * u * deep
    return np.stack((x, v * across, z)).T.reshape(-1, 3), faces


def _turned(mesh: Triangles, xyz: Sequence[float], rpy: Sequence[float]) -> Triangles:
    return transform(from_xyz_rpy(xyz, rpy), mesh[0]), mesh[1]


def _mug(between: Between) -> list[Triangles]:
    radius, height, wall = between(0.036, 0.046), between(0.08, 0.105), between(0.004, 0.006)
    turn = np.linspace(-np.pi / 2, np.pi / 2, 11)
    out, up = between(0.028, 0.036) * np.cos(turn), 0.3 * height * np.sin(turn)
    handle = _swept(np.c_[radius - 0.002 + out, 0.52 * height + up], between(0.006, 0.008), 0.004)
    return [_vessel([(radius - 0.003, 0), (radius, 0.006), (radius, height)], wall), handle]


def _bowl(between: Between) -> list[Triangles]:
    radius, height, turn = between(0.06, 0.085), between(0.045, 0.065), np.linspace(0, 1.3, 7)
    rise = (1 - np.cos(turn)) / (1 - np.cos(turn[-1]))
    outside = np.c_[radius * (0.45 + 0.55 * np.sin(turn) / np.sin(turn[-1])), height * rise]
    wall = between(0.004, 0.006)
    inward = np.gradient(outside, axis=0)[:, ::-1] * (-1, 1)
    inside = outside + wall * inward / np.linalg.norm(inward, axis=1, keepdims=True)
    inside[0, 1] = wall
    return [_revolved(np.vstack((outside, inside[::-1])))]


def _cup(between: Between) -> list[Triangles]:
    foot, height = between(0.022, 0.029), between(0.065, 0.11)
    return [_vessel([(foot, 0), (foot + between(0.006, 0.012), height)], 0.003)]


def _bottle(between: Between) -> list[Triangles]:
    radius, neck, height = between(0.026, 0.034), between(0.012, 0.015), between(0.15, 0.22)
    shoulder = between(0.55, 0.68)
    radii = radius - 0.003, radius, radius, 0.8 * radius, neck, neck, neck + 0.002, neck + 0.002
    shares = 0, 0.03, shoulder, shoulder + 0.08, 0.86, 0.92, 0.92, 1
    return [_revolved(np.c_[radii, np.multiply(shares, height)])]


def _apple(between: Between) -> list[Triangles]:
    radius, turn = between(0.029, 0.036), np.linspace(0.1, np.pi - 0.1, 15)
    dimples = 1 - 0.3 * np.exp(-((np.sin(turn) / 0.4) ** 2))
    rise = -between(0.95, 1.15) * np.cos(turn) * dimples
    return [_revolved(radius * np.c_[np.sin(turn), rise - rise.min()])]


def _banana(between: Between) -> list[Triangles]:
    length, bend, along = between(0.15, 0.2), between(1.0, 1.6), np.linspace(-0.5, 0.5, 13)
    path = length / bend * np.c_[np.sin(bend * along), 1 - np.cos(bend * along)]
    radii = between(0.016, 0.019) * (1 - 0.7 * (2 * along) ** 4)
    return [_turned(_swept(path, 0.9 * radii, radii), (0, 0, 0.016), (np.pi / 2, 0, 0))]


def _hammer(between: Between) -> list[Triangles]:
    length, head, half = between(0.19, 0.25), between(0.075, 0.095), between(0.011, 0.014)
    handle = _swept(np.c_[(0, 0.6 * length, length - half + 0.001), [half] * 3], 0.013, 0.009)
    face, peen = (2 * half, 2 * half), (0.006, 2 * half)
    rings = [(*face, -0.45 * head), (*face, 0.2 * head), (*peen, 0.55 * head)]
    return [handle, _turned(loft(False, rings), (length, 0, half), (np.pi / 2, 0, 0))]


def _screwdriver(between: Between) -> list[Triangles]:
    grip, blade, radius = between(0.085, 0.11), between(0.07, 0.11), between(0.013, 0.016)
    x = 0, 0.008, grip - 0.012, grip, grip + 0.001, grip + blade - 0.012, grip + blade
    radii = np.array((0.7 * radius, radius, radius, 0.6 * radius, 0.003, 0.003, 0.001))
    deep = radii.clip(max=0.8 * radius)  # flattened, so that it does not roll away
    return [_swept(np.c_[x, np.full(len(x), deep.max())], radii.clip(min=0.003), deep)]


def _plant(between: Between) -> list[Triangles]:
    foot, height, along = between(0.027, 0.032), between(0.055, 0.07), np.linspace(0, 1, 7)
    parts, leaves = [_revolved([(foot, 0), (foot + 0.005, height)])], int(between(5, 9))
    for number in range(leaves):
        out, up = between(0.04, 0.09), between(0.06, 0.14)
        path = np.c_[0.008 + out * along**2, height - 0.002 + up * np.sin(1.9 * along)]
        leaf = _swept(path, 0.002 + between(0.008, 0.013) * np.sin(np.pi * along**1.5), 0.0015)
        heading = 2 * np.pi * (number + between(-0.3, 0.3)) / leaves
        parts.append(_turned(leaf, (0, 0, 0), (0, 0, heading)))
    return parts


class HouseholdKind(NamedTuple):
    parts: Callable[[Between], list[Triangles]]
    kilograms: tuple[float, float]


HOUSEHOLD = {
    "mug": HouseholdKind(_mug, (0.2, 0.35)),
    "bowl": HouseholdKind(_bowl, (0.15, 0.3)),
    "cup": HouseholdKind(_cup, (0.04, 0.12)),
    "bottle": HouseholdKind(_bottle, (0.1, 0.5)),
    "apple": HouseholdKind(_apple, (0.1, 0.18)),
    "banana": HouseholdKind(_banana, (0.1, 0.16)),
    "hammer": HouseholdKind(_hammer, (0.25, 0.45)),
    "screwdriver": HouseholdKind(_screwdriver, (0.06, 0.12)),
    "plant": HouseholdKind(_plant, (0.15, 0.3)),
}


def form(kind: str, random: np.random.Generator) -> dict[str, Any]:
    """The fields of a scene's object that give it a shape of that kind, and a mass."""
    if kind not in HOUSEHOLD:
        raise InputError(unknown("household object", kind, HOUSEHOLD))
    parts, kilograms = HOUSEHOLD[kind]
    file = write_mesh(join(parts(random.uniform))[:2], cache_path("household"))
    return {"shape": "mesh", "mesh": str(file), "mass": round(random.uniform(*kilograms), 3)}


def household(
    kind: str, seed: int = 0, x: float = 0.0, y: float = 0.0, yaw: float = 0.0
) -> SceneObject:
    """One of HOUSEHOLD, whose id is its kind. It rests on z = 0 with its middle over (x, y).

    It has a `mass`, and so is loose.
    """
    random = np.random.default_rng(seed)
    shape, color = form(kind, random), str(random.choice(COLORS))
    return laid(
        SceneObject(id=kind, xyz=(0, 0, 0), attributes={"color": color}, **shape), x, y, yaw
    )


def scatter(
    seed: int, kinds: Sequence[str] = tuple(HOUSEHOLD), gap: float = 0.03, tray: bool = False
) -> Layout:
    """Objects of these `kinds`, in that order after the table, in reach of the cell dual_panda.

    The circles around them are `gap` metres apart. With `tray`, a tray follows them in the list,
    and the goals put each of them into it.
    """
    top = Tabletop(seed, gap)
    forms = [(kind, form(kind, top.random)) for kind in kinds] + [("tray", TRAY)] * tray
    for _ in range(ATTEMPTS):
        with suppress(Crowded):
            for number, (kind, shape) in reversed(list(enumerate(forms))):  # the tray first
                top.add(kind, top.colors[number % len(top.colors)], top.side(), **shape)
            things = top.objects[:0:-1]
            goals = [Place(place=thing.id, into=things[-1].id) for thing in things[:-1] if tray]
            return Layout(objects=(top.objects[0], *things), goals=tuple(goals))
        del top.objects[1:]
    raise InputError(f"kinds: the table has no room for {len(forms)} objects, {gap:g} m apart")
