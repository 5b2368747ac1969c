"""Every kind of shape keeps the promises of `Shape`, judged by trimesh and SciPy."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation
from surfaces import as_surface

from tamp_sampler_ros.geometry.gjk import support
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.simulation.scenarios.household import household


def thing(shape, **fields):
    return SceneObject(**{"id": shape, "shape": shape, "xyz": (0, 0, 0)} | fields)


REGULAR = {
    "box": thing("box", size=(0.03, 0.08, 0.05)),
    "cylinder": thing("cylinder", radius=0.03, height=0.1),
    "sphere": thing("sphere", radius=0.03),
    "tray": thing("container", size=(0.1, 0.2, 0.05), wall=0.006),
    "cup": thing("container", radius=0.04, height=0.09, wall=0.004),
}
MESHES = {kind: household(kind, 1) for kind in ("mug", "bowl", "hammer")}
STEPS = {"heights": ((0.01, 0.02, 0), (0.01, 0.04, 0.04)), "resolution": 0.01}
CLOUD = np.random.default_rng(0).uniform(-0.02, 0.03, (200, 3)).tolist()
ALL = (
    REGULAR
    | MESHES
    | {
        "surface": as_surface(MESHES["mug"], resolution=0.003),
        "heightmap": thing("heightmap", **STEPS),
        "points": thing("points", points=CLOUD, resolution=0.01),
    }
)


def outside(shape, points):
    """How far each point is beyond the nearest of its convex hulls; not positive inside one."""
    planes = (ConvexHull(hull, qhull_options="QJ").equations for hull in shape.convex_hulls())
    return np.min([(points @ p[:, :3].T + p[:, 3]).max(axis=1) for p in planes], axis=0)


@pytest.mark.parametrize("name", ALL)
def test_pieces_and_bounds_enclose_the_surface(name):
    shape = shape_of(ALL[name])
    points = shape.samples.points.T.astype(float)
    assert outside(shape, points).max() < 2e-4
    assert (abs(points - shape.centre) <= np.divide(shape.extent, 2) + 1e-6).all()
    pieces, hulls = shape.pieces
    for direction in Rotation.random(20, random_state=0).apply((0, 0, 1)):
        offsets = zip(pieces, pieces["offset"], strict=True)
        farthest = max(
            transform(at, np.array(support(hulls, piece, tuple(direction @ at[:3, :3]))))
            @ direction
            for piece, at in offsets
        )
        assert farthest == pytest.approx(shape.reach(direction), abs=5e-4)


@pytest.mark.parametrize("name", ["mug", "bowl", "surface", "cup", "tray"])
def test_the_inside_of_a_vessel_is_free_and_carries_things(name):
    vessel = ALL[name]
    shape = shape_of(vessel)
    floor = shape.support_surface(vessel.pose)
    assert floor.walled
    assert shape.bottom(vessel.pose) < floor.level() < shape.bottom(vessel.pose) + 0.012
    middle = np.r_[ALL["mug" if name == "surface" else name].xyz[:2], shape.top(vessel.pose) - 0.01]
    assert outside(shape, transform(invert(vessel.pose), middle[None]))[0] > 0.015


@pytest.mark.parametrize("name", [*REGULAR, *MESHES])
def test_mass_properties_match_trimesh(name):
    shape = shape_of(ALL[name])
    theirs, ours = shape.to_trimesh(), shape.mass_properties
    assert ours.volume == pytest.approx(theirs.volume)
    assert np.allclose(ours.centre, theirs.center_mass, atol=1e-9)
    assert np.allclose(ours.inertia, theirs.moment_inertia / theirs.mass, atol=1e-9)


@pytest.mark.parametrize("name", [*REGULAR, "bowl"])
def test_signed_distance_is_that_to_the_mesh(name):
    shape, rng = shape_of(ALL[name]), np.random.default_rng(1)
    points = shape.centre + rng.uniform(-0.7, 0.7, (40, 3)) * shape.extent
    mesh, found = shape.to_trimesh(), shape.signed_distance(points)
    mesh.update_faces(mesh.nondegenerate_faces())
    true = trimesh.proximity.closest_point_naive(mesh, points)[1]
    assert np.allclose(abs(found), true, atol=0.0005 if shape.regular else 0.002)
    assert (found[outside(shape, points) > 0.002] > 0).all()
    assert (
        shape.signed_distance((shape.samples.points - 0.0015 * shape.samples.normals).T) < 0
    ).mean() > 0.9


@pytest.mark.parametrize("name", [*REGULAR, *MESHES])
def test_a_stable_pose_has_its_centre_of_mass_over_what_touches(name):
    shape = shape_of(ALL[name])
    for rpy in np.random.default_rng(2).uniform(-3, 3, (6, 3)):
        for way in shape.stable_poses(from_xyz_rpy(rpy=rpy), 2):
            pose = from_xyz_rpy((0, 0, way.height)) @ invert(way.frame)
            vertices = transform(pose, shape.mesh[0])
            assert shape.bottom(pose) == pytest.approx(0, abs=1e-9)
            assert np.hypot(*vertices[:, :2].T).max() <= way.radius + 1e-9
            assert np.allclose(shape.stable_poses(pose)[0].frame[:3, 2], way.frame[:3, 2])
            if not way.rolls:
                sides = ConvexHull(
                    vertices[vertices[:, 2] < 1e-6, :2], qhull_options="QJ"
                ).equations
                centre = transform(pose, shape.mass_properties.centre)
                assert (sides @ (*centre[:2], 1) < 1e-6).all()


def test_an_open_or_inside_out_mesh_still_has_a_centre_of_mass(tmp_path):
    block = trimesh.creation.box((0.04, 0.06, 0.1)).apply_translation((1, 0, 0))
    for name, faces in (("open", block.faces[2:]), ("inverted", block.faces[:, ::-1])):
        trimesh.Trimesh(block.vertices, faces).export(path := tmp_path / f"{name}.stl")
        shape = shape_of(thing("mesh", mesh=str(path)))
        assert np.allclose(shape.centre_of_mass, (1, 0, 0), atol=1e-6)
        assert (
            ((shape.samples.points.T - shape.centre) * shape.samples.normals.T).sum(1) > 0
        ).all()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a triangle mesh"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\n", "not a triangle mesh"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "not a triangle mesh"),
        ("v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"),
    ],
)
def test_a_broken_mesh_is_refused_by_name(tmp_path, text, words):
    (path := tmp_path / "part.obj").write_text(text)
    with pytest.raises(InputError, match=f"part.obj: .*{words}"):
        shape_of(thing("mesh", mesh=str(path)))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"heights": [[0, 0]]}, "heights: .* no height above 0"),
        ({"heights": [[0.01, 0.01]], "undersides": [[0]]}, "undersides: give as many"),
        ({"heights": [[0.01]], "undersides": [[0.02]]}, "undersides: .* begins above"),
        ({"heights": [[0.01]], "grasps": []}, "grasps: give at least 1"),
        ({"heights": [[0.01]], "mass": 0}, "mass: .*greater than 0"),
    ],
)
def test_a_bad_surface_names_its_field(fields, words):
    data = {"id": "a", "shape": "surface", "xyz": [0, 0, 0], "resolution": 0.003} | fields
    with pytest.raises(InputError, match=words):
        parse(Scene, {"objects": [data]}, "scene")


def test_the_world_model_knows_what_rests_on_what_and_who_holds_it():
    table = thing("box", id="table", size=(1, 1, 0.1), xyz=(0, 0, -0.05))
    tray = REGULAR["tray"].moved(from_xyz_rpy((0.3, 0, 0.025)), id="tray")
    ball = REGULAR["sphere"].moved(from_xyz_rpy((0.3, 0.05, 0.036), (1, 2, 3)))
    model = WorldModel([tray, table, ball, household("hammer", 0, -0.2, 0.1, 1.0)])
    assert model.table() == 1
    assert [model.supports(n) for n in range(4)] == [[1], [], [0], [1]]
    later = model.copy()
    for hand in ("left", "right"):
        later.attachments.attach(hand, np.eye(4), 2, later.poses[2])
    later.move_holder("left", from_xyz_rpy((0, 0, 0.2)))
    assert later.attachments.holders(2) == ["left", "right"]
    assert (later.supports(2), model.supports(2)) == ([], [0])
    assert later.scene().find("sphere").held_by == "right"


def test_an_obj_file_is_read_whole_however_it_is_written(tmp_path):
    square = "v 0 0 {z}\nv\t1 0 {z}\nv 1 1 {z}\nv 0 1 {z} # the last\n"
    square += "usemtl m{z}\nf -4/1 -3/1 \\\n -2//1 -1\n"
    text = square.format(z=0) + "# W\xfcrfel\n" + square.format(z=2)
    path = tmp_path / "sheets.OBJ"
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode("latin-1"))
    vertices, faces = shape_of(thing("mesh", mesh=str(path))).mesh
    assert sorted(vertices[faces][:, :, 2].mean(axis=1)) == [0, 0, 2, 2]


def test_a_ply_file_may_have_any_comment(tmp_path):
    content = trimesh.creation.box((0.1, 0.2, 0.3)).export(file_type="ply")
    (path := tmp_path / "a.ply").write_bytes(content.replace(b"comment ", b"comment W\xfcrfel ", 1))
    assert shape_of(thing("mesh", mesh=str(path))).extent == pytest.approx((0.1, 0.2, 0.3))


def test_a_coarse_surface_is_covered_to_its_corners():
    shape = shape_of(thing("surface", heights=[[0.1]], resolution=0.06))
    assert shape.reach(np.sqrt((0.5, 0.5, 0))) > 0.06 / np.sqrt(2) - 0.0011
