"""The perception node, in another process, fed as camera drivers would feed it."""

import time
from array import array
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from camera_messages import frame_from_msgs, frame_to_msgs
from perceived import CAMERA, box, cell, found, world_of
from scenes import TABLE, cell_with
from sensor_msgs.msg import CameraInfo, Image, JointState, PointCloud2
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger
from tamp_sampler_ros.msg import ObjectList
from visualization_msgs.msg import MarkerArray

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.camera.frame_folder import read_frame, read_joints, write_pose
from tamp_sampler_ros.perception.mapping.unknown import is_unknown
from tamp_sampler_ros.robot.description import Tool
from tamp_sampler_ros.ros import convert_camera as convert
from tamp_sampler_ros.ros.cameras.feed import COLOR, DEPTH, INFO
from tamp_sampler_ros.ros.client import wait_until
from tamp_sampler_ros.ros.convert_geometry import floats, pose_to_msg
from tamp_sampler_ros.ros.convert_scene import scene_from_msg, scene_to_msg
from tamp_sampler_ros.ros.moveit.tools import USER_SCENE, tool_objects
from tamp_sampler_ros.ros.node import LATEST, SENSOR, now, to_seconds, to_stamp
from tamp_sampler_ros.simulation.camera import Camera, Noise

SMALL = Camera(CAMERA.world_T_camera, Intrinsics(320, 240, 330.0, 330.0, 159.5, 119.5))


def padded(pixels, encoding, big=False):
    rows = np.frombuffer(pixels.tobytes(), np.uint8).reshape(len(pixels), -1)
    rows = np.pad(rows, ((0, 0), (0, 7)), constant_values=255)
    height, width = pixels.shape[:2]
    message = Image(height=height, width=width, step=rows.shape[1], encoding=encoding)
    message.is_bigendian, message.data = int(big), array("B", rows.tobytes())
    return message


@pytest.mark.parametrize("encoding", ["rgb8", "bgr8", "rgba8", "bgra8"])
def test_colour_encodings_with_padded_rows(encoding):
    rgba = np.random.default_rng(0).integers(255, size=(5, 6, 4), dtype=np.uint8)
    pixels = rgba[..., ["rgba".index(channel) for channel in encoding[:-1]]]
    assert np.array_equal(convert.color_from_msg(padded(pixels, encoding)), rgba[..., :3])


@pytest.mark.parametrize("order", "<>")
def test_depth_encodings_with_padded_rows(order):
    millimetres = np.array([[0, 1250, 0], [0, 400, 3000]], f"{order}u2")
    metres = np.array([[np.nan, 1.25, np.inf], [-np.inf, 0.4, 3]], f"{order}f4")
    for pixels, encoding in ((millimetres, "16UC1"), (metres, "32FC1")):
        depth = convert.depth_from_msg(padded(pixels, encoding, order == ">"))
        assert depth == pytest.approx(millimetres / 1000)


def test_bad_messages_are_named():
    image = padded(np.zeros((4, 4), np.uint16), "8UC1")
    with pytest.raises(InputError, match="depth image: unknown encoding '8UC1'"):
        convert.depth_from_msg(image)
    image.encoding, image.height = "16UC1", 9
    with pytest.raises(InputError, match="too few"):
        convert.depth_from_msg(image)
    with pytest.raises(InputError, match=r"camera_info: camera_matrix.*calibrate"):
        convert.intrinsics_from_msg(CameraInfo(width=640, height=480))


def test_camera_info_keeps_distortion_unless_rectified():
    camera = replace(SMALL.intrinsics, distortion=(0.1, -0.2, 0.0, 0.001, 0.0))
    message = convert.intrinsics_to_msg(camera, Header())
    assert convert.intrinsics_from_msg(message) == camera
    assert convert.intrinsics_from_msg(message, rectified=True) == SMALL.intrinsics
    message.distortion_model = "equidistant"
    with pytest.raises(InputError, match="distortion_model"):
        convert.intrinsics_from_msg(message)


