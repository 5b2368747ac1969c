"""Change detection: what looks as it did a few frames ago need not be segmented and fitted again.

The foreground of a *key frame* is cut into blobs of things that lie close together in the image. A
later frame leaves out each blob in which no outline has shifted and no patch has come or gone.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image, Labels
from tamp_sampler_ros.jit import kernel
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.perception.camera.view import Colors, View, tolerance
from tamp_sampler_ros.perception.segmentation.colors import SAME_PAINT, SHADED, contrast
from tamp_sampler_ros.perception.segmentation.foreground import ABOVE, OFF, Zones
from tamp_sampler_ros.perception.tracking.track import STILL, Track

KEY_FRAMES, KEY_SECONDS = 4, 0.12  # after either, the whole of a frame is segmented again
SHIFT = 0.6 * STILL  # metres by which noise moves the middle of an outline, or its mean depth
FLICKER = 0.02  # the share of an object's pixels that noise alters, beside some of its outline
PATCH, OUTLINE, NEARBY = (np.ones((side, side), np.uint8) for side in (3, 5, 9))
"""In images of half the size: the least change, the blur round an object, and what joins a blob."""


class _Images(NamedTuple):
    """A key frame, at half the size but for `color`. `owners` are labels, grown over their blur."""

    zone: Zones
    depth: Image
    color: Colors
    owners: Labels
    blobs: Labels


@kernel
def _compare(
    view: View, color: Colors, zone: Zones, key: _Images, count: int
) -> tuple[NDArray, Flags]:
    """The pixels that differ from the key frame, and which of `count` owners have shifted."""
    differs, sums = np.zeros(key.zone.shape, np.uint8), np.zeros((count, 2, 4))
    covered, altered = np.zeros((2, count))
    for v in range(key.zone.shape[0]):
        for u in range(key.zone.shape[1]):
            before, now, owner = key.zone[v, u], zone[2 * v, 2 * u], key.owners[v, u]
            if before != ABOVE and now != ABOVE:
                continue
            if before == OFF or now == OFF:
                covered[owner] += 1 if now == OFF else -1
                differs[v, u] = now == ABOVE and not owner
                continue
            depth = view.depth[2 * v, 2 * u]
            deeper = abs(depth - key.depth[v, u]) > 3 * tolerance(view, depth)
            tint, light = contrast(color[2 * v, 2 * u], key.color[2 * v, 2 * u])
            repainted = tint > SAME_PAINT or not SHADED < light < 1 / SHADED
            differs[v, u] = deeper or repainted
            altered[owner] += deeper or repainted
            now = now if deeper or repainted else before  # a low part flickers between zones
            for side, (kind, z) in enumerate(((before, key.depth[v, u]), (now, depth))):
                if kind == ABOVE:
                    for k, term in enumerate((1.0, 2.0 * u, 2.0 * v, np.float64(z))):
                        sums[owner, side, k] += term
    shifted = np.ones(count, np.bool_)
    for owner in range(count):
        a, b = sums[owner, 0], sums[owner, 1]
        noise = min(FLICKER * a[0] + 2 * np.sqrt(a[0]), a[0])
        if max(altered[owner], abs(covered[owner]) / 2) < noise and b[0]:
            pixels = np.hypot(b[1] / b[0] - a[1] / a[0], b[2] / b[0] - a[2] / a[0])
            across, along = pixels * a[3] / a[0] / view.lens.fx, abs(b[3] / b[0] - a[3] / a[0])
            shifted[owner] = max(across, along) > SHIFT
    return differs, shifted


@kernel
def _members(key: _Images, owners: int, blobs: int) -> Flags:
    members = np.zeros((owners, blobs), np.bool_)
    for v in range(key.zone.shape[0]):
        for u in range(key.zone.shape[1]):
            members[key.owners[v, u], key.blobs[v, u]] = True
    return members[1:]


@kernel
def _without(zone: Zones, owners: Labels, left_out: Flags) -> Zones:
    result = zone.copy()
    for v in range(zone.shape[0]):
        for u in range(zone.shape[1]):
            if left_out[owners[v >> 1, u >> 1]]:
                result[v, u] = OFF
    return result


class KeyFrame:
    """A frame that was segmented as a whole. Label i marks `tracks[i - 1]`."""

    def __init__(
        self,
        view: View,
        color: Colors,
        zone: Zones,
        labels: Labels,
        tracks: Sequence[Track],
        stamp: float,
    ) -> None:
        self._depth, self._zone, self._labels = view.depth, zone, labels[::2, ::2].astype(np.uint16)
        self._color = color.copy()  # the caller may use its image again
        self._tracks, self._stamp, self._age = list(tracks), stamp, 0
        self._changed = np.array([track.is_new for track in tracks], bool)

    @cached_property
    def _blobs(self) -> tuple[_Images, Flags]:
        """Its images, and for each track the blobs that it lies in."""
        zone, depth, own = self._zone[::2, ::2].copy(), self._depth[::2, ::2].copy(), self._labels
        owners = np.where(own > 0, own, cv2.dilate(own, OUTLINE)).astype(np.int32)
        occupied = ((zone == ABOVE) | (own > 0)).view(np.uint8)
        count, blobs = cv2.connectedComponents(cv2.dilate(occupied, NEARBY))
        images = _Images(zone, depth, self._color, owners, np.asarray(blobs, np.int32))
        return images, _members(images, len(self._tracks) + 1, count)

    def unchanged(
        self, view: View, color: Colors, zone: Zones, stamp: float, current: Sequence[Track]
    ) -> tuple[list[Track], Zones]:
        """The tracks that look in the next frame as they did here, and its `zone` without them."""
        self._age += 1
        recent = self._age < KEY_FRAMES and 0 <= stamp - self._stamp < KEY_SECONDS
        if not recent or zone.shape != self._zone.shape:
            return [], zone
        key, members = self._blobs
        differs, shifted = _compare(view, color, zone, key, len(self._tracks) + 1)
        busy = np.zeros(members.shape[1], bool)
        busy[key.blobs[cv2.dilate(cv2.erode(differs, PATCH), NEARBY).view(bool)]] = True
        changed = self._changed
        changed |= shifted[1:] | np.array([not (t.still and t.pixels) for t in self._tracks], bool)
        changed |= np.array([track not in current for track in self._tracks], bool)
        busy |= members[changed].any(0)
        while (more := members[:, busy].any(1) & ~changed).any():  # a track may join two blobs
            changed |= more
            busy |= members[more].any(0)
        tracks = [track for track, again in zip(self._tracks, changed, strict=True) if not again]
        return tracks, _without(zone, key.owners, np.append(False, ~changed))
