"""The little that the supervisor needs from a robot. A transport passes on; it judges nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from tamp_sampler_ros.model.plan import Move
from tamp_sampler_ros.model.pose import Array


@dataclass(frozen=True)
class Measurement:
    """The newest position of each of `Cell.joints`, and the time at which it was measured.

    A joint that was never heard of has its home value and the stamp -inf. Velocities are not
    asked for, since drivers often get them wrong.
    """

    q: Array
    stamps: Array


@dataclass(frozen=True)
class ControllerFailure:
    """A controller of these joints refused, aborted or could not be reached."""

    joints: tuple[str, ...]
    message: str


class Transport(Protocol):
    """No method but `wait` may block. All are called from the thread that runs the plan."""

    @property
    def joints(self) -> Collection[str]:
        """The joints that have a trajectory controller."""

    def now(self) -> float:
        """The robot's clock, in seconds. Stamps and start times are on it."""

    def wait(self, seconds: float) -> None:
        """Let about that much time pass. It must return even if the robot's clock stands still."""

    def measure(self) -> Measurement: ...

    def follow(self, move: Move, start: float) -> None:
        """Replace what each controller does by its part of `move`, which names all of `joints`.

        All of them begin at `start`. Braking comes this way too, with a start that is now.
        """

    def grip(self, arm: str, position: float, force: float | None) -> None:
        """Send a gripper to a joint value.

        With a force, in newtons on each finger, an object is expected at `position`: the fingers
        must go on pressing, and close further if it is not there.
        """

    def failure(self) -> ControllerFailure | None:
        """What has gone wrong with the last `follow`. A gripper's verdict is of no interest."""

    def halt(self) -> None:
        """Cancel all trajectories, since braking did not work. Leave the grippers alone."""
