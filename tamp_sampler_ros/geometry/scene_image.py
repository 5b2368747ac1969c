"""The scene image: depth and object labels, as the cell's virtual camera sees a scene."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image, Labels, Lens, draw
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.scene_camera import SceneCamera

NOTHING = np.empty((0, 3)), np.empty((0, 3), np.int64)


class SceneImage(NamedTuple):
    """`depth` is metres along the camera's z. Label i is object i - 1. Both are 0 for nothing."""

    depth: Image
    labels: Labels


def draw_objects(
    objects: Sequence[SceneObject], world_T_camera: Array, lens: Lens, pinhole: bool
) -> SceneImage:
    camera_T_world = invert(world_T_camera)
    pieces = []
    for thing in objects:
        vertices, faces = NOTHING if thing.unknown else shape_of(thing).mesh
        pieces.append((transform(camera_T_world @ thing.pose, vertices), faces))
    vertices, faces, source = join(pieces)
    depth, _, face = draw(vertices, faces, lens, pinhole)
    depth[face < 0] = 0
    return SceneImage(depth, np.append(source + 1, 0).astype(np.int32)[face])


def render(camera: SceneCamera, objects: Sequence[SceneObject]) -> SceneImage:
    """Draw `objects`. The images are (rows, columns), and `camera.pixels` is (columns, rows)."""
    (width, height), (across, down) = camera.pixels, camera.span
    lens = Lens(width, height, width / across, height / down, (width - 1) / 2, (height - 1) / 2)
    return draw_objects(objects, camera.pose, lens, pinhole=False)
