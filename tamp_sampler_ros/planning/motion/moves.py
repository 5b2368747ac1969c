"""One move from rest to rest: straight retreats, a free path, straight approaches, the check."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.continuous import FREE, sweep
from tamp_sampler_ros.collision.tilt import levelled
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.constraints.holding import Burden
from tamp_sampler_ros.planning.constraints.path import tilt_limits
from tamp_sampler_ros.planning.constraints.turns import nearest_turns
from tamp_sampler_ros.planning.failure import (
    Budget,
    MotionPlanner,
    PathNotFound,
    PlanningFailure,
    failure,
)
from tamp_sampler_ros.planning.motion.retreat import escape, out_of_heap, retreats
from tamp_sampler_ros.planning.motion.rrt_connect import connect, shorten
from tamp_sampler_ros.planning.motion.timing import (
    PERIOD,
    round_corners,
    time_path,
    without_repeats,
)
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import Contact, State

GLANCE = 12  # iterations of the path search before the hands are first backed into the open
SHORTENING = 6
NEEDLESS_SWING = 2.0  # radians of a detour, from which it is worth a check of its own
RETIMINGS, RETIMING_MARGIN = 8, 1.02  # for the effort limits; and the factor on each slowdown


class Effort(NamedTuple):
    iterations: tuple[int, ...]
    """Of each further path search, after the hands are backed into the open."""
    opens_late: bool
    """A gripper is set for its next grasp only just before the approach."""
    patient: bool = False
    """A level path is searched for although other keyframes would be the quicker way to one."""
    level: bool = True
    """Objects that are not `upright` are carried level too."""
    wraps: bool = True
    """Of a keyframe's angles that are whole turns apart, each joint takes the nearest."""


EFFORTS = (
    Effort((50,), False),
    Effort((50, 250), True),
    Effort((50, 250, 1500), True, patient=True),
    Effort((50, 250, 1500), True, patient=True, level=False, wraps=False),
)
"""In the order in which they are tried."""


def _foreign_path(
    validator: MotionValidator, ends: Array, motion_planner: MotionPlanner, seconds: float
) -> Array:
    found = motion_planner(
        validator.state.scene_at(ends[0]), ends[0].copy(), ends[1].copy(), max(seconds, 0.0)
    )
    if found is None:
        raise PathNotFound(
            "the external planner found no path", failure(validator.state, validator.label)
        )
    path = np.vstack([ends[0], np.where(validator.moving, found[1:-1], ends[0]), ends[1]])
    dofs = validator.state.world.dofs
    path[1:-1] = np.where(validator.moving, np.clip(path, dofs["lower"], dofs["upper"]), path)[1:-1]
    path = path[
        : shorten(validator.state.world, validator.checks, path, 0, np.empty((3, path.shape[1])))
    ]
    validator.follow("on the external planner's path, with the clearance,", path, PathNotFound)
    return path


def _straightened(validator: MotionValidator, path: Array) -> Array:
    """Each joint that swings far out and back goes straight instead, where that is free."""
    steps = abs(path[1:] - path[:-1])
    swings = steps.sum(axis=0) - abs(path[-1] - path[0])
    for dof in np.flatnonzero(swings > NEEDLESS_SWING).tolist():
        along, straight = np.r_[0.0, steps.max(axis=1).cumsum()], path.copy()
        straight[:, dof] = np.interp(along, along[[0, -1]], path[[0, -1], dof])
        if sweep(validator.state.world, validator.checks, straight)[1] == FREE:
            path = straight
    return path


