"""The robots and objects at one moment of a plan."""

from collections.abc import Iterable, Mapping
from math import dist
from typing import Literal, NamedTuple, Self

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.distance import load_on, pair_gap
from tamp_sampler_ros.collision.margins import (
    DROP_HEIGHT,
    ESTIMATED_DROP_HEIGHTS,
    ESTIMATED_TURN,
    IRREGULAR_DROP_HEIGHT,
    KEYFRAME_PADDING,
)
from tamp_sampler_ros.collision.model import hand_pose
from tamp_sampler_ros.collision.objects import add_objects
from tamp_sampler_ros.geometry.mass import Mass
from tamp_sampler_ros.geometry.resting import TOUCH
from tamp_sampler_ros.geometry.stacking.covering import covered_areas
from tamp_sampler_ros.geometry.stacking.stability import Poses, Stability
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import LOOSE, Scene, SceneObject

NOTHING = -1
HELD_WITHIN = 0.02  # metres by which a hand may be off an object that it holds at the start
LEAST_COVER = 1.5e-4  # m² by which a loose object must overlap another, to lie on it


class Refusal(NamedTuple):
    """Why an arm cannot take an object, in words that follow its name, and the `limit` at fault."""

    why: str
    limit: str = "gripper opening"


class Strength(NamedTuple):
    """How firmly one arm holds one object."""

    force: float
    """The most newtons on each finger: what the gripper gives, and the object allows."""
    excused: float
    """Metres from the centre of mass, seen from above, within which any grasp is accepted."""
    worst: float
    """The share of that force which the worst grasp would take, at the worst tilt."""


class Contact(NamedTuple):
    """What one arm does at a keyframe, with `thing` at `pose`.

    `engaged` and `released` are its end effector's commands on the object and off it. On a `low`
    object it may come close to what that `rests` on. The object may touch its `mate`.
    """

    action: Literal["grasp", "release", "hold"]
    arm: int
    thing: int
    pose: Array
    engaged: float
    released: float
    rests: bool = False
    low: bool = False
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


