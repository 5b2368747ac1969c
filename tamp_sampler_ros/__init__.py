"""Task and motion planning for two-armed robots, taught by showing.

The names that most programs need are here. Each is imported when it is first used.
"""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tamp_sampler_ros.model.errors import InputError
    from tamp_sampler_ros.model.files import load, save
    from tamp_sampler_ros.model.goals import Join, Keyframe, MoveJoints, Place
    from tamp_sampler_ros.model.plan import Plan
    from tamp_sampler_ros.model.problem import Problem
    from tamp_sampler_ros.model.scene import Scene, SceneObject
    from tamp_sampler_ros.perception.perceiver import Perceiver
    from tamp_sampler_ros.planning.planner import Planner
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.teaching.learning import learn
    from tamp_sampler_ros.teaching.reproduction import reproduce

# In a checkout, the generated `msg`, `srv` and `action` modules lie in another folder.
__path__ = extend_path(__path__, __name__)

__all__ = [
    "Cell",
    "InputError",
    "Join",
    "Keyframe",
    "MoveJoints",
    "Perceiver",
    "Place",
    "Plan",
    "Planner",
    "Problem",
    "Scene",
    "SceneObject",
    "learn",
    "load",
    "reproduce",
    "save",
]
_MODULES = {
    "model.errors": ("InputError",),
    "model.files": ("load", "save"),
    "model.goals": ("Join", "Keyframe", "MoveJoints", "Place"),
    "model.plan": ("Plan",),
    "model.problem": ("Problem",),
    "model.scene": ("Scene", "SceneObject"),
    "perception.perceiver": ("Perceiver",),
    "planning.planner": ("Planner",),
    "robot.cell": ("Cell",),
    "teaching.learning": ("learn",),
    "teaching.reproduction": ("reproduce",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
