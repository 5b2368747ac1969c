"""The little that the supervisor needs from a robot. A transport passes on; it judges nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from tamp_sampler_ros.execution.monitors.joint_states import JointStateSource, Measurement
from tamp_sampler_ros.model.plan import Move

__all__ = ["ControllerFailure", "Measurement", "Overdue", "Transport"]


@dataclass(frozen=True)
class ControllerFailure:
    """A controller of these joints refused, aborted or could not be reached.

    It is `holding` them still, unless it may be carrying out a trajectory without a word.
    """

    joints: tuple[str, ...]
    message: str
    holding: bool = True


class Overdue(Exception):
    """From `follow`: it was held up and has sent nothing, so the move must be timed anew."""


class Transport(JointStateSource, Protocol):
    """With `now`, `wait` and `measure`. Only `wait` may block. One thread makes all calls."""

    @property
    def joints(self) -> Collection[str]:
        """The joints that have a trajectory controller."""

    def follow(self, move: Move, start: float) -> None:
        """Replace what each controller does by its part of `move`, which names all of `joints`.

        All of them begin at `start`. Braking comes this way too, with a start that is now.
        If its first point is later than that, a controller must blend into it from where it is.
        """

    def grip(self, arm: str, position: float, force: float | None) -> None:
        """Send a gripper to a joint value.

        With a force, in newtons on each finger, an object is expected at `position`: the fingers
        must go on pressing, and close further if it is not there.
        """

    def failure(self) -> ControllerFailure | None:
        """What has gone wrong with the last `follow`, or with a grasp that was sent after it.

        Only a gripper that stops pressing when its grasp fails need be named, by its joint, from
        the command until its driver reports success. Other grippers' verdicts are of no interest.
        """

    def halt(self) -> None:
        """Cancel all trajectories, since the arms are not seen at the end of their stop.

        The joint states may be wrong, so command nothing from them. Leave the grippers alone.
        """
