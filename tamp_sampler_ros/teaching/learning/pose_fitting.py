"""What several relative poses have in common, and how much they vary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import atan2, hypot, log, pi, sqrt

import numpy as np
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.model.pose import ZERO, Array, Triple, from_xyz_rpy, to_xyz_rpy
from tamp_sampler_ros.model.task import Align
from tamp_sampler_ros.teaching.body import Body, UprightFrame, turn
from tamp_sampler_ros.teaching.layout import CONTACT
from tamp_sampler_ros.teaching.placing import ruler

FREE = 0.01  # metres either way; less variation is an unsteady hand, and no freedom
STEADY = 0.15  # radians, likewise
SQUARED_UP = 0.06  # radians; an angle this near a right angle is meant to be one
ANY_TURN = 3.1416  # radians
ZERO_OFFSET = 0.002  # metres; a smaller mean offset is none, as is three times that in one example
POLE = 0.3  # radians from a pole, within which a rotation's angles are not independent

# How unlikely each way to measure is before the data, in nats
_FOR_OBJECTS: dict[Align, float] = {
    "centre": 0, "scaled": 1.3, "high": 1.3, "low": 1.3, "inside_high": 1.8, "inside_low": 1.8,
    "outside_high": 2, "outside_low": 2,
}  # fmt: skip
_FOR_HEIGHTS: dict[Align, float] = {
    "on": 0, "high": 1, "inside_low": 1.5, "centre": 1.5, "low": 2, "inside_high": 2.5,
    "scaled": 2.5, "outside_low": 3,
}  # fmt: skip
_FOR_HANDS: dict[Align, float] = {"centre": 0, "scaled": 2, "high": 2, "low": 2}
_FOR_HAND_HEIGHTS: dict[Align, float] = {"high": 0, "centre": 0.5, "low": 1, "scaled": 2}


@dataclass(frozen=True, eq=False)
class Sample:
    """The pose in `frame` of a carried object's `grip` frame or, without `carried`, of a TCP."""

    frame: UprightFrame
    pose: Array
    carried: Body | None = None

    def turned(self, quarters: int) -> "Sample":
        """The same pose, in the frame of a reference that is taken another way round."""
        if not quarters:
            return self
        return Sample(
            self.frame.turned(quarters), turn(-quarters * pi / 2) @ self.pose, self.carried
        )


@dataclass(frozen=True)
class AxisFit:
    """`half_range` is that of the samples, in metres. A lower `cost` is a better fit."""

    align: Align
    value: float
    half_range: float
    slack: float
    cost: float


def fit_position(samples: Sequence[Sample], noise: float) -> list[AxisFit]:
    """For each axis, the way to measure that makes the samples most alike."""
    carried = samples[0].carried is not None
    reaches = [s.carried.reach(s.pose[:3, :3]).tolist() if s.carried else ZERO for s in samples]
    fits = []
    for axis in range(3):
        ways = ((_FOR_HANDS, _FOR_HAND_HEIGHTS), (_FOR_OBJECTS, _FOR_HEIGHTS))[carried][axis == 2]
        if not samples[0].frame.half.any():  # the world has no sides
            ways = {"on": 0} if carried and axis == 2 else {"centre": 0}
        positions = [float(sample.pose[axis, 3]) for sample in samples]
        options = []
        for align, prior in ways.items():
            rulers = [
                ruler(align, s.frame, axis, r[axis]) for s, r in zip(samples, reaches, strict=True)
            ]
            options.append(_fit_axis(align, prior, positions, rulers, noise, axis == 2))
        fits.append(min(options, key=lambda fit: fit.cost))
    return fits


def _fit_axis(
    align: Align,
    prior: float,
    positions: list[float],
    rulers: list[tuple[float, float]],
    noise: float,
    upward: bool,
) -> AxisFit:
    count, unit = len(positions), sum(unit for _, unit in rulers) / len(rulers)
    values = [(at - zero) / scale for at, (zero, scale) in zip(positions, rulers, strict=True)]
    mean, half_range = sum(values) / count, (max(values) - min(values)) * unit / 2
    deviation = sqrt(sum((value - mean) ** 2 for value in values) / max(count - 1, 1))
    spread = max(unit * deviation, 0.8 * noise)
    if half_range > max(FREE, 4 * noise):
        middle = (max(values) + min(values)) / 2
        cost = (count - 1) * log(spread) + prior + 2 * (align != "centre" and not upward)
        return AxisFit(align, round(middle, 3), half_range, round(half_range, 3), cost)
    outward = 1 if align.endswith("high") else -1
    negligible = max(2.2 * spread / sqrt(count), ZERO_OFFSET, 3 * ZERO_OFFSET / count)
    if align != "scaled" and abs(mean) < negligible:
        spread = max(spread, hypot(unit * deviation, mean))
        mean, prior = 0.0, prior - 2  # centred, touching or flush
    elif align == "on" and mean < -CONTACT:
        prior = 6  # below the reference's top
    elif not upward and align.startswith("outside"):
        prior = -0.1 if mean * outward > 0 else 6  # beside it, keep the gap to one of any size
    elif not upward and align not in ("centre", "scaled") and sum(positions) * outward < 0:
        prior = 6  # measured from the far side
    return AxisFit(align, round(mean, 4), half_range, 0.0, (count - 1) * log(spread) + prior)


