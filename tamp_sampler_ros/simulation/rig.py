"""The whole chain in one process: simulated robot and cameras, perception, planner, closed loop."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Plans
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.perceiver import Perceiver, Percept
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.layout import TOPPLE, Layout
from tamp_sampler_ros.simulation.world import World

FOLLOW = 0.05  # seconds between the joint values that perception gets


class SimulatedPerception:
    """Perception on noisy frames, which gets images and joint values only.

    Cameras that stream give a frame every `period` seconds, and all give one on `refresh`. `camera`
    serves a cell that has none, and `believed` is its pose as perception is told it.
    """

    def __init__(
        self, robot: SimulatedRobot, world: World, camera: Camera, period: float = 0.25
    ) -> None:
        self.robot, self.world, self.camera, self.period = robot, world, camera, period
        self.believed: Array = camera.world_T_camera
        self.cameras = SimulatedCameras(world.cell, camera)
        self.perceiver = Perceiver(world.cell)
        self._followed = 0.0
        self._taken = dict.fromkeys(self.cameras.names, -np.inf)
        self._percept: Percept | None = None

    @property
    def streaming(self) -> bool:
        return bool(self.cameras.streaming) or not self.world.cell.cameras

    def refresh(self) -> Callable[[], bool]:
        """Take a frame with each of the cell file's cameras, those that move first.

        The result says whether all were at rest for it, and takes the others' again.
        """
        cameras = self.world.cell.cameras
        awaited = sorted(cameras, key=lambda name: not cameras[name].moves)

        def done() -> bool:
            awaited[:] = [name for name in awaited if not self._take(name, FOLLOW)]
            return not awaited

        self._taken |= dict.fromkeys(awaited, -np.inf)
        done()
        return done

    def latest(self) -> Percept | None:
        """None only until a camera has given a frame."""
        self._follow()
        for name in self.cameras.streaming:
            self._take(name, self.period)
        return self._percept

    def _follow(self) -> None:
        if abs((now := self.robot.now()) - self._followed) >= FOLLOW:
            self.perceiver.follow(self.world.q)
            self._followed = now

    def _take(self, name: str, period: float) -> bool:
        """Take a frame if the last is `period` old. True if no better one is to be had."""
        if abs((now := self.robot.now()) - self._taken[name]) < period:
            return False
        if not (frame := self.cameras.frame(self.world, name)):
            self.perceiver.lose(name, "it is silent")
            return True
        self._follow()
        pose, self._taken[name] = frame.world_T_camera if name else self.believed, now
        frame = replace(frame, world_T_camera=pose, stamp=now)
        self._percept = self.perceiver.update(frame, self.world.q)
        return not self._percept.passing or name in self._percept.left_out


class Rig:
    """Give `loop` a job, and then ask for the `score`."""

    def __init__(
        self,
        cell: Cell,
        layout: Layout,
        planner: Plans,
        settings: ExecutionSettings | None = None,
        logs: Path | None = None,
        seed: int = 0,
    ) -> None:
        self.layout, self.world = layout, World(cell, layout, layout.start, seed)
        self.robot = SimulatedRobot(self.world)
        self.perception = SimulatedPerception(self.robot, self.world, layout.camera.camera())
        self.loop = ClosedLoop(
            Supervisor(cell, self.robot, settings), planner, self.perception, logs
        )

    def score(self) -> tuple[int, int]:
        """The goals that truly hold once things have had time to topple, and all goals."""
        self.world.step(TOPPLE)
        return self.layout.score(self.world.true_scene())
