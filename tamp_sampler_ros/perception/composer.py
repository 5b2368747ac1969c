"""Tracks, the table and everything else that was measured, as one scene."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute, Scene, SceneObject
from tamp_sampler_ros.perception.colors import color_name
from tamp_sampler_ros.perception.detections import Detection, merge
from tamp_sampler_ros.perception.obstacles import CELL, cells, named, shadow, unexplained
from tamp_sampler_ros.perception.raster import Labels
from tamp_sampler_ros.perception.regions import points_of, thin
from tamp_sampler_ros.perception.seating import seat
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.solids import bottom, distances, pack, probes
from tamp_sampler_ros.perception.support import AROUND, BELOW
from tamp_sampler_ros.perception.table import Table
from tamp_sampler_ros.perception.tracking import IN_HAND, Track
from tamp_sampler_ros.perception.view import View, hidden
from tamp_sampler_ros.robot.cell import Cell


def _attributes(thing: SceneObject, track: Track | None) -> dict[str, Attribute]:
    found: dict[str, Attribute] = {"shape": thing.shape if thing.solid else "other"}
    if track is not None:
        found["color"] = color_name(track.rgb)
        if track.category:
            found["category"] = track.category
    extent = thing.extent if thing.solid else np.ptp(probes(thing), axis=0) + thing.resolution
    sizes = {"length": max(extent[:2]), "width": min(extent[:2]), "height": extent[2]}
    if thing.radius is not None:
        sizes["radius"] = thing.radius
    return found | {name: round(float(size), 4) for name, size in sizes.items()} | thing.attributes


class Composer:
    """Remembers the obstacles of earlier frames for as long as their place is hidden."""

    def __init__(self, cell: Cell | None, settings: Settings) -> None:
        self._settings = settings
        self._fixtures = [f for f in cell.file.fixtures if f.solid] if cell else []
        self._workspace = cell.file.workspace if cell else None
        self._earlier: dict[str, Array] = {}

    def compose(
        self,
        view: View,
        zone: NDArray[np.uint8],
        table: Table,
        tracks: Sequence[Track],
        detections: Sequence[Detection],
    ) -> tuple[Scene, Labels]:
        """Objects come first, then the table, hidden space and obstacles."""
        level, labels = table.level, np.zeros(zone.shape, np.int32)
        bases = list(self._fixtures)
        standing = [track for track in tracks if track.thing.solid and not track.holder]
        for track in sorted(standing, key=lambda track: bottom(track.thing)):
            track.thing = seat(view, track.thing, bases, level)
            bases.append(track.thing)
        boxes, extra = merge(tracks, detections, self._settings.detections == "objects")
        shapes = [boxes.get(track, track.thing) for track in tracks] + extra
        held = [track.holder for track in tracks] + [None] * len(extra)
        solids = pack([thing for thing in shapes if thing.solid] + self._fixtures)
        slack = [
            IN_HAND * bool(arm) for thing, arm in zip(shapes, held, strict=True) if thing.solid
        ]
        slack += [0.005] * len(self._fixtures)
        for label, track in enumerate(tracks, 1):
            for pixels in track.pixels:
                labels.ravel()[pixels] = label
        loose = unexplained(view, zone, solids, np.array(slack, float))
        owner, shadows = labels.ravel()[loose], []
        for label, track in enumerate(tracks, 1):
            if track.pixels and not shapes[label - 1].solid:
                ours = owner == label
                own = self._obstacle(
                    view, track.id, points_of(view, loose[ours]), CELL, level, solids
                )
                shapes[label - 1] = track.thing = own or track.thing
                loose, owner = loose[~ours], owner[~ours]
            area = sum(map(len, track.pixels))
            if area and not track.holder and (track.shadow is None or area > 0.9 * track.area):
                points = points_of(view, thin(np.concatenate(track.pixels), 200))
                track.shadow = shadow(view, labels, label, points, solids, level)
            if track.shadow is not None:
                names = {"id": f"behind_{track.id}", "hidden_by": track.id}
                shadows.append(track.shadow.model_copy(update=names))
        things = [
            thing.model_copy(
                update={
                    "id": track.id if track else thing.id,
                    "held_by": arm,
                    "clearable": self._settings.clearable and thing.solid,
                    "attributes": _attributes(thing, track),
                }
            )
            for thing, arm, track in zip(shapes, held, [*tracks, *[None] * len(extra)], strict=True)
        ]
        rest = [
            (
                "clutter",
                self._obstacle(view, "clutter", points_of(view, loose), CELL, level, solids),
            )
        ]
        for name, kind, cell, stride in (
            ("surroundings", AROUND, 0.04, 2),
            ("below_table", BELOW, 0.1, 6),
        ):
            rows, columns = np.nonzero(zone[::stride, ::stride] == kind)
            points = points_of(view, ((rows * zone.shape[1] + columns) * stride).astype(np.int32))
            if self._fixtures:
                points = points[distances(pack(self._fixtures), points, False).min(0) > 0.015]
            # Cells under the table start below its top, so that none can stick out of it.
            base = level - 0.01 * (kind == BELOW)
            rest.append((name, self._obstacle(view, name, points, cell, base, solids)))
        self._earlier = {
            name: self._earlier[name]
            for name in self._earlier
            if name in {*dict(rest), *(t.id for t in tracks)}
        }
        objects = (*things, *table.objects(), *shadows, *named(rest))
        return Scene.model_construct(objects=objects), labels

    def _obstacle(
        self, view: View, name: str, points: Array, cell: float, level: float, solids: Array
    ) -> SceneObject | None:
        """Cells for `points`, and for the earlier ones of that name that cannot be seen now."""
        if (earlier := self._earlier.pop(name, None)) is not None:
            earlier = earlier[hidden(view, earlier, 2 * cell)]
            apart = distances(solids, earlier, False).min(0, initial=np.inf) > 1.5 * CELL
            points = np.vstack((points, earlier[apart]))
        if (box := self._workspace) is not None:
            points = points[
                ((points > np.subtract(box.min, 0.1)) & (points < np.add(box.max, 0.1))).all(1)
            ]
        if (thing := cells(points, cell, level)) is not None:
            self._earlier[name] = probes(thing)
        return thing
