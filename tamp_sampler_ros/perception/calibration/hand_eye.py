"""Hand-eye calibration without a marker: the mount at which frames of a still scene agree.

This is point-to-plane ICP between all pairs of frames, with the mount as its only unknown.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Lens
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, invert, separation, transform
from tamp_sampler_ros.perception.calibration.matching import jacobian, motion_of
from tamp_sampler_ros.perception.calibration.refinement import (
    AGREES,
    LEAST_AGREEMENT,
    LEAST_PIXELS,
    NoMatch,
    Result,
)
from tamp_sampler_ros.perception.camera.view import back_project, rectify
from tamp_sampler_ros.perception.self_filter import robot_body

LEAST_FRAMES, MOST_FRAMES = 3, 40
MOST_PAIRS = 120
MAX_RANGE = 1.5  # metres; further depth is too poor to count
COLUMNS = 160  # of the thinned images that are matched
SOURCE_POINTS = 1200  # of a frame, that are looked for in each other one
ROBOT_MARGIN = 0.04  # metres around the robots, as the rough mount shows them, that are left out
PATCH = 2  # thinned pixels to each side, over which a normal is taken
ALIKE = 0.85  # the cosine between the normals of two points that may be one
HIDDEN = 0.03  # metres behind a surface, from which a point is taken to be hidden by it
INDEPENDENT = 40  # errors in one frame's depth; neighbouring pixels err alike
LOOSEST_MOUNT = 0.003  # metres of standard deviation that a result may have
FURTHEST = (0.08, 0.3)  # metres and radians from the guess; a bare table fits wrong joints too
REACHES = np.r_[np.geomspace(0.15, 0.005, 22), [0.005] * 6]  # metres, of the robust loss


class _Surfaces(NamedTuple):
    """Images of `points` and `normals` in the camera's frame, NaN where no smooth surface is."""

    points: Array
    normals: Array
    lens: Lens
    world_T_link: Array
    sample: Array
    """Rows of a point and its normal."""


