"""Reproductions to and from messages."""

from typing import Any

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.ros.convert_goals import keyframe_to_msg, keyframes_from_msg
from tamp_sampler_ros.srv import Reproduce

BAD_REQUEST = "bad_request"


def reproduction_to_msg(result: Reproduction, frame: str = "") -> Reproduce.Response:
    return Reproduce.Response(
        status=result.status,
        message=result.reason or "",
        keyframes=[keyframe_to_msg(keyframe, frame) for keyframe in result.keyframes],
        matches=[
            msg.Match(
                slots=list(match.objects),
                objects=list(match.objects.values()),
                keyframes=[keyframe_to_msg(keyframe, frame) for keyframe in match.keyframes],
            )
            for match in result.matches
        ],
        more=result.more,
        done=list(result.done),
        candidates=[
            msg.Candidates(stage=stage, slot=slot, objects=list(objects))
            for stage, slots in result.candidates.items()
            for slot, objects in slots.items()
        ],
    )


def reproduction_from_msg(response: Reproduce.Response) -> Reproduction:
    """Raises InputError if the node refused the request."""
    if response.status == BAD_REQUEST:
        raise InputError(response.message)
    candidates: dict[str, dict[str, Any]] = {}
    for entry in response.candidates:
        candidates.setdefault(entry.stage, {})[entry.slot] = list(entry.objects)
    fields = {
        "status": response.status,
        "reason": response.message or None,
        "keyframes": keyframes_from_msg(response.keyframes),
        "matches": [
            {
                "objects": dict(zip(match.slots, match.objects, strict=True)),
                "keyframes": keyframes_from_msg(match.keyframes),
            }
            for match in response.matches
        ],
        "more": response.more,
        "done": list(response.done),
        "candidates": candidates,
    }
    return parse(Reproduction, fields, "reproduce")
