"""Retreats: straight ways out of contact. An approach is such a way, run backwards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil, copysign

import numpy as np

from tamp_sampler_ros.collision.continuous import FREE, sweep, too_close
from tamp_sampler_ros.collision.distance import pair_gap
from tamp_sampler_ros.collision.margins import LIFT, MOST_SAG, SAG
from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.model.pose import Array, transform
from tamp_sampler_ros.planning.failure import PlanningFailure, failure
from tamp_sampler_ros.planning.motion.cartesian import trace, way_out
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.state import NOTHING, Contact, State

STEP = 0.025  # metres between waypoints
SHORTEST = 0.05  # metres of a retreat
DEEPEST = 0.06  # metres of an object that fingers can be beside
BEYOND = 0.015  # metres by which the fingertips retreat past it
NEIGHBOURHOOD = 0.02  # metres around an object within which others may hem it in
LEANS = (0.25, 0.7, 2.0)  # metres away from those, for each metre that it is lifted
LAYING_LEANS = (
    0.7,
    0.35,
    -0.7,
)  # metres towards its centre of mass, for each metre that it is lowered
LEAST_LEVER, LONG = (
    0.015,
    0.12,
)  # metres off its centre of mass, and of length, from which it may sag
UP = np.array([0.0, 0.0, 1.0])
_STEPS = np.full((12, 1), STEP)


def _ways(state: State, q: Array, contact: Contact, loaded: bool) -> Iterator[tuple[Array, float]]:
    """The hand's steps along each way that is worth trying, and how far it should go at least."""
    hand = state.hand(contact.arm, q)
    back, out = -hand[:3, 0], np.array(way_out(state.world, contact.arm, q))
    level = [] if out[2] else [out]
    if not loaded:
        depth = state.shapes[contact.thing].reach(back @ contact.pose[:3, :3])
        depth += float(back @ (contact.pose - hand)[:3, 3])
        length = max(min(depth, DEEPEST) + state.robot.hands[contact.arm].tip + BEYOND, SHORTEST)
        yield _STEPS * back, length
        yield from ((_STEPS * way, length) for way in (*level, UP))
    elif contact.mate != NOTHING:
        bodies = state.body(contact.thing), state.body(contact.mate)
        way = np.array(pair_gap(state.world, *bodies, q)[1])
        ways = way, back, contact.pose[:3, 2], -contact.pose[:3, 2]
        yield from ((_STEPS * way, SHORTEST) for way in ways)
    else:
        shape = state.shapes[contact.thing]
        height = SHORTEST + (0.0 if shape.regular else min(SAG * max(shape.extent), MOST_SAG))
        if contact.action == "release" and shape.estimated:
            yield from _laying(shape, contact.pose, hand, height)
        yield _STEPS * UP, height
        lift = (state.world.clearance + LIFT) * UP
        yield from ((np.vstack([lift, _STEPS * way]), STEP) for way in level)
        if (away := _away(state, q, contact.thing)) is not None:
            slants = (UP + lean * away for lean in LEANS)
            yield from ((_STEPS * way / np.linalg.norm(way), SHORTEST) for way in slants)


def _laying(shape: Shape, pose: Array, hand: Array, height: float) -> Iterator[tuple[Array, float]]:
    """Slanting ways for an object that may have turned about the closing axis, and hang down.

    Its low end then lands first and it is laid flat, where a vertical descent would jam it.
    """
    side = np.cross(hand[:3, 2], UP)
    lever = float(side @ (transform(pose, shape.centre_of_mass) - hand[:3, 3]))
    if abs(lever) > LEAST_LEVER or max(shape.extent[:2]) > LONG:
        for lean in LAYING_LEANS:
            way = UP + lean * copysign(1.0, lever) * side
            yield _STEPS * way / (length := float(np.linalg.norm(way))), height * length


def _away(state: State, q: Array, thing: int) -> Array | None:
    """The level direction in which a held object best leaves its neighbours, if it has any."""
    push, first = np.zeros(3), len(state.robot.links)
    for other in range(first, len(state.world.bodies)):
        if other != state.body(thing) and state.world.bodies["hidden_by"][other] != state.body(
            thing
        ):
            gap, (x, y, _), _ = pair_gap(state.world, state.body(thing), other, q)
            push += max(NEIGHBOURHOOD - max(gap, 0.0), 0.0) * np.array((x, y, 0.0))
    length = np.linalg.norm(push)
    return push / length if length > 0.1 * NEIGHBOURHOOD else None


