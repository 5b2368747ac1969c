"""A cell and a scene under MuJoCo's physics. Hands hold things by friction alone."""

from collections.abc import Mapping

import mujoco
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.figure import Figure
from tamp_sampler_ros.simulation.mujoco.bodies import placed
from tamp_sampler_ros.simulation.mujoco.builder import TIMESTEP, build, leverage
from tamp_sampler_ros.simulation.mujoco.contacts import Contacts
from tamp_sampler_ros.simulation.mujoco.controllers import SimulatedControllers
from tamp_sampler_ros.simulation.mujoco.rendering import Renderer, Rendering

GRIP_FORCE = 20.0  # newtons on each finger, unless the command gives another
STROKE_SECONDS = 0.6  # from open to shut
WATCH = 20  # time steps between two looks for collisions


class World:
    """Time passes only in `step`. One thread at a time may use a world.

    `start` overrides the cell's home. An object that is `held_by` an arm starts squeezed, so
    `start` must put that hand around it. `hits` collects the pairs (link, link or object) that
    have collided. `seed` is that of the camera's noise.
    """

    def __init__(
        self, cell: Cell, scene: Scene, start: Mapping[str, float] | None = None, seed: int = 0
    ) -> None:
        self.cell, self.scene = cell, Scene(objects=scene.objects)
        self.hits: set[tuple[str, str]] = set()
        meshes, things = Meshes(cell), scene.objects + cell.file.fixtures
        self.model = build(meshes, things)
        self.data = mujoco.MjData(self.model)
        self._levers = {name: leverage(meshes, arm) for name, arm in cell.arms.items()}
        self._rows = self.model.actuator_trnid[:, 0]
        self._efforts = self.model.actuator_forcerange[:, 1].copy()
        self._lead = self.model.actuator_biasprm[:, 2] / self.model.actuator_biasprm[:, 1]
        self._contacts = Contacts(cell, things, self.model, self.data)
        self._figure = Figure(meshes)
        self._dozed = np.zeros(self.model.ntree, dtype=bool)
        self._random = np.random.default_rng(seed)
        self._renderers: dict[Camera, Renderer] = {}
        q = cell.configuration(start or {}, "start")
        self.controllers = SimulatedControllers(cell, q)
        self.set_joints(q)
        for thing in scene.objects:
            if thing.held_by:
                self.grip(thing.held_by, cell.arm(thing.held_by).gripper.closed, seconds=TIMESTEP)

    @property
    def time(self) -> float:
        return float(self.data.time)

    @property
    def q(self) -> Array:
        """The measured values of `cell.joints`."""
        return self.data.qpos[self._rows]

    @property
    def velocity(self) -> Array:
        return self.data.qvel[self._rows]

    def step(self, seconds: float) -> None:
        """Let time pass, in whole time steps and at least one."""
        model, data = self.model, self.data
        times = self.time + TIMESTEP * np.arange(max(1, round(seconds / TIMESTEP)))
        q, velocity, acceleration = self.controllers.set_points(times)
        # A servo gives kp (u - q) - kv q'. Critically damped, its inertia is kv² / 4 kp, so this
        # u feeds the wanted velocity and acceleration forward.
        commands = q + self._lead * velocity + self._lead**2 / 4 * acceleration
        for first in range(0, len(commands), WATCH):
            for command in commands[first : first + WATCH]:
                data.ctrl = command
                mujoco.mj_step(model, data)
            self._rouse()
            if data.ncon:
                self.hits |= self._contacts.read()[1]

    def _rouse(self) -> None:
        """Wake each body once after it has fallen asleep, to see whether it really rests.

        MuJoCo judges by speed alone, so what a still hand lets go of would sleep in mid-air.
        """
        asleep = self.data.tree_asleep >= 0
        self.data.qvel[self.model.tree_dofadr[asleep & ~self._dozed]] = 1e-12
        self._dozed = asleep

    def follow(self, move: Move, start: float | None = None) -> None:
        """Command a trajectory that begins at time `start`, by default now."""
        self.controllers.follow(move, self.time if start is None else start, self.time)

    def grip(
        self, arm: str, position: float, force: float = GRIP_FORCE, seconds: float | None = None
    ) -> None:
        """Drive a gripper towards a joint value, pressing with `force` on what is in its way."""
        hand = self.cell.arm(arm)
        now, stroke = self.q[[hand.finger]], abs(hand.gripper.open - hand.gripper.closed)
        effort = min(force * self._levers[arm], self._efforts[hand.finger])
        self.model.actuator_forcerange[hand.finger] = -effort, effort
        seconds = seconds or max(0.1, STROKE_SECONDS * abs(position - now[0]) / stroke)
        self.follow(straight((hand.gripper.joint,), now, np.array([position]), seconds))

    def set_joints(self, q: Array) -> None:
        """Put the robots somewhere at once, to set up a picture. What they held stays behind."""
        count = self.cell.model.nq
        self.data.qpos[:count], self.data.qvel[:count] = self.cell.expand(q), 0.0
        self.controllers.hold(np.arange(len(q)), q)
        mujoco.mj_forward(self.model, self.data)

    def put(self, name: str, pose: Array) -> None:
        """Put a movable object somewhere at once, as a person's hand would."""
        if not self.scene.find(name).movable:
            raise InputError(f"{name!r} is fixed, so it cannot be moved")
        joint = self.data.joint(self.model.body(f"object {name}").jntadr[0])
        joint.qpos, joint.qvel = np.concatenate(list(placed(pose).values())), 0.0
        mujoco.mj_forward(self.model, self.data)

    def overlaps(self, name: str) -> bool:
        """Whether an object that was just `put` is inside something else."""
        contact = self.data.contact
        bodies = self.model.geom_bodyid[contact.geom[contact.dist < -0.001]]
        return bool((bodies == self.model.body(f"object {name}").id).any())

    def holders(self) -> dict[str, set[str]]:
        """For each object that is pinched between two fingers, the arms that hold it."""
        return self._contacts.read()[0]

    def true_scene(self) -> Scene:
        """Where everything really is. For scoring only: no stage of the chain may read it."""
        mujoco.mj_kinematics(self.model, self.data)
        holders, things = self.holders(), []
        for thing in self.scene.objects:
            if thing.movable:
                body, pose = self.data.body(f"object {thing.id}"), np.eye(4)
                pose[:3, :3], pose[:3, 3] = body.xmat.reshape(3, 3), body.xpos
                thing = thing.moved(pose, held_by=min(holders.get(thing.id, ()), default=None))
            things.append(thing)
        return self.scene.model_copy(update={"objects": tuple(things)})

    def view(self, camera: Camera) -> Rendering:
        mujoco.mj_kinematics(self.model, self.data)
        if camera not in self._renderers:
            if len(self._renderers) >= 4:
                del self._renderers[next(iter(self._renderers))]
            self._renderers[camera] = Renderer(self.model, self.data, self._figure, camera)
        return self._renderers[camera].view(self.q)

    def frame(self, camera: Camera, noise: Noise | None = None) -> Frame:
        """What the camera gives now. Keep one `Camera`, since its first frame costs the most."""
        view = self.view(camera)
        color, depth = view.color, np.where(view.depth < np.inf, view.depth, np.float32(0))
        if noise:
            color, depth = noise.spoil(color, depth, self._random)
        return Frame(color, depth, camera.intrinsics, camera.world_T_camera, self.time)

    def labels(self, camera: Camera) -> NDArray[np.int32]:
        """The true image: n + 1 for object n (fixtures come last), -1 for robots, 0 for none."""
        by_geom = np.r_[self._contacts.owner + 1, -1, 0]  # the last two for ROBOT and NONE
        return by_geom.astype(np.int32)[self.view(camera).geom]
