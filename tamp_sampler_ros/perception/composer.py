"""Tracks, the table and everything else that was measured, as one scene."""

from collections.abc import Container, Sequence

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute, Scene, SceneObject
from tamp_sampler_ros.perception.camera.view import View
from tamp_sampler_ros.perception.detections import Detection, merge
from tamp_sampler_ros.perception.fitting.solids import Solids, bottom, distances, pack
from tamp_sampler_ros.perception.fitting.support_snapping import Base, snap_to_support
from tamp_sampler_ros.perception.mapping.field_of_view import unseen_part
from tamp_sampler_ros.perception.mapping.obstacles import CELL, cells, unexplained
from tamp_sampler_ros.perception.mapping.occluded_volumes import occluded_volume
from tamp_sampler_ros.perception.segmentation.colors import color_name
from tamp_sampler_ros.perception.segmentation.foreground import AROUND, BELOW, Zones
from tamp_sampler_ros.perception.segmentation.regions import Pixels, points_of, reliable, thin
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.supports.bins import Bin
from tamp_sampler_ros.perception.supports.furniture import Furniture
from tamp_sampler_ros.perception.tracking.track import IN_HAND, Track
from tamp_sampler_ros.robot.cell import Cell

LARGE = 150  # of every other pixel; less than this hides nothing worth keeping clear of
FAR = (("surroundings", AROUND, 0.04, 2), ("below_table", BELOW, 0.1, 6))
"""Each obstacle's name, zone, cell size, and step between the pixels that are read."""


def _attributes(thing: SceneObject, track: Track | None) -> dict[str, Attribute]:
    found: dict[str, Attribute] = {"shape": thing.shape}
    if track is not None:
        found["color"] = color_name(track.rgb)
        if track.category:
            found["category"] = track.category
    extent = shape_of(thing).extent
    sizes = {"length": max(extent[:2]), "width": min(extent[:2]), "height": extent[2]}
    if thing.radius is not None:
        sizes["radius"] = thing.radius
    return found | {name: round(float(size), 4) for name, size in sizes.items()} | thing.attributes


def _as_bin(piece: Bin) -> SceneObject:
    marks = {"color": color_name(piece.rgb.astype(float)), "category": "bin"}
    return piece.solid.model_copy(update={"attributes": _attributes(piece.solid, None) | marks})


def _slack(track: Track) -> float:
    """The metres by which it may be off where the camera at hand sees it."""
    return IN_HAND if track.holder else track.slack * track.from_elsewhere


def _behind(name: str, owner: str, space: SceneObject | None) -> list[SceneObject]:
    return [space.model_copy(update={"id": name, "hidden_by": owner})] if space else []


def _obstacle(name: str, points: Array, cell: float, level: float) -> list[SceneObject]:
    thing = cells(points, cell, level)
    return [thing.model_copy(update={"id": name})] if thing else []


def _far(view: View, zone: Zones, kind: int, stride: int, solids: Solids, level: float) -> Array:
    """The points that are beside, high above or below the table."""
    rows, columns = np.nonzero(zone[::stride, ::stride] == kind)
    pixels = ((rows * zone.shape[1] + columns) * stride).astype(np.int32)
    points = points_of(view, reliable(view, pixels, -np.inf))
    points = points[distances(solids, points, False).min(0, initial=1) > IN_HAND + 0.005]
    if kind == BELOW:  # so that no cell sticks out of the table
        points[:, 2] = np.minimum(points[:, 2], level - 0.011)
    return points


