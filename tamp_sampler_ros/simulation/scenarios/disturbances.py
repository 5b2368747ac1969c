"""What a careless person does to a world while the arms work."""

import numpy as np

from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.schema import LONGEST
from tamp_sampler_ros.simulation.simulator import Simulator

FINGERTIP = 0.025  # metres past the TCP at which an object is clear of the fingers
SNATCHES = (0.12, -0.12, 0.09, -0.09, 0.15, -0.15)  # metres to the side, in order of choice


def shove(world: Simulator, name: str, offset: tuple[float, float, float]) -> None:
    """Shift an object by `offset` in the world."""
    if not np.linalg.norm(offset) <= LONGEST:
        raise InputError(f"offset: give metres, up to {LONGEST:g}")
    pose = world.true_scene().find(name).pose
    pose[:3, 3] += offset
    world.put(name, pose)


def snatch(world: Simulator, arm: str) -> bool:
    """Pull what is between an open hand's fingers out sideways, to a free place if there is one."""
    hand, tcp = world.cell.arm(arm), world.cell.tcp_pose(arm, world.q)
    x, y, _ = tcp[:3, :3] @ hand.closing
    heading = np.arctan2(y, x) + np.pi / 2
    for thing in world.true_scene().objects:
        if thing.movable and shape_of(thing).covers(thing.pose, tcp[:3, 3], slack=0.005):
            for way in SNATCHES:
                shove(world, thing.id, (way * np.cos(heading), way * np.sin(heading), 0.0))
                if not world.overlaps(thing.id):
                    return True
                world.put(thing.id, thing.pose)
    return False


def past_fingertips(world: Simulator, arm: str, thing: SceneObject) -> Array:
    """The offset that takes a held object straight out of the hand."""
    tcp = world.cell.tcp_pose(arm, world.q)
    out = tcp[:3, :3] @ world.cell.arm(arm).approach
    behind = (tcp[:3, 3] - thing.xyz) @ out + shape_of(thing).reach(-out @ thing.pose[:3, :3])
    return out * (behind + FINGERTIP)


def knock(world: Simulator, arm: str) -> str:
    """Knock what a hand holds out past its fingertips, from where it falls. Returns its id."""
    for name, arms in world.holders().items():
        if arm in arms:
            shove(world, name, tuple(past_fingertips(world, arm, world.true_scene().find(name))))
            return name
    raise InputError(f"the {world.cell.arm(arm).name} hand holds nothing")
