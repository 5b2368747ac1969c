"""Images, camera information and detections, to and from messages."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.frame import Calibration, Intrinsics
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.schema import parse
from tamp_sampler_ros.perception.camera.camera_info import RegionOfInterest, WindowedCalibration
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.ros.convert_geometry import floats, pose_from_msg, posed

COLOR = {"rgb8": "rgb", "bgr8": "bgr", "rgba8": "rgba", "bgra8": "bgra", "mono8": "m"}
"""The order of each encoding's channels."""
DEPTH = {"16UC1": "u2", "mono16": "u2", "32FC1": "f4"}
"""Each encoding's number type."""
MILLIMETRE = 0.001
_ENCODINGS = {"uint8": "rgb8", "uint16": "16UC1", "float32": "32FC1", "int32": "32SC1"}


def image_to_msg(image: NDArray, header: Header) -> Image:
    """RGB bytes, or one channel of uint16, int32 or float32."""
    message = Image(header=header, height=image.shape[0], width=image.shape[1])
    message.encoding, message.step = _ENCODINGS[image.dtype.name], image[0].nbytes
    message.data = array("B", image.astype(image.dtype.newbyteorder("<"), copy=False).tobytes())
    return message


def _pixels(message: Image, kind: str, channels: int, what: str) -> NDArray:
    number = np.dtype((">" if message.is_bigendian else "<") + kind)
    pixel = number.itemsize * channels
    if message.step < message.width * pixel or len(message.data) < message.step * message.height:
        raise InputError(
            f"{what}: {len(message.data)} bytes in rows of {message.step} are too few for "
            f"{message.width}×{message.height} pixels of {message.encoding}"
        )
    shape = (message.height, message.width, channels)
    return np.ndarray(shape, number, message.data, strides=(message.step, pixel, number.itemsize))


def color_from_msg(message: Image) -> NDArray[np.uint8]:
    if (order := COLOR.get(message.encoding)) is None:
        raise InputError(f"colour image: {unknown('encoding', message.encoding, COLOR)}")
    pixels = _pixels(message, "u1", len(order), "colour image")
    if order == "m":
        return pixels.repeat(3, axis=2)
    return pixels[..., :3] if order[0] == "r" else pixels[..., 2::-1]


def in_metres(values: NDArray, unit: float | None = None) -> NDArray[np.float32]:
    """With 0 for NaN and infinity. Without a `unit`, whole numbers are millimetres."""
    depth = values.astype(np.float32)
    depth *= np.float32(unit or (1 if values.dtype.kind == "f" else MILLIMETRE))
    depth[~np.isfinite(depth)] = 0
    return depth


def depth_from_msg(message: Image, unit: float | None = None) -> NDArray[np.float32]:
    if message.encoding not in DEPTH:
        raise InputError(f"depth image: {unknown('encoding', message.encoding, DEPTH)}")
    return in_metres(_pixels(message, DEPTH[message.encoding], 1, "depth image")[..., 0], unit)


def intrinsics_to_msg(camera: Intrinsics, header: Header) -> CameraInfo:
    file = Calibration.of(camera)
    k = np.reshape(file.camera_matrix.data, (3, 3))
    message = CameraInfo(header=header, width=camera.width, height=camera.height)
    message.distortion_model = file.distortion_model
    message.d = floats(file.distortion_coefficients.data)
    message.k, message.r, message.p = k.ravel(), np.eye(3).ravel(), np.c_[k, np.zeros(3)].ravel()
    return message


def intrinsics_from_msg(
    message: CameraInfo, rectified: bool = False, shape: tuple[int, ...] = ()
) -> Intrinsics:
    """Of the raw images, or of the `rectified` ones. `shape` is theirs, if it is known."""
    roi = {field: getattr(message.roi, field) for field in RegionOfInterest.model_fields}
    if (
        rectified
        and roi["do_rectify"]
        and roi["width"] not in (0, message.width)
        and any(message.d)
    ):
        raise InputError("camera_info: rectifying moves its roi; use the raw images")
    k = np.reshape(message.p, (3, 4))[:, :3].ravel() if rectified else message.k
    bend = list(message.d) if any(message.d) and not rectified else []
    data = {
        "image_width": message.width,
        "image_height": message.height,
        "camera_matrix": {"data": list(k)},
        "distortion_model": message.distortion_model if bend else None,
        "distortion_coefficients": {"data": bend},
        "binning_x": message.binning_x,
        "binning_y": message.binning_y,
        "roi": roi,
    }
    return parse(WindowedCalibration, data, "camera_info").of_image(shape)


def require_aligned(color: Any, depth: Any, info: CameraInfo) -> None:
    """The three messages of a frame must all be of one optical frame."""
    depth_frame, color_frame, own = (m.header.frame_id.lstrip("/") for m in (depth, color, info))
    if depth_frame != color_frame:
        raise InputError(
            f"depth is not aligned to colour: depth is in the frame {depth_frame!r} and colour in "
            f"{color_frame!r}; use the driver's aligned or registered depth topic"
        )
    if own not in (color_frame, ""):
        raise InputError(
            f"camera_info is of the frame {own!r}, and the images are in {color_frame!r}; "
            "use the camera_info topic of those images"
        )


def detections_from_msg(message: Any, world_T_frame: Array) -> list[Detection]:
    """Of a `vision_msgs/Detection3DArray`. The category is the class with the best score."""
    found = []
    for number, detection in enumerate(message.detections):
        field, box = f"detections[{number}]", detection.bbox
        best = max((r.hypothesis for r in detection.results), key=lambda h: h.score, default=None)
        data = posed(world_T_frame @ pose_from_msg(box.center, f"{field}.bbox.center"))
        data |= {"size": (box.size.x, box.size.y, box.size.z), "id": detection.id or None}
        found.append(parse(Detection, data | {"category": (best and best.class_id) or None}, field))
    return found
