"""Watching the scene while the arms move: is the rest of the plan still safe, and still of use?"""

from collections.abc import Collection, Iterator, Sequence
from math import dist, hypot, sqrt

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.execution.monitors.path import Obstacle, PlannedPath
from tamp_sampler_ros.execution.monitors.scene_changes import (
    beyond,
    displacement,
    has_moved,
    same_table,
    surface_cover,
    view_of,
)
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.mapping.obstacles import cells
from tamp_sampler_ros.planning.state import surroundings

TOLERANCE_SHARE = 0.8  # of the clearance, by which an object may be off its planned place
CAMERA_NOISE = 0.003  # metres; no clearance makes the tolerance finer than this
MISMATCH = 0.01  # metres by which a camera may disagree with a scene that was given
FRINGE = 0.025  # metres around a known thing, or a robot, in which a camera sees scraps of it
STANDOFF = 0.07  # metres kept from a stranger at most, since its far side is unseen
FINE, COARSE = 0.004, 0.02  # metres, the cells around points of a fringe and of a stranger
SPECK = 3  # points of a cloud; a smaller group is noise
SWARM, SWARM_REACH = 12, 0.1  # so many points within so many metres are no noise, however sparse
FASTEST = 2.0  # metres a second of a person's arm, as in ISO 13855
LIMB, FOREARM = 0.25, 0.15
"""Metres for which something may go on out of view, if a part of at least that length moves."""
AMONG, ARRIVING = 0.15, 0.06
"""Metres around a grip in which its neighbours lie, and from it at which a hand is among them."""
ESTIMATES = ("points", "surface", "voxels")  # the shapes that only perception makes
SUPPORT_GAP = 0.01  # metres between a released object and what it is put on, at most

Change = tuple[SceneObject, str]
"""An object, and words for what has happened to it."""
IN_THE_WAY, MOVED, GONE = "is in the way", "has moved", "is gone from its place"


def _needed_until(problem: Problem, plan: Plan, path: PlannedPath) -> dict[str, int]:
    """For each object that the plan takes, or puts others on or beside, the last such step."""
    grips = [(n, step) for n, step in enumerate(plan.steps) if isinstance(step, Grip)]
    uses = [(n, step.object) for n, step in grips if step.action == "grasp"]
    last_grip = {step.object: n for n, step in grips}
    uses += [
        (last_grip.get(keyframe.carried or "", len(plan.steps)), keyframe.reference or "")
        for keyframe in problem.keyframes
        if keyframe.reference in {thing.id for thing in problem.objects}
    ]
    lying = {thing.id: thing for thing in problem.objects if not thing.hidden_by}
    for number, thing in path.releases.items():
        lying[thing.id], shape = thing, shape_of(thing)
        under = thing.pose[:3] @ (*shape.centre, 1.0)
        under[2] = shape.bottom(thing.pose)
        uses += [
            (number, base.id)
            for base in lying.values()
            if base is not thing and (base.movable or base.solid) and base.support
            if shape_of(base).covers(base.pose, under, SUPPORT_GAP)
        ]
    return {name: number for number, name in sorted(uses)}


def _is_under(points: Array, thing: SceneObject, reach: float, level: float) -> Flags:
    """Which points are below `level`, and within `reach` of its bounds as seen from above."""
    shape, pose = shape_of(thing), thing.pose
    halves = abs(pose[:2, :3]) @ shape.extent / 2 + reach
    beside = abs(points[:, :2] - pose[:2] @ (*shape.centre, 1.0)) - halves
    return (beside.max(axis=1) < 0) & (points[:, 2] < level)


def _is_guessed(
    points: Array, seen: SceneObject, known: SceneObject, held: Sequence[SceneObject]
) -> Flags:
    """Perception closes an object down to the table while it cannot see under it, and may merge it
    with what is carried close over it."""
    guessed = _is_under(points, known, FINE, shape_of(known).bottom(known.pose))
    for load in held if seen.shape == "surface" else ():
        guessed |= _is_under(points, load, FRINGE, shape_of(load).top(load.pose))
    return guessed


