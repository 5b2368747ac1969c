"""Nodes on a private domain, with a client that stands in for the camera and the joint states."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from unittest.mock import patch

from tamp_sampler_ros.msg import ObjectList

from benchmarks.workloads import Shot
from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.perception.camera.frame_folder import write_pose
from tamp_sampler_ros.ros.cameras.feed import COLOR, DEPTH, INFO
from tamp_sampler_ros.ros.cameras.messages import CameraMessages
from tamp_sampler_ros.ros.client import Client, session, wait_until
from tamp_sampler_ros.ros.convert_goals import joints_to_msg
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.ros.processes import IMAGES, Process, private_domain, start_node


class Nodes:
    """`ready_after` has the seconds from each node's start to its `ready`."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack, self.folder = stack, Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(private_domain())
        with patch.dict(os.environ, IMAGES):
            self.client: Client = stack.enter_context(session("benchmark"))
        self.ready_after: dict[str, float] = {}

    def start(self, name: str, **parameters: object) -> Process:
        began = time.perf_counter()
        process = start_node(name, parameters | {"tf": False}, self.folder)
        self._stack.callback(process.stop)
        process.wait_for()
        self.ready_after[name] = time.perf_counter() - began
        return process

    @contextmanager
    def camera(self, shot: Shot) -> Iterator[Callable[[], ObjectList]]:
        """A new perception node. The function sends it the shot, and waits for its answer."""
        write_pose(shot.frame.world_T_camera, self.folder / "camera.yaml")
        perception = self.start("perception", camera_pose=self.folder / "camera.yaml", max_age=60.0)
        node, lists = self.client.node, SimpleQueue[ObjectList]()
        capture = CameraMessages("", CameraEntry()).capture(shot.frame, "camera")
        messages = [capture[key] for key in ("color", "depth", "camera_info")]
        state = joints_to_msg(shot.joints)
        topics = (COLOR, 2), (DEPTH, 2), (INFO, LATEST)
        publishers = [
            node.create_publisher(type(m), *t) for m, t in zip(messages, topics, strict=True)
        ]
        joints = node.create_publisher(type(state), "joint_states", 1)
        timer = node.create_timer(0.02, lambda: joints.publish(state))
        subscription = node.create_subscription(ObjectList, "objects", lists.put, LATEST)
        wait_until(lambda: all(p.get_subscription_count() for p in publishers), "perception")
        time.sleep(1.0)  # it subscribes anew once it has seen that the publishers are reliable

        def look() -> ObjectList:
            stamp = node.get_clock().now().to_msg()
            for publisher, message in zip(publishers, messages, strict=True):
                message.header.stamp = stamp
                publisher.publish(message)
            if not (seen := lists.get(timeout=30)).trusted:
                raise RuntimeError(f"perception does not trust its view:\n{perception.output}")
            return seen

        yield look
        perception.stop()
        node.destroy_timer(timer)
        node.destroy_subscription(subscription)
        for publisher in (*publishers, joints):
            node.destroy_publisher(publisher)
