"""Looking at the scene: once before planning, and again and again while the arms move."""

from math import dist
from threading import Event
from typing import Protocol

from tamp_sampler_ros.execution.monitor import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.scene import Scene

REACH = 0.15  # metres around a full hand in which what is seen may be what it carries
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


class Lookout:
    """A guard for a running plan, which stops it when the camera shows that things have moved.

    Arms hide things and hands carry them, so it asks less than `difference` does: an object that
    no hand is at must be seen well away from its place, in two scenes in a row.
    """

    def __init__(self, eyes: Eyes, supervisor: Supervisor) -> None:
        self.eyes, self.supervisor = eyes, supervisor
        self._stamp = self._heard = supervisor.transport.now()
        self._suspects: set[str] = set()
        self._doubted = False

    def __call__(self) -> None:
        sight, now = self.eyes.latest(), self.supervisor.transport.now()
        if sight is None or sight.stamp <= self._stamp:
            if now - self._heard > (timeout := self.supervisor.settings.look_timeout):
                raise Fault("no_scene", f"perception gave no new scene for {timeout:g} s")
            return
        self._stamp, self._heard = sight.stamp, now
        if self._doubted and not sight.trusted:
            raise Fault("untrusted_scene", UNTRUSTED)
        self._doubted = not sight.trusted
        suspects = self._out_of_place(sight.scene) if sight.trusted else set()
        if confirmed := suspects & self._suspects:
            known = any(thing.id in confirmed for thing in self.supervisor.scene.objects)
            raise Fault("scene_changed", f"{min(confirmed)} has {'moved' if known else 'appeared'}")
        self._suspects = suspects

    def _out_of_place(self, seen: Scene) -> set[str]:
        """The solids whose centre is neither near that of a known one nor at a hand."""
        supervisor = self.supervisor
        known, margin = supervisor.scene.objects, 2 * supervisor.settings.scene_tolerance
        busy = {thing.id for thing in known if thing.held_by}
        cell, q = supervisor.cell, supervisor.monitor.q
        hands = [cell.tcp_pose(arm, q)[:3, 3] for arm in supervisor.hands.held]
        return {
            thing.id
            for thing in seen.objects
            if thing.movable
            and not (thing.held_by or thing.id in busy)
            and all(dist(thing.xyz, hand) > REACH for hand in hands)
            and all(dist(thing.xyz, other.xyz) > margin for other in known)
        }
