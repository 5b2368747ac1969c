"""How a run ends."""

from tamp_sampler_ros.execution.monitors.fault import Cause, Fault
from tamp_sampler_ros.model.schema import Record

__all__ = ["Cause", "Fault", "Outcome"]


class Outcome(Record):
    """`retries` counts the faults that the run got over. `log` is the folder of its log."""

    success: bool
    cause: Cause | None = None
    message: str = ""
    retries: int = 0
    log: str = ""
