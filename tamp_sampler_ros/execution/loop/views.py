"""The next best view: joint values from which a camera on an arm sees what is still unknown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.continuous import FREE, sweep
from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.collision.model import place
from tamp_sampler_ros.collision.seed_table import POSE_ROWS
from tamp_sampler_ros.execution.monitors.path import PlannedPath
from tamp_sampler_ros.geometry.gjk import BOX
from tamp_sampler_ros.geometry.pieces import primitive
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.cells import Cells
from tamp_sampler_ros.model.arrays import Indices
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.free_zone import shoulder_at
from tamp_sampler_ros.perception.mapping.sight_lines import (
    BACKDROP,
    CLEAR,
    OPAQUE,
    camera_poses,
    look_from,
    prospects,
)
from tamp_sampler_ros.perception.mapping.unknown import is_unknown, unknown_near
from tamp_sampler_ros.planning.motion.free_space import FreeSpace
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import State, initial_state, surroundings

TARGETS = 96  # points by which a view is judged
IMAGE_SHARE = 0.85  # of its width and height that counts, since objects at the edge are cut
STANDOFF = 0.02  # metres beyond the clearance that a hand keeps from everything at a view
LIMIT_ROOM = 0.05  # radians or metres that a view keeps from each joint's limits
SPREADS = (0.3, 0.2, 0.1)  # radians by which the best postures are varied, round by round
PARENTS, CHILDREN = 8, 1200
FIRST_TRIES, LATER_TRIES = 1500, 200  # postures that are checked for collisions in a round
JUDGED = 60  # free postures of a round whose lines of sight are followed
PER_RADIAN = 0.12  # of a view's worth that is lost for each radian of the longest turn to it
PATHS, PATH_TIMEOUT = 6, 0.3  # views to which a path is sought, and seconds for each
BEHIND = 0.25  # the weight of space behind an arm, against that ahead of it
SURROUNDING = 0.02  # metres around a plan that a look should clear too


class NextView(NamedTuple):
    """`gain` is the share of the wanted points that the camera sees from a new side."""

    camera: str
    joints: dict[str, float]
    gain: float


class _Candidate(NamedTuple):
    worth: float
    gain: float
    camera: str
    q: Array


def _kinds(state: State) -> Indices:
    """What each body does to a ray. A solid that carries nothing may be a guess, as at a table."""
    file = state.robot.cell.file
    imagined = {thing.id for thing in surroundings(file)[len(file.fixtures) :]}
    kinds = [
        CLEAR if o.unseen or o.id in imagined else OPAQUE if o.solid and not o.support else BACKDROP
        for o in state.things
    ]
    return np.array([*kinds, BACKDROP], np.int64)[state.world.bodies["owner"]]


class _Search:
    """For one camera, by random restarts from the IK seed table and an evolution strategy."""

    def __init__(self, state: State, camera: str, points: Array, tried: Sequence[NextView]) -> None:
        robot, cell, world = state.robot, state.robot.cell, state.world
        self._state, self._camera, self._points = state, camera, points
        carried = cell.cameras[camera]
        self._arm = list(cell.arms).index(carried.arm or "")
        self.moving = robot.own[self._arm]
        self._joint = cell.model.frames[cell.model.getBodyId(carried.link)].parentJoint
        place(world, state.q)
        joint_T_world = invert(world.joints["world"][self._joint])
        self._mount = joint_T_world @ cell.camera_pose(camera, state.q)
        width, height, focal, *_ = carried.entry.optics.pinhole
        scale, (least, most) = IMAGE_SHARE / 2 / focal, carried.entry.range
        self._frustum = scale * width, scale * height, float(least), float(most)
        been = (
            cell.configuration(cell.named(state.q) | v.joints) for v in tried if v.camera == camera
        )
        self._earlier = self._poses(np.array([state.q, *been]))
        owners, self._kinds = world.bodies["owner"], _kinds(state)
        self._checks = MotionValidator(state, "view", self.moving, state.q).checks
        pairs = self._checks.pairs
        by_hand = (world.bodies["hand"][pairs["a"]] == self._arm) & (owners[pairs["b"]] >= 0)
        pairs["required"] = pairs["margin"] + np.where(by_hand, STANDOFF, 0.0) + KEYFRAME_PADDING
        self._rays = primitive(BOX, (0.0, 0.0, 0.0)).pieces

    def _poses(self, configurations: Array) -> Array:
        return camera_poses(self._state.world, self._joint, self._mount, configurations)

    def _judged(self, values: Array, tries: int) -> Iterator[_Candidate]:
        """Of postures (n, joints), the most promising that are free."""
        world, start = self._state.world, self._state.q
        values = values.clip(world.dofs["lower"] + LIMIT_ROOM, world.dofs["upper"] - LIMIT_ROOM)
        postures = np.ascontiguousarray(np.where(self.moving, values, start))
        poses, ease = self._poses(postures), np.exp(-PER_RADIAN * abs(postures - start).max(axis=1))
        hopes, left = ease * prospects(poses, self._frustum, self._earlier, self._points), JUDGED
        for row in np.argsort(-hopes)[: min(tries, np.count_nonzero(hopes))].tolist():
            if left and sweep(world, self._checks, postures[[row, row]])[1] == FREE:
                q, left = postures[row], left - 1
                sight = poses[row], self._frustum, self._earlier, self._points, self._rays
                worth, gain = look_from(world, self._kinds, q, *sight)
                yield _Candidate(worth * ease[row], gain, self._camera, q)

    def run(self, random: np.random.Generator) -> list[_Candidate]:
        robot, start = self._state.robot, self._state.q
        near = np.repeat([start, robot.cell.home], CHILDREN, axis=0)
        near += random.normal(size=near.shape) * random.uniform(0.1, 0.9, (len(near), 1))
        table = robot.postures[self._arm, POSE_ROWS:, random.integers(3) :: 3].T
        found = list(self._judged(np.vstack([near, table]), FIRST_TRIES))
        for spread in SPREADS if found else ():
            best = sorted(found, key=lambda each: -each.worth)[:PARENTS]
            parents = np.array([each.q for each in best])[random.integers(len(best), size=CHILDREN)]
            found += self._judged(parents + random.normal(0, spread, parents.shape), LATER_TRIES)
        return [each for each in found if each.gain > 0]


class ViewPlanner:
    """Chooses where the cameras that arms carry should look from."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self.cameras = [name for name, camera in robot.cell.cameras.items() if camera.arm]
        if self.cameras:  # load the kernels now, so that no request waits for them
            self.next_view((), robot.cell.home, robot.world.arms["home"][:1, :3, 3] - (0, 0, 0.2))

    def in_the_way(self, problem: Problem, plan: Plan) -> Array:
        """Points (n, 3) of the problem's unknown space that a plan passes through or close by.

        That plan was made without the `unknown` objects, and must not be executed.
        """
        reach = self._robot.world.clearance + SURROUNDING
        worlds = PlannedPath(self._robot, problem, plan).samples(SURROUNDING)
        return unknown_near(problem.objects, worlds, reach)

    def hidden_side(self, objects: Sequence[SceneObject], name: str) -> Array:
        """Points (n, 3) of the space that the object of that id hides."""
        found = [np.empty((0, 3))]
        for thing in (thing for thing in objects if thing.hidden_by == name):
            if isinstance(shape := shape_of(thing), Cells):
                lower, upper = shape.cells
                shares = np.array([(0.5, 0.5, 0.3), (0.5, 0.5, 0.7)])[:, None]
                found.append(transform(thing.pose, np.vstack(lower + shares * (upper - lower))))
            else:
                found.append(thing.pose[None, :3, 3])
        return np.vstack(found)

    def next_view(
        self,
        objects: Sequence[SceneObject],
        q: Array,
        points: Array | None = None,
        tried: Sequence[NextView] = (),
        seed: int = 0,
    ) -> NextView | None:
        """The best view to which a path leads through known free space, or None if none helps.

        Args:
            objects: The scene, with its map.
            q: The joint values now. A look from there is taken to have been made.
            points: What to see, (n, 3) in the world. By default, the unknown space in reach.
            tried: Earlier views. A point that they had in view counts only from another side.
            seed: The same seed gives the same view.
        """
        cell, random = self._robot.cell, np.random.default_rng(seed)
        points = self._unexplored(objects, q, random) if points is None else points
        cameras = [name for name in self.cameras if name in cell.mounts]
        if not (cameras and len(points)):
            return None
        points = np.ascontiguousarray(random.permutation(points)[:TARGETS], float)
        scene = Problem.trusted(objects=tuple(objects), start=cell.named(q))
        state = initial_state(self._robot, scene, surroundings(cell.file))
        searches = {name: _Search(state, name, points, tried) for name in cameras}
        found = [each for search in searches.values() for each in search.run(random)]
        found.sort(key=lambda each: -each.worth)
        for _ in range(PATHS):
            if not found:
                break
            _, gain, camera, goal = found[0]
            moving = searches[camera].moving
            if FreeSpace(state, moving).path(q, goal, seed, PATH_TIMEOUT, False) is not None:
                joints = {cell.joints[dof]: float(goal[dof]) for dof in np.flatnonzero(moving)}
                return NextView(camera, joints, gain)
            found = [each for each in found if abs(each.q - goal).max() > 2 * SPREADS[0]]
        return None

    def _unexplored(
        self, objects: Sequence[SceneObject], q: Array, random: np.random.Generator
    ) -> Array:
        """Unknown points in the arms' reach: most of them ahead, and none far under a shoulder."""
        found = []
        for arm, record in enumerate(self._robot.world.arms):
            shoulder, reach = shoulder_at(self._robot, arm, q), record["reach"]
            ahead = (record["home"][:3, 3] - record["shoulder"])[:2]
            offsets = reach * random.uniform((-1, -1, -0.35), (1, 1, 0.35), (4000, 3))
            wanted = (offsets[:, :2] @ ahead > 0) | (random.random(len(offsets)) < BEHIND)
            found.append(shoulder + offsets[wanted & (np.linalg.norm(offsets, axis=1) < reach)])
        return (points := np.vstack(found))[is_unknown(objects, points)]
