"""Whether depth is in metres, judged by what the cell knows: its fixtures, robots and reach.

Depth in another unit gives a scene that is sound in itself, but too large or too small.
"""

import cv2
import numpy as np
import pinocchio as pin

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.geometry.scene_image import draw_objects
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.self_filter.robot_body import Drawing
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import BASE_JOINTS
from tamp_sampler_ros.robot.tree import ancestors

COLUMNS = 160  # of the thinned image that is judged
LEAST_PIXELS = 60
LEVEL_TOLERANCE = 0.03  # metres by which a fixture's top may be seen above or below its place
SCALE_TOLERANCE = 0.04  # the same for the robots, as a share of their depth
IN_VIEW = 0.15  # the share of the image that fixtures' tops must fill to count
CONFIRMING = 0.1  # the share of that which must be seen in place; things may hide the rest
FLOOR = 0.65  # metres; what lies this far under the shoulders may be hidden by an unlisted table
ADVICE = "check the unit of depth (16 bits are millimetres) and the camera's pose"


def _shoulders(cell: Cell, q: Array) -> tuple[float, float]:
    """The height of the lowest shoulder, and a height under which no hand gets."""
    model, data, heights, depths = cell.model, cell.model.createData(), [], []
    pin.framesForwardKinematics(model, data, cell.expand(q))
    for arm in cell.arms.values():
        tcp = model.getBodyId(arm.tcp)
        chain = ancestors(cell, model.frames[tcp].parentJoint)
        rows = [row for row in chain if not model.names[row].endswith(BASE_JOINTS)] or chain
        slides = [row for row in rows if "JointModelP" in model.joints[row].shortname()]
        points = np.array([*(data.oMi[row].translation for row in rows), data.oMf[tcp].translation])
        strokes = (model.upperPositionLimit - model.lowerPositionLimit)[[r - 1 for r in slides]]
        reach = np.linalg.norm(np.diff(points, axis=0), axis=1).sum() + strokes.sum()
        heights.append(points[next((n for n, r in enumerate(rows) if r not in slides), 0), 2])
        depths.append(points[0, 2] - reach)
    return min(heights), min(depths)


def _robots_scale(drawn: Image, robot: Flags, depth: Image) -> float:
    """Measured over drawn depth, if the robots' outline is seen at one such ratio; else 1."""
    if np.count_nonzero(seen := robot & (depth > 0)) < LEAST_PIXELS:
        return 1.0
    ratios = depth[seen] / drawn[seen]
    ratio, window = float(np.median(ratios)), np.ones((5, 5), np.uint8)
    beside = cv2.dilate(np.where(robot, drawn, 0).astype(np.float32), window)
    rim = ~robot & (beside > 0)
    stands_out = (depth[rim] == 0) | (depth[rim] > (1 + SCALE_TOLERANCE) * ratio * beside[rim])
    even = np.mean(abs(ratios / ratio - 1) < SCALE_TOLERANCE) > 0.6
    return ratio if even and stands_out.sum() > 0.4 * rim.sum() else 1.0


def scale_complaint(
    cell: Cell, q: Array, drawing: Drawing, world_T_camera: Array, depth: Image, lens: Lens
) -> str | None:
    """A complaint, an empty text if nothing speaks against the frame, or None if it is blank."""
    step = max(lens.width // COLUMNS, 1)
    thinned = np.s_[::step, ::step]
    depth, drawn, face = depth[thinned], drawing.near[thinned], drawing.face[thinned]
    lens = Lens(depth.shape[1], len(depth), *(pixels / step for pixels in lens[2:]))
    if abs((ratio := _robots_scale(drawn, face >= 0, depth)) - 1) > 2 * SCALE_TOLERANCE:
        return f"the robots are seen at {ratio:.2f} times their distance: {ADVICE}"
    measured = (depth > 0) & (face < 0)
    if np.count_nonzero(measured) < max(LEAST_PIXELS, CONFIRMING * depth.size):
        return None
    rows, columns = np.indices(depth.shape)
    x, y, z, height = world_T_camera[2]
    rise = x * (columns - lens.cx) / lens.fx + y * (rows - lens.cy) / lens.fy + z
    fixtures = [thing for thing in cell.file.fixtures if thing.support]
    known = draw_objects(fixtures, world_T_camera, lens, pinhole=True)
    seen, tops = height + rise * depth, height + rise * known.depth
    level = measured & (known.labels > 0) & (np.hypot(*np.gradient(tops)) < 0.001)
    shoulder, lowest = _shoulders(cell, q)
    if level.sum() > IN_VIEW * measured.sum():
        offsets = (seen - tops)[level]
        if np.mean(abs(offsets) < LEVEL_TOLERANCE) > CONFIRMING:
            return ""
        offset, name = (
            np.median(offsets),
            fixtures[np.bincount(known.labels[level]).argmax() - 1].id,
        )
        if offset < 0:
            return f"the surface is seen {-offset:.2f} m under the fixture {name!r}: {ADVICE}"
        if np.median(tops[level]) > shoulder - FLOOR:
            return (
                f"the fixture {name!r} is hidden by a surface {offset:.2f} m above it: {ADVICE}, "
                "or add that surface to the fixtures"
            )
    if (highest := np.quantile(seen[measured], 0.99)) < lowest:
        return f"all that is seen lies below z = {highest:.2f} m, where no arm reaches: {ADVICE}"
    return ""
