"""Getting a hand out of a heap in which it was stopped, and in which no plan can start.

Things slump against the fingers there, and a camera merges the two. The stopped plan's path was
free a moment ago, so the hand leaves by that.
"""

from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.execution.monitors.scene import FRINGE
from tamp_sampler_ros.execution.monitors.scene_changes import beyond, surface_cover
from tamp_sampler_ros.model.goals import MoveJoints
from tamp_sampler_ros.model.plan import Grip, Move, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.task.references import is_loose
from tamp_sampler_ros.robot.cell import Cell

WAYS_OUT = (0.12, 0.2, 0.3, 0.06)  # metres that a hand goes along the path, as they are tried
STRANGE = 0.5  # the share of an object that may be away from all that the plan knew


class StoppedPlan(NamedTuple):
    """A plan that was stopped in the step of this number."""

    problem: Problem
    plan: Plan
    step: int

    @property
    def is_grasping(self) -> bool:
        return self.plan.steps[self.step].action == "grasp"

    def _path(self, cell: Cell, q: Array, step: int) -> Array:
        """The configurations of a step, with the joints that it does not name as in `q`."""
        move = self.plan.steps[step]
        assert isinstance(move, Move)
        path = np.tile(q, (len(move.times), 1))
        path[:, [cell.index[joint] for joint in move.joints]] = move.positions
        return path

    def ways_out(self, cell: Cell, q: Array) -> list[MoveJoints]:
        """Onwards if a hand is just leaving a grasp or a release, and otherwise back."""
        steps, fingers = self.plan.steps, {arm.gripper.joint for arm in cell.arms.values()}
        moves = [
            n for n, s in enumerate(steps) if isinstance(s, Move) and fingers.isdisjoint(s.joints)
        ]
        if not (earlier := [number for number in moves if number <= self.step]):
            return []
        path = self._path(cell, q, last := earlier[-1])
        hands, now = (
            np.array([[cell.tcp_pose(arm, each)[:3, 3] for arm in cell.arms] for each in part])
            for part in (path, [q])
        )
        away = np.linalg.norm(hands - now, axis=2).max(axis=1)
        here = int(abs(path - q).max(axis=1).argmin())
        after_grip = any(isinstance(s, Grip) for s in steps[max([-1, *earlier[:-1]]) + 1 : last])
        leaving = after_grip and last == self.step and away[0] < WAYS_OUT[1]
        ahead = range(here, len(path)) if leaving else range(here, -1, -1)
        rows = (next((row for row in ahead if away[row] > way), ahead[-1]) for way in WAYS_OUT)
        joints = [joint for arm in cell.arms.values() for joint in arm.joints]
        return [
            MoveJoints(joints={cell.joints[joint]: float(path[row, joint]) for joint in joints})
            for row in dict.fromkeys(rows)
        ]

    def knew(self, thing: SceneObject) -> bool:
        """Whether it is only a new estimate of loose things that the plan was made among."""
        if thing.unknown or (thing.solid and thing.fixed) or thing.shape == "mesh":
            return False
        known = [other for other in self.problem.objects if not other.unknown]
        if is_loose(thing) and any(other.id == thing.id for other in known):
            return True
        return bool(beyond(surface_cover(thing)[0], known, FRINGE).mean() < STRANGE)
