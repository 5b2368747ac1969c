"""Boxes of whole voxels as text, which is how an occupancy map is stored and sent.

Each box is six unsigned 16-bit integers, least significant byte first: the x, y and z of its
first voxel, and of the one past its last. The text is those bytes in Base64.
"""

import binascii
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.uint16]
"""(n, 6): the lower and the upper corner of each box, in voxels."""

UNKNOWN_SPACE, OCCUPIED_SPACE = "unknown_space", "occupied_space"
"""The ids under which a scene lists the map."""

MOST_BOXES = 200_000
MOST_VOXELS = 1 << 26  # in the bounds of all boxes
LONGEST_TEXT = 16 * MOST_BOXES


def encode(boxes: Boxes) -> str:
    return binascii.b2a_base64(boxes.astype("<u2").tobytes(), newline=False).decode()


@lru_cache(maxsize=4)
def decode(text: str) -> Boxes:
    """Raises ValueError unless the text holds boxes that each have a volume."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"voxels: more boxes than the limit of {MOST_BOXES}")
    try:
        data = binascii.a2b_base64(text, strict_mode=True)
    except ValueError as error:
        raise ValueError(f"voxels: it is not Base64 ({error})") from None
    if not data or len(data) % 12:
        raise ValueError(f"voxels: {len(data)} bytes do not make boxes of 12 bytes each")
    boxes = np.frombuffer(data, "<u2").reshape(-1, 6).astype(np.uint16)
    x0, y0, z0, x1, y1, z1 = boxes.T
    if (flat := (x0 >= x1) | (y0 >= y1) | (z0 >= z1)).any():
        raise ValueError(f"voxels: box {flat.argmax()} ends before it begins")
    if int(x1.max()) * int(y1.max()) * int(z1.max()) > MOST_VOXELS:
        raise ValueError(f"voxels: the grid is larger than the limit of {MOST_VOXELS} voxels")
    return boxes
