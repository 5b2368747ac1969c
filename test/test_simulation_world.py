"""The physics and the camera of the embedded simulator."""

import numpy as np
import pytest
from simulated import BAR, TABLE, load_cell, mug_and_tool
from trimesh import Trimesh

from tamp_sampler_ros.execution.closed_loop import Request
from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.geometry.resting import rests_on
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, separation, transform
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, household, scatter
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

CAMERA = Camera.looking((1.15, 0, 0.95), (0.3, 0, 0))
CUBE = SceneObject(id="cube", shape="box", size=(0.04,) * 3, xyz=(0.4, 0, 0.2))


def swing(world, angle=0.3, seconds=0.8):
    cell = world.cell
    joints = list(cell.arms["left"].joints)
    names, start = tuple(cell.joints[j] for j in joints), world.q[joints]
    world.follow(straight(names, start, start + angle, seconds))
    world.step(seconds + 0.2)
    return joints, start + angle


@pytest.mark.parametrize("name", ["dual_panda", "mobile_pandas", "baxter"])
def test_any_cell_follows_a_move_and_has_the_planners_kinematics(name):
    cell = load_cell(name)
    world = World(cell, Scene(objects=()))
    joints, goal = swing(world, 0.2)
    assert np.allclose(world.q[joints], goal, atol=5e-4)
    assert not world.hits
    meshes = Meshes(cell)
    for part, pose in zip(meshes.parts, meshes.poses(world.q), strict=True):
        carrier = world.data.body(f"link {part.link}")
        simulated = carrier.xpos + carrier.xmat.reshape(3, 3) @ part.joint_T_part[:3, 3]
        assert np.allclose(simulated, pose[:3, 3], atol=1e-4)


@pytest.mark.parametrize(("mass", "force", "holds"), [(0.5, 20, True), (0.5, 2, False)])
def test_a_grasp_holds_by_friction_and_only_so(mass, force, holds):
    cell = load_cell()
    cube = CUBE.moved(cell.tcp_pose("left", cell.home), held_by="left", attributes={"mass": mass})
    world = World(cell, Scene(objects=(TABLE, cube)), {"left_panda_finger_joint1": 0.02})
    world.grip("left", 0.0, force, seconds=0.001)
    swing(world)
    now = world.true_scene().find("cube")
    slip = separation(invert(cell.tcp_pose("left", world.q)) @ now.pose, np.eye(4))[0]
    assert (now.held_by == "left", slip < 0.001) == (holds, holds)


@pytest.mark.parametrize(
    "form",
    [
        {"shape": "container", "size": (0.15, 0.1, 0.04), "wall": 0.005},
        {"shape": "container", "radius": 0.06, "height": 0.04, "wall": 0.005},
        {"shape": "cylinder", "radius": 0.05, "height": 0.04},
    ],
)
def test_a_dropped_cube_comes_to_rest_where_the_scene_model_says(form):
    base = SceneObject(id="base", xyz=(0.4, 0, 0.02), **form)
    world = World(load_cell(), Scene(objects=(TABLE, base, CUBE)))
    world.step(1.0)
    _, base, cube = world.true_scene().objects
    assert rests_on(cube, cube.pose, base, base.pose, gap=0.0005)


def test_what_is_taken_from_a_still_hand_does_not_hang_in_the_air():
    cell = load_cell()
    cube = CUBE.moved(cell.tcp_pose("left", cell.home), held_by="left")
    world = World(cell, Scene(objects=(TABLE, cube)), {"left_panda_finger_joint1": 0.02})
    world.step(0.5)
    world.put("cube", CUBE.pose)
    world.step(0.6)
    assert world.true_scene().find("cube").xyz[2] == pytest.approx(0.02, abs=1e-3)


def test_every_kind_of_obstacle_is_seen(tmp_path):
    mesh = tmp_path / "tip.obj"
    mesh.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n")
    forms = [
        {"shape": "sphere", "radius": 0.04},
        {"shape": "mesh", "mesh": str(mesh), "scale": 0.1},
        {"shape": "heightmap", "heights": [[0.05, 0], [0.1, 0.02]], "resolution": 0.03},
        {"shape": "points", "points": [(0, 0, 0.05), (0.03, 0, 0.05)], "resolution": 0.02},
    ]
    things = [SceneObject(id=n, xyz=(0.4, 0.2 * n - 0.3, 0), **f) for n, f in enumerate(forms)]
    labels = World(load_cell(), Scene(objects=things)).labels(CAMERA)
    assert set(np.unique(labels)) == {-1, 0, 1, 2, 3, 4}


