"""Faults by name, for those who test a robot's software against the simulator."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import ZERO, Array, Triple
from tamp_sampler_ros.robot.description import ENDLESS
from tamp_sampler_ros.simulation.cameras import CameraDefect, SimulatedCameras
from tamp_sampler_ros.simulation.robot import Defect, SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.disturbances import knock, shove

Quirk = Literal["shuffled", "split", "nan_velocity", "past_limit", "extra_turn"]
"""Habits of real drivers' joint states, which a program must put up with."""
EVENTS = ("drop", "shove", "bump", "clock_back", "mend")
JUMP, HAIR = 10.0, 2e-4


class JointReport(NamedTuple):
    """One joint state message, for the publisher with that number."""

    publisher: int
    names: list[str]
    positions: Array
    velocities: Array


class Faults:
    """Defects and quirks last until `mend`. The other faults are events."""

    def __init__(self, robot: SimulatedRobot, cameras: SimulatedCameras) -> None:
        self.robot, self.cameras, self.quirks = robot, cameras, set[str]()
        self._random = np.random.default_rng(0)

    def inject(
        self, fault: str, arm: str = "", thing: str = "", offset: Triple = ZERO, camera: str = ""
    ) -> None:
        if fault in get_args(Defect):
            self.robot.spoil(arm, fault)
        elif fault in get_args(Quirk):
            self.quirks.add(fault)
        elif fault in get_args(CameraDefect):
            self.cameras.spoil(camera, fault)
        elif fault == "bump":
            self.cameras.bump(camera, offset)
        elif fault == "drop":
            knock(self.robot.world, arm)
        elif fault == "shove":
            shove(self.robot.world, thing, offset)
        elif fault == "clock_back":
            self.robot.clock_offset -= JUMP
        elif fault == "mend":
            self.robot.mend()
            self.cameras.mend()
            self.quirks.clear()
        else:
            known = get_args(Defect) + get_args(Quirk) + get_args(CameraDefect) + EVENTS
            raise InputError(unknown("fault", fault, known))

    def reports(self) -> list[JointReport]:
        """The joint states as drivers would send them now. Split, each arm has its publisher."""
        world, limits = self.robot.world, self.robot.world.cell.limits
        q, velocity, source = world.q, world.velocity, np.zeros(len(world.q), dtype=int)
        if "past_limit" in self.quirks:
            q = np.where(q > limits.upper - HAIR, limits.upper + HAIR, q)
            q = np.where(q < limits.lower + HAIR, limits.lower - HAIR, q)
        if "extra_turn" in self.quirks:
            q += 2 * np.pi * (limits.upper >= ENDLESS)
        if "nan_velocity" in self.quirks:
            velocity[:] = np.nan
        if "split" in self.quirks:
            for number, arm in enumerate(world.cell.arms.values()):
                source[[*arm.joints, arm.finger]] = number
        joints = np.flatnonzero(self.robot.reporting())
        if "shuffled" in self.quirks:
            self._random.shuffle(joints)
        groups = ((int(n), joints[source[joints] == n]) for n in np.unique(source[joints]))
        return [
            JointReport(number, [world.cell.joints[j] for j in own], q[own], velocity[own])
            for number, own in groups
        ]
