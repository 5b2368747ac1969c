"""What is known of one object, and of how each camera sees it."""

from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

import numpy as np

from tamp_sampler_ros.model.pose import Array, separation
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.perception.camera.view import Colors, View
from tamp_sampler_ros.perception.segmentation.regions import Pixels

GONE = 0.15  # the share of an object's place that must be seen empty
STILL = 0.003  # metres; a smaller move is noise, and is averaged
IN_HAND = 0.012  # metres by which a carried object may be off the place that the joints give
GROWN = 1.5  # times the pixels that it has shown, for what stands still to get a new shape
REVEALED = 1.2  # times the pixels that it has shown, for a surface to become a solid
MISMATCH = 0.006  # metres by which two calibrated cameras may disagree
LATELY = 0.3  # seconds for which another camera's frame vouches for an object
SAME_PLACE = 0.002, 0.004  # metres and radians within which a camera has not moved


@dataclass(frozen=True, eq=False)
class Vantage:
    """A camera at one pose. A camera that moves gets a new one at each stop."""

    camera: str
    world_T_camera: Array

    def is_at(self, pose: Array) -> bool:
        return bool(np.less(separation(self.world_T_camera, pose), SAME_PLACE).all())


@dataclass(eq=False)
class Sighting:
    """One segment of one frame. `band` is how far its `points` may be off their surface.

    `level` is the height of the support that it was found over.
    """

    thing: SceneObject
    pixels: Pixels
    points: Array
    palette: Colors
    band: float
    level: float = 0.0


@dataclass(eq=False)
class Aspect:
    """An object from one viewpoint.

    `anchors` were seen on it where it is now, and it is `still` while the camera confirms them.
    `area` is the most pixels that it has shown there, and `pixels` are those of the last frame.
    """

    viewpoint: Vantage
    anchors: Array | None = None
    area: int = 0
    still: bool = False
    pixels: list[Pixels] = field(default_factory=list)
    fringe: Pixels = field(default_factory=lambda: np.empty(0, np.int32))
    """Further pixels, which only their colour shows to be of it."""
    shown: float = -np.inf
    """The stamp of the last frame, if that showed it."""
    used: int = 0
    """How many pixels it had when its shape last took in this aspect."""


class Observation(NamedTuple):
    """A frame that a shape was made from, and points of the object, good to within `band`."""

    view: View
    points: Array
    band: float


@dataclass(eq=False)
class Track:
    """`aspect` is that of the frame at hand, and `source` is where its shape was made from."""

    id: str
    thing: SceneObject
    palette: Colors
    rgb: Array
    aspect: Aspect
    source: Vantage
    level: float
    """The height of the support that it is over."""
    evidence: list[Observation] = field(default_factory=list)
    others: dict[str, Aspect] = field(default_factory=dict)
    """The aspects of the other cameras."""
    looks: int = 1
    is_new: bool = True
    holder: str | None = None
    occluded: SceneObject | None = None
    unseen: SceneObject | None = None
    """The space outside the image in which it may go on."""
    category: str | None = None
    placed: bool = False
    """Whether a hand has put it down with the size that it still has."""

    @property
    def pixels(self) -> list[Pixels]:
        return self.aspect.pixels

    @property
    def area(self) -> int:
        return self.aspect.area

    @property
    def still(self) -> bool:
        return self.aspect.still

    @property
    def from_elsewhere(self) -> bool:
        """Whether its shape was made from another viewpoint than that of the frame at hand."""
        return self.source is not self.aspect.viewpoint

    @property
    def slack(self) -> float:
        """The metres by which another camera may see it off the points that it was made from."""
        return MISMATCH + max((seen.band for seen in self.evidence), default=IN_HAND)

    def is_vouched_for(self, stamp: float) -> bool:
        """Whether the last frame of another camera, at about that time, has shown it."""
        return any(abs(stamp - aspect.shown) < LATELY for aspect in self.others.values())

    def turn_to(self, viewpoint: Vantage) -> None:
        """Make `aspect` the one from there."""
        if self.aspect.viewpoint is not viewpoint:
            self.others[self.aspect.viewpoint.camera] = self.aspect
            known = self.others.pop(viewpoint.camera, None)
            self.aspect = known if known and known.viewpoint is viewpoint else Aspect(viewpoint)

    def forget_place(self) -> None:
        """It has moved, so nothing that was seen of its place holds."""
        self.aspect = Aspect(self.aspect.viewpoint, pixels=self.pixels)
        self.others, self.evidence, self.looks = {}, [], 1
        self.occluded = self.unseen = None

    def shift(self, area: int, points: Array) -> float:
        """From its anchors to the points of a segment, or infinity if that is not as large."""
        anchors = self.aspect.anchors
        if anchors is None or abs(area - self.area) > (REVEALED - 1) * self.area:
            return np.inf
        return dist(points.sum(0) / len(points), anchors.sum(0) / len(anchors))
