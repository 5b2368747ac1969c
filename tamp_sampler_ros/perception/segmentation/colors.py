"""Colour names, and cuts between plainly painted objects that touch without a step."""

from colorsys import rgb_to_hsv

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of, thin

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
LIFT = 12.0  # added to each channel, which calms the noise of dark colours
PLAIN = 0.9  # the share of pixels that a few paints must cover
THINNEST = 0.018  # metres; a thinner band of paint is a lid or a label
_TURNS = np.radians(np.arange(0, 360, 5))
_NORMALS = np.r_[np.c_[np.cos(_TURNS), np.sin(_TURNS), 0 * _TURNS], [(0, 0, 1), (0, 0, -1)]]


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


def _paints(colors: Colors) -> Flags:
    """Which pairs of these colours are of one paint."""
    tint = chromaticity(colors).astype(np.float32)
    square = (tint * tint).sum(1)
    return square[:, None] + square - 2 * tint @ tint.T < SAME_PAINT**2


def palette_of(color: Colors, pixels: Pixels) -> NDArray[np.uint8]:
    """A sample of the colours of those pixels."""
    return color.reshape(-1, 3)[thin(pixels, 48)]


def main_color(palette: Colors) -> Array:
    """The commonest paint, where it is well lit. In print, vivid ones outweigh white."""
    same = _paints(palette)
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


def split_by_paint(view: View, color: Colors, pixels: Pixels) -> list[Pixels]:
    """Cut a body in a few plain paints wherever one plane parts a paint from the others."""
    some = thin(pixels, 64)
    colors = color.reshape(-1, 3)[some]
    same, left, tints = _paints(colors), np.ones(len(some), bool), list[Array]()
    if np.count_nonzero(same) > 0.85 * same.size:
        return [pixels]
    while len(tints) < 6 and (votes := same[:, left].sum(1)).max() >= 6:
        paint = same[votes.argmax()] & left
        tints.append(chromaticity(colors[paint]).mean(0))
        left &= ~paint
    if len(tints) < 2 or left.mean() > 1 - PLAIN:
        return [pixels]
    palette = np.array(tints)
    gaps = np.linalg.norm(palette[:, None] - palette, axis=2) + np.eye(len(palette))
    if gaps.min() < 2 * SAME_PAINT:
        return [pixels]
    some = thin(pixels, 400)
    gaps = np.linalg.norm(chromaticity(color.reshape(-1, 3)[some])[:, None] - palette, axis=2)
    pure = gaps.min(1) < SAME_PAINT
    points, paints = points_of(view, some[pure]), gaps[pure].argmin(1)
    for paint in range(len(palette)):
        if (plane := _parting_plane(points, paints == paint)) is not None:
            ours = points_of(view, pixels) @ plane[0] > plane[1]
            return [pixels[ours], *split_by_paint(view, color, pixels[~ours])]
    return [pixels]


def _parting_plane(points: Array, ours: Flags) -> tuple[Array, float] | None:
    """A level or upright plane n·p = d, with a thick piece of ours in front and the rest behind."""
    if min(ours.sum(), (~ours).sum()) < 8:
        return None
    a, b = (np.sort(points[side] @ _NORMALS.T, axis=0) for side in (ours, ~ours))
    (a_low, a_high), (b_low, b_high) = (x[[len(x) // 25, -1 - len(x) // 25]] for x in (a, b))
    gap = np.where(np.minimum(a_high - a_low, b_high - b_low) > THINNEST, a_low - b_high, -1)
    best = gap.argmax()
    return (_NORMALS[best], (a_low[best] + b_high[best]) / 2) if gap[best] > -0.002 else None
