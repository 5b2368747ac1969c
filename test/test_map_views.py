"""Views for a wrist camera, judged by what the simulated camera then shows."""

from dataclasses import replace
from functools import cache

import numpy as np
from simulated import TABLE, load_cell

from tamp_sampler_ros.execution.loop.views import ViewPlanner
from tamp_sampler_ros.model.goals import MoveJoints, Place
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import UNKNOWN_SPACE, Scene, SceneObject
from tamp_sampler_ros.perception.mapping.unknown import is_unknown
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.scenarios.layout import Viewpoint
from tamp_sampler_ros.simulation.world import World


def box(name, x, y, size, color="red", **more):
    xyz = x, y, size[2] / 2
    return SceneObject(
        id=name, shape="box", size=size, xyz=xyz, attributes={"color": color}, **more
    )


@cache
def planners(name):
    planner = Planner(load_cell(name))
    return planner, ViewPlanner(planner.robot)


class Stage:
    def __init__(self, name, *things):
        self.planner, self.views = planners(name)
        self.cell = self.planner.cell
        self.world = World(self.cell, Scene(objects=(TABLE, *things)))
        self.cameras = SimulatedCameras(self.cell, Viewpoint().camera())
        self.perceiver, self.tried = Perceiver(self.cell), []
        self.look()

    def look(self):
        for name in self.cameras.names * 2:
            self.perceiver.follow(self.world.q)
            self.world.step(0.002)
            frame = self.cameras.frame(self.world, name)
            percept = self.perceiver.update(replace(frame, stamp=self.world.time), self.world.q)
            assert percept.trusted, percept.reason
        self.objects = percept.scene.objects

    def plan(self, goal, objects=None):
        start = self.cell.named(self.world.q)
        problem = Problem(objects=objects or self.objects, goals=(goal,), start=start)
        return problem, self.planner.plan(problem, timeout=0.3)

    def go_and_look(self, points):
        view = self.views.next_view(self.objects, self.world.q, points, self.tried)
        assert self.plan(MoveJoints(joints=view.joints))[1].solved
        self.tried.append(view)
        self.world.set_joints(self.cell.configuration(self.cell.named(self.world.q) | view.joints))
        self.look()
        return view


def test_a_region_that_was_unknown_is_seen_from_the_view():
    stage = Stage("panda_wrist_camera")
    region = np.random.default_rng(0).uniform((0.0, 0.5, 0.05), (0.15, 0.65, 0.15), (100, 3))
    assert is_unknown(stage.objects, region).all()
    assert stage.go_and_look(region).gain > 0.9
    assert is_unknown(stage.objects, region).mean() < 0.1


def test_exploring_makes_more_of_the_table_known_each_time():
    stage = Stage("panda_wrist_camera")
    layer = np.random.default_rng(0).uniform((0.2, -0.6, 0.04), (0.7, 0.6, 0.2), (500, 3))
    shares = [is_unknown(stage.objects, layer).mean()]
    for _ in range(3):
        stage.go_and_look(None)
        shares.append(is_unknown(stage.objects, layer).mean())
    assert shares == sorted(shares, reverse=True)
    assert shares[-1] < shares[0] / 2


def test_a_look_behind_an_object_shrinks_its_hidden_volume_and_finds_what_stands_there():
    screen = box("screen", 0.5, 0.1, (0.04, 0.16, 0.2))
    stage = Stage("dual_panda_cameras", screen, box("cube", 0.43, 0.11, (0.04,) * 3, "blue"))
    (name,) = (thing.id for thing in stage.objects if thing.attributes)
    before = stage.views.hidden_side(stage.objects, name)
    stage.go_and_look(before)
    assert {o.attributes["color"] for o in stage.objects if o.attributes} == {"red", "blue"}
    assert len(stage.views.hidden_side(stage.objects, name)) < 0.6 * len(before)


def test_no_view_is_proposed_for_what_is_shut_in():
    stage = Stage("panda_wrist_camera")
    chest = box("chest", 0.5, 0.0, (0.1, 0.1, 0.1), fixed=True)
    inside = np.array([chest.xyz])
    assert stage.views.next_view((chest,), stage.world.q, inside) is None
    assert stage.views.next_view((), stage.world.q, np.add(inside, (0, 0.4, 0))) is not None


def test_looking_at_what_is_in_the_way_opens_it():
    stage = Stage("panda_wrist_camera", box("cube", 0.38, 0.0, (0.04,) * 3))
    (name,) = (thing.id for thing in stage.objects if thing.attributes)
    goal = Place(place=name, at={"xyz": (0.25, 0.45, 0.02)})
    problem, plan = stage.plan(goal)
    assert not plan.solved
    assert UNKNOWN_SPACE in plan.failure.pair
    for _ in range(4):
        _, hope = stage.plan(goal, [thing for thing in stage.objects if not thing.unknown])
        points = stage.views.in_the_way(problem, hope)
        assert len(points)
        assert is_unknown(stage.objects, points).all()
        stage.go_and_look(points)
        problem, plan = stage.plan(goal)
        if plan.solved:
            break
    assert plan.solved, plan.reason
