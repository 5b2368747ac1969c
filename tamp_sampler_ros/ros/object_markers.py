"""Perceived objects as RViz markers."""

from collections.abc import Sequence

import numpy as np
from geometry_msgs.msg import Point, Vector3
from PIL import ImageColor
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.surfaces import surface
from tamp_sampler_ros.ros.geometry import pose_to_msg


def _vector(values: Sequence[float], kind: type = Vector3) -> Vector3:
    x, y, z = map(float, values)
    return kind(x=x, y=y, z=z)


def _shape(thing: SceneObject) -> Marker:
    marker = Marker(pose=pose_to_msg(thing.pose), scale=_vector((1, 1, 1)))
    if thing.shape in ("box", "cylinder"):
        marker.type = Marker.CYLINDER if thing.round else Marker.CUBE
        marker.scale = _vector(thing.extent)
    elif thing.shape == "container":
        vertices, faces = surface(thing)
        marker.type = Marker.TRIANGLE_LIST
        marker.points = [_vector(point, Point) for point in vertices[faces.ravel()].tolist()]
    else:  # the cells of `points`, or the top cell of each column of a heightmap
        step = thing.resolution or 0.0
        tops = surface(thing)[0].reshape(-1, 8, 3).max(1) - step / 2
        marker.type, marker.scale = Marker.CUBE_LIST, _vector((step,) * 3)
        marker.points = [_vector(point, Point) for point in tops.tolist()]
    red, green, blue = np.divide(ImageColor.getrgb(str(thing.attributes.get("color", "gray"))), 255)
    alpha = 0.2 if thing.hidden_by else 0.9 if thing.attributes else 0.5
    marker.color = ColorRGBA(r=float(red), g=float(green), b=float(blue), a=alpha)
    marker.ns = "hidden" if thing.hidden_by else "objects" if thing.attributes else "obstacles"
    return marker


def object_markers(things: Sequence[SceneObject], header: Header) -> MarkerArray:
    """Markers that replace all earlier ones."""
    markers = [Marker(action=Marker.DELETEALL), *map(_shape, things)]
    for thing in things:
        if thing.movable:
            pose = pose_to_msg(
                from_xyz_rpy(np.add(thing.xyz, (0, 0, max(thing.extent) / 2 + 0.02)))
            )
            label = Marker(ns="ids", type=Marker.TEXT_VIEW_FACING, pose=pose, text=thing.id)
            label.scale.z, label.color = 0.02, ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
            markers.append(label)
    for number, marker in enumerate(markers):
        marker.header, marker.id = header, number
    return MarkerArray(markers=markers)
