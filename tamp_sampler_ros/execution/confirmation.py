"""Whether a look shows what a plan should have done. What is not seen is not confirmed."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product
from math import acos, atan2, pi, radians

import numpy as np

from tamp_sampler_ros.execution.hands import Hands
from tamp_sampler_ros.execution.monitors.fragments import is_regridded
from tamp_sampler_ros.execution.monitors.scene_changes import has_moved, nearby, view_of
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.sight import Look
from tamp_sampler_ros.execution.verdict import PLACED, SLACK, leans, reached
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.goals import Goal, Join, Place, Target, id_of
from tamp_sampler_ros.model.plan import Grip, Plan
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, with_z
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import Posed
from tamp_sampler_ros.robot.cell import Cell

SHOWN_AT = (0.7, 0.9, 0.6, 0.8)  # shares of the way from the hands' homes to where the parts lay
OVER_TABLE = 0.2  # metres over that place
FROM_BELOW = radians(35)  # at which the camera should see the side on which the parts lay
MOST_TILT = radians(75)
IN_HAND_SLACK = 0.0025  # metres by which a camera may misjudge a join
_AXES = (np.eye(3)[list(order)] for order in permutations(range(3)))
_TURNS = [axes * signs for axes, signs in product(_AXES, product((1, -1), repeat=3))]
QUARTER_TURNS = [turn for turn in _TURNS if np.linalg.det(turn) > 0]


def hidden(thing: SceneObject) -> Fault:
    return Fault("unconfirmed", f"the camera does not see {called(thing)}")


def _last_seen(thing: SceneObject, expected: Scene, scene: Scene, seen: bool) -> SceneObject | None:
    """What `scene` has for it: under its id if that is perception's, or else near its place."""
    if seen and (same := [o for o in nearby(thing, scene) if o.id == thing.id]):
        return same[0]
    others = (o for o in expected.objects if o.movable and o.id != thing.id)
    taken = [view_of(other, scene, PLACED + SLACK) for other in others]
    color = thing.attributes.get("color") if seen else None
    alike = (o for o in nearby(thing, scene) if color in (None, o.attributes.get("color")))
    return next((other for other in alike if other not in taken), None)


def confirm_places(problem: Problem, plan: Plan, expected: Scene, now: Look, seen: bool) -> None:
    """Raise Fault unless each object that the plan has put down is seen as it should lie.

    `expected` is the scene that the plan should have left, with the cell's fixtures. `seen` says
    that its ids are perception's.
    """
    goals = {id_of(goal.place): goal for goal in problem.goals if isinstance(goal, Place)}
    for name in sorted(put_down(plan, expected)):
        thing, goal = expected.find(name), goals.get(name)
        found = _last_seen(thing, expected, now.scene, seen)
        if found is None and seen:  # perception would still list it if it were hidden
            raise Fault("goal_missed", f"{called(thing)} is gone from where it was put")
        if found is None or found.id in now.unseen:
            raise hidden(thing)
        good = not has_moved(thing, found, PLACED + SLACK)
        if goal and goal.base:
            base = expected.find(goal.base)
            view = _last_seen(base, expected, now.scene, seen) if base.movable else None
            if view and view is not found and (seen or view.shape == base.shape):
                base = view
            pair = found.model_copy(update={"id": name}), base.model_copy(update={"id": goal.base})
            rounded = found.solid and not thing.solid
            lies = reached(
                goal.model_copy(update={"at": None}), Scene(objects=pair), SLACK, rounded
            )
            good = lies and (good or not goal.at) and not leans(found, base, thing)
        if not good:
            raise Fault("goal_missed", f"{called(thing)} is not where the plan should have left it")


def not_shown(things: Iterable[SceneObject], now: Look) -> list[SceneObject]:
    """Those of some objects, as they should lie, at whose places a look has seen nothing."""
    return [thing for thing in things if all(o.id in now.unseen for o in nearby(thing, now.scene))]


def require_seated(things: Iterable[SceneObject], scene: Scene) -> None:
    """Raise Fault if one of the `things` that were put down is seen propped up on its support."""
    for thing in things:
        for found in [o for o in nearby(thing, scene) if o.shape == "surface"][:1]:
            under = np.array([*thing.xyz[:2], shape_of(thing).bottom(thing.pose)])
            solids = (other for other in scene.objects if other.solid and other is not found)
            bases = [o for o in solids if shape_of(o).covers(o.pose, under, PLACED + SLACK)]
            if bases and all(leans(found, base, thing) for base in bases):
                raise Fault("goal_missed", f"{called(thing)} does not lie flat")


