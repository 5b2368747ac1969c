"""A task and a scene become end-effector poses: Algorithm S1 of Sen et al. (2024)."""

from itertools import islice
from typing import Any

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.reproduction import Match, Reproduction
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Several, Task
from tamp_sampler_ros.teaching.layout import SceneTable
from tamp_sampler_ros.teaching.reproduction.filtering import Filter
from tamp_sampler_ros.teaching.reproduction.pending_matches import PendingMatches
from tamp_sampler_ros.teaching.reproduction.rollout import Misfit, Rollout

LISTED = 8


def reproduce(
    task: Task, scene: Scene, several: Several | None = None, listed: int = LISTED
) -> Reproduction:
    """Choose the objects and compute the keyframes.

    `several` overrides the task's own word on what to do with several matches. At most `listed`
    choices or alternatives are returned; the rounds of a task that repeats are all returned.
    """
    several = several or task.several
    if several == "repeat" and 0 < len(task.releases) < sum(bool(s.grasp) for s in task.steps):
        raise InputError("several: this task ends with something in a hand, so it cannot repeat")
    found = Filter(task, SceneTable.of(scene.objects))
    if not all(found.columns):
        answer: dict[str, Any] = {"status": "no_match", "reason": found.fault()}
    elif several == "ask":
        answer = _only(found, listed)
    else:
        answer = _any(found, listed, repeat=several == "repeat" and bool(task.releases))
    return Reproduction(**answer, candidates=found.candidates())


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
    chores = PendingMatches(found, repeat)
    matches = list(islice(chores.matches(), None if repeat else max(listed, 1) + 1))
    if not matches:
        return {"status": "no_match", "reason": chores.reason, "done": chores.done}
    kept = matches if repeat else matches[: max(listed, 1)]
    return {
        "status": "ok",
        "keyframes": [k for match in (kept if repeat else kept[:1]) for k in match.keyframes],
        "matches": kept,
        "more": len(kept) < len(matches),
        "done": chores.done,
    }
