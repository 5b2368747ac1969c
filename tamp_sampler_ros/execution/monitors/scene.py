"""Watching the scene while the arms move."""

from collections.abc import Sequence
from math import dist
from typing import Literal, NamedTuple

from tamp_sampler_ros.execution.monitors.fragments import is_afloat, same_color, without_fragments
from tamp_sampler_ros.execution.monitors.scene_changes import same_size
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.scene import Scene, SceneObject

REACH = 0.15  # metres around a hand, within which the camera sees only scraps of things


class SceneChange(NamedTuple):
    thing: SceneObject
    change: Literal["has moved", "has appeared", "is gone from its place"]


class SceneMonitor:
    """Finds the objects that come, go or move by over twice `tolerance` metres during a plan.

    Arms hide things and hands carry them, so it asks less than `difference` does. One scene is
    enough if it shows a known object, whole, in another place, or its place empty. Anything else
    must be seen in two scenes in a row; if it is new, also away from the hands and their objects,
    whose ids the caller adds to `handled`. Those `needed` are never taken for fragments.
    """

    def __init__(self, first: Scene, needed: Sequence[SceneObject], tolerance: float) -> None:
        self._before, self._needed, self.tolerance = first, needed, tolerance
        self.handled: set[str] = set()
        self._suspects: set[str] = set()
        self._trail: list[SceneObject] = []

    def update(
        self, seen: Scene, expected: Scene, hands: Sequence[Sequence[float]]
    ) -> SceneChange | None:
        """Take in the next scene. `hands` has the position of each TCP."""
        self._trail += [o for o in expected.objects if o.held_by and o.shape == "surface"]
        expected, whole = without_fragments(expected, seen, self._needed, self.tolerance)
        change = self._moved(whole, expected, hands) or self._gone(whole, expected)
        self._before = seen
        return change

    def _is_near(self, thing: SceneObject, scene: Scene) -> bool:
        return any(dist(thing.xyz, other.xyz) <= 2 * self.tolerance for other in scene.objects)

    def _is_on_trail(self, thing: SceneObject) -> bool:
        """Whether it is a view of a carried surface, which perception has lost from the hand."""
        top = (*thing.xyz[:2], shape_of(thing).top(thing.pose))
        return any(same_color(thing, o) and dist(top, o.xyz) < REACH for o in self._trail)

    def _gone(self, seen: Scene, expected: Scene) -> SceneChange | None:
        """Perception keeps what is hidden, so what it drops is gone, or in mid-air never was."""
        needed = {thing.id for thing in self._needed}
        dropped = {o.id for o in self._before.objects} - {o.id for o in seen.objects} - self.handled
        for thing in expected.objects:
            gone = thing.movable and thing.id in dropped and not self._is_near(thing, seen)
            if gone and (thing.id in needed or not is_afloat(thing, expected)):
                return SceneChange(thing, "is gone from its place")
        return None

    def _moved(
        self, seen: Scene, expected: Scene, hands: Sequence[Sequence[float]]
    ) -> SceneChange | None:
        known = {thing.id: thing for thing in expected.objects}
        busy = [*hands, *(known[name].xyz for name in self.handled & known.keys())]
        earlier, self._suspects = self._suspects, set()
        for thing in seen.objects:
            carried = thing.held_by or thing.id in self.handled
            if not thing.movable or carried or self._is_near(thing, expected):
                continue
            before = known.get(thing.id)
            if not before and self._is_on_trail(thing):
                continue
            if before and same_size(before, thing, self.tolerance):
                return SceneChange(thing, "has moved")
            if before or all(dist(thing.xyz, place) > REACH for place in busy):
                if thing.id in earlier:
                    return SceneChange(thing, "has moved" if before else "has appeared")
                self._suspects.add(thing.id)
        return None
