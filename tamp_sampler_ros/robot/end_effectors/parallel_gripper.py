"""Two fingers that close on an object from opposite sides, driven by one joint."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from math import cos, hypot, inf, sin, sqrt

import numpy as np

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.shapes.base import OppositeFaces
from tamp_sampler_ros.geometry.tsr import RIGID, Bounds, TaskSpaceRegion
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy
from tamp_sampler_ros.robot.end_effectors.antipodal import Jaws, every_pinch, find_pinches, pinch_at
from tamp_sampler_ros.robot.end_effectors.base import EndEffector, GraspRequest, Grasps, GraspTable

# All in metres, unless they say otherwise.
NARROW_ROOM = 0.008  # on each side of an object, for fingers that open no further than they must
RIM_ROOM = 0.015  # on each side of a wall
LEAST_OVERLAP = 0.0015  # of the fingertips with the sides of a low object
MOST_DROOP = 0.01  # of an open finger, that is allowed for
BALANCE = 0.012  # from the middle of a cylinder that lies, within which it is best held
OFF_AXIS = 0.0025  # by which the TCP may miss the axis of a cylinder that fills the hand
PLAY = 0.005  # by which the fingers' gap may differ from the width of what they hold
SHUT = 0.001  # a smaller gap has nothing in it
SKEWS = (-0.075, -0.04, 0.04, 0.075)  # radians, of grasps that are askew
LOW_TILTS = (0.0, -0.15, 0.15)  # radians from the vertical, of a hand on a low object
FLAT_SLOPE, ROUND_SLOPE = 0.05, 0.135  # sines by which a width may slope, to be closed on level
RIM_COST = 0.15  # a grasp across the outside is preferred by this much
PINCH_PLAY: Bounds = (0.001, 0.001, 0.0005, 0.0, 0.0, 0.04)  # within which it holds as found
HOLD_WEIGHT = 3.0  # of how well a grasp holds, against the arm's comfort
FRICTION, SLIP_SAFETY = 0.8, 1.5  # of a rubber pad, and the factor on the force that just holds
PAD_RADIUS = 0.27  # the arm of a square pad's friction, for a side of 1; 0.38 if evenly pressed
WEAKEST, USUAL_FORCE = 5.0, 50.0  # newtons: a limit under the first stands for the second
_HALF_TURN = np.diag((1.0, -1.0, -1.0, 1.0))  # about the approach, which swaps the fingers
_find_pinches = lru_cache(maxsize=16)(find_pinches)


def _askew(region: TaskSpaceRegion, up: Array) -> Iterator[TaskSpaceRegion]:
    """A level grasp turned a little about the vertical, for tight places.

    It stays near the middle across it, since the fingers must be centred on the object.
    """
    upright = np.abs(up @ region.origin[:3, :2]) > 0.9
    x, y = np.where(upright, region.bounds[:2], np.minimum(region.bounds[:2], 0.01)).tolist()
    bounds = (x, y, *region.bounds[2:])
    for angle in SKEWS if upright.any() else ():
        origin = region.origin @ from_xyz_rpy(rpy=(*(angle * upright), 0.0))
        yield region._replace(origin=origin, bounds=bounds, spread=bounds, cost=0.2)


class ParallelGripper(EndEffector):
    """With its joint at `commands[i]`, the pads are `gaps[i]` apart, from closed to open.

    Without a `max_force`, that follows from the `effort` limit of the joint.
    """

    def __init__(
        self,
        tcp_T_hand: Array,
        commands: Array,
        gaps: Array,
        jaws: Array,
        links: np.ndarray,
        effort: float,
        max_force: float | None,
    ) -> None:
        self.tcp_T_hand, self.commands, self.gaps = tcp_T_hand, commands, gaps
        self.jaws, self.contact_links = Jaws(*jaws.round(9).tolist()), frozenset(links.tolist())
        self.tip, self._least, self._open = self.jaws.tip, gaps.item(0), commands.item(-1)
        self._stroke = commands.tolist(), gaps.round(9).tolist()
        force = round(2 * effort * float(np.ptp(commands) / np.ptp(gaps)), 1)
        self.max_force = max_force or (force if WEAKEST <= force < inf else USUAL_FORCE)

    def __hash__(self) -> int:
        return hash(self.jaws)

    def __eq__(self, other: object) -> bool:
        """Grippers that are alike share the grasps that either has found."""
        return isinstance(other, ParallelGripper) and (self.jaws, self._stroke) == (
            other.jaws,
            other._stroke,
        )

    def command_for(self, gap: float) -> float:
        commands, gaps = self._stroke
        after = min(max(bisect_left(gaps, gap), 1), len(gaps) - 1)
        share = (gap - gaps[after - 1]) / (gaps[after] - gaps[after - 1] or 1.0)
        return commands[after - 1] + min(max(share, 0.0), 1.0) * (
            commands[after] - commands[after - 1]
        )

    def gap_at(self, command: float) -> float:
        commands, gaps = self._stroke  # the commands are evenly spaced
        at = min(max((command - commands[0]) / (commands[1] - commands[0]), 0.0), len(gaps) - 1.0)
        before = min(int(at), len(gaps) - 2)
        return float(gaps[before] + (at - before) * (gaps[before + 1] - gaps[before]))

    @lru_cache(maxsize=64)  # noqa: B019
    def limit_surface(self, engaged: float | None = None) -> tuple[float, ...]:
        """An ellipsoid, as for soft fingers. Only the friction within each pad resists a turn about
        the closing axis; other turns must also pry the pads apart."""
        length, width = self.jaws.pad, 2 * self.jaws.half_width
        across = 0.0 if engaged is None else FRICTION * max(self.gap_at(engaged), 0.0)
        sliding = SLIP_SAFETY / (2 * FRICTION)
        prying = SLIP_SAFETY / hypot(width, across), SLIP_SAFETY / hypot(length, across)
        return sliding, sliding, sliding, *prying, sliding / (PAD_RADIUS * sqrt(length * width))

    def widest(self, padding: float) -> float:
        """The greatest width that the open fingers get around."""
        return self.jaws.gap - 2.2 * padding

    def release(self, engaged: float, narrow: bool) -> float:
        return self.advance(engaged, -NARROW_ROOM) if narrow else self._open

    def advance(self, command: float, distance: float) -> float:
        return self.command_for(self.gap_at(command) - 2 * distance)

    def _reach_on(self, half: float) -> float:
        """How far the TCP may be from the middle of a face, so that the pads are well on it."""
        inset = max(min(0.01, 0.6 * half - 0.003), 0.0015) + max(0.006 - self.tip, 0.0)
        return max(half - inset, 0.0)

    def is_low(self, height: float, clearance: float) -> bool:
        return height / 2 + self._reach_on(height / 2) - self.tip < clearance

    def is_filled_by(self, shape: Shape, clearance: float) -> bool:
        """The TCP must be on the axis of what is round, so a wide one reaches up to the palm."""
        wide = -self.jaws.palm - clearance < shape.extent[0] / 2 < self.jaws.gap / 2
        return wide and shape.regular and shape.round

    def _fits(self, faces: OppositeFaces, request: GraspRequest) -> bool:
        if faces.room < inf and request.floors and request.up[2] < -0.5:
            return False  # its rim is on the table
        fits = self._least <= faces.width <= self.widest(request.padding)
        return fits and faces.room >= self.jaws.thickness + 4 * request.padding

    def _across(
        self, faces: OppositeFaces, request: GraspRequest, filled: bool
    ) -> list[TaskSpaceRegion]:
        """Anywhere on the faces, turned freely about the closing axis."""
        x, y = map(self._reach_on, faces.halves)
        x, y = (x / sqrt(2), y / sqrt(2)) if faces.round else (x, y)
        engaged, cost = self.command_for(faces.width), faces.width
        lies = not faces.round and len(faces.frames) > 2 and abs(request.up[2]) < 0.5
        if lies and not request.shared:
            x = min(x, max(BALANCE, 0.45 * faces.halves[0] * request.thorough))
        if request.narrow and filled and len(faces.frames) > 2 and faces.room == inf:
            y = OFF_AXIS
        if faces.room < inf:
            room = min(
                NARROW_ROOM if request.narrow else RIM_ROOM, (faces.room - self.jaws.thickness) / 2
            )
            released, cost = self.advance(engaged, -room), RIM_COST
        else:
            released = self.release(engaged, request.narrow)
        spread = (x, y, 0.0, 0.0, 0.0, inf)
        bounds = (x, y, 0.0, inf, inf, inf) if faces.spherical else spread
        return [
            TaskSpaceRegion(frame, EYE, bounds, spread, cost, engaged, released)
            for frame in faces.frames
        ]

    def _by_the_tips(
        self, region: TaskSpaceRegion, up: Array, height: float, padding: float, is_round: bool
    ) -> Iterator[TaskSpaceRegion]:
        """From above, with the fingertips as near to the surface as they may come."""
        closing = region.origin[:3, 2]
        if abs(closing @ up) > (ROUND_SLOPE if is_round else FLAT_SLOPE):
            return
        side = np.cross(closing, -up)
        side /= np.linalg.norm(side)
        along = float(abs(side @ region.origin[:3, :2]) @ region.bounds[:2])
        for tilt in LOW_TILTS:
            lift = self.tip * cos(tilt) + self.jaws.half_width * abs(sin(tilt)) + 1.05 * padding
            origin = region.origin.copy()
            origin[:3, :3] = np.c_[-up, side, np.cross(side, up)]
            origin[:3, 3] += (lift - height / 2 - up @ origin[:3, 3]) * up
            bounds = (0.0, along, 0.0, 0.0, 0.0, 0.0)
            offset, cost = from_xyz_rpy(rpy=(0, 0, tilt)), region.cost + 2 * abs(tilt)
            yield region._replace(
                origin=origin, offset=offset, bounds=bounds, spread=bounds, cost=cost
            )

    def _in_closed_form(
        self, shape: Shape, pairs: list[OppositeFaces], request: GraspRequest
    ) -> Grasps:
        regions, up = [], np.array(request.up)
        fitting = [faces for faces in pairs if self._fits(faces, request)]
        outside = shape.wall and any(
            f.room == inf and abs(f.frames[0][2, 2]) < 0.5 for f in fitting
        )
        for faces in fitting:
            if faces.room == inf or request.thorough or not outside:  # a rim holds less well
                regions += self._across(faces, request, self.is_filled_by(shape, request.clearance))
        if request.askew and not shape.round:
            regions += [turned for region in regions for turned in _askew(region, up)]
        if not request.floors:
            return Grasps(regions)
        here = request.floors == (request.up,)
        height = 2 * min(shape.reach(np.array(floor)) for floor in request.floors)
        rolls = shape.symmetry == "spherical" or (shape.round and abs(request.up[2]) < 0.5)
        under = height / 2 - self.tip + (0.0 if rolls else self._reach_on(height / 2))
        if here and under < 1.25 * request.padding:
            low = regions if height >= request.padding + LEAST_OVERLAP else []
            regions = [
                r
                for each in low
                for r in self._by_the_tips(each, up, height, request.padding, shape.round)
            ]
        elif not shape.round:  # on what is a little off level, one open finger is lower
            slope = sqrt(max(1 - max(map(abs, request.up)) ** 2, 0))
            under -= 2 * min((self.jaws.gap / 2 + self.jaws.thickness) * slope, MOST_DROOP)
        return Grasps(regions, under < request.clearance + request.padding)

    def _region(
        self, pose: Array, width: float, room: float, cost: float, bounds: Bounds
    ) -> TaskSpaceRegion:
        commands = self.command_for(width), self.command_for(width + 2 * room)
        return TaskSpaceRegion(pose, EYE, bounds, RIGID, cost, *commands)

    def _any_low(self, shape: Shape, regions: list[TaskSpaceRegion], request: GraspRequest) -> bool:
        if not regions:
            return False
        hands = np.array([region.origin for region in regions])
        for up in map(np.array, request.floors):
            x, y, z, origin = (up @ hands[:, :3]).T
            across = abs(y) * self.jaws.half_width + abs(z) * (
                self.jaws.gap / 2 + self.jaws.thickness
            )
            lowest = (origin + self.tip * x - across).min() + shape.reach(-up)
            if lowest < request.clearance + request.padding:
                return True
        return False

    @lru_cache(maxsize=64)  # noqa: B019
    def grasps(self, shape: Shape, request: GraspRequest) -> Grasps:
        if (pairs := shape.opposite_faces()) is not None:
            return self._in_closed_form(shape, pairs, request)
        regions, most = [], NARROW_ROOM if request.narrow else inf
        for pose, width, room, cost in _find_pinches(
            shape, self.jaws, request._replace(narrow=False, askew=False)
        ):
            if width >= self._least:
                region = self._region(pose, width, min(room, most), HOLD_WEIGHT * cost, PINCH_PLAY)
                regions += [region, region._replace(origin=pose @ _HALF_TURN)]
        return Grasps(regions, self._any_low(shape, regions, request), ranked=True)

    @lru_cache(maxsize=4)  # noqa: B019
    def every_grasp(self, shape: Shape, request: GraspRequest) -> GraspTable:
        poses, found = every_pinch(shape, self.jaws, request)
        costs, widths, rooms = found[(fits := found[:, 1] >= self._least)].repeat(2, axis=0).T
        poses = np.stack([poses[fits], poses[fits] @ _HALF_TURN], axis=1).reshape(-1, 4, 4)
        commands = np.interp([widths, widths + 2 * rooms], self.gaps, self.commands)
        region = TaskSpaceRegion(EYE, EYE, PINCH_PLAY, RIGID)
        return GraspTable(region, poses, HOLD_WEIGHT * costs, *commands)

    def grasps_at(self, shape: Shape, poses: list[Array], request: GraspRequest) -> Grasps:
        """When `thorough`, the fingers may be swapped."""
        regions, most = [], NARROW_ROOM if request.narrow else inf
        for pose in (tcp @ self.tcp_T_hand for tcp in poses):
            if pinch := pinch_at(shape, self.jaws, pose, request.padding):
                regions.append(
                    self._region(pinch.pose, pinch.width, min(pinch.room, most), 0.0, RIGID)
                )
        if request.thorough:
            regions += [r._replace(origin=r.origin @ _HALF_TURN, cost=0.5) for r in regions]
        return Grasps(regions, self._any_low(shape, regions, request), ranked=True)

    @lru_cache(maxsize=64)  # noqa: B019
    def refusal(self, shape: Shape, request: GraspRequest) -> str | None:
        up, needed = np.array(request.up), request.padding + LEAST_OVERLAP
        flat = request.floors and (min(shape.extent) < needed or not shape.regular)
        if flat and (height := shape.reach(up) + shape.reach(-up)) < needed:
            sizes = (
                f"it is {1000 * height:.1f} mm high, and the fingertips need {1000 * needed:.1f}"
            )
            return f"is too low for the gripper: {sizes} mm"
        most = self.widest(request.padding)
        if (pairs := shape.opposite_faces()) is None:
            tries = request, request._replace(thorough=True)
            if any(self.grasps(shape, each).regions for each in tries):
                return None
            why = "has no opposite sides that the fingers can get around without slipping off"
        elif fitting := [faces for faces in pairs if self._fits(faces, request)]:
            frames = (frame for faces in fitting for frame in faces.frames)
            level = (abs(frame[:3, 2] @ up) < 0.9 for frame in frames)
            if len(fitting) > 1 or not request.floors or any(level):
                return None
            why = "is too wide for the gripper, and no finger can get under it"
        else:
            why = f"is too {'wide' if max(shape.extent) > most else 'thin'} for the gripper"
        sizes = " by ".join(f"{1000 * side:.0f}" for side in shape.extent)
        takes = f"{1000 * max(self._least, 0):.0f} to {1000 * most:.0f}"
        return f"{why}: it measures {sizes} mm, and the gripper takes {takes} mm"

    def encloses(self, shape: Shape, shape_T_tcp: Array, slack: float = 0.0) -> bool:
        """Whether the TCP, or the point between the fingertips, is within the shape's bounds."""
        hand = shape_T_tcp @ self.tcp_T_hand
        points = shape_T_tcp[:3, 3], hand[:3, 3] + max(self.tip - LEAST_OVERLAP, 0.0) * hand[:3, 0]
        return any(shape.covers(EYE, point, slack) for point in points)

    def holds(self, shape: Shape, shape_T_tcp: Array, measured: float) -> bool:
        """Whether the fingers are around it, as far apart as it is wide there.

        What has no exact faces may turn in the fingers, or be thinner than it looked.
        """
        if not self.encloses(shape, shape_T_tcp, PLAY):
            return False
        gap, hand = self.gap_at(measured), shape_T_tcp @ self.tcp_T_hand
        if not shape.regular:
            pinch = pinch_at(shape, self.jaws, hand, 0.0)
            return pinch is not None and SHUT < gap < min(pinch.width + PLAY, self.jaws.gap - SHUT)
        across = abs(hand[:3, 2])
        axis = 2 * int(across[2] > 0.7) if shape.round else int(across.argmax())
        on_wall = shape.wall and gap > SHUT and abs(gap - shape.wall) < PLAY
        return bool(on_wall) or abs(gap - shape.extent[axis]) < PLAY
