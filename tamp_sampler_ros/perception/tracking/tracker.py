"""Identity over time. An object stays where it was until the camera sees that it is gone."""

from collections.abc import Callable, Container, Sequence
from math import dist, hypot

import numpy as np
from scipy.optimize import linear_sum_assignment

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.world_model import Attachments
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View, confirms
from tamp_sampler_ros.perception.fitting.solids import (
    FAR,
    Solids,
    bottom,
    distances,
    emptiness,
    pack,
    probes,
    solid,
)
from tamp_sampler_ros.perception.segmentation.colors import could_be_part, main_color
from tamp_sampler_ros.perception.segmentation.regions import thin
from tamp_sampler_ros.perception.tracking import other_views
from tamp_sampler_ros.perception.tracking.closing import Closing
from tamp_sampler_ros.perception.tracking.other_views import contradiction, is_pushed, measured
from tamp_sampler_ros.perception.tracking.reclaiming import reclaim
from tamp_sampler_ros.perception.tracking.track import (
    GONE,
    GROWN,
    IN_HAND,
    REVEALED,
    STILL,
    Aspect,
    Observation,
    Sighting,
    Track,
    Vantage,
)
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors import end_effectors

SAME_SIZE = 0.006  # metres
GLIMPSE = 0.4  # the share of its pixels under which a view of a solid changes nothing
SCRAP = 0.016  # metres; a narrower piece beside an object of its colour is of that object
MEMORY = 64  # objects that are gone, kept so that they get their id back
AT_HAND = 0.1  # metres from a TCP within which a further view does not change a shape


def _sizes(thing: SceneObject) -> Array:
    return np.sort(shape_of(thing).extent)


def _middle(thing: SceneObject) -> Array:
    return transform(thing.pose, np.array(shape_of(thing).centre))


def _bounds(thing: SceneObject) -> SceneObject:
    return solid(thing.pose, shape_of(thing).extent, False)


def _blend(old: SceneObject, new: SceneObject, weight: float) -> SceneObject | None:
    """A step from one upright fit towards another, or None if they differ by more than noise."""
    if old.round != new.round or old.shape != new.shape or any(old.rpy[:2] + new.rpy[:2]):
        return None
    quarters, turn = divmod(new.rpy[2] - old.rpy[2] + np.pi / 4, np.pi / 2)
    turn, (length, width, height) = turn - np.pi / 4, new.extent
    before = np.array((*old.xyz, *old.extent))
    change = (*new.xyz, *((width, length) if quarters % 2 else (length, width)), height) - before
    if max(*abs(change[:3]), *abs(change[3:]) / 2, abs(turn) * length / 2) > STILL:
        return None
    mean = before + weight * change
    pose = from_xyz_rpy(mean[:3], (0, 0, old.rpy[2] + weight * turn))
    wall = old.wall + weight * (new.wall - old.wall) if old.wall and new.wall else None
    return solid(pose, mean[3:].tolist(), old.round, wall)


def _emptiness(view: View, track: Track, blur: float, stamp: float) -> float:
    """The share of its place that the camera sees through, allowing for another camera's error."""
    if track.still:
        return 0.0
    if not (track.from_elsewhere or blur):
        return emptiness(view, track.thing)
    if not blur and (anchors := track.aspect.anchors) is not None:
        return contradiction(view, anchors, STILL / 2)[0]
    if track.aspect.anchors is None and track.is_vouched_for(stamp):
        return 0.0
    past, there = contradiction(view, measured(track), track.slack + blur)
    # Of an object that the camera sees only a little of, that little counts.
    return past / max(past + there, 0.5)


