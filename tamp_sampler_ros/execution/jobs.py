"""What the closed loop is to achieve. A job says what is left to do in the scene that is seen."""

from typing import Protocol

from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene


class Job(Protocol):
    def next(self, scene: Scene) -> Problem | None:
        """What to plan now, or None if all is done. Raises Fault if the job is impossible."""

    def carried_out(self, expected: Scene) -> None:
        """The plan for the last problem has run to its end, and should have left this scene."""
