"""The robots' links as bodies, and which of them are checked against each other."""

from collections.abc import Sequence

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import ENVELOPE
from tamp_sampler_ros.collision.distance import body_gap
from tamp_sampler_ros.collision.margins import EXEMPT, KEYFRAME_PADDING
from tamp_sampler_ros.collision.model import BodyRecord, CollisionModel, blank_bodies, place
from tamp_sampler_ros.geometry.enclosures import mesh_pieces
from tamp_sampler_ros.geometry.pieces import ConvexPieces, coal_pieces, concatenate, enclose
from tamp_sampler_ros.model.arrays import Flags, Records
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors import EndEffector
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.records import Joint
from tamp_sampler_ros.robot.self_collision import SelfCollision
from tamp_sampler_ros.robot.tree import ancestors, moving_dofs

MOVING_HULLS, FIXED_HULLS = 6, 32  # the most around one mesh of a link


def group_parts(meshes: Meshes) -> tuple[list[list[int]], Flags]:
    """The parts of each body, and whether each pair of bodies is checked.

    The parts of a link form one body, unless they differ in what they are checked against.
    Raises InputError if the robots collide at home.
    """
    contacts = SelfCollision(meshes)
    if pair := contacts.colliding(meshes.cell.home):
        raise InputError(
            f"home: {pair[0]} and {pair[1]} collide there. Choose another home, as `tamp-sampler "
            "init` does, or disable their collisions in the SRDF if they are built to overlap"
        )
    alike: dict[tuple[str, bytes], list[int]] = {}
    for i, part in enumerate(meshes.parts):
        alike.setdefault((part.link, contacts.checked[i].tobytes()), []).append(i)
    firsts = [group[0] for group in alike.values()]
    return list(alike.values()), contacts.checked[np.ix_(firsts, firsts)]


def _keeps_height(cell: Cell, joints: Records[Joint], joint: int) -> bool:
    rows = ancestors(cell, joint)
    return np.allclose(np.abs(joints["world"][rows, 2, 2]), ~joints["slides"][rows], atol=1e-6)


def link_bodies(
    meshes: Meshes,
    groups: list[list[int]],
    joints: Records[Joint],
    ours_T_pin: list[Array],
    hands: Sequence[EndEffector],
) -> tuple[Records[BodyRecord], ConvexPieces]:
    """The bodies and their pieces. `joints` must stand at home."""
    cell, at = meshes.cell, meshes.poses(meshes.cell.home)
    bodies, pieces = blank_bodies(len(groups)), list[ConvexPieces]()
    for body, group in zip(bodies, groups, strict=True):
        parts = [meshes.parts[i] for i in group]
        joint, own = parts[0].joint, []
        dofs = moving_dofs(cell, joint)
        body["joint"] = joint
        for number, arm in enumerate(cell.arms.values()):
            body["moves"] |= bool(dofs & {*arm.joints, arm.finger})
            body["finger"] |= parts[0].link in hands[number].contact_links
            if dofs >= set(arm.joints):
                body["hand"] = number
        for part in parts:
            most = MOVING_HULLS if body["moves"] else FIXED_HULLS
            solid = part.primitive
            own.append(mesh_pieces(part.mesh, most) if solid is None else coal_pieces(solid, 1))
            offsets = own[-1].pieces["offset"]
            offsets[:] = ours_T_pin[joint] @ part.joint_T_part @ offsets
        body["first"] = sum(len(some.pieces) for some in pieces)
        pieces.append(concatenate(own))
        body["end"] = body["first"] + len(pieces[-1].pieces)
        body["offset"], body["half"], body["radius"] = enclose(pieces[-1].pieces)
        body["world"] = joints["world"][joint] @ body["offset"]
        if parts[0].link in cell.description.envelopes:
            body["underside"] = ENVELOPE
        elif _keeps_height(cell, joints, joint):
            points = (transform(at[i], meshes.parts[i].mesh[0]) for i in group)
            body["underside"] = min(some[:, 2].min() for some in points)
    return bodies, concatenate(pieces)


def set_link_margins(world: CollisionModel, checked: Flags, home: Array) -> None:
    """The clearance, but less for links of one arm that are built closer together than that."""
    place(world, home)
    world.link_margins[:] = np.where(checked, world.clearance, EXEMPT)
    bodies, arms = world.bodies, world.dofs["arms"][world.joints["dof"]]
    arms[0] = 0
    for row in range(1, len(arms)):
        arms[row] = arms[row] or arms[world.joints["parent"][row]]
    for i, j in zip(*np.nonzero(np.triu(checked)), strict=True):
        if {int(arms[bodies["joint"][k]]) for k in (i, j)} != {1, 2}:
            gap = body_gap(world, bodies[i], bodies[j], 1.0, 1.0)[0]
            spare = gap - 2 * KEYFRAME_PADDING
            world.link_margins[i, j] = min(world.clearance, spare / 2 if spare > 0 else spare)
