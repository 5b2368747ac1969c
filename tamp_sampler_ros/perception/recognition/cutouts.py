"""An object cut out of an image: RGBA, in which the alpha is its mask."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.perception.camera.view import Colors
from tamp_sampler_ros.perception.recognition.transformer import Floats

Cutout = NDArray[np.uint8]
LONGEST_SIDE = 448  # pixels; a larger cutout is shrunk
MOST_PIXELS = 64_000_000  # of an image file
FEWEST_PIXELS = 150  # of an object; less shows too little to name it by
BORDER = 1.15  # the side of a model's image, over the object's longer side
GRAY = 128
GRAB_CUT_SIDE, GRAB_CUT_ROUNDS, GRAB_CUT_RIM = 160, 3, 2  # pixels, rounds and pixels


def _shrunk(image: NDArray, side: int) -> NDArray:
    scale = min(side / max(image.shape[:2]), 1.0)
    size = [max(round(scale * length), 1) for length in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def cut_out(color: Colors, mask: NDArray[np.bool_]) -> Cutout:
    """A copy of what lies in the bounds of `mask`, which must mark a pixel."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    box = np.s_[y : y + height, x : x + width]
    return _shrunk(np.dstack((color[box], mask[box] * np.uint8(255))), LONGEST_SIDE)


def _foreground(color: Colors) -> NDArray[np.bool_]:
    """GrabCut, with the image's rim for background. If little is left, the object fills it."""
    small = np.ascontiguousarray(_shrunk(color, GRAB_CUT_SIDE))
    marks = np.full(small.shape[:2], cv2.GC_BGD, np.uint8)
    marks[GRAB_CUT_RIM:-GRAB_CUT_RIM, GRAB_CUT_RIM:-GRAB_CUT_RIM] = cv2.GC_PR_FGD
    if marks.any():
        cv2.setRNGSeed(0)
        back, fore = np.zeros((2, 1, 65))
        cv2.grabCut(small, marks, (0, 0, 0, 0), back, fore, GRAB_CUT_ROUNDS, cv2.GC_INIT_WITH_MASK)
    found = cv2.resize((marks == cv2.GC_PR_FGD).astype(np.float32), color.shape[1::-1]) > 0.5
    return found if found.mean() > 0.03 else np.ones_like(found)


def _read(path: Path) -> Image.Image:
    try:
        with Image.open(path, formats=("PNG", "JPEG", "WEBP", "BMP")) as image:
            if image.width * image.height <= MOST_PIXELS:
                return ImageOps.exif_transpose(image)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    raise InputError(f"{path}: more pixels than the limit of {MOST_PIXELS}")


def read_labels(path: Path, color: Colors) -> NDArray:
    """An image of one channel, which numbers the objects in `color`."""
    if (labels := np.asarray(_read(path))).shape != color.shape[:2]:
        raise InputError(f"{path}: give one channel of the colour image's size")
    return labels


def read_cutout(path: Path) -> Cutout:
    """The object in an image file: what is opaque, or, if all is, what differs from its rim."""
    if (image := _read(path)).mode.startswith("I"):
        raise InputError(f"{path}: 16-bit gray, as depth is; give a colour image")
    rgba = np.asarray(image.convert("RGBA"))
    color, mask = rgba[..., :3], rgba[..., 3] >= 128
    if mask.all():
        color = _shrunk(color, 2 * LONGEST_SIDE)
        mask = _foreground(color)
    if mask.sum() < FEWEST_PIXELS:
        raise InputError(f"{path}: the object has under {FEWEST_PIXELS} pixels")
    return cut_out(color, mask)


def framed(cutout: Cutout) -> Cutout:
    """With a transparent rim, by which `read_cutout` knows that even a rectangle has its mask."""
    return np.pad(cutout, ((1, 1), (1, 1), (0, 0)))


def squared(cutout: Cutout, side: int) -> tuple[Colors, Floats]:
    """The object in the middle of a gray square of `side` pixels, and its mask from 0 to 1."""
    scale = side / BORDER / max(cutout.shape[:2])
    width, height = (max(round(scale * length), 1) for length in cutout.shape[1::-1])
    how = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    square, x, y = np.zeros((side, side, 4), np.float32), (side - width) // 2, (side - height) // 2
    square[y : y + height, x : x + width] = cv2.resize(cutout, (width, height), interpolation=how)
    alpha = (square[..., 3:] / 255).astype(np.float32)
    return (square[..., :3] * alpha + GRAY * (1 - alpha)).round().astype(np.uint8), alpha[..., 0]
