"""Images as image_transport's `compressed` and `compressedDepth` plug-ins pack them.

A format reads like `rgb8; jpeg compressed bgr8` or `32FC1; compressedDepth png`: the encoding of
the original, and then how it is stored.
"""

import io
import struct

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tamp_sampler_ros.jit import kernel, small
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import MAX_SIDE

DEPTH_HEADER = struct.Struct("<iff")
"""Before a compressedDepth image: an unused code, and a and b of depth = a / (stored - b)."""
RVL_HEADER = struct.Struct("<II")  # columns and rows


def _check_size(width: int, height: int) -> None:
    if not 0 < min(width, height) <= max(width, height) <= MAX_SIDE:
        raise InputError(f"it has {width}×{height} pixels; the limit is {MAX_SIDE} a side")


def _unpack(data: bytes, flags: int) -> NDArray:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "TIFF")) as header:
            _check_size(*header.size)
    except Image.DecompressionBombError:
        raise InputError(f"it is larger than the limit of {MAX_SIDE} pixels a side") from None
    except (OSError, SyntaxError):
        raise InputError("its data is no JPEG, PNG or TIFF image") from None
    if (image := cv2.imdecode(np.frombuffer(data, np.uint8), flags)) is None:
        raise InputError("its data is damaged or cut short")
    return image


def decompress_color(data: bytes, form: str) -> NDArray[np.uint8]:
    """RGB."""
    image = _unpack(data, cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    original, _, packing = form.partition(";")
    stored = packing.partition("compressed")[2].strip() or original
    return image if stored.startswith("rgb") else np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


@small
def _next_number(words: NDArray[np.uint32], at: int) -> tuple[int, int]:
    """The number that begins at nibble `at`, or -1, and the nibble after it."""
    number = 0
    for shift in range(0, 33, 3):
        if at >= 8 * len(words):
            break
        nibble = (int(words[at >> 3]) >> (28 - 4 * (at & 7))) & 15
        number, at = number | (nibble & 7) << shift, at + 1
        if nibble < 8:
            return number, at
    return -1, at


@kernel
def _expand_rvl(words: NDArray[np.uint32], pixels: NDArray[np.uint16]) -> bool:
    """Wilson's RVL: runs of zeros alternate with runs of differences. False if it is damaged."""
    at = done = value = 0
    while done < len(pixels):
        zeros, at = _next_number(words, at)
        count, at = _next_number(words, at)
        if min(zeros, count) < 0 or done + zeros + count > len(pixels):
            return False
        for pixel in range(done + zeros, done + zeros + count):
            zigzag, at = _next_number(words, at)
            if zigzag < 0:
                return False
            value += -((zigzag + 1) >> 1) if zigzag & 1 else zigzag >> 1
            pixels[pixel] = value & 0xFFFF
        done += zeros + count
    return True


def _unpack_rvl(data: bytes) -> NDArray[np.uint16]:
    if len(data) >= RVL_HEADER.size:
        width, height = RVL_HEADER.unpack_from(data)
        _check_size(width, height)
        words = np.frombuffer(data, "<u4", (len(data) - RVL_HEADER.size) // 4, RVL_HEADER.size)
        if _expand_rvl(words, pixels := np.zeros(width * height, np.uint16)):
            return pixels.reshape(height, width)
    raise InputError("its data is damaged or cut short")


def decompress_depth(data: bytes, form: str) -> NDArray[np.uint16] | NDArray[np.float32]:
    """The original's 16-bit numbers or floats, with 0 for none."""
    original, _, packing = form.partition(";")
    has_header = "compressedDepth" in packing or (not packing and original in ("16UC1", "32FC1"))
    body = data[DEPTH_HEADER.size :] if has_header else data
    image = _unpack_rvl(body) if "rvl" in packing else _unpack(body, cv2.IMREAD_UNCHANGED)
    if image.ndim != 2 or image.dtype not in (np.uint16, np.float32):
        raise InputError(f"{form!r} does not keep depth; use the compressedDepth topic")
    if not (has_header and original.strip() == "32FC1"):
        return image
    _, a, b = DEPTH_HEADER.unpack_from(data)
    with np.errstate(all="ignore"):
        return np.where(image > 0, np.float32(a) / (image - np.float32(b)), np.float32(0))


def compress_color(color: NDArray[np.uint8]) -> tuple[bytes, str]:
    """The data and the format of an RGB image."""
    data = cv2.imencode(".jpg", cv2.cvtColor(color, cv2.COLOR_RGB2BGR))[1]
    return data.tobytes(), "rgb8; jpeg compressed bgr8"


def compress_depth(depth: NDArray[np.uint16]) -> tuple[bytes, str]:
    data = cv2.imencode(".png", depth)[1]
    return DEPTH_HEADER.pack(0, 0, 0) + data.tobytes(), "16UC1; compressedDepth png"
