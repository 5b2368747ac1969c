"""Choose a home for a drafted cell: one that is free, and from which the arms can work."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np
import pinocchio as pin

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.robot.cell import Arm, Cell
from tamp_sampler_ros.robot.description import read_xml
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.robot.self_collision import SelfCollision
from tamp_sampler_ros.robot.tree import ancestors

HOME_NAMES = ("home", "ready")
AHEAD, ASIDE, ABOVE = 0.42, 0.25, 0.15
"""Where a hand waits: from its shoulder, as shares of its reach. Only two arms stand aside."""
SEEDS = 24
ROOM, NUDGES = 0.15, 16  # a found home stays free in so many postures, up to so many radians off


def _named_states(cell: Cell) -> Iterator[dict[int, float]]:
    """The SRDF's joint values, with each of its states' names in turn counting most."""
    (entry,) = cell.file.robots
    states = (
        read_xml(resolve(entry.srdf), entry.xacro_args).findall("group_state") if entry.srdf else []
    )
    ranked = sorted(states, key=lambda state: state.get("name", "").lower() not in HOME_NAMES)
    names = [state.get("name", "").lower() for state in ranked]
    for name in dict.fromkeys(names[:1] + [name for name in names if name in HOME_NAMES]):
        values: dict[int, float] = {}
        for state in sorted(ranked, key=lambda state: state.get("name", "").lower() != name):
            for joint in state.findall("joint"):
                if (number := cell.index.get(joint.get("name", ""))) is not None:
                    try:
                        values.setdefault(number, float(joint.get("value", "")))
                    except ValueError:
                        raise InputError(f"{entry.srdf}: {joint.get('name')}: no number") from None
        yield values


class _Postures:
    """Postures of one arm's own joints, with all others as in `rest`."""

    def __init__(self, cell: Cell, arm: Arm, rest: Array) -> None:
        self._cell, self._arm, self._rest, self._data = cell, arm, rest, cell.model.createData()
        shared = {j for other in cell.arms.values() if other is not arm for j in other.joints}
        self.dofs = [joint for joint in arm.joints if joint not in shared] or list(arm.joints)
        self._tcp = cell.model.getBodyId(arm.tcp)
        chain = ancestors(cell, cell.model.frames[self._tcp].parentJoint)
        self._rows = [row for row in chain if cell.leader[row - 1] in self.dofs]
        lower, upper = cell.limits.lower[self.dofs], cell.limits.upper[self.dofs]
        self._middle = np.where(upper - lower > 2 * np.pi, rest[self.dofs], (lower + upper) / 2)
        self._low = np.maximum(lower, self._middle - np.pi)
        self._high = np.minimum(upper, self._middle + np.pi) + 1e-9
        self._draws = np.random.default_rng(0).uniform(self._low, self._high, (500, len(lower)))
        points = np.array([self._chain(values)[0] for values in self._draws])
        self.shoulder = points[:, min(1, len(self._rows) - 1)].mean(axis=0)
        self._reach = float(np.linalg.norm(points[:, -1] - self.shoulder, axis=1).max())

    def _chain(self, values: Array) -> tuple[Array, Array]:
        """Where its joints and then its TCP are, and which way the hand points."""
        q = self._rest.copy()
        q[self.dofs] = values
        pin.forwardKinematics(self._cell.model, self._data, self._cell.expand(q))
        tcp = pin.updateFramePlacement(self._cell.model, self._data, self._tcp)
        joints = [self._data.oMi[row].translation for row in self._rows]
        return np.array([*joints, tcp.translation]), tcp.rotation @ self._arm.approach

    def _faults(self, values: Array, target: Array) -> Array:
        """The hand off `target` or not pointing down, an elbow low, joints near their limits."""
        points, approach = self._chain(values)
        sunk = np.minimum(points[2:, 2] - self.shoulder[2], 0.0) / self._reach
        turned = (values - self._middle) / (self._high - self._low) * 2
        missed = (points[-1] - target) / self._reach
        return np.r_[3 * missed, approach - (0, 0, -1), sunk, 0.1 * turned, 0.5 * turned**5]

    def best(self, side: float) -> list[Array]:
        """Local optima from several seeds, best first, and then postures at random."""
        from scipy.optimize import least_squares  # slow to import

        target = self.shoulder + self._reach * np.array((AHEAD, side * ASIDE, ABOVE))
        bounds = self._low, self._high
        found = [
            least_squares(self._faults, seed, bounds=bounds, args=(target,), max_nfev=30).x
            for seed in self._draws[:SEEDS]
        ]
        distinct = {tuple(values.round(1)): values.round(3).clip(*bounds) for values in found}
        candidates = [*distinct.values(), *self._draws.round(3).clip(*bounds)]
        return sorted(candidates, key=lambda v: float(np.square(self._faults(v, target)).sum()))


def _searched(cell: Cell, rest: Array) -> Iterator[Array]:
    """Configurations in which the hands are ahead of the robot and point down, best first."""
    arms = [_Postures(cell, arm, rest) for arm in cell.arms.values()]
    middle = np.mean([arm.shoulder[1] for arm in arms])
    lists = [arm.best(np.sign(round(arm.shoulder[1] - middle, 3))) for arm in arms]
    for ranks in islice(sorted(product(*(range(len(own)) for own in lists)), key=sum), 2000):
        q = rest.copy()
        for arm, own, rank in zip(arms, lists, ranks, strict=True):
            q[arm.dofs] = own[rank]
        yield q


def find_home(cell: Cell) -> Array:
    """The SRDF's state called home or ready, else its first, if that is free and has the hands
    above the robot's base. Otherwise a free posture is searched for. Raises InputError."""
    lower, upper = cell.limits.lower, cell.limits.upper
    contacts = SelfCollision(Meshes(cell, envelopes=True))
    fingers = [arm.finger for arm in cell.arms.values()]
    moved = sorted({joint for arm in cell.arms.values() for joint in arm.joints})
    rest = cell.home.clip(lower, upper)
    rest[moved] = np.where((lower <= 0) & (upper >= 0), 0.0, (lower + upper) / 2)[moved]
    for values in _named_states(cell):
        q = rest.copy()
        q[list(values)] = list(values.values())
        q[fingers] = cell.home[fingers]
        q = q.clip(lower, upper)
        posed = all(values.keys() & arm.joints for arm in cell.arms.values())
        up = all(cell.tcp_pose(arm, q)[2, 3] > cell.file.robots[0].xyz[2] for arm in cell.arms)
        if posed and up and not contacts.colliding(q):
            return q
    shared = list(set(moved).intersection(*(arm.joints for arm in cell.arms.values())))
    if len(cell.arms) > 1:  # a torso has room either way
        rest[shared] = ((lower + upper) / 2)[shared]
    nudges = np.zeros((NUDGES, len(rest)))
    nudges[:, moved] = np.random.default_rng(0).uniform(-1, 1, (NUDGES, len(moved)))
    nudges *= ROOM * np.minimum(1.0, (upper - lower) / np.pi)  # less for a joint that slides
    free, pair = None, None
    for q in _searched(cell, rest):
        if contact := contacts.colliding(q):
            pair = pair or contact
        elif not any(contacts.colliding((q + nudge).clip(lower, upper)) for nudge in nudges):
            return q
        elif free is None:
            free = q
    if free is None:
        assert pair
        raise InputError(
            f"no free home was found: {pair[0]} and {pair[1]} collide. If they are built to "
            "overlap, give an SRDF that disables their collisions"
        )
    return free