def _surfaces(
    body: robot_body.RobotBody, frame: Frame, q: Array, link: str, mount: Array
) -> _Surfaces:
    _, depth, lens = rectify(frame, MAX_RANGE)
    pose = body.cell.link_pose(link, q)
    drawing = body.draw(body.poses(q), pose @ mount, lens)
    usable = (depth > 0) & ~robot_body.mask(drawing, depth, lens, ROBOT_MARGIN)
    step = max(lens.width // COLUMNS, 1)
    # Across a plane, inverse depth is linear, so its mean over a window is that at the middle.
    inverse = cv2.blur(usable / np.maximum(depth, 1e-3), (step | 1,) * 2)[::step, ::step]
    whole = cv2.erode(usable.view(np.uint8), np.ones((step | 1,) * 2, np.uint8))[::step, ::step]
    z = 1 / np.where(whole, inverse, np.nan).astype(float)
    lens = Lens(z.shape[1], len(z), *(pixels / step for pixels in lens[2:]))
    down, across = np.indices(z.shape)
    points = back_project(down, across, z, lens)
    padded = np.pad(points, ((PATCH,) * 2, (PATCH,) * 2, (0, 0)), constant_values=np.nan)
    middle, before, after = slice(PATCH, -PATCH), slice(-2 * PATCH), slice(2 * PATCH, None)
    ends = (
        (padded[before, middle], padded[after, middle]),
        (padded[middle, before], padded[middle, after]),
    )
    normals = np.cross(ends[0][1] - ends[0][0], ends[1][1] - ends[1][0])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    smooth = abs((normals * points).sum(2)) > 0.25 * np.linalg.norm(points, axis=2)
    for a, b in ends:
        bend = np.linalg.norm(a + b - 2 * points, axis=2)
        smooth &= bend < 0.3 * np.linalg.norm(b - a, axis=2)
    if np.count_nonzero(smooth) < LEAST_PIXELS:
        raise NoMatch(
            f"a frame shows almost nothing within {MAX_RANGE:g} m; check the unit of depth"
        )
    points[~smooth] = np.nan
    rows = np.c_[points[smooth], normals[smooth]]
    np.random.default_rng(0).shuffle(rows)
    return _Surfaces(points, normals, lens, pose, rows[:SOURCE_POINTS])


def _compare(source: _Surfaces, target: _Surfaces, mount: Array) -> tuple[Array, Array, Array]:
    """For the source's points that the target sees: their heights over its surfaces, the
    derivative of those by a motion of the mount, and whether the two face the same way."""
    motion = invert(target.world_T_link @ mount) @ source.world_T_link @ mount
    moved, lens = transform(motion, source.sample[:, :3]), target.lens
    pixels = moved[:, :2] / np.maximum(moved[:, 2:], 1e-6) * (lens.fx, lens.fy) + (lens.cx, lens.cy)
    inside = np.flatnonzero(((pixels > 0) & (pixels < (lens.width - 1, lens.height - 1))).all(1))
    u, v = np.rint(pixels[inside]).astype(int).T
    measured = np.isfinite(target.points[v, u, 2])
    own, u, v = inside[measured], u[measured], v[measured]
    normals = target.normals[v, u]
    turned = normals @ motion[:3, :3]
    rows = jacobian(source.sample[own, :3], turned) - jacobian(moved[own], normals)
    heights = ((moved[own] - target.points[v, u]) * normals).sum(1)
    return heights, rows, (turned * source.sample[own, 3:]).sum(1) > ALIKE


def calibrate_mount(
    body: robot_body.RobotBody, frames: Sequence[tuple[Frame, Array]], link: str, guess: Array
) -> Result:
    """From frames of a camera on `link`, each with its joint values, and a rough `link_T_camera`.

    The result's pose is in `link` too.
    """
    if not LEAST_FRAMES <= len(frames) <= MOST_FRAMES:
        raise NoMatch(
            f"it has {len(frames)} frames; give {LEAST_FRAMES} to {MOST_FRAMES} of one still scene"
        )
    views, mount = [_surfaces(body, frame, q, link, guess) for frame, q in frames], guess
    pairs = np.random.default_rng(0).permutation(list(permutations(range(len(views)), 2)))
    for reach in REACHES:
        found = (_compare(views[a], views[b], mount) for a, b in pairs[:MOST_PAIRS])
        heights, rows, alike = map(np.concatenate, zip(*found, strict=True))
        if np.count_nonzero(alike) < LEAST_PIXELS:
            raise NoMatch(
                "the frames have too little in common; aim them all at the same things, and check "
                "that the guess is of the optical frame"
            )
        weights = alike / (1 + (heights / reach) ** 2) ** 2
        information = rows.T * weights @ rows / weights.sum()
        change = np.linalg.solve(
            information + 1e-5 * np.eye(6), -rows.T @ (weights * heights) / weights.sum()
        )
        mount = mount @ motion_of(change)
    gaps = abs(heights[heights > -HIDDEN])
    residual, agreement = float(np.median(gaps)), float(np.mean(gaps < AGREES))
    if agreement < LEAST_AGREEMENT:
        raise NoMatch(
            f"only {agreement:.0%} of the frames' common points agree; check the joint values, "
            "the unit of depth, that nothing moved, and that the guess is within 5 cm and 10°"
        )
    covariance = np.linalg.inv(INDEPENDENT * len(views) * information + 1e-12 * np.eye(6))
    deviation = 1.48 * max(residual, 2e-4) * float(np.sqrt(np.trace(covariance[:3, :3])))
    if deviation > LOOSEST_MOUNT:
        raise NoMatch(
            "the postures are too alike; add frames with the hand tilted by about 30° to "
            "different sides, and turned about its own axis"
        )
    if any(np.greater(moved := separation(guess, mount), FURTHEST)):
        raise NoMatch(
            f"the frames agree only {moved[0] * 100:.0f} cm and {np.degrees(moved[1]):.0f}° from "
            "the guess; check it, the joint values and the unit of depth"
        )
    return Result(mount, {}, residual, agreement, deviation)
