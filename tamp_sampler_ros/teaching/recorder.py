"""Keyframes from joint values and object lists, each on disk before it is acknowledged."""

from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tamp_sampler_ros.model.demonstration import Demonstration, GripperState, Shown
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import save
from tamp_sampler_ros.model.pose import Array, separation, to_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.teaching import sightings
from tamp_sampler_ros.teaching.body import has_body
from tamp_sampler_ros.teaching.episode import GraspTracker

WATCH = 1.0  # seconds for which an object must have stood still when a recording starts
MOVED = (0.005, 0.05)  # metres and radians from its last keyframe at which an arm has moved
CLOSED = 0.05  # the part of its stroke beyond which a gripper is no longer open


@dataclass
class _State:
    """All that a keyframe changes, and that `undo` brings back."""

    hands: GraspTracker
    arms: dict[str, tuple[Array, GripperState]]
    origins: dict[str, SceneObject] = field(default_factory=dict)  # of what has been grasped
    keyframes: tuple[Shown, ...] = ()


def _rounded(data: Any) -> Any:
    """To a tenth of a millimetre, so that people can read the file. Attributes stay as they are."""
    if isinstance(data, dict):
        return {key: each if key == "attributes" else _rounded(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [_rounded(each) for each in data]
    return round(data, 4) + 0.0 if isinstance(data, float) else data


class Recorder:
    """Records one demonstration at a time. Faults are InputErrors, and change nothing.

    A demonstration's objects are those that stood still when it started. Whatever comes into view
    later, such as the teacher's hands, is left out, and so is a view that those distort.
    """

    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.path: Path | None = None
        self._views: deque[tuple[float, dict[str, SceneObject]]] = deque(maxlen=100)
        self._states: list[_State] = []

    def __len__(self) -> int:
        return len(self._states[-1].keyframes) if self._states else 0

    def see(self, scene: Scene, stamp: float) -> None:
        if self._views and stamp < self._views[-1][0]:
            self._views.clear()
        self._views.append((stamp, {t.id: t for t in scene.objects if has_body(t)}))
        while len(self._views) > 2 and stamp - self._views[1][0] >= WATCH:
            self._views.popleft()

    @property
    def ready(self) -> bool:
        """Whether it has watched the scene for long enough to start."""
        full = len(self._views) == self._views.maxlen
        return full or (len(self._views) > 1 and self._views[-1][0] - self._views[0][0] >= WATCH)

    def start(self, path: Path, q: Array) -> str:
        """Begin a new file. One that was left unfinished is complete on disk as it is."""
        if path.exists():
            raise InputError(f"file: {path} exists; choose another name")
        if not self.ready:
            raise InputError(f"objects: the scene has not been in view for {WATCH:g} s yet")
        if Scene.trusted(objects=tuple(self._views[-1][1].values())).naming:
            raise InputError("objects: perception is still naming them; start again in a moment")
        things = {}
        for name in self._views[-1][1]:
            seen = [view[name] for _, view in self._views if name in view]
            still = sightings.resting(seen)
            if name in self._views[0][1] and len(still) == len(seen):
                things[name] = sightings.typical(still, seen)
        save(Demonstration(keyframes=()), path)
        arms = {arm: (self.cell.tcp_pose(arm, q), self._gripper(arm, q)) for arm in self.cell.arms}
        self.path, self._states = path, [_State(GraspTracker(things), arms)]
        return f"recording {path} with {', '.join(things) or 'no objects'}"

    def record(self, q: Array, arm: str | None = None, gripper: str | None = None) -> str:
        """A keyframe of one arm, or of each that has moved. `gripper` overrides the sensor."""
        path, before = self._recording(), self._states[-1]
        if gripper and not arm:
            raise InputError("gripper: name the arm that it belongs to")
        state = deepcopy(before, {id(before.keyframes): before.keyframes})
        self._update(state)
        said = []
        for name in [self.cell.arm(arm).name] if arm else self._moved(state, q):
            tcp = self.cell.tcp_pose(name, q)
            closure = gripper or self._gripper(name, q)
            xyz, rpy = to_xyz_rpy(tcp)
            fields = {"xyz": xyz, "rpy": rpy, "arm": name, "gripper": closure, "objects": ()}
            shown = parse(Shown, fields, "keyframe")
            if held := state.hands.follow(name, shown.gripper, tcp):
                state.origins.setdefault(held, before.hands.things[held])
            state.arms[name] = tcp, shown.gripper
            objects = [thing.model_dump() for thing in state.hands.things.values()]
            state.keyframes += (parse(Shown, _rounded(fields | {"objects": objects}), "keyframe"),)
            grip = f"{'holds' if shown.gripper == 'closed' else 'releases'} {held}"
            said.append(f"{name} {grip if held else f'is {shown.gripper} and empty'}")
        save(parse(Demonstration, {"keyframes": state.keyframes}, str(path)), path)
        self._states.append(state)
        return ", ".join(said)

    def undo(self) -> str:
        path = self._recording()
        if len(self._states) == 1:
            raise InputError("command: there is no keyframe to undo")
        save(Demonstration(keyframes=self._states[-2].keyframes), path)
        self._states.pop()
        return "the last keyframe is removed"

    def finish(self) -> str:
        path, count = self._recording(), len(self)
        if not count:
            path.unlink(missing_ok=True)
        self.path, self._states = None, []
        return f"{path} has {count} keyframes" if count else "nothing was recorded"

    def _recording(self) -> Path:
        if self.path is None:
            raise InputError("command: no recording has been started")
        return self.path

    def _gripper(self, name: str, q: Array) -> GripperState:
        arm = self.cell.arm(name)
        stroke = (q[arm.finger] - arm.gripper.open) / (arm.gripper.closed - arm.gripper.open)
        return "closed" if stroke > CLOSED else "open"

    def _moved(self, state: _State, q: Array) -> list[str]:
        """A hand that closes comes first, so that what changes hands is never let go."""
        moved = [
            arm
            for arm, (tcp, gripper) in state.arms.items()
            if gripper != self._gripper(arm, q)
            or np.greater(separation(tcp, self.cell.tcp_pose(arm, q)), MOVED).any()
        ]
        if not moved:
            raise InputError("arm: no arm has moved since the last keyframe; name one")
        return sorted(
            moved,
            key=lambda arm: (self._gripper(arm, q) == "open", arm not in state.hands.attachments),
        )

    def _update(self, state: _State) -> None:
        """Believe the camera where it clearly sees an object somewhere new."""
        for name, seen in self._views[-1][1].items():
            known, origin = state.hands.things.get(name), state.origins.get(name)
            if (
                known is None
                or state.hands.attachments.holders(name)
                or not sightings.same_size(seen, known)
            ):
                continue
            if np.linalg.norm(np.subtract(seen.xyz, (origin or known).xyz)) > sightings.STILL:
                kept = {"attributes": known.attributes, "held_by": None}
                state.hands.things[name] = seen.model_copy(update=kept)
