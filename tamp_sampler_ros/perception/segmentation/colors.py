"""Colour names, and how alike two colours are."""

from colorsys import rgb_to_hsv

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import Colors
from tamp_sampler_ros.perception.segmentation.regions import Pixels, thin

HUES = (
    (14, "red"),
    (42, "orange"),
    (72, "yellow"),
    (160, "green"),
    (198, "cyan"),
    (255, "blue"),
    (305, "purple"),
    (342, "pink"),
    (361, "red"),
)
"""The hue in degrees at which each name ends."""
SAME_PAINT = 0.06  # in chromaticity
SHADED = 0.5  # the least brightness of one face of an object, of that of the next
LIFT = 12.0  # added to each channel, which calms the noise of dark colours


def color_name(rgb: Array) -> str:
    """One of 12 names for a colour with channels from 0 to 255."""
    hue, saturation, value = rgb_to_hsv(*(rgb / 255).tolist())
    if value < 0.18 or (saturation < 0.22 and value < 0.26):
        return "black"
    if saturation < 0.22:
        return "white" if value > 0.66 else "gray"
    name = next(name for end, name in HUES if hue * 360 < end)
    if name == "orange" and value < 0.58:
        return "brown"
    if name in ("red", "pink") and not 14 < hue * 360 < 332:
        return "pink" if saturation < 0.45 and value > 0.65 else "red"
    return name


def chromaticity(rgb: Colors | Image) -> Array:
    """Colours (..., 3) with their shading divided out."""
    lifted = rgb + LIFT
    return lifted / lifted.sum(-1, keepdims=True)


@small
def contrast(a: Colors, b: Colors | Image) -> tuple[float, float]:
    """The distance between two colours' chromaticities, and the ratio of their brightness."""
    ours, theirs, square = 3 * LIFT + a[0] + a[1] + a[2], 3 * LIFT + b[0] + b[1] + b[2], 0.0
    for k in range(3):
        square += ((a[k] + LIFT) / ours - (b[k] + LIFT) / theirs) ** 2
    return np.sqrt(square), ours / theirs


def same_paints(colors: Colors) -> Flags:
    """Which pairs of these colours are of one paint."""
    tint = chromaticity(colors).astype(np.float32)
    square = (tint * tint).sum(1)
    return square[:, None] + square - 2 * tint @ tint.T < SAME_PAINT**2


def palette_of(color: Colors, pixels: Pixels) -> NDArray[np.uint8]:
    """A sample of the colours of those pixels."""
    return color.reshape(-1, 3)[thin(pixels, 48)]


def main_color(palette: Colors) -> Array:
    """The commonest paint, where it is well lit. In print, vivid ones outweigh white."""
    same = same_paints(palette)
    vivid = palette.min(1) < 0.65 * palette.max(1)
    chosen = palette[same[(same.sum(1) * (1 + 2 * vivid)).argmax()]]
    order = chosen.sum(1).argsort()
    return chosen[order[len(order) * 6 // 10 : len(order) * 9 // 10 + 1]].mean(0)


@kernel
def share_in(part: Colors, whole: Colors, slack: float) -> float:
    """The share of one palette that is common in another. A `slack` over 1 allows other light."""
    found = 0
    for i in range(len(part)):
        alike = 0
        for j in range(len(whole)):
            tint, light = contrast(part[i], whole[j])
            alike += tint < slack * SAME_PAINT and max(light, 1 / light) < 1 + slack
        found += 10 * alike >= len(whole)
    return found / len(part)


def could_be_part(part: Colors, whole: Colors) -> bool:
    """Whether a quarter of the colours of one palette are common in another, in any light."""
    return share_in(part, whole, 1.5) >= 0.25
