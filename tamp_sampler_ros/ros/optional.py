"""Import a part of ROS that a setting has chosen. This module itself needs no ROS."""

import importlib
from types import ModuleType

from tamp_sampler_ros.model.errors import InputError


def require(module: str, package: str, setting: str) -> ModuleType:
    """Import the optional part that `setting` has chosen, or say what to install."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(
            f"{setting} needs the ROS package {package} ({error}); "
            f"install ros-$ROS_DISTRO-{package.replace('_', '-')} and source ROS"
        ) from None
