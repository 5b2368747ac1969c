"""Watching the scene while the arms move."""

from math import dist

from tamp_sampler_ros.execution.monitors.scene_changes import same_size
from tamp_sampler_ros.execution.narration import called
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.sight import UNTRUSTED, Eyes
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.scene import Scene

REACH = 0.15  # metres around a hand, within which the camera sees only scraps of things


class SceneMonitor:
    """A guard for a running plan, which stops it when the camera shows that things have moved.

    Arms hide things and hands carry them, so it asks less than `difference` does. One scene is
    enough if it shows a known object, whole, in another place, or its place empty. Anything else
    must be seen in two scenes in a row; if it is new, also away from the hands and their objects.
    """

    def __init__(self, eyes: Eyes, supervisor: Supervisor) -> None:
        self.eyes, self.supervisor = eyes, supervisor
        self._stamp = self._heard = supervisor.transport.now()
        self._suspects: set[str] = set()
        self._handled: set[str] = set()
        self._doubted = False
        self._before = sight.scene if (sight := eyes.latest()) else Scene(objects=())

    def __call__(self) -> None:
        self._handled |= {hold.thing.id for hold in self.supervisor.hands.held.values()}
        sight, now = self.eyes.latest(), self.supervisor.transport.now()
        if sight is None or sight.stamp <= self._stamp:
            if now - self._heard > (timeout := self.supervisor.settings.look_timeout):
                raise Fault("no_scene", f"perception gave no new scene for {timeout:g} s")
            return
        self._stamp, self._heard = sight.stamp, now
        if self._doubted and not sight.trusted:
            raise Fault("untrusted_scene", UNTRUSTED)
        self._doubted = not sight.trusted
        if sight.trusted:
            self._compare(sight.scene)
            self._require_present(sight.scene)
            self._before = sight.scene

    def _require_present(self, seen: Scene) -> None:
        """Perception keeps what is hidden, so what it drops has been seen to be gone."""
        dropped = {o.id for o in self._before.objects} - {o.id for o in seen.objects}
        near = 2 * self.supervisor.settings.scene_tolerance
        for thing in self.supervisor.scene.objects if dropped else ():
            missed = thing.movable and thing.id in dropped and thing.id not in self._handled
            if missed and all(dist(thing.xyz, other.xyz) > near for other in seen.objects):
                raise Fault("scene_changed", f"{called(thing)} is gone from its place")

    def _compare(self, seen: Scene) -> None:
        supervisor, tolerance = self.supervisor, self.supervisor.settings.scene_tolerance
        known = {thing.id: thing for thing in supervisor.scene.objects}
        cell, q = supervisor.cell, supervisor.monitor.q
        busy = [cell.tcp_pose(arm, q)[:3, 3].tolist() for arm in cell.arms]
        busy += [known[name].xyz for name in self._handled & known.keys()]
        suspects = set()
        for thing in seen.objects:
            if not thing.movable or thing.held_by or thing.id in self._handled:
                continue
            if any(dist(thing.xyz, other.xyz) <= 2 * tolerance for other in known.values()):
                continue
            before = known.get(thing.id)
            if before and same_size(before, thing, tolerance):
                raise Fault("scene_changed", f"{called(thing)} has moved")
            if before or all(dist(thing.xyz, place) > REACH for place in busy):
                if thing.id in self._suspects:
                    change = "moved" if before else "appeared"
                    raise Fault("scene_changed", f"{called(thing)} has {change}")
                suspects.add(thing.id)
        self._suspects = suspects
