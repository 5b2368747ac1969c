"""Lessons with meshes, perceived surfaces and spheres."""

from functools import cache
from math import pi

import numpy as np
import pytest
from simulated import TABLE, load_cell
from surfaces import as_surface

from tamp_sampler_ros.collision.margins import ESTIMATED_DROP_HEIGHTS
from tamp_sampler_ros.geometry.resting import rests_on
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.demonstration import Demonstration, Shown
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, separation, transform
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, household
from tamp_sampler_ros.teaching.body import Body
from tamp_sampler_ros.teaching.episode import grasped, read_episode
from tamp_sampler_ros.teaching.learning import learn
from tamp_sampler_ros.teaching.recorder import Recorder
from tamp_sampler_ros.teaching.reproduction import reproduce

DOWN = (pi, 0, 0)
CELL = 0.004 * 2**0.5  # metres by which a grid may stand out on each side
SPOTS = np.array([(0.42, 0.5), (0.42, 0.18), (-0.05, 0.12), (-0.4, 0.45)])


def made(kind, seed, x, y, yaw):
    if kind in HOUSEHOLD:
        thing = household(kind, seed, x, y, yaw)
    elif kind == "ball":
        thing = SceneObject(id=kind, shape="sphere", radius=0.02, xyz=(x, y, 0.02), mass=0.05)
    else:
        size, xyz, rpy = (0.3, 0.16, 0.01), (x, y, 0.005), (0, 0, yaw)
        thing = SceneObject(id=kind, shape="box", size=size, xyz=xyz, rpy=rpy)
    return thing.model_copy(update={"attributes": {"category": kind}})


def laid_out(seed, kinds):
    random = np.random.default_rng(seed)
    spots = random.permutation(SPOTS) + random.uniform(-0.02, 0.02, SPOTS.shape)
    return [
        made(k, seed, *xy, random.uniform(-pi, pi)) for k, xy in zip(kinds, spots, strict=False)
    ]


def view(things, form, random):
    """Each view of a surface has another grid."""
    seen = (
        as_surface(thing, random.uniform(-pi, pi)) if thing.mesh and form == "surface" else thing
        for thing in things
    )
    return TABLE, *seen


def put(part, base):
    """In the middle of the base. A hammer lies along it, and anything else is not turned."""
    shape, pose = shape_of(part), part.pose
    floor = shape_of(base).support_surface(base.pose).level()
    if part.id == "hammer":
        pose = from_xyz_rpy(rpy=(0, 0, base.rpy[2] - part.rpy[2])) @ pose
    middle = shape.centre if part.id == "hammer" else shape.centre_of_mass
    pose[:2, 3] += base.xyz[:2] - transform(pose, np.array(middle))[:2]
    pose[2, 3] += floor - shape.bottom(pose)
    return part.moved(pose)


def shown(things, form, seed):
    """The first is put on the second."""
    random, (part, base, *others) = np.random.default_rng(seed), things
    placed = put(part, base)
    tcp = from_xyz_rpy(transform(part.pose, shape_of(part).centre_of_mass), DOWN)
    end = placed.pose @ invert(part.pose) @ tcp
    steps = (
        (from_xyz_rpy(random.uniform(0.2, 0.6, 3), DOWN), "open", part),
        (tcp, "closed", part),
        (end, "open", placed),
        (from_xyz_rpy(random.uniform(0.2, 0.6, 3), DOWN), "open", placed),
    )
    keyframes = (
        Shown(
            xyz=(0, 0, 0), arm="left", gripper=grip, objects=view((at, base, *others), form, random)
        ).moved(pose)
        for pose, grip, at in steps
    )
    return Demonstration(keyframes=tuple(keyframes))


@cache
def planner():
    return Planner(load_cell())


@pytest.mark.parametrize("form", ["mesh", "surface"])
@pytest.mark.parametrize(
    "kinds",
    [("mug", "board", "bottle", "ball"), ("ball", "board", "mug"), ("hammer", "board", "banana")],
    ids="_".join,
)
def test_a_lesson_is_learned_planned_and_then_seen_to_be_done(kinds, form):
    task = learn({f"{n}": shown(laid_out(n, kinds), form, n) for n in range(4)}).task
    assert [(step.carried, step.reference) for step in task.steps] == [(kinds[0], None), kinds[:2]]
    for seed in (10, 11):
        random, (part, base, *others) = np.random.default_rng(seed), laid_out(seed, kinds)
        seen = view((part, base, *others), form, random)
        result = reproduce(task, Scene(objects=seen), "any")
        problem = Problem(objects=seen, keyframes=result.keyframes)
        plan = planner().plan(problem, timeout=20, keyframes_only=True)
        assert plan.solved, plan.reason
        end = part.moved(
            plan.keyframes[-1].objects[part.id].pose @ invert(seen[1].pose) @ part.pose
        )
        assert rests_on(end, end.pose, base, base.pose, max(ESTIMATED_DROP_HEIGHTS) + 0.001)
        assert np.linalg.norm(Body(end).centre - Body(put(part, base)).centre) < 0.012 or (
            part.id == "hammer" and np.linalg.norm(Body(end).centre - base.xyz) < 0.03
        )
        after = reproduce(task, Scene(objects=view((end, base, *others), form, random)), "any")
        assert (result.done, after.done) == ((), (part.id,))