def test_a_single_triangle_is_an_obstacle(tmp_path):
    (mesh := tmp_path / "sheet.obj").write_text("v 0 0 0\nv 0.3 0 0\nv 0 0.3 0\nf 1 2 3\n")
    sheet = SceneObject(id="sheet", shape="mesh", mesh=str(mesh), xyz=(0.35, -0.05, 0.1))
    world = World(load_cell(), Scene(objects=(sheet, CUBE)))
    world.step(0.6)
    assert world.true_scene().find("cube").xyz[2] == pytest.approx(0.12, abs=1e-3)
    assert (world.labels(CAMERA) == 1).sum() > 1000


@pytest.mark.parametrize(
    "form",
    [
        {"shape": "sphere", "radius": 0.03},
        {"shape": "surface", "heights": [[0.02, 0.04, 0.02]] * 3, "resolution": 0.02},
        {"shape": "heightmap", "heights": [[0.02, 0.04, 0.02]] * 3, "resolution": 0.02},
        {
            "shape": "points",
            "points": [(0.1, 0, 0), (0.12, 0, 0), (0.1, 0.02, 0)],
            "resolution": 0.02,
        },
        {"shape": "mesh", "mesh": household("hammer").mesh},
    ],
    ids=lambda form: form["shape"],
)
def test_any_shape_falls_if_it_has_a_mass_or_a_goal_moves_it(form):
    thing = SceneObject(id="thing", xyz=(0.4, 0, 0.06), **form)
    heavy = thing.model_copy(update={"mass": 0.7})
    asked = Layout(objects=(TABLE, thing), goals=[{"place": "thing", "onto": "table"}])
    for scene in (asked, Scene(objects=(TABLE, heavy))):
        world = World(load_cell(), scene)
        world.step(0.8)
        now = world.true_scene().find("thing")
        assert now.movable
        assert shape_of(now).bottom(now.pose) == pytest.approx(0, abs=5e-4)
    assert world.model.body("object thing").mass == pytest.approx(0.7)
    world = World(load_cell(), Scene(objects=(TABLE, thing)))
    world.step(0.2)
    assert (world.true_scene().find("thing") == thing) == (thing.shape != "surface")


def test_a_mug_is_hollow_for_the_camera_and_for_what_falls_into_it():
    mug = household("mug", x=0.4)
    ball = SceneObject(id="ball", shape="sphere", radius=0.015, xyz=(*mug.xyz[:2], 0.15), mass=0.01)
    above = Camera.looking((*mug.xyz[:2], 0.4), mug.xyz)
    floor = np.unique(shape_of(mug).mesh[0][:, 2])[1]
    depth = World(load_cell(), Scene(objects=(TABLE, mug))).frame(above).depth
    assert floor < 0.007
    assert depth[240, 320] == pytest.approx(0.4 - floor, abs=1e-4)
    world = World(load_cell(), Scene(objects=(TABLE, mug, ball)))
    world.step(1.0)
    assert world.true_scene().find("ball").xyz[2] == pytest.approx(floor + 0.015, abs=0.004)


@pytest.mark.parametrize("kind", HOUSEHOLD)
def test_household_objects_are_closed_surfaces_that_vary_with_the_seed(kind):
    for part in HOUSEHOLD[kind].parts(np.random.default_rng(0).uniform):
        solid = Trimesh(*part, process=False)
        assert solid.is_watertight
        assert solid.volume > 0
    assert household(kind, 1) == household(kind, 1)
    assert shape_of(household(kind, 1)).extent != shape_of(household(kind, 2)).extent


