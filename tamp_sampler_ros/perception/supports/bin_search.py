"""Find bins among a frame's planes: one wall, and the walls or rims that close a rectangle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation.regions import quantile, thin
from tamp_sampler_ros.perception.supports.bins import LEAST_SIZE, OUTWARD, Bin, is_large
from tamp_sampler_ros.perception.supports.planes import Plane, Surfels, painted_like, same_paint
from tamp_sampler_ros.perception.tracking.other_views import contradiction

# Lengths are in metres.
STEEP = 0.75  # the greatest upward part of a wall's normal
SQUARE = 0.94  # the cosine within which walls are square to one another, seen from above
LONGEST, DEEPEST = 1.3, 0.4
LEAST_RUN = 0.12  # of a wall or a rim that is seen
CORNER = 0.1  # between the seen ends of two walls that meet
RIM_BAND = 0.008  # by which a rim may be out of level
WIDEST_RIM, USUAL_RIM = 0.04, 0.008
STEP = 0.01  # between the places at which a rim is looked for
MOST_PUSH = 0.12  # by which an unseen wall may lie beyond all that is seen of the bin
LOOKING_DOWN = 0.6  # the sine of the least angle at which a camera looks into a bin that it cuts
FLOOR_SHARE = 0.06  # of the samples in a bin that must be on its floor, for that to count as seen
OPEN = 0.04  # the share of a side that may be seen through
EDGE_ON = 0.15  # the tangent within which a wall is seen edge-on, and so may give no depth
MOST_DRAFT = 0.4  # the slope of a wall that is the only one in view
SEEDS = 4  # walls that are tried


class _Side(NamedTuple):
    """At the height of the rim, its inner face is `at` so far out. `slope` is NaN if unseen."""

    at: float
    slope: float
    points: Array
    thickness: float = np.nan


def _run(values: Array) -> float:
    """The length that some places along a line cover, without the gaps."""
    return 2 * STEP * len(np.unique(np.floor(values / (2 * STEP))))


def _facing(plane: Plane, way: Array) -> bool:
    return bool(plane.normal[:2] @ way > SQUARE * np.hypot(*plane.normal[:2]))


def _as_side(wall: Plane, way: Array, top: float) -> _Side:
    """A wall whose inner or outer face is seen, on the side of the bin that is `way` out."""
    slope = float(-wall.normal[2] / (wall.normal[:2] @ way))
    at = float(wall.centre[:2] @ way + slope * (top - wall.centre[2]))
    return _Side(at - USUAL_RIM * _facing(wall, way), max(slope, 0.0), wall.points)


def _ridge(rim: Array, way: Array, start: float, end: float) -> _Side | None:
    """The first line of the points `rim` that runs across `way`, between two distances along it."""
    out, along = rim[:, :2] @ way, rim[:, :2] @ (way[1], way[0])
    if not (near := (out > start - WIDEST_RIM) & (out < end + WIDEST_RIM)).any():
        return None
    out, along, rim = out[near], along[near], rim[near]
    rows = ((out - start + WIDEST_RIM) / STEP).astype(int)
    columns = ((along - along.min()) / (2 * STEP)).astype(int)
    grid = np.zeros((rows.max() + 7, columns.max() + 1), bool)
    grid[rows, columns] = True
    runs = 2 * STEP * (grid[:-1] | grid[1:]).sum(1)
    for row in np.flatnonzero(runs[3:-5] >= max(LEAST_RUN, 0.7 * runs.max())) + 3:
        if runs[row - 3] < 0.6 * runs[row] > runs[row + 5]:  # it is thin
            on = (rows >= row - 1) & (rows <= row + 4)
            on &= abs(out - quantile(out[on], 0.5)) < WIDEST_RIM / 2
            inner, outer = quantile(out[on], 0.07), quantile(out[on], 0.93)
            return _Side(inner, np.nan, rim[on], outer - inner)
    return None


def _top(seed: Plane, samples: Surfels) -> float:
    """The height of the rim over a wall, whose plane ends a little short of that."""
    top, points = quantile(seed.points[:, 2], 0.99), samples.points
    gap, (low, high) = (points - seed.centre) @ seed.normal, np.sort(seed.points[:, 1])[[0, -1]]
    above = (abs(gap) < WIDEST_RIM / 2) & (abs(points[:, 2] - top - STEP) < 2.5 * STEP)
    near = np.flatnonzero(above & (points[:, 1] > low) & (points[:, 1] < high))
    near = near[painted_like(samples.colors[near], seed.rgb)]
    if not len(near):
        return top
    place = ((points[near, 1] - low) / (3 * STEP)).astype(int)
    highest = np.full(place.max() + 1, -np.inf)
    np.maximum.at(highest, place, points[near, 2])
    return max(quantile(highest[highest > -np.inf], 0.5), top - STEP)


def _sides(seed: Plane, walls: Sequence[Plane], rim: Array, top: float) -> list[_Side | None]:
    """In a frame in which the bin lies on the +x side of the wall `seed`."""
    first = _as_side(seed, OUTWARD[0], top)
    sides: list[_Side | None] = [first, None, None, None]
    for number in (2, 3, 1):
        way = OUTWARD[number]
        end = quantile(seed.points[:, :2] @ way, 0.99)
        start, far = end - CORNER / 2, end + 2 * CORNER
        fills = seed.cut.sum() > 1  # the corners may then be out of view
        if number == 1:
            known = [side.points[:, 0] for side in sides[2:] if side]
            start = max([end + LEAST_SIZE[1], *(quantile(x, 0.9) - CORNER for x in known)])
            far = end + LONGEST
        found = []
        for wall in (w for w in walls if _facing(w, -way) or _facing(w, way)):
            side, x, y = _as_side(wall, way, top), *wall.points[:, :2].T
            if number == 1:
                meets = y.min() < seed.centre[1] < y.max()
            else:
                meets = x.min() < seed.points[:, 0].max() + CORNER < x.max() + CORNER / 2
            if (
                meets or (fills and wall.cut.any() and _facing(wall, -way))
            ) and start < side.at < far:
                found.append(side)
        if number == 1:
            ends = [side.at if side else np.inf for side in sides[2:]]
            beside = rim[(rim[:, 1] > 2 * STEP - ends[0]) & (rim[:, 1] < ends[1] - 2 * STEP)]
        else:
            beside = rim[rim[:, 0] > 2 * STEP - first.at]
        wall_side = min(found, key=lambda side: side.at, default=None)
        ridge = _ridge(beside, way, start, far)
        if wall_side and (ridge is None or ridge.at > wall_side.at - WIDEST_RIM):
            sides[number] = wall_side
        else:
            sides[number] = ridge
    return sides


def _face(way: Array, at: float, slope: float, spans: Array, low: float, top: float) -> Array:
    """Points over one side of the rectangle whose sides are `spans` out."""
    ends = (-spans[2], spans[3]) if way[0] else (-spans[0], spans[1])
    along, z = np.meshgrid(np.linspace(*ends, 16)[1:-1], np.linspace(low, top, 10)[1:-1])
    out = np.outer(at - slope * (top - z.ravel()), way)
    return np.c_[out + np.outer(along.ravel(), abs(way[::-1])), z.ravel()]


def _floor(inside: Surfels, rgb: Colors, foot: float, under: float | None) -> tuple[float, bool]:
    """The height of the floor under the samples in a bin, and whether it is seen.

    Its walls are seen down to `foot`, and it stands on what is at the height `under`, if known.
    """
    z = inside.points[:, 2]
    low = quantile(z, 0.03)
    flat = (z < low + 1.5 * STEP) & (inside.normals[:, 2] > 0.9)
    if flat.mean() > FLOOR_SHARE and low < foot + WIDEST_RIM:
        alike = painted_like(inside.colors[flat], rgb).mean() > 0.5
        if alike or (flat.mean() > 0.4 if under is None else low < under + 2 * STEP):
            return quantile(z[flat], 0.5), True
    low = min(quantile(z, 0.005) - STEP, foot)
    stands = under is not None and -STEP < low - under < DEEPEST
    return (under + USUAL_RIM if stands and under is not None else low), False


def _standing(
    view: View,
    frame: Array,
    number: int,
    side: _Side | None,
    box: tuple[Array, Array, float, float],
) -> tuple[float, Array] | None:
    """How much further out a side must be for the camera not to see through it, and points on it.

    `box` has the distances and the slopes of the sides, and the heights of the floor and the rim.
    """
    (spans, slopes, floor, top), way = box, OUTWARD[number]
    is_rim = side is not None and np.isnan(side.slope)
    eye = transform(invert(frame), view.world_T_camera[:3, 3])
    edge_on = abs(eye[:2] @ way - spans[number]) < EDGE_ON * (eye[2] - floor)
    for push in np.arange(0, (WIDEST_RIM * is_rim if side else MOST_PUSH) + STEP / 2, STEP):
        at = spans[number] + push + USUAL_RIM
        face = transform(frame, _face(way, at, slopes[number], spans, floor, top))
        past, there = contradiction(view, face, STEP / 2)
        if past < max(OPEN, 0.3 * there):
            return float(push), thin(face, 40)
    return (0.0, face[:0]) if side and edge_on else None


def _bin(
    view: View, frame: Array, seed: Plane, walls: list[Plane], samples: Surfels, table: float | None
) -> Bin | None:
    """The bin on the +x side of a wall. All but `view` is given in the `frame`, whose z is up."""
    top = _top(seed, samples)
    at_top = np.flatnonzero(abs(samples.points[:, 2] - top) < RIM_BAND)
    rim = samples.points[at_top[painted_like(samples.colors[at_top], seed.rgb)]]
    sides = _sides(seed, walls, rim, top)
    found = _closed(view, frame, seed, sides, rim, samples, top, table)
    if isinstance(found, int) and found and sides[found]:  # that was an object of the bin's paint
        sides[found] = None
        found = _closed(view, frame, seed, sides, rim, samples, top, table)
    return found if isinstance(found, Bin) else None


def _closed(
    view: View,
    frame: Array,
    seed: Plane,
    sides: list[_Side | None],
    rim: Array,
    samples: Surfels,
    top: float,
    table: float | None,
) -> Bin | int | None:
    """The bin that has those sides, or else the number of one that is open, if that is why not."""
    seen, points = [side for side in sides if side], samples.points
    if len(seen) < 2 or (len(seen) == 2 and np.isnan(seen[1].slope)):
        return None
    if sum(side.slope >= 0 for side in seen) == 1 and seen[0].slope > MOST_DRAFT:
        return None
    own = np.concatenate([side.points for side in seen])
    reach = (own[:, :2] @ OUTWARD.T).max(0)
    spans = np.array([side.at if side else reach[n] for n, side in enumerate(sides)])
    slopes = np.array([side.slope if side else np.nan for side in sides])
    slopes = np.where(np.isnan(slopes), np.nanmin(slopes), slopes)
    room = spans - slopes * (top - points[:, 2:]) - points[:, :2] @ OUTWARD.T
    inside = Surfels(*(values[room.min(1) > 2 * STEP] for values in samples))  # type: ignore[arg-type]
    sunk = inside.points[:, 2] < top - 2 * RIM_BAND
    if len(sunk) < 50 or sunk.mean() < 0.2:
        return None
    floor, floor_is_seen = _floor(inside, seed.rgb, quantile(own[:, 2], 0.01), table)
    camera = invert(frame) @ view.world_T_camera
    if camera[2, 3] < top or (len(seen) < 4 and -camera[2, 2] < LOOKING_DOWN):
        return None
    on_floor = abs(inside.points[:, 2] - floor) < STEP
    alike = on_floor.any() and painted_like(inside.colors[on_floor], seed.rgb).mean() > 0.5
    if len(seen) == 2 and not (floor_is_seen and alike):
        return None
    if alike and len(seen) < 4:  # the floor may be seen further than the walls
        level = np.flatnonzero(abs(points[:, 2] - floor) < STEP)
        level = level[(room[level][:, [side is not None for side in sides]] > 0).all(1)]
        level = level[painted_like(samples.colors[level], seed.rgb)]
        for number in (n for n, side in enumerate(sides) if side is None):
            extent = quantile(points[level, :2] @ OUTWARD[number], 0.995)
            spans[number] = max(spans[number], extent + slopes[number] * (top - floor))
    faces = []
    for number, side in enumerate(sides):
        if not (stands := _standing(view, frame, number, side, (spans, slopes, floor, top))):
            return number
        spans[number] += stands[0]
        faces.append(stands[1])
    size = sorted((spans[0] + spans[1], spans[2] + spans[3]), reverse=True)
    if not is_large(size[0] + STEP, size[1] + STEP, top - floor + STEP / 2) or size[0] > LONGEST:
        return None
    behind = (room[:, 0] < -WIDEST_RIM) & (room[:, 0] > -2 * WIDEST_RIM) & (room[:, 2:] > 0).all(1)
    if _run(points[behind & (abs(points[:, 2] - top) < RIM_BAND / 2), 1]) > 0.7 * size[1]:
        return None  # that is no wall, but the side of something solid
    rims = [_ridge(rim, way, at - STEP, at + STEP) for way, at in zip(OUTWARD, spans, strict=True)]
    if not any(rims) and -camera[2, 2] < LOOKING_DOWN:
        return None
    widths = np.array([ridge.thickness for ridge in rims if ridge] or [USUAL_RIM])
    feet = spans - slopes * (top - floor)
    middle = np.array([feet[1] - feet[0], feet[3] - feet[2]]) / 2
    rows = np.array([feet - OUTWARD @ middle, slopes, slopes])
    if rows[0].min() < STEP:
        return None
    top = float(np.clip(max(quantile(side.points[:, 2], 0.9) for side in seen), top, top + CORNER))
    near = np.flatnonzero((abs(room.min(1)) < 1.5 * STEP) & (abs(points[:, 2] - top) < 3 * STEP))
    if len(near := near[painted_like(samples.colors[near], seed.rgb)]):
        top = max(top, quantile(points[near, 2], 0.99))  # a camera rounds a thin rim down
    rows[2] = rows[0] + slopes * (top - floor) + max(quantile(widths, 0.5), USUAL_RIM / 2)
    measured = np.array([*(side is not None for side in sides), floor_is_seen])
    some = transform(frame, np.concatenate([thin(side.points, 60) for side in seen]))
    some = np.vstack([some, *(face for face, side in zip(faces, sides, strict=True) if not side)])
    return Bin(frame @ from_xyz_rpy((*middle, floor)), rows, top - floor, seed.rgb, measured, some)


def _yaw(seed: Plane, walls: Sequence[Plane]) -> float:
    """Of the seed's normal, as all walls that are square to it have it."""
    own = complex(*seed.normal[:2])
    turns = np.array([(complex(*wall.normal[:2]) / own) ** 4 for wall in walls])
    turns /= abs(turns)
    weights = np.array([len(w.points) * w.size[0] ** 2 for w in walls]) * (turns.real > 0.7)
    return float(np.angle(own) + np.angle(turns @ weights) / 4)


