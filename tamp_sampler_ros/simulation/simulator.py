"""The `Simulator` interface, which MuJoCo and Gazebo implement."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace

import mujoco
import numpy as np

from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.goals import handled_by
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.controllers import SimulatedControllers
from tamp_sampler_ros.simulation.mujoco.bodies import mass_of
from tamp_sampler_ros.simulation.mujoco.builder import TIMESTEP, build, leverages
from tamp_sampler_ros.simulation.mujoco.contacts import Contacts

GRIP_FORCE = 20.0  # newtons on each finger, unless the command gives another
STROKE_SECONDS = 0.6  # from open to shut


def _set_loose(scene: Scene) -> tuple[SceneObject, ...]:
    """The objects. An obstacle that a problem's or a layout's goals move is given a mass."""
    handled = handled_by((*getattr(scene, "goals", ()), *getattr(scene, "keyframes", ())))
    return tuple(
        thing.model_copy(update={"mass": mass_of(thing)})
        if thing.id in handled and not (thing.movable or thing.fixed)
        else thing
        for thing in scene.objects
    )


class Simulator(ABC):
    """A cell and a scene under physics, in which hands hold things by friction alone.

    Time passes only in `step`. One thread at a time may use a simulator. Its state is kept in
    MuJoCo's `model` and `data`, whichever engine moves it, and contacts are read from there.

    `start` overrides the cell's home. An object that is `held_by` an arm starts squeezed, so
    `start` must put that hand around it. `hits` collects the pairs that have collided: a link
    or a carried object, and what it met. `seed` is that of the camera's noise.
    """

    def __init__(
        self, cell: Cell, scene: Scene, start: Mapping[str, float] | None = None, seed: int = 0
    ) -> None:
        self.cell, self.scene = cell, Scene(objects=_set_loose(scene))
        self.hits: set[tuple[str, str]] = set()
        self.meshes, things = Meshes(cell), self.scene.objects + cell.file.fixtures
        self.levers = leverages(cell)
        self.model = build(self.meshes, things, self.levers)
        self.data = mujoco.MjData(self.model)
        self.contacts = Contacts(cell, things, self.model, self.data)
        self._random = np.random.default_rng(seed)
        self._rows = self.model.actuator_trnid[:, 0]
        self._efforts = self.model.actuator_forcerange[:, 1].copy()
        q = cell.configuration(start or {}, "start")
        self.controllers = SimulatedControllers(cell, q)
        self.data.qpos[: cell.model.nq] = cell.expand(q)
        mujoco.mj_forward(self.model, self.data)
        for thing in scene.objects:
            if thing.held_by:
                self.grip(thing.held_by, cell.arm(thing.held_by).gripper.closed, seconds=TIMESTEP)

    @abstractmethod
    def step(self, seconds: float) -> None:
        """Let time pass, in whole time steps and at least one, and add to `hits`."""

    @abstractmethod
    def put(self, name: str, pose: Array) -> None:
        """Put a movable object somewhere at once, as a person's hand would, or raise InputError."""

    @abstractmethod
    def frame(self, camera: Camera, noise: Noise | None = None) -> Frame | None:
        """What the camera gives, or None if the engine has drawn nothing since the last call."""

    def _sensed(self, frame: Frame, camera: Camera, noise: Noise | None) -> Frame:
        color, depth = frame.color, frame.depth
        if noise:
            color, depth = noise.spoil(color, depth, self._random)
        if camera.range != Camera.range:
            depth = depth * ((frame.depth >= camera.range[0]) & (frame.depth <= camera.range[1]))
        return replace(frame, color=color, depth=depth, camera=camera.name)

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

    def follow(self, move: Move, start: float | None = None) -> None:
        """Command a trajectory that begins at time `start`, by default now."""
        self.controllers.follow(move, self.time if start is None else start, self.time)

    def grip(
        self, arm: str, position: float, force: float = GRIP_FORCE, seconds: float | None = None
    ) -> None:
        """Drive a gripper towards a joint value, pressing with `force` on what is in its way."""
        hand = self.cell.arm(arm)
        now, stroke = self.q[[hand.finger]], abs(hand.gripper.open - hand.gripper.closed)
        effort = min(force * self.levers[hand.finger], self._efforts[hand.finger])
        self.model.actuator_forcerange[hand.finger] = -effort, effort
        seconds = seconds or max(0.1, STROKE_SECONDS * abs(position - now[0]) / stroke)
        self.follow(straight((hand.gripper.joint,), now, np.array([position]), seconds))

    def overlaps(self, name: str) -> bool:
        """Whether an object that was just `put` is inside something else."""
        contact = self.data.contact
        bodies = self.model.geom_bodyid[contact.geom[contact.dist < -0.001]]
        return bool((bodies == self.model.body(f"object {name}").id).any())

    def collisions(self) -> list[str]:
        """`hits` in words."""
        return [f"{link} hit {other}" for link, other in sorted(self.hits)]

    def holders(self) -> dict[str, set[str]]:
        """For each object that is pinched between two fingers, the arms that hold it."""
        return self.contacts.read()[0]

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
