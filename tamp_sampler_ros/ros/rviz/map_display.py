"""The cell's `free_space`, and the border of unknown space, for RViz."""

import time
from collections.abc import Sequence

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.unknown import frontier
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.ros.rviz.object_markers import zone_markers

PERIOD = 1.0  # seconds between two clouds, at least


def _cloud(points: Array, header: Header) -> PointCloud2:
    fields = [
        PointField(name=name, offset=4 * axis, datatype=PointField.FLOAT32, count=1)
        for axis, name in enumerate("xyz")
    ]
    sizes = {"height": 1, "width": len(points), "point_step": 12, "row_step": 12 * len(points)}
    cloud = PointCloud2(header=header, fields=fields, is_dense=True, **sizes)
    cloud.data.frombytes(np.ascontiguousarray(points, "<f4").tobytes())
    return cloud


class MapDisplay:
    """Publishes `free_space_markers` once, and `unknown_space` while anyone listens."""

    def __init__(self, node: Node, cell: Cell, world_frame: str) -> None:
        self._zones = node.create_publisher(MarkerArray, "free_space_markers", LATEST)
        self._zones.publish(zone_markers(cell.file.free_space or (), Header(frame_id=world_frame)))
        self._clouds = node.create_publisher(PointCloud2, "unknown_space", LATEST)
        self._header, self._due = Header(frame_id=world_frame), 0.0
        self._shown: Sequence[SceneObject] | None = None

    def show(self, objects: Sequence[SceneObject]) -> None:
        """Call it often with the newest scene's objects. It does nothing until a cloud is due."""
        is_due = objects is not self._shown and time.monotonic() >= self._due
        if is_due and self._clouds.get_subscription_count():
            self._shown, self._due = objects, time.monotonic() + PERIOD
            self._clouds.publish(_cloud(frontier(objects), self._header))
