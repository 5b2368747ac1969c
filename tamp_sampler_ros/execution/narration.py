"""What a run says about itself while it lasts."""

from collections.abc import Callable, Sequence

from tamp_sampler_ros.model.plan import Grip, Move
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.planning.naming import called

Report = Callable[[str, float], None]
"""Told what is being done, and which share of the plan under way is behind."""


def quiet(*_: object) -> None:
    """The report or guard of a caller who has none."""


def describe(steps: Sequence[Move | Grip], scene: Scene) -> str:
    """The first of the steps that are left, which is about to begin in `scene`."""
    step = steps[0]
    if isinstance(step, Move):
        carried = [called(thing) for thing in scene.objects if thing.held_by]
        if carried:
            return f"carrying {' and '.join(carried)}"
        wanted = (called(scene.find(later.object)) for later in steps if isinstance(later, Grip))
        return next((f"reaching for {thing}" for thing in wanted), "moving")
    thing = scene.find(step.object)
    verb = "releases" if step.action == "release" else "takes over" if thing.held_by else "grasps"
    return f"the {step.arm} arm {verb} {called(thing)}"