@pytest.mark.parametrize("form", ["mesh", "surface"])
def test_a_bowl_is_a_reference_and_carries_things_on_its_floor(form):
    kinds, random = ("ball", "bowl", "mug"), np.random.default_rng(0)
    task = learn({f"{n}": shown(laid_out(n, kinds), form, n) for n in range(4)}).task
    ball, bowl, mug = laid_out(10, kinds)
    grasp, release = reproduce(task, Scene(objects=view((ball, bowl, mug), form, random))).keyframes
    end = ball.moved(release.pose @ invert(grasp.pose) @ ball.pose)
    assert end.xyz == pytest.approx(put(ball, bowl).xyz, abs=0.004)
    after = Scene(objects=view((end, bowl, mug), form, random))
    assert reproduce(task, after, "any").done == ("ball",)


@pytest.mark.parametrize("kind", ["mug", "hammer", "screwdriver"])
def test_the_axes_of_a_shape_are_the_same_on_any_grid(kind):
    mesh = Body(thing := household(kind, 1, 0.3, 0.1, 2.0))
    for yaw in (0.0, 0.7, -2.0):
        seen = Body(as_surface(thing, yaw))
        assert np.less(separation(seen.grip.pose, mesh.grip.pose), (0.006, 0.1)).all()
        assert seen.size == pytest.approx(mesh.size, abs=2 * CELL)
        assert seen.quarters == mesh.quarters == (0,)


@pytest.mark.parametrize("kind", ["bowl", "bottle", "cup"])
def test_what_is_round_has_a_radius(kind):
    thing = household(kind, 2)
    for seen in (thing, as_surface(thing, 0.4)):
        radius = shape_of(thing).extent[0] / 2
        assert Body(seen).attributes["radius"] == pytest.approx(radius, abs=CELL)


def test_a_bystander_of_any_shape_points_out_a_slot():
    cubes = [
        SceneObject(id=f"cube_{y}", shape="box", size=(0.04,) * 3, xyz=(0.4, y, 0.02))
        for y in (0.0, 0.3)
    ]
    task = Task(
        slots={"cube": {"shape": "box"}, "mug": {"category": "Mug"}},
        spatial=[{"slot": "mug", "relation": "next_to", "to": "cube"}],
        steps=[{"grasp": "cube"}],
    )
    mug = made("mug", 0, 0.4, 0.21, 0.0)
    for seen in (mug, as_surface(mug, 1.0)):
        result = reproduce(task, Scene(objects=(*cubes, seen)))
        assert result.matches[0].objects == {"cube": "cube_0.3", "mug": "mug"}


def test_a_mesh_without_a_mass_is_scenery():
    things = [t.model_copy(update={"mass": None}) for t in laid_out(0, ("mug", "board"))]
    assert not read_episode("demo", shown(things, "mesh", 0)).moves
    anything = Task(slots={"thing": {}}, steps=[{"hand": "open", "reference": "thing"}])
    assert reproduce(anything, Scene(objects=things)).matches[0].objects == {"thing": "board"}


def test_a_hand_takes_what_it_is_on_and_not_what_curves_around_it():
    banana = as_surface(household("banana", 0))
    rod = SceneObject(id="rod", shape="box", size=(0.3, 0.008, 0.03), xyz=(0, -0.024, 0.015))
    assert grasped(from_xyz_rpy(rod.xyz), [banana, rod]) is rod
    assert grasped(from_xyz_rpy((0, 0.012, 0.015)), [rod, banana]) is banana


def test_a_surface_is_recorded_although_each_view_has_another_grid(tmp_path):
    cell, apple = load_cell(), household("apple")
    tcp = cell.tcp_pose("left", cell.home)[:3, 3]
    apple = apple.moved(from_xyz_rpy(tcp - shape_of(apple).centre))
    recorder = Recorder(cell)
    for step in range(5):
        recorder.see(Scene(objects=(TABLE, as_surface(apple, step))), 0.3 * step)
    recorder.start(tmp_path / "demo.yaml", cell.home)
    assert recorder.record(cell.home, "left", "closed") == "left holds apple"
    recorder.record(cell.configuration({"left_panda_joint1": 0.5}), "left", "open")
    last = load(Demonstration, tmp_path / "demo.yaml").keyframes[-1]
    assert last.objects[1].xyz == pytest.approx(last.xyz, abs=0.003)
