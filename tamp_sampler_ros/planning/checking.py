"""The collision checks of one move, and the verdict on its final trajectory."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.factors import mark_contact
from tamp_sampler_ros.planning.failure import (
    Impossible,
    Stuck,
    describe_pair,
    failure,
    owners,
    snapshot,
)
from tamp_sampler_ros.planning.state import NOTHING, Contact, State
from tamp_sampler_ros.planning.sweep import FREE, allow_closeness, require, select_pairs, sweep
from tamp_sampler_ros.robot.collision import unmark
from tamp_sampler_ros.robot.meshes import collide
from tamp_sampler_ros.robot.world import MATED

MESH_STRIDE = 0.003  # radians between checks on the meshes themselves
SUNK = -0.004  # a held object may start this deep in what it stands on, as perception has it


class Guard:
    """Checks the motion of the dofs flagged in `moving`.

    All bodies keep the clearance, except for those of the `contacts`, and those that are closer
    at `start` already. At `goal` that holds for an object that is put down or joined, or for all
    if it is `trusted`, having been checked before.
    """

    def __init__(
        self,
        state: State,
        label: str,
        moving: Any,
        start: Array,
        contacts: Sequence[Contact] = (),
        goal: Array | None = None,
        trusted: bool = False,
    ) -> None:
        self.state, self.label, self.moving, self.contacts = state, label, moving, contacts
        world = state.world
        for contact in contacts:
            if contact.thing != NOTHING:
                mark_contact(
                    world, contact.arm, state.body(contact.thing), contact.pose, contact.thin
                )
            if contact.mate != NOTHING:
                world.bodies["snug"][[state.body(contact.thing), state.body(contact.mate)]] = MATED
        self.checks = select_pairs(world, moving)
        allow_closeness(world, self.checks, start, True)
        if goal is not None:
            allow_closeness(world, self.checks, goal, trusted)
        unmark(world.bodies)
        require(world, self.checks, False)

    def blocked(
        self, what: str, path: Array, progress: float, pair: int, kind: type[Stuck] = Stuck
    ) -> Stuck:
        """The failure of a sweep along `path`."""
        state, row = self.state.copy(), min(int(progress), len(path) - 2)
        state.go_to(path[row] + (progress - row) * (path[row + 1] - path[row]))
        bodies = int(self.checks.pairs["a"][pair]), int(self.checks.pairs["b"][pair])
        arm, thing = self.contacts[-1][1:3] if self.contacts else (NOTHING, NOTHING)
        shown = snapshot(state, state.q, dict(enumerate(state.poses)))
        detail = failure(state, self.label, arm, thing, bodies, shown=shown)
        cause = f"{what} {describe_pair(state, state.q, *bodies)}"
        return kind(cause, detail, owners(state, bodies))

    def follow(self, what: str, path: Array) -> None:
        """Raise Stuck unless `path` is free."""
        progress, pair = sweep(self.state.world, self.checks, path)
        if pair != FREE:
            raise self.blocked(what, path, progress, pair)

    def _unproven(self) -> Any:
        """The pairs of links whose hulls are allowed to touch."""
        pairs = self.checks.pairs
        links = pairs["b"] < len(self.state.robot.links)
        return np.flatnonzero(links & (pairs["required"] < pairs["band"]))

    def _meshes_touch(self, q: Array, candidates: Any) -> int:
        robot = self.state.robot
        at, parts = robot.meshes.poses(q), robot.meshes.parts
        for pair in candidates:
            sides = (np.flatnonzero(robot.body_of == self.checks.pairs[end][pair]) for end in "ab")
            for i, j in product(*sides):
                if collide(parts[i].shape, at[i], parts[j].shape, at[j]):
                    return int(pair)
        return FREE

    def final_check(self, points: Array) -> Stuck | None:
        """Why a trajectory may not be run, if so. Hulls decide, and meshes where those touch."""
        world = self.state.world
        require(world, self.checks, True)
        progress, pair = sweep(world, self.checks, points)
        unproven = self._unproven()
        require(world, self.checks, False)
        for row, (start, end) in enumerate(pairwise(points) if len(unproven) else ()):
            for share in np.linspace(0, 1, 2 + int(np.abs(end - start).max() / MESH_STRIDE))[1:]:
                if pair == FREE:
                    progress = row + share
                    pair = self._meshes_touch(start + share * (end - start), unproven)
        return None if pair == FREE else self.blocked("on the way", points, progress, pair)

    def refuse_collision(self, q: Array) -> None:
        """Raise Impossible if bodies overlap at `q`, which must be this guard's start."""
        pairs, links = self.checks.pairs, len(self.state.robot.links)
        for pair in np.flatnonzero(pairs["nearest"] <= 0).tolist():
            a, b, nearest = pairs[["a", "b", "nearest"]][pair].item()
            harmless = nearest > SUNK if a >= links else b < links
            if not harmless or (b < links and self._meshes_touch(q, [pair]) != FREE):
                raise self.blocked("before any motion,", np.array([q, q]), 0.0, pair, Impossible)
