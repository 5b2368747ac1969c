"""What is left of a running plan, and whether it keeps clear of some obstacles."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.continuous import FREE, select_pairs, sweep
from tamp_sampler_ros.collision.margins import PROOF_TOLERANCE
from tamp_sampler_ros.collision.model import CollisionModel, place
from tamp_sampler_ros.execution.monitors.scene_changes import beyond, surface_cover
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.plan import Grip, Move, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject, encode_voxels
from tamp_sampler_ros.planning.state import State, initial_state


class Obstacle(NamedTuple):
    """Geometry from which all that moves keeps `standoff` metres. It belongs to `source`."""

    thing: SceneObject
    standoff: float
    source: SceneObject


class _Leg(NamedTuple):
    """One step as whole configurations, with their times and the dofs that change."""

    path: Array
    times: Array
    moving: Flags


class PlannedPath:
    """The motion of the robots and of what they carry. A place on it is a step and a time in that.

    `releases` has each object where a hand leaves it, by the number of that step.
    """

    def __init__(self, robot: Robot, problem: Problem, plan: Plan) -> None:
        self._robot, self._problem, self._steps = robot, problem, plan.steps
        cell, self._legs = robot.cell, list[_Leg]()
        q = cell.configuration(problem.start, "start")
        for step in plan.steps:
            if isinstance(step, Grip):
                path, times = np.array([q, q]), np.zeros(2)
                path[1, cell.arms[step.arm].finger] = step.position
            else:
                path, times = np.tile(q, (len(step.times), 1)), step.times
                path[:, [cell.index[name] for name in step.joints]] = step.positions
            self._legs.append(_Leg(path, times, np.ptp(path, axis=0) > 0))
            q = path[-1]
        grasped = {step.object for step in plan.steps if isinstance(step, Grip)}
        self._carried = tuple(o for o in problem.objects if o.held_by or o.id in grasped)
        state = self._state(())
        self._links = robot.world._replace(
            joints=robot.world.joints.copy(), bodies=robot.world.bodies.copy()
        )
        self.releases = {
            number: state.scene_at(state.q).find(step.object)
            for number, _ in self._replay(state)
            if isinstance(step := plan.steps[number], Grip) and step.action == "release"
        }

    def start(self, step: int) -> Array:
        """The joint values at which a step begins."""
        return np.asarray(self._legs[step].path[0])

    def _state(self, obstacles: Sequence[Obstacle]) -> State:
        """The start, with only the objects that get carried, and then the `obstacles`."""
        standing = {"fixed": True, "held_by": None}
        things = (
            each.thing.model_copy(update={"id": f"obstacle {number}", **standing})
            for number, each in enumerate(obstacles)
        )
        problem = self._problem.model_copy(update={"objects": (*self._carried, *things)})
        return initial_state(self._robot, problem, ())

    def _replay(self, state: State) -> Iterator[tuple[int, _Leg]]:
        """Each step's number and leg, while `state` has the objects in the hands that hold them."""
        arms = list(self._robot.cell.arms)
        for number, (step, leg) in enumerate(zip(self._steps, self._legs, strict=True)):
            if isinstance(step, Grip):
                state.go_to(leg.path[0])
                thing, arm = state.index[step.object], arms.index(step.arm)
                if step.action == "grasp":
                    state.attach(thing, arm)
                elif state.holder(thing) == arm:
                    state.put(thing, state.poses[thing])
            yield number, leg

    def blocker(
        self, obstacles: Sequence[Obstacle], step: int, time: float, horizon: float = np.inf
    ) -> SceneObject | None:
        """The source of the first obstacle that is met within `horizon` seconds of the plan.

        This is the planner's own proof, by conservative advancement.
        """
        if not obstacles:
            return None
        state, first = self._state(obstacles), len(self._carried)
        standoffs, owners = np.array([o.standoff for o in obstacles]), state.world.bodies["owner"]
        for number, leg in self._replay(state):
            if number < step:
                continue
            begin = max(int(np.searchsorted(leg.times[:-1], time)) - 1, 0)
            end = max(int(np.searchsorted(leg.times, time + horizon)) + 1, begin + 2)
            checks = select_pairs(state.world, leg.moving)
            pairs = checks.pairs[owners[checks.pairs["b"]] >= first]
            met = owners[pairs["b"]] - first
            pairs["required"] = standoffs[met]
            pairs["tolerance"] = np.maximum(standoffs[met] / 10, PROOF_TOLERANCE)
            _, pair = sweep(state.world, checks._replace(pairs=pairs), leg.path[begin:end])
            if pair != FREE:
                return obstacles[met[pair]].source
            horizon, time = horizon - max(leg.times[-1] - time, 0.0), 0.0
            if horizon < 0:
                break
        return None

    def samples(self, spacing: float) -> Iterator[CollisionModel]:
        """The robots and their loads along the whole path, about every `spacing` metres.

        It is one model that moves, so each must be used before the next is asked for.
        """
        state, reach = self._state(()), self._robot.world.arms["reach"].max()
        for _, leg in self._replay(state):
            way = np.r_[0.0, np.linalg.norm(np.diff(leg.path, axis=0), axis=1).cumsum()]
            stops = np.linspace(0, way[-1], 2 + int(reach * way[-1] / 2 / spacing))
            for q in np.transpose([np.interp(stops, way, values) for values in leg.path.T]):
                place(state.world, np.ascontiguousarray(q))
                yield state.world

    def on_robots(self, points: Array, q: Array, reach: float) -> Flags:
        """Which points are within `reach` metres of the box around a link, at `q`."""
        place(self._links, q)
        poses, halves = self._links.bodies["world"], self._links.bodies["half"]
        local = (points - poses[:, None, :3, 3]) @ poses[:, :3, :3]
        return np.asarray((abs(local) < halves[:, None] + reach).all(axis=2).any(axis=0))


def warm_up(robot: Robot) -> None:
    """Load the kernels now, since the supervisor must not wait for them while the arms move."""
    far: dict[str, Any] = {"resolution": 0.01, "xyz": (0, 0, 45)}
    cloud = SceneObject(id="cloud", shape="points", points=((0, 0, 0),), **far)
    lump = SceneObject(id="lump", shape="surface", heights=((0.03,) * 3,) * 3, **far)
    corners = encode_voxels(np.array([[0, 0, 0, 1, 1, 1]], np.uint16))
    voxel = SceneObject(id="voxel", shape="voxels", voxels=corners, fixed=True, **far)
    arm = next(iter(robot.cell.arms.values()))
    ends, rest = np.array([[arm.gripper.open], [arm.gripper.closed]]), np.zeros((2, 1))
    move = Move.trusted(
        joints=(arm.gripper.joint,),
        times=np.arange(2.0),
        positions=ends,
        velocities=rest,
        accelerations=rest,
    )
    path = PlannedPath(
        robot, Problem.trusted(objects=(), start={}), Plan(solved=True, steps=(move,))
    )
    path.blocker([Obstacle(thing, 0.0, thing) for thing in (cloud, lump, voxel)], 0, 0.0)
    beyond(surface_cover(voxel)[0], [voxel], 0.0)
    surface_cover(SceneObject(id="box", shape="box", size=(1, 1, 1), xyz=(0, 0, 45)))
    path.on_robots(surface_cover(lump)[0], robot.cell.home, 0.0)
