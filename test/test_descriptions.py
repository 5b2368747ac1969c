"""What URDF, SRDF, mesh and limit files say is read, or else refused by name."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
import trimesh
from crane import BOOM, PAST_THE_POST, SWING, URDF, crane, joint, link, urdf
from replay import replay
from scenes import box, pad

from tamp_sampler_ros.geometry.mesh_files import read_mesh
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import transform
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.ros.moveit.model import MoveItModel

BAR = trimesh.creation.box(bounds=[(-0.025, -0.025, 0.06), (0.025, 0.025, 0.3)])
BOOM_BOUNDS = np.array([(0.06, -0.025, 0.555), (0.3, 0.025, 0.605)])  # at home
GUARD_RULES = """<robot><disable_default_collisions link="guard"/>
  <enable_collisions link1="guard" link2="foot"/></robot>"""
OPENING = '<link name="boom">'


def bounds(cell, name="boom"):
    meshes = Meshes(cell)
    placed = zip(meshes.parts, meshes.poses(cell.home), strict=True)
    points = np.vstack([transform(at, part.mesh[0]) for part, at in placed if part.link == name])
    return np.array([points.min(axis=0), points.max(axis=0)])


def collada(metres):
    points, faces = (" ".join(map(str, a.ravel())) for a in (BAR.vertices / metres, BAR.faces))
    axes = "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
    return f"""<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <asset><!-- <unit meter="7"/> --><unit meter="{metres}"/><up_axis>Z_UP</up_axis></asset>
      <library_geometries><geometry id="bar"><mesh>
        <source id="xyz"><float_array id="all" count="24">{points}</float_array><technique_common>
          <accessor source="#all" count="8" stride="3">{axes}</accessor></technique_common></source>
        <vertices id="corners"><input semantic="POSITION" source="#xyz"/></vertices>
        <triangles count="12"><input semantic="VERTEX" source="#corners" offset="0"/>
          <p>{faces}</p></triangles></mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="scene"><node><instance_geometry url="#bar"/></node>
      </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene>
    </COLLADA>"""


def with_mesh(folder, name, scale=1):
    mesh = f'<geometry><mesh filename="{name}" scale="{scale} {scale} {scale}"/></geometry>'
    return crane(folder, urdf((BOOM, mesh)))


SAME_BOOM = {
    "a mass alone": urdf((OPENING, OPENING + '<inertial><mass value="2"/></inertial>')),
    "an empty collision": urdf((OPENING, OPENING + "<collision/>")),
    "a broken visual": urdf((OPENING, OPENING + "<visual><geometry><cone/></geometry></visual>")),
    "a second shape": urdf(("<geometry><cylinder", '<geometry><sphere radius="0.01"/><cylinder')),
    "a capsule": urdf(("cylinder", "capsule"), ('length="0.24"', 'length="0.19"')),
    "a visual alone": urdf((f"<collision>{BOOM}</collision>", f"<visual>{BOOM}</visual>")),
    "a late declaration": "\n<!-- made -- by hand -->\n" + URDF,
    "a misspelt declaration": '<?xml verison="1.0"?>' + URDF[URDF.index("<robot") :],
    "an encoding alone": b"<?xml encoding='latin-1'?>"
    + urdf(extra='<gazebo note="Gr\xf6\xdfe"/>')[URDF.index("<robot") :].encode("latin-1"),
    "a false encoding": '<?xml version="1.0" encoding="UTF-16"?>' + URDF[URDF.index("<robot") :],
    "a namespace": urdf(("<robot ", '<robot xmlns="http://www.ros.org" ')),
    "an unbound prefix": urdf(extra='<gazebo><sensor:camera name="a & b"/></gazebo>'),
    "Latin-1": urdf(extra="<!-- Gr\xf6\xdfe -->").encode("latin-1"),
    "UTF-16": URDF.encode("utf-16"),
    "bare dynamics": urdf((SWING, SWING + "<dynamics/><safety_controller/>")),
    "xacro": urdf(
        ("<robot ", '<robot xmlns:xacro="http://www.ros.org/wiki/xacro" '),
        (
            f"<collision>{BOOM}</collision>",
            f'<xacro:if value="1"><collision>{BOOM}</collision></xacro:if>',
        ),
    ),
}


@pytest.mark.parametrize("name", SAME_BOOM)
def test_a_link_keeps_its_geometry(tmp_path, name):
    assert bounds(crane(tmp_path, SAME_BOOM[name])) == pytest.approx(BOOM_BOUNDS, abs=1e-3)


def test_a_link_that_is_only_drawn_goes_around_a_post(tmp_path):
    plan = Planner(crane(tmp_path / "drawn", SAME_BOOM["a visual alone"])).plan(PAST_THE_POST)
    replay(crane(tmp_path / "plain"), PAST_THE_POST, plan)


def test_a_ball_that_marks_the_tcp_is_no_part(tmp_path):
    marker = (
        '<link name="tip"><visual><geometry><sphere radius="0.015"/></geometry></visual></link>'
    )
    parts = Meshes(crane(tmp_path, urdf((link("tip"), marker)))).parts
    assert "tip" not in {part.link for part in parts}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (('"0 0 0.18"', '"0, 0, 0.18"'), "link 'boom': <origin xyz=.*3 numbers"),
        (('"0 0 0.18"', '"0 0 nan"'), "link 'boom': <origin xyz"),
        (('"0 0 0.18"', '"0 0 180"'), "link 'boom': .*not millimetres"),
        (('xyz="0 0 0.18"', 'xzy="0 0 0.18"'), "link 'boom': .*did you mean 'xyz'"),
        ((' length="0.24"', ""), "link 'boom': <cylinder> has no length"),
        (('"0.025"', '"-0.025"'), "link 'boom': .*below 0"),
        (("<cylinder", "<cone"), "link 'boom': .*unknown shape 'cone'"),
        ((f"<collision>{BOOM}</collision>", f"<colision>{BOOM}</colision>"), "mean 'collision'"),
        ((link("roll"), link("roll", "1 1").replace("collision", "visual")), "<visual> counts"),
        (('<axis xyz="0 0 1"/>', '<axis xyz="0 0 0"/>'), "joint 'swing': <axis>"),
        ((SWING, ""), "joint 'swing': it has no <limit>"),
        (('upper="2.8"', 'uper="2.8"'), "joint 'swing': .*did you mean 'upper'"),
        (("</robot>", joint("again", "foot", "boom") + "</robot>"), "'boom' is the child of two"),
        (('<parent link="foot"/>', '<parent link="mast"/>'), "loop of joints"),
        (('name="crane"', 'name="crane" version="2.0"'), "URDF 2.0"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, change, words):
    with pytest.raises(InputError, match=f"crane.urdf: .*{words}"):
        crane(tmp_path, urdf(change))


def test_a_quaternion_turns_a_joint(tmp_path):
    def turned(how):
        cell = crane(tmp_path, urdf(('"0 0 0.14"', f'"0 0 0.14" {how}')))
        return cell.tcp_pose("arm", cell.home)

    assert turned('quat_xyzw="0 1 0 1"') == pytest.approx(turned(f'rpy="0 {np.pi / 2} 0"'))


@pytest.mark.parametrize("metres", [0.001, 0.0254, 1])
def test_a_collada_unit_counts_for_links_objects_the_camera_and_moveit(tmp_path, metres):
    (tmp_path / "bar.dae").write_text(collada(metres))
    cell = with_mesh(tmp_path, "bar.dae")
    assert bounds(cell) == pytest.approx(BOOM_BOUNDS, abs=1e-3)
    assert max(np.ptp(piece, axis=0).max() for piece in RobotBody(cell).vertices) < 0.3
    given = MoveItModel(cell).parameters("world", "RRT", False)["robot_description"]
    (mesh,) = ET.fromstring(given).iter("mesh")
    moveit_s = trimesh.load_mesh(mesh.get("filename").removeprefix("file://")).vertices
    for vertices in (moveit_s, read_mesh(tmp_path / "bar.dae")[0]):
        assert np.ptp(vertices, axis=0) == pytest.approx(BAR.extents)


def test_the_transform_of_a_gltf_s_root_counts(tmp_path):
    scene = trimesh.Scene()
    scene.add_geometry(BAR.copy().apply_scale(10), transform=np.diag([0.1, 0.1, 0.1, 1]))
    scene.export(tmp_path / "bar.glb")
    assert bounds(with_mesh(tmp_path, "bar.glb")) == pytest.approx(BOOM_BOUNDS, abs=1e-3)


@pytest.mark.parametrize(
    ("size", "scale", "words"),
    [(1000, 1, "240 m long"), (100, 1, "24 m long"), (1, 0.001, "only 0.24 mm long")],
)
def test_a_link_in_the_wrong_unit_is_refused(tmp_path, size, scale, words):
    BAR.copy().apply_scale(size).export(tmp_path / "bar.stl")
    with pytest.raises(InputError, match=f"link 'boom': .*bar.stl is {words}"):
        Planner(with_mesh(tmp_path, "bar.stl", scale))


@pytest.mark.parametrize("kind", ["stl", "stl_ascii"])
def test_an_stl_file_that_is_cut_short_is_refused(tmp_path, kind):
    BAR.export(file := tmp_path / "bar.stl", kind)
    assert bounds(with_mesh(tmp_path, "bar.stl")) == pytest.approx(BOOM_BOUNDS, abs=1e-3)
    content = file.read_bytes()
    cut = content[:-100] if kind == "stl" else content[: content.rindex(b"facet normal")]
    (tmp_path / "cut.stl").write_bytes(cut)
    with pytest.raises(InputError, match=r"link 'boom': .*cut.stl"):
        Meshes(with_mesh(tmp_path, "cut.stl"))


@pytest.mark.parametrize("roofed", [False, True])
@pytest.mark.parametrize("place", ["scene", "urdf"])
def test_the_inside_of_a_fence_is_free_and_its_sheets_are_not(tmp_path, roofed, place):
    cabin = trimesh.creation.box(bounds=[(-1.2, -1, -0.2), (0.6, 1, 1.4)])
    cabin.update_faces(roofed | (cabin.face_normals[:, 2] == 0))
    cabin.export(file := tmp_path / "cabin.stl")
    things, text = [{"id": "cabin", "shape": "mesh", "mesh": str(file), "xyz": (0, 0, 0)}], URDF
    if place == "urdf":
        mesh = f'<collision><geometry><mesh filename="{file}"/></geometry></collision>'
        extra = f'<link name="cabin">{mesh}</link>' + joint("cabin", "foot", "cabin")
        things, text = [], urdf(extra=extra)
    planner = Planner(crane(tmp_path, text))
    inside, through = (
        planner.plan(Problem(objects=things, goals=[{"joints": goal}]), timeout=0.5)
        for goal in ({"swing": 2.5}, {"lean": 1.2, "elbow": 0.4})
    )
    assert (inside.solved, "cabin" in through.failure.pair) == (True, True)


def test_an_object_that_is_scaled_twice_is_refused(tmp_path):
    (tmp_path / "bar.dae").write_text(collada(0.001))
    bar = SceneObject(
        id="bar", shape="mesh", mesh=f"{tmp_path}/bar.dae", scale=0.001, xyz=(0, 0, 0)
    )
    with pytest.raises(InputError, match=r"only 0\.24 mm long"):
        shape_of(bar)


def limited(more):
    return urdf((SWING, SWING.replace("/>", f" {more}/>")))


def soft(lower, upper):
    limits = f'soft_lower_limit="{lower}" soft_upper_limit="{upper}"'
    return urdf((SWING, f'{SWING}<safety_controller {limits} k_velocity="5"/>'))


@pytest.mark.parametrize(
    ("text", "listed", "expected"),
    [
        (limited('acceleration="0.6" jerk="9"'), None, {"acceleration": 0.6, "jerk": 9}),
        (limited('acceleration="2" deceleration="0.4"'), None, {"acceleration": 0.4}),
        (limited('acceleration="8"'), None, {"acceleration": 3, "effort": 40}),
        (soft(-2, 3.5), None, {"lower": -2, "upper": 2.8}),
        (soft(0, 0), None, {"lower": -2.8, "upper": 2.8}),
        (URDF, "soft_upper_limit: 2, max_effort: 9", {"upper": 2, "effort": 9}),
        (URDF, "has_soft_limits: false, soft_upper_limit: 2", {"upper": 2.8}),
        (URDF, "max_deceleration: -0.7", {"acceleration": 0.7}),
        (URDF, "max_velocity: !degrees 45, min_position: !radians -1", {"velocity": np.pi / 4}),
        (URDF, "max_velocity: 1.2, max_velocity: 0.8", {"velocity": 0.8}),
    ],
    ids=range(10),
)
def test_the_tightest_limit_holds(tmp_path, text, listed, expected):
    cell = crane(tmp_path, text, joint_limits=listed and f"joint_limits: {{swing: {{{listed}}}}}")
    assert {key: getattr(cell.limits, key)[0] for key in expected} == pytest.approx(expected)


def test_a_goal_past_a_soft_limit_is_refused(tmp_path):
    beyond = Problem(objects=(), goals=[{"joints": {"swing": 2.5}}])
    with pytest.raises(InputError, match=r"2\.5 is outside the limits, -2 to 2"):
        Planner(crane(tmp_path, soft(-2, 2))).plan(beyond)


def test_an_envelope_guards_only_against_the_links_that_are_enabled(tmp_path):
    text = urdf(extra=link("guard", "0.38 0.38 0.24", 0.08) + joint("guard", "hand", "guard"))
    cell = crane(tmp_path, text, GUARD_RULES)
    table = box("table", 0.5, 0, (0.5, 0.9, 0.04), -0.04, fixed=True)
    things = [table, box("cube", 0.42, 0.2), pad("mat", 0.42, -0.2)]
    planner, task = Planner(cell), Problem(objects=things, goals=[{"place": "cube", "onto": "mat"}])
    replay(crane(tmp_path / "plain"), task, planner.plan(task))
    near_the_foot = {"lean": 0.15, "elbow": 2.45, "nod": 0.54}
    folding = Problem(objects=(), goals=[{"joints": near_the_foot}])
    assert Planner(crane(tmp_path / "plain")).plan(folding).solved
    assert planner.plan(folding, timeout=0.3).failure.pair == ("foot", "guard")
    srdf = ET.fromstring(MoveItModel(cell).srdf())
    assert [node.get("link") for node in srdf.iter("disable_default_collisions")] == ["guard"]
    assert [node.attrib for node in srdf.iter("enable_collisions")] == [
        {"link1": "foot", "link2": "guard"}
    ]
