"""Which objects a frame really shows. The others are listed from memory, and confirm nothing."""

from collections.abc import Sequence

import cv2
import numpy as np

from tamp_sampler_ros.geometry.rasteriser import Image
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.perception.camera.view import View
from tamp_sampler_ros.perception.self_filter.robot_body import BLUR
from tamp_sampler_ros.perception.tracking.in_hand import measure
from tamp_sampler_ros.perception.tracking.track import Track
from tamp_sampler_ros.robot.cell import Cell

SHOWN = 0.12  # the share of its bounding box's image that an object must fill to count as seen
BEHIND_PART = 0.006  # metres by which a link must lie behind what is seen, not to be that
AT_REST = 0.001, 0.005  # metres and radians that a resting hand may move between two frames


def _is_shown(view: View, track: Track) -> bool:
    pose, (x, y, z) = track.thing.pose, shape_of(track.thing).extent
    ray = pose[:3, 3] - view.world_T_camera[:3, 3]
    area = abs(ray @ pose[:3, :3]) @ (y * z, z * x, x * y) / np.linalg.norm(ray) ** 3
    return bool(sum(map(len, track.pixels)) > SHOWN * area * view.lens.fx * view.lens.fy)


class Witness:
    """A held object is placed by the joints. It is measured only while two hands rest with an
    object each, as they do at a join."""

    def __init__(self, cell: Cell | None) -> None:
        self._cell = cell
        self._hands: dict[str, Array] = {}

    def review(
        self,
        view: View,
        robots: Image | None,
        q: Array | None,
        tracks: Sequence[Track],
        scene: Scene,
        stamp: float,
    ) -> tuple[Scene, frozenset[str]]:
        """The scene with the held objects that could be measured, and the ids that are unseen.

        `robots` is their depth as it is drawn at the joint values `q`.
        """
        poses = self._measured(view, robots, q, [track for track in tracks if track.holder])
        for track in tracks:
            track.aspect.shown = stamp if not track.holder and _is_shown(view, track) else -np.inf
        unseen = {t.id for t in tracks if t.aspect.shown != stamp and not t.is_vouched_for(stamp)}
        unseen -= poses.keys()
        things = tuple(o.moved(poses[o.id]) if o.id in poses else o for o in scene.objects)
        return Scene.trusted(objects=things), frozenset(unseen)

    def _measured(
        self, view: View, robots: Image | None, q: Array | None, held: list[Track]
    ) -> dict[str, Array]:
        before, self._hands, poses = self._hands, {}, {}
        if (cell := self._cell) is None or q is None or robots is None or len(held) < 2:
            return {}
        self._hands = {name: cell.tcp_pose(name, q) for name in cell.arms}
        moved = (separation(before[name], self._hands[name]) for name in before)
        if not before or not np.less(list(moved), AT_REST).all():
            return {}
        # The self-filter's margin would take the end of a part that is held by that end.
        covered = (robots < view.depth + BEHIND_PART).view(np.uint8)
        robot = cv2.dilate(covered, np.ones((2 * BLUR + 1,) * 2, np.uint8)) > 0
        for track in held:
            arm = cell.arm(track.holder or "")
            closing = self._hands[arm.name][:3, :3] @ arm.closing
            others = [other.thing for other in held if other is not track]
            if (pose := measure(view, robot, track.thing, others, closing)) is not None:
                poses[track.id] = pose
        return poses
