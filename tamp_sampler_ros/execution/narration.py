"""What a run says about itself while it lasts."""

from collections.abc import Callable

from tamp_sampler_ros.model.plan import Grip, Move
from tamp_sampler_ros.model.scene import Scene, SceneObject

Report = Callable[[str, float], None]
"""Told what is being done, and which share of the plan under way is behind."""


def quiet(*_: object) -> None:
    """The report or guard of a caller who has none."""


def called(thing: SceneObject) -> str:
    """Such as `the red box`, since perceived ids mean nothing to people."""
    if color := thing.attributes.get("color"):
        return f"the {color} {thing.attributes.get('category', thing.shape)}"
    return thing.id


def describe(step: Move | Grip, scene: Scene) -> str:
    """A step that is about to begin in `scene`."""
    if isinstance(step, Move):
        carried = [called(thing) for thing in scene.objects if thing.held_by]
        return f"carrying {' and '.join(carried)}" if carried else "moving"
    thing = scene.find(step.object)
    verb = "releases" if step.action == "release" else "takes over" if thing.held_by else "grasps"
    return f"the {step.arm} arm {verb} {called(thing)}"
