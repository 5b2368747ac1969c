"""A cell's collision model and reach, generated from its meshes and cached on disk."""

import hashlib
import io
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.links import group_parts, link_bodies, set_link_margins
from tamp_sampler_ros.collision.model import ARM, BODY, DOF, JOINT, CollisionModel
from tamp_sampler_ros.collision.seed_table import build_seed_table
from tamp_sampler_ros.geometry.gjk import PIECE, VERTEX, Hulls
from tamp_sampler_ros.geometry.pieces import HullStore
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.paths import cache_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors.parallel_gripper import Hand, measure_hand
from tamp_sampler_ros.robot.kinematics import forward
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.tree import dof_records, joint_records

RECORDS = {
    "joints": JOINT,
    "dofs": DOF,
    "arms": ARM,
    "bodies": BODY,
    "pieces": PIECE,
    "vertices": VERTEX,
}


@dataclass(frozen=True)
class Robot:
    """`world` has no objects. Its body b is link `links[b]`; mesh part i is in `body_of[i]`."""

    cell: Cell
    world: CollisionModel
    links: list[str]
    body_of: Any
    hands: tuple[Hand, ...]
    postures: Any

    @cached_property
    def shapes(self) -> list[list[tuple[Any, Array]]]:
        """For each body its real Coal shapes, with their poses in its frame."""
        meshes, shapes = Meshes(self.cell), [list[tuple[Any, Array]]() for _ in self.links]
        at_home = self.world.bodies["world"]
        placed = zip(meshes.parts, meshes.poses(self.cell.home), self.body_of, strict=True)
        for part, pose, body in placed:
            shapes[body].append((part.shape, invert(at_home[body]) @ pose))
        return shapes

    @cached_property
    def shoulders(self) -> list[tuple[list[float], list[float], float]]:
        """For each arm, the corners of the box in which its shoulder moves, and its reach."""
        boxes = []
        for arm in self.world.arms:
            low, high = arm["shoulder"].copy(), arm["shoulder"].copy()
            if arm["base"] >= 0:
                slides = self.world.dofs[arm["base"] : arm["base"] + 2]
                low[:2] += slides["lower"]
                high[:2] += slides["upper"]
            boxes.append((low.tolist(), high.tolist(), float(arm["reach"])))
        return boxes

    @cached_property
    def moved_by(self) -> list[Any]:
        """For each arm, flags for the dofs that move its hand."""
        return [self.world.dofs["arms"] >> arm & 1 > 0 for arm in range(len(self.hands))]

    @cached_property
    def own(self) -> list[Any]:
        """For each arm, flags for the dofs that move its hand alone, but for a mobile base's."""
        flags = [self.world.dofs["arms"] == 1 << arm for arm in range(len(self.hands))]
        for mine, base in zip(flags, self.world.arms["base"], strict=True):
            if base >= 0:
                mine[base : base + 3] = False
        return flags


def _generate(cell: Cell) -> dict[str, Any]:
    meshes, store = Meshes(cell), HullStore()
    if not meshes.parts:
        raise InputError("robots: the URDF has no collision geometry")
    joints, ours_T_pin = joint_records(cell)
    forward(joints, cell.home)
    groups, checked = group_parts(cell, meshes)
    bodies, pieces = link_bodies(meshes, groups, joints, ours_T_pin, store)
    arms, margins = np.zeros(len(cell.arms), ARM), np.zeros(checked.shape)
    world = CollisionModel(
        joints, dof_records(cell), arms, bodies, pieces, store.hulls, margins, cell.file.clearance
    )
    set_link_margins(world, checked, cell.home)
    hands = [measure_hand(meshes, arm) for arm in cell.arms.values()]
    arrays = world._asdict() | store.hulls._asdict()
    del arrays["hulls"]
    arrays["postures"] = [
        build_seed_table(world, cell, *hand, ours_T_pin) for hand in enumerate(hands)
    ]
    arrays["names"] = [meshes.parts[group[0]].link for group in groups]
    body_of = {part: body for body, group in enumerate(groups) for part in group}
    arrays["body_of"] = [body_of[part] for part in range(len(meshes.parts))]
    return arrays | {f.name: [getattr(hand, f.name) for hand in hands] for f in fields(Hand)}


def _fingerprint(cell: Cell) -> str:
    """Of all that the model is made from, this package's code included."""
    digest = hashlib.sha256(cell.description.text.encode())
    digest.update(cell.file.model_dump_json(include={"arms", "home", "clearance"}).encode())
    digest.update(repr(sorted(map(sorted, cell.description.exempt))).encode())
    digest.update(repr(dof_records(cell).tolist()).encode())
    meshes = {Path(mesh.attrib["filename"]) for mesh in cell.description.urdf.iter("mesh")}
    for path in (*sorted(meshes), *sorted(Path(__file__).parent.glob("*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


def load_robot(cell: Cell) -> Robot:
    path = cache_path("robots", f"{_fingerprint(cell)}.npz")
    if not path.exists():
        buffer = io.BytesIO()
        np.savez(buffer, **_generate(cell))
        write_atomically(path, buffer.getvalue())
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    records = {name: arrays[name].astype(kind) for name, kind in RECORDS.items()}
    hulls = Hulls(records.pop("vertices"), arrays["links"])
    world = CollisionModel(
        **records, hulls=hulls, link_margins=arrays["link_margins"], clearance=cell.file.clearance
    )
    columns = arrays["tcp_T_hand"], arrays["values"], arrays["gaps"], arrays["tip"].tolist()
    hands = tuple(Hand(*row) for row in zip(*columns, strict=True))
    return Robot(
        cell, world, arrays["names"].tolist(), arrays["body_of"], hands, arrays["postures"]
    )