def test_camera_info_is_that_of_the_images_with_their_binning_and_region():
    frame = Frame(np.zeros((240, 320, 3), np.uint8), np.ones((240, 320)), SMALL.intrinsics)
    color, depth, _ = frame_to_msgs(frame, "color")
    info = convert.intrinsics_to_msg(Intrinsics(800, 600, 660.0, 660.0, 419.0, 259.0), color.header)
    info.binning_x = info.binning_y = 2
    info.roi.x_offset, info.roi.y_offset, info.roi.width, info.roi.height = 100, 20, 640, 480
    assert frame_from_msgs(color, depth, info).intrinsics == SMALL.intrinsics
    info.header = Header(frame_id="infrared")
    with pytest.raises(InputError, match="camera_info is of the frame 'infrared'"):
        frame_from_msgs(color, depth, info)


class Driver:
    """Publishes one simulated frame again and again, with new stamps."""

    def __init__(self, ros, qos):
        self.node, self.world = ros.node, world_of(box("cube", 0.35, 0.1))
        # Lasting warp would move the table by some millimetres, which is not the node's doing.
        self.frame = self.world.frame(SMALL, Noise(warp=0))
        kinds = ((Image, COLOR), (Image, DEPTH), (CameraInfo, INFO))
        self.camera = [ros.node.create_publisher(kind, topic, qos) for kind, topic in kinds]
        self.joints = ros.node.create_publisher(JointState, "joint_states", 10)
        self.lists = ros.collect(ObjectList, "objects", LATEST)
        self.status = ros.collect(String, "perception_status", LATEST)

    def until(self, condition, what, change=lambda color, depth, info: None, age=0.0):
        def tick():
            stamp = now(self.node) - age
            state = JointState(name=cell().joints, position=floats(self.world.q))
            state.header.stamp = to_stamp(stamp)
            self.joints.publish(state)
            messages = frame_to_msgs(replace(self.frame, stamp=stamp), "optical")
            change(*messages)
            for publisher, message in zip(self.camera, messages, strict=True):
                publisher.publish(message)
            time.sleep(0.1)
            return condition()

        wait_until(tick, what)

    def says(self, words):
        return lambda: self.status and words in self.status[-1].data

    def trusted(self):
        return self.lists and self.lists[-1].trusted


@pytest.mark.parametrize("qos", [SENSOR, 5], ids=["best_effort", "reliable"])
def test_node_publishes_scenes_and_withdraws_them(ros, tmp_path, qos):
    write_pose(SMALL.world_T_camera, pose := tmp_path / "pose.yaml")
    ros.start("perception", tf=False, camera_pose=pose, max_age=1.5, frames_folder=tmp_path)
    driver = Driver(ros, qos)
    markers = ros.collect(MarkerArray, "object_markers")
    labels = ros.collect(Image, "scene_image/labels", LATEST)
    zones = ros.collect(MarkerArray, "free_space_markers", LATEST)
    clouds = ros.collect(PointCloud2, "unknown_space", LATEST)
    driver.until(lambda: driver.trusted() and markers and labels and zones and clouds, "a scene")
    (cube,) = found(scene := scene_from_msg(driver.lists[-1]))
    assert is_unknown(scene.objects, np.array([(0.3, 1.2, 0.1), cube.xyz])).tolist() == [
        True,
        False,
    ]
    border = np.frombuffer(clouds[-1].data, "<f4").reshape(clouds[-1].width, 3)
    assert is_unknown(scene.objects, border).mean() > 0.95
    assert len(zones[-1].markers[1:]) == len(cell().file.free_space)
    assert cube.xyz == pytest.approx((0.35, 0.1, 0.025), abs=0.003)
    assert cube.id in [marker.text for marker in markers[-1].markers]
    assert 1 in np.frombuffer(labels[-1].data, np.int32)

    saved = ros.call(Trigger, "save_frame", Trigger.Request())
    assert saved.success, saved.message
    assert read_frame(Path(saved.message)).depth == pytest.approx(driver.frame.depth, abs=6e-4)
    assert read_joints(Path(saved.message), cell()) == pytest.approx(driver.world.q)

    wait_until(driver.says("depth/image_raw is silent"), "the silence to be named")
    wait_until(lambda: not driver.trusted(), "the scene to be withdrawn")
    assert now(ros.node) - to_seconds(driver.lists[-1].header.stamp) > 1.5
    if qos is SENSOR:
        return

    def unaligned(color, depth, info):
        depth.header = Header(stamp=depth.header.stamp, frame_id="depth_optical")

    driver.until(driver.says("not aligned to colour"), "misalignment to be named", unaligned)
    assert not driver.trusted()
    driver.until(driver.trusted, "the scene to come back")
    assert [thing.id for thing in found(scene_from_msg(driver.lists[-1]))] == [cube.id]


