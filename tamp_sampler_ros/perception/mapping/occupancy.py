"""The occupancy map: which space around the robots is free, occupied or unknown."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import dist, hypot, inf

import numpy as np

from tamp_sampler_ros.collision.allowed_contacts import ENVELOPE
from tamp_sampler_ros.collision.compiled import Robot, load_robot
from tamp_sampler_ros.collision.model import CollisionModel, place
from tamp_sampler_ros.collision.objects import add_objects
from tamp_sampler_ros.geometry.gjk import BOX
from tamp_sampler_ros.geometry.pieces import primitive
from tamp_sampler_ros.geometry.rasteriser import Lens
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import WorldModel
from tamp_sampler_ros.model.arrays import Flags, Indices
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array, Triple, transform
from tamp_sampler_ros.model.scene import OCCUPIED_SPACE, UNKNOWN_SPACE, SceneObject, encode_voxels
from tamp_sampler_ros.perception.camera.view import View, despeckle, rectify
from tamp_sampler_ros.perception.mapping.bodies import PASS, next_to, take_out
from tamp_sampler_ros.perception.mapping.carving import (
    SHOWN,
    UNMEASURED,
    carve,
    forget_behind,
    visibility,
)
from tamp_sampler_ros.perception.mapping.lattice import (
    COLUMN,
    HEIGHT,
    Bits,
    Lattice,
    add_voxels,
    surrounded,
    take_boxes,
    to_voxels,
    voxel_numbers,
)
from tamp_sampler_ros.perception.mapping.trimming import trimmed
from tamp_sampler_ros.robot.cell import Cell

LOAD_ROOM = 0.3  # metres beyond the hands' reach that the map covers, for what they carry
MOST_VOXELS = 16e6  # past that they are made larger
FARTHEST = 20.0  # metres; a greater depth is no measurement
ON_BODY = 0.012  # metres from a link or a listed solid within which a remembered point was of it
SCRAP = 0.03  # metres from the robots and their loads within which a new point may be of them
ARRIVAL, ARRIVAL_DEPTH = 6, 0.1
"""So many new voxels in free space are a thing that has come, and it may be so many metres deep."""
LEAST_CREDIT, MOST_CREDIT = 8, 250
"""Frames without depth that an occupied voxel outlasts: one more for each that has shown it."""
ON_SOLID = 0.008  # metres from a listed solid within which no camera can see past a point
MOVED = 0.02  # metres by which an object goes, for what was seen behind it to count no longer

Near = tuple[CollisionModel, Array]
"""Bodies, and for each the metres within which a point is near it."""


def _bounds(robot: Robot) -> tuple[Array, Array]:
    """The corners of a box around all that the robots can get to."""
    lows, highs, reaches = map(np.array, zip(*robot.shoulders, strict=True))
    room = reaches[:, None] + LOAD_ROOM
    low, high = (lows - room).min(axis=0), (highs + room).max(axis=0)
    if box := robot.cell.file.workspace:
        low = np.maximum(low, np.minimum(np.subtract(box.min, LOAD_ROOM / 3), high))
        high = np.minimum(high, np.maximum(np.add(box.max, LOAD_ROOM / 3), low))
    return low, high


def _with_background(frame: Frame, view: View) -> View:
    """With the depth that is too far for perception, but shows that nothing is in front of it."""
    farthest = view.depth.max()
    if not (frame.depth > 1.05 * farthest).any():
        return view
    depth = despeckle(rectify(frame, FARTHEST)[1], view.noise)
    return view._replace(depth=np.where((depth > farthest) & (view.depth == 0), depth, view.depth))


class _Bodies:
    """The robots at `q`, and some objects. Flags choose among their bodies."""

    def __init__(self, robot: Robot, things: Sequence[SceneObject], q: Array) -> None:
        self.world = add_objects(robot.world, WorldModel[str](things), (), ())
        place(self.world, np.ascontiguousarray(q, float))
        self._owners = self.world.bodies["owner"]
        self.links: Flags = (self._owners < 0) & (self.world.bodies["underside"] != ENVELOPE)

    def of(self, chosen: Iterable[bool]) -> Flags:
        """The bodies of the chosen objects."""
        return np.asarray(np.array([*chosen, False])[self._owners])

    def around(self, which: Flags, metres: float | Array) -> Near:
        return self.world, np.where(which, metres, PASS)


class OccupancyMap:
    """Fed with the frames of all cameras. Its size is set by the robots' reach, and never grows.

    A voxel is *free* if a camera has seen past each of its corners, or a robot has been there, or
    the cell's `free_space` says so. It is *occupied* if a camera has measured a point in it that is
    on no listed solid. All others are *unknown*.

    Args:
        cell: Its robots, and its `free_space`.
        voxel_size: Metres. It is made larger if the reach would take over MOST_VOXELS.
        free_lifetime: Seconds after which, at the latest, what was not seen again is unknown.
    """

    def __init__(self, cell: Cell, voxel_size: float = 0.02, free_lifetime: float = 600.0) -> None:
        self._robot, self._lifetime = load_robot(cell), free_lifetime
        low, high = _bounds(self._robot)
        step = max(voxel_size, round(float(np.prod(high - low) / MOST_VOXELS) ** (1 / 3), 3))
        first = np.floor(low / step)
        x, y, z = (np.ceil(high / step) - first + 2).astype(int).tolist()
        a, b, c = (first * step).round(6).tolist()
        self.lattice = Lattice((a, b, c), step)
        self._dot, self._cube = (primitive(BOX, (half,) * 3).pieces[0] for half in (0.0, step))
        self._recent: Bits = np.zeros((-(-z // HEIGHT), x, y), np.int64)
        self._older, self._work = self._recent.copy(), self._recent.copy()
        self._since = -inf
        self._points, self._credits = np.empty((0, 3)), np.empty(0, np.int64)
        self._places: dict[str, Triple] = {}
        self._from_elsewhere = len(cell.cameras) > 1 or any(c.moves for c in cell.cameras.values())
        self._undeclared = np.full_like(self._recent, COLUMN)
        zones = _Bodies(self._robot, cell.file.free_space or (), cell.home)
        declared = zones.around(zones.world.bodies["owner"] >= 0, 0.0)
        take_out(self.lattice, self._undeclared, *declared, self._dot)

    def is_free(self, points: Array) -> Flags:
        """Which world points (n, 3) are in a voxel that has been seen to be free."""
        points = np.ascontiguousarray(points, float)
        return surrounded(self.lattice, self._recent | self._older, points)

    def update(
        self,
        frame: Frame,
        view: View,
        q: Array,
        objects: Sequence[SceneObject],
        loose: Array,
        blur: float = 0.0,
    ) -> tuple[SceneObject, ...]:
        """Take in one frame. Returns `objects`, and then the map of what they do not account for.

        Hidden volumes among them lose what other views have seen of them.

        Args:
            frame: As the camera gave it.
            view: The same, cleaned, and at the pose that is trusted.
            q: The joint values at its time.
            objects: All that perception lists after this frame.
            loose: The world points (n, 3) of this frame that are on no robot and no solid.
                `objects` must have them as `points`, whose cells may be finer than voxels.
            blur: Metres by which its pose may be off. Past half a voxel, it proves no space free.
        """
        things = [o for o in objects if o.points is None] + list(self._robot.cell.file.fixtures)
        bodies, view = _Bodies(self._robot, things, q), _with_background(frame, view)
        real = bodies.links | bodies.of(not thing.unseen for thing in things)
        moves = bodies.links | bodies.of(bool(thing.held_by) for thing in things)
        self._age(frame.stamp)
        loose = np.ascontiguousarray(loose, float).reshape(-1, 3)
        fresh = self._sift(view, loose, bodies.around(moves, SCRAP))
        if self._from_elsewhere and (moved := self._moved(things)):
            stale = bodies.around(bodies.of(thing.hidden_by in moved for thing in things), 0.0)
            for free in (self._recent, self._older):
                take_out(self.lattice, free, *stale, self._dot)
        if blur <= self.lattice.step / 2:
            carve(view, self.lattice, self._recent, float(view.depth.max()))
        occupied = self._remember(view, fresh, bodies.around(real, ON_BODY))
        self._fill(bodies.around(bodies.links, 0.0))
        if self._from_elsewhere and (hidden := [thing for thing in objects if thing.hidden_by]):
            is_known = self._known_about(hidden, bodies.around(real & ~moves, ON_SOLID))
            left = (trimmed(thing, is_known) if thing.hidden_by else thing for thing in objects)
            objects = [thing for thing in left if thing]
        takeable = {thing.id for thing in things if thing.movable}
        standing_in = real | bodies.of(thing.hidden_by in takeable for thing in things)
        margins = np.where(moves, bodies.world.clearance, 0.0)
        unknown = self._unknown(bodies.around(standing_in, margins))
        return (*objects, *occupied, unknown)

    def _age(self, stamp: float) -> None:
        """Free space is kept in two generations, which each last half of its lifetime."""
        half = self._lifetime / 2
        if stamp - self._since >= half:
            self._older, self._recent = self._recent, self._older
            self._recent[:] = 0
            self._since += half
        if stamp - self._since >= half:
            self._older[:] = 0
            self._since = stamp
        self._since = min(self._since, stamp)

    def _voxels(self, *points: Array) -> Flags:
        """Make `_work` the voxels of some points. Returns which of the last have added one."""
        self._work[:] = 0
        return [add_voxels(self.lattice, self._work, some) for some in points][-1]

    def _sift(self, view: View, loose: Array, scraps: Near) -> Array:
        """One point for each voxel, without new ones that may be of the robots.

        What has come into free space has a far side, so the space behind it is unknown again.
        """
        fresh = loose[self._voxels(loose)]
        new = np.flatnonzero(self._voxels(self._points, fresh))
        is_scrap = next_to(fresh[new], *scraps, self._dot)
        if len(arrived := fresh[new[~is_scrap]]) >= ARRIVAL:
            arrived = arrived[self.is_free(arrived)]
        for free in (self._recent, self._older) if len(arrived) >= ARRIVAL else ():
            forget_behind(view, self.lattice, free, arrived, ARRIVAL_DEPTH)
        return np.delete(fresh, new[is_scrap], axis=0)

    def _remember(self, view: View, fresh: Array, solids: Near) -> list[SceneObject]:
        """Keep one point for each occupied voxel, until a camera shows its place without it.

        Returns the voxels that this frame has no point in.
        """
        absent = self._voxels(fresh, self._points)
        credits, keys = np.full(len(fresh), LEAST_CREDIT), self._keys(fresh)
        order = keys.argsort()
        rows = order[np.searchsorted(keys[order], self._keys(self._points[~absent]))]
        credits[rows] = np.clip(self._credits[~absent] + 1, LEAST_CREDIT, MOST_CREDIT)
        earlier = self._points[absent]
        seen = visibility(view, earlier, self.lattice.step)
        left = self._credits[absent] - (seen == UNMEASURED)
        kept = (seen != SHOWN) & (left > 0) & ~next_to(earlier, *solids, self._dot)
        self._points, self._credits = np.vstack([fresh, earlier[kept]]), np.r_[credits, left[kept]]
        if not kept.any():
            return []
        self._voxels(earlier[kept])
        return [self._object(OCCUPIED_SPACE)]

    def _keys(self, points: Array) -> Indices:
        return voxel_numbers(self.lattice, self._work, points)

    def _fill(self, links: Near) -> None:
        """Nothing else is where a robot is."""
        before = np.bitwise_and(~self._recent, self._undeclared, out=self._work)
        after = before.copy()
        take_out(self.lattice, after, *links, self._dot)
        self._recent |= before ^ after

    def _moved(self, things: Sequence[SceneObject]) -> set[str]:
        """The ids of the objects that have come or moved, and so hide other space than before."""
        owners, before = {thing.hidden_by for thing in things}, self._places
        now = {thing.id: thing.xyz for thing in things if thing.id in owners}
        still = {name for name in now.keys() & before if dist(now[name], before[name]) < MOVED}
        self._places = now | {name: before[name] for name in still}
        return now.keys() - still

    def _known_about(self, spaces: Sequence[SceneObject], solids: Near) -> Callable[[Array], Flags]:
        """A test, for world points of those `spaces`, of being seen free or among the `solids`."""
        (x, y, z), step = self.lattice
        middles = np.array([(o.pose @ (*shape_of(o).centre, 1))[:2] for o in spaces]) - (x, y)
        radii = np.array([[hypot(*shape_of(o).extent) / 2 + step] for o in spaces])
        i, j = ((middles - radii).min(axis=0) // step).astype(int).clip(0).tolist()
        k, m = ((middles + radii).max(axis=0) // step + 1).astype(int).clip(0).tolist()
        window = Lattice((x + i * step, y + j * step, z), step)
        bits = ~(self._recent[:, i:k, j:m] | self._older[:, i:k, j:m])
        take_out(window, bits, *solids, self._dot)
        return partial(surrounded, window, ~bits)

    def _unknown(self, bodies: Near) -> SceneObject:
        """The unknown voxels, but for those that touch a body: that body stands for them.

        So does the hidden volume of a loose object, which the hand that takes it may enter.
        """
        bits = np.bitwise_and(~(self._recent | self._older), self._undeclared, out=self._work)
        take_out(self.lattice, bits, *bodies, self._cube)
        bits[:, [0, -1]] = bits[:, :, [0, -1]] = COLUMN  # so that nothing leaves the map
        bits[0] |= 1
        bits[-1] |= 1 << HEIGHT
        to_voxels(bits)
        return self._object(UNKNOWN_SPACE)

    def _object(self, name: str) -> SceneObject:
        """Of the voxels in `_work`."""
        boxes = take_boxes(self._work)
        (xyz, step), unknown = self.lattice, name == UNKNOWN_SPACE
        shape = {"shape": "voxels", "xyz": xyz, "voxels": encode_voxels(boxes), "resolution": step}
        marks = {"fixed": True, "support": False, "clearable": False, "unknown": unknown}
        return SceneObject.trusted(id=name, attributes={}, **shape, **marks)


def warm_up(cell: Cell) -> None:
    """Load the map's kernels, by seeing something come into free space."""
    lens, pose = Lens(16, 16, 8.0, 8.0, 7.5, 7.5), cell.tcp_pose(next(iter(cell.arms)), cell.home)
    depth, occupancy = np.ones((16, 16), np.float32), OccupancyMap(cell, 0.1)
    frame = Frame(np.zeros((16, 16, 3), np.uint8), 2 * depth, Intrinsics(*lens), pose)
    view = View(depth, np.zeros((3, 16, 16), np.float32), lens, pose, 0.0)
    space = SceneObject(id="a", shape="heightmap", xyz=(0, 0, 0), heights=((1,),), resolution=1)
    points = transform(pose, np.random.default_rng(0).uniform(0.1, 0.5, (9, 3)))
    occupancy.update(frame, view, cell.home, [space], points)
    occupancy.is_free(points)
    forget_behind(view, occupancy.lattice, np.zeros((1, 2, 2), np.int64), points, 0.0)
