"""The `EndEffector` interface.

An end effector's *hand frame* lies at the TCP. Its x axis approaches, and fingers close along z.
A *command* is the one number that drives it: for a gripper, the value of its joint.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from tamp_sampler_ros.geometry.shapes import Shape
from tamp_sampler_ros.geometry.tsr import TaskSpaceRegion
from tamp_sampler_ros.model.pose import Array, Triple


class GraspRequest(NamedTuple):
    """What grasps of a shape must suit. Directions are unit vectors of the shape's frame."""

    up: Triple
    """Where it is taken."""
    floors: tuple[Triple, ...]
    """Up, for each place at which it lies on a surface while this hand is on it."""
    padding: float
    """Metres that the contact links keep from it and from those surfaces, before they engage."""
    clearance: float
    """Metres that the other links keep, padding included."""
    shared: bool = False
    """Another hand needs room on it."""
    narrow: bool = False
    """Room is scarce around it."""
    askew: bool = False
    """A grasp may be so far off that engaging turns the object a little."""
    thorough: bool = False
    """The best grasps were of no use, so worse ones are wanted too."""


class Grasps(NamedTuple):
    """Poses of the hand frame in the shape's. If they are `low`, the contact links cannot keep the
    clearance from what is under it. `ranked` ones are small regions, whose costs say all."""

    regions: list[TaskSpaceRegion]
    low: bool = False
    ranked: bool = False


class GraspTable(NamedTuple):
    """Many grasps, the best first: each is `region` about one of `poses` (n, 4, 4)."""

    region: TaskSpaceRegion
    poses: Array
    costs: Array
    engaged: Array
    released: Array


class EndEffector(ABC):
    tcp_T_hand: Array
    """(4, 4)."""

    tip: float
    """Metres by which it reaches beyond the TCP."""

    contact_links: frozenset[str]
    """The links that may touch an object before and after they hold it."""

    max_force: float
    """Newtons with which it can grip: for a gripper, on each finger."""

    @abstractmethod
    def limit_surface(self, engaged: float | None = None) -> tuple[float, ...]:
        """How hard it must grip at a command, or at the worst one, to hold a wrench with a margin.

        The force is the norm of the wrench (N, then N·m, in the hand frame) times these six.
        """

    @abstractmethod
    def grasps(self, shape: Shape, request: GraspRequest) -> Grasps:
        """The ways to hold a shape. There may be none; `refusal` then says why."""

    def every_grasp(self, shape: Shape, request: GraspRequest) -> GraspTable | None:
        """Far more than the `ranked` grasps, for when neighbours are in the way of those."""
        return None

    @abstractmethod
    def grasps_at(self, shape: Shape, poses: list[Array], request: GraspRequest) -> Grasps:
        """Those of some `shape_T_tcp` at which it can hold the shape."""

    @abstractmethod
    def refusal(self, shape: Shape, request: GraspRequest) -> str | None:
        """Why no grasp fits, as words that follow the object's name, or None if one does."""

    @abstractmethod
    def release(self, engaged: float, narrow: bool) -> float:
        """The command that lets go of what it holds at the command `engaged`."""

    @abstractmethod
    def advance(self, command: float, distance: float) -> float:
        """The command at which each contact link is `distance` metres nearer to the object."""

    @abstractmethod
    def encloses(self, shape: Shape, shape_T_tcp: Array, slack: float = 0.0) -> bool:
        """Whether it is placed to hold the shape, give or take `slack` metres."""

    @abstractmethod
    def holds(self, shape: Shape, shape_T_tcp: Array, measured: float) -> bool:
        """Whether it is on the shape, and its `measured` state is that of holding it."""

    @abstractmethod
    def is_filled_by(self, shape: Shape, clearance: float) -> bool:
        """Whether holding the shape from the side brings its body nearer than `clearance`."""

    @abstractmethod
    def is_low(self, height: float, clearance: float) -> bool:
        """Whether it cannot hold what is only so high and keep `clearance` from its support."""
