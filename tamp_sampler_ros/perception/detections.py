"""What a user's own detector adds: categories, and objects that depth does not show."""

from collections.abc import Sequence

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import Length, Name, Posed
from tamp_sampler_ros.perception.fitting.solids import distances, pack, probes, solid
from tamp_sampler_ros.perception.tracking.track import Track


class Detection(Posed):
    """A box in the world frame, with the detector's class and, if it tracks, its id."""

    size: tuple[Length, Length, Length]
    category: Name | None = None
    id: Name | None = None


def merge(
    tracks: Sequence[Track], detections: Sequence[Detection], replace: bool
) -> tuple[dict[Track, SceneObject], list[SceneObject]]:
    """Give each track the category of the detection that fits it best, which it then keeps.

    Returns the boxes that `replace` the shapes of their tracks, and those that match no track.
    """
    boxes, extra, taken = {}, list[SceneObject](), set()
    for number, detection in enumerate(detections, 1):
        box = solid(detection.pose, detection.size, False)
        free = [track for track in tracks if track not in taken]
        overlaps = [_overlap(box, track.thing) for track in free]
        if max(overlaps, default=0) > 0:
            track = free[int(np.argmax(overlaps))]
            taken.add(track)
            track.category = detection.category or track.category
            if replace and not track.holder:
                boxes[track] = box
            continue
        name = f"detected_{detection.id or number}"
        while name in (thing.id for thing in extra):
            name += "_"
        attributes = {"category": detection.category} if detection.category else {}
        extra.append(box.model_copy(update={"id": name, "attributes": attributes}))
    return boxes, extra


def _overlap(box: SceneObject, thing: SceneObject) -> float:
    """Near 1 for an object that fills the box, and 0 for one whose middle is outside it."""
    points = probes(thing)
    if not shape_of(box).covers(box.pose, points.mean(0), 0.005):
        return 0.0
    inside = (distances(pack([box]), points, True) < 0.01).mean()
    sizes = np.linalg.norm(np.ptp(points, axis=0)), np.linalg.norm(np.ptp(probes(box), axis=0))
    return float(inside * min(sizes) / max(*sizes, 1e-6))
