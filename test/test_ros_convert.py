"""Values survive the trip through real serialised messages, and bad ones name their field."""

import numpy as np
import pytest
from geometry_msgs.msg import Pose, PoseStamped, Quaternion
from rclpy.serialization import deserialize_message, serialize_message
from scipy.spatial.transform import Rotation
from simulated import mug_and_loaf
from std_msgs.msg import Header
from visualization_msgs.msg import Marker

from tamp_sampler_ros import msg
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.ros.convert_geometry import pose_from_msg, pose_to_msg
from tamp_sampler_ros.ros.convert_goals import (
    goals_from_msg,
    keyframes_from_msg,
    problem_to_request,
)
from tamp_sampler_ros.ros.convert_plan import plan_from_msg, plan_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.rviz.object_markers import object_markers
from tamp_sampler_ros.simulation.scenarios.household import household

AT = {"xyz": [0.1, 0.2, 0.3], "rpy": [0.4, -0.5, 0.6]}
SLACK = {"xyz": [0, 0, 0.01], "rpy": [0, 0, 3.2]}
OBJECTS = [
    {"id": "wür", "shape": "box", "size": [1, 2, 3], "held_by": "left", **AT},
    {"id": "b", "shape": "container", "radius": 1, "height": 1, "wall": 0.1, "fixed": True, **AT},
    {"id": "c", "shape": "mesh", "mesh": "/m.stl", "scale": 2, "support": False, **AT},
    {"id": "d", "shape": "heightmap", "heights": [[0, 1, 2], [3, 4, 5]], "resolution": 1, **AT},
    {"id": "e", "shape": "points", "points": [[0, 1, 2]], "resolution": 1, "hidden_by": "b", **AT},
    {"id": "f", "shape": "sphere", "radius": 1, "clearable": False, **AT}
    | {"attributes": {"color": "red", "count": 0, "mass": 0.0, "full": False}},
    {"id": "g", "shape": "surface", "heights": [[0, 0.2], [0.3, 0.1]], "resolution": 0.01, **AT}
    | {"undersides": [[0, 0.1], [0, 0]], "mass": 0.25, "grasps": [AT, {"xyz": [0, 0, 0.1]}]},
]


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


def plain(value):
    """Nested data with rounded floats, and with each value's type."""
    if hasattr(value, "model_dump"):
        return plain(value.model_dump())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return type(value), round(value, 12) if isinstance(value, float) else value


def test_quaternions_agree_with_scipy_also_at_half_turns():
    turns = np.random.default_rng(0).normal(size=(200, 3))
    for turn in Rotation.from_rotvec([*turns, *(np.pi * np.eye(3)), np.zeros(3)]):
        pose = from_xyz_rpy((1, 2, 3))
        pose[:3, :3] = turn.as_matrix()
        message = sent(pose_to_msg(pose))
        ours = [getattr(message.orientation, axis) for axis in "xyzw"]
        assert abs(np.dot(ours, turn.as_quat())) == pytest.approx(1, abs=1e-12)
        assert pose_from_msg(message) == pytest.approx(pose, abs=1e-12)


def test_scene_and_goals_come_back_unchanged():
    goals = [
        {"place": "wür", "into": "b"},
        {"place": "wür", "onto": "b", "at": AT},
        {"join": "wür", "to": "b", "at": AT, "or_at": [AT], "tolerance": SLACK},
        {"joints": {"elbow": 1}},
    ]
    problem = Problem(objects=OBJECTS, goals=goals)
    request = sent(problem_to_request(problem))
    assert plain(scene_from_msg(request.scene).objects) == plain(problem.objects)
    assert plain(goals_from_msg(request.goals)) == plain(problem.goals)


