"""Compressed images and point clouds, as drivers send them."""

import struct
from array import array
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from perceived import CAMERA, box, world_of
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.perception.camera.compression import decompress_color, decompress_depth
from tamp_sampler_ros.perception.camera.point_cloud import CloudCamera, cloud_of
from tamp_sampler_ros.ros.cameras.messages import CameraMessages, cloud_from_msg, cloud_to_msg
from tamp_sampler_ros.simulation.camera import Camera, Noise

LENS = Intrinsics(320, 240, 301.5, 303.2, 163.3, 117.8)
ROWS = [[0, 0, 1250, 1251], [1249, 0, 400, 65535]]
RVL = bytes.fromhex("23f4c823eba39c120000f3be")
"""ROWS after its size, as the RvlCodec of image_transport_plugins wrote them."""


@cache
def frame():
    return world_of(box("cube", 0.35, 0.1)).frame(Camera(CAMERA.world_T_camera, LENS), Noise())


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


def same_points(made, original, tolerance=1e-5):
    ours, theirs = (cloud_of(each)[each.depth > 0] for each in (made, original))
    return ours.shape == theirs.shape and abs(ours - theirs).max() < tolerance


@pytest.mark.parametrize(
    ("entry", "tolerance"),
    [
        ({}, 1e-6),
        ({"color": False, "depth_unit": 0.001}, 1e-6),
        ({"color": "c/compressed", "depth": "d/compressedDepth"}, 6e-4),
        ({"depth": "d/compressedDepth", "depth_unit": 0.0001}, 6e-5),
        ({"points": "cloud"}, 1e-5),
        ({"points": "cloud", "depth_unit": 0.001}, 1e-5),
    ],
)
def test_each_kind_of_camera_gives_the_same_frame(entry, tolerance):
    camera = CameraMessages("side", CameraEntry(**entry))
    made = camera.frame(camera.capture(replace(frame(), stamp=12.5), "optical"))
    assert (made.camera, made.stamp) == ("side", 12.5)
    assert same_points(made, frame(), tolerance)
    if entry.get("color") is not False:
        assert abs(made.color.astype(int) - frame().color).mean() < 4


@pytest.mark.parametrize(
    ("form", "stored"),
    [("rgb8; png compressed bgr8", "bgr"), ("png", "bgr"), ("bgr8; png compressed rgb8", "rgb")],
)
def test_the_format_gives_the_order_of_the_colours(form, stored):
    rgb = frame().color
    assert np.array_equal(
        decompress_color(png(rgb[..., :: -1 if stored == "bgr" else 1]), form), rgb
    )


def test_depth_as_rvl_and_as_quantised_disparity():
    data = bytes(12) + struct.pack("<II", 4, 2) + RVL
    assert decompress_depth(data, "16UC1; compressedDepth rvl").tolist() == ROWS
    for length in range(len(data) - 3):
        with pytest.raises(InputError, match="damaged"):
            decompress_depth(data[:length], "16UC1; compressedDepth rvl")
    data = struct.pack("<iff", 0, 10100, -1009) + png(np.array([[0, 9091, 4041]], np.uint16))
    for form in ("32FC1; compressedDepth png", "32FC1; compressedDepth", "32FC1"):
        assert decompress_depth(data, form).tolist() == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("data", "form", "cause"),
    [
        (b"", "16UC1; compressedDepth png", "no JPEG, PNG or TIFF"),
        (bytes(12) + png(np.eye(99, dtype=np.uint16))[:80], "16UC1", "cut short"),
        (png(np.zeros((1, 5000), np.uint16)), "16UC1; png compressed ", "limit"),
        (bytes(12) + struct.pack("<II", 2**31, 2**31), "16UC1; compressedDepth rvl", "limit"),
        (png(np.eye(9, dtype=np.uint8)), "16UC1; jpeg compressed mono8", "compressedDepth topic"),
    ],
    ids=["empty", "cut", "wide", "vast", "lossy"],
)
def test_bad_compressed_depth_is_named(data, form, cause):
    with pytest.raises(InputError, match=cause):
        decompress_depth(data, form)


