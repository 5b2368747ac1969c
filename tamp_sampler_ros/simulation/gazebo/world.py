"""A world whose physics and camera are Gazebo's. Gazebo stays paused until `step` is called."""

from collections.abc import Sequence
from typing import Protocol

import mujoco
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.gazebo.topics import STEP
from tamp_sampler_ros.simulation.gazebo.twin import Twin
from tamp_sampler_ros.simulation.mujoco.bodies import GeomGroup
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.simulator import Simulator

TOUCH = 0.0005  # metres within which a link counts as touching something
PINCH = 0.01  # of a gripper's stroke


class GazeboConnection(Protocol):
    """The way to a running Gazebo. Poses are rows of x, y, z and a quaternion with w last."""

    def start(self, joints: Sequence[str], rest: Array) -> Array:
        """Connect, with set points that move nothing. Returns the poses before the first step."""

    def step(self, joints: Sequence[str], set_points: Array) -> Array:
        """Take a step for each of (positions, velocities, efforts), and return the poses after."""

    def images(self, camera: str) -> tuple[NDArray[np.uint8], NDArray[np.float32], float] | None:
        """That camera's new pair of colour and depth, with its age in simulated seconds."""


class GazeboWorld(Simulator):
    """MuJoCo takes no step here. Its model is posed as Gazebo reports, to tell what touches."""

    def __init__(self, cell: Cell, layout: Layout, link: GazeboConnection, seed: int = 0) -> None:
        super().__init__(cell, layout, layout.start, seed)
        self.link, self.twin = link, Twin(self)
        self.model.geom_margin[self.model.geom_group == GeomGroup.ROBOT] = TOUCH
        # Bullet's contacts have no depth, so fingers are taken to be a little more shut.
        self._pinch = np.zeros(cell.model.nq)
        for arm in cell.arms.values():
            shut = PINCH * (arm.gripper.closed - arm.gripper.open)
            self._pinch += shut * cell.multiplier * (cell.leader == arm.finger)
        self._origin = self.q.copy()
        self._wanted = mujoco.MjData(self.model)
        self._zero = self.data.qpos[: cell.model.nq].copy()
        poses, expected = link.start(self.twin.names, self._set_points(1)), self.twin.poses()
        if poses.shape != expected.shape or not np.allclose(
            poses[:, :3], expected[:, :3], atol=1e-4
        ):
            raise InputError("Gazebo runs another world than this cell and layout, or has run on")
        self._count = len(poses)
        joints = np.arange(cell.model.nq)
        self._slides = self.model.jnt_type[joints] == mujoco.mjtJoint.mjJNT_SLIDE
        self._at_rest = self._relative(poses)

    def _relative(self, poses: Array) -> tuple[Rotation, Array]:
        """Each joint's link in the frame of its parent link."""
        child, parent = poses[self.twin.link_rows], poses[self.twin.parent_rows]
        back = Rotation.from_quat(parent[:, 3:]).inv()
        return back * Rotation.from_quat(child[:, 3:]), back.apply(child[:, :3] - parent[:, :3])

    def _take(self, poses: Array, seconds: float) -> None:
        """Joint values come from the links' poses, which are one snapshot with the objects'."""
        if len(poses) != self._count:
            raise InputError("a model has been added to Gazebo's world, or taken from it")
        data, count = self.data, self.cell.model.nq
        (turn, shift), (turn_0, shift_0) = self._relative(poses), self._at_rest
        motion = np.where(
            self._slides[:, None],
            turn_0.apply(shift - shift_0, inverse=True),
            (turn_0.inv() * turn).as_rotvec(),
        )
        change = self._zero + (motion * self.model.jnt_axis[:count]).sum(axis=1) - data.qpos[:count]
        change -= 2 * np.pi * np.round(change / (2 * np.pi)) * ~self._slides
        data.qpos[:count] += change
        data.qvel[:count] = change / seconds
        data.qpos[count:] = poses[self.twin.object_rows][:, (0, 1, 2, 6, 3, 4, 5)].ravel()
        data.time += seconds
        measured = data.qpos[:count].copy()
        data.qpos[:count] += self._pinch
        mujoco.mj_kinematics(self.model, data)
        mujoco.mj_collision(self.model, data)
        data.qpos[:count] = measured
        self.hits |= self.contacts.collisions()

    def _efforts_for(self, q: Array, velocity: Array, acceleration: Array) -> Array:
        """Inverse dynamics, as a real arm's controller has. Without it the tool sags by 6 mm."""
        cell, model, data = self.cell, self.model, self._wanted
        count, efforts = cell.model.nq, np.empty(model.nv)
        data.qpos[:count] = cell.expand(q)
        data.qvel[:count] = velocity[cell.leader] * cell.multiplier
        data.qacc[:count] = acceleration[cell.leader] * cell.multiplier
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_comVel):
            stage(model, data)
        mujoco.mj_rne(model, data, 1, efforts)
        return np.bincount(cell.leader, efforts[:count] * cell.multiplier).astype(float)

    def _set_points(self, steps: int) -> Array:
        times = self.time + STEP * np.arange(steps)
        q, velocity, acceleration = self.controllers.set_points(times)
        efforts = np.array(list(map(self._efforts_for, q, velocity, acceleration)))
        for arm in self.cell.arms.values():  # a servo presses by how far it is from its set point
            now, finger = self.q[arm.finger], arm.finger
            reach = self.model.actuator_forcerange[finger, 1] / self.twin.stiffness[finger]
            q[:, finger] = q[:, finger].clip(now - reach, now + reach)
        return np.stack((q - self._origin, velocity, efforts), axis=1)

    def step(self, seconds: float) -> None:
        steps = max(1, round(seconds / STEP))
        self._take(self.link.step(self.twin.names, self._set_points(steps)), STEP * steps)

    def frame(self, camera: Camera, noise: Noise | None = None) -> Frame | None:
        """`camera` must be one of the cell's, or the layout's. Where it is is Gazebo's to say."""
        if not (images := self.link.images(camera.name)):
            return None
        color, depth, age = images
        clean = Frame(color, depth, camera.intrinsics, camera.world_T_camera, self.time - age)
        return self._sensed(clean, camera, noise)

    def put(self, name: str, pose: Array) -> None:
        raise InputError("in Gazebo nothing is moved by command")
