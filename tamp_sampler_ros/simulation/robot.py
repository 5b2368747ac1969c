"""A world behind the interface of a real robot, with controllers that can be made to fail."""

from collections.abc import Callable
from typing import Literal, get_args

import numpy as np

from tamp_sampler_ros.execution.hands import openness
from tamp_sampler_ros.execution.trajectory import part, shifted, slowed, straight
from tamp_sampler_ros.execution.transport import ControllerFailure, Measurement
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.simulation.scenarios.disturbances import snatch
from tamp_sampler_ros.simulation.simulator import GRIP_FORCE, Simulator

Defect = Literal["abort", "lag", "deaf", "short", "silent", "jam", "hunt", "miss"]
"""What can be wrong with an arm, until it is mended:

- abort: its controller gives up the move under way, or else the next one, and holds still
- lag: it follows at half speed, as with a speed slider
- deaf: its controller ignores all commands
- short: it ends each move SHORTFALL before the goal
- silent: its joint states stop
- jam: its gripper does not move
- hunt: its gripper swings to and fro and never comes to rest
- miss: just before its next grasp, the object is pulled away
"""
SHORTFALL = 0.015


class SimulatedRobot:
    """A `Transport` on which waiting makes the world's time pass.

    Each of `observers` is called after each wait. `clock_offset` is added to the world's time.
    """

    def __init__(self, world: Simulator) -> None:
        self.world, cell = world, world.cell
        self.controllers: dict[str, tuple[str, ...]] = {}
        self.joints: tuple[str, ...] = ()
        for name, arm in cell.arms.items():  # a shared torso goes to the first arm
            own = tuple(cell.joints[j] for j in arm.joints if cell.joints[j] not in self.joints)
            self.controllers[name], self.joints = own, self.joints + own
        self.defects: dict[str, set[str]] = {name: set() for name in cell.arms}
        self.aborted: set[str] = set()
        self.observers: list[Callable[[], None]] = []
        self.clock_offset = 0.0
        self._ends = dict.fromkeys(cell.arms, -np.inf)
        self._last = Measurement(world.q, np.zeros(len(cell.joints)))

    def replace(self, world: Simulator) -> None:
        """Go on in another world of the same cell, without a jump of the clock."""
        self.clock_offset, self.world = self.now() - world.time, world
        self._ends = dict.fromkeys(self._ends, -np.inf)

    def spoil(self, arm: str, defect: str) -> None:
        if defect not in get_args(Defect):
            raise InputError(unknown("defect", defect, get_args(Defect)))
        self.defects[self.world.cell.arm(arm).name].add(defect)

    def mend(self) -> None:
        for defects in self.defects.values():
            defects.clear()

    def now(self) -> float:
        return self.world.time + self.clock_offset

    def wait(self, seconds: float) -> None:
        for arm, defects in self.defects.items():
            if "abort" in defects and self.under_way(arm):
                self.hold(arm)
                self.aborted.add(arm)
                defects.remove("abort")
        self.world.step(seconds)
        for observer in self.observers:
            observer()

    def under_way(self, arm: str) -> bool:
        """Whether its controller has yet to reach the end of a trajectory."""
        return self.world.time < self._ends[arm]

    def reporting(self) -> np.ndarray:
        """For each of the cell's joints, whether its state is being published."""
        reports = np.ones(len(self.world.cell.joints), dtype=bool)
        for name, arm in self.world.cell.arms.items():
            reports[[*arm.joints, arm.finger]] &= "silent" not in self.defects[name]
        return reports

    def measure(self) -> Measurement:
        reports = self.reporting()
        self._last = Measurement(
            np.where(reports, self.world.q, self._last.q),
            np.where(reports, self.now(), self._last.stamps),
        )
        return self._last

    def follow(self, move: Move, start: float) -> None:
        for arm, joints in self.controllers.items():
            self.command(arm, part(move, joints), start)

    def command(self, arm: str, move: Move, start: float) -> None:
        """Give one arm's controller a trajectory."""
        defects = self.defects[arm]
        self.aborted.discard(arm)
        if "deaf" in defects:
            return
        start -= self.clock_offset
        way = move.positions[-1] - move.positions[0]
        if "short" in defects:
            move = shifted(move, 0 * way, -np.clip(way, -SHORTFALL, SHORTFALL), move.times[-1])
        if "lag" in defects:
            move = slowed(move, 0.5)
        self.world.follow(move, start)
        self._ends[arm] = start + move.times[-1]

    def hold(self, arm: str) -> None:
        """Make one arm's controller drop its trajectory and stay where it is."""
        if "deaf" not in self.defects[arm]:
            joints = np.array([self.world.cell.index[name] for name in self.controllers[arm]])
            self.world.controllers.hold(joints, self.world.q[joints])
            self._ends[arm] = -np.inf

    def grip(self, arm: str, position: float, force: float | None) -> None:
        self.drive(arm, self.world.cell.arm(arm).gripper.closed if force else position, force)

    def drive(self, arm: str, position: float, force: float | None) -> None:
        """Give one gripper's controller a position, and the force that it may use."""
        hand, defects = self.world.cell.arm(arm), self.defects[arm]
        closing = openness(hand.gripper, position) < openness(
            hand.gripper, self.world.q[hand.finger]
        )
        if closing and "miss" in defects and snatch(self.world, arm):
            defects.remove("miss")
        if "hunt" in defects:
            now = self.world.q[[hand.finger]]
            idle = straight((hand.gripper.joint,), now, now, 60.0)
            swing = (position - now) / 4 * np.sin(4 * idle.times)[:, None] ** 2
            self.world.follow(idle.model_copy(update={"positions": now + swing}))
        elif "jam" not in defects:
            self.world.grip(arm, position, force or GRIP_FORCE)

    def failure(self) -> ControllerFailure | None:
        for arm in sorted(self.aborted):
            return ControllerFailure(self.controllers[arm], f"the {arm} arm's controller aborted")
        return None

    def halt(self) -> None:
        for arm in self.controllers:
            self.hold(arm)
