"""Ask the perception node for a new frame of every camera."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node

from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.convert_geometry import pose_from_msg
from tamp_sampler_ros.ros.node import to_seconds
from tamp_sampler_ros.srv import Look


class LookClient:
    """`newest` gives the stamp of the last list on `objects`.

    Each answer sets `streaming`, and puts the camera poses that tf gave into `cell.mounts`.
    """

    def __init__(self, node: Node, cell: Cell | None, newest: Callable[[], float]) -> None:
        self._cameras, self._mounts = (cell.cameras, cell.mounts) if cell else ({}, {})
        self._client = node.create_client(Look, "look") if self._cameras else None
        self._newest = newest
        self._asked: Any = None
        self.streaming = not self._cameras or not all(c.triggered for c in self._cameras.values())

    def refresh(self) -> Callable[[], bool]:
        """What it returns says whether the last list has those frames. Neither blocks.

        Without the service, as with a perception of the user's own, there is nothing to wait for.
        """
        if self._client and self._asked:
            self._client.remove_pending_request(self._asked)
        self._asked = None
        self._done()
        return self._done

    def _done(self) -> bool:
        if self._asked is None and self._client and self._client.service_is_ready():
            self._asked = self._client.call_async(Look.Request())
        if (asked := self._asked) is None or not asked.done():
            return asked is None
        answer = asked.result()
        self.streaming = answer.streaming
        for name, mount in zip(answer.cameras, answer.mounts, strict=True):
            if name in self._cameras and self._cameras[name].entry.mount is None:
                self._mounts[name] = pose_from_msg(mount, f"look: the pose of {name}")
        return self._newest() >= to_seconds(answer.stamp)
