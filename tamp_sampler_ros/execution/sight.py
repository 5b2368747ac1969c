"""What the closed loop needs from perception, one look at the scene, and a watch on it."""

from collections import deque
from collections.abc import Collection, Sequence
from math import dist
from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from tamp_sampler_ros.execution.hands import GRASPED
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.monitors.scene import Change, SceneMonitor
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.mapping.free_zone import upgrade_step

UNTRUSTED = "perception does not trust its view; was the camera bumped?"
UNMAPPED = (
    "the plan passes through unknown space, which no camera has seen and the cell's `free_space` "
    "does not cover; plan among all objects of the scene, `unknown_space` included"
)
SLOWEST_CAMERA = 10.0  # seconds beyond `look_timeout` that a triggered camera may take
NAMING_TIMEOUT = 60.0  # seconds for which a look waits until all objects have their categories
SKEW = 0.05  # seconds by which a frame and the joint values of its stamp may be apart
FRAMES_MISSED = 3  # in a row, after which the arms do not go on blind,
BLIND_SHARE = 0.3  # but only after this share of `look_timeout`


class Sight(Protocol):
    """A scene with the time of its camera frame, such as perception's `Percept`.

    It may also have `unseen`, the ids that it lists from memory and that confirm nothing;
    `world_T_camera`, towards which joined parts are turned; and `passing`, if its camera moved.
    """

    @property
    def scene(self) -> Scene: ...
    @property
    def stamp(self) -> float: ...
    @property
    def trusted(self) -> bool: ...


class Eyes(Protocol):
    """They may also have any of these:

    - `obstacles()`: what the user has told of, whether or not frames come.
    - `refresh()`: asks every camera for a new frame, without blocking. It returns a function that
      says whether `latest()` has them all by now.
    - `streaming`: False if frames come only when they are asked for.
    """

    def latest(self) -> Sight | None:
        """The newest that perception has. It must not block."""


class Look(NamedTuple):
    """`scene` has the held objects where the joints put them, and `held` where they were seen."""

    scene: Scene
    stamp: float
    unseen: Collection[str]
    held: dict[str, SceneObject]
    camera: Array | None
    left_out: Collection[str] = ()
    """The cameras that gave nothing to it."""


def _in_hands(seen: Scene, believed: Scene) -> dict[str, SceneObject]:
    """By arm, what is seen of its object. Eyes that know of no hands show it by its id."""
    if marked := {thing.held_by: thing for thing in seen.objects if thing.held_by}:
        return marked
    listed = {thing.id: thing for thing in seen.objects}
    return {
        thing.held_by: view
        for thing in believed.objects
        if thing.held_by and (view := listed.get(thing.id)) and dist(view.xyz, thing.xyz) < GRASPED
    }


def look(eyes: Eyes, supervisor: Supervisor, cancel: Event) -> Look:
    """A trusted scene from frames that are taken after this call, with what is held or told."""
    transport, timeout = supervisor.transport, supervisor.settings.look_timeout
    asked, fresh = transport.now(), False
    refreshed = getattr(eyes, "refresh", lambda: lambda: True)()
    ticks, spare = round(timeout / PERIOD) + 1, round(SLOWEST_CAMERA / PERIOD)
    naming = round(NAMING_TIMEOUT / PERIOD)
    while ticks > 0:
        if cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        whole, sight = refreshed(), eyes.latest()
        latest = transport.now() + supervisor.settings.stale_after
        if whole and sight and asked <= sight.stamp <= latest:
            if sight.trusted and sight.scene.naming:
                ticks, naming = ticks + 1, naming - 1
                if not naming:
                    cause = f"perception is still naming objects after {NAMING_TIMEOUT:g} s"
                    raise Fault("no_scene", cause)
            elif sight.trusted and not getattr(sight, "passing", False):
                return _looked(sight, eyes, supervisor)
            fresh |= not sight.trusted
        ticks, spare = ticks - (whole or spare <= 0), spare - 1
        transport.wait(PERIOD)
    if fresh:
        raise Fault("untrusted_scene", UNTRUSTED)
    raise Fault("no_scene", f"perception gave no new scene within {timeout:g} s")


def _looked(sight: Sight, eyes: Eyes, supervisor: Supervisor) -> Look:
    if supervisor.cell.file.free_space is None and any(o.unknown for o in sight.scene.objects):
        raise Fault("bad_request", upgrade_step(supervisor.cell))
    supervisor.measure()
    listed = {thing.id for thing in sight.scene.objects}
    more = (thing for thing in told(eyes) if thing.id not in listed)
    whole = Scene.trusted(objects=(*sight.scene.objects, *more))
    scene = supervisor.hands.into(whole, supervisor.monitor.q)
    unseen, pose = getattr(sight, "unseen", ()), getattr(sight, "world_T_camera", None)
    # A source that tells nothing of its camera places what is `held_by` by the joints.
    measured = {
        arm: thing
        for arm, thing in _in_hands(sight.scene, scene).items()
        if thing.id not in unseen and not (thing.held_by and pose is None)
    }
    camera = None if pose is None else pose[:3, 3]
    return Look(scene, sight.stamp, unseen, measured, camera, getattr(sight, "left_out", ()))