def put_down(plan: Plan, expected: Scene) -> set[str]:
    """What the plan has handled, and holds no longer."""
    names = {step.object for step in plan.steps if isinstance(step, Grip)}
    return {name for name in names if not expected.find(name).held_by}


def join_of(problem: Problem, expected: Scene) -> Join | None:
    """The join that a problem ends with, be it a goal or a keyframe relative to a held object."""
    if goal := next((goal for goal in problem.goals if isinstance(goal, Join)), None):
        return goal
    held = {thing.id: thing for thing in expected.objects if thing.held_by}
    for last in problem.keyframes[-1:]:
        part, base = held.get(last.carried or ""), held.get(last.reference or "")
        if part and base and part is not base:
            at = Target(xyz=(0, 0, 0)).moved(invert(base.pose) @ part.pose)
            return Join(join=part.id, to=base.id, at=at, tolerance=last.tolerance)
    return None


def viewpoints(cell: Cell, parts: list[SceneObject], camera: Array | None) -> Iterator[Target]:
    """Poses in which to hold the first of the `parts`, as they lay, so that a join is in view.

    They are towards where the parts lay, since those were seen there. The hands come from above, so
    the undersides are turned towards the `camera`, unless a part must stay upright.
    """
    homes = np.mean([cell.tcp_pose(arm, cell.home)[:3, 3] for arm in cell.arms], axis=0)
    there = np.add(np.mean([part.xyz for part in parts], axis=0), (0, 0, OVER_TABLE))
    lay = from_xyz_rpy(rpy=parts[0].rpy)
    for share in SHOWN_AT:
        place, tilt, heading = homes + share * (there - homes), 0.0, 0.0
        if camera is not None and not any(part.stays_upright for part in parts):
            x, y, z = (camera - place) / np.linalg.norm(camera - place)
            tilt, heading = min(max(pi / 2 + FROM_BELOW - acos(z), 0.0), MOST_TILT), atan2(y, x)
        turn = from_xyz_rpy(place, (0, -tilt, heading)) @ from_xyz_rpy(rpy=(0, 0, -heading))
        yield Target(xyz=(0, 0, 0)).moved(turn @ lay)


def in_view(goal: Goal, cell: Cell, now: Look) -> Goal:
    """A join is made where the camera should see it, unless it names its own place."""
    if not isinstance(goal, Join) or goal.near:
        return goal
    parts = [now.scene.find(id_of(part)) for part in (goal.to, goal.join)]
    return goal.model_copy(update={"near": next(viewpoints(cell, parts, now.camera))})


def _pose_of(believed: SceneObject, seen: SceneObject) -> Array | None:
    """Where `believed` is if it is what is `seen`, whose frame may be another of the same solid."""
    pose, turn = seen.pose, seen.pose[:3, :3].T @ believed.pose[:3, :3]
    ours, theirs = shape_of(believed), shape_of(seen)
    if believed.solid and seen.solid and ours.round == theirs.round:
        nearest = max(QUARTER_TURNS, key=lambda each: float((each * turn).sum()))
        if ours.round:  # it keeps its own turn about its axis
            nearest = with_z(nearest[:, 2])[:3, :3] @ with_z(turn[:, 2])[:3, :3].T @ turn
        pose[:3, :3] = pose[:3, :3] @ nearest
        return pose
    return pose if believed.shape == seen.shape and not is_regridded(believed, seen) else None


def confirm_join(join: Join, hands: Hands, now: Look, q: Array) -> bool:
    """Whether a look has measured both parts in the hands. Raises Fault if they do not fit.

    The hands then know where the parts really are, so that they can be put down.
    """
    carried, measured = hands.carried(q), {}
    part, base = carried[id_of(join.join)], carried[id_of(join.to)]
    for thing in (part, base):
        view = now.held.get(arm := thing.held_by or "")
        if view is None or (pose := _pose_of(thing, view)) is None:
            return False
        measured[arm] = thing.moved(pose)
    if reached(join, Scene.trusted(objects=tuple(measured.values())), IN_HAND_SLACK):
        return True
    for arm, thing in measured.items():
        in_hand = Posed().moved(invert(hands.cell.tcp_pose(arm, q)) @ thing.pose)
        hands.set(arm, hands.held[arm].model_copy(update={"in_hand": in_hand}))
    raise Fault("goal_missed", f"{called(part)} is not seen to fit the join")
