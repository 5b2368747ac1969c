"""What arms hold things with, behind one interface: `end_effectors(cell)` gives each arm's."""

from functools import cache, partial

from tamp_sampler_ros.robot.cache import cached_arrays
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.end_effectors.base import EndEffector
from tamp_sampler_ros.robot.end_effectors.fingers import measure_fingers
from tamp_sampler_ros.robot.end_effectors.parallel_gripper import ParallelGripper
from tamp_sampler_ros.robot.meshes import Meshes

__all__ = ["EndEffector", "end_effectors"]


def end_effectors(cell: Cell) -> dict[str, EndEffector]:
    """By the arms' names. They are measured from the meshes once, and then read from the cache."""
    meshes = cache(partial(Meshes, cell))
    return {
        name: ParallelGripper(
            **cached_arrays(cell, f"arm{number}", lambda arm=arm: measure_fingers(meshes(), arm)),  # type: ignore[misc]
            effort=float(cell.limits.effort[arm.finger]),
            max_force=arm.gripper.max_force,
        )
        for number, (name, arm) in enumerate(cell.arms.items())
    }
