"""The simulated cameras' topics, triggers and tf frames, as the cell file names them."""

from dataclasses import replace
from functools import partial
from typing import Any

from geometry_msgs.msg import TransformStamped
from rclpy.node import Node
from std_srvs.srv import Trigger

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.ros.cameras.messages import UNNAMED, CameraMessages
from tamp_sampler_ros.ros.convert_geometry import pose_to_msg
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.faults import Faults


def optical_frame(name: str) -> str:
    return f"{name or UNNAMED}_color_optical_frame"


def mounts_on_tf(cameras: SimulatedCameras, world_frame: str) -> list[TransformStamped]:
    transforms = []
    for name, mount in cameras.mounts.items():
        stamped = TransformStamped(child_frame_id=optical_frame(name))
        stamped.header.frame_id = (name and cameras.cell.cameras[name].entry.parent) or world_frame
        pose, shift = pose_to_msg(mount), stamped.transform.translation
        shift.x, shift.y, shift.z = pose.position.x, pose.position.y, pose.position.z
        stamped.transform.rotation = pose.orientation
        transforms.append(stamped)
    return transforms


class CameraDrivers:
    """For the robot and the cameras that `faults` has at the time."""

    def __init__(self, node: Node, faults: Faults) -> None:
        self._faults, self._wanted = faults, set[str]()
        entries = faults.robot.world.cell.file.cameras or {"": CameraEntry()}
        self._messages = {name: CameraMessages(name, entry) for name, entry in entries.items()}
        self._publishers: dict[str, dict[str, Any]] = {
            name: {k: node.create_publisher(own.kinds[k], t, 2) for k, t in own.topics.items()}
            for name, own in self._messages.items()
        }
        for service in dict.fromkeys(entry.trigger for entry in entries.values() if entry.trigger):
            names = [name for name, entry in entries.items() if entry.trigger == service]
            node.create_service(Trigger, service, partial(self._trigger, names))

    def _trigger(self, names: list[str], _: Any, response: Trigger.Response) -> Trigger.Response:
        self._wanted.update(names)
        response.success = True
        return response

    def publish(self, due: bool) -> None:
        """The frames that were triggered, and, if they are `due`, those that stream."""
        robot, cameras = self._faults.robot, self._faults.cameras
        for name in (*(cameras.streaming if due else ()), *sorted(self._wanted)):
            if frame := cameras.frame(robot.world, name):
                self._wanted.discard(name)
                stamped = replace(frame, stamp=frame.stamp + robot.clock_offset)
                for key, sent in self._messages[name].capture(stamped, optical_frame(name)).items():
                    self._publishers[name][key].publish(sent)
        self._wanted -= {name for name in self._wanted if "dark" in cameras.defects[name]}
