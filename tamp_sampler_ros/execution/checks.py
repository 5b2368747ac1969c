"""What must hold before the first command of a plan is sent."""

from collections.abc import Collection

import numpy as np

from tamp_sampler_ros.execution.hands import Hands, stroke
from tamp_sampler_ros.execution.monitors.joint_states import JointStateMonitor
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.plan import Move, Plan
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.robot.cell import OVERSHOOT, Cell

SEAM = 1e-4  # radians or metres by which a move may start away from where the last one ended
OVERSPEED = 1.02  # the share of its velocity limit that a joint may reach


def check_speed(speed: float) -> None:
    if not 0 < speed <= 1:
        raise InputError(f"speed: give a share of full speed, above 0 and up to 1 (got {speed:g})")


def _check_move(cell: Cell, driven: Collection[str], move: Move, q: Array, place: str) -> None:
    fingers = {arm.gripper.joint for arm in cell.arms.values()}
    if 0 < len(fingers.intersection(move.joints)) < len(move.joints):
        raise InputError(f"{place}: a move drives either arms or grippers, not both")
    limits = cell.limits
    for name, path, speeds in zip(move.joints, move.positions.T, move.velocities.T, strict=True):
        if name not in cell.index:
            raise InputError(f"{place}: {unknown('joint', name, cell.joints)}")
        joint = cell.index[name]
        inside = np.clip(path, limits.lower[joint], limits.upper[joint])
        if abs(path - inside).max() > OVERSHOOT:
            raise InputError(f"{place}: {name} leaves its position limits")
        if name in fingers:
            continue
        if np.ptp(path) > SEAM and name not in driven:
            raise Fault("refused", f"the plan drives {name}, which has no trajectory controller")
        if abs(path[0] - q[joint]) > SEAM or abs(speeds[[0, -1]]).max() > SEAM:
            raise InputError(f"{place}: {name} must go from rest, where it was before, to rest")
        fastest = max(abs(speeds).max(), abs(np.diff(path) / np.diff(move.times)).max())
        if fastest > OVERSPEED * limits.velocity[joint]:
            raise InputError(f"{place}: {name} is faster than its limit")
        q[joint] = path[-1]


def check_plan(
    cell: Cell,
    driven: Collection[str],
    settings: ExecutionSettings,
    problem: Problem,
    plan: Plan,
    speed: float,
) -> None:
    """Go through the whole plan, so that one that cannot be finished is not begun."""
    check_speed(speed)
    if not plan.solved or (plan.keyframes and not plan.steps):
        raise Fault("refused", f"the plan has no motions: {plan.reason or 'it is only keyframes'}")
    q = cell.configuration(problem.start, "start")
    held = {cell.arm(o.held_by).name: o.id for o in problem.objects if o.held_by}
    for number, step in enumerate(plan.steps):
        place = f"steps[{number}]"
        if isinstance(step, Move):
            _check_move(cell, driven, step, q, place)
            for arm, name in held.items():
                if cell.arms[arm].gripper.joint in step.joints:
                    raise InputError(f"{place}: it moves the {arm} gripper, which holds {name}")
        elif step.action == "grasp":
            if cell.arm(step.arm).name in held:
                raise InputError(f"{place}: the {step.arm} hand already holds {held[step.arm]}")
            thing = problem.find(step.object)
            force = settings.force_for(thing, step.force)
            if thing.mass and step.force and force < step.force:  # else the need is an estimate
                need = f"{thing.id} needs a grip of {step.force:.1f} N"
                raise Fault("refused", f"{need}, and its limit is {force:g} N")
            held[step.arm] = step.object
        elif held.pop(step.arm, None) != step.object:
            raise InputError(f"{place}: the {step.arm} hand does not hold {step.object}")


def check_start(
    monitor: JointStateMonitor,
    hands: Hands,
    settings: ExecutionSettings,
    problem: Problem,
    start: Array,
) -> None:
    """The joints must be where the problem starts, and the hands must hold what it says."""
    cell = monitor.cell
    allowed = np.full(len(start), settings.start_tolerance)
    assumed = {thing.held_by: thing.id for thing in problem.objects if thing.held_by}
    for name, arm in cell.arms.items():
        allowed[arm.finger] = settings.grip_tolerance * stroke(arm.gripper)
        if name in hands.held and assumed.get(name) != hands.held[name].thing.id:
            thing = hands.held[name].thing.id
            raise Fault("start_changed", f"the {name} hand holds {thing}, unknown to the plan")
        if name in hands.uncertain:
            thing = hands.uncertain[name].thing.id
            raise Fault("start_changed", f"the {name} hand may still have {thing}; recover first")
        if name in hands.in_transit and hands.may_pinch(name, monitor.q[arm.finger]):
            raise Fault("start_changed", f"the {name} gripper was left half-way; recover first")
        if name in assumed and hands.shut(name, monitor.q[arm.finger]):
            raise Fault("start_changed", f"the {name} hand is shut, so it has no {assumed[name]}")
    errors = abs(monitor.difference(monitor.q, start)) * monitor.fresh
    if (errors > allowed).any():
        joint = int((errors / allowed).argmax())
        raise Fault(
            "start_changed", f"{cell.joints[joint]} is {errors[joint]:.3f} from the plan's start"
        )
