"""Whether a container's floor has been seen bare, by the looks since something last moved in it."""

import numpy as np

from tamp_sampler_ros.execution.monitors.scene_changes import beyond
from tamp_sampler_ros.execution.sight import Look
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.shapes.base import SupportSurface
from tamp_sampler_ros.geometry.stacking.heaps import heap, surface_of
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.mapping.unknown import is_unknown
from tamp_sampler_ros.planning.task.references import is_loose
from tamp_sampler_ros.robot.cell import Cell

SMALLEST = 0.025  # metres, the width of an object that must not be overlooked
BESIDE = 0.03  # metres from an object that is listed, within which the floor need not be seen
MOST_POINTS = 60  # along a side


def _room(surface: SupportSurface, local: Array) -> Array:
    """As `SupportSurface.room`, for points (n, 2) in its own frame."""
    if surface.round:
        return np.asarray(surface.halves[0] - np.hypot(*local.T))
    return np.asarray((surface.halves - abs(local)).min(axis=1))


def over(surface: SupportSurface, height: float, spacing: float) -> Array:
    """A grid of points of the world so high over a surface, and as far from its edges."""
    halves = np.maximum(np.subtract(surface.halves, min(height, spacing)), 0.0)
    counts = np.minimum(np.ceil(2 * halves / spacing).astype(int) + 1, MOST_POINTS)
    x, y = np.meshgrid(*(np.linspace(-h, h, n) for h, n in zip(halves, counts, strict=True)))
    local = np.c_[x.ravel(), y.ravel(), np.full(x.size, height)]
    inside = _room(surface, local[:, :2]) >= min(surface.halves) - halves.min() - 1e-9
    return transform(surface.frame, local[inside])


def _clears_rim(
    container: SceneObject, surface: SupportSurface, points: Array, eye: Array
) -> Flags:
    """Which points inside it have a line of sight to `eye`."""
    local, (seer,) = (transform(invert(surface.frame), each) for each in (points, eye[None]))
    rim = shape_of(container).top(container.pose) - surface.level()
    share = ((rim - local[:, 2]) / np.maximum(seer[2] - local[:, 2], 1e-9)).clip(0, 1)
    return _room(surface, (local + share[:, None] * (seer - local))[:, :2]) >= 0


def _in_view(camera: CameraEntry, local: Array) -> Flags:
    """Which points of its optical frame it measures."""
    width, height, focal, *_ = camera.optics.pinhole
    (x, y, z), (near, far) = local.T, camera.range
    return (near < z) & (z < far) & (2 * focal * np.maximum(abs(x) / width, abs(y) / height) < z)


class Coverage:
    """What was free before an object last moved proves nothing: another may have rolled there."""

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self._eyes: list[tuple[Array, CameraEntry | None]] = []

    def clear(self) -> None:
        self._eyes.clear()

    def add(self, now: Look, q: Array) -> None:
        """A look, with the robots at `q`."""
        cell = self._cell
        for name in (cell.mounts.keys() & cell.cameras.keys()) - {*now.left_out}:
            self._eyes.append((cell.camera_pose(name, q), cell.cameras[name].entry))
        if now.camera is not None and not (
            cell.cameras and cell.cameras.keys() <= cell.mounts.keys()
        ):
            self._eyes.append((from_xyz_rpy(now.camera), None))

    def gaps(self, container: SceneObject, now: Look) -> Array:
        """Points (n, 3) just over its floor at which an object that is not listed could lie."""
        if (surface := surface_of(container)) is None:
            return np.empty((0, 3))
        things = now.scene.objects
        points = over(surface, SMALLEST / 2, SMALLEST / 2)
        points = points[beyond(points, heap(container, filter(is_loose, things)), BESIDE)]
        seen = np.full(len(points), not self._eyes)  # eyes that tell no pose vouch for their list
        for pose, entry in self._eyes:
            shown = _in_view(entry, transform(invert(pose), points)) if entry else True
            seen |= shown & _clears_rim(container, surface, points, pose[:3, 3])
        seen &= ~is_unknown(things, np.add(points, (0, 0, SMALLEST)))
        shapeless = (o for o in things if o.hidden_by or o.shape in ("points", "voxels"))
        return points[~(seen & beyond(points, shapeless, 0.0))]
