"""The MoveIt node alone: every shape between our scenes and moveit_py's, in both directions."""

import numpy as np
import pytest
from crane import BOOM, HOME, POST, crane_file, joint, link, urdf
from geometry_msgs.msg import Point
from shape_msgs.msg import Mesh, MeshTriangle, Plane, SolidPrimitive
from simulated import load_cell, mug_and_loaf
from tamp_sampler_ros.msg import ObjectList
from test_descriptions import GUARD_RULES, collada

from tamp_sampler_ros import srv
from tamp_sampler_ros.execution.trajectory import straight
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.ros.convert_goals import joints_to_msg
from tamp_sampler_ros.ros.convert_plan import step_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.simulation.scenarios.household import household

pytestmark = pytest.mark.full_ros("moveit")
CELL = load_cell()
HAND = CELL.link_pose("left_panda_hand", CELL.home)[:3, 3]


@pytest.fixture(scope="module")
def moveit(shared_ros):
    shared_ros.start("moveit", use_sim_time=True)
    return shared_ros


def is_free(moveit, *objects):
    nudge = straight(("left_panda_joint1",), np.zeros(1), np.full(1, 0.01), 1.0)
    request = srv.CheckPlan.Request(
        scene=scene_to_msg(Scene(objects=objects)),
        start=joints_to_msg(CELL.named(CELL.home)),
        steps=[step_to_msg(nudge)],
    )
    response = moveit.call(srv.CheckPlan, "moveit/check_plan", request)
    assert response.valid or "a collision" in response.message
    return response.valid


@pytest.mark.parametrize(
    ("fields", "hit", "missed"),
    [
        ({"shape": "cylinder", "radius": 0.01, "height": 0.6}, (0, 0, -0.3), (0, -0.2, 0)),
        (
            {"shape": "container", "size": (0.4, 0.3, 0.2), "wall": 0.01},
            (0.2, 0, -0.05),
            (0, 0, -0.05),
        ),
        (
            {"shape": "heightmap", "heights": [[0.3, 0]], "resolution": 0.2},
            (0.1, 0, -0.3),
            (-0.25, 0, -0.3),
        ),
        (
            {"shape": "points", "points": [(0.3, 0, 0)], "resolution": 0.06},
            (-0.33, -0.03, -0.03),
            (0, 0, 0),
        ),
        (
            {"shape": "surface", "heights": [[0.3, 0]], "resolution": 0.2},
            (0.1, 0, -0.15),
            (-0.25, 0, -0.15),
        ),
        (
            {"shape": "mesh", "mesh": household("bowl").mesh, "scale": 3.0},
            (0, 0, -0.05),
            (0, 0, -0.14),
        ),
    ],
)
def test_our_shapes_keep_their_form(moveit, fields, hit, missed):
    things = [SceneObject(id="it", xyz=tuple(HAND + shift), **fields) for shift in (hit, missed)]
    assert [is_free(moveit, thing) for thing in things] == [False, True]


@pytest.mark.parametrize("name", ["mug", "loaf"])
def test_a_held_mesh_or_surface_is_part_of_the_robot_and_may_rest_on_something(moveit, name):
    thing = mug_and_loaf().find(name)
    shape, tcp = shape_of(thing), CELL.tcp_pose("left", CELL.home)[:3, 3]
    held = thing.moved(from_xyz_rpy(tcp - (0, 0, shape.top(np.eye(4)) - 0.01)), held_by="left")
    slabs = [
        SceneObject(id="slab", shape="box", size=(0.3, 0.3, 0.02), xyz=(*tcp[:2], top - 0.01))
        for top in shape.bottom(held.pose) + np.array((0.002, 0.01))
    ]
    assert [is_free(moveit, held, slab) for slab in slabs] == [True, False]
    assert is_free(moveit, held.model_copy(update={"held_by": None, "xyz": (2, 0, 0)}), slabs[1])


