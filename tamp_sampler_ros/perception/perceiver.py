"""Frames in, scenes out."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Labels, Lens
from tamp_sampler_ros.geometry.scene_image import draw_objects
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.perception.calibration.monitor import (
    ADVICE,
)
from tamp_sampler_ros.perception.camera.view import View, distort
from tamp_sampler_ros.perception.camera_state import AT_REST, CameraState, Exposure
from tamp_sampler_ros.perception.composer import Composer
from tamp_sampler_ros.perception.detections import Detection
from tamp_sampler_ros.perception.fitting.solids import solid
from tamp_sampler_ros.perception.mapping.occupancy import OccupancyMap
from tamp_sampler_ros.perception.outlines import outlined
from tamp_sampler_ros.perception.placement import Placed, Placer
from tamp_sampler_ros.perception.recognition.classifier import load_classifier
from tamp_sampler_ros.perception.recognition.recogniser import Recogniser
from tamp_sampler_ros.perception.segmentation.colors import main_color
from tamp_sampler_ros.perception.self_filter import robot_body
from tamp_sampler_ros.perception.settings import Settings
from tamp_sampler_ros.perception.sighting import find_objects
from tamp_sampler_ros.perception.supports.bins import Bin, is_bin_sized
from tamp_sampler_ros.perception.supports.furniture import Furniture
from tamp_sampler_ros.perception.supports.layers import sort_pixels
from tamp_sampler_ros.perception.supports.planes import same_paint
from tamp_sampler_ros.perception.supports.table import Table
from tamp_sampler_ros.perception.tracking.change_detection import KeyFrame
from tamp_sampler_ros.perception.tracking.fusion import fuse
from tamp_sampler_ros.perception.tracking.other_views import disputed
from tamp_sampler_ros.perception.tracking.track import Sighting, Track
from tamp_sampler_ros.perception.tracking.tracker import Tracker
from tamp_sampler_ros.perception.tracking.witness import Witness
from tamp_sampler_ros.robot.cell import Cell

RESERVE = 30 << 20
"""Bytes. Once it has freed so large a block, glibc keeps a frame's images for the next frame, and
does not fault them in again, which costs 3 ms."""


@dataclass(frozen=True)
class Percept:
    """The scene at the time `stamp`. Label i marks the pixels of `scene.objects[i - 1]`.

    Nothing may be executed on a scene that is not `trusted`; `reason` says why it is not.
    `world_T_camera` is the pose that the scene was measured from. The objects whose ids are
    `unseen` are listed from memory, or placed by the joints.

    `camera` took the frame, and `left_out` has each camera that is not trusted, with the reason.
    For a frame of such a camera the scene is the last one, with its stamp, and it is trusted while
    another camera is. A frame that was taken in `passing` adds no object and changes no shape.
    """

    scene: Scene
    labels: Labels
    stamp: float
    trusted: bool
    reason: str
    world_T_camera: Array
    unseen: frozenset[str] = frozenset()
    camera: str = ""
    left_out: Mapping[str, str] = field(default_factory=dict)
    passing: bool = False


class Perceiver:
    """Keeps one set of objects, whose ids last, from the frames of any number of cameras.

    With a cell, frames need the camera's pose and the joint values, and the robots are masked out.
    Frames without a pose get a world on the table, with z up and x away from the camera.
    With `background`, categories are found on another thread, and are `pending` until then.
    """

    def __init__(
        self, cell: Cell | None = None, settings: Settings | None = None, background: bool = False
    ) -> None:
        self.cell, self.settings = cell, (settings := settings or Settings())
        folder = settings.categories
        self.recogniser = (
            Recogniser(load_classifier(folder).classify, background) if folder else None
        )
        self._furniture = Furniture(cell, settings.max_object_size)
        self._placer = Placer(self._furniture, settings)
        self._tracker, self._composer = Tracker(cell), Composer(cell, settings)
        self._witness = Witness(cell)
        self._map = (
            OccupancyMap(cell, settings.voxel_size, settings.free_lifetime) if cell else None
        )
        self._cameras: dict[str, CameraState] = {}
        self._followed = deque[Array](maxlen=2)
        self._last: Percept | None = None
        np.empty(RESERVE, np.uint8)

    @property
    def left_out(self) -> dict[str, str]:
        """Why each camera that is not trusted is not."""
        return {name: state.complaint for name, state in self._cameras.items() if state.complaint}

    def lose(self, camera: str, reason: str) -> None:
        """Leave out a camera that is silent or unreadable, until its next good frame."""
        self._camera(camera).complaint = reason

    def follow(self, q: Array) -> None:
        """Take joint values between frames, so that what the hands carry keeps its id and place."""
        self._followed.append(np.array(q, float))
        self._tracker.carry(q, self._furniture.level_under)

    def update(
        self, frame: Frame, q: Array | None = None, detections: Sequence[Detection] = ()
    ) -> Percept:
        """`q` holds the values of `cell.joints` at the time of the frame."""
        camera = self._camera(frame.camera)
        calm = self._take_joints(camera, frame, q)
        shot, tracker, settings = (
            camera.expose(frame, q, self._followed),
            self._tracker,
            self.settings,
        )
        if isinstance(placed := self._place(camera, shot, calm), str):
            return self._refuse(frame, shot.pose, placed)
        camera.complaint, view, height = "", placed.view, settings.max_object_size
        zoning = sort_pixels(
            view, shot.color, shot.robot, self._furniture, placed.plane, height, shot.blur
        )
        tracker.confirm(view, camera.viewpoint, frame.stamp)
        zone, same = zoning.zone, list[Track]()
        if shot.blur:
            tracker.pass_by(view, shot.blur)
        else:
            rest, tracks, sightings = zone, tracker.tracks, []
            if camera.key:
                same, rest = camera.key.unchanged(view, shot.color, zone, frame.stamp, tracks)
            for layer in zoning.layers:
                sightings += find_objects(shot.color, rest, layer, tracks, settings)
            tracker.update(view, self._without_bins(camera, sightings), same, calm)
        scene, labels, loose = self._composer.compose(
            view, zoning.with_walls, self._furniture, tracker.tracks, detections, same, shot.blur
        )
        if not same and not shot.blur:
            camera.key = KeyFrame(view, shot.color, zone, labels, tracker.tracks, frame.stamp)
        scene, unseen = self._witness.review(
            view, shot.drawn, q, tracker.tracks, scene, frame.stamp
        )
        if self._map is not None and q is not None:
            scene = Scene.trusted(
                objects=self._map.update(frame, view, q, scene.objects, loose, shot.blur)
            )
        labels = distort(
            outlined(shot.color, zoning, labels, tracker.tracks, same), frame.intrinsics
        )
        if self.recogniser:
            scene = self.recogniser.update(scene, frame.color, labels)
        self._last = Percept(scene, labels, frame.stamp, True, "", view.world_T_camera, unseen)
        return replace(
            self._last, camera=camera.name, left_out=self.left_out, passing=shot.blur > 0
        )

    def _camera(self, name: str) -> CameraState:
        if name not in self._cameras:
            self._cameras[name] = CameraState(name, self.cell, self.settings)
        return self._cameras[name]

    def _take_joints(self, camera: CameraState, frame: Frame, q: Array | None) -> bool:
        """Follow the joints to a frame. Returns whether they stand still."""
        if self.cell is None:
            return True
        if frame.world_T_camera is None or q is None:
            raise InputError("with a cell, a frame needs the camera's pose and joint values")
        if np.shape(q) != self.cell.home.shape or not np.isfinite(q).all():
            raise InputError(f"q: give {len(self.cell.home)} finite joint values")
        self._tracker.carry(q, self._furniture.level_under)
        before, camera.q = camera.q, np.array(q, float)
        same = [abs(other - q).max() < AT_REST for other in self._followed]
        return sum(same) == 2 or before is None or bool(abs(before - q).max() < AT_REST)

    def _place(self, camera: CameraState, shot: Exposure, calm: bool) -> Placed | str:
        """The frame in the world, with the furniture brought up to date; or else a complaint."""
        if isinstance(placed := self._placer.place(camera, shot), str):
            return placed
        if not shot.blur and (doubt := self._dispute(camera, placed.view, shot.stamp)):
            return placed.doubt or doubt
        tracker, furniture, before = self._tracker, self._furniture, camera.surveyed
        result = self._placer.survey(
            camera,
            shot,
            placed,
            lambda: [t.thing for t in tracker.tracks if not (t.unseen or is_bin_sized(t.thing))],
            lambda: calm and not tracker.is_handling,
        )
        furniture.is_settled = furniture.table is not None
        if camera.surveyed != before and furniture.solids():
            tracker.drop_if(furniture.explains)
        return result

    def _without_bins(self, camera: CameraState, sightings: list[Sighting]) -> list[Sighting]:
        """A large container is a bin too if only its rim has told so."""
        bins = [seen for seen in sightings if is_bin_sized(seen.thing)]
        for seen in bins:
            rgb = main_color(seen.palette).astype(np.uint8)
            self._furniture.add_bin(Bin.of(seen.thing, rgb, seen.points))
            camera.surveyed = -np.inf
        return [seen for seen in sightings if seen not in bins]

    def _dispute(self, camera: CameraState, view: View, stamp: float) -> str:
        """A complaint if no robot confirms its pose, and it denies what other cameras see."""
        if len(self._cameras) < 2 or (camera.monitor and camera.monitor.agrees):
            return ""
        for track in self._tracker.tracks:
            track.turn_to(camera.viewpoint)
        if disputed(view, [t for t in self._tracker.tracks if t.is_vouched_for(stamp)]):
            return f"the objects are not seen where the other cameras see them: {ADVICE}"
        return ""

    def _refuse(self, frame: Frame, pose: Array | None, reason: str) -> Percept:
        """The last scene. A frame that cannot be placed changes nothing."""
        self._cameras[frame.camera].complaint = reason
        labels, left_out, last = np.zeros(frame.depth.shape, np.int32), self.left_out, self._last
        if last is not None and len(left_out) < len(self._cameras):
            return replace(last, labels=labels, camera=frame.camera, left_out=left_out)
        reason = "; ".join(f"camera {n}: {why}" if n else why for n, why in left_out.items())
        scene, pose = last.scene if last else Scene(objects=()), np.eye(4) if pose is None else pose
        return Percept(
            scene, labels, frame.stamp, False, reason, pose, camera=frame.camera, left_out=left_out
        )


def warm_up() -> None:
    """Compile all of perception's kernels, by watching a few things shift on a table."""
    things = [
        solid(from_xyz_rpy((0, 0, -0.02)), (2, 2, 0.04), False),
        solid(from_xyz_rpy((0, 0.1, 0.04)), (0.08, 0.08, 0.08), False),
        solid(from_xyz_rpy((0, -0.1, 0.04)), (0.12, 0.12, 0.08), True, 0.008),
        solid(from_xyz_rpy((0.1, 0, 0.03)), (0.004, 0.2, 0.004), False),
        solid(from_xyz_rpy((0, 0.26, 0.02)), (0.1, 0.1, 0.04), False),
        SceneObject(id="ball", shape="sphere", xyz=(-0.12, 0, 0.04), radius=0.04),
    ]
    pose = from_xyz_rpy((-0.4, 0, 0.5), (-2.47, 0, -np.pi / 2))
    lens = Lens(240, 180, 300.0, 300.0, 119.5, 89.5)
    depth = draw_objects(things, pose, lens, pinhole=True).depth
    frame = Frame(np.zeros((*depth.shape, 3), np.uint8), depth, Intrinsics(*lens), pose)
    perceiver = Perceiver()
    for stamp, shift in ((0.0, 0.0), (0.0, 0.0), (1.0, 0.005)):
        shifted = [thing.moved(from_xyz_rpy((0, shift, 0)) @ thing.pose) for thing in things]
        depth = draw_objects(shifted, pose, lens, pinhole=True).depth
        perceiver.update(replace(frame, depth=depth, stamp=stamp))
    view = CameraState("", None, Settings()).view(depth, lens, pose)
    disputed(view, perceiver._tracker.tracks)
    fuse(things[1], things[1], [view])
    robot_body.warm_up()
    owners, color = np.zeros(depth.shape, np.uint8), frame.color
    Bin.of(solid(np.eye(4), (1, 1, 1), False, 0.1), color[0, 0], pose).claim(
        view, color, 0.0, owners, 1
    )
    Table.of_fixture(things[0]).claim(view, 0.0, owners, 1)
    same_paint(color[0, 0], color[0, 0])
