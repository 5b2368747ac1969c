"""A bin with a heap of objects in it, and a tray for them, in reach of dual_panda's left arm."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from tamp_sampler_ros.geometry.scene_image import draw_objects
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.stacking.heaps import heap
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import read_text
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, household
from tamp_sampler_ros.simulation.scenarios.layout import Layout, Viewpoint
from tamp_sampler_ros.simulation.scenarios.shelves import room
from tamp_sampler_ros.simulation.scenarios.tabletop import COLORS, TABLE, laid
from tamp_sampler_ros.simulation.world import World

BIN, BIN_AT, WALL = (0.42, 0.34, 0.12), (0.42, 0.3), 0.008  # metres
TRAY = SceneObject(
    id="tray",
    shape="container",
    size=(0.44, 0.44, 0.05),
    wall=WALL,
    xyz=(-0.14, 0.08, 0.025),
    fixed=True,
)
"""A fixture for the cell."""
EMPTY_IT = Place(place={"in": {"category": "bin"}}, every=True, into=TRAY.id)
DROPS = 8  # of one object, before the bin counts as full
FALL, SETTLE = 0.8, 2.0  # seconds for each object, and for the whole heap
MESHES = (".obj", ".ply", ".stl")


def _bin(random: np.random.Generator) -> SceneObject:
    x, y = np.add(BIN_AT, random.uniform(-0.02, 0.02, 2)).tolist()
    form = {"shape": "container", "size": BIN, "wall": WALL, "attributes": {"color": "green"}}
    pose = {"xyz": (x, y, BIN[2] / 2), "rpy": (0, 0, random.uniform(-0.1, 0.1))}
    return SceneObject.model_validate({"id": "bin", "fixed": True} | form | pose)


def _scans(folder: Path, count: int, random: np.random.Generator) -> list[SceneObject]:
    """Mesh files in metres. An `object.json` beside one may give its `mass` and `color`."""
    files = sorted(path for path in folder.rglob("*") if path.suffix.lower() in MESHES)
    if not files:
        raise InputError(f"{folder}: it has no file that ends in {', '.join(MESHES)}")
    things = []
    for number, index in enumerate(random.choice(len(files), count, len(files) < count)):
        file, facts = files[index], {"mass": 0.15, "color": str(random.choice(COLORS))}
        with suppress(InputError):
            facts |= json.loads(read_text(file.with_name("object.json")))
        name = file.stem if file.parent == folder else file.parent.name
        form = {"mesh": str(file.resolve()), "attributes": {"color": facts["color"]}}
        fields = {"id": f"{name}_{number}", "shape": "mesh", "xyz": (0, 0, 0)} | form
        things.append(SceneObject.model_validate(fields | {"mass": facts["mass"]}))
    return things


def _generated(count: int, random: np.random.Generator) -> list[SceneObject]:
    kinds = random.choice([kind for kind in HOUSEHOLD if kind != "plant"], count).tolist()
    things = (household(kind, int(random.integers(1000))) for kind in kinds)
    return [o.model_copy(update={"id": f"{o.id}_{n}"}) for n, o in enumerate(things)]


def _dropped(
    cell: Cell, bin_: SceneObject, things: Sequence[SceneObject], random: np.random.Generator
) -> list[SceneObject]:
    """The objects as they lie after falling into the bin one by one, turned any way."""
    bench = TABLE.model_copy(update={"id": "bench", "size": (1, 10, 0.05), "xyz": (3, 0, -0.025)})
    waiting = [laid(thing, 3, 0.45 * number - 4.5) for number, thing in enumerate(things)]
    world = World(cell, Layout(objects=(TABLE, bench, bin_, *waiting)))
    for _ in range(DROPS):
        now = [thing for thing in world.true_scene().objects if thing.movable]
        if not (outside := [thing for thing in now if thing not in heap(bin_, now)]):
            return now
        for thing in outside:
            shape = shape_of(thing)
            pose = from_xyz_rpy(rpy=random.uniform(-1, 1, 3) * (np.pi, 0.3, np.pi))
            pose[:3, 3] = bin_.xyz + random.uniform(-1, 1, 3) * (0.1, 0.07, 0)
            pose[:3, 3] -= pose[:3, :3] @ shape.centre
            pose[2, 3] = shape.reach(-pose[2, :3]) + BIN[2]
            world.put(thing.id, pose)
            while world.overlaps(thing.id):
                pose[2, 3] += 0.02
                world.put(thing.id, pose)
            world.step(FALL)
        world.step(SETTLE)
    raise InputError(f"count: {len(things)} of these objects do not stay in the bin")


def _post(cell: Cell, others: Sequence[SceneObject], random: np.random.Generator) -> SceneObject:
    """A short one behind the bin or a tall one beside it, of which the fixed camera sees nothing.

    It keeps out of the space that the cell declares free.
    """
    camera = Viewpoint().camera()
    solids = [*others, *(cell.file.free_space or ())]
    heights, reach = ((0.05, 0.2), 0.15) if random.random() < 0.5 else ((0.25, 0.6), 0.4)
    while True:
        (x, y), height = random.uniform((-0.42, -0.3), (0.82, 0.88)), random.uniform(*heights)
        size, axis = (0.04, 0.04, height), np.linspace((x, y, 0.01), (x, y, height), 12)
        post = SceneObject(id="post", shape="box", size=size, xyz=(x, y, height / 2), fixed=True)
        local = ((axis - each.pose[:3, 3]) @ each.pose[:3, :3] for each in solids)
        gaps = [shape_of(o).signed_distance(p).min() for o, p in zip(solids, local, strict=True)]
        inside = any(shape_of(o).covers(o.pose, axis[0], 0.035) for o in others)
        if min(gaps) > 0.035 and min(gaps[: len(others)]) < reach and not inside:
            image = draw_objects([post, *others], camera.world_T_camera, camera.lens, pinhole=True)
            if not (image.labels == 1).any():
                return post


def filled_bin(
    cell: Cell, seed: int, count: int = 10, meshes: Path | None = None, post: bool = False
) -> Layout:
    """`count` objects from a folder of `meshes`, or generated ones, and maybe a hidden `post`."""
    random = np.random.default_rng([seed, 15])
    bin_ = _bin(random)
    things = _scans(meshes, count, random) if meshes else _generated(count, random)
    things = _dropped(cell, bin_, things, random)
    posts = [_post(cell, (bin_, TRAY), random)] if post else []
    return Layout(objects=(TABLE, bin_, *posts, *things, *room()))
