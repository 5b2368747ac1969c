"""Perceived objects, and a task's candidates among them, as RViz markers."""

from collections.abc import Sequence

import numpy as np
from geometry_msgs.msg import Point, Vector3
from PIL import ImageColor
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from tamp_sampler_ros.geometry.gjk import BOX, CYLINDER, SPHERE
from tamp_sampler_ros.geometry.shapes import Shape, shape_of
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.reproduction import Reproduction
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg

PRIMITIVES = {BOX: Marker.CUBE, CYLINDER: Marker.CYLINDER, SPHERE: Marker.SPHERE}
MOST_TRIANGLES = 1500  # of one marker; rclpy makes a Python object of each corner
CUBES_ALONG, SMALLEST_CUBE = 40, 0.005  # along a shape's longest side, and metres
LETTERS = 0.02  # metres high
WHITE = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
GREY = ColorRGBA(r=0.6, g=0.6, b=0.6, a=1.0)
GREEN = ColorRGBA(r=0.1, g=0.9, b=0.1, a=1.0)
DECLARED = ColorRGBA(r=0.2, g=0.8, b=0.4, a=0.08)


def _vector(values: Sequence[float]) -> Vector3:
    x, y, z = map(float, values)
    return Vector3(x=x, y=y, z=z)


def _geometry(shape: Shape) -> Marker:
    """A primitive, or triangles, or, where those are too many to send, cubes over its surface."""
    if shape.primitive is not None:
        return Marker(type=PRIMITIVES[shape.primitive], scale=_vector(shape.extent))
    vertices, faces = shape.mesh
    kind, step = Marker.TRIANGLE_LIST, 1.0
    if len(faces) <= MOST_TRIANGLES:
        points = vertices[faces.ravel()]
    else:
        kind, step = Marker.CUBE_LIST, max(max(shape.extent) / CUBES_ALONG, SMALLEST_CUBE)
        points = step * np.unique(np.rint(shape.samples.points.T / step), axis=0)
    listed = [Point(x=x, y=y, z=z) for x, y, z in points.tolist()]
    return Marker(type=kind, scale=_vector((step,) * 3), points=listed)


def _shape(thing: SceneObject) -> Marker:
    marker = _geometry(shape_of(thing))
    marker.pose = pose_to_msg(thing.pose)
    red, green, blue = np.divide(ImageColor.getrgb(str(thing.attributes.get("color", "gray"))), 255)
    alpha = 0.2 if thing.hidden_by else 0.9 if thing.attributes else 0.5
    marker.color = ColorRGBA(r=float(red), g=float(green), b=float(blue), a=alpha)
    marker.ns = "hidden" if thing.hidden_by else "objects" if thing.attributes else "obstacles"
    return marker


def _label(thing: SceneObject, group: str, text: str, color: ColorRGBA, lift: float) -> Marker:
    shape = shape_of(thing)
    above = from_xyz_rpy((*(thing.pose @ (*shape.centre, 1))[:2], shape.top(thing.pose) + lift))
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
    """Each shape but unknown space, and the id of each movable object."""
    things = [thing for thing in things if not thing.unknown]
    labels = [_label(thing, "ids", thing.id, WHITE, 0.02) for thing in things if thing.movable]
    return _replacing([*map(_shape, things), *labels], header)


def zone_markers(zones: Sequence[SceneObject], header: Header) -> MarkerArray:
    """The solids that a cell declares free."""
    markers = [_shape(zone) for zone in zones]
    for marker in markers:
        marker.ns, marker.color = "free_space", DECLARED
    return _replacing(markers, header)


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
