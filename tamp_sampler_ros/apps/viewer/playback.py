"""Where everything is at each moment of a plan."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np

from tamp_sampler_ros.geometry.world_model import Attachments
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.plan import Grip, Move, Plan, Snapshot
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.robot.cell import Cell

GRIP_SECONDS = 0.4
STILL_SECONDS = 1.0  # for a keyframe, and for the start of a plan that failed


@dataclass(frozen=True)
class PlaybackFrame:
    """`poses` has each object's pose in the world. `culprits` are links and objects to mark."""

    caption: str
    q: Array
    poses: dict[str, Array]
    culprits: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Span:
    """From `first`, the joints pass `path` at `times`, with objects `held` by arms."""

    first: PlaybackFrame
    times: Array
    path: Array
    held: Attachments[str, str]


def _require(kind: str, names: Iterable[str], valid: Collection[str], place: str) -> None:
    for name in names:
        if name not in valid:
            raise InputError(f"{place}: {unknown(kind, name, valid)}")


class Playback:
    """A plan's steps, or its keyframes one after another, or the state in which it failed.

    Raises InputError if the plan names a joint, arm or object that the problem does not have.
    """

    def __init__(self, cell: Cell, problem: Problem, plan: Plan) -> None:
        self.cell, self.plan = cell, plan
        self.things = (*problem.objects, *cell.file.fixtures, *cell.file.keep_out)
        self.duration, self._starts, self._spans = 0.0, list[float](), list[_Span]()
        poses = {thing.id: thing.pose for thing in self.things}
        self._now = PlaybackFrame("start", cell.configuration(problem.start, "start"), poses)
        self._held = Attachments[str, str]()
        for thing in problem.objects:
            if thing.held_by:
                self._take(thing.held_by, thing.id)
        if not (plan.steps or plan.keyframes):
            self._add("start", np.array([0, STILL_SECONDS]), np.array([self._now.q] * 2))
        for number, step in enumerate(plan.steps):
            caption, place = f"{number + 1}/{len(plan.steps)}", f"steps[{number}]"
            if isinstance(step, Move):
                self._move(step, caption, place)
            else:
                self._grip(step, caption, place)
        for number, keyframe in enumerate(() if plan.steps else plan.keyframes or ()):
            self._still(keyframe, f"keyframe {number + 1}", f"keyframes[{number}]")
        if failure := plan.failure:
            culprits = failure.pair or ((failure.object,) if failure.object else ())
            self._now = replace(self._now, culprits=culprits)
            state = failure.state or Snapshot(joints={})
            self._still(state, failure.step, "failure.state")

    def at(self, seconds: float) -> PlaybackFrame:
        number = max(bisect_right(self._starts, seconds) - 1, 0)
        span, since = self._spans[number], seconds - self._starts[number]
        q = np.array([np.interp(since, span.times, column) for column in span.path.T])
        carried = {
            held.thing: span.held.pose(arm, self.cell.tcp_pose(arm, q))
            for arm, held in span.held.items()
        }
        return replace(span.first, q=q, poses=span.first.poses | carried)

    def _add(self, caption: str, times: Array, path: Array) -> None:
        self._starts.append(self.duration)
        self._spans.append(
            _Span(replace(self._now, caption=caption), times, path, self._held.copy())
        )
        self.duration += float(times[-1])
        self._now = self.at(self.duration)

    def _take(self, arm: str, name: str) -> None:
        self._held.attach(arm, self.cell.tcp_pose(arm, self._now.q), name, self._now.poses[name])

    def _move(self, move: Move, caption: str, place: str) -> None:
        _require("joint", move.joints, self.cell.joints, f"{place}.joints")
        path = np.tile(self._now.q, (len(move.times), 1))
        path[:, [self.cell.index[joint] for joint in move.joints]] = move.positions
        self._add(f"{caption}: move", move.times - move.times[0], path)

    def _grip(self, grip: Grip, caption: str, place: str) -> None:
        _require("arm", [grip.arm], self.cell.arms, f"{place}.arm")
        _require("object", [grip.object], self._now.poses, f"{place}.object")
        path = np.array([self._now.q] * 2)
        path[1, self.cell.arms[grip.arm].finger] = grip.position
        self._held.pop(grip.arm, None)
        caption = f"{caption}: {grip.arm} {grip.action}s {grip.object}"
        self._add(caption, np.array([0, GRIP_SECONDS]), path)
        if grip.action == "grasp":
            self._take(grip.arm, grip.object)

    def _still(self, state: Snapshot, caption: str, place: str) -> None:
        """Joint limits are not checked: a failure may well show a state that breaks them."""
        _require("joint", state.joints, self.cell.joints, f"{place}.joints")
        _require("object", state.objects, self._now.poses, f"{place}.objects")
        q = np.array(list((self.cell.named(self._now.q) | state.joints).values()))
        moved = {name: posed.pose for name, posed in state.objects.items()}
        self._now = replace(self._now, poses=self._now.poses | moved)
        self._held = Attachments(
            {a: held for a, held in self._held.items() if held.thing not in moved}
        )
        self._add(caption, np.array([0, STILL_SECONDS]), np.array([q, q]))
