"""A demonstration read as moves: which object each grasp takes, and where it goes."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tamp_sampler_ros.geometry.resting import TOUCH, covers
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import Attachments, WorldModel, is_furniture
from tamp_sampler_ros.model.demonstration import Demonstration, GripperState, Shown
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array, invert, separation, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.teaching import sightings
from tamp_sampler_ros.teaching.body import Body, has_body
from tamp_sampler_ros.teaching.layout import CONTACT, SceneTable

GRASP_REACH = 0.015  # metres by which a TCP may miss the object that it grasps
RIDING = 0.005  # metres from a carried object within which another rides on it
STEADY = 0.7  # the share of its sightings in which an object must be in one place
Seen = dict[str, dict[int, SceneObject]]
"""Each object's sightings, by the number of the keyframe."""


@dataclass(frozen=True, eq=False)
class Moment:
    """A keyframe, with every object of the episode where it then was."""

    number: int
    arm: str
    gripper: GripperState
    tcp: Array
    bodies: list[Body]


@dataclass(eq=False)
class ObjectMove:
    """From a grasp to the last release of one object. Passing it to the other hand is no step.

    `before` has the keyframes of the empty hand since its last move, and `during` those between.
    """

    part: int
    grasp: Moment
    before: list[Moment]
    during: list[Moment] = field(default_factory=list)
    release: Moment | None = None


@dataclass(frozen=True, eq=False)
class Episode:
    """`layout` is the scene before the first move, and `noise` the sensor's, by attribute.

    The noise of positions is under the empty name.
    """

    name: str
    layout: SceneTable
    moves: list[ObjectMove]
    after: list[Moment]
    noise: dict[str, float]

    @cached_property
    def ground(self) -> list[int]:
        """The table, which may come in several pieces."""
        world = WorldModel[str](body.thing for body in self.layout.bodies)
        if (table := world.table()) is None:
            return []
        tops = self.layout.outlines[:, 7]
        level = np.flatnonzero(abs(tops - tops[table]) < CONTACT).tolist()
        return [
            n
            for n in level
            if is_furniture(world.support_surface(n)) and not world.rests_on(n, table)
        ]


def _is_in(thing: SceneObject, point: Array) -> bool:
    """The bounds of a shape without faces are mostly air, so there its own surface counts."""
    if (shape := shape_of(thing)).regular:
        return covers(thing, thing.pose, point)
    return bool(shape.signed_distance(transform(invert(thing.pose), point[None]))[0] < TOUCH)


def grasped(tcp: Array, things: list[SceneObject]) -> SceneObject | None:
    """The movable object that a hand closes on: of those around the TCP, the tightest fit."""
    point = tcp[:3, 3]
    around = [t for t in things if t.movable and covers(t, t.pose, point, GRASP_REACH)]
    if len(around) > 1:
        around.sort(key=lambda thing: (not _is_in(thing, point), max(Body(thing).size)))
    return around[0] if around else None


class GraspTracker:
    """Follows what the hands hold from keyframe to keyframe. `things` is where everything is."""

    def __init__(self, things: dict[str, SceneObject]) -> None:
        self.things, self.attachments = dict(things), Attachments[str, str]()
        self._closed: set[str] = set()

    def follow(self, arm: str, gripper: GripperState, tcp: Array) -> str | None:
        """Take in a keyframe, and name the object that this hand grasps, carries or releases."""
        closes = gripper == "closed" and arm not in self._closed
        if name := self.attachments.held(arm):
            self.things[name] = self.things[name].moved(self.attachments.pose(arm, tcp))
        elif closes and (thing := grasped(tcp, list(self.things.values()))):
            self.attachments.attach(arm, tcp, name := thing.id, thing.pose)
        if gripper == "open":
            self.attachments.pop(arm, None)
            self._closed.discard(arm)
        else:
            self._closed.add(arm)
        return name


def _first_grasps(keyframes: tuple[Shown, ...], seen: Seen) -> dict[str, int]:
    """The number of the keyframe at which each object is first grasped, if it ever is."""
    hands = GraspTracker({name: next(iter(views.values())) for name, views in seen.items()})
    first: dict[str, int] = {}
    for number, keyframe in enumerate(keyframes):
        in_view = {t.id: t for t in keyframe.objects if t.id in seen and t.id not in first}
        hands.things |= in_view
        if name := hands.follow(keyframe.arm, keyframe.gripper, keyframe.pose):
            first.setdefault(name, number)
    return first


