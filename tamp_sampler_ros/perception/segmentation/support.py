"""The surface that things stand on, and the sensor's noise as measured on it."""

from dataclasses import dataclass
from math import cos, radians

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image, Lens
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.perception.camera.view import back_project
from tamp_sampler_ros.perception.segmentation.regions import quantile

SAMPLES = 3000
LEVEL = cos(radians(12))  # how nearly level a support is, where the camera's pose is known
UPRIGHT = cos(radians(78))  # likewise for a wall
WIDEST_SLOPE = 0.8  # metres; a wider plane that slopes is a table, seen from a wrong pose
FLOOR_DROP = 0.25  # metres; a plane this far under another large one is the floor
LEAST_NOISE = 0.001  # metres, at a depth of 1 m
WARP_REACHES = (8.0, 4.0, 3.0)  # samples over which the warp is averaged, pass by pass
BAND = 0.008  # metres to each side of a plane


@dataclass(frozen=True)
class Support:
    """A plane in the camera's frame. `points` sample its largest connected piece.

    `on` marks it among the pixels `sampled`. At each of those, `warp` is the slowly changing share
    by which the sensor's depth is too short.
    """

    normal: Array
    centre: Array
    points: Array
    sampled: tuple[slice, slice]
    on: Flags
    warp: Image
    noise: float
    at_border: Array
    """Those of `points` where it runs out of the image."""


def _best_plane(points: Array, weight: Array, up: Array | None) -> tuple[Array, float] | None:
    """RANSAC for n·p + d = 0 with n towards the camera."""
    if len(points) < 30:
        return None
    random = np.random.default_rng(0)
    few = random.integers(len(points), size=400)
    a, b, c = points[random.integers(len(points), size=(3, 150))]
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    normals *= -np.sign((normals * a).sum(1))[:, None]
    offsets = -(normals * a).sum(1)
    score = weight[few] @ (np.abs(points[few] @ normals.T + offsets) < BAND) * (offsets > 0.01)
    # Without a pose: to an upright camera that looks down, a wall's normal points down the image.
    score *= np.where(normals[:, 1] > 0.25, 0.2, 1.0) if up is None else normals @ up > LEVEL
    best = score.argmax()
    return (normals[best], offsets[best]) if score[best] > 0 else None


def spread(values: NDArray, weights: NDArray, reach: float, prior: NDArray | float) -> Image:
    """A weighted mean of an image within about `reach` pixels, or `prior` far from any weight."""
    total, weight = (
        cv2.GaussianBlur(np.asarray(image, np.float32), (0, 0), reach)
        for image in (values * weights, np.broadcast_to(weights, values.shape))
    )
    return np.asarray((total + 0.02 * prior) / (weight + 0.02), np.float32)


def _warp(short: Array, depth: Image, on: Flags) -> tuple[Image, float]:
    """The smooth part of the shares by which `depth` is `short` of a plane, and the noise on it."""
    warp, error, noise = np.zeros(depth.shape, np.float32), short, 0.0
    for reach in WARP_REACHES:
        warp += spread(error, on, reach, 0.0)
        error = short - warp
        noise = max(1.48 * quantile(abs(error[on]) / depth[on], 0.5), LEAST_NOISE)
        on = (abs(error) < 2.5 * noise * depth) & (depth > 0)
    return warp, noise


