"""A camera's three topics, paired by their stamps."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, Image

from tamp_sampler_ros.ros.node import LATEST, SENSOR, now, to_seconds

COLOR, DEPTH, INFO = "camera/color/image_raw", "camera/depth/image_raw", "camera/color/camera_info"
KEPT = 30  # images that may wait for tf and joint states


class CameraFeed:
    """`arrived` is called after each message."""

    def __init__(self, node: Node, max_skew: float, arrived: Callable[[], None]) -> None:
        self._node, self._max_skew, self._arrived = node, max_skew, arrived
        self._queues: dict[str, deque[Any]] = {t: deque(maxlen=KEPT) for t in (COLOR, DEPTH, INFO)}
        self._heard: dict[str, float] = {}
        self._subscriptions = {topic: self._subscribe(topic, SENSOR) for topic in (COLOR, DEPTH)}
        for qos in (SENSOR, LATEST):  # some drivers send it once, latched
            node.create_subscription(CameraInfo, INFO, partial(self._take, INFO), qos)

    def _subscribe(self, topic: str, qos: QoSProfile) -> Any:
        return self._node.create_subscription(Image, topic, partial(self._take, topic), qos)

    def _take(self, topic: str, message: Any) -> None:
        self._queues[topic].append(message)
        self._heard[topic] = now(self._node)
        self._arrived()

    def match_publishers(self) -> None:
        """Listen reliably to reliable publishers, or else one lost packet loses an image."""
        for topic, subscription in self._subscriptions.items():
            offers = self._node.get_publishers_info_by_topic(subscription.topic_name)
            sure = all(o.qos_profile.reliability == ReliabilityPolicy.RELIABLE for o in offers)
            wanted = QoSProfile(depth=2) if sure else SENSOR
            if offers and wanted.reliability != subscription.qos_profile.reliability:
                self._node.destroy_subscription(subscription)
                self._subscriptions[topic] = self._subscribe(topic, wanted)

    def pairs(self) -> Iterator[tuple[Image, Image, CameraInfo]]:
        """The colour, depth and information of the frames that wait, newest first."""
        colors, infos = self._queues[COLOR], self._queues[INFO]
        for depth in list(reversed(self._queues[DEPTH])) if colors and infos else ():
            stamp = to_seconds(depth.header.stamp)
            skews = [abs(to_seconds(color.header.stamp) - stamp) for color in colors]
            if min(skews) <= self._max_skew:
                yield colors[skews.index(min(skews))], depth, infos[-1]

    def done(self, depth: Image) -> None:
        """Forget that depth image, and those that came before it."""
        while self._queues[DEPTH].popleft() is not depth:
            pass

    def complaint(self, patience: float) -> str:
        """Why no frames come, if that is the camera's fault."""
        for topic in (DEPTH, COLOR, INFO):
            silent = abs(now(self._node) - self._heard.get(topic, float("inf"))) > patience
            if topic not in self._heard or (silent and topic != INFO):
                name = self._node.resolve_topic_name(topic)
                why = "is silent" if self._node.count_publishers(name) else "has no publisher"
                return f"the topic {name} {why}"
        if self._queues[DEPTH] and not any(self.pairs()):
            return f"colour and depth are stamped over max_skew ({self._max_skew:g} s) apart"
        return ""