def _without_specks(points: Array, spacing: float) -> Array:
    tree = KDTree(points)
    kept = tree.query_ball_point(points, 2.5 * spacing, return_length=True) >= SPECK
    kept[~kept] = tree.query_ball_point(points[~kept], SWARM_REACH, return_length=True) >= SWARM
    return np.asarray(points[kept])


class SceneMonitor:
    """Compares what is seen or told with the scene of one plan, and checks the difference.

    The planner has proven that the path keeps the clearance from that scene. So whatever lies
    within `tolerance`, which is less, of it is safe. The rest is checked against what is left of
    the path: told obstacles with the clearance, the *fringe* of known things without it, and
    *strangers*, which are seen beyond that fringe, with a standoff and where they are heading.
    What turns up in space that was unknown is no change, since the path keeps clear of that too.

    If the plan's scene is not `seen`, what the first frame shows is no stranger either.
    """

    def __init__(
        self, robot: Robot, problem: Problem, plan: Plan, tolerance: float, seen: bool = True
    ) -> None:
        cell, self.path = robot.cell, PlannedPath(robot, problem, plan)
        self._cell, self._clearance = cell, cell.file.clearance
        self.tolerance = min(tolerance, max(TOLERANCE_SHARE * self._clearance, CAMERA_NOISE))
        self._planned = {thing.id: thing for thing in problem.objects + surroundings(cell.file)}
        self._grips = [(n, s) for n, s in enumerate(plan.steps) if isinstance(s, Grip)]
        self._needed = _needed_until(problem, plan, self.path)
        self._is_given, self._first = not seen, list[SceneObject]()
        self._views: dict[str, SceneObject] | None = None
        self._told: set[str] = set()
        self._doubted: set[str] = set()
        self._own: set[tuple[float, ...]] = set()
        self._strangers = -np.inf, np.empty((0, 3))

    def told(self, things: Sequence[SceneObject], step: int, time: float) -> Change | None:
        """Check obstacles of exact shape, from `time` seconds into a step of the plan."""
        gone, self._told = self._told - {o.id for o in things}, {o.id for o in things}
        new = [Obstacle(o, self._clearance, o) for o in things if not self._is_as_planned(o)]
        for name in (*gone, *(obstacle.thing.id for obstacle in new)):
            if step < self._needed.get(name, 0):
                return self._planned[name], GONE if name in gone else MOVED
        thing = self.path.blocker(new, step, time)
        return (thing, IN_THE_WAY) if thing else None

    def enters(self, objects: Sequence[SceneObject]) -> bool:
        """Whether a plan that was made without a map passes through their unknown space."""
        if self._is_given or any(thing.unknown for thing in self._planned.values()):
            return False
        return bool(self.path.blocker([Obstacle(o, 0.0, o) for o in objects if o.unknown], 0, 0.0))

    def _is_as_planned(self, thing: SceneObject) -> bool:
        return self._is_same(thing, self._planned.get(thing.id))

    def _is_same(self, thing: SceneObject, known: SceneObject | None) -> bool:
        if known is None:
            return False
        if shape_of(known) is shape_of(thing) and (known.xyz, known.rpy) == (thing.xyz, thing.rpy):
            return True
        return known.solid and thing.solid and displacement(thing, known) <= self.tolerance

    def seen(
        self,
        scene: Scene,
        stamp: float,
        postures: Sequence[Array],
        expected: Scene,
        step: int,
        time: float,
        reaction: tuple[float, float],
    ) -> Change | None:
        """Check one frame, from `time` seconds into a step of the plan.

        Args:
            scene: What perception lists, with the held objects where the joints put them.
            stamp: The frame's time in seconds.
            postures: Joint values that the robots may have had in the frame.
            expected: The plan's objects, where the hands have taken them by now.
            reaction: Seconds from the frame until arms that the next one stops are at rest, and
                the seconds of the plan that lie ahead of them until then.
        """
        if self._is_given and self._views is None:
            self._first = [thing for thing in scene.objects if not thing.unknown]
            self._views = {
                thing.id: view
                for thing in expected.objects
                if not thing.fixed and thing.id in self._needed
                if (view := view_of(thing, scene, FRINGE))
            }
        if change := self._needed_change(scene, expected, step):
            return change
        obstacles, strangers = list[Obstacle](), list[tuple[SceneObject, Array]]()
        spots = self._grips_in_progress(postures[0], step)
        for thing, points, strange, spacing in self._novelties(scene, postures, expected, step):
            jostled = (cdist(points, spots) < AMONG).any(axis=1)
            if fringe := cells(points[~strange & ~jostled], FINE, 0.0):
                obstacles.append(Obstacle(fringe, 0.0, thing))
            if body := cells(points[strange], COARSE, 0.0):
                size = spacing * sqrt(np.count_nonzero(strange))
                obstacles.append(Obstacle(body, min(size / 2, STANDOFF), thing))
                strangers.append((thing, points[strange]))
        exact = (o for o in scene.objects if self._is_exact(o) and not self._is_as_planned(o))
        obstacles += [Obstacle(o, self._clearance, o) for o in exact if not self._is_table(o)]
        if blocker := self.path.blocker(obstacles, step, time):
            return blocker, IN_THE_WAY
        coming = self._extrapolated(strangers, stamp, reaction[0])
        if blocker := self.path.blocker(coming, step, time, reaction[1]):
            return blocker, "is moving into the way"
        return None

    def _grips_in_progress(self, q: Array, step: int) -> Array:
        """The places (n, 3) at which a hand is now among the neighbours of what it takes or leaves.

        There they slump, and are fitted anew around the fingers. Stopping for that helps nobody.
        """
        spots = [np.empty((0, 3))]
        for number, grip in self._grips:
            if abs(number - step) <= 1:
                poses = (self._cell.tcp_pose(grip.arm, at) for at in (self.path.start(number), q))
                spot, hand = (pose[:3, 3] for pose in poses)
                spots += [spot] if dist(spot, hand) < (ARRIVING if step < number else AMONG) else []
        return np.vstack(spots)

    @staticmethod
    def _is_exact(thing: SceneObject) -> bool:
        """Whether it is none of perception's estimates, nor a guess at hidden space."""
        estimate = thing.shape in ESTIMATES or "partly_out_of_view" in thing.attributes
        return not (estimate or thing.movable or thing.hidden_by)

    def _is_table(self, thing: SceneObject) -> bool:
        return any(same_table(thing, known, self.tolerance) for known in self._planned.values())

    def _in_hand(self, step: int) -> set[str]:
        """What fingers are closing on at a step, or have just left."""
        return {grip.object for number, grip in self._grips if number <= step <= number + 1}

    def _needed_change(self, scene: Scene, expected: Scene, step: int) -> Change | None:
        """What the plan needs must stay where it is, however far from the path it goes."""
        put = {grip.object for number, grip in self._grips if number <= step}
        listed, touched = {thing.id: thing for thing in scene.objects}, self._in_hand(step)
        doubted, self._doubted = self._doubted, set()
        for thing in expected.objects:
            waits = step < self._needed.get(thing.id, 0) and thing.id not in touched
            if not waits or thing.held_by or thing.id in self._told:
                continue
            known: SceneObject | None = thing
            if self._views is not None:  # a camera that never saw it there cannot miss it
                known = None if thing.id in put else self._views.get(thing.id)
            if known is None:
                continue
            now = listed.get(known.id)
            if now and (now.held_by or (now.fixed and self._is_table(now))):
                continue
            if now and not has_moved(known, now, self.tolerance):
                continue
            if view_of(known, scene, self.tolerance):
                continue
            self._doubted.add(thing.id)  # one noisy frame can show a small move
            if thing.id in doubted or not now or has_moved(known, now, 2 * self.tolerance):
                return thing, MOVED if now else GONE
        return None

    def _novelties(
        self, scene: Scene, postures: Sequence[Array], expected: Scene, step: int
    ) -> Iterator[tuple[SceneObject, Array, Flags, float]]:
        """For each object: its points that the plan does not allow for, flags for those of a
        stranger, and the metres between them."""
        handled = {grip.object for number, grip in self._grips if number >= step - 1}
        held = [o for o in scene.objects if o.held_by]
        lying = [o for o in expected.objects if not o.held_by]
        in_use = held + [o for o in lying if o.id in handled]
        placed = [o for o in lying if o is not self._planned.get(o.id)]
        familiar = [*self._planned.values(), *placed, *self._first]
        known = [o for o in (*self._planned.values(), *placed) if not o.hidden_by]
        known.sort(key=lambda thing: not thing.voxels)  # the map accounts for most points, quickly
        standing = [o for o in known if o.id not in handled]
        reach = MISMATCH if self._is_given else self.tolerance
        latest = self._planned | {thing.id: thing for thing in placed}
        for thing in scene.objects:
            is_cloud = thing.shape in ("points", "voxels")
            earlier = None if is_cloud else latest.get(thing.id)
            if thing.held_by or thing.unseen or self._is_exact(thing):
                continue
            if self._is_same(thing, latest.get(thing.id)):
                continue
            points, spacing = surface_cover(thing)
            blur = sqrt(3) / 2 * spacing if thing.voxels else 0.0  # from a voxel's middle
            if earlier:
                points = points[~_is_guessed(points, thing, earlier, held)]
            if earlier and thing.id not in handled and has_moved(earlier, thing, self.tolerance):
                points = points[beyond(points, standing, reach)]
            else:
                points = points[beyond(points, known, reach + blur)]
                itself = [earlier] if earlier and step <= self._needed.get(thing.id, -2) + 1 else []
                points = self._without_own(thing, points, postures, in_use + itself)
            if len(points) and is_cloud:
                points = _without_specks(points, spacing)
            if len(points):
                yield thing, points, beyond(points, familiar, FRINGE + blur), spacing

    def _without_own(
        self,
        seen: SceneObject,
        points: Array,
        postures: Sequence[Array],
        in_use: Collection[SceneObject],
    ) -> Array:
        """Without the scraps of the robots and of what they handle.

        Perception repeats a scrap exactly while it is hidden, wherever the robots go meanwhile.
        """
        if not len(points):
            return points
        own = ~beyond(points, in_use, FRINGE)
        for load in (thing for thing in in_use if thing.held_by):
            shape, pose = shape_of(load), load.pose
            if not shape.regular:  # it may swing
                middle = pose[:3] @ (*shape.centre, 1.0)
                own |= np.linalg.norm(points - middle, axis=1) < hypot(*shape.extent) / 2
            if seen.shape == "surface" and shape_of(seen).top(seen.pose) > shape.bottom(pose):
                own |= _is_under(points, load, FRINGE, shape.top(pose))  # closed down to the table
        for q in postures:
            own |= self.path.on_robots(points, q, FRINGE)
        keys = list(map(tuple, points.tolist()))
        self._own.update(key for key, mine in zip(keys, own.tolist(), strict=True) if mine)
        return points[[key not in self._own for key in keys]]

    def _extrapolated(
        self, strangers: Sequence[tuple[SceneObject, Array]], stamp: float, seconds: float
    ) -> list[Obstacle]:
        """The space that they sweep in so many seconds, by the normal flow since the last frame."""
        then, earlier = self._strangers
        self._strangers = stamp, np.vstack([earlier[:0], *(points for _, points in strangers)])
        if not len(earlier) or stamp <= then:
            return []
        tree, interval, swept = KDTree(earlier), stamp - then, []
        for thing, points in strangers:
            distances, nearest = tree.query(points)
            noise = max(COARSE, 1.5 * (thing.resolution or 0.0))
            moves = (noise < distances) & (distances < FASTEST * interval)
            if np.count_nonzero(moves) >= SPECK:
                ways = (points - earlier[nearest])[moves] * seconds / interval
                count = int(np.linalg.norm(ways, axis=1).max() / STANDOFF) + 1
                ahead = points[moves] + np.arange(1, count + 1)[:, None, None] / count * ways
                if space := cells(ahead.reshape(-1, 3), 2 * COARSE, 0.0):
                    large = np.linalg.norm(np.ptp(points[moves], axis=0)) > FOREARM
                    swept.append(Obstacle(space, LIMB if large else STANDOFF / 2, thing))
        return swept