def _task_objects(keyframes: tuple[Shown, ...], seen: Seen) -> dict[str, list[SceneObject]]:
    """The objects of the task, each with its sightings at its first place.

    What is glimpsed briefly, or moves although no gripper has it, is the teacher's hand or arm.
    An object may, though, be hidden by what is put on it, or ride on what is carried.
    """
    first = _first_grasps(keyframes, seen)
    start = min(first.values(), default=len(keyframes))
    openings = [k.pose[:3, 3] for k in keyframes[start:] if k.gripper == "open"]
    carried = [next(iter(seen[name].values())) for name in first]
    at_rest = {}
    for name, views in seen.items():
        thing = next(iter(views.values()))
        under = (body := Body(thing)).centre - (0, 0, sightings.extent(thing)[2] / 2)
        rides = any(c.id != name and covers(c, c.pose, under, RIDING) for c in carried)
        last = first.get(name, start if rides else len(keyframes))
        early = [view for number, view in views.items() if number <= last] or [thing]
        still = sightings.resting(early)
        steady = len(still) > STEADY * len(early)
        frequent = 2 * len(views) >= len(keyframes)
        covered = any(
            covers(thing, thing.pose, np.append(at[:2], body.centre[2])) for at in openings
        )
        if name in first or thing.fixed or (steady and (frequent or (covered and 0 in views))):
            at_rest[name] = still
    return at_rest


def _noise(at_rest: dict[str, list[SceneObject]]) -> dict[str, float]:
    series: dict[str, list[list[float]]] = {"": []}
    for views in at_rest.values():
        if views[0].fixed:
            continue
        bodies = [Body(view) for view in views]
        series[""] += [[body.centre[axis] for body in bodies] for axis in (0, 1)]
        described = [body.attributes for body in bodies]
        for name, value in described[0].items():
            if isinstance(value, float):
                readings = [each.get(name) for each in described]
                series.setdefault(name, []).append([r for r in readings if isinstance(r, float)])
    return {name: sightings.jitter(values) for name, values in series.items()}


def _settled(thing: SceneObject, origin: Array, later: list[SceneObject]) -> SceneObject:
    """Where a released object came to rest. The camera corrects the hand, unless it lags."""
    if np.linalg.norm(thing.xyz - origin) > 2 * sightings.STILL:
        later = [view for view in later if np.linalg.norm(view.xyz - origin) > sightings.STILL]
    later = [sightings.as_seen(thing, view) for view in later if sightings.same_size(view, thing)]
    if not later:
        return thing
    pose = sightings.mean_pose(sightings.resting(later))
    if separation(pose, thing.pose)[1] > sightings.SAME_TURN:
        pose[:3, :3] = thing.pose[:3, :3]  # the camera has named its axes anew
    return thing.moved(pose)


def _until_regrasped(keyframes: tuple[Shown, ...], start: int, thing: SceneObject) -> int:
    for number in range(start + 1, len(keyframes)):
        if keyframes[number].gripper == "closed" and grasped(keyframes[number].pose, [thing]):
            return number
    return len(keyframes)


def read_episode(name: str, demonstration: Demonstration) -> Episode:
    """Raises InputError, naming `name`, if the demonstration shows nothing."""
    keyframes = demonstration.keyframes
    if not keyframes:
        raise InputError(f"{name}: keyframes: there are none")
    seen: Seen = {}
    for number, keyframe in enumerate(keyframes):
        for thing in filter(has_body, keyframe.objects):
            seen.setdefault(thing.id, {})[number] = thing
    at_rest = _task_objects(keyframes, seen)
    hands = GraspTracker(
        {n: sightings.typical(still, list(seen[n].values())) for n, still in at_rest.items()}
    )
    layout = SceneTable.of(hands.things.values())
    bodies, moves = layout.bodies, list[ObjectMove]()
    spare: dict[str, list[Moment]] = {}
    active: dict[str, ObjectMove] = {}
    for number, keyframe in enumerate(keyframes):
        held = hands.follow(keyframe.arm, keyframe.gripper, keyframe.pose)
        if held in active:
            move, thing = active[held], hands.things[held]
            if not hands.attachments.holders(held):
                end = _until_regrasped(keyframes, number, thing)
                later = [view for at, view in seen[held].items() if number <= at <= end]
                origin = np.array(move.grasp.bodies[move.part].thing.xyz)
                hands.things[held] = thing = _settled(thing, origin, later)
            bodies = [*bodies[: move.part], Body(thing), *bodies[move.part + 1 :]]
        moment = Moment(number, keyframe.arm, keyframe.gripper, keyframe.pose, bodies)
        if held is None:
            spare.setdefault(keyframe.arm, []).append(moment)
        elif held not in active:
            active[held] = ObjectMove(layout.ids.index(held), moment, spare.pop(keyframe.arm, []))
            moves.append(active[held])
        elif not hands.attachments.holders(held):
            active.pop(held).release = moment
        elif len(hands.attachments) == len(active) and keyframe.gripper == "closed":
            active[held].during.append(moment)
    after = sorted((m for moments in spare.values() for m in moments), key=lambda m: m.number)
    last = max((move.release.number for move in moves if move.release), default=-1)
    return Episode(name, layout, moves, [m for m in after if m.number > last], _noise(at_rest))


def carried_pose(move: ObjectMove, moment: Moment) -> Array:
    """`world_T_grip` at that moment, for the `grip` frame that the part had when it was grasped."""
    body = move.grasp.bodies[move.part]
    return moment.bodies[move.part].thing.pose @ invert(body.thing.pose) @ body.grip.pose
