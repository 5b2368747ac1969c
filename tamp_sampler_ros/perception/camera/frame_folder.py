"""A frame on disk: `color.png` or `color.jpg`, `depth.png` in millimetres, and `camera.yaml`.

`camera_pose.yaml` and `joints.yaml` may lie beside them.
"""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import load, save, write_atomically
from tamp_sampler_ros.model.frame import MAX_SIDE, Calibration, CameraPose, Frame
from tamp_sampler_ros.model.pose import Array, to_xyz_rpy
from tamp_sampler_ros.model.schema import Document, Name
from tamp_sampler_ros.perception.camera.camera_info import WindowedCalibration
from tamp_sampler_ros.robot.cell import Cell

POSE, JOINTS = "camera_pose.yaml", "joints.yaml"


class JointValues(Document):
    joints: dict[Name, float]


def _read_image(path: Path, is_depth: bool) -> NDArray:
    try:
        with Image.open(path) as image:
            if max(image.size) > MAX_SIDE:
                raise InputError(f"{path}: larger than the limit of {MAX_SIDE} pixels a side")
            if is_depth and not image.mode.startswith("I"):
                raise InputError(f"{path}: depth must be one 16-bit channel of millimetres")
            return np.asarray(image if is_depth else image.convert("RGB"))
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def write_png(image: NDArray, path: Path) -> None:
    """RGB, or one channel of 8 or 16 bits."""
    encoded = io.BytesIO()
    Image.fromarray(image).save(encoded, "PNG", compress_level=3)
    write_atomically(path, encoded.getvalue())


def read_frame(folder: Path, camera_pose: Path | None = None) -> Frame:
    """The frame, seen from the pose in the file `camera_pose`, or else from the folder's own."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    colors = [folder / f"color.{kind}" for kind in ("png", "jpg", "jpeg")]
    if (color := next((path for path in colors if path.exists()), None)) is None:
        raise InputError(f"{folder}: it has neither color.png nor color.jpg")
    if camera_pose is None and (folder / POSE).exists():
        camera_pose = folder / POSE
    rgb, depth = _read_image(color, False), _read_image(folder / "depth.png", True)
    return Frame(
        rgb,
        (depth / 1000).astype(np.float32),
        load(WindowedCalibration, folder / "camera.yaml").of_image(depth.shape),
        load(CameraPose, camera_pose).pose if camera_pose else None,
    )


def read_joints(folder: Path, cell: Cell) -> Array:
    """The configuration in the folder's `joints.yaml`, which must name every joint."""
    values = load(JointValues, folder / JOINTS).joints
    q = cell.configuration(values, f"{folder / JOINTS}: joints")
    if missing := [name for name in cell.joints if name not in values]:
        raise InputError(f"{folder / JOINTS}: joints: no value for {', '.join(missing)}")
    return q


def read_shot(folder: Path, cell: Cell, camera_pose: Path | None = None) -> tuple[Frame, Array]:
    """The frame and its configuration. If the cell has several cameras, `camera_name` in
    `camera.yaml` says which one took it. The cell's pose of that goes before the folder's."""
    frame, q = read_frame(folder, camera_pose), read_joints(folder, cell)
    if not cell.cameras:
        return frame, q
    name = load(WindowedCalibration, folder / "camera.yaml").camera_name or ""
    if name not in cell.cameras:
        if len(cell.cameras) > 1:
            cause = unknown("camera", name, cell.cameras)
            raise InputError(f"{folder / 'camera.yaml'}: camera_name: {cause}")
        (name,) = cell.cameras
    if name in cell.mounts and camera_pose is None:
        frame = replace(frame, world_T_camera=cell.camera_pose(name, q))
    return replace(frame, camera=name), q


def write_pose(world_T_camera: Array, path: Path) -> None:
    xyz, rpy = to_xyz_rpy(world_T_camera)
    save(CameraPose(xyz=xyz, rpy=rpy), path)


def write_frame(frame: Frame, folder: Path, joints: dict[str, float] | None = None) -> None:
    measured = (frame.depth > 0) & (frame.depth < 65.5)
    write_png(frame.color, folder / "color.png")
    millimetres = np.rint(np.where(measured, frame.depth, 0) * 1000).astype(np.uint16)
    write_png(millimetres, folder / "depth.png")
    named = {"camera_name": frame.camera or None}
    save(Calibration.of(frame.intrinsics).model_copy(update=named), folder / "camera.yaml")
    if frame.world_T_camera is not None:
        write_pose(frame.world_T_camera, folder / POSE)
    if joints is not None:
        save(JointValues(joints=joints), folder / JOINTS)
