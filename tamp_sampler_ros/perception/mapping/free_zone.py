"""The cell's `free_space`: a first draft of it, a check, and words for a cell that has none."""

from collections.abc import Iterator, Sequence
from math import ceil, dist, floor

import numpy as np
import yaml

from tamp_sampler_ros.collision.compiled import Robot, load_robot
from tamp_sampler_ros.geometry.pieces import piece_vertices
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.unknown import is_unknown
from tamp_sampler_ros.robot.cell import Cell

OVERHEAD = 0.28  # metres above the table from which an arm is taken to be over the work
TORSO, UNDER_SHOULDER = 0.45, 0.3
"""A robot whose shoulder is this many metres high stands on the floor, and works that far lower."""
ROOM = 0.06  # metres around the links: a clearance, and a voxel that the zone may lose
TRUNK, ELBOW, WORKING, TOP = 0.25, 0.5, 0.7, 0.75
"""Shares of an arm's reach: how far its lowest links and its elbow swing, it works, and rises."""
HAND = 0.12  # metres from the TCP to the far side of a wrist
SAMPLES = 20_000  # of the arms' reach, by which its shares are estimated
CHECK_IT = (
    "Arms enter this space although no camera has seen it. It is a draft: check that nothing ever",
    "stands in it, and shrink it until that is true. RViz shows it, and `doctor` checks it.",
)


def shoulder_at(robot: Robot, arm: int, q: Array) -> Array:
    """Where an arm's shoulder is, once a mobile base has gone to its place in `q`."""
    shoulder, base = robot.world.arms["shoulder"][arm].copy(), robot.world.arms["base"][arm]
    shoulder[:2] += q[base : base + 2] if base >= 0 else 0.0
    return np.asarray(shoulder)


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
    shoulder, reach = shoulder_at(robot, arm, cell.home), record["reach"]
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


def _is_declared(zones: Sequence[SceneObject], points: Array) -> Flags:
    inside = np.zeros(len(points), bool)
    for zone in zones:
        inside |= shape_of(zone).signed_distance(transform(invert(zone.pose), points)) <= 0
    return inside


def _reach(robot: Robot) -> Array:
    """Points (n, 3) that are spread evenly over what the hands reach above the table."""
    cell, arms = robot.cell, range(len(robot.hands))
    shoulders = np.array([shoulder_at(robot, arm, cell.home) for arm in arms])
    reaches = robot.world.arms["reach"][:, None]
    low, high = (shoulders - reaches).min(axis=0), (shoulders + reaches).max(axis=0)
    low[2] = min(_work_level(cell, shoulder) for shoulder in shoulders)
    if box := cell.file.workspace:
        low, high = np.clip([low, high], box.min, box.max)
    points = np.random.default_rng(0).uniform(low, np.maximum(low, high), (SAMPLES, 3))
    return points[(np.linalg.norm(points - shoulders[:, None], axis=2) < reaches).any(axis=0)]


def examine_free_space(cell: Cell, objects: Sequence[SceneObject]) -> Iterator[tuple[str, str]]:
    """Words for how it stands with the cell's `free_space`, each with its fix if it needs one.

    `objects` are those that perception lists now, if it works.
    """
    if (zones := cell.file.free_space) is None:
        yield "is missing", upgrade_step(cell)
        return
    robot = load_robot(cell)
    for zone in zones:
        size = " × ".join(f"{side:g}" for side in zone.extent)
        yield f"has the {zone.shape} {zone.id}, {size} m about {list(zone.xyz)}", ""
    for arm, name in enumerate(cell.arms if zones else ()):
        points = _arm_points(robot, arm)
        if len(outside := points[~_is_declared(zones, points)]):
            lowest = outside[outside[:, 2].argmin()].round(2).tolist()
            fix = "widen it, or the arm may not get back there: no camera sees behind an arm"
            yield f"does not hold the {name} arm at home, such as at {lowest}", fix
    if len(points := _reach(robot)):
        declared, unknown = _is_declared(zones, points), is_unknown(objects, points)
        words = f"covers {declared.mean():.0%} of the reach"
        if any(thing.unknown for thing in objects):
            seen = f"{(~declared & ~unknown).mean():.0%} more is seen"
            words += f"; {seen}, and {(~declared & unknown).mean():.0%} is unknown"
        yield words, ""