def test_node_trusts_no_depth_in_another_unit(ros, tmp_path):
    write_pose(SMALL.world_T_camera, pose := tmp_path / "pose.yaml")
    known = cell_with(tmp_path, fixtures=[TABLE])
    ros.start("perception", tf=False, camera_pose=pose, cell=known)
    driver = Driver(ros, 5)

    def half_millimetres(color, depth, info):
        other = convert.image_to_msg((2000 * driver.frame.depth).astype(np.uint16), depth.header)
        depth.encoding, depth.step, depth.data = other.encoding, other.step, other.data

    driver.until(driver.says("unit of depth"), "the unit to be named", half_millimetres)
    assert not any(message.trusted for message in driver.lists)
    driver.until(driver.trusted, "a scene from millimetres")


def test_node_masks_a_tool_that_is_attached_in_moveit(ros, tmp_path):
    write_pose(SMALL.world_T_camera, pose := tmp_path / "pose.yaml")
    ros.start("perception", tf=False, camera_pose=pose)
    driver, hand = Driver(ros, 5), "left_panda_hand"
    driver.until(lambda: driver.trusted() and found(scene_from_msg(driver.lists[-1])), "the cube")
    cube = box("cube", 0.35, 0.1)
    in_hand = cube.moved(np.linalg.inv(cell().link_pose(hand, driver.world.q)) @ cube.pose)
    told = Scene(objects=tuple(tool_objects(Tool("moveit:cube", hand, (in_hand,)))))
    ros.node.create_publisher(ObjectList, USER_SCENE, LATEST).publish(scene_to_msg(told))
    driver.until(
        lambda: driver.trusted() and not found(scene_from_msg(driver.lists[-1])), "no cube"
    )


@pytest.mark.full_ros("tf2_ros", "vision_msgs")
def test_node_waits_for_late_tf_and_takes_detections(ros):
    from geometry_msgs.msg import TransformStamped
    from tf2_ros import TransformBroadcaster
    from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

    ros.start("perception", detector=True, world_frame="lagging_world")
    driver, broadcaster = Driver(ros, 5), TransformBroadcaster(ros.node)
    detector = ros.node.create_publisher(Detection3DArray, "detections", 1)
    pose, tf = pose_to_msg(SMALL.world_T_camera), TransformStamped(child_frame_id="optical")
    shift, tf.transform.rotation = tf.transform.translation, pose.orientation
    shift.x, shift.y, shift.z = pose.position.x, pose.position.y, pose.position.z
    detection = Detection3D(results=[ObjectHypothesisWithPose()])
    detection.results[0].hypothesis.class_id = "die"
    detection.bbox.center = pose_to_msg(
        np.linalg.inv(SMALL.world_T_camera) @ box("a", 0.35, 0.1).pose
    )
    detection.bbox.size.x = detection.bbox.size.y = detection.bbox.size.z = 0.06

    def late(color, depth, info):
        tf.header = Header(stamp=to_stamp(now(ros.node) - 0.4), frame_id="lagging_world")
        broadcaster.sendTransform(tf)
        detector.publish(Detection3DArray(header=color.header, detections=[detection]))

    def named():
        things = found(scene_from_msg(driver.lists[-1])) if driver.trusted() else ()
        return [thing.attributes.get("category") for thing in things] == ["die"]

    driver.until(driver.says("'optical' is not tied to"), "the missing frame to be named")
    driver.until(named, "a scene with the detector's category", late)
