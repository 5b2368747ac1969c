"""Path queries in one scene, without objects to handle."""

import time
from contextlib import suppress
from random import Random

import numpy as np

from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.planning.failure import Budget, BudgetExhausted, PlanningFailure
from tamp_sampler_ros.planning.motion.moves import EFFORTS, SHORTENING, free_path
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import State
from tamp_sampler_ros.robot.cell import OVERSHOOT


class FreeSpace:
    """Made by `Planner.among`. It serves one thread at a time."""

    def __init__(self, state: State, moving: Flags) -> None:
        self._validator = MotionValidator(state, "path", np.ones_like(moving), state.q)
        self._validator.moving, self._random = moving, Random()

    def path(
        self, start: Array, goal: Array, seed: int = 0, timeout: float = 10.0, short: bool = True
    ) -> Array | None:
        """Untimed waypoints (n, joints) that keep the clearance, or None.

        `start` and `goal` have a value for each of the cell's joints.
        """
        validator, dofs = self._validator, self._validator.state.world.dofs
        if np.shape(start) != (len(dofs),) or np.shape(goal) != (len(dofs),):
            raise InputError(f"start and goal need {len(dofs)} joint values each")
        ends = np.array([start, goal], float)
        inside = ends.clip(dofs["lower"], dofs["upper"])
        if not np.abs(ends - inside).max() <= OVERSHOOT:
            raise InputError("start and goal must be within the joint limits")
        ends[1] = inside[1]
        self._random.seed(int(seed))
        budget = Budget(self._random, time.perf_counter() + timeout)
        validator.restart(ends[0], ends[1])
        with suppress(PlanningFailure, BudgetExhausted):
            validator.refuse_collision(ends[0])
            validator.follow("at the goal,", ends[[1, 1]])
            while True:
                with suppress(PlanningFailure):
                    return free_path(
                        validator, ends, EFFORTS[-1], SHORTENING if short else -1, budget
                    )
        return None
