"""The robots and objects at one moment of a plan."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.model import CollisionModel
from tamp_sampler_ros.collision.objects import add_objects
from tamp_sampler_ros.geometry.resting import covers
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.robot.kinematics import hand_pose, place

NOTHING = -1
DROP = 0.001  # an object is let go this far above what it will rest on


class Contact(NamedTuple):
    """What one arm does at a keyframe, with `thing` at `pose`.

    `closed` and `opened` are the gripper's joint on the object and around it.
    """

    action: Literal["grasp", "release", "hold"]
    arm: int
    thing: int
    pose: Array
    closed: float
    opened: float
    rests: bool = False
    thin: bool = False
    mate: int = NOTHING


class Event(NamedTuple):
    """A solved keyframe. `base` is the object that a released one is put on."""

    label: str
    q: Array
    contacts: tuple[Contact, ...]
    base: int = NOTHING

    @property
    def poses(self) -> dict[int, Array]:
        """Of the objects that it handles."""
        return {c.thing: c.pose for c in self.contacts if c.thing != NOTHING}


def surroundings(file: CellFile) -> tuple[SceneObject, ...]:
    """What the cell adds to every scene. Six slabs stand for the workspace's bounds."""
    slabs = []
    if file.workspace:
        ends = np.array([file.workspace.min, file.workspace.max])
        for axis, side in np.ndindex(3, 2):
            xyz, size = ends.mean(axis=0), ends[1] - ends[0] + 2
            xyz[axis], size[axis] = ends[side, axis] + side - 0.5, 1.0
            name = f"workspace {('min', 'max')[side]} {'xyz'[axis]}"
            slab = {"id": name, "shape": "box", "xyz": tuple(xyz), "size": tuple(size)}
            slabs.append(SceneObject.model_construct(None, fixed=True, support=False, **slab))
    return *file.fixtures, *file.keep_out, *slabs


@dataclass
class State:
    """Objects are numbered as in `things`, arms as in the cell. `held[arm]` is an object."""

    robot: Robot
    things: tuple[SceneObject, ...]
    index: dict[str, int]
    world: CollisionModel
    q: Array
    poses: list[Array]
    held: dict[int, int]

    def copy(self) -> "State":
        world = self.world._replace(bodies=self.world.bodies.copy())
        parts = self.robot, self.things, self.index, world, self.q
        return State(*parts, self.poses.copy(), self.held.copy())

    def body(self, thing: int) -> int:
        return len(self.robot.links) + thing

    def body_name(self, body: int) -> str:
        owner = self.world.bodies["owner"][body]
        return self.robot.links[body] if owner < 0 else self.things[owner].id

    def arm_name(self, arm: int) -> str:
        return list(self.robot.cell.arms)[arm]

    def holder(self, thing: int) -> int:
        return next((arm for arm, held in self.held.items() if held == thing), NOTHING)

    def hand(self, arm: int, q: Array) -> Array:
        """`world_T_hand`."""
        pose = np.empty((4, 4))
        hand_pose(self.world, arm, q, pose)
        return pose

    def scene(self, q: Array) -> Scene:
        """All objects, with the robots at `q`."""
        state = self.copy()
        state.go_to(q)
        holders = {thing: self.arm_name(arm) for arm, thing in self.held.items()}
        placed = enumerate(zip(self.things, state.poses, strict=True))
        objects = tuple(thing.moved(pose, held_by=holders.get(n)) for n, (thing, pose) in placed)
        return Scene.model_construct(objects=objects)

    def go_to(self, q: Array) -> None:
        """Move the robots, and what they hold."""
        self.q = q
        if self.held:
            place(self.world, q)
            for thing in self.held.values():
                self.poses[thing] = self.world.bodies["world"][self.body(thing)].copy()

    def put(self, thing: int, pose: Array) -> None:
        """Leave an object at `pose`, in no hand."""
        self.held.pop(self.holder(thing), None)
        self.poses[thing] = pose
        body = self.world.bodies[self.body(thing)]
        body["joint"], body["gripped"], body["moves"] = 0, 0, False
        body["offset"] = body["world"] = pose

    def attach(self, thing: int, arm: int) -> None:
        """Fix an object to a hand, as both now stand."""
        self.held.pop(self.holder(thing), None)
        self.held[arm] = thing
        body, record = self.world.bodies[self.body(thing)], self.world.arms[arm]
        body["joint"], body["gripped"], body["moves"] = record["joint"], 1 << arm, True
        body["offset"] = record["offset"] @ invert(self.hand(arm, self.q)) @ self.poses[thing]

    def set_down(self, contact: Contact) -> None:
        """Let a released object settle."""
        pose = contact.pose.copy()
        pose[2, 3] -= DROP
        self.put(contact.thing, pose)


def initial_state(robot: Robot, problem: Problem, fixtures: tuple[SceneObject, ...]) -> State:
    cell, things = robot.cell, problem.objects + fixtures
    index = {thing.id: number for number, thing in enumerate(things)}
    if len(index) < len(things):
        name = next(thing.id for number, thing in enumerate(things) if index[thing.id] != number)
        raise InputError(f"objects: id: {name!r} is also a fixture of the cell")
    poses = [thing.pose for thing in things]
    q = cell.configuration(problem.start, "start")
    state = State(robot, things, index, add_objects(robot.world, things, poses), q, poses, {})
    for number, thing in enumerate(problem.objects):
        if thing.held_by is not None:
            field = f"objects[{number}].held_by"
            if thing.held_by not in cell.arms:
                raise InputError(f"{field}: {unknown('arm', thing.held_by, cell.arms)}")
            arm = list(cell.arms).index(thing.held_by)
            if not covers(thing, poses[number], state.hand(arm, q)[:3, 3], 0.02):
                raise InputError(f"{field}: at the start, that arm's TCP is not at {thing.id!r}")
            state.attach(number, arm)
    return state
