"""Sort a frame's pixels by the support that they are over. Each level is segmented by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View, world_points
from tamp_sampler_ros.perception.mapping.field_of_view import unseen_part
from tamp_sampler_ros.perception.segmentation.foreground import (
    ABOVE,
    AROUND,
    BELOW,
    FLAT,
    OFF,
    Unlike,
    Zones,
    unlike_surface,
    unlike_table,
    zones,
)
from tamp_sampler_ros.perception.segmentation.regions import Pixels, quantile, thin
from tamp_sampler_ros.perception.segmentation.support import Support
from tamp_sampler_ros.perception.supports.bins import STRUCTURE, Bin, Owners
from tamp_sampler_ros.perception.supports.furniture import Furniture, Ground
from tamp_sampler_ros.perception.supports.shelves import HEADROOM
from tamp_sampler_ros.perception.supports.table import BESIDE, Table, claim_slab
from tamp_sampler_ros.perception.tracking.other_views import contradiction

# Lengths are in metres.
ONE_LAYER = 0.025  # supports so near in height are segmented together, as a bin and its table are
OFF_LEVEL = 0.008  # by which a support may be seen above or below its level
TIGHT = 0.012  # under a board, from which something that stands on another is one of their posts
COARSE = np.s_[5::10, 5::10]
LEAST_SAMPLES = 12  # of the coarse image


@dataclass(eq=False)
class Layer:
    """The `pixels` over some supports at about one `level`, or all of them if that is None.

    For a support that slopes, `view` is in its own frame, whose pose in the world is `tilt`.
    """

    view: View
    unlike: Unlike
    level: float
    pixels: Flags | None
    grounds: list[Ground]
    furniture: Furniture
    tilt: Array | None = None

    def own(self, zone: Zones) -> Zones:
        return zone if self.pixels is None else zone * self.pixels

    @cached_property
    def solids(self) -> list[SceneObject]:
        """The fixed things that objects may rest on or against."""
        return [] if self.tilt is not None else self.furniture.fixtures + self.furniture.solids()

    def is_under(self, points: Array) -> bool:
        return self.tilt is not None or any(ground.is_under(points) for ground in self.grounds)

    def is_furniture(self, pixels: Pixels, points: Array, palette: Colors, band: float) -> bool:
        """Whether a segment is a part of a bin or a shelf that their shapes leave out, or hangs."""
        furniture, view = self.furniture, self.view
        world = points if self.tilt is None else transform(self.tilt, points)
        if furniture.is_part(world, palette, False, band):
            return True
        alike, low = furniture.has_paint(palette), points[:, 2].min()
        for board in (board for board in furniture.boards if board.level > self.level + ONE_LAYER):
            within = (
                abs(world[:, 2] - board.level + board.thickness / 2) < board.thickness / 2 + TIGHT
            )
            if (within & (board.room(world) > -BESIDE)).mean() > (0.0 if alike else 0.8):
                return True
        hangs = False
        if low > self.level + HEADROOM:
            under = thin(points, 50) * (1, 1, 0) + (0, 0, low - HEADROOM / 2)
            past, there = contradiction(view, under, 0.0)
            hangs = past > 0.5 and not there
        return (alike and hangs) or (
            (alike or hangs) and unseen_part(view, pixels, self.level) is not None
        )


@dataclass
class Zoning:
    """In `zone`, the walls of bins and shelves are FLAT. `walls` flags them, if there are any."""

    zone: Zones
    layers: list[Layer] = field(default_factory=list)
    walls: Flags | None = None

    @property
    def unlike(self) -> Unlike:
        """Where the colour is not that of the support."""
        if len(self.layers) == 1:
            return self.layers[0].unlike
        result = np.zeros_like(self.zone[::2, ::2])
        for layer in self.layers:
            np.copyto(result, layer.unlike, where=np.asarray(layer.pixels)[::2, ::2])
        return result

    @property
    def with_walls(self) -> Zones:
        """With those ABOVE, so that what their shapes do not explain is an obstacle."""
        return self.zone if self.walls is None else np.where(self.walls, np.uint8(ABOVE), self.zone)


def _owners(
    view: View, color: Colors, furniture: Furniture, grounds: Sequence[Ground], slack: float
) -> Owners:
    """0 for the main support, and else the number of one of `grounds`, from 1."""
    owners, main = np.zeros(view.depth.shape, np.uint8), furniture.main
    for number, ground in enumerate(grounds, 1):
        if isinstance(ground, Bin):
            ground.claim(view, color, slack, owners, number)
        elif ground is not furniture.table or number > 1:
            ground.claim(view, slack, owners, number * (ground is not main))
    for wall in (*furniture.fixed_walls, *(panel.solid for panel in furniture.panels)):
        claim_slab(view, invert(wall.pose), np.divide(wall.extent, 2), slack, owners, STRUCTURE)
    return owners


def _layer(
    view: View, color: Colors, own: Flags, ground: Ground, furniture: Furniture, height: float
) -> tuple[Layer, Zones]:
    """Over a support whose plane is not the frame's largest, and so is measured here."""
    level, tilt = ground.level, None
    if isinstance(ground, Bin) and ground.slopes:
        level, tilt, pose = 0.0, ground.pose, invert(ground.pose) @ view.world_T_camera
        view = view._replace(points=np.empty_like(view.points), world_T_camera=pose)
        world_points(view.depth, view.lens, pose, view.points)
    heights, measured = view.points[2][COARSE], level
    on = own[COARSE] & (abs(heights - level) < OFF_LEVEL)
    higher, lower = (view.points[2][row::10, 5::10][: len(on)] for row in (2, 8))
    on[: len(lower)] &= (
        abs(higher[: len(lower)] - lower) < OFF_LEVEL / 3
    )  # so it is no object's foot
    if np.count_nonzero(on) >= LEAST_SAMPLES:
        measured = quantile(heights[on], 0.5)
        unlike = unlike_surface(color, COARSE, on & (abs(heights - measured) < OFF_LEVEL / 2))
    else:
        unlike = np.ones_like(unlike_table(color, None))
    if isinstance(ground, Table):
        top_T_world, reach = ground.space(height)
        top_T_world[2, 3] = -measured
    else:
        top_T_world, reach = from_xyz_rpy((0, 0, -measured)), np.array((np.inf, np.inf, height))
    zone = zones(view, color, ~own, unlike, top_T_world, reach)
    return Layer(view, unlike, level, own, [ground], furniture, tilt), zone