def free_path(
    validator: MotionValidator, ends: Array, effort: Effort, rounds: int, budget: Budget
) -> Array:
    """Waypoints between the two `ends`, shortened in `rounds`, or with -1 as they were found.

    Raises PlanningFailure with what blocks the straight way.
    """
    world, checks = validator.state.world, validator.checks
    if budget.motion_planner is not None:
        return _foreign_path(
            validator, ends, budget.motion_planner, budget.deadline - time.perf_counter()
        )
    progress, pair = sweep(world, checks, ends)
    if pair == FREE:
        return ends
    if len(checks.tilts):
        path, level = levelled(world, checks.tilts, validator.moving, ends)
        if not (level or effort.patient):  # most likely the wrist must flip between the two ends
            raise validator.blocked("on the way", ends, 0.5, FREE - 1, PathNotFound)
        if level and pair < FREE and sweep(world, checks, path)[1] == FREE:
            return path[: shorten(world, checks, path, 0, np.empty((3, ends.shape[1])))]
    home = nearest_turns(validator.state, validator.state.robot.cell.home, (ends[0] + ends[1]) / 2)
    out, back = ends[:1], ends[1:]
    for attempt, count in enumerate((GLANCE, *effort.iterations)):
        budget.check()
        if attempt == 1:
            out, back = escape(validator, ends[0]), escape(validator, ends[1])[::-1]
        inner = np.array([out[-1], back[0]])
        if attempt == 1 and sweep(world, checks, inner)[1] == FREE:
            path = inner
        else:
            path = connect(world, checks, inner, home, validator.moving, count, budget.seed())
        if len(path):
            path = np.concatenate([out[:-1], path, back[1:]])
            if rounds < 0:
                return path
            length = shorten(world, checks, path, rounds, np.empty((3, ends.shape[1])))
            return _straightened(validator, path[:length])
    raise validator.blocked(
        "no path was found; on the straight way", ends, progress, pair, PathNotFound
    )


def trajectory(state: State, path: Array, radii: Array, slowdown: float) -> tuple[Move, Array]:
    """The timed move, and its points as whole configurations."""
    robot, cell = state.robot, state.robot.cell
    owners = np.left_shift(1, range(len(robot.own))) @ robot.own
    driven, table, points = time_path(
        robot.world.dofs, owners, cell.limits.jerk, path, radii, slowdown
    )
    move = Move.trusted(
        joints=tuple(cell.joints[dof] for dof in driven.tolist()),
        times=PERIOD * np.arange(len(points)),
        positions=table[0],
        velocities=table[1],
        accelerations=table[2],
    )
    return move, points


def _bearable(
    validator: MotionValidator, path: Array, radii: Array, slowdown: float, burden: Burden | None
) -> tuple[Move, Array]:
    """As `trajectory`, slowed further until the joints and the grips bear it."""
    state, label = validator.state, validator.label
    for _ in range(RETIMINGS):
        move, points = trajectory(state, path, radii, slowdown)
        if (
            burden is None
            or (more := burden.slowdown(label, validator.moving, points, PERIOD)) == 1
        ):
            return move, points
        slowdown *= RETIMING_MARGIN * more
    raise PlanningFailure(
        "no timing keeps the effort limits", failure(state, label, limit="effort")
    )


def _checked(
    validator: MotionValidator,
    path: Array,
    burden: Burden | None = None,
    free: MotionValidator | None = None,
    span: range = range(1),
) -> list[Move]:
    """Time the waypoints, of which those in `span` are the `free` path. A result that fails the
    final check is tried again with tighter corners, more slowly."""
    path, first, last = without_repeats(path, span.start, span.stop - 1)
    if len(path) < 2:
        return []
    corners = (first, last) if free else (0, 0)
    radii = round_corners(validator.state.world, (free or validator).checks, path, *corners)
    for share, slowdown in ((1.0, 1.0), (0.3, 1.0), (0.05, 2.0)):
        move, points = _bearable(validator, path, share * radii, slowdown, burden)
        if (error := validator.final_check(points)) is None:
            return [move]
        failed = error
    raise failed


def shape_fingers(
    state: State, label: str, q: Array, arm: int, value: float, near: Sequence[Contact] = ()
) -> tuple[list[Move], Array]:
    """The move of an empty gripper from `q` to a joint value, and where it ends."""
    path = np.array([q, q])
    path[1, state.world.arms["finger"][arm]] = value
    return _checked(MotionValidator(state, label, path[0] != path[1], q, near), path), path[1]