def test_markers_cover_each_kind_of_shape_where_it_is():
    forms = [
        {"shape": "sphere", "radius": 0.03},
        {"shape": "container", "radius": 0.05, "height": 0.04, "wall": 0.004},
        {"shape": "points", "points": [(0.01 * n, 0, 0) for n in range(9)], "resolution": 0.01},
        {"shape": "mesh", "mesh": household("plant").mesh},
    ]
    things = [SceneObject(id=str(n), **form, **AT) for n, form in enumerate(forms)]
    things += mug_and_loaf().objects
    _, *markers = sent(object_markers(things, Header())).markers
    kinds = {Marker.SPHERE, Marker.CUBE, Marker.TRIANGLE_LIST, Marker.CUBE_LIST}
    assert {marker.type for marker in markers[: len(things)]} == kinds
    for thing, marker in zip(things, markers, strict=False):
        shape, scale = shape_of(thing), np.array([marker.scale.x, marker.scale.y, marker.scale.z])
        assert pose_from_msg(marker.pose) == pytest.approx(thing.pose)
        if not marker.points:
            assert scale == pytest.approx(shape.extent)
            continue
        points = np.array([(point.x, point.y, point.z) for point in marker.points])
        slack = scale[0] if marker.type == Marker.CUBE_LIST else 5e-4
        assert len(points) < 5000
        assert points.min(axis=0) == pytest.approx(shape.mesh[0].min(axis=0), abs=slack)
        assert points.max(axis=0) == pytest.approx(shape.mesh[0].max(axis=0), abs=slack)
    (label,), mug = (marker for marker in markers if marker.text == "mug"), things[-2]
    assert 0 < label.pose.position.z - shape_of(mug).top(mug.pose) < 0.03


def test_keyframes_are_moved_into_the_world_frame():
    keyframe = {"gripper": "closed", "carried": "b", "reference": "c", "tolerance": SLACK, **AT}
    problem = Problem(objects=OBJECTS, keyframes=[keyframe])
    world_T_frame = from_xyz_rpy((1, 0, 0), (0, 0, 1))
    (back,) = keyframes_from_msg(
        sent(problem_to_request(problem)).keyframes, lambda _: world_T_frame
    )
    (original,) = problem.keyframes
    assert plain(back) == plain(original.moved(world_T_frame @ original.pose))


def test_plans_come_back_unchanged():
    table = np.arange(6.0).reshape(3, 2)
    grasp = {"action": "grasp", "arm": "left", "object": "a", "position": 0, "force": 22.5}
    move = {"action": "move", "joints": ["a", "b"], "times": [0, 1, 2], "positions": table}
    move |= {"velocities": np.asfortranarray(table * 2), "accelerations": table.astype("f4") * 3}
    state = {"joints": {"a": 1}, "objects": {"a": AT}, "grips": [grasp]}
    failure = {"step": "grasp", "arm": "left", "pair": ["a", "b"], "state": state}
    for plan in (
        Plan(solved=True, trials=3, steps=[move, grasp], keyframes=[state]),
        Plan(solved=False, reason="blocked", failure=failure),
    ):
        assert plain(plan_from_msg(sent(plan_to_msg(plan)))) == plain(plan)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"shape": "boks"}, r"objects\[0\].shape"),
        ({"size": [1.0, float("nan"), 1.0]}, r"objects\[0\].size\[1\]"),
        ({"pose": Pose(orientation=Quaternion(w=0.0))}, r"objects\[0\].pose: the quaternion"),
        ({"points": [1.0, 2.0]}, r"objects\[0\].points: 2 numbers"),
        ({"attributes": [msg.Attribute(name="x", kind=9)]}, "no valid kind"),
    ],
)
def test_a_bad_object_names_its_field(fields, complaint):
    thing = msg.SceneObject(**{"id": "a", "shape": "box", "size": [1.0, 1.0, 1.0]} | fields)
    with pytest.raises(InputError, match=complaint):
        scene_from_msg(msg.ObjectList(objects=[thing]))


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({}, "one of the keys place, join and joints"),
        ({"place": "a"}, "give one of onto, into and at"),
        ({"place": "a", "onto": "b", "join": "c"}, "unknown key 'join'"),
        ({"place": "a", "at": [PoseStamped()] * 2}, "at most one pose"),
    ],
)
def test_a_bad_goal_names_its_field(fields, complaint):
    with pytest.raises(InputError, match=rf"goals\[0\].*{complaint}"):
        goals_from_msg([msg.Goal(**fields)])


def test_descriptions_survive_and_an_id_is_never_taken_for_one():
    wanted = {"in": {"color": ["blau", "grün"]}, "code": "007", "on": "a: b", "mass": {"max": 1e-5}}
    goals = [{"place": wanted, "every": True, "optional": True, "into": "{x}"}]
    goals += [{"join": {"color": "red"}, "to": "{a: 1}", "at": AT, "optional": True}]
    problem = Problem(objects=(), goals=goals)
    first, second = goals_from_msg(problem_to_request(problem).goals)
    assert first == problem.goals[0]
    assert (second.join, second.to, second.optional) == ({"color": "red"}, {"id": "{a: 1}"}, True)
