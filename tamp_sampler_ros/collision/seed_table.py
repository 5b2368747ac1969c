"""Each arm's reach, and its IK seed table: postures to start inverse kinematics from."""

import numpy as np

from tamp_sampler_ros.collision.model import CollisionModel, hand_pose
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Singles
from tamp_sampler_ros.model.pose import Array, invert
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS
from tamp_sampler_ros.robot.end_effectors import EndEffector
from tamp_sampler_ros.robot.tree import ancestors

POSTURES = 16384
POSE_ROWS = 9  # a posture's first rows: the hand's origin, x axis and z axis in its root's frame


@kernel
def _hand_poses(world: CollisionModel, arm: int, configurations: Array) -> Array:
    poses = np.empty((len(configurations), 4, 4))
    for row in range(len(poses)):
        hand_pose(world, arm, configurations[row], poses[row])
    return poses


def _longest_reach(world: CollisionModel, number: int, draws: Array, spread: Array) -> float:
    """Hill-climb from the farthest of `draws`."""
    rng, shoulder = np.random.default_rng(0), world.arms["shoulder"][number]
    for step in 0.7 ** np.arange(12):
        lengths = np.linalg.norm(_hand_poses(world, number, draws)[:, :3, 3] - shoulder, axis=1)
        draws = np.repeat(draws[np.argsort(lengths)[-32:]], 32, axis=0)
        draws += 0.3 * step * spread * rng.normal(size=draws.shape)
        draws = np.clip(draws, world.dofs["lower"], world.dofs["upper"])
    return float(lengths.max()) + 0.01


def _dispensable(world: CollisionModel, number: int, home: Array, dofs: list[int]) -> Array:
    """For each dof, the chance that it stays near home in a plain posture.

    It is high for joints that tip the hand sideways, out of the upright plane of the arm.
    """
    pose, *turned = _hand_poses(world, number, home + 0.01 * np.eye(len(home) + 1, len(home), -1))
    side = np.cross(pose[:3, 3] - world.arms["shoulder"][number], (0.0, 0.0, 1.0))
    tips = [abs(side @ (turned[dof] - pose)[:3, 0]) / 0.01 for dof in dofs]
    return np.where(np.array(tips) > 0.3 * np.linalg.norm(side), 0.8, 0.15)


def build_seed_table(
    world: CollisionModel, cell: Cell, number: int, hand: EndEffector, ours_T_pin: list[Array]
) -> Singles:
    """Fill in the arm's record, and return its postures as (POSE_ROWS + dofs, POSTURES).

    The first half are plain ones, and the second are spread over all the joints' ranges.
    """
    arm, record = list(cell.arms.values())[number], world.arms[number]
    tcp = cell.model.frames[cell.model.getBodyId(arm.tcp)]
    chain, home = ancestors(cell, tcp.parentJoint), cell.home.copy()
    record["joint"], record["finger"], record["base"] = tcp.parentJoint, arm.finger, -1
    record["offset"] = ours_T_pin[tcp.parentJoint] @ tcp.placement.homogeneous @ hand.tcp_T_hand
    dofs = list(arm.joints)
    if cell.joints[dofs[0]] in (r.prefix + BASE_JOINTS[0] for r in cell.file.robots if r.mobile):
        record["base"], record["root"] = dofs[0], chain[2]
        home[dofs[:3]] = 0.0
        chain, dofs = chain[3:], dofs[3:]
    record["home"] = _hand_poses(world, number, home[None])[0]
    turning = [row for row in chain if not world.joints["slides"][row]] or chain
    own = [row for row in turning if world.dofs["arms"][world.joints["dof"][row]] == 1 << number]
    first, second = (world.joints["world"][row] for row in ((own or turning) * 2)[:2])
    along = first[:3, 2] @ (second[:3, 3] - first[:3, 3])
    record["shoulder"] = first[:3, 3] + along * first[:3, 2]
    root_T_world = invert(world.joints["world"][record["root"]])

    span = np.where(world.dofs["endless"], np.pi, np.inf)
    lower = np.maximum(cell.limits.lower, home - span)[dofs]
    upper = np.minimum(cell.limits.upper, home + span)[dofs]
    draws, spread = np.tile(home, (POSTURES, 1)), np.zeros(len(home))
    rng = np.random.default_rng(number)
    draws[:, dofs] = lower + (upper - lower) * rng.beta(1.6, 1.6, (POSTURES, len(dofs)))
    homely = np.clip(rng.normal(home[dofs], 0.15, (POSTURES, len(dofs))), lower, upper)
    stays = rng.random(homely.shape) < _dispensable(world, number, home, dofs)
    stays[POSTURES // 2 :] = False
    draws[:, dofs] = np.where(stays, homely, draws[:, dofs])
    spread[dofs] = (upper - lower) / 2
    poses = root_T_world @ _hand_poses(world, number, draws)
    record["reach"] = _longest_reach(world, number, draws, spread)
    columns = poses[:, :3, 3], poses[:, :3, 0], poses[:, :3, 2], draws
    return np.ascontiguousarray(np.hstack(columns).T, dtype=np.float32)
