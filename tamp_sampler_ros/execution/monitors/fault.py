"""What stops a run."""

from typing import Literal

Cause = Literal[
    "cancelled",
    "busy",
    "bad_request",
    "refused",
    "start_changed",
    "scene_changed",
    "controller_failed",
    "tracking_error",
    "not_arrived",
    "stale_joint_states",
    "clock",
    "empty_grasp",
    "gripper_stalled",
    "dropped",
    "hand_not_empty",
    "no_watchdog",
    "interrupted",
    "no_scene",
    "untrusted_scene",
    "no_match",
    "ambiguous",
    "no_plan",
    "goal_missed",
    "unconfirmed",
    "error",
]


class Fault(Exception):
    """Why a run cannot go on: one word for programs, and a sentence for people."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause: Cause = cause
