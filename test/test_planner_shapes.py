"""Any shape is grasped and put down: checked on the real meshes, and some under physics."""

import numpy as np
import pytest
import trimesh
from replay import follow_move
from replay_world import World as Meshes
from scenes import box, grips, pad, planner, problem, solved
from surfaces import as_surface

from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.execution.supervisor import Supervisor
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, separation, to_xyz_rpy, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.simulation.robot import SimulatedRobot
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, household
from tamp_sampler_ros.simulation.world import World

TRAY = box("tray", -0.35, 0.3, (0.36, 0.36, 0.04), fixed=True) | {
    "shape": "container",
    "wall": 0.005,
}
FAR_TRAY = TRAY | {"xyz": (-0.3, -0.75, 0.02)}
AT = (0.35, 0.3)


def into(thing):
    return {"place": thing["id"] if isinstance(thing, dict) else thing.id, "into": "tray"}


def replayed(task, truth=None, pinch=0.003, **options):
    """The plan and the objects' last poses. Nothing may hit the real meshes, those of `truth`
    if given, and closed fingers must be within `pinch` of both sides."""
    cell, plan = planner().cell, planner().plan(task, **options)
    assert plan.solved, plan.reason
    world = Meshes(cell, truth or task, {})
    for step in plan.steps:
        if step.action == "move":
            follow_move(world, step)
            continue
        arm = cell.arms[step.arm]
        world.q = world.q.copy()
        world.q[arm.finger] = step.position
        if step.action == "release":
            del world.held[step.arm]
            continue
        tcp, gaps = cell.tcp_pose(step.arm, world.q), world.finger_gaps(step.arm, step.object, 0.0)
        closing = tcp[:3, :3] @ arm.closing
        assert len({(at - tcp[:3, 3]) @ closing > 0 for at, gap in gaps if gap < pinch}) == 2
        world.attach(step.arm, step.object)
    return plan, world.poses


def lowest(thing, pose):
    return transform(pose, shape_of(thing).mesh[0])[:, 2].min()


def executed(task, truth=None):
    """The true scene after the plan has run in MuJoCo."""
    plan = planner().plan(task)
    assert plan.solved, plan.reason
    world = World(planner().cell, Scene(objects=(truth or task).objects))
    Supervisor(world.cell, SimulatedRobot(world), ExecutionSettings(speed=1.0)).run(task, plan)
    world.step(0.3)
    assert not world.hits
    return world.true_scene()


def in_tray(thing):
    centre = transform(thing.pose, shape_of(thing).centre_of_mass)
    return (abs(centre - TRAY["xyz"]) < (0.175, 0.175, 0.1)).all()


@pytest.mark.parametrize("kind", HOUSEHOLD)
def test_a_mesh_goes_into_a_tray_the_way_up_that_it_was(kind):
    thing = household(kind, 3, *AT, yaw=len(kind))
    pose = replayed(problem([thing, TRAY], into(thing)))[1][kind]
    assert np.allclose(pose[2, :3], thing.pose[2, :3], atol=0.01)
    assert 0.005 < lowest(thing, pose) < 0.008
    assert in_tray(thing.moved(pose))


@pytest.mark.parametrize("kind", ["mug", "bowl", "banana", "hammer"])
def test_a_perceived_surface_is_held_under_physics(kind):
    thing = household(kind, 4, *AT, yaw=2.0)
    seen = as_surface(thing, 0.3, 0.003)
    after = executed(problem([seen, TRAY], into(thing)), problem([thing, TRAY], into(thing))).find(
        kind
    )
    assert in_tray(after)
    assert after.pose[2, :3] @ thing.pose[2, :3] > 0.95


@pytest.mark.parametrize(
    "thing",
    [
        box("plate", *AT, (0.04, 0.07, 0.005), rpy=(0, 0, 0.4)),
        {
            "id": "rod",
            "shape": "cylinder",
            "radius": 0.004,
            "height": 0.1,
            "xyz": (*AT, 0.004),
            "rpy": (np.pi / 2, 0.1, 1),
        },
        {
            "id": "pen",
            "shape": "cylinder",
            "radius": 0.008,
            "height": 0.12,
            "xyz": (*AT, 0.008),
            "rpy": (0.2, np.pi / 2, 0),
        },
        {"id": "marble", "shape": "sphere", "radius": 0.008, "xyz": (*AT, 0.008)},
        {"id": "ball", "shape": "sphere", "radius": 0.03, "xyz": (*AT, 0.03), "rpy": (1, 1, 1)},
        {
            "id": "pot",
            "shape": "container",
            "radius": 0.06,
            "height": 0.07,
            "wall": 0.005,
            "xyz": (*AT, 0.035),
        },
    ],
    ids=lambda thing: thing["id"],
)
def test_low_parts_spheres_and_rims_are_held_under_physics(thing):
    task = problem([thing | {"mass": 0.08}, TRAY], into(thing))
    replayed(task, pinch=0.001)
    assert in_tray(executed(task).find(thing["id"]))