def sort_pixels(
    view: View,
    color: Colors,
    robot: Flags,
    furniture: Furniture,
    plane: Support | None,
    height: float,
    blur: float,
) -> Zoning:
    """`plane` is the table's, if the frame shows that. No object is over `height` tall."""
    grounds, main, table = furniture.grounds, furniture.main, furniture.table
    if table and len(grounds) == 1 and plane and not furniture.panels:
        unlike = unlike_table(color, plane)
        zone = zones(view, color, robot, unlike, *table.space(height))
        return Zoning(zone, [Layer(view, unlike, table.level, None, grounds, furniture)])
    measured = ~robot & (view.depth > 0)
    owners = _owners(view, color, furniture, grounds, blur)
    walls = measured & (owners == STRUCTURE)
    result = Zoning(np.where(measured, np.uint8(AROUND), np.uint8(OFF)), [], walls)
    for number, ground in enumerate(grounds, 1):
        own = measured & (owners == number * (ground is not main))
        if np.count_nonzero(own[COARSE]) < LEAST_SAMPLES / 4:
            continue
        if ground is table and plane:
            unlike = unlike_table(color, plane)
            zone = zones(view, color, ~own, unlike, *table.space(height))
            layer = Layer(view, unlike, table.level, own, [ground], furniture)
        else:
            layer, zone = _layer(view, color, own, ground, furniture, height)
        if ground is not main:
            zone[zone == BELOW] = FLAT
        np.copyto(result.zone, zone, where=own)
        level = [old for old in result.layers if old.tilt is layer.tilt is None]
        if old := next((o for o in level if abs(o.level - layer.level) < ONE_LAYER), None):
            np.copyto(old.unlike, layer.unlike, where=own[::2, ::2])
            old.pixels, old.level = own | np.asarray(old.pixels), min(old.level, layer.level)
            old.grounds.append(ground)
        else:
            result.layers.append(layer)
    result.zone[walls] = FLAT
    return result
