"""Refine the camera's pose, and the robots' bases, by matching depth to the robots' meshes.

Each robot is a target of known shape. Nearest points first pull a rough guess to within a few
millimetres; depths compared along each pixel's ray then settle it. The first robot fixes the
world, so its fit gives the camera's pose, and each other fit gives that robot's base.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.spatial import KDTree

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.perception.calibration.matching import Matches, jacobian, match, motion_of
from tamp_sampler_ros.perception.camera.view import back_project, rectify
from tamp_sampler_ros.perception.segmentation.regions import thin
from tamp_sampler_ros.perception.segmentation.support import LEVEL, find_support, levelled
from tamp_sampler_ros.perception.self_filter.robot_body import RobotBody

MAX_RANGE = 5.0  # metres
LEAST_PIXELS = 500
LEAST_AGREEMENT = 0.75
AGREES = 0.01  # metres
LOOSEST = 0.002  # metres of standard deviation that a result may have


class NoMatch(Exception):
    """The frames do not show enough. The message says what to change."""


@dataclass(frozen=True)
class Result:
    """`pose` is the camera's. `bases` has the new mounting pose of each robot that was refined, by
    its place in the cell.

    `residual` is the median distance between depth and meshes in metres, `agreement` the share of
    the robots' pixels that match, and `deviation` the camera position's standard deviation.
    """

    pose: Array
    bases: dict[int, Array]
    residual: float
    agreement: float
    deviation: float


@dataclass(frozen=True)
class _Shot:
    """A frame's depth, its points off the table in the camera's frame, and the pieces' poses."""

    depth: Image
    lens: Lens
    tree: KDTree
    poses: list[Array]


def _step(points: Array, normals: Array, gaps: Array, weights: Array) -> tuple[Array, Array]:
    """The motion that best closes `gaps` along the normals, and its information matrix."""
    rows = jacobian(points, normals)
    information = rows.T * weights @ rows + 1e-3 * np.eye(6)
    change = np.linalg.solve(information, rows.T @ (weights * gaps))
    return motion_of(change.astype(float)), information


def _matches(
    body: RobotBody, shots: Sequence[_Shot], fits: list[Array], most: int
) -> list[Matches]:
    """`fits` holds `camera_T_world` as each robot would have it."""
    found = []
    for shot in shots:
        poses = [fits[robot] @ pose for robot, pose in zip(body.robots, shot.poses, strict=True)]
        drawing = body.draw(poses, np.eye(4), shot.lens)
        found.append(match(body, drawing, shot.depth, shot.lens, most))
    return found


def _pull(
    shots: Sequence[_Shot], models: list[Array], normals: Array, start: Array
) -> tuple[Array, float]:
    """Iterated closest points with a shrinking reach: the motion, and the share it matches."""
    motion = start
    for sweep, reach in enumerate(np.geomspace(0.1, 0.008, 24)):
        points = [transform(motion, model) for model in models]
        pairs = zip(shots, points, strict=True)
        targets = np.vstack([shot.tree.data[shot.tree.query(p, eps=0.3)[1]] for shot, p in pairs])
        ours = np.vstack(points)
        apart = np.linalg.norm(targets - ours, axis=1)
        weights = 1 / (1 + (apart / reach) ** 2) ** 2
        if sweep < 6:  # The rough guess is better at turns than a few wrong pairs are.
            motion = from_xyz_rpy(weights @ (targets - ours) / weights.sum()) @ motion
        else:
            turned = normals @ motion[:3, :3].T
            motion = _step(ours, turned, ((targets - ours) * turned).sum(1), weights)[0] @ motion
    return motion, float((apart < AGREES).mean())