@dataclass
class Mover:
    """A move from `state`, away from the contacts `leaving` and into those `arriving`.

    The dofs flagged in `driven` end at their values in `goal`. The others stay where their
    retreat ends. `forces` has the newtons that each arm's grip then needs.
    """

    state: State
    label: str
    leaving: Sequence[Contact]
    arriving: Sequence[Contact]
    goal: Array
    driven: Flags
    effort: Effort
    budget: Budget
    forces: dict[int, float] = field(default_factory=dict)

    def _timed(
        self,
        validator: MotionValidator,
        path: Array,
        free: MotionValidator | None = None,
        span: range = range(1),
    ) -> list[Move]:
        burden = Burden.of(self.state)
        moves = _checked(validator, path, burden, free, span)
        for arm, force in burden.forces.items():
            self.forces[arm] = max(self.forces.get(arm, 0.0), force)
        return moves

    def _legs(self, start: Array, unshaped: list[Contact]) -> Iterator[tuple[list[Move], Array]]:
        state, robot = self.state, self.state.robot
        moving = self.driven.copy()
        for arm, joints in enumerate(robot.own):
            if self.driven @ joints or any(contact.arm == arm for contact in self.leaving):
                moving |= joints
        exact = not (self.arriving and self.effort.wraps)  # as a goal of joint values is
        goal = nearest_turns(state, np.where(self.driven, self.goal, start), start, exact)
        level = self.effort.level and self.budget.motion_planner is None
        tilts = tilt_limits(state, start, goal, level) if state.attachments else None
        contacts = *self.leaving, *self.arriving
        validator = MotionValidator(state, self.label, moving, start, contacts, goal, tilts=tilts)
        try:
            out = retreats(validator, start, self.leaving, False)
        except PlanningFailure:
            taken = [each for each in self.leaving if each.action == "grasp" and each.rests]
            if len(self.leaving) > 1 or not taken:
                raise
            if (lift := out_of_heap(validator, start, taken[0])) is None:
                raise
            yield self._timed(validator, lift), lift[-1]
            yield from replace(self, leaving=())._legs(lift[-1], unshaped)
            return
        goal = np.where(self.driven, goal, out[-1])
        unchanged = goal.copy()
        for contact in unshaped:
            goal[state.world.arms["finger"][contact.arm]] = contact.released
        back = retreats(validator, goal, self.arriving, True)
        ends = np.array([out[-1], np.where(goal == unchanged, back[-1], unchanged)])
        free, middle = None, ends
        if self.driven.any():
            free = MotionValidator(state, self.label, moving, ends[0], (), ends[1], True, tilts)
            middle = free_path(free, ends, self.effort, SHORTENING, self.budget)
        span = range(len(out) - 1, len(out) + len(middle) - 1)
        if not unshaped:
            yield (
                self._timed(
                    validator, np.concatenate([out[:-1], middle, back[-2::-1]]), free, span
                ),
                goal,
            )
            return
        yield self._timed(validator, np.concatenate([out[:-1], middle]), free, span), (q := ends[1])
        for contact in unshaped:
            moves, q = shape_fingers(state, self.label, q, contact.arm, contact.released, [contact])
            yield moves, q
        yield self._timed(validator, back[::-1]), goal

    def run(self) -> tuple[list[Move], Array]:
        """The moves, and where they end. Raises PlanningFailure.

        A gripper that must open differently for its next grasp does so at once if its hand is
        free, and else just before the approach.
        """
        q, moves, unshaped = self.state.q, [], []
        fingers, busy = self.state.world.arms["finger"], {c.arm for c in self.leaving}
        for contact in self.arriving:
            if contact.action == "grasp" and abs(q[fingers[contact.arm]] - contact.released) > 1e-4:
                if contact.arm in busy or self.effort.opens_late:
                    unshaped.append(contact)
                else:
                    more, q = shape_fingers(
                        self.state, self.label, q, contact.arm, contact.released
                    )
                    moves += more
        for more, end in self._legs(q, unshaped):
            moves, q = moves + more, end
        return moves, q
