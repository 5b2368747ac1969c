"""A cell and a scene under MuJoCo's physics. Hands hold things by friction alone."""

from collections.abc import Mapping
from functools import cached_property

import mujoco
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.figure import Figure
from tamp_sampler_ros.simulation.mujoco.bodies import placed
from tamp_sampler_ros.simulation.mujoco.builder import TIMESTEP
from tamp_sampler_ros.simulation.mujoco.rendering import NONE, Renderer, Rendering
from tamp_sampler_ros.simulation.simulator import Simulator

WATCH = 20  # time steps between two looks for collisions, at most


class World(Simulator):
    """The embedded simulator."""

    def __init__(
        self, cell: Cell, scene: Scene, start: Mapping[str, float] | None = None, seed: int = 0
    ) -> None:
        super().__init__(cell, scene, start, seed)
        self._lead = self.model.actuator_biasprm[:, 2] / self.model.actuator_biasprm[:, 1]
        self._dozed = np.zeros(self.model.ntree, dtype=bool)

    def step(self, seconds: float) -> None:
        model, data = self.model, self.data
        times = self.time + TIMESTEP * np.arange(max(1, round(seconds / TIMESTEP)))
        q, velocity, acceleration = self.controllers.set_points(times)
        # A servo gives kp (u - q) - kv q'. Critically damped, its inertia is kv² / 4 kp, so this
        # u feeds the wanted velocity and acceleration forward.
        commands = q + self._lead * velocity + self._lead**2 / 4 * acceleration
        for first in range(0, len(commands), WATCH):
            for command in commands[first : first + WATCH]:
                data.ctrl, touches = command, data.ncon
                mujoco.mj_step(model, data)
                if data.ncon > touches:  # a blow can be over before the next look
                    self.hits |= self.contacts.collisions()
            self._rouse()
            self.hits |= self.contacts.collisions()

    def _rouse(self) -> None:
        """Wake each body once after it has fallen asleep, to see whether it really rests.

        MuJoCo judges by speed alone, so what a still hand lets go of would sleep in mid-air.
        """
        asleep = self.data.tree_asleep >= 0
        self.data.qvel[self.model.tree_dofadr[asleep & ~self._dozed]] = 1e-12
        self._dozed = asleep

    def set_joints(self, q: Array) -> None:
        """Put the robots somewhere at once, to set up a picture. What they held stays behind."""
        count = self.cell.model.nq
        self.data.qpos[:count], self.data.qvel[:count] = self.cell.expand(q), 0.0
        self.controllers.hold(np.arange(len(q)), q)
        mujoco.mj_forward(self.model, self.data)

    def put(self, name: str, pose: Array) -> None:
        if not self.scene.find(name).movable:
            raise InputError(f"{name!r} is fixed, so it cannot be moved")
        joint = self.data.joint(self.model.body(f"object {name}").jntadr[0])
        joint.qpos, joint.qvel = np.concatenate(list(placed(pose).values())), 0.0
        mujoco.mj_forward(self.model, self.data)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self.model, self.data, Figure(self.meshes))

    def view(self, camera: Camera) -> Rendering:
        mujoco.mj_kinematics(self.model, self.data)
        return self._renderer.view(camera, self.q)

    def frame(self, camera: Camera, noise: Noise | None = None) -> Frame:
        """What the camera gives now."""
        view = self.view(camera)
        view.depth[view.geom == NONE] = 0
        clean = Frame(view.color, view.depth, camera.intrinsics, camera.world_T_camera, self.time)
        return self._sensed(clean, camera, noise)

    def labels(self, camera: Camera) -> NDArray[np.int32]:
        """The true image: n + 1 for object n (fixtures come last), -1 for robots, 0 for none."""
        by_geom = np.r_[self.contacts.owner + 1, -1, 0]  # the last two for ROBOT and NONE
        return by_geom.astype(np.int32)[self.view(camera).geom]
