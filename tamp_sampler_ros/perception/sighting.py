"""The objects of one frame: segments, each with the shape that fits it."""

from collections.abc import Sequence

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.model.pose import transform
from tamp_sampler_ros.perception.camera.view import Colors, View, tolerance
from tamp_sampler_ros.perception.fitting.primitives import fit
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, emptiness, pack
from tamp_sampler_ros.perception.fitting.support_snapping import (
    SNAP,
    Base,
    base_of,
    lift_onto,
    snap_to_support,
    underpin,
)
from tamp_sampler_ros.perception.fitting.surfaces import reconstruct
from tamp_sampler_ros.perception.segmentation.colors import palette_of
from tamp_sampler_ros.perception.segmentation.foreground import Zones
from tamp_sampler_ros.perception.segmentation.regions import (
    covered_border,
    fill_holes,
    points_of,
    thin,
)
from tamp_sampler_ros.perception.segmentation.segments import segment
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.supports.layers import Layer
from tamp_sampler_ros.perception.tracking.track import GONE, STILL, Sighting, Track

SMALL = 0.06  # metres
CUT_OFF = 0.02  # metres under the greatest height of objects; what gets there goes on above it
BULGE = 0.012  # by which a real box or can may be out of true, for each metre that it is over SMALL


def _rank(view: View, labels: Labels, seen: Sighting) -> tuple[int, float]:
    """Least for what is easiest to take: what nothing covers, and of that the tallest."""
    covered = covered_border(view, labels, seen.pixels) / np.sqrt(len(seen.pixels))
    return round(2 * covered), -float(seen.points[:, 2].max())


def find_objects(
    color: Colors,
    zone: Zones,
    layer: Layer,
    tracks: Sequence[Track],
    settings: Settings,
) -> list[Sighting]:
    """What stands on a layer's supports, or on what is tracked, and is no fixture. Easiest first.

    A surface that is seen as it was keeps its shape.
    """
    view, level, fixtures = layer.view, layer.level, layer.solids
    tracks = tracks if layer.tilt is None else []
    segments, facets = segment(view, color, layer.own(zone), layer.unlike, level)
    if not segments:
        return []
    labels = np.zeros(zone.shape, np.int32)
    for number, part in enumerate(segments, 1):
        labels.ravel()[part.pixels] = number
    sightings, unchanged, covered, irregular, fixed = [], [], [], [], pack(fixtures)
    known = [track.thing for track in tracks if not track.holder]
    steady = [track for track in tracks if track.still and not track.thing.solid]
    bases = [Base.of(thing) for thing in known if thing.solid and emptiness(view, thing) <= GONE]
    bases += map(Base.of, fixtures)
    for part in segments:
        points = points_of(view, thin(part.body, 400))
        band = tolerance(view, float(view.depth.ravel()[part.body[len(part.body) // 2]]))
        if (size := np.ptp(points, axis=0).max()) > settings.max_object_size:
            continue
        if points[:, 2].max() > level + settings.max_object_size - CUT_OFF:
            continue
        off_fixtures = distances(fixed, points, False).min(0, initial=np.inf)
        if 2 * np.count_nonzero(off_fixtures < 2 * band) > len(points):
            continue
        if not layer.is_under(points) and off_fixtures.min() > SNAP:
            continue
        holes = fill_holes(view, labels, part.pixels)
        pixels, palette = np.append(part.pixels, holes), palette_of(color, part.body)
        if layer.is_furniture(pixels, points, palette, band):
            continue
        band += BULGE * max(size - SMALL, 0) * (not part.hollow)
        if same := [track.thing for track in steady if track.shift(len(pixels), points) < STILL]:
            unchanged.append(Sighting(same[0], pixels, points, palette, band, level))
            bases.append(Base.of(same[0]))
        elif thing := fit(view, labels, part, facets, points, band):
            sightings.append(Sighting(thing, pixels, points, palette, band, level))
            if not (facets.normal[part.facets, 2] > 0.9).any():
                covered.append(sightings[-1])
        else:
            irregular.append((np.append(part.body, holes), pixels, points, palette, band))
    for seen in sightings:
        seen.thing = lift_onto(seen.thing, [other.thing for other in sightings])
    for seen in sorted(covered, key=lambda seen: -seen.thing.xyz[2]):
        seen.thing = underpin(view, seen.thing, [other.thing for other in sightings])
    solids = sorted(sightings, key=lambda seen: bottom(seen.thing))
    standing = [Base.of(seen.thing) for seen in solids]
    for body, pixels, points, palette, band in sorted(
        irregular, key=lambda entry: entry[2][:, 2].min()
    ):
        base = base_of(points, bases + standing, level)
        if thing := reconstruct(view, labels, body, base):
            sightings.append(Sighting(thing, pixels, points, palette, band, level))
            bases.append(Base.of(thing))
    for seen in solids:
        seen.thing = snap_to_support(view, seen.thing, bases, level)
        bases.append(Base.of(seen.thing))
    sightings.sort(key=lambda seen: _rank(view, labels, seen))
    if (tilt := layer.tilt) is not None:
        for seen in sightings:
            seen.thing = seen.thing.moved(tilt @ seen.thing.pose)
            seen.points, seen.level = transform(tilt, seen.points), bottom(seen.thing)
    return unchanged + sightings
