"""The whole chain in one process: simulated robot and cameras, perception, planner, closed loop."""

from collections.abc import Callable, Iterable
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
        """Take a frame with each of the cell file's cameras, those that move first."""
        cameras = self.world.cell.cameras
        self._take(sorted(cameras, key=lambda name: not cameras[name].moves))
        return lambda: True

    def latest(self) -> Percept | None:
        """None only until a camera has given a frame."""
        now = self.robot.now()
        if abs(now - self._followed) >= 0.05:
            self.perceiver.follow(self.world.q)
            self._followed = now
        self._take([n for n in self.cameras.streaming if abs(now - self._taken[n]) >= self.period])
        return self._percept

    def _take(self, names: Iterable[str]) -> None:
        now, world = self.robot.now(), self.world
        for name in names:
            if self._taken[name] != now and (frame := self.cameras.frame(world, name)):
                pose = frame.world_T_camera if name else self.believed
                frame, self._taken[name] = replace(frame, world_T_camera=pose, stamp=now), now
                self._percept = self.perceiver.update(frame, world.q)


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
