"""The objects of one frame: segments, each with the shape that fits it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, tolerance
from tamp_sampler_ros.perception.fitting.primitives import fit
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, emptiness, pack
from tamp_sampler_ros.perception.fitting.support_snapping import (
    lift_onto,
    snap_to_support,
    underpin,
)
from tamp_sampler_ros.perception.mapping.obstacles import CELL, cells
from tamp_sampler_ros.perception.segmentation.colors import palette_of
from tamp_sampler_ros.perception.segmentation.regions import points_of, thin
from tamp_sampler_ros.perception.segmentation.segments import LEAST_PIXELS, segment
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.tracking.tracker import GONE, Sighting


def find_objects(
    view: View,
    color: NDArray[np.uint8],
    zone: NDArray[np.uint8],
    level: float,
    fixtures: Sequence[SceneObject],
    known: Sequence[SceneObject],
    settings: Settings,
) -> list[Sighting]:
    """What stands on a table at `level`, or on the `known` objects, and is no fixture."""
    segments, facets = segment(view, color, zone, level)
    labels = np.zeros(zone.shape, np.int32)
    for number, part in enumerate(segments, 1):
        labels.ravel()[part.body] = number
    sightings, covered, fixed = [], [], pack(fixtures)
    for part in segments:
        points = points_of(view, thin(part.body, 400))
        band = tolerance(view, float(view.depth.ravel()[part.pixels[len(part.pixels) // 2]]))
        if np.ptp(points, axis=0).max() > settings.max_object_size:
            continue
        if fixtures and (distances(fixed, points, False) < 2 * band).any(0).mean() > 0.5:
            continue
        thing = fit(view, labels, part, facets, points, band) or cells(points, CELL, level)
        if thing is not None and (thing.solid or len(part.pixels) > 3 * LEAST_PIXELS):
            palette = palette_of(color, part.body)
            sightings.append(Sighting(thing, part.pixels, points, palette, band))
            if not (facets.normal[part.facets, 2] > 0.9).any():
                covered.append(sightings[-1])
    for seen in sightings:
        seen.thing = lift_onto(seen.thing, [other.thing for other in sightings])
    for seen in sorted(covered, key=lambda seen: -seen.thing.xyz[2]):
        seen.thing = underpin(view, seen.thing, [other.thing for other in sightings])
    bases = [thing for thing in known if thing.solid and emptiness(view, thing) <= GONE]
    for seen in sorted(sightings, key=lambda seen: bottom(seen.thing)):
        seen.thing = snap_to_support(view, seen.thing, bases, level)
        bases.append(seen.thing)
    return sightings
