"""Put a frame into the world: level it on a known support, or say why it cannot be trusted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tamp_sampler_ros.geometry.pieces import CORNERS
from tamp_sampler_ros.geometry.rasteriser import NEAREST
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.calibration.monitor import ADVICE, table_complaint
from tamp_sampler_ros.perception.camera.view import View
from tamp_sampler_ros.perception.camera_state import UNIT_ADVICE, CameraState, Exposure
from tamp_sampler_ros.perception.segmentation import support
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.supports.furniture import Furniture
from tamp_sampler_ros.perception.supports.table import THICKNESS
from tamp_sampler_ros.perception.tracking.other_views import contradiction

SURVEY_PERIOD = 2.0  # seconds after which a camera that has not moved looks for furniture again
MOST_NOISE = 0.08  # metres at a depth of 1 m, from which a frame shows nothing
FILLS = 0.4  # the share of the image from which a plane is taken for what things stand on


class Placed(NamedTuple):
    """`plane` is the table's, if the frame shows that.

    `doubt` is a complaint that only a bin with a sloping floor can clear.
    """

    view: View
    plane: support.Support | None
    doubt: str = ""


class Placer:
    """Keeps the `furniture`, and the poses of cameras whose frames come without one."""

    def __init__(self, furniture: Furniture, settings: Settings) -> None:
        self.furniture, self._settings = furniture, settings
        self._table_camera = ""
        self._own_poses: dict[str, Array] = {}

    def place(self, camera: CameraState, shot: Exposure) -> Placed | str:
        """The frame in the world, or else a complaint."""
        furniture, depth, lens = self.furniture, shot.depth, shot.lens
        pose = self._own_poses.get(camera.name) if shot.pose is None else shot.pose
        if pose is None and furniture.grounds:
            return "its frames need the camera's pose, to be placed among those of the others"
        plane = self._plane(shot, pose)
        doubt = "" if plane or camera.moves else support.why_none(depth, lens, pose)
        if shot.corrected and camera.name == self._table_camera:
            furniture.table = None  # its height was measured from the wrong pose
        noise = plane.noise if plane else support.noise_of(depth, shot.robot)
        if noise > MOST_NOISE and not (camera.moves or UNIT_ADVICE in shot.complaint):
            return "no level support surface is in view, nor any other: the depth is noise"
        if plane or not camera.knows_noise:
            camera.noise, camera.knows_noise = min(noise, MOST_NOISE / 4), plane is not None
        if doubt or shot.complaint:
            return doubt or shot.complaint
        if pose is None:
            if plane is None:
                return support.why_none(depth, lens, None)
            pose = self._own_poses[camera.name] = support.pose_over(plane)
        if plane is None:
            return self._unlevelled(camera, shot, pose, None)
        points = transform(pose, plane.points)
        ground = furniture.ground_at(points, 2 * self._settings.bump_tolerance)
        if not (ground or furniture.table or shot.blur or furniture.bin_around(points)):
            ground = furniture.new_table(points)
            if doubt := table_complaint(points, ground.level, self._settings):
                return Placed(camera.view(depth, lens, pose), None, doubt)
            ground = furniture.table = furniture.new_table(
                transform(support.levelled(pose, plane, ground.level), plane.points)
            )
            self._table_camera = camera.name
        if ground is None:
            return self._unlevelled(camera, shot, pose, plane)
        pose, table = support.levelled(pose, plane, ground.level), furniture.table
        if ground is table and not shot.blur:
            # What a moving camera has not seen, it can go and see; the map keeps the arms out.
            border = None if camera.moves and camera.monitor else transform(pose, plane.at_border)
            table.extend(transform(pose, plane.points), border)
            camera.saw_table = True
        view = camera.view(support.unwarped(depth, plane), lens, pose)
        return Placed(view, plane if ground is table else None)

    def _plane(self, shot: Exposure, pose: Array | None) -> support.Support | None:
        """The largest level one. A bin's floor is too near to the table's to be fitted with it."""
        if pose is None:
            return support.find_support(shot.depth, shot.robot, shot.lens, None)
        bins = self._bins_image(shot, pose) if self.furniture.table else None
        plane = None
        if bins is not None and bins[::8, ::8].mean() < 1 - FILLS / 2:
            plane = support.find_support(shot.depth, shot.robot | bins, shot.lens, pose[2, :3])
        plane = plane or support.find_support(shot.depth, shot.robot, shot.lens, pose[2, :3])
        # One that is seen edge-on is a slice through other things.
        return plane if plane and plane.noise < MOST_NOISE / 4 else None

    def _bins_image(self, shot: Exposure, pose: Array) -> Flags | None:
        if not self.furniture.bins:
            return None
        image, lens = np.zeros(shot.depth.shape, np.uint8), shot.lens
        for box in (piece.solid for piece in self.furniture.bins):
            corners = transform(invert(pose) @ box.pose, CORNERS * box.extent / 2)
            if corners[:, 2].max() > NEAREST:
                rays = corners[:, :2] / np.maximum(corners[:, 2:], NEAREST)
                pixels = rays * (lens.fx, lens.fy) + (lens.cx, lens.cy)
                cv2.fillConvexPoly(image, cv2.convexHull(pixels.astype(np.int32)), 1)
        return image.view(bool)

    def _unlevelled(
        self, camera: CameraState, shot: Exposure, pose: Array, plane: support.Support | None
    ) -> Placed | str:
        """A frame whose largest level plane, if it has one, is no known support."""
        view, table = camera.view(shot.depth, shot.lens, pose), self.furniture.table
        if table is None or shot.blur:
            return Placed(view, None)
        past, there = contradiction(view, table.samples, 2 * self._settings.bump_tolerance)
        points = None if plane is None else transform(pose, plane.points)
        if plane and points is not None and not (camera.moves or self.furniture.bin_around(points)):
            near = abs(points[:, 2].mean() - table.level) < THICKNESS and table.is_under(points)
            vouched = camera.monitor is not None and camera.monitor.agrees
            covers = plane.on.mean() > FILLS and table.is_under(points) and not vouched
            if near or (not there and (camera.saw_table or covers)):
                return table_complaint(points, table.level, self._settings)
        if pose[2, 3] > table.level and past > max(0.03, there):
            return f"the table is not seen where it was: {ADVICE}"
        return Placed(view, None)

    def survey(
        self,
        camera: CameraState,
        shot: Exposure,
        placed: Placed,
        things: Callable[[], Sequence[SceneObject]],
        calm: Callable[[], bool],
    ) -> Placed | str:
        """Bring the furniture up to date, and place the frame again if a support has changed.

        It grows only while the robots are `calm`, since that may stop them. `things` are the
        objects that are known to be whole.
        """
        furniture, view, doubt = self.furniture, placed.view, placed.doubt
        lost = not doubt and furniture.verify(view, shot.blur)
        first = camera.surveyed == -np.inf
        due = first or lost or not 0 <= shot.stamp - camera.surveyed < SURVEY_PERIOD
        if shot.blur or not (doubt or (due and (lost or (not camera.moves and first) or calm()))):
            return placed
        camera.surveyed = shot.stamp
        known = list(furniture.bins)
        if not furniture.survey(view, shot.color, shot.robot, things(), not doubt):
            return doubt or placed
        camera.key, new = None, [piece for piece in furniture.bins if piece not in known]
        # The floor of a new bin has been taken for the table, and has bent that.
        bent = placed.plane is not None and furniture.table is not None and bool(new)
        again = self.place(camera, shot._replace(corrected=bent and not furniture.is_settled))
        if isinstance(again, str) or again.doubt:
            return again if isinstance(again, str) else again.doubt
        if bent:
            furniture.measure_again(again.view, shot.color, shot.robot, new)
        return again
