"""What the closed loop needs from perception, one look at the scene, and a watch on it."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Protocol

from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.monitors.scene import SceneMonitor
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.scene import Scene, SceneObject

UNTRUSTED = "perception does not trust its view; was the camera bumped?"


class Sight(Protocol):
    """A scene with the time of its camera frame, such as perception's `Percept`."""

    @property
    def scene(self) -> Scene: ...
    @property
    def stamp(self) -> float: ...
    @property
    def trusted(self) -> bool: ...


class Eyes(Protocol):
    def latest(self) -> Sight | None:
        """The newest that perception has. It must not block."""


def look(eyes: Eyes, supervisor: Supervisor, cancel: Event) -> Scene:
    """A trusted scene from a frame that is taken after this call, with what the hands hold."""
    transport, timeout = supervisor.transport, supervisor.settings.look_timeout
    asked, fresh = transport.now(), False
    for _ in range(round(timeout / PERIOD) + 1):
        if cancel.is_set():
            raise Fault("cancelled", "the run was cancelled")
        sight = eyes.latest()
        if sight and asked <= sight.stamp <= transport.now() + supervisor.settings.stale_after:
            if sight.trusted:
                supervisor.measure()
                return supervisor.hands.into(sight.scene, supervisor.monitor.q)
            fresh = True
        transport.wait(PERIOD)
    if fresh:
        raise Fault("untrusted_scene", UNTRUSTED)
    raise Fault("no_scene", f"perception gave no new scene within {timeout:g} s")


def watch(eyes: Eyes, supervisor: Supervisor, needed: Sequence[SceneObject]) -> Callable[[], None]:
    """A guard for a running plan. It stops the arms if the scene changes, or perception fails."""
    cell, settings, first = supervisor.cell, supervisor.settings, eyes.latest()
    monitor = SceneMonitor(
        first.scene if first else Scene(objects=()), needed, settings.scene_tolerance
    )
    stamp = heard = supervisor.transport.now()
    trusted = True

    def guard() -> None:
        nonlocal stamp, heard, trusted
        monitor.handled |= supervisor.handling
        sight, now = eyes.latest(), supervisor.transport.now()
        if sight is None or sight.stamp <= stamp:
            if now - heard > (timeout := settings.look_timeout):
                raise Fault("no_scene", f"perception gave no new scene for {timeout:g} s")
            return
        if not trusted and not sight.trusted:
            raise Fault("untrusted_scene", UNTRUSTED)
        stamp, heard, trusted = sight.stamp, now, sight.trusted
        hands = [cell.tcp_pose(arm, supervisor.monitor.q)[:3, 3].tolist() for arm in cell.arms]
        if trusted and (found := monitor.update(sight.scene, supervisor.scene, hands)):
            raise Fault("scene_changed", f"{called(found.thing)} {found.change}")

    return guard