def both_halves(position: list[AxisFit]) -> list[AxisFit]:
    """An area that is one half of a reference whose ends look alike is its other half too."""
    x, y, z = position
    touching = all(fit.align == "centre" and abs(fit.value) <= fit.slack + FREE for fit in (x, y))
    if not touching or min(abs(x.value), abs(y.value)) > FREE:
        return position
    whole = (
        replace(fit, value=0.0, slack=round(fit.slack + abs(fit.value), 3)) if fit.slack else fit
        for fit in (x, y)
    )
    return [*whole, z]


def angles(rotation: Array) -> Triple:
    """Roll, pitch and yaw for a task file: rounded, and squared up."""
    pose = np.eye(4)
    pose[:3, :3] = rotation
    square = np.round(rotation)
    if np.abs(rotation - square).max() < SQUARED_UP:
        pose[:3, :3] = square
    rpy = np.array(to_xyz_rpy(pose)[1])
    right = np.round(rpy / (pi / 2)) * (pi / 2)
    if abs(abs(rpy[1]) - pi / 2) > POLE:
        rpy = np.where(np.abs(rpy - right) < SQUARED_UP, right, rpy)
    roll, pitch, yaw = (np.round(np.where(rpy < 1e-6 - pi, pi, rpy), 4) + 0.0).tolist()
    return roll, pitch, yaw


def mean_rotation(rotations: Sequence[Array]) -> tuple[Array, float]:
    """Their mean, and the angle to the farthest."""
    stack = Rotation.from_matrix(np.array(rotations))
    mean = stack.mean()
    return mean.as_matrix(), float((stack * mean.inv()).magnitude().max())


def yaw_towards(target: Array, rotation: Array) -> float:
    """The turn about z that brings `rotation` nearest to `target`."""
    product = target[:3, :3] @ rotation[:3, :3].T
    return atan2(product[1, 0] - product[0, 1], product[0, 0] + product[1, 1])


def _equivalents(sample: Sample) -> list[Array]:
    """The rotations that leave the carried object in the same space."""
    rotation = sample.pose[:3, :3]
    if sample.carried is None:
        return [rotation]
    if not sample.carried.round:
        return [rotation @ turn(n * pi / 2)[:3, :3] for n in sample.carried.quarters]
    x, y, z = rotation[:, 2].tolist()
    heading, tilt = atan2(y, x), atan2(hypot(x, y), z)
    return [
        (turn(heading) @ from_xyz_rpy(rpy=(0, tilt, 0)) @ turn(-heading * (tilt < POLE)))[:3, :3]
    ]


def fit_rotation(samples: Sequence[Sample]) -> tuple[Triple, Triple]:
    """Roll, pitch and yaw, and how far the pose may turn about each axis."""
    options = [_equivalents(sample) for sample in samples]
    first = options[0][0]

    def nearest(rotations: list[Array]) -> Array:
        return max(rotations, key=lambda rotation: (rotation * first).sum())

    mean, farthest = mean_rotation([nearest(rotations) for rotations in options])
    spins = all(s.carried and s.carried.round for s in samples) and abs(mean[2, 2]) > 0.95
    if farthest <= STEADY and not spins:
        return angles(mean), ZERO
    unturned = [
        nearest([turn(yaw_towards(first, r))[:3, :3] @ r for r in each]) for each in options
    ]
    tilt, sway = mean_rotation(unturned)
    sway = round(sway, 2) if sway > STEADY else 0.0
    if sway > 4 * STEADY:
        return angles(first), (ANY_TURN, ANY_TURN, ANY_TURN)
    if farthest <= 2 * STEADY and not spins and len(options[0]) < 4:  # a square is never far off
        return angles(mean), (sway, sway, round(farthest, 2))
    roll, pitch, _ = angles(tilt)
    return (roll, pitch, 0.0), (sway, sway, ANY_TURN)
