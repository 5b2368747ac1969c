"""Inverse dynamics, by the recursive Newton-Euler algorithm: what joints and grips must bear.

An effort is the sum of a static part, from gravity, and a dynamic part. Running a trajectory s
times slower leaves the first and divides the second by s², so one pass finds the s that is needed.
"""

from math import sqrt

import numpy as np

from tamp_sampler_ros.geometry.spatial import (
    NULL,
    Frame,
    Vec,
    add,
    apply,
    column,
    compose,
    cross,
    dot,
    norm,
    read,
    rotate,
    scale,
    sub,
    unrotate,
    vec,
)
from tamp_sampler_ros.jit import inner, kernel, small
from tamp_sampler_ros.model.arrays import Flags, Pose, Records, Struct, Vector3, Vector6, dtype_of
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.robot.kinematics import carried, forward
from tamp_sampler_ros.robot.records import Joint

GRAVITY = 9.81  # m/s²
STATIC_SHARE = 0.99  # of a limit, that gravity may take; the rest is for moving at all
GRIP_HEADROOM = 1.5  # times the static force, that a grip may be raised to for the sake of speed
EXCUSED_HEADROOM = 1.2  # the same for a grasp that is accepted although it may slip
WITHIN = -1
"""In place of a dof that cannot bear gravity. The grip of load i cannot as WITHIN - 1 - i."""


class Inertia(Struct):
    """Of all that is fixed to one joint."""

    mass: float
    principal: Pose  # in the joint's frame: its centre of mass, and its principal axes
    moments: Vector3  # kg·m², about those


INERTIA = dtype_of(Inertia)


class Load(Struct):
    """An object in a hand. Forces are newtons on each finger."""

    joint: int
    offset: Pose  # joint_T_hand
    grasp: Pose  # hand_T_thing
    centre: Vector3  # of mass, in its own frame
    gyration: Vector3  # m²: its moments about its own axes, for each kilogram
    mass: float
    grip: Vector6  # as `EndEffector.limit_surface`
    most: float  # the force that must do against gravity,
    lever: float  # unless the hand is within this of its centre of mass, seen from above
    firm: float  # the force that may be used for speed alone
    needed: float  # the result: the greatest force along the trajectory


LOAD = dtype_of(Load)


class _Motion(Struct):
    """Of a joint's frame, in the world. Its sums are over all that it carries, about the origin."""

    active: bool
    spin: Vector3
    spin_rate: Vector3
    acceleration: Vector3
    force: Vector3
    torque: Vector3
    mass: float
    moment: Vector3  # the sum of mass times position


_MOTION = dtype_of(_Motion)


@small
def _set(target: Array, value: Vec) -> None:
    target[0], target[1], target[2] = value


@small
def _acceleration_at(motion: _Motion, offset: Vec) -> Vec:
    spin = vec(motion.spin)
    turning = add(cross(vec(motion.spin_rate), offset), cross(spin, cross(spin, offset)), 1.0)
    return add(vec(motion.acceleration), turning, 1.0)


@small
def _inertia_times(axes: Frame, moments: Vec, a: Vec) -> Vec:
    x, y, z = unrotate(axes, a)
    return rotate(axes, (moments[0] * x, moments[1] * y, moments[2] * z))


@small
def _accumulate(motion: _Motion, force: Vec, torque: Vec, mass: float, moment: Vec) -> None:
    _set(motion.force, add(vec(motion.force), force, 1.0))
    _set(motion.torque, add(vec(motion.torque), torque, 1.0))
    _set(motion.moment, add(vec(motion.moment), moment, 1.0))
    motion.mass += mass


