"""What a careless person does to a world while the arms work."""

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.simulation.world import World


def shove(world: World, name: str, offset: tuple[float, float, float]) -> None:
    """Shift an object by `offset` in the world."""
    pose = world.true_scene().find(name).pose
    pose[:3, 3] += offset
    world.put(name, pose)


def knock(world: World, arm: str) -> str:
    """Knock what a hand holds out past its fingertips, from where it falls. Returns its id."""
    hand = world.cell.arm(arm)
    for name, arms in world.holders().items():
        if arm in arms:
            out = world.cell.tcp_pose(arm, world.q)[:3, :3] @ hand.approach
            reach = np.linalg.norm(world.scene.find(name).extent) / 2 + 0.03
            shove(world, name, tuple(out * reach))
            return name
    raise InputError(f"the {arm} hand holds nothing")
