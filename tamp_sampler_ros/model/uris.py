"""Find the files that other files name."""

import os
import sys
from pathlib import Path

from tamp_sampler_ros.model.errors import InputError


def resolve(uri: str, folder: Path = Path()) -> Path:
    """The file behind a path, a `file://` address or a `package://` address."""
    if not uri.startswith("package://"):
        return folder / uri.removeprefix("file://")
    inside = uri.removeprefix("package://")
    package = inside.split("/")[0]
    roots = [
        *(Path(p, "share") for p in os.environ.get("AMENT_PREFIX_PATH", "").split(":") if p),
        *(Path(p) for p in os.environ.get("ROS_PACKAGE_PATH", "").split(":") if p),
        *(Path(p, "cmeel.prefix", "share") for p in sys.path if p),
        *folder.resolve().parents,
    ]
    for root in roots:
        if (root / package).is_dir():
            return root / inside
    raise InputError(f"{uri}: package {package!r} not found; source its workspace or install it")
