"""The scene image as the networks see it, and its encoder."""

from typing import Any

import numpy as np

from tamp_sampler_ros.geometry.scene_image import render
from tamp_sampler_ros.planning.constraints.builder import Builder

OBJECT, GOAL, OBSTACLE = 1, 2, 3
STRIDES = (4, 2, 2)  # of the three convolutions, whose windows do not overlap
CHANNELS = (4, 12, 24, 24)
ENCODING = 24


def draw(builder: Builder) -> tuple[Any, Any]:
    """Each pixel's height towards the camera from the world's origin, and its role."""
    state, camera = builder.state, builder.state.robot.cell.file.scene_camera
    objects = state.scene(dict(enumerate(state.robot.cell.arms))).objects
    shown = [n for n, thing in enumerate(objects) if not thing.id.startswith("workspace ")]
    depth, labels = render(camera, [objects[n] for n in shown])
    handled = {use.thing for uses in builder.keyframes for use in uses}
    roles = [OBJECT if n in handled else GOAL if n in builder.bases else OBSTACLE for n in shown]
    heights = np.where(labels > 0, np.linalg.norm(camera.xyz) - depth, 0)
    return heights.astype(np.float16), np.array([0, *roles], np.uint8)[labels]


def channels(heights: Any, roles: Any) -> Any:
    """(..., rows, columns, 4): depth, and the masks of object, goal and obstacles."""
    image = np.take(np.diag(np.array((0, 1, 1, 1), np.float32)), roles, axis=0)
    image[..., 0] = heights
    return image


def leaky(x: Any) -> Any:
    return 0.6 * x + 0.4 * abs(x)


def encode_images(images: Any, layers: list[tuple[Any, Any]]) -> Any:
    """Three convolutions and a dense layer, each (weights, bias), on NumPy or PyTorch arrays."""
    for stride, (weights, bias) in zip(STRIDES, layers, strict=False):
        count, rows, columns, _ = images.shape
        rows, columns = rows // stride, columns // stride
        windows = images[:, : rows * stride, : columns * stride]
        windows = windows.reshape(count, rows, stride, columns, -1).swapaxes(2, 3)
        images = leaky(windows.reshape(count, rows, columns, -1) @ weights + bias)
    weights, bias = layers[-1]
    return images.reshape(len(images), -1) @ weights + bias