@small
def _add_body(
    motion: _Motion, origin: Vec, at: Frame, mass: float, moments: Vec
) -> tuple[Vec, Vec]:
    """Add a body to a joint's sums. Returns the force, and the torque about it, that move it."""
    force, spin = scale(_acceleration_at(motion, sub(at[3], origin)), mass), vec(motion.spin)
    torque = _inertia_times(at, moments, vec(motion.spin_rate))
    torque = add(torque, cross(spin, _inertia_times(at, moments, spin)), 1.0)
    _accumulate(motion, force, add(torque, cross(at[3], force), 1.0), mass, scale(at[3], mass))
    return force, torque


@inner
def _outwards(
    joints: Records[Joint],
    inertias: Records[Inertia],
    motions: Records[_Motion],
    around: tuple[Array, Array, Array],
    period: float,
) -> None:
    """Each link's motion and wrench at the middle one of three points, `period` apart."""
    before, q, after = around
    forward(joints, q)
    for row in range(1, len(joints)):
        joint, motion, link = joints[row], motions[row], inertias[row]
        if not motion.active:
            continue
        parent, at, dof = motions[joint.parent], read(joint.world), joint.dof
        rate = joint.multiplier * (after[dof] - before[dof]) / (2.0 * period)
        change = joint.multiplier * (after[dof] - 2.0 * q[dof] + before[dof]) / period**2
        spin, spin_rate = vec(parent.spin), vec(parent.spin_rate)
        linear = _acceleration_at(parent, sub(at[3], column(joints[joint.parent].world, 3)))
        if joint.slides:
            linear = add(add(linear, at[2], change), cross(spin, at[2]), 2.0 * rate)
        else:
            spin_rate = add(add(spin_rate, at[2], change), cross(spin, at[2]), rate)
            spin = add(spin, at[2], rate)
        _set(motion.spin, spin)
        _set(motion.spin_rate, spin_rate)
        _set(motion.acceleration, linear)
        _set(motion.force, NULL)
        _set(motion.torque, NULL)
        _set(motion.moment, NULL)
        motion.mass = 0.0
        _add_body(motion, at[3], compose(at, read(link.principal)), link.mass, vec(link.moments))


@inner
def _inwards(joints: Records[Joint], motions: Records[_Motion], efforts: Array) -> None:
    """Fill the rows of `efforts` with each dof's static and dynamic part."""
    for dof in range(efforts.shape[1]):
        efforts[0, dof] = efforts[1, dof] = 0.0
    for row in range(len(joints) - 1, 0, -1):
        joint, motion = joints[row], motions[row]
        if not motion.active:
            continue
        axis, origin = column(joint.world, 2), column(joint.world, 3)
        force, torque, moment = vec(motion.force), vec(motion.torque), vec(motion.moment)
        if joint.slides:
            static, dynamic = motion.mass * axis[2], dot(axis, force)
        else:
            x, y, _ = add(moment, origin, -motion.mass)
            static, dynamic = (
                y * axis[0] - x * axis[1],
                dot(axis, sub(torque, cross(origin, force))),
            )
        efforts[0, joint.dof] += joint.multiplier * GRAVITY * static
        efforts[1, joint.dof] += joint.multiplier * dynamic
        _accumulate(motions[joint.parent], force, torque, motion.mass, moment)


@small
def _grip_force(load: Load, hand: Frame, force: Vec, torque: Vec) -> float:
    wrench, total = unrotate(hand, force) + unrotate(hand, torque), 0.0
    for axis in range(6):
        total += (load.grip[axis] * wrench[axis]) ** 2
    return sqrt(total)


