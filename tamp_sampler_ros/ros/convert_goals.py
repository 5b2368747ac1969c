"""Goals, keyframes and whole problems to and from messages."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import JointState

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import parse_yaml
from tamp_sampler_ros.model.goals import (
    Description,
    Goal,
    Join,
    Keyframe,
    MoveJoints,
    Tolerance,
    references,
)
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.schema import Posed, Record, parse
from tamp_sampler_ros.ros.convert_geometry import Locate, floats, pose_from_msg, pose_to_msg, posed
from tamp_sampler_ros.ros.convert_scene import given, scene_to_msg
from tamp_sampler_ros.srv import GetPlan

_KEYFRAME_TEXTS = ("gripper", "arm", "reference", "carried")
_FLAGS = ("every", "optional")
_DESCRIPTION = re.compile(r"\{\s*(?:[^:]*:.*)?\}", re.DOTALL)


class _Request(Record):
    goals: tuple[Goal, ...] = ()
    keyframes: tuple[Keyframe, ...] = ()


def joints_to_msg(values: Mapping[str, float]) -> JointState:
    return JointState(name=list(values), position=floats(list(values.values())))


def joints_from_msg(message: JointState, field: str) -> dict[str, float]:
    if len(message.name) != len(message.position):
        raise InputError(f"{field}: give one position for each name")
    return dict(zip(message.name, message.position, strict=True))


def _stamped(target: Posed, frame: str = "") -> PoseStamped:
    message = PoseStamped(pose=pose_to_msg(target.pose))
    message.header.frame_id = frame
    return message


def _in_world(message: PoseStamped, locate: Locate | None, field: str) -> dict[str, Any]:
    pose = pose_from_msg(message.pose, field)
    try:
        return posed(locate(message.header) @ pose if locate else pose)
    except InputError as error:
        raise InputError(f"{field}: {error}") from None


def _tolerance_to_msg(tolerance: Tolerance) -> msg.Tolerance:
    return msg.Tolerance(xyz=floats(tolerance.xyz), rpy=floats(tolerance.rpy))


def _tolerance_fields(message: msg.Tolerance) -> dict[str, Any]:
    return {"xyz": message.xyz.tolist(), "rpy": message.rpy.tolist()}


def _reference_to_text(reference: str | Description) -> str:
    """An id that would be taken for a description goes as one."""
    if isinstance(reference, str) and not _DESCRIPTION.fullmatch(reference):
        return reference
    wanted = {"id": reference} if isinstance(reference, str) else reference
    return json.dumps(wanted, ensure_ascii=False)


def _reference_from_text(text: str, field: str) -> Any:
    return parse_yaml(text, field) if _DESCRIPTION.fullmatch(text) else text


def goal_to_msg(goal: Goal) -> msg.Goal:
    if isinstance(goal, MoveJoints):
        return msg.Goal(joints=joints_to_msg(goal.joints))
    names = {field: _reference_to_text(each) for field, each in references(goal).items()}
    if isinstance(goal, Join):
        at = [_stamped(target, names["to"]) for target in (goal.at, *goal.or_at)]
        tolerance = _tolerance_to_msg(goal.tolerance)
        return msg.Goal(at=at, tolerance=tolerance, optional=goal.optional, **names)
    at = [_stamped(goal.at)] if goal.at else []
    return msg.Goal(at=at, **names, **given(goal, _FLAGS))


def _goal_fields(message: msg.Goal, locate: Locate | None, field: str) -> dict[str, Any]:
    """Whatever is filled in is passed on, so that a field of another kind of goal is refused."""
    texts = given(message, ("place", "onto", "into", "join", "to"))
    data = {name: _reference_from_text(text, f"{field}.{name}") for name, text in texts.items()}
    data |= given(message, _FLAGS)
    if message.joints.name:
        data["joints"] = joints_from_msg(message.joints, f"{field}.joints")
    if message.tolerance.xyz.any() or message.tolerance.rpy.any():
        data["tolerance"] = _tolerance_fields(message.tolerance)
    if message.join and any(at.header.frame_id not in ("", message.to) for at in message.at):
        raise InputError(f"{field}.at: a join's poses are in the frame of {message.to!r}")
    if not message.join and len(message.at) > 1:
        raise InputError(f"{field}.at: give at most one pose")
    targets = [_in_world(at, None if message.join else locate, f"{field}.at") for at in message.at]
    if targets:
        data["at"] = targets[0]
    if targets[1:]:
        data["or_at"] = targets[1:]
    return data


def goals_from_msg(messages: Sequence[msg.Goal], locate: Locate | None = None) -> tuple[Goal, ...]:
    goals = [_goal_fields(goal, locate, f"request: goals[{n}]") for n, goal in enumerate(messages)]
    return parse(_Request, {"goals": goals}, "request").goals


def keyframe_to_msg(keyframe: Keyframe, frame: str = "") -> msg.Keyframe:
    return msg.Keyframe(
        tcp=_stamped(keyframe, frame),
        tolerance=_tolerance_to_msg(keyframe.tolerance),
        **given(keyframe, _KEYFRAME_TEXTS),
    )


def keyframes_from_msg(
    messages: Sequence[msg.Keyframe], locate: Locate | None = None
) -> tuple[Keyframe, ...]:
    keyframes = [
        given(message, _KEYFRAME_TEXTS)
        | _in_world(message.tcp, locate, f"request: keyframes[{number}].tcp")
        | {"tolerance": _tolerance_fields(message.tolerance)}
        for number, message in enumerate(messages)
    ]
    return parse(_Request, {"keyframes": keyframes}, "request").keyframes


def problem_to_request(problem: Problem, **options: Any) -> GetPlan.Request:
    """For clients of the `plan` service. `options` are the request's other fields."""
    return GetPlan.Request(
        goals=[goal_to_msg(goal) for goal in problem.goals],
        keyframes=[keyframe_to_msg(keyframe) for keyframe in problem.keyframes],
        scene=scene_to_msg(problem),
        start=joints_to_msg(problem.start),
        **options,
    )
