"""The robots' links as bodies, and which of them are checked against each other."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from tamp_sampler_ros.collision.distance import body_gap
from tamp_sampler_ros.collision.margins import EXEMPT, KEYFRAME_PADDING
from tamp_sampler_ros.collision.model import BodyRecord, CollisionModel, blank_bodies, place
from tamp_sampler_ros.geometry.pieces import ConvexPieces, coal_pieces, concatenate, enclose
from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors import EndEffector
from tamp_sampler_ros.robot.meshes import Meshes, collide
from tamp_sampler_ros.robot.records import Joint
from tamp_sampler_ros.robot.tree import ancestors, moving_dofs

MOVING_HULLS, FIXED_HULLS = 6, 32  # the most around one mesh of a link


def _unchecked(cell: Cell, meshes: Meshes) -> set[tuple[int, int]]:
    """Pairs of parts that are adjacent, exempt, in one gripper, or made to touch at home."""
    at, parents, pairs = meshes.poses(cell.home), cell.model.parents, set()
    dofs = [moving_dofs(cell, part.joint) for part in meshes.parts]
    arms = [set(arm.joints) for arm in cell.arms.values()]
    own = [joints - set().union(*(a for a in arms if a is not joints)) for joints in arms]
    sides = [{side for side, joints in enumerate(own) if joints & moved} for moved in dofs]
    for (i, a), (j, b) in combinations(enumerate(meshes.parts), 2):
        two_arms = sides[i] and sides[j] and sides[i] != sides[j]
        if (
            a.joint in (b.joint, parents[b.joint])
            or parents[a.joint] == b.joint
            or frozenset((a.link, b.link)) in cell.description.exempt
            or any(arm.finger in dofs[i] & dofs[j] for arm in cell.arms.values())
            or (not two_arms and collide(a.shape, at[i], b.shape, at[j]))
        ):
            pairs |= {(i, j), (j, i)}
    return pairs


def group_parts(cell: Cell, meshes: Meshes) -> tuple[list[list[int]], Array]:
    """The parts of each body, and whether each pair of bodies is checked.

    The parts of a link form one body, unless they differ in what they are checked against.
    """
    unchecked, count = _unchecked(cell, meshes), len(meshes.parts)
    alike: dict[tuple[str, frozenset[int]], list[int]] = {}
    for i, part in enumerate(meshes.parts):
        others = frozenset(j for j in range(count) if (i, j) in unchecked) | {i}
        alike.setdefault((part.link, others), []).append(i)
    groups = list(alike.values())
    checked = [a is not b and (a[0], b[0]) not in unchecked for a, b in product(groups, repeat=2)]
    return groups, np.reshape(checked, (len(groups), len(groups)))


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
            own.append(coal_pieces(part.shape, MOVING_HULLS if body["moves"] else FIXED_HULLS))
            offsets = own[-1].pieces["offset"]
            offsets[:] = ours_T_pin[joint] @ part.joint_T_part @ offsets
        body["first"] = sum(len(some.pieces) for some in pieces)
        pieces.append(concatenate(own))
        body["end"] = body["first"] + len(pieces[-1].pieces)
        body["offset"], body["half"], body["radius"] = enclose(pieces[-1].pieces)
        body["world"] = joints["world"][joint] @ body["offset"]
        if _keeps_height(cell, joints, joint):
            points = (transform(at[i], triangles(meshes.parts[i].shape)[0]) for i in group)
            body["underside"] = min(some[:, 2].min() for some in points)
    return bodies, concatenate(pieces)


def set_link_margins(world: CollisionModel, checked: Array, home: Array) -> None:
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