def _trace(state: State, arm: int, q: Array, steps: Array, give: float, avoid: bool) -> Array:
    """As the kernel. Only this arm's collisions are avoided, and without `give` not its hand's."""
    robot, world = state.robot, state.world
    joints = robot.own[arm] if robot.own[arm].sum() >= 6 else robot.moved_by[arm]
    if avoid:
        bodies = world.bodies.copy()
        mine = joints[world.joints["dof"][bodies["joint"]]] & (bodies["joint"] > 0)
        hand = (bodies["hand"] == arm) | (bodies["gripped"] >> arm & 1 > 0)
        bodies["moves"] = mine | hand if give else mine & ~hand
        world = world._replace(bodies=bodies)
    return trace(world, arm, joints, q, steps, give, avoid)


def _free_part(
    validator: MotionValidator, path: Array
) -> tuple[int, tuple[Array, float, int] | None]:
    """The last waypoint that a path reaches, and what blocks it there."""
    progress, pair = sweep(validator.state.world, validator.checks, path)
    return (len(path) - 1, None) if pair == FREE else (int(progress - 0.2), (path, progress, pair))


def _retreat(
    validator: MotionValidator, q: Array, contact: Contact, ways: Iterable[tuple[Array, float]]
) -> Array:
    """The first way that is long enough, and after which hand and load have their clearance."""
    state, arm = validator.state, contact.arm
    blocked, stubs = None, list[Array]()
    for steps, length in ways:
        wanted = ceil(length / STEP - 0.01)
        if any(len(stub) > wanted + 1 for stub in stubs):  # an earlier way got further
            break
        for count, avoid in ((wanted, False), (len(steps), False), (wanted + 2, True)):
            path = _trace(state, arm, q, steps[:count], 0.0, avoid)
            last, block = _free_part(validator, path)
            blocked = blocked or block
            for end in range(max(min(wanted, last), 1), last + 1):
                if too_close(state.world, validator.checks, arm, path[end]) == FREE:
                    if end >= wanted:
                        return path[: end + 1]
                    stubs.append(path[: end + 1])
    if stubs:
        return max(stubs, key=len)
    if blocked:
        raise validator.blocked("on the straight way there or back,", *blocked)
    cause = f"the {state.arm_name(arm)} arm cannot move its hand straight there or back"
    raise PlanningFailure(cause, failure(state, validator.label, arm, contact.thing, limit="reach"))


def out_of_heap(validator: MotionValidator, q: Array, contact: Contact) -> Array | None:
    """Waypoints that lift an object straight up, past neighbours that do not cover it.

    Their hulls are no longer checked against its own, where one of the two is an estimate. None if
    it has no such neighbour.
    """
    state, thing = validator.state, contact.thing
    shapes, level = state.shapes, state.shapes[thing].bottom(contact.pose) + LIFT
    guessed = (
        other
        for other, shape in enumerate(shapes)
        if (shape.estimated or shapes[thing].estimated or state.things[other].hidden_by)
        and shape.top(state.poses[other]) > level
    )
    beside = {
        other
        for other in state.neighbours(thing, guessed, NEIGHBOURHOOD)
        if state.things[other].hidden_by or not state.covers(other, thing)
    }
    if not beside:
        return None
    validator.excuse(thing, beside)
    return _retreat(validator, q, contact, islice(_ways(state, q, contact, True), 1))


def escape(validator: MotionValidator, q: Array) -> Array:
    """Checked waypoints from `q` on which each hand that moves feels its way back into the open."""
    state, path = validator.state, q[None]
    for arm, joints in enumerate(state.robot.own):
        if validator.moving[joints].all():
            way = np.array(way_out(state.world, arm, path[-1]))
            more = _trace(state, arm, path[-1], _STEPS[: 6 if way[2] else 12] * way, 0.012, True)
            more = np.where(validator.moving, more, q)
            path = np.vstack([path, more[1 : _free_part(validator, more)[0] + 1]])
    return path


def retreats(
    validator: MotionValidator, q: Array, contacts: Sequence[Contact], arriving: bool
) -> Array:
    """Checked waypoints that start at `q` and take each hand out of its contact, all at once."""
    paths = []
    for contact in contacts:
        loaded = contact.action != ("grasp" if arriving else "release")
        if contact.thing != NOTHING and (not loaded or contact.rests or contact.mate != NOTHING):
            paths.append(
                _retreat(validator, q, contact, _ways(validator.state, q, contact, loaded))
            )
    if len(paths) == 1:
        return paths[0]
    rows = np.arange(max(map(len, paths), default=1))
    joint = q + sum(
        (path[np.minimum(rows, len(path) - 1)] - q for path in paths), 0 * rows[:, None]
    )
    if paths or arriving:
        validator.follow(
            "at the goal," if arriving else "on leaving,", joint if paths else joint[[0, 0]]
        )
    return joint
