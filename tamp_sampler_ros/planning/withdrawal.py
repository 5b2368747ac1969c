"""Straight ways out of contact. An approach is such a way, run backwards."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.checking import Guard
from tamp_sampler_ros.planning.failure import Stuck, failure
from tamp_sampler_ros.planning.lines import parting, trace
from tamp_sampler_ros.planning.state import NOTHING, Contact, State
from tamp_sampler_ros.planning.sweep import FREE, crowded, sweep

STEP = 0.025  # metres between waypoints
SHORTEST = 0.05
UP = np.array([0.0, 0.0, 1.0])
_LENGTHS = STEP * np.arange(1, 13)[:, None]


def _ways(
    state: State, q: Array, contact: Contact, loaded: bool, far: bool
) -> tuple[list[Array], float]:
    """The hand's shifts along each way that is worth trying, and how far it should go at least."""
    hand = state.hand(contact.arm, q)
    back = -hand[:3, 0]
    if not loaded:
        half = np.array(state.things[contact.thing].extent) / 2
        depth = np.abs(back @ contact.pose[:3, :3]) @ half + back @ (contact.pose - hand)[:3, 3]
        length = min(depth, 0.06) + float(state.robot.hands[contact.arm].tip) + 0.015
        rising = (back + UP) / max(np.linalg.norm(back + UP), 1e-9)
        return [_LENGTHS * way for way in (back, rising, UP)], max(length, SHORTEST)
    if contact.mate != NOTHING:
        way = np.array(parting(state.world, state.body(contact.thing), state.body(contact.mate), q))
        ways = [way, back, contact.pose[:3, 2], -contact.pose[:3, 2]]
        return [_LENGTHS * way for way in ways], SHORTEST
    ways = [_LENGTHS * UP]
    if (flat := np.hypot(back[0], back[1])) > 0.3:  # out of a shelf: lift a little, then back
        lift = (state.world.clearance + 0.007) * UP
        ways.insert(0 if far else 1, lift + (_LENGTHS - STEP) * (back - back[2] * UP) / flat)
    return ways, SHORTEST


def _withdrawal(guard: Guard, q: Array, contact: Contact, loaded: bool, far: bool) -> Array:
    """The shortest way after which hand and load have their clearance, or if `far` the longest."""
    state, world = guard.state, guard.state.world
    joints = state.robot.own[contact.arm]
    if joints.sum() < 6:
        joints = state.robot.moved_by[contact.arm]
    ways, length = _ways(state, q, contact, loaded, far)
    wanted, blocked, stubs = ceil(length / STEP - 0.01), None, []
    for shifts in ways:
        for count in (len(shifts),) if far else (wanted, len(shifts)):
            path = trace(world, contact.arm, joints, q, shifts[:count])
            progress, pair = sweep(world, guard.checks, path)
            if pair != FREE:
                blocked = blocked or (path, progress, pair)
            last = len(path) - 1 if pair == FREE else int(progress - 0.2)
            ends = range(last, 0, -1) if far else range(max(min(wanted, last), 1), last + 1)
            end = next(
                (n for n in ends if crowded(world, guard.checks, contact.arm, path[n]) == FREE), 0
            )
            if end >= wanted:
                return path[: end + 1]
            if end:
                stubs.append(path[: end + 1])
            if last < count:
                break
    if stubs:
        return max(stubs, key=len)
    if blocked:
        raise guard.blocked("on the straight way there or back,", *blocked)
    cause = f"the {state.arm_name(contact.arm)} arm cannot move its hand straight there or back"
    raise Stuck(cause, failure(state, guard.label, contact.arm, contact.thing, limit="reach"))


def withdrawals(
    guard: Guard, q: Array, contacts: Sequence[Contact], arriving: bool, effort: int
) -> Array:
    """Checked waypoints that start at `q` and take each hand out of its contact, all at once."""
    paths = []
    for contact in contacts:
        loaded = contact.action != ("grasp" if arriving else "release")
        if contact.thing != NOTHING and (not loaded or contact.rests or contact.mate != NOTHING):
            paths.append(_withdrawal(guard, q, contact, loaded, effort > 0))
    if len(paths) == 1:
        return paths[0]
    rows = np.arange(max(map(len, paths), default=1))
    joint = q + sum(
        (path[np.minimum(rows, len(path) - 1)] - q for path in paths), 0 * rows[:, None]
    )
    if paths or arriving:
        guard.follow(
            "at the goal," if arriving else "on leaving,", joint if paths else joint[[0, 0]]
        )
    return joint