def test_scattered_household_objects_lie_still_and_in_sight():
    layout = scatter(3)
    world = World(load_cell(), layout)
    world.step(1.0)
    for before, after in zip(layout.objects, world.true_scene().objects, strict=True):
        assert separation(before.pose, after.pose) == pytest.approx((0, 0), abs=0.002)
    assert set(range(2, 11)) <= set(np.unique(world.labels(layout.camera.camera())))
    kitting = scatter(0, ("mug", "apple"), tray=True)
    assert [(g.place, g.into) for g in kitting.goals] == [
        (thing.id, kitting.objects[3].id) for thing in kitting.objects[1:3]
    ]
    with pytest.raises(InputError, match="no room"):
        scatter(0, ("bowl",) * 3, gap=1.0)


@pytest.mark.parametrize("tool", ["hammer", "screwdriver"])
def test_a_mug_and_a_tool_are_picked_and_placed_by_the_planner(tool):
    cell, layout = load_cell(), mug_and_tool(tool)
    problem = Problem(objects=layout.objects, goals=layout.goals, start=cell.named(cell.home))
    rig = Rig(cell, layout, Planner(cell))
    plan = rig.loop.planner.plan(problem)
    assert plan.solved, plan.reason
    outcome = rig.loop.execute(problem, plan, Request(speed=1.0), seen=False)
    assert outcome.success, outcome.message
    assert (rig.score(), rig.world.hits) == ((2, 2), set())
    assert rig.world.true_scene().find("mug").pose[2, 2] > 0.999


def test_an_arm_that_runs_into_something_is_found_out():
    cell = load_cell()
    post = CUBE.moved(cell.tcp_pose("left", cell.home) @ from_xyz_rpy((0, 0.2, 0)), fixed=True)
    post = post.model_copy(update={"size": (0.3, 0.05, 0.3)})
    hits = set()
    for angle in (-0.5, 0.5):
        world = World(cell, Scene(objects=(post,)))
        world.follow(straight(cell.joints[:1], np.zeros(1), np.array([angle]), 1.0))
        world.step(1.0)
        hits |= {other for _, other in world.hits}
    assert hits == {"cube"}


def test_frames_show_true_depth_and_colour_also_after_things_have_moved():
    world = World(load_cell(), Scene(objects=(TABLE, BAR)))
    world.frame(CAMERA)
    pose = from_xyz_rpy((0.45, -0.2, 0.02), (0, 0, 1))
    world.put("bar", pose)
    frame, labels = world.frame(CAMERA), world.labels(CAMERA)
    lens, (row, column) = frame.intrinsics, np.nonzero(labels == 2)
    rays = np.c_[(column - lens.cx) / lens.fx, (row - lens.cy) / lens.fy, np.ones(len(row))]
    points = transform(invert(pose) @ frame.world_T_camera, rays * frame.depth[row, column, None])
    assert len(points) > 1000
    assert np.allclose((abs(points) - np.array(BAR.size) / 2).max(axis=1), 0, atol=1e-5)
    assert (frame.color[row, column, 0] > 3 * frame.color[row, column, 1].astype(int)).all()
    assert not frame.depth[labels == 0].any()


def test_noise_is_as_stated_and_seeded():
    a, b = (World(load_cell(), Scene(objects=(TABLE, BAR)), seed=3) for _ in range(2))
    clean, noisy = a.frame(CAMERA).depth, a.frame(CAMERA, Noise()).depth
    assert np.array_equal(noisy, b.frame(CAMERA, Noise()).depth)
    flat, seen = np.s_[330:430, 100:540], noisy > 0
    assert 1 - seen[flat].mean() == pytest.approx(0.01, abs=0.005)
    error = (noisy - clean)[flat][seen[flat]] / clean[flat][seen[flat]] ** 2
    assert error.std() == pytest.approx(np.hypot(0.0015, 0.001), rel=0.15)
    assert np.corrcoef(error[1:], error[:-1])[0, 1] > 0.9  # ripples
    assert (abs(noisy - clean)[seen] > 0.015).sum() > 100  # rounded edges


@pytest.mark.parametrize(
    ("attributes", "words"), [({"color": "gren"}, "did you mean 'green'"), ({"mass": -1}, "mass")]
)
def test_bad_attributes_are_named(attributes, words):
    with pytest.raises(InputError, match=words):
        World(load_cell(), Scene(objects=(CUBE.model_copy(update={"attributes": attributes}),)))
