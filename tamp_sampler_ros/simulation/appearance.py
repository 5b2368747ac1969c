"""The colours and the light in which simulated things are drawn."""

import numpy as np
from PIL import ImageColor

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.scene import SceneObject

Rgba = tuple[float, float, float, float]

# Like painted wood: less pure than the CSS colours of these names, which serve for all others.
PAINTS = {
    "red": "#d62f2f",
    "orange": "#f58a1f",
    "yellow": "#f2d22e",
    "green": "#35a84a",
    "cyan": "#2fc6d1",
    "blue": "#2f5fd6",
    "purple": "#8a3fc4",
    "pink": "#f58cc0",
    "brown": "#7d4e27",
    "white": "#f5f5f5",
    "gray": "#8c8c8c",
    "grey": "#8c8c8c",
    "black": "#202020",
}
FURNITURE, UNPAINTED, ROBOT, FINGER = "#d3d0c9", "#8c8c8c", "#f4f5f7", "#45484f"
LIGHT = np.array([0.35, -0.25, 0.9]) / np.linalg.norm([0.35, -0.25, 0.9])
SKY = (236, 240, 245)


def brightness(normals: np.ndarray) -> np.ndarray:
    """The share of its colour that a surface shows, by its unit normal."""
    return 0.68 + 0.32 * (normals @ LIGHT)


def rgba(color: str) -> Rgba:
    red, green, blue = ImageColor.getrgb(PAINTS.get(color.lower(), color))[:3]
    return red / 255, green / 255, blue / 255, 1.0


def paint(thing: SceneObject) -> Rgba:
    """The colour that its `color` attribute gives: a name or `#rrggbb`."""
    color = str(thing.attributes.get("color", UNPAINTED if thing.movable else FURNITURE))
    try:
        return rgba(color)
    except ValueError:
        cause = unknown("colour", color, [*PAINTS, *ImageColor.colormap])
        raise InputError(f"{thing.id}: attributes.color: {cause}") from None
