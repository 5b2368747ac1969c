"""The closed loop on `Eyes` of a user's own, which know only what the manual asks of them."""

from types import SimpleNamespace

import pytest
from simulated import BAR, TABLE, handover, load_cell

from benchmarks.report import CELL, planner_for
from tamp_sampler_ros.execution.closed_loop import ClosedLoop, Request
from tamp_sampler_ros.execution.jobs import GoalsJob
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.model.goals import Place, Target
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.world import World


class Markers:
    """Sees the objects in `names` where they are, and does not know what a hand holds."""

    def __init__(self, robot, names, remembers=False):
        self.robot, self.names, self.remembers = robot, names, remembers
        self.told, self.sight = [], None

    def obstacles(self):
        return self.told

    def _view(self, thing):
        if thing.held_by and self.remembers:
            return self.sight.scene.find(thing.id)
        return thing.model_copy(update={"held_by": None})

    def latest(self):
        if self.sight is None or self.robot.now() > self.sight.stamp + 0.2:
            things = [o for o in self.robot.world.true_scene().objects if o.id in self.names]
            scene = Scene(objects=tuple(map(self._view, things)))
            self.sight = SimpleNamespace(scene=scene, stamp=self.robot.now(), trusted=True)
        return self.sight


def loop_among(things, unmarked=(), **options):
    robot = SimulatedRobot(World(load_cell(), Scene(objects=(*things, *unmarked))))
    eyes = Markers(robot, {thing.id for thing in things}, **options)
    return ClosedLoop(Supervisor(load_cell(), robot), planner_for(CELL), eyes), robot.world


def test_an_obstacle_that_is_added_to_the_same_list_stops_the_arms():
    box = SceneObject(id="box", shape="box", size=(0.05,) * 3, xyz=(0.3, -0.17, 0.12), fixed=True)
    loop, world = loop_among((TABLE, BAR), [box])

    def report(activity, _):
        loop.eyes.told[:] = [box] * ("carrying" in activity or bool(loop.eyes.told))

    outcome = loop.execute(*handover(), Request(speed=1.0, report=report))
    assert (outcome.cause, world.hits) == ("scene_changed", set())


def test_a_thinned_cloud_in_the_way_is_no_noise():
    points = [(0.03 * x, 0.03 * y, 0.0) for x in range(-2, 3) for y in range(-2, 3)]
    cloud = SceneObject(id="c", shape="points", points=points, resolution=0.01, xyz=(0.3, 0, 0.2))
    loop, _ = loop_among((TABLE, BAR))
    scene, robot = Scene(objects=(TABLE, BAR, cloud)), loop.supervisor.transport
    loop.eyes.latest = lambda: SimpleNamespace(scene=scene, stamp=robot.now(), trusted=True)
    assert loop.execute(*handover(), Request(speed=1.0)).cause == "scene_changed"


def test_a_run_plans_around_told_obstacles():
    cube = SceneObject(id="cube", shape="box", size=(0.04,) * 3, xyz=(0.3, 0.5, 0.02))
    wall = SceneObject(id="wall", shape="box", size=(0.3, 0.02, 0.2), xyz=(0.3, 0.33, 0.1))
    loop, world = loop_among((TABLE, cube), [wall])
    loop.eyes.told.append(wall)
    goal = Place(place="cube", at=Target(xyz=(0.3, 0.16, 0.02)))
    outcome = loop.run(GoalsJob([goal]), Request(speed=1.0))
    assert (outcome.success, outcome.retries, world.hits) == (True, 0, set())


@pytest.mark.parametrize(("remembers", "cause"), [(False, None), (True, "unconfirmed")])
def test_parts_that_are_seen_in_the_hands_confirm_a_join(remembers, cause):
    layout = arrange("assembly", 0)
    loop, _ = loop_among(layout.objects, remembers=remembers)
    assert loop.run(GoalsJob(layout.goals), Request(speed=1.0)).cause == cause


def test_parts_that_a_source_only_knows_to_be_held_confirm_no_join():
    layout = arrange("assembly", 0)
    loop, _ = loop_among(layout.objects)
    supervisor, seen = loop.supervisor, loop.eyes._view
    loop.eyes._view = lambda o: supervisor.hands.carried(supervisor.monitor.q).get(o.id) or seen(o)
    assert loop.run(GoalsJob(layout.goals), Request(speed=1.0)).cause == "unconfirmed"
