"""Where a held object really is: its shape is fitted to the depth and to its own outline.

This is Gauss-Newton on point-to-plane distances and, as in RAPiD, on the distances of edges along
the outline's normals. Only the outline shows a bar that has slid along its length.
"""

from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.rasteriser import Image, Labels, Lens, draw
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.calibration.matching import jacobian, motion_of
from tamp_sampler_ros.perception.camera.view import View, back_project
from tamp_sampler_ros.perception.fitting.solids import distances, pack

REACH = 0.02  # metres from its expected place within which an object is looked for
STEP = 0.015  # metres by which the depth falls away beside an outline
WIDTHS = (0.02, 0.008, 0.004, 0.002, 0.002)  # metres of misfit that count half, round by round
DEPTH_ERROR, EDGE_ERROR = 0.008, 0.003  # metres for one pixel, whose neighbours err with it
SIZE_ERROR, BLUR_ERROR = 0.002, 0.001  # metres, of each extent and of the whole outline
SWING, PLAY = 0.03, 0.002  # radians that it may turn about the closing axis, and between flat pads
SEATED = 0.15  # radians from which closing fingers turn a face onto their pads
PRECISE = 0.0018  # metres; the most that the standard deviation of any corner may be
LEAST_PIXELS, FITTING = 100, 0.8  # that must show it, and the share of those that must fit
AROUND = np.ones((3, 3), np.uint8)


class _Patch(NamedTuple):
    """A part of the image, with flags for the pixels that show the object."""

    lens: Lens
    depth: Image
    own: Flags


class _Misfits(NamedTuple):
    """By how many metres points of the model should move along their normals."""

    points: Array
    normals: Array
    gaps: Array


def _seated(thing: SceneObject, closing: Array) -> tuple[Array, float]:
    """Its pose once the pads lie flat on it, and the radians that it may be off that."""
    pose, local = thing.pose, closing @ thing.pose[:3, :3]
    if not thing.solid:
        return pose, SWING
    axis = abs(local).argmax()
    normal = local * ((1, 1, 0) if thing.round and axis != 2 else np.eye(3)[axis])
    turn = np.cross(normal / np.linalg.norm(normal), local)
    if np.linalg.norm(turn) > SEATED:
        return pose, SWING
    return pose @ motion_of(np.r_[0.0, 0.0, 0.0, turn]), PLAY


