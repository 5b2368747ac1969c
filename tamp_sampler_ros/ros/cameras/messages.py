"""A camera's messages as frames and back, whether they are images, compressed ones or clouds."""

from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2, PointField
from std_msgs.msg import Header

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import MAX_SIDE, Frame
from tamp_sampler_ros.perception.camera import compression
from tamp_sampler_ros.perception.camera.point_cloud import GRAY, CloudCamera, cloud_of
from tamp_sampler_ros.ros import convert_camera as convert
from tamp_sampler_ros.ros.node import to_seconds, to_stamp

UNNAMED = "camera"  # what the topics begin with, if the cell file names no camera
Capture = Mapping[str, Any]
"""The messages of one frame, by the keys of their topics in the cell file."""


def _kind(key: str, topic: str) -> Any:
    if key in ("points", "camera_info"):
        return PointCloud2 if key == "points" else CameraInfo
    return CompressedImage if topic.endswith(("/compressed", "/compressedDepth")) else Image


@contextmanager
def _about(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def _field(cloud: PointCloud2, field: PointField, kind: str) -> NDArray:
    number = np.dtype((">" if cloud.is_bigendian else "<") + kind)
    if field.offset + number.itemsize > cloud.point_step:
        raise InputError(f"the field {field.name!r} lies beyond point_step")
    # Drivers that drop points from a single row do not all set its step anew.
    row = cloud.row_step if cloud.height > 1 else cloud.width * cloud.point_step
    if row < cloud.width * cloud.point_step or len(cloud.data) < row * cloud.height:
        raise InputError(
            f"{len(cloud.data)} bytes in rows of {cloud.row_step} are too few for "
            f"{cloud.width}×{cloud.height} points of {cloud.point_step}"
        )
    shape = cloud.height, cloud.width
    return np.ndarray(shape, number, cloud.data, field.offset, (row, cloud.point_step))


def cloud_from_msg(cloud: PointCloud2) -> tuple[NDArray[np.float32], NDArray[np.uint8] | None]:
    """Points and RGB colours, each (rows, columns, 3)."""
    fields = {field.name: field for field in cloud.fields}
    if not 0 < cloud.width * cloud.height <= MAX_SIDE**2:
        raise InputError(f"it has {cloud.width * cloud.height} points, of at most {MAX_SIDE**2}")
    kinds, axes = {PointField.FLOAT32: "f4", PointField.FLOAT64: "f8"}, []
    for axis in "xyz":
        if axis not in fields or fields[axis].datatype not in kinds:
            raise InputError(
                f"it needs the fields x, y and z, as floats; it has {', '.join(fields)}"
            )
        axes.append(_field(cloud, fields[axis], kinds[fields[axis].datatype]))
    points = np.stack(axes, axis=-1, dtype=np.float32)
    if not (packed := fields.get("rgb") or fields.get("rgba")):
        return points, None
    bgra = _field(cloud, packed, "u4").astype("<u4")[..., None].view(np.uint8)
    return points, np.ascontiguousarray(bgra[..., 2::-1])


def cloud_to_msg(points: NDArray[np.float32], colors: NDArray[np.uint8], header: Header) -> Any:
    rows, columns, _ = points.shape
    cloud = PointCloud2(header=header, height=rows, width=columns)
    cloud.point_step, cloud.row_step = 16, 16 * columns
    cloud.fields = [
        PointField(name=name, offset=4 * number, datatype=PointField.FLOAT32, count=1)
        for number, name in enumerate(("x", "y", "z", "rgb"))
    ]
    packed = np.zeros((rows, columns, 4), "<f4")
    packed[..., :3], packed.view(np.uint8)[..., 12:15] = points, colors[..., ::-1]
    cloud.data = array("B", packed.tobytes())
    return cloud


class CameraMessages:
    """Of the camera `name`. `topics` and `kinds` are by the cell file's keys.

    The message under the key `leading` gives a frame its stamp and its optical frame.
    """

    def __init__(self, name: str, entry: CameraEntry) -> None:
        self.name, self.entry, self.topics = name, entry, entry.topics(name or UNNAMED)
        self.kinds = {key: _kind(key, topic) for key, topic in self.topics.items()}
        self.leading = "points" if entry.points else "depth"
        self._clouds = CloudCamera()

    def frame(self, capture: Capture) -> Frame:
        """Without a pose. Raises InputError."""
        frame = self._of_cloud(capture["points"]) if self.entry.points else self._of_images(capture)
        stamp = to_seconds(capture[self.leading].header.stamp)
        return replace(frame, stamp=stamp, camera=self.name)

    def _of_cloud(self, cloud: PointCloud2) -> Frame:
        with _about("point cloud"):
            points, colors = cloud_from_msg(cloud)
            if self.entry.depth_unit:
                points *= np.float32(self.entry.depth_unit)
            return self._clouds.frame(points, colors)

    def _of_images(self, capture: Capture) -> Frame:
        given, painted, info = capture["depth"], capture.get("color"), capture["camera_info"]
        convert.require_aligned(painted or given, given, info)
        if isinstance(given, CompressedImage):
            with _about("depth image"):
                values = compression.decompress_depth(given.data.tobytes(), given.format)
            depth = convert.in_metres(values, self.entry.depth_unit)
        else:
            depth = convert.depth_from_msg(given, self.entry.depth_unit)
        if isinstance(painted, CompressedImage):
            with _about("colour image"):
                color = compression.decompress_color(painted.data.tobytes(), painted.format)
        elif painted:
            color = convert.color_from_msg(painted)
        else:
            color = np.full((*depth.shape, 3), GRAY, np.uint8)
        lens = convert.intrinsics_from_msg(info, self.entry.rectified, depth.shape)
        return Frame(color, depth, lens)

    def capture(self, frame: Frame, frame_id: str) -> Capture:
        """What such a camera would send of a frame without distortion."""
        header, unit = Header(stamp=to_stamp(frame.stamp), frame_id=frame_id), self.entry.depth_unit
        if self.entry.points:
            return {"points": cloud_to_msg(cloud_of(frame) / (unit or 1), frame.color, header)}
        sent = {"camera_info": convert.intrinsics_to_msg(frame.intrinsics, header)}
        if self.kinds["depth"] is Image:
            depth = np.where(frame.depth > 0, frame.depth / (unit or 1), np.nan)
            sent["depth"] = convert.image_to_msg(depth.astype(np.float32), header)
        else:
            counts = np.rint(frame.depth / (unit or convert.MILLIMETRE)).clip(0, 0xFFFF)
            sent["depth"] = _packed(*compression.compress_depth(counts.astype(np.uint16)), header)
        if self.kinds.get("color") is Image:
            sent["color"] = convert.image_to_msg(frame.color, header)
        elif "color" in self.kinds:
            sent["color"] = _packed(*compression.compress_color(frame.color), header)
        return sent


def _packed(data: bytes, form: str, header: Header) -> CompressedImage:
    return CompressedImage(header=header, format=form, data=array("B", data))
