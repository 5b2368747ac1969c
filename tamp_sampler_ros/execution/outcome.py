"""How a run ends."""

from tamp_sampler_ros.execution.monitors.fault import Cause, Fault
from tamp_sampler_ros.model.plan import Left
from tamp_sampler_ros.model.schema import Record

__all__ = ["Cause", "Fault", "Outcome"]


class Outcome(Record):
    """`retries` counts the faults that the run got over. `log` is the folder of its log.

    `moved` counts the objects of sets that were seen to arrive, and `left` is what is not done.
    """

    success: bool
    cause: Cause | None = None
    message: str = ""
    retries: int = 0
    log: str = ""
    moved: int = 0
    left: tuple[Left, ...] = ()