def find_support(depth: Image, robot: Flags, lens: Lens, up: Array | None) -> Support | None:
    """The largest plane near the middle of the view, level if `up` is given, and not the floor."""
    stride = max(1, round((depth.size / SAMPLES) ** 0.5))
    every = np.s_[stride // 2 :: stride, stride // 2 :: stride]
    coarse = depth[every] * ~robot[every]
    rows, columns = np.nonzero(coarse)
    v, u = rows * stride + stride // 2, columns * stride + stride // 2
    points = back_project(v, u, coarse[rows, columns].astype(float), lens)
    weight = np.exp(-4 * ((u / lens.width - 0.5) ** 2 + (v / lens.height - 0.5) ** 2))
    if (plane := _best_plane(points, weight, up)) is None:
        return None
    height = points @ plane[0] + plane[1]
    # The first plane may be the floor under the table, or the top of something large on it.
    for other in (height > FLOOR_DROP, (height < -3 * BAND) & (height > -FLOOR_DROP)):
        if other.mean() > 0.1 and (rival := _best_plane(points[other], weight[other], plane[0])):
            on_rival = points[other & (np.abs(points @ rival[0] + rival[1]) < BAND)]
            if len(on_rival) > 0.1 * len(points) and np.prod(on_rival[:, :2].std(0)) > 0.005:
                plane = rival
                break
    every_ray = points / points[:, 2:]
    height, band = points @ plane[0] + plane[1], BAND
    for _ in range(3):
        on = np.abs(height) < band
        if on.sum() < max(30, 0.03 * len(points)):
            return None
        # A plane is linear in 1/z, which keeps noise along the rays from tilting the fit.
        rays = every_ray * on[:, None]
        fit = np.linalg.solve(rays.T @ points + 1e-9 * np.eye(3), on @ every_ray)
        normal = -fit / np.linalg.norm(fit)
        height = points @ normal + 1 / np.linalg.norm(fit)
        band = min(max(4.5 * quantile(np.abs(height[on]), 0.5), 0.002), 2 * BAND)
    if not on.any():
        return None
    mask = np.zeros(coarse.shape, np.uint8)
    mask[rows[on], columns[on]] = 1
    short = np.zeros(coarse.shape)
    short[rows, columns] = height * np.linalg.norm(fit)
    warp, noise = _warp(short, coarse, mask > 0)
    # Depth that is missing, or an object in front, does not part the surface.
    mask[rows[height > band], columns[height > band]] = 1
    pieces = cv2.connectedComponents(cv2.dilate(mask, np.ones((3, 3), np.uint8)))[1][rows, columns]
    on &= pieces == np.bincount(pieces[on]).argmax()
    inside = (rows > 0) & (rows < len(coarse) - 1) & (columns > 0) & (columns < coarse.shape[1] - 1)
    flat = points[on] - height[on, None] * normal
    mask[:] = 0
    mask[rows[on], columns[on]] = 1
    return Support(normal, flat.mean(0), flat, every, mask > 0, warp, noise, flat[~inside[on]])


def unwarped(depth: Image, support: Support) -> Image:
    """The depth with which the support is flat."""
    return np.asarray(depth * cv2.resize(1 + support.warp, depth.shape[::-1]), np.float32)


def noise_of(depth: Image, robot: Flags) -> float:
    """The sensor's noise where no plane shows it: from how much the surfaces seem to bend."""
    rows = np.where(robot, 0, depth)[4::8, ::4]
    a, b, c = rows[:, :-4], rows[:, 2:-2], rows[:, 4:]
    if np.count_nonzero(seen := a * b * c > 0) < 30:
        return LEAST_NOISE
    bend = abs(1 / a[seen] + 1 / c[seen] - 2 / b[seen])  # a plane is linear in 1/z
    return max(1.48 * quantile(bend, 0.5) / 6**0.5, LEAST_NOISE)


def is_blank(depth: Image) -> bool:
    return bool(np.count_nonzero(depth[::4, ::4]) < 0.01 * depth.size / 16)


def why_none(depth: Image, lens: Lens, world_T_camera: Array | None) -> str:
    """What is wrong with a frame in which `find_support` finds nothing. It may be nothing."""
    if is_blank(depth):
        return "the frame has almost no depth within max_range; check the lens and the depth's unit"
    if world_T_camera is None:
        return "no flat support surface is in view, so the frame needs the camera's pose"
    (x, y, z), nothing = world_T_camera[2, :3], np.zeros(depth.shape, bool)
    plane = find_support(depth, nothing, lens, None)
    if plane is None or plane.on.mean() < 0.4:
        return ""
    if plane.normal @ (-y, -z, x) > LEVEL:
        return (
            "the camera's frame is not optical: its pose has x forward and z up, where an optical "
            "frame has z forward, x right and y down"
        )
    rise = plane.normal @ (x, y, z)
    if UPRIGHT < abs(rise) < LEVEL and np.ptp(plane.points, axis=0).max() > WIDEST_SLOPE:
        slope = np.degrees(np.arccos(rise))
        return f"the support surface is seen {slope:.0f}° from level; check the camera's pose"
    return ""


def pose_over(support: Support) -> Array:
    """`world_T_camera` for a world on the support, with z up and x away from the camera."""
    ahead = np.array((0.0, -1.0, 0.0)) if support.normal[2] < -0.7 else np.array((0.0, 0.0, 1.0))
    left = np.cross(support.normal, ahead)
    left /= np.linalg.norm(left)
    camera_T_world = np.eye(4)
    camera_T_world[:3] = np.c_[np.cross(left, support.normal), left, support.normal, support.centre]
    return invert(camera_T_world)


def levelled(world_T_camera: Array, support: Support, level: float) -> Array:
    """The nearest camera pose from which the support is exactly level, at the height `level`."""
    centre = transform(world_T_camera, support.centre)
    x, y, z = world_T_camera[:3, :3] @ support.normal
    turn = from_xyz_rpy((centre[0], centre[1], level))
    axis = np.array((y, -x, 0.0))
    turn[:3, :3] = cv2.Rodrigues(axis / np.sinc(np.arccos(min(z, 1.0)) / np.pi))[0]
    return turn @ from_xyz_rpy(-centre) @ world_T_camera
