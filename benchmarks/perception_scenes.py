"""Seeded scenes for perception, and how far a percept is from the truth."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, scatter

TABLE = SceneObject(id="table", shape="box", size=(1.6, 1.8, 0.04), xyz=(0.1, 0, -0.02), fixed=True)
COLORS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "white", "black")
KINDS = {  # the least and the greatest side, radius and height, or size
    "cube": ("box", [0.04], [0.055]),
    "box": ("box", [0.03, 0.05, 0.07], [0.06, 0.12, 0.18]),
    "stand": ("cylinder", [0.045, 0.012], [0.06, 0.03]),
    "can": ("cylinder", [0.025, 0.06], [0.05, 0.18]),
    "roll": ("cylinder", [0.025, 0.1], [0.04, 0.2]),  # lying
    "cup": ("container", [0.035, 0.05], [0.08, 0.1]),
    "tray": ("container", [0.1, 0.08, 0.04], [0.18, 0.14, 0.07]),
}
MIDDLE = np.array((0.3, 0.0, 0.0))


def camera_at(distance: float, elevation: float = 48, azimuth: float = 0) -> Camera:
    """A camera that looks at the objects from that many metres and degrees."""
    up, around = np.radians((elevation, azimuth))
    away = np.array((np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)))
    return Camera.looking(MIDDLE + distance * away, MIDDLE)


def nudged(pose: Array, metres: float, degrees: float, random: np.random.Generator) -> Array:
    shift, axis = (way / np.linalg.norm(way) for way in random.normal(size=(2, 3)))
    change = from_xyz_rpy(shift * metres)
    change[:3, :3] = cv2.Rodrigues(axis * np.radians(degrees))[0]
    return pose @ change


def _outline(thing: SceneObject) -> Array:
    """Points round an object's footprint, anticlockwise."""
    length, width, height = thing.extent
    if thing.round and not thing.rpy[1]:
        turn = np.arange(16) * np.pi / 8
        return thing.xyz[:2] + np.c_[np.cos(turn), np.sin(turn)] * length / 2 / np.cos(np.pi / 16)
    half = np.array((height if thing.round else length, width)) / 2
    c, s = np.cos(thing.rpy[2]), np.sin(thing.rpy[2])
    return thing.xyz[:2] + np.array(((1, 1), (-1, 1), (-1, -1), (1, -1))) * half @ ((c, s), (-s, c))


def _gap(a: SceneObject, b: SceneObject) -> float:
    """The widest gap between two footprints along the normal of an edge."""
    first, second = _outline(a), _outline(b)
    gaps = []
    for ours, theirs in ((first, second), (second, first)):
        edges = np.roll(ours, -1, 0) - ours
        normals = edges[:, ::-1] * (1, -1) / np.hypot(*edges.T)[:, None]
        gaps.append(((theirs @ normals.T).min(0) - (ours * normals).sum(1)).max())
    return float(max(gaps))


def _draw(random: np.random.Generator, kind: str, name: str) -> SceneObject:
    """An object of that kind on the table's origin."""
    shape, least, most = KINDS[kind]
    sizes = random.uniform(least, most).tolist()
    sizes = random.permutation(sizes).tolist() if kind == "box" else sizes
    if len(sizes) == 2:
        form = {"shape": shape, "radius": sizes[0], "height": sizes[1]}
    else:
        form = {"shape": shape, "size": sizes * 3 if kind == "cube" else sizes}
    form["wall"] = 0.005 if shape == "container" else None
    rpy = (0, np.pi / 2 if kind == "roll" else 0, random.uniform(-np.pi, np.pi))
    height = 2 * form["radius"] if kind == "roll" else form.get("height") or form["size"][2]
    color = {"color": str(random.choice(COLORS))}
    return SceneObject(id=name, xyz=(0, 0, height / 2), rpy=rpy, attributes=color, **form)


def _at(thing: SceneObject, x: float, y: float, lift: float = 0.0) -> SceneObject:
    return thing.model_copy(update={"xyz": (float(x), float(y), thing.xyz[2] + lift)})


def spread_out(seed: int, kinds: tuple[str, ...] = ("cube", "stand") * 3) -> Scene:
    """Objects 8 cm or more apart."""
    random, things = np.random.default_rng(seed), []
    while len(things) < len(kinds):
        thing = _draw(random, kinds[len(things)], f"{kinds[len(things)]}_{len(things)}")
        thing = _at(thing, *random.uniform((0.15, -0.42), (0.55, 0.42)))
        if all(_gap(thing, other) > 0.08 for other in things):
            things.append(thing)
    return Scene(objects=(*things, TABLE))


