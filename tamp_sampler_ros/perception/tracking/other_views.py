"""Objects seen from another viewpoint than the one that their shape was made from.

Two cameras never agree to the millimetre, and each sees another side. So a shape stays exactly as
it is until a camera finds its own earlier measurement wrong, or shows a part that the shape lacks.
"""

from collections.abc import Sequence
from math import dist

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import View, disagreement, project, tolerance
from tamp_sampler_ros.perception.fitting.solids import distances, pack, probes
from tamp_sampler_ros.perception.mapping.field_of_view import unseen_part
from tamp_sampler_ros.perception.segmentation.colors import could_be_part
from tamp_sampler_ros.perception.segmentation.regions import points_of, thin
from tamp_sampler_ros.perception.tracking.fusion import fuse
from tamp_sampler_ros.perception.tracking.track import (
    GONE,
    GROWN,
    MISMATCH,
    STILL,
    Observation,
    Sighting,
    Track,
)

FITS = 0.95  # the share of measured points that a shape must explain to be kept
HOLLOW = 0.08  # the share of a shape's place that may be seen empty for it to be kept
MOST_EVIDENCE = 4  # frames that are kept for one object


@kernel
def contradiction(view: View, points: Array, slack: float) -> tuple[float, float]:
    """The shares of world points that the camera sees past, and that it sees a surface at.

    It must see past everything within `slack` metres of a point.
    """
    past = there = 0
    for i in range(len(points)):
        v, u, depth = project(view, points[i, 0], points[i, 1], points[i, 2])
        if v < 0 or view.depth[v, u] == 0:
            continue
        band = slack + 1.5 * tolerance(view, depth)
        reach, nearest = max(int(slack * view.lens.fx / depth), 2), np.inf
        for row in (max(v - reach, 0), v, min(v + reach, view.lens.height - 1)):
            for column in (max(u - reach, 0), u, min(u + reach, view.lens.width - 1)):
                if view.depth[row, column] > 0:
                    nearest = min(nearest, view.depth[row, column])
        past += nearest > depth + band
        there += nearest <= depth + band and view.depth[v, u] > depth - band
    return past / len(points), there / len(points)


def measured(track: Track) -> Array:
    """Points that were seen on it, and not guessed. After a carry, those of its shape must do."""
    if not track.evidence:
        return probes(track.thing)
    return thin(np.concatenate([seen.points for seen in track.evidence]), 200)


def is_pushed(view: View, track: Track, seen: Sighting) -> bool:
    """Whether its anchors fit the depth clearly better when moved as their middle seems to have."""
    anchors = track.aspect.anchors
    if anchors is None or not STILL < track.shift(len(seen.pixels), seen.points) < np.inf:
        return False
    moved = anchors + (seen.points.mean(0) - anchors.mean(0)) * (1, 1, 0)
    return disagreement(view, moved) < 0.7 * disagreement(view, anchors)


def _on(thing: SceneObject, points: Array, slack: float) -> float:
    """The share of the points that are within `slack` of its surface."""
    return float((abs(distances(pack([thing]), thin(points, 200), False)) < slack).mean())


def _improve(view: View, track: Track, seen: Sighting) -> None:
    """Keep its shape if that explains the sighting; else take the new one, or fuse the two."""
    old, new, slack = track.thing, seen.thing, seen.band + MISMATCH
    whole = unseen_part(view, seen.pixels, seen.level) is None
    whole &= len(seen.pixels) > 0.9 * sum(map(len, track.pixels))
    earlier, track.aspect.used = track.evidence, len(seen.pixels)
    fits = _on(old, seen.points, slack) > FITS
    fits &= contradiction(view, probes(old), MISMATCH / 2)[0] < HOLLOW
    if fits and not (whole and track.unseen):
        return
    covers = _on(new, measured(track), max(slack, track.slack)) > FITS
    covers &= all(contradiction(e.view, probes(new), MISMATCH / 2)[0] < HOLLOW for e in earlier)
    if covers and (new.solid or (whole and track.unseen is not None)):
        track.thing, track.placed = new, False
    elif not earlier or not (fused := fuse(old, new, [view, *(e.view for e in earlier)])):
        return
    else:
        track.thing = fused
    track.evidence = [*earlier[: MOST_EVIDENCE - 1], Observation(view, seen.points, seen.band)]
    track.source, track.looks, track.occluded = track.aspect.viewpoint, 1, None
    if whole:
        track.unseen = None


def _is_its_far_side(track: Track, seen: Sighting, gaps: Array) -> bool:
    """Whether a sighting that a shape hardly explains touches it, and has its colour."""
    near = dist(seen.thing.xyz, track.thing.xyz) < max(shape_of(track.thing).extent)
    touches = (gaps < seen.band + MISMATCH).mean() > 0.05
    return near and touches and not track.pixels and could_be_part(seen.palette, track.palette)


def _is_its_whole(track: Track, seen: Sighting) -> bool:
    """Whether a sighting takes in what was seen of an object that the image's edge has cut."""
    if not (track.unseen and track.from_elsewhere) or track.pixels:
        return False
    within = distances(pack([seen.thing]), measured(track), True) < 2 * track.slack
    return bool(within.mean() > 0.6) and could_be_part(seen.palette, track.palette)


def recognise(
    view: View, seen: Sighting, standing: Sequence[Track], gaps: Array, may_change: Sequence[Track]
) -> bool:
    """Give a sighting to those of the `standing` objects that it shows, if they were shaped from
    elsewhere. `gaps` are from each of them to some of its points, and negative inside.
    """
    near = gaps < seen.band + np.array([[track.slack] for track in standing])
    share = np.bincount(abs(gaps).argmin(0), near.any(0), len(standing)) / near.shape[1]
    track, owners = standing[best := int(share.argmax())], np.flatnonzero(share > 0.15).tolist()
    if len(owners) < 2 and (cut := [t for t in standing if _is_its_whole(t, seen)]):
        track = cut[0] if not len(owners) else track
    if not track.from_elsewhere:
        return False
    alike = could_be_part(seen.palette, track.palette)
    same = _is_its_far_side(track, seen, gaps[best]) or _is_its_whole(track, seen)
    if share.sum() < (0.5 if alike else 0.8) and not same:
        return False
    if len(owners) > 1:
        share_out(view, seen, [standing[i] for i in owners])
        return True
    aspect, first = track.aspect, not track.pixels
    if first and is_pushed(view, track, seen):
        return False
    aspect.pixels.append(seen.pixels)
    if first and (aspect.anchors is None or len(seen.pixels) > GROWN * aspect.area):
        aspect.anchors, aspect.area = seen.points, len(seen.pixels)
    if first and len(seen.pixels) > GROWN * aspect.used and track in may_change:
        _improve(view, track, seen)
    return True


def share_out(view: View, seen: Sighting, tracks: Sequence[Track]) -> None:
    """Give each pixel of a segment to the nearest of some objects that touch."""
    gaps = distances(pack([track.thing for track in tracks]), points_of(view, seen.pixels), False)
    nearest = abs(gaps).argmin(0)
    for number, track in enumerate(tracks):
        if len(pixels := seen.pixels[nearest == number]):
            track.pixels.append(pixels)


def disputed(view: View, tracks: Sequence[Track]) -> bool:
    """Whether the camera sees through most of those objects that it has in sight."""
    verdicts = [contradiction(view, measured(track), track.slack) for track in tracks]
    wrong = sum(past > GONE for past, _ in verdicts)
    return wrong > sum(past <= GONE < there for past, there in verdicts)
