"""A known object that lies in a container of its own colour is easily cut out together with it."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.perception.camera.view import View, tolerance
from tamp_sampler_ros.perception.fitting.solids import distances, pack
from tamp_sampler_ros.perception.segmentation.regions import points_of
from tamp_sampler_ros.perception.tracking.track import Track

FEWEST = 40  # pixels that show an object


def _reach(track: Track) -> float:
    return hypot(*shape_of(track.thing).extent) / 2


def reclaim(view: View, standing: Sequence[Track]) -> None:
    """Give each of these that has no pixels those of a container that lie on it, and off that."""
    containers = [track for track in standing if track.thing.wall and track.pixels]
    for track in (track for track in standing if not track.pixels):
        for owner in containers:
            if dist(track.thing.xyz, owner.thing.xyz) > _reach(owner) or track.pixels:
                continue
            points = points_of(view, pixels := np.concatenate(owner.pixels))
            near = np.flatnonzero(((points - track.thing.xyz) ** 2).sum(1) < _reach(track) ** 2)
            own, other = distances(pack([track.thing, owner.thing]), points[near], False)
            band = 1.5 * tolerance(view, float(view.depth.ravel()[pixels[len(pixels) // 2]]))
            taken = near[(abs(own) < band) & (other > band)]
            if FEWEST <= len(taken) < len(pixels):
                owner.aspect.pixels = [np.delete(pixels, taken)]
                track.pixels.append(pixels[taken])
