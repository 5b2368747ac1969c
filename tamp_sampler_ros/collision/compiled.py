"""A cell's collision model and reach, generated from its meshes and cached on disk."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.links import group_parts, link_bodies, set_link_margins
from tamp_sampler_ros.collision.model import BODY, CollisionModel
from tamp_sampler_ros.collision.seed_table import build_seed_table
from tamp_sampler_ros.geometry.gjk import PIECE, VERTEX, Hulls
from tamp_sampler_ros.model.arrays import Flags, Indices, Singles
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.robot.cache import cached_arrays
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors import EndEffector, end_effectors
from tamp_sampler_ros.robot.kinematics import forward
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.records import ARM, DOF, JOINT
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
    body_of: Indices
    hands: tuple[EndEffector, ...]
    postures: Singles

    @cached_property
    def shapes(self) -> list[list[tuple[Any, Array]]]:
        """For each body its real Coal shapes, with their poses in its frame."""
        meshes = Meshes(self.cell, envelopes=True)
        shapes = [list[tuple[Any, Array]]() for _ in self.links]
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
    def moved_by(self) -> list[Flags]:
        """For each arm, flags for the dofs that move its hand."""
        return [self.world.dofs["arms"] >> arm & 1 > 0 for arm in range(len(self.hands))]

    @cached_property
    def own(self) -> list[Flags]:
        """For each arm, flags for the dofs that move its hand alone, but for a mobile base's."""
        flags = [self.world.dofs["arms"] == 1 << arm for arm in range(len(self.hands))]
        for mine, base in zip(flags, self.world.arms["base"], strict=True):
            if base >= 0:
                mine[base : base + 3] = False
        return flags


def _generate(cell: Cell) -> dict[str, Any]:
    meshes = Meshes(cell, envelopes=True)
    if not meshes.parts:
        raise InputError("robots: the URDF has no collision geometry")
    hands = list(end_effectors(cell).values())
    joints, ours_T_pin = joint_records(cell)
    forward(joints, cell.home)
    groups, checked = group_parts(meshes)
    bodies, (pieces, hulls) = link_bodies(meshes, groups, joints, ours_T_pin, hands)
    arms, margins = np.zeros(len(cell.arms), ARM), np.zeros(checked.shape)
    world = CollisionModel(
        joints, dof_records(cell), arms, bodies, pieces, hulls, margins, cell.file.clearance
    )
    set_link_margins(world, checked, cell.home)
    arrays = world._asdict() | hulls._asdict()
    del arrays["hulls"]
    arrays["postures"] = [
        build_seed_table(world, cell, *hand, ours_T_pin) for hand in enumerate(hands)
    ]
    arrays["names"] = [meshes.parts[group[0]].link for group in groups]
    body_of = {part: body for body, group in enumerate(groups) for part in group}
    return arrays | {"body_of": [body_of[part] for part in range(len(meshes.parts))]}


def load_robot(cell: Cell) -> Robot:
    arrays = cached_arrays(cell, "model", lambda: _generate(cell))
    records = {name: arrays[name].astype(kind) for name, kind in RECORDS.items()}
    hulls = Hulls(records.pop("vertices"), arrays["links"])
    world = CollisionModel(
        **records, hulls=hulls, link_margins=arrays["link_margins"], clearance=cell.file.clearance
    )
    hands = tuple(end_effectors(cell).values())
    return Robot(
        cell, world, arrays["names"].tolist(), arrays["body_of"], hands, arrays["postures"]
    )