class State(WorldModel[int]):
    """The world model with the robots at `q`, and compiled as `world`. Arms go by their numbers.

    The plan may move only the objects in `movable`, whose shapes and poses are about their centres.
    """

    def __init__(
        self, robot: Robot, things: Iterable[SceneObject], q: Array, problem: Problem
    ) -> None:
        super().__init__(things)
        self.robot, self.q, self.movable = robot, q, set[int]()
        self.refusals: dict[tuple[int, int], Refusal | None] = {}
        """By arm and object, why that arm cannot grasp it. All copies share it."""
        self.strengths: dict[tuple[int, int], Strength] = {}
        """Likewise."""
        self.overhanging: set[int] = set()
        """Objects that can only be grasped where they stick out. All copies share it."""
        handled = problem.handled
        bases = {goal.base for goal in problem.goals if isinstance(goal, Place) and goal.base}
        bases |= {keyframe.reference for keyframe in problem.keyframes if keyframe.reference}
        loose = []
        for number, thing in enumerate(self.things):
            if thing.fixed or thing.hidden_by:
                continue
            if thing.shape in LOOSE or thing.id in handled or thing.held_by:
                self.movable.add(number)
                try:
                    self.centre_on(number)
                except InputError as error:
                    raise InputError(f"objects[{number}]: {thing.id!r}: {error}") from None
            if number in self.movable or thing.movable or self.shapes[number].regular:
                loose.append(number)
        self.stability = Stability(self, loose)
        """All copies share it."""
        detailed = handled | bases | self._heaped_with(handled)
        self.world = add_objects(robot.world, self, self.movable, detailed)

    def _heaped_with(self, names: set[str]) -> set[str]:
        """The perceived surfaces among which fingers must find room, to take these objects."""
        discs = {
            thing.id: (thing.xyz[:2], max(shape.extent[:2]) / 2)
            for thing, shape in zip(self.things, self.shapes, strict=True)
            if shape.estimated or thing.id in names
        }
        return {
            name
            for middle, radius in (discs[name] for name in names & discs.keys())
            for name, (at, reach) in discs.items()
            if dist(middle, at) < radius + reach
        }

    def copy(self) -> Self:
        other = super().copy()
        other.world = self.world._replace(bodies=self.world.bodies.copy())
        return other

    @property
    def held(self) -> dict[int, int]:
        """The object of each arm that holds one."""
        return {arm: attachment.thing for arm, attachment in self.attachments.items()}

    def body(self, thing: int) -> int:
        return len(self.robot.links) + thing

    def body_name(self, body: int) -> str:
        owner = self.world.bodies["owner"][body]
        return self.robot.links[body] if owner < 0 else self.things[owner].id

    def arm_name(self, arm: int) -> str:
        return list(self.robot.cell.arms)[arm]

    def holder(self, thing: int) -> int:
        """The arm that carries it."""
        return (*self.attachments.holders(thing), NOTHING)[0] if self.attachments else NOTHING

    def hand(self, arm: int, q: Array) -> Array:
        """`world_T_hand`."""
        pose = np.empty((4, 4))
        hand_pose(self.world, arm, q, pose)
        return pose

    def load_of(self, thing: int) -> list[int]:
        """The loose objects that lie on an object or in it, lean on it from above included."""
        bodies = load_on(self.world, self.body(thing), TOUCH, self.shapes[thing].wall > 0).tolist()
        owners = {self.world.bodies[body]["owner"].item() for body in bodies} - {thing}
        loose, exact = self.stability.loose, self.stability.tippable
        if len(exact) < len(loose):  # the hulls of perceived surfaces say little about that
            guessed = loose - exact if thing in exact else loose
            touching = self.neighbours(thing, guessed, TOUCH)
            owners = (owners - guessed) | {n for n in touching if self.covers(n, thing)}
        return sorted(owners & loose)

    def neighbours(self, thing: int, among: Iterable[int], gap: float) -> set[int]:
        """Those objects, in no hand, that are within `gap` metres of one."""
        bodies, own = self.world.bodies, self.body(thing)
        centres = bodies["world"][:, :3, 3]
        apart = np.linalg.norm(centres - centres[own], axis=1) - bodies["radius"]
        near = np.flatnonzero((apart < bodies["radius"][own] + gap) & (bodies["joint"] == 0))
        wanted, owners = set(among) - {thing}, bodies["owner"].tolist()
        return {
            owners[body]
            for body in near.tolist()
            if owners[body] in wanted and pair_gap(self.world, own, body, self.q)[0] < gap
        }

    def covers(self, upper: int, lower: int) -> bool:
        """Whether one object is in the way of lifting another, and not the other way round."""
        shapes, poses = self.shapes, self.poses
        over, under = covered_areas(shapes[lower], poses[lower], shapes[upper], poses[upper])
        return over > max(under, LEAST_COVER * (upper in self.stability.loose))

    def mass(self, thing: int) -> Mass:
        return self.stability.mass(thing)

    def resting(self, changes: Mapping[int, Array | None] = {}) -> Poses:
        """The poses of the objects that are in no hand, with some `changes`."""
        poses: Poses = [*self.poses]
        for attachment in self.attachments.values():
            poses[attachment.thing] = None
        for thing, pose in changes.items():
            poses[thing] = pose
        return poses

    def scene_at(self, q: Array) -> Scene:
        """All objects, with the robots at `q`."""
        state = self.copy()
        state.go_to(q)
        return state.scene(dict(enumerate(self.robot.cell.arms)))

    def go_to(self, q: Array) -> None:
        """Move the robots, and what they hold."""
        self.q = q
        for arm in self.attachments:
            self.move_holder(arm, self.hand(arm, q))

    def _detach(self, thing: int) -> None:
        for arm in self.attachments.holders(thing):
            del self.attachments[arm]

    def put(self, thing: int, pose: Array) -> None:
        """Leave an object at `pose`, in no hand."""
        self._detach(thing)
        self.poses[thing] = pose
        body = self.world.bodies[self.body(thing)]
        body["joint"], body["gripped"], body["moves"] = 0, 0, False
        body["offset"] = body["world"] = pose

    def attach(self, thing: int, arm: int) -> None:
        """Have one hand carry an object, as both now stand."""
        self._detach(thing)
        self.attachments.attach(arm, self.hand(arm, self.q), thing, self.poses[thing])
        body, record = self.world.bodies[self.body(thing)], self.world.arms[arm]
        body["joint"], body["gripped"], body["moves"] = record["joint"], 1 << arm, True
        body["offset"] = record["offset"] @ self.attachments[arm].holder_T_thing

    def let_palm_near(self, arm: int, thing: int) -> bool:
        """If an object fills a hand, let all of that come as close to it as the fingers may."""
        hand, clearance = self.robot.hands[arm], self.world.clearance + KEYFRAME_PADDING
        if filled := hand.is_filled_by(self.shapes[thing], clearance):
            self.world.bodies["finger"] |= self.world.bodies["hand"] == arm
        return filled

    def drop_height(self, thing: int) -> float:
        """Metres above its support at which an object is let go."""
        if (shape := self.shapes[thing]).regular:
            return DROP_HEIGHT
        if not shape.estimated:
            return IRREGULAR_DROP_HEIGHT
        least, most = ESTIMATED_DROP_HEIGHTS
        return min(max(ESTIMATED_TURN * max(shape.extent[:2]) / 2, least), most)

    def settled(self, thing: int, pose: Array) -> Array:
        """Where an object comes to rest that is let go at `pose`."""
        pose = pose.copy()
        pose[2, 3] -= self.drop_height(thing)
        return pose

    def set_down(self, contact: Contact) -> None:
        self.put(contact.thing, self.settled(contact.thing, contact.pose))


def initial_state(robot: Robot, problem: Problem, fixtures: tuple[SceneObject, ...]) -> State:
    cell = robot.cell
    q = cell.configuration(problem.start, "start")
    state = State(robot, problem.objects + fixtures, q, problem)
    if len(state.index) < len(state.things):
        name = next(t.id for number, t in enumerate(state.things) if state.index[t.id] != number)
        raise InputError(f"objects: id: {name!r} is also a fixture of the cell")
    for number, thing in enumerate(problem.objects):
        if thing.held_by is not None:
            field = f"objects[{number}].held_by"
            if thing.held_by not in cell.arms:
                raise InputError(f"{field}: {unknown('arm', thing.held_by, cell.arms)}")
            arm = list(cell.arms).index(thing.held_by)
            hand = robot.hands[arm]
            tcp = invert(state.poses[number]) @ state.hand(arm, q) @ invert(hand.tcp_T_hand)
            if not hand.encloses(state.shapes[number], tcp, HELD_WITHIN):
                raise InputError(f"{field}: at the start, that arm's TCP is not at {thing.id!r}")
            state.attach(number, arm)
    return state
