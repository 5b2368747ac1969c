"""The settings of execution. Joint tolerances are radians, or metres for a sliding joint."""

from typing import Annotated, Any

from pydantic import Field

from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import Name, Record, parse

USUAL_FORCE = 15.0  # newtons on each finger, unless more is needed or another force is stated
Force = Annotated[float, Field(gt=0, le=1000)]


def _setting(default: float, most: float, description: str) -> Any:
    return Field(default=default, gt=0, le=most, description=description)


class ExecutionSettings(Record):
    speed: float = _setting(0.2, 1, "The share of the planned speed at which the arms move")
    grip_force: float = Field(
        default=0.0, ge=0, le=1000, description="Newtons on each finger; 0 for what the plan needs"
    )
    grip_forces: dict[Name, Force] = Field(
        default_factory=dict, description="Other forces, by an object's id or category"
    )
    start_delay: float = _setting(0.1, 5, "Seconds from sending a move to its shared start")
    start_tolerance: float = _setting(0.01, 0.1, "How far a joint may be from a plan's start")
    tracking_tolerance: float = _setting(0.02, 0.5, "How far a joint may be from its path")
    hand_tolerance: float = _setting(0.005, 0.5, "Metres that a hand may be from its path")
    tracking_lag: float = _setting(0.1, 1, "Seconds that an arm may stand, or trail the other")
    pause_timeout: float = _setting(30.0, 86400, "Seconds for which a paused arm is waited for")
    arrival_tolerance: float = _setting(0.005, 0.1, "How far a joint may end from its goal")
    arrival_timeout: float = _setting(2.0, 60, "Seconds in which an arm must come to rest")
    grip_tolerance: float = _setting(0.12, 0.5, "The share of its stroke that a gripper may be off")
    grip_timeout: float = _setting(4.0, 60, "Seconds in which a gripper must finish")
    stale_after: float = _setting(0.25, 10, "The age in seconds at which a joint state is stale")
    clock_patience: float = _setting(3.0, 600, "Real seconds for which the clock may stand still")
    scene_tolerance: float = _setting(
        0.004, 0.5, "Metres that an object may be from its plan; at most 80% of the clearance"
    )
    look_timeout: float = _setting(5.0, 600, "Seconds to wait for a fresh, trusted scene")
    plan_timeout: float = _setting(10.0, 3600, "Seconds for each call of the planner")
    retries: int = Field(default=3, ge=0, le=100, description="New tries in a row after mishaps")

    def force_for(self, thing: SceneObject, needed: float | None = None) -> float:
        """The force stated for its id, in its attributes, for its category or for all objects.

        If none is stated, it is USUAL_FORCE or the `needed` newtons, whichever is more.
        """
        own = thing.attributes.get("grip_force")
        if thing.id in self.grip_forces:
            return self.grip_forces[thing.id]
        if own is None:
            general = self.grip_force or max(USUAL_FORCE, needed or 0.0)
            return self.grip_forces.get(str(thing.attributes.get("category")), general)
        return parse(_Own, {"grip_force": own}, f"{thing.id}: attributes").grip_force


class _Own(Record):
    grip_force: Force