class Composer:
    def __init__(self, cell: Cell | None, settings: Settings) -> None:
        self._settings = settings
        self._workspace = cell.file.workspace if cell else None

    def compose(
        self,
        view: View,
        zone: Zones,
        furniture: Furniture,
        tracks: Sequence[Track],
        detections: Sequence[Detection],
        unchanged: Container[Track],
        blur: float,
    ) -> tuple[Scene, Labels, Array]:
        """Objects come first, then the table, hidden space and obstacles.

        The camera's pose may be `blur` metres off. Also returns the points that are on no solid.
        """
        grounds, table, labels = furniture.grounds, furniture.table, np.zeros(zone.shape, np.int32)
        level = (furniture.main or grounds[0]).level if grounds else 0.0
        pieces = furniture.solids()
        bases = [Base.of(thing) for thing in (*furniture.fixtures, *pieces)]
        for track in sorted(tracks, key=lambda track: bottom(track.thing)):
            if not track.holder:
                if not (track.from_elsewhere and track.evidence):
                    track.thing = snap_to_support(view, track.thing, bases, track.level)
                bases.append(Base.of(track.thing))
        boxes, extra = merge(tracks, detections, self._settings.detections == "objects")
        shapes = [(boxes.get(t, t.thing), _slack(t)) for t in tracks]
        shapes += [(thing, 0.005) for thing in (*extra, *furniture.fixtures)]
        shapes += [(thing, 0.003) for thing in pieces]
        shapes += [(table.solid, 0.0)] if table and blur else []
        solids = pack([thing for thing, _ in shapes])
        for label, track in enumerate(tracks, 1):
            for pixels in track.pixels:
                labels.ravel()[pixels] = label
        slack = np.array([more for _, more in shapes], float) + blur
        loose = unexplained(
            view, zone, labels, solids, slack, min([level, *(ground.level for ground in grounds)])
        )
        things, hidden = [], []
        for label, track in enumerate(tracks, 1):
            if track.holder and not track.thing.solid:  # it is no obstacle to itself if it swings
                loose = loose[labels.ravel()[loose] != label]
            area = 0 if track in unchanged else sum(map(len, track.pixels))
            fresh = track.occluded is None or (area > 0.9 * track.area and not track.from_elsewhere)
            if area and not track.holder and fresh:
                pixels = np.concatenate(track.pixels)
                points = points_of(view, thin(pixels, 200))
                track.occluded = occluded_volume(view, labels, label, points, solids, track.level)
                if not track.from_elsewhere and len(track.evidence) < 2:
                    track.unseen = None if track.placed else unseen_part(view, pixels, track.level)
            things.append(self._finished(boxes.get(track, track.thing), track))
            hidden += _behind(f"behind_{track.id}", track.id, track.occluded)
            hidden += _behind(f"beyond_{track.id}", track.id, track.unseen)
        things += [self._finished(thing, None) for thing in extra]
        over = self._within(points_of(view, loose))
        rest, measured = (
            self._clutter(view, over, loose, labels, solids, level, len(grounds) == 1),
            [over],
        )
        for name, kind, cell, stride in FAR:
            measured.append(self._within(_far(view, zone, kind, stride, solids, level)))
            rest += _obstacle(name, measured[-1], cell, level - 0.01)
        things += [_as_bin(piece) for piece in furniture.bins if piece.name]
        fixed = [*(table.objects() if table else ()), *(o for o in pieces if not o.wall)]
        objects = (*things, *fixed, *hidden, *rest)
        return Scene.model_construct(objects=objects), labels, np.vstack(measured)

    def _within(self, points: Array) -> Array:
        """Those that are in the workspace, or nearly."""
        if (box := self._workspace) is None:
            return points
        return points[np.maximum(box.min - points, points - box.max).max(1, initial=0) < 0.1]

    def _finished(self, thing: SceneObject, track: Track | None) -> SceneObject:
        fields: dict[str, object] = {"id": track.id, "held_by": track.holder} if track else {}
        clearable = self._settings.clearable
        attributes = _attributes(thing, track)
        if track and track.unseen:  # its size is not known, so no carry of it can be checked
            fields["fixed"], attributes["partly_out_of_view"], clearable = True, True, False
        return thing.model_copy(update={"clearable": clearable, "attributes": attributes, **fields})

    def _clutter(
        self,
        view: View,
        over: Array,
        loose: Pixels,
        labels: Labels,
        solids: Solids,
        level: float,
        alone: bool,
    ) -> list[SceneObject]:
        """The rest of what is over the table, and the space behind its large pieces.

        That space reaches down to `level`, so it is left to the map unless the table is `alone`.
        """
        if not (found := _obstacle("clutter", over, CELL, level)):
            return []
        nameless = loose[labels.ravel()[loose] == 0]
        if len(nameless) > LARGE and alone:
            mask = np.zeros(labels.shape, np.uint8)
            mask.ravel()[nameless] = mask.ravel()[nameless + 1] = 1
            pieces = np.asarray(cv2.connectedComponents(mask)[1], np.int32)
            sizes = np.bincount(piece_of := pieces.ravel()[nameless])
            for number, piece in enumerate(np.flatnonzero(sizes > LARGE).tolist(), 1):
                points = points_of(view, thin(nameless[piece_of == piece], 200))
                space = occluded_volume(view, pieces, piece, points, solids, level)
                found += _behind(f"behind_clutter_{number}", "clutter", space)
        return found
