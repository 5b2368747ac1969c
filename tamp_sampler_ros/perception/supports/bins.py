"""A bin or a tote: its four walls, which may slope, and its floor."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View, point_at, tolerance
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.supports.planes import is_paint, painted_like

LEAST_SIZE = 0.25, 0.17, 0.06  # metres of length, width and depth; a smaller container is an object
WIDE_SIZE = 0.38, 0.3, 0.025  # likewise for a shallow one
THICKEST = 0.08  # metres of wall in the scene, which takes in a wall's slope and its flange
RIBS = 0.012  # metres by which a wall may stand out of its plane, where it has its own colour
FILLET = 0.04  # metres, the radius with which its faces may run into one another
FLANGE = 0.025  # metres outside and below its rim, up to which there is more of the bin
LONG = 0.2  # metres from which a strip along a wall, in much of its paint, is of that wall
SUNK = 0.02  # metres under its floor at which a point is still in it
OUTWARD = np.array([(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)])
"""The directions of its four sides."""
STRUCTURE = 255
Owners = NDArray[np.uint8]
"""For each pixel, the number of the support that it is over, or STRUCTURE for a wall."""


def is_large(length: float, width: float, depth: float) -> bool:
    """Whether a container of that size is a bin, and no object."""
    size = max(length, width), min(length, width), depth
    return any(np.greater(size, least).all() for least in (LEAST_SIZE, WIDE_SIZE))


def is_bin_sized(thing: SceneObject) -> bool:
    """Whether it is a large rectangular container that is open to the top."""
    if thing.shape != "container" or thing.round or thing.pose[2, 2] < 0.8:
        return False
    return is_large(*thing.extent)


@small
def _in_fillet(a: float, b: float, band: float) -> bool:
    """Whether a point at those distances from two faces is on the curve between them."""
    return max(a, b) < FILLET and np.hypot(FILLET - a, FILLET - b) > FILLET - band


@kernel
def _claim(
    view: View,
    color: Colors,
    bin_T_world: Array,
    sides: Array,
    height: float,
    rgb: Colors,
    slack: float,
    owners: Owners,
    number: int,
) -> None:
    t, inner, slope, outer = bin_T_world, sides[0], sides[1], sides[2]
    across = 1 / np.sqrt(1 + slope * slope)
    for v in range(view.lens.height):
        for u in range(view.lens.width):
            a, b, c = point_at(view, v, u)
            x = t[0, 0] * a + t[0, 1] * b + t[0, 2] * c + t[0, 3]
            y = t[1, 0] * a + t[1, 1] * b + t[1, 2] * c + t[1, 3]
            i, k, x, y = int(x > 0), 2 + int(y > 0), abs(x), abs(y)
            beyond = max(x - outer[i], y - outer[k])
            if beyond > FLANGE + slack or view.depth[v, u] == 0:
                continue
            z, band = t[2, 0] * a + t[2, 1] * b + t[2, 2] * c + t[2, 3], slack
            band += 1.5 * tolerance(view, view.depth[v, u])
            if z > height + RIBS + band or z < -SUNK - band:
                if z > 0 and beyond < 0:
                    owners[v, u] = number
                continue
            x = (inner[i] + slope[i] * z - x) * across[i]
            y = (inner[k] + slope[k] * z - y) * across[k]
            gap, is_wall = min(x, y), False
            if gap < FILLET:
                is_wall = is_paint(color[v, u], rgb)
                if beyond > band:
                    is_wall &= z > height - FLANGE or (beyond < RIBS and z > band)
                elif gap < band:
                    is_wall |= gap < 0.5 * band and (z < height + band)
                else:
                    is_wall &= gap < RIBS or _in_fillet(gap, z, band) or _in_fillet(x, y, band)
            if is_wall or gap > 0 or (beyond < 0 and z > height):
                owners[v, u] = STRUCTURE if is_wall else number


@dataclass(eq=False)
class Bin:
    """`pose` is at the middle of its floor, with z towards the rim, which is `height` above.

    For each of OUTWARD, `sides` has the distance to the wall's foot, the wall's slope, and the
    distance to the rim's outer edge. `measured` flags those sides that were seen, and then the
    floor; the others are put where the camera can no longer see. `samples` are on its walls.
    One without a `name` is a fixture, and is not listed again.
    """

    pose: Array
    sides: Array
    height: float
    rgb: Colors
    measured: Flags
    samples: Array
    name: str = ""

    @classmethod
    def of(cls, box: SceneObject, rgb: Colors, samples: Array) -> "Bin":
        """From a rectangular container."""
        (length, width, height), wall = box.extent, box.wall or 0.0
        outer = np.repeat((length / 2, width / 2), 2)
        pose = box.pose @ from_xyz_rpy((0, 0, wall - height / 2))
        sides = np.array([outer - wall, np.zeros(4), outer])
        return cls(pose, sides, height - wall, rgb, np.ones(5, bool), samples)

    @property
    def level(self) -> float:
        return float(self.pose[2, 3])

    @property
    def middle(self) -> Array:
        return np.asarray(self.pose[:3, 3] + self.pose[:3, 2] * self.height / 2)

    @property
    def slopes(self) -> bool:
        return bool(self.pose[2, 2] < 1 - 1e-9)

    @property
    def solid(self) -> SceneObject:
        return self._container.model_copy(update={"id": self.name})

    @cached_property
    def _container(self) -> SceneObject:
        """The container whose inside is as wide as the floor, and whose walls reach the rim."""
        inner, _, outer = self.sides
        wall = round(float(np.clip((outer - inner).max(), 0.004, THICKEST)), 4)
        size = (inner[0] + inner[1] + 2 * wall, inner[2] + inner[3] + 2 * wall, self.height + wall)
        box = solid(self.pose @ from_xyz_rpy((0, 0, (self.height - wall) / 2)), size, False, wall)
        return box.model_copy(update={"fixed": True, "clearable": False})

    def room(self, points: Array, above: float = FLANGE) -> Array:
        """How far inside its walls each world point is. It is -inf under the floor, and
        further than `above` over the rim."""
        local, (inner, slope, _) = transform(invert(self.pose), points), self.sides
        gaps = (inner + slope * local[:, 2:] - local[:, :2] @ OUTWARD.T).min(1)
        return np.where((local[:, 2] > -SUNK) & (local[:, 2] < self.height + above), gaps, -np.inf)

    def is_part(self, points: Array, palette: Colors) -> bool:
        """Whether a segment is a rib, a lip or a curve of it that its shape leaves out."""
        alike, room = painted_like(palette, self.rgb).mean(), self.room(points, 2 * FLANGE)
        height = (points - self.pose[:3, 3]) @ self.pose[:3, 2]
        reach = FLANGE + RIBS * (np.ptp(points, axis=0).max() > LONG / 2)
        flush = (abs(room) < reach) | ((room > 0) & (room < 3 * FILLET) & (height < RIBS))
        if alike > 0.8 and flush.mean() > 0.8:
            return True
        curved = (room > -2 * FILLET) & ((room < FLANGE) | (room + height < 2.5 * FILLET))
        return bool(alike > 0.5 and curved.mean() > 0.8 and np.ptp(points, axis=0).max() > LONG)

    def is_under(self, points: Array) -> bool:
        plan = abs(transform(invert(self.pose), points)[:, :2])
        return bool((plan < self.sides[2, 1::2]).all(1).any())

    def claim(self, view: View, color: Colors, slack: float, owners: Owners, number: int) -> None:
        """Mark its walls, and give `number` to its floor and to what is over that."""
        bin_T_world = invert(self.pose)
        _claim(view, color, bin_T_world, self.sides, self.height, self.rgb, slack, owners, number)