class Tracker:
    """`tracks` are the objects that are in the scene, seen or hidden, oldest first."""

    def __init__(self, cell: Cell | None = None) -> None:
        self.tracks: list[Track] = []
        self._gone: list[Track] = []
        self._count, self._cell = 0, cell
        self._hands = end_effectors(cell) if cell else {}
        self._attachments = Attachments[str, Track]()
        self._closings = {name: Closing() for name in self._hands}
        self._openings: dict[str, float] = {}
        self._tcps: list[Array] = []
        self._viewpoint, self._stamp = Vantage("", np.eye(4)), 0.0

    def carry(self, q: Array, level_under: Callable[[Array], float | None]) -> None:
        """Move what is held along with its hand, as the joint values `q` place that.

        What the fingers close through has fallen. It is looked for on the support below.
        """
        if (cell := self._cell) is None:
            return
        poses, fallen = {name: cell.tcp_pose(name, q) for name in cell.arms}, []
        self._tcps = [pose[:3, 3] for pose in poses.values()]

        def holds(name: str, thing: SceneObject, pose: Array) -> bool:
            hand, shape, tcp = self._hands[name], shape_of(thing), invert(pose) @ poses[name]
            if self._closings[name].wide_open:
                return False
            if self._closings[name].gripping and not thing.solid and hand.encloses(shape, tcp):
                return True
            return hand.holds(shape, tcp, q[cell.arms[name].finger])

        openings = {
            name: abs(q[arm.finger] - arm.gripper.closed) for name, arm in cell.arms.items()
        }
        for arm in cell.arms.values():
            openness = openings[arm.name] / abs(arm.gripper.open - arm.gripper.closed)
            loaded = any(track.holder == arm.name for track in self.tracks)
            self._closings[arm.name].update(poses[arm.name], openness, loaded)
        for track in self.tracks:
            if name := track.holder:
                if holds(name, track.thing, pose := self._attachments.pose(name, poses[name])):
                    track.thing = track.thing.moved(pose)
                else:
                    track.holder, track.placed = None, True
                    below = level_under(np.array(track.thing.xyz))
                    track.level = track.level if below is None else below
                    fallen += [track] if openings[name] < self._openings[name] else []
        self._openings = openings
        for name in [name for name in poses if all(t.holder != name for t in self.tracks)]:
            for track in self.tracks:
                thing, pose = track.thing, track.thing.pose
                if not track.holder and thing.movable and holds(name, thing, pose):
                    if thing.solid and not thing.wall:  # closing fingers centre it between them
                        across = poses[name][:3, :3] @ cell.arms[name].closing
                        pose[:3, 3] -= across * ((pose - poses[name])[:3, 3] @ across)
                    self._attachments.attach(name, poses[name], track, pose)
                    track.holder = name
                    track.forget_place()
                    break
        for track in fallen:
            if not track.holder:
                fall = from_xyz_rpy((0, 0, track.level - bottom(track.thing)))
                track.thing, track.placed = track.thing.moved(fall @ track.thing.pose), False

    def confirm(self, view: View, viewpoint: Vantage, stamp: float) -> None:
        """Begin a frame: note which objects have not moved, however it is cut into segments."""
        self._viewpoint, self._stamp = viewpoint, stamp
        for track in self.tracks:
            track.turn_to(viewpoint)
            anchors = track.aspect.anchors
            track.aspect.still = anchors is not None and confirms(view, anchors)

    def pass_by(self, view: View, blur: float) -> None:
        """Take a frame whose pose may be `blur` metres off. It can only show that one is gone."""
        for track in self.tracks:
            track.aspect.pixels, track.is_new = [], False
        self._drop(
            [
                t
                for t in self.tracks
                if not t.holder and _emptiness(view, t, blur, self._stamp) > 0.5
            ]
        )

    def drop_if(self, is_furniture: Callable[[Array, Colors, bool], bool]) -> None:
        """Forget what has turned out to be no object, by its points, its colours and being cut."""
        self.tracks = [
            t
            for t in self.tracks
            if t.holder or t.placed or not is_furniture(measured(t), t.palette, bool(t.unseen))
        ]

    def _drop(self, gone: list[Track]) -> None:
        self.tracks = [track for track in self.tracks if track not in gone]
        for track in gone:
            track.forget_place()
        self._gone = [*self._gone, *gone][-MEMORY:]

    @property
    def is_handling(self) -> bool:
        """Whether a hand is at an object that is on its support."""
        resting = (t for t in self.tracks if bottom(t.thing) < t.level + AT_HAND / 2)
        return not all(map(self._may_change, resting))

    def _may_change(self, track: Track) -> bool:
        hands = np.array(self._tcps).reshape(-1, 3)
        return bool((distances(pack([_bounds(track.thing)]), hands, True) > AT_HAND).all())

    def update(
        self, view: View, sightings: Sequence[Sighting], unchanged: Container[Track], calm: bool
    ) -> None:
        """Those that are `unchanged` keep their pixels, and have no sighting.

        A further viewpoint improves a shape only while the robots are `calm`, since that may stop
        them.
        """
        empty = {track: _emptiness(view, track, 0.0, self._stamp) for track in self.tracks}
        for track in self.tracks:
            track.aspect.pixels, track.is_new = track.pixels if track in unchanged else [], False
        known = list(self.tracks)
        rows = pack([track.thing for track in known])
        fresh = sorted(sightings, key=lambda seen: -len(seen.pixels))
        standing = [track for track in known if empty[track] <= GONE and not track.holder]
        if fresh and (others := [track for track in standing if track.from_elsewhere]):
            free = [track for track in others if track.unseen or (calm and self._may_change(track))]
            solids = pack([track.thing for track in standing])
            fresh = [
                seen
                for seen in fresh
                if not other_views.recognise(
                    view, seen, standing, distances(solids, thin(seen.points, 100), False), free
                )
            ]
        fresh = [seen for seen in fresh if not self._recognise(view, seen, known, rows, empty)]
        fresh = [seen for seen in sightings if seen in fresh and not self._has_swung(seen)]
        fresh = [seen for seen in fresh if not self._is_offshoot(seen)]
        reclaim(view, standing)
        unseen = [track for track in self.tracks if not track.pixels]
        seen = [track.thing for track in self.tracks if track.pixels] + [s.thing for s in fresh]
        rows = pack([thing for thing in seen if unseen])
        gone = [track for track in unseen if _is_gone(track, empty[track], rows)]
        shapeless = [t for t in unseen if not (t.thing.solid or t.from_elsewhere or t in gone)]
        self._drop(gone)
        self._reidentify(view, fresh, shapeless)

    def _recognise(
        self,
        view: View,
        seen: Sighting,
        known: list[Track],
        rows: Solids,
        empty: dict[Track, float],
    ) -> bool:
        """Give the sighting to the solid or solids on whose surface it lies."""
        if not known:
            return False
        slack = np.array([[IN_HAND if track.holder else 0.0] for track in known])
        on = abs(distances(rows, thin(seen.points, 100), False)) < 1.5 * seen.band + slack
        share = on.mean(1)
        owners = [
            i for i in np.flatnonzero(share > 0.15) if could_be_part(seen.palette, known[i].palette)
        ]
        standing = [i for i in owners if empty[known[i]] <= GONE]
        there = [empty[track] <= GONE for track in known]
        if (
            seen.thing.solid
            and standing
            and not any(known[i].placed or known[i].holder for i in standing)
        ):
            # Unless a hand brings them together, the smaller ones were pieces of this object.
            largest = max(standing, key=lambda i: share[i])
            for row, other in enumerate(known):
                if row != largest and not other.holder:
                    there[row] &= not could_be_part(seen.palette, other.palette)
        explained = on[there].any(0).mean() if standing else 0.0
        if explained > 0.9 and share[standing].max() < 0.8:  # known objects that now touch
            touching = [known[i] for i in np.flatnonzero(share > 0.05) if there[i]]
            other_views.share_out(view, seen, touching)
            return True
        if not owners or share[best := max(owners, key=lambda i: share[i])] < 0.5:
            return False
        track = known[best]
        steady = track.still and len(seen.pixels) < GROWN * track.area
        if track.holder or track.pixels:
            if share[best] < 0.7:
                return False
        elif track.from_elsewhere and empty[track] <= GONE and not is_pushed(view, track, seen):
            pass  # nothing says that it has moved
        elif track.thing.solid and len(seen.pixels) < GLIMPSE * track.area and empty[track] <= GONE:
            pass  # the rest of it is hidden, and may well be there
        elif (explained <= 0.9 and not steady) or self._is_better(view, track, seen, explained):
            self._adopt(view, track, seen)
        elif track.aspect.anchors is None:
            track.aspect.anchors, track.aspect.area = seen.points, len(seen.pixels)
            track.evidence = track.evidence or [Observation(view, seen.points, seen.band)]
        track.pixels.append(seen.pixels)
        return True

    @staticmethod
    def _is_better(view: View, track: Track, seen: Sighting, explained: float) -> bool:
        """Whether a sighting should replace a track, when known objects explain that share of it.

        It must measure the same object again, or explain more. Otherwise it is a partial view.
        """
        if track.from_elsewhere or len(track.evidence) > 1:  # one view knows less than several
            return is_pushed(view, track, seen)
        if not track.thing.solid:
            revealed = (
                seen.thing.solid
                and 0 < REVEALED * track.area < len(seen.pixels)
                and explained < 0.97
            )
            return revealed or is_pushed(view, track, seen)
        if not seen.thing.solid:
            return False
        change = abs(_sizes(seen.thing) - _sizes(track.thing)).max()
        if change < STILL and seen.thing.round == track.thing.round:
            return len(seen.pixels) > 0.7 * track.area
        gaps = abs(distances(pack([seen.thing]), thin(seen.points, 100), False))
        clearly = 0.2 if track.still and len(seen.pixels) < REVEALED * track.area else 0.03
        return bool((gaps < 1.5 * seen.band).mean() > explained + clearly)

    def _has_swung(self, seen: Sighting) -> bool:
        """Give a held surface what has its colour and is at its place: it may turn in the grip."""
        for track in self.tracks:
            if (
                track.holder
                and not track.thing.solid
                and could_be_part(seen.palette, track.palette)
            ):
                reach = hypot(*shape_of(track.thing).extent) / 2
                if dist(seen.points.mean(0), track.thing.xyz) < reach:
                    track.pixels.append(seen.pixels)
                    return True
        return False

    def _is_offshoot(self, seen: Sighting) -> bool:
        """Give a scrap, such as a leaf or a handle, to the known object that it is next to."""
        for track in (t for t in self.tracks if t.pixels and not t.thing.solid):
            if dist(track.thing.xyz, seen.thing.xyz) < max(shape_of(track.thing).extent) / 2:
                inside = distances(pack([track.thing]), probes(seen.thing), False) < STILL
                if inside.mean() > 0.5:  # two things are not in one place
                    track.pixels.append(seen.pixels)
                    return True
        slight = _sizes(seen.thing)[1] < SCRAP
        for track in self.tracks if slight or not seen.thing.solid else ():
            larger = track.area > (1 if slight else 4) * len(seen.pixels)
            suits = track.pixels and larger and (slight or not track.thing.solid)
            if suits and could_be_part(seen.palette, track.palette):
                gaps = distances(pack([track.thing]), thin(seen.points, 100), False)
                if gaps.min() < FAR:
                    track.pixels.append(seen.pixels)
                    return True
        return False

    def _adopt(self, view: View, track: Track, seen: Sighting) -> None:
        both = track.thing.solid and seen.thing.solid and not track.from_elsewhere
        mean = _blend(track.thing, seen.thing, 1 / min(track.looks + 1, 10)) if both else None
        if mean is None:
            track.placed &= bool(abs(_sizes(seen.thing) - _sizes(track.thing)).max() < STILL)
            track.forget_place()
            track.thing, track.level, track.source = seen.thing, seen.level, self._viewpoint
            track.aspect = Aspect(self._viewpoint, seen.points, len(seen.pixels))
            track.evidence = [Observation(view, seen.points, seen.band)]
            # Only here, since a colour that is on the border of two names must not flicker.
            track.palette, track.rgb = seen.palette, main_color(seen.palette)
        else:
            track.thing, track.looks = mean, track.looks + 1
            track.aspect.area = max(track.area, len(seen.pixels))
        track.occluded, track.holder = None, None

    def _reidentify(self, view: View, fresh: list[Sighting], shapeless: list[Track]) -> None:
        """Match what has appeared with what has vanished, by paint, size and distance."""
        candidates, refused = self._gone + shapeless, 1e3
        cost = np.full((len(fresh), len(candidates)), refused)
        looks = [(_sizes(t.thing), _middle(t.thing)) for t in candidates] if fresh else []
        for i, seen in enumerate(fresh if candidates else ()):
            sizes, middle = _sizes(seen.thing), _middle(seen.thing)
            for j, (track, (old_sizes, old_middle)) in enumerate(
                zip(candidates, looks, strict=True)
            ):
                change, apart = abs(sizes - old_sizes).max(), np.linalg.norm(middle - old_middle)
                in_place = apart < old_sizes[2] / 2
                in_place &= track not in shapeless or 2 * len(seen.pixels) > track.area
                alike = change < SAME_SIZE + 0.15 * old_sizes[2] and track not in shapeless
                if (in_place or alike) and could_be_part(seen.palette, track.palette):
                    cost[i, j] = apart + 20 * change
        pairs = dict(zip(*linear_sum_assignment(cost), strict=True))
        for i, seen in enumerate(fresh):
            if i in pairs and cost[i, pairs[i]] < refused:
                track = candidates[pairs[i]]
                self._adopt(view, track, seen)
            else:
                self._count += 1
                name, rgb = f"object_{self._count}", main_color(seen.palette)
                aspect = Aspect(here := self._viewpoint, seen.points, len(seen.pixels))
                track = Track(name, seen.thing, seen.palette, rgb, aspect, here, seen.level)
                track.evidence = [Observation(view, seen.points, seen.band)]
            track.aspect.pixels = [seen.pixels]
            if track in self._gone:
                self._gone.remove(track)
            if track not in self.tracks:
                self.tracks.append(track)


def _is_gone(track: Track, empty: float, solids: Solids) -> bool:
    """Whether an unseen object has left, if the camera sees through that share of its place.

    Less of that is needed as the packed solids, which are seen now, take up the rest.
    """
    if track.holder or (track.still and not track.thing.solid):
        return empty > 0.5
    taken = (distances(solids, probes(track.thing), False) < 0).any(0).mean()
    return bool(empty / GONE + taken / 0.5 > 1)
