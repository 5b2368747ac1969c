"""The cameras of a simulated cell, which can be made to fail."""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import EYE, Array, Triple, from_xyz_rpy
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.simulation.simulator import Simulator

CameraDefect = Literal["dark", "millimetres"]
"""A camera sends nothing, or gives its depth in millimetres where metres are due."""
NEAREST_BASELINES = 4  # a stereo camera measures from about this many baselines away


class SimulatedCameras:
    """Those of the cell file, or else `default`, whose name is empty.

    A fixed camera whose pose the cell file leaves to tf hangs where `default` does. `mounts` has
    each camera's stated pose in its link, and `errors` has its true pose in the stated one.
    """

    def __init__(self, cell: Cell, default: Camera, noise: bool = True) -> None:
        self.cell, self.default, self.noise = cell, default, noise
        self.names = tuple(cell.cameras) or ("",)
        self.triggered = frozenset(name for name, c in cell.cameras.items() if c.triggered)
        self.mounts = dict.fromkeys(self.names, default.world_T_camera) | cell.mounts
        self.errors: dict[str, Array] = {}
        self.defects: dict[str, set[str]] = {name: set() for name in self.names}
        for name, camera in cell.cameras.items():
            if camera.entry.parent and name not in cell.mounts:
                raise InputError(
                    f"cameras.{name}: to simulate a camera on a link, give xyz and rpy"
                )

    @property
    def streaming(self) -> list[str]:
        """Those that send frames unasked, and work."""
        return [n for n in self.names if n not in self.triggered and "dark" not in self.defects[n]]

    def _known(self, name: str) -> str:
        if name not in self.names:
            raise InputError(unknown("camera", name, self.names))
        return name

    def spoil(self, name: str, defect: str) -> None:
        if defect not in get_args(CameraDefect):
            raise InputError(unknown("defect", defect, get_args(CameraDefect)))
        self.defects[self._known(name)].add(defect)

    def bump(self, name: str, offset: Triple) -> None:
        """Shift a camera along the axes of its link, or of the world, and tell nobody."""
        shift = from_xyz_rpy(np.array(offset) @ self.mounts[self._known(name)][:3, :3])
        self.errors[name] = shift @ self.errors.get(name, EYE)

    def mend(self) -> None:
        self.errors.clear()
        for defects in self.defects.values():
            defects.clear()

    def stated_pose(self, name: str, q: Array) -> Array:
        return self.cell.camera_pose(name, q) if name in self.cell.mounts else self.mounts[name]

    def camera(self, name: str, q: Array) -> Camera:
        """Where it truly is, with the robots at `q`."""
        pose = self.stated_pose(self._known(name), q) @ self.errors.get(name, EYE)
        if not name:
            return replace(self.default, world_T_camera=pose)
        entry = self.cell.cameras[name].entry
        return Camera(pose, Intrinsics(*entry.optics.pinhole), entry.range, name)

    def frame(self, world: Simulator, name: str) -> Frame | None:
        """With the camera's stated pose. None if it sends nothing now."""
        camera, defects = self.camera(name, world.q), self.defects[name]
        if "dark" in defects or not (frame := world.frame(camera, self._noise(camera))):
            return None
        depth = frame.depth * np.float32(1000) if "millimetres" in defects else frame.depth
        return replace(frame, depth=depth, world_T_camera=self.stated_pose(name, world.q))

    def _noise(self, camera: Camera) -> Noise | None:
        """A camera that measures from close by has a short baseline, and so more noise."""
        usual = Noise()
        share = min(camera.range[0] / NEAREST_BASELINES / usual.baseline, 1.0) or 1.0
        own = Noise(usual.depth / share, usual.warp / share, baseline=usual.baseline * share)
        return own if self.noise else None
