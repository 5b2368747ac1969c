"""Plans to and from messages."""

from typing import Any

import numpy as np

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.plan import Failure, Grip, Left, Move, Plan, Snapshot
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.ros.convert_geometry import floats, pose_from_msg, pose_to_msg, posed
from tamp_sampler_ros.ros.convert_scene import given

_TABLES = ("positions", "velocities", "accelerations")
_FAILURE_FIELDS = ("arm", "object", "pair", "limit")


def step_to_msg(step: Move | Grip) -> msg.Step:
    if isinstance(step, Grip):
        grip = {"position": float(step.position), "force": float(step.force or 0.0)}
        return msg.Step(action=step.action, arm=step.arm, object=step.object, **grip)
    numbers = {field: floats(getattr(step, field)) for field in ("times", *_TABLES)}
    return msg.Step(action=step.action, joints=step.joints, **numbers)


def step_fields(message: msg.Step) -> dict[str, Any]:
    if message.action != "move":
        grip = {field: getattr(message, field) for field in ("action", "arm", "object", "position")}
        return grip | given(message, ("force",))
    shape = len(message.times), len(message.joints)
    tables = {field: np.reshape(getattr(message, field), shape) for field in _TABLES}
    return {"action": "move", "joints": message.joints, "times": message.times, **tables}


def _snapshot_to_msg(snapshot: Snapshot) -> msg.Snapshot:
    return msg.Snapshot(
        joints=list(snapshot.joints),
        positions=floats(list(snapshot.joints.values())),
        objects=list(snapshot.objects),
        poses=[pose_to_msg(thing.pose) for thing in snapshot.objects.values()],
        grips=[step_to_msg(grip) for grip in snapshot.grips],
    )


def _snapshot_fields(message: msg.Snapshot) -> dict[str, Any]:
    poses = (posed(pose_from_msg(pose)) for pose in message.poses)
    return {
        "joints": dict(zip(message.joints, message.positions, strict=True)),
        "objects": dict(zip(message.objects, poses, strict=True)),
        "grips": [step_fields(grip) for grip in message.grips],
    }


def _failure_to_msg(failure: Failure) -> msg.Failure:
    state = [_snapshot_to_msg(failure.state)] if failure.state else []
    return msg.Failure(step=failure.step, state=state, **given(failure, _FAILURE_FIELDS))


def left_to_msg(left: Left) -> msg.Left:
    texts = given(left, ("called", "cause", "reason", "object"))
    return msg.Left(goal=left.goal, xyz=floats(left.xyz or ()), **texts)


def left_from_msg(message: msg.Left) -> Left:
    fields = {field: getattr(message, field) for field in ("goal", "called", "cause", "reason")}
    fields |= {"object": message.object or None, "xyz": tuple(message.xyz) or None}
    return parse(Left, fields, "left")


def plan_to_msg(plan: Plan) -> msg.Plan:
    return msg.Plan(
        solved=plan.solved,
        reason=plan.reason or "",
        failure=[_failure_to_msg(plan.failure)] if plan.failure else [],
        trials=int(plan.trials),
        keyframe_seconds=float(plan.seconds.keyframes),
        total_seconds=float(plan.seconds.total),
        steps=[step_to_msg(step) for step in plan.steps],
        keyframes=[_snapshot_to_msg(snapshot) for snapshot in plan.keyframes or ()],
        left=[left_to_msg(each) for each in plan.left],
    )


def plan_from_msg(message: msg.Plan) -> Plan:
    data = {
        "solved": message.solved,
        "reason": message.reason or None,
        "trials": message.trials,
        "seconds": {"keyframes": message.keyframe_seconds, "total": message.total_seconds},
        "steps": [step_fields(step) for step in message.steps],
        "keyframes": [_snapshot_fields(snapshot) for snapshot in message.keyframes] or None,
        "left": [left_from_msg(each) for each in message.left],
    }
    for failure in message.failure:
        state = _snapshot_fields(failure.state[0]) if failure.state else None
        data["failure"] = {"step": failure.step, "state": state} | given(failure, _FAILURE_FIELDS)
    return parse(Plan, data, "plan")
