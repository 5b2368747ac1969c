"""All that objects stand on and in, kept from frame to frame and from camera to camera."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.fitting.solids import bottom, distances, pack, probes
from tamp_sampler_ros.perception.segmentation.regions import quantile, thin
from tamp_sampler_ros.perception.segmentation.support import FLOOR_DROP
from tamp_sampler_ros.perception.supports.bin_search import STEEP, find_bins
from tamp_sampler_ros.perception.supports.bins import FLANGE, Bin, is_bin_sized
from tamp_sampler_ros.perception.supports.planes import (
    Plane,
    Surfels,
    find_planes,
    painted_like,
    same_paint,
)
from tamp_sampler_ros.perception.supports.shelves import (
    HEADROOM,
    LEAST_LENGTH,
    THICKEST,
    UPRIGHT,
    Board,
    Panel,
    find_shelving,
)
from tamp_sampler_ros.perception.supports.table import BESIDE, BOARD, EDGE, THICKNESS, Table
from tamp_sampler_ros.perception.tracking.other_views import contradiction
from tamp_sampler_ros.perception.tracking.track import MISMATCH
from tamp_sampler_ros.robot.cell import Cell

Ground = Table | Bin
SAME_LEVEL = 0.016  # metres within which two measurements are of one support
HIGHEST_SHELF = 0.6  # metres over another fixture, up to which one is a shelf's board
SLOPES = np.cos(np.radians((35, 3)))  # between which a bin's floor counts as sloping
TRIM = 0.025  # metres within which a scrap in the paint of a shelf is of that shelf
MOVED = 0.12  # the share of its samples that the camera must see through, for a piece to be gone
MOST_PIECES = 40  # boards and walls, which bounds the time that a frame takes


def _on(points: Array, things: Sequence[SceneObject], slack: float) -> float:
    """The share of the points that are within `slack` of any of the things."""
    gaps = distances(pack(things), thin(points, 100), False).min(0, initial=np.inf)
    return float((gaps < slack).mean())


def _has_board(new: Bin, board: Table) -> bool:
    """Whether a board runs through what seems to be a bin, which is then a shelf."""
    within = new.level + HEADROOM / 2 < board.level
    return within and bool((new.room(board.samples) > 0).mean() > 0.5)


def _fixture_boards(fixtures: Sequence[SceneObject]) -> list[Table]:
    """The level boxes that have another fixture's top some way under them."""
    level = [f for f in fixtures if f.shape == "box" and shape_of(f).support_surface(f.pose)]
    tops = [top for f in level if min((top := Table.of_fixture(f)).solid.extent[:2]) > HEADROOM]
    return [
        board
        for board in tops
        if any(
            HEADROOM < board.level - board.thickness - under.level < HIGHEST_SHELF
            and under.room(board.samples.mean(0, keepdims=True))[0] > 0
            for under in tops
        )
    ]


