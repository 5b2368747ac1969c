"""Look at a running robot and say what to fix. It triggers cameras, and moves nothing."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from rcl_interfaces.srv import GetParameters
from rclpy.action import get_action_names_and_types
from rclpy.qos import QoSCompatibility, QoSProfile, qos_check_compatible
from sensor_msgs.msg import CameraInfo, JointState
from std_msgs.msg import Header
from std_srvs.srv import Trigger

from tamp_sampler_ros.execution.settings import ExecutionSettings
from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.free_zone import examine_free_space
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.ros.cameras.messages import CameraMessages
from tamp_sampler_ros.ros.client import Client
from tamp_sampler_ros.ros.control.controllers import Controller, Controllers
from tamp_sampler_ros.ros.frames import Frames
from tamp_sampler_ros.ros.node import now, to_seconds

JOINTS = "joint_states"
RETRIGGERS = 3  # a capture is lost if it comes before its topics are connected
CAPTURE = 5.0  # seconds for a triggered camera to answer
STALE = ExecutionSettings().stale_after
MISFIT = (0.003, 0.01)  # metres and radians between tf's hand and the cell's


class Finding(NamedTuple):
    """`fix` is empty if all is well."""

    subject: str
    state: str
    fix: str = ""


def _of_type(kind: str, graph: list[tuple[str, list[str]]]) -> str:
    """The names of the topics or actions of one type, for a message."""
    names = [name for name, kinds in graph if any(each.endswith(f"/{kind}") for each in kinds)]
    return ", ".join(sorted(names)) or "none"


def _called(camera: str) -> str:
    return f"camera {camera}" if camera else "the camera"


class Doctor:
    """`client` has the namespace and the remappings of the nodes."""

    def __init__(self, client: Client, cell: Cell, world_frame: str, tf: bool) -> None:
        self._client, self._node, self._cell, self._tf = client, client.node, cell, tf
        self._frames = Frames(client.node, world_frame, tf)
        self._seen: tuple[SceneObject, ...] = ()
        self._last: dict[str, Any] = {}
        entries = cell.file.cameras or {"": CameraEntry()}
        self._cameras = [CameraMessages(name, entry) for name, entry in entries.items()]
        self._inputs: dict[str, tuple[Any, CameraMessages | None]] = {JOINTS: (JointState, None)}
        for camera in self._cameras:
            self._inputs |= {t: (camera.kinds[key], camera) for key, t in camera.topics.items()}
        self._subscribed: set[tuple[str, Any, Any]] = set()
        self._ages: dict[str, list[float]] = {topic: [] for topic in self._inputs}
        self._joints: dict[str, list[tuple[float, float]]] = {}

    def _listen(self, seconds: float) -> None:
        """With the QoS of whoever publishes, so that what does not come was not sent."""
        node, taken, deadline = self._node, self._subscribed, time.monotonic() + seconds
        while time.monotonic() < deadline:
            for topic, (kind, _) in self._inputs.items():
                for source in node.get_publishers_info_by_topic(node.resolve_topic_name(topic)):
                    theirs = source.qos_profile
                    if (way := (topic, theirs.reliability, theirs.durability)) not in taken:
                        taken.add(way)
                        qos = QoSProfile(
                            depth=10, reliability=theirs.reliability, durability=theirs.durability
                        )
                        node.create_subscription(kind, topic, partial(self._take, topic), qos)
            time.sleep(0.1)

    def _take(self, topic: str, message: Any) -> None:
        self._last[topic] = message
        stamp, present = to_seconds(message.header.stamp), now(self._node)
        if stamp and present:
            self._ages[topic].append(present - stamp)
        if topic == JOINTS:
            for name, value in zip(message.name, message.position, strict=False):
                self._joints.setdefault(name, []).append((stamp or present, value))

    def examine(self, controllers: Controllers, seconds: float) -> list[Finding]:
        self._listen(seconds / 2)
        triggers = [finding for camera in self._cameras for finding in self._trigger(camera)]
        self._listen(seconds / 2)
        for camera in RETRIGGERS * [each for each in self._cameras if each.entry.trigger]:
            lost = not self._last.keys() >= set(camera.topics.values())
            if lost and not any(finding.fix for finding in self._trigger(camera)):
                self._listen(seconds / 2)
        findings = [self._topic(topic, *source) for topic, source in self._inputs.items()]
        findings += triggers
        findings += self._joint_names()
        findings += self._views()
        findings += [Finding("free_space", *f) for f in examine_free_space(self._cell, self._seen)]
        findings += self._qos([*self._inputs, "objects", *(c.address for c in controllers.all)])
        findings += self._tf_frames() if self._tf else []
        return findings + [self._controller(controller) for controller in controllers.all]

    def _topic(self, topic: str, kind: Any, camera: CameraMessages | None) -> Finding:
        node, name = self._node, self._node.resolve_topic_name(topic)
        subject = f"{name} of {_called(camera.name)}" if camera and camera.name else name
        if not node.count_publishers(name):
            published = [
                entry
                for entry in node.get_topic_names_and_types()
                if node.count_publishers(entry[0])
            ]
            others = _of_type(kind.__name__, published)
            return Finding(
                subject, "has no publisher", f"start its driver, or remap it to one of: {others}"
            )
        if topic not in self._last:
            fix = f"see that its driver runs and sends {kind.__name__} messages"
            return Finding(subject, "has a publisher, but nothing came", fix)
        age = float(np.median(self._ages[topic] or [0.0]))
        oldest = STALE if camera is None else CAPTURE if camera.entry.trigger else 8 * STALE
        if kind is not CameraInfo and abs(age) > oldest:
            fix = (
                "set use_sim_time" if node.count_publishers("/clock") else "synchronise the clocks"
            )
            return Finding(subject, f"is stamped {age:.2f} s before this computer's time", fix)
        return Finding(subject, "arrives")

    def _trigger(self, camera: CameraMessages) -> Iterator[Finding]:
        if service := camera.entry.trigger:
            name = self._node.resolve_service_name(service)
            try:
                answer = self._client.call(Trigger, service, Trigger.Request(), CAPTURE)
            except TimeoutError:
                others = _of_type("Trigger", self._node.get_service_names_and_types())
                fix = f"start its driver, or name one of these as its trigger: {others}"
                yield Finding(name, "does not answer", fix)
                return
            fix = "" if answer.success else answer.message or "see its driver's log"
            yield Finding(name, "takes a frame" if answer.success else "fails", fix)

    def _pose(self, camera: CameraMessages, header: Header, q: Array) -> Array | None:
        """Raises InputError if tf should give it and does not."""
        if camera.name in self._cell.mounts:
            return self._cell.camera_pose(camera.name, q)
        return (
            self._frames.locate(Header(frame_id=header.frame_id or "(empty)")) if self._tf else None
        )

    def _views(self) -> Iterator[Finding]:
        """Perception must be able to make a frame of each camera's messages, and trust it."""
        frames, q, world = list[Frame](), self._q(), self._frames.world
        for camera in self._cameras:
            if not self._last.keys() >= set(camera.topics.values()):
                continue
            capture = {key: self._last[topic] for key, topic in camera.topics.items()}
            header = capture[camera.leading].header
            try:
                pose = self._pose(camera, header, q)
            except InputError:
                other = (
                    "the cell file its xyz and rpy"
                    if camera.name
                    else "perception a camera_pose file"
                )
                pose, fix = None, f"publish the camera's pose on tf, or give {other}"
                yield Finding(f"frame {header.frame_id}", f"is not tied to {world}", fix)
            try:
                frame = replace(camera.frame(capture), world_T_camera=pose)
            except InputError as error:
                yield Finding(_called(camera.name), "cannot be used", str(error))
                continue
            frames += [] if pose is None else [frame]
        if frames and self._joints:
            yield from self._perceived(frames, q)

    def _perceived(self, frames: list[Frame], q: Array) -> Iterator[Finding]:
        perceiver, cameras, faults = Perceiver(self._cell), self._cell.cameras, dict[str, str]()
        for frame in sorted(frames, key=lambda f: bool(f.camera) and cameras[f.camera].moves):
            perceiver.follow(q)
            try:
                percept = perceiver.update(frame, q)
                faults, self._seen = {**faults, **percept.left_out}, percept.scene.objects
            except InputError as error:
                faults[frame.camera] = str(error)
        for frame in frames:
            fault = faults.get(frame.camera, "")
            yield Finding(_called(frame.camera), "is not trusted" if fault else "is trusted", fault)

    def _q(self) -> Array:
        named = self._cell.named(self._cell.home).items()
        return np.array([self._joints[j][-1][1] if j in self._joints else v for j, v in named])

    def _joint_names(self) -> Iterator[Finding]:
        cell, heard = self._cell, {name: list(rows) for name, rows in list(self._joints.items())}
        needed = sorted({j for arm in cell.arms.values() for j in (*arm.joints, arm.finger)})
        faults = []
        for name in (cell.joints[joint] for joint in needed if heard):
            if name not in heard:
                fix = unknown("joint", name, heard.keys() - set(cell.joints))
                faults.append(
                    Finding(name, "is not published", f"correct the cell's names ({fix})")
                )
            elif len(heard[name]) < 2 or np.median(np.diff(heard[name], axis=0)[:, 0]) > STALE / 2:
                fix = f"publish it at {2 / STALE:g} Hz or more, or raise stale_after"
                faults.append(Finding(name, "is published too seldom", fix))
            else:
                try:
                    cell.configuration({name: heard[name][-1][1]}, JOINTS)
                except InputError as error:
                    faults.append(
                        Finding(name, str(error), "check the URDF's limits and the units")
                    )
        yield from faults
        if heard and not faults:
            yield Finding("joint names", f"all {len(needed)} are published")

    def _qos(self, topics: list[str]) -> Iterator[Finding]:
        node = self._node
        for name in map(node.resolve_topic_name, topics):
            for source in node.get_publishers_info_by_topic(name):
                for sink in node.get_subscriptions_info_by_topic(name):
                    verdict, why = qos_check_compatible(source.qos_profile, sink.qos_profile)
                    # CameraInfo is subscribed to in two ways, of which only one need match.
                    if (
                        verdict == QoSCompatibility.ERROR
                        and sink.node_name != node.get_name()
                        and not sink.topic_type.endswith("CameraInfo")
                    ):
                        state = f"cannot get from {source.node_name} to {sink.node_name}"
                        yield Finding(name, state, f"change the QoS: {why.removeprefix('ERROR: ')}")

    def _tf_frames(self) -> Iterator[Finding]:
        cell, world, q = self._cell, self._frames.world, self._q()
        for arm in cell.arms.values() if self._joints else ():
            name = cell.joints[arm.joints[-1]]
            joint = next(j for j in cell.description.urdf.findall("joint") if j.get("name") == name)
            link = joint.findall("child")[0].attrib["link"]
            try:
                gap = separation(
                    self._frames.locate(Header(frame_id=link)), cell.link_pose(link, q)
                )
            except InputError:
                fix = "start robot_state_publisher, or set world_frame to the root of its tree"
                yield Finding(f"frame {link}", f"is not tied to {world}", fix)
                continue
            if any(np.greater(gap, MISFIT)):
                state = f"is {1000 * gap[0]:.0f} mm and {gap[1]:.3f} rad from where the cell has it"
                fix = "with the arm at rest, correct the cell's mounting pose or world_frame"
                yield Finding(f"frame {link}", state, fix)
            else:
                yield Finding(f"frame {link}", "agrees with the cell")

    def _controller(self, controller: Controller) -> Finding:
        node, name = self._node, self._node.resolve_topic_name(controller.address)
        if controller.kind == "JointTrajectory":
            graph = [e for e in node.get_topic_names_and_types() if node.count_subscribers(e[0])]
        else:
            servers = {
                name for name, _ in node.get_topic_names_and_types() if node.count_publishers(name)
            }
            graph = [
                e for e in get_action_names_and_types(node) if f"{e[0]}/_action/status" in servers
            ]
        if not any(kind.endswith(f"/{controller.kind}") for kind in dict(graph).get(name, ())):
            others = _of_type(controller.kind, graph)
            fix = f"start the controller, or name one of these in the controllers file: {others}"
            return Finding(name, f"has no {controller.kind} controller", fix)
        service = f"{name.rpartition('/')[0]}/get_parameters"
        if service in dict(node.get_service_names_and_types()):
            try:
                request = GetParameters.Request(names=["joints"])
                values = self._client.call(GetParameters, service, request, 5.0).values
            except TimeoutError:
                return Finding(name, "does not answer", "restart the controller")
            own = [joint for value in values for joint in value.string_array_value]
            if own and set(own) != set(controller.joints):
                fix = f"give it the joints {', '.join(controller.joints)}, or list its own"
                return Finding(name, f"drives {', '.join(own)}", fix)
        return Finding(name, "is there")
