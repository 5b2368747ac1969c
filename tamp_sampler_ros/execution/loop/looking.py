"""Going to look, with a camera that an arm carries. Without one, nothing here moves the robot."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from tamp_sampler_ros.execution.loop.coverage import Coverage
from tamp_sampler_ros.execution.loop.run import FIRST_TRY, Run
from tamp_sampler_ros.execution.loop.views import NextView, ViewPlanner
from tamp_sampler_ros.execution.monitors.scene_changes import surface_cover
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.sight import Look
from tamp_sampler_ros.geometry.stacking.heaps import centre_of
from tamp_sampler_ros.model.goals import MoveJoints
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.planning.naming import called

NO_SCENE = Scene(objects=())
LEAST_GAIN = 0.05  # the share of what is to be seen for which a view is worth the way
GOES_ON = 0.12  # metres past the edge of the image for which a cut object is looked at
TOP_POINTS = 100  # of an object, that a view should show


class Errand(NamedTuple):
    """A reason to go and look, and the `most` views for it until something is moved."""

    name: str
    most: int


SEARCH, WAY, SIDE = Errand("search", 10), Errand("way", 6), Errand("side", 2)
RESULT, FLOOR, WHOLE = Errand("result", 3), Errand("floor", 5), Errand("whole", 3)
IN_VAIN = Errand("in vain", 4)  # searches for a plan through unknown space that lead to no view


def _upper_half(thing: SceneObject) -> Array:
    points = surface_cover(thing)[0]
    upper = points[points[:, 2] >= centre_of(thing)[2]]
    return upper[:: len(upper) // TOP_POINTS + 1]


class Looking:
    """The looks of one run. Each method that may go to look says whether it did.

    What one viewpoint has shown counts as seen from the next, until something is `moved`.
    """

    def __init__(self, run: Run, views: ViewPlanner) -> None:
        self._run, self._views = run, views
        self.coverage = Coverage(run.supervisor.cell)
        self._tried: dict[str, list[NextView]] = {}
        self._shown: set[str] = set()
        self._circled: set[str] = set()
        self._spent = Counter[str]()
        self._before: dict[str, float] = {}

    def look(self) -> Look:
        run = self._run
        now = run.look()
        self.coverage.add(now, run.supervisor.monitor.q)
        if not self._views.cameras:
            return now
        self._shown |= {thing.id for thing in now.scene.objects if thing.id not in now.unseen}
        return now._replace(unseen={*now.unseen} - self._shown)

    def moved(self) -> None:
        """A plan has run, or has begun to. What was seen before it may lie otherwise now."""
        for memory in (self._tried, self._shown, self._circled, self._spent, self._before):
            memory.clear()
        self.coverage.clear()

    def go_back(self) -> None:
        """To where the arms were when they first went to look."""
        if self._before:
            self._run.go_to([MoveJoints(joints=self._before)], NO_SCENE, True, "going back")

    def at(
        self, errand: Errand, objects: Sequence[SceneObject], points: Array | None, what: str
    ) -> bool:
        """Go where a camera sees `points`, or without them where it sees most unknown space."""
        run, tried = self._run, self._tried.setdefault(errand.name, [])
        while self._views.cameras and (points is None or len(points)):
            if self._spent[errand.name] >= errand.most:
                break
            start = run.supervisor.measure()
            seed = run.request.seed + len(run.mishaps) + len(tried)
            view = self._views.next_view(objects, run.supervisor.monitor.q, points, tried, seed)
            if view is None or (points is not None and view.gain < LEAST_GAIN):
                break
            tried.append(view)
            self._spent[errand.name] += 1
            self._before = {joint: start[joint] for joint in view.joints} | self._before
            try:
                run.go_to([MoveJoints(joints=view.joints)], NO_SCENE, True, f"going to look {what}")
                return True
            except Fault as fault:
                if fault.cause != "no_plan":
                    raise
        return False

    def search(self, now: Look) -> bool:
        """For an object that is not yet seen: in unknown space, and behind what is known."""
        objects, what = now.scene.objects, "for more objects"
        if not self._views.cameras:
            return False
        if self.at(SEARCH, objects, None, what):
            return True
        owners = sorted({thing.hidden_by for thing in objects if thing.hidden_by})
        behind = [self._views.hidden_side(objects, name) for name in owners]
        return bool(behind) and self.at(SEARCH, objects, np.vstack(behind), what)

    def find(self, lacks: Callable[[Scene], bool]) -> None:
        """Search for as long as the scene `lacks` something, and there are places to look."""
        while self._views.cameras and lacks(self._run.whole((now := self.look()).scene)):
            if not self.search(now):
                return

    def at_result(self, things: Iterable[SceneObject], now: Look) -> bool:
        """At the first of some objects, where they should be, of which there is a view."""
        for thing in things if self._views.cameras else ():
            errand = RESULT._replace(name=f"result {thing.id}")
            if self.at(errand, now.scene.objects, _upper_half(thing), f"at {called(thing)}"):
                return True
        return False

    def at_whole(self, thing: SceneObject, now: Look) -> bool:
        """At an object that the image's edge has cut, and all around it."""
        if "partly_out_of_view" not in thing.attributes or not self._views.cameras:
            return False
        own, hidden = _upper_half(thing), self._views.hidden_side(now.scene.objects, thing.id)
        beside = hidden[cdist(hidden, own).min(axis=1) < GOES_ON]
        points = np.vstack([own, beside[:: len(beside) // len(own) + 1]])
        errand = WHOLE._replace(name=f"whole {thing.id}")
        return self.at(errand, now.scene.objects, points, f"at all of {called(thing)}")

    def before_grasp(self, thing: SceneObject, now: Look) -> bool:
        """At the hidden side of an object, once, unless a solid was fitted to it in full view."""
        if self.at_whole(thing, now):
            return True
        doubtful = thing.shape == "surface" or thing.id in now.unseen
        if not (doubtful and self._views.cameras) or thing.held_by or thing.id in self._circled:
            return False
        self._circled.add(thing.id)
        points = self._views.hidden_side(now.scene.objects, thing.id)
        if thing.id in now.unseen:
            points = np.vstack([points, _upper_half(thing)])
        return self.at(SIDE, now.scene.objects, points, f"behind {called(thing)}")

    def plan(self, problem: Problem) -> tuple[Problem, Plan] | None:
        """As `Run.plan`, or None if it has gone to look at unknown space that is in the way.

        It finds that space by planning as if all of it were free. No such plan is carried out.
        """
        run, known = self._run, tuple(thing for thing in problem.objects if not thing.unknown)
        blind = len(known) < len(problem.objects) and self._views.cameras
        if not blind or any(self._spent[each.name] >= each.most for each in (WAY, IN_VAIN)):
            return run.plan(problem)
        asked, plan = run.search(problem, FIRST_TRY)
        refused = plan.solved and not plan.trials  # at once, and so not for what is in the way
        if (not plan.solved or plan.left) and not refused:
            hope, way = run.search(problem.model_copy(update={"objects": known}), FIRST_TRY, False)
            if way.solved and (not plan.solved or len(way.left) < len(plan.left)):
                hope = run.settled(hope, way)[0].model_copy(update={"objects": problem.objects})
                points = self._views.in_the_way(hope, way)
                if self.at(WAY, problem.objects, points, "at unknown space in the way"):
                    return None
            self._spent[IN_VAIN.name] += 1
        if plan.solved and all(each.cause != "timeout" for each in plan.left):
            return run.settled(asked, plan)
        return run.plan(problem, aloud=False)
