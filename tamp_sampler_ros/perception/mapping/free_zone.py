"""The cell's `free_space`: a first draft of it, and what to tell a user whose cell has none."""

from collections.abc import Iterator, Sequence
from math import ceil, dist, floor

import numpy as np
import yaml

from tamp_sampler_ros.collision.compiled import Robot, load_robot
from tamp_sampler_ros.geometry.pieces import piece_vertices
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.cell import Cell

OVERHEAD = 0.28  # metres above the table from which an arm is taken to be over the work
TORSO, UNDER_SHOULDER = 0.45, 0.3
"""A robot whose shoulder is this many metres high stands on the floor, and works that far lower."""
ROOM = 0.06  # metres around the links: a clearance, and a voxel that the zone may lose
TRUNK, ELBOW, WORKING, TOP = 0.25, 0.5, 0.7, 0.75
"""Shares of an arm's reach: how far its lowest links and its elbow swing, it works, and rises."""
HAND = 0.12  # metres from the TCP to the far side of a wrist
CHECK_IT = (
    "Arms enter this space although no camera has seen it. It is a draft: check that nothing ever",
    "stands in it, and shrink it until that is true. RViz shows it, and `doctor` checks it.",
)


def _arm_points(robot: Robot, arm: int) -> Array:
    """The vertices (n, 3) at home of the links that move with an arm."""
    world, points = robot.world, []
    arms = world.dofs["arms"][world.joints["dof"]]
    for body in world.bodies:
        row = body["joint"]
        while row and not arms[row]:
            row = world.joints["parent"][row]
        if not (row and arms[row] >> arm & 1 and body["moves"]):
            continue
        for piece in world.pieces[body["first"] : body["end"]]:
            points.append(transform(body["world"], piece_vertices(piece, world.hulls)))
    return np.vstack(points)


def _in_view(cell: Cell, name: str, points: Array) -> Array:
    entry = cell.cameras[name].entry
    width, height, focal, *_ = entry.optics.pinhole
    x, y, z = transform(invert(cell.camera_pose(name, cell.home)), points).T
    inside = (2 * focal * abs(x) < width * z) & (2 * focal * abs(y) < height * z)
    return np.asarray(points[inside & (z < entry.range[1])])


def _work(cell: Cell, shoulder: Array, hand: Array, reach: float, level: float) -> Array:
    """Places (n, 3) at a `level` where the hand may work: those that fixed cameras see.

    Without cameras whose poses are known, it is those ahead of the arm. A camera on the robot
    needs none, since it can look first.
    """
    offsets = WORKING * reach * (np.indices((41, 41)).reshape(2, -1).T / 20 - 1)
    offsets = offsets[np.hypot(*offsets.T) <= WORKING * reach]
    points = np.c_[shoulder[:2] + offsets, np.full(len(offsets), level)]
    fixed = [name for name, camera in cell.cameras.items() if not camera.moves]
    if not cell.cameras or not cell.mounts.keys() >= set(fixed):
        return np.asarray(points[offsets @ (hand - shoulder)[:2] >= 0])
    return np.vstack([points[:0], *(_in_view(cell, name, points) for name in fixed)])


def _outwards(low: float, high: float) -> tuple[float, float]:
    """The middle and the length of a span, once it is widened to whole steps of 2 cm."""
    first, last = floor(50 * low + 1e-6), ceil(50 * high - 1e-6)
    return (first + last) / 100, (last - first) / 50


def _work_level(cell: Cell, shoulder: Array) -> float:
    """The height of the cell's table, or else a guess at it."""
    fixtures = WorldModel[str](cell.file.fixtures)
    if (table := fixtures.table()) is not None:
        return fixtures.shapes[table].top(fixtures.poses[table])
    mounts = (entry.xyz for entry in cell.file.robots)
    height = min(mounts, key=lambda at: dist(at[:2], shoulder[:2]))[2]
    return height if shoulder[2] - height < TORSO else float(shoulder[2]) - UNDER_SHOULDER


def _box(name: str, lower: Array, upper: Array) -> SceneObject:
    xyz, size = zip(*map(_outwards, lower, upper), strict=True)
    return SceneObject(id=name, shape="box", size=size, xyz=xyz)


def _zones(robot: Robot, arm: int, name: str) -> Iterator[SceneObject]:
    cell, record, points = robot.cell, robot.world.arms[arm], _arm_points(robot, arm)
    shoulder, reach = record["shoulder"].copy(), record["reach"]
    if (base := record["base"]) >= 0:
        shoulder[:2] += cell.home[base : base + 2]
    table = _work_level(cell, shoulder)
    low = points[points[:, 2] < (level := table + OVERHEAD) + ROOM]
    radii = np.hypot(*(low - shoulder)[:, :2].T)
    if (near := radii < TRUNK * reach).any():
        z, height = _outwards(low[near, 2].min() - ROOM, level)
        x, y = (shoulder[:2].round(2) + 0.0).tolist()
        form = {"radius": ceil(100 * (radii[near].max() + ROOM)) / 100, "height": height}
        yield SceneObject(id=f"{name}_column", shape="cylinder", xyz=(x, y, z), **form)
    if not near.all():
        lower, upper = low[~near].min(axis=0) - ROOM, low[~near].max(axis=0) + ROOM
        yield _box(f"{name}_home", lower, np.r_[upper[:2], level])
    work = _work(cell, shoulder, cell.tcp_pose(name, cell.home)[:3, 3], reach, table)
    around = ((points, ROOM), (work, HAND), (shoulder[None], ELBOW * reach))
    corners = np.vstack([some + way * room for some, room in around for way in (-1, 1)])
    lower, upper = corners.min(axis=0), corners.max(axis=0)
    lower[2], upper[2] = level, max(upper[2], shoulder[2] + TOP * reach, level + HAND)
    yield _box(f"{name}_overhead", lower, upper)


def draft_free_space(cell: Cell) -> tuple[SceneObject, ...]:
    """For each arm, a box over where it works, and what it takes up below that at home.

    The layer in which things stand is left out, so that a camera must have seen it.
    """
    robot = load_robot(cell)
    return tuple(zone for arm, name in enumerate(cell.arms) for zone in _zones(robot, arm, name))


def free_space_text(zones: Sequence[SceneObject]) -> str:
    """The lines of a cell file that declare them, under a comment that asks to check them."""
    lines = [*(f"# {line}" for line in CHECK_IT), "free_space:"]
    for zone in zones:
        fields = zone.model_dump(mode="json", exclude_defaults=True)
        fields["xyz"] = fields.pop("xyz")
        text = yaml.safe_dump(fields, default_flow_style=True, sort_keys=False, width=1000)
        lines.append(f"  - {text.strip()}")
    return "\n".join(lines) + "\n"


def upgrade_step(cell: Cell) -> str:
    return (
        "the cell file has no `free_space`. Arms enter only space that a camera has seen free, or "
        "that the cell declares free. Add these lines to it, or `free_space: []` if its cameras "
        f"see all around the arms:\n{free_space_text(draft_free_space(cell))}"
    )
