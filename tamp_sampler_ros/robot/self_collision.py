"""Which parts of the robots are checked against each other."""

from itertools import combinations

import numpy as np

from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes, collide
from tamp_sampler_ros.robot.tree import ancestors

POSTURES = 256
ALWAYS = 0.95
"""Parts that touch in this share of all postures are built to, as in MoveIt's Setup Assistant."""
MOSTLY = 0.5
"""The same for a pair that the SRDF exempts as `Default`, and so has the maker's word too."""


def _postures(cell: Cell) -> Array:
    """A Latin hypercube, in which each joint takes even steps from one limit to the other."""
    lower, upper = cell.limits.lower, cell.limits.upper
    endless = upper - lower > 4 * np.pi
    lower, upper = np.where(endless, -np.pi, lower), np.where(endless, np.pi, upper)
    return np.random.default_rng(0).permuted(np.linspace(lower, upper, POSTURES), axis=0)


def _ways_up(cell: Cell) -> dict[str, set[str]]:
    """For each link, itself and those between it and the root."""
    joints = cell.description.urdf.findall("joint")
    above = {joint[1].attrib["link"]: joint[0].attrib["link"] for joint in joints}

    def way(link: str) -> list[str]:
        return [link, *way(above[link])] if link in above else [link]

    return {link: set(way(link)) for link in cell.description.links}


class SelfCollision:
    """`checked[i, j]` says whether parts i and j of `meshes` must keep apart.

    They need not if the SRDF says so, if they are in one rigid body or one gripper, if they are the
    two housings of a joint, or if their postures show that they always touch. Other parts with only
    one joint between them are checked if that joint can bring them together.
    """

    def __init__(self, meshes: Meshes) -> None:
        self.meshes, cell = meshes, meshes.cell
        self._postures = np.array([meshes.poses(q) for q in _postures(cell)])
        self._home, self._ways = np.array([meshes.poses(cell.home)]), _ways_up(cell)
        self._solid = {part.link for part in meshes.parts} - cell.description.envelopes
        self._chains = [set(ancestors(cell, part.joint)) for part in meshes.parts]
        bounds = np.array([(p.mesh[0].min(axis=0), p.mesh[0].max(axis=0)) for p in meshes.parts])
        self._centres = np.c_[bounds.mean(axis=1), np.ones(len(bounds))]
        self._radii = 0.505 * np.linalg.norm(np.ptp(bounds, axis=1), axis=1)
        self.checked: Flags = np.zeros((len(bounds),) * 2, bool)
        for i, j in combinations(range(len(bounds)), 2):
            self.checked[i, j] = self.checked[j, i] = self._is_checked(i, j)

    def _touches(self, i: int, j: int, poses: Array, share: float) -> bool:
        """Whether two parts touch in over `share` of the postures that put all parts at `poses`."""
        apart = poses[:, i] @ self._centres[i] - poses[:, j] @ self._centres[j]
        near = poses[np.linalg.norm(apart, axis=1) <= self._radii[i] + self._radii[j]]
        a, b, lacking = self.meshes.parts[i], self.meshes.parts[j], int(share * len(poses)) + 1
        for done, at in enumerate(near):
            if not 0 < lacking <= len(near) - done:
                break
            lacking -= collide(a.shape, at[i], b.shape, at[j])
        return lacking == 0

    def _are_neighbours(self, a: str, b: str) -> bool:
        """Whether no link with geometry lies between two links."""
        shared = self._ways[a] & self._ways[b]
        fork = max(shared, key=lambda link: len(self._ways[link]))
        return (self._ways[a] ^ self._ways[b] | {fork}) & self._solid <= {a, b}

    def _is_checked(self, i: int, j: int) -> bool:
        cell, a, b = self.meshes.cell, self.meshes.parts[i].link, self.meshes.parts[j].link
        description, pair = cell.description, frozenset((a, b))
        joints = self._chains[i] ^ self._chains[j]
        dofs = {int(cell.leader[joint - 1]) for joint in joints}
        if (
            pair in description.exempt
            or (pair & description.envelopes and pair not in description.enabled)
            or any(dofs <= {arm.finger} for arm in cell.arms.values())
        ):
            return False
        if len(joints) == 1 and (
            self._are_neighbours(a, b) or not self._touches(i, j, self._postures, 0.0)
        ):
            return False
        idle = all(dofs.isdisjoint(arm.joints) for arm in cell.arms.values())
        if idle and self._touches(i, j, self._home, 0.0):  # such as a wheel in its arch
            return False
        share = MOSTLY if pair in description.touching else ALWAYS
        return not self._touches(i, j, self._postures, share)

    def colliding(self, q: Array) -> tuple[str, str] | None:
        """Two links that are checked, and touch at `q`."""
        poses = np.array(self.meshes.poses(q))
        centres = np.einsum("nij,nj->ni", poses, self._centres)
        near = (
            np.linalg.norm(centres - centres[:, None], axis=2) <= self._radii + self._radii[:, None]
        )
        for i, j in np.argwhere(np.triu(self.checked & near)).tolist():
            a, b = self.meshes.parts[i], self.meshes.parts[j]
            if collide(a.shape, poses[i], b.shape, poses[j]):
                return a.link, b.link
        return None