class Furniture:
    """The `table` is the first level support that is seen, unless that is in a bin or a shelf.

    `boards` and `bins` are the other supports, and `panels` the walls and ceilings of shelves.
    """

    def __init__(self, cell: Cell | None, largest: float) -> None:
        self._every = cell.file.fixtures if cell else ()
        self.fixtures, self._largest = [f for f in self._every if f.solid], largest
        self._lowest = min(r.pose[2, 3] for r in cell.file.robots) if cell else np.inf
        self.table: Table | None = None
        self.boards = _fixture_boards(self.fixtures)
        thin_ones = [f for f in self.fixtures if f.shape == "box" and min(f.extent) < THICKEST]
        self.fixed_walls = [
            f for f in thin_ones if self.boards and shape_of(f).top(f.pose) - bottom(f) > HEADROOM
        ]
        grey = np.full(3, 128, np.uint8)
        self.bins = [Bin.of(f, grey, probes(f)[:0]) for f in self.fixtures if is_bin_sized(f)]
        self.panels: list[Panel] = []
        self.paints: dict[Table, Colors] = {}
        self._lost: list[Bin] = []
        self.is_settled = False
        """Whether the table has been listed as that."""

    @property
    def grounds(self) -> list[Ground]:
        """The supports, lowest first."""
        every: list[Ground] = [*filter(None, [self.table]), *self.boards, *self.bins]
        return sorted(every, key=lambda ground: ground.level + THICKNESS * (ground in self.bins))

    @property
    def _pieces(self) -> list[Bin | Table | Panel]:
        return [*self.bins, *self.boards, *self.panels]

    @property
    def main(self) -> Table | None:
        """The support over which all is that is over no other."""
        return self.table or min(self.boards, key=lambda board: board.level, default=None)

    def solids(self) -> list[SceneObject]:
        """The bins, boards and walls that are no fixtures."""
        return [piece.solid for piece in self._pieces if piece.name]

    def level_under(self, point: Array) -> float | None:
        """The height of the support onto which something there would fall."""
        below = [g for g in self.grounds if g.level < point[2] and g.is_under(point[None])]
        ground = below[-1] if below else self.main
        return ground.level if ground else None

    def _level_of_top(self, point: Array) -> float | None:
        tops = [top for top in self.grounds if isinstance(top, Table) and top.level < point[2]]
        return max((top.level for top in tops if top.is_under(point[None])), default=None)

    def has_paint(self, palette: Colors) -> bool:
        """Whether most of some colours are those of a shelf."""
        paints = (*(panel.rgb for panel in self.panels), *self.paints.values())
        return any(painted_like(palette, rgb).mean() > 0.8 for rgb in paints)

    def is_part(self, points: Array, palette: Colors, cut: bool, band: float = 0.0) -> bool:
        """Whether some points, which may be `band` off, show a part of a bin or a shelf.

        They are `cut` if they go on outside the image.
        """
        if any(piece.name and piece.is_part(points, palette) for piece in self.bins):
            return True
        if not self.has_paint(palette):
            return False
        return (
            cut
            or any(panel.is_flush(points, TRIM + 2 * band) for panel in self.panels)
            or any((abs(board.room(points)) < TRIM).mean() > 0.9 for board in self.boards)
        )

    def explains(self, points: Array, palette: Colors, cut: bool) -> bool:
        """The same, or whether they lie on one's very shape."""
        pieces = [piece for piece in self.solids() if not piece.support or piece.wall]
        flat = any(
            (abs(points[:, 2] - board.level + board.thickness / 2) < board.thickness).mean() > 0.7
            and board.is_under(points)
            and np.ptp(points, axis=0).max() > LEAST_LENGTH
            for board in self.boards
        )
        return flat or _on(points, pieces, MISMATCH) > 0.7 or self.is_part(points, palette, cut)

    def bin_around(self, points: Array) -> Bin | None:
        """The one that most of the points are in."""
        some = thin(points, 100)
        return next((b for b in self.bins if (b.room(some) > -FLANGE).mean() > 0.7), None)

    def ground_at(self, points: Array, tolerance: float) -> Ground | None:
        """The level support that all of those points are on."""
        around = self.bin_around(points)
        near = [around] if around else [b for b in self.boards if b.is_under(points)]
        for ground in (*near, *filter(None, [None if around else self.table])):
            flat = not (isinstance(ground, Bin) and ground.slopes)
            if flat and abs(points[:, 2] - ground.level).max() <= tolerance:
                return ground
        return None

    def new_table(self, points: Array) -> Table:
        """At the measured height, or exactly on the fixture that is there."""
        taken = any(fixture.id == "table" for fixture in self._every)
        return Table(points, self._level_of(points), "seen_table" if taken else "table", THICKNESS)

    def _level_of(self, points: Array) -> float:
        centre = points.mean(0)
        level = round(float(centre[2]), 4) + 0.0
        for fixture in self.fixtures:
            top = shape_of(fixture).support_surface(fixture.pose)
            if top and abs(top.level() - level) < THICKNESS and top.room(centre) >= 0:
                level = top.level()
        return level

    def _name(self, kind: str) -> str:
        pieces = self._pieces + self._lost
        taken = {piece.name for piece in pieces} | {fixture.id for fixture in self._every}
        return next(name for number in count(1) if (name := f"{kind}_{number}") not in taken)

    def verify(self, view: View, blur: float) -> bool:
        """Drop the pieces that the camera sees through. Returns whether there were any."""

        def is_gone(piece: Bin | Table | Panel) -> bool:
            if not piece.name:
                return False
            past, there = contradiction(view, piece.samples, MISMATCH + blur)
            return past > MOVED * max(past + there, 0.5) * (1 if piece in self.bins else 3)

        gone = [piece for piece in self._pieces if is_gone(piece)]
        self._lost = [*self._lost, *(piece for piece in self.bins if piece in gone)][-8:]
        self.bins = [piece for piece in self.bins if piece not in gone]
        self.boards = [piece for piece in self.boards if piece not in gone]
        self.panels = [piece for piece in self.panels if piece not in gone]
        self.paints = {board: rgb for board, rgb in self.paints.items() if board not in gone}
        return bool(gone)

    def add_bin(self, new: Bin) -> bool:
        """Keep it, unless one is there that is known as well. Returns whether it was kept."""
        for old in self.bins:
            if old.room(new.middle[None])[0] > 0 or new.room(old.middle[None])[0] > 0:
                better = (new.measured >= old.measured).all() and (
                    new.measured > old.measured
                ).any()
                deeper = (
                    new.level < old.level - MISMATCH and new.measured.sum() >= old.measured.sum()
                )
                if not (old.name and (better or deeper)):
                    return False
                new.name, self.bins[self.bins.index(old)] = old.name, new
                return True
        size = np.sort(new.solid.extent)
        twins = [b for b in self._lost if abs(np.sort(b.solid.extent) - size).max() < BESIDE]
        twins += [b for b in self._lost if not b.measured.all() and new.room(b.middle[None])[0] > 0]
        new.name = twins[-1].name if twins else self._name("bin")
        self._lost = [old for old in self._lost if old.name != new.name]
        self.bins.append(new)
        if self.table is not None and self.bin_around(self.table.samples):
            self.table = None  # it was the bin's floor, or the top of its contents
        return True

    def survey(
        self, view: View, color: Colors, robot: Flags, things: Sequence[SceneObject], shelves: bool
    ) -> bool:
        """Look for bins, and for `shelves`. Returns whether a support has been added or replaced.

        `things` are the objects that are known to be whole.
        """
        samples, planes = find_planes(view, color, robot)
        others = [p for p in planes if not any(panel.has(p) for panel in self.panels)]
        changed = self._survey_bins(view, samples, others)
        planes = [p for p in planes if p.size[0] > LEAST_LENGTH and not self.bin_around(p.points)]
        planes = [p for p in planes if _on(p.points, things, MISMATCH) < 0.8]
        return (shelves and self._survey_shelves(view, planes)) or changed

    def measure_again(self, view: View, color: Colors, robot: Flags, new: list[Bin]) -> None:
        """Replace some bins by what is found in their place."""
        self.bins, self._lost = [old for old in self.bins if old not in new], self._lost + new
        self._survey_bins(view, *find_planes(view, color, robot))
        self.bins += [old for old in new if old in self._lost]
        self._lost = [old for old in self._lost if old not in new]

    def _survey_bins(self, view: View, samples: Surfels, planes: list[Plane]) -> bool:
        found: list[Bin] = []
        for floor in [p for p in planes if p.normal[2] > STEEP and p.size[1] > LEAST_LENGTH][:2]:
            if SLOPES[0] < floor.normal[2] < SLOPES[1] and not found:
                x, y, z = floor.normal
                tilt = from_xyz_rpy(floor.centre, (0, np.arccos(z), np.arctan2(y, x)))
                for new in find_bins(view, samples, planes, tilt, self.level_under):
                    height = transform(invert(new.pose), floor.centre)[2]
                    if (
                        new.measured[4]
                        and abs(height) < MISMATCH
                        and same_paint(new.rgb, floor.rgb)
                    ):
                        found.append(new)
        found += find_bins(view, samples, planes, np.eye(4), self._level_of_top)
        wanted = [new for new in found if self._is_wanted(new.samples, new.level + new.height)]
        wanted = [new for new in wanted if not any(_has_board(new, b) for b in self.boards)]
        return sum(self.add_bin(new) for new in wanted) > 0

    def _is_wanted(self, points: Array, level: float) -> bool:
        """Whether a level surface is no floor, on which things lie that nobody means."""
        tops = [ground for ground in self.grounds if isinstance(ground, Table)]
        if level > min([self._lowest - THICKNESS, *(top.level - FLOOR_DROP for top in tops)]):
            return True
        return not tops or any((top.room(points) > -BESIDE).mean() > 0.5 for top in tops)

    def _survey_shelves(self, view: View, planes: list[Plane]) -> bool:
        fixed = [p for p in planes if _on(p.points, self.fixtures, MISMATCH) > 0.8]
        known = [p for p in planes if any(panel.has(p) for panel in self.panels)]
        known += [p for p in planes if self.ground_at(thin(p.points, 20), SAME_LEVEL)]
        boards, panels = find_shelving(view, planes, known, self._largest)
        count = len(self.boards)
        for board in boards:
            self._add_board(board)
        for plane in (plane for plane in panels if plane not in fixed):
            if old := next((panel for panel in self.panels if panel.has(plane)), None):
                old.extend(plane.points)
            elif len(self.panels) < MOST_PIECES and self._is_near_support(plane):
                self.panels.append(Panel(plane, self._name("wall")))
        if (table := self.table) and not self.is_settled and self._is_shelf(table):
            table.close()
            table.name, table.thickness, self.table = self._name("board"), BOARD, None
            self.boards.append(table)
        upright = [*(b.front for b in boards if b.front), *panels]
        upright = [plane for plane in upright if abs(plane.normal[2]) < UPRIGHT]
        for top in (top for top in self.boards if top.name):
            if near := [p for p in upright if abs(top.room(thin(p.points, 50))).min() < BESIDE]:
                x, y, _ = max(near, key=lambda plane: len(plane.points) * plane.size[0]).normal
                top.align(float(np.arctan2(y, x)))
        return len(self.boards) != count

    def _is_near_support(self, plane: Plane) -> bool:
        tops = [ground for ground in self.grounds if isinstance(ground, Table)]
        return not tops or any(top.is_under(plane.points) for top in tops)

    def _is_shelf(self, table: Table) -> bool:
        """Whether most of it is under a board, or it lies between walls or over a lower support."""
        above = [board.room(table.samples) for board in self.boards]
        if any((room > -BESIDE).mean() > 0.5 for room in above):
            return True
        walls = [p for p in self.panels if table.is_under(p.samples)]
        lifted = table.level > self._lowest + HEADROOM
        inside = all(
            (transform(invert(p.frame), table.samples)[:, 2] > -BESIDE).all() for p in walls
        )
        return inside and len(walls) > (0 if lifted else 2)

    def _add_board(self, board: Board) -> None:
        level, points = quantile(board.points[:, 2], 0.5), board.points
        tops = [top for top in self.grounds if isinstance(top, Table)]
        for top in tops:
            if abs(top.level - level) < SAME_LEVEL and (top is self.table or top.is_under(points)):
                if top is not self.table and top.name and not board.thickness:
                    top.extend(points)
                elif top is not self.table and top.name and board.front:
                    edge = thin(board.front.points, 40) - board.front.normal * EDGE / 2
                    top.extend(edge * (1, 1, 0) + (0, 0, top.level))
                    top.thickness = max(top.thickness, round(board.thickness - MISMATCH / 2, 3))
                if top is not self.table:
                    self.paints.setdefault(top, board.rgb)
                elif not board.front and (top.is_under(points) or self._lowest < np.inf):
                    top.extend(points * (1, 1, 0) + (0, 0, top.level))
                return
        if len(self.boards) < MOST_PIECES and self._is_wanted(points, level):
            thickness = max(round(board.thickness, 3), BOARD)
            self.boards.append(
                Table(
                    points,
                    self._level_of(points),
                    self._name("board"),
                    thickness,
                    1.5 * board.pitch,
                )
            )
            self.paints[self.boards[-1]] = board.rgb