def test_a_part_of_12_mm_has_the_tcp_inside_it():
    solved(
        problem(
            [box("a", *AT, (0.04, 0.04, 0.012)), pad("p", -0.3, 0.3)], {"place": "a", "onto": "p"}
        )
    )


@pytest.mark.parametrize("kind", ["mug", "hammer", "bottle"])
def test_a_mesh_is_handed_over_where_no_arm_reaches_both_ends(kind):
    thing = household(kind, 0, 0.35, 0.7)
    plan, poses = replayed(problem([thing, FAR_TRAY], into(thing)))
    assert {arm for _, arm, _ in grips(plan)} == {"left", "right"}
    assert np.allclose(poses[kind][2, :3], thing.pose[2, :3], atol=0.01)


def test_at_names_the_pose_of_a_meshs_own_origin_and_may_lay_it_down():
    bottle = household("bottle", 0, *AT)
    way = shape_of(bottle).stable_poses(from_xyz_rpy(rpy=(np.pi / 2, 0, 0)))[0]
    hammer = household("hammer", 0, *AT)
    for thing, target in (
        (hammer, from_xyz_rpy((-0.4, 0.1, 0), (0, 0, 1)) @ hammer.pose),
        (bottle, from_xyz_rpy((-0.3, 0.3, way.height)) @ invert(way.frame)),
    ):
        at = dict(zip(("xyz", "rpy"), to_xyz_rpy(target), strict=True))
        task = problem([thing], {"place": thing.id, "at": at})
        metres, radians = separation(replayed(task)[1][thing.id], target)
        assert metres < 0.003
        assert radians < 0.02
        last = planner().plan(task, keyframes_only=True).keyframes[-1]
        assert separation(last.objects[thing.id].pose, target)[0] < 0.003


def test_a_cloud_or_height_map_that_a_goal_names_is_moved():
    cells = 0.005 * (np.indices((6, 14, 8)).reshape(3, -1).T + 0.5)
    for fields in (
        {"shape": "points", "points": cells.tolist()},
        {"shape": "heightmap", "heights": [[0.04] * 6] * 14},
    ):
        thing = SceneObject(id="scan", xyz=(*AT, 0), resolution=0.005, **fields)
        assert in_tray(thing.moved(replayed(problem([thing, TRAY], into(thing)))[1]["scan"]))


def test_a_mesh_that_no_goal_names_is_never_moved():
    mug = household("mug", 0, -0.3, 0.3)
    task = problem([box("a", *AT), mug], {"place": "a", "at": {"xyz": (-0.3, 0.33, 0.02)}})
    plan = planner().plan(task, trials=200)
    assert not plan.solved
    assert "mug" in plan.reason


def test_a_cube_goes_into_a_mesh_bowl():
    bowl = household("bowl", 0, -0.3, 0.3)
    task = problem([box("a", *AT, (0.02, 0.02, 0.06)), bowl], {"place": "a", "into": "bowl"})
    x, y, z = replayed(task)[1]["a"][:3, 3]
    assert np.hypot(x + 0.3, y - 0.3) < 0.03
    assert z < 0.04


def test_an_object_is_held_only_by_its_own_grasps():
    hammer = household("hammer", 0, *AT)
    centre = transform(hammer.pose, shape_of(hammer).centre_of_mass)
    tcp = from_xyz_rpy(centre - (0.06, 0, -0.003), (np.pi, 0, 0))
    grasp = dict(zip(("xyz", "rpy"), to_xyz_rpy(invert(hammer.pose) @ tcp), strict=True))
    own = SceneObject(**hammer.model_dump(exclude_none=True), grasps=[grasp])
    first = planner().plan(problem([own, TRAY], into(own)), keyframes_only=True).keyframes[0]
    cell = planner().cell
    held = cell.tcp_pose(first.grips[0].arm, cell.configuration(first.joints))
    assert max(separation(held, tcp)) < 1e-3
    replayed(problem([own, TRAY], into(own)))
    missing = own.model_copy(update={"grasps": (own.grasps[0].moved(from_xyz_rpy((0, 0.3, 0.3))),)})
    assert "hammer lists no grasp" in planner().plan(problem([missing, TRAY], into(own))).reason


