"""Random scenes to train on: objects that stand packed, are stacked, or lie in a heap or a bin.

They are placed on a height map, which takes a hundredth of the time of a physics engine.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.geometry.rasteriser import Image, Lens, draw
from tamp_sampler_ros.geometry.triangles import join, prism
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, transform
from tamp_sampler_ros.training.segmentation.things import Thing, any_thing, block, package, vessel

CELL, CELLS = 0.004, 200  # metres, and along each side of the height map
REACH = 45  # cells from an object's middle to the edge of its own height map
BIN = (0.4, 0.6)  # metres of length; a smaller vessel is an object
LAYOUTS = {"blocks": 0.28, "packed": 0.32, "pile": 0.26, "bin": 0.14}  # with their chances
_OWN = Lens(2 * REACH + 1, 2 * REACH + 1, 1 / CELL, 1 / CELL, REACH, REACH)
_SPOTS = (np.indices((CELLS, CELLS)).T - CELLS // 2) * CELL
_SLOPES = np.argwhere(np.ones((7, 7))) / 3 - 1


class LaidThing(NamedTuple):
    """A thing at its `pose`. A `fixed` one is no object."""

    thing: Thing
    pose: Array
    fixed: bool = False


class _Heap:
    def __init__(self, random: Generator) -> None:
        self.random, self.placed = random, list[LaidThing]()
        self.heights = np.zeros((CELLS, CELLS), np.float32)

    def _window(self, xy: Array) -> tuple[Image, Array]:
        """The height map round the cell nearest to `xy`, and that cell's middle."""
        column, row = (
            np.rint(xy / CELL).astype(int).clip(REACH - CELLS // 2, CELLS // 2 - REACH - 1)
        )
        v, u = row + CELLS // 2, column + CELLS // 2
        return self.heights[v - REACH : v + REACH + 1, u - REACH : u + REACH + 1], _SPOTS[v, u]

    def _attitude(self, thing: Thing, lying: float) -> Array:
        """A pose with its middle at the origin: upright, or on one of its broader sides."""
        vertices = join(thing.parts)[0]
        pose, extent = np.eye(4), np.ptp(vertices, axis=0)
        if self.random.random() < lying:
            up = int((extent * self.random.uniform(0.8, 1.25, 3)).argmin())
            if thing.lying < 1 and up == 2 and extent[2] > 0.6 * extent[1]:
                up = 1
            pose[:3, :3] = np.roll(np.eye(3), 2 - up, axis=0)
            pose = from_xyz_rpy(rpy=(np.pi * (self.random.random() < 0.3), 0, 0)) @ pose
        pose = from_xyz_rpy(rpy=(0, 0, self.random.uniform(0, 2 * np.pi))) @ pose
        return pose @ from_xyz_rpy(-(vertices.min(0) + extent / 2))

    @staticmethod
    def _columns(thing: Thing, pose: Array) -> tuple[Image, Image]:
        """Its underside (infinite beside it) and its top, seen along z."""
        vertices, faces, _ = join(thing.parts)
        under, top, _ = draw(transform(pose, vertices) + np.array((0, 0, 1)), faces, _OWN, False)
        return under - 1, top - 1

    def drop(self, thing: Thing, pose: Array, xy: Array, rocking: tuple[float, ...] = ()) -> Array:
        """Lower it at `xy`. It tilts, by up to each of `rocking` in turn, so as to lie lowest."""
        ground, middle = self._window(xy)
        pose = from_xyz_rpy((*(xy - middle).clip(-CELL, CELL), 0)) @ pose
        for most in rocking:
            gaps = ground - self._columns(thing, pose)[0]
            cells = np.argwhere(gaps > -1)[::2]
            if len(cells):
                lifts = gaps[tuple(cells.T)] - most * CELL * _SLOPES @ (cells - REACH).T
                dy, dx = most * _SLOPES[(lifts.max(1) + 1e-4 * abs(_SLOPES).sum(1)).argmin()]
                pose[:3] = Rotation.from_rotvec((dy, -dx, 0)).as_matrix() @ pose[:3]
        under, top = self._columns(thing, pose)
        lift = max(float((ground - under).max()), -1.0)
        np.maximum(ground, np.where(under < 1, top + lift, 0), out=ground)
        self.placed.append(LaidThing(thing, from_xyz_rpy((*middle, lift)) @ pose))
        return self.placed[-1].pose

    def toss(self, thing: Thing, reach: Array, walled: bool) -> None:
        """Let it fall within `reach` of the middle. It slides off a high place, if it can."""
        near = np.s_[REACH - 10 : REACH + 11]
        for attempt in range(12):
            xy = self.random.uniform(-1, 1, 2) * reach * (1 if walled else 1 + 0.15 * attempt)
            if self._window(xy)[0][near, near].max() < self.random.uniform(
                0.02, 0.07 + attempt / 200
            ):
                self.drop(thing, self._attitude(thing, max(thing.lying, 0.8)), xy, (0.5, 0.3, 0.1))
                return

    def stand(self, thing: Thing, gap: float) -> None:
        """Put it on the table near the middle, `gap` metres from the others."""
        pose = self._attitude(thing, thing.lying)
        footprint = (self._columns(thing, pose)[0] < 1).astype(np.float32)
        clear = cv2.distanceTransform((self.heights == 0).view(np.uint8), cv2.DIST_L2, 3)
        blocked = cv2.filter2D((clear < gap / CELL + 0.5).astype(np.float32), -1, footprint) > 2.5
        cost = np.hypot(*(_SPOTS - self.random.normal(0, 0.04, 2)).T).T + blocked
        xy = _SPOTS.reshape(-1, 2)[cost.argmin()]
        if cost.min() < 1 and abs(xy).max() < (CELLS // 2 - REACH - 1) * CELL:
            self.drop(thing, pose, xy, (0.15,) if abs(pose[2, 2]) < 0.5 else ())

    def stack(self, thing: Thing) -> None:
        """Put it on or in one of the others, often in line with that."""
        odds = np.array([1 + 3 * placed.thing.hollow for placed in self.placed])
        base = self.placed[self.random.choice(len(odds), p=odds / odds.sum())]
        pose = self._attitude(thing, 0)
        below, own = (join(t.parts)[0] for t in (base.thing, thing))
        points = transform(base.pose, below)
        room = np.ptp(points, axis=0)[:2].min()
        if (
            np.ptp(own, axis=0)[:2].min() > (0.8 if base.thing.hollow else 1.5) * room
            or points[:, 2].max() > 0.18
        ):
            return
        xy = (points.min(0) + points.max(0))[:2] / 2
        if self.random.random() < 0.4 and base.pose[2, 2] > 0.999:
            pose[:3] = base.pose[:3, :3] @ pose[:3, :3].T @ pose[:3]
        self.drop(
            thing, pose, xy + self.random.normal(0, room * self.random.choice((0.02, 0.15)), 2)
        )

    def build(self) -> None:
        """A row or a tower of boxes that touch, with their faces flush or nearly so."""
        random, size = self.random, self.random.uniform(0.035, 0.09, 3)
        size = size if random.random() < 0.5 else np.full(3, random.uniform(0.04, 0.06))
        frame = from_xyz_rpy(rpy=(0, 0, random.uniform(0, 2 * np.pi)))
        x, y = random.uniform(-0.12, 0.05, 2)
        printed, play = random.choice((0.0, 0.0, 0.9)), random.choice((0, 0.002, 0.008))
        for _ in range(random.integers(1, 4)):
            own = size if random.random() < 0.6 else size * random.uniform(0.6, 1.6, 3)
            x += own[0] / 2
            for _ in range(random.choice((1, 1, 2, 3))):
                at = np.array((x, y + own[1] / 2 + random.normal(0, play), 0))
                thing = Thing([prism(False, own)], printed, 0.0)
                self.drop(thing, frame, transform(frame, at)[:2])
            x += own[0] / 2 + 0.0003


def random_scene(random: Generator, layout: str = "") -> list[LaidThing]:
    """Of one of LAYOUTS, or of any."""
    heap, layout = _Heap(random), layout or random.choice(list(LAYOUTS), p=list(LAYOUTS.values()))
    if (blocks := layout == "blocks") or layout == "packed":
        gap = random.choice((0, 0, 0.008, 0.02, 0.04))
        if random.random() < (0.7 if blocks else 0.1):
            heap.build()
        goods = package if random.random() < 0.22 else any_thing
        for _ in range(random.integers(4, 13)):
            thing = ((vessel if random.random() < 0.25 else block) if blocks else goods)(random)
            if heap.placed and random.random() < (0.4 if blocks else 0.3):
                heap.stack(thing)
            else:
                heap.stand(thing, gap)
        return heap.placed
    reach = np.full(2, random.uniform(0.04, 0.12))
    if layout == "bin":
        tote = vessel(random, random.uniform(*BIN), random.uniform(0.08, 0.2))
        heap.placed.append(LaidThing(tote, from_xyz_rpy((0, 0, -0.003)), True))
        reach = np.maximum(tote.parts[0][0][-4:, :2].max(0) - 0.07, 0.03)
        reach *= random.uniform(0.6, 1)
    twin = any_thing(random) if random.random() < 0.08 else None
    for _ in range(random.integers(4, 8 + int(90 * reach.mean()))):
        heap.toss(twin or any_thing(random), reach, layout == "bin")
    return heap.placed
