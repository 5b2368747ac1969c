"""The whole chain in one process: simulated robot and camera, perception, planner, closed loop."""

from dataclasses import replace
from pathlib import Path

from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Plans
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.perceiver import Perceiver, Percept
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.layout import TOPPLE, Layout
from tamp_sampler_ros.simulation.world import World


class SimulatedPerception:
    """Perception on a noisy frame every `period` seconds. It gets images and joint values only.

    `believed` is the camera pose that perception is told, which need not be the true one.
    """

    def __init__(
        self, robot: SimulatedRobot, world: World, camera: Camera, period: float = 0.25
    ) -> None:
        self.robot, self.world, self.camera, self.period = robot, world, camera, period
        self.believed: Array = camera.world_T_camera
        self.perceiver = Perceiver(robot.world.cell)
        self._followed = 0.0
        self._percept: Percept | None = None

    def latest(self) -> Percept:
        now, world = self.robot.now(), self.world
        if abs(now - self._followed) >= 0.05:
            self.perceiver.follow(world.q)
            self._followed = now
        if self._percept is None or abs(now - self._percept.stamp) >= self.period:
            frame = replace(
                world.frame(self.camera, Noise()), world_T_camera=self.believed, stamp=now
            )
            self._percept = self.perceiver.update(frame, world.q)
        return self._percept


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
