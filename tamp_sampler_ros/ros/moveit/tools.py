"""The user's part of MoveIt's scene as one object list: obstacles, and tools on the robots.

A tool's shapes have poses in the frame of its link, and attributes that say whose they are.
"""

from collections.abc import Iterator
from itertools import groupby

from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.description import Tool
from tamp_sampler_ros.ros.convert_scene import scene_from_msg

USER_SCENE = "moveit/obstacles"  # the topic


def tool_objects(tool: Tool) -> Iterator[SceneObject]:
    """MoveIt's poses vary in their last digits, so these are rounded: equal tools stay equal."""
    marks = {"tool": tool.name, "link": tool.link, "touch_links": " ".join(tool.touch_links)}
    return (shape.moved(shape.pose.round(7) + 0.0, attributes=marks) for shape in tool.shapes)


def split_tools(message: ObjectList) -> tuple[ObjectList, tuple[Tool, ...]]:
    """The obstacles, and the tools."""
    standing = ObjectList(header=message.header, trusted=message.trusted)
    standing.objects = [thing for thing in message.objects if not thing.attributes]
    marked = ObjectList(objects=[thing for thing in message.objects if thing.attributes])
    shapes = groupby(scene_from_msg(marked).objects, lambda thing: thing.attributes)
    return standing, tuple(
        Tool(str(of["tool"]), str(of["link"]), tuple(own), tuple(str(of["touch_links"]).split()))
        for of, own in shapes
    )