def told(eyes: Eyes) -> Sequence[SceneObject]:
    """The obstacles that the user has told of, as they are now. None of them may be moved."""
    try:
        things: Sequence[SceneObject] = getattr(eyes, "obstacles", tuple)()
        return tuple(o if o.fixed else o.model_copy(update={"fixed": True}) for o in things)
    except InputError as error:
        raise Fault("untrusted_scene", f"the obstacles cannot be read: {error}") from None


def _require_none(change: Change | None, when: str = "") -> None:
    if change:
        raise Fault("scene_changed", f"{when}{called(change[0])} {change[1]}")


class Watch:
    """The guard of one plan. It hands each new frame and list of obstacles to the `monitor`.

    Perception must not fail during a plan whose scene was `seen`, or once it has given a frame.
    Eyes that are not `streaming` when the plan begins may be silent.
    """

    def __init__(
        self, eyes: Eyes, supervisor: Supervisor, monitor: SceneMonitor, seen: bool
    ) -> None:
        self._eyes, self._supervisor, self._monitor = eyes, supervisor, monitor
        self._relied_on, self._trusted = seen, True
        self._streaming = getattr(eyes, "streaming", True)
        self._told: Sequence[SceneObject] = ()
        self._stamp = self._heard = supervisor.transport.now()
        self._interval = 0.0
        self._postures = deque[tuple[float, Array]](maxlen=500)
        self._doubles: set[tuple[str, tuple[float, ...]]] = set()
        limits = supervisor.cell.limits
        joints = [joint for arm in supervisor.cell.arms.values() for joint in arm.joints]
        self._braking = float((limits.velocity / limits.acceleration)[joints].max())

    def before(self, planned: Scene, now: Look | None) -> None:
        """Raise Fault unless the whole plan may begin. `now` is a look after it was made."""
        when, self._told = "since the plan was made, ", told(self._eyes)
        _require_none(self._monitor.told(self._told, 0, 0.0), when)
        if now and self._monitor.enters(now.scene.objects):
            raise Fault("refused", UNMAPPED)
        if now:
            scene, q = self._perceived(now.scene), self._supervisor.monitor.q
            _require_none(self._monitor.seen(scene, now.stamp, [q], planned, 0, 0.0, (0, 0)), when)
            self._stamp = now.stamp
        self._heard = self._supervisor.transport.now()

    def __call__(self) -> None:
        supervisor = self._supervisor
        sight, now = self._eyes.latest(), supervisor.transport.now()
        self._postures.append((now, supervisor.monitor.q.copy()))
        if (obstacles := told(self._eyes)) != self._told:
            self._told, (step, time, _) = obstacles, supervisor.progress
            _require_none(self._monitor.told(obstacles, step, time))
        if sight is None or sight.stamp <= self._stamp:
            silence, patience = now - self._heard, self._patience()
            if self._relied_on and self._streaming and silence > patience:
                raise Fault("no_scene", f"perception gave no new scene for {patience:.2g} s")
            return
        if self._relied_on and not self._trusted and not sight.trusted:
            raise Fault("untrusted_scene", UNTRUSTED)
        if self._relied_on:
            self._interval = max(self._interval, sight.stamp - self._stamp)
        self._stamp, self._heard, self._trusted = sight.stamp, now, sight.trusted
        if sight.trusted:
            self._relied_on = True
            _require_none(self._check(sight, now))

    def _patience(self) -> float:
        timeout = self._supervisor.settings.look_timeout
        if not self._interval:
            return timeout
        return min(max(FRAMES_MISSED * self._interval, BLIND_SHARE * timeout), timeout)

    def _posture(self, time: float) -> Array:
        return min(self._postures, key=lambda posture: abs(posture[0] - time))[1]

    def _perceived(self, scene: Scene) -> Scene:
        """Without the told obstacles, and the views of held objects that perception still has."""
        names = {thing.id for thing in self._told}
        kept = (o for o in scene.objects if o.id not in names)
        return Scene.trusted(objects=tuple(o for o in kept if (o.id, o.xyz) not in self._doubles))

    def _check(self, sight: Sight, now: float) -> Change | None:
        supervisor, (step, time, speed) = self._supervisor, self._supervisor.progress
        postures = [self._posture(sight.stamp + skew) for skew in np.array([0, -1, 1]) * SKEW]
        expected, scene = supervisor.scene, supervisor.hands.into(sight.scene, postures[0])
        kept, standing = ({o.id for o in s.objects if not o.held_by} for s in (scene, expected))
        dropped = [o for o in sight.scene.objects if o.id not in kept and not o.held_by]
        self._doubles |= {(o.id, o.xyz) for o in dropped if o.id not in standing}
        held = (thing for thing in scene.objects if thing.held_by)
        scene = Scene.trusted(objects=(*(o for o in sight.scene.objects if not o.held_by), *held))
        age = max(now - sight.stamp, 0.0)
        ahead = self._interval + age + speed * self._braking
        reaction = age + ahead, speed * ahead
        return self._monitor.seen(
            self._perceived(scene), sight.stamp, postures, expected, step, time, reaction
        )
