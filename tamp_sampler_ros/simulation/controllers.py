"""Simulated joint controllers: they turn commands into set points, as real ones do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tamp_sampler_ros.execution.trajectory import Curve
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.description import ENDLESS


@dataclass
class _Track:
    """A move under way. `mine` marks those of its joints that no later command has taken over."""

    curve: Curve
    start: float
    joints: NDArray[np.int64]
    mine: NDArray[np.bool_]


class SimulatedControllers:
    """Each joint follows the last move that named it, and then stays where that one ended."""

    def __init__(self, cell: Cell, q: Array) -> None:
        self.cell = cell
        self._rest = q.copy()
        self._tracks: list[_Track] = []

    def follow(self, move: Move, start: float, now: float) -> None:
        """Run `move` from time `start`. Until its first point, go there from the set point."""
        for name in move.joints:
            if name not in self.cell.index:
                raise InputError(unknown("joint", name, self.cell.joints))
        joints = np.array([self.cell.index[name] for name in move.joints], dtype=np.int64)
        # A continuous joint takes the command that is nearest to where it is.
        away = self.set_points(np.array([now]))[0, 0, joints] - move.positions[0]
        turns = np.round(away / (2 * np.pi)) * (self.cell.limits.upper[joints] >= ENDLESS)
        move = move.model_copy(update={"positions": move.positions + 2 * np.pi * turns})
        if start + move.times[0] > now + 1e-6:
            state = self.set_points(np.array([now]))[:, :, joints]
            move = Move(
                joints=move.joints,
                times=np.r_[now - start, move.times],
                positions=np.r_[state[0], move.positions],
                velocities=np.r_[state[1], move.velocities],
                accelerations=np.r_[state[2], move.accelerations],
            )
        self.hold(joints, move.positions[-1])
        self._tracks.append(_Track(Curve(move), start, joints, np.ones(len(joints), dtype=bool)))

    def hold(self, joints: NDArray[np.int64], values: Array) -> None:
        """Drop the moves of these joints, and keep them at `values`."""
        self._rest[joints] = values
        for track in self._tracks:
            track.mine &= ~np.isin(track.joints, joints)

    def set_points(self, times: Array) -> Array:
        """Positions, velocities and accelerations, (3, times, joints). Time only goes forward."""
        self._tracks = [
            track
            for track in self._tracks
            if track.mine.any() and times[0] <= track.start + track.curve.duration
        ]
        points = np.zeros((3, len(times), len(self._rest)))
        points[0] = self._rest
        for track in self._tracks:
            for order in range(3):
                values = track.curve(times - track.start, order)
                points[order][:, track.joints[track.mine]] = values[:, track.mine]
        points[0] = np.clip(points[0], self.cell.limits.lower, self.cell.limits.upper)
        return points
