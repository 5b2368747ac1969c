"""The world file: a scene to simulate, its camera, and the goals by which a run is scored."""

from typing import NamedTuple, Self

from pydantic import Field, model_validator

from tamp_sampler_ros.execution.verdict import reached
from tamp_sampler_ros.geometry.stacking.heaps import heap
from tamp_sampler_ros.model.goals import Goal, MoveJoints, Place, id_of
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.schema import Name, Position, Record, Uri
from tamp_sampler_ros.planning.task.references import is_set, resolve
from tamp_sampler_ros.simulation.camera import Camera

TOPPLE = 1.0  # simulated seconds that things get to fall over before they are scored


class Score(NamedTuple):
    """Of a run, from the true state. `error` says why its animation could not be written."""

    reached: int
    goals: int
    hits: list[str]
    error: str = ""

    @property
    def perfect(self) -> bool:
        return self.reached == self.goals and not (self.hits or self.error)


class Viewpoint(Record):
    """Where the camera hangs, and the point in the middle of its picture."""

    eye: Position = (1.15, 0.0, 0.95)
    target: Position = (0.3, 0.0, 0.0)

    @model_validator(mode="after")
    def _apart(self) -> Self:
        if self.eye == self.target:
            raise ValueError("eye and target must differ")
        return self

    def camera(self) -> Camera:
        return Camera.looking(self.eye, self.target)


class Layout(Scene):
    """A scene or problem file serves as one too. The robot never gets to see `goals`."""

    cell: Uri | None = None
    start: dict[Name, float] = Field(default_factory=dict)
    goals: tuple[Goal, ...] = ()
    camera: Viewpoint = Viewpoint()

    @model_validator(mode="after")
    def _names_objects(self) -> Self:
        if self.goals:
            Problem(objects=self.objects, goals=self.goals).check_names(set())
        return self

    def score(self, truth: Scene) -> tuple[int, int]:
        """How many of the goals about objects hold in a simulator's true scene, and of how many."""
        held = []
        for given in self.goals:
            for goal in resolve([given], self.objects).goals:
                if not isinstance(goal, MoveJoints):
                    held.append(reached(goal, truth) or (is_set(given) and _is_heaped(goal, truth)))
        return sum(held), len(held)


def _is_heaped(goal: Goal, truth: Scene) -> bool:
    """Whether one of a set lies in the heap on its target, if not on the target itself."""
    if not (isinstance(goal, Place) and (base := goal.into or goal.onto)):
        return False
    return any(o.id == goal.place for o in heap(truth.find(id_of(base)), truth.objects))
