"""A cell's inertias, and those of its effort limits that can be believed."""

import logging
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.model.arrays import Records
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.dynamics import GRAVITY, INERTIA, Inertia, gravity_efforts
from tamp_sampler_ros.robot.tree import ancestors, joint_records

POSTURES = 400  # over which an arm's own weight is sampled
MOSTLY = 0.9  # the share of them in which an arm collapses, if its limits are placeholders
LIGHTEST_ARM = 0.25  # kg at its hand, that an arm without inertias is taken to weigh
OUTREACH = 0.4  # metres from an arm's last joint to its load, for `easy_loads`


class Dynamics(NamedTuple):
    inertias: Records[Inertia]
    limits: Array
    """For each dof of an arm, in N·m or N. Infinite for the others, and where none is known."""
    easy_loads: list[float]
    """For each arm, the kilograms that it holds in any posture. Negative if it cannot be empty."""


def _inertias(cell: Cell, ours_T_pin: list[Array]) -> Records[Inertia]:
    inertias = np.zeros(cell.model.njoints, INERTIA)
    for record, given, turn in zip(inertias, cell.model.inertias, ours_T_pin, strict=True):
        principal = np.eye(4)
        moments, principal[:3, :3] = np.linalg.eigh(given.inertia)
        principal[:3, 3] = given.lever
        record["mass"], record["moments"] = given.mass, moments.clip(min=0)
        record["principal"] = turn @ principal
    return inertias


@lru_cache(maxsize=16)
def dynamics_of(cell: Cell) -> Dynamics:
    """An arm has no limits if they would not let it stand at home, or in hardly any posture.

    Such figures are placeholders, or are meant for motors that springs relieve of the arm's weight.
    """
    joints, ours_T_pin = joint_records(cell)
    inertias, given = _inertias(cell, ours_T_pin), cell.limits.effort
    lower = np.maximum(cell.limits.lower, cell.home - np.pi)
    upper = np.minimum(cell.limits.upper, cell.home + np.pi)
    postures = lower + (upper - lower) * np.random.default_rng(0).random((POSTURES, len(lower)))
    postures[0] = cell.home
    limits, easy_loads = np.full(len(given), np.inf), []
    for arm in cell.arms.values():
        chain = ancestors(cell, cell.model.frames[cell.model.getBodyId(arm.tcp)].parentJoint)
        weighed, dofs = inertias.copy(), list(arm.joints)
        weighed["mass"][chain[-1]] += max(LIGHTEST_ARM - inertias["mass"][chain].sum(), 0.0)
        own = abs(gravity_efforts(joints, weighed, postures))
        over = own[:, dofs] > given[dofs]
        if (weak := over[0] | (over.mean(axis=0) > MOSTLY)).any():
            dof = dofs[weak.argmax()]
            logging.getLogger(__name__).warning(
                "arms.%s: its effort limits are not kept, since that of %s (%g) would not hold "
                "the arm's own weight",
                *(arm.name, cell.joints[dof], given[dof]),
            )
            easy_loads.append(np.inf)
            continue
        limits[dofs] = given[dofs]
        beyond = joints["length"][chain].sum() - joints["length"][chain].cumsum() + OUTREACH
        levers, driving = np.where(joints["slides"][chain], 1.0, beyond), joints["dof"][chain]
        spare = given[driving] - 1.1 * own.max(axis=0)[driving]
        easy_loads.append(float((spare / (GRAVITY * levers)).min()))
    return Dynamics(inertias, limits, easy_loads)
