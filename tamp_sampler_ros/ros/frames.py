"""Where other frames lie in the world frame, according to tf2."""

from typing import Any

import numpy as np
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.time import Time

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.ros.convert_geometry import transform_from_msg
from tamp_sampler_ros.ros.optional import require


class Frames:
    """With `tf` off, only the world frame is known."""

    def __init__(self, node: Node, world: str, tf: bool) -> None:
        self.world = world
        self._tf2 = require("tf2_ros", "tf2_ros_py", "tf:=true") if tf else None
        if self._tf2:
            self._buffer = self._tf2.Buffer(node=node)
            self._listener = self._tf2.TransformListener(self._buffer, node)

    def locate(self, header: Any, wait: float = 0.0) -> Array:
        """`world_T_frame` at the header's stamp, 0 being the latest. No frame is the world frame.

        Wait only off the executor's thread, which has to deliver what is waited for.
        """
        frame = header.frame_id
        if frame in ("", self.world):
            return np.eye(4)
        if self._tf2 is None:
            raise InputError(f"frame_id: {frame!r} is not {self.world!r}, and `tf` is off")
        try:
            found = self._buffer.lookup_transform(
                self.world, frame, Time.from_msg(header.stamp), Duration(seconds=wait)
            )
        except self._tf2.TransformException as error:
            raise InputError(
                f"frame_id: {frame!r} is not tied to {self.world!r}: {error}"
            ) from None
        return transform_from_msg(found.transform, f"tf frame {frame!r}")