def test_our_plan_for_a_mesh_and_a_surface_is_accepted(moveit):
    problem = mug_and_loaf()
    request = srv.CheckPlan.Request(
        scene=scene_to_msg(problem),
        start=joints_to_msg(problem.start),
        steps=[step_to_msg(step) for step in Planner(CELL).plan(problem).steps],
    )
    response = moveit.call(srv.CheckPlan, "moveit/check_plan", request)
    assert (len(request.steps) > 8, response.valid, response.message) == (True, True, "")


def test_objects_are_taken_from_whoever_serves_the_planning_scene(moveit):
    """The test serves it in move_group's place."""
    from moveit_msgs.msg import CollisionObject
    from moveit_msgs.srv import GetPlanningScene

    here = [pose_to_msg(np.eye(4))]
    corners = [Point(x=x, y=y, z=z) for x, y, z in (0.2 * np.eye(4, 3)).tolist()]
    faces = [MeshTriangle(vertex_indices=np.delete(range(4), n).tolist()) for n in range(4)]
    wedge = Mesh(vertices=corners, triangles=faces)
    cone = SolidPrimitive(type=SolidPrimitive.CONE, dimensions=[0.3, 0.1])
    theirs = [
        CollisionObject(id="cone", primitives=[cone], primitive_poses=here),
        CollisionObject(id="floor", planes=[Plane(coef=[0.0, 0.0, 2.0, 1.0])], plane_poses=here),
        CollisionObject(id="wedge", meshes=[wedge], mesh_poses=here),
    ]
    for thing, xyz in zip(theirs, ((2, 0, 0), (0, 0, 0), HAND), strict=True):
        thing.header.frame_id, thing.pose = "world", pose_to_msg(from_xyz_rpy(xyz))

    def answer(_, response):
        response.scene.world.collision_objects = theirs
        return response

    def obstacles():
        response = moveit.call(srv.GetObstacles, "moveit/get_obstacles", srv.GetObstacles.Request())
        assert not response.message
        return scene_from_msg(response.obstacles).objects

    told = moveit.collect(ObjectList, USER_SCENE, LATEST)
    moveit.node.create_service(GetPlanningScene, "get_planning_scene", answer)
    wait_until(lambda: told and told[-1].objects, "the objects to be published, unasked")
    cylinder, floor, mesh = wait_until(obstacles, "the objects")
    assert (cylinder.id, cylinder.radius, cylinder.height) == ("moveit:cone", 0.1, 0.3)
    assert floor.xyz[2] + floor.size[2] / 2 == pytest.approx(-0.5)
    assert not is_free(moveit)
    theirs.clear()
    assert is_free(moveit)
    assert not is_free(moveit, mesh.model_copy(update={"id": "ours"}))


def test_moveit_has_a_link_s_collada_unit_and_treats_an_envelope_as_we_do(ros, tmp_path):
    (tmp_path / "bar.dae").write_text(collada(0.001))
    guard = link("guard", "0.38 0.38 0.24", 0.08) + joint("guard", "hand", "guard")
    text = urdf((BOOM, '<geometry><mesh filename="bar.dae"/></geometry>'), extra=guard)
    ros.start("moveit", cell=crane_file(tmp_path, text, GUARD_RULES))

    def valid(joints, *objects):
        nudge = straight(("spin",), np.zeros(1), np.full(1, 0.01), 1.0)
        scene, start = scene_to_msg(Scene(objects=objects)), joints_to_msg(joints)
        request = srv.CheckPlan.Request(scene=scene, start=start, steps=[step_to_msg(nudge)])
        return ros.call(srv.CheckPlan, "moveit/check_plan", request).valid

    in_the_guard = POST | {"xyz": (0.55, 0, 0.47)}
    folded = {"lean": 0.15, "elbow": 2.45, "nod": 0.54}
    assert (valid(HOME, in_the_guard), valid(HOME, POST), valid(folded)) == (True, False, False)
