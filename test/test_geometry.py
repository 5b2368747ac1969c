"""Poses, kinematics and distances, against SciPy, Pinocchio and Coal."""

import coal
import numpy as np
import pytest
from scenes import planner
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.collision.distance import pair_gap
from tamp_sampler_ros.collision.model import hand_pose
from tamp_sampler_ros.geometry import spatial
from tamp_sampler_ros.geometry.decomposition import cover
from tamp_sampler_ros.geometry.gjk import HULL, piece_gap, support
from tamp_sampler_ros.geometry.pieces import NO_HULLS, coal_pieces, hull_piece
from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.pose import from_xyz_rpy, to_xyz_rpy, transform

ROBOTS = ["dual_panda", "mobile_pandas", "baxter", "pr2", "ur5"]


def frame(pose):
    return tuple(map(tuple, pose[:3].T.tolist()))


def distance(a, at_a, b, at_b):
    poses = [coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in (at_a, at_b)]
    return coal.distance(a, poses[0], b, poses[1], coal.DistanceRequest(), coal.DistanceResult())


def configuration(cell, rng):
    return rng.uniform(np.maximum(cell.limits.lower, -3), np.minimum(cell.limits.upper, 3))


def test_roll_pitch_yaw_round_trip_also_at_the_poles():
    rng = np.random.default_rng(0)
    for pitch in [*rng.uniform(-3, 3, 50), np.pi / 2, -np.pi / 2, np.pi / 2 - 1e-9]:
        rpy = rng.uniform(-3, 3), pitch, rng.uniform(-3, 3)
        pose = from_xyz_rpy(rng.normal(size=3), rpy)
        assert np.allclose(pose[:3, :3], Rotation.from_euler("xyz", rpy).as_matrix())
        assert np.allclose(from_xyz_rpy(*to_xyz_rpy(pose)), pose)


def test_rotation_vectors_from_none_to_half_a_turn():
    rng = np.random.default_rng(1)
    for angle in [0, 1e-9, *rng.uniform(0, np.pi, 50), np.pi - 1e-3, np.pi - 1e-9]:
        axis = rng.normal(size=3)
        vector = angle * axis / np.linalg.norm(axis)
        turned = spatial.turned(tuple(vector), spatial.NULL)
        assert np.allclose(np.transpose(turned[:3]), Rotation.from_rotvec(vector).as_matrix())
        assert np.allclose(spatial.rotation_vector(turned), vector, atol=1e-7)


@pytest.mark.parametrize("name", ROBOTS)
def test_hands_are_where_pinocchio_has_them_and_within_reach(name):
    robot, rng, pose = planner(name).robot, np.random.default_rng(2), np.empty((4, 4))
    world = robot.world._replace(joints=robot.world.joints.copy())
    for _ in range(50):
        q = configuration(robot.cell, rng)
        for number, arm in enumerate(robot.cell.arms):
            hand_pose(world, number, q, pose)
            assert np.allclose(pose, robot.cell.tcp_pose(arm, q) @ robot.hands[number].tcp_T_hand)
            low, high, reach = robot.shoulders[number]
            assert np.linalg.norm(pose[:3, 3] - np.clip(pose[:3, 3], low, high)) <= reach


def test_gaps_of_primitives_match_coal_and_never_exceed_it():
    rng, apart = np.random.default_rng(3), 0
    for _ in range(600):
        sizes = rng.uniform(0.005, 0.3, (2, 3))
        shapes = [
            (coal.Box(*size), coal.Cylinder(*size[:2]), coal.Sphere(size[0]))[rng.integers(3)]
            for size in sizes
        ]
        turns = rng.uniform(-3, 3, (2, 3)) * rng.integers(2)  # half are aligned: the hard case
        poses = [from_xyz_rpy(rng.normal(0, 0.15, 3), turn) for turn in turns]
        a, b = (coal_pieces(shape, 1).pieces[0] for shape in shapes)
        gap = piece_gap(NO_HULLS, a, frame(poses[0]), b, frame(poses[1]), np.inf, np.inf)[0]
        true = distance(shapes[0], poses[0], shapes[1], poses[1])
        assert gap <= max(true, 0) + 2e-6
        assert true <= 0 or gap > true - 2e-4
        apart += true > 0
    assert 150 < apart < 500


def test_climbing_a_hull_finds_its_farthest_point():
    rng = np.random.default_rng(4)
    for points in (rng.normal(size=(400, 3)) * (1, 0.1, 0.01), triangles(coal.Cylinder(1, 2))[0]):
        (piece,), hulls = hull_piece(ConvexHull(points))
        assert piece["kind"] == HULL
        local = transform(np.linalg.inv(piece["offset"]), points)
        for direction in [*rng.normal(size=(300, 3)), *np.eye(3), *-np.eye(3)]:
            found = np.dot(support(hulls, piece, tuple(direction)), direction)
            assert found == pytest.approx((local @ direction).max(), abs=1e-9)


def test_hulls_cover_a_hollow_mesh_and_leave_its_inside_free():
    walls = [
        ((0.3, 0.3, 0.01), (0, 0, 0)),
        *(((0.01, 0.3, 0.2), (x, 0, 0.1)) for x in (-0.15, 0.15)),
    ]
    corners = []
    for size, centre in walls:
        vertices, faces = triangles(coal.Box(*size))
        inward = np.linalg.det(vertices[faces]) < 0
        corners.append(vertices[np.where(inward[:, None], faces[:, ::-1], faces)] + centre)
    corners = np.concatenate(corners)
    hulls = cover(corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3), 32)

    def outside(points):
        return np.min(
            [(points @ h.equations[:, :3].T + h.equations[:, 3]).max(1) for h in hulls], 0
        )

    weights = np.random.default_rng(5).dirichlet((1, 1, 1), 30)
    assert outside((weights @ corners).reshape(-1, 3)).max() < 1e-9
    assert outside(np.array([(0, 0, 0.1), (0.1, 0.1, 0.05)])).min() > 0.02


@pytest.mark.parametrize("name", ["dual_panda", "pr2", "ur5"])
def test_a_gap_between_links_is_never_more_than_that_of_their_meshes(name):
    robot, rng = planner(name).robot, np.random.default_rng(6)
    world = robot.world._replace(joints=robot.world.joints.copy(), bodies=robot.world.bodies.copy())
    pairs = np.argwhere(np.triu(np.isfinite(world.link_margins), 1))
    for a, b in pairs[rng.choice(len(pairs), 60)].tolist():
        gap, at = pair_gap(world, a, b, configuration(robot.cell, rng))[0], world.bodies["world"]
        true = min(
            distance(one, at[a] @ on_a, other, at[b] @ on_b)
            for one, on_a in robot.shapes[a]
            for other, on_b in robot.shapes[b]
        )
        assert gap <= max(true, 0) + 1e-5
        assert gap > true - (0.001 if name == "dual_panda" else 0.06) or true <= 0
