"""A picture of what perception found, for a person to check."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import NEAREST
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.columns import Columns
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.fitting.solids import SKIN, probes
from tamp_sampler_ros.perception.perceiver import Percept

SCALE = 2
CONTOURS = 5  # of a surface
OBSTACLE = (255, 40, 40)


def _edges(thing: SceneObject) -> list[Array]:
    """Lines in the world: a solid's two outlines and four posts, or a surface's contours."""
    if isinstance(shape := shape_of(thing), Columns):
        lines, corner = [], np.divide(shape.extent, 2)
        for z in np.linspace(-1, 1, CONTOURS, endpoint=False) * corner[2] + SKIN:
            section = ((shape.bottoms <= z) & (z < shape.tops)).astype(np.uint8)
            for ring in cv2.findContours(section, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                plan = (np.vstack((ring[:, 0], ring[0])) + 0.5) * shape.resolution - corner[:2]
                lines.append(transform(thing.pose, np.c_[plan, np.full(len(plan), z)]))
        return lines
    turn = np.linspace(0, 2 * np.pi, 33 if shape.round else 5) + np.pi / 4
    ring = np.c_[np.cos(turn), np.sin(turn)] * (1 if shape.round else np.sqrt(2))
    low, high = (np.c_[ring, np.full(len(ring), z)] * shape.extent / 2 for z in (-1, 1))
    posts = np.stack((low, high), 1)[: -1 : len(ring) // 4]
    return [transform(thing.pose, line) for line in (low, high, *posts)]


def draw_percept(frame: Frame, percept: Percept) -> NDArray[np.uint8]:
    """RGB at twice the frame's size: objects tinted and outlined, obstacles as red dots."""
    camera, camera_T_world = frame.intrinsics, invert(percept.world_T_camera)
    matrix = np.array(((camera.fx, 0, camera.cx), (0, camera.fy, camera.cy), (0, 0, 1.0)))

    def pixels(points: Array) -> NDArray[np.int32]:
        seen = transform(camera_T_world, points)
        if not len(seen := seen[seen[:, 2] > NEAREST]):
            return np.empty((0, 2), np.int32)
        bend = np.array(camera.distortion or (0.0,) * 5)
        flat = cv2.projectPoints(seen, np.zeros(3), np.zeros(3), matrix, bend)[0][:, 0]
        return np.clip((flat + 0.5) * SCALE, -1e4, 1e4).astype(np.int32)

    things = percept.scene.objects
    hues = np.full((1, len(things) + 1, 3), 255, np.uint8)
    hues[0, :, 0] = 15 + np.arange(len(things) + 1) * 0.618 % 1 * 145
    palette = cv2.cvtColor(hues, cv2.COLOR_HSV2RGB)[0]
    tinted = 0.65 * frame.color + 0.35 * palette[percept.labels] * (percept.labels > 0)[..., None]
    image = cv2.resize(tinted.astype(np.uint8), None, fx=SCALE, fy=SCALE)
    captions = [] if percept.trusted else [(f"untrusted: {percept.reason}", (8, 20))]
    for thing, tint in zip(things, palette[1:].tolist(), strict=True):
        if thing.points is not None:
            for spot in pixels(probes(thing)).tolist():
                cv2.circle(image, spot, 2, OBSTACLE, -1)
        elif thing.movable:
            cv2.polylines(
                image,
                [pixels(line) for line in _edges(thing)],
                False,
                tint,
                1 + thing.solid,
                cv2.LINE_AA,
            )
        if thing.attributes and len(spots := pixels(probes(thing))):
            words = (thing.attributes.get(key, "") for key in ("color", "category", "shape"))
            u, v = spots.mean(0).astype(int).tolist()
            captions += [
                (thing.id, (u - 35, v)),
                (" ".join(map(str, filter(None, words))), (u - 35, v + 16)),
            ]
    for text, (u, v) in captions:
        for shift, ink in ((1, (0, 0, 0)), (0, (255, 255, 255))):
            cv2.putText(
                image,
                text,
                (u + shift, v + shift),
                cv2.FONT_HERSHEY_SIMPLEX,
                0.5,
                ink,
                1,
                cv2.LINE_AA,
            )
    return np.asarray(image, np.uint8)