def cluttered(seed: int, count: int = 16) -> Scene:
    """Mixed objects pushed together until they touch, with about a fifth on top of others."""
    random, low, high = np.random.default_rng(seed), [], []
    kinds = ("box", "box", "box", "cube", "can", "can", "roll", "cup", "cup", "tray")
    while len(low) + len(high) < count:
        kind = str(random.choice(kinds))
        thing = _draw(random, kind, f"{kind}_{len(low) + len(high)}")
        bases = [b for b in low if b.id.startswith("box") and min(b.extent[:2]) > 0.05]
        if bases and random.random() < 0.3:
            base = bases[random.integers(len(bases))]
            thing = _at(thing, *(base.xyz[:2] + random.uniform(-0.02, 0.02, 2)), base.extent[2])
            taller = [other for other in low if 2 * other.xyz[2] > base.extent[2]]
            if all(_gap(thing, other) > 0 for other in high + taller):
                high.append(thing)
            continue
        turn, least = random.uniform(0, 2 * np.pi), random.choice((0.0, 0.0, 0.01, 0.03))
        reach = 0.0
        while True:
            moved = _at(thing, MIDDLE[0] + reach * np.cos(turn), reach * np.sin(turn))
            short = least - min((_gap(moved, other) for other in low + high), default=1.0)
            if short <= 0:
                break
            reach += short + 0.0005
        if reach < 0.32:
            low.append(moved)
    return Scene(objects=(*low, *high, TABLE))


def household_table(seed: int) -> Scene:
    """Ten household objects, and then the table."""
    table, *things = scatter(seed, (*HOUSEHOLD, "mug")).objects
    return Scene(objects=(*things, table))


def surface_error(found: SceneObject, true: SceneObject) -> float:
    """Metres, from above: the median gap between two tops, or if more the mean one of outlines."""
    camera = SceneCamera(xyz=(*found.xyz[:2], 2), span=(0.4, 0.4), pixels=(400, 400))
    ours, theirs = (render(camera, [thing]).depth for thing in (found, true))
    both, either = (ours > 0) & (theirs > 0), (ours > 0) | (theirs > 0)
    rings = cv2.findContours((theirs > 0).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[
        0
    ]
    outline = 0.001 * (either & ~both).sum() / sum(cv2.arcLength(ring, True) for ring in rings)
    return max(float(np.median(abs(ours - theirs)[both])), outline)


def _paired(found: NDArray, truth: NDArray) -> tuple[Array, Array, Array, Array]:
    """The pixels of each true and found object; what each true one shares with its pair; its F."""
    table = np.zeros((truth.max() + 1, found.max() + 1))
    np.add.at(table, (truth.ravel(), found.ravel()), 1)
    wanted, given, common = table[1:].sum(1), table[:, 1:].sum(0), table[1:, 1:]
    measure = 2 * common / np.maximum(wanted[:, None] + given, 1)
    rows, columns = linear_sum_assignment(measure, maximize=True)
    shared, each = np.zeros((2, len(wanted)))
    shared[rows], each[rows] = common[rows, columns], measure[rows, columns]
    return wanted, given, shared, each


def count_extras(found: NDArray, truth: NDArray) -> int:
    """How many of the labels that are found pair with no true object: fragments and phantoms."""
    _, given, shared, _ = _paired(found, truth)
    return np.count_nonzero(given) - np.count_nonzero(shared)


def overlap(found: NDArray, truth: NDArray) -> tuple[float, float]:
    """The F-measure of all pixels, and the share of objects with one of at least 0.75.

    Objects are paired one to one. Those that show fewer than 100 pixels are not asked for.
    """
    wanted, given, shared, each = _paired(found, truth)
    good = (each >= 0.75) & (wanted >= 100)
    whole = 2 * shared.sum() / (wanted.sum() + given.sum())
    return float(whole), float(good.sum() / (wanted >= 100).sum())


@dataclass(frozen=True)
class Error:
    """Metres. `turn` is the way that the wrong yaw moves a corner. All infinite if not found."""

    position: float = np.inf
    turn: float = np.inf
    size: float = np.inf


def nearest(scene: Scene, true: SceneObject) -> SceneObject | None:
    """The perceived solid that stands for a true object."""
    movable = [thing for thing in scene.objects if thing.movable]
    best = min(movable, key=lambda t: np.linalg.norm(np.subtract(t.xyz, true.xyz)), default=None)
    close = best and np.linalg.norm(np.subtract(best.xyz, true.xyz)) < min(true.extent) / 2 + 0.005
    return best if close else None


def error(scene: Scene, true: SceneObject) -> Error:
    found = nearest(scene, true)
    if found is None or (found.shape, found.round) != (true.shape, true.round):
        return Error()
    cosines = abs(found.pose[:3, :3].T @ true.pose[:3, :3])
    axes = np.arange(3) if true.round else cosines.argmax(0)
    least = cosines[2, 2] if true.round else cosines.max(0).min()
    return Error(
        float(np.linalg.norm(np.subtract(found.xyz, true.xyz))),
        float(np.arccos(min(least, 1.0)) * np.hypot(*np.sort(true.extent)[1:]) / 2),
        float(abs(np.array(found.extent)[axes] - true.extent).max()),
    )