@inner
def _carry(joints: Records[Joint], motion: _Motion, load: Load) -> tuple[float, float]:
    """Add a load to its joint. Returns the s² that its grip needs, and its static force."""
    hand = carried(joints, load)
    thing = compose(hand, read(load.grasp))
    at = (thing[0], thing[1], thing[2], apply(thing, vec(load.centre)))
    origin, moments = column(joints[load.joint].world, 3), scale(vec(load.gyration), load.mass)
    force, torque = _add_body(motion, origin, at, load.mass, moments)
    lever, weight = sub(at[3], hand[3]), (0.0, 0.0, GRAVITY * load.mass)
    torque, sag = add(torque, cross(lever, force), 1.0), cross(lever, weight)
    static = _grip_force(load, hand, weight, sag)
    whole = _grip_force(load, hand, add(weight, force, 1.0), add(sag, torque, 1.0))
    load.needed = max(load.needed, static, whole)
    if static > STATIC_SHARE * load.most and norm((lever[0], lever[1], 0.0)) >= load.lever:
        return np.inf, static
    most = max(load.most, EXCUSED_HEADROOM * static) if load.lever else load.most
    allowed = min(max(load.firm, GRIP_HEADROOM * static), most)
    if whole <= allowed:
        return 1.0, static
    return (whole - static) / (allowed - static), static  # enough, since a norm is convex


@kernel
def _new_motions(joints: Records[Joint], moving: Flags) -> Records[_Motion]:
    """Those are active that share a root with a joint that is `moving`."""
    motions = np.zeros(len(joints), _MOTION)
    for row in range(len(joints) - 1, 0, -1):
        motions[row].active |= moving[joints[row].dof]
        motions[joints[row].parent].active |= motions[row].active
    for row in range(1, len(joints)):
        motions[row].active |= joints[row].parent > 0 and motions[joints[row].parent].active
    return motions


@kernel
def gravity_efforts(joints: Records[Joint], inertias: Records[Inertia], points: Array) -> Array:
    """What each dof bears at rest, in each of some configurations."""
    motions = _new_motions(joints, np.ones(points.shape[1], np.bool_))
    efforts = np.empty((len(points), 2, points.shape[1]))
    for k in range(len(points)):
        _outwards(joints, inertias, motions, (points[k], points[k], points[k]), 1.0)
        _inwards(joints, motions, efforts[k])
    return efforts[:, 0]


@inner
def _follow(
    joints: Records[Joint],
    inertias: Records[Inertia],
    motions: Records[_Motion],
    loads: Records[Load],
    points: Array,
    period: float,
    efforts: Array,
) -> tuple[float, int, float]:
    squared, last, limits = 1.0, len(points) - 1, efforts[2]
    for k in range(len(points)):
        around = points[max(k - 1, 0)], points[k], points[min(k + 1, last)]
        _outwards(joints, inertias, motions, around, period)
        for index in range(len(loads)):
            motion = motions[loads[index].joint]
            if motion.active:
                slower, static = _carry(joints, motion, loads[index])
                if slower == np.inf:
                    return slower, WITHIN - 1 - index, static
                squared = max(squared, slower)
        _inwards(joints, motions, efforts)
        for dof in range(len(limits)):
            static, dynamic = efforts[0, dof], efforts[1, dof]
            if abs(static) > STATIC_SHARE * limits[dof]:
                if k > 0 or last == 0 or len(loads):
                    return np.inf, dof, abs(static)
                limits[dof] = 1.1 * abs(static)  # an empty arm that stands there can come back
            if abs(static + dynamic) > limits[dof]:
                spare = limits[dof] - (static if dynamic > 0.0 else -static)
                squared = max(squared, abs(dynamic) / spare)
    return sqrt(squared), WITHIN, 0.0


@kernel
def needed_slowdown(
    joints: Records[Joint],
    inertias: Records[Inertia],
    limits: Array,
    moving: Flags,
    loads: Records[Load],
    points: Array,
    period: float,
) -> tuple[float, int, float]:
    """The factor by which a trajectory from rest to rest must be slowed, to keep the dofs' effort
    `limits` and the grips' forces. If none will do: infinity, what fails, and its static effort."""
    efforts = np.empty((3, len(limits)))
    for dof in range(len(limits)):
        efforts[2, dof] = limits[dof]
    for index in range(len(loads)):
        loads[index].needed = 0.0
    return _follow(joints, inertias, _new_motions(joints, moving), loads, points, period, efforts)
