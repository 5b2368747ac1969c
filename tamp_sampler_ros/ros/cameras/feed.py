"""One camera's topics, paired by their stamps, and its trigger."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_srvs.srv import Trigger

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.ros.cameras.messages import UNNAMED, CameraMessages, Capture
from tamp_sampler_ros.ros.node import LATEST, SENSOR, now, to_seconds

DEPTH, COLOR, INFO = CameraEntry().topics(UNNAMED).values()
"""The topics of a cell whose file names no camera."""
KEPT, KEPT_CLOUDS, KEPT_TRIGGERED = 30, 10, 2  # frames that may wait for tf and joint states


class CameraFeed:
    """`arrived` is called with this feed after each message."""

    def __init__(
        self,
        node: Node,
        messages: CameraMessages,
        max_skew: float,
        arrived: Callable[["CameraFeed"], None],
    ) -> None:
        self._node, self._max_skew, self._arrived = node, max_skew, arrived
        self.messages, self.name, entry = messages, messages.name, messages.entry
        self._trigger = node.create_client(Trigger, entry.trigger) if entry.trigger else None
        self._asked: Any = None
        kept = KEPT_TRIGGERED if entry.trigger else KEPT_CLOUDS if entry.points else KEPT
        self._queues: dict[str, deque[Any]] = {key: deque(maxlen=kept) for key in messages.topics}
        self._heard: dict[str, float] = {}
        self._subscriptions = {key: self._subscribe(key, SENSOR) for key in messages.topics}
        if self._subscriptions.pop("camera_info", None):  # some drivers send it once, latched
            self._subscribe("camera_info", LATEST)

    @property
    def triggered(self) -> bool:
        return self._trigger is not None

    def _subscribe(self, key: str, qos: QoSProfile) -> Any:
        kind, topic = self.messages.kinds[key], self.messages.topics[key]
        return self._node.create_subscription(kind, topic, partial(self._take, key), qos)

    def _take(self, key: str, message: Any) -> None:
        self._queues[key].append(message)
        self._heard[key] = now(self._node)
        self._arrived(self)

    def match_publishers(self) -> None:
        """Listen reliably to reliable publishers, or else one lost packet loses an image."""
        for key, subscription in self._subscriptions.items():
            offers = self._node.get_publishers_info_by_topic(subscription.topic_name)
            sure = all(o.qos_profile.reliability == ReliabilityPolicy.RELIABLE for o in offers)
            wanted = QoSProfile(depth=2) if sure else SENSOR
            if offers and wanted.reliability != subscription.qos_profile.reliability:
                self._node.destroy_subscription(subscription)
                self._subscriptions[key] = self._subscribe(key, wanted)

    @property
    def capturing(self) -> bool:
        """Whether its trigger has been called and has not answered."""
        return self._asked is not None and not self._asked.done()

    @property
    def refused(self) -> bool:
        """Whether its trigger's last answer was a failure."""
        return self._asked is not None and self._asked.done() and not self._asked.result().success

    def trigger(self) -> bool:
        """Ask for a frame. False if there is no service to ask."""
        if self._trigger is None or not self._trigger.service_is_ready():
            return False
        if self.capturing:
            self._trigger.remove_pending_request(self._asked)
        self._asked = self._trigger.call_async(Trigger.Request())
        return True

    def captures(self) -> Iterator[Capture]:
        """The frames that wait, newest first."""
        queues, leading = self._queues, self.messages.leading
        for message in list(reversed(queues[leading])) if all(queues.values()) else ():
            capture = {key: queue[-1] for key, queue in queues.items()} | {leading: message}
            if colors := queues.get("color"):
                stamp = to_seconds(message.header.stamp)
                skews = [abs(to_seconds(color.header.stamp) - stamp) for color in colors]
                if min(skews) > self._max_skew:
                    continue
                capture["color"] = colors[skews.index(min(skews))]
            yield capture

    def done(self, capture: Capture) -> None:
        """Forget that frame, and those that came before it."""
        leading = self.messages.leading
        while self._queues[leading].popleft() is not capture[leading]:
            pass

    def complaint(self, patience: float) -> str:
        """Why no frames come, if that is the camera's fault."""
        node = self._node
        if self._trigger is not None:
            service = f"the service {node.resolve_service_name(self._trigger.srv_name)}"
            if not self._trigger.service_is_ready():
                return f"{service} has no server of the type std_srvs/Trigger"
            if self.refused:
                return f"{service} failed: {self._asked.result().message or 'it gave no reason'}"
            if self.capturing:
                return f"{service} has not answered"
        for key, topic in self.messages.topics.items():
            silent = abs(now(node) - self._heard.get(key, float("inf"))) > patience
            if key not in self._heard or (silent and key != "camera_info"):
                return f"the topic {node.resolve_topic_name(topic)} {self._why_silent(key)}"
        if self._queues[self.messages.leading] and not any(self.captures()):
            return f"colour and depth are stamped over max_skew ({self._max_skew:g} s) apart"
        return ""

    def _why_silent(self, key: str) -> str:
        name, wanted = self.messages.topics[key], self.messages.kinds[key].__name__
        offers = self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(name))
        kinds = {offer.topic_type.rpartition("/")[2] for offer in offers}
        if kinds and wanted not in kinds:
            return f"has {min(kinds)} messages, not {wanted}"
        return "is silent" if kinds else "has no publisher"
