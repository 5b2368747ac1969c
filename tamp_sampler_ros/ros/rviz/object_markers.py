"""Perceived objects, and a task's candidates among them, as RViz markers."""

from collections.abc import Sequence

import numpy as np
from geometry_msgs.msg import Point, Vector3
from PIL import ImageColor
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg

LETTERS = 0.02  # metres high
WHITE = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
GREY = ColorRGBA(r=0.6, g=0.6, b=0.6, a=1.0)
GREEN = ColorRGBA(r=0.1, g=0.9, b=0.1, a=1.0)


def _vector(values: Sequence[float], kind: type = Vector3) -> Vector3:
    x, y, z = map(float, values)
    return kind(x=x, y=y, z=z)


def _shape(thing: SceneObject) -> Marker:
    marker = Marker(pose=pose_to_msg(thing.pose), scale=_vector((1, 1, 1)))
    if thing.shape in ("box", "cylinder"):
        marker.type = Marker.CYLINDER if thing.round else Marker.CUBE
        marker.scale = _vector(thing.extent)
    elif thing.shape == "container":
        vertices, faces = shape_of(thing).mesh
        marker.type = Marker.TRIANGLE_LIST
        marker.points = [_vector(point, Point) for point in vertices[faces.ravel()].tolist()]
    else:  # the cells of `points`, or the top cell of each column of a heightmap
        step = thing.resolution or 0.0
        tops = shape_of(thing).mesh[0].reshape(-1, 8, 3).max(1) - step / 2
        marker.type, marker.scale = Marker.CUBE_LIST, _vector((step,) * 3)
        marker.points = [_vector(point, Point) for point in tops.tolist()]
    red, green, blue = np.divide(ImageColor.getrgb(str(thing.attributes.get("color", "gray"))), 255)
    alpha = 0.2 if thing.hidden_by else 0.9 if thing.attributes else 0.5
    marker.color = ColorRGBA(r=float(red), g=float(green), b=float(blue), a=alpha)
    marker.ns = "hidden" if thing.hidden_by else "objects" if thing.attributes else "obstacles"
    return marker


def _label(thing: SceneObject, group: str, text: str, color: ColorRGBA, lift: float) -> Marker:
    above = from_xyz_rpy(np.add(thing.xyz, (0, 0, max(thing.extent) / 2 + lift)))
    label = Marker(ns=group, type=Marker.TEXT_VIEW_FACING, pose=pose_to_msg(above), text=text)
    label.scale.z, label.color = LETTERS, color
    return label


def _replacing(markers: Sequence[Marker], header: Header) -> MarkerArray:
    """Markers that replace all earlier ones."""
    markers = [Marker(action=Marker.DELETEALL), *markers]
    for number, marker in enumerate(markers):
        marker.header, marker.id = header, number
    return MarkerArray(markers=markers)


def object_markers(things: Sequence[SceneObject], header: Header) -> MarkerArray:
    """Each shape, and the id of each movable object."""
    labels = [_label(thing, "ids", thing.id, WHITE, 0.02) for thing in things if thing.movable]
    return _replacing([*map(_shape, things), *labels], header)


def candidate_markers(result: Reproduction, scene: Scene, header: Header) -> MarkerArray:
    """Above each candidate, its slots: green if it passed every stage, and grey if it fell out."""
    labels = []
    for thing in scene.objects:
        first, last = (
            [slot for slot, objects in result.candidates[stage].items() if thing.id in objects]
            for stage in ("unary", "continuous")
        )
        if first:
            text, color = ",".join(last or first), GREEN if last else GREY
            labels.append(_label(thing, "candidates", text, color, 0.05))
    return _replacing(labels, header)
