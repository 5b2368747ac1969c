"""The planner node's view of the scene: perception's objects and the user's obstacles."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rclpy.node import Node

from tamp_sampler_ros.execution.sight import UNTRUSTED
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.cameras.look_client import LookClient
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import Locate, pose_from_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.node import LATEST, now, to_seconds

LONGEST_LOOK = 12.0  # seconds for triggered cameras to give a scene


class ReceivedScene(NamedTuple):
    scene: Scene
    stamp: float
    trusted: bool
    unseen: frozenset[str] = frozenset()
    world_T_camera: Array | None = None


class SceneFeed:
    """Scenes from the topics `objects` and `obstacles`. A list that cannot be read is not trusted.

    A message is converted only when it is asked for, so an idle node does no work for it.
    """

    def __init__(self, node: Node, locate: Locate, cell: Cell | None = None) -> None:
        self._node, self._locate = node, locate
        self._looks = LookClient(node, cell, self._newest)
        self._seen: ObjectList | None = None
        self._obstacles: dict[str, ObjectList] = {}
        self._converted: tuple[ObjectList, object, ReceivedScene] | None = None
        self._told: tuple[object, list[bytes], tuple[SceneObject, ...]] = (None, [], ())
        self._trouble = UNTRUSTED
        node.create_subscription(ObjectList, "objects", self._take_objects, LATEST)
        node.create_subscription(
            ObjectList, "obstacles", partial(self.take_obstacles, "topic"), LATEST
        )

    def _take_objects(self, message: ObjectList) -> None:
        self._seen = message

    def _newest(self) -> float:
        return to_seconds(self._seen.header.stamp) if self._seen else 0.0

    def refresh(self) -> Callable[[], bool]:
        """Ask each of the cell's cameras for a frame. The result says whether `latest` has them."""
        return self._looks.refresh()

    @property
    def streaming(self) -> bool:
        return self._looks.streaming

    def take_obstacles(self, source: str, message: ObjectList) -> None:
        """Replace those from `source`."""
        if message != self._obstacles.get(source):
            self._obstacles = self._obstacles | {source: message}

    def obstacles(self) -> tuple[SceneObject, ...]:
        """What every scene has in addition. None of it may be moved.

        It is the same tuple until a list changes, or the frame that it is in moves.
        """
        messages, (known, were_at, things) = self._obstacles, self._told
        frames = [self._locate(message.header).tobytes() for message in messages.values()]
        if known is not messages or frames != were_at:
            scenes = [scene_from_msg(message, self._locate) for message in messages.values()]
            things = tuple(o.model_copy(update={"fixed": True}) for s in scenes for o in s.objects)
            self._told = messages, frames, things
        return things

    def with_obstacles(self, scene: Scene) -> Scene:
        return parse(Scene, {"objects": scene.objects + self.obstacles()}, "scene and obstacles")

    def latest(self) -> ReceivedScene | None:
        seen, obstacles, known = self._seen, self._obstacles, self._converted
        if seen is None:
            return None
        if known and known[0] is seen and known[1] is obstacles:
            return known[2]
        stamp, self._trouble = to_seconds(seen.header.stamp), UNTRUSTED
        try:
            scene = self.with_obstacles(scene_from_msg(seen, self._locate))
            poses = (self._locate(seen.header) @ pose_from_msg(p, "camera") for p in seen.camera)
            camera = next(poses, None)
            received = ReceivedScene(scene, stamp, seen.trusted, frozenset(seen.unseen), camera)
        except InputError as error:
            self._trouble = str(error)
            self._node.get_logger().error(f"objects: {error}", throttle_duration_sec=5.0)
            received = ReceivedScene(Scene(objects=()), stamp, False)
        self._converted = seen, obstacles, received
        return received

    def recent(self, max_age: float) -> Scene:
        """The newest scene. Raises InputError unless it is trusted and no older than `max_age`."""
        if not self.streaming:
            try:
                wait_until(self.refresh(), "the cameras", LONGEST_LOOK)
            except TimeoutError as error:
                raise InputError(f"scene: {error}") from None
        deadline = time.monotonic() + 1.0  # a node that has just started is still being discovered
        while (received := self.latest()) is None and time.monotonic() < deadline:
            time.sleep(0.02)
        if received is None:
            raise InputError("scene: the request has no objects, and nothing came on `objects`")
        if abs(age := now(self._node) - received.stamp) > max_age:
            raise InputError(f"scene: the last list on `objects` is {age:.1f} s old")
        if not received.trusted:
            raise InputError(f"scene: {self._trouble}")
        return received.scene