def find_bins(
    view: View,
    samples: Surfels,
    planes: Sequence[Plane],
    tilt: Array,
    level_under: Callable[[Array], float | None],
) -> list[Bin]:
    """Those whose floor is level in the frame `tilt`. `level_under` is as `Furniture` has it."""
    upward = tilt[:3, 2]
    steep = [p for p in planes if -0.3 < p.normal @ upward < STEEP]
    steep = [plane.moved(invert(tilt)) for plane in steep]
    steep = [
        plane
        for plane in steep
        if np.ptp(plane.points[:, :2], axis=0).max() > LEAST_RUN / (1 + 2 * plane.cut.any())
    ]
    seeds = [p for p in steep if np.hypot(*np.ptp(p.points[:, :2], axis=0)) > LEAST_SIZE[1]]
    found: list[Bin] = []
    for turn, seed in ((turn, seed) for turn in (0.0, np.pi) for seed in seeds[:SEEDS]):
        where = transform(tilt, seed.centre[None])
        if any(abs(known.room(where)[0]) < WIDEST_RIM for known in found):
            continue
        walls = [wall for wall in steep if same_paint(wall.rgb, seed.rgb)]
        turned = from_xyz_rpy(rpy=(0, 0, _yaw(seed, walls) + turn))
        back, frame = invert(turned), tilt @ turned
        others = [wall.moved(back) for wall in walls if wall is not seed]
        table = level_under(where[0]) if upward[2] == 1 else None
        new = _bin(view, frame, seed.moved(back), others, samples.moved(invert(frame)), table)
        if new and all(known.room(new.middle[None])[0] < 0 for known in found):
            found.append(new)
    return found