def test_a_cloud_without_its_invalid_points_is_the_same_image_in_any_order():
    seen, camera = frame().depth > 0, CloudCamera()
    order = np.random.default_rng(0).permutation(seen.sum())
    made = camera.frame(cloud_of(frame())[seen][order], frame().color[seen][order])
    assert same_points(made, frame())
    assert np.array_equal(made.color[made.depth > 0], frame().color[seen])
    assert camera.frame(cloud_of(frame())[seen][9000:]).intrinsics is made.intrinsics


def test_an_organised_cloud_keeps_the_distortion_of_its_lens():
    bend, matrix = np.array([0.1, -0.2, 0.001, 0, 0.05]), np.diag([300.0, 300, 1])
    matrix[:2, 2] = 160, 120
    pixels = np.indices((320, 240), np.float32).T.reshape(-1, 1, 2)
    rays = cv2.undistortPoints(pixels, matrix, bend).reshape(240, 320, 2)
    made = CloudCamera().frame(np.dstack((rays * frame().depth[..., None], frame().depth)))
    assert np.array_equal(made.depth, frame().depth)
    assert made.intrinsics.distortion == pytest.approx(bend, abs=0.01)


def test_a_cloud_that_was_thinned_on_a_grid_gives_a_coarser_image_with_few_holes():
    points = cloud_of(frame())[frame().depth > 0]
    _, cells = np.unique(np.floor(points / 0.012), axis=0, return_inverse=True)
    means = np.transpose([np.bincount(cells.ravel(), axis) for axis in points.T])
    made = CloudCamera().frame((means / np.bincount(cells.ravel())[:, None]).astype(np.float32))
    rows, columns = made.depth.shape
    assert 50 < columns < 320
    assert (made.depth[rows // 2 : -3, 5:-5] > 0).mean() > 0.9
    world = cloud_of(made)[made.depth > 0] @ CAMERA.world_T_camera[2, :3]
    assert np.median(abs(world + CAMERA.world_T_camera[2, 3])) < 0.003


def test_a_cloud_in_any_layout():
    kind = {"names": ["z", "x", "y", "rgba"], "formats": [">f8", ">f8", ">f8", ">u4"]}
    rows = np.array([[(3, 1, 2, 0xFF0A141E)], [(6, 4, 5, 0)]], np.dtype(kind))
    cloud = PointCloud2(height=2, width=1, point_step=28, row_step=31, is_bigendian=True)
    cloud.fields = [
        PointField(name=name, offset=8 * number, datatype=8 if number < 3 else 6, count=1)
        for number, name in enumerate(kind["names"])
    ]
    cloud.data = array("B", b"".join(row.tobytes() + bytes(3) for row in rows))
    points, colors = cloud_from_msg(cloud)
    assert points.tolist() == [[[1, 2, 3]], [[4, 5, 6]]]
    assert colors.tolist() == [[[10, 20, 30]], [[0, 0, 0]]]


def test_bad_clouds_are_named():
    camera, points = CameraMessages("a", CameraEntry(points="cloud")), cloud_of(frame())

    def refusal(points, **changes):
        cloud = cloud_to_msg(points, frame().color, Header())
        for field, value in changes.items():
            setattr(cloud, field, value)
        with pytest.raises(InputError, match="point cloud: ") as error:
            camera.frame({"points": cloud})
        return str(error.value)

    assert "optical frame" in refusal(points[..., [2, 0, 1]])
    assert "only 0 valid" in refusal(points * np.nan)
    assert "too few" in refusal(points, height=241)
    assert "x, y and z" in refusal(points, fields=[])
    assert "beyond point_step" in refusal(points, point_step=8)
    assert "0 points" in refusal(points, width=0)
