"""A task and a scene become end-effector poses: Algorithm S1 of Sen et al. (2024)."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from tamp_sampler_ros.model.reproduction import Match, Reproduction
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.model.task import Several, Task
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.placing import FINGER_ROOM, OPEN_ROOM
from tamp_sampler_ros.teaching.reproduction.filtering import Filter
from tamp_sampler_ros.teaching.reproduction.pending_matches import PendingMatches
from tamp_sampler_ros.teaching.reproduction.rollout import Misfit, Rollout

LISTED = 8
STILL_NAMING = "perception is still naming objects; ask again in a moment"


def reproduce(
    task: Task, scene: Scene, several: Several | None = None, listed: int = LISTED
) -> Reproduction:
    """Choose the objects and compute the keyframes, in metres and radians in the world frame.

    Args:
        task: As learned or typed.
        scene: The objects before anything moves.
        several: What to do with several matches, in place of the task's own word.
        listed: The most choices or alternatives to return. Rounds are all returned.
    """
    several = several or task.several
    if several != task.several and task.releases:
        task = parse(Task, dict(task) | {"several": several}, "the task")
    found = Filter(task, SceneTable.of(scene.objects))
    if scene.naming and "category" in _attributes(task):
        answer: dict[str, Any] = {"status": "no_match", "reason": STILL_NAMING}
    elif not all(found.columns):
        answer = {"status": "no_match", "reason": found.fault()}
    elif several == "ask":
        answer = _only(found, listed)
    else:
        answer = _any(found, listed, repeat=several == "repeat" and bool(task.releases))
    return Reproduction(**answer, candidates=found.candidates())


def resume(task: Task, scene: Scene, objects: Mapping[str, str]) -> Reproduction:
    """What is left to do with these `objects`, by slot. The constraints no longer bind them."""
    slots = {objects[slot]: slot for slot in task.references}
    marked = tuple(
        thing.model_copy(update={"attributes": {"slot": slots.get(thing.id, "")}})
        for thing in scene.objects
    )
    pinned = Task(several="any", slots={s: {"slot": s} for s in slots.values()}, steps=task.steps)
    return reproduce(pinned, Scene(objects=marked))


def placed_by(task: Task, match: Match) -> set[str]:
    """The objects that a match puts down."""
    return {match.objects[step.release] for step in task.releases if step.release}


def _attributes(task: Task) -> set[str]:
    """Those by whose values it chooses objects."""
    return set[str]().union(*task.slots.values(), *(equal.values() for equal in task.equal))


def _only(found: Filter, listed: int) -> dict[str, Any]:
    rows = list(islice(found.rows(), max(listed, 1) + 1))
    if len(rows) > 1:
        open_slots = [
            slot for slot in found.task.references if len({r[found.number[slot]] for r in rows}) > 1
        ]
        return {
            "status": "ambiguous",
            "reason": f"several objects fit {', '.join(open_slots)}",
            "matches": [Match(objects=found.named(row)) for row in rows[:listed]],
            "more": len(rows) > listed,
        }
    chosen = dict(zip(found.number, rows[0], strict=True))
    outcome = Rollout(found.task, found.layout).after(chosen)
    if isinstance(outcome, Misfit):
        return {"status": "no_match", "reason": outcome.reason}
    match = Match(objects=found.named(rows[0]), keyframes=tuple(outcome[0]))
    return {"status": "ok", "keyframes": match.keyframes, "matches": [match]}


def _any(found: Filter, listed: int, repeat: bool) -> dict[str, Any]:
    spreads = repeat and any(any(step.tolerance.xyz) for step in found.task.releases)
    for room in (OPEN_ROOM, FINGER_ROOM) if spreads else (FINGER_ROOM,):
        pending = PendingMatches(found, repeat, room)
        matches = list(islice(pending.matches(), None if repeat else max(listed, 1) + 1))
        if not pending.crowded:
            break
    if not matches:
        return {"status": "no_match", "reason": pending.reason, "done": pending.done}
    kept = matches if repeat else matches[: max(listed, 1)]
    return {
        "status": "ok",
        "keyframes": [k for match in (kept if repeat else kept[:1]) for k in match.keyframes],
        "matches": kept,
        "more": len(kept) < len(matches),
        "done": pending.done,
    }
