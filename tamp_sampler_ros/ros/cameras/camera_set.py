"""All cameras of a cell: their frames with poses and joint values, their faults, and looks."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from pydantic import Field
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Header

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.frame import CameraPose, Frame
from tamp_sampler_ros.model.pose import EYE, Array, invert
from tamp_sampler_ros.model.schema import Record
from tamp_sampler_ros.perception.perceiver import Percept
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.cameras.feed import CameraFeed
from tamp_sampler_ros.ros.cameras.messages import CameraMessages, Capture
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.joint_states import JointStates
from tamp_sampler_ros.ros.node import now, to_seconds

JOINT_GAP = 0.15  # seconds between a frame and the nearest joint state, at most


class CameraSettings(Record):
    tf: bool = Field(True, description="Look frames up with tf2.")
    camera_pose: str = Field("", description="A file with the camera's pose, in place of tf.")
    rectified: bool = Field(False, description="The images are already free of distortion.")
    max_skew: float = Field(0.02, ge=0, le=1, description="Seconds between colour and depth.")
    max_age: float = Field(2.0, ge=0.05, le=60, description="Seconds until a scene is stale.")
    trigger_timeout: float = Field(
        5.0, ge=0.05, le=10, description="Seconds for a triggered camera to give its frame."
    )


@dataclass
class FeedState:
    """`fault` is what was wrong with its last frame, and `delay` why one still waits.

    `mount` is its pose in its link, and `from_tf` says that each frame sets that anew.
    """

    feed: CameraFeed
    mount: Array
    from_tf: bool
    optical_frame: str = ""
    fault: str = ""
    delay: str = ""
    stamp: float = 0.0
    triggered_at: float | None = None
    newest: tuple[Frame, Array] | None = None


@dataclass
class _PendingLook:
    since: float
    awaited: set[str]
    future: Future = field(default_factory=Future)
    taken: list[str] = field(default_factory=list)


def _mounts(cell: Cell, settings: CameraSettings) -> dict[str, Array]:
    """Those that files give. `camera_pose` is for the one fixed camera that has none."""
    lacking = [name for name in cell.cameras or ("",) if name not in cell.mounts]
    if settings.camera_pose:
        if len(lacking) != 1 or (lacking[0] and cell.cameras[lacking[0]].entry.parent):
            raise InputError(
                "parameters: camera_pose is for a cell with one fixed camera that has no pose; "
                "give each camera's xyz and rpy in the cell file"
            )
        return cell.mounts | {lacking[0]: load(CameraPose, settings.camera_pose).pose}
    if lacking and not settings.tf:
        where = f"cameras.{lacking[0]} of the cell file" if lacking[0] else "`camera_pose`"
        raise InputError(f"parameters: with `tf` off, give the camera's pose in {where}")
    return cell.mounts


class CameraSet:
    """`perceive` gets each frame with its joint values. `changed` is called after it or a fault.

    A cell that names no camera has one whose name is empty. Call `check` ten times a second.
    """

    def __init__(
        self,
        node: Node,
        cell: Cell,
        settings: CameraSettings,
        sources: tuple[Frames, JointStates],
        perceive: Callable[[Frame, Array], Percept],
        changed: Callable[[], None],
    ) -> None:
        self._node, self._cell, self._settings = node, cell, settings
        (self._frames, self._joints), self._perceive, self._changed = sources, perceive, changed
        self._began, self._looks, self._looked = time.monotonic(), list[_PendingLook](), False
        self.states: dict[str, FeedState] = {}
        mounts = _mounts(cell, settings)
        for name, entry in (cell.file.cameras or {"": CameraEntry()}).items():
            entry = entry.model_copy(update={"rectified": entry.rectified or settings.rectified})
            feed = CameraFeed(node, CameraMessages(name, entry), settings.max_skew, self._take)
            self.states[name] = FeedState(feed, mounts.get(name, EYE), name not in mounts)

    def _link_pose(self, name: str, q: Array) -> Array:
        return self._cell.link_pose(self._cell.cameras[name].link, q) if name else EYE

    def _joints_at(self, stamp: float) -> Array:
        if (q := self._joints.at(stamp, JOINT_GAP)) is None:
            self._joints.current()
            raise InputError("joint_states has no stamp near the image's; are the clocks one?")
        return q

    def locate(self, header: Header) -> Array:
        """`world_T_frame` of a camera's optical frame, or else by the newest transform of tf."""
        for name, state in self.states.items():
            if state.newest and state.optical_frame == header.frame_id:
                moves = name and self._cell.cameras[name].moves
                q = self._joints_at(to_seconds(header.stamp)) if moves else state.newest[1]
                return self._link_pose(name, q) @ state.mount
        return self._frames.locate(Header(frame_id=header.frame_id))

    def _take(self, feed: CameraFeed) -> None:
        """Take the camera's newest frame for which tf and the joint states have arrived."""
        state, refused = self.states[feed.name], np.inf
        for capture in feed.captures():
            header = capture[feed.messages.leading].header
            if abs((stamp := to_seconds(header.stamp)) - refused) < JOINT_GAP:
                continue
            try:
                told = self._frames.locate(header) if state.from_tf else None
                refused = stamp
                q = self._joints_at(stamp)
            except InputError as error:
                state.delay = str(error)
                continue
            feed.done(capture)
            state.optical_frame, state.delay, state.triggered_at = header.frame_id, "", None
            if not 0 < state.stamp - stamp < self._settings.max_age:  # or a newer one overtook it
                link = self._link_pose(feed.name, q)
                state.mount = state.mount if told is None else invert(link) @ told
                self._use(state, capture, q, link @ state.mount)
            return

    def _use(self, state: FeedState, capture: Capture, q: Array, pose: Array) -> None:
        name, settings, at_rest = state.feed.name, self._settings, True
        oldest = settings.max_age + settings.trigger_timeout * state.feed.triggered
        try:
            frame = state.feed.messages.frame(capture)
            frame = replace(frame, world_T_camera=pose)
            state.newest = frame, q
            if abs(age := now(self._node) - frame.stamp) > oldest:
                raise InputError(
                    f"the images are stamped {age:.0f} s before now; check use_sim_time"
                )
            percept = self._perceive(frame, q)
            state.stamp, at_rest = frame.stamp, not percept.passing
            state.fault = percept.left_out.get(name, "")
        except InputError as error:
            state.fault = str(error)
            for look in self._looks:
                look.awaited.discard(name)
        for look in self._looks:
            if name in look.awaited and at_rest and state.stamp >= look.since:
                look.awaited.remove(name)
                look.taken.append(name)
        self._changed()
        self._serve_looks()

    def _is_silent(self, state: FeedState) -> bool:
        """Whether it should stream, and has given no frame for `max_age`."""
        waited = time.monotonic() - self._began
        if state.stamp:
            waited = abs(now(self._node) - state.stamp)
        return not state.feed.triggered and waited > self._settings.max_age

    def _why_none(self, state: FeedState, patience: float) -> str:
        cause = state.feed.complaint(patience) or state.delay or state.fault
        return cause or "no new frame has come"

    def complaints(self) -> dict[str, str]:
        """What is wrong with each camera that does not work."""
        silent = (name for name, state in self.states.items() if self._is_silent(state))
        faults = {name: state.fault for name, state in self.states.items() if state.fault}
        return faults | {n: self._why_none(self.states[n], self._settings.max_age) for n in silent}

    @property
    def streaming(self) -> bool:
        """Whether a camera that streams works."""
        states = self.states.values()
        return any(not (s.feed.triggered or s.fault or self._is_silent(s)) for s in states)

    def look(self) -> Future:
        """Its result is the names of the cameras that gave a frame after this call, at rest."""
        self._looks.append(look := _PendingLook(now(self._node), set(self.states)))
        self._looked = True
        self._serve_looks()
        return look.future

    def _gives_up(self, state: FeedState, waited: float) -> bool:
        """Whether a look goes on without a camera. If it does not, the camera is triggered."""
        feed, present, timeout = state.feed, now(self._node), self._settings.trigger_timeout
        if not feed.triggered:
            return waited > self._settings.max_age or self._is_silent(state)
        asked = state.triggered_at
        failed = waited > timeout or (asked is not None and feed.refused)
        # A frame may be lost, as when the driver has not yet found this subscriber.
        if not failed and (asked is None or (present - asked > timeout / 2 and not feed.capturing)):
            state.triggered_at = present if feed.trigger() else None
            failed = state.triggered_at is None and bool(state.fault)
        if failed:
            state.fault, state.triggered_at = self._why_none(state, waited), None
            self._changed()
        return failed

    def _serve_looks(self) -> None:
        for look in self._looks:
            waited = abs(now(self._node) - look.since)
            look.awaited -= {n for n in look.awaited if self._gives_up(self.states[n], waited)}
            if not look.awaited:
                look.future.set_result(look.taken)
        self._looks = [look for look in self._looks if look.awaited]

    def check(self) -> None:
        for state in self.states.values():
            state.feed.match_publishers()
            self._take(state.feed)
        if not self._looked and now(self._node) and time.monotonic() - self._began > 1:
            self.look()  # so that there is a first scene, and each camera's fault is named
        self._serve_looks()
