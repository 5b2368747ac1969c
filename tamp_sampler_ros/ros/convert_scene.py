"""Scenes to and from messages."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from std_msgs.msg import Header

from tamp_sampler_ros import msg
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Attribute, Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.ros.convert_geometry import Locate, floats, pose_from_msg, pose_to_msg, posed

_KINDS: dict[type, tuple[int, str]] = {
    str: (msg.Attribute.TEXT, "text"),
    float: (msg.Attribute.NUMBER, "number"),
    int: (msg.Attribute.INTEGER, "integer"),
    bool: (msg.Attribute.FLAG, "flag"),
}
_VALUE_FIELDS = dict(_KINDS.values())
_NUMBERS = ("radius", "height", "wall", "scale", "resolution", "mass")
_TEXTS = ("mesh", "held_by", "hidden_by", "voxels")
_UPRIGHT = {None: 0, True: 1, False: -1}
_ALWAYS = ("id", "shape", "fixed", "support", "clearable", "unknown")


def given(message: Any, fields: Iterable[str]) -> dict[str, Any]:
    """Those `fields` of a message that are neither 0 nor empty."""
    return {field: value for field in fields if (value := getattr(message, field))}


def _attribute_to_msg(name: str, value: Attribute) -> msg.Attribute:
    plain = value.item() if isinstance(value, np.generic) else value
    kind, field = _KINDS[type(plain)]
    return msg.Attribute(name=name, kind=kind, **{field: plain})


def object_to_msg(thing: SceneObject) -> msg.SceneObject:
    return msg.SceneObject(
        pose=pose_to_msg(thing.pose),
        size=floats(thing.size or ()),
        heights=floats(thing.heights or ()),
        undersides=floats(thing.undersides or ()),
        grasps=[pose_to_msg(grasp.pose) for grasp in thing.grasps or ()],
        upright=_UPRIGHT[thing.upright],
        columns=len(thing.heights[0]) if thing.heights else 0,
        points=floats(thing.points or ()),
        attributes=[_attribute_to_msg(*item) for item in thing.attributes.items()],
        **{field: float(value) for field, value in given(thing, _NUMBERS).items()},
        **given(thing, _TEXTS),
        **{field: getattr(thing, field) for field in _ALWAYS},
    )


def _rows(values: Any, width: int, field: str) -> list[list[float]]:
    if not width or len(values) % width:
        raise InputError(f"{field}: {len(values)} numbers do not make rows of {width}")
    return list(np.reshape(values, (-1, width)).tolist())


def _object_fields(message: msg.SceneObject, world_T_frame: Array, field: str) -> dict[str, Any]:
    data = {name: getattr(message, name) for name in _ALWAYS} | given(message, _NUMBERS + _TEXTS)
    data |= posed(world_T_frame @ pose_from_msg(message.pose, f"{field}.pose"))
    if message.size:
        data["size"] = tuple(message.size)
    for name, values in given(message, ("heights", "undersides")).items():
        data[name] = _rows(values, message.columns, f"{field}.{name}")
    if message.upright:
        data["upright"] = message.upright > 0
    if message.grasps:
        data["grasps"] = [posed(pose_from_msg(p, f"{field}.grasps")) for p in message.grasps]
    if message.points or message.shape == "points":
        data["points"] = _rows(message.points, 3, f"{field}.points")
    data["attributes"] = {}
    for attribute in message.attributes:
        if attribute.kind not in _VALUE_FIELDS:
            raise InputError(f"{field}.attributes: {attribute.name!r} has no valid kind")
        data["attributes"][attribute.name] = getattr(attribute, _VALUE_FIELDS[attribute.kind])
    return data


def scene_to_msg(
    scene: Scene, header: Header | None = None, trusted: bool = True
) -> msg.ObjectList:
    objects = [object_to_msg(thing) for thing in scene.objects]
    return msg.ObjectList(header=header or Header(), objects=objects, trusted=trusted)


def scene_from_msg(message: msg.ObjectList, locate: Locate | None = None) -> Scene:
    """In the world frame. Without `locate`, the message is taken to be in it already."""
    world_T_frame = locate(message.header) if locate else np.eye(4)
    objects = [
        _object_fields(thing, world_T_frame, f"scene: objects[{number}]")
        for number, thing in enumerate(message.objects)
    ]
    return parse(Scene, {"objects": objects}, "scene")
