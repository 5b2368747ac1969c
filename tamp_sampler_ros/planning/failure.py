"""Why planning stops, and the limits that stop it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from threading import Event as Flag

from tamp_sampler_ros.collision.distance import pair_gap
from tamp_sampler_ros.collision.margins import KEYFRAME_PADDING
from tamp_sampler_ros.model.plan import Failure, Grip, Snapshot
from tamp_sampler_ros.model.pose import Array, to_xyz_rpy
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import Posed
from tamp_sampler_ros.planning.state import NOTHING, State

MotionPlanner = Callable[[Scene, Array, Array, float], Array | None]
"""Another planner of free paths: given the scene, two configurations and the seconds left, it
returns waypoints (n, joints) from the one to the other, or None."""


class PlanningFailure(Exception):
    """This attempt fails. `blockers` are objects that were in the way, the likeliest first."""

    def __init__(self, cause: str, failure: Failure, blockers: tuple[int, ...] = ()) -> None:
        super().__init__(f"{failure.step}: {cause}")
        self.cause, self.failure, self.blockers = cause, failure, blockers


class Infeasible(PlanningFailure):
    """No attempt can succeed."""


class PathNotFound(PlanningFailure):
    """The path search has not arrived, but might another time."""


class Overloaded(PlanningFailure):
    """Gravity alone takes this `share` of a joint's effort limit, or of a grip's force."""

    def __init__(self, cause: str, failure: Failure, share: float) -> None:
        super().__init__(cause, failure)
        self.share = share


class Unstable(PlanningFailure):
    """Taking `thing`, or putting it down, would topple something. Another order might not."""

    def __init__(self, state: State, step: str, thing: int, toppled: int, taken: bool) -> None:
        name, falling = state.things[thing].id, state.things[toppled].id
        cause = f"{falling} would tip over {'without' if taken else 'under'} {name}"
        cause = f"{name} would tip over there" if thing == toppled else cause
        super().__init__(cause, failure(state, step, thing=toppled, limit="stability"))
        self.thing = thing


class BudgetExhausted(Exception):
    """The time or the trials are used up, or the caller has cancelled."""


@dataclass
class Budget:
    """What one request may use, and its source of seeds."""

    random: Random
    deadline: float
    most_trials: int | None = None
    cancel: Flag | None = None
    motion_planner: MotionPlanner | None = None
    trials: int = 0
    variety: int = 0
    """The number of each graph's first trial; later ones are more varied."""

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise BudgetExhausted("cancelled")
        if time.perf_counter() > self.deadline:
            raise BudgetExhausted("no plan was found within the timeout")

    def seed(self) -> int:
        return self.random.getrandbits(31)

    def spend_trial(self) -> None:
        self.check()
        if self.trials == self.most_trials:
            raise BudgetExhausted(f"no plan was found in {self.trials} trials")
        self.trials += 1


def snapshot(
    state: State, q: Array, poses: dict[int, Array], grips: tuple[Grip, ...] = ()
) -> Snapshot:
    objects = {}
    for thing, pose in poses.items():
        xyz, rpy = to_xyz_rpy(state.object_pose(thing, pose))
        objects[state.things[thing].id] = Posed.trusted(xyz=xyz, rpy=rpy)
    return Snapshot.trusted(joints=state.robot.cell.named(q), objects=objects, grips=grips)


def failure(
    state: State,
    step: str,
    arm: int = NOTHING,
    thing: int = NOTHING,
    pair: tuple[int, int] | None = None,
    limit: str | None = None,
    shown: Snapshot | None = None,
) -> Failure:
    """A Failure with names in place of the numbers of an arm, an object and two bodies."""
    return Failure.trusted(
        step=step,
        arm=None if arm == NOTHING else state.arm_name(arm),
        object=None if thing == NOTHING else state.things[thing].id,
        pair=pair and (state.body_name(pair[0]), state.body_name(pair[1])),
        limit=limit,
        state=shown,
    )


def infeasible(
    state: State, step: str, thing: int, cause: str, limit: str | None = None
) -> Infeasible:
    return Infeasible(cause, failure(state, step, thing=thing, limit=limit))


def describe_pair(state: State, q: Array, a: int, b: int) -> str:
    """Say how close two bodies are at `q`."""
    gap, _, (x, y, z) = pair_gap(state.world, a, b, q)
    first, second = state.body_name(a), state.body_name(b)
    for body, other in ((a, second), (b, first)):
        if (owner := state.world.bodies["owner"][body]) >= 0 and state.things[owner].unknown:
            return (
                f"{other} would enter unknown space at ({x:.2f}, {y:.2f}, {z:.2f}), which no "
                "camera has seen and the cell's `free_space` does not cover"
            )
    if gap <= 0:
        return f"{first} collides with {second}"
    if gap > state.world.clearance + 2 * KEYFRAME_PADDING:  # the arm could not be posed to show it
        return f"{second} is in the way of {first}"
    return f"{first} comes too close to {second} ({1000 * gap:.1f} mm)"


def owners(state: State, bodies: tuple[int, ...]) -> tuple[int, ...]:
    """The movable objects among `bodies`."""
    things = (int(state.world.bodies["owner"][body]) for body in bodies)
    return tuple(thing for thing in things if thing in state.movable)