def _approach(
    body: RobotBody, shots: Sequence[_Shot], fits: list[Array], team: list[int], reach: float
) -> None:
    """Move the robots of `team` as one to the best match from starts up to `reach` away."""
    found = _matches(body, shots, fits, 20_000)
    chosen = [
        thin(np.flatnonzero(np.isin(body.robots[m.piece], team)), 600 // len(shots) + 50)
        for m in found
    ]
    models = [m.points[rows] for m, rows in zip(found, chosen, strict=True)]
    normals = np.vstack([m.normals[rows] for m, rows in zip(found, chosen, strict=True)])
    if len(normals) < 50:
        return
    best, share = np.eye(4), 0.0
    for x, y in product((0, -reach, reach), repeat=2):
        motion, matched = _pull(
            shots, models, normals, from_xyz_rpy(fits[team[0]][:3, :2] @ (x, y))
        )
        if matched > share:
            best, share = motion, matched
        if share > 0.9:
            break
    for robot in team:
        fits[robot] = best @ fits[robot]


def _settle(
    body: RobotBody, shots: Sequence[_Shot], fits: list[Array], teams: list[list[int]]
) -> list[tuple[float, float, float]]:
    """Gauss-Newton along the rays. For each team: residual, agreement and deviation."""
    for sweep in range(12):
        found = Matches(
            *map(np.concatenate, zip(*_matches(body, shots, fits, 40_000), strict=True))
        )
        verdicts = []
        for team in teams:
            ours = np.isin(body.robots[found.piece], team) & (found.excess > -0.05)
            if ours.sum() < LEAST_PIXELS:
                verdicts.append((np.inf, 0.0, np.inf))
                continue
            points, normals, _, excess, slant = found.only(ours)
            residual = max(float(np.median(abs(excess))), 2e-4)
            width = max(7 * residual, 0.03 * 0.6**sweep)
            weights = np.maximum(1 - (excess / width) ** 2, 0) ** 2 / np.maximum(slant**2, 0.25)
            motion, information = _step(points, normals, excess * slant, weights)
            for robot in team:
                fits[robot] = motion @ fits[robot]
            deviation = 1.48 * residual * np.sqrt(np.trace(np.linalg.inv(information)[:3, :3]))
            agreement = (abs(excess * slant) < AGREES).mean()
            verdicts.append((float(np.median(abs(excess * slant))), float(agreement), deviation))
    return verdicts


def _prepare(body: RobotBody, frame: Frame, q: Array, guess: Array) -> tuple[_Shot, Array]:
    """The shot, and the guess turned so that the table, if there is one, is level."""
    _, depth, lens = rectify(frame, MAX_RANGE)
    rows, columns = np.nonzero(depth)
    points = back_project(rows, columns, depth[rows, columns].astype(float), lens)
    table = find_support(depth, np.zeros(depth.shape, bool), lens, None)
    if table is not None and guess[2, :3] @ table.normal > LEVEL:
        points = points[(points - table.centre) @ table.normal > 0.015]
        turned = levelled(guess, table, 0.0)
        turned[:3, 3] = guess[:3, 3]
        guess = turned
    if len(points) < LEAST_PIXELS:
        raise NoMatch("a frame shows nothing that stands above the table")
    return _Shot(depth, lens, KDTree(thin(points, 30_000)), body.poses(q)), guess


def calibrate(
    body: RobotBody, frames: Sequence[tuple[Frame, Array]], guess: Array, bases: bool = True
) -> Result:
    """From frames of one fixed camera, each with its joint values, and a rough `world_T_camera`.

    Without `bases`, all robots are taken to stand where the cell says. So are mobile ones.
    """
    shots, guesses = zip(*(_prepare(body, frame, q, guess) for frame, q in frames), strict=True)
    entries = body.cell.file.robots
    everyone = list(range(len(entries)))
    free = [robot for robot in everyone[1:] if bases and not entries[robot].mobile]
    teams = [[robot for robot in everyone if robot not in free], *([robot] for robot in free)]
    fits = [invert(guesses[0])] * len(entries)
    _approach(body, shots, fits, everyone, 0.1)
    for team in teams:
        _approach(body, shots, fits, team, 0.04)
    verdicts = _settle(body, shots, fits, teams)
    for team, (_, agreement, deviation) in zip(teams, verdicts, strict=True):
        who = f"robots[{team[0]}]"
        if not agreement or deviation > LOOSEST:
            raise NoMatch(
                f"too little of {who} is in view; add frames with its arm across the image"
            )
        if agreement < LEAST_AGREEMENT:
            raise NoMatch(
                f"only {agreement:.0%} of {who} matches the depth; check the joint values, and "
                "that the guess is of the optical frame and within about 10 cm and 10°"
            )
    world_T_camera = invert(fits[0])
    moved = {robot: world_T_camera @ fits[robot] @ entries[robot].pose for robot in free}
    residuals, agreements, deviations = zip(*verdicts, strict=True)
    return Result(world_T_camera, moved, max(residuals), min(agreements), float(deviations[0]))