def upturned(kind):
    thing = household(kind, 0, *AT)
    pose = from_xyz_rpy((*AT, 0), (np.pi, 0, 0))
    return thing.moved(from_xyz_rpy((0, 0, -lowest(thing, pose))) @ pose)


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (box("a", *AT, (0.04, 0.04, 0.002)), "too low for the gripper: it is 2.0 mm high"),
        (box("a", *AT, (0.2, 0.2, 0.02)), "no finger can get under it"),
        ({"id": "a", "shape": "sphere", "radius": 0.05, "xyz": (*AT, 0.05)}, "too wide"),
        (upturned("bowl"), "no opposite sides"),
        (as_surface(upturned("bowl")), "no opposite sides"),
    ],
)
def test_what_no_grasp_fits_is_refused_without_a_search(thing, words):
    plan = planner().plan(problem([thing, TRAY], into(thing)))
    assert words in plan.reason
    assert plan.trials == 0


def test_a_wide_plate_is_taken_where_it_sticks_out():
    stand, plate = (
        box("stand", *AT, (0.08, 0.08, 0.2), fixed=True),
        box("a", *AT, (0.2, 0.2, 0.02), 0.2),
    )
    other = box("other", -0.35, 0.3, (0.08, 0.08, 0.2), fixed=True)
    solved(problem([stand, plate, other], {"place": "a", "onto": "other"}))


def test_a_mesh_too_large_for_the_timeout_is_refused_by_name(tmp_path):
    trimesh.creation.torus(0.1, 0.02, 240, 240).export(path := tmp_path / "ring.stl")
    ring = {"id": "ring", "shape": "mesh", "mesh": str(path), "xyz": (-0.5, -0.5, 0.02)}
    task = problem([box("a", *AT), ring, TRAY], into({"id": "a"}))
    with pytest.raises(
        InputError, match=r"'ring'.*ring.stl has 115,200 triangles.* 2 s is 100,000"
    ):
        planner().plan(task, timeout=2)
    assert planner().plan(task, timeout=60).solved


def test_an_upright_object_is_never_laid_down_to_fit():
    roof = box("roof", -0.35, 0.3, (0.04, 0.04, 0.02), 0.19, fixed=True)
    tall, others = box("a", *AT, (0.04, 0.05, 0.2)), [pad("p", -0.35, 0.3, 0.1), roof]
    goal = {"place": "a", "onto": "p"}
    assert planner().plan(problem([tall, *others], goal)).solved
    assert (
        not planner().plan(problem([tall | {"upright": True}, *others], goal), trials=1500).solved
    )


def test_an_own_grasp_that_is_off_centre_does_not_shift_the_object():
    part = box("a", *AT, (0.03, 0.03, 0.04), grasps=[{"xyz": (0, 0.015, 0), "rpy": (np.pi, 0, 0)}])
    after = executed(problem([part], {"place": "a", "at": {"xyz": (-0.35, 0.3, 0.02)}})).find("a")
    assert np.allclose(after.xyz, (-0.35, 0.3, 0.02), atol=0.003)


def test_a_mesh_that_lies_on_an_object_is_its_load():
    cup = upturned("cup")
    cup = cup.moved(from_xyz_rpy((0, 0, 0.03)) @ cup.pose)
    board = box("a", *AT, (0.2, 0.07, 0.03))
    plan = planner().plan(problem([board, cup, TRAY], into(board)))
    assert "cup cannot be moved unless a goal names it, and it rests on a" in plan.reason


def test_a_mesh_carries_things_wherever_its_origin_is(tmp_path):
    board = trimesh.creation.box((0.25, 0.25, 0.02)).apply_translation((-2.35, 0.3, 0.01))
    board.export(path := tmp_path / "board.stl")
    base = {"id": "board", "shape": "mesh", "mesh": str(path), "xyz": (2, 0, 0)}
    pose = replayed(problem([box("a", *AT), base], {"place": "a", "onto": "board"}))[1]["a"]
    assert pose[2, 3] == pytest.approx(0.041, abs=0.001)
