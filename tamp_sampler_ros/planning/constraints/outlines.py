"""At which headings, and how far from its middle, an outline lies wholly on a surface."""

from math import acos, atan2, cos, hypot, inf, pi, sqrt
from typing import NamedTuple

from tamp_sampler_ros.geometry.shapes.base import StablePose, SupportSurface

FLUSH = (0.0005, 0.005)  # metres that may stick out; the second if the first leaves no way
PLAY_SHARE, SNUG_PLAY = 0.8, 0.03  # of the turns that fit; radians, when room is scarce


class Fit(NamedTuple):
    """Turned by `yaw`, give or take `play`, it may shift by `x` and `y` either way."""

    yaw: float
    play: float
    x: float
    y: float


def any_heading(surface: SupportSurface, radius: float) -> Fit:
    """For a disc. If that is too large, it lies at the middle."""
    x, y = (max(half - radius, 0.0) / (sqrt(2) if surface.round else 1) for half in surface.halves)
    return Fit(0.0, inf, x, y)


def _headings(radius: float, corner: float, room: tuple[float, float]) -> list[tuple[float, float]]:
    """The middles and half widths of the spans of yaw that fit, for one quadrant.

    At a yaw θ a rectangle reaches r·cos(θ - corner) along x, and r·sin(θ + corner) along y.
    """
    barred = sorted(
        (middle - half, middle + half)
        for middle, side in ((corner, room[0]), (pi / 2 - corner, room[1]))
        if (half := acos(min(side / radius, 1.0)))
    )
    if not barred:
        return [(0.0, pi / 4), (pi / 2, pi / 4)]
    first, last = barred[0][0], max(end for _, end in barred)
    square = [span for span in ((0.0, first), (pi / 2, pi / 2 - last)) if span[1] > 0]
    low, high = barred[0][1], barred[-1][0]
    if square or low >= high:
        return square
    return [(side * (low + high) / 2, (high - low) / 2) for side in (1, -1)]


def fits(way: StablePose, surface: SupportSurface, snug: bool) -> list[Fit]:
    """The ways in which nothing sticks out: at any heading if it can, else square to the edges,
    else diagonally. `snug` adds those that are square, and so get closest to the edges."""
    radius, room = way.radius, min(surface.halves)
    if way.round or surface.round:
        return [any_heading(surface, radius)] if radius <= room + FLUSH[-1] else []
    found = [any_heading(surface, radius)] if radius <= room else []
    if found and not snug:
        return found
    corner, (length, width) = atan2(way.halves[1], way.halves[0]), surface.halves
    for flush in FLUSH:
        for yaw, half in _headings(hypot(*way.halves), corner, (length + flush, width + flush)):
            play = min(PLAY_SHARE * half, SNUG_PLAY if snug else pi / 4)
            x, y = (
                max(side - radius * cos(max(abs(abs(yaw) - peak) - play, 0.0)), 0.0)
                for side, peak in ((length, corner), (width, pi / 2 - corner))
            )
            found += [Fit(yaw, play, x, y), Fit(yaw + pi, play, x, y)]
        if found:
            break
    return found