def _patch(view: View, robot: Flags, things: list[SceneObject], radius: int) -> _Patch | None:
    """Around the first of `things`, whose pixels are those that are nearest to it."""
    shape, lens = shape_of(things[0]), view.lens
    box = shape.centre + CORNERS * shape.extent / 2
    box = transform(invert(view.world_T_camera) @ things[0].pose, box)
    if box[:, 2].min() < REACH:
        return None
    pixels = box[:, :2] / box[:, 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
    ends = np.array([pixels.min(0) - 2 * radius, pixels.max(0) + 2 * radius]).astype(int)
    (left, top), (right, bottom) = ends.clip(0, lens[:2]).tolist()
    if min(right - left, bottom - top) <= 2 * radius:
        return None
    window = np.s_[top:bottom, left:right]
    depth, points = view.depth[window], view.points[:, *window].reshape(3, -1).T
    gaps = distances(pack(things), np.ascontiguousarray(points, float), False)
    own = ((gaps.argmin(0) == 0) & (gaps[0] < REACH)).reshape(depth.shape)
    cropped = Lens(right - left, bottom - top, lens.fx, lens.fy, lens.cx - left, lens.cy - top)
    return _Patch(cropped, depth, own & ~robot[window] & (depth > 0))


def _on_faces(patch: _Patch, near: Image, face: Labels, normals: Array) -> _Misfits:
    inner = cv2.erode((patch.own & (face >= 0)).view(np.uint8), AROUND)
    v, u = np.nonzero(inner)
    points, normals = back_project(v, u, near[v, u].astype(float), patch.lens), normals[face[v, u]]
    slant = (normals * points).sum(1) / points[:, 2]
    facing, gaps = abs(slant) > 0.25, (patch.depth[v, u] - near[v, u]) * slant
    return _Misfits(points[facing], normals[facing], gaps[facing])


def _outline(vertices: Array, lens: Lens) -> tuple[Array, Array, Array]:
    """Points a pixel apart on the image's convex hull: their pixels, normals there, and depths."""
    pixels = vertices[:, :2] / vertices[:, 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
    hull = cv2.convexHull(pixels.astype(np.float32), returnPoints=False)[:, 0]
    ring = np.c_[pixels, vertices[:, 2]][np.r_[hull, hull[0]]]
    sides = np.diff(ring, axis=0)
    lengths = np.hypot(*sides[:, :2].T) + 1e-9
    along = np.arange(0.5, lengths.sum())
    side = np.searchsorted(lengths.cumsum(), along)
    places = (
        ring[side + 1] - ((lengths.cumsum()[side] - along) / lengths[side])[:, None] * sides[side]
    )
    return places[:, :2], sides[side][:, 1::-1] * (1, -1) / lengths[side, None], places[:, 2]


def _on_outline(patch: _Patch, vertices: Array, drawn: Flags, radius: int) -> _Misfits:
    """From the outline of the model, along its normals, to the nearest edge of the object."""
    lens, steps = patch.lens, np.arange(-radius, 2 * radius)
    pixels, out, z = _outline(vertices, lens)
    line = np.rint(pixels[:, None] + out[:, None] * steps[:, None]).astype(int)
    inside = np.asarray(((line >= 0) & (line < lens[:2])).all(axis=2))
    at = line[..., 1].clip(0, lens.height - 1), line[..., 0].clip(0, lens.width - 1)
    own, depth = patch.own[at], patch.depth[at]
    # A stereo camera has no depth beside an edge, so the next depth tells which side is nearer.
    measured = np.where(depth > 0, np.arange(len(steps)), len(steps) - 1)
    following = np.minimum.accumulate(measured[:, ::-1], axis=1)[:, ::-1]
    following = np.take_along_axis(np.where(depth > 0, depth, np.inf), following, axis=1)
    falls = (following[:, 2:] > depth[:, :-2] + STEP) & inside[:, 2:] & (steps[:-2] <= radius)
    offsets = ((line - pixels[:, None]) * out[:, None]).sum(axis=2)
    ends = own[:, :-2] & ~own[:, 1:-1] & ~own[:, 2:] & falls
    edges = np.where(ends, (offsets[:, :-2] + offsets[:, 1:-1]) / 2, np.inf)
    edge = edges[np.arange(len(z)), abs(edges).argmin(axis=1)]
    found = np.isfinite(edge) & drawn[at][:, radius - 2]  # the hull spans a shape's hollows
    points = back_project(pixels[found, 1], pixels[found, 0], z[found], lens)
    normals = np.c_[out[found], -(out[found] * points[:, :2]).sum(1) / z[found]]
    length = np.linalg.norm(normals, axis=1)
    return _Misfits(points, normals / length[:, None], edge[found] * z[found] / lens.fx / length)


def measure(
    view: View, robot: Flags, thing: SceneObject, others: list[SceneObject], closing: Array
) -> Array | None:
    """The pose of a held `thing`, or None unless this view fixes it in every direction.

    `robot` flags the robots' pixels, `others` may touch it, and the fingers close along the unit
    vector `closing` of the world.
    """
    shape, camera_T_world = shape_of(thing), invert(view.world_T_camera)
    seated, play = _seated(thing, closing)
    pose, axis = camera_T_world @ seated, camera_T_world[:3, :3] @ closing
    radius = int(REACH * view.lens.fx / max(pose[2, 3], 5 * REACH)) + 1
    if (patch := _patch(view, robot, [thing, *others], radius)) is None:
        return None
    # The unknowns: a shift, a turn, a growth of each extent, and one of the whole outline.
    prior = np.diag(1 / np.repeat((REACH, play, SIZE_ERROR, BLUR_ERROR), (3, 3, 3, 1)) ** 2)
    prior[3:6, 3:6] += np.outer(axis, axis) * (1 / SWING**2 - 1 / play**2)
    total, (vertices, faces), extent = np.zeros(10), shape.mesh, np.array(shape.extent)
    for width in WIDTHS:
        placed = transform(pose, vertices * (1 + total[6:9] / extent))
        near, _, face = draw(placed, faces, patch.lens, True)
        a, b, c = placed[faces.T]
        normals = np.cross(b - a, c - a)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-18
        inner = _on_faces(patch, near, face, normals)
        outer = _on_outline(patch, placed, face >= 0, radius)
        if len(inner.gaps) < LEAST_PIXELS:
            return None
        points, normals, gaps = map(np.concatenate, zip(inner, outer, strict=True))
        is_edge, arms = np.arange(len(gaps)) >= len(inner.gaps), points - pose[:3, 3]
        growth = (arms @ pose[:3, :3]) * (normals @ pose[:3, :3]) / extent
        rows, gaps = np.c_[jacobian(arms, normals), growth, is_edge], gaps - is_edge * total[9]
        weights = np.where(is_edge, EDGE_ERROR, DEPTH_ERROR) ** -2 / (1 + (gaps / width) ** 2)
        information = rows.T * weights @ rows + prior
        change = np.linalg.solve(information, rows.T @ (weights * gaps) - prior @ total)
        centre, total = from_xyz_rpy(pose[:3, 3]), total + change
        pose = centre @ motion_of(change[:6]) @ invert(centre) @ pose
    spread = np.linalg.inv(information)[:6, :6]
    corners = CORNERS * extent / 2 * ((0, 0, 1) if shape.round else 1) @ pose[:3, :3].T
    ways = jacobian(np.repeat(corners, 3, axis=0), np.tile(np.eye(3), (len(corners), 1)))
    precise = ((ways @ spread) * ways).sum(1).max() < PRECISE**2
    fits = (abs(gaps) < 2 * WIDTHS[-1]).mean() > FITTING
    return view.world_T_camera @ pose if precise and fits else None
