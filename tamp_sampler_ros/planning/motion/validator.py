"""The collision checks of one move, and the verdict on its final trajectory."""

from collections.abc import Sequence
from itertools import product
from math import degrees

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import mark_contact
from tamp_sampler_ros.collision.continuous import FREE, require, select_pairs, sweep
from tamp_sampler_ros.collision.distance import pair_gap
from tamp_sampler_ros.collision.margins import MESH_STRIDE, START_OVERLAP
from tamp_sampler_ros.collision.model import MATING_CONTACT
from tamp_sampler_ros.collision.move_checks import begin_move, final_sweep
from tamp_sampler_ros.collision.tilt import TiltLimit
from tamp_sampler_ros.model.arrays import Flags, Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.failure import (
    Infeasible,
    PlanningFailure,
    describe_pair,
    failure,
    owners,
    snapshot,
)
from tamp_sampler_ros.planning.state import NOTHING, Contact, State
from tamp_sampler_ros.robot.meshes import collide


def _along(path: Array, progress: float) -> Array:
    row = min(int(progress), len(path) - 2)
    return path[row] + (progress - row) * (path[row + 1] - path[row])


class MotionValidator:
    """Checks the motion of the dofs flagged in `moving`.

    All bodies keep the clearance, except for those of the `contacts`, and those that are closer
    at `start` already. At `goal` that holds for an object that is put down or joined, or for all
    if it is `trusted`, having been checked before. Carried objects keep their `tilts`.
    """

    def __init__(
        self,
        state: State,
        label: str,
        moving: Flags,
        start: Array,
        contacts: Sequence[Contact] = (),
        goal: Array | None = None,
        trusted: bool = False,
        tilts: Records[TiltLimit] | None = None,
    ) -> None:
        self.state, self.label, self.moving, self.contacts = state, label, moving, contacts
        world, palms = state.world, False
        for contact in contacts:
            if contact.thing != NOTHING:
                palms |= not contact.low and state.let_palm_near(contact.arm, contact.thing)
                mark_contact(
                    world, contact.arm, state.body(contact.thing), contact.pose, contact.low
                )
            if contact.mate != NOTHING:
                world.bodies["contact"][[state.body(contact.thing), state.body(contact.mate)]] = (
                    MATING_CONTACT
                )
        self.checks = select_pairs(world, moving)
        if palms:
            world.bodies["finger"][: len(state.robot.links)] = state.robot.world.bodies["finger"]
        if tilts is not None:
            self.checks = self.checks._replace(tilts=tilts)
        begin_move(world, self.checks, start, start[:0] if goal is None else goal, trusted)

    def restart(self, start: Array, goal: Array) -> None:
        """Check another move of the same joints, with no contacts."""
        begin_move(self.state.world, self.checks, start, goal, False)

    def excuse(self, thing: int, others: set[int]) -> None:
        """Leave it to the caller to keep a carried object off some `others`."""
        pairs, owners = self.checks.pairs, self.state.world.bodies["owner"]
        a, b, some = owners[pairs["a"]], owners[pairs["b"]], list(others)
        pairs["nearest"][((a == thing) & np.isin(b, some)) | ((b == thing) & np.isin(a, some))] = -1
        require(self.state.world, self.checks, False)

    def blocked(
        self,
        what: str,
        path: Array,
        progress: float,
        pair: int,
        kind: type[PlanningFailure] = PlanningFailure,
    ) -> PlanningFailure:
        """The failure of a sweep along `path`."""
        state = self.state.copy()
        state.go_to(_along(path, progress))
        if pair < FREE:
            limit = self.checks.tilts[FREE - 1 - pair]
            name, most = state.things[limit["thing"]].id, degrees(limit["most"])
            cause = f"{what} {name} would tilt by over {most:.0f}°"
            return kind(cause, failure(state, self.label, thing=limit["thing"], limit="tilt"))
        bodies = int(self.checks.pairs["a"][pair]), int(self.checks.pairs["b"][pair])
        arm, thing = self.contacts[-1][1:3] if self.contacts else (NOTHING, NOTHING)
        shown = snapshot(state, state.q, dict(enumerate(state.poses)))
        detail = failure(state, self.label, arm, thing, bodies, shown=shown)
        cause = f"{what} {describe_pair(state, state.q, *bodies)}"
        return kind(cause, detail, owners(state, bodies))

    def follow(self, what: str, path: Array, kind: type[PlanningFailure] = PlanningFailure) -> None:
        """Raise PlanningFailure unless `path` is free."""
        progress, pair = sweep(self.state.world, self.checks, path)
        if pair != FREE:
            raise self.blocked(what, path, progress, pair, kind)

    def _meshes_touch(self, pair: int, q: Array) -> bool:
        robot, world = self.state.robot, self.state.world
        bodies = self.checks.pairs[["a", "b"]][pair].item()
        if pair_gap(world, bodies[0], bodies[1], q)[0] > MESH_STRIDE:
            return False
        sides = (
            [(shape, world.bodies["world"][body] @ offset) for shape, offset in robot.shapes[body]]
            for body in bodies
        )
        return any(collide(*a, *b) for a, b in product(*sides))

    def _mesh_contact(self, pair: int, points: Array) -> float | None:
        """How far along `points` the meshes of two links first touch, if they do."""
        world, record = self.state.world, self.checks.pairs[pair]
        dofs = []
        for row in world.bodies["joint"][[record["a"], record["b"]]]:
            while row != record["common"]:
                dofs.append(world.joints["dof"][row])
                row = world.joints["parent"][row]
        turned = np.r_[0.0, np.abs(np.diff(points[:, dofs], axis=0)).sum(axis=1).cumsum()]
        stops = np.linspace(0, turned[-1], 2 + int(turned[-1] / (10 * MESH_STRIDE)))
        for progress in np.interp(stops, turned, np.arange(len(points))).tolist():
            if self._meshes_touch(pair, _along(points, progress)):
                return progress
        return None

    def final_check(self, points: Array) -> PlanningFailure | None:
        """Why a trajectory may not be run, if so. Hulls decide, and meshes where those touch."""
        progress, pair, unproven = final_sweep(self.state.world, self.checks, points)
        if pair != FREE:
            return self.blocked("on the way", points, progress, pair)
        for pair in self.checks.watched[:unproven].tolist():
            if (touching := self._mesh_contact(pair, points)) is not None:
                return self.blocked("on the way", points, touching, pair)
        return None

    def refuse_collision(self, q: Array) -> None:
        """Raise Infeasible if bodies overlap at `q`, which must be this validator's start."""
        pairs, links = self.checks.pairs, len(self.state.robot.links)
        for pair in (pairs["nearest"] <= 0).nonzero()[0].tolist():
            a, b, nearest = pairs[["a", "b", "nearest"]][pair].item()
            harmless = nearest > -START_OVERLAP if a >= links else b < links
            if not harmless or (b < links and self._meshes_touch(pair, q)):
                raise self.blocked("before any motion,", np.array([q, q]), 0.0, pair, Infeasible)
